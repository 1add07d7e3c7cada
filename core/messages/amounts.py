"""Amounts of any size, and notes on how they were read, in a calculator's reply."""

from collections.abc import Iterable, Sequence

from core.messages.report import SECTION_LIMIT, Section
from core.text import number


def amount_text(value: float) -> str:
    """Two decimals, or more where a small amount would otherwise lose its digits."""
    return number(value) if abs(value) >= 1 else number(float(f"{value:.3g}"), 12)


def short_amount(value: float) -> str:
    """For a table's cell: in full up to nine characters, and then as `12.35m`."""
    for text in (amount_text(value), number(value, 0) if abs(value) >= 1 else f"{value:.1e}"):
        if len(text) <= 9:
            return text
    if abs(value) >= 1e16:
        return f"{value:.1e}"
    scale, suffix = (1e6, "m") if abs(value) < 1e9 else (1e9, "bn")
    return number(value / scale, 2 if abs(value) < 1e12 else 0).replace(",", "") + suffix


def amount_column(values: Sequence[float]) -> list[str]:
    """Cells with the same decimals, so that they line up."""
    largest = max(map(abs, values))
    if not 0.1 <= largest < 1e7:
        return [short_amount(value) for value in values]
    decimals = 0 if largest >= 1e5 else 2 if largest >= 5 else 3
    return [f"{round(value, decimals) + 0.0:,.{decimals}f}".replace("-", "−") for value in values]


def reading_notes(notes: Iterable[str]) -> tuple[Section, ...]:
    """The parsers' notes, in as many sections as they need: none if there are none."""
    pages: list[list[str]] = []
    for note in dict.fromkeys(notes):
        if not pages or len("\n".join((*pages[-1], note))) > SECTION_LIMIT:
            pages.append([])
        pages[-1].append(note)
    return tuple(Section("How this was read", tuple(page)) for page in pages)
