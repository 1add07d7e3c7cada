"""The Winning Poker Network (ACR and its skins): today's layout, and the one that it had until 2019."""

import re
from decimal import Decimal

from core.histories.hand import Hand, Seen
from core.histories.sites.pokerstars import FEE, TOTAL_POT, UNCALLED
from core.histories.sites.text_hand import STAKES, TextHand, Wager, bracketed_cards, first_bracket
from core.histories.tokens import AMOUNT, read_amount, read_cards, read_time
from core.histories.tournament import knockout_named
from core.histories.transcript import ZERO, Account
from core.histories.unreadable import CANCELLED, CUT_OFF, NO_BLINDS, UnreadableHand, other_game
from core.poker.hand_state import Move
from core.poker.street import Street
from core.text import quote

_TITLE = re.compile(r"(?:(.*)Tournament #(\d+) - )?([^()]+?) ?\((\w+) Limit\) - (.*)")
_TABLE_NUMBER = re.compile(r"Table '?(\d{1,9})\b")
_STREET = re.compile(r"\*\*\* (?:FLOP|TURN|RIVER)(?: ([12]))? \*\*\*")
_SUMMARY_SEAT = re.compile(r"Seat \d+: (.*)")
_WON = re.compile(rf"\bwon ({AMOUNT})")
_OLD_TITLE = re.compile(rf"Game ID: (\d{{1,20}}) ({AMOUNT})/({AMOUNT}) (.*)\(([^()]+)\)[^()]*")
_OLD_TOURNAMENT = re.compile(r"\bT(\d+)-G\d")
_OLD_COLLECTS = re.compile(rf"Collects: ({AMOUNT})")


class WpnHand(TextHand):
    HEADER = re.compile(r"(?:^|Game )Hand #(?P<id>\d{1,20}) - ")
    SEAT = re.compile(rf"Seat (?P<seat>\d{{1,2}}): (?P<name>.*) \((?P<stack>{AMOUNT})\)(?P<status>.*)")
    site = "WPN"

    def read(self, lines: list[str]) -> Hand:
        title = _TITLE.fullmatch(self.header.string, self.header.end())
        stakes = STAKES.search(title[5]) if title else None
        if title is None or stakes is None:
            raise UnreadableHand(NO_BLINDS)
        if title[3] != "Holdem":
            raise other_game(quote(title[3]))
        self.set_blinds(*stakes.groups())
        self.no_limit, self.tournament, self.played_at = title[4] == "No", title[2], read_time(title[5])
        self.knockout = knockout_named(title[1] or "") or knockout_named(self.file_name)
        play, summary = self.split_at("*** SUMMARY ***", lines)
        if table := _TABLE_NUMBER.match(lines[0]):
            self.table_number = int(table[1])
        for line in self.read_seats(play):
            self.read_line(line)
        if title[4] == "Fixed":
            self.transcript.take_blinds_from_limits()
        # With no showdown, only the summary names the winner.
        for seat in filter(None, map(_SUMMARY_SEAT.fullmatch, summary)):
            account, outcome = self.speaker(seat[1])
            if account:
                account.won = sum(map(read_amount, _WON.findall(outcome)), ZERO)
                if "mucked [" in outcome:
                    self.transcript.reveal(account, read_cards(first_bracket(outcome)), Seen.MUCKED)
        total = TOTAL_POT.match(summary[0]) if summary else None
        if total is None or not any(account.won for account in self.transcript.accounts.values()):
            raise UnreadableHand(CUT_OFF)
        rake = sum((read_amount(amount) for _, amount in FEE.findall(total.string)), ZERO)
        return self.finish(self.replay(), rake, read_amount(total[1]) + rake)

    def read_seat(self, seat: re.Match[str]) -> Account:
        account = super().read_seat(seat)
        account.away = "sitting out" in seat["status"]
        return account

    def read_line(self, line: str) -> None:
        if street := _STREET.match(line):
            self.transcript.deal_board(bracketed_cards(line), run=int(street[1] or 1) - 1)
        elif line.startswith("Dealt to "):
            self.read_deal(line.removeprefix("Dealt to "))
        elif found := UNCALLED.fullmatch(line):
            self.transcript.refund(self.transcript.account(found[2]), read_amount(found[1]))
        else:
            account, deed = self.speaker(line)
            if account and "timed out" in deed:
                account.timed_out = True
            elif account:
                self.read_deed(account, deed)

    def read_wager(self, account: Account, wager: Wager) -> None:
        if wager.verb == "caps":
            self.transcript.act(account, Move.RAISE, wager.amount, may_be_call=True)
            self.transcript.cap = self._put_in(account)
        else:
            super().read_wager(account, wager)

    def _put_in(self, account: Account) -> Decimal:
        """Only what a player has put in on reaching the cap tells what the cap is."""
        earlier, bet = account.ante + account.dead, account.blind
        for event in self.transcript.events:
            if isinstance(event, Street):
                earlier, bet = earlier + bet, ZERO
            elif len(event) > 2 and event[0] is account:
                bet = event[3] or bet + (event[2] or ZERO)
        return earlier + bet


