"""A priced decision as a reply: the table, the play as it was read, the answer and what was assumed."""

from collections.abc import Iterator, Sequence

from core.drills.solved_decision import streets_in_words, table_picture
from core.messages.amounts import reading_notes
from core.messages.report import Followup, Report, Section, Table
from core.pictures.figures import draw
from core.poker.cards import CLASS_NAMES, card_names, class_of, show_cards
from core.pricing.priced import MIXED, Confidence, Priced
from core.text import listed, number, one_line, percent, signed

_HOW_TO_CORRECT = "To change an assumption, press Correct and add it, like: 9max, no ante, CO 35bb."


def spot_report(priced: Priced, assumed: Sequence[str], shows_details: bool) -> Report:
    state = priced.state
    hand = show_cards(priced.cards) if state.board else CLASS_NAMES[class_of(*priced.cards)]
    depth = number(state.effective_stack(state.actor), 1)
    rows = (
        (
            option.label.replace(" to ", " ").removesuffix("bb"),
            percent(option.frequency, 0),
            _ev(option.ev_bb),
        )
        for option in priced.options
    )
    return Report(
        title=f"{state.table.names[state.actor]} with {hand}, {depth}bb deep",
        lines=(
            one_line(" ".join(streets_in_words(state)), 1000),
            _verdict(priced),
            priced.reason,
            *_doubt(priced),
        ),
        table=Table(("Action", "Plays", "EV"), tuple(rows)),
        sections=(
            *(_working(priced) if shows_details else ()),
            *(Section("Assumed", (" ".join(page.lines),)) for page in reading_notes(assumed)),
        ),
        picture=draw(priced.figure if shows_details and priced.figure else table_picture(priced)),
        footer=_HOW_TO_CORRECT,
        buttons=(
            Followup("Show less" if shows_details else "Show the working", {"details": not shows_details}),
            Followup("Correct", {}, form=("hand", "payouts")),
            Followup(f"Open in /{priced.solver}", priced.arguments, calculator=priced.solver),
        ),
        data=_data(priced, assumed),
        picture_first=True,
    )


def _ev(big_blinds: float) -> str:
    return signed(big_blinds, 2 if abs(big_blinds) < 10 else 1) + "bb"


def _verdict(priced: Priced) -> str:
    main = priced.options[priced.main]
    verdict = f"**{main.label}.**"
    others = [(index, option) for index, option in enumerate(priced.options) if index != priced.main]
    if mixed := [
        each.label.lower() for index, each in others if each.frequency >= MIXED and not priced.loss(index)
    ]:
        return f"{verdict} The solver mixes it with: {listed(mixed)}."
    if not others:
        return verdict
    index, second = max(others, key=lambda other: other[1].ev_bb)
    if not priced.loss(index):
        return f"{verdict} {second.label} is too close to call an error."
    lead = number(main.ev_bb - second.ev_bb)
    return f"{verdict} The next best, {second.label.lower()}, is worth {lead}bb less."


def _doubt(priced: Priced) -> Iterator[str]:
    if priced.confidence is Confidence.LOW:
        yield f"⚠️ A rough answer: {priced.caveat}, so that range is a guess."
    elif priced.caveat:
        yield f"Approximate: {priced.caveat}."


def _working(priced: Priced) -> tuple[Section, ...]:
    others = [option for index, option in enumerate(priced.options) if index != priced.main]
    limits = (
        "All play the equilibrium. EV counts from this decision, so a fold is 0. "
        f"A gap under {number(priced.margin_bb)}bb is within the solver's margin."
    )
    return (
        Section("Why", (*priced.working, limits)),
        *(Section(option.label, (option.explanation,)) for option in others),
    )


def _data(priced: Priced, assumed: Sequence[str]) -> dict[str, object]:
    state = priced.state
    return {
        "understood": {
            "position": state.table.names[state.actor],
            "stack_bb": state.table.stacks[state.actor],
            "cards": CLASS_NAMES[class_of(*priced.cards)],
            "board": list(card_names(state.board)),
            "to_call_bb": state.to_call,
            "pot_bb": state.pot,
        },
        "assumed": list(assumed),
        "options": [option.data for option in priced.options],
        "best": priced.options[priced.best].action,
        "margin_bb": priced.margin_bb,
        "confidence": priced.confidence.value,
    }
