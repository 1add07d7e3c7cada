"""A record as CSV, one row a bet, that comes back unchanged from a spreadsheet."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TypeVar

from core.errors import UserError
from core.features.betlog.rules.bets import Bet, Label, Seen, Why, bet_id, card_text, limited, note_text
from core.features.betlog.rules.records import MAX_FIELD, MOST_BETS, TEXT_FIELDS, OpponentRecord
from core.parsing.spreadsheet import Row, find_header, heading_key, read_rows, write_csv
from core.text import quote

T = TypeVar("T")

_BET_COLUMNS = ("id", "label", "why unknown", "how seen", "cards", "note")
_CONTEXT_COLUMNS = ("record", *TEXT_FIELDS[1:], "complete")
_HEADINGS = {
    **{column: column for column in (*_BET_COLUMNS, *_CONTEXT_COLUMNS)},
    **dict.fromkeys(("bet id", "hand id", "hand number", "hand #"), "id"),
    **dict.fromkeys(("why", "reason"), "why unknown"),
    "seen": "how seen",
    "notes": "note",
    "board and action": "action",
}
_LABELS = {label.value: label for label in Label}
_WHYS = {why.value: why for why in Why} | {
    "never seen": Why.UNSEEN,
    "unseen": Why.UNSEEN,
    "incomplete": Why.INCOMPLETE,
    "ambiguous": Why.AMBIGUOUS,
    "not labeled yet": Why.UNLABELLED,
}
_SEENS = {seen.value: seen for seen in Seen} | {"mucked": Seen.MUCKED}
_COMPLETE = {"yes": True, "no": False, "true": True, "false": False, "y": True, "n": False}
_COMPLETE |= {"1": True, "0": False}
_NOTHING = re.compile(r"-|#?n/?a|nan|null|none", re.IGNORECASE)
# A chat's code fence, and a terminal's colours.
_PASTING_DEBRIS = re.compile(r"^```(?:csv|tsv|text)?$|\x1b\[[0-9;]{0,20}m")

_MONTHS = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}+"
# What a spreadsheet would turn into a number, a date, a time or a truth value, such as 007, 1/2 or 20-40.
_CONVERTED = re.compile(rf"'*+(?:true|false|(?=.*\d)(?:[\W\d]|{_MONTHS}|[ap]m|[etz])++)", re.IGNORECASE)
_MANGLED_ID = re.compile(r"\d(?:[.,]\d+)?E\+\d+|\d{1,3}(?:[,. ]\d{3})+|\d+[.,]0+", re.IGNORECASE)


class Overwriting(StrEnum):
    """A member's answer when a file differs from their record."""

    ALL = "all"
    NONE = "none"
    CANCEL = "cancel"


@dataclass(frozen=True)
class Sheet:
    texts: Mapping[str, str]
    """Those fields of the context that the file gives."""
    complete: bool | None
    bets: tuple[Bet, ...]
    columns: frozenset[str]
    ignored: tuple[str, ...]
    """The columns that hold something and mean nothing to us."""
    taken_as_shown: tuple[str, ...] = ()
    """The ids of bets that were relabelled without saying how their cards were seen."""

    def merged_into(self, record: OpponentRecord) -> OpponentRecord:
        """A bet that the record holds takes the file's values, in the columns that the file has."""
        given = {bet.id: bet for bet in self.bets}
        held = {
            place: self._updated(bet, given[bet.id]) if bet.id in given else bet
            for place, bet in record.bets.items()
        }
        return replace(record, bets=held).with_new(self.bets)

    def _updated(self, old: Bet, new: Bet) -> Bet:
        shown = new if new.why is Why.UNSEEN else old
        return replace(
            new,
            seen=new.seen if "how seen" in self.columns else shown.seen or new.seen,
            cards=new.cards if "cards" in self.columns else shown.cards,
            note=new.note if "note" in self.columns else old.note,
        )


def write_sheet(record: OpponentRecord) -> bytes:
    """The context is on every row, so that sorting cannot lose it. A `#` keeps an id from being a number."""
    context = (*map(_guarded, record.context.texts.values()), "yes" if record.context.complete else "no")
    rows: list[tuple[str, ...]] = [
        (f"#{bet.id}", bet.label, bet.why or "", bet.seen or "", bet.cards, _guarded(bet.note))
        for bet in record.bets.values()
    ]
    no_bet = ("",) * len(_BET_COLUMNS)
    return write_csv((*_BET_COLUMNS, *_CONTEXT_COLUMNS), [(*row, *context) for row in rows or [no_bet]])


def _guarded(text: str) -> str:
    return "'" + text if _CONVERTED.fullmatch(text) else text


def _unguarded(cell: str) -> str:
    return cell.removeprefix("'") if _CONVERTED.fullmatch(cell) else cell


