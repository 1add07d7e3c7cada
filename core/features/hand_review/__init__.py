"""Reviews of the hands that a member has played."""
