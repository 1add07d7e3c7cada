"""Our messages as discord.py's arguments."""

import io
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import discord

from core.messages.layout import markdown_body
from core.messages.message import Button, Menu, Message
from core.messages.report import SECTION_LIMIT, Report

_COLOURS = {"neutral": 0x2F8F6B, "good": 0x3BA55D, "warning": 0xF0B232, "bad": 0xDA373C}
_PICTURE_NAME = "railbird.png"
_BLANK = "\u200b"


@lru_cache(maxsize=256)
def title_text(title: str) -> str:
    return discord.utils.escape_markdown(title)


def _field_values(body: str) -> Iterator[str]:
    """A long section runs on into further fields, broken between lines."""
    while len(body) > SECTION_LIMIT:
        cut = body.rfind("\n", 1, SECTION_LIMIT)
        cut = cut if cut > 0 else SECTION_LIMIT
        yield body[:cut]
        body = body[cut:].lstrip("\n")
    yield body or _BLANK


def embed_of(report: Report, colour: int) -> discord.Embed:
    description = markdown_body(report.lines, report.table).strip()
    embed = discord.Embed(title=title_text(report.title), description=description or None, colour=colour)
    for section in report.sections:
        for index, value in enumerate(_field_values(markdown_body(section.lines, section.table))):
            embed.add_field(name=_BLANK if index else title_text(section.heading), value=value, inline=False)
    if report.picture:
        embed.set_image(url=f"attachment://{_PICTURE_NAME}")
    if report.footer:
        embed.set_footer(text=report.footer)
    return embed


def embeds_of(report: Report, colour: int) -> list[discord.Embed]:
    """An embed's picture is always under its text, so one that comes first has an embed to itself."""
    text = embed_of(report, colour)
    if not (report.picture and report.picture_first):
        return [text]
    head = discord.Embed(title=text.title, colour=colour).set_image(url=text.image.url)
    text.title = None
    return [head, text.set_image(url=None)]


def _files(report: Report | None) -> list[discord.File]:
    files = []
    if report and report.picture:
        png, alt = report.picture.png, report.picture.alt
        files.append(discord.File(io.BytesIO(png), _PICTURE_NAME, description=alt))
    if report and report.download:
        files.append(discord.File(io.BytesIO(report.download.content), report.download.name))
    return files


def _items(controls: tuple[Button, ...] | Menu, row: int) -> Iterator[discord.ui.Item[discord.ui.View]]:
    if isinstance(controls, Menu):
        options = [
            discord.SelectOption(label=c.label, value=c.value, default=c.selected) for c in controls.choices
        ]
        yield discord.ui.Select(
            custom_id=controls.action, placeholder=controls.placeholder, options=options, row=row
        )
        return
    for button in controls:
        yield discord.ui.Button(
            label=button.label,
            custom_id=button.action,
            style=discord.ButtonStyle[button.style],
            disabled=not button.enabled,
            row=row,
        )


@lru_cache(maxsize=512)
def _view(rows: tuple[tuple[Button, ...] | Menu, ...]) -> discord.ui.View:
    """Everyone who answers a daily gets the same buttons."""
    view = discord.ui.View(timeout=None)
    for row, controls in enumerate(rows):
        for item in _items(controls, row):
            view.add_item(item)
    # discord.py keeps no stopped view. Clicks find their handler by id alone: see `routes`.
    view.stop()
    return view


def _common(message: Message) -> dict[str, Any]:
    role, member = message.ping_role, message.ping_member
    pings = [f"<@&{role}>"] if role else []
    pings += [f"<@{member}>"] if member else []
    return {
        "content": " ".join((*pings, message.text)).strip() or None,
        "embeds": embeds_of(message.report, _COLOURS[message.tone]) if message.report else [],
        "view": _view(message.rows),
        "allowed_mentions": discord.AllowedMentions(
            everyone=False,
            replied_user=False,
            roles=[discord.Object(role)] if role else False,
            users=[discord.Object(member)] if member else False,
        ),
    }


def for_sending(message: Message) -> dict[str, Any]:
    files = _files(message.report)
    return _common(message) | ({"files": files} if files else {})


def for_editing(message: Message) -> dict[str, Any]:
    return _common(message) | {"attachments": _files(message.report)}
