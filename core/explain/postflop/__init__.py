"""Reasons after the flop, read from a solved street."""
