"""A solved decision in words: M, stage, ICM pressure and action. The calculator says the same things."""

from dataclasses import dataclass, replace
from math import floor, log10

import numpy as np
from numpy.typing import ArrayLike

from core.drills.all_in.tags import is_bubble, is_satellite
from core.figures import RangeFigure
from core.parsing.amounts import money_to
from core.poker.cards import CLASS_NAMES
from core.poker.mratio import OPEN_SHOVE_BIG_BLINDS, m_ratio, m_text, zone_of
from core.poker.pushfold.decision import Decision
from core.poker.pushfold.game import VERBS, Game, Node
from core.poker.pushfold.solver import Solution
from core.poker.ranges import range_notation, range_of_classes
from core.text import count, number, percent, signed

# A risk premium under half a point changes next to no hand.
_SLIGHT_PREMIUM = 0.005


def node_title(game: Game, node: Node) -> str:
    """`BTN shoves`, `BB calls BTN` or `BB overcalls BTN and SB`."""
    *faced, actor = (game.names[seat] for seat in node)
    return f"{actor} {VERBS[len(faced)]} {' and '.join(faced)}".strip()


def range_text(weights: ArrayLike) -> str:
    """The hands played at least half of the time."""
    return range_notation(range_of_classes(np.asarray(weights) >= 0.5)) or "no hands"


def range_figure(solution: Solution, node: Node, hand: int | None) -> RangeFigure:
    game = solution.game
    return RangeFigure(
        title=f"{node_title(game, node)}: {percent(solution.share(node))}",
        weights=tuple(solution.weights(node).round(3).tolist()),
        marked=hand,
        caption=f"{big_blinds(game, game.effective_stack(node))} effective · {game.seats} players · "
        + ("ICM" if game.payouts else "chip EV")
        + " · bounties" * bool(game.bounties),
    )


def big_blinds(game: Game, chips: float) -> str:
    depth = chips / game.blinds.big
    return number(depth, 1 if depth >= 3 else 2) + "bb"


def prize_list(game: Game) -> str:
    """The prizes still to be won, shortened for a big field."""
    paid = [number(prize) for prize in game.prizes if prize]
    if is_satellite(game):
        return f"{paid[0]} each for the top {len(paid)}"
    return "/".join(paid) if len(paid) <= 12 else f"{'/'.join(paid[:3])} … {paid[-1]} ({len(paid)} paid)"


