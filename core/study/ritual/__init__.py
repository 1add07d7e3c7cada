"""Rules for what surrounds the daily: flags, queued spots, top players, recaps and reminders."""
