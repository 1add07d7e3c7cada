"""Playing dailies through the services, which is quicker than clicking."""

from core.drills.scenario import Grade
from core.features.daily.service.play import DailyPlay
from core.features.daily.service.voiding import Voiding
from core.features.daily.store import dailies
from core.features.standings.store import seasons
from tests.support.server import DAY


async def open_daily(server):
    return await server.db.read(dailies.latest, server.guild.id)


async def play(server, right=(), wrong=(), roles=None):
    """Answers the open daily. `roles` gives the team role of a member's id."""
    posting = (await open_daily(server)).posting
    points = [option.grade.points for option in posting.scenario.options]
    choices = dict.fromkeys(right, points.index(Grade.BEST.points))
    choices |= dict.fromkeys(wrong, points.index(min(points)))
    for member, choice in choices.items():
        held = [roles[member.id]] if roles and member.id in roles else []
        await DailyPlay(server.bot.ports).answer(server.actor_of(member, *held), posting.id, choice)


async def next_day(server):
    """The second tick is for what waits on the reveal."""
    await server.wait(DAY)
    await server.tick()


async def void(server, number):
    await Voiding(server.bot.ports, seasons.has_ended).void(
        server.actor_of(server.admin, is_admin=True), number
    )