class OldWpnHand(WpnHand):
    """It names neither the limit nor the tournament."""

    HEADER = re.compile(r"Game started at: (?P<id>)")

    def read(self, lines: list[str]) -> Hand:
        title = _OLD_TITLE.fullmatch(lines[0]) if lines else None
        if title is None:
            raise UnreadableHand(NO_BLINDS if len(lines) > 1 else CUT_OFF)
        self.id, self.played_at = title[1], read_time(self.header.string)
        if title[5] != "Hold'em":
            raise other_game(quote(title[5]))
        self.set_blinds(title[2], title[3])
        table, in_file_name = _TABLE_NUMBER.search(title[4]), _OLD_TOURNAMENT.search(self.file_name)
        if table or in_file_name:
            self.tournament = in_file_name[1] if in_file_name else title[4].partition(", Table")[0]
            self.table_number, self.knockout = int(table[1]) if table else None, knockout_named(title[4])
        play, summary = self.split_at("------ Summary ------", lines)
        self._own_cards = ""
        self._is_dealt = not any(" received " in line for line in play)
        self._has_antes = any(" ante (" in line for line in play)
        for line in self.read_seats(play):
            if line.startswith("Player  "):
                raise UnreadableHand("A player with no name takes part, and is not in the list of seats.")
            self.read_line(line.removeprefix("Player "))
        poster = self.transcript.big_blind_poster
        if poster and poster.after_posting and poster.blind * 2 == self.transcript.big_blind:
            self.no_limit = False
            self.transcript.take_blinds_from_limits()
        if summary and summary[0].startswith("Pot: 0. "):
            raise UnreadableHand(CANCELLED)
        if not any(line.startswith("Game ended") for line in summary):
            raise UnreadableHand(CUT_OFF)
        for line in summary:
            account, outcome = self.speaker(line.lstrip("*").removeprefix("Player "))
            if account and (collects := _OLD_COLLECTS.search(outcome)):
                account.won = read_amount(collects[1])
                self.read_deed(account, outcome)
        replay = self.replay()
        # The stated rake can leave out a jackpot's fee.
        return self.finish(replay, self.unstated_rake(replay, uncalled_is_won=False))

    def read_deed(self, account: Account, deed: str) -> None:
        self._is_dealt |= deed.startswith("received")
        if deed.startswith("received card"):
            self._own_cards += first_bracket(deed)
            self.transcript.reveal(account, read_cards(self._own_cards), Seen.DEALT)
            self._own_cards = "" if account.cards else self._own_cards
        else:
            super().read_deed(account, deed)

    def read_wager(self, account: Account, wager: Wager) -> None:
        if wager.verb == "allin" and not self._is_dealt:
            # A post that takes the last chip.
            blinds_begun = any(other.blind for other in self.transcript.accounts.values())
            kind = "ante" if self._has_antes and not account.ante else "small blind"
            kind = "big blind" if blinds_begun else kind
            super().read_wager(account, wager._replace(verb=kind))
        elif wager.verb == "posts" and account.blind:
            # Both blinds are posted a line each, and the smaller is dead.
            total = account.blind + wager.amount
            self.transcript.post_dead(account, wager.amount)
            account.blind = max(account.blind, wager.amount)
            account.dead = total - account.blind
        else:
            super().read_wager(account, wager)
