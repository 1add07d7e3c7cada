"""Drills in the terminal. Each command imports them when it runs, so that the others start quickly."""

import itertools
import json
from collections.abc import Iterable
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.calculators import JsonFlag
from core.errors import UserError
from core.messages.layout import terminal_text
from core.messages.report import Section
from core.text import quote

if TYPE_CHECKING:
    from core.drills.scenario import Scenario

app = typer.Typer()


@app.command()
def topics(as_json: JsonFlag = False) -> None:
    """List the topics, in the order that we suggest learning them."""
    from core.drills.syllabus import TOPICS

    if as_json:
        typer.echo(json.dumps([{"name": topic.name, "title": topic.title} for topic in TOPICS.values()]))
    else:
        typer.echo("\n".join(f"{topic.name:<18}{topic.title}" for topic in TOPICS.values()))


@app.command()
def drill(
    topic: Annotated[str | None, typer.Option(help="See `railbird topics`. A mix by default.")] = None,
    level: Annotated[str, typer.Option(help="beginner, intermediate or advanced.")] = "beginner",
    seed: Annotated[int | None, typer.Option(help="The same seed deals the same spots.")] = None,
    count: Annotated[int | None, typer.Option(min=1, help="One with --json, and otherwise endless.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Play spots in the terminal, or print them as JSON, one a line."""
    from core.drills.from_seed import deal
    from core.drills.scenario import Level
    from core.drills.scenario_json import scenario_json
    from core.drills.syllabus import TOPICS, find_topic

    try:
        chosen = Level(level.strip().lower())
    except ValueError:
        raise UserError(f"There is no level {quote(level)}. The levels are: {', '.join(Level)}.") from None
    names = list(TOPICS) if topic is None else [find_topic(topic).name]
    luck = Random(seed)
    turns = range(count or 1) if count or as_json else itertools.count()
    scenarios = (deal(luck.choice(names), chosen, luck.getrandbits(63)) for _ in turns)
    if as_json:
        for scenario in scenarios:
            typer.echo(json.dumps(scenario_json(scenario), allow_nan=False))
    else:
        _play(scenarios)


def _play(scenarios: Iterable["Scenario"]) -> None:
    from core.answers import messages as spot_messages
    from core.drills.all_in.reasons import range_text
    from core.figures import RangeFigure

    right = answered = 0
    for scenario in scenarios:
        choice = _ask(scenario)
        if choice is None:
            break
        # A terminal has no button for the working, so it follows the answer.
        answer = spot_messages.answer_report(scenario, choice, None)
        lines = scenario.working
        if isinstance(grid := scenario.answer_figure, RangeFigure):
            lines += (f"{grid.title}: {range_text(grid.weights)}",)
        working = (Section("The working", lines),) if lines else ()
        typer.echo(f"\n{terminal_text(replace(answer, sections=working))}\n\n{'─' * 40}\n")
        answered += 1
        right += scenario.options[choice].grade.is_right
    typer.echo(f"{right} right of {answered}.")


def _ask(scenario: "Scenario") -> int | None:
    """The chosen option, or None to stop."""
    from core.answers import messages as spot_messages

    question = spot_messages.whole_question(scenario, spot_messages.topic_title(scenario), None)
    typer.echo(terminal_text(question) + "\n")
    numbers = [str(number) for number in range(1, len(scenario.options) + 1)]
    for number, option in zip(numbers, scenario.options, strict=True):
        typer.echo(f"  [{number}] {option.label}")
    while True:
        try:
            typed = typer.prompt(f"Your answer (1-{numbers[-1]}, or q to stop)").strip().casefold()
        except typer.Abort:
            return None
        if typed in ("q", "quit"):
            return None
        if typed in numbers:
            return numbers.index(typed)
        typer.echo(f"Type the number in brackets, from 1 to {numbers[-1]}.")
