"""Solve the spots that the preflop drills are dealt from, and write core/drills/preflop/spots.jsonl.xz.

    python -m scripts.build_preflop_spots

Run it again after any change to the preflop solver's results. `tests/core/drills/test_preflop_spots.py`
fails until then.
"""

import lzma
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import islice
from pathlib import Path

import bot  # noqa: F401  One BLAS thread, set before numpy loads.

# isort: split
import numpy as np

from core.calculators.preflop.reading import states_before
from core.drills.preflop.shipped import SPOTS_FILE
from core.drills.preflop.spot import Facing, SolvedSpot, Stage, game_of, state_of
from core.drills.preflop.stored_decision import PackedDecision, PackedReply, pack_values, pack_weights
from core.drills.supply import is_daily_table
from core.parsing.preflop_action import preflop_action_text
from core.poker.cards import CLASS_NAMES
from core.poker.hand_state import HandState, Move
from core.poker.preflop_solver.choices import Betting
from core.poker.preflop_solver.game import Game, Kind
from core.poker.preflop_solver.solution import Decision, Reply, Solution
from core.poker.preflop_solver.solver import solve
from scripts.preflop_tables import Arguments, deal_line, deal_table

# How many lines are solved that end facing: nobody, an open, an open and a call, a shove, a 3-bet, a 3-bet
# shove. The earlier decisions of a line become spots too.
PLAN = {
    Stage.CASH: (9, 9, 6, 0, 27, 0),
    Stage.EARLY: (6, 6, 3, 0, 12, 0),
    Stage.MIDDLE: (54, 24, 9, 0, 21, 30),
    Stage.BUBBLE: (12, 9, 0, 6, 6, 12),
    Stage.SATELLITE: (6, 3, 0, 3, 0, 3),
    Stage.FINAL_TABLE: (6, 6, 0, 3, 6, 9),
    Stage.HEADS_UP: (0, 6, 0, 0, 0, 0),
    Stage.BOUNTY: (6, 15, 0, 36, 0, 0),
    Stage.BOUNTY_FINAL: (3, 6, 0, 9, 0, 0),
    Stage.KNOWN_BLINDS: (24, 0, 0, 0, 0, 0),
}
LEAST_SHARE = 0.02
"""A question offers an action only if this share of the range takes it. A fold is always offered."""
ACCURACY = 0.002
"""Finer than the calculator's, since nobody waits for it."""
_ONE_FOR_DAILIES_IN = 3
_ROUGHEST = 0.004
"""A solve that stops at more exploitability than this, in big blinds, gives no spots."""
# Nobody should be asked to face an open, or a later action, that the opponent would seldom make.
_RAREST_OPEN, _RAREST_REPLY = 0.1, 0.03


def _baseline_of(game: Game) -> Game | None:
    table = game.table
    if game.locks:
        return replace(game, locks=())
    if table.bounties:
        others = table.others if table.payouts else ()
        return Game(replace(table, bounties=(), other_bounties=0, others=others))
    return Game(replace(table, payouts=(), others=())) if table.payouts else None


def _facing(state: HandState) -> Facing | None:
    """None for a decision that no topic asks about."""
    raises, raiser, callers, entered = Betting.of(state)
    if raiser is None:
        return Facing.NOBODY
    is_all_in = not state.stacks[raiser]
    if raises == 1:
        return Facing.SHOVE if is_all_in else Facing.OPEN_AND_CALL if callers else Facing.OPEN
    if state.actor in entered:
        return Facing.THREE_BET_SHOVE if is_all_in else Facing.THREE_BET
    return None


def _usual_decisions(solution: Solution) -> Iterator[Decision]:
    """Those along the line, up to an action that the equilibrium seldom takes."""
    line, least = solution.line, _RAREST_OPEN
    for state, action in zip(states_before(line), line.actions, strict=True):
        if not solution.has(state):
            continue
        yield (decision := solution.at(state))
        if action.move is not Move.FOLD:
            if decision.shares[decision.index_of(action)] < least:
                return
            least = _RAREST_REPLY
    yield solution.at(line)


def _folds_to(decision: Decision, choice: int, reply: Reply) -> bytes | None:
    if reply.choice.kind not in (Kind.RAISE, Kind.ALL_IN) or reply.choice.to is None:
        return None
    state = decision.after(choice)
    while state.actor != reply.seat:
        state = state.fold()
    state = state.raise_to(reply.choice.to)
    while state.waiting and state.actor != decision.seat:
        state = state.fold()
    solution = decision.solution
    return pack_weights(solution.at(state).ev.argmax(axis=0) == 0) if solution.has(state) else None


