"""Bluff bounds: what a record of bets proves about how often a player bluffed, and what it does not."""

from dataclasses import asdict

import numpy as np

from core.drills.building_blocks import answer_options, between, dealer, numeric_options, pick, shuffled
from core.drills.grading import Answer
from core.drills.scenario import Level, Option, Question
from core.figures import BoundsFigure
from core.poker.bounds import BetRecord
from core.text import count, percent

CONCEPTS = {
    "bounds": "The lowest and highest bluff share",
    "classified-share": "The share among known bets",
    "relabel": "When an unknown bet is revealed",
    "claims": "What a record proves",
    "more-hands": "Why more hands do not help",
    "completeness": "Incomplete records",
}
MISTAKES = {
    "trusts-shown-hands": "you treat the hands you saw as if they were all the hands",
    "guesses-unknowns": "you give unknown bets a label without evidence",
    "wrong-total": "you divide by the wrong number of bets",
    "swaps-labels": "you mix up bluffs and value bets",
    "forgets-evidence": "you leave out what the record does settle",
    "trusts-sample-size": "you expect more hands to cure unseen cards",
    "bounds-incomplete": "you put bounds on a record with bets missing",
}

_BETS = ("river bets", "river overbets", "river check-raises", "half-pot river bets", "pot-sized river bets")
_GAPS = (
    "You wrote down only the bets that caught your eye.",
    "You stopped counting for a while, and missed some bets.",
    "Your notes skip some of the bets that everyone folded to.",
)
_NO_GAPS = (
    "You counted every such bet, even when you saw no cards.",
    "You missed some, but filled them all in from the hand history.",
    "Your notes have them all, even those that everyone folded to.",
)
_COMPLETE = "Every such bet was counted, and the known labels are right."
_TERMS = "A value bet wants a call from a worse hand. A bet is unknown if you cannot tell which kind it was."


