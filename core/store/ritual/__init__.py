"""SQL for what surrounds the daily: flags, voids, queued spots, results, recaps and reminders."""
