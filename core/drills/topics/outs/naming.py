"""Which draw is it, if it is one at all?"""

import numpy as np

from core.drills.building_blocks import answer_options, pick, retry, shuffled
from core.drills.drawing_hands import Cards, Shape, deal_draw
from core.drills.grading import Answer
from core.drills.scenario import Level, Question
from core.drills.topics.outs.hands import deal_anything, deal_for_level, longest_suit, outs_working
from core.poker.evaluator import HandClass
from core.poker.hand_wording import hand_name, plural
from core.poker.hands import best_hand
from core.poker.street import Street

_MADE, _NONE, _FLUSH, _COMBO = "A made straight", "No draw", "Flush draw", "Flush + straight draw"
_OPEN, _DOUBLE, _GUTSHOT = "Open-ended draw", "Double gutshot", "Gutshot"
_MEANINGS = {
    _MADE: "A straight is five ranks in a row",
    _NONE: "No draw means that no single card gives you a straight or a flush",
    _FLUSH: "A flush draw alone is four of a suit, with no straight draw",
    _COMBO: "A combo draw is one card short of both a flush and a straight",
    _OPEN: "An open-ended draw is four ranks in a row that either end completes",
    _DOUBLE: "A double gutshot has two ranks that complete it, though not at the two ends of a run",
    _GUTSHOT: "A gutshot has just one rank that completes it",
}
_STRENGTH = (_NONE, _GUTSHOT, _DOUBLE, _OPEN, _FLUSH, _COMBO, _MADE)


def name_the_draw(rng: np.random.Generator, level: Level) -> Question:
    cards = pick(rng, (deal_for_level, _made_straight, _near_miss), (5, 1, 1))(rng, level)
    name, facts = _name(cards), _facts(cards)
    others = shuffled(rng, (other for other in _STRENGTH if other != name))
    if level is Level.BEGINNER:
        others.remove(_DOUBLE)
    if name == _MADE:
        # A flush draw may really be there too, so only what is plainly wrong is offered.
        others = [_COMBO, *(other for other in others if other not in (_FLUSH, _NONE))]

    def wrong(other: str) -> Answer:
        too_little = _STRENGTH.index(other) < _STRENGTH.index(name)
        mistake = "missed-made-hand" if name == _MADE else "missed-draw" if too_little else "phantom-draw"
        return Answer(other, f"{_MEANINGS[other]}. That does not fit these cards.", mistake)

    return Question(
        text=f"{cards.text}.\nWhich describes your straight and flush chances best?",
        assumptions=("A draw needs just one more card, and must use a card from your hand.",),
        spot=cards.facts,
        options=answer_options(rng, Answer(name, f"{facts[0].upper()}{facts[1:]}."), map(wrong, others)),
        working=("Read your hand and the board together.", *outs_working(cards)),
        figure=cards.figure(),
    )


def _made_straight(rng: np.random.Generator, level: Level) -> Cards:
    """A draw with one card changed to the one that fills it, so that it still looks like a draw."""
    shape = Shape.OPEN_ENDED if level is Level.BEGINNER else Shape.COMBO

    def attempt() -> Cards | None:
        draw = deal_draw(rng, shape, Street.TURN if level is Level.ADVANCED else Street.FLOP)
        board = list(draw.board)
        board[pick(rng, range(len(board)))] = pick(rng, draw.draws.straight_outs)
        cards = Cards(draw.hand, tuple(board))
        return cards if cards.draws.made is HandClass.STRAIGHT else None

    return retry(attempt)


def _near_miss(rng: np.random.Generator, level: Level) -> Cards:
    def attempt() -> Cards | None:
        cards = deal_anything(rng, 4 if level is Level.ADVANCED else 3)
        unmade = cards.draws.made is HandClass.HIGH_CARD and not cards.draws.outs
        return cards if unmade and longest_suit(cards)[1] == 3 else None

    return retry(attempt)


def _name(cards: Cards) -> str:
    draws = cards.draws
    if draws.made is HandClass.STRAIGHT:
        return _MADE
    two_ranks = _DOUBLE if draws.double_gutshot else _OPEN
    return {"combo": _COMBO, "flush": _FLUSH, "open-ended": two_ranks, "gutshot": _GUTSHOT, None: _NONE}[
        draws.kind
    ]


def _facts(cards: Cards) -> str:
    draws, (suit, suited) = cards.draws, longest_suit(cards)
    if draws.made is HandClass.STRAIGHT:
        extra = ", with a flush draw on top" if draws.flush_outs else ""
        return f"you already have {hand_name(best_hand(cards.hand, cards.board))}{extra}"
    ranks = " or ".join(map(plural, draws.straight_ranks))
    straight = f"{'only ' * (len(draws.straight_ranks) == 1)}{ranks} complete a straight"
    if not ranks:
        straight = "no card gives you a straight of your own"
    if draws.flush_outs:
        return f"you have four {suit}, and {straight}"
    return f"{straight}, and {f'three {suit} are' if suited == 3 else 'there is'} no flush draw"
