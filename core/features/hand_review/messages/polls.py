"""A spot from a member's own hand, put to the channel."""

from collections.abc import Sequence
from dataclasses import replace

from core.answers import messages as spot_messages
from core.answers.rules import Posting
from core.drills.scenario import Scenario
from core.messages.message import Button, Message, action
from core.messages.report import Report, Section
from core.pictures.picture import Picture
from core.text import count

VOTE_FIRST = "Vote first. Then you see how the others voted, and what the solver does."
_FOOTER = "From a member's own hand · no points, no rating"


def poll_message(posting: Posting, picture: Picture | None) -> Message:
    """The split stays out of the channel, where it would sway those who have yet to vote."""
    report = spot_messages.question_report(posting.scenario, "What would you do?", picture)
    text = "A hand that was really played. Vote in private to see the split and the solver's answer."
    return Message(
        replace(report, footer=_FOOTER), text, (spot_messages.option_buttons(posting), (_votes(posting),))
    )


def voted_message(
    posting: Posting, choice: int, picture: Picture | None, votes: Sequence[int], notes: Sequence[str]
) -> Message:
    message = spot_messages.answer_message(posting.scenario, choice, picture, *notes)
    assert message.report
    sections = (_split(posting.scenario, votes), *message.report.sections)
    buttons = (_votes(posting), Button("Read the lesson", action("learn", posting.scenario.topic)))
    return replace(
        message, report=replace(message.report, sections=sections, footer=_FOOTER), rows=(buttons,)
    )


def votes_message(scenario: Scenario, votes: Sequence[int]) -> Message:
    split = _split(scenario, votes)
    return Message(Report(split.heading, split.lines, footer=_FOOTER))


def _split(scenario: Scenario, votes: Sequence[int]) -> Section:
    return Section(f"{count(sum(votes), 'vote')} so far", spot_messages.vote_split(scenario, votes))


def _votes(posting: Posting) -> Button:
    return Button("See the votes", action("poll-votes", posting.id))
