"""The push/fold equilibrium. Describe a `game.Game`, `solver.solve` it, then ask `decision.decide`."""
