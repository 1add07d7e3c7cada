"""One hand against the equilibrium, from before the flop to the river, as a chain of scenarios."""
