"""partypoker's text: today's layout, which ends in a summary, and the older one, which ends in `wins`.

In both, what a player collects includes an uncalled bet.
"""

import re

from core.histories.hand import Hand, Seen
from core.histories.sites.text_hand import STAKES, TextHand, Wager, first_bracket
from core.histories.tokens import AMOUNT, read_amount, read_cards, read_time
from core.histories.tournament import knockout_named, read_buy_in
from core.histories.transcript import ZERO, Account
from core.histories.unreadable import CUT_OFF, NO_BLINDS, UnreadableHand, other_game
from core.poker.hand_state import Move

_GAME = re.compile(r"Double Hold'?em|Short Deck|Omaha(?: Hi-Lo)?|Stud|Hold'?em")
_TOURNAMENT = re.compile(r"Trny|Buy-in|Tourney")
_TABLE = re.compile(r"\((\d+)\) Table #(\d{1,9})")
_BUY_IN = re.compile(r"\(Buyin ([^()]*)\)")
_LEVEL = re.compile(rf"(Blinds|Blinds-Antes|Stakes)\(({AMOUNT})/({AMOUNT})")
_STREET = re.compile(r"\*\* Dealing (?:Flop|Turn|River) \*\*")
_WINS = re.compile(rf"wins +({AMOUNT})")
_COLLECTED = re.compile(rf"collected ({AMOUNT})")
_RAKE = re.compile(rf"Rake: ({AMOUNT})")
_ROUNDED_FROM = 100_000
"""Larger bets are written a few chips out, so a pot may miss by one part in this many."""


class PartyPokerHand(TextHand):
    HEADER = re.compile(r"\*{5} Hand History [Ff]or Game (?P<id>\w{1,40})")
    SEAT = re.compile(
        rf"[Ss]eat ?(?P<seat>\d{{1,2}}): (?P<name>.+?) \( ?(?P<stack>{AMOUNT})(?: +[A-Z]{{3}})? ?\)(?: - .*)?"
    )
    site = "partypoker"

    def read(self, lines: list[str]) -> Hand:
        if len(lines) < 2:
            raise UnreadableHand(CUT_OFF)
        self._read_title(lines[0], lines[1])
        play, summary = self.split_at("** Summary **", lines) if "Game Table" in lines[0] else (lines, [])
        play = [sentence for line in self.read_seats(play) for sentence in self._sentences(line)]
        for line, following in zip(play, [*play[1:], ""], strict=True):
            self._is_all_in = following.endswith(" is all-In.")
            self._read_line(line)
        cashed_out = [account for line in summary if (account := self._read_result(line))]
        if not cashed_out and not any(account.won for account in self.transcript.accounts.values()):
            raise UnreadableHand(CUT_OFF)
        if self.tournament and not any(account.blind for account in self.transcript.accounts.values()):
            self._post_unwritten_blinds()
        replay = self.replay()
        if (
            self.tournament
            and abs(rest := replay.unclaimed(uncalled_is_won=True)) <= replay.pot / _ROUNDED_FROM
        ):
            max(self.transcript.accounts.values(), key=lambda account: account.won).won += rest
        stated = next(filter(None, map(_RAKE.search, summary)), None)
        rake = read_amount(stated[1]) if stated else self.unstated_rake(replay, uncalled_is_won=True)
        if len(cashed_out) == 1:
            # The house keeps whatever that player went on to win.
            cashed_out[0].won = max(ZERO, replay.unclaimed(uncalled_is_won=True) - rake)
            cashed_out[0].cashout -= cashed_out[0].won
        return self.finish(replay, rake)

    def _read_title(self, title: str, table_line: str) -> None:
        game = _GAME.search(title)
        if game is None:
            raise UnreadableHand(NO_BLINDS)
        if not game[0].startswith("Hold"):
            raise other_game(game[0])
        self.no_limit, self.played_at = bool(re.search(r"\bNL\b", title)), read_time(title)
        # The older layout names a cash table by its buy-in or its limits, so there the posts give the blinds.
        if self.no_limit and (blinds := STAKES.match(title)):
            self.set_blinds(*blinds.groups())
        if tournament := _TOURNAMENT.search(title):
            table, buy_in = _TABLE.search(table_line), _BUY_IN.search(title)
            number = re.search(r"(?:#|Trny: ?)(\d+)", title[tournament.start() :]) or table
            self.tournament = number[1] if number else table_line.removeprefix("Table ")[:60]
            self.table_number = int(table[2]) if table else None
            self.buy_in = read_buy_in(buy_in[1]) if buy_in else None
            self.knockout = knockout_named(f"{title} {table_line}") or knockout_named(self.file_name)

    def _sentences(self, line: str) -> list[str]:
        """The Mac client leaves out some line ends."""
        for name in self.transcript.accounts:
            for end in (".", "sitting out"):
                line = line.replace(f"{end}{name} ", f"{end}\n{name} ")
        return [line] if ": " in line else line.split("\n")

    def _read_line(self, line: str) -> None:
        if _STREET.match(line):
            self.transcript.deal_more(read_cards(first_bracket(line)))
        elif line.startswith("Dealt to "):
            self.read_deal(line.removeprefix("Dealt to "))
        elif level := _LEVEL.match(line):
            self.set_blinds(level[2], level[3])
            if level[1] == "Stakes":
                self.transcript.take_blinds_from_limits()
        else:
            account, deed = self.speaker(line)
            if account and (wins := _WINS.match(deed)):
                account.won += read_amount(wins[1])
            elif account and "respond in time" in deed:
                account.timed_out = True
            elif account:
                self.read_deed(account, deed)

    def read_wager(self, account: Account, wager: Wager) -> None:
        is_rounded = self.tournament and wager.amount >= _ROUNDED_FROM and not wager.verb.startswith("posts")
        if wager.verb == "posts small blind" and self.transcript.big_blind_poster:
            self.transcript.post_blind(account, wager.amount)
        elif is_rounded and self._is_all_in:
            self.transcript.act(account, Move.RAISE, all_in=True, may_be_call=True)
        elif is_rounded and wager.verb == "calls":
            self.transcript.act(account, Move.CALL)
        else:
            super().read_wager(account, wager)

    def _post_unwritten_blinds(self) -> None:
        """The older layout leaves out a tournament's blinds, so they are counted from the button."""
        transcript, button = self.transcript, self.transcript.button_seat or 0
        seated = sorted(
            transcript.accounts.values(), key=lambda account: (account.seat <= button, account.seat)
        )
        dealt = [account for account in seated if account.dealt_in or account.won or account.cards]
        if len(dealt) < 2:
            return
        small, big = dealt[1::-1] if len(dealt) == 2 else dealt[:2]
        first = next((event[0] for event in transcript.events if isinstance(event, tuple)), None)
        if first is big and len(dealt) > 2:
            # The small blind's seat is empty.
            big = small
        else:
            transcript.post_small_blind(small, min(transcript.small_blind, small.after_posting))
        transcript.post_blind(big, min(transcript.big_blind, big.after_posting), big=True)

    def _read_result(self, line: str) -> Account | None:
        """Returns the player if they cashed out."""
        account, result = self.speaker(line)
        if account is None:
            return None
        self.transcript.reveal(account, read_cards(first_bracket(result)), Seen.SHOWN)
        collected = sum(map(read_amount, _COLLECTED.findall(result)), ZERO)
        if result.startswith("Cashed out"):
            account.cashout = collected
            return account
        account.won = collected
        return None
