"""Reports and chat messages as values, and their layout as text."""
