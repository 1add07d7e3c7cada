"""Which hands of a solved street make a fair question, and for which level.

Every option of such a hand is either clearly right or an error by more than the solver's margin, so that no
grade hangs on the solver's noise.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from core.drills.building_blocks import shuffled
from core.drills.grading import CLEAR_LOSS, GOOD_LOSS
from core.drills.postflop.setting import Setting, Style
from core.drills.postflop.solved_spot import Pick
from core.drills.postflop.topic import Moment, PostflopTopic, Strength
from core.drills.scenario import Level
from core.poker.hand_state import Move
from core.poker.postflop.margins import UNCOMMON_LINE, margin
from core.poker.postflop.solution import Decision, Solution

# Losses, as shares of the pot before the bet being faced.
RIGHT_LOSS = 0.02
_CUSHION = 0.005
"""More than storing an EV rounds away."""
_CLOSE = 0.06
"""Beyond the margin: an advanced spot's nearest error is within this."""
_INTERMEDIATE_LOSS, _BEGINNER_LOSS = 0.30, 0.80
"""A hand whose every error loses more is too obvious for the level."""

_NEVER = 0.01
"""The most that a hand may take an error, or an action that has no button."""
_LEAST_REACH = 0.2
"""Of the heaviest hand at the decision."""
_MOST_OPTIONS = 4


def choose(
    rng: np.random.Generator,
    topics: Iterable[PostflopTopic],
    setting: Setting,
    solution: Solution,
    equilibrium: Solution,
) -> tuple[Pick, ...]:
    """The two solutions are the same one unless the setting locks the opponent."""
    picks: list[Pick] = []
    for line in solution.lines:
        moment, usual = Moment(setting, solution.at(line)), equilibrium.at(line)
        if min(moment.decision.chance, usual.chance) < UNCOMMON_LINE:
            continue
        if setting.opponent and setting.opponent.player == usual.player:
            continue
        for topic in topics:
            if topic.asks(moment):
                hands = defaultdict(list)
                for pick, combo in _fair_hands(topic, moment, usual, margin(solution, line) / moment.pot):
                    hands[pick].append(combo)
                picks += [
                    pick._replace(combos=tuple(shuffled(rng, combos)[: topic.hands_a_pick]))
                    for pick, combos in hands.items()
                ]
    return tuple(picks)


def confirmed(picks: Iterable[Pick], solution: Solution, finer: Solution) -> tuple[Pick, ...]:
    """Without the hands that a more accurate solve would grade otherwise."""
    kept = []
    for pick in picks:
        losses, finer_losses = (
            (ev.max(axis=0) - ev)[list(pick.offered)] / solution.spot.pot
            for ev in (solution.at(pick.line).ev, finer.at(pick.line).ev)
        )
        agrees = np.where(
            losses > GOOD_LOSS, finer_losses > GOOD_LOSS + RIGHT_LOSS, finer_losses <= 2 * RIGHT_LOSS
        )
        kept.append(pick._replace(combos=tuple(combo for combo in pick.combos if agrees[:, combo].all())))
    return tuple(pick for pick in kept if pick.combos)


def _fair_hands(
    topic: PostflopTopic, moment: Moment, usual: Decision, error: float
) -> Iterator[tuple[Pick, int]]:
    decision, offered = moment.decision, topic.offered(Moment(moment.setting, usual))
    if not 2 <= len(offered) <= _MOST_OPTIONS:
        return
    # [option, combo]
    losses, usual_losses = (
        (each.ev.max(axis=0) - each.ev)[list(offered)] / moment.pot for each in (decision, usual)
    )
    was_right = usual_losses <= RIGHT_LOSS
    is_right, is_error = losses <= RIGHT_LOSS, losses > error + _CUSHION
    reach = decision.reach[decision.player]
    is_fair = (
        (is_right | is_error).all(axis=0)
        & is_error.any(axis=0)
        & ((decision.strategy[list(offered)] * is_right).sum(axis=0) >= 1 - _NEVER)
        & (reach >= _LEAST_REACH * reach.max())
    )
    for combo in np.flatnonzero(is_fair).tolist():
        moves = [decision.steps[action].move for action in np.compress(is_right[:, combo], offered)]
        # A lock is there to teach an exploit, so it must turn some right play into an error.
        spoilt = [decision.steps[action].move for action in np.compress(was_right[:, combo], offered)]
        otherwise = next((move for move in spoilt if move not in moves), None)
        if (moment.style and not otherwise) or (concept := topic.concept(moment, combo)) is None:
            continue
        # A lock lasts one street, so a bluff can profit from a station's later folds. That is no lesson.
        is_unpaired = moment.strength(combo) in (Strength.DRAW, Strength.WEAK)
        if moment.style is Style.STATION and is_unpaired and {Move.BET, Move.RAISE} & set(moves):
            continue
        rule, nearest = topic.rule(moment, combo), losses[is_error[:, combo], combo].min()
        rule_fails = rule is not None and rule not in moves
        is_plain = len(moves) == 1 and not rule_fails and bool(rule or moment.style)
        suits = {
            Level.BEGINNER: is_plain
            and max(CLEAR_LOSS + _CUSHION, error + _CLOSE) < nearest <= _BEGINNER_LOSS,
            Level.INTERMEDIATE: not rule_fails and error + _CLOSE / 3 < nearest <= _INTERMEDIATE_LOSS,
            Level.ADVANCED: nearest <= (_INTERMEDIATE_LOSS if rule_fails else error + _CLOSE),
        }
        right = tuple(dict.fromkeys(moves))
        for level in filter(suits.get, Level):
            yield Pick(topic.name, level, concept, right, decision.line, offered, otherwise, ()), combo
