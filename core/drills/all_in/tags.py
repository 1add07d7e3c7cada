"""Which topic a push/fold decision belongs to, the idea that it tests and the mistakes that it invites."""

from core.poker.pushfold.game import Game, Node

VERY_SHORT = 6
"""In big blinds."""

CONCEPTS = {
    "push-fold": {
        "small-blind": "Shoving into the big blind",
        "late-position": "Shoving from the cutoff and button",
        "early-position": "Shoving with many players behind",
        "very-short": "Shoving a very short stack",
        "known-callers": "Adjusting to tight and loose callers",
        "pay-jumps": "Shoving with prizes at stake",
    },
    "call-shove": {
        "big-blind": "Calling from the big blind",
        "players-behind": "Calling with players still to act",
        "short-shove": "Calling a very short stack",
        "overcall": "Calling a shove and a call",
        "known-shover": "Adjusting to tight and loose shovers",
        "pay-jumps": "Calling with prizes at stake",
    },
    "bubble": {
        "big-stack": "The big stack on the bubble",
        "medium-shove": "Shoving a medium stack on the bubble",
        "medium-call": "Calling with a medium stack on the bubble",
        "short-stack": "The shortest stack on the bubble",
        "satellite": "A satellite's bubble",
    },
}

MISTAKES = {
    "push-fold": {
        "shoves-too-wide": "you shove hands that are too weak",
        "shoves-too-tight": "you fold hands that should shove",
    },
    "call-shove": {
        "calls-too-wide": "you call shoves too wide",
        "calls-too-tight": "you fold to shoves when you have the price to call",
    },
    "bubble": {
        "shoves-too-wide": "you shove too wide on the bubble",
        "shoves-too-tight": "you pass up good shoves on the bubble",
        "calls-too-wide": "you call too wide on the bubble",
        "calls-too-tight": "you fold too much to shoves on the bubble",
    },
}


def is_bubble(game: Game) -> bool:
    """One player from the money. With a single prize there is no bubble: it plays like chips."""
    return game.to_the_money == 1 and len(game.prizes) > 2


def is_satellite(game: Game) -> bool:
    paid = [prize for prize in game.prizes if prize]
    return len(paid) > 1 and paid[0] == paid[-1]


def topic_of(game: Game, node: Node) -> str:
    if is_bubble(game):
        return "bubble"
    return "push-fold" if len(node) == 1 else "call-shove"


def concept_of(game: Game, node: Node, locked: bool) -> str:
    """`locked` says that an opponent's range is given rather than solved."""
    if is_bubble(game):
        return _bubble_concept(game, node)
    behind = game.seats - 1 - node[-1]
    very_short = game.effective_stack(node[:1]) < VERY_SHORT * game.blinds.big
    if len(node) == 3:
        return "overcall"
    if locked:
        return "known-callers" if len(node) == 1 else "known-shover"
    if game.payouts and len(game.prizes) > 2:
        return "pay-jumps"
    if very_short:
        return "very-short" if len(node) == 1 else "short-shove"
    if len(node) == 2:
        return "players-behind" if behind else "big-blind"
    return "small-blind" if behind == 1 else "late-position" if behind <= 3 else "early-position"


def _bubble_concept(game: Game, node: Node) -> str:
    if is_satellite(game):
        return "satellite"
    stack = game.stacks[node[-1]]
    if stack > min(game.stacks + game.others):
        if stack == max(game.stacks):
            return "big-stack"
        return "medium-shove" if len(node) == 1 else "medium-call"
    return "short-stack"
