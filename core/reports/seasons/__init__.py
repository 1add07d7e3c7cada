"""The words for seasons, teams and reward roles."""
