"""Words for what surrounds the daily: flags, voids, queued spots, recaps and reminders."""
