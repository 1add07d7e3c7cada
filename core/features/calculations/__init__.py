"""Calculators in chat, and the controls under their replies."""
