"""Private drills, ratings, spaced repetition and profiles."""
