"""Reads the stacks, prizes and bounties, and values each stack and the all-ins between them."""

import math
from dataclasses import replace

import numpy as np

from core.calculators.icm import Options
from core.calculators.icm.report import icm_report
from core.calculators.icm.valuation import AllIn, Valuation
from core.errors import UserError
from core.messages.report import Report
from core.parsing.amounts import Understood, all_in_big_blinds, parse_amount
from core.parsing.blinds import parse_blinds
from core.parsing.stack_file import read_stack_file
from core.parsing.stack_list import HOW, StackList
from core.parsing.stacks import parse_stacks
from core.parsing.tournament import with_stakes
from core.poker.icm import chip_chop, risk_premium
from core.poker.table import MOST_SEATS, Blinds, Table
from core.poker.worth import all_in_factors, bubble_factors, worth
from core.text import plain


def compute(options: Options) -> Report:
    players = _players(options)
    level = parse_blinds(options.blinds) if options.blinds else Understood(Blinds(0.5, 1))
    unit = Understood(False) if options.blinds else _in_big_blinds(players, options.average)
    chips = players.in_chips(level.value.big)
    stakes = with_stakes(
        Table(chips, level.value),
        payouts=options.payouts,
        bounties=options.bounties,
        knockout=options.knockout,
        left=options.left,
        average=options.average,
    )
    table = stakes.table
    if stakes.payouts is None:
        raise UserError("The payouts are missing. Type them from first place down, like `50/30/20`.")
    if options.deal and (table.others or table.seats > MOST_SEATS):
        raise UserError(f"A deal needs every player left in `stacks`, and {MOST_SEATS} of them at most.")
    hero = players.find(options.hero) if options.hero and options.hero.strip() else players.hero
    hero = 0 if table.seats == 1 else hero
    prize_table = replace(table, bounties=(), other_bounties=0)
    equities = worth(table, chips).tolist()
    prize_equities = worth(prize_table, chips).tolist() if table.bounties else equities
    chop = chip_chop(chips + table.others, table.payouts)[: table.seats].tolist()
    notes = (*players.notes, *level.notes, *unit.notes, *stakes.notes)
    data: dict[str, object] = {
        "stacks": list(chips),
        "names": [name or None for name in players.names],
        "payouts": list(table.payouts),
        "equities": equities,
        "chip_shares": (np.array(chips) / table.chips_in_play).tolist(),
        "chip_chop": chop,
        "hero": hero,
        "left": len(table.prizes),
        "notes": [plain(note) for note in notes],
    }
    if table.bounties:
        data["bounties"], data["knockouts"] = list(table.bounties), list(table.knockouts)
        data["prize_equities"] = prize_equities
    if table.seats <= MOST_SEATS:
        every = bubble_factors(table)
        data["bubble_factors"] = [[None if math.isnan(f) else f for f in row] for row in every.tolist()]
        data["risk_premiums"] = [
            [None if math.isnan(f) else risk_premium(f) for f in row] for row in every.tolist()
        ]
    pairs = _match_ups(chips, hero)
    factors = all_in_factors(table, pairs).tolist()
    without = all_in_factors(prize_table, pairs).tolist() if table.bounties else factors
    all_ins = [AllIn(*pair, *both) for pair, *both in zip(pairs, factors, without, strict=True)]
    result = Valuation(
        table=table,
        players=players,
        payouts=stakes.payouts,
        in_big_blinds=unit.value,
        knows_blinds=unit.value or bool(options.blinds),
        hero=hero,
        equities=equities,
        prize_equities=prize_equities,
        chip_chop=chop,
        all_ins=[all_in for all_in in all_ins if not math.isnan(all_in.bubble_factor)],
        against_the_field=_against_the_field(table),
    )
    return icm_report(result, options.deal, notes, data)


def _players(options: Options) -> StackList:
    if options.stacks is not None and options.file is not None:
        raise UserError("Give `stacks` or `file`, not both.")
    if options.file is not None:
        return read_stack_file(options.file)
    if options.stacks is None:
        raise UserError(f"Give `stacks`, or a CSV `file` of them. {HOW}")
    players = parse_stacks(options.stacks, fewest=1 if options.left else 2)
    if len(players.stacks) == 1 and not options.average:
        raise UserError("One stack needs the `average` too, like `45k`, or the other players' stacks.")
    return players


def _in_big_blinds(players: StackList, average: str | None) -> Understood[bool]:
    """With no blinds given, the stacks and the average must share one unit."""
    means = [parse_amount(average, "average stack").value] if average else []
    return all_in_big_blinds(
        (*players.stacks, *(mean.value for mean in means)),
        (*players.in_big_blinds, *(mean.unit == "bb" for mean in means)),
    )


def _against_the_field(table: Table) -> float | None:
    if table.seats > 1 or not table.others:
        return None
    # The unlisted players are assumed to carry the same bounty.
    pair = replace(
        table,
        stacks=(*table.stacks, table.others[0]),
        others=table.others[1:],
        bounties=table.bounties * 2,
        other_bounties=table.other_bounties - sum(table.bounties),
    )
    factor = float(all_in_factors(pair, [(0, 1)])[0])
    return None if math.isnan(factor) else factor


def _match_ups(chips: tuple[float, ...], hero: int | None) -> list[tuple[int, int]]:
    """The all-ins to show: hero against each rival or, with no hero, each against the biggest other stack.

    Past one table, the rivals are the biggest, middle and shortest stacks, since each means valuing the
    field twice more.
    """
    players = range(len(chips))
    by_stack = sorted((i for i in players if chips[i]), key=lambda i: -chips[i])
    if len(chips) > MOST_SEATS:
        player = by_stack[len(by_stack) // 2] if hero is None else hero
        others = [i for i in by_stack if i != player]
        rivals = dict.fromkeys((others[0], others[len(others) // 2], others[-1])) if others else {}
        return [(player, rival) for rival in rivals]
    if hero is not None:
        return [(hero, rival) for rival in players if rival != hero]
    return [(player, rival) for player in players for rival in [i for i in by_stack if i != player][:1]]
