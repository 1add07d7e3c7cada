"""`/play`: one whole hand against the equilibrium, in private."""
