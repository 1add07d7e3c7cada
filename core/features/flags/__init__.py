"""Reports that a spot looks wrong."""
