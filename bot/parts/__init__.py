"""Each feature's cogs and timed work."""

from dataclasses import dataclass, field

from discord.ext import commands

from core.services.ticker import ChoreSource


@dataclass(frozen=True)
class Wiring:
    cogs: list[commands.Cog] = field(default_factory=list)
    each_second: list[ChoreSource] = field(default_factory=list)
    each_minute: list[ChoreSource] = field(default_factory=list)
    each_hour: list[ChoreSource] = field(default_factory=list)
