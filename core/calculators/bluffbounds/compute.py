"""Checks a record of bets, and reports the least and most that can have been bluffs."""

from dataclasses import asdict, astuple

from core.calculators.bluffbounds import Options
from core.errors import UserError
from core.figures import BoundsFigure
from core.messages import bounds as wording
from core.messages.report import Followup, Report, Section, Table
from core.pictures.figures import draw
from core.poker.bounds import BetRecord
from core.text import count, quote

MOST_BETS = 10**9


def compute(options: Options) -> Report:
    """`as_bluffs` and `as_value` suppose a label for some of the unknowns. The known labels never change."""
    for option, amount in asdict(options).items():
        if option != "complete" and not 0 <= amount <= MOST_BETS:
            raise UserError(
                f"`{option}` counts bets, from 0 to {MOST_BETS:,}. It cannot be {quote(str(amount))}."
            )
    bluffs, value, unknown, complete, as_bluffs, as_value = astuple(options)
    observed = BetRecord(bluffs, value, unknown)
    if not observed.total:
        raise UserError("The record has no bets. Count at least one, like 4 bluffs, 6 value and 10 unknown.")
    if as_bluffs + as_value > unknown:
        raise UserError(
            f"Only unknowns can be relabelled: keep `as_bluffs` plus `as_value` to {unknown:,} or fewer."
        )
    record = observed.relabelled(as_bluffs, as_value)
    note = wording.note_to_paste(observed, complete)
    to_paste = Section("Note to paste", (f"`{note}`",))
    data = {
        "classified_share": record.classified_share,
        "lower": record.lower if complete else None,
        "upper": record.upper if complete else None,
        "width": record.width if complete else None,
        "complete": complete,
        "note": note,
    }
    table = _counts_table(observed, record)
    lines: tuple[str, ...]
    if not complete:
        lines = (
            "**An incomplete record has no bounds.**",
            wording.INCOMPLETE,
            wording.classified_line(record),
        )
        if record.known:
            lines += ("That share describes only the hands that you got to see.",)
        return Report("Bluff bounds", lines, table, (to_paste,), data=data)
    if record == observed:
        lines = (wording.headline(record), wording.classified_line(record))
        if record.unknown:
            lines += (f"The {count(record.unknown, 'unknown')} could have gone either way.",)
    else:
        lines = (
            wording.headline(record),
            f"That supposes labels for {count(as_bluffs + as_value, 'unknown')}. The known ones are fixed.",
            f"As observed, bluffs are {wording.span(observed)}.",
        )
    return Report(
        "Bluff bounds" if record == observed else "Bluff bounds: what if?",
        lines,
        table,
        (Section("Working", wording.working(record)), Section("Caveat", (wording.CAVEAT,)), to_paste),
        draw(BoundsFigure(**asdict(record), supposed_bluffs=as_bluffs, supposed_value=as_value)),
        buttons=_buttons(record, as_bluffs, as_value) if unknown else (),
        data=data,
    )


def _counts_table(observed: BetRecord, record: BetRecord) -> Table:
    seen = (("Bluffs", observed.bluffs), ("Value", observed.value), ("Unknown", observed.unknown))
    if record == observed:
        return Table(("Label", "Bets"), tuple((label, f"{bets:,}") for label, bets in seen))
    supposed = (record.bluffs, record.value, record.unknown)
    rows = ((label, f"{bets:,}", f"{now:,}") for (label, bets), now in zip(seen, supposed, strict=True))
    return Table(("Label", "Observed", "What if"), tuple(rows))


def _buttons(record: BetRecord, as_bluffs: int, as_value: int) -> tuple[Followup, ...]:
    return (
        Followup("Unknown → bluff", {"as_bluffs": as_bluffs + 1}, enabled=record.unknown > 0),
        Followup("Unknown → value", {"as_value": as_value + 1}, enabled=record.unknown > 0),
        Followup("Reset", {"as_bluffs": 0, "as_value": 0}, enabled=as_bluffs + as_value > 0),
    )
