"""The text that PokerStars writes, and that GGPoker writes in nearly the same layout."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal

from core.histories.hand import Hand, Heading, Seen, Skipped
from core.histories.replay import Replay
from core.histories.tokens import AMOUNT, read_amount, read_cards
from core.histories.tournament import Knockout
from core.histories.transcript import ZERO, Account, Transcript
from core.histories.unreadable import CUT_OFF, MAX_HAND_LINES, TOO_LONG, UnreadableHand, other_game
from core.poker.cards import Card
from core.poker.hand_state import Move
from core.text import quote

HEADER = re.compile(
    r"(?P<site>PokerStars|GGPoker|\b[A-Za-z]{0,20}Poker)(?: [A-Za-z]{1,12}){0,3}"
    r" (?:Hand|Game) #(?P<id>[\w-]{1,40}): *"
)
_SITES = {"PokerStars": "PokerStars", "Poker": "GGPoker", "GGPoker": "GGPoker"}
_MAX_LINE = 500
_GAME = re.compile(
    r"(?:6\+ |Short ?Deck )?Hold['’]?em(?= +(?:No |Pot |Fixed )?Limit)"
    r"|(?:\d Card )?Omaha(?: Hi/Lo)?|PLO(?:-?\d)?"
    r"|Short ?Deck|Razz|\d Card (?:Stud|Draw)|Badugi|(?:Triple|Single) Draw|Courchevel|Fusion",
    re.IGNORECASE,
)
_BLINDS = re.compile(rf"\(({AMOUNT})/({AMOUNT})")
_CAP = re.compile(rf"- ({AMOUNT}) Cap")
_TOURNAMENT = re.compile(r"Tournament #(\d+)")
# PokerStars writes a knockout's buy-in in three parts: prize pool, bounty and fee.
_BOUNTIES = re.compile(r"bounty|knockout|\bP?KO\b|\d\+\D?[\d.]+\+\D?\d", re.IGNORECASE)
_TIME = re.compile(r"(\d{4})[/-](\d\d)[/-](\d\d)[ -]+(\d\d?):(\d\d:\d\d)")
_TABLE_NUMBER = re.compile(r"Table '(?:\d+ )?(\d{1,9})'")
_BUTTON = re.compile(r"Seat #(\d{1,2}) is the button")
_SEAT = re.compile(rf"Seat (\d{{1,2}}): (.+) \(({AMOUNT})(?: in chips)?(, [^()]*)?\)(.*)")
_POST = re.compile(rf"(posts [a-z &]+?|straddles?) ({AMOUNT})( and is all-in)?")
_WAGER = re.compile(
    rf"(calls|bets|Bet & Muck|raises(?: {AMOUNT})? to) ({AMOUNT})"
    r"( and is all-in)?(?: and has reached .* cap)?"
)
_CASHOUT = re.compile(rf"(Pays|Receives) Cashout(?: Risk)? \(({AMOUNT})\)")
_STREET = re.compile(r"\*\*\* (?:(FIRST|SECOND|THIRD) )?(?:FLOP|TURN|RIVER) \*\*\*")
_RUNS = {None: 0, "FIRST": 0, "SECOND": 1, "THIRD": 2}
_BRACKETS = re.compile(r"\[([^\[\]]*)\]")
_UNCALLED = re.compile(rf"Uncalled bet \(({AMOUNT})\) returned to (.+)")
_COLLECTED = re.compile(rf"(.+) collected ({AMOUNT}) from (?:the )?(?:main |side )?pot.*")
_CASHED_OUT = re.compile(rf"(.+) cashed out the hand for ({AMOUNT})(?: \|.*)?")
_CASH_DROP = re.compile(rf"Cash Drop to Pot : total ({AMOUNT})")
_TOTAL_POT = re.compile(rf"Total pot ({AMOUNT})")
_FEE = re.compile(rf"\| ([A-Za-z ]+?) ({AMOUNT})")
_SUMMARY_SEAT = re.compile(r"Seat (\d{1,2}): ")
_SUMMARY_CARDS = re.compile(r" (showed|mucked) \[([^\[\]]*)\]")
_SUMMARY_WON = re.compile(rf" (?:won|collected) \(({AMOUNT})\)")


def read_site_text(lines: Iterable[str]) -> Iterator[Hand | Skipped]:
    for start, block in _blocks(lines):
        header = HEADER.match(block[0])
        try:
            if header is None:
                raise UnreadableHand("The hand's first line, with its number and blinds, is missing.")
            yield _HandText(header).read(block[1:])
        except UnreadableHand as error:
            yield Skipped(str(error), header["id"] if header else "", line=start)


def starts_hand(line: str) -> bool:
    return ' said, "' not in line and HEADER.match(line[:_MAX_LINE]) is not None


def _blocks(lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    """Each hand's lines, with the number of its first."""
    start, has_table = 0, False
    block: list[str] = []
    for line_number, raw in enumerate(lines, 1):
        line = raw[:_MAX_LINE].strip()
        if not line:
            continue
        # Files joined end to end can leave a header in the middle of a line; chat can quote one.
        header = HEADER.search(line) if " #" in line and "Poker" in line and ' said, "' not in line else None
        is_table = line.startswith("Table '")
        if header or (is_table and (has_table or not block)):
            if block:
                yield start, block
            start, block, has_table = line_number, [line[header.start() :] if header else line], is_table
        elif block and len(block) <= MAX_HAND_LINES:
            block.append(line)
            has_table |= is_table
    if block:
        yield start, block


