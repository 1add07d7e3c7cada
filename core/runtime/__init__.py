"""What every feature runs on: its ports, timed work, and messages that are posted exactly once."""
