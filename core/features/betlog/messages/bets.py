"""A record's bets: a page of them, and one with the buttons that label it."""

from core.features.betlog.messages.record import headline
from core.features.betlog.rules.bets import Bet, Label, Why, findings_for
from core.features.betlog.rules.records import OpponentRecord
from core.messages.message import Button, Choice, Menu, Message, action
from core.messages.report import Report
from core.parsing.cards import parse_cards
from core.poker.cards import show_cards
from core.text import escape, one_line

PAGE = 10


def bet_name(bet: Bet) -> str:
    return f"`#{bet.id.replace('`', chr(39))}`"


def bet_title(bet: Bet) -> str:
    """Plain text, for a list to pick from."""
    return one_line(" · ".join(filter(None, (f"#{bet.id}", bet.finding.text, bet.cards))), 100)


def to_label(record: OpponentRecord) -> list[int]:
    """The places of bets whose cards were seen, and which wait for the member's judgement."""
    return [place for place, bet in record.bets.items() if bet.why is Why.UNLABELLED]


def page_message(record: OpponentRecord, page: int) -> Message:
    waiting = to_label(record)
    places = [
        *waiting,
        *(place for place, bet in reversed([*record.bets.items()]) if bet.why is not Why.UNLABELLED),
    ]
    last = max(len(places) - 1, 0) // PAGE
    page = min(max(page, 0), last)
    shown = {place: record.bets[place] for place in places[page * PAGE : (page + 1) * PAGE]}
    lines = (headline(record), "", *(_line(bet) for bet in shown.values()))
    order = "unlabelled" if waiting else "newest"
    report = Report(
        f"Bet log: {record.context.name}", lines, footer=f"Page {page + 1} of {last + 1} · {order} first"
    )
    choices = tuple(Choice(bet_title(bet), str(place)) for place, bet in shown.items())
    turning = (
        Button("Previous", action("bets", record.id, page - 1), enabled=page > 0),
        Button("Next", action("bets", record.id, page + 1), enabled=page < last),
    )
    buttons = (*(turning if last else ()), _back(record))
    menu = (Menu("Pick a bet to label or remove", action("bet", record.id), choices),) if choices else ()
    return Message(report, rows=(*menu, buttons))


def _line(bet: Bet) -> str:
    parts = (bet_name(bet), bet.finding.text, show_cards(parse_cards(bet.cards)))
    return " · ".join(filter(None, parts))


def bet_message(record: OpponentRecord, place: int, news: str = "") -> Message:
    bet = record.at(place)
    lines = [f"**{bet.finding.text}.**"]
    if bet.cards:
        how = f" ({bet.seen})" if bet.seen and bet.why else ""
        lines.append(f"Cards: {show_cards(parse_cards(bet.cards))}{how}")
    lines += [escape(bet.note)] if bet.note else []
    lines += [
        "",
        "A bluff wants better hands to fold, and a value bet wants worse hands to call. Who won settles "
        "neither, and sometimes the cards don't either.",
        "",
        headline(record),
    ]
    # Once we know how the cards were seen, only the judgement is left to make.
    rows = [
        tuple(
            Button(
                finding.text,
                action("bet-label", record.id, place, finding.key),
                "primary" if finding == bet.finding else "secondary",
            )
            for finding in findings_for(label)
            if bet.why is not Why.UNLABELLED or not bet.seen or finding.basis in (bet.seen, Why.AMBIGUOUS)
        )
        for label in Label
    ]
    leaving = (
        Button("All bets", action("bets", record.id, 0)),
        _back(record),
        Button("Remove", action("bet-remove", record.id, place), "danger"),
    )
    return Message(Report(f"Bet #{bet.id}", tuple(lines), footer=record.context.name), news, (*rows, leaving))


def _back(record: OpponentRecord) -> Button:
    return Button("Back to the record", action("betlog", record.id))
