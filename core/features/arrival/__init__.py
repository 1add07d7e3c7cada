"""A server's first minute: one hello, and the form that sets the daily up."""
