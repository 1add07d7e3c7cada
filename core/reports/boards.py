"""A page of a leaderboard."""

from core.reports.message import Button, Message, action
from core.reports.report import Report
from core.study.boards import Board, Period, Standing
from core.text import count, escape

_PERIOD_NAMES = {Period.WEEK: "This week", Period.MONTH: "This month", Period.ALL_TIME: "All time"}
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def _line(standing: Standing, own: bool) -> str:
    place = _MEDALS.get(standing.rank, f"`{standing.rank}.`")
    name = escape(standing.name, 24)
    text = f"{name}{' (you)' if own else ''} · {standing.points:,}"
    return f"{place} {f'**{text}**' if own else text} in {count(standing.answers, 'day')}"


def board_message(board: Board) -> Message:
    lines = [_line(standing, standing == board.own) for standing in board.standings]
    if board.own is None:
        lines += ["", "You are not on this board yet. `/today` shows the challenge."]
    elif board.own not in board.standings:
        lines += ["", _line(board.own, own=True)]
    footer = (
        f"Points from daily challenges; equal points share a place. Page {board.page + 1} of {board.pages}."
    )
    report = Report(f"Leaderboard · {_PERIOD_NAMES[board.period]}", tuple(lines), footer=footer)

    periods = tuple(
        Button(name, action("board-period", period), enabled=period is not board.period)
        for period, name in _PERIOD_NAMES.items()
    )
    paging = (
        Button("Previous", action("board", board.period, board.page - 1), enabled=board.page > 0),
        Button("Next", action("board", board.period, board.page + 1), enabled=board.page + 1 < board.pages),
    )
    return Message(report, rows=(paging, periods) if board.pages > 1 else (periods,))
