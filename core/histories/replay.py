"""A transcript played through the hand state, so that every site's hands pass the same checks."""

from collections.abc import Sequence
from decimal import Decimal

from core.histories.hand import Hand, Heading, Player, opening_state
from core.histories.transcript import ZERO, Account, Refund, StatedAction, Transcript
from core.histories.unreadable import CUT_OFF, UnreadableHand, overspent
from core.poker.cards import Card, card_name
from core.poker.hand_state import Action, Move, exact, uncalled
from core.poker.street import Street
from core.poker.table import Blinds, Post
from core.text import number, quote

_MOST_RAKE = Decimal("0.1")
"""As a share of the pot. A jackpot's drop of up to a big blind may come on top."""


class Replay:
    """Building one plays the hand to its end. It raises UnreadableHand at whatever cannot have happened."""

    def __init__(self, transcript: Transcript) -> None:
        self._transcript = transcript
        self._seated = sorted(transcript.accounts.values(), key=lambda account: account.seat)
        self._dealt = [account for account in self._seated if account.dealt_in]
        if len(self._dealt) < 2:
            raise UnreadableHand("Fewer than two players take part.")
        first = _big_blind_index(transcript, self._dealt) + 1
        in_order = self._dealt[first:] + self._dealt[:first]
        self._players = {account: player for player, account in enumerate(in_order)}
        self._has_refunded = False
        self._unstated_refunds: dict[int, float] = {}
        cap = transcript.cap
        self.state = opening_state(
            [float(min(account.stack, cap) if cap else account.stack) for account in in_order],
            [Post(float(account.ante), float(account.blind), float(account.dead)) for account in in_order],
            Blinds(0, float(transcript.big_blind)),
            float(transcript.added),
        )
        for event in transcript.events:
            if isinstance(event, Street):
                self._end_street(f"The {event} is dealt before the betting is over.")
                self.state = self.state.open_street(event, transcript.boards[0][: event.board_size])
            elif isinstance(event, Refund):
                self._refund(*event)
            else:
                self._act(event)
        self._end_hand()
        self._put_in = self.state.put_in
        self.pot = _decimal(sum(self._put_in)) + transcript.added
        """Once any uncalled bet has gone back."""

    def behind(self, account: Account) -> Decimal:
        """What a player who was dealt in has left, before the pot is paid."""
        return account.stack - _decimal(self._put_in[self._players[account]])

    def unclaimed(self, uncalled_is_won: bool) -> Decimal:
        """What went in and is in nobody's winnings. `uncalled_is_won` if those include an uncalled bet."""
        rest = self.pot - sum(account.won for account in self._seated)
        if uncalled_is_won or rest < 0:
            for player, amount in self._unstated_refunds.items():
                if list(self._players)[player].won >= _decimal(amount):
                    rest += _decimal(amount)
        return rest

    def unstated_rake(self, uncalled_is_won: bool) -> Decimal:
        """Zero if no site would take that much, so that `settle` finds the chips missing."""
        rake = self.unclaimed(uncalled_is_won)
        return rake if 0 <= rake <= self.pot * _MOST_RAKE + self._transcript.big_blind else ZERO

    def settle(self, rake: Decimal, stated_pot: Decimal | None = None) -> None:
        """Check that what went in is what came out plus the rake."""
        pot, paid_out = self.pot, sum((account.won for account in self._seated), rake)
        for player, amount in self._unstated_refunds.items():
            # Some files count an uncalled bet among the winnings.
            account, refund = list(self._players)[player], _decimal(amount)
            if paid_out == pot + refund and account.won >= refund:
                account.won -= refund
                paid_out -= refund
            if stated_pot == pot + refund:
                stated_pot = pot
        if paid_out != pot or stated_pot not in (None, pot):
            fault = f"and {number(float(paid_out))} came out with the rake"
            if paid_out == pot:
                fault = "but the summary gives another pot"
            raise UnreadableHand(f"The chips do not add up: {number(float(pot))} went in, {fault}.")
        for account in self._seated:
            if account.won and (not account.dealt_in or self._players[account] in self.state.folded):
                raise UnreadableHand(f"{quote(account.name)} wins chips without being in the hand.")

    def as_hand(self, heading: Heading, rake: Decimal = ZERO, own_cards: tuple[Card, ...] = ()) -> Hand:
        """`own_cards` are those of the file's owner, where it does not say who that is."""
        if heading.big_blind <= 0:
            raise UnreadableHand("The hand has no big blind.")
        if len(own_cards) > 2:
            raise UnreadableHand(f"You hold {len(own_cards)} cards, so it is not Hold'em.")
        _check_cards(self._dealt, self._transcript.boards)
        order = tuple(map(self._dealt.index, self._players))
        # A file that shows one player's cards as they are dealt is that player's.
        face_up = [account for account in self._seated if account.dealt_face_up]
        hero = self._transcript.hero or (face_up[0] if len(face_up) == 1 else None)
        return Hand(
            heading=heading,
            players=tuple(map(self._player, self._dealt)),
            order=order,
            actions=tuple(
                Action(order[player], street, move, float(paid), float(total), float(to_call), all_in)
                for player, street, move, paid, total, to_call, all_in in self.state.actions
            ),
            boards=tuple(self._transcript.boards),
            rake=float(rake),
            added=self.state.added,
            waiting=tuple(float(account.stack) for account in self._seated if not account.dealt_in),
            hero=self._dealt.index(hero) if hero and hero.dealt_in else None,
            hero_cards=hero.cards if hero else own_cards,
            forced=frozenset(self._transcript.forced),
        )

    def _act(self, stated: StatedAction) -> None:
        account, move, amount, to, all_in, may_be_call = stated
        state, player = self.state, self._players[account]
        if player in state.folded:
            raise UnreadableHand(f"{quote(account.name)} acts after folding.")
        if not state.waiting or state.waiting[0] != player:
            self._check_turn(account, move)
        paid = 0.0
        if move is not Move.FOLD:
            paid = float(amount or 0) if to is None else exact(float(to) - state.bets[player])
            if amount is None and to is None and all_in:
                paid = state.stacks[player]
            if amount is None and to is None and move is Move.CALL:
                paid = state.call_cost(player)
                move = Move.CALL if paid else Move.CHECK
            elif may_be_call and exact(state.bets[player] + paid) <= max(state.bets):
                move = Move.CALL
            elif move is Move.RAISE and not any(state.bets):
                move = Move.BET
            self._check_size(account, move, paid)
        self.state = state.record(player, move, paid)
        if all_in and (behind := self.state.stacks[player]) and not self._just_covers(player):
            raise UnreadableHand(
                f"{quote(account.name)} is said to be all-in with {number(behind)} still behind."
            )

    def _check_turn(self, account: Account, move: Move) -> None:
        state, player = self.state, self._players[account]
        # PokerStars folds a player who is away even if the blind or the ante took their last chip.
        if move is Move.FOLD and not state.stacks[player]:
            return
        if state.waiting:
            due = list(self._players)[state.waiting[0]]
            raise UnreadableHand(f"{quote(account.name)} acts when it is the turn of {quote(due.name)}.")
        # Some sites still ask the last player with chips to act, though nobody could answer.
        is_alone = sum(state.stacks[rival] > 0 for rival in state.live) == 1 < len(state.live)
        has_acted = any(past.player == player and past.street is state.street for past in state.actions)
        if has_acted or not is_alone or not state.stacks[player]:
            raise UnreadableHand(f"{quote(account.name)} acts when the betting is over.")

    def _just_covers(self, player: int) -> bool:
        """PokerNow cuts a shove down to the most that anyone could call, and still says all-in."""
        state = self.state
        reach = (exact(state.bets[rival] + state.stacks[rival]) for rival in state.live if rival != player)
        return state.bets[player] == max(reach, default=0)

    def _check_size(self, account: Account, move: Move, paid: float) -> None:
        """Sites differ on what calls a big blind that is all-in for less: that amount, or the full blind."""
        state, player = self.state, self._players[account]
        bet = state.bets[player]
        if move is Move.CHECK and bet == max(state.bets):
            return
        to_call = state.call_cost(player)
        owed = min(exact(max(state.bets) - bet), to_call)
        if move is Move.CHECK:
            fits = not owed
        elif move is Move.CALL:
            limps = state.street is Street.PREFLOP and exact(bet + paid) == state.table.blinds.big
            fits = limps or paid in (owed, to_call)
        else:
            fits = paid > owed
        if not fits:
            size = f" of {number(paid)}" if paid else ""
            raise UnreadableHand(
                f"A {move}{size} by {quote(account.name)} does not fit the {number(to_call)} to call."
            )
        if not 0 <= paid <= state.stacks[player]:
            raise overspent(account.name, paid, state.stacks[player])

    def _refund(self, account: Account, amount: Decimal) -> None:
        player = self._players.get(account)
        if player is None or float(amount) > self.state.put_in[player]:
            raise UnreadableHand(f"{quote(account.name)} is handed back more than they put in.")
        self.state = self.state.refund(player, float(amount))
        self._has_refunded = True

    def _end_street(self, otherwise: str) -> None:
        bets, waiting = self.state.bets, self.state.waiting
        if waiting and (not self._has_refunded or min(bets[player] for player in waiting) < max(bets)):
            raise UnreadableHand(otherwise)
        if not self._has_refunded:
            self._return_uncalled(bets)

    def _end_hand(self) -> None:
        self._end_street(CUT_OFF)
        live = len(self.state.stacks) - len(self.state.folded)
        if not live:
            raise UnreadableHand("Every player folds, so nobody wins the pot.")
        if live > 1 and any(len(board) < 5 for board in self._transcript.boards):
            raise UnreadableHand(CUT_OFF)
        if sum(account.ante > 0 for account in self._dealt) > 1:
            # Against stacks shorter than the ante, part of an ante is uncalled too.
            self._return_uncalled([a - b for a, b in zip(self.state.put_in, self.state.dead, strict=True)])

    def _return_uncalled(self, bets: Sequence[float]) -> None:
        player, amount = uncalled(bets)
        if amount:
            self.state = self.state.refund(player, amount)
            self._unstated_refunds[player] = self._unstated_refunds.get(player, 0) + amount
            self._has_refunded = True

    def _player(self, account: Account) -> Player:
        player = self._players[account]
        return Player(
            account.name,
            float(account.stack),
            float(account.ante),
            float(account.blind),
            float(account.dead),
            self._put_in[player],
            float(account.won),
            float(account.cashout),
            player in self.state.folded,
            account.cards,
            account.seen,
            float(account.bounty),
            float(account.side_bets),
        )


def _decimal(amount: float) -> Decimal:
    return Decimal(str(exact(amount)))


def _check_cards(dealt: Sequence[Account], boards: Sequence[tuple[Card, ...]]) -> None:
    held = [card for account in dealt for card in account.cards]
    for board in boards:
        cards = [*held, *board]
        if len(set(cards)) < len(cards):
            raise UnreadableHand(f"The card {card_name(max(cards, key=cards.count))} is dealt twice.")


def _big_blind_index(transcript: Transcript, dealt: Sequence[Account]) -> int:
    if transcript.big_blind_poster:
        return dealt.index(transcript.big_blind_poster)
    # The ante took the big blind's last chips, so count from the button.
    if transcript.button_seat is None:
        raise UnreadableHand("Nobody posts a big blind, and the button is not given.")
    after_button = sum(account.seat <= transcript.button_seat for account in dealt)
    return (after_button + (len(dealt) > 2)) % len(dealt)
