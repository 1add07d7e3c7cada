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
    bounty: Decimal = ZERO
    side_bets: Decimal = ZERO
    away: bool = False
    """The site folds or checks for the player until they return."""
    timed_out: bool = False
    """The site makes the player's next move."""


class Refund(NamedTuple):
    account: Account
    amount: Decimal


class _BlindPost(NamedTuple):
    amount: Decimal
    is_full: bool
    """The player had chips left, so this is the level."""


StatedAction = tuple[Account, Move, Decimal | None, Decimal | None, bool, bool]
"""The arguments of `Transcript.act`."""


class Transcript:
    """Each method raises UnreadableHand if what it is told cannot have happened."""

    def __init__(self, big_blind: Decimal = ZERO, cap: Decimal | None = None) -> None:
        self.accounts: dict[str, Account] = {}
        self.small_blind = ZERO
        self.big_blind = big_blind
        self.cap = cap
        self.big_blind_poster: Account | None = None
        self._small_post = self._big_post = _BlindPost(ZERO, is_full=False)
        self.hero: Account | None = None
        """Where the file says whose it is. Otherwise it is the only player whose deal is given."""
        self.button_seat: int | None = None
        self.added = ZERO
        self.boards: list[tuple[Card, ...]] = [()]
        self.events: list[StatedAction | Refund | Street] = []
        self.forced: list[int] = []
        """Which actions, counted from 0, the site made for a player."""
        self._actions = 0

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
            self._big_post = _BlindPost(amount, account.after_posting > 0)

    def post_small_blind(self, account: Account, amount: Decimal) -> None:
        """After the big blind, it is a missed one."""
        if self.big_blind_poster:
            self.post_dead(account, amount)
        else:
            self.post_blind(account, amount)
            self._small_post = _BlindPost(amount, account.after_posting > 0)

    def post_both_blinds(self, account: Account, amount: Decimal) -> None:
        """Whatever is over the big blind is dead."""
        live = min(amount, self.known_big_blind)
        self.post_blind(account, live)
        self.post_dead(account, amount - live)

    @property
    def known_big_blind(self) -> Decimal:
        """As posted, if in full: a limit game's heading gives the bets, and some headings give nothing."""
        post = self._big_post
        return post.amount if post.is_full or not self.big_blind else self.big_blind

    def take_blinds_from_posts(self) -> None:
        """A blind that is missing, or all-in for less, is taken to be half or double the other."""
        small, big = self._small_post, self._big_post
        self.big_blind = big.amount if big.is_full else max(big.amount, 2 * small.amount)
        self.small_blind = small.amount if small.is_full else self.big_blind / 2

    def take_blinds_from_limits(self) -> None:
        """A limit game is named by its two bet sizes, and the smaller is the big blind."""
        self.big_blind = self.small_blind
        self.small_blind = self._small_post.amount if self._small_post.is_full else self.big_blind / 2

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

        A call with neither is a check or a call, whichever is due, and an all-in with neither is the whole
        stack. `all_in` is the file's word for it, to be checked against the stack.
        With `may_be_call`, a total that does not top the bet is read as a call.
        """
        if account.away or account.timed_out:
            if move in (Move.FOLD, Move.CHECK):
                self.forced.append(self._actions)
            else:
                account.away = False
            account.timed_out = False
        account.dealt_in = True
        self._actions += 1
        self.events.append((account, move, paid, to, all_in, may_be_call))

    def refund(self, account: Account, amount: Decimal) -> None:
        """An uncalled bet goes back."""
        self.events.append(Refund(account, amount))

    def deal_board(self, cards: tuple[Card, ...], run: int = 0) -> None:
        """`cards` is the whole board so far, of the first run or a later one."""
        if run == len(self.boards):
            self.boards.append(())
        known = self.boards[run] if run < len(self.boards) else None
        if known is None or not 3 <= len(cards) <= 5 or set(cards[: len(known)]) != set(known):
            raise UnreadableHand("The board's cards do not follow from one street to the next.")
        if run == 0:
            street = Street.of_board(len(cards))
            if len(cards) != max(3, len(known) + 1):
                raise UnreadableHand(f"The {street} is dealt out of turn.")
            self.events.append(street)
        # A later street's line may list the flop in another order.
        self.boards[run] = known + cards[len(known) :]

    def deal_more(self, cards: tuple[Card, ...], street: str | None = None) -> None:
        """`cards` are the new ones. If their `street` is given and was already dealt, it is run again."""
        before = {"flop": 0, "turn": 3, "river": 4}.get(street or "", len(self.boards[-1]))
        if before < len(self.boards[-1]):
            self.deal_board(self.boards[0][:before] + cards, len(self.boards))
        else:
            self.deal_board(self.boards[-1] + cards, len(self.boards) - 1)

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
