"""The equilibrium of the betting before the flop. Start at `solver.solve`; see docs/maths/preflop.md."""
