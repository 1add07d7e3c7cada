"""The rules of quizzes and duels."""
