"""River calls: call or fold with a hand that loses to most of the bettor's range."""

import numpy as np

from core.drills.postflop.dealing import dealer
from core.drills.postflop.setting import Style, range_text
from core.drills.postflop.topic import Moment, PostflopTopic
from core.drills.scenario import Scenario
from core.explain.postflop.facts import HandFacts
from core.explain.postflop.words import share
from core.poker.cards import COMBOS, card_names
from core.poker.hand_kinds import HandKind
from core.poker.hand_state import Move
from core.poker.ranges import without_cards
from core.poker.street import Street
from core.text import number, signed

CONCEPTS = {
    "count-combos": "Counting bluffs against value",
    "block-value": "Blocking value hands",
    "block-bluffs": "Blocking bluffs",
    "bet-size": "Small bets and overbets",
}
MISTAKES = {
    "paying-off": "you call river bets when there are too few bluffs",
    "overfolding": "you fold bluff-catchers that have the right price",
    "ignoring-blockers": "you forget that your own cards change what villain can hold",
}

_LEAST_WINS, _MOST_WINS = 0.08, 0.6
"""Against the equilibrium. A hand that wins less catches no bluffs, and one that wins more is value."""
_BLOCKER_SHIFT = 0.03
"""The least that hero's cards must move the share of showdowns won, in a question about blockers."""
_SMALL_BET, _LARGE_BET = 0.55, 1.1


class RiverCall(PostflopTopic):
    name = "river-call"
    rule_of_thumb = "call with top pair or better, and with a lower pair up to a half-pot bet; fold the rest"
    habits = {Style.TIGHT: "never bluffs"}  # noqa: RUF012

    def asks(self, moment: Moment) -> bool:
        return moment.street is Street.RIVER and moment.bets_made == 1

    def offered(self, moment: Moment) -> tuple[int, ...]:
        return 0, 1

    def concept(self, moment: Moment, combo: int) -> str | None:
        if moment.kinds[combo] > HandKind.ACE_HIGH:
            return None
        if moment.style:
            return "count-combos"
        wins, unblocked = _wins(moment, combo)
        if not _LEAST_WINS <= wins <= _MOST_WINS:
            return None
        calls = moment.decision.ev[1, combo] > 0
        if (wins - unblocked if calls else unblocked - wins) >= _BLOCKER_SHIFT:
            return "block-value" if calls else "block-bluffs"
        return "count-combos" if 0.4 < moment.bet / moment.pot < _LARGE_BET else "bet-size"

    def rule(self, moment: Moment, combo: int) -> Move | None:
        weakest = HandKind.WEAK_PAIR if moment.bet <= _SMALL_BET * moment.pot else HandKind.TOP_PAIR
        return Move.CALL if moment.kinds[combo] <= weakest else Move.FOLD

    def mistake(self, moment: Moment, facts: HandFacts, wrong: Move, right: Move) -> str:
        wins, unblocked = _wins(moment, facts.combo)
        if (wins > facts.price) != (unblocked > facts.price):
            return "ignoring-blockers"
        return "overfolding" if wrong is Move.FOLD else "paying-off"

    def finished(self, scenario: Scenario, moment: Moment, facts: HandFacts) -> Scenario:
        """A hand that ties is listed with the value bets."""
        seen, (wins, unblocked) = (*facts.board, *facts.hand), _wins(moment, facts.combo)
        betting = (facts.opponent.weights / facts.opponent.weights.max()).round(3)
        value, bluffs = (range_text(betting * part, seen) for part in (facts.lead <= 0, facts.lead > 0))
        hands = f"{''.join(card_names(facts.hand))} vs {range_text(betting, seen)}"
        final = moment.pot + 2 * moment.bet
        count = (
            f"**Call:** {share(wins)} × {number(final)} − {number(moment.bet)} ≈ "
            f"{signed(facts.evs[1], 1)}bb. It breaks even at {share(facts.price)}."
        )
        if abs(wins - unblocked) >= _BLOCKER_SHIFT:
            count += f" Forget what your cards block, and you would count {share(unblocked)}."
        spot = scenario.spot | {"value_range": value, "bluff_range": bluffs, "hands": hands}
        return scenario.model_copy(update={"spot": spot, "working": (*scenario.working, count)})


def _wins(moment: Moment, combo: int) -> tuple[float, float]:
    """The hand's share of showdowns against the bets, and the same if it blocked none of them."""
    betting = moment.decision.reach[1 - moment.decision.player]
    results = (np.sign(moment.ranks[combo] - moment.ranks) + 1) / 2
    left = without_cards(betting, COMBOS[combo].tolist())
    return float(results @ left / left.sum()), float(results @ betting / betting.sum())


RULES = RiverCall()
deal = dealer(RULES)
