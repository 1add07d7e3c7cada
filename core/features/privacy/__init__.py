"""Exporting and erasing members' and servers' data."""
