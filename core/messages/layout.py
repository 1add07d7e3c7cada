"""A report as text."""

from collections.abc import Mapping, Sequence

from rich.cells import cell_len, set_cell_size

from core.messages.report import TABLE_WIDTH, Report, Table
from core.text import one_line, plain

_SHORTEST_CUT = 10
"""A name that would be cut shorter than this gets a line of its own."""


def fits_whole(labels: Sequence[str], first: str, columns: Mapping[str, Sequence[str]]) -> bool:
    return max(map(cell_len, (first, *labels))) <= _room(columns)


def fitted_table(labels: Sequence[str], first: str, columns: Mapping[str, Sequence[str]]) -> Table:
    """A table whose names are cut to the room that the figures leave, if they can still be told apart."""
    names = [one_line(label, 100) for label in labels]
    cut = [_cut(name, max(_room(columns), 1)) for name in names]
    if _room(columns) < _SHORTEST_CUT or len(set(cut)) < len(set(names)):
        cut = [_cut(name, TABLE_WIDTH, tail=8) for name in names]
    return Table((first, *columns), tuple(zip(cut, *columns.values(), strict=True)))


def _room(columns: Mapping[str, Sequence[str]]) -> int:
    return TABLE_WIDTH - sum(1 + max(map(len, (heading, *cells))) for heading, cells in columns.items())


def _cut(label: str, room: int, tail: int = 0) -> str:
    if cell_len(label) <= room >= len(label):
        return label
    end = label[len(label) - tail :]
    start = room - 1 - max(cell_len(end), len(end))
    return set_cell_size(label[:start], start).rstrip() + "…" + end


def table_text(table: Table) -> str:
    """The first column aligned left and the others right. If that is too wide, it goes above them."""
    rows = [[one_line(cell, 60) for cell in row] for row in (table.header, *table.rows)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    figures = sum(widths[1:]) + len(widths) - 1
    room = min(widths[0], max(0, TABLE_WIDTH - figures))
    folded = room < widths[0]

    def line(label: str, *cells: str) -> str:
        right = (" " * (width - cell_len(cell)) + cell for cell, width in zip(cells, widths[1:], strict=True))
        start = f"{label}\n{' ' * room}" if folded else label + " " * (room - cell_len(label))
        return " ".join((start, *right)).rstrip()

    header, *body = rows
    return "\n".join(
        (line("" if folded else header[0], *header[1:]).lstrip("\n"), *(line(*row) for row in body))
    )


def markdown_body(lines: tuple[str, ...], table: Table | None) -> str:
    if table is None:
        return "\n".join(lines)
    # A backtick in a player's name would end the code block.
    return "\n".join((*lines, "```\n" + table_text(table).replace("`", "'") + "\n```"))


def terminal_text(report: Report) -> str:
    def block(heading: str, lines: tuple[str, ...], table: Table | None) -> str:
        return "\n".join((heading, *map(plain, lines), *(("", table_text(table)) if table else ())))

    blocks = [block(report.title, report.lines, report.table)]
    blocks += [block(section.heading, section.lines, section.table) for section in report.sections]
    return "\n\n".join((*blocks, report.footer)).strip().replace("\ufe0e", "")
