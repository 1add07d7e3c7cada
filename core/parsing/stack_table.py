"""Stacks from rows and columns: which row holds the headings, and which column the chips."""

import re
from collections.abc import Sequence

from core.errors import UserError
from core.parsing.amounts import is_amount, tidy
from core.parsing.lists import too_long, values_of
from core.parsing.spreadsheet import Row, find_header, heading_key
from core.parsing.stack_list import Entry, StackList, stack_list
from core.poker.table import MOST_PLAYERS
from core.text import count, quote

_CHIPS = "chips?|chipcounts?|chipstacks?|stacks?|stacksizes?|fichas|jetons|tapis|fiches|фишки|стек"
_NOT_CHIPS = re.compile(r"%|\b(?:share|percent|pct|avg|average|change|rank|won|lost|leader)\b")
_BIG_BLINDS = re.compile(r"\b(?:bbs?|big blinds?)\b")
# Best first.
_STACK_HEADINGS = (
    re.compile(rf"(?:{_CHIPS})(?: (?:counts?|sizes?|stacks?))?"),
    re.compile(rf"(?!.*\b(?:bbs?|big blinds?)\b).*\b(?:{_CHIPS})\b.*"),
    re.compile(rf"(?:(?:{_CHIPS}) )?(?:in )?(?:bbs?|big blinds)|count|amount|balance"),
)
_NAME_HEADING = re.compile(
    r"(?:(?:player|screen|user|nick|full|first|last) ?)?names?|players?|nick|user|"
    r"spieler|joueur|jugador|jogador|nom|nombre|nome|игрок|имя"
)
_OTHER_HEADING = re.compile(r"#|no|rank|place|pos|position|seat|table|country|id")
_SUMMARY = re.compile(r"(?:grand |sub ?)?totals?(?: chips)?|sum|summe|gesamt|average(?: stack)?|avg|итого")
_FAILED_NUMBER = re.compile(r"#[A-Z/0]{3,}[!?]?|nan|n/a|-?inf|(?:[a-z]+ |~)?\d\w+\d", re.IGNORECASE)
_HOW = "Put the heading `chips` above the stacks, and `name` above the names."


def is_heading(text: str) -> bool:
    key = heading_key(text)
    patterns = (_STACK_HEADINGS[0], _STACK_HEADINGS[2], _NAME_HEADING, _OTHER_HEADING)
    return any(pattern.fullmatch(key) for pattern in patterns)


def is_summary_label(text: str) -> bool:
    return bool(_SUMMARY.fullmatch(heading_key(text)))


def stacks_from_rows(rows: Sequence[Row], fewest: int = 2) -> StackList:
    """One player a row. Titles, repeated headings and totals are left out, with a note."""
    if len(rows) > MOST_PLAYERS + 500:
        raise too_long()
    start = _header_index(rows)
    header = None if start is None else rows[start]
    first = _first_player(rows)
    titles, body = (rows[:first], rows[first:]) if start is None else (rows[:start], rows[start + 1 :])
    body = [row for row in body if header is None or row.cells != header.cells]
    column = _stack_column(header, body)
    names = _name_columns(header, body, column)
    notes = [f"Read the stacks from the column {quote(header.cell(column))}."] if header else []
    players, left_out = _players(body, column, names, header)
    if skipped := [*titles, *left_out]:
        shown = quote(" ".join(skipped[0].cells))
        notes.append(f"Left out {count(len(skipped), 'line')} with no player, starting with {shown}.")
    unit = "bb" if header and _BIG_BLINDS.search(heading_key(header.cell(column))) else ""
    entries = [
        Entry(" ".join(row.cell(i) for i in names), _with_unit(_number_text(row.cell(column)), unit))
        for row in players
    ]
    return stack_list(entries, fewest, notes)


def _first_player(rows: Sequence[Row]) -> int:
    """With no headings to go by, `ann,#DIV/0!` or `ann,` just above the rest is a player, not a title."""
    first = next((i for i, row in enumerate(rows) if any(map(_is_number, row.cells))), 0)
    while first and rows[first - 1].line == rows[first].line - 1:
        cells = rows[first - 1].cells
        lone_name = len(cells) > 1 and len(" ".join(cells).split()) == 1 and not any(map(is_heading, cells))
        if not lone_name and not any(map(_FAILED_NUMBER.fullmatch, cells[len(cells) > 1 :])):
            break
        first -= 1
    return first


def _number_text(cell: str) -> str:
    # A leading apostrophe is how a spreadsheet marks a number as text.
    return tidy(cell).removeprefix("'")


def _is_number(cell: str) -> bool:
    return is_amount(_number_text(cell))


def _with_unit(text: str, unit: str) -> str:
    return text + unit if text[-1].isdigit() else text


def _stack_columns(keys: list[str]) -> list[int]:
    for pattern in _STACK_HEADINGS:
        if found := [
            i for i, key in enumerate(keys) if pattern.fullmatch(key) and not _NOT_CHIPS.search(key)
        ]:
            return found
    return []


def _header_index(rows: Sequence[Row]) -> int | None:
    """The first row with a heading for the stacks and a number under it: a title can mention chips too."""
    offset = 0
    while (found := find_header(rows[offset:-1], lambda keys: bool(_stack_columns(keys)))) is not None:
        index = offset + found
        row, below = rows[index], rows[index + 1 : index + 3]
        keys = [heading_key(cell) for cell in row.cells]
        another = _stack_columns([heading_key(cell) for cell in below[0].cells]) and not any(
            map(_is_number, below[0].cells)
        )
        over_numbers = any(_is_number(each.cell(i)) for each in below for i in _stack_columns(keys))
        lone_title = sum(map(bool, row.cells)) == 1 < sum(map(bool, below[0].cells)) and not is_heading(
            "".join(row.cells)
        )
        if over_numbers and not another and not lone_title and not any(map(_is_number, row.cells)):
            return index
        offset = index + 1
        if offset > 30:
            break
    return None


