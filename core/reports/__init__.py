"""Results as title, lines, table and picture, shared by Discord and the command line."""
