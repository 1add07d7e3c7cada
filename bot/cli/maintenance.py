"""The commands that look after the database."""

import signal
from collections.abc import Coroutine
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from core.text import count

T = TypeVar("T")

app = typer.Typer()


def _run_tidily(work: Coroutine[Any, Any, T]) -> T:
    """Treats being stopped, or losing the terminal, as Ctrl-C, so that unfinished copies are removed."""
    import asyncio

    endings = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]
    # `nohup` has asked us to carry on.
    heeded = [each for each in endings if signal.getsignal(each) is signal.SIG_DFL]
    for each in heeded:
        signal.signal(each, signal.default_int_handler)
    try:
        return asyncio.run(work)
    finally:
        for each in heeded:
            signal.signal(each, signal.SIG_DFL)


@app.command()
def doctor() -> None:
    """Check the settings and the database, without changing them or contacting Discord."""
    import asyncio

    from bot.operations.doctor import examine

    findings = asyncio.run(examine())
    for finding in findings:
        typer.echo(f"{finding.verdict:<5}{finding.subject}: {finding.text}")
    problems = sum(finding.verdict == "FIX" for finding in findings)
    typer.echo(f"\n{count(problems, 'thing')} to fix." if problems else "\nReady for: railbird run")
    raise typer.Exit(1 if problems else 0)


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="The file to write.")],
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Copy the database to a file, and verify the copy. The bot may be running."""
    from bot.operations.backup import back_up
    from bot.settings import load_settings

    rows = _run_tidily(back_up(load_settings().database, file, force=force))
    typer.echo(f"Backed up {count(rows, 'row')} to {file}, and verified the copy.")


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A file from `railbird backup`, or an automatic backup.")],
    force: Annotated[bool, typer.Option("--force", help="Replace the database if there is one.")] = False,
) -> None:
    """Make a backup the database. Stop the bot first."""
    from bot.operations.restore import restore as restore_from
    from bot.settings import load_settings

    restored = _run_tidily(restore_from(load_settings(), file, force=force))
    typer.echo(f"Restored {count(restored.rows, 'row')} from {file}, and verified them.")
    if restored.replaced:
        typer.echo(f"What they replaced is in {restored.replaced}.")


@app.command()
def move(
    url: Annotated[
        str, typer.Argument(help="postgresql://USER@HOST/DATABASE; PGPASSWORD may hold the password.")
    ],
    force: Annotated[bool, typer.Option("--force", help="Replace Railbird's tables if they exist.")] = False,
) -> None:
    """Copy the SQLite database to PostgreSQL, and verify every row. Stop the bot first."""
    from bot.operations.restore import move as move_to
    from bot.settings import load_settings

    moved = _run_tidily(move_to(load_settings(), url, force=force))
    typer.echo(f"Copied {count(moved.rows, 'row')} to PostgreSQL, and verified each.")
    if moved.replaced:
        typer.echo(f"What they replaced is in {moved.replaced}.")
    typer.echo(
        "Set RAILBIRD_DATABASE to that URL and start the bot. Delete the SQLite file once all is well."
    )
