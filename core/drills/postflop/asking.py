"""One hand at one solved decision as a scenario."""

import numpy as np
from pydantic import JsonValue

from core.drills.grading import GOOD_LOSS, grade_loss
from core.drills.postflop.narration import in_bb, short_story, whole_story
from core.drills.postflop.setting import Raises
from core.drills.postflop.solved_spot import Pick, SolvedSpot
from core.drills.postflop.topic import Moment, PostflopTopic
from core.drills.scenario import Option, Scenario, StatedRange
from core.drills.supply import Format
from core.explain.postflop.facts import HandFacts
from core.explain.postflop.reasons import LONGEST_REASON, deciding_reason
from core.explain.postflop.whole_range import strategy_figure
from core.explain.postflop.words import share
from core.explain.postflop.working import action_label, working
from core.figures import RangeFigure
from core.parsing.postflop_action import action_text
from core.poker.cards import CLASS_NAMES, COMBO_CLASS, COMBOS, card_names, show_cards
from core.poker.hand_kinds import HandKind
from core.poker.hand_state import HandState, Move
from core.poker.postflop.spot import after
from core.poker.ranges import Range, without_cards
from core.poker.table_figure import figure_of
from core.text import listed, percent

DOING = {
    Move.FOLD: "folding",
    Move.CHECK: "checking",
    Move.CALL: "calling",
    Move.BET: "betting",
    Move.RAISE: "raising",
}
_GROUPS = {
    "two pair or better": HandKind.TWO_PAIR,
    "top pair or an overpair": HandKind.TOP_PAIR,
    "a lower pair": HandKind.WEAK_PAIR,
    "a draw": HandKind.GUTSHOT,
    "only high cards": HandKind.BOARD_ONLY,
}
"""Each with its weakest kind."""
_NAMED_CLASSES = 12
_FOURTH_OPTION = 35
"""The characters that its line takes from the reason, in an answer on a phone."""


def ask(topic: PostflopTopic, spot: SolvedSpot, pick: Pick, combo: int, swap: int) -> Scenario:
    """`swap` renames the suits, so that a question seen before is not known at a glance."""
    facts, setting = spot.facts(pick, combo, swap), spot.setting.in_suits(swap)
    moment, story, state = Moment(setting, facts.decision), setting.story, setting.story.state
    for step in pick.line:
        state = after(state, step)
    hero, villain = state.actor, state.table.names[story.players[1 - facts.decision.player]]
    room = LONGEST_REASON - _FOURTH_OPTION * (len(pick.offered) > 3)
    scenario = Scenario(
        topic=topic.name,
        level=pick.level,
        concept=pick.concept,
        question=_question(moment, facts, state),
        assumptions=_assumptions(moment, facts, state, villain),
        ranges=(
            _stated(f"{villain}'s range", facts.decision.reach[1 - facts.decision.player], facts),
            _stated("Your range", facts.decision.reach[facts.decision.player], facts),
        ),
        ev_unit="bb",
        spot=_facts(spot, moment, facts),
        options=tuple(_option(topic, moment, facts, action, room) for action in pick.offered),
        reason=deciding_reason(facts, room=room),
        working=(*_beside_the_answer(topic, moment, facts, pick), *working(facts, "bb")),
        figure=figure_of(state, hero, card_names(facts.hand), in_big_blinds=True).model_copy(
            update={"captions": (_table(moment),)}
        ),
        answer_figure=strategy_figure(facts.decision, "How your range plays", facts.hand, "bb"),
    )
    return topic.finished(scenario, moment, facts)


def _table(moment: Moment) -> str:
    story = moment.setting.story
    return f"{'Cash game' if story.format is Format.CASH else 'Tournament'}, {story.depth}bb deep"


def _question(moment: Moment, facts: HandFacts, state: HandState) -> str:
    opponent = moment.setting.opponent
    against = f"{opponent.described} who {opponent.habit}" if opponent else "the equilibrium"
    ask = f"You play **{show_cards(facts.hand)}** against {against}. **Your move?**"
    return "\n".join((*short_story(state, state.actor), ask))


