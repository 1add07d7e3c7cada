"""Names that scripts and old messages rely on. `tests/data/interface.json` may only grow."""

import json
from pathlib import Path

import typer
from discord import app_commands

from bot.cli import app
from bot.settings import Settings

PROMISED = Path(__file__).parents[1] / "data" / "interface.json"


def interface_of(bot):
    slash = [command for command in bot.tree.walk_commands() if isinstance(command, app_commands.Command)]
    cli = typer.main.get_command(app).commands
    return sorted(
        [
            *(f"/{command.qualified_name}" for command in slash),
            *(f"/{c.qualified_name} {option.display_name}:" for c in slash for option in c.parameters),
            *(f"control {name} takes {len(kinds)}" for name, (_, kinds) in bot.router.routes.items()),
            *(f"railbird {name}" for name in cli),
            *(
                f"railbird {name} {flag}"
                for name in cli
                for p in cli[name].params
                for flag in (*p.opts, *p.secondary_opts)
            ),
            *(f.validation_alias or f"RAILBIRD_{name.upper()}" for name, f in Settings.model_fields.items()),
        ]
    )


async def test_every_promised_name_is_kept_and_every_new_one_is_listed(server):
    assert interface_of(server.bot) == json.loads(PROMISED.read_text())
