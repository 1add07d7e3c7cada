"""The messages of quizzes and duels."""
