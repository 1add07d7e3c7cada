"""Solving new spots from a seed: a flop, and some turns and rivers that follow from it.

The ranges come from the preflop solver, and on later streets from the solution of the street before.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

import numpy as np

from core.drills.building_blocks import deal_cards, pick, retry
from core.drills.postflop.choosing import choose, confirmed
from core.drills.postflop.dealing import POSTFLOP_TOPICS, rules_of
from core.drills.postflop.setting import COMMITTED, RAISE_SIZE, Opponent, Raises, Setting, Style, in_steps
from core.drills.postflop.solved_spot import Pick, SolvedSpot
from core.drills.postflop.story import Story
from core.drills.postflop.topic import Moment
from core.drills.scenario import Level
from core.drills.supply import Format
from core.parsing.postflop_locks import parse_habits
from core.poker.cards import RANKS, Card, rank_of
from core.poker.hand_state import Move
from core.poker.postflop.habits import from_line, locks_for
from core.poker.postflop.solution import Solution
from core.poker.postflop.spot import CALL, CHECK, OOP, Line, Spot
from core.poker.preflop_solver.solving import solve_line
from core.poker.ranges import Range, range_of_classes, without_cards
from core.poker.street import Street

Ranges = tuple[Range, Range]
_Pots = dict[tuple[tuple[str, ...], str], int]
"""Who raises and who calls, and how often that pot is dealt."""
_Solved = tuple[Setting, Solution, tuple[Pick, ...]]

_TABLES = {
    Format.CASH: ((6, 100),),
    Format.TOURNAMENT: ((8, 20), (8, 25), (9, 25), (8, 30), (6, 30), (8, 40), (9, 40), (8, 50), (8, 60)),
}
"""Seats, and stacks in big blinds."""
_NARROW_POTS: _Pots = {
    (("CO",), "BTN"): 2,
    (("HJ",), "BTN"): 1,
    (("UTG",), "BTN"): 2,
    (("BTN", "SB"), "BTN"): 2,
    (("BTN", "BB"), "BTN"): 2,
    (("CO", "SB"), "CO"): 1,
    (("CO", "BTN"), "CO"): 2,
    (("HJ", "CO"), "HJ"): 1,
}
_POTS: _Pots = {
    (("BTN",), "BB"): 5,
    (("CO",), "BB"): 4,
    (("HJ",), "BB"): 2,
    (("UTG",), "BB"): 3,
    (("SB",), "BB"): 3,
    **_NARROW_POTS,
}
_SEVERAL_BETS = {
    Street.FLOP: ((0.33, 0.75),),
    Street.TURN: ((0.33, 0.75), (0.5, 1.0), (0.66, 1.25)),
    Street.RIVER: ((0.33, 0.75, 1.5), (0.5, 1.25), (0.33, 1.0)),
}
_ONE_BET = {
    Street.FLOP: (0.5, 0.66, 0.75),
    Street.TURN: (0.5, 0.66, 0.75, 1.0),
    Street.RIVER: (0.5, 0.75, 1.0),
}
_ONE_BET_SHARE = 0.55
_BIG_BETS, _BIG_BET_FLOPS = (0.75, 1.0, 1.0), 4
_FLOPS_COMPARED = 4
_NEXT_CARDS = {Street.FLOP: 2, Street.TURN: 2, Street.RIVER: 0}
_LOCKED_SHARE = {Street.FLOP: 0.8, Street.TURN: 1, Street.RIVER: 0.4}
ACCURACY = {Street.FLOP: 0.005, Street.TURN: 0.005, Street.RIVER: 0.001}
"""As the calculator's."""
_CHECKS = {Street.FLOP: 3, Street.TURN: 3, Street.RIVER: 10}
"""Picks face a solve this many times finer. Which hands bluff a river settles late, and decides the blockers;
so does the play after a bet that is seldom made, which the exploit of a lock leans on."""
_FEWEST_COMBOS = {Street.PREFLOP: 45, Street.TURN: 15, Street.RIVER: 10}
_SHORTEST = 0.6
"""Pots behind."""
_COMMON_LINE = 0.03
_BET_CALLED_ODDS = 3
"""How much oftener than by chance a line is followed where the last aggressor bets again."""


