"""`railbird review`: hand histories from files, folders and zips."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.calculators import JsonFlag

app = typer.Typer()


@app.command()
def review(
    files: Annotated[
        list[Path],
        typer.Argument(help="Hand histories: files, folders or zips."),
    ],
    payouts: Annotated[
        str | None, typer.Option(help="The prizes, such as 50/30/20, to grade by ICM.")
    ] = None,
    others: Annotated[
        str | None, typer.Option(help="The stacks at other tables, or 'none' at a final table.")
    ] = None,
    hero: Annotated[str | None, typer.Option(help="Your name, where the file does not say.")] = None,
    bounties: Annotated[
        str | None,
        typer.Option(help="What a knockout pays, such as 40% of an average stack or 8bb; or the bounty: $5."),
    ] = None,
    minutes: Annotated[
        float | None, typer.Option(min=0, help="Stop grading after this long. The biggest pots come first.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Study hands that you have played: graded decisions, leaks and all-in equity."""
    from bot.cli.review_run import run_review
    from core.review.field import ReviewOptions

    run_review(files, ReviewOptions(payouts, others, hero, bounties), minutes, as_json)