class _HandText:
    def __init__(self, header: re.Match[str]) -> None:
        if header["site"] not in _SITES:
            raise UnreadableHand(f"The hand is from {quote(header['site'])}, whose histories are not read.")
        self.header = header
        self.title = header.string[header.end() :]
        # The last game named counts: a tournament's own name comes before it.
        games = list(_GAME.finditer(self.title))
        if not games:
            raise UnreadableHand(f"The first line names no game that is known: {quote(self.title)}.")
        if not games[-1][0].lower().startswith("hold"):
            raise other_game(games[-1][0])
        self.stakes = self.title[games[-1].end() :]
        blinds = _BLINDS.search(self.stakes)
        if blinds is None:
            raise UnreadableHand("The first line does not give the blinds.")
        self.small_blind, self.big_blind = map(read_amount, blinds.groups())
        cap = _CAP.search(self.stakes)
        self.cap = read_amount(cap[1]) if cap else None
        self.transcript = Transcript(self.big_blind, self.cap)
        self.fixed_limit = self.stakes.split()[0].lower() in ("limit", "fixed")
        self.table_number: int | None = None
        self.bounties = bool(_BOUNTIES.search(self.title))
        self.cashed_out: dict[Account, Decimal] = {}

    def read(self, lines: list[str]) -> Hand:
        if len(lines) >= MAX_HAND_LINES:
            raise UnreadableHand(TOO_LONG)
        if "Hand cancelled" in lines:
            raise UnreadableHand("The site cancelled the hand.")
        if "*** SUMMARY ***" not in lines:
            raise UnreadableHand(CUT_OFF)
        summary = lines.index("*** SUMMARY ***")
        play = self._read_seats(lines[:summary])
        if self.fixed_limit:
            self._halve_stakes(play)
        for line in play:
            self._read_play(line)
        return self._settle(self._read_summary(lines[summary + 1 :]))

    def _heading(self) -> Heading:
        tournament = _TOURNAMENT.search(self.title)
        time = _TIME.search(self.stakes)
        return Heading(
            id=self.header["id"],
            site=_SITES[self.header["site"]],
            small_blind=float(self.small_blind),
            big_blind=float(self.big_blind),
            no_limit=self.stakes.split()[0].lower() == "no",
            cap=float(self.cap) if self.cap else None,
            tournament=tournament[1] if tournament else None,
            table_number=self.table_number,
            knockout=Knockout.UNSTATED if self.bounties and tournament else None,
            played_at="{}-{}-{}T{:0>2}:{}".format(*time.groups()) if time else "",
        )

    def _halve_stakes(self, play: list[str]) -> None:
        """A limit game is named by its two bet sizes, and the smaller is the big blind."""
        self.big_blind = self.transcript.big_blind = self.small_blind
        self.small_blind /= 2
        for line in play:
            post = _POST.fullmatch(line.rpartition(": ")[2])
            if post and post[1] == "posts small blind" and not post[3]:
                self.small_blind = read_amount(post[2])
                break

    def _read_seats(self, lines: list[str]) -> list[str]:
        """Returns the lines that follow the seats."""
        for place, line in enumerate(lines):
            if line.startswith("Seat ") and (seat := _SEAT.fullmatch(line)):
                self.transcript.seat(seat[2], int(seat[1]), read_amount(seat[3]))
                self.bounties |= "bounty" in (seat[4] or "").lower()
            elif _SUMMARY_SEAT.match(line):
                raise UnreadableHand(f"The seat line {quote(line)} gives no stack.")
            elif self.transcript.accounts:
                return lines[place:]
            elif button := _BUTTON.search(line):
                self.transcript.button_seat = int(button[1])
                table = _TABLE_NUMBER.match(line)
                self.table_number = int(table[1]) if table else None
        raise UnreadableHand(
            "The hand lists no action." if self.transcript.accounts else "The hand lists no seats."
        )

    def _read_play(self, line: str) -> None:
        transcript = self.transcript
        # No action holds a colon, so the last one ends the name, whatever is in the name.
        name, _, deed = line.rpartition(": ")
        if name in transcript.accounts:
            self._read_deed(transcript.accounts[name], deed)
        elif street := _STREET.match(line):
            transcript.deal_board(_bracketed_cards(line), _RUNS[street[1]])
        elif line.startswith("Dealt to "):
            self._read_deal(line.removeprefix("Dealt to "))
        elif line.startswith("*** ") or ' said, "' in line:
            return
        elif found := _UNCALLED.fullmatch(line):
            transcript.refund(transcript.account(found[2]), read_amount(found[1]))
        elif found := _COLLECTED.fullmatch(line):
            transcript.account(found[1]).won += read_amount(found[2])
        elif found := _CASHED_OUT.fullmatch(line):
            self.cashed_out[transcript.account(found[1])] = read_amount(found[2])
        elif found := _CASH_DROP.fullmatch(line):
            transcript.added += read_amount(found[1])
        elif deed in ("folds", "checks") or _WAGER.fullmatch(deed) or _POST.fullmatch(deed):
            transcript.account(name)
        elif " for eliminating " in line:
            self.bounties = True

    def _read_deal(self, text: str) -> None:
        if text in self.transcript.accounts:
            self.transcript.accounts[text].dealt_in = True
            return
        name, _, cards = text.rpartition(" [")
        account = self.transcript.account(name or text)
        account.dealt_in = True
        self.transcript.reveal(account, read_cards(cards.removesuffix("]")), Seen.DEALT)

    def _read_deed(self, account: Account, deed: str) -> None:
        transcript = self.transcript
        if deed.startswith("folds"):
            transcript.act(account, Move.FOLD)
            if "[" in deed:
                transcript.reveal(account, _bracketed_cards(deed), Seen.SHOWN)
        elif deed == "checks":
            transcript.act(account, Move.CHECK)
        elif wager := _WAGER.fullmatch(deed):
            amount = read_amount(wager[2])
            if wager[1].startswith("raises"):
                transcript.act(account, Move.RAISE, to=amount, all_in=bool(wager[3]))
            else:
                transcript.act(
                    account, Move.CALL if wager[1] == "calls" else Move.BET, amount, all_in=bool(wager[3])
                )
        elif post := _POST.fullmatch(deed):
            self._read_post(account, post[1], read_amount(post[2]))
        elif deed.startswith("shows "):
            transcript.reveal(account, _bracketed_cards(deed), Seen.SHOWN)
        elif cashout := _CASHOUT.fullmatch(deed):
            account.cashout += read_amount(cashout[2]) * (-1 if cashout[1] == "Pays" else 1)
        elif deed.startswith(("calls", "bets", "raises", "posts")):
            raise UnreadableHand(f"The action {quote(deed)} cannot be read.")

    def _read_post(self, account: Account, kind: str, amount: Decimal) -> None:
        transcript = self.transcript
        if "ante" in kind:
            transcript.post_ante(account, amount)
        elif "&" in kind:
            live = min(amount, self.big_blind)
            transcript.post_blind(account, live)
            transcript.post_dead(account, amount - live)
        elif "missed" in kind or "dead" in kind or ("small" in kind and transcript.big_blind_poster):
            transcript.post_dead(account, amount)
        elif "straddle" in kind:
            transcript.post_blind(account, amount - account.blind)
        else:
            transcript.post_blind(account, amount, big="big" in kind)

    def _read_summary(self, lines: list[str]) -> re.Match[str]:
        """Returns the line with the total pot and the fees."""
        transcript = self.transcript
        total = next(filter(None, map(_TOTAL_POT.match, lines)), None)
        if total is None or not _FEE.search(total.string):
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
        replay = Replay(self.transcript)
        fees = {name: read_amount(amount) for name, amount in _FEE.findall(total.string)}
        rake = sum(fees.values(), ZERO)
        # GGPoker lists its tax with the fees even when it was not taken from the pot.
        won = sum(account.won for account in self.transcript.accounts.values())
        if won + rake - fees.get("Tax", ZERO) == replay.pot:
            rake -= fees.get("Tax", ZERO)
        replay.settle(rake, read_amount(total[1]))
        return replay.as_hand(self._heading(), rake)


def _bracketed_cards(text: str) -> tuple[Card, ...]:
    return read_cards(" ".join(_BRACKETS.findall(text)))