def _stack_column(header: Row | None, body: Sequence[Row]) -> int:
    if header:
        columns = _stack_columns([heading_key(cell) for cell in header.cells])
        columns = [i for i in columns if any(_is_number(row.cell(i)) for row in body)]
        if len(columns) > 1:
            one, other = (quote(header.cell(i)) for i in columns[:2])
            raise UserError(
                f"Both {one} and {other} could be the stacks. Remove or rename one of the columns."
            )
        return columns[0]
    columns = [i for i in _columns(body) if 2 * sum(_is_number(row.cell(i)) for row in body) >= len(body)]
    if len(columns) > 1 and _counts_up([row.cell(0) for row in body]):
        columns = [i for i in columns if i]
    columns = [i for i in columns if not _in_other_units([row.cell(i) for row in body])] or columns
    if len(columns) != 1:
        problem = "More than one column could be the stacks" if columns else "No column holds stacks"
        raise UserError(f"{problem}. {_HOW}")
    return columns[0]


def _columns(body: Sequence[Row]) -> range:
    return range(min(100, max((len(row.cells) for row in body), default=0)))


def _counts_up(cells: list[str]) -> bool:
    """Whether a column is row numbers or places."""
    places = [int(cell.rstrip(".")) for cell in cells if re.fullmatch(r"\d{1,4}\.?", cell)]
    if len(places) < max(2, len(cells) - 1) or places != sorted(places):
        return False
    return 0 < places[-1] - places[0] <= len(cells) + 8


def _in_other_units(cells: list[str]) -> bool:
    return all(re.search(r"%|bb|[$€£]", cell, re.IGNORECASE) for cell in cells if cell)


def _name_columns(header: Row | None, body: Sequence[Row], stacks: int) -> list[int]:
    keys = [heading_key(cell) for cell in header.cells] if header else []
    headed = [i for i, key in enumerate(keys) if _NAME_HEADING.fullmatch(key)]
    if headed:
        return headed if all(keys[i].startswith(("first", "last")) for i in headed) else headed[:1]

    def distinct_words(column: int) -> int:
        return len(
            {row.cell(column) for row in body if row.cell(column) and not _is_number(row.cell(column))}
        )

    best = max((i for i in _columns(body) if i != stacks), key=distinct_words, default=None)
    return [best] if best is not None and 2 * distinct_words(best) >= len(body) else []


def _players(
    body: Sequence[Row], column: int, names: list[int], header: Row | None
) -> tuple[list[Row], list[Row]]:
    """The players' rows, and the rows of totals and remarks."""
    players: list[Row] = []
    left_out = []
    last = max((i for i, row in enumerate(body) if _is_number(row.cell(column))), default=0)
    width = max(i + 1 for i, cell in enumerate(header.cells) if cell) if header else None
    for index, row in enumerate(body):
        if _is_remark(row, after_players=index > last) or _is_summary(row, column, players, last - index):
            left_out.append(row)
            continue
        stack = row.cell(column)
        # `12,500` without quotation marks arrives as two cells.
        overflows = width is not None and len(row.cells) > width and row.cells[width].isdecimal()
        if overflows or re.fullmatch(r"0\d\d", stack):
            raise UserError(
                f"Line {row.line:,} seems to have a number cut in two: {quote(','.join(row.cells))}. "
                "Write numbers without commas, like `12500`."
            )
        if not _is_number(stack) or "-" in stack[:2].replace("−", "-"):
            who = f" ({quote(row.cell(names[0]))})" if names and row.cell(names[0]) else ""
            found = f"has {quote(stack)} for a" if stack else "has no"
            raise UserError(
                f"Line {row.line:,}{who} {found} stack. Give it a number from 0 up, like `12500`, "
                "or remove the line."
            )
        players.append(row)
    return players, left_out


def _is_remark(row: Row, after_players: bool) -> bool:
    """A ruled line, a comment, or a sentence under the table."""
    first, *others = (cell for cell in row.cells if cell)
    if not "".join(row.cells).strip("-=_:+` "):
        return True
    is_sentence = len(first.split()) > 3 or ":" in first
    return not others and (first.startswith("# ") or (after_players and is_sentence))


def _is_summary(row: Row, column: int, above: list[Row], rows_to_go: int) -> bool:
    """A closing row labelled as a total or an average, or with no label and the sum of those above it."""
    labels = [cell for i, cell in enumerate(row.cells) if i != column and cell]
    labelled = any(map(is_summary_label, labels))
    unnamed = not rows_to_go and not labels and all(sum(map(bool, each.cells)) > 1 for each in above)
    if len(above) < 2 or not (labelled or unnamed):
        return False
    if not _is_number(row.cell(column)):
        return labelled
    if rows_to_go < 3:
        *stacks, figure = values_of([_number_text(each.cell(column)) for each in (*above, row)]) or [0.0]
        is_total = abs(figure - sum(stacks)) <= 0.005 * len(above)
        if is_total or (labelled and abs(figure - sum(stacks) / len(above)) <= 1):
            return True
    if labelled:
        raise UserError(
            f"Line {row.line:,} ({quote(' '.join(row.cells))}) looks like a total, but not of all the "
            "stacks. Remove the line, or rename it if it is a player."
        )
    return False
