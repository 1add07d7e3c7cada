"""A member's records of opponents' bets."""
