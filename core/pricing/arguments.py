"""A decision as the options of `/preflop` or `/postflop`, so that it can be asked again."""

from collections.abc import Iterable, Sequence

from core.parsing.amounts import typed
from core.parsing.postflop_action import action_text
from core.parsing.preflop_action import preflop_action_text
from core.poker.cards import Card, card_names
from core.poker.hand_state import HandState
from core.poker.postflop.spot import Line, Spot
from core.poker.preflop_solver.game import Rake
from core.poker.ranges import Range, range_notation
from core.poker.table import Table

# Any coarser, and the many hands that bluff only now and then drop out of the range.
_WEIGHT_STEPS = 100


def preflop_arguments(state: HandState, cards: Sequence[Card], rake: Rake) -> dict[str, str]:
    table = state.table
    cap = f" cap {typed(rake.cap / table.blinds.big)}bb" if rake.cap < float("inf") else ""
    return _given(
        stacks=_amounts(table.stacks),
        blinds=table.blinds.text,
        **_stakes(table),
        rake=f"{typed(100 * rake.share)}%{cap}" if rake.share else "",
        action=preflop_action_text(state),
        seat=table.names[state.actor],
        hand="".join(card_names(cards)),
    )


def postflop_arguments(spot: Spot, line: Line, cards: Sequence[Card]) -> dict[str, str]:
    """From the start of this street, with each range's weights rounded to hundredths."""
    table, stakes = spot.table, {}
    if table:
        order = [*spot.seats, *(seat for seat in range(table.seats) if seat not in spot.seats)]
        stakes = {"stacks": " ".join(f"{typed(table.stacks[seat])}bb" for seat in order)}
        stakes |= _stakes(table, order, "bb")
    return _given(
        board="".join(card_names(spot.board)),
        oop=_notation(spot.ranges[0]),
        ip=_notation(spot.ranges[1]),
        pot=f"{typed(spot.pot)}bb",
        stack=f"{typed(spot.stack)}bb",
        bets=" ".join(f"{typed(round(100 * share, 2))}%" for share in spot.sizes[0].bets),
        action=action_text(spot.state_at(line)),
        hand="".join(card_names(cards)),
        **stakes,
    )


def _stakes(table: Table, order: Sequence[int] = (), unit: str = "") -> dict[str, str]:
    if not table.plays_for_money:
        return {}
    bounties = (
        [table.bounties[seat] for seat in order or range(len(table.bounties))] if table.bounties else []
    )
    if bounties and table.others:
        bounties += [table.other_bounties / len(table.others)] * len(table.others)
    return {
        "payouts": _amounts(table.payouts),
        "others": _amounts(table.others, unit),
        "bounties": _amounts(bounties),
        "knockout": "plain" if bounties and not table.progressive else "",
    }


def _amounts(amounts: Iterable[float], unit: str = "") -> str:
    return " ".join(typed(round(amount, 6)) + unit for amount in amounts)


def _notation(weights: Range) -> str:
    return range_notation((weights / weights.max() * _WEIGHT_STEPS).round() / _WEIGHT_STEPS)


def _given(**options: str) -> dict[str, str]:
    return {name: text for name, text in options.items() if text}
