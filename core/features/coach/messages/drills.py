"""A drill: why it was chosen, what the answer changed, and the summary of a run."""

from collections.abc import Sequence
from statistics import fmean

from core.answers import messages as spot_messages
from core.answers.rules import Posting
from core.drills.scenario import Scenario
from core.drills.syllabus import TOPICS
from core.drills.tracks import Track
from core.features.coach.rules.picking import Pick, Reason
from core.features.coach.rules.ratings import Rating
from core.features.coach.rules.runs import RUN_LENGTH, AnsweredDrill, Mode
from core.messages.message import Button, Message, action
from core.messages.report import Report, Section, Table
from core.pictures.picture import Picture
from core.text import escape, number, percent, signed

NOT_RATED = "Not rated: only a first try at a fresh spot counts."

# A missed concept is not named: its title could give the answer away.
_REASONS = {
    Reason.FIRST: "We start at the start of the syllabus.",
    Reason.NEW: "This topic is next in the syllabus for you.",
    Reason.WEAK: "This is one of your lower-rated topics.",
    Reason.VARIETY: "A topic you have met, to keep it sharp.",
    Reason.MISSED: "Review: a fresh spot on an idea you missed.",
    Reason.SAVED: "Review: you saved this from your own hands.",
}


def deal_button(label: str, mode: Mode) -> Button:
    asked = (mode.topic or "", mode.level or "")
    if mode.track is Track.EVERYTHING:
        return Button(label, action("deal", *asked), "primary")
    return Button(label, action("deal-track", *asked, mode.track), "primary")


def share_button(posting: Posting) -> Button:
    return Button("Share", action("drill-share", posting.id))


def question_message(posting: Posting, picture: Picture | None, text: str = "", place: int = 0) -> Message:
    """A drill's question. `place` is its number in the run of ten, if it is in one."""
    title = spot_messages.topic_title(posting.scenario) + (f" · {place} of {RUN_LENGTH}" if place else "")
    return spot_messages.question_message(posting, title, picture, text)


def shared_message(posting: Posting, picture: Picture | None, sharer: str | None) -> Message:
    who = escape(sharer, spot_messages.NAME_LENGTH_IN_LISTS) if sharer else "A member"
    title = f"Practice: {spot_messages.topic_title(posting.scenario)}"
    return spot_messages.question_message(posting, title, picture, f"{who} shared a spot.")


def reason_line(pick: Pick, mode: Mode, rating: Rating) -> str:
    """Why the coach picked this spot. `rating` is the member's rating in its topic."""
    if pick.reason is not Reason.ASKED:
        return _REASONS[pick.reason]
    if mode.level:
        return ""
    if not rating.answers:
        return f"New to you, so we start at {pick.level}."
    return f"You are rated {number(rating.glicko.rating, 0)} here: {pick.level}."


def rating_lines(scenario: Scenario, is_right: bool, before: Rating, after: Rating) -> tuple[str, ...]:
    """How the answer moved the member's rating in the scenario's topic."""
    if after.answers == before.answers:
        return (NOT_RATED,)
    rating = round(after.glicko.rating)
    change = f" ({signed(rating - round(before.glicko.rating))})" if before.answers else ""
    topic = spot_messages.topic_title(scenario)
    line = f"{topic} rating: **{number(rating)}**{change} ± {after.glicko.deviation:.0f}."
    if is_right and after.level is not before.level and after.proven > before.proven:
        return (f"{line} You are ready for {after.level} spots.",)
    return (line,) if is_right else (f"{line} This idea will come back for review.",)


def run_summary(run: Sequence[AnsweredDrill], overall: Rating) -> Message:
    chosen = [drill.scenario.options[drill.choice] for drill in run]
    right = sum(option.grade.is_right for option in chosen)
    lines = [
        "".join(spot_messages.GRADE_MARKS[option.grade] for option in chosen),
        f"Overall rating: **{number(overall.glicko.rating, 0)}** ± {overall.glicko.deviation:.0f} "
        f"({signed(sum(drill.gain for drill in run), 0)} in this run).",
    ]
    if losses := [option.loss for option in chosen if option.loss is not None]:
        lines.append(f"EV lost: {percent(fmean(losses))} of the pot on average, where a spot had a price.")

    by_topic: dict[str, list[bool]] = {}
    for drill, option in zip(run, chosen, strict=True):
        by_topic.setdefault(spot_messages.topic_title(drill.scenario), []).append(option.grade.is_right)
    rows = tuple((title, f"{sum(results)} of {len(results)}") for title, results in by_topic.items())
    missed = tuple(
        f"• {_concept_title(drill.scenario)}: `{drill.scenario.id}`"
        for drill, option in zip(run, chosen, strict=True)
        if not option.grade.is_right
    )
    report = Report(
        f"Run complete: {right} of {len(run)} right",
        tuple(lines),
        Table(("Topic", "Right"), rows) if len(rows) > 1 else None,
        (Section("Coming back for review", missed),) if missed else (),
        footer="To look at one again, give its id to /drill." if missed else "",
    )
    buttons = (deal_button("Another run", run[-1].mode), Button("My profile", action("profile")))
    return Message(report, rows=(buttons,))


def _concept_title(scenario: Scenario) -> str:
    concepts = TOPICS[scenario.topic].module.CONCEPTS if scenario.topic in TOPICS else {}
    return concepts.get(scenario.concept) or spot_messages.topic_title(scenario)
