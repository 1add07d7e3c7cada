"""Which services and cogs make up the bot."""

from typing import Any

from discord import app_commands

from bot.parts import Wiring, coach, contests, learn, operations, ritual, seasons, studying
from cogs.calculators.cards import CardCalculatorsCog
from cogs.calculators.controls import CalculatorControlsCog
from cogs.calculators.prices import PriceCalculatorsCog
from cogs.calculators.tournaments import TournamentCalculatorsCog
from cogs.daily import DailyCog
from cogs.daily_admin import DailyAdminCog
from cogs.help import HelpCog
from core.services.calculators import Calculators
from core.services.daily_admin import DailyAdmin
from core.services.daily_cycle import DailyCycle
from core.services.daily_play import DailyPlay
from core.services.housekeeping import Housekeeping
from core.services.ports import Ports
from core.services.uptime import Uptime


def wire(ports: Ports, tree: app_commands.CommandTree[Any], shards: str) -> Wiring:
    cycle = DailyCycle(ports)
    calculators = Calculators(ports)
    base = Wiring(
        cogs=[
            DailyCog(DailyPlay(ports)),
            DailyAdminCog(DailyAdmin(ports, cycle)),
            TournamentCalculatorsCog(calculators),
            PriceCalculatorsCog(calculators),
            CardCalculatorsCog(calculators),
            CalculatorControlsCog(calculators),
            HelpCog(tree),
        ],
        each_second=[],
        each_minute=[Uptime(ports, shards).chores, cycle.chores],
        each_hour=[Housekeeping(ports).chores],
    )
    parts = [
        base,
        *(part.wire(ports) for part in (coach, contests, learn, operations, ritual, seasons, studying)),
    ]
    return Wiring(
        cogs=[cog for part in parts for cog in part.cogs],
        each_second=[source for part in parts for source in part.each_second],
        each_minute=[source for part in parts for source in part.each_minute],
        each_hour=[source for part in parts for source in part.each_hour],
    )
