"""Running and playing quizzes and duels."""
