"""A scenario as a short question and a short answer, what is a press behind each, and players' marks."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from core.answers.rules import Posting
from core.drills.scenario import Grade, Option, Scenario
from core.drills.syllabus import TOPICS
from core.messages.message import Button, Message, Tone, action
from core.messages.report import Report, Section
from core.parsing.amounts import money_to
from core.pictures.picture import Picture
from core.text import escape, number, percent, signed

GRADE_MARKS = {
    Grade.BEST: "✅",
    Grade.GOOD: "👍",
    Grade.INACCURACY: "🟡",
    Grade.MISTAKE: "❌",
    Grade.BLUNDER: "💥",
}
_TONES: dict[Grade, Tone] = {Grade.BEST: "good", Grade.GOOD: "good", Grade.INACCURACY: "warning"}
_BAR_CELLS = 5
BUTTON_LENGTH = 30
"""The longest label that we trust a phone to show whole."""
_LETTERS = "ABCDE"
_BUTTONS_A_ROW = 5
ALREADY_ANSWERED = "You had already answered, and your first answer stands."
NAME_LENGTH = 32
NAME_LENGTH_IN_LISTS = 24
"""A member's name is cut shorter where it shares a line with a place and a score."""
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_REMEMBERED = 512
"""Everyone who gives the same answer to a daily reads the same words."""


def title_of(topic: str) -> str:
    """An admin's own question belongs to no topic."""
    return TOPICS[topic].title if topic in TOPICS else "Coach's question"


def topic_title(scenario: Scenario) -> str:
    return title_of(scenario.topic)


def topic_list(topics: Sequence[str]) -> str:
    return ", ".join(map(title_of, topics))


def spot_footer(scenario: Scenario) -> str:
    kind = scenario.level if scenario.topic in TOPICS else "an admin's own answer, not computed"
    return " · ".join(filter(None, (topic_title(scenario), kind, scenario.id)))


def flag_button(scenario: Scenario) -> Button:
    return Button("This looks wrong", action("flag", scenario.id))


def _short_footer(scenario: Scenario) -> str:
    return scenario.id if scenario.topic in TOPICS else spot_footer(scenario)


def _is_lettered(scenario: Scenario) -> bool:
    """Whether the options are listed in the text, with a letter on each button."""
    return any(len(option.label) > BUTTON_LENGTH for option in scenario.options)


def _bullets(lines: Sequence[str]) -> tuple[str, ...]:
    return tuple(f"• {line}" for line in lines)


def whole_question(scenario: Scenario, title: str, picture: Picture | None) -> Report:
    """With everything that is given, for where there is no Details button."""
    sections = (Section("Given", _bullets(scenario.given)),) if scenario.given else ()
    footer = spot_footer(scenario)
    return Report(title, (scenario.question,), None, sections, picture, footer, picture_first=True)


def question_message(posting: Posting, title: str, picture: Picture | None, note: str = "") -> Message:
    """The picture, the question and the buttons. `note` is a short line above them.

    The buttons' ids carry the posting and the option, never the answer. The posting's kind picks the handler.
    """
    scenario = posting.scenario
    report = whole_question(scenario, title, picture)
    labels = [option.label for option in scenario.options]
    if _is_lettered(scenario):
        listed = (f"**{_LETTERS[index]}** {escape(label)}" for index, label in enumerate(labels))
        report, labels = replace(report, lines=(*report.lines, *listed)), list(_LETTERS[: len(labels)])
    buttons = tuple(
        Button(label, action(posting.kind, posting.id, choice), "primary")
        for choice, label in enumerate(labels)
    )
    # If the picture could not be drawn, the text must hold its facts.
    if scenario.stands_alone and (picture or not scenario.figure):
        report = replace(report, sections=(), footer=_short_footer(scenario))
        if scenario.given:
            buttons += (details_button(scenario),)
    rows = (buttons[:_BUTTONS_A_ROW], buttons[_BUTTONS_A_ROW:])
    return Message(report, note, tuple(filter(None, rows)))


