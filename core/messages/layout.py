"""A report as text."""

from collections.abc import Mapping, Sequence

from rich.cells import cell_len, set_cell_size

from core.messages.report import TABLE_WIDTH, Report, Table
from core.text import one_line, plain


def fitted_table(labels: Sequence[str], first: str, columns: Mapping[str, Sequence[str]]) -> Table:
    """A table whose names are cut to the room that the figures leave."""
    taken = sum(1 + max(map(len, (heading, *cells))) for heading, cells in columns.items())
    room = min(16, max(len(first), TABLE_WIDTH - taken))
    cut = [label if cell_len(label) <= room >= len(label) else _cut(label, room) for label in labels]
    return Table((first, *columns), tuple(zip(cut, *columns.values(), strict=True)))


def _cut(label: str, room: int) -> str:
    return set_cell_size(label[: room - 1], room - 1).rstrip() + "…"


def table_text(table: Table) -> str:
    """The first column aligned left and the others right."""
    rows = [[one_line(cell, 60) for cell in row] for row in (table.header, *table.rows)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def padded(cell: str, column: int) -> str:
        gap = " " * (widths[column] - cell_len(cell))
        return gap + cell if column else cell + gap

    return "\n".join(" ".join(padded(cell, i) for i, cell in enumerate(row)).rstrip() for row in rows)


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
