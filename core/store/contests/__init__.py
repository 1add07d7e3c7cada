"""Quizzes and duels. Their answers are ordinary attempts."""
