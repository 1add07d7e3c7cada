"""Leaderboards and seasons, for members and for admins."""

from collections.abc import Awaitable, Callable

import discord
from discord import app_commands
from discord.ext import commands

from cogs.interactions.options import MEASURE_CHOICES, PERIOD_CHOICES, complete_topics, suggestions
from cogs.interactions.reply import Reply, actor_of
from cogs.interactions.routes import route
from core.answers.departures import Departures
from core.errors import UserError
from core.features.standings.rules.boards import Measure, Period
from core.features.standings.rules.seasons import LONGEST_STREAK, SHORTEST_STREAK
from core.features.standings.service.leaderboards import Leaderboards, SeasonStandings
from core.features.standings.service.season_admin import Plan, RoleOffer, SeasonAdmin
from core.messages.message import Message
from core.runtime.actor import Actor

StreakDays = app_commands.Range[int, SHORTEST_STREAK, LONGEST_STREAK]

_TOPICS = "What its dailies ask: topics with commas between them, or all"
_STREAK = "A streak in days; leave it out for the champion's role"


class LeaderboardCog(commands.Cog):
    def __init__(self, boards: Leaderboards, departures: Departures) -> None:
        self._boards = boards
        self._departures = departures

    @app_commands.command(extras={"help": "Every day", "example": "/leaderboard period:month by:accuracy"})
    @app_commands.guild_only()
    @app_commands.describe(
        period="This week, unless you choose another", by="Points, unless you choose another"
    )
    @app_commands.choices(period=PERIOD_CHOICES, by=MEASURE_CHOICES)
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        period: str = Period.WEEK.value,
        by: str = Measure.POINTS.value,
    ) -> None:
        """See who is making the best decisions"""
        reply = Reply.to(interaction)
        await self._show(reply.private, reply.actor, Period(period), Measure(by))

    @route("board")
    async def turn_page(self, reply: Reply, period: Period, measure: Measure, page: int) -> None:
        await self._show(reply.update, reply.actor, period, measure, page)

    @route("board-by")
    async def change_measure(self, reply: Reply, period: Period, measure: Measure) -> None:
        await self._show(reply.update, reply.actor, period, measure)

    @route("board-for")
    async def change_period(self, reply: Reply, measure: Measure, period: Period) -> None:
        await self._show(reply.update, reply.actor, period, measure)

    async def _show(
        self,
        send: Callable[[Message], Awaitable[None]],
        actor: Actor,
        period: Period,
        measure: Measure,
        page: int = 0,
    ) -> None:
        shown = await self._boards.page(actor, period, measure, page)
        await send(shown.message)
        await self._departures.check_soon(actor.server(), shown.unchecked)


def _in_place_if_private(reply: Reply) -> Callable[[Message], Awaitable[None]]:
    """The podium post is everyone's, so its button must not replace it."""
    clicked = reply.interaction.message
    return reply.update if clicked is not None and clicked.flags.ephemeral else reply.private


@app_commands.guild_only()
class SeasonCog(commands.GroupCog, group_name="season", group_description="This server's seasons"):
    def __init__(self, seasons: SeasonStandings, departures: Departures) -> None:
        self._seasons = seasons
        self._departures = departures

    @app_commands.command(extras={"help": "Compete", "example": "/season standings"})
    async def standings(self, interaction: discord.Interaction) -> None:
        """Show who leads this season, and who is moving up"""
        await self.show_standings(Reply.to(interaction))

    @app_commands.command(extras={"help": "Compete", "example": "/season teams"})
    async def teams(self, interaction: discord.Interaction) -> None:
        """Show how the teams are doing this season"""
        await self.show_teams(Reply.to(interaction))

    @app_commands.command(name="hall-of-fame", extras={"help": "Compete", "example": "/season hall-of-fame"})
    async def hall_of_fame(self, interaction: discord.Interaction) -> None:
        """Show the podiums of past seasons"""
        await self.show_hall(Reply.to(interaction))

    @route("season")
    async def show_standings(self, reply: Reply) -> None:
        await self.turn_standings(reply, 0)

    @route("season-page")
    async def turn_standings(self, reply: Reply, page: int) -> None:
        shown = await self._seasons.standings(reply.actor, page)
        await _in_place_if_private(reply)(shown.message)
        await self._departures.check_soon(reply.actor.server(), shown.unchecked)

    @route("season-teams")
    async def show_teams(self, reply: Reply) -> None:
        await _in_place_if_private(reply)(await self._seasons.teams(reply.actor))

    @route("season-hall")
    async def show_hall(self, reply: Reply) -> None:
        await self.turn_hall(reply, 0)

    @route("season-hall-page")
    async def turn_hall(self, reply: Reply, page: int) -> None:
        await _in_place_if_private(reply)(await self._seasons.hall_of_fame(reply.actor, page))


def _help(example: str) -> dict[str, str]:
    return {"help": "Admins", "example": f"/season-admin {example}"}


def _offer(interaction: discord.Interaction, role: discord.Role) -> RoleOffer:
    admin = interaction.user
    assert isinstance(admin, discord.Member)
    return RoleOffer(
        role.id,
        admin_manages_roles=admin.guild_permissions.manage_roles,
        admin_outranks_it=admin.id == role.guild.owner_id or admin.top_role > role,
        moderates=bool(role.permissions.value & discord.Permissions.elevated().value),
    )