def make_spots(seed: int, format: Format | None = None) -> list[SolvedSpot]:
    """The first is a flop. Within a release, the same arguments give the same spots."""
    rng = np.random.default_rng(seed)
    dealt = format or pick(rng, Format)
    story, ranges = retry(lambda: _deal_pot(rng, dealt, _POTS))
    solved = chain(
        _solve_onwards(rng, story.continued((), _deal_flop(rng)), ranges), _solve_big_bet_flops(rng, dealt)
    )
    spots = []
    for number, (setting, solution, picks) in enumerate(solved):
        spot = solution.spot
        if picks and (setting.opponent or spot.street is not Street.FLOP):
            picks = confirmed(
                picks, solution, solve_finer(setting, spot, picks[0].line, _CHECKS[spot.street])
            )
        if picks or not number:
            spots.append(SolvedSpot.of(seed, number, setting, solution, picks))
    return spots


def solve_finer(setting: Setting, spot: Spot, line: Line, times: float) -> Solution:
    """The spot again, this many times more accurately. Any lock is exploited from `line`."""
    from core.poker.postflop.solver import solve

    accuracy, opponent = ACCURACY[spot.street] / times, setting.opponent
    equilibrium = solve(replace(spot, locks=()), accuracy)
    return (
        best_reply(equilibrium, opponent.lock, opponent.player, line, accuracy) if opponent else equilibrium
    )


def preflop_ranges(story: Story) -> Ranges | None:
    """For a story without a board. None if the solver hardly plays that way."""
    solution = solve_line(story.game, story.state)
    if solution.rare:
        return None
    oop, ip = (range_of_classes(solution.ranges(story.state)[seat]) for seat in story.players)
    return oop, ip


def solve_setting(setting: Setting, ranges: Ranges) -> Solution:
    """The equilibrium, whatever the setting's opponent."""
    from core.poker.postflop.solver import solve

    spot = setting.spot(*(in_steps(without_cards(each, setting.story.board)) for each in ranges))
    return solve(spot, ACCURACY[spot.street])


def best_reply(equilibrium: Solution, lock: str, villain: int, line: Line, accuracy: float) -> Solution:
    """The play that exploits the lock, for the hands that the equilibrium brings down the line."""
    from core.poker.postflop.solver import exploit

    spot = equilibrium.spot
    habits = [each.habit for each in parse_habits(lock, spot.board, villain)]
    locked = replace(spot, locks=locks_for(equilibrium, habits))
    return from_line(exploit(locked, 1 - villain, accuracy), equilibrium, line, 1 - villain)


def _deal_pot(rng: np.random.Generator, format: Format, pots: _Pots) -> tuple[Story, Ranges] | None:
    seats, depth = pick(rng, _TABLES[format])
    story = Story(format=format, seats=seats, depth=depth).raised_and_called(*pick(rng, pots, pots.values()))
    if story.stack < story.state.pot or (ranges := preflop_ranges(story)) is None:
        return None
    return (story, ranges) if _is_playable(story, ranges) else None


def _deal_flop(rng: np.random.Generator) -> tuple[Card, ...]:
    return tuple(sorted(deal_cards(rng, 3), reverse=True))


def _distance_from_low_run(flop: tuple[Card, ...]) -> int:
    return sum(abs(rank_of(card) - RANKS.index(rank)) for card, rank in zip(flop, "876", strict=True))


def _is_playable(story: Story, ranges: Ranges) -> bool:
    live = [without_cards(weights, story.board) for weights in ranges]
    wide = all(weights.sum() > _FEWEST_COMBOS[story.state.street] * weights.max() for weights in live)
    return wide and story.stack >= _SHORTEST * story.state.pot


def _deal_sizes(rng: np.random.Generator, story: Story) -> Setting:
    street = story.state.street
    if rng.random() > _ONE_BET_SHARE:
        return Setting(story=story, bets=pick(rng, _SEVERAL_BETS[street]))
    return _with_one_bet(story, pick(rng, _ONE_BET[street]))


def _with_one_bet(story: Story, bet: float) -> Setting:
    share_of_stack = bet * story.state.pot / story.stack
    if share_of_stack > COMMITTED:
        return Setting(story=story, bets=(bet,))
    commits = RAISE_SIZE * share_of_stack > COMMITTED
    return Setting(story=story, bets=(bet,), raises=Raises.ALL_IN if commits else Raises.SMALL)


