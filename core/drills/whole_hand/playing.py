"""Playing a hand on to hero's next decision. This is where streets are solved."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from core.drills.building_blocks import pick
from core.drills.from_seed import new_id
from core.drills.grading import TOSS_UP
from core.drills.scenario import Level, Scenario
from core.drills.solved_decision import scenario_of, streets_in_words
from core.drills.supply import format_of
from core.drills.syllabus import TOPICS
from core.drills.whole_hand.hand import Total, WholeHand, total_of
from core.poker.cards import show_cards
from core.poker.postflop.solution import Solution
from core.poker.street import Street
from core.pricing.postflop import SolvedStreet
from core.pricing.priced import CAREFUL, Effort, Priced, Unpriced
from core.pricing.solved_hand import SolvedHand
from core.text import plain

EFFORT = Effort(preflop_accuracy=CAREFUL.preflop_accuracy, street_seconds=0.4)
_LEVEL = Level.INTERMEDIATE
"""A hand's decisions are not picked for being hard, so none may earn an advanced rating."""
_STORY_LENGTH = 130
"""What a phone's question has room for. Earlier streets wait behind Details."""

Streets = Mapping[Street, SolvedStreet]


@dataclass(frozen=True)
class Step:
    hand: WholeHand
    scenario: Scenario | None
    """Hero's decision. None once the hand is over, or has gone where the solvers cannot follow."""
    streets: Streets
    """What has been solved, for the next step."""


def play_on(hand: WholeHand, flop: Solution | None, streets: Streets) -> Step:
    """`flop` is the solve that the hand was dealt from. Without it or `streets`, this only takes longer."""
    while hand.is_on_script and len(hand.moves) < len(hand.script) and hand.state.actor != hand.hero:
        hand = hand.after(hand.script[len(hand.moves)])
    if flop and hand.is_on_script and len(hand.moves) >= len(hand.script):
        start = hand.model_copy(update={"moves": hand.script}).state
        streets = {Street.FLOP: SolvedStreet(start, flop, ""), **streets}
    cards = {hand.hero: hand.hero_cards, hand.opponent: hand.opponent_cards}
    solved = SolvedHand(hand.state, cards, EFFORT, hand.rake, solved=streets)
    while not hand.is_over:
        state = hand.state
        if state.actor not in cards:
            hand = hand.after(None)
            continue
        solved.advance(state)
        priced = solved.price(explain=state.actor == hand.hero)
        if isinstance(priced, Unpriced):
            break
        if state.actor == hand.hero:
            # A copy leaves behind the equities that a street has cached, which are large.
            kept = {street: replace(each) for street, each in solved.streets.items()}
            return Step(hand, _scenario(hand, priced), kept)
        hand = hand.after(_mixed_move(hand, priced))
    return Step(hand, None, {})


def usual_move(hand: WholeHand, scenario: Scenario) -> Total:
    """What the equilibrium most often does at hero's decision, or what the script does."""
    if hand.is_on_script and len(hand.moves) < len(hand.script):
        return hand.script[len(hand.moves)]
    option = max(scenario.options, key=lambda option: (option.grade.points, option.frequency or 0))
    return total_of(option.action, option.to)


def _mixed_move(hand: WholeHand, priced: Priced) -> Total:
    rng = np.random.default_rng([hand.seed, len(hand.moves)])
    option = pick(rng, priced.options, (option.frequency for option in priced.options))
    return total_of(option.action, option.to)


def _scenario(hand: WholeHand, priced: Priced) -> Scenario:
    scenario, story = scenario_of(priced, level=_LEVEL), list(streets_in_words(priced.state))
    latest = next(
        (n for n in range(len(story)) if len(plain(" ".join(story[n:]))) <= _STORY_LENGTH), len(story) - 1
    )
    question = (
        f"You are {hand.table.names[hand.hero]} with **{show_cards(hand.hero_cards)}**. "
        f"All play the equilibrium.\n{' '.join(story[latest:])} **Your move?**"
    )
    earlier = (" ".join(story[:latest]),) if latest else ()
    rng = np.random.default_rng([hand.seed, *(round(100 * (total or 0)) for total in hand.moves)])
    return scenario.model_copy(
        update={
            "id": new_id(TOPICS[scenario.topic].prefix, rng),
            "concept": TOSS_UP if scenario.is_toss_up else scenario.concept,
            "question": question,
            "assumptions": (*earlier, *scenario.assumptions),
            "spot": scenario.spot | {"format": format_of(hand.table).value},
        }
    )
