"""Why the rule of thumb fails: the one fact that, if changed, would make the rule's move the best."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from core.drills.building_blocks import round_to
from core.drills.topics.semi_bluff.decision import Decision, Move
from core.poker.semibluff.model import load_model
from core.poker.semibluff.pricing import Spot
from core.poker.semibluff.runouts import count_runouts
from core.poker.street import Street
from core.text import number, percent

_USUAL_BET = 2 / 3
# A change must put the rule's move ahead by this share of the pot, not just tip a tie.
_CLEAR_LEAD = 0.02


@dataclass(frozen=True)
class Fact:
    what: str
    """`you act first`."""
    otherwise: str
    """`In position`: it reads on to "calling would be best"."""
    changed: Decision


def why_rule_fails(decision: Decision) -> Fact | None:
    rule = decision.rule
    return next(
        (f for f in _facts(decision) if rule is not None and f.changed.lead(rule) > _CLEAR_LEAD), None
    )


def _bet_size(decision: Decision, is_cheap: bool) -> str:
    """Even a pot-sized bet can be cheap, and then the reader needs to hear what makes it so."""
    size = f"{percent(decision.spot.bet / decision.spot.pot, 0)} of the pot"
    if is_cheap and decision.best is Move.CALL:
        return f"you win {percent(decision.called.equity, 0)} of showdowns in all, enough to call {size}"
    if is_cheap and decision.best is Move.RAISE:
        return f"he folds {percent(decision.raised.folds, 0)} of the time, enough to raise a bet of {size}"
    return f"the bet is {size}"


def _facts(decision: Decision) -> Iterator[Fact]:
    """What is unusual about the spot comes first, and then what is ordinary but could be otherwise."""
    spot, opponents = decision.spot, load_model().opponents
    size, cover = spot.bet / spot.pot, (spot.stack - spot.bet) / (spot.pot + 2 * spot.bet)

    def changed(to: Spot) -> Decision:
        return replace(decision, spot=to)

    def other_bet(share: float) -> Iterator[Fact]:
        bet = round_to(share * spot.pot, decision.big_blind // 2)
        if bet != spot.bet and bet < spot.stack:
            otherwise = f"Against a {'bigger' if bet > spot.bet else 'smaller'} bet of {number(bet)}"
            what = _bet_size(decision, is_cheap=bet > spot.bet)
            yield Fact(what, otherwise, changed(replace(spot, bet=bet)))

    def other_opponent(name: str) -> Iterator[Fact]:
        other = opponents[name]
        if other != spot.opponent:
            seldom = other.fold_factor > spot.opponent.fold_factor
            folds = f"folds {'only ' * seldom}{percent(decision.raised.folds, 0)} of the time to a raise"
            pays = "pays you off more" if seldom else "pays you off less"
            what = f"this villain {folds}, and {pays} when you hit"
            yield Fact(what, f"Against {other.described}", changed(replace(spot, opponent=other)))

    def other_stack(times: float) -> Fact:
        stack = round_to(max(times * spot.stack, 3 * spot.bet), decision.big_blind)
        left = number(spot.stack - spot.bet)
        what = (
            f"a call leaves only {left} to win later"
            if times > 1
            else f"a call leaves {left} still to play for"
        )
        return Fact(what, f"With stacks of {number(stack)}", changed(replace(spot, stack=stack)))

    if abs(size - _USUAL_BET) > 0.2:
        yield from other_bet(_USUAL_BET)
    if cover < 1:
        yield other_stack(3)
    yield from other_opponent("standard")
    if decision.cards.street is Street.TURN:
        flop = replace(decision.cards, board=decision.cards.board[:3])
        if len(flop.draws.outs) == len(decision.cards.draws.outs):
            earlier = replace(decision, cards=flop, runouts=count_runouts(flop.hand, flop.board))
            yield Fact("only one card is to come", "With the same amounts on the flop", earlier)
    yield Fact(
        "you act last" if spot.in_position else "you act first",
        "Out of position" if spot.in_position else "In position",
        changed(replace(spot, in_position=not spot.in_position)),
    )
    if cover > 2:
        yield other_stack(1 / 3)
    for share in (1, 1 / 3):
        yield from other_bet(share)
    for name in ("tight", "station"):
        yield from other_opponent(name)
    yield from other_bet(1.5)
