"""Semi-bluffs: fold, call or raise with a draw, on the flop or turn."""

from collections import Counter

from core.drills.drawing_hands import four_to_a_straight
from core.drills.postflop.dealing import dealer
from core.drills.postflop.setting import Raises, Style
from core.drills.postflop.topic import Moment, PostflopTopic
from core.drills.scenario import Level, Scenario
from core.explain.postflop.facts import HandFacts
from core.explain.postflop.raise_split import RaiseSplit
from core.explain.postflop.reasons import LONGEST_REASON
from core.explain.postflop.words import share
from core.poker import odds
from core.poker.cards import rank_of, suit_of
from core.poker.draws import read_draws
from core.poker.hand_kinds import HandKind
from core.poker.hand_state import Move
from core.poker.hand_wording import draw_name
from core.poker.street import Street
from core.text import number, percent, signed

CONCEPTS = {
    "combo": "Combo draws",
    "flush": "Flush draws",
    "open-ended": "Open-ended straight draws",
    "gutshot": "Gutshots",
}
MISTAKES = {
    "calling-every-draw": "you call with draws that are not worth the price",
    "never-semi-bluffing": "you just call with draws that gain more by raising",
    "folding-good-draws": "you fold draws that are worth playing",
    "raising-gutshots": "you raise with gutshots that are too weak for it",
    "raising-stations": "you semi-bluff players who do not fold",
    "raising-out-of-position": "you raise draws out of position when it does not pay",
    "raising-too-often": "you raise draws when the folds do not pay for it",
}

DEEP, SHORT = 40, 25
"""Big blinds: the rule raises an open-ended draw from the first, and calls under the second."""
_DRAWS: dict[int, str] = {
    HandKind.COMBO_DRAW: "combo",
    HandKind.FLUSH_DRAW: "flush",
    HandKind.OPEN_ENDER: "open-ended",
    HandKind.GUTSHOT: "gutshot",
}
_ADVICE = {
    "combo": "raise a combo draw",
    "flush": "call with a flush draw",
    "open-ended": f"raise an open-ended draw from {DEEP}bb, and call under {SHORT}bb",
    "gutshot": "fold a gutshot",
}
_CALL, _RAISE = 1, 2


class SemiBluff(PostflopTopic):
    name = "semi-bluff"
    rule_of_thumb = "; ".join(_ADVICE.values())
    habits = {Style.TIGHT: "folds 65% to a raise", Style.STATION: "folds 10% to a raise"}  # noqa: RUF012
    hands_a_pick = 8

    def asks(self, moment: Moment) -> bool:
        """Not where a flush is already possible, or one card makes a straight: outs there are too dirty."""
        board = moment.decision.state.board
        is_plain = max(Counter(map(suit_of, board)).values()) <= 2 and not four_to_a_straight(board)
        has_one_raise = moment.setting.raises is not Raises.USUAL and len(moment.decision.steps) == 3
        is_unpaired = len(set(map(rank_of, board))) == len(board)
        return (
            moment.street < Street.RIVER
            and moment.bets_made == 1
            and has_one_raise
            and is_plain
            and is_unpaired
        )

    def concept(self, moment: Moment, combo: int) -> str | None:
        return _DRAWS.get(moment.kinds[combo])

    def rule(self, moment: Moment, combo: int) -> Move | None:
        draw, stack = _DRAWS[moment.kinds[combo]], moment.setting.story.stack
        if draw == "open-ended":
            return Move.RAISE if stack >= DEEP else Move.CALL if stack < SHORT else None
        return {"combo": Move.RAISE, "flush": Move.CALL, "gutshot": Move.FOLD}[draw]

    def advice(self, moment: Moment, combo: int) -> str:
        return _ADVICE[_DRAWS[moment.kinds[combo]]]

    def mistake(self, moment: Moment, facts: HandFacts, wrong: Move, right: Move) -> str:
        if wrong is Move.FOLD:
            return "folding-good-draws"
        if wrong is Move.CALL:
            return "never-semi-bluffing" if right is Move.RAISE else "calling-every-draw"
        if moment.style is Style.STATION:
            return "raising-stations"
        if moment.kinds[facts.combo] == HandKind.GUTSHOT:
            return "raising-gutshots"
        return "raising-too-often" if facts.decision.player else "raising-out-of-position"

    def finished(self, scenario: Scenario, moment: Moment, facts: HandFacts) -> Scenario:
        draws = read_draws(facts.hand, facts.board)
        outs, question = len(draws.outs), scenario.question
        if scenario.level is Level.BEGINNER:
            question = question.replace("** against", f"** ({outs} outs) against")
        chances = f"{percent(odds.hit_next_card(outs, moment.street))} on the next card"
        if moment.street is Street.FLOP:
            chances += f", {percent(odds.hit_by_river(outs, moment.street))} by the river"
        rule, *others = scenario.working
        draw = f"**Draw:** {draw_name(draws)}. Its {outs} outs hit {chances}."
        return scenario.model_copy(
            update={
                "question": question,
                "spot": scenario.spot | {"draw": draws.kind, "outs": outs},
                "reason": self._with_rule(scenario, moment, facts),
                "working": (rule, draw, *others, *_raise_lines(facts)),
            }
        )

    def _with_rule(self, scenario: Scenario, moment: Moment, facts: HandFacts) -> str:
        """The rule's verdict takes the place of the reason's lesser sentences, if it must."""
        if (rule := self.rule(moment, facts.combo)) is None:
            return scenario.reason
        holds = scenario.options[[Move.FOLD, Move.CALL, Move.RAISE].index(rule)].grade.is_right
        verdict = f" The rule of thumb ({rule}) {'holds' if holds else 'fails'}."
        fits = len(scenario.reason + verdict) <= LONGEST_REASON
        return (scenario.reason if fits else scenario.reason.split(". ")[0].rstrip(".") + ".") + verdict


def _raise_lines(facts: HandFacts) -> tuple[str, str]:
    split = RaiseSplit.of(facts, _RAISE)
    whole, by_folds = round(split.ev, 1), round(split.fold_equity, 1)
    needed, to_match = split.folds_needed(), split.folds_needed(facts.evs[_CALL])
    break_even = f"needs {share(needed)} folds" if needed else "profits even if they never fold"
    if facts.evs[_CALL] > 0 and 0 < to_match < 1:
        break_even += f". To match the call it needs {share(to_match)}"
    return (
        f"**Fold equity and showdown:** folds win {share(split.folds)} × {number(split.prize)} ≈ "
        f"{signed(by_folds, 1)}bb. Playing on towards showdown, less the cost of the raise, gives "
        f"{signed(whole - by_folds, 1)}bb. In all, **{signed(whole, 1)}bb**.",
        f"**Break-even:** the raise {break_even}.",
    )


RULES = SemiBluff()
deal = dealer(RULES)
