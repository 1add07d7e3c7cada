"""A played hand turned into graded decisions."""
