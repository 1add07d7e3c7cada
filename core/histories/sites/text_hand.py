"""What the sites that write a hand as lines of English have in common."""

import re
from abc import ABC, abstractmethod
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import ClassVar, NamedTuple

from core.histories.hand import Hand, Heading, Seen
from core.histories.replay import Replay
from core.histories.tokens import AMOUNT, read_amount, read_cards
from core.histories.tournament import BuyIn, Knockout
from core.histories.transcript import ZERO, Account, Transcript
from core.histories.unreadable import CUT_OFF, UnreadableHand
from core.poker.cards import Card
from core.poker.hand_state import Move
from core.text import quote

STAKES = re.compile(rf"({AMOUNT})/({AMOUNT})")
_BUTTON = re.compile(r"Seat #?0*(\d{1,2}) is the button")
_SEAT_START = re.compile(r"[Ss]eat ?\d+: ")
_BRACKETS = re.compile(r"\[([^\[\]]*)\]")
_WAGER = re.compile(
    rf"(?P<verb>[A-Za-z][A-Za-z &+/()-]{{0,40}}?) {{0,2}}[\[(]? ?(?P<amount>{AMOUNT})"
    rf"(?: to (?P<to>{AMOUNT})| \+ (?P<more>{AMOUNT}))?(?: +[A-Z]{{3}})? ?[\])]?\.?"
    r"(?P<all_in> and is all-in)?(?: and has reached .*| out of position| as a dead bet)?"
)
_MOVES = {"calls": Move.CALL, "call": Move.CALL, "bets": Move.BET, "bet & muck": Move.BET}
_ALL_IN = ("is all-in", "allin", "all-in")
_POSTS = ("posts", "straddle", "ante", "has small", "has big", "small blind", "big blind")
_STRANGER = re.compile(r"([^:]*?) (?:folds|checks|(?:calls|bets|raises|posts) .*\d.*)\.?")


class Wager(NamedTuple):
    verb: str
    """In lower case."""
    amount: Decimal
    to: Decimal | None
    all_in: bool


@lru_cache(maxsize=4096)
def read_wager(deed: str) -> Wager | None:
    """
    >>> read_wager("raises [ $1,20 USD ]")
    Wager(verb='raises', amount=Decimal('1.20'), to=None, all_in=False)
    """
    found = _WAGER.fullmatch(deed)
    if found is None:
        return None
    amount = read_amount(found["amount"]) + read_amount(found["more"] or "0")
    to = read_amount(found["to"]) if found["to"] else None
    return Wager(found["verb"].lower(), amount, to, bool(found["all_in"]))


def bracketed_cards(text: str) -> tuple[Card, ...]:
    return read_cards(" ".join(_BRACKETS.findall(text)))


def first_bracket(text: str) -> str:
    return text.partition("[")[2].partition("]")[0]


