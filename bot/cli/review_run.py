"""A review on the command line. Hands are held compressed, so that a file may be of any size."""

import json
import math
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from core.errors import UserError
from core.features.hand_review.messages.file_report import review_report
from core.features.hand_review.messages.json_report import hand_json, skipped_json
from core.histories.hand import Hand, Skipped
from core.histories.reading import FORMATS, is_clutter, read_file
from core.histories.survey import Survey
from core.histories.tournament import TournamentSummary
from core.histories.uploads import Packed, pack
from core.messages.layout import terminal_text
from core.review.decisions import HandReview, describe_hand
from core.review.field import Field, ReviewOptions, parse_field
from core.review.stages import EXPLAINED_IN_FULL, pot_at_stake
from core.review.summary import Summary
from core.review.verdicts import Verdicts, judge_hand
from core.text import escape, plain


def run_review(paths: Sequence[Path], options: ReviewOptions, minutes: float | None, as_json: bool) -> None:
    field, survey = parse_field(options), Survey(options.hero)
    hands: list[Packed[Hand]] = []
    pots: list[float] = []
    skipped: list[Skipped] = []
    for item in _read([file for path in paths for file in _files_in(path)], options.hero):
        if isinstance(item, Skipped):
            skipped.append(item)
            continue
        survey.add(item)
        if isinstance(item, Hand):
            hands.append(pack(item))
            pots.append(pot_at_stake(item))
    survey.check_player()
    if not hands and not any(each.line for each in skipped):
        causes = "\n".join(f"{escape(each.file)}: {each.reason}" for each in skipped[:10])
        raise UserError(causes or "Those are tournament summaries, with no hands. Give the histories too.")
    judged = _judge(hands, pots, field.after(survey), math.inf if minutes is None else 60 * minutes)
    reviews = (
        (describe_hand(hand.unpack()), judged[place].unpack() if place in judged else None)
        for place, hand in enumerate(hands)
    )
    if as_json:
        _write_json(
            (review.with_verdicts(verdicts or {}) for review, verdicts in reviews), skipped, field.notes
        )
        return
    summary = Summary(skipped=skipped)
    for review, verdicts in reviews:
        summary.add(review)
        if verdicts:
            summary.add_verdicts(review.hand, verdicts)
    report = review_report(summary, field.notes)
    typer.echo(terminal_text(report))
    if report.download:
        typer.echo(f"\n{report.download.name}:\n" + report.download.content.decode(errors="replace"))


def _judge(
    hands: Sequence[Packed[Hand]], pots: Sequence[float], field: Field, seconds: float
) -> dict[int, Packed[Verdicts]]:
    """By the hand's place. The biggest pots go first, until the time is up or Ctrl-C is pressed."""
    judged: dict[int, Packed[Verdicts]] = {}
    ends, console = time.monotonic() + seconds, Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Grading (Ctrl-C stops and reports)", total=len(hands))
        with suppress(KeyboardInterrupt):
            for place in sorted(range(len(hands)), key=lambda place: -pots[place]):
                if time.monotonic() >= ends:
                    break
                judged[place] = pack(
                    judge_hand(hands[place].unpack(), field, len(hands) <= EXPLAINED_IN_FULL)
                )
                bar.advance(task)
    return judged


def _files_in(path: Path) -> list[Path]:
    if path.is_file():
        return [path]
    if not path.is_dir():
        raise UserError(f"{escape(str(path))} is not a file or a folder. Give the path of a hand history.")
    files = sorted(file for file in path.rglob("*") if file.is_file() and not is_clutter(file.as_posix()))
    if not files:
        raise UserError(f"The folder {escape(str(path))} is empty. Give one that holds {FORMATS}.")
    return files


def _read(files: Iterable[Path], hero: str | None) -> Iterator[Hand | Skipped | TournamentSummary]:
    for file in files:
        name = file.as_posix().encode(errors="replace").decode()
        try:
            with file.open("rb") as stream:
                yield from read_file(stream, name, hero)
        except OSError as error:
            yield Skipped(f"That file cannot be opened: {error.strerror}.", file=name)


def _write_json(reviews: Iterable[HandReview], skipped: Sequence[Skipped], notes: Sequence[str]) -> None:
    """A hand at a time."""
    graded = decisions = 0
    sys.stdout.write('{"hands": [')
    for place, review in enumerate(reviews):
        sys.stdout.write((", " if place else "") + json.dumps(hand_json(review), allow_nan=False))
        graded += len(review.graded)
        decisions += len(review.decisions)
    rest = {
        "skipped": list(map(skipped_json, skipped)),
        "notes": list(map(plain, notes)),
        "graded": graded,
        "decisions": decisions,
    }
    typer.echo("], " + json.dumps(rest).removeprefix("{"))
