"""The wording of bluff bounds, for the calculator and for any record of bets."""

from core.poker.bounds import BetRecord
from core.text import count, percent

CAVEAT = (
    "The bounds describe these bets and no others. They are not a confidence interval or a forecast, and "
    "they do not tell you how often to call. Hands that get shown are a selected sample, and collecting "
    "more of them does not cure that."
)
INCOMPLETE = (
    "Bounds divide by the number of bets made, and that is unknown unless every comparable bet was counted. "
    "Count the ones whose cards you never saw as unknown, and try again."
)


def span(record: BetRecord) -> str:
    """`between 20% and 70%`, or `exactly 40%`."""
    if not record.unknown:
        return f"exactly {percent(record.lower)}"
    return f"between {percent(record.lower)} and {percent(record.upper)}"


def headline(record: BetRecord) -> str:
    return f"**Bluffs are {span(record)} of {_these_bets(record)}.**"


def classified_line(record: BetRecord) -> str:
    if record.classified_share is None:
        return "No bet has a known label, so there is no classified share."
    share = f"Among the known bets alone, bluffs are {record.bluffs:,} of {record.known:,}"
    return f"{share}: a classified share of **{percent(record.classified_share)}**."


def working(record: BetRecord) -> tuple[str, ...]:
    total, most = f"{record.total:,}", record.bluffs + record.unknown
    if not record.unknown:
        return (
            f"No bet is unknown, so the bounds meet: {record.bluffs:,} ÷ {total} = {percent(record.lower)}.",
        )
    return (
        f"If every unknown was value: {record.bluffs:,} ÷ {total} = {percent(record.lower)}.",
        f"If every unknown was a bluff: {most:,} ÷ {total} = {percent(record.upper)}.",
        f"The width is {record.unknown:,} ÷ {total} = {percent(record.width)}. It holds "
        f"{record.unknown + 1:,} possible shares, which need not be equally likely.",
    )


def note_to_paste(record: BetRecord, complete: bool = True) -> str:
    """One plain sentence for player notes, with only what was observed."""
    labels = (
        f"{count(record.bluffs, 'known bluff')}, {record.value:,} known value, {record.unknown:,} unknown"
    )
    if not complete:
        return f"Partial record of {count(record.total, 'bet')} ({labels}); the bluff share is not known."
    return f"Of {count(record.total, 'comparable bet')} ({labels}), {span(record)} were bluffs."


def _these_bets(record: BetRecord) -> str:
    return "this one bet" if record.total == 1 else f"these {record.total:,} bets"
