"""Reviewing a member's own hands in chat."""
