"""The hands in a PokerNow log.

A first pass finds what one hand may not say: whose log it is, and the blinds that a short stack left unpaid.
"""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import chain
from typing import NamedTuple

from core.histories.hand import Hand, Heading, Seen, Skipped
from core.histories.replay import Replay
from core.histories.tokens import AMOUNT, read_amount, read_cards
from core.histories.transcript import ZERO, Account, Transcript
from core.histories.unreadable import BOMB_POT, CUT_OFF, MAX_HAND_LINES, TOO_LONG, UnreadableHand, other_game
from core.poker.hand_state import Move
from core.text import quote

STACKS = "Player stacks: "
_MAX_ENTRY = 1500
_HEADER = re.compile(r'(?:^|([,;\t|]))[" ]*entry[" ]*(?:([,;\t|])|$)', re.IGNORECASE)
_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d")


class Row(NamedTuple):
    line: int
    entry: str
    time: str


def is_newest_first(lines: Iterable[str]) -> bool:
    """In order of play, a hand's start comes before its stacks."""
    for row in _rows(lines):
        if row.entry.startswith((STACKS, "-- starting")):
            return row.entry.startswith(STACKS)
    return True


def read_blocks(lines: Iterable[str], newest_first: bool) -> Iterator[list[Row]]:
    """From each hand's start up to the next, oldest row first: cards can be shown after a hand's end."""
    block: list[Row] = []
    for row in _rows(lines):
        starts = row.entry.startswith("-- starting hand #")
        if starts and not newest_first and block:
            yield block
            block = []
        if starts or len(block) < MAX_HAND_LINES:
            block.append(row)
        if starts and newest_first:
            yield block[::-1]
            block = []
    if block:
        yield block[::-1] if newest_first else block


def _rows(lines: Iterable[str]) -> Iterator[Row]:
    """No entry spans lines, so each line is split alone, and a stray quote spoils only its own."""
    delimiter, column = "", 0
    for line_number, raw in enumerate(lines, 1):
        line = raw[: 2 * _MAX_ENTRY]
        # A line that names a player, as `name @ id`, is no header, whatever is in the name.
        if (header := _HEADER.search(line[:100])) and " @ " not in line:
            # A spreadsheet may have saved the log with other separators, or moved the columns.
            delimiter = header[1] or header[2] or ","
            column = line[: header.start() + 1].count(delimiter)
            continue
        time = _TIME.search(line)
        if delimiter or time:
            cells = next(csv.reader([line], delimiter=delimiter or ",", skipinitialspace=True), [])
        else:
            # With no header and no time, it is a bare entry, as copied from the screen.
            cells = [line]
        if len(cells) > column and (entry := cells[column].strip()):
            yield Row(line_number, entry[:_MAX_ENTRY], time[0] if time else "")


MARKER = re.compile(r"-- (?:starting|ending) hand #")
_START = re.compile(r"-- starting hand #(\d{1,9})(?: +\(id: (\w{1,40})\))?")
_GAME = re.compile(r" +\(?((?:No|Pot|Fixed) Limit [^()]*)")
_DEALER = re.compile(r'\(dealer: "(.+)"\)')
_STACK = re.compile(rf'#(\d{{1,2}}) "((?:(?!\) \| #).){{1,100}}?)" \(({AMOUNT})\)(?: \| |$)')
_DEED = re.compile(r'"(.+)" ([^"]+)')
_WAGER = re.compile(rf"(calls|bets|raises to|posts an? [a-z ]+? of) ({AMOUNT})(.*)")
_COLLECTED = re.compile(rf"(?:collected|gained) ({AMOUNT})(?: from pot.*)?")
_UNCALLED = re.compile(rf'Uncalled bet of ({AMOUNT}) returned to "(.+)"')
_SIDE_BET = re.compile(rf'"(.+)" paid ({AMOUNT}) for the \S+ bounty to "(.+)"')
_BOARD = re.compile(r"(?:flop|turn|river)( \(second (?:run|board)\))?:(.*)", re.IGNORECASE)
_LEVEL = re.compile(rf"The game's (small|big) blind was changed from {AMOUNT} to ({AMOUNT})\.")
_FULL_BLIND = re.compile(rf'" posts a (small|big) blind of ({AMOUNT})$')
_OWN_CARDS = "Your hand is "


