"""Seasons, teams and reward roles."""