def _solve(rng: np.random.Generator, setting: Setting, ranges: Ranges) -> _Solved:
    solution = solve_setting(setting, ranges)
    return setting, solution, choose(rng, list(map(rules_of, POSTFLOP_TOPICS)), setting, solution, solution)


def _solve_big_bet_flops(rng: np.random.Generator, format: Format) -> Iterator[_Solved]:
    """On most flops a bet and a check are too close for a beginner's question. A big bet into a narrow range
    is the exception: on a low run out of position, or in position with a pair under high cards.
    """
    for _ in range(_BIG_BET_FLOPS):
        story, ranges = retry(lambda: _deal_pot(rng, format, _NARROW_POTS))
        flops = [_deal_flop(rng) for _ in range(_FLOPS_COMPARED)]
        is_low = story.aggressor(Street.PREFLOP) == OOP
        flop = min(flops, key=_distance_from_low_run) if is_low else max(flops)
        story = story.continued((), flop)
        setting, solution, picks = _solve(rng, _with_one_bet(story, pick(rng, _BIG_BETS)), ranges)
        if any(each.topic in ("c-bet", "semi-bluff") and each.level is Level.BEGINNER for each in picks):
            yield setting, solution, picks
            yield from _solve_locked(rng, setting, solution)


def _solve_onwards(rng: np.random.Generator, story: Story, ranges: Ranges) -> Iterator[_Solved]:
    setting, solution, picks = _solve(rng, _deal_sizes(rng, story), ranges)
    yield setting, solution, picks
    yield from _solve_locked(rng, setting, solution)
    lines = _lines_onward(story, solution)
    for card in deal_cards(rng, _NEXT_CARDS[solution.spot.street], story.board) if lines else ():
        line = pick(rng, lines, lines.values())
        later, (oop, ip) = story.continued(line, [card]), solution.reach(line)
        if _is_playable(later, (oop, ip)):
            yield from _solve_onwards(rng, later, (oop, ip))


def _solve_locked(rng: np.random.Generator, setting: Setting, equilibrium: Solution) -> Iterator[_Solved]:
    """For each topic with locks, one of its decisions against each of them.

    Only where there is one bet size: a habit takes no notice of size, so the exploit would be an extreme one.
    """
    if setting.raises is Raises.USUAL:
        return
    street = equilibrium.spot.street
    moments = [Moment(setting, equilibrium.at(line)) for line in equilibrium.lines]
    for topic in map(rules_of, POSTFLOP_TOPICS):
        asked = [each.decision for each in moments if topic.habits and topic.asks(each)]
        for style, habit in topic.habits.items() if asked else ():
            # A lock lasts one street, and nobody is a calling station on the flop alone.
            if (style, street) != (Style.STATION, Street.FLOP) and rng.random() < _LOCKED_SHARE[street]:
                decision = pick(rng, asked, (each.chance for each in asked))
                opponent = Opponent(style=style, habit=habit, player=1 - decision.player, topic=topic.name)
                locked = setting.model_copy(update={"opponent": opponent})
                solution = best_reply(
                    equilibrium, opponent.lock, opponent.player, decision.line, ACCURACY[street]
                )
                picks = choose(rng, [topic], locked, solution, equilibrium)
                yield locked, solution, tuple(each for each in picks if each.line == decision.line)


def _lines_onward(story: Story, solution: Solution) -> dict[Line, float]:
    """The usual ways for a street to end without a raise or a fold, and the odds of following each."""
    aggressor = story.aggressor(Street.PREFLOP)
    odds = {}
    for line in solution.lines:
        decision, moves = solution.at(line), [step.move for step in line]
        if not moves or Move.RAISE in moves:
            continue
        whole = (*line, CALL if Move.BET in moves else CHECK)
        share = decision.chance * decision.frequencies[decision.steps.index(whole[-1])]
        if share >= _COMMON_LINE:
            bets_again = Move.BET in moves and decision.player != aggressor
            odds[whole] = share * (_BET_CALLED_ODDS if bets_again else 1)
    return odds
