"""Finding and erasing what belongs to a member or a server."""
