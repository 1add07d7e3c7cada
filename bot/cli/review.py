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
        typer.Argument(help="PokerStars, GGPoker, PokerNow or PHH histories: files, folders or zips."),
    ],
    payouts: Annotated[
        str | None, typer.Option(help="The prizes, such as 50/30/20, to grade by ICM.")
    ] = None,
    others: Annotated[
        str | None, typer.Option(help="The stacks at other tables, or 'none' at a final table.")
    ] = None,
    hero: Annotated[str | None, typer.Option(help="Your name, where the file does not say.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Study hands that you have played: prices, all-in equity and graded short-stack decisions."""
    from bot.cli.review_run import run_review

    run_review(files, payouts, others, hero, as_json)
