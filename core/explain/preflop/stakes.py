"""What prizes and bounties do to the equity that an all-in needs."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from core.poker.hand_state import HandState
from core.poker.icm_race import Floats
from core.poker.table import Table
from core.poker.worth import worth


class Stakes(NamedTuple):
    """The equity at which an all-in against one rival is worth as much as folding now."""

    rival: int
    for_chips: float
    for_prizes: float
    """By ICM, without the bounties."""
    needed: float
    """With everything that is played for."""
    bounty: float
    """What knocking the rival out pays, in big blinds. 0 unless the player covers the rival."""

    @property
    def risk_premium(self) -> float:
        return self.for_prizes - self.for_chips

    @property
    def bounty_discount(self) -> float:
        return self.for_prizes - self.needed


def stakes_against(state: HandState, rival: int) -> Stakes:
    """For the player to act. Everyone else folds, except that another all-in is left out of the pot."""
    table, hero = state.table, state.actor
    has_prizes = len(set(table.prizes)) > 1
    prizes_only = replace(table, bounties=(), other_bounties=0, payouts=table.payouts * has_prizes)
    twins = replace(prizes_only, payouts=()), prizes_only, table
    for_chips, for_prizes, needed = (_break_even(twin, state, rival) for twin in twins)
    bounty = table.in_big_blinds(table.knockouts[rival]) if can_knock_out(state, hero, rival) else 0
    return Stakes(rival, for_chips, for_prizes, needed, bounty)


def can_knock_out(state: HandState, player: int, rival: int) -> bool:
    """Whether there are bounties, and the player covers the rival."""
    stacks, dead = state.table.stacks, state.dead
    return bool(state.table.bounties) and stacks[rival] - dead[rival] <= stacks[player] - dead[player]


def _break_even(table: Table, state: HandState, rival: int) -> float:
    hero, seats = state.actor, np.arange(table.seats)
    full = np.subtract(table.stacks, state.dead)
    is_playing = np.isin(seats, (hero, rival))
    staked = np.where(is_playing | (np.array(state.stacks) > 0), full - state.stacks, 0)
    stake = min(full[hero], full[rival])
    all_in = np.where(is_playing, stake, np.minimum(staked, stake))

    def after(put_in: Floats, winner: int) -> Floats:
        stacks: Floats = full - put_in
        stacks[winner] += put_in.sum() + sum(state.dead) + state.added
        return stacks.round(6)

    endings = after(np.minimum(staked, full[rival]), rival), after(all_in, hero), after(all_in, rival)
    places = [np.where(seats == winner, 0, 2 - is_playing) for winner in (rival, hero, rival)]
    fold, win, lose = worth(table, endings, places)[:, hero]
    return float(np.clip((fold - lose) / (win - lose), 0, 1)) if win > lose else 0.0
