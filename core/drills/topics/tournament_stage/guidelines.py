"""The usual advice for a stage, a stack or a 3-bet, shown beside the solver's answer. It grades nothing."""

from core.drills.preflop.spot import Facing, SolvedSpot, Stage
from core.explain.preflop.depth import FOUR_BET_SHOVE_BIG_BLINDS
from core.poker.mratio import RESHOVE_BIG_BLINDS
from core.poker.preflop_solver.game import Kind

_SHORT = 0.6
"""As a share of the average stack."""


def for_the_stage(spot: SolvedSpot) -> str:
    is_first = spot.facing is Facing.NOBODY
    if spot.stage is Stage.HEADS_UP:
        return f"heads-up, ICM is gone: {'play' if is_first else 'defend'} most hands."
    if spot.stage is Stage.FINAL_TABLE:
        return "at a final table, attack the stacks that you cover."
    if spot.stage is Stage.EARLY:
        return "early on, play for chips, and value suited hands and pairs."
    if is_first:
        return "antes pay for steals, so open wider the later you sit."
    return "play tighter against an early seat than a late one."


def for_the_stack(spot: SolvedSpot) -> str:
    state = spot.decision.state
    table, own = state.table, state.table.stacks[state.actor]
    everyone = table.stacks + table.others
    is_short = own < _SHORT * sum(everyone) / len(everyone)
    if is_short and own == min(everyone):
        return "the shortest stack has least to protect."
    if own >= max(table.stacks[seat] for seat in state.live) and spot.facing in (Facing.NOBODY, Facing.OPEN):
        return "press the stacks that you cover."
    if is_short:
        return "a short stack gambles, unless another is about to bust."
    if spot.facing is Facing.NOBODY:
        return "open tighter into stacks that cover you."
    return "risk less for prizes than you would for chips."


def for_three_bets(spot: SolvedSpot) -> str:
    if spot.facing is Facing.OPEN:
        if spot.depth <= RESHOVE_BIG_BLINDS and spot.offers(Kind.ALL_IN):
            return f"up to about {RESHOVE_BIG_BLINDS}bb, most 3-bets are all-in."
        return "3-bet your best hands, and some that block the raiser's."
    if spot.depth <= FOUR_BET_SHOVE_BIG_BLINDS:
        return f"up to about {FOUR_BET_SHOVE_BIG_BLINDS}bb, a 4-bet is usually all-in."
    return "when deep, 4-bet your best hands and call with playable ones."
