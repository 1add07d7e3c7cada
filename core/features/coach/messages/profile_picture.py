"""A member's progress: rating over time, a calendar of days played, the topics, and the top leaks."""

import math
from dataclasses import replace
from datetime import timedelta

from core.drills.syllabus import TOPICS
from core.features.coach.rules.leaks import Leak
from core.features.coach.rules.progress import Progress, RatingPoint, Tally
from core.pictures import theme
from core.pictures.canvas import Box, Canvas, Point
from core.pictures.lettering import text_width
from core.pictures.picture import Picture
from core.text import count, number, percent

CALENDAR_WEEKS = 9

_INSIDE = theme.WIDTH - 2 * theme.MARGIN
_HEADINGS_AT = 104
_PLOT = Box(104, 136, 396, 180)
_CELL = 27
_CALENDAR = Box(theme.WIDTH - theme.MARGIN - CALENDAR_WEEKS * _CELL, 132, CALENDAR_WEEKS * _CELL, 7 * _CELL)
_TOPICS_AT = 398
_TOPIC_HEIGHT = 48
_LINE_HEIGHT = 32
_LEAK_GAP = 12
_LEAK_COUNT_WIDTH = 140
# From this many answers in a day, its square has this share of the full colour.
_DAY_SHADES = ((10, 1.0), (3, 0.7), (1, 0.42))


def draw_profile(progress: Progress) -> Picture:
    columns = 2 if len(progress.tallies) > 4 else 1
    rows = math.ceil(len(progress.tallies) / columns)
    leaks_at = _TOPICS_AT + 22 + rows * _TOPIC_HEIGHT + 38
    leaks_height = sum(len(_leak_lines(leak)) * _LINE_HEIGHT + _LEAK_GAP for leak in progress.leaks)
    canvas = Canvas(leaks_at + (leaks_height + 36 if progress.leaks else -20))

    rating = f"{number(progress.overall.rating, 0)} ± {progress.overall.deviation:.0f}"
    canvas.text(Box(theme.MARGIN, 20, _INSIDE - 260, 48), progress.name, theme.TITLE, bold=True, align="left")
    canvas.text(Box(theme.MARGIN, 20, _INSIDE, 48), rating, theme.TITLE, theme.GOLD, bold=True, align="right")
    _draw_history(canvas, progress.history)
    _draw_calendar(canvas, progress)

    topics = list(progress.tallies.items())
    for index, column in enumerate(Box(theme.MARGIN, _TOPICS_AT, _INSIDE, 0).columns(columns, 24)):
        _draw_topics(canvas, column, topics[index * rows : (index + 1) * rows], progress.weakest)
    if progress.leaks:
        _draw_leaks(canvas, leaks_at, progress.leaks)
    return canvas.finish(_alt_text(progress, rating))


def _heading(canvas: Canvas, box: Box, text: str) -> None:
    canvas.text(box, text, theme.SMALL, theme.MUTED, bold=True, align="left")


def _draw_history(canvas: Canvas, history: tuple[RatingPoint, ...]) -> None:
    """Spaced by answers, not by days, so that one evening's work is not a vertical line."""
    _heading(canvas, Box(theme.MARGIN, _HEADINGS_AT, _PLOT.width, 0), "Rating over time")
    ratings = [point.rating for point in history]
    step = 50 * math.ceil((max(ratings) - min(ratings) + 100) / 150)
    low, high = step * math.floor(min(ratings) / step), step * (math.floor(max(ratings) / step) + 1)
    first, last = history[0], history[-1]

    def place(point: RatingPoint, rating: float) -> Point:
        across = (point.answers - first.answers) / max(1, last.answers - first.answers)
        up = min(1, max(0, (rating - low) / (high - low)))
        return _PLOT.left + _PLOT.width * across, _PLOT.bottom - _PLOT.height * up

    above = [place(point, point.rating + point.deviation) for point in history]
    below = [place(point, point.rating - point.deviation) for point in history]
    canvas.polygon(above + below[::-1], theme.blend(theme.BACKGROUND, theme.GOLD, 0.14))
    for tick in range(low, high + 1, step):
        y = place(first, tick)[1]
        canvas.rectangle(Box(_PLOT.left, y, _PLOT.width, 1), theme.LINE)
        canvas.text(Box(8, y, _PLOT.left - 18, 0), number(tick), theme.SMALL, theme.MUTED, align="right")
    canvas.line([place(point, point.rating) for point in history], theme.GOLD, 4)
    canvas.disc(place(last, last.rating), 7, theme.GOLD)

    dates = Box(_PLOT.left, _PLOT.bottom + 28, _PLOT.width, 0)
    year = "" if first.at.year == last.at.year else f" {first.at.year}"
    canvas.text(dates, f"{first.at.day} {first.at:%b}{year}", theme.SMALL, theme.MUTED, align="left")
    canvas.text(dates, "Today", theme.SMALL, theme.MUTED, align="right")


