"""Hands from a file or a zip of files, whatever the format."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import PurePosixPath
from typing import IO

from core.errors import UserError
from core.histories import phh, pokernow, site_text
from core.histories.hand import Hand, Seen, Skipped
from core.histories.lines import read_lines

FORMATS = "PokerStars or GGPoker text (in English), a PokerNow log (CSV) or PHH"
DAMAGED_ZIP = "That zip is damaged. Unpack it and send the files, or zip them again."
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError)
_SNIFFED_LINES = 500


def read_file(stream: IO[bytes], name: str, hero: str | None = None) -> Iterator[Hand | Skipped]:
    """In the file's order, a hand at a time. Whatever cannot be read comes out as a `Skipped`.

    The stream must be seekable. `hero` names the player to review, in the hands that they played.
    """
    if is_zip(stream):
        yield from _read_zip(stream, name, hero)
        return
    try:
        for item in _read_text(stream, name):
            yield replace(item, file=name) if isinstance(item, Skipped) else _seen_by(item, hero)
    except UserError as error:
        yield Skipped(str(error), file=name)


def is_zip(stream: IO[bytes]) -> bool:
    """A workbook is a zip too, but gets better advice from the text decoder."""
    stream.seek(0)
    head = stream.read(200)
    return head.startswith((b"PK\x03\x04", b"PK\x05\x06")) and not re.search(
        rb"\[Content_Types\]|mimetypeapplication|docProps/|xl/", head
    )


def is_clutter(path: str) -> bool:
    """What operating systems leave in folders and zips."""
    folders, _, name = path.replace("\\", "/").rpartition("/")
    return "__MACOSX" in folders or name.startswith(".") or name.lower() in ("thumbs.db", "desktop.ini")


def _read_text(stream: IO[bytes], name: str) -> Iterator[Hand | Skipped]:
    lines = (line[:500] for line in read_lines(stream) if line.strip())
    line = ""
    for line in islice(lines, _SNIFFED_LINES):
        if pokernow.MARKER.search(line):
            return pokernow.read_pokernow(lambda: read_lines(stream))
        if phh.MARKER.match(line):
            return phh.read_phh(read_lines(stream), PurePosixPath(name).stem or "1")
        if site_text.HEADER.search(line) or line.startswith("Table '"):
            return site_text.read_site_text(read_lines(stream))
    raise UserError(f"No hand was found in that file. Send {FORMATS}." if line else "That file is empty.")


def _read_zip(stream: IO[bytes], name: str, hero: str | None) -> Iterator[Hand | Skipped]:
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
                        yield from read_file(member, path, hero)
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
