"""Dealing a push/fold spot: a fresh table, solved on the spot, and a hand near the edge of its range."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from core.drills.all_in.spot import AllInSpot
from core.drills.all_in.tags import CONCEPTS, concept_of, topic_of
from core.drills.building_blocks import blind_level, pick, retry, share_above
from core.drills.scenario import Level, Scenario
from core.drills.tournament_table import USUAL_ANTES, deal_antes, deal_stack
from core.poker.cards import CLASS_SIZES, COMBO_CLASS, COMBOS
from core.poker.mratio import OPEN_SHOVE_BIG_BLINDS, SHOVE_OR_FOLD_BIG_BLINDS
from core.poker.payouts import PRESETS
from core.poker.pushfold.game import Game, Lock, Node
from core.poker.pushfold.solver import Solution, solve
from core.poker.pushfold.tree import Floats, tree_for
from core.poker.ranges import class_weights, top_range

# The worse option's loss as a share of the pot. The lower ends leave room for the solver's error.
_GAPS = {Level.BEGINNER: (0.2, 1.0), Level.INTERMEDIATE: (0.12, 0.35), Level.ADVANCED: (0.09, 0.2)}
# How often each number of seats from two to nine comes up.
_SEAT_ODDS = {
    Level.BEGINNER: (1, 1, 0, 0, 6, 2, 2, 0),
    Level.INTERMEDIATE: (1, 1, 1, 1, 5, 3, 3, 2),
    Level.ADVANCED: (1, 1, 1, 1, 4, 3, 4, 3),
}
# Nobody should be asked to face an all-in that the opponent would hardly ever make.
_RAREST_RANGE = 0.03
_POOL = 1000


@dataclass(frozen=True)
class Setting:
    game: Game
    locks: tuple[Lock, ...] = ()
    node: Node | None = None
    """The decision to ask about, if only one will do."""


def deal_spot(
    rng: np.random.Generator,
    topic: str,
    level: Level,
    concept: str | None,
    deal_setting: Callable[[np.random.Generator, Level, str], Setting],
) -> Scenario:
    """The answer is chosen first, so that neither button is right more often than the other."""
    wanted = concept or pick(rng, CONCEPTS[topic])
    all_in = bool(rng.integers(2))

    def attempt() -> AllInSpot | None:
        setting = deal_setting(rng, level, wanted)
        game = setting.game
        nodes = [
            node
            for node in ([setting.node] if setting.node else tree_for(game.seats).nodes)
            if (len(node) < 3 or wanted == "overcall")
            and (topic_of(game, node), concept_of(game, node, bool(setting.locks))) == (topic, wanted)
            and _is_all_in_or_fold(game, node)
        ]
        return (
            _deal_hand(rng, solve(game, setting.locks, quick=True), nodes, level, all_in) if nodes else None
        )

    return retry(attempt).scenario(level)


def _is_all_in_or_fold(game: Game, node: Node) -> bool:
    """Whether that is the real choice. A deeper opener would raise small, and a deeper caller just call."""
    opener, *callers = (game.effective_stack(node[: size + 1]) / game.blinds.big for size in range(len(node)))
    return opener <= SHOVE_OR_FOLD_BIG_BLINDS and max(callers, default=0) <= OPEN_SHOVE_BIG_BLINDS


def _deal_hand(
    rng: np.random.Generator, solution: Solution, nodes: Sequence[Node], level: Level, all_in: bool
) -> AllInSpot | None:
    odds = {node: _hand_odds(solution, node, level, all_in) for node in nodes}
    usable = [
        node
        for node in nodes
        if odds[node].any()
        and all(solution.share(node[:size]) >= _RAREST_RANGE for size in range(1, len(node)))
    ]
    if not usable:
        return None
    # A table has many more calls than shoves: this gives the two kinds an even chance.
    kinds = [len(node) for node in usable]
    node = pick(rng, usable, [1 / kinds.count(kind) for kind in kinds])
    cards = pick(rng, COMBOS.tolist(), odds[node][COMBO_CLASS])
    return AllInSpot(solution, node, tuple(sorted(cards, reverse=True)), currency="$")


def _hand_odds(solution: Solution, node: Node, level: Level, all_in: bool) -> Floats:
    """[class]: how readily each is dealt.

    The rule of thumb is to play the top of one fixed ranking of hands. Beginners get hands for which it
    holds. Advanced players get more of those for which it fails, or on which chips and prizes disagree.
    """
    game, index = solution.game, solution.tree.index[node]
    gap = solution.gains[index] * game.blinds.big / game.pot * (1 if all_in else -1)
    least, most = _GAPS[level]
    odds: Floats = ((least < gap) & (gap < most) & (solution.weights(node) == all_in)).astype(np.float64)
    surprising = (share_above(CLASS_SIZES.astype(np.float64)) < solution.share(node)) != all_in
    if level is Level.BEGINNER:
        odds[surprising] = 0
    elif level is Level.ADVANCED and odds.any():
        odds[surprising | ((solution.chip_gains[index] > 0) != all_in)] *= 4
    return odds


def deal_game(
    rng: np.random.Generator,
    depths: Sequence[tuple[float, float]],
    payouts: tuple[float, ...] = (),
    elsewhere: int = 0,
) -> Game:
    """A table with a stack from each span of big blinds, the last `elsewhere` of them at other tables."""
    small, big = blind_level(rng, lowest=100)
    seats = len(depths) - elsewhere
    # Most rooms drop or halve the big-blind ante for the last few players.
    blinds = deal_antes(rng, small, big, (1, 1, 0) if seats < 4 else USUAL_ANTES)
    stacks = tuple(deal_stack(rng, big, span) for span in depths)
    return Game(stacks[:seats], blinds, payouts, stacks[seats:])


def deal_ordinary_game(rng: np.random.Generator, level: Level, with_prizes: bool) -> Game:
    """Short stacks among deeper ones, and now and then a very short one. Prizes are never on the bubble."""
    fewest = 3 if with_prizes else 2
    seats = pick(rng, range(fewest, 10), _SEAT_ODDS[level][fewest - 2 :])
    depths = [pick(rng, ((3, 6), (6, 10), (10, 35)), (1, 3, 3)) for _ in range(seats)]
    structures = [name for name in ("sng", "mtt-27", "mtt-90") if len(PRESETS[name]) != seats - 1]
    return deal_game(rng, depths, prize_money(pick(rng, structures)) if with_prizes else ())


def prize_money(preset: str) -> tuple[float, ...]:
    return tuple(share * _POOL // 100 for share in PRESETS[preset])


def top_hands(share: float) -> tuple[float, ...]:
    """A lock's weights."""
    return tuple(class_weights(top_range(share)).tolist())
