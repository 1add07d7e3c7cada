"""Winamax's text. An uncalled bet has no line: it is inside what the player collects."""

import re

from core.histories.hand import Hand
from core.histories.sites.text_hand import TextHand, bracketed_cards
from core.histories.tokens import AMOUNT, read_amount, read_time
from core.histories.tournament import Knockout, knockout_named, read_buy_in
from core.histories.transcript import Account
from core.histories.unreadable import CUT_OFF, NO_BLINDS, UnreadableHand, other_game
from core.text import quote

_GAME = re.compile(rf"(.+) (no|pot|fixed) limit \((?:{AMOUNT}/)?({AMOUNT})/({AMOUNT})\)")
_TOURNAMENT = re.compile(r'Tournament "(.*)" buyIn: (.*)')
_TABLE = re.compile(r"\((\d+)\)#(\d{1,9})'")
_STREET = re.compile(r"\*\*\* (?:FLOP|TURN|RIVER) \*\*\*")
_COLLECTED = re.compile(rf"collected ({AMOUNT}) from .*")
_RAKE = re.compile(rf"Total pot [^|]*\| (?:No rake|Rake ({AMOUNT}))")


class WinamaxHand(TextHand):
    HEADER = re.compile(r"Winamax Poker - (?P<event>.{1,200}?) - HandId: #(?P<id>[\d-]{1,60}) - ")
    SEAT = re.compile(
        rf"Seat (?P<seat>\d{{1,2}}): (?P<name>.+) \((?P<stack>{AMOUNT})(?:, (?P<bounty>{AMOUNT}) bounty)?\)"
    )
    site = "Winamax"

    def read(self, lines: list[str]) -> Hand:
        game = _GAME.match(self.header.string, self.header.end())
        if game is None:
            raise UnreadableHand(NO_BLINDS)
        if game[1] != "Holdem":
            raise other_game(quote(game[1]))
        self.set_blinds(game[3], game[4])
        self.no_limit, self.played_at = game[2] == "no", read_time(self.header.string)
        play, summary = self.split_at("*** SUMMARY ***", lines)
        if tournament := _TOURNAMENT.match(self.header["event"]):
            table = _TABLE.search(lines[0])
            # Tables are numbered from 0.
            self.tournament, self.table_number = (table[1], int(table[2]) + 1) if table else ("", None)
            self.knockout, self.buy_in = knockout_named(tournament[1]), read_buy_in(tournament[2])
        for line in self.read_seats(play):
            self._read_line(line)
        if game[2] == "fixed":
            self.transcript.take_blinds_from_posts()
        rake = _RAKE.match(summary[0]) if summary else None
        if rake is None:
            raise UnreadableHand(CUT_OFF)
        return self.finish(self.replay(), read_amount(rake[1] or "0"))

    def read_seat(self, seat: re.Match[str]) -> Account:
        account = super().read_seat(seat)
        if seat["bounty"]:
            account.bounty = read_amount(seat["bounty"])
            if self.knockout is not Knockout.MYSTERY:
                self.knockout = Knockout.PROGRESSIVE
        return account

    def _read_line(self, line: str) -> None:
        if _STREET.match(line):
            self.transcript.deal_board(bracketed_cards(line))
        elif line.startswith("Dealt to "):
            self.read_deal(line.removeprefix("Dealt to "))
        else:
            account, deed = self.speaker(line)
            if account and (collected := _COLLECTED.fullmatch(deed)):
                account.won += read_amount(collected[1])
            elif account:
                self.read_deed(account, deed)
