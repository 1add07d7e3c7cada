"""Call or fold with a draw, where a hit always wins and a miss always loses."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf, isfinite

import numpy as np
from pydantic import JsonValue

from core.drills.building_blocks import pick, retry, table_amount
from core.drills.drawing_hands import Cards, Shape, chance_sum, deal_draw
from core.drills.grading import CLEAR_LOSS, GOOD_LOSS, ROUNDING_ERROR, Action, grade_actions
from core.drills.heads_up import DEALT_CURRENCY, deal_pot_and_bet, facing_bet
from core.drills.scenario import Level, Scenario
from core.errors import UserError
from core.parsing.amounts import money
from core.poker import odds
from core.poker.cards import Card
from core.poker.evaluator import HandClass
from core.poker.hand_wording import draw_name, hand_name
from core.poker.hands import best_hand
from core.poker.street import Street
from core.text import count, number, percent, signed

_SIZES = {
    Level.BEGINNER: (1 / 4, 1 / 3, 1 / 2, 2 / 3, 3 / 4, 1, 1.5, 2),
    Level.INTERMEDIATE: (0.15, 0.2, 0.25, 0.33, 0.4, 0.5, 0.6, 0.66, 0.75, 1, 1.25, 1.5),
    Level.ADVANCED: tuple(twentieth / 20 for twentieth in range(3, 41)),
}
# What the wrong answer loses, as a share of the pot. The limits sit just inside the grades' own.
_MARGINS = {
    Level.BEGINNER: (CLEAR_LOSS + ROUNDING_ERROR, inf),
    Level.INTERMEDIATE: (0.10, 0.30),
    Level.ADVANCED: (GOOD_LOSS + ROUNDING_ERROR, 0.12),
}
_MOST_OUTS = 25


@dataclass(frozen=True)
class _Decision:
    pot: float
    bet: float
    outs: int
    street: Street
    stack: float | None = None
    cards: Cards | None = None
    payoff: float = 0
    """What villain may pay later, once hero has hit."""
    pays_off: float = 1
    """How often he pays it."""
    currency: str = ""

    def text(self, amount: float) -> str:
        return money(amount, self.currency)

    @property
    def all_in(self) -> bool:
        return self.stack == self.bet

    @property
    def two_cards(self) -> bool:
        return self.all_in and self.street is Street.FLOP

    @property
    def chance(self) -> float:
        return (odds.hit_by_river if self.all_in else odds.hit_next_card)(self.outs, self.street)

    @property
    def rule(self) -> int:
        """What the rule of 2 and 4 gives for each out, in per cent."""
        return 4 if self.two_cards else 2

    @property
    def estimate(self) -> float:
        return self.outs * self.rule / 100

    @property
    def implied(self) -> float:
        return self.payoff * self.pays_off

    @property
    def ev(self) -> float:
        return self.ev_at(self.chance)

    def ev_at(self, chance: float) -> float:
        return odds.call_ev(self.pot + self.implied, self.bet, chance)

    def suits(self, level: Level) -> bool:
        low, high = _MARGINS[level]
        rule_agrees = self.ev * self.ev_at(self.estimate) > 0
        return low < abs(self.ev) / self.pot <= high and (rule_agrees or level is not Level.BEGINNER)


def deal_call(rng: np.random.Generator, level: Level, concept: str) -> Scenario:
    should_call = pick(rng, (True, False))

    def attempt() -> _Decision | None:
        pot, bet = deal_pot_and_bet(rng, level, _SIZES[level])
        streets: tuple[Street, ...] = (Street.FLOP,) if concept == "all-in" else (Street.FLOP, Street.TURN)
        stack = bet if concept == "all-in" else table_amount((pot + bet) * rng.uniform(2, 5))
        decision = _Decision(pot, bet, pick(rng, Shape).value, pick(rng, streets), stack)
        if concept == "implied-odds":
            payoff = table_amount((pot + 2 * bet) * pick(rng, (1 / 3, 1 / 2, 2 / 3, 1, 1.5)))
            if decision.ev >= 0 or payoff > stack - bet:
                return None
            pays_off = pick(rng, (0.25, 0.5, 0.75)) if level is Level.ADVANCED else 1
            decision = replace(decision, payoff=payoff, pays_off=pays_off)
        return decision if (decision.ev > 0) == should_call and decision.suits(level) else None

    decision = retry(attempt)
    cards = deal_draw(rng, Shape(decision.outs), decision.street)
    return _scenario(replace(decision, cards=cards, currency=DEALT_CURRENCY), level)


def call_or_fold(
    *,
    pot: float,
    bet: float,
    outs: int | None = None,
    street: Street = Street.FLOP,
    stack: float | None = None,
    hand: Sequence[Card] = (),
    board: Sequence[Card] = (),
    currency: str = "",
) -> Scenario:
    """A given spot as a graded question, with no id yet. Its level follows from how close it is.

    The cards set the street, and the outs unless those are given. A `stack` up to the bet is an all-in.
    """
    if not all(isfinite(amount) and amount > 0 for amount in (pot, bet, 1 if stack is None else stack)):
        raise UserError("The pot, the bet and the stack must be above zero, as in `pot:100 bet:50`.")
    cards = _given_cards(hand, board) if hand or board else None
    if cards:
        street = cards.street
        outs = _counted_outs(cards) if outs is None else outs
    if outs is None:
        raise UserError(
            "A call-or-fold question needs a draw: add `outs:9 street:turn`, or a hand and a board."
        )
    if not 1 <= outs <= _MOST_OUTS:
        raise UserError(f"A question needs from 1 to {_MOST_OUTS} outs, such as `outs:9`.")
    decision = _Decision(pot, min(bet, stack or bet), outs, street, stack, cards, currency=currency)
    if level := next((level for level in Level if decision.suits(level)), None):
        return _scenario(decision, level)
    if abs(decision.ev) / pot > CLEAR_LOSS:
        return _scenario(decision, Level.INTERMEDIATE)
    raise UserError(
        f"That spot is a toss-up: calling is worth {signed(decision.ev)}, within {percent(GOOD_LOSS)} of the "
        "pot of folding, so neither answer is wrong. Try a bigger or a smaller bet."
    )


def _given_cards(hand: Sequence[Card], board: Sequence[Card]) -> Cards:
    if len(hand) != 2 or len(board) not in (3, 4) or len({*hand, *board}) < len(hand) + len(board):
        raise UserError("Give two cards and three or four others, as in `hand:Ah4h board:Kh8h3d`.")
    return Cards(tuple(hand), tuple(board))


def _counted_outs(cards: Cards) -> int:
    if cards.draws.made >= HandClass.STRAIGHT:
        raise UserError(
            f"That hand is already {hand_name(best_hand(cards.hand, cards.board))}, not a draw. "
            "If it is behind, give its outs, such as `outs:9`."
        )
    if not cards.draws.outs:
        raise UserError("That hand has no straight or flush draw. Give its outs, such as `outs:5`.")
    return len(cards.draws.outs)


def _scenario(decision: _Decision, level: Level) -> Scenario:
    facts: dict[str, JsonValue] = {
        "pot": decision.pot,
        "bet": decision.bet,
        "outs": decision.outs,
        "street": decision.street.value,
    }
    if decision.stack is not None:
        facts["stack"] = decision.stack
    if decision.implied:
        facts["implied"] = decision.implied
    cards = decision.cards
    counted = cards is not None and len(cards.draws.outs) == decision.outs
    captions = () if counted else (f"{count(decision.outs, 'out')} on the {decision.street}",)
    return Scenario(
        topic="pot-odds",
        level=level,
        concept="implied-odds" if decision.implied else "all-in" if decision.two_cards else "one-card",
        question=_question(decision, level, counted),
        assumptions=_assumptions(decision, level, counted),
        stands_alone=True,
        currency=decision.currency,
        spot=facts | (cards.facts if cards else {}),
        options=grade_actions(_actions(decision), decision.pot),
        working=_working(decision, counted),
        figure=facing_bet(
            cards, decision.pot, decision.bet, decision.stack, captions=captions, currency=decision.currency
        ),
    )


def _question(decision: _Decision, level: Level, counted: bool) -> str:
    cards, outs = decision.cards, count(decision.outs, "out")
    if cards is None:
        holding = f"You have a draw with **{outs}** on the {decision.street}."
    elif not counted or level is Level.BEGINNER:
        holding = f"{cards.text}, with **{outs}**."
    elif level is Level.ADVANCED:
        holding = f"{cards.text}."
    else:
        holding = f"{cards.text}: {draw_name(cards.draws)}."
    action = "is all-in for" if decision.all_in else "bets"
    pot, bet = decision.text(decision.pot), decision.text(decision.bet)
    return (
        f"{holding}\nThe pot is **{pot}** and villain {action} **{bet}**. "
        f"{_premise(decision, counted and level is Level.ADVANCED)} **Call or fold?**"
    )


def _premise(decision: _Decision, names_the_hit: bool) -> str:
    wins = "Only a straight or flush wins" if names_the_hit else "Only a hit wins"
    if decision.all_in:
        return f"{wins}."
    often = f" ({percent(decision.pays_off)} of the time)" if decision.pays_off < 1 else ""
    pays = f"{decision.text(decision.payoff)} more{often}" if decision.implied else "no more"
    one_card = "A call buys one card. " if decision.street is Street.FLOP else ""
    return f"{one_card}{wins}; he then pays {pays}."


def _assumptions(decision: _Decision, level: Level, counted: bool) -> tuple[str, ...]:
    hit = "complete a straight or a flush" if counted else "hit an out"
    lines = [f"You win if you {hit}, and lose if you do not."]
    if level is Level.BEGINNER:
        lines.insert(0, "An out is an unseen card that completes your hand.")
    if decision.two_cards:
        lines.append("Ignore draws that need both the turn and the river.")
    if decision.all_in:
        return (*lines, "There can be no more betting.")
    if decision.street is Street.FLOP:
        lines.append("If the turn misses, villain bets again and you fold.")
    if not decision.implied:
        return (*lines, "When you hit, villain puts in nothing more.")
    often = f", {percent(decision.pays_off)} of the time" if decision.pays_off < 1 else ""
    return (*lines, f"When you hit, villain pays you a further {decision.text(decision.payoff)}{often}.")


def _actions(decision: _Decision) -> tuple[Action, Action]:
    needed = percent(odds.required_equity(decision.pot + decision.implied, decision.bet))
    when = "by the river" if decision.two_cards else "on the next card"
    later = "with what you win later, " if decision.implied else ""
    verdict = f"You hit {percent(decision.chance)} of the time {when}, and {later}the call needs {needed}."
    if decision.ev < 0:
        flop_illusion = decision.ev_at(odds.hit_by_river(decision.outs, decision.street)) > 0
        why = " Two cards would be enough, but this call buys only one." if flop_illusion else ""
        mistake = "two-cards-for-one" if flop_illusion else "chasing"
        fold, call = f"The price is too high. {verdict}", f"The call loses in the long run. {verdict}{why}"
    else:
        mistake, why = "overfolding", ""
        if decision.implied:
            mistake, why = "no-implied-odds", " The pot alone is too small, but a hit wins more than the pot."
        elif decision.ev_at(odds.hit_next_card(decision.outs, decision.street)) < 0:
            mistake, why = "one-card-for-two", " One card would not be enough, but an all-in buys both."
        fold, call = f"Folding gives up a profit. {verdict}{why}", f"The price is right. {verdict}"
    return (
        Action("Fold", 0.0, fold, mistake),
        Action(f"Call {decision.text(decision.bet)}", decision.ev, call, mistake),
    )


def _working(decision: _Decision, counted: bool) -> tuple[str, ...]:
    pot, bet, outs, chance = decision.pot, decision.bet, decision.outs, decision.chance
    final, sum_to_hit = pot + 2 * bet, chance_sum(outs, decision.street, decision.two_cards)
    decimals = 1 if pot >= 10 else 3
    misleads = (
        "" if decision.ev * decision.ev_at(decision.estimate) > 0 else " Here that is too rough to decide by."
    )
    lines = [
        f"**Price:** you put in {number(bet)} of a final pot of {number(pot)} + {number(bet)} + "
        f"{number(bet)} = {number(final)}, which is {percent(odds.required_equity(pot, bet))}.",
        f"**Chance:** {sum_to_hit} = {percent(chance)}. The rule of {decision.rule} says about "
        f"{outs} × {decision.rule} = {percent(decision.estimate)}.{misleads}",
    ]
    if counted and decision.cards:
        lines.insert(0, f"**Outs:** {outs}, from {draw_name(decision.cards.draws)}.")
    if (shortfall := odds.implied_odds_needed(pot, bet, chance)) and not decision.all_in:
        expected = number(decision.implied) if decision.implied else "no more"
        lines.append(
            f"**Implied odds:** a hit must win {number(shortfall, decimals)} more on "
            f"later streets to break even. Here it wins {expected}{' on average' * (decision.pays_off < 1)}."
        )
    won = f"({number(final)} + {number(decision.implied)})" if decision.implied else number(final)
    return (
        *lines,
        f"**Call:** {percent(chance, 2)} × {won} − {number(bet)} ≈ {signed(decision.ev, decimals)}.",
    )
