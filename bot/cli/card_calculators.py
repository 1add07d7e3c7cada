"""The calculators that read cards. Each imports its engine when it runs, so that start-up stays quick."""

from typing import Annotated

import typer

from bot.cli.output import JsonFlag, print_report

app = typer.Typer()


@app.command()
def equity(
    hands: Annotated[str, typer.Option(help="Two to ten hands or ranges, such as 'AsKs vs QQ+,AK'.")],
    board: Annotated[str | None, typer.Option(help="Three to five cards, such as Js7s2d.")] = None,
    dead: Annotated[str | None, typer.Option(help="Cards known to be out of the deck.")] = None,
    game: Annotated[str, typer.Option(help="holdem, omaha or omaha8.")] = "holdem",
    as_json: JsonFlag = False,
) -> None:
    """Each player's share of the pot if nobody folds."""
    from core.calculators.equity import calculate

    print_report(calculate(hands=hands, board=board, dead=dead, game=game), as_json)


@app.command("range")
def hand_range(
    hands: Annotated[str, typer.Option(help="A range, such as '22+, A2s+, KTo+' or 15%.")],
    as_json: JsonFlag = False,
) -> None:
    """A range's combos, share of all hands and short notation."""
    from core.calculators.range import calculate

    print_report(calculate(hands=hands), as_json)


@app.command()
def outs(
    hand: Annotated[str, typer.Option(help="Your two cards, such as 8d7d.")],
    board: Annotated[str, typer.Option(help="The flop or turn, such as 9d6d2c.")],
    against: Annotated[str | None, typer.Option(help="The opponent's hand or range.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Your made hand, draws and outs, and which outs are dirty."""
    from core.calculators.outs import calculate

    print_report(calculate(hand=hand, board=board, against=against), as_json)


@app.command()
def showdown(
    hands: Annotated[str, typer.Option(help="Each player's cards, such as 'AsKs vs QhQd'.")],
    board: Annotated[str | None, typer.Option(help="All five cards; none for stud or draw.")] = None,
    game: Annotated[str, typer.Option(help="holdem, omaha, omaha8, stud or draw.")] = "holdem",
    bets: Annotated[str | None, typer.Option(help="What each player put in, such as '500 1200'.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Who wins, with which five cards, and why."""
    from core.calculators.showdown import calculate

    print_report(calculate(hands=hands, board=board, game=game, bets=bets), as_json)