def _draw_calendar(canvas: Canvas, progress: Progress) -> None:
    """A column a week, from Monday at the top."""
    _heading(canvas, Box(_CALENDAR.left, _HEADINGS_AT, _CALENDAR.width, 0), f"Last {CALENDAR_WEEKS} weeks")
    days = 7 * (CALENDAR_WEEKS - 1) + progress.today.isoweekday()
    for index in range(days):
        answers = progress.answers_by_day.get(progress.today - timedelta(days=days - 1 - index), 0)
        shade = next((shade for least, shade in _DAY_SHADES if answers >= least), 0)
        colour = theme.blend(theme.PANEL, theme.GREEN, shade)
        week, weekday = divmod(index, 7)
        cell = Box(_CALENDAR.left + week * _CELL, _CALENDAR.top + weekday * _CELL, _CELL - 4, _CELL - 4)
        canvas.panel(cell, colour, theme.TEXT if index == days - 1 else colour, 5)
    label = Box(_CALENDAR.left, _PLOT.bottom + 28, _CALENDAR.width, 0)
    canvas.text(label, f"{count(progress.days_in_a_row, 'day')} in a row", theme.SMALL, align="left")


def _draw_topics(canvas: Canvas, column: Box, topics: list[tuple[str, Tally]], weakest: str | None) -> None:
    def cells(y: float) -> tuple[Box, Box, Box]:
        return (
            Box(column.left, y, column.width - 174, 0),
            Box(column.right - 170, y, 76, 0),
            Box(column.right - 84, y, 84, 0),
        )

    name, right, lost = cells(column.top)
    _heading(canvas, name, "Topic")
    canvas.text(right, "Right", theme.SMALL, theme.MUTED, align="right")
    canvas.text(lost, "EV lost", theme.SMALL, theme.MUTED, align="right")
    for row, (topic, tally) in enumerate(topics):
        y = column.top + 40 + row * _TOPIC_HEIGHT
        name, right, lost = cells(y)
        colour = theme.RED if topic == weakest else theme.TEXT
        accuracy = percent(tally.accuracy, 0)
        spare = right.width - text_width(accuracy, theme.SMALL, bold=True)
        canvas.text(
            replace(name, width=name.width + spare), TOPICS[topic].title, theme.SMALL, colour, align="left"
        )
        canvas.text(right, accuracy, theme.SMALL, colour, bold=True, align="right")
        loss = "–" if tally.mean_loss is None else percent(tally.mean_loss, 0)
        canvas.text(lost, loss, theme.SMALL, colour, align="right")
        bar = theme.GREEN if tally.accuracy >= 0.7 else theme.GOLD if tally.accuracy >= 0.5 else theme.RED
        canvas.rectangle(Box(column.left, y + 17, column.width, 6), theme.PANEL, 3)
        canvas.rectangle(Box(column.left, y + 17, column.width * tally.accuracy, 6), bar, 3)


def _leak_lines(leak: Leak) -> list[str]:
    lines = [""]
    for word in leak.sentence.split():
        if text_width(f"{lines[-1]} {word}", theme.SMALL) > _INSIDE - _LEAK_COUNT_WIDTH:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".lstrip()
    return lines


def _draw_leaks(canvas: Canvas, y: float, leaks: tuple[Leak, ...]) -> None:
    _heading(canvas, Box(theme.MARGIN, y, _INSIDE, 0), "Top leaks")
    canvas.text(
        Box(theme.MARGIN, y, _INSIDE, 0), "Misses in its topic", theme.SMALL, theme.MUTED, align="right"
    )
    y += 40
    for leak in leaks:
        share = f"{leak.times} of {leak.misses}"
        canvas.text(
            Box(theme.MARGIN, y, _INSIDE, 0), share, theme.SMALL, theme.ORANGE, bold=True, align="right"
        )
        for line in _leak_lines(leak):
            canvas.text(Box(theme.MARGIN, y, _INSIDE - _LEAK_COUNT_WIDTH, 0), line, theme.SMALL, align="left")
            y += _LINE_HEIGHT
        y += _LEAK_GAP


def _alt_text(progress: Progress, rating: str) -> str:
    topics = "; ".join(
        f"{TOPICS[topic].title} {percent(tally.accuracy, 0)}"
        + ("" if tally.mean_loss is None else f", {percent(tally.mean_loss, 0)} lost")
        for topic, tally in progress.tallies.items()
    )
    return (
        f"Rating {rating}, from {number(progress.history[0].rating, 0)}. "
        f"{count(progress.days_in_a_row, 'day')} in a row. Right answers and EV lost by topic: {topics}."
    )
