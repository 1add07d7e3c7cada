"""A record with its live bounds, its bets with their buttons, and the list of a member's records."""

import re
from collections.abc import Sequence

from core.features.betlog.rules.bets import Bet, Label, Why, findings_for
from core.features.betlog.rules.records import MOST_BETS, MOST_RECORDS, Context, OpponentRecord
from core.features.betlog.rules.sheet import Overwriting
from core.figures import BoundsFigure
from core.messages import bounds
from core.messages.message import Button, Choice, Menu, Message, action
from core.messages.report import MENU_SIZE, Download, Report, Section
from core.parsing.cards import parse_cards
from core.parsing.spreadsheet import write_csv
from core.pictures.picture import Picture
from core.poker.cards import show_cards
from core.text import count, escape, one_line

_HEADINGS = {"action": "Board and action"}
_START = "Start one with `/betlog new`, or log an opponent's river bets from `/review`."

PAGE = 10
_OVERWRITES_LISTED = 8


def figure_of(record: OpponentRecord) -> BoundsFigure | None:
    tally = record.tally
    if not tally.total or not record.context.complete:
        return None
    return BoundsFigure(bluffs=tally.bluffs, value=tally.value, unknown=tally.unknown)


def headline(record: OpponentRecord) -> str:
    if not record.bets:
        return "**No bets yet.** Add every bet that fits the context, even if you never saw the cards."
    return (
        bounds.headline(record.tally)
        if record.context.complete
        else "**An incomplete record has no bounds.**"
    )


def record_message(record: OpponentRecord, picture: Picture | None, news: str = "") -> Message:
    tally, context = record.tally, record.context
    lines = [headline(record)]
    if record.bets:
        lines += [
            f"{count(tally.bluffs, 'bluff')}, {tally.value:,} value, {tally.unknown:,} unknown.",
            bounds.classified_line(tally),
        ]
        if context.complete:
            lines.append("That describes this record. It is not a confidence interval or a forecast.")
        else:
            lines.append(
                "The bets that you saw are a selected sample. Bounds divide by the number of bets made, so "
                "add the unseen ones as unknown, then press **Mark complete**."
            )
    sections = [Section("Context", (" · ".join(_context_lines(context)),))]
    if record.bets:
        sections.append(Section("Note to paste", (f"`{bounds.note_to_paste(tally, context.complete)}`",)))
    report = Report(
        f"Bet log: {context.name}",
        tuple(lines),
        sections=tuple(sections),
        picture=picture,
        footer=f"Private · {tally.total:,} of {MOST_BETS:,} bets",
    )
    has_room = len(record.bets) < MOST_BETS
    adding = tuple(
        Button(f"Add {label}", action("bet-add", record.id, label), "primary", has_room) for label in Label
    )
    switch = "Mark incomplete" if context.complete else "Mark complete"
    tending = (
        Button("Label bets", action("bets", record.id, 0), enabled=bool(record.bets)),
        Button(switch, action("betlog-complete", record.id, int(not context.complete))),
        Button("Export", action("betlog-export", record.id)),
        *([Button("Working", action("betlog-working", record.id))] if figure_of(record) else []),
    )
    return Message(report, news, rows=(adding, tending))


def working_message(record: OpponentRecord) -> Message:
    """The record may have lost its bounds since the button was shown."""
    if figure_of(record) is None:
        return Message(text=headline(record))
    lines = (headline(record), "", *bounds.working(record.tally), "", bounds.CAVEAT)
    return Message(Report(f"Bet log: {record.context.name}", lines))


def _context_lines(context: Context) -> tuple[str, ...]:
    texts = ((field, text) for field, text in context.texts.items() if field != "name")
    return (
        *(f"{_HEADINGS.get(field, field.capitalize())}: {escape(text)}" for field, text in texts),
        f"Every such bet counted: {'yes' if context.complete else 'no'}",
    )


