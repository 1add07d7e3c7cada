"""Stealing the blinds: how often a raise must work, and whether it will."""

from functools import partial

from core.drills.building_blocks import Asker, dealer
from core.drills.guidelines.asking import ask_guideline
from core.drills.topics.steal import decisions, rates

CONCEPTS = {
    "break-even": "How often a steal must work",
    "fold-chance": "The chance that everyone folds",
    "steal-or-fold": "Steal or fold",
    "short-stack": "A short stack behind",
    "sizing": "The size of a steal",
    "adjust": "Wider or tighter",
}
MISTAKES = {
    "ignores-antes": "you leave the antes out of what a steal wins",
    "misprices-steal": "you misjudge what a steal risks against what it wins",
    "miscombines-folds": "you misjudge the chance of getting past several players",
    "steals-too-wide": "you steal when too few players fold",
    "steals-too-little": "you pass up profitable steals",
    "missizes": "you pick a raise size that does not pay for its risk",
    "does-not-adjust": "you keep the same steals when the table changes",
}

_ASKERS: dict[str, Asker] = {
    "break-even": rates.ask_break_even,
    "fold-chance": rates.ask_fold_chance,
    "steal-or-fold": decisions.ask_decision,
    "short-stack": partial(decisions.ask_decision, short_stack=True),
    "sizing": decisions.ask_size,
    "adjust": partial(ask_guideline, "adjust"),
}
deal = dealer("steal", _ASKERS)