@dataclass(frozen=True)
class Reasons:
    solution: Solution
    decision: Decision
    prize_unit: str = " in prizes"
    currency: str = ""
    """A sign to put before prize money, in place of `prize_unit` after it."""

    @property
    def game(self) -> Game:
        return self.solution.game

    @property
    def is_shove(self) -> bool:
        return len(self.decision.node) == 1

    @property
    def action(self) -> str:
        return "Shove" if self.is_shove else "Call"

    @property
    def acting(self) -> str:
        return "shoving" if self.is_shove else "calling"

    @property
    def hand(self) -> str:
        return CLASS_NAMES[self.decision.hand]

    def worth(self, gain: float, sign: bool = False) -> str:
        """A gain in big blinds, in the unit that the game is played for."""
        amount, decimals = self._in_unit(gain)
        if self.game.payouts and self.currency:
            return money_to(decimals, amount, self.currency, sign=sign)
        unit = self.prize_unit if self.game.payouts else "bb"
        return (signed if sign else number)(amount, decimals) + unit

    @property
    def _big_blind_worth(self) -> float:
        if not self.game.payouts:
            return 1
        return float(self.solution.payoffs.big_blind_worth[self.decision.node[-1]])

    def _in_unit(self, gain: float) -> tuple[float, int]:
        """The amount as it is shown, and its decimals."""
        worth = self._big_blind_worth
        decimals = 2 if self.currency else max(0, 2 - floor(log10(3 * worth)))
        return round(gain * worth, decimals), decimals

    def stack(self) -> str:
        game, node = self.game, self.decision.node
        stack, effective = game.stacks[node[-1]], game.effective_stack(node)
        m = m_ratio(stack, game.blinds, game.seats)
        line = f"**M** is {m_text(m)} ({zone_of(m)} zone), with {big_blinds(game, stack)}."
        if big_blinds(game, effective) != big_blinds(game, stack):
            line += f" You cover everyone still in, so at most {big_blinds(game, effective)} is at stake."
        if self.is_shove and effective > OPEN_SHOVE_BIG_BLINDS * game.blinds.big:
            line += " This deep, a small raise may beat both shoving and folding."
        return line

    def stage(self) -> str:
        game, left = self.game, len(self.game.prizes)
        if left == 2:
            stage = "heads-up, where every chip is worth the same"
        elif is_bubble(game):
            stage = f"the bubble, with {left} left and {left - 1} paid"
        elif game.to_the_money:
            stage = f"{left} left and {left - game.to_the_money} paid"
        else:
            stage = f"in the money with {left} left, so outlasting others moves you up the prizes"
        return f"**Stage:** {stage}."

    def pressure(self) -> str:
        premium = self.decision.risk_premium
        if premium < _SLIGHT_PREMIUM:
            return "**ICM pressure:** next to none for you in this all-in."
        points = number(100 * premium, 1)
        return (
            f"**ICM pressure:** chips lost cost more prize money than chips won add, so "
            f"{'when called ' if self.is_shove else ''}you need {points} point{'s' * (points != '1')} more "
            "equity than the pot odds say. That is your risk premium."
        )

    def why(self) -> str:
        """What the all-in has going for it and against it."""
        return self._why_shove() if self.is_shove else self._why_call()

    def deciding(self) -> str:
        """`why`, with what the prizes add to a shove's risk. For a call, `why` has that already."""
        premium = self.decision.risk_premium
        if self.is_shove and self.game.payouts and premium >= _SLIGHT_PREMIUM:
            return f"{self.why()} With prizes it needs {number(100 * premium, 1)} points more equity."
        return self.why()

    def _why_shove(self) -> str:
        decision, pot = self.decision, big_blinds(self.game, self.game.pot)
        poor = decision.gain < 0 and decision.equity < 0.5
        equity = (
            f"{self.hand} has {'only ' * poor}{percent(decision.equity, 0)} equity (its share of the pot)"
        )
        if decision.all_fold < 0.005:
            return f"You are almost sure to be called, and then {equity}."
        who = "Everyone" if len(decision.showdowns) > 1 else "The big blind"
        folds = f"{who} folds {percent(decision.all_fold, 0)} of the time, and you take the {pot} pot."
        return (
            folds
            if decision.all_fold > 0.995
            else f"{folds} {'But when' if poor else 'When'} called, {equity}."
        )

    def _why_call(self) -> str:
        decision = self.decision
        (showdown,) = decision.showdowns
        shover = self.game.names[decision.node[0]]
        against = f"{shover}'s range" if len(decision.node) == 2 else "both ranges"
        text = f"{self.hand} has {percent(showdown.equity)} equity (its share of the pot) against {against}"
        side_pot = ", allowing for the side pot," * self._has_side_pot()
        text += f" and{side_pot} needs {percent(showdown.price)}"
        if abs(showdown.risk_premium) >= _SLIGHT_PREMIUM:
            text += f" ({percent(showdown.chip_price)} if only chips counted)"
        if (showdown.equity > showdown.price) == (decision.gain > 0):
            return text + "."
        if decision.all_fold < 1:
            comes_in = percent(1 - decision.all_fold, 0)
            return f"{text}. But a player behind comes in {comes_in} of the time, which tips it."
        return f"{text}. That is so close that split pots tip it."

    def _has_side_pot(self) -> bool:
        """Whether hero would play for more than the shortest of two rivals can win."""
        *faced, own = (self.game.antes[seat] + self.game.all_in_bets[seat] for seat in self.decision.node)
        return min(faced) < min(own, max(faced))

    def working(self) -> list[str]:
        """The sums behind `why`."""
        lines = self._shove_working() if self.is_shove else self._call_working()
        if self.game.payouts:
            chips, prizes = self.decision.chip_gain, self.decision.gain
            line = (
                f"Against these same ranges, which are played for prizes, **chip EV** is {signed(chips)}bb "
                f"and **prize EV** {self.worth(prizes, sign=True)}"
            )
            if (chips > 0) != (prizes > 0) and min(abs(chips), abs(prizes)) >= 0.01:
                line += f": {self.acting} " + (
                    "wins chips but loses money" if chips > 0 else "loses chips but wins money"
                )
            lines.append(line + ". A table playing for chips would use other ranges.")
        return lines

    def _shove_working(self) -> list[str]:
        gain, steal = self.decision.gain, self.decision.steal
        # The rest is taken between the rounded figures, so that the three add up as shown.
        rest = (self._in_unit(gain)[0] - self._in_unit(steal)[0]) / self._big_blind_worth
        bare = replace(self, prize_unit="%" if self.prize_unit.startswith("%") else "")
        return [
            f"**EV against folding:** {bare.worth(steal, sign=True)} from the times that nobody calls and "
            f"{bare.worth(rest, sign=True)} from the showdowns make {self.worth(gain, sign=True)}."
        ]

    def _call_working(self) -> list[str]:
        game, decision = self.game, self.decision
        *faced, hero = decision.node
        (showdown,) = decision.showdowns
        put_in = [game.antes[seat] + game.posted_blinds[seat] for seat in range(game.seats)]
        for seat in decision.node:
            put_in[seat] = game.antes[seat] + game.all_in_bets[seat]
        cap = min(put_in[hero], max(put_in[seat] for seat in faced))
        cost = cap - game.antes[hero] - game.posted_blinds[hero]
        pot = sum(min(chips, cap) for chips in put_in) + game.dead_ante
        if cost <= 0:
            line = "Your blind already covers the shove"
        elif self._has_side_pot():
            line = (
                f"You add {big_blinds(game, cost)} to play for {big_blinds(game, pot)}. Part of that is a "
                "side pot, which you can win even when the short stack beats you"
            )
        else:
            added, at_stake = (number(chips / game.blinds.big) for chips in (cost, pot))
            line = f"**Pot odds:** you add {added}bb to play for {at_stake}bb, which is "
            line += percent(showdown.chip_price)
            if game.posted_blinds[hero]:
                line += ". Your blind is already in the pot, so it is not part of the cost"
        lines = [line + "."]
        if behind := game.seats - 1 - hero if len(faced) == 1 else 0:
            comes_in = percent(1 - decision.all_fold)
            lines.append(
                f"With {count(behind, 'player')} behind, a third hand comes in {comes_in} of the time."
            )
        return lines
