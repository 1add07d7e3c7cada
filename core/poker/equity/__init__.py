"""Each player's share of the pot at showdown, for two to ten hands or weighted ranges."""

import zlib
from collections.abc import Sequence

import numpy as np

from core.errors import UserError
from core.poker.cards import Card
from core.poker.equity.enumeration import affordable_deals, enumerated_equity, swappable_suits
from core.poker.equity.heads_up import postflop_equity, preflop_equity
from core.poker.equity.matchup import Game, Holdings, Matchup, build_matchup
from core.poker.equity.sampling import sampled_equity
from core.poker.equity.tally import Equity

__all__ = ["Equity", "Game", "Holdings", "equity_of"]

_ADVICE = "Widen a range or remove a player."
_ALWAYS_CLASH = f"These hands can't all be dealt at once: every way needs some card twice. {_ADVICE}"


def equity_of(
    players: Sequence[Holdings], board: Sequence[Card] = (), dead: Sequence[Card] = (), game: Game = "holdem"
) -> Equity:
    """Exact where that is affordable, else sampled with a seed taken from the input."""
    matchup = build_matchup(players, board, dead, game)
    if game == "holdem" and len(players) == 2 and (board or not dead):
        hero, villain = matchup.players
        if not any((villain.masks & mask == 0).any() for mask in hero.masks):
            raise UserError(_ALWAYS_CLASH)
        return postflop_equity(matchup) if board else preflop_equity(matchup)
    groups = swappable_suits(matchup)
    deals = affordable_deals(matchup, groups)
    if deals is not None:
        if not deals:
            raise UserError(_ALWAYS_CLASH)
        return enumerated_equity(matchup, deals, groups)
    sampled = sampled_equity(matchup, np.random.default_rng(_seed(matchup)))
    if sampled is None:
        raise UserError(
            f"These ranges need the same cards, so they can rarely or never all be dealt. {_ADVICE}"
        )
    return sampled


def _seed(matchup: Matchup) -> list[int]:
    return [
        *matchup.board,
        *matchup.dead,
        *(zlib.crc32(player.masks.astype("<i8").tobytes()) for player in matchup.players),
    ]
