"""A scenario as a question and as an explained answer, and how its players are shown."""

from collections.abc import Sequence
from functools import lru_cache

from core.answers.rules import Posting
from core.drills.scenario import EvUnit, Grade, Option, Scenario
from core.drills.syllabus import TOPICS
from core.messages.message import Button, Message, Tone, action
from core.messages.report import Report, Section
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
_BAR_CELLS = 10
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


def question_report(scenario: Scenario, title: str, picture: Picture | None) -> Report:
    given = Section("Given", tuple(f"• {assumption}" for assumption in scenario.assumptions))
    sections = (given,) if given.lines else ()
    return Report(
        title, (scenario.question,), sections=sections, picture=picture, footer=spot_footer(scenario)
    )


def option_buttons(posting: Posting) -> tuple[Button, ...]:
    """The ids carry the posting and the option, never the answer. The posting's kind picks the handler."""
    return tuple(
        Button(option.label, action(posting.kind, posting.id, choice), "primary")
        for choice, option in enumerate(posting.scenario.options)
    )


def _decimals(scenario: Scenario) -> int:
    """Enough to tell the options apart."""
    evs = {option.ev for option in scenario.options if option.ev is not None}
    least = 0 if scenario.ev_unit == "chips" else 2
    return next((n for n in range(least, 4) if len({round(ev, n) for ev in evs}) == len(evs)), least)


def _with_unit(amount: str, unit: EvUnit) -> str:
    return {"chips": f"{amount} chips", "bb": f"{amount}bb", "prize": f"{amount} in prizes"}[unit]


def _option_section(scenario: Scenario, option: Option, chosen: bool) -> Section:
    parts = [f"{GRADE_MARKS[option.grade]} {option.label}{' (yours)' if chosen else ''}"]
    if option.ev is not None:
        # EVs are gains over an option worth nothing, such as folding, or else what the stack is worth.
        is_gain = scenario.ev_unit != "prize" or any(other.ev == 0 for other in scenario.options)
        worth = (signed if is_gain else number)(option.ev, _decimals(scenario))
        parts.append("EV " + _with_unit(worth, scenario.ev_unit))
    return Section(" · ".join(parts), (option.explanation,))


@lru_cache(maxsize=_REMEMBERED)
def explanation(scenario: Scenario, choice: int | None = None) -> tuple[Section, ...]:
    """Each option, best first, and then the working."""
    ranked = sorted(enumerate(scenario.options), key=lambda pair: (-pair[1].grade.points, pair[1].loss or 0))
    sections = [_option_section(scenario, option, index == choice) for index, option in ranked]
    if scenario.working:
        heading = "The working" if scenario.topic in TOPICS else "The author explains"
        sections.append(Section(heading, scenario.working))
    return tuple(sections)


@lru_cache(maxsize=_REMEMBERED)
def verdict(scenario: Scenario, choice: int) -> str:
    chosen, best = scenario.options[choice], scenario.best
    if chosen.grade is Grade.BEST:
        return f"**{escape(chosen.label)}** is right."
    if chosen.ev is None or best.ev is None or chosen.loss is None:
        return f"You chose **{escape(chosen.label)}**. The answer is **{escape(best.label)}**."
    cost = _with_unit(number(best.ev - chosen.ev, _decimals(scenario)), scenario.ev_unit)
    gap = f"**{escape(best.label)}** is worth {cost} more ({percent(chosen.loss)} of the pot)."
    return f"**{escape(chosen.label)}** {'is fine' if chosen.grade.is_right else 'gives up value'}: {gap}"


def answer_report(
    scenario: Scenario, choice: int, picture: Picture | None, *notes: str, scored: bool = False
) -> Report:
    """`notes` follow the verdict."""
    grade = scenario.options[choice].grade
    return Report(
        f"{GRADE_MARKS[grade]} {grade.capitalize()}" + (f" · {grade.points} points" if scored else ""),
        (verdict(scenario, choice), *notes),
        sections=explanation(scenario, choice),
        picture=picture,
        footer=spot_footer(scenario),
    )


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
    about = [flag_button(scenario)]
    if not grade.is_right and scenario.topic in TOPICS:
        about.insert(0, Button("Read the lesson", action("learn", scenario.topic)))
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
