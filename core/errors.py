"""The one exception whose text is meant for people."""


class UserError(Exception):
    """Something the user can fix. The text is shown as is: it names the cause and a form that works."""
