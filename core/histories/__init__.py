"""Hand-history readers."""