def _assumptions(moment: Moment, facts: HandFacts, state: HandState, villain: str) -> tuple[str, ...]:
    setting, story = moment.setting, moment.setting.story
    stakes = "no ante" if story.format is Format.CASH else "a big-blind ante, far from the money"
    raises = {Raises.USUAL: "to 3x", Raises.SMALL: f"to {Raises.SMALL}", Raises.ALL_IN: "all-in"}[
        setting.raises
    ]
    plays = "plays the equilibrium: the solver's strategy, which cannot be exploited"
    if setting.opponent:
        plays = (
            f"is a lock on the solver: {setting.opponent.described} who {setting.opponent.habit} on this "
            "street, and otherwise plays the equilibrium"
        )
    quick = " River betting is estimated." if facts.solution.approximate else ""
    return (
        f"{_table(moment)}, {story.seats} players, {stakes}. {whole_story(state, state.actor)}",
        f"The {moment.street} began with {in_bb(moment.pot)} in the pot and {in_bb(story.stack)} behind. "
        f"You act {'last' if facts.decision.player else 'first'}.",
        f"{villain} {plays}. Both ranges are what the solver would hold after this action.",
        f"{villain} has {_make_up(facts)}.",
        f"The solver may bet {listed([percent(bet, 0) for bet in setting.bets]).replace(' and ', ' or ')} of "
        f"the pot and raise {raises}. A size that it hardly uses has no button.{quick}",
    )


def _make_up(facts: HandFacts) -> str:
    """The opponent's range by strength, with hero's cards removed."""
    groups = np.searchsorted(list(_GROUPS.values()), facts.kinds)
    shares = np.bincount(groups, facts.opponent.weights, len(_GROUPS))
    return listed(
        [f"{name} {share(part)}" for name, part in zip(_GROUPS, shares, strict=True) if part >= 0.005]
    )


def _stated(title: str, reach: Range, facts: HandFacts) -> StatedRange:
    combos = np.bincount(COMBO_CLASS, reach)
    heights = combos / np.maximum(
        np.bincount(COMBO_CLASS, without_cards(np.ones(len(COMBOS)), facts.board)), 1
    )
    commonest = [CLASS_NAMES[index] for index in np.argsort(-combos)[:_NAMED_CLASSES] if combos[index] > 1e-3]
    return StatedRange(
        figure=RangeFigure(
            title=title,
            weights=tuple((heights / heights.max()).round(2).tolist()),
            caption=f"On {' '.join(card_names(facts.board))}, after the action so far",
        ),
        text=f"{title} most often holds `{', '.join(commonest)}`.",
    )


def _facts(spot: SolvedSpot, moment: Moment, facts: HandFacts) -> dict[str, JsonValue]:
    arguments = moment.setting.arguments(facts.solution.spot) | {"hand": "".join(card_names(facts.hand))}
    if facts.line:
        arguments["action"] = action_text(facts.decision.state)
    return {
        "hand": [*card_names(facts.hand)],
        "board": [*card_names(facts.board)],
        "street": moment.street.value,
        "pot": moment.pot,
        "bet": moment.bet,
        "stack": spot.story.stack,
        "blinds": "0.5/1",
        "in_position": bool(facts.decision.player),
        "opponent": moment.style.value if moment.style else "standard",
        "format": spot.format.value,
        "source": spot.id,
        "solver": "postflop",
        "arguments": {**arguments},
    }


def _option(topic: PostflopTopic, moment: Moment, facts: HandFacts, action: int, room: int) -> Option:
    """A picked hand has no loss between a trace and the solver's margin, so it is best or an error."""
    decision, loss = facts.decision, facts.loss(action) / moment.pot
    grade = grade_loss(loss, GOOD_LOSS)
    move, right = decision.steps[action].move, decision.steps[facts.main].move
    explanation = deciding_reason(facts, action, room)
    if grade.is_right and not facts.is_sound(action):
        explanation = f"Too close to the best to be an error, though the solver passes it over. {explanation}"
    return Option.model_validate(
        {
            "label": action_label(decision, action, "bb"),
            "ev": round(float(facts.evs[action]), 3),
            "loss": loss,
            "grade": grade,
            "explanation": explanation,
            "mistake": None if grade.is_right else topic.mistake(moment, facts, move, right),
            "frequency": round(float(facts.frequencies[action]), 2),
            "action": decision.names[action],
            "to": decision.state.current_bet if move is Move.CALL else decision.steps[action].to,
        }
    )


def _beside_the_answer(topic: PostflopTopic, moment: Moment, facts: HandFacts, pick: Pick) -> list[str]:
    """What the rule of thumb says and, against a lock, what the equilibrium does."""
    rule = topic.rule(moment, facts.combo)
    if rule is None:
        verdict = "It leaves this hand open."
    elif rule in pick.right:
        verdict = "It holds here."
    else:
        verdict = f"It fails here: {DOING[facts.decision.steps[facts.main].move]} earns more."
    lines = [f"**Rule of thumb:** {topic.advice(moment, facts.combo)}. {verdict}"]
    if pick.usual and (opponent := moment.setting.opponent):
        lines.append(
            f"**The exploit:** against the equilibrium, {DOING[pick.usual]} would be fine. It is an error "
            f"against someone who {opponent.habit}."
        )
    return lines
