"""A chat message: a report with the controls under it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from core.messages.report import Report

Tone = Literal["neutral", "good", "warning", "bad"]


def action(name: str, *arguments: int | str) -> str:
    """The id of a control. Old messages keep theirs for ever, so a released form never changes."""
    return ":".join((name, *map(str, arguments)))


def message_link(guild_id: int, channel_id: int, message_id: int) -> str:
    return f"https://discord.com/channels/{guild_id}/{channel_id}/{message_id}"


@dataclass(frozen=True)
class Button:
    label: str
    action: str
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"
    enabled: bool = True


@dataclass(frozen=True)
class Choice:
    label: str
    value: str
    selected: bool = False


@dataclass(frozen=True)
class Menu:
    """The chosen value reaches the handler as the action's last argument."""

    placeholder: str
    action: str
    choices: tuple[Choice, ...]


@dataclass(frozen=True)
class Message:
    report: Report | None = None
    text: str = ""
    """Markdown above the report."""
    rows: tuple[tuple[Button, ...] | Menu, ...] = ()
    tone: Tone = "neutral"
    ping_role: int | None = None
    ping_member: int | None = None
    """These two are the only mentions that notify anyone."""


def timestamp(moment: datetime, style: str = "R") -> str:
    """Discord shows it in each reader's own zone: R is relative, t a time, f a date and time."""
    return f"<t:{int(moment.timestamp())}:{style}>"
