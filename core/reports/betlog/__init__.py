"""A member's private records of opponents' bets."""
