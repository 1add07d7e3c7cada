"""A hand's questions, their answers, and the end of the hand."""

from collections.abc import Sequence

from core.answers import messages as spot_messages
from core.drills.supply import Format, format_of
from core.drills.whole_hand.ending import ending_lines
from core.drills.whole_hand.hand import WholeHand
from core.features.play.rules import Turn
from core.messages.message import Button, Message, Tone, action
from core.messages.report import Report, Section
from core.pictures.picture import Picture
from core.text import escape, number

_GAMES = {Format.CASH: "Cash", Format.TOURNAMENT: "Tournament"}


def question_message(turn: Turn, picture: Picture | None) -> Message:
    title = f"{_GAMES[format_of(turn.hand.table)]} hand · {turn.street.value}"
    return spot_messages.question_message(turn.posting, title, picture)


def answer_message(turn: Turn, picture: Picture | None, *, is_new: bool) -> Message:
    assert turn.choice is not None
    label = "Show the cards" if turn.hand_after.is_over else "Play on"
    onward = Button(label, action("play-on", turn.posting.id), "primary")
    notes = () if is_new else (spot_messages.ALREADY_ANSWERED,)
    return spot_messages.answer_message(turn.posting.scenario, turn.choice, picture, *notes, buttons=[onward])


def ending_message(hand: WholeHand, turns: Sequence[Turn], picture: Picture | None) -> Message:
    def line(turn: Turn) -> str:
        mark, loss = spot_messages.GRADE_MARKS[turn.chosen.grade], turn.ev_lost
        played = f"{mark} {turn.street.value.capitalize()}: {escape(turn.chosen.label)}"
        return f"{played} · lost {number(loss)}bb" if loss else played

    lost = sum(turn.ev_lost for turn in turns)
    report = Report(
        f"Hand over · EV lost: {f'{number(lost)}bb' if lost else 'none'}",
        ending_lines(hand),
        sections=(Section("Your decisions", tuple(map(line, turns))),),
        picture=picture,
        footer="Grades are against the whole range, not these cards.",
        picture_first=True,
    )
    again = Button("Another hand", action("play-deal", turns[0].track), "primary")
    tone: Tone = "good" if all(turn.chosen.grade.is_right for turn in turns) else "neutral"
    return Message(report, rows=((again, Button("My profile", action("profile"))),), tone=tone)
