"""The prices of calls and bluffs. `pot` is always the pot before the bet."""

from math import comb

from core.poker.street import Street

UNSEEN_CARDS: dict[Street, int] = {Street.FLOP: 47, Street.TURN: 46}


def required_equity(pot: float, bet: float) -> float:
    """The share of the final pot at which a call breaks even."""
    return bet / (pot + 2 * bet)


def odds_offered(pot: float, bet: float) -> float:
    """The x of `x to 1`: what a call can win for each chip that it risks."""
    return (pot + bet) / bet


def minimum_defence(pot: float, bet: float) -> float:
    """How often to continue so that a pure bluff makes no profit."""
    return pot / (pot + bet)


def break_even_folds(pot: float, bet: float) -> float:
    """How often a pure bluff must work."""
    return bet / (pot + bet)


def hit_next_card(outs: int, street: Street) -> float:
    return outs / UNSEEN_CARDS[street]


def hit_by_river(outs: int, street: Street) -> float:
    unseen, to_come = UNSEEN_CARDS[street], 2 if street is Street.FLOP else 1
    return 1 - comb(unseen - outs, to_come) / comb(unseen, to_come)


def call_ev(pot: float, bet: float, equity: float) -> float:
    """A call's gain over folding, if no more money goes in."""
    return equity * (pot + 2 * bet) - bet


def implied_odds_needed(pot: float, bet: float, chance: float) -> float:
    """How much more a hit must win later for a call to break even. `chance` is above zero."""
    return max(0.0, -call_ev(pot, bet, chance) / chance)
