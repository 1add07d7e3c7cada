"""What a member has begun and not finished: a form to correct, or a change that waits for their yes."""
