"""CoinPoker's two layouts, both close to PokerStars'. That of 2026 has `NLH`, `ALLIN` and `RETURN`."""

import re

from core.histories.hand import Hand
from core.histories.replay import Replay
from core.histories.sites.pokerstars import PokerStarsHand
from core.histories.sites.text_hand import Wager
from core.histories.tokens import AMOUNT, read_amount
from core.histories.tournament import knockout_named
from core.histories.transcript import ZERO, Account
from core.histories.unreadable import BOMB_POT, UnreadableHand

_TOURNAMENT = re.compile(r"Tournament '(.*)' '(\d+)'")
_SPLASH = re.compile(rf"(?:MEGA )?SPLASH dropped ({AMOUNT})")


class CoinPokerHand(PokerStarsHand):
    HEADER = re.compile(r"CoinPoker Hand #(?P<id>[\w-]{1,40}): *")
    site = "CoinPoker"
    _splash = ZERO

    def read(self, lines: list[str]) -> Hand:
        if lines and (tournament := _TOURNAMENT.match(lines[0])):
            self.tournament, self.knockout = tournament[2], knockout_named(tournament[1])
        return super().read(lines)

    def read_title(self, title: str) -> bool:
        if title.startswith("NLH BombPot"):
            raise UnreadableHand(BOMB_POT)
        return super().read_title(re.sub(r"^NLH\b", "Hold'em No Limit", title))

    def read_line(self, line: str) -> None:
        if splash := _SPLASH.fullmatch(line):
            self._splash += read_amount(splash[1])
            self.transcript.added += read_amount(splash[1])
        else:
            super().read_line(line)

    def read_wager(self, account: Account, wager: Wager) -> None:
        if wager.verb == "return":
            self.transcript.refund(account, wager.amount)
        else:
            super().read_wager(account, wager)

    def replay(self) -> Replay:
        """A splash goes to the winners, on top of what they are said to collect."""
        winners = [account for account in self.transcript.accounts.values() if account.won]
        left, collected = self._splash, sum(account.won for account in winners)
        for account in winners:
            share = left if account is winners[-1] else round(self._splash * account.won / collected, 2)
            account.won, left = account.won + share, left - share
        return super().replay()
