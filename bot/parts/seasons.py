from bot.parts import Wiring
from cogs.leaderboard import LeaderboardCog
from cogs.season import SeasonCog
from cogs.season_admin import SeasonAdminCog
from core.services.leaderboards import Leaderboards
from core.services.ports import Ports
from core.services.seasons.admin import SeasonAdmin
from core.services.seasons.closing import SeasonClosing
from core.services.seasons.departures import Departures
from core.services.seasons.roles import RewardRoles
from core.services.seasons.standings import SeasonStandings


def wire(ports: Ports) -> Wiring:
    boards, departures = Leaderboards(ports), Departures(ports)
    return Wiring(
        cogs=[
            LeaderboardCog(boards, departures),
            SeasonCog(SeasonStandings(ports), departures),
            SeasonAdminCog(SeasonAdmin(ports), boards),
        ],
        each_minute=[departures.chores, SeasonClosing(ports).chores, RewardRoles(ports).chores],
    )
