"""The value of an all-in found by dealing real cards, with none of the solver's tables or arithmetic.

Players who fold after hero keep their cards out of the deck, which the solver ignores, so the two differ by a
little more than chance. With `bunching`, the folds before hero count as well.
"""

from functools import cache

import numpy as np
from treys import Card, Evaluator

from core.poker.cards import COMBO_CLASS, COMBOS, DECK, card_name, class_of
from core.poker.evaluator import rank_hands
from core.poker.icm import batch_equities
from core.poker.pots import build_pots

CLASS_OF = np.array([[class_of(first, second) for second in DECK] for first in DECK])
TREYS_CARDS = np.array([Card.new(card_name(card)) for card in DECK])


def treys_ranks(hands):
    evaluator = Evaluator()
    return np.array([-evaluator.evaluate(hand[:2], hand[2:]) for hand in TREYS_CARDS[hands].tolist()])


def stacks_after(game, places):
    """`places` maps each player who is all-in to their place at showdown."""
    blinds = [0] * (game.seats - 2) + [game.blinds.small, game.blinds.big]
    posted = [min(stack, game.blinds.ante + blind) for stack, blind in zip(game.stacks, blinds, strict=True)]
    dead = min(game.blinds.big_blind_ante, game.stacks[-1] - posted[-1])
    stacks = [*game.stacks[:-1], game.stacks[-1] - dead]
    bets = [float(stacks[seat] if seat in places else posted[seat]) for seat in range(game.seats)]
    for pot in build_pots(bets, set(range(game.seats)) - set(places)):
        best = min(places[seat] for seat in pot.contenders)
        winners = [seat for seat in pot.contenders if places[seat] == best]
        for seat in range(game.seats):
            stacks[seat] += (pot.amount + dead) / len(winners) * (seat in winners) - pot.paid[seat]
        dead = 0
    return [round(stack, 9) for stack in stacks]


def dealt_gain(game, ranges, node, cards, deals, rank=rank_hands, bunching=False):
    """All-in less fold, in bb or prizes, and its standard error. `ranges` gives a node's class weights."""
    rng, hero = np.random.default_rng(0), node[-1]
    holes, board = _deal(rng, game, ranges, node, cards, deals)
    classes, luck = CLASS_OF[holes[..., 0], holes[..., 1]], rng.random(holes.shape[:2])
    ranks = np.stack([rank(np.hstack((holes[:, seat], board))) for seat in range(game.seats)], axis=1)

    weights = np.ones(len(holes))
    for seat in set(range(hero)) - set(node) if bunching else ():
        weights *= 1 - ranges((*(each for each in node if each < seat), seat))[classes[:, seat]]

    @cache
    def worth(places):
        stacks = stacks_after(game, dict(places))
        if not game.payouts:
            return stacks[hero] / game.blinds.big
        field = np.array([stacks + list(game.others)])
        return batch_equities(field, game.payouts, game.stacks + game.others)[0, hero]

    def play_on(all_in, seat, rows, values):
        if seat < game.seats and len(all_in) < 3 and (all_in or seat < game.seats - 1):
            joins = luck[rows, seat] < ranges((*all_in, seat))[classes[rows, seat]]
            play_on((*all_in, seat), seat + 1, rows[joins], values)
            play_on(all_in, seat + 1, rows[~joins], values)
        elif len(rows):
            all_in = all_in or (game.seats - 1,)
            shown = ranks[rows][:, all_in]
            beaten_by = (shown[:, None] > shown[:, :, None]).sum(axis=2)
            _, first, order = np.unique(beaten_by @ 3 ** np.arange(len(all_in)), True, True)
            worths = [worth(tuple(zip(all_in, places, strict=True))) for places in beaten_by[first].tolist()]
            values[rows] = np.array(worths)[order]
        return values

    rows = np.arange(len(holes))
    gains = np.subtract(*(play_on(each, hero + 1, rows, np.zeros(len(rows))) for each in (node, node[:-1])))
    mean = np.average(gains, weights=weights)
    return mean, np.linalg.norm(weights * (gains - mean)) / weights.sum()


def _deal(rng, game, ranges, node, cards, deals):
    """[deal, seat, card] and the boards. Those already all-in draw from their ranges; clashes are dropped."""
    odds = [ranges(node[:size])[COMBO_CLASS] for size in range(1, len(node))]
    known = [COMBOS[rng.choice(len(COMBOS), deals, p=each / each.sum())] for each in odds]
    known = np.hstack([*known, np.tile(cards, (deals, 1))])
    known = known[np.diff(np.sort(known)).all(axis=1)]
    keys = rng.random((len(known), 52), dtype=np.float32)
    np.put_along_axis(keys, known, 2, axis=1)
    deck = keys.argsort(axis=1)
    holes = deck[:, 5 : 5 + 2 * game.seats].reshape(len(known), -1, 2)
    holes[:, node] = known.reshape(len(known), -1, 2)
    return holes, deck[:, :5]