@dataclass
class _Survey:
    owners: set[str] = field(default_factory=set)
    """The names and ids under which the log's own cards were shown."""
    levels: list[dict[str, str]] = field(default_factory=list)
    """For each hand in the file, the blinds in force as far as the log tells."""


def read_pokernow(open_lines: Callable[[], Iterable[str]]) -> Iterator[Hand | Skipped]:
    newest_first = is_newest_first(open_lines())
    survey = _survey(read_blocks(open_lines(), newest_first), newest_first)
    for block, level in zip(read_blocks(open_lines(), newest_first), survey.levels, strict=False):
        if start := _START.match(block[0].entry):
            try:
                yield _read_hand(start, block, level, survey.owners)
            except UnreadableHand as error:
                yield Skipped(str(error), start[2] or start[1], line=block[0].line)
        elif any(row.entry.startswith("-- ending hand") for row in block):
            yield Skipped("The start of the hand is missing from the log.", line=block[0].line)


def _survey(blocks: Iterable[list[Row]], newest_first: bool) -> _Survey:
    survey = _Survey()
    posted: list[dict[str, str]] = []
    changed: list[dict[str, str]] = []
    for block in blocks:
        entries = [row.entry for row in block]
        posts = filter(None, map(_FULL_BLIND.search, reversed(entries)))
        _append(posted, {post[1]: post[2] for post in posts})
        _append(changed, {change[1]: change[2] for change in filter(None, map(_LEVEL.match, entries))})
        own = next((entry.removeprefix(_OWN_CARDS) for entry in entries if entry.startswith(_OWN_CARDS)), "")
        for deed in filter(None, map(_DEED.fullmatch, entries)):
            if own and set(deed[2].removeprefix("shows a ").rstrip(".").split(", ")) == set(own.split(", ")):
                survey.owners.update(_name_and_id(deed[1]))
    step = -1 if newest_first else 1
    level: dict[str, str] = {}
    for posts_here, changes in zip(posted[::step], changed[::step], strict=True):
        _append(survey.levels, level | posts_here)
        level = level | posts_here | changes
    survey.levels = survey.levels[::step]
    return survey


def _append(levels: list[dict[str, str]], level: dict[str, str]) -> None:
    """A run of hands at one level shares one entry, so a long log costs next to no memory."""
    levels.append(levels[-1] if levels and levels[-1] == level else level)


def _name_and_id(player: str) -> tuple[str, str]:
    name, _, player_id = player.rpartition(" @ ")
    return name or player, f"@{player_id}"


def _read_hand(start: re.Match[str], block: list[Row], level: dict[str, str], owners: set[str]) -> Hand:
    if len(block) >= MAX_HAND_LINES:
        raise UnreadableHand(TOO_LONG)
    game = _GAME.match(start.string, start.end())
    if game and "hold" not in game[1].lower():
        raise other_game(quote(game[1]))
    entries = [row.entry for row in block[1:]]
    if not any(entry.startswith("-- ending hand") for entry in entries):
        raise UnreadableHand(CUT_OFF)
    if any("(bomb pot bet)" in entry for entry in entries):
        raise UnreadableHand(BOMB_POT)
    transcript = Transcript(read_amount(level.get("big", "0")))
    accounts = _seat_players(transcript, entries)
    if (dealer := _DEALER.search(start.string)) and dealer[1] in accounts:
        transcript.button_seat = accounts[dealer[1]].seat
    own_cards = next(
        (read_cards(e.removeprefix(_OWN_CARDS)) for e in entries if e.startswith(_OWN_CARDS)), ()
    )
    owned = [account for player, account in accounts.items() if owners.intersection(_name_and_id(player))]
    if len(owned) == 1:
        transcript.reveal(owned[0], own_cards, Seen.DEALT)
    for entry in entries:
        _read_entry(transcript, accounts, entry)
    replay = Replay(transcript)
    replay.settle(ZERO)
    big_blind = transcript.big_blind or (
        transcript.big_blind_poster.blind if transcript.big_blind_poster else ZERO
    )
    heading = Heading(
        id=start[2] or start[1],
        site="PokerNow",
        small_blind=float(
            read_amount(level["small"]) if "small" in level else _short_small_blind(transcript)
        ),
        big_blind=float(big_blind),
        no_limit=game is None or game[1].startswith("No"),
        tournament="",
        played_at=block[0].time,
    )
    return replay.as_hand(heading, own_cards=own_cards)


