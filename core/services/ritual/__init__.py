"""Use cases that surround the daily: flags, voids, queued spots, recaps and reminders."""
