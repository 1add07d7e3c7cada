"""The spots that admins have queued for the daily."""

from collections.abc import Sequence
from dataclasses import replace

from core.answers import messages as spot_messages
from core.answers.messages import NAME_LENGTH
from core.features.daily.rules.calendar import DAY
from core.features.daily.rules.challenge import Schedule
from core.features.daily.rules.queued_spots import QueuedSpot
from core.messages.message import Button, Choice, Menu, Message, action, timestamp
from core.messages.report import Report, Section
from core.pictures.picture import Picture
from core.text import count, escape, one_line, ordinal, plain

_HOW_TO_ADD = (
    "Add one with `/daily question`, or with **Queue as a daily** under `/potodds` "
    "with a draw, or `/pushfold` or `/preflop` with a hand."
)


def _when(schedule: Schedule, place: int) -> str:
    if schedule.paused:
        return "once the daily is resumed"
    return timestamp(schedule.calendar.due(schedule.next_day + place * DAY), "f")


def overview(schedule: Schedule, waiting: Sequence[QueuedSpot], note: str = "") -> Message:
    if not waiting:
        return Message(Report("No spots are queued", (_HOW_TO_ADD,)), text=note)
    lines = [
        f"**{place}.** {spot_messages.topic_title(spot.scenario)}, by {escape(spot.author, NAME_LENGTH)}"
        for place, spot in enumerate(waiting, start=1)
    ]
    lines += ["", f"One is used each day, starting {_when(schedule, 0)}. {_HOW_TO_ADD}"]
    choices = tuple(
        Choice(one_line(f"{place}. {plain(spot.scenario.question)}", 50), str(spot.id))
        for place, spot in enumerate(waiting, start=1)
    )
    menu = Menu("Preview or remove one", action("queue-show"), choices)
    return Message(Report(count(len(waiting), "queued spot"), tuple(lines)), text=note, rows=(menu,))


def preview(
    schedule: Schedule, spot: QueuedSpot, place: int, picture: Picture | None, *, with_answer: bool
) -> Message:
    """`place` counts from 0. The id is left out: it is not final until the spot is posted."""
    scenario = spot.scenario.model_copy(update={"id": ""})
    report = spot_messages.whole_question(scenario, f"{ordinal(place + 1)} in the queue", picture)
    buttons = [
        Button("Remove", action("queue-remove", spot.id), "danger"),
        Button("Show the queue", action("queue")),
    ]
    text = f"Queued by {escape(spot.author, NAME_LENGTH)}, to be posted {_when(schedule, place)}. "
    if with_answer:
        answers = spot_messages.explanation(scenario)
        text += "You know the answer, so it scores you no points. Answer it all the same to keep your streak."
    else:
        answers = (Section("Options", tuple(f"• {escape(option.label)}" for option in scenario.options)),)
        buttons.insert(0, Button("Show the answer", action("queue-answer", spot.id)))
        text += "If you look at the answer, it scores you no points."
    return Message(replace(report, sections=(*report.sections, *answers)), text=text, rows=(tuple(buttons),))
