"""Reads the stacks and prizes, and values each stack and the all-ins between them."""

import math

import numpy as np

from core.calculators.icm import Options
from core.calculators.icm.report import AllIn, Valuation, icm_report
from core.errors import UserError
from core.messages.report import Report
from core.parsing.amounts import all_in_big_blinds
from core.parsing.payouts import parse_payouts
from core.parsing.stack_file import read_stack_file
from core.parsing.stack_list import HOW, StackList
from core.parsing.stacks import parse_stacks
from core.poker.icm import bubble_factors, bubble_factors_of, chip_chop, icm_equities, risk_premium
from core.poker.table import MOST_SEATS


def compute(options: Options) -> Report:
    players = _players(options.stacks, options.file)
    paid = parse_payouts(options.payouts)
    unit = all_in_big_blinds(players.stacks, players.in_big_blinds)
    chosen = players.find(options.hero) if options.hero and options.hero.strip() else players.hero
    chips, prizes = players.stacks, paid.prizes
    equities, chop = icm_equities(chips, prizes).tolist(), chip_chop(chips, prizes).tolist()
    notes = (*players.notes, *unit.notes, *paid.notes)
    data: dict[str, object] = {
        "stacks": list(chips),
        "names": [name or None for name in players.names],
        "payouts": list(prizes),
        "equities": equities,
        "chip_shares": (np.array(chips) / sum(chips)).tolist(),
        "chip_chop": chop,
        "hero": chosen,
    }
    if len(chips) <= MOST_SEATS:
        factors = bubble_factors(chips, prizes).tolist()
        data["bubble_factors"] = [[None if math.isnan(each) else each for each in row] for row in factors]
        data["risk_premiums"] = [[None if math.isnan(f) else risk_premium(f) for f in row] for row in factors]
        all_ins = [AllIn(i, j, factors[i][j]) for i, j in _table_match_ups(chips, chosen)]
    else:
        player = chosen if chosen is not None else _by_stack(chips)[np.count_nonzero(chips) // 2]
        rivals = _typical_rivals(chips, player)
        factors = bubble_factors_of(player, chips, prizes, rivals).tolist()
        all_ins = [AllIn(player, rival, factor) for rival, factor in zip(rivals, factors, strict=True)]
    all_ins = [all_in for all_in in all_ins if not math.isnan(all_in.bubble_factor)]
    return icm_report(Valuation(players, unit.value, paid, chosen, equities, chop, all_ins), notes, data)


def _players(stacks: str | None, file: bytes | None) -> StackList:
    if stacks is not None and file is not None:
        raise UserError("Give `stacks` or `file`, not both.")
    if file is not None:
        return read_stack_file(file)
    if stacks is None:
        raise UserError(f"Give `stacks`, or a CSV `file` of them. {HOW}")
    return parse_stacks(stacks)


def _by_stack(chips: tuple[float, ...], without: int | None = None) -> list[int]:
    """The players with chips, biggest first."""
    return sorted((i for i, stack in enumerate(chips) if stack and i != without), key=lambda i: -chips[i])


def _table_match_ups(chips: tuple[float, ...], hero: int | None) -> list[tuple[int, int]]:
    """The all-ins to show: hero against each rival or, with no hero, each against the biggest other stack."""
    if hero is not None:
        return [(hero, rival) for rival in range(len(chips)) if rival != hero]
    return [(player, rival) for player in range(len(chips)) for rival in _by_stack(chips, player)[:1]]


def _typical_rivals(chips: tuple[float, ...], player: int) -> list[int]:
    """The biggest, middle and shortest stacks only, because each rival means valuing the field twice more."""
    others = _by_stack(chips, player)
    return list(dict.fromkeys((others[0], others[len(others) // 2], others[-1]))) if others else []