class TextHand(ABC):
    """A site's reader sets the heading's parts, passes its lines to `read_deed`, and calls `finish`."""

    HEADER: ClassVar[re.Pattern[str]]
    """A hand's first line, with the group `id`."""
    SEAT: ClassVar[re.Pattern[str]]
    """With the groups `seat`, `name` and `stack`."""
    site: str

    def __init__(self, header: re.Match[str], file_name: str) -> None:
        self.header = header
        self.id = header["id"]
        self.file_name = file_name
        self.transcript = Transcript()
        self.no_limit = True
        self.tournament: str | None = None
        self.table_number: int | None = None
        self.knockout: Knockout | None = None
        self.buy_in: BuyIn | None = None
        self.played_at = ""

    @abstractmethod
    def read(self, lines: list[str]) -> Hand:
        """`lines` follow the header. They are stripped, and none is empty."""

    def set_blinds(self, small: str, big: str) -> None:
        self.transcript.small_blind, self.transcript.big_blind = read_amount(small), read_amount(big)

    def split_at(self, marker: str, lines: list[str]) -> tuple[list[str], list[str]]:
        if marker not in lines:
            raise UnreadableHand(CUT_OFF)
        place = lines.index(marker)
        return lines[:place], lines[place + 1 :]

    def read_seats(self, lines: list[str]) -> list[str]:
        """Returns the lines that follow the seats."""
        for place, line in enumerate(lines):
            if seat := self.SEAT.fullmatch(line):
                self.read_seat(seat)
            elif _SEAT_START.match(line):
                if " will be allowed to play" not in line:
                    raise UnreadableHand(f"The seat line {quote(line)} gives no stack.")
            elif self.transcript.accounts:
                return lines[place:]
            elif button := _BUTTON.search(line):
                self.transcript.button_seat = int(button[1])
        raise UnreadableHand(
            "The hand lists no action." if self.transcript.accounts else "The hand lists no seats."
        )

    def read_seat(self, seat: re.Match[str]) -> Account:
        if not seat["name"].strip():
            raise UnreadableHand("The players' names are blank, so the hand does not say who did what.")
        return self.transcript.seat(seat["name"], int(seat["seat"]), read_amount(seat["stack"]))

    @cached_property
    def _name_prefixes(self) -> list[str]:
        return sorted((f"{name} " for name in self.transcript.accounts), key=len, reverse=True)

    def speaker(self, line: str) -> tuple[Account | None, str]:
        """Whose name the line starts with, and the rest of it. For sites that put no colon after a name."""
        for prefix in self._name_prefixes:
            if line.startswith(prefix):
                return self.transcript.accounts[prefix[:-1]], line[len(prefix) :].lstrip()
        if stranger := _STRANGER.fullmatch(line):
            self.transcript.account(stranger[1])
        return None, line

    def read_deal(self, text: str) -> None:
        """`text` follows `Dealt to `."""
        name, _, cards = (text, "", "") if text in self.transcript.accounts else text.rpartition(" [")
        account = self.transcript.account(name or text)
        account.dealt_in = True
        self.transcript.reveal(account, self.cards(cards), Seen.DEALT)

    def cards(self, text: str) -> tuple[Card, ...]:
        return read_cards(text)

    def read_deed(self, account: Account, deed: str) -> None:
        """A post, a move or a show. Anything else that a player does is of no interest."""
        transcript, plain = self.transcript, deed.lower()
        if plain.startswith("fold"):
            transcript.act(account, Move.FOLD)
            if "[" in deed:
                transcript.reveal(account, self.cards(first_bracket(deed)), Seen.SHOWN)
        elif plain.startswith("checks"):
            transcript.act(account, Move.CHECK)
        elif wager := read_wager(deed):
            self.read_wager(account, wager)
        elif plain.startswith(("shows", "mucks", "doesn't show")):
            seen = Seen.SHOWN if plain.startswith("shows") else Seen.MUCKED
            transcript.reveal(account, self.cards(first_bracket(deed)), seen)
        elif plain.startswith(("calls", "bets", "raises", "posts")):
            raise UnreadableHand(f"The action {quote(deed)} cannot be read.")

    def read_wager(self, account: Account, wager: Wager) -> None:
        """An amount is the chips added, unless it follows `to`."""
        verb, amount, to, all_in = wager
        if verb in _MOVES:
            self.transcript.act(account, _MOVES[verb], amount, all_in=all_in)
        elif verb == "raises to":
            self.transcript.act(account, Move.RAISE, to=amount, all_in=all_in)
        elif verb == "raises":
            self.transcript.act(account, Move.RAISE, amount, to, all_in)
        elif verb.startswith(_ALL_IN):
            self.transcript.act(account, Move.RAISE, amount, all_in=True, may_be_call=True)
        elif verb.startswith(_POSTS):
            self._read_post(account, verb, amount)

    def _read_post(self, account: Account, verb: str, amount: Decimal) -> None:
        transcript = self.transcript
        is_late = "dead" in verb or ("small" in verb and transcript.big_blind_poster)
        if "&" in verb or (is_late and amount > transcript.known_big_blind):
            transcript.post_both_blinds(account, amount)
        elif "missed" in verb or "dead" in verb:
            transcript.post_dead(account, amount)
        elif "small" in verb:
            transcript.post_small_blind(account, amount)
        elif "ante" in verb:
            transcript.post_ante(account, amount)
        elif "straddle" in verb:
            transcript.post_blind(account, amount - account.blind)
        else:
            transcript.post_blind(account, amount, big="big" in verb and "auto" not in verb)

    def replay(self) -> Replay:
        # GGPoker's heading can give the next level, and some headings give none.
        if not self.transcript.big_blind or self.transcript.big_blind != self.transcript.known_big_blind:
            self.transcript.take_blinds_from_posts()
        return Replay(self.transcript)

    def unstated_rake(self, replay: Replay, uncalled_is_won: bool) -> Decimal:
        return ZERO if self.tournament else replay.unstated_rake(uncalled_is_won)

    def finish(self, replay: Replay, rake: Decimal, stated_pot: Decimal | None = None) -> Hand:
        replay.settle(rake, stated_pot)
        transcript, is_tournament = self.transcript, self.tournament is not None
        heading = Heading(
            id=self.id,
            site=self.site,
            small_blind=float(transcript.small_blind),
            big_blind=float(transcript.big_blind),
            no_limit=self.no_limit,
            cap=float(transcript.cap) if transcript.cap else None,
            tournament=self.tournament,
            table_number=self.table_number if is_tournament else None,
            knockout=self.knockout if is_tournament else None,
            played_at=self.played_at,
            buy_in=self.buy_in if is_tournament else None,
        )
        return replay.as_hand(heading, rake)
