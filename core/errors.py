"""The exceptions that members are told about."""


class UserError(Exception):
    """Something the user can fix. The text is shown as is: it names the cause and a form that works."""


class StoreUnavailableError(Exception):
    """The database is locked, full or out of reach."""
