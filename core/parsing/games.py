"""The name of a poker game, as people type it."""

from collections.abc import Collection

from core.errors import UserError
from core.text import bare, quote

_OTHER_NAMES = {
    "holdem": ("texasholdem", "nlh", "nlhe", "he"),
    "omaha": ("plo", "plo4", "omahahi", "omahahigh"),
    "omaha8": ("o8", "plo8", "omahahilo", "omahahighlow", "omahahilo8", "hilo"),
    "stud": ("sevencardstud", "7cardstud", "7stud", "stud7"),
    "draw": ("fivecarddraw", "5carddraw", "5draw", "5cd"),
}


def parse_game(text: str, offered: Collection[str]) -> str:
    """One of the `offered` games, by its own name or a usual one such as `PLO`."""
    typed = bare(text)
    for game in offered:
        if typed in (game, *_OTHER_NAMES[game]):
            return game
    raise UserError(f"{quote(text)} is not a game offered here. Choose from: {', '.join(offered)}.")