def listing_message(records: Sequence[tuple[int, str, int]]) -> Message:
    """The list of a member's records, each given as its id, name and number of bets."""
    if not records:
        return Message(text=f"You have no records. {_START}")
    choices = [Choice(f"{name} ({count(bets, 'bet')})", str(record_id)) for record_id, name, bets in records]
    menus = tuple(
        Menu(
            f"Open a record ({start + 1} to {min(start + MENU_SIZE, len(choices))})"
            if len(choices) > MENU_SIZE
            else "Open a record",
            action("betlog-open", start),
            tuple(choices[start : start + MENU_SIZE]),
        )
        for start in range(0, len(choices), MENU_SIZE)
    )
    return Message(text=f"You have {count(len(records), 'record')}, of {MOST_RECORDS} at most.", rows=menus)


def export_message(record: OpponentRecord, content: bytes) -> Message:
    stem = re.sub(r"[^a-z0-9]+", "-", f"betlog {one_line(record.context.name, 40)}".lower()).strip("-")
    lines = (
        f"{count(len(record.bets), 'bet')}, one a row. Edit it in a spreadsheet, save it as CSV, and send it "
        "to `/betlog import`.",
        "Leave the `#` before each id and the `'` before text like `1/2`: they stop a spreadsheet from "
        "turning them into numbers or dates.",
    )
    return Message(
        Report(f"Bet log: {record.context.name}", lines, download=Download(f"{stem}.csv", content))
    )


def deletion_question(record: OpponentRecord) -> Message:
    buttons = (
        Button("Delete it", action("betlog-delete", record.id), "danger"),
        Button("Keep it", action("betlog", record.id)),
    )
    text = f"Delete **{escape(record.context.name)}** and its {count(len(record.bets), 'bet')} for good?"
    return Message(text=text, rows=(buttons,))


def overwritten(before: OpponentRecord, after: OpponentRecord) -> list[int]:
    """The places of the bets that an import changes."""
    return [place for place, bet in before.bets.items() if after.bets[place] != bet]


def import_question(before: OpponentRecord, after: OpponentRecord, draft_id: int) -> Message:
    places, added = overwritten(before, after), len(after.bets) - len(before.bets)
    lines = [_overwrite_line(before.at(place), after.at(place)) for place in places[:_OVERWRITES_LISTED]]
    download = None
    if len(places) > _OVERWRITES_LISTED:
        lines.append(f"And {len(places) - _OVERWRITES_LISTED:,} more. The file lists them all.")
        rows = [(f"#{before.at(p).id}", _as_text(before.at(p)), _as_text(after.at(p))) for p in places]
        download = Download("bets-to-overwrite.csv", write_csv(("id", "now", "in your file"), rows))
    if differing := context_differences(before.context, after.context):
        lines.append(f"The record's {differing} would change.")
    lines += [f"It also adds {count(added, 'new bet')}."] if added else []
    buttons = (
        Button("Overwrite", action("betlog-import", draft_id, Overwriting.ALL), "danger"),
        *([Button("Add the new only", action("betlog-import", draft_id, Overwriting.NONE))] if added else []),
        Button("Cancel", action("betlog-import", draft_id, Overwriting.CANCEL)),
    )
    title = f"Overwrite {count(len(places), 'bet') if places else 'the context'} in {before.context.name}?"
    report = Report(title, tuple(lines), download=download, footer="Nothing has changed yet.")
    return Message(report, rows=(buttons,), tone="warning")


def _as_text(bet: Bet) -> str:
    return " · ".join(filter(None, (bet.finding.text, bet.cards, bet.note)))


def _overwrite_line(old: Bet, new: Bet) -> str:
    parts = [f"{old.finding.text} → **{new.finding.text}**"] if old.finding != new.finding else []
    if old.cards != new.cards:
        parts.append(f"cards {old.cards or 'none'} → **{new.cards or 'none'}**")
    if old.note != new.note:
        parts.append("new note" if new.note else "note cleared")
    return f"{bet_name(old)} {', '.join(parts) or 'how its cards were seen'}"


def changes(before: OpponentRecord, after: OpponentRecord) -> str:
    """What an import did, in words such as `2 added, 1 changed`."""
    return f"{len(after.bets) - len(before.bets):,} added, {len(overwritten(before, after)):,} changed"


def context_differences(one: Context, other: Context) -> str:
    differing = [field for field in one.texts if field != "name" and one.texts[field] != other.texts[field]]
    return ", ".join(f"`{field}`" for field in differing + ["complete"] * (one.complete != other.complete))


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
            if not (bet.cards and finding.basis is Why.UNSEEN)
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
