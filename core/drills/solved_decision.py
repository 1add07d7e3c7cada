"""Any priced decision as graded options, and as a question."""

from collections.abc import Iterator

from core.drills.decision_tags import concept_of, mistake_tag, topic_of
from core.drills.grading import CLEAR_LOSS, grade_loss
from core.drills.scenario import Level, Option, Scenario, StatedRange
from core.figures import RangeFigure, TableFigure
from core.poker.cards import card_names, show_cards
from core.poker.hand_state import HandState
from core.poker.ranges import class_weights, range_share
from core.poker.street import Street
from core.poker.table import Table
from core.poker.table_figure import figure_of
from core.pricing.priced import Priced
from core.pricing.situation import street_in_words
from core.text import listed, number, one_line, percent

_MOST_OPTIONS = 5
_MOST_RANGES = 2


def graded_options(priced: Priced) -> tuple[Option, ...]:
    """One for each of the priced options. A loss inside the solver's margin is no loss."""
    shares = [priced.loss(index) / priced.pot_bb for index in range(len(priced.options))]
    return tuple(
        Option(
            label=option.label,
            ev=option.ev_bb,
            loss=share,
            grade=grade_loss(share),
            explanation=option.explanation,
            mistake=None if grade_loss(share).is_right else mistake_tag(priced, index),
            frequency=min(option.frequency, 1),
            action=option.action,
            to=option.to,
        )
        for index, (option, share) in enumerate(zip(priced.options, shares, strict=True))
    )


def scenario_of(priced: Priced, topic: str | None = None, level: Level | None = None) -> Scenario:
    """With no names, no result and no id. It may be a toss-up."""
    options = _offered(priced)
    is_clear = sum((option.loss or 0) <= CLEAR_LOSS for option in options) == 1
    return Scenario(
        topic=topic or topic_of(priced),
        level=level or (Level.INTERMEDIATE if is_clear else Level.ADVANCED),
        concept=concept_of(priced),
        question=_question(priced),
        assumptions=_assumptions(priced),
        ranges=tuple(_ranges(priced))[:_MOST_RANGES],
        stands_alone=True,
        ev_unit="bb",
        spot={"solver": priced.solver, "arguments": dict(priced.arguments)},
        options=options,
        reason=priced.reason,
        working=priced.working,
        figure=table_picture(priced),
        answer_figure=priced.figure,
    )


def table_picture(priced: Priced) -> TableFigure:
    state = priced.state
    captions = [stakes_in_words(state.table).capitalize()]
    return figure_of(state, state.actor, card_names(priced.cards), captions, in_big_blinds=True)


def stakes_in_words(table: Table) -> str:
    """`for chips`, or `for prizes and bounties: 4 left, 3 paid`."""
    bounties = " and bounties" * bool(table.bounties)
    if not any(table.prizes) or len(table.payouts) == 1:
        return f"for chips{bounties}"
    return f"for prizes{bounties}: {len(table.prizes)} left, {sum(prize > 0 for prize in table.prizes)} paid"


def _offered(priced: Priced) -> tuple[Option, ...]:
    """As many as a scenario holds: the least played sizes go, and so does one that reads like another."""
    options = graded_options(priced)
    by_need = sorted(
        range(len(options)),
        key=lambda index: (
            index != priced.main,
            index != priced.played,
            options[index].action not in ("fold", "check", "call"),
            -priced.options[index].frequency,
        ),
    )
    by_label = {options[index].label: index for index in reversed(by_need)}
    kept = [index for index in by_need if by_label[options[index].label] == index][:_MOST_OPTIONS]
    return tuple(options[index] for index in sorted(kept))


def _question(priced: Priced) -> str:
    state, hero = priced.state, priced.state.actor
    table = state.table
    seats = "Heads-up" if table.seats == 2 else f"{table.seats}-handed"
    depth = number(state.effective_stack(hero) / table.blinds.big, 1)
    return (
        f"{seats}, {stakes_in_words(table)}. All play the equilibrium.\n"
        f"You are {table.names[hero]} with **{show_cards(priced.cards)}**, {depth}bb deep. "
        f"{one_line(' '.join(streets_in_words(state)), 700)} **Your move?**"
    )


def streets_in_words(state: HandState) -> Iterator[str]:
    """A sentence for each street so far, as told to the player to act."""
    for street in Street:
        if street > state.street:
            return
        play = street_in_words(state, street, state.actor)
        if street is Street.PREFLOP:
            play = play or ("it folds to you" if state.actions else "you are first to act")
            yield f"{play[0].upper()}{play[1:]}."
        else:
            cards = state.board[:3] if street is Street.FLOP else [state.board[street.board_size - 1]]
            yield f"{street.value.capitalize()} {show_cards(cards)}{f': {play}' if play else ''}."


def _assumptions(priced: Priced) -> tuple[str, ...]:
    table = priced.state.table

    def by_seat(big_blinds: list[float]) -> str:
        return ", ".join(
            f"{name} {number(each, 1)}" for name, each in zip(table.names, big_blinds, strict=True)
        )

    stacks = by_seat([stack / table.blinds.big for stack in table.stacks])
    lines = [f"Blinds {table.blinds.text}. Stacks before posting, in bb: {stacks}."]
    if len(table.payouts) > 1:
        prizes = one_line(listed([number(prize) for prize in table.prizes if prize]), 120)
        lines.append(f"Prizes, priced by ICM: {prizes}.")
    if table.bounties:
        knockouts = by_seat([table.in_big_blinds(paid) for paid in table.knockouts])
        lines.append(f"What each knockout pays, in bb: {knockouts}.")
    if priced.caveat:
        lines.append(f"Approximate: {priced.caveat}.")
    lines.append(f"A loss under {number(priced.margin_bb)}bb is within the solver's margin, and is no error.")
    return tuple(lines)


def _ranges(priced: Priced) -> Iterator[StatedRange]:
    names = priced.state.table.names
    for player, weights in priced.ranges.items():
        if player != priced.state.actor:
            text = f"{names[player]} gets here with {percent(range_share(weights), 0)} of hands"
            by_class = tuple(class_weights(weights).round(2).tolist())
            yield StatedRange(figure=RangeFigure(title=text, weights=by_class), text=f"{text}.")
