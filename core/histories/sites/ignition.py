"""The text of Ignition, Bovada and Bodog. Positions stand for names, and everyone's cards are given."""

import re
from itertools import groupby

from core.histories.hand import Hand, Seen
from core.histories.sites.text_hand import TextHand, Wager, bracketed_cards, first_bracket
from core.histories.tokens import AMOUNT, read_amount, read_cards, read_time
from core.histories.tournament import Knockout, knockout_named, read_buy_in
from core.histories.transcript import Account
from core.histories.unreadable import CUT_OFF, NO_BLINDS, UnreadableHand, other_game
from core.poker.hand_state import Move

_GAME = re.compile(r"HOLDEM|OMAHA|7CARD")
_OTHER_GAMES = {"OMAHA": "Omaha", "7CARD": "Stud"}
_TOURNAMENT = re.compile(r"Tournament #([\w-]+) TBL#(\d{1,9})")
_LEVEL = re.compile(rf"Level \d+ \(({AMOUNT})/({AMOUNT})\)")
_DEED = re.compile(r"(Dealer|Small Blind|Big Blind|UTG(?:\+\d)?) *(?:\[ME\])? *: (.*)")
_STREET = re.compile(r"\*\*\* (?:FLOP|TURN|RIVER) \*\*\*")
_UNATTENDED = re.compile(r" ?\((?:raise-)?(?:timeout|auth|disconnect|auth-disconnect|Blind Disconnected)\)")
_TOTAL_POT = re.compile(rf"Total Pot\(({AMOUNT})\)(?: \| Rake \(({AMOUNT})\))?")


class IgnitionHand(TextHand):
    HEADER = re.compile(
        r"(?P<site>Ignition|Bovada|Bodog)(?:\.\w{2,3}| UK| Canada|88)? Hand #C?(?P<id>\d{1,20})"
    )
    SEAT = re.compile(
        rf"Seat (?P<seat>\d{{1,6}}): (?P<name>[\w +]+?)(?P<me> +\[ME\])? \((?P<stack>{AMOUNT}) in chips\)"
    )

    def read(self, lines: list[str]) -> Hand:
        self._read_title(self.header.string)
        play, summary = self.split_at("*** SUMMARY ***", lines)
        if "Buyin: " in lines[0]:
            self.buy_in = read_buy_in(lines[0].partition("Buyin: ")[2])
        self._is_dealt = False
        self._has_antes = any(": Ante chip" in line for line in play)
        # Some files repeat a line several times. Only two side pots of one size can give equal lines.
        for line, repeats in groupby(self.read_seats(play)):
            for _ in repeats if "side pot" in line.lower() else [line]:
                self._read_line(line)
        if not any(account.won for account in self.transcript.accounts.values()):
            raise UnreadableHand(CUT_OFF)
        has_board = any(line.startswith("Board ") and first_bracket(line).strip() for line in summary)
        if has_board and not self.transcript.boards[0]:
            raise UnreadableHand("The hand has a board, but does not say when its cards were dealt.")
        if not self.no_limit:
            self.transcript.take_blinds_from_posts()
        replay = self.replay()
        # Zone Poker leaves the summary empty once the file's owner has moved on.
        total = _TOTAL_POT.match(summary[0]) if summary else None
        rake = read_amount(total[2]) if total and total[2] else self.unstated_rake(replay, False)
        return self.finish(replay, rake, read_amount(total[1]) if total else None)

    def _read_title(self, title: str) -> None:
        game = _GAME.search(title)
        if game is None:
            raise UnreadableHand(NO_BLINDS if len(title) > 60 else CUT_OFF)
        if game[0] in _OTHER_GAMES:
            raise other_game(_OTHER_GAMES[game[0]])
        self.site, self.played_at = self.header["site"], read_time(title)
        self.no_limit = "Fixed Limit" not in title and "Pot Limit" not in title
        if tournament := _TOURNAMENT.search(title):
            self.tournament, self.table_number = tournament[1], int(tournament[2])
            self.knockout = knockout_named(self.file_name)
        if level := _LEVEL.search(title):
            self.set_blinds(*level.groups())

    def read_seat(self, seat: re.Match[str]) -> Account:
        """A tournament's seat numbers are entrants' numbers, so only the order of the lines counts."""
        transcript = self.transcript
        account = transcript.seat(seat["name"], len(transcript.accounts) + 1, read_amount(seat["stack"]))
        if seat["me"]:
            transcript.hero = account
        if account.name == "Dealer":
            transcript.button_seat = account.seat
        return account

    def _read_line(self, line: str) -> None:
        if found := _DEED.fullmatch(line):
            # People who come and go during the hand are named by positions that it may not have.
            if not found[2].startswith(("Table ", "Seat ", "Enter", "Leave", "Set dealer", "Draw for")):
                self.read_deed(self.transcript.account(found[1]), found[2])
        elif _STREET.match(line):
            self.transcript.deal_board(bracketed_cards(line))
        elif line.startswith(("Card dealt to table", "Card to the table")):
            self.transcript.deal_more(bracketed_cards(line))
        elif line == "*** HOLE CARDS ***":
            self._is_dealt = True

    def read_deed(self, account: Account, deed: str) -> None:
        deed, account.timed_out = _without_note(deed)
        if deed.startswith("Card dealt"):
            account.dealt_in = True
            self.transcript.reveal(account, read_cards(first_bracket(deed)), Seen.DEALT)
        elif deed.startswith("Showdown"):
            self.transcript.reveal(account, account.cards, Seen.SHOWN)
        elif deed.startswith("BOUNTY"):
            self.knockout = self.knockout or Knockout.UNSTATED
        else:
            super().read_deed(account, deed.replace("Bets chip info", "Bets"))

    def read_wager(self, account: Account, wager: Wager) -> None:
        transcript = self.transcript
        if wager.verb.startswith("hand result"):
            account.won += wager.amount
        elif wager.verb.startswith("return uncalled"):
            transcript.refund(account, wager.amount)
        elif wager.verb == "raises" and wager.to is None:
            transcript.act(account, Move.RAISE, to=wager.amount)
        elif wager.verb == "all-in(raise)":
            transcript.act(account, Move.RAISE, all_in=True, may_be_call=True)
        elif wager.verb == "all-in" and not self._is_dealt:
            super().read_wager(account, wager._replace(verb=self._short_post(account)))
        else:
            super().read_wager(account, wager)

    def _short_post(self, account: Account) -> str:
        """A post that takes the last chip is written only as `All-in`."""
        accounts = self.transcript.accounts
        blinds_begun = any(other.blind for other in accounts.values())
        is_blind = account.name in ("Small Blind", "Big Blind") or len(accounts) == 2
        if not is_blind or (self._has_antes and not account.ante and not blinds_begun):
            return "ante"
        return "big blind" if account.name == "Big Blind" else "small blind"


def _without_note(deed: str) -> tuple[str, bool]:
    """And whether there was a note that the player was not there to act."""
    if "(" not in deed:
        return deed, False
    bare = _UNATTENDED.sub(lambda note: "(raise)" if "raise" in note[0] else "", deed)
    return bare, bare != deed
