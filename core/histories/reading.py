"""Hands from a file or a zip of files, whatever the format."""

import codecs
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from itertools import islice
from pathlib import PurePosixPath
from typing import IO, TypeVar

from core.errors import UserError
from core.histories import phh, pokernow, site_text
from core.histories.hand import Hand, Seen, Skipped
from core.parsing.decoding import text_encoding, unix_line_ends

FORMATS = "PokerStars or GGPoker text (in English), a PokerNow log (CSV) or PHH"
DAMAGED_ZIP = "That zip is damaged. Unpack it and send the files, or zip them again."
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError)
_SNIFFED_LINES = 500
_WORKBOOK_PART = re.compile(rb"\[Content_Types\]|mimetypeapplication|_rels/|docProps/|xl/")
_FIRST_NAME_AT = 30
"""Where a zip has the name of its first file."""

T = TypeVar("T")


class Format(Enum):
    SITE_TEXT = auto()
    POKERNOW = auto()
    PHH = auto()


def read_file(stream: IO[bytes], name: str, hero: str | None = None) -> Iterator[Hand | Skipped]:
    """In the file's order, a hand at a time. Whatever cannot be read comes out as a `Skipped`.

    The stream must be seekable. `hero` names the player to review, in the hands that they played.
    """

    def read(text: IO[bytes], path: str) -> Iterator[Hand | Skipped]:
        return read_text(format_of(text), lambda: read_lines(text), path, hero)

    return each_text(stream, name, read)


def each_text(
    stream: IO[bytes], name: str, read: Callable[[IO[bytes], str], Iterator[T]]
) -> Iterator[T | Skipped]:
    """What `read` finds in the file, or in each file of a zip."""
    try:
        yield from _each_in_zip(stream, name, read) if is_zip(stream) else read(stream, name)
    except UserError as error:
        yield Skipped(str(error), file=name)


def read_text(
    layout: Format, open_lines: Callable[[], Iterable[str]], name: str, hero: str | None
) -> Iterator[Hand | Skipped]:
    if layout is Format.POKERNOW:
        items = pokernow.read_pokernow(open_lines)
    elif layout is Format.PHH:
        items = phh.read_phh(open_lines(), PurePosixPath(name).stem or "1")
    else:
        items = site_text.read_site_text(open_lines())
    return (replace(item, file=name) if isinstance(item, Skipped) else _seen_by(item, hero) for item in items)


def is_zip(stream: IO[bytes]) -> bool:
    """A workbook is a zip too, but gets better advice from the text decoder."""
    stream.seek(0)
    head = stream.read(200)
    return head.startswith((b"PK\x03\x04", b"PK\x05\x06")) and not _WORKBOOK_PART.match(head, _FIRST_NAME_AT)


def is_clutter(path: str) -> bool:
    """What operating systems leave in folders and zips."""
    folders, _, name = path.replace("\\", "/").rpartition("/")
    return "__MACOSX" in folders or name.startswith(".") or name.lower() in ("thumbs.db", "desktop.ini")


def format_of(stream: IO[bytes]) -> Format:
    lines = (line[:500] for line in read_lines(stream) if line.strip())
    line = ""
    for line in islice(lines, _SNIFFED_LINES):
        if pokernow.MARKER.search(line):
            return Format.POKERNOW
        if phh.MARKER.match(line):
            return Format.PHH
        if site_text.HEADER.search(line) or line.startswith("Table '"):
            return Format.SITE_TEXT
    raise UserError(f"No hand was found in that file. Send {FORMATS}." if line else "That file is empty.")


def _each_in_zip(
    stream: IO[bytes], name: str, read: Callable[[IO[bytes], str], Iterator[T]]
) -> Iterator[T | Skipped]:
    try:
        archive = zipfile.ZipFile(stream)
    except (*ZIP_ERRORS, ValueError, OSError):
        yield Skipped(DAMAGED_ZIP, file=name)
        return
    members = [info for info in archive.infolist() if info.filename[-1:] != "/"]
    members = [info for info in members if not is_clutter(info.filename)]
    if not members:
        yield Skipped("That zip is empty.", file=name)
    for info in members:
        path = f"{name}/{info.filename}"
        if info.flag_bits & 1:
            yield Skipped("That file needs a password. Zip it again without one.", file=path)
        # The other methods unpack without a bound on memory, whatever size the zip declares.
        elif info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            yield Skipped("That file is packed by an unusual method. Zip it again with Deflate.", file=path)
        else:
            try:
                with archive.open(info) as member:
                    if is_zip(member):
                        yield Skipped("That file is a zip inside a zip. Send it by itself.", file=path)
                    else:
                        yield from each_text(member, path, read)
            except (*ZIP_ERRORS, ValueError, OSError):
                yield Skipped(DAMAGED_ZIP, file=path)


def _seen_by(hand: Hand, name: str | None) -> Hand:
    hero = hand.find_player(name) if name else None
    if hero is None or hero == hand.hero:
        return hand
    player = hand.players[hero]
    # Cards that the file gives to nobody are the named player's own.
    unowned = hand.hero_cards if hand.hero is None else ()
    in_view = {*hand.boards[0], *(card for other in hand.players for card in other.cards)}
    if not player.cards and len(set(unowned) - in_view) == 2:
        player = player._replace(cards=unowned, seen=Seen.DEALT)
    players = (*hand.players[:hero], player, *hand.players[hero + 1 :])
    return replace(hand, players=players, hero=hero, hero_cards=player.cards)


_PIECE = 1 << 18
# What a trip through a web page or a terminal leaves behind. A poker client that crashes leaves NULs.
_ODD_SPACES = re.compile("[\u00a0\u2009\u202f]")
_UNSEEN = re.compile("\x1b\\[[0-9;]{0,20}m|ï»¿|[\0\x1a\u200b\u200e\u200f\ufeff]")


def read_lines(stream: IO[bytes]) -> Iterator[str]:
    """Decoded a piece at a time, from the start, without line ends. A line longer than a piece is cut."""
    unfinished = ""
    for piece in codecs.iterdecode(iter(partial(stream.read, _PIECE), b""), text_encoding(stream), "replace"):
        # The next piece may hold the rest of a line end.
        text = unfinished + piece
        whole = text.rstrip("\r")
        *lines, last = unix_line_ends(_UNSEEN.sub("", _ODD_SPACES.sub(" ", whole))).split("\n")
        yield from lines
        unfinished = last[:_PIECE] + text[len(whole) :][:2]
    if unfinished:
        yield unfinished.rstrip("\r")
