"""The games beyond Hold'em: Omaha, Omaha Hi-Lo, stud, draw and HORSE."""

from core.drills.building_blocks import Asker, dealer
from core.drills.showdowns import SPLIT_MISTAKES
from core.drills.topics.variants import draw, hi_lo, omaha, stud

CONCEPTS = {
    "omaha": "Omaha: two from the hand, three from the board",
    "hi-lo": "Omaha Hi-Lo: lows, halves and quarters",
    "stud": "Seven-card stud",
    "draw": "Five-card draw",
    "horse": "HORSE and its order of games",
}
MISTAKES = {
    "ignores-two-plus-three": "you forget that Omaha uses exactly two cards from the hand",
    "overlooks-best-hand": "you overlook the best five cards",
    "misreads-low": "you misread lows in Omaha Hi-Lo",
    "missplits-hi-lo": "you divide Hi-Lo pots wrongly",
    "wrong-stud-opener": "you mistake who opens the betting in stud games",
    "wrong-horse-order": "you mix up the order of the games in HORSE",
    "miscounts-draw": "you miscount your chances when drawing a card",
    **SPLIT_MISTAKES,
}
_ASKERS: dict[str, Asker] = {
    "omaha": omaha.ask,
    "hi-lo": hi_lo.ask,
    "stud": stud.ask,
    "draw": draw.ask,
    "horse": stud.ask_horse,
}
deal = dealer("variants", _ASKERS, odds=(3, 3, 2, 1.5, 1.5))
