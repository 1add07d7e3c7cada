"""Pure rules of study: the daily calendar, streaks, scores, ratings and contests."""
