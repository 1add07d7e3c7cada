"""Controls and commands that surround the daily: flags, voids, queued spots and reminders."""
