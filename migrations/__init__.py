"""Numbered SQL files, applied in order. A released file is never edited."""
