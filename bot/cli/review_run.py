"""A review on the command line, a hand at a time, so that a file may be of any size."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from core.errors import UserError
from core.features.hand_review.messages.file_report import review_report
from core.features.hand_review.messages.json_report import hand_json, skipped_json
from core.histories.hand import Hand, Skipped
from core.histories.reading import FORMATS, is_clutter, read_file
from core.histories.survey import survey_hands
from core.messages.layout import terminal_text
from core.review.decisions import HandReview, review_hand
from core.review.field import parse_field
from core.review.summary import Summary
from core.text import escape, plain


def run_review(
    paths: Sequence[Path], payouts: str | None, others: str | None, hero: str | None, as_json: bool
) -> None:
    field = parse_field(payouts, others)
    files = [file for path in paths for file in _files_in(path)]
    skipped: list[Skipped] = []
    console = Console(stderr=True)
    # JSON that streams to the same terminal shows the progress itself.
    show_bar = console.is_terminal and not (as_json and sys.stdout.isatty())
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not show_bar, redirect_stdout=False
    ) as bar:
        task = bar.add_task("Reviewing", total=None)
        if show_bar or payouts or hero:
            survey = survey_hands(_hands(files, hero, []), hero)
            survey.check_player()
            field = replace(field, most_chips=survey.most_chips)
            bar.update(task, total=survey.hands)
        hands = _hands(files, hero, skipped)
        first = next(hands, None)
        if first is None and not any(each.line for each in skipped):
            raise UserError("\n".join(f"{escape(each.file)}: {each.reason}" for each in skipped[:10]))

        def reviews() -> Iterator[HandReview]:
            for hand in chain([first] if first else [], hands):
                yield review_hand(hand, field)
                bar.advance(task)

        if as_json:
            _write_json(reviews(), skipped, field.notes)
            return
        summary = Summary(skipped=skipped)
        for review in reviews():
            summary.add(review)
    report = review_report(summary, field.notes)
    typer.echo(terminal_text(report))
    if report.download:
        typer.echo(f"\n{report.download.name}:\n" + report.download.content.decode(errors="replace"))


def _files_in(path: Path) -> list[Path]:
    if path.is_file():
        return [path]
    if not path.is_dir():
        raise UserError(f"{escape(str(path))} is not a file or a folder. Give the path of a hand history.")
    files = sorted(file for file in path.rglob("*") if file.is_file() and not is_clutter(file.as_posix()))
    if not files:
        raise UserError(f"The folder {escape(str(path))} is empty. Give one that holds {FORMATS}.")
    return files


def _hands(files: Iterable[Path], hero: str | None, skipped: list[Skipped]) -> Iterator[Hand]:
    """Yields the hands in the files, and adds whatever cannot be read as a hand to `skipped`."""
    for file in files:
        name = file.as_posix().encode(errors="replace").decode()
        try:
            with file.open("rb") as stream:
                for item in read_file(stream, name, hero):
                    if isinstance(item, Hand):
                        yield item
                    else:
                        skipped.append(item)
        except OSError as error:
            skipped.append(Skipped(f"That file cannot be opened: {error.strerror}.", file=name))


def _write_json(reviews: Iterable[HandReview], skipped: Sequence[Skipped], notes: Sequence[str]) -> None:
    """`skipped` fills up while the reviews are consumed."""
    sys.stdout.write('{"hands": [')
    for place, review in enumerate(reviews):
        sys.stdout.write((", " if place else "") + json.dumps(hand_json(review), allow_nan=False))
    rest = {"skipped": list(map(skipped_json, skipped)), "notes": list(map(plain, notes))}
    typer.echo("], " + json.dumps(rest).removeprefix("{"))
