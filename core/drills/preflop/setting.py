"""What a member is told about a solved spot before answering: the question, the picture and the details."""

from collections.abc import Sequence

from pydantic import JsonValue

from core.drills.all_in.reasons import range_text
from core.drills.preflop.spot import Facing, SolvedSpot, Stage
from core.drills.prize_field import money
from core.drills.scenario import Level, StatedRange
from core.explain.preflop.facts import share_of_hands
from core.explain.preflop.words import bb, line_in_words
from core.figures import RangeFigure, TableFigure
from core.poker.cards import Card, card_names, show_cards
from core.poker.preflop_solver.choices import Betting
from core.poker.table import LONG_NAMES, Table
from core.poker.table_figure import figure_of
from core.text import count, number, one_line, percent

_MOST_PRIZES_SHOWN = 4
# The effective stack is named below this many big blinds, unless an all-in has shown it.
_DEEP = 30
_SMALL_BETS = (Facing.NOBODY, Facing.OPEN, Facing.THREE_BET)
_JARGON = {
    Facing.NOBODY: "To open is to make the first raise. To limp is to just call the big blind.",
    Facing.OPEN: "A 3-bet is a re-raise before the flop.",
    Facing.OPEN_AND_CALL: "A squeeze is a re-raise after a raise and a call.",
    Facing.SHOVE: "To shove is to go all-in.",
    Facing.THREE_BET: "A 3-bet is a re-raise before the flop, and a 4-bet raises that.",
    Facing.THREE_BET_SHOVE: "A 3-bet is a re-raise before the flop.",
}


def question_text(spot: SolvedSpot, cards: Sequence[Card], level: Level) -> str:
    state = spot.decision.state
    seat = spot.position
    if level is Level.BEGINNER and "+" not in seat:
        seat = LONG_NAMES[seat] if seat == "UTG" else f"the {LONG_NAMES[seat]}"
    stack = state.table.stacks[state.actor]
    deepest = max(state.table.stacks[rival] for rival in state.live if rival != state.actor)
    effective = f" ({bb(deepest)} effective)" * (deepest < min(stack, _DEEP) and spot.facing in _SMALL_BETS)
    you = f"You are {seat} with **{show_cards(cards)}** and {bb(stack)}{effective}"
    if spot.facing in (Facing.THREE_BET, Facing.THREE_BET_SHOVE):
        _, three_bet = line_in_words(state).split(", ")
        story = f"{you}. You raise to {bb(state.bets[state.actor])}, and {three_bet}."
    elif state.actions:
        story = f"{line_in_words(state) or 'It folds to you'}. {you}."
    else:
        story = f"{you}, first to act."
    opponents = "All play the equilibrium."
    if lock := spot.arguments.get("lock"):
        opponents = f"Against a raise, {lock.replace('; ', ' and ')}."
    return f"{_stakes(spot)} {opponents}\n{story} **Your move?**"


def _stakes(spot: SolvedSpot) -> str:
    table = spot.decision.state.table
    left, paid = len(table.prizes), len(table.prizes) - table.to_the_money
    match spot.stage:
        case Stage.CASH:
            return "Cash game."
        case Stage.BUBBLE:
            return f"The bubble: {left} left, {paid} paid."
        case Stage.SATELLITE:
            return f"A satellite: {left} left, {paid} seats."
        case Stage.FINAL_TABLE:
            return f"Final table: {left} left, all paid."
        case Stage.HEADS_UP:
            return "Heads-up for the title."
        case Stage.BOUNTY | Stage.BOUNTY_FINAL:
            pays = "half" if table.progressive else "all"
            where = "Final table. " * (spot.stage is Stage.BOUNTY_FINAL)
            return f"{where}A knockout pays {pays} of a bounty, and {_rate(table)}."
    return "Tournament, far from the prizes."


def _rate(table: Table) -> str:
    return f"{money(100)} is worth {bb(round(table.in_big_blinds(100), 1))}"


def _prizes(table: Table, most: int) -> str:
    paid = [money(prize) for prize in table.prizes if prize]
    if paid[0] == paid[-1]:
        return f"{len(paid)} seats worth {paid[0]} each"
    return " / ".join(paid) if len(paid) <= most else f"{' / '.join(paid[:2])} … {paid[-1]}"


