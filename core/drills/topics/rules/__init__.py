"""The rules of play: the blinds, whose turn it is, and what they may bet."""

from core.drills.building_blocks import Asker, dealer
from core.drills.topics.rules import actions, blinds_and_streets, sizes, turns

CONCEPTS = {
    "blinds-and-streets": "Blinds, antes and the streets",
    "who-acts": "Who acts first",
    "legal-actions": "Legal actions and short all-ins",
    "minimum-raise": "The minimum raise",
    "pot-limit": "The pot-limit maximum",
    "fixed-limit": "Fixed-limit bets",
}
MISTAKES = {
    "miscounts-forced-bets": "you miscount the blinds and antes",
    "mixes-up-streets": "you mix up the streets",
    "wrong-turn-order": "you mistake whose turn it is",
    "misreads-options": "you mistake which actions are allowed",
    "misjudges-reopening": "you misjudge when an all-in reopens the betting",
    "wrong-minimum-raise": "you get the minimum raise wrong",
    "wrong-pot-raise": "you miscount a pot-sized raise",
    "wrong-limit-bet": "you mistake the bet sizes or the cap in fixed limit",
}
_ASKERS: dict[str, Asker] = {
    "blinds-and-streets": blinds_and_streets.ask,
    "who-acts": turns.ask,
    "legal-actions": actions.ask,
    "minimum-raise": sizes.ask_minimum,
    "pot-limit": sizes.ask_pot_limit,
    "fixed-limit": sizes.ask_fixed_limit,
}
deal = dealer("rules", _ASKERS)
