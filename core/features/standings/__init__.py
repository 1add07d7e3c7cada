"""Leaderboards, seasons, teams and reward roles."""
