"""What an operator needs around the bot: checks, backups, logs and metrics."""
