"""A finished picture."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Picture:
    png: bytes
    alt: str
    """What the picture shows, for screen readers. Discord takes 1,024 characters."""
