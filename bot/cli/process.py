"""The commands that start the bot."""

import logging
import sys
from typing import Annotated

import typer

from core.errors import UserError

app = typer.Typer()


@app.command()
def demo(
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="A free one by default.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page.")] = True,
) -> None:
    """Try the real bot in a simulated server, in the browser. No token is needed."""
    import asyncio

    try:
        from bot.demo.launch import run_demo
    except ModuleNotFoundError as missing:
        if missing.name != "simcord":
            raise
        raise UserError("The demo needs the `demo` extra: in a checkout, `uv run railbird demo`.") from None
    logging.basicConfig(level=logging.ERROR)
    asyncio.run(run_demo(port, browser))


@app.command()
def run() -> None:
    """Connect to Discord. It migrates the database, and syncs the commands if they changed."""
    import asyncio

    from bot.operations.logs import start_logging
    from bot.run import run as run_bot
    from bot.settings import load_settings

    settings = load_settings()
    start_logging(settings)
    if sys.platform == "win32":
        asyncio.run(run_bot(settings))
    else:
        import uvloop

        uvloop.run(run_bot(settings))


@app.command()
def invite(
    roles: Annotated[
        bool, typer.Option("--roles", help="Add Manage Roles, for champion and streak roles.")
    ] = False,
) -> None:
    """Print the link that adds the bot to a server, with the least permissions."""
    from bot.invite import invite_url
    from bot.settings import load_settings

    typer.echo(invite_url(load_settings().required_token(), manage_roles=roles))
