"""Drills in the terminal."""

import itertools
import json
from random import Random
from typing import Annotated

import typer

from bot.cli.output import JsonFlag
from core.drills.dealer import deal
from core.drills.scenario import Level, Scenario
from core.drills.syllabus import TOPICS, find_topic
from core.reports import spots
from core.reports.layout import terminal_text
from core.reports.scenario_json import scenario_json

app = typer.Typer()


@app.command()
def topics(as_json: JsonFlag = False) -> None:
    """List the topics, in the order that we suggest learning them."""
    if as_json:
        typer.echo(json.dumps([{"name": topic.name, "title": topic.title} for topic in TOPICS.values()]))
    else:
        typer.echo("\n".join(f"{topic.name:<18}{topic.title}" for topic in TOPICS.values()))


@app.command()
def drill(
    topic: Annotated[str | None, typer.Option(help="See `railbird topics`. A mix by default.")] = None,
    level: Annotated[Level, typer.Option(case_sensitive=False)] = Level.BEGINNER,
    seed: Annotated[int | None, typer.Option(help="The same seed deals the same spots.")] = None,
    count: Annotated[int | None, typer.Option(min=1, help="One with --json, and otherwise endless.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Play spots in the terminal, or print them as JSON, one a line."""
    names = list(TOPICS) if topic is None else [find_topic(topic).name]
    luck = Random(seed)
    endless = (deal(luck.choice(names), level, luck.getrandbits(63)) for _ in itertools.count())
    if as_json:
        for scenario in itertools.islice(endless, count or 1):
            typer.echo(json.dumps(scenario_json(scenario), allow_nan=False))
        return

    right = answered = 0
    for scenario in itertools.islice(endless, count):
        choice = _ask(scenario)
        if choice is None:
            break
        typer.echo(f"\n{terminal_text(spots.answer_report(scenario, choice, None))}\n\n{'─' * 40}\n")
        answered += 1
        right += scenario.options[choice].grade.is_right
    typer.echo(f"{right} right of {answered}.")


def _ask(scenario: Scenario) -> int | None:
    """The chosen option, or None to stop."""
    typer.echo(terminal_text(spots.question_report(scenario, spots.topic_title(scenario), None)) + "\n")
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
