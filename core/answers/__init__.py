"""What every kind of question shares: members, scenarios, postings and attempts."""
