"""A result, ready for Discord or a terminal."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from core.pictures.picture import Picture

OptionValue = str | int | bool | None

# Discord's limits: the characters in a section, and the choices in a menu.
SECTION_LIMIT = 1024
MENU_SIZE = 25
TABLE_WIDTH = 30
"""What a phone shows without wrapping."""


@dataclass(frozen=True)
class Table:
    """Plain-text cells in a fixed-width font. Keep it within `TABLE_WIDTH`."""

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Section:
    heading: str
    lines: tuple[str, ...] = ()
    table: Table | None = None


@dataclass(frozen=True)
class Followup:
    """A button or menu choice that runs the same calculation with some options changed (None clears one)."""

    label: str
    changes: Mapping[str, OptionValue]
    enabled: bool = True
    selected: bool = False
    calculator: str | None = None
    """Runs this calculator instead, with `changes` as all of its options."""
    placeholder: str = "Show another"
    """Neighbouring choices with the same placeholder make one menu."""
    form: tuple[str, ...] = ()
    """For a button: opens a form in which the member corrects these text options, in place of `changes`."""


@dataclass(frozen=True)
class Download:
    name: str
    content: bytes


@dataclass(frozen=True)
class Report:
    """Shown in field order: the answer first, then the reason, then the working.

    `lines` are Markdown (see `core.text`); the title, headings, table cells and footer are plain text.
    """

    title: str
    lines: tuple[str, ...] = ()
    table: Table | None = None
    sections: tuple[Section, ...] = ()
    picture: Picture | None = None
    footer: str = ""
    download: Download | None = None
    """The whole result, where the message can hold only a part."""
    buttons: tuple[Followup, ...] = ()
    menu: tuple[Followup, ...] = ()
    data: Mapping[str, object] = field(default_factory=dict)
    """What `--json` prints."""
    picture_first: bool = False
    """The picture goes straight under the title."""
    can_be_queued: bool = True
    """False where the calculator can already tell that this result makes no daily."""
