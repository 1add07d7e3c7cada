"""`railbird icm`, `mratio`, `potodds` and `bluffbounds`."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from bot.cli.output import JsonFlag, print_report
from core.errors import UserError
from core.parsing.amounts import parse_count
from core.parsing.decoding import MOST_BYTES
from core.text import quote

app = typer.Typer()

_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


@app.command()
def icm(
    payouts: Annotated[str, typer.Option(help="First place down, like 50/30/20, or a preset such as sng.")],
    stacks: Annotated[str | None, typer.Option(help="Like '5000 3000 2000' or 'ann 5k, bob 3k'.")] = None,
    file: Annotated[Path | None, typer.Option(help="A CSV or text file of stacks.", readable=False)] = None,
    hero: Annotated[str | None, typer.Option(help="Your name, or your position in the list from 1.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """What each stack is worth in prizes, with bubble factors and deals."""
    from core.calculators.icm import calculate

    report = calculate(payouts=payouts, stacks=stacks, file=_read(file) if file else None, hero=hero)
    print_report(report, as_json)


@app.command()
def mratio(
    stack: Annotated[str, typer.Option(help="Chips or big blinds, like 8500 or 12bb.")],
    blinds: Annotated[str, typer.Option(help="Like 200/400, 200/400/25 or '200/400 BBA'.")],
    players: Annotated[str, typer.Option(help="Players at your table.", metavar="N")] = "9",
    as_json: JsonFlag = False,
) -> None:
    """How many laps a stack lasts, its zone, and what that calls for."""
    from core.calculators.mratio import calculate

    seated = parse_count(players, "number of players")
    print_report(calculate(stack=stack, blinds=blinds, players=seated), as_json)


@app.command()
def potodds(
    pot: Annotated[str, typer.Option(help="The pot before the bet.")],
    bet: Annotated[str, typer.Option(help="The bet that you face, like 80, 75% or 'half pot'.")],
    outs: Annotated[str | None, typer.Option(help="Cards that win for you.", metavar="N")] = None,
    street: Annotated[str | None, typer.Option(help="flop or turn.")] = None,
    stack: Annotated[str | None, typer.Option(help="The effective stack before you call.")] = None,
    hand: Annotated[str | None, typer.Option(help="Your cards, like 8d7d.")] = None,
    board: Annotated[str | None, typer.Option(help="The board, like 9d6d2c.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """The equity that a call needs, and whether a draw has it."""
    from core.calculators.potodds import calculate

    counted = None if outs is None else parse_count(outs, "number of outs")
    report = calculate(pot=pot, bet=bet, outs=counted, street=street, stack=stack, hand=hand, board=board)
    print_report(report, as_json)


class _CompleteAsFlag(TyperCommand):
    """Lets `--complete`, which takes true or false as it does in Discord, also be used as a flag."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        spelt_out = []
        for arg, following in zip(args, [*args[1:], "--"], strict=False):
            bare = arg == "--complete" and following.startswith("--")
            spelt_out.append(
                "--complete=true" if bare else "--complete=false" if arg == "--no-complete" else arg
            )
        return super().parse_args(ctx, spelt_out)


@app.command(cls=_CompleteAsFlag)
def bluffbounds(
    bluffs: Annotated[str, typer.Option(help="Bets known to be bluffs.", metavar="N")],
    value: Annotated[str, typer.Option(help="Bets known to be for value.", metavar="N")],
    unknown: Annotated[str, typer.Option(help="Bets with no known label.", metavar="N")],
    complete: Annotated[
        str, typer.Option(help="Was every bet counted? --no-complete means false.", metavar="true|false")
    ] = "true",
    as_bluffs: Annotated[str, typer.Option(help="Unknowns to suppose were bluffs.", metavar="N")] = "0",
    as_value: Annotated[str, typer.Option(help="Unknowns to suppose were value.", metavar="N")] = "0",
    as_json: JsonFlag = False,
) -> None:
    """The least and most that a player can have bluffed, from a record of their bets."""
    from core.calculators.bluffbounds import calculate

    if complete.lower() not in _TRUTH:
        raise UserError(f"`--complete` is `true` or `false`, not {quote(complete)}.")
    report = calculate(
        bluffs=parse_count(bluffs, "number of bluffs"),
        value=parse_count(value, "number of value bets"),
        unknown=parse_count(unknown, "number of unknown bets"),
        complete=_TRUTH[complete.lower()],
        as_bluffs=parse_count(as_bluffs, "number of unknowns taken as bluffs"),
        as_value=parse_count(as_value, "number of unknowns taken as value"),
    )
    print_report(report, as_json)


def _read(path: Path) -> bytes:
    """No more than it takes to see that a file is over the limit."""
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise UserError(
            f"Cannot read {quote(path.name)}: {error.strerror}. Give the path of a CSV file."
        ) from None
