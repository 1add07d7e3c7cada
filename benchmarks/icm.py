"""ICM: a final table beside pokerkit, and big fields against the clock."""

import numpy as np
from pokerkit import calculate_icm

from benchmarks.timing import Result, beside_peer, median_seconds, within_limit
from core.poker.icm import icm_equities


def _field(players: int, paid: int) -> tuple[list[float], list[float]]:
    """Stacks spread as in a real tournament, and top-heavy payouts."""
    stacks = np.random.default_rng(players).lognormal(10, 1, players).round()
    return stacks.tolist(), (1000 / np.arange(1, paid + 1)).tolist()


def _final_table() -> Result:
    stacks, payouts = _field(9, 9)
    np.testing.assert_allclose(icm_equities(stacks, payouts), calculate_icm(payouts, stacks), rtol=1e-9)
    ours = median_seconds(lambda: icm_equities(stacks, payouts), repeats=201)
    peer = median_seconds(lambda: calculate_icm(payouts, stacks), repeats=3, warm_up=False)
    return beside_peer("ICM, 9 players", ours, "pokerkit", peer, times_faster=1000)


def _big_field(players: int, paid: int, limit: float) -> Result:
    stacks, payouts = _field(players, paid)
    seconds = median_seconds(lambda: icm_equities(stacks, payouts))
    return within_limit(f"ICM, {players:,} players, {paid} paid", seconds, limit=limit)


def run() -> list[Result]:
    return [_final_table(), _big_field(1000, 150, limit=0.5), _big_field(2000, 300, limit=3)]
