"""What the coach keeps about each member."""
