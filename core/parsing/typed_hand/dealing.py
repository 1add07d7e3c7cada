"""The cards of a typed hand, with suits chosen for those that have none."""

import re

from core.errors import UserError
from core.parsing.amounts import Understood
from core.parsing.cards import check_distinct, looks_like_cards, parse_cards
from core.parsing.typed_hand.story import Deal, Story
from core.parsing.typed_hand.vocabulary import RANK
from core.parsing.unsuited import Cards, named_cards, read_board, read_hand
from core.poker.cards import CLASS_NAMES, card_names, class_of, show_cards
from core.text import quote

_STREETS = ("flop", "turn", "river")


def read_cards(story: Story) -> Understood[tuple[Cards, Cards]]:
    """Hero's cards, and the board."""
    deals = [event for event in story.events if isinstance(event, Deal)]
    for place, deal in enumerate(deals):
        if place >= len(_STREETS):
            raise UserError(f"{quote(deal.cards)} comes after the river. A board has five cards.")
        if deal.street != _STREETS[place] and (deal.street or not place):
            raise UserError(
                f"The {_STREETS[place]} is due at {quote(deal.cards)}. Give the board in order, like "
                "`Flop K72r x/x, turn Qd`."
            )
    texts = [deal.cards.replace("(", "").replace(")", "") for deal in deals]
    known = [named_cards(story.cards), *(parse_cards(text) for text in texts if looks_like_cards(text))]
    check_distinct(*known)
    board: Cards = ()
    for text in texts:
        own = parse_cards(text) if looks_like_cards(text) else ()
        dead = [card for cards in known for card in cards if card not in (*board, *own)]
        board = read_board(" ".join((*card_names(board), text)), dead).value
    hand = read_hand(story.cards, board).value
    check_distinct(hand, board)
    notes = []
    if re.fullmatch(rf"({RANK})(?!\1){RANK}", story.cards):
        name = CLASS_NAMES[class_of(*hand)]
        notes.append(f"Your hand is offsuit. If it was suited, type `{name[:2]}s`.")
    if board and sum(map(len, known)) < len(hand) + len(board):
        notes.append(f"Suits that fit what you typed: {show_cards(hand)} on {show_cards(board)}.")
    return Understood((hand, board), tuple(notes))
