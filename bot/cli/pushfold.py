"""`railbird pushfold`."""

from typing import Annotated

import typer

from bot.cli.output import JsonFlag, print_report

app = typer.Typer()


@app.command()
def pushfold(
    stacks: Annotated[str, typer.Option(help="From first to act to the big blind, before posting.")],
    blinds: Annotated[str, typer.Option(help="Like 200/400, 200/400/25 or '200/400 BBA'.")] = "0.5/1",
    payouts: Annotated[str | None, typer.Option(help="Like 50/30/20 or sng. Without it, chip EV.")] = None,
    others: Annotated[str | None, typer.Option(help="The stacks at other tables, 200 at most.")] = None,
    hand: Annotated[str | None, typer.Option(help="A hand to price, like AsKd, K9s or 77.")] = None,
    seat: Annotated[str | None, typer.Option(help="Whose range to show, like BTN, a name or 3.")] = None,
    against: Annotated[str | None, typer.Option(help="Who is all-in already, like CO or 'CO, SB'.")] = None,
    lock: Annotated[str | None, typer.Option(help="Fixed ranges, like 'BB calls 15%; CO shoves Ax'.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Which hands to shove and to call with, in chips or by ICM, and why."""
    from core.calculators.pushfold import calculate

    report = calculate(
        stacks=stacks,
        blinds=blinds,
        payouts=payouts,
        others=others,
        hand=hand,
        seat=seat,
        against=against,
        lock=lock,
    )
    print_report(report, as_json)
