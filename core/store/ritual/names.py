"""The names that others may be shown."""

LISTED = """(SELECT ms.guild_id, ms.member_id, ms.name FROM memberships ms
             JOIN members m ON m.id = ms.member_id WHERE ms.departed = 0 AND m.hidden = 0)"""
"""A table to join on `guild_id` and `member_id`. It has no row for a member who has hidden or left."""
