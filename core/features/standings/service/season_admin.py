"""An admin's side of seasons: planning them, naming teams and choosing reward roles."""

import json
from dataclasses import asdict, dataclass, replace
from datetime import date, datetime, timedelta

from core.answers.store import members
from core.db.database import Tx
from core.drills.syllabus import parse_topics
from core.errors import UserError
from core.features.daily.rules.calendar import Span
from core.features.daily.store import schedules
from core.features.drafts import store as drafts
from core.features.standings.messages.seasons import (
    Settings,
    closing_question,
    reward_purpose,
    settings_message,
    team_name,
)
from core.features.standings.rules.seasons import (
    MOST_REWARDS,
    MOST_TEAMS,
    NAME_LENGTH,
    Reward,
    Season,
    SeasonState,
    Team,
    check_plan,
)
from core.features.standings.service.leaderboards import playing_day
from core.features.standings.store import rewards, scores, seasons, teams
from core.messages.message import Message
from core.parsing.schedule import parse_day
from core.runtime.actor import Actor
from core.runtime.service import Service
from core.text import escape, one_line, quote

USUAL_LENGTH = timedelta(days=27)
"""From the first day to the last of four weeks."""
MOST_PLANNED = 8
_BACKDATING = timedelta(days=31)
"""A start without a year that fell this recently means that day, not next year's."""
_HALF_A_YEAR = timedelta(days=183)
_DRAFT = "season"


@dataclass(frozen=True)
class Plan:
    """What the admin typed. An option left out keeps its setting, or takes its default."""

    name: str | None = None
    start: str | None = None
    end: str | None = None
    topics: str | None = None


@dataclass(frozen=True)
class RoleOffer:
    """A role that an admin wants handed out, with what Discord says of the two of them."""

    role_id: int
    admin_manages_roles: bool
    admin_outranks_it: bool
    moderates: bool


class _WouldCloseError(UserError):
    """Rolls back a change that would end a season with points in it, so that the admin can be asked first."""

    def __init__(self, closing: list[Season], plan: Plan | None) -> None:
        super().__init__("That would close a season.")
        self.closing, self.plan = closing, plan


class SeasonAdmin(Service):
    async def status(self, actor: Actor, news: str = "") -> Message:
        guild_id = actor.managed_server()
        settings = await self._db.read(_settings, guild_id, self._clock())
        problems = [
            f"The role for {reward_purpose(reward)} is on hold. {problem}"
            for reward in settings.rewards
            if (problem := self._poster.role_obstacle(guild_id, reward.role_id) or reward.problem)
        ]
        return settings_message(settings, news, problems)

    async def plan(self, actor: Actor, changing: str | None, plan: Plan | None) -> Message:
        """A new season, or changes to the one called `changing`. Without a plan, that one is cancelled."""
        guild_id, now = actor.managed_server(), self._clock()
        try:
            news = await self._db.write(_change, guild_id, changing, plan, now, confirmed=False)
        except _WouldCloseError as asked:
            draft_id, body = self._ports.new_id(), json.dumps([changing, asked.plan and asdict(asked.plan)])
            await self._db.write(drafts.keep, actor, draft_id, f"{_DRAFT}:{guild_id}", body, now)
            return closing_question(asked.closing, draft_id)
        return await self.status(actor, news)

    async def confirm(self, actor: Actor, draft_id: int, *, agreed: bool) -> Message:
        guild_id = actor.managed_server()
        news = await self._db.write(_confirm, guild_id, actor.id, draft_id, agreed, self._clock())
        return await self.status(actor, news)

    async def season_names(self, actor: Actor) -> list[str]:
        """Those that can still be changed."""
        return [season.title for season in await self._db.read(_changeable, actor.managed_server())]

    async def add_team(self, actor: Actor, role_id: int, name: str) -> Message:
        guild_id = actor.managed_server()
        if role_id == guild_id:
            raise UserError("Everyone has that role, so it can't be a team. Choose another.")
        team = Team(role_id, _checked_name(name))
        await self._db.write(_add_team, guild_id, team)
        news = f"**{team_name(team)}** is a team. From now on, its members' daily answers count for it."
        return await self.status(actor, news)

    async def remove_team(self, actor: Actor, name: str) -> Message:
        team = await self._db.write(_remove_team, actor.managed_server(), name)
        news = f"**{team_name(team)}** is no longer a team. Adding its role again brings its points back."
        return await self.status(actor, news)

    async def team_names(self, actor: Actor) -> list[str]:
        return [team.name for team in await self._db.read(teams.playing, actor.managed_server())]

    async def add_reward(self, actor: Actor, offer: RoleOffer, streak: int | None) -> Message:
        guild_id = actor.managed_server()
        if refusal := _refusal(offer) or self._poster.role_obstacle(guild_id, offer.role_id):
            raise UserError(f"{refusal} Nothing was changed.")
        reward = Reward(offer.role_id, streak)
        await self._db.write(_add_reward, guild_id, reward)
        return await self.status(actor, f"I will hand out <@&{reward.role_id}> for {reward_purpose(reward)}.")

    async def remove_reward(self, actor: Actor, streak: int | None) -> Message:
        reward = await self._db.write(_remove_reward, actor.managed_server(), streak)
        news = f"I no longer hand out a role for {reward_purpose(reward)}. Those who have it keep it."
        return await self.status(actor, news)


