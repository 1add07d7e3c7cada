"""Drills and profiles."""