def _deal_record(rng: np.random.Generator, level: Level) -> BetRecord:
    totals = {
        Level.BEGINNER: (10, 20, 25, 50),
        Level.INTERMEDIATE: range(12, 49),
        Level.ADVANCED: range(51, 240),
    }
    total = pick(rng, totals[level])
    unknown = between(rng, max(2, total // 6), total * 3 // 5)
    bluffs = between(rng, 1, (total - unknown) * 2 // 3)
    return BetRecord(bluffs, total - unknown - bluffs, unknown)


def _told(rng: np.random.Generator, record: BetRecord, level: Level) -> str:
    """Past the beginner level, the number of unknowns has to be worked out."""
    known = f"**{count(record.bluffs, 'bluff')}** and **{count(record.value, 'value bet')}**"
    rest = f"**{record.unknown}**" if level is Level.BEGINNER else "the rest"
    return f"You noted a player's **{record.total}** {pick(rng, _BETS)}: {known}, with {rest} unknown."


def _span(lower: float, upper: float) -> str:
    return f"{percent(lower)} to {percent(upper)}"


def _working(record: BetRecord) -> tuple[str, ...]:
    bluffs, unknown, total = record.bluffs, record.unknown, record.total
    return (
        f"If every unknown was value: {bluffs:,} ÷ {total:,} = **{percent(record.lower)}**.",
        "If every unknown was a bluff: "
        f"({bluffs:,} + {unknown:,}) ÷ {total:,} = **{percent(record.upper)}**.",
        "The bounds describe this record only. They do not forecast the next bet.",
    )


def _question(
    level: Level,
    record: BetRecord,
    question: str,
    options: tuple[Option, ...],
    *,
    shown: BetRecord | None = None,
    coverage: str = _COMPLETE,
    first_working: tuple[str, ...] = (),
) -> Question:
    """The answer is about `record`; the question may start from another, `shown`."""
    complete = coverage not in _GAPS
    no_bounds = ("Both bounds divide by the number of bets made. With bets missing, that is not known.",)
    return Question(
        text=question,
        assumptions=(coverage, _TERMS) if level is Level.BEGINNER else (coverage,),
        spot={**asdict(record), "complete": complete},
        options=options,
        working=(*first_working, *_working(record)) if complete else no_bounds,
        figure=BoundsFigure(**asdict(shown or record), show_bounds=False),
        answer_figure=BoundsFigure(**asdict(record)) if complete else None,
    )


def _right_bounds(record: BetRecord) -> Answer:
    reason = (
        f"At least {record.bluffs:,} and at most {record.bluffs + record.unknown:,} of the {record.total:,} "
        "bets were bluffs, whatever the unknowns were."
    )
    return Answer(_span(record.lower, record.upper), reason)


def _wrong_bounds(rng: np.random.Generator, record: BetRecord) -> list[Answer]:
    seen = record.bluffs / record.known
    shown_only = f"{percent(seen)} is the share among the known bets alone."
    wrong = [
        Answer(
            f"Exactly {percent(seen)}", f"{shown_only} The unknown ones may differ.", "trusts-shown-hands"
        ),
        Answer(
            _span(seen, record.upper),
            f"{shown_only} It is no floor: every unknown could be value.",
            "wrong-total",
        ),
        Answer(
            _span(record.lower, seen),
            f"{shown_only} It is no ceiling: every unknown could be a bluff.",
            "wrong-total",
        ),
        Answer(
            _span(1 - record.upper, 1 - record.lower), "Those are the bounds for value bets.", "swaps-labels"
        ),
        Answer(
            _span(record.lower, 1),
            "The known value bets cannot be bluffs, so 100% is out.",
            "forgets-evidence",
        ),
        Answer(_span(0, record.upper), "You saw bluffing, so 0% is out.", "forgets-evidence"),
    ]
    return shuffled(rng, wrong)


def _ask_bounds(rng: np.random.Generator, level: Level) -> Question:
    record = _deal_record(rng, level)
    question = (
        f"{_told(rng, record, level)} What share of all {record.total} could be bluffs, "
        "from lowest to highest?"
    )
    options = answer_options(rng, _right_bounds(record), _wrong_bounds(rng, record))
    return _question(level, record, question, options)


def _ask_classified_share(rng: np.random.Generator, level: Level) -> Question | None:
    record = _deal_record(rng, level)
    seen = record.bluffs / record.known
    slips = [
        (record.lower, "That divides by all the bets, as if every unknown was value.", "wrong-total"),
        (record.upper, "That counts every unknown as a bluff.", "guesses-unknowns"),
        (1 - seen, "That is the share of value bets.", "swaps-labels"),
        (
            record.bluffs / record.value,
            "That divides bluffs by value bets, not by all known bets.",
            "wrong-total",
        ),
        (
            (record.lower + record.upper) / 2,
            "That counts half of the unknowns as bluffs.",
            "guesses-unknowns",
        ),
    ]
    reason = (
        f"That is {record.bluffs} of the {record.known} known bets. It need not hold for the unknown ones."
    )
    shares = [slip for slip in slips if slip[0] < 1]
    options = numeric_options(rng, seen, reason, shares, percent, gap=0.02, most=3)
    if len(options) < 3:
        return None
    question = f"{_told(rng, record, level)} What share of the **known** bets were bluffs?"
    working = (f"Among the known bets: {record.bluffs} ÷ {record.known} = **{percent(seen)}**.",)
    return _question(level, record, question, options, first_working=working)


def _ask_relabel(rng: np.random.Generator, level: Level) -> Question | None:
    before = _deal_record(rng, level)
    found = 1 if level is Level.BEGINNER else between(rng, 2, 8)
    bluffs = between(rng, 0, found) if level is Level.ADVANCED else pick(rng, (0, found))
    value = found - bluffs
    if found >= before.unknown:
        return None
    after = before.relabelled(bluffs, value)
    slips = [
        (
            before.relabelled(value, bluffs),
            "That gives the revealed bets the opposite label.",
            "swaps-labels",
        ),
        (before, "Those are the old bounds. Each unknown that is revealed narrows them.", "forgets-evidence"),
        (
            BetRecord(after.bluffs, after.value, before.unknown),
            "That adds new bets. These were already in the record, so the total stays the same.",
            "wrong-total",
        ),
    ]
    wrong = [Answer(_span(slip.lower, slip.upper), why, mistake) for slip, why, mistake in slips]
    news = " and ".join(count(n, kind) for n, kind in ((bluffs, "bluff"), (value, "value bet")) if n)
    question = (
        f"{_told(rng, before, level)} You then learn {found} of the unknowns: **{news}**. "
        "What bounds the share of bluffs now?"
    )
    options = answer_options(rng, _right_bounds(after), [*wrong, *_wrong_bounds(rng, after)])
    working = ("A revealed bluff raises the lower bound. A revealed value bet lowers the upper one.",)
    return _question(level, after, question, options, shown=before, first_working=working)


def _ask_claim(rng: np.random.Generator, level: Level) -> Question | None:
    record = _deal_record(rng, level)
    lower, upper, seen = record.lower, record.upper, record.bluffs / record.known
    verdict = pick(rng, ("Yes", "No", "Can't tell"))
    spans = {"Yes": (0, lower), "No": (upper, 1), "Can't tell": (lower, upper)}
    nearest, furthest = {
        Level.BEGINNER: (0.05, 1),
        Level.INTERMEDIATE: (0.03, 0.15),
        Level.ADVANCED: (0.005, 0.04),
    }[level]
    lines = [
        line
        for line in np.arange(5, 100, 1 if level is Level.ADVANCED else 5) / 100
        if spans[verdict][0] < line < spans[verdict][1]
        and nearest <= min(abs(line - lower), abs(line - upper)) <= furthest
    ]
    if not lines:
        return None
    line = float(pick(rng, lines))
    mark = percent(line)
    reason = {
        "Yes": f"Even if every unknown was value, {percent(lower)} were bluffs, which is over {mark}.",
        "No": f"Even if every unknown was a bluff, only {percent(upper)} were bluffs, which is under {mark}.",
        "Can't tell": f"The share could be anything from {_span(lower, upper)}, on either side of {mark}.",
    }[verdict]

    def wrong(label: str) -> Answer:
        if verdict != "Can't tell":
            return Answer(label, f"The record settles this, unknowns and all. {reason}", "forgets-evidence")
        if (label == "Yes") == (seen > line):
            return Answer(
                label,
                f"The known bets ({percent(seen)}) suggest so, but the rest may differ. {reason}",
                "trusts-shown-hands",
            )
        return Answer(label, f"That takes a guess at the unknowns. {reason}", "guesses-unknowns")

    question = f"{_told(rng, record, level)} Were **more than {mark}** of all {record.total} bets bluffs?"
    options = answer_options(
        rng, Answer(verdict, reason), [wrong(label) for label in spans if label != verdict]
    )
    return _question(level, record, question, options)


def _ask_more_hands(rng: np.random.Generator, level: Level) -> Question:
    before = _deal_record(rng, level)
    times = pick(rng, (4, 10, 100) if level is Level.BEGINNER else (2, 3, 4, 5, 9))
    after = BetRecord(before.bluffs * times, before.value * times, before.unknown * times)
    seen = before.bluffs / before.known

    def closed_in(factor: float) -> str:
        return _span(seen - (seen - before.lower) / factor, seen + (before.upper - seen) / factor)

    same_share = f"{percent(after.width)} of the bets are still unknown"
    wrong = [
        Answer(
            closed_in(times**0.5),
            f"That shrinks the gap like a poll's margin of error, but {same_share}.",
            "trusts-sample-size",
        ),
        Answer(
            closed_in(times),
            f"That makes the gap {times} times smaller, but {same_share}.",
            "trusts-sample-size",
        ),
    ]
    right = Answer(
        _span(after.lower, after.upper),
        f"The bounds do not move, because {same_share}. Only revealing a larger share narrows them.",
    )
    question = (
        f"{_told(rng, before, level)} Later, each count is **{times} times** as large. "
        "What bounds the share of bluffs then?"
    )
    options = answer_options(rng, right, [*wrong, *_wrong_bounds(rng, after)])
    return _question(level, after, question, options, shown=before)


def _ask_completeness(rng: np.random.Generator, level: Level) -> Question:
    record = _deal_record(rng, level)
    complete = rng.random() < 0.5
    bounds, refusal = _right_bounds(record), "No bounds can be given"
    seen = percent(record.bluffs / record.known)
    exact = Answer(
        f"Exactly {seen}", "That is the share among the known bets, a selected sample.", "trusts-shown-hands"
    )
    if complete:
        right = bounds
        wrong = Answer(
            refusal, "Cards are missing, but no bets are. That is all that bounds need.", "forgets-evidence"
        )
    else:
        right = Answer(refusal, "You do not know how many bets were made, so there is no total to divide by.")
        reason = (
            "That covers only the bets in your notes. The missing ones could all be bluffs, or all value."
        )
        wrong = Answer(bounds.label, reason, "bounds-incomplete")
    told, options = _told(rng, record, level), answer_options(rng, right, (wrong, exact))
    coverage = pick(rng, _NO_GAPS if complete else _GAPS)
    question = f"{told} {coverage} What share of **all** such bets were bluffs?"
    return _question(level, record, question, options, coverage=coverage)


_ASKERS = {
    "bounds": _ask_bounds,
    "classified-share": _ask_classified_share,
    "relabel": _ask_relabel,
    "claims": _ask_claim,
    "more-hands": _ask_more_hands,
    "completeness": _ask_completeness,
}
deal = dealer("bluff-bounds", _ASKERS)
