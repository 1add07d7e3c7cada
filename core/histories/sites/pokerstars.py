"""The text that PokerStars writes, and that GGPoker writes in nearly the same layout."""

import re
from decimal import Decimal

from core.histories.hand import Hand, Seen
from core.histories.sites.text_hand import TextHand, bracketed_cards, read_wager
from core.histories.tokens import AMOUNT, read_amount, read_cards, read_time
from core.histories.tournament import Knockout, knockout_named, read_buy_in
from core.histories.transcript import ZERO, Account
from core.histories.unreadable import CANCELLED, CUT_OFF, UnreadableHand, other_game
from core.text import quote

_GAME = re.compile(
    r"(?:6\+ |Short ?Deck |Split |Swap )?Hold['’]?em(?= +(?:No |Pot |Fixed )?Limit)"
    r"|(?:\d Card )?Omaha(?: Hi/Lo)?|PLO(?:-?\d)?"
    r"|Short ?Deck|Razz|\d Card (?:Stud|Draw)|Badugi|(?:Triple|Single) Draw|Courchevel|Fusion",
    re.IGNORECASE,
)
_BLINDS = re.compile(rf"(?:\(|Limit, )({AMOUNT})/({AMOUNT})")
_CAP = re.compile(rf"- ({AMOUNT}) Cap")
_TOURNAMENT = re.compile(r"Tournament #(\d+),? *(.*)")
_TABLE_NUMBER = re.compile(r"Table '(?:\d+ )?(\d{1,9})'")
_BOUNTY = re.compile(rf"({AMOUNT}) bounty")
_PRESENCE = re.compile(r"(.+) (has timed out|is sitting out|has returned|has reconnected|activated time).*")
_CASHOUT = re.compile(rf"(Pays|Receives) Cashout(?: Risk)? \(({AMOUNT})\)")
_STREET = re.compile(r"\*\*\* (?:(FIRST|SECOND|THIRD) )?(?:FLOP|TURN|RIVER) \*\*\*")
_RUNS = {None: 0, "FIRST": 0, "SECOND": 1, "THIRD": 2}
UNCALLED = re.compile(rf"Uncalled bet \(({AMOUNT})\) returned to ?(.*)")
_COLLECTED = re.compile(rf"(.+) collected ({AMOUNT}) from (?:the )?(?:main |side )?pot.*")
_CASHED_OUT = re.compile(rf"(.+) cashed out the hand for ({AMOUNT})(?: \|.*)?")
_CASH_DROP = re.compile(rf"Cash Drop to Pot : total ({AMOUNT})")
TOTAL_POT = re.compile(rf"Total pot ({AMOUNT})")
FEE = re.compile(rf"\| ([A-Za-z ]+?) ({AMOUNT})")
_SUMMARY_SEAT = re.compile(r"Seat (\d{1,2}): ")
_SUMMARY_CARDS = re.compile(r" (showed|mucked) \[([^\[\]]*)\]")
_SUMMARY_WON = re.compile(rf" (?:won|collected) \(({AMOUNT})\)")

_OTHER_SEAT = re.compile(r"(\w+) \d{1,2} ?: ")
_LANGUAGES = {
    "Lugar": "Portuguese",
    "Asiento": "Spanish",
    "Siège": "French",
    "Place": "French",
    "Platz": "German",
    "Posto": "Italian",
    "Место": "Russian",
}
"""By their word for a seat."""


def refuse_other_language(lines: list[str]) -> None:
    seat = next(filter(None, map(_OTHER_SEAT.match, lines[:4])), None)
    if seat and seat[1] != "Seat":
        raise UnreadableHand(
            f"The hand is in {_LANGUAGES.get(seat[1], 'another language')}, and only English is read. In "
            "PokerStars, open Settings, Playing History, Hand History, and set the language to English."
        )


class TranslatedHand(TextHand):
    HEADER = re.compile(r"^(?=.{0,40}PokerStars)\D{1,40}(?P<id>\d{6,20})(?: de PokerStars)? ?:")

    def read(self, lines: list[str]) -> Hand:
        refuse_other_language(lines)
        raise UnreadableHand(f"The first line is not one that is known: {quote(self.header.string)}.")


