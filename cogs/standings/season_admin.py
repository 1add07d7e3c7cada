"""Seasons, teams, reward roles and exports, for admins."""

from collections.abc import Awaitable, Callable

import discord
from discord import app_commands
from discord.ext import commands

from cogs.interactions.options import MEASURE_CHOICES, PERIOD_CHOICES, complete_topics, suggestions
from cogs.interactions.reply import Reply, actor_of
from core.errors import UserError
from core.features.standings.rules.boards import Measure, Period
from core.features.standings.rules.rewards import LONGEST_STREAK, SHORTEST_STREAK
from core.features.standings.service.leaderboards import Leaderboards
from core.features.standings.service.season_admin import Plan, RoleOffer, SeasonAdmin
from core.runtime.actor import Actor

StreakDays = app_commands.Range[int, SHORTEST_STREAK, LONGEST_STREAK]

_TOPICS = "What its dailies ask: topics with commas between them, or all"
_STREAK = "A streak in days; leave it out for the champion's role"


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
        await reply.private(await self._admin.cancel(reply.actor, season))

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
