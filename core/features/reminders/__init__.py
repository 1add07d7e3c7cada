"""Opt-in reminders of the daily, by DM."""