class PokerStarsHand(TextHand):
    HEADER = re.compile(r"(?i:PokerStars(?: [A-Z]{1,12}){0,3} (?:Hand|Game)) #(?P<id>[\w-]{1,40}): *")
    SEAT = re.compile(
        rf"Seat (?P<seat>\d{{1,2}}): (?P<name>.+) \((?P<stack>{AMOUNT})(?: in chips)?(?P<extra>, [^()]*)?\)"
        r"(?P<status>.*)"
    )
    site = "PokerStars"

    def read(self, lines: list[str]) -> Hand:
        refuse_other_language(lines)
        is_fixed_limit = self.read_title(self.header.string[self.header.end() :])
        if "Hand cancelled" in lines or "*** HAND CANCELLED ***" in lines:
            raise UnreadableHand(CANCELLED)
        play, summary = self.split_at("*** SUMMARY ***", lines)
        if table := _TABLE_NUMBER.match(lines[0]):
            self.table_number = int(table[1])
        self.cashed_out: dict[Account, Decimal] = {}
        for line in self.read_seats(play):
            self.read_line(line)
        if is_fixed_limit:
            self.transcript.take_blinds_from_limits()
        return self._settle(self._read_summary(summary))

    def read_title(self, title: str) -> bool:
        """Returns whether the limit is fixed."""
        # The last game named counts: a tournament's own name comes before it.
        games = list(_GAME.finditer(title))
        if not games:
            raise UnreadableHand(f"The first line names no game that is known: {quote(title)}.")
        if not games[-1][0].lower().startswith("hold"):
            raise other_game(games[-1][0])
        stakes = title[games[-1].end() :]
        blinds = _BLINDS.search(stakes)
        if blinds is None:
            raise UnreadableHand("The first line does not give the blinds.")
        self.set_blinds(*blinds.groups())
        if cap := _CAP.search(stakes):
            self.transcript.cap = read_amount(cap[1])
        if tournament := _TOURNAMENT.search(title):
            self.tournament, self.buy_in = tournament[1], read_buy_in(tournament[2])
            has_bounty = self.buy_in and self.buy_in.bounty
            self.knockout = knockout_named(tournament[2]) or (Knockout.UNSTATED if has_bounty else None)
        self.played_at = read_time(stakes)
        limit = stakes.lstrip().lower()
        self.no_limit = limit.startswith("no")
        return limit.startswith(("limit", "fixed"))

    def read_seat(self, seat: re.Match[str]) -> Account:
        account = super().read_seat(seat)
        account.away = "sitting out" in seat["status"]
        if seat["extra"] and (bounty := _BOUNTY.search(seat["extra"])):
            account.bounty = read_amount(bounty[1])
            if self.knockout is not Knockout.MYSTERY:
                self.knockout = Knockout.PROGRESSIVE
        return account

    def read_line(self, line: str) -> None:
        transcript = self.transcript
        # No action holds a colon, so the last one ends the name, whatever is in the name.
        name, _, deed = line.rpartition(": ")
        if name in transcript.accounts:
            if "Cashout" in deed and (cashout := _CASHOUT.fullmatch(deed)):
                sign = -1 if cashout[1] == "Pays" else 1
                transcript.accounts[name].cashout += sign * read_amount(cashout[2])
            else:
                self.read_deed(transcript.accounts[name], deed)
        elif street := _STREET.match(line):
            transcript.deal_board(bracketed_cards(line), _RUNS[street[1]])
        elif line.startswith("Dealt to "):
            self.read_deal(line.removeprefix("Dealt to "))
        elif line.startswith("*** ") or ' said, "' in line:
            return
        elif found := UNCALLED.fullmatch(line):
            transcript.refund(transcript.account(found[2]), read_amount(found[1]))
        elif found := _COLLECTED.fullmatch(line):
            transcript.account(found[1]).won += read_amount(found[2])
        elif found := _CASHED_OUT.fullmatch(line):
            self.cashed_out[transcript.account(found[1])] = read_amount(found[2])
        elif found := _CASH_DROP.fullmatch(line):
            transcript.added += read_amount(found[1])
        elif (found := _PRESENCE.fullmatch(line)) and (account := transcript.accounts.get(found[1])):
            account.away = found[2] == "is sitting out"
            account.timed_out = found[2] == "has timed out"
        elif name and (deed in ("folds", "checks") or read_wager(deed)):
            transcript.account(name)
        elif " for eliminating " in line and self.knockout in (None, Knockout.UNSTATED):
            self.knockout = Knockout.PROGRESSIVE if "own bounty increases" in line else Knockout.PLAIN

    def _read_summary(self, lines: list[str]) -> re.Match[str]:
        """Returns the line with the total pot and the fees."""
        transcript = self.transcript
        total = next(filter(None, map(TOTAL_POT.match, lines)), None)
        if total is None or (total.string == lines[-1] and not FEE.search(total.string)):
            raise UnreadableHand(CUT_OFF)
        by_seat = {account.seat: account for account in transcript.accounts.values()}
        none_collected = not any(account.won for account in by_seat.values())
        for line in lines:
            if "[" not in line and not (none_collected or self.cashed_out):
                continue
            seat = _SUMMARY_SEAT.match(line)
            if seat and (account := by_seat.get(int(seat[1]))):
                outcome = line[seat.end() :].removeprefix(account.name)
                if cards := _SUMMARY_CARDS.search(outcome):
                    seen = Seen.SHOWN if cards[1] == "showed" else Seen.MUCKED
                    transcript.reveal(account, read_cards(cards[2]), seen)
                # The house keeps the pot of a player who cashed out, so only the summary names it.
                if none_collected or account in self.cashed_out:
                    account.won = sum(map(read_amount, _SUMMARY_WON.findall(outcome)), ZERO)
        for account, amount in self.cashed_out.items():
            account.cashout = amount - account.won
        return total

    def _settle(self, total: re.Match[str]) -> Hand:
        replay = self.replay()
        fees = {name: read_amount(amount) for name, amount in FEE.findall(total.string)}
        rake = sum(fees.values(), ZERO)
        # GGPoker lists its tax with the fees even when it was not taken from the pot.
        won = sum(account.won for account in self.transcript.accounts.values())
        if won + rake - fees.get("Tax", ZERO) == replay.pot:
            rake -= fees.get("Tax", ZERO)
        return self.finish(replay, rake, read_amount(total[1]))


class GGPokerHand(PokerStarsHand):
    HEADER = re.compile(r"(?<![A-Za-z])(?<![a-z] )(?:GG)?Poker (?:Hand|Game) #(?P<id>[\w-]{1,40}): *")
    site = "GGPoker"