def _refusal(offer: RoleOffer) -> str | None:
    if not offer.admin_manages_roles:
        return "You need the **Manage Roles** permission yourself before I hand out a role for you."
    if not offer.admin_outranks_it:
        return "That role is not below your highest role, so you could not hand it out yourself."
    if offer.moderates:
        return "That role has moderators' permissions, and any member can earn a reward. Choose a plain one."
    return None


def _checked_name(typed: str) -> str:
    name = one_line(typed, NAME_LENGTH + 1).strip()
    if not 0 < len(name) <= NAME_LENGTH:
        raise UserError(f"Give it a `name` of 1 to {NAME_LENGTH} characters, like `Spring Cup`.")
    return name


def _same_name(one: str, other: str) -> bool:
    return one.casefold().split() == other.casefold().split()


async def _settings(tx: Tx, guild_id: int, now: datetime) -> Settings:
    current = await seasons.on(tx, guild_id, await playing_day(tx, guild_id, now))
    planned = [season for season in await _changeable(tx, guild_id) if season.span.first > current.span.last]
    return Settings(
        (current, *planned),
        tuple(await teams.playing(tx, guild_id)),
        tuple(await rewards.of_guild(tx, guild_id)),
        has_daily=await schedules.get(tx, guild_id) is not None,
    )


async def _changeable(tx: Tx, guild_id: int) -> list[Season]:
    known = await seasons.of_guild(tx, guild_id)
    return [season for season in known if season.name is not None and season.state is SeasonState.OPEN]


async def _called(tx: Tx, guild_id: int, name: str) -> Season:
    for season in await _changeable(tx, guild_id):
        if _same_name(season.title, name):
            return season
    raise UserError(
        f"You have no running or planned season called {quote(name)}. Pick one from the list, or make one "
        "with `/season-admin create`."
    )


def _span(plan: Plan, old: Season | None, today: date) -> Span:
    first = old.span.first if old else today
    if plan.start is not None:
        first = parse_day(plan.start, today, today - _BACKDATING)
    if plan.end is not None:
        # Without a year, an end just before the start is a slip, not a season of nearly a year.
        # A calendar year is the exception.
        earliest = first if first.timetuple().tm_yday == 1 else first - _HALF_A_YEAR
        return Span(first, parse_day(plan.end, today, earliest))
    return Span(first, old.span.last if old else first + USUAL_LENGTH)


async def _confirm(tx: Tx, guild_id: int, admin_id: int, draft_id: int, agreed: bool, now: datetime) -> str:
    await tx.lock(guild_id)
    body = await drafts.take(tx, admin_id, f"{_DRAFT}:{guild_id}", draft_id)
    if not agreed:
        return "Nothing was changed."
    if body is None:
        raise UserError(
            "That question has been answered or has expired. `/season-admin status` shows the plan."
        )
    changing, plan = json.loads(body)
    return await _change(tx, guild_id, changing, plan and Plan(**plan), now, confirmed=True)