def _short_small_blind(transcript: Transcript) -> Decimal:
    """What was posted, where nothing in the log gives the full small blind."""
    posts = (
        account.blind
        for account in transcript.accounts.values()
        if account is not transcript.big_blind_poster
    )
    return min(filter(None, posts), default=ZERO)


def _seat_players(transcript: Transcript, entries: list[str]) -> dict[str, Account]:
    """Accounts by the log's `name @ id`. They go by the name alone, unless two players share it."""
    listing = next((entry for entry in entries if entry.startswith(STACKS)), None)
    if listing is None:
        raise UnreadableHand("The log does not give the stacks for this hand.")
    seats = list(_STACK.finditer(listing))
    if "".join(chain([STACKS], (seat[0] for seat in seats))) != listing:
        raise UnreadableHand(f"The stacks cannot be read: {quote(listing.removeprefix(STACKS))}.")
    names = [_name_and_id(seat[2])[0] for seat in seats]
    accounts = {
        seat[2]: transcript.seat(
            name if names.count(name) == 1 else seat[2], int(seat[1]), read_amount(seat[3])
        )
        for name, seat in zip(names, seats, strict=True)
    }
    for account in accounts.values():
        account.dealt_in = account.stack > 0
    return accounts


def _read_entry(transcript: Transcript, accounts: dict[str, Account], entry: str) -> None:
    def account(player: str) -> Account:
        # Logging in changes a player's id, even in the middle of a hand.
        return accounts.get(player) or transcript.account(_name_and_id(player)[0])

    if board := _BOARD.fullmatch(entry):
        transcript.deal_board(read_cards(board[2]), run=int(bool(board[1])))
    elif uncalled := _UNCALLED.fullmatch(entry):
        transcript.refund(account(uncalled[2]), read_amount(uncalled[1]))
    elif deed := _DEED.fullmatch(entry):
        player, text = deed.groups()
        if text in ("folds", "checks"):
            transcript.act(account(player), Move.FOLD if text == "folds" else Move.CHECK)
        elif wager := _WAGER.fullmatch(text):
            _read_wager(transcript, account(player), wager[1], read_amount(wager[2]), "all in" in wager[3])
        elif collected := _COLLECTED.fullmatch(text):
            account(player).won += read_amount(collected[1])
        elif text.startswith("shows a "):
            transcript.reveal(account(player), read_cards(text.removeprefix("shows a ")), Seen.SHOWN)
    elif side_bet := _SIDE_BET.fullmatch(entry):
        account(side_bet[1]).side_bets -= read_amount(side_bet[2])
        account(side_bet[3]).side_bets += read_amount(side_bet[2])


def _read_wager(transcript: Transcript, account: Account, kind: str, amount: Decimal, all_in: bool) -> None:
    """Calls, like raises, are logged as the player's total for the street."""
    if not kind.startswith("posts"):
        # A raise that the other stacks cut down to the highest bet is still logged as a raise.
        move = Move(kind.split()[0].removesuffix("s"))
        transcript.act(account, move, to=amount, all_in=all_in, may_be_call=True)
    elif "ante" in kind:
        transcript.post_ante(account, amount)
    elif "missing small" in kind or "missed small" in kind:
        transcript.post_dead(account, amount)
    else:
        transcript.post_blind(account, amount - account.blind, big=kind == "posts a big blind of")
