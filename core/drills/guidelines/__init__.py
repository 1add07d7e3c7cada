"""Questions that a guideline settles. The bank fixes what matters in each; the rest is dealt at random."""
