"""The tournament summaries that sites save beside the hands. Only PokerStars' lists every prize."""

import re

from core.histories.tokens import AMOUNT, read_amount
from core.histories.tournament import BuyIn, TournamentSummary, read_buy_in
from core.histories.unreadable import UnreadableHand

HEADERS = {
    "PokerStars": re.compile(r"PokerStars Tournament #(?P<id>\d{1,20}), "),
    "GGPoker": re.compile(r"^Tournament #(?P<id>\d{1,20}), "),
    "Winamax": re.compile(r"^Winamax Poker - Tournament summary : .*\((?P<id>\d{1,20})\)"),
    "888poker": re.compile(r"^\*{5} [\w. -]{1,30} Tournament Summary \*{5}(?P<id>)"),
}
_ID = re.compile(r"^Tournament ID: (\d{1,20})", re.MULTILINE)
_BUY_IN = re.compile(r"^Buy-[Ii]n ?: (.*)", re.MULTILINE)
_ENTRANTS = re.compile(
    r"^(\d{1,7}) [Pp]layers|^Registered players : (\d{1,7})| finished \d+/(\d{1,7})", re.MULTILINE
)
_POOL = re.compile(rf"^(?:Total Prize Pool|Prizepool) ?: ({AMOUNT})", re.MULTILINE)
_PLACE = re.compile(r"\d+: .*?\), ?(.*)")
_PRIZE = re.compile(rf"({AMOUNT})(?: [A-Z]{{2,3}})?(?: \(.*)?")
_SEAT_WON = "(qualified for the target tournament)"


def read_summary(site: str, header: re.Match[str], lines: list[str]) -> TournamentSummary:
    head = "\n".join(lines[:25])
    tournament = header["id"] or (found[1] if (found := _ID.search(head)) else "")
    if not tournament:
        raise UnreadableHand("The tournament's summary does not give its number.")
    buy_in, entrants, pool = _BUY_IN.search(head), _ENTRANTS.search(head), _POOL.search(head)
    players = int("".join(entrants.groups(""))) if entrants else None
    prize_pool = float(read_amount(pool[1])) if pool else None
    parts = read_buy_in(buy_in[1].replace("/", "+")) if buy_in else None
    if parts and parts.bounty and site == "GGPoker":
        # It lists the fee before the bounty.
        parts = BuyIn(parts.prize, parts.fee, parts.bounty)
    prizes = _prizes(lines, players, prize_pool) if site == "PokerStars" else ()
    return TournamentSummary(site, tournament, parts, players, prize_pool, prizes)


def _prizes(lines: list[str], entrants: int | None, pool: float | None) -> tuple[float, ...]:
    """Empty unless every paid place is there, with its worth."""
    outcomes = [place[1].strip() for place in map(_PLACE.match, lines) if place]
    paid = outcomes[: outcomes.index("")] if "" in outcomes else outcomes
    if not paid or len(paid) == len(outcomes) != entrants:
        return ()
    prizes = [_PRIZE.fullmatch(outcome) for outcome in paid if outcome != _SEAT_WON]
    cash = tuple(float(read_amount(prize[1])) for prize in prizes if prize)
    seats = paid.count(_SEAT_WON)
    if len(cash) < len(prizes) or (seats and not pool):
        return ()
    # A satellite's seats share what the pool does not pay in cash.
    seat_prizes = (round((pool - sum(cash)) / seats, 2),) * seats if seats and pool else ()
    ladder = seat_prizes + cash
    # After a deal, a later place can have taken more.
    return tuple(sorted(ladder, reverse=True)) if min(ladder) > 0 else ()
