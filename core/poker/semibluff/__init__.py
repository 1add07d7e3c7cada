"""What folding, calling and raising with a draw are worth against a stated opponent."""