def _pack(decision: Decision) -> PackedDecision:
    def replies(choice: int) -> Iterator[PackedReply]:
        for reply in decision.replies(choice).replies:
            if any(hands := pack_weights(reply.hands)):
                folds = _folds_to(decision, choice, reply)
                yield PackedReply(seat=reply.seat, choice=reply.choice, hands=hands, folds=folds)

    plays = [index for index, share in enumerate(decision.shares) if index and share >= LEAST_SHARE]
    if decision.solution.game.locks:
        # A lock holds against any size, so the solver shoves deep stacks at players who cannot adjust.
        plays = [index for index in plays if decision.choices[index].kind is not Kind.ALL_IN]
    equities = [equity for hand in range(len(CLASS_NAMES)) if (equity := decision.equity(hand)) is not None]
    return PackedDecision(
        choices=decision.choices,
        margin=decision.margin,
        reach=pack_weights(decision.reach),
        strategy=pack_weights(decision.strategy),
        ev=pack_values(decision.ev.round(2)),
        equity=pack_values(equities) if equities else None,
        ranges={seat: pack_weights(each) for seat, each in decision.solution.ranges(decision.state).items()},
        replies={0: (), **{choice: tuple(replies(choice)) for choice in plays}},
    )


def _unsettled(decision: Decision, offered: list[int]) -> tuple[int, ...]:
    """Against the calculator's solve and, since play for bounties can go in circles, a longer one."""
    game, state = decision.solution.game, decision.state
    others = [solve(game, state)]
    if game.table.bounties:
        others.append(solve(game, decision.solution.line, ACCURACY / 3))
    ev, moved = decision.ev[offered], np.zeros(len(CLASS_NAMES), bool)
    for other in (each.at(state) for each in others):
        if other.choices != decision.choices or other.margin != decision.margin:
            return tuple(range(len(CLASS_NAMES)))
        moved |= ~np.isclose(other.ev[offered], ev, rtol=0.05, atol=0.1).all(axis=0)
    return tuple(np.flatnonzero(moved).tolist())


def _spot(stage: Stage, facing: Facing, line: Arguments, decision: Decision) -> SolvedSpot:
    state, game = decision.state, decision.solution.game
    table, hero, raiser = state.table, state.actor, Betting.of(state).raiser
    rival = table.seats - 1 if raiser is None else raiser
    last_raise = max((i for i, each in enumerate(state.actions) if each.move is Move.RAISE), default=None)
    faced = 0 if last_raise is None else sum(action.paid for action in state.actions[last_raise:])
    behind = tuple(table.stacks[seat] for seat in state.waiting[1:])
    order, baseline = table.after(table.button), None
    if other := _baseline_of(game):
        baseline = pack_weights(
            solve(other, decision.solution.line._replace(table=other.table)).at(state).strategy
        )
    asked = line | {"action": preflop_action_text(state), "seat": table.names[hero]}
    packed = _pack(decision)
    return SolvedSpot(
        id=0,
        arguments={name: text for name, text in asked.items() if text},
        stage=stage,
        for_daily=is_daily_table(table),
        facing=facing,
        depth=min(table.stacks[hero], max(behind) if raiser is None else table.stacks[raiser]),
        pot=round(state.pot - faced, 3),
        behind=behind,
        in_position=order.index(hero) > order.index(rival),
        covers=table.stacks[hero] - state.dead[hero] >= table.stacks[rival] - state.dead[rival],
        packed=packed,
        baseline=baseline,
        unsettled=_unsettled(decision, packed.offered),
    )


def solve_line(stage: Stage, line: Arguments) -> list[SolvedSpot]:
    """A spot for each of the line's decisions that has two usual answers or more."""
    solution = solve(game_of(line), state_of(line), ACCURACY)
    decisions = _usual_decisions(solution) if solution.exploitability <= _ROUGHEST else ()
    return [
        _spot(stage, facing, line, decision)
        for decision in decisions
        if (facing := _facing(decision.state))
        and not decision.rare
        and decision.shares[1:].max() >= LEAST_SHARE
    ]


def lines_of(stage: Stage, facing: Facing) -> Iterator[Arguments]:
    """Endless, and the same in every run."""
    rng, dealt = np.random.default_rng([list(Stage).index(stage), list(Facing).index(facing)]), 0
    while True:
        if line := deal_line(rng, deal_table(rng, stage, dealt % _ONE_FOR_DAILIES_IN == 0), facing):
            dealt += 1
            yield line


def build() -> list[SolvedSpot]:
    planned = [
        (stage, line)
        for stage, wanted in PLAN.items()
        for facing, lines in zip(Facing, wanted, strict=True)
        for line in islice(lines_of(stage, facing), lines)
    ]
    spots: dict[str, SolvedSpot] = {}
    with ProcessPoolExecutor() as pool:
        for done, found in enumerate(pool.map(solve_line, *zip(*planned, strict=True)), 1):
            spots |= {str(sorted(spot.arguments.items())): spot for spot in found}
            print(f"{len(spots)} spots from {done} of {len(planned)} lines", flush=True)
    usable = (spot for spot in spots.values() if len(spot.unsettled) < len(CLASS_NAMES))
    return [spot.model_copy(update={"id": number}) for number, spot in enumerate(usable)]


def main() -> None:
    lines = "".join(spot.model_dump_json(exclude_defaults=True) + "\n" for spot in build())
    Path(str(SPOTS_FILE)).write_bytes(lzma.compress(lines.encode()))


if __name__ == "__main__":
    main()
