"""The `railbird` command. Each module below has a Typer `app` with its commands.

Each command imports what it needs as it runs, so that none waits for the others' libraries.
"""

import gc
import io
import sys

import typer

from bot.cli import calculators, drills, maintenance, process, review
from core.errors import UserError
from core.text import one_line, plain

app = typer.Typer(
    help="The poker coach for Discord study servers.",
    no_args_is_help=True,
    add_completion=False,
    # Typer's own tracebacks can print local variables, and one of ours is the token.
    pretty_exceptions_enable=False,
)
for module in (process, maintenance, calculators, drills, review):
    app.add_typer(module.app)


def main() -> None:
    # A short command mostly loads code, which leaves no garbage to search for.
    gc.set_threshold(20_000)
    # A pipe on Windows defaults to a code page with no card suits in it.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        # Left to itself, Typer prints a usage error as a box of several lines.
        sys.exit(app(standalone_mode=False) or 0)
    except typer.TyperException as error:
        # With no arguments, the "error" is the help, which is already printed.
        if message := one_line(error.format_message(), 300):
            typer.echo(f"{message.rstrip('.')}{'' if message.endswith('?') else '.'} See --help.", err=True)
        sys.exit(error.exit_code)
    except typer.Abort:
        sys.exit(1)
    except UserError as error:
        typer.echo(plain(str(error)), err=True)
        sys.exit(2)
    except Exception as error:
        # Imported late, because loading pydantic would double the time that a light command takes.
        from bot.settings import EXIT_BAD_SETTING, EXIT_TRY_AGAIN, SettingsError, TryAgainError

        if not isinstance(error, SettingsError | TryAgainError):
            raise
        typer.echo(error, err=True)
        sys.exit(EXIT_BAD_SETTING if isinstance(error, SettingsError) else EXIT_TRY_AGAIN)
