"""The calculators as slash commands. Options are named as on the command line."""
