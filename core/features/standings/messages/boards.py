"""A page of a leaderboard, and a whole one as a spreadsheet."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.answers.messages import NAME_LENGTH, place_mark
from core.drills.scenario import Grade
from core.features.daily.messages.challenge import daily_name
from core.features.standings.rules.boards import (
    ANSWERS_FOR_RATING,
    Board,
    ExportRow,
    Measure,
    Page,
    Period,
    Standing,
    Turnout,
    page_count,
)
from core.messages.message import Button, Choice, Menu, Message, action
from core.messages.report import Download, Report
from core.parsing.spreadsheet import write_csv
from core.text import count, escape, listed, number

PERIOD_NAMES = {
    Period.DAY: "Last closed daily",
    Period.WEEK: "This week",
    Period.MONTH: "This month",
    Period.SEASON: "This season",
    Period.ALL_TIME: "All time",
}
SCORING_RULE = (
    "Each daily: " + ", ".join(f"{grade} {grade.points}" for grade in Grade) + ".\n"
    "Only your first answer counts, and equal points share a place."
)


@dataclass(frozen=True)
class Viewer:
    """What explains a member's absence from a board, and what they may know of the open daily."""

    hidden: bool
    answers: int
    turnout: Turnout | None = None

    @property
    def has_played(self) -> bool:
        return self.turnout is not None and self.turnout.own_points is not None


def paging_rows(page: int, pages: int, name: str, *arguments: str) -> tuple[tuple[Button, ...], ...]:
    """No row for a single page. The page asked for is the action's last argument."""
    previous = Button("Previous", action(name, *arguments, page - 1), enabled=page > 0)
    following = Button("Next", action(name, *arguments, page + 1), enabled=page + 1 < pages)
    return ((previous, following),) if pages > 1 else ()


def page_note(page: int, pages: int) -> str:
    return f"\nPage {page + 1:,} of {pages:,}." if pages > 1 else ""


def standing_lines(board: Board, page: Page, viewer: Viewer) -> list[str]:
    """The page, and under it the viewer's own row or the reason that there is none."""
    lines = [_line(board, page, standing) for standing in page.standings] or ["Nobody is on this board yet."]
    if page.own is None:
        lines += ["", _absence(board, viewer)]
    elif page.own not in page.standings:
        lines += ["", _line(board, page, page.own)]
    if viewer.turnout and board.measure is not Measure.STREAK:
        lines += ["", _turnout_line(viewer.turnout)]
    return lines


def _turnout_line(turnout: Turnout) -> str:
    line = f"⏳ {daily_name(turnout.daily)} counts when it closes."
    names = [escape(name, NAME_LENGTH) for name in turnout.names.values()]
    if others := turnout.players - len(names):
        names.append(count(others, "other"))
    if names:
        line += f" Played so far: {listed(names)}."
    return line if turnout.own_points is None else f"{line} You get **+{turnout.own_points}**."


def board_footer(board: Board, page: Page) -> str:
    moves = "\n▲ and ▼ are places moved with the last closed daily." if page.shows_movement else ""
    return _rule(board) + moves + page_note(page.number, page_count(page.size))


def board_message(board: Board, page: Page, viewer: Viewer) -> Message:
    report = Report(
        _title(board), tuple(standing_lines(board, page, viewer)), footer=board_footer(board, page)
    )
    measures = tuple(
        Button(
            measure.capitalize(),
            action("board-by", board.period, measure),
            style="primary" if measure is board.measure else "secondary",
        )
        for measure in Measure
    )
    choices = tuple(Choice(name, period, period is board.period) for period, name in PERIOD_NAMES.items())
    paging = paging_rows(page.number, page_count(page.size), "board", board.period, board.measure)
    return Message(
        report, rows=(*paging, measures, Menu("Period", action("board-for", board.measure), choices))
    )


def export_message(board: Board, records: Sequence[ExportRow]) -> Message:
    """A spreadsheet keeps 15 digits of a number, and an id has more, so ids are written as text."""
    extra = {Measure.ACCURACY: "accuracy_percent", Measure.STREAK: "streak", Measure.RATING: "rating"}
    header = ["place", "member_id", "name", "points", "answers", "right_answers"]
    header += [extra[board.measure]] if board.measure in extra else []
    rows = []
    for record in records:
        standing = record.standing
        score = standing.score / 10 if board.measure is Measure.ACCURACY else standing.score
        who = (standing.place, f"id:{standing.member_id}", standing.name)
        rows.append((*who, record.points, standing.answers, record.right_answers, score)[: len(header)])
    lines = (
        f"{count(len(records), 'member')}. Those who hid themselves or are known to have left are not in it.",
        *(f"{daily_name(daily)} is left out until it closes." for daily in board.withheld),
    )
    download = Download(f"railbird-{board.measure}-{board.period}.csv", write_csv(header, rows))
    return Message(Report(_title(board), lines, download=download, footer=_rule(board)))


def _title(board: Board) -> str:
    return f"{board.measure.capitalize()} · {board.title}"


def _line(board: Board, page: Page, standing: Standing) -> str:
    days = f" in {count(standing.answers, 'day')}" if board.period is not Period.DAY else ""
    score, detail = {
        Measure.POINTS: (f"{standing.score:,}", days),
        Measure.ACCURACY: (f"{number(standing.score / 10)}%", days),
        Measure.STREAK: (count(standing.score, "day"), ""),
        Measure.RATING: (number(standing.score), ""),
    }[board.measure]
    name = escape(standing.name, NAME_LENGTH)
    text = f"**{name} (you) · {score}**" if standing == page.own else f"{name} · {score}"
    return f"{place_mark(standing.place)} {text}{detail}{_movement(standing) if page.shows_movement else ''}"


def _movement(standing: Standing) -> str:
    if standing.earlier_place is None:
        return " · new"
    risen = standing.earlier_place - standing.place
    return f" {'▲' if risen > 0 else '▼'}{abs(risen):,}" if risen else ""


def _absence(board: Board, viewer: Viewer) -> str:
    if viewer.hidden:
        return "You have hidden yourself from boards. `/privacy show` undoes that."
    if viewer.answers and board.measure is Measure.ACCURACY:
        return f"You have {viewer.answers} of the {board.least_answers} answers that this board needs."
    if (viewer.answers or viewer.has_played) and board.measure is Measure.RATING:
        return f"You need {ANSWERS_FOR_RATING} rated answers to be here. `/drill` counts too."
    if viewer.answers and board.measure is Measure.STREAK:
        return "You have no streak going. `/today` starts one."
    return "You are not on this board yet." + ("" if viewer.has_played else " `/today` shows the challenge.")


def _rule(board: Board) -> str:
    among = "a daily here" if board.period is Period.ALL_TIME else "a daily in this period"
    return {
        Measure.POINTS: SCORING_RULE,
        Measure.ACCURACY: "The share of daily answers graded best or good.\n"
        f"It takes {count(board.least_answers, 'answer')} to be listed.",
        Measure.STREAK: f"Streaks still going, of those who answered {among}.\nA freeze covers a missed day.",
        Measure.RATING: f"Overall rating, marked down while it is still uncertain.\n"
        f"It takes {ANSWERS_FOR_RATING} rated answers, and {among}.",
    }[board.measure]
