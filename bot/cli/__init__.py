"""The `railbird` command. Each module below has a Typer `app` with its commands."""

import sys

import typer

from bot.cli import card_calculators, drills, maintenance, number_calculators, process, pushfold, review
from bot.settings import EXIT_BAD_SETTING, EXIT_TRY_AGAIN, SettingsError, TryAgainError
from core.errors import UserError
from core.text import plain

app = typer.Typer(
    help="The poker coach for Discord study servers.",
    no_args_is_help=True,
    add_completion=False,
    # Typer's own tracebacks can print local variables, and one of ours is the token.
    pretty_exceptions_enable=False,
)
for module in (process, maintenance, number_calculators, card_calculators, pushfold, drills, review):
    app.add_typer(module.app)


def main() -> None:
    try:
        app()
    except UserError as error:
        typer.echo(plain(str(error)), err=True)
        sys.exit(2)
    except SettingsError as error:
        typer.echo(error, err=True)
        sys.exit(EXIT_BAD_SETTING)
    except TryAgainError as error:
        typer.echo(error, err=True)
        sys.exit(EXIT_TRY_AGAIN)
