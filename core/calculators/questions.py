"""What a calculator was asked, as a graded question with no id yet."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from core.calculators import potodds, pushfold
from core.drills.all_in.spot import AllInSpot
from core.drills.grading import CLEAR_LOSS
from core.drills.scenario import Level, Scenario
from core.drills.topics.pot_odds import call_or_fold
from core.errors import UserError
from core.parsing.cards import looks_like_cards, parse_board, parse_hand
from core.poker.cards import COMBO_CLASS, COMBOS, Card

_PLAIN_LOSS = 0.35


def question_from(calculator: str, options: Mapping[str, Any]) -> Scenario:
    """The options are ones that the calculator has accepted."""
    try:
        return {"potodds": _call_or_fold, "pushfold": _all_in_or_fold}[calculator](options)
    except ValidationError:
        raise UserError(
            "That spot takes more words than a daily can hold. Try fewer locks or smaller numbers."
        ) from None


def _call_or_fold(options: Mapping[str, Any]) -> Scenario:
    price = potodds.read_price(options["pot"], options["bet"], options.get("stack")).value
    board = parse_board(options.get("board"))
    street = potodds.read_street(options.get("street"), len(board))
    if street == "river":
        raise UserError("A call-or-fold question needs a card to come. Give a flop or a turn.")
    hand = parse_hand(options["hand"]) if options.get("hand") else ()
    return call_or_fold(
        pot=price.pot,
        bet=price.bet,
        outs=options.get("outs"),
        street="turn" if street == "turn" else "flop",
        stack=price.stack,
        hand=hand,
        board=board if hand else (),
    )


def _all_in_or_fold(options: Mapping[str, Any]) -> Scenario:
    view = pushfold.solved_view(**options)
    if not view.game.has_choice(view.node):
        raise UserError("That seat has no decision to make there. Pick a `seat` that can still fold.")
    spot = AllInSpot(view.solution, view.node, _cards(options["hand"], view.hand))
    loss = max(option.loss or 0 for option in spot.options)
    if loss > _PLAIN_LOSS:
        return spot.scenario(Level.BEGINNER)
    return spot.scenario(Level.INTERMEDIATE if loss > CLEAR_LOSS else Level.ADVANCED)


def _cards(hand: str, hand_class: int | None) -> tuple[Card, ...]:
    """Before the flop, any suits do for a hand such as K9s."""
    if looks_like_cards(hand):
        return tuple(parse_hand(hand))
    return tuple(sorted(COMBOS[hand_class == COMBO_CLASS][-1].tolist(), reverse=True))
