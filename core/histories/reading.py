"""Hands from a file or a zip of files, whatever the format."""

import codecs
import io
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
from core.histories.hand import Hand, Seen, Skipped
from core.histories.sites import ipoker, ohh, phh, pokernow_json, pokernow_log, text_file
from core.histories.tournament import TournamentSummary
from core.parsing.decoding import text_encoding, unix_line_ends

FORMATS = (
    "a history from PokerStars, GGPoker, WPN, Winamax, iPoker, partypoker, 888poker, Ignition, CoinPoker or "
    "PokerNow, or an Open Hand History or PHH file"
)
MOST_DOCUMENT_CHARACTERS = 50 * 1024 * 1024
DAMAGED_ZIP = "That zip is damaged. Unpack it and send the files, or zip them again."
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError)
_SNIFFED_LINES = 500
_WORKBOOK_PART = re.compile(rb"\[Content_Types\]|mimetypeapplication|_rels/|docProps/|xl/")
_FIRST_NAME_AT = 30
"""Where a zip has the name of its first file."""

T = TypeVar("T")
Item = Hand | Skipped | TournamentSummary


class Format(Enum):
    SITE_TEXT = auto()
    POKERNOW = auto()
    PHH = auto()
    POKERNOW_JSON = auto()
    OHH = auto()
    IPOKER = auto()


_DOCUMENT_READERS: dict[Format, Callable[[str], Iterator[Item]]] = {
    Format.POKERNOW_JSON: pokernow_json.read_pokernow_json,
    Format.OHH: ohh.read_ohh,
    Format.IPOKER: ipoker.read_ipoker,
}
"""JSON and XML may be all on one line, so they are read whole."""
_MARKERS: dict[Format, Callable[[str], object]] = {
    Format.POKERNOW: pokernow_log.MARKER.search,
    Format.PHH: phh.MARKER.match,
    Format.OHH: ohh.MARKER.search,
    Format.POKERNOW_JSON: pokernow_json.MARKER.search,
    Format.IPOKER: ipoker.MARKER.search,
    Format.SITE_TEXT: text_file.is_site_text,
}


def read_file(stream: IO[bytes], name: str, hero: str | None = None) -> Iterator[Item]:
    """In the file's order, a hand at a time. Whatever cannot be read comes out as a `Skipped`.

    The stream must be seekable. `hero` names the player to review, in the hands that they played.
    """

    def read(text: IO[bytes], path: str) -> Iterator[Item]:
        layout = format_of(text)
        return read_text(layout, lambda: lines_of(text, layout), path, hero)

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
) -> Iterator[Item]:
    items: Iterator[Item]
    if layout in _DOCUMENT_READERS:
        items = _DOCUMENT_READERS[layout]("\n".join(open_lines()))
    elif layout is Format.POKERNOW:
        items = pokernow_log.read_pokernow(open_lines)
    elif layout is Format.PHH:
        items = phh.read_phh(open_lines(), PurePosixPath(name).stem or "1")
    else:
        items = text_file.read_text_file(open_lines(), PurePosixPath(name).name)
    for item in items:
        if isinstance(item, Hand):
            yield _seen_by(item, hero)
        else:
            yield replace(item, file=name) if isinstance(item, Skipped) else item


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
        for layout, is_marked in _MARKERS.items():
            if is_marked(line):
                return layout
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


def lines_of(stream: IO[bytes], layout: Format) -> Iterable[str]:
    if layout not in _DOCUMENT_READERS:
        return read_lines(stream)
    document = io.StringIO()
    for piece in _read_pieces(stream):
        document.write(piece)
        if document.tell() > MOST_DOCUMENT_CHARACTERS:
            raise UserError("That file is over the limit of 50 MiB for JSON and XML. Export fewer hands.")
    return document.getvalue().split("\n")


def read_lines(stream: IO[bytes]) -> Iterator[str]:
    """From the start, without line ends. A line longer than a piece is cut."""
    unfinished = ""
    for piece in _read_pieces(stream):
        *lines, last = (unfinished + piece).split("\n")
        yield from lines
        unfinished = last[:_PIECE]
    if unfinished:
        yield unfinished


def _read_pieces(stream: IO[bytes]) -> Iterator[str]:
    """Decoded a piece at a time, with `\\n` line ends."""
    held = ""
    for piece in codecs.iterdecode(iter(partial(stream.read, _PIECE), b""), text_encoding(stream), "replace"):
        # The next piece may hold the rest of a line end.
        text = held + piece
        whole = text.rstrip("\r")
        held = text[len(whole) :][:2]
        yield unix_line_ends(_UNSEEN.sub("", _ODD_SPACES.sub(" ", whole)))
