"""A river game written out one deal at a time. It shares no code with the solver: treys ranks the hands."""

import math
from itertools import product

import numpy as np
from scipy.optimize import linprog
from treys import Card, Evaluator


class River:
    """A history is a tuple of "fold", "check", "call" or a total bet. Player 0 acts first.

    `pays(won)` gives both players' payoffs from the chips that each has gained since the river began.
    """

    def __init__(self, board, ranges, pot, stack, bets, times, pays=tuple):
        self.ranges, self.pot, self.stack, self.bets, self.times, self.pays = (
            ranges,
            pot,
            stack,
            bets,
            times,
            pays,
        )
        evaluator = Evaluator()
        self.rank = {hand: -evaluator.evaluate(_cards(hand), _cards(board)) for r in ranges for hand in r}
        deals = {
            (a, b): ranges[0][a] * ranges[1][b]
            for a, b in product(*ranges)
            if not {*_cards(a)} & {*_cards(b)}
        }
        self.deals = {deal: weight / sum(deals.values()) for deal, weight in deals.items()}

    def actions(self, history):
        if history[-1:] in (("fold",), ("call",)) or history == ("check", "check"):
            return []
        faced = history[-1] if history and history[-1] != "check" else 0
        sizes = [faced * self.times] if faced else [self.pot * share for share in self.bets]
        totals = sorted({min(math.floor(size + 0.5), self.stack) for size in sizes} - {faced})
        return [*(["fold", "call"] if faced else ["check"]), *totals]

    def histories(self, history=()):
        yield history
        for action in self.actions(history):
            yield from self.histories((*history, action))

    def payoffs(self, history, deal):
        totals = [0, 0, *(action for action in history if not isinstance(action, str))]
        if history[-1] == "fold":
            stake, share = totals[-2], len(history) % 2 == 0
        else:
            stake, share = totals[-1], (np.sign(self.rank[deal[0]] - self.rank[deal[1]]) + 1) / 2
        return self.pays(tuple(part * (self.pot + 2 * stake) - stake for part in (share, 1 - share)))

    def value(self, player, strategy, best=False):
        """Under `strategy(history, hand)`, which gives frequencies, or by the best response to it."""

        def worth(history, hand, reach):
            actions = self.actions(history)
            if not actions:
                return sum(chance * self.payoffs(history, deal)[player] for deal, chance in reach.items())
            if len(history) % 2 == player:
                values = [worth((*history, action), hand, reach) for action in actions]
                return max(values) if best else np.dot(values, strategy(history, hand))
            return sum(
                worth(
                    (*history, action),
                    hand,
                    {d: c * strategy(history, d[1 - player])[i] for d, c in reach.items()},
                )
                for i, action in enumerate(actions)
            )

        return sum(
            worth((), hand, {deal: chance for deal, chance in self.deals.items() if deal[player] == hand})
            for hand in self.ranges[player]
        )

    def value_by_linear_program(self):
        """Player 0's value in the sequence form (Koller, Megiddo and von Stengel, 1994). For chips only."""
        (ours, our_rules), (theirs, their_rules) = self._sequence_form(0), self._sequence_form(1)
        payoff = np.zeros((len(ours), len(theirs)))
        for history in self.histories():
            if not self.actions(history):
                for deal, chance in self.deals.items():
                    row, column = ours[_last(history, 0, deal[0])], theirs[_last(history, 1, deal[1])]
                    payoff[row, column] += chance * self.payoffs(history, deal)[0]
        # Maximise v[0], where their_rules.T @ v <= payoff.T @ x, and x is a strategy.
        result = linprog(
            -np.eye(len(ours) + len(their_rules))[len(ours)],
            A_ub=np.hstack([-payoff.T, their_rules.T]),
            b_ub=np.zeros(len(theirs)),
            A_eq=np.hstack([our_rules, np.zeros((len(our_rules), len(their_rules)))]),
            b_eq=np.eye(len(our_rules))[0],
            bounds=[(0, None)] * len(ours) + [(None, None)] * len(their_rules),
        )
        return -result.fun

    def _sequence_form(self, player):
        turns = [
            history for history in self.histories() if len(history) % 2 == player and self.actions(history)
        ]
        decisions = list(product(self.ranges[player], turns))
        names = [
            None,
            *((hand, (*turn, action)) for hand, turn in decisions for action in self.actions(turn)),
        ]
        index = {name: number for number, name in enumerate(names)}
        rules = np.zeros((len(decisions) + 1, len(names)))
        rules[0, 0] = 1
        for rule, (hand, turn) in zip(rules[1:], decisions, strict=True):
            rule[index[_last(turn, player, hand)]] = -1
            rule[[index[hand, (*turn, action)] for action in self.actions(turn)]] = 1
        return index, rules


def _last(history, player, hand):
    own = history if len(history) % 2 != player else history[:-1]
    return (hand, own) if own else None


def _cards(names):
    return [Card.new(names[start : start + 2]) for start in range(0, len(names), 2)]