def read_sheet(content: bytes) -> Sheet:
    """Reads every row of a CSV file, or refuses the file and names its first bad row."""
    rows = [
        Row(row.line, tuple(_PASTING_DEBRIS.sub("", cell) for cell in row.cells))
        for row in read_rows(content)
    ]
    start = find_header(rows, lambda keys: {"id", "label"} <= {_HEADINGS.get(key) for key in keys})
    if start is None:
        raise UserError(
            "That file has no heading row with `id` and `label`. `/betlog export` shows the layout."
        )
    header = rows[start]
    columns = _columns(header)
    context: dict[str, str] = {}
    lines: dict[str, int] = {}
    bets, taken_as_shown = [], []
    for row in rows[start + 1 :]:
        if row.cells == header.cells:
            continue
        with _naming(row):
            if any(row.cells[len(header.cells) :]):
                raise UserError("It has more cells than there are headings. Put quotes round any comma.")
            cells = {name: row.cell(column) for name, column in columns.items()}
            _add_context(context, cells)
            if any(cells.get(name) for name in _BET_COLUMNS):
                bets.append(bet := _bet(cells))
                if bet.seen and not _given(cells, "how seen"):
                    taken_as_shown.append(bet.id)
                if (first := lines.setdefault(bet.id, row.line)) != row.line:
                    raise UserError(f"The id {quote(bet.id)} is on row {first:,} too. Give each bet its own.")
        if len(bets) > MOST_BETS:
            raise UserError(f"That file is over a record's limit of {MOST_BETS:,} bets. Split it by period.")
    complete = _COMPLETE.get(context.pop("complete", ""))
    texts = {"name" if column == "record" else column: text for column, text in context.items()}
    used = {column for row in rows[start + 1 :] for column, cell in enumerate(row.cells) if cell}
    ignored = tuple(
        header.cell(column) or f"column {column + 1}" for column in sorted(used - {*columns.values()})
    )
    return Sheet(texts, complete, tuple(bets), frozenset(columns), ignored, tuple(taken_as_shown))


@contextmanager
def _naming(row: Row) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise UserError(f"Nothing was imported, because of row {row.line:,}. {error}") from None


def _columns(header: Row) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, cell in enumerate(header.cells):
        if (name := _HEADINGS.get(heading_key(cell))) and columns.setdefault(name, index) != index:
            raise UserError(f"Row {header.line:,} has two columns for `{name}`. Rename or remove one.")
    return columns


def _add_context(context: dict[str, str], cells: Mapping[str, str]) -> None:
    """A row added by hand may leave the context blank."""
    for column in _CONTEXT_COLUMNS:
        if not (text := limited(_unguarded(cells.get(column, "")), MAX_FIELD, column)):
            continue
        if column == "complete":
            text = "yes" if _choice(text, _COMPLETE, column, ("yes", "no")) else "no"
        if context.setdefault(column, text) != text:
            raise UserError(
                f"Its `{column}` is {quote(text)}, but above it is {quote(context[column])}. "
                "A file holds one record: make them the same, or leave the later ones blank."
            )


def _given(cells: Mapping[str, str], column: str) -> str:
    return "" if _NOTHING.fullmatch(cells.get(column, "")) else cells.get(column, "")


def _bet(cells: Mapping[str, str]) -> Bet:
    if _MANGLED_ID.fullmatch(cells["id"]):
        raise UserError(
            f"The id {quote(cells['id'])} looks like a number that a spreadsheet has reformatted. "
            "Type it again with `#` in front, like `#251234567890`."
        )
    label = _choice(cells["label"], _LABELS, "label", tuple(Label))
    why = _choice(text, _WHYS, "why unknown", tuple(Why)) if (text := _given(cells, "why unknown")) else None
    seen = _choice(text, _SEENS, "how seen", tuple(Seen)) if (text := _given(cells, "how seen")) else None
    # Whoever types over a label leaves the old one's evidence beside it.
    if why and label is not Label.UNKNOWN:
        why, seen = None, seen or Seen.SHOWN
    elif seen and not why and label is Label.UNKNOWN:
        why = Why.AMBIGUOUS
    note = note_text(_unguarded(cells.get("note", "")))
    return Bet(bet_id(_unguarded(cells["id"])), label, why, seen, card_text(_given(cells, "cards")), note)


def _choice(cell: str, choices: Mapping[str, T], column: str, offered: Sequence[str]) -> T:
    key = " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", cell).casefold()))
    if key not in choices:
        found = quote(cell) if cell else "empty"
        raise UserError(f"Its `{column}` is {found}. Use one of {', '.join(f'`{c}`' for c in offered)}.")
    return choices[key]
