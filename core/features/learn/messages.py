"""The list of lessons, a lesson's page, a glossary entry and a push/fold chart."""

from dataclasses import replace

from core.drills.syllabus import TOPICS
from core.lessons.charts import ANTES, DEPTHS, TABLE_SIZES, Chart, SolvedChart
from core.lessons.glossary import Term
from core.lessons.lesson import WorkedPage, load_lesson
from core.messages.message import Button, Choice, Menu, Message, action
from core.messages.report import Report, Section, Table
from core.pictures.picture import Picture
from core.poker.mratio import OPEN_SHOVE_BIG_BLINDS
from core.poker.table import LONG_NAMES, seat_names
from core.text import percent

_ORDER = list(TOPICS)
_ALL_LESSONS = Button("All lessons", action("learn-index"))


def _turn_to(topic: str, page: int) -> str:
    return action("learn-page", topic, page)


def index_message() -> Message:
    numbered = list(enumerate(TOPICS.values(), 1))
    lines = (
        "Each lesson is a few short pages, and builds on those before it.",
        "",
        *(f"{place}. **{topic.title}**: {load_lesson(topic.name).summary}" for place, topic in numbered),
        "",
        "Stuck on a word? Try `/learn term:kicker`.",
    )
    choices = tuple(Choice(f"{place}. {topic.title}", topic.name) for place, topic in numbered)
    start = Button("Start at the beginning", _turn_to(_ORDER[0], 0), "primary")
    return Message(Report("Lessons", lines), rows=((start,), Menu("Open a lesson", action("learn"), choices)))


def page_message(topic: str, index: int, worked: WorkedPage, picture: Picture | None) -> Message:
    pages, place = load_lesson(topic).pages, _ORDER.index(topic)
    page, is_last = pages[index], index == len(pages) - 1
    footer = f"Lesson {place + 1}: {TOPICS[topic].title} · page {index + 1} of {len(pages)}"
    report = Report(
        f"Guideline: {page.title}" if page.guideline else page.title,
        (worked.text,),
        table=Table(worked.table[0], worked.table[1:]) if worked.table else None,
        sections=(Section(page.heading, (worked.more,)),) if page.heading else (),
        picture=picture,
        footer=footer + (" · Guidelines are common advice, not computed" if page.guideline else ""),
    )
    turning = (
        Button("Previous", _turn_to(topic, index - 1), enabled=index > 0),
        Button("Next", _turn_to(topic, index + 1), "primary", enabled=not is_last),
        Button("Drill this", action("deal", topic, ""), "success" if is_last else "secondary"),
    )
    leaving = [_ALL_LESSONS]
    if following := _ORDER[place + 1 :]:
        leaving.append(
            Button("Next lesson", _turn_to(following[0], 0), "primary" if is_last else "secondary")
        )
    if page.charts:
        leaving.insert(0, Button("Charts", action("learn-chart", "open", Chart().code), "success"))
    contents = tuple(Choice(f"{n + 1}. {each.title}", str(n), n == index) for n, each in enumerate(pages))
    return Message(
        report, rows=(turning, Menu("Pages", action("learn-page", topic), contents), tuple(leaving))
    )


def term_message(term: Term) -> Message:
    also = f"Also: {', '.join(term.aliases)}" if term.aliases else ""
    lesson = Button(f"Lesson: {TOPICS[term.topic].title}", _turn_to(term.topic, term.page), "primary")
    return Message(Report(term.name, (term.meaning,), footer=also), rows=((lesson, _ALL_LESSONS),))


def chart_message(chart: Chart, solved: SolvedChart, picture: Picture | None) -> Message:
    names = seat_names(chart.players)
    lines = [
        "The share of hands that each seat shoves first in, and that the big blind calls it with. "
        f"{ANTES[chart.ante][0]}; chips only, with no ICM."
    ]
    if chart.depth > OPEN_SHOVE_BIG_BLINDS:
        lines.append("This deep, a small raise usually beats a shove. The chart allows only shove or fold.")
    rows = tuple(zip(names, map(percent, solved.shoves), map(percent, solved.calls), strict=False))
    report = Report(
        f"Push/fold chart: {chart.players} players, {chart.depth}bb each",
        tuple(lines),
        table=Table(("Seat", "Shove", "Call"), rows),
        picture=picture,
        footer="From Railbird's solver. For unequal stacks or prizes, use /pushfold.",
    )

    def menu(name: str, charts: dict[str, Chart], shown: Chart = chart) -> Menu:
        choices = tuple(Choice(label, each.code, each == shown) for label, each in charts.items())
        return Menu(name.capitalize(), action("learn-chart", name), choices)

    seats = {
        f"Draw: {LONG_NAMES[name]}": replace(chart, behind=behind) for behind, name in enumerate(names[::-1])
    }
    return Message(
        report,
        rows=(
            menu("players", {f"{n} players": replace(chart, players=n) for n in TABLE_SIZES}),
            menu("stacks", {f"{n}bb each": replace(chart, depth=n) for n in DEPTHS}),
            menu("antes", {label: replace(chart, ante=name) for name, (label, _) in ANTES.items()}),
            menu("seat", seats, replace(chart, behind=chart.players - 1 - chart.seat)),
            (Button("Back to the lesson", _turn_to("push-fold", 0)), _ALL_LESSONS),
        ),
    )