def details_button(scenario: Scenario) -> Button:
    return Button("Details", action("details", scenario.id))


def working_button(scenario: Scenario) -> Button:
    return Button("Show the working", action("working", scenario.id))


def details_messages(scenario: Scenario, grids: Sequence[Picture | None]) -> tuple[Message, ...]:
    """`grids` are the pictures of `scenario.ranges`. A message holds one, so further ones follow it."""
    undrawn = [stated.text for stated, grid in zip(scenario.ranges, grids, strict=True) if grid is None]
    drawn = [grid for grid in grids if grid]
    lines = _bullets((*scenario.assumptions, *undrawn))
    first = Report("Details", lines, picture=drawn[0] if drawn else None, footer=spot_footer(scenario))
    return (Message(first), *(Message(Report("Details, continued", picture=grid)) for grid in drawn[1:]))


def _decimals(scenario: Scenario) -> int:
    """Enough to tell the options apart."""
    evs = {option.ev for option in scenario.options if option.ev is not None}
    # A small cash pot needs its cents.
    is_small = bool(scenario.currency) and all(abs(ev) < 10 for ev in evs)
    least = 0 if scenario.ev_unit == "chips" and not is_small else 2
    return next((n for n in range(least, 4) if len({round(ev, n) for ev in evs}) == len(evs)), least)


def _amount(scenario: Scenario, value: float, *, sign: bool = False) -> str:
    decimals = _decimals(scenario)
    if scenario.currency:
        return money_to(decimals, value, scenario.currency, sign=sign)
    unit = {"chips": " chips", "bb": "bb", "prize": " in prizes"}[scenario.ev_unit]
    return (signed if sign else number)(value, decimals) + unit


def _value(scenario: Scenario, option: Option) -> tuple[str, ...]:
    """The option's EV and its frequency, if it has them."""
    parts = []
    if option.ev is not None:
        # EVs are gains over an option worth nothing, such as folding, or else what the stack is worth.
        is_gain = scenario.ev_unit != "prize" or any(other.ev == 0 for other in scenario.options)
        parts.append("EV " + _amount(scenario, option.ev, sign=is_gain))
    if option.frequency is not None:
        parts.append(f"played {percent(option.frequency, 0)}")
    return tuple(parts)


def _ranked(scenario: Scenario) -> list[Option]:
    return sorted(scenario.options, key=lambda option: (-option.grade.points, option.loss or 0))


def value_lines(scenario: Scenario) -> tuple[str, ...]:
    """A line for each option that has a value, best first."""
    return tuple(
        " · ".join((f"{GRADE_MARKS[option.grade]} {escape(option.label)}", *value))
        for option in _ranked(scenario)
        if (value := _value(scenario, option))
    )


def reason_lines(scenario: Scenario) -> tuple[str, ...]:
    """What decides the spot. For an admin's own question, that is whatever they wrote."""
    if scenario.topic not in TOPICS:
        return scenario.working
    return (scenario.reason or scenario.best.explanation,)


def explanation(scenario: Scenario) -> tuple[Section, ...]:
    """Each option, best first, and then the working."""
    sections = [
        Section(
            " · ".join((f"{GRADE_MARKS[option.grade]} {option.label}", *_value(scenario, option))),
            (option.explanation,),
        )
        for option in _ranked(scenario)
    ]
    if scenario.working:
        heading = "Step by step" if scenario.topic in TOPICS else "The author explains"
        sections.append(Section(heading, scenario.working))
    return tuple(sections)


def working_message(scenario: Scenario) -> Message:
    report = Report("The working", sections=explanation(scenario), footer=spot_footer(scenario))
    return Message(report, rows=((details_button(scenario),),) if scenario.given else ())