def table_figure(spot: SolvedSpot, cards: Sequence[Card]) -> TableFigure:
    state = spot.decision.state
    table = state.table
    stakes = f"Rake {spot.arguments['rake']}" if spot.is_cash else "Chip EV"
    if table.bounties and not table.payouts:
        stakes = "Progressive knockout" if table.progressive else "Knockout"
    elif table.payouts and table.others:
        stakes = f"{len(table.others)} elsewhere: shortest {bb(min(table.others))}"
    elif table.payouts:
        stakes = _prizes(table, _MOST_PRIZES_SHOWN)
    figure = figure_of(
        state, state.actor, card_names(cards), [stakes], before_posting=True, in_big_blinds=True
    )
    if not table.bounties:
        return figure
    seats = (
        seat.model_copy(update={"stack": f"{seat.stack} {money(bounty)}"})
        for seat, bounty in zip(figure.seats, table.bounties, strict=True)
    )
    return figure.model_copy(update={"seats": tuple(seats)})


def assumptions(spot: SolvedSpot, level: Level) -> tuple[str, ...]:
    table = spot.decision.state.table
    stacks = ", ".join(
        f"{name} {number(chips)}" for name, chips in zip(table.names, table.stacks, strict=True)
    )
    lines = [f"Blinds {table.blinds.text}. Stacks in big blinds, before posting: {stacks}."]
    if spot.is_cash:
        lines.append(f"The rake is {spot.arguments['rake']}, from pots that see a flop.")
    if table.bounties:
        heads = ", ".join(
            f"{name} {money(each)}" for name, each in zip(table.names, table.bounties, strict=True)
        )
        lines.append(f"Bounties: {heads}. You can win one only from a player whom you cover.")
    if table.payouts:
        lines.append(f"Prizes: {_prizes(table, table.seats)}.")
    if table.payouts and table.others:
        average = bb(round(sum(table.others) / len(table.others)))
        lines.append(
            f"Other tables have {count(len(table.others), 'player')}, with {average} on average. "
            f"The shortest has {bb(min(table.others))}."
        )
    if table.plays_for_money:
        lines.append("EVs are money, shown as big blinds at what one more big blind is worth to you.")
    if level is Level.BEGINNER:
        lines.append(_JARGON[spot.facing])
    who = "Everyone"
    if "lock" in spot.arguments:
        who = "The blinds keep that habit against any size. Otherwise everyone"
    lines.append(
        f"{who} plays the equilibrium: the best ranges for this table. What a flop is worth is estimated, "
        f"so a loss under {bb(spot.packed.margin)} is no error."
    )
    return tuple(lines)


def stated_ranges(spot: SolvedSpot) -> tuple[StatedRange, ...]:
    """Of the opponents who are in the pot."""
    decision = spot.decision
    state = decision.state

    def stated(seat: int) -> StatedRange:
        weights = decision.ranges[seat]
        title = f"{state.table.names[seat]}'s range: {percent(share_of_hands(weights), 0)} of hands"
        figure = RangeFigure(title=title, weights=tuple(weights.round(2).tolist()))
        return StatedRange(figure=figure, text=f"{title}, mostly `{one_line(range_text(weights), 180)}`.")

    return tuple(map(stated, sorted(Betting.of(state).entered - {state.actor})))


def facts_of(spot: SolvedSpot, cards: Sequence[Card]) -> dict[str, JsonValue]:
    """A scenario's `spot`."""
    state = spot.decision.state
    table = state.table
    facts: dict[str, JsonValue] = {
        "solver": "preflop",
        "arguments": {**spot.arguments, "hand": "".join(card_names(cards))},
        "format": spot.format.value,
        "source": spot.id,
        "hand": list(card_names(cards)),
        "stack": table.stacks[state.actor],
        "stacks": list(table.stacks),
        "blinds": table.blinds.text,
        "players": table.seats,
        "hero": state.actor,
        "pot": state.pot,
    }
    return facts | ({"payouts": list(table.payouts)} if table.payouts else {})