async def _change(
    tx: Tx, guild_id: int, changing: str | None, plan: Plan | None, now: datetime, *, confirmed: bool
) -> str:
    """Returns the news, which includes what becomes of the season that is running."""
    await tx.lock(guild_id)
    await members.remember_guild(tx, guild_id)
    today = (await schedules.calendar_of(tx, guild_id)).local_day(now)
    playing, before = await playing_day(tx, guild_id, now), await seasons.of_guild(tx, guild_id)
    running = await seasons.on(tx, guild_id, playing)
    old = None if changing is None else await _called(tx, guild_id, changing)
    if old is None and len(await _changeable(tx, guild_id)) >= MOST_PLANNED:
        raise UserError(f"You have {MOST_PLANNED} seasons planned, which is the limit. Cancel one first.")
    new = _planned(guild_id, plan, old, today) if plan else None
    if new:
        check_plan(new, [season for season in before if season != old], playing)
    await scores.replan(tx, guild_id, old, new)

    known = {season.span for season in before}
    monthly = [season for season in await seasons.of_guild(tx, guild_id) if season.name is None]
    closing = [season for season in monthly if season.span.last < today and season.span not in known]
    if closing and not confirmed:
        # The dates are fixed now: `today` may be another day when the admin agrees.
        dated = replace(plan, start=str(new.span.first), end=str(new.span.last)) if plan and new else None
        raise _WouldCloseError(closing, dated)
    if new is None:
        assert old
        return f"**{escape(old.title)}** is cancelled. Its days and points go to the monthly season."
    news = f"**{escape(new.title)}** runs {new.span}. Every daily of those days counts towards it."
    shortened = await seasons.on(tx, guild_id, playing)
    if running.name is None and shortened.name is None and shortened.span.last < running.span.last:
        news += f" The running season now ends early: it is {shortened.span}."
    return news


def _planned(guild_id: int, plan: Plan, old: Season | None, today: date) -> Season:
    span = _span(plan, old, today)
    new = replace(old, span=span) if old else Season(guild_id, span)
    if plan.name is not None:
        new = replace(new, name=_checked_name(plan.name))
    if plan.topics is not None:
        new = replace(new, topics=parse_topics(plan.topics))
    return new


async def _add_team(tx: Tx, guild_id: int, team: Team) -> None:
    await tx.lock(guild_id)
    await members.remember_guild(tx, guild_id)
    others = [other for other in await teams.playing(tx, guild_id) if other.role_id != team.role_id]
    if len(others) >= MOST_TEAMS:
        raise UserError(f"This server has {MOST_TEAMS} teams, which is the limit. Remove one first.")
    if any(_same_name(other.name, team.name) for other in others):
        raise UserError(f"Another team is called {quote(team.name)}. Give this one a `name` of its own.")
    await teams.put(tx, guild_id, team)


async def _remove_team(tx: Tx, guild_id: int, name: str) -> Team:
    for team in await teams.playing(tx, guild_id):
        if _same_name(team.name, name):
            await teams.retire(tx, guild_id, team)
            return team
    raise UserError(f"There is no team called {quote(name)}. Pick one from the list.")


async def _add_reward(tx: Tx, guild_id: int, reward: Reward) -> None:
    await tx.lock(guild_id)
    await members.remember_guild(tx, guild_id)
    known = await rewards.of_guild(tx, guild_id)
    for other in known:
        if (other.role_id == reward.role_id) != (other.streak == reward.streak):
            raise UserError(
                f"<@&{other.role_id}> is already the role for {reward_purpose(other)}. "
                "Stop that first, with `/season-admin role-remove`."
            )
    if sum(other.role_id != reward.role_id for other in known) >= MOST_REWARDS:
        raise UserError(f"This server has {MOST_REWARDS} reward roles, which is the limit. Remove one first.")
    await rewards.add(tx, guild_id, reward)


async def _remove_reward(tx: Tx, guild_id: int, streak: int | None) -> Reward:
    for reward in await rewards.of_guild(tx, guild_id):
        if reward.streak == streak:
            await rewards.remove(tx, guild_id, reward)
            return reward
    raise UserError(
        f"There is no role for {reward_purpose(Reward(0, streak))}. `/season-admin status` lists them."
    )
