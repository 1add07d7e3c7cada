"""Stacks from an uploaded file: a spreadsheet saved as CSV, or a list saved as text."""

import re

from core.errors import UserError
from core.parsing.amounts import is_amount, tidy
from core.parsing.decoding import decode_text
from core.parsing.spreadsheet import Row, split_rows
from core.parsing.stack_list import StackList
from core.parsing.stack_table import is_heading, stacks_from_rows
from core.parsing.stacks import parse_stacks


def read_stack_file(content: bytes | StackList) -> StackList:
    """A kept calculation holds what was read in place of its file, and that comes back as it is."""
    if isinstance(content, StackList):
        return content
    text = decode_text(content)
    rows = split_rows(text)
    if not rows:
        raise UserError("That file is empty. It needs a row for each player, with a name and a stack.")
    if len(rows) == 1 and any(map(is_heading, rows[0].cells)) and not re.search(r"\d", text):
        raise UserError("That file has headings but no players. Add a row for each, with a name and a stack.")
    if len(rows) == 1:
        return parse_stacks(text)
    if _is_one_column_with_commas(text):
        return stacks_from_rows(split_rows(text, "\t"))
    if _runs_across(rows):
        return stacks_from_rows(
            [Row(rows[1].line, pair) for pair in zip(*(row.cells for row in rows), strict=True)]
        )
    if _is_typed_list(text):
        return parse_stacks(text)
    return stacks_from_rows(rows)


def _is_one_column_with_commas(text: str) -> bool:
    """Lines such as `12,500` and `368,55`, where the comma is inside the number."""
    lines = [line.strip() for line in text.split("\n", 5000) if line.strip()]
    if not is_amount(lines[0]) and re.search(r"[,;\t|]", lines[0]):
        return False
    numbers = [tidy(line) for line in lines[1:]]
    # `1,5000` and `2,3000` are a place and a stack.
    return all(is_amount(line) and not re.search(r"\t|,\d{4}", line) for line in numbers)


def _runs_across(rows: list[Row]) -> bool:
    """Names along one row, and stacks along the next."""
    if len(rows) != 2 or not 1 < len(rows[0].cells) == len(rows[1].cells):
        return False
    names, stacks = (row.cells[1:] for row in rows)
    return all(map(is_amount, stacks)) and not any(is_amount(name) or is_heading(name) for name in names)


def _is_typed_list(text: str) -> bool:
    """Lines such as `ann 12,500` or `Seat 1: ann (1,500 in chips)`, with a name and a stack in one cell."""
    lines = [line for line in text.split("\n", 50)[:50] if line.strip()]
    bare = [re.sub(r"(?<=\d),(?=\d{3}(?!\d))|,\s*$", "", line) for line in lines]
    in_one_cell = sum(
        bool(re.fullmatch(r"[^,;\t|\"]*[^,;\t|\"\s][\s:=(]+\D{0,3}\d[^,;\t|\"]*", line[:200]))
        for line in bare
    )
    has_headings = any(
        len(cells := re.split(r"[,;\t|]", line)) > 1 and any(map(is_heading, cells)) for line in lines
    )
    return not has_headings and (
        2 * in_one_cell > len(lines) or bool(re.search(r"(?im)^seat \d+:.*\(", text))
    )
