"""Random tables and lines for the preflop drills, as the options of `/preflop`. Stacks are in big blinds."""

from collections.abc import Iterable

import bot  # noqa: F401  One BLAS thread, set before numpy loads.

# isort: split
import numpy as np

from core.drills.building_blocks import between, pick, round_to
from core.drills.preflop.spot import Facing, Stage, state_of
from core.drills.prize_field import large_field_prizes
from core.drills.supply import DAILY_DEPTHS
from core.parsing.preflop_action import fold_to, preflop_action_text
from core.poker.hand_state import HandState
from core.poker.mratio import RESHOVE_BIG_BLINDS
from core.poker.payouts import tournament_payouts
from core.poker.preflop_solver.choices import default_raise, largest_bet

Arguments = dict[str, str]

_NO_ANTE, _BIG_BLIND_ANTE, _ANTE_EACH = "0.5/1", "0.5/1, BB ante 1", "0.5/1, ante 0.125"
_SHORTEST, _DEEPEST = 8, 100
_DEEPEST_SHOVE = 13
_HABITS = (
    "SB folds 90%; BB folds 60%",
    "SB folds 90%; BB folds 70%",
    "SB folds 85%; BB folds 50%",
    "SB 3-bets 25%; BB 3-bets 30%",
    "SB 3-bets 30%; BB 3-bets 40%",
    "BB 3-bets 45%",
)


def _listed(amounts: Iterable[float]) -> str:
    return " ".join(f"{amount:g}" for amount in amounts)


def _stacks(rng: np.random.Generator, players: int, average: float, shortest: int = _SHORTEST) -> list[int]:
    """Spread about the average as a tournament's are."""
    return [
        int(np.clip(round(average * rng.lognormal(-0.1, 0.5)), shortest, _DEEPEST)) for _ in range(players)
    ]


def _final_prizes(rng: np.random.Generator, players: int, pool: int) -> str:
    ladder = tournament_payouts(pick(rng, (100, 200, 500)))[:players]
    return "$" + _listed(round_to(share * pool / 100, 10) for share in ladder)


