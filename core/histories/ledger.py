"""A hand replayed chip by chip. Every reader feeds one, so that every hand passes the same checks."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal

from core.histories.hand import Move, Seen, Street
from core.histories.unreadable import CUT_OFF, UnreadableHand
from core.poker.cards import Card
from core.poker.positions import MOST_SEATS
from core.text import number, quote

ZERO = Decimal(0)
_STREET_OF_BOARD = {street.board_size: street for street in Street}


@dataclass(slots=True, eq=False)
class Account:
    """One seat's chips and cards."""

    name: str
    seat: int
    stack: Decimal
    behind: Decimal
    bet: Decimal = ZERO
    """On this street."""
    ante: Decimal = ZERO
    blind: Decimal = ZERO
    dead: Decimal = ZERO
    won: Decimal = ZERO
    cashout: Decimal = ZERO
    unstated_refund: Decimal = ZERO
    """An uncalled bet that the file has no line for."""
    dealt_in: bool = False
    acted: bool = False
    """On this street."""
    folded: bool = False
    cards: tuple[Card, ...] = ()
    seen: Seen | None = None
    dealt_face_up: bool = False


def _shown(amount: Decimal) -> str:
    return number(float(amount))


class Ledger:
    """Each method raises UnreadableHand if what it is told cannot have happened."""

    def __init__(self, big_blind: Decimal = ZERO, cap: Decimal | None = None) -> None:
        self.accounts: dict[str, Account] = {}
        self.big_blind = big_blind
        self.big_blind_poster: Account | None = None
        self.button_seat: int | None = None
        self.added = ZERO
        self.boards: list[tuple[Card, ...]] = [()]
        self.highest = ZERO
        self.actions: list[tuple[Account, Street, Move, float, float, float, bool]] = []
        """Each is an `Action`, with the account for its player."""
        self._cap = cap
        self._street = Street.PREFLOP
        self._refunded = False

    def seat(self, name: str, seat: int, stack: Decimal) -> Account:
        if name in self.accounts or any(other.seat == seat for other in self.accounts.values()):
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
        self._pay(account, amount)
        account.ante += amount

    def post_dead(self, account: Account, amount: Decimal) -> None:
        self._pay(account, amount)
        account.dead += amount

    def post_blind(self, account: Account, amount: Decimal, big: bool = False) -> None:
        self._pay(account, amount)
        account.blind += amount
        account.bet += amount
        self.highest = max(self.highest, account.bet)
        # Later big blinds are newcomers' posts.
        if big and self.big_blind_poster is None:
            self.big_blind_poster = account

    def to_call(self, account: Account) -> Decimal:
        """A big blind that is all-in for less still sets the price while two others can bet."""
        level = self.highest
        if level < self.big_blind and self._street is Street.PREFLOP:
            others = (other for other in self.accounts.values() if other is not account)
            if any(other.dealt_in and not other.folded and other.behind for other in others):
                level = self.big_blind
        return min(level - account.bet, self._spendable(account))

    def act(self, account: Account, move: Move, paid: Decimal = ZERO, all_in: bool = False) -> None:
        """`all_in` is the file's word for it, to be checked against the stack."""
        if account.folded:
            raise UnreadableHand(f"{quote(account.name)} acts after folding.")
        to_call = self.to_call(account)
        if move is Move.FOLD:
            account.folded = account.dealt_in = True
        else:
            self._check_size(account, move, paid, to_call)
            self._pay(account, paid)
            account.bet += paid
            self.highest = max(self.highest, account.bet)
            if move is Move.CALL:
                to_call = paid
        if all_in and account.behind:
            raise UnreadableHand(
                f"{quote(account.name)} is said to be all-in with {_shown(account.behind)} still behind."
            )
        account.acted = True
        spent = bool(paid) and not self._spendable(account)
        self.actions.append(
            (account, self._street, move, float(paid), float(account.bet), float(to_call), spent)
        )

    def refund(self, account: Account, amount: Decimal) -> None:
        """An uncalled bet goes back."""
        if amount > account.stack - account.behind:
            raise UnreadableHand(f"{quote(account.name)} is handed back more than they put in.")
        account.behind += amount
        account.bet = max(ZERO, account.bet - amount)
        self.highest = max(other.bet for other in self.accounts.values())
        self._refunded = True

    def deal_board(self, cards: tuple[Card, ...], run: int = 0) -> None:
        """`cards` is the whole board so far, of the first run or a later one."""
        if run == len(self.boards):
            self.boards.append(())
        known = self.boards[run] if run < len(self.boards) else None
        street = _STREET_OF_BOARD.get(len(cards))
        if known is None or not street or cards[: len(known)] != known:
            raise UnreadableHand("The board's cards do not follow from one street to the next.")
        if run == 0:
            if street != self._street + 1:
                raise UnreadableHand(f"The {street.label} is dealt out of turn.")
            self._close_round(f"The {street.label} is dealt before the betting is over.")
            self._street = street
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

    def end_betting(self) -> Decimal:
        """The pot, once any uncalled bet has gone back."""
        self._close_round(CUT_OFF)
        if not self._live() and self.actions:
            raise UnreadableHand("Every player folds, so nobody wins the pot.")
        if len(self._live()) > 1 and any(len(board) < 5 for board in self.boards):
            raise UnreadableHand(CUT_OFF)
        if sum(account.ante > 0 for account in self.accounts.values()) > 1:
            # Against stacks shorter than the ante, part of an ante is uncalled too.
            self._return_unmatched(lambda account: account.stack - account.behind - account.dead)
        return sum((account.stack - account.behind for account in self.accounts.values()), self.added)

    def settle(self, pot: Decimal, rake: Decimal, stated_pot: Decimal | None = None) -> None:
        """The conservation check: what went in is what came out plus the rake."""
        paid_out = sum((account.won for account in self.accounts.values()), rake)
        for account in self.accounts.values():
            # Some files count an uncalled bet among the winnings.
            refund = account.unstated_refund
            if paid_out == pot + refund and account.won >= refund:
                account.won -= refund
                paid_out -= refund
            if stated_pot == pot + refund:
                stated_pot = pot
        if paid_out != pot:
            raise UnreadableHand(
                f"The chips do not add up: {_shown(pot)} went in, "
                f"and {_shown(paid_out)} came out with the rake."
            )
        if stated_pot not in (None, pot):
            raise UnreadableHand(
                f"The chips do not add up: {_shown(pot)} went in, but the summary gives another pot."
            )
        for account in self.accounts.values():
            if account.won and (account.folded or not account.dealt_in):
                raise UnreadableHand(f"{quote(account.name)} wins chips without being in the hand.")

    def _live(self) -> list[Account]:
        return [account for account in self.accounts.values() if account.dealt_in and not account.folded]

    def _spendable(self, account: Account) -> Decimal:
        if self._cap is None:
            return account.behind
        return max(ZERO, min(account.behind, self._cap - (account.stack - account.behind)))

    def _pay(self, account: Account, amount: Decimal) -> None:
        if not ZERO <= amount <= account.behind:
            raise UnreadableHand(
                f"{quote(account.name)} puts in {_shown(amount)} with {_shown(account.behind)} behind."
            )
        account.behind -= amount
        account.dealt_in = True

    def _check_size(self, account: Account, move: Move, paid: Decimal, to_call: Decimal) -> None:
        owed = min(self.highest - account.bet, to_call)
        if move is Move.CHECK:
            fits = not owed
        elif move is Move.CALL:
            fits = paid in (owed, to_call) or (not self._street and account.bet + paid == self.big_blind)
        else:
            fits = paid > owed
        if not fits:
            size = f" of {_shown(paid)}" if paid else ""
            raise UnreadableHand(
                f"A {move}{size} by {quote(account.name)} does not fit the {_shown(to_call)} to call."
            )

    def _close_round(self, otherwise: str) -> None:
        live = self._live()
        able = [account for account in live if self._spendable(account)]
        for account in able if len(live) > 1 else ():
            if account.bet < self.highest or (len(able) > 1 and not account.acted and not self._refunded):
                raise UnreadableHand(otherwise)
        if not self._refunded and len(self.accounts) > 1:
            self._return_unmatched(lambda account: account.bet)
        self.highest = ZERO
        for account in self.accounts.values():
            account.bet, account.acted = ZERO, False

    def _return_unmatched(self, put_in: Callable[[Account], Decimal]) -> None:
        *_, second, top = sorted(self.accounts.values(), key=put_in)
        if excess := put_in(top) - put_in(second):
            self.refund(top, excess)
            top.unstated_refund += excess
