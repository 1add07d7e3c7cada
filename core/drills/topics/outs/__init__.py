"""Outs: reading a draw, counting its cards, and turning the count into a chance."""

from functools import partial

from core.drills.building_blocks import Asker, dealer
from core.drills.topics.outs.counting import chance_to_hit, count_outs
from core.drills.topics.outs.face_up import against_a_hand
from core.drills.topics.outs.naming import name_the_draw

CONCEPTS = {
    "name-the-draw": "Reading a draw",
    "count-outs": "Counting outs",
    "chance-to-hit": "The rule of 2 and 4",
    "extra-outs": "Outs beyond the draw",
    "dirty-outs": "Dirty outs",
}
MISTAKES = {
    "missed-draw": "you overlook part of your draw",
    "phantom-draw": "you see draws that are not there",
    "missed-made-hand": "you take a made hand for a draw",
    "double-counting": "you count a card twice when it completes two draws",
    "seen-cards": "you count cards that are already in sight",
    "miscounted-ranks": "you count ranks where you should count cards",
    "weak-pairs": "you count pair cards that do not do the job",
    "missed-pairs": "you forget that a pair can be enough",
    "dirty-outs": "you count outs that give your opponent a better hand",
    "over-discounting": "you write off outs that are clean",
    "wrong-street": "you mix up one card to come and two",
    "wrong-chance": "you turn outs into a chance wrongly",
}
_ASKERS: dict[str, Asker] = {
    "name-the-draw": name_the_draw,
    "count-outs": count_outs,
    "chance-to-hit": chance_to_hit,
    "extra-outs": partial(against_a_hand, concept="extra-outs"),
    "dirty-outs": partial(against_a_hand, concept="dirty-outs"),
}
deal = dealer("outs", _ASKERS)
