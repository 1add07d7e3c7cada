"""The coach's rules: ratings, reviews, what to practise next, and leaks."""
