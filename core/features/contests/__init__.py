"""What quizzes and duels share."""
