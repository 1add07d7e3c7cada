"""What we promise about members' data."""

from datetime import timedelta

REMOVAL_GRACE = timedelta(days=30)
"""How long a server's data outlives the bot's removal."""

LONGEST_BACKUP_DAYS = 30
"""Members are told this, so no setting may keep an automatic backup for longer."""

SOMEONE_ELSE = "another member"

HeldRow = dict[str, object]
