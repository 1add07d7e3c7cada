"""A quiz's messages. Each public one has a title of its own, by which the courier can find it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from core.answers import messages as spot_messages
from core.answers.messages import place_mark
from core.features.contests.messages import Names, name_of, programme_line
from core.features.daily.messages.challenge import PRACTISE
from core.features.quiz.rules import GATHERING, UNANSWERED_TO_END, Ending, Place, Question, Quiz
from core.messages.message import Button, Message, action, timestamp
from core.messages.report import Report, Section
from core.pictures.picture import Picture
from core.text import count, escape, number, ordinal

SHOWN_BETWEEN, SHOWN_AT_END = 5, 10
CLOSED_NOTICE = "Closed. Press an option to see why."
_SCORING = "Up to 100 points a question, by the quality of the decision. Speed only breaks ties."
_ONE_HAND = "One hand, street by street. It goes on as the equilibrium plays it, whatever you answer."
_ENDINGS = {
    Ending.STOPPED: "The quiz was stopped early.",
    Ending.DESERTED: f"I stopped the quiz after {UNANSWERED_TO_END} questions with no answers.",
    Ending.INTERRUPTED: "I was away too long to carry on. Every answer given before then counts.",
}


@dataclass(frozen=True)
class Standings:
    places: Sequence[Place]
    names: Names
    questions: int
    """How many have been scored."""


def _title(quiz: Quiz, part: str) -> str:
    return f"Quiz #{quiz.number} · {part}"


def _stop_button(quiz: Quiz) -> Button:
    return Button("Stop quiz", action("quiz-stop", quiz.id))


def _place_button(quiz: Quiz) -> Button:
    return Button("My place", action("quiz-place", quiz.id))


def _seconds(place: Place) -> str:
    return f"{number(place.time.total_seconds(), 2)} s"


def _table(standings: Standings, shown: int) -> tuple[str, ...]:
    """The time appears only where it settles a tie."""

    def line(place: Place) -> str:
        is_tied = sum(other.points == place.points for other in standings.places) > 1
        entry = f"{place_mark(place.rank)} {name_of(standings.names, place.member_id)} · **{place.points:,}**"
        return f"{entry} · {_seconds(place)}" if is_tied else entry

    rest = len(standings.places) - shown
    return (*map(line, standings.places[:shown]), *([f"…and {rest:,} more."] if rest > 0 else []))


def started_message(quiz: Quiz) -> Message:
    return Message(text=f"Quiz #{quiz.number} is starting. You can play too, and `/quiz stop` ends it.")


def announcement(quiz: Quiz, names: Names, *, is_one_hand: bool = False) -> Message:
    host = f", hosted by **{name_of(names, quiz.host_id)}**" if names else ""
    lines = (
        f"**{count(quiz.length, 'question')}** of {quiz.seconds} seconds{host}.",
        _ONE_HAND if is_one_hand else programme_line(quiz.programme),
        "",
        f"It starts in {GATHERING.seconds} seconds. To join, just answer: nobody sees what you chose.",
    )
    return Message(Report(_title(quiz, "Get ready"), lines, footer=_SCORING), rows=((_stop_button(quiz),),))


def question_message(quiz: Quiz, question: Question, picture: Picture | None) -> Message:
    title = _title(quiz, f"Question {question.turn} of {quiz.length}")
    note = f"You have {quiz.seconds} seconds, and one try."
    return spot_messages.question_message(question.posting, title, picture, note)


def clock_notice(closes_at: datetime, *, restarted: bool) -> str:
    lead = "I was away, so the clock has started again. " if restarted else ""
    return f"{lead}⏱️ Closes {timestamp(closes_at)}. You have one try."


def acknowledgement(question: Question, choice: int, *, is_new: bool) -> Message:
    """The reply to an answer. It reads the same whatever the grade, to give nothing away."""
    label = escape(question.posting.scenario.options[choice].label)
    note = "The answer comes when the time is up." if is_new else spot_messages.ALREADY_ANSWERED
    return Message(text=f"🔒 Question {question.turn}: **{label}**. {note}")


def late_message(question: Question, choice: int, picture: Picture | None, *, answered: bool) -> Message:
    note = "That was your answer." if answered else "The question had closed, so that scored no points."
    scored = answered and question.scored
    return spot_messages.answer_message(question.posting.scenario, choice, picture, note, scored=scored)


def reveal_message(
    quiz: Quiz, question: Question, votes: Sequence[int], standings: Standings, picture: Picture | None
) -> Message:
    scenario = question.posting.scenario
    lead = f"The best answer was **{escape(scenario.best.label)}**."
    notes = ["**Votes**", *spot_messages.vote_split(scenario, votes)]
    if not question.scored:
        notes.append("The quiz was stopped during this question, so it scores no points.")
    title = _title(quiz, f"Answer {question.turn} of {quiz.length}")
    report = spot_messages.reveal_report(scenario, title, (lead,), picture, *notes)
    working = spot_messages.working_button(scenario)
    if quiz.ending is not None:
        return Message(report, rows=((working,),))
    table = Section("Standings", _table(standings, SHOWN_BETWEEN) or ("No points yet.",))
    skip = Button("Next now", action("quiz-next", quiz.id, question.turn + 1))
    return Message(
        replace(report, sections=(*report.sections, table)),
        rows=((_place_button(quiz), working), (skip, _stop_button(quiz))),
    )


def pause_notice(next_at: datetime) -> str:
    return f"Next question {timestamp(next_at)}."


def final_message(quiz: Quiz, standings: Standings, end_of_hand: Sequence[str] = ()) -> Message:
    lines = [_ENDINGS[quiz.ending]] if quiz.ending in _ENDINGS else []
    winners = [place for place in standings.places if place.rank == 1 and place.points]
    if winners:
        who = (
            f"Winner: **{name_of(standings.names, winners[0].member_id)}**"
            if len(winners) == 1
            else f"{len(winners):,} players share the win"
        )
        lines.append(f"🏆 {who}, with {winners[0].points:,} of {100 * standings.questions:,} points.")
    else:
        lines.append("Nobody scored. `/quiz start` begins another.")
    report = Report(
        _title(quiz, "Final standings"),
        (*lines, "", *_table(standings, SHOWN_AT_END)),
        sections=(Section("How the hand ended", tuple(end_of_hand)),) if end_of_hand else (),
        footer=_SCORING,
    )
    return Message(report, rows=((_place_button(quiz), PRACTISE),), tone="good" if winners else "neutral")


def place_message(places: Sequence[Place], member_id: int) -> Message:
    own = next((place for place in places if place.member_id == member_id), None)
    if own is None:
        return Message(text="You have no place in this quiz yet. An answer counts once its question closes.")
    return Message(
        text=f"You are **{ordinal(own.rank)}** of {len(places):,}, with **{count(own.points, 'point')}**. "
        f"Your time, for ties, is {_seconds(own)}."
    )
