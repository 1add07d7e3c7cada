"""A text file cut into its hands and summaries, each passed to its site's reader."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from core.histories.hand import Hand, Skipped
from core.histories.sites import summaries
from core.histories.sites.coinpoker import CoinPokerHand
from core.histories.sites.ignition import IgnitionHand
from core.histories.sites.partypoker import PartyPokerHand
from core.histories.sites.poker888 import Poker888Hand
from core.histories.sites.pokerstars import GGPokerHand, PokerStarsHand, TranslatedHand
from core.histories.sites.text_hand import TextHand
from core.histories.sites.winamax import WinamaxHand
from core.histories.sites.wpn import OldWpnHand, WpnHand
from core.histories.tournament import TournamentSummary
from core.histories.unreadable import MAX_HAND_LINES, TOO_LONG, UnreadableHand
from core.text import quote

_MAX_LINE = 500


class OtherSitesHand(TextHand):
    HEADER = re.compile(r"^(?P<site>[A-Z][\w. ]{1,30}?) (?:Hand|Game) #(?P<id>[\w-]{1,40}): (?=.*Limit)")

    def read(self, lines: list[str]) -> Hand:
        raise UnreadableHand(f"The hand is from {quote(self.header['site'])}, whose histories are not read.")


_READERS: tuple[type[TextHand], ...] = (
    *(PokerStarsHand, GGPokerHand, CoinPokerHand, WpnHand, OldWpnHand, WinamaxHand, Poker888Hand),
    *(PartyPokerHand, IgnitionHand, TranslatedHand, OtherSitesHand),
)
_MAY_BE_HEADER = re.compile(r"Hand #|Game|Poker|POKER|Tournament")
_TABLE_LINES = ("Table '", "Table: '", "Total number of players")
"""One of these comes early in a hand, so a second one shows that a hand has lost its header."""


class Header(NamedTuple):
    found: re.Match[str]
    reader: type[TextHand] | str
    """For a summary, the site's name."""


def find_header(line: str) -> Header | None:
    """Files joined end to end can leave a header in the middle of a line; chat can quote one."""
    if not _MAY_BE_HEADER.search(line) or ' said, "' in line:
        return None
    for reader in _READERS:
        if found := reader.HEADER.search(line):
            return Header(found, reader)
    for site, pattern in summaries.HEADERS.items():
        if found := pattern.search(line):
            return Header(found, site)
    return None


def starts_hand(line: str) -> bool:
    header = find_header(line[:_MAX_LINE].strip())
    return header is not None and header.found.start() == 0


def is_site_text(line: str) -> bool:
    return find_header(line.strip()) is not None or line.startswith(_TABLE_LINES)


def read_text_file(lines: Iterable[str], file_name: str) -> Iterator[Hand | Skipped | TournamentSummary]:
    for start, header, block in _blocks(lines):
        hand = None
        try:
            if header is None:
                raise UnreadableHand("The hand's first line, with its number, is missing or cannot be read.")
            if isinstance(header.reader, str):
                yield summaries.read_summary(header.reader, header.found, block)
                continue
            hand = header.reader(header.found, file_name)
            if len(block) >= MAX_HAND_LINES:
                raise UnreadableHand(TOO_LONG)
            yield hand.read(block)
        except UnreadableHand as error:
            yield Skipped(str(error), hand.id if hand else "", line=start)


def _blocks(lines: Iterable[str]) -> Iterator[tuple[int, Header | None, list[str]]]:
    """The number of each block's first line, its header, and its other lines."""
    start, header, has_table = 0, None, False
    block: list[str] = []
    for line_number, raw in enumerate(lines, 1):
        line = raw[:_MAX_LINE].strip()
        if not line:
            continue
        is_table = line.startswith(_TABLE_LINES)
        # This test is several times quicker than a pattern, and spares nearly every line the search.
        found = (
            find_header(line)
            if "#" in line or "Game" in line or "ummary" in line or "Poker" in line
            else None
        )
        if found or (is_table and (has_table or not start)):
            if start:
                if found and found.found.start():
                    block.append(line[: found.found.start()])
                yield start, header, block
            start, header, block, has_table = line_number, found, [], is_table
        elif start and len(block) < MAX_HAND_LINES:
            block.append(line)
            has_table |= is_table
    if start:
        yield start, header, block
