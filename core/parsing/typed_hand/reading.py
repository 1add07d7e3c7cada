"""From a typed hand to the decision that it asks about."""

from dataclasses import dataclass

from core.parsing.typed_hand.dealing import read_cards
from core.parsing.typed_hand.replay import Replay
from core.parsing.typed_hand.setting import Setting
from core.parsing.typed_hand.stakes import read_field, with_typed_stakes
from core.parsing.typed_hand.telling import tell_story
from core.parsing.typed_hand.words import read_clauses
from core.parsing.unsuited import Cards
from core.poker.hand_state import HandState
from core.poker.preflop_solver.game import Game


@dataclass(frozen=True)
class TypedHand:
    state: HandState
    """In big blinds, with hero to act."""
    cards: Cards
    assumed: tuple[str, ...]
    """A sentence for each thing that was filled in, guessed or left unused. The reply must show these."""


def read_typed_hand(text: str, payouts: str | None = None) -> TypedHand:
    """
    >>> hand = read_typed_hand("BTN 20bb AQo, CO opens 2.2")
    >>> hand.state.to_call, hand.assumed[:2]
    (2.2, ('8 seats.', 'A big-blind ante.'))
    """
    clauses = read_clauses(text)
    story = tell_story(clauses.value)
    cards, field = read_cards(story), read_field(story, payouts)
    (hand, board), (prizes, left) = cards.value, field.value
    setting = Setting(story, bool(prizes), left)
    table = with_typed_stakes(setting, prizes, left)
    Game(table.value)  # Refuses a table that is past the solvers' limits.
    state = Replay(setting, table.value, board).to_decision()
    notes = (*clauses.notes, *story.notes, *setting.notes, *field.notes, *table.notes, *cards.notes)
    return TypedHand(state, hand, tuple(dict.fromkeys(notes)))
