"""`python -m tests.wire.launcher PORT CLOCK_FILE`: `railbird run` against the stand-in, on a trial's clock.

Workers import this module again, as they do the real script, so it loads no more than that does.
"""

import os
import sys
import threading
from functools import partial
from pathlib import Path
from unittest.mock import patch

from bot.cli import main


def point_discord_at_loopback(port: int) -> None:
    """The stand-in's own replies give loopback for the other addresses: each shard's, and the resume URL."""
    import yarl
    from discord import Asset
    from discord.gateway import DiscordWebSocket
    from discord.http import Route

    Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    Asset.BASE = f"http://127.0.0.1:{port}/cdn"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")


def exit_with_the_trial() -> None:
    """The trial holds our standard input open, so a test run that is killed leaves no bot behind."""

    def wait() -> None:
        os.read(sys.stdin.fileno(), 1)
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


def launch(port: int, clock_file: Path) -> None:
    point_discord_at_loopback(port)
    exit_with_the_trial()
    from bot.run import run
    from tests.wire.clock import TrialClock

    sys.argv = ["railbird", "run"]
    with patch("bot.run.run", partial(run, clock=TrialClock(clock_file))):
        main()


if __name__ == "__main__":
    launch(int(sys.argv[1]), Path(sys.argv[2]))
