from bot.parts import Wiring
from cogs.leaderboard import LeaderboardCog
from core.services.leaderboards import Leaderboards
from core.services.ports import Ports


def wire(ports: Ports) -> Wiring:
    return Wiring(cogs=[LeaderboardCog(Leaderboards(ports))])
