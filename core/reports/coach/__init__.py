"""The coach's messages."""
