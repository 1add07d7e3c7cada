"""How a hand ended, with both players' cards face up."""

from core.drills.whole_hand.hand import WholeHand
from core.figures import CardRow, CardsFigure
from core.poker.cards import Card, card_names, show_cards
from core.poker.hand_state import uncalled
from core.poker.hand_wording import hand_label, hand_name
from core.poker.hands import best_hand
from core.pricing.situation import street_in_words
from core.text import number


def ending_lines(hand: WholeHand) -> tuple[str, ...]:
    """The last street's play, the opponent's cards and who won."""
    state, name = hand.state, hand.table.names[hand.opponent]
    street = state.actions[-1].street
    play = street_in_words(state, street, hand.hero) or "you fold"
    made = f": {hand_name(best_hand(hand.opponent_cards, state.board))}" if state.board else ""
    return (
        f"{street.value.capitalize()}: {play}.",
        f"{name} had **{show_cards(hand.opponent_cards)}**{made}.",
        _result(hand),
    )


def ending_figure(hand: WholeHand) -> CardsFigure:
    board = hand.state.board

    def row(label: str, cards: tuple[Card, ...]) -> CardRow:
        note = hand_label(best_hand(cards, board)) if board else ""
        return CardRow(label=label, cards=card_names(cards), note=note)

    rows = (row("You", hand.hero_cards), row(hand.table.names[hand.opponent], hand.opponent_cards))
    return CardsFigure(rows=(CardRow(label="Board", cards=card_names(board)), *rows) if board else rows)


def _result(hand: WholeHand) -> str:
    state, name = hand.state, hand.table.names[hand.opponent]
    if not hand.is_over:
        return "The hand stops here: the equilibrium almost never takes this line, so I cannot grade more."
    pot = f"the {number(state.refund(*uncalled(state.bets)).pot / hand.table.blinds.big, 1)}bb pot"
    if hand.hero in state.folded:
        return f"{name} wins {pot}." if state.is_over else "You are out of the hand."
    if hand.opponent in state.folded:
        return f"You win {pot}."
    own, theirs = (best_hand(cards, state.board) for cards in (hand.hero_cards, hand.opponent_cards))
    if own == theirs:
        return f"You split {pot}."
    return f"You win {pot}." if own > theirs else f"{name} wins {pot}."
