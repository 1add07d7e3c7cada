from bot.parts import Wiring
from cogs.leaderboard import LeaderboardCog
from core.services.leaderboards import Leaderboards
from core.services.ports import Ports
from core.services.seasons.departures import Departures


def wire(ports: Ports) -> Wiring:
    departures = Departures(ports)
    return Wiring(cogs=[LeaderboardCog(Leaderboards(ports), departures)], each_minute=[departures.chores])