async def _matching(
    interaction: discord.Interaction, names: Callable[[Actor], Awaitable[list[str]]], typed: str
) -> list[app_commands.Choice[str]]:
    try:
        known = await names(actor_of(interaction))
    except UserError:
        return []
    return suggestions([name for name in known if typed.casefold() in name.casefold()])


@app_commands.guild_only()
@app_commands.default_permissions(manage_guild=True)
class SeasonAdminCog(commands.GroupCog, group_name="season-admin", group_description="Run seasons and teams"):
    def __init__(self, admin: SeasonAdmin, boards: Leaderboards) -> None:
        self._admin = admin
        self._boards = boards

    async def _complete_season(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return await _matching(interaction, self._admin.season_names, typed)

    async def _complete_team(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return await _matching(interaction, self._admin.team_names, typed)

    @app_commands.command(extras=_help("create name:Spring Cup start:1 April end:14 May"))
    @app_commands.describe(
        name="What to call it",
        start="Its first day, like 1 April (today if left out)",
        end="Its last day, like 14 May (four weeks if left out)",
        topics=_TOPICS,
    )
    @app_commands.autocomplete(topics=complete_topics)
    async def create(
        self,
        interaction: discord.Interaction,
        name: str,
        start: str | None = None,
        end: str | None = None,
        topics: str | None = None,
    ) -> None:
        """Plan a season of your own in place of the monthly one"""
        reply = Reply.to(interaction)
        await reply.defer()
        await reply.private(await self._admin.plan(reply.actor, None, Plan(name, start, end, topics)))

    @app_commands.command(extras=_help("edit season:Spring Cup end:today"))
    @app_commands.describe(
        season="The season to change",
        name="A new name",
        start="A new first day",
        end="A new last day",
        topics=_TOPICS,
    )
    @app_commands.autocomplete(season=_complete_season, topics=complete_topics)
    async def edit(
        self,
        interaction: discord.Interaction,
        season: str,
        name: str | None = None,
        start: str | None = None,
        end: str | None = None,
        topics: str | None = None,
    ) -> None:
        """Change a running or planned season; options left out keep their setting"""
        reply = Reply.to(interaction)
        await reply.defer()
        await reply.private(await self._admin.plan(reply.actor, season, Plan(name, start, end, topics)))

    @app_commands.command(extras=_help("cancel season:Spring Cup"))
    @app_commands.describe(season="The season to cancel")
    @app_commands.autocomplete(season=_complete_season)
    async def cancel(self, interaction: discord.Interaction, season: str) -> None:
        """Give a season's days back to the monthly seasons"""
        reply = Reply.to(interaction)
        await reply.defer()
        await reply.private(await self._admin.plan(reply.actor, season, None))

    @route("season-confirm")
    async def confirm(self, reply: Reply, draft_id: int, agreed: int) -> None:
        await reply.defer(thinking=False)
        await reply.update(await self._admin.confirm(reply.actor, draft_id, agreed=bool(agreed)))

    @app_commands.command(name="team-add", extras=_help("team-add role:@Sharks"))
    @app_commands.describe(
        role="Members with this role play for the team", name="The role's name if left out"
    )
    async def team_add(
        self, interaction: discord.Interaction, role: discord.Role, name: str | None = None
    ) -> None:
        """Make a role a team, or rename one"""
        reply = Reply.to(interaction)
        await reply.private(await self._admin.add_team(reply.actor, role.id, name or role.name))

    @app_commands.command(name="team-remove", extras=_help("team-remove team:Sharks"))
    @app_commands.describe(team="The team to remove")
    @app_commands.autocomplete(team=_complete_team)
    async def team_remove(self, interaction: discord.Interaction, team: str) -> None:
        """Take a team off the board"""
        reply = Reply.to(interaction)
        await reply.private(await self._admin.remove_team(reply.actor, team))

    @app_commands.command(name="role-add", extras=_help("role-add role:@Regular streak:30"))
    @app_commands.describe(role="The role to hand out", streak=_STREAK)
    async def role_add(
        self, interaction: discord.Interaction, role: discord.Role, streak: StreakDays | None = None
    ) -> None:
        """Hand out a role to the champion, or for reaching a streak"""
        reply = Reply.to(interaction)
        await reply.private(await self._admin.add_reward(reply.actor, _offer(interaction, role), streak))

    @app_commands.command(name="role-remove", extras=_help("role-remove streak:30"))
    @app_commands.describe(streak=_STREAK)
    async def role_remove(self, interaction: discord.Interaction, streak: StreakDays | None = None) -> None:
        """Stop handing out a role"""
        reply = Reply.to(interaction)
        await reply.private(await self._admin.remove_reward(reply.actor, streak))

    @app_commands.command(extras=_help("export period:season"))
    @app_commands.describe(
        period="This season, unless you choose another", by="Points, unless you choose another"
    )
    @app_commands.choices(period=PERIOD_CHOICES, by=MEASURE_CHOICES)
    async def export(
        self,
        interaction: discord.Interaction,
        period: str = Period.SEASON.value,
        by: str = Measure.POINTS.value,
    ) -> None:
        """Download a whole leaderboard as a CSV file"""
        reply = Reply.to(interaction)
        await reply.defer()
        await reply.private(await self._boards.export(reply.actor, Period(period), Measure(by)))

    @app_commands.command(extras=_help("status"))
    async def status(self, interaction: discord.Interaction) -> None:
        """Show the seasons, teams and reward roles, and anything in their way"""
        reply = Reply.to(interaction)
        await reply.private(await self._admin.status(reply.actor))
