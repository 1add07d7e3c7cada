"""How a reader gives up on a hand, and the reasons that the readers share."""

from core.text import number, quote

MAX_HAND_LINES = 2000
TOO_LONG = "The hand is far longer than any real one."
CUT_OFF = "The hand is cut off before its end."
CANCELLED = "The site cancelled the hand."
BOMB_POT = "The hand is a bomb pot, which has no blinds."
NO_BLINDS = "The hand's heading does not give the game and the blinds."
NO_WINNER = "The hand names no winner: it was cancelled, or is cut off."


class UnreadableHand(Exception):
    """Its text becomes the reason of a `Skipped`."""


def overspent(name: str, amount: float, behind: float) -> UnreadableHand:
    return UnreadableHand(f"{quote(name)} puts in {number(amount)} with {number(behind)} behind.")


def other_game(name: str) -> UnreadableHand:
    return UnreadableHand(f"The game is {name}, and only Hold'em is reviewed.")
