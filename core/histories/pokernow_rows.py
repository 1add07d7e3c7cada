"""PokerNow's log as rows, grouped by hand. It is a CSV with one event a row, newest first as downloaded."""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from core.histories.transcript import MAX_HAND_LINES

STACKS = "Player stacks: "
_MAX_ENTRY = 1500
_HEADER = re.compile(r'(?:^|([,;\t|]))[" ]*entry[" ]*(?:([,;\t|])|$)', re.IGNORECASE)
_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d")


class Row(NamedTuple):
    line: int
    entry: str
    time: str


def is_newest_first(lines: Iterable[str]) -> bool:
    """In order of play, a hand's start comes before its stacks."""
    for row in _rows(lines):
        if row.entry.startswith((STACKS, "-- starting")):
            return row.entry.startswith(STACKS)
    return True


def read_blocks(lines: Iterable[str], newest_first: bool) -> Iterator[list[Row]]:
    """From each hand's start up to the next, oldest row first: cards can be shown after a hand's end."""
    block: list[Row] = []
    for row in _rows(lines):
        starts = row.entry.startswith("-- starting hand #")
        if starts and not newest_first and block:
            yield block
            block = []
        if starts or len(block) < MAX_HAND_LINES:
            block.append(row)
        if starts and newest_first:
            yield block[::-1]
            block = []
    if block:
        yield block[::-1] if newest_first else block


def _rows(lines: Iterable[str]) -> Iterator[Row]:
    """No entry spans lines, so each line is split alone, and a stray quote spoils only its own."""
    delimiter, column = "", 0
    for line_number, raw in enumerate(lines, 1):
        line = raw[: 2 * _MAX_ENTRY]
        # A line that names a player, as `name @ id`, is no header, whatever is in the name.
        if (header := _HEADER.search(line[:100])) and " @ " not in line:
            # A spreadsheet may have saved the log with other separators, or moved the columns.
            delimiter = header[1] or header[2] or ","
            column = line[: header.start() + 1].count(delimiter)
            continue
        time = _TIME.search(line)
        if delimiter or time:
            cells = next(csv.reader([line], delimiter=delimiter or ",", skipinitialspace=True), [])
        else:
            # With no header and no time, it is a bare entry, as copied from the screen.
            cells = [line]
        if len(cells) > column and (entry := cells[column].strip()):
            yield Row(line_number, entry[:_MAX_ENTRY], time[0] if time else "")
