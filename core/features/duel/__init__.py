"""Duels between two members."""
