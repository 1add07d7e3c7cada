"""The daily challenge: its schedule, answers, streaks, reveal and queued spots."""
