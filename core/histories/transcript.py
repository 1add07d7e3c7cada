"""What a file says happened in one hand. Every reader fills in a transcript, and `replay` then plays it."""

from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from core.histories.hand import Seen
from core.histories.unreadable import UnreadableHand, overspent
from core.poker.cards import Card
from core.poker.hand_state import Move
from core.poker.street import Street
from core.poker.table import MOST_SEATS
from core.text import quote

ZERO = Decimal(0)


@dataclass(slots=True, eq=False)
class Account:
    """One seat's stack, posts, winnings and cards."""

    name: str
    seat: int
    stack: Decimal
    after_posting: Decimal
    ante: Decimal = ZERO
    blind: Decimal = ZERO
    dead: Decimal = ZERO
    won: Decimal = ZERO
    cashout: Decimal = ZERO
    dealt_in: bool = False
    cards: tuple[Card, ...] = ()
    seen: Seen | None = None
    dealt_face_up: bool = False


class Refund(NamedTuple):
    account: Account
    amount: Decimal


StatedAction = tuple[Account, Move, Decimal | None, Decimal | None, bool, bool]
"""The arguments of `Transcript.act`."""


class Transcript:
    """Each method raises UnreadableHand if what it is told cannot have happened."""

    def __init__(self, big_blind: Decimal = ZERO, cap: Decimal | None = None) -> None:
        self.accounts: dict[str, Account] = {}
        self.big_blind = big_blind
        self.cap = cap
        self.big_blind_poster: Account | None = None
        self.button_seat: int | None = None
        self.added = ZERO
        self.boards: list[tuple[Card, ...]] = [()]
        self.events: list[StatedAction | Refund | Street] = []

    def seat(self, name: str, seat: int, stack: Decimal) -> Account:
        if name in self.accounts or seat in [other.seat for other in self.accounts.values()]:
            raise UnreadableHand(f"Seat {seat} or the name {quote(name)} is listed twice.")
        if len(self.accounts) == MOST_SEATS:
            raise UnreadableHand(f"More than {MOST_SEATS} players are seated.")
        self.accounts[name] = Account(name, seat, stack, stack)
        return self.accounts[name]

    def account(self, name: str) -> Account:
        if name not in self.accounts:
            raise UnreadableHand(f"{quote(name)} takes part but is not in the list of seats.")
        return self.accounts[name]

    def post_ante(self, account: Account, amount: Decimal) -> None:
        account.ante += _posted(account, amount)

    def post_dead(self, account: Account, amount: Decimal) -> None:
        account.dead += _posted(account, amount)

    def post_blind(self, account: Account, amount: Decimal, big: bool = False) -> None:
        account.blind += _posted(account, amount)
        # Later big blinds are newcomers' posts.
        if big and self.big_blind_poster is None:
            self.big_blind_poster = account

    def act(
        self,
        account: Account,
        move: Move,
        paid: Decimal | None = None,
        to: Decimal | None = None,
        all_in: bool = False,
        may_be_call: bool = False,
    ) -> None:
        """Give the chips added as `paid`, or the player's total for the street as `to`.

        A call with neither is a check or a call, whichever is due. `all_in` is the file's word for it, to be
        checked against the stack. With `may_be_call`, a total that does not top the bet is read as a call.
        """
        account.dealt_in = True
        self.events.append((account, move, paid, to, all_in, may_be_call))

    def refund(self, account: Account, amount: Decimal) -> None:
        """An uncalled bet goes back."""
        self.events.append(Refund(account, amount))

    def deal_board(self, cards: tuple[Card, ...], run: int = 0) -> None:
        """`cards` is the whole board so far, of the first run or a later one."""
        if run == len(self.boards):
            self.boards.append(())
        known = self.boards[run] if run < len(self.boards) else None
        if known is None or not 3 <= len(cards) <= 5 or cards[: len(known)] != known:
            raise UnreadableHand("The board's cards do not follow from one street to the next.")
        if run == 0:
            street = Street.of_board(len(cards))
            if len(cards) != max(3, len(known) + 1):
                raise UnreadableHand(f"The {street} is dealt out of turn.")
            self.events.append(street)
        self.boards[run] = cards

    def reveal(self, account: Account, cards: tuple[Card, ...], seen: Seen) -> None:
        if len(cards) > 2:
            raise UnreadableHand(f"{quote(account.name)} holds {len(cards)} cards, so it is not Hold'em.")
        if len(cards) == 2:
            if account.cards and set(account.cards) != set(cards):
                raise UnreadableHand(f"{quote(account.name)} is given two different hands.")
            account.cards = account.cards or cards
            account.dealt_face_up |= seen is Seen.DEALT
            account.seen = seen if account.seen in (None, Seen.DEALT) else account.seen


def _posted(account: Account, amount: Decimal) -> Decimal:
    if not ZERO <= amount <= account.after_posting:
        raise overspent(account.name, float(amount), float(account.after_posting))
    account.after_posting -= amount
    account.dealt_in = True
    return amount
