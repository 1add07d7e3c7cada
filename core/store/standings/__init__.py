"""What is read from the scores: boards, final places, teams and reward roles."""