def verdict(scenario: Scenario, choice: int) -> str:
    chosen, best = scenario.options[choice], scenario.best
    if chosen.grade is Grade.BEST:
        return f"**{escape(chosen.label)}** is right."
    if chosen.ev is None or best.ev is None:
        return f"You chose **{escape(chosen.label)}**. The answer is **{escape(best.label)}**."
    # The difference of the two EVs as they are shown.
    decimals = _decimals(scenario)
    loss = round(best.ev, decimals) - round(chosen.ev, decimals)
    cost = _amount(scenario, loss)
    if scenario.big_blind:
        cost += f" ({number(loss / scenario.big_blind)}bb)"
    verb = "is fine: it gives up only" if chosen.grade.is_right else "gives up"
    return f"**{escape(chosen.label)}** {verb} {cost}."


@lru_cache(maxsize=_REMEMBERED)
def _answer_lines(scenario: Scenario, choice: int) -> tuple[str, ...]:
    """A wrong answer with no price is told its mistake, since no value shows it."""
    chosen, reasons = scenario.options[choice], reason_lines(scenario)
    if chosen.ev is None and not chosen.grade.is_right and scenario.topic in TOPICS:
        told_apart = (f"{GRADE_MARKS[chosen.grade]} {chosen.explanation}", f"✅ {reasons[0]}")
        reasons = (chosen.explanation,) if reasons[0] in chosen.explanation else told_apart
    return (verdict(scenario, choice), *value_lines(scenario), "", *reasons)


def answer_report(
    scenario: Scenario, choice: int, picture: Picture | None, *notes: str, scored: bool = False
) -> Report:
    """The verdict, the values and the reason. `notes` follow them."""
    grade = scenario.options[choice].grade
    return Report(
        f"{GRADE_MARKS[grade]} {grade.capitalize()}" + (f" · {grade.points} points" if scored else ""),
        (*_answer_lines(scenario, choice), *(("", *notes) if notes else ())),
        picture=picture,
        footer=_short_footer(scenario),
    )


def reveal_report(
    scenario: Scenario, title: str, lead: Sequence[str], picture: Picture | None, *notes: str
) -> Report:
    """The answer for those who gave none, or for a whole channel. `lead` names the best option."""
    lines = (*lead, *value_lines(scenario), "", *reason_lines(scenario), *(("", *notes) if notes else ()))
    return Report(title, lines, picture=picture, footer=_short_footer(scenario))


def about_buttons(scenario: Scenario, *, with_lesson: bool = False) -> tuple[Button, ...]:
    """What goes under any answer."""
    if scenario.topic not in TOPICS:
        return (flag_button(scenario),)
    lesson = (Button("Read the lesson", action("learn", scenario.topic)),) if with_lesson else ()
    return (working_button(scenario), *lesson, flag_button(scenario))


def answer_message(
    scenario: Scenario,
    choice: int,
    picture: Picture | None,
    *notes: str,
    scored: bool = False,
    buttons: Sequence[Button] = (),
) -> Message:
    """The private reply to an answer."""
    grade = scenario.options[choice].grade
    report = answer_report(scenario, choice, picture, *notes, scored=scored)
    about = about_buttons(scenario, with_lesson=not grade.is_right)
    rows = tuple(tuple(row) for row in (buttons, about) if row)
    return Message(report, rows=rows, tone=_TONES.get(grade, "bad"))


def vote_split(scenario: Scenario, votes: Sequence[int]) -> tuple[str, ...]:
    total = sum(votes)
    if not total:
        return ("Nobody answered this one.",)

    # "35%: 80%" would not say which figure is the option.
    numeric = any(option.label[0].isdigit() or option.label.endswith("%") for option in scenario.options)
    link = ", chosen by" if numeric else ":"

    def line(option: Option, count: int) -> str:
        filled = round(_BAR_CELLS * count / total)
        bar = "█" * filled + "░" * (_BAR_CELLS - filled)
        label = f"{GRADE_MARKS[option.grade]} {escape(option.label)}"
        return f"`{bar}` {label}{link} {percent(count / total, 0)} ({count:,})"

    return tuple(map(line, scenario.options, votes))


def place_mark(place: int) -> str:
    return _MEDALS.get(place, f"`{place:,}.`")
