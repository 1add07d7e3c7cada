"""CSV files as spreadsheets really save them, and CSV that is safe to open in one."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain

from core.errors import UserError
from core.parsing.decoding import decode_text

MOST_ROWS = 100_000
MOST_COLUMNS = 4096
MOST_CELLS = 250_000
"""Each takes about 60 bytes, however short it is."""

# Weighted, because a comma is often part of a number or a title. CleverCSV lets a title's commas win.
_DELIMITERS = {",": 1, "|": 1.1, ";": 1.9, "\t": 2}
_QUOTED = re.compile(r'(?<![^\n,;|\t ])"(?:[^"]|"")*+"')
_END = "\ufffe"
_SAMPLE_ROWS = 200
_FORMULA = r"'*(?:[\t\n]|\s*[-+=@＝＋－＠])"


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    """Where the row starts in the file, from 1."""
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def read_rows(content: bytes) -> list[Row]:
    """A file's rows, in any common encoding and with any common delimiter. See `split_rows`."""
    return split_rows(decode_text(content))


def split_rows(text: str, delimiter: str | None = None) -> list[Row]:
    """The rows that hold anything, with their cells trimmed. Titles and headings are rows like any other."""
    text = text.replace(_END, "")
    if declared := re.match(r'"?sep=([^\n"])"?[^\w\n]*\n', text, re.IGNORECASE):
        delimiter, text = declared[1], text[declared.end() - 1 :]
    if text.count("\n") > 20 * MOST_ROWS:
        raise _too_many_rows()
    rows, cells = [], 0
    for row in _rows(text, delimiter or _likeliest_delimiter(text)):
        rows.append(row)
        # Spreadsheets pad rows with empty cells, which cost an eighth as much.
        cells += 8 * len(row.cells) - 7 * row.cells.count("")
        if len(rows) > MOST_ROWS:
            raise _too_many_rows()
        if cells > 8 * MOST_CELLS:
            raise UserError(
                f"That file is over the limit of {MOST_CELLS:,} cells. Send fewer rows or columns."
            )
    return rows


def heading_key(cell: str) -> str:
    """A heading in a form to compare: `Chip_Count ` and `chipCount` are both `chip count`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell).casefold()
    return " ".join(re.findall(r"[^\W_]+|[#%]", spaced))


def find_header(rows: Sequence[Row], is_header: Callable[[list[str]], bool]) -> int | None:
    """The index of the first row whose `heading_key`s pass the test. Any rows above it are titles."""
    keys = ([heading_key(cell) for cell in row.cells] for row in rows[:_SAMPLE_ROWS])
    return next((index for index, headings in enumerate(keys) if is_header(headings)), None)


def write_csv(header: Sequence[str], rows: Iterable[Sequence[str | float | None]]) -> bytes:
    """CSV that Excel opens as UTF-8 and `read_rows` reads back. No text cell can run as a formula."""
    output = io.StringIO()
    writer = csv.writer(output)
    for row in (header, *rows):
        cells = [_guarded(cell) if isinstance(cell, str) else cell for cell in row]
        # Where the locale splits on semicolons, an unquoted `a;=1+1` would start a new cell.
        risky = any(isinstance(cell, str) and re.search(r"[;\t|]", cell) for cell in cells)
        (csv.writer(output, quoting=csv.QUOTE_NONNUMERIC) if risky else writer).writerow(cells)
    return output.getvalue().encode("utf-8-sig")


def _guarded(cell: str) -> str:
    cell = cell.replace("\x00", "").strip()
    return "'" + cell if re.match(_FORMULA, cell) else cell


def _unguarded(cell: str) -> str:
    cell = cell.strip()
    if cell.startswith("'") and re.match(_FORMULA, cell):
        return cell[1:]
    # Exports write ="0123" to make a spreadsheet keep a number as text.
    return cell[2:-1] if re.fullmatch(r'="[^"]*"', cell) else cell


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    # An open quotation mark swallows every row after it, this last one included.
    line = 1

    def lines() -> Iterator[str]:
        """Refuses a row of very many cells before the reader has built them all."""
        row_line = delimiters = 0
        for match in re.finditer(r".*\n|.+", text):
            delimiters = text.count(delimiter, *match.span()) + (delimiters if row_line == line else 0)
            row_line = line
            if delimiters > MOST_CELLS:
                raise _too_many_columns(line)
            yield match[0]

    reader = csv.reader(chain(lines(), [_END]), delimiter=delimiter, skipinitialspace=True)
    with suppress(csv.Error):
        for cells in reader:
            if cells == [_END]:
                return
            if len(cells) > MOST_COLUMNS:
                raise _too_many_columns(line)
            if cells and cells[-1].endswith(_END):
                break
            if any(map(str.strip, cells)):
                yield Row(line, tuple(map(_unguarded, cells)))
            line = reader.line_num + 1
    raise UserError(
        f"Line {line:,} has a cell that runs on and on. Look for a quotation mark that is never closed."
    )


def _likeliest_delimiter(text: str) -> str:
    """The delimiter that cuts the most lines into the same number of cells, outside quotation marks."""
    lines = _QUOTED.sub("", text[:100_000]).split("\n")[:_SAMPLE_ROWS]

    def fit(delimiter: str) -> float:
        widths = Counter(line.count(delimiter) for line in lines if delimiter in line and line.strip())
        return _DELIMITERS[delimiter] * max(widths.values(), default=0)

    return max(_DELIMITERS, key=fit)


def _too_many_rows() -> UserError:
    return UserError(f"That file is over the limit of {MOST_ROWS:,} rows. Send a shorter one.")


def _too_many_columns(line: int) -> UserError:
    return UserError(f"Line {line:,} is over the limit of {MOST_COLUMNS:,} cells. Use a row for each entry.")