def _bubble(rng: np.random.Generator, paid: int, payouts: str) -> Arguments:
    seats = paid + 1 if paid < 9 else between(rng, 6, min(8, paid // 2 + 1))
    stacks = _stacks(rng, paid + 1, pick(rng, (18, 22, 28)), shortest=4)
    others = {"others": _listed(stacks[seats:])} if stacks[seats:] else {}
    return {"stacks": _listed(stacks[:seats]), "blinds": _BIG_BLIND_ANTE, "payouts": payouts, **others}


def _with_bounties(rng: np.random.Generator, stacks: list[int], smallest: int) -> Arguments:
    """A progressive bounty grows with each knockout, so big stacks tend to carry big ones."""
    if rng.random() < 0.1:
        return {"bounties": "$" + _listed([smallest] * len(stacks)), "knockout": "plain"}
    knockouts = rng.poisson(2 * np.array(stacks) / np.mean(stacks)) + 4 * (rng.random(len(stacks)) < 0.15)
    return {"bounties": "$" + _listed(smallest * (1 + knockouts / 2))}


def deal_table(rng: np.random.Generator, stage: Stage, for_daily: bool) -> Arguments:
    while True:
        table = _any_table(rng, stage)
        if (max(map(int, table["stacks"].split())) in DAILY_DEPTHS) == for_daily:
            return table


def _any_table(rng: np.random.Generator, stage: Stage) -> Arguments:
    seats = pick(rng, (6, 7, 8, 9), (3, 2, 4, 2))
    blinds = pick(rng, (_BIG_BLIND_ANTE, _ANTE_EACH), (7, 1))
    match stage:
        case Stage.CASH:
            seats = pick(rng, (6, 8, 9), (5, 1, 1))
            usual = pick(rng, (100, 90, 75))
            stacks = [pick(rng, (usual, between(rng, 40, usual, 5)), (5, 1)) for _ in range(seats)]
            rake = pick(rng, ("5% cap 0.6bb", "5% cap 2bb"))
            return {"stacks": _listed(stacks), "blinds": _NO_ANTE, "rake": rake}
        case Stage.EARLY:
            return {"stacks": _listed(between(rng, 55, 100) for _ in range(seats)), "blinds": blinds}
        case Stage.MIDDLE:
            return {"stacks": _listed(_stacks(rng, seats, pick(rng, (16, 22, 30, 40)))), "blinds": blinds}
        case Stage.KNOWN_BLINDS:
            stacks = [between(rng, 60, 100) for _ in range(seats)]
            return {"stacks": _listed(stacks), "blinds": blinds, "lock": pick(rng, _HABITS)}
        case Stage.HEADS_UP:
            return {"stacks": _listed(_stacks(rng, 2, 35, shortest=12)), "blinds": _ANTE_EACH}
        case Stage.BUBBLE:
            prizes = large_field_prizes(rng) if rng.random() < 0.7 else (500, 300, 200)
            return _bubble(rng, len(prizes), "$" + _listed(prizes))
        case Stage.SATELLITE:
            tickets = pick(rng, (5, 6, 7, 12, 20))
            return _bubble(rng, tickets, f"{tickets} seats worth $500")
        case Stage.FINAL_TABLE:
            seats = between(rng, 5, 9)
            stacks = _stacks(rng, seats, pick(rng, (22, 30, 38)), shortest=5)
            payouts = _final_prizes(rng, seats, 20_000)
            return {"stacks": _listed(stacks), "blinds": _BIG_BLIND_ANTE, "payouts": payouts}
        case Stage.BOUNTY:
            stacks = _stacks(rng, seats, pick(rng, (18, 24, 32)), shortest=5)
            field = {"left": str(between(rng, 200, 600, 50))}
            return {"stacks": _listed(stacks), "blinds": blinds, **field, **_with_bounties(rng, stacks, 50)}
        case Stage.BOUNTY_FINAL:
            seats = between(rng, 5, 8)
            stacks = _stacks(rng, seats, pick(rng, (20, 28)), shortest=5)
            prizes_left = {"payouts": _final_prizes(rng, seats, 10_000)}
            bounties = _with_bounties(rng, stacks, 200)
            return {"stacks": _listed(stacks), "blinds": _BIG_BLIND_ANTE, **prizes_left, **bounties}


def deal_line(rng: np.random.Generator, table: Arguments, facing: Facing) -> Arguments | None:
    """The table with an action and a seat, or None if its stacks do not suit the line."""
    state = state_of({**table, "seat": "SB"})
    names, seats = state.table.names, state.table.seats
    start = HandState.start(state.table)
    if facing is Facing.NOBODY:
        openers = ("CO", "BTN") if "lock" in table else names[:-1]
        return {**table, "seat": pick(rng, openers, range(2, len(openers) + 2))}
    players = 3 if facing is Facing.OPEN_AND_CALL else 2
    # Later seats play more pots, and the big blind most of all.
    odds = np.r_[np.linspace(1, 2, seats - 1), 4]
    opener, *callers, last = sorted(rng.choice(seats, players, replace=False, p=odds / odds.sum()).tolist())
    opened = _raised(fold_to(start, opener), all_in=facing is Facing.SHOVE, deepest=_DEEPEST_SHOVE)
    if opened is None:
        return None
    for caller in callers:
        opened = fold_to(opened, caller).check_or_call()
    line: HandState | None = fold_to(opened, last)
    if line and facing in (Facing.THREE_BET, Facing.THREE_BET_SHOVE):
        is_short = min(start.table.stacks[seat] for seat in (opener, last)) <= RESHOVE_BIG_BLINDS
        if is_short != (facing is Facing.THREE_BET_SHOVE):
            return None
        line, last = _raised(line, is_short, RESHOVE_BIG_BLINDS), opener
    return line and {**table, "action": preflop_action_text(line), "seat": names[last]}


def _raised(state: HandState, all_in: bool, deepest: float) -> HandState | None:
    if all_in:
        return state.raise_to(state.all_in) if state.can_raise and largest_bet(state) <= deepest else None
    size = default_raise(state)
    return state.raise_to(size) if size else None
