"""An admin takes a daily out of the scores, and the channel is told."""

from contextlib import suppress
from datetime import date, datetime
from functools import partial

from core.answers.store import attempts
from core.db.database import Tx, Work
from core.errors import UserError
from core.features.daily.messages import admin as void_reports
from core.features.daily.messages import challenge as daily_reports
from core.features.daily.rules.challenge import Daily, DailyState
from core.features.daily.service.cycle import REVEAL_PATIENCE, DailyContent
from core.features.daily.service.events import VOIDED
from core.features.daily.store import dailies, schedules, streaks, void_notices
from core.features.daily.store.void_notices import VoidNotice
from core.messages.message import Message
from core.runtime import restores
from core.runtime.actor import Actor
from core.runtime.events import Events
from core.runtime.ports import Ports, UndeliverableError
from core.runtime.service import Service
from core.runtime.ticker import Chore


class Voiding(Service):
    def __init__(self, ports: Ports, season_has_ended: Work[[int, date], bool]) -> None:
        super().__init__(ports)
        self._season_has_ended = season_has_ended
        self._content = DailyContent(ports)

    async def ask(self, actor: Actor, number: int) -> Message:
        daily = await self._db.read(_voidable, actor.managed_server(), number)
        return void_reports.confirmation(
            daily,
            sum(await self._db.read(attempts.votes, daily.posting)),
            is_open=daily.is_open(self._clock()),
            season_closed=await self._db.read(self._season_has_ended, daily.guild_id, daily.day),
        )

    async def void(self, actor: Actor, number: int) -> Message:
        guild_id = actor.managed_server()
        daily = await self._db.write(_void, self._ports.events, guild_id, number, self._clock())
        schedule = await self._db.read(schedules.get, guild_id)
        obstacle = self._poster.obstacle(guild_id, schedule.channel_id) if schedule else None
        return void_reports.voided(daily, obstacle)

    async def chores(self) -> list[Chore]:
        return [
            Chore(f"void:{notice.posting_id}", notice.guild_id, partial(self._show, notice))
            for notice in await self._db.read(void_notices.due)
        ]

    async def _show(self, notice: VoidNotice) -> None:
        daily = await self._db.read(dailies.of_posting, notice.posting_id)
        if daily is None or not (notice.told or await self._announce(daily, notice)):
            return
        await self._mark_challenge(daily)
        if daily.state is DailyState.REVEALED:
            await self._correct_reveal(daily)
            await self._db.write(void_notices.remove_unless_rated, notice.posting_id)
        else:
            # Closing the day rewrites the challenge's text, so the notice is kept until after that.
            await self._db.write(void_notices.mark_told, notice.posting_id)

    async def _announce(self, daily: Daily, notice: VoidNotice) -> bool:
        """False while it is worth trying again."""
        schedule = await self._db.read(schedules.get, daily.guild_id)
        if schedule is None:
            return True
        try:
            message, subject = void_reports.announcement(daily), f"void:{daily.day}"
            await restores.guard(
                self._db, daily.guild_id, subject, schedule.channel_id, message, notice.voided_at
            )
            return (
                await self._courier.deliver(daily.guild_id, subject, schedule.channel_id, message) is not None
            )
        except UndeliverableError:
            return self._clock() >= notice.voided_at + REVEAL_PATIENCE

    async def _mark_challenge(self, daily: Daily) -> None:
        if daily.channel_id is not None and daily.message_id is not None:
            note = daily_reports.challenge_note(daily, daily.is_open(self._clock()))
            with suppress(UndeliverableError):
                await self._poster.annotate(daily.channel_id, daily.message_id, note)

    async def _correct_reveal(self, daily: Daily) -> None:
        if reveal := await self._courier.trace(daily.guild_id, f"reveal:{daily.day}"):
            message = await self._content.reveal(daily)
            with suppress(UndeliverableError):
                await self._poster.edit(reveal.channel_id, reveal.message_id, message)


async def _voidable(tx: Tx, guild_id: int, number: int) -> Daily:
    latest = await dailies.latest(tx, guild_id)
    if latest is None:
        raise UserError("This server has had no daily challenge yet, so there is none to void.")
    daily = await dailies.numbered(tx, guild_id, number) if 1 <= number <= latest.number else None
    if daily is None:
        raise UserError(
            f"This server has no Daily #{number}. Its latest is #{latest.number}: "
            f"`/daily void number:{latest.number}`."
        )
    if daily.voided:
        raise UserError(f"{daily_reports.daily_name(daily)} is already voided.")
    return daily


async def _void(tx: Tx, events: Events, guild_id: int, number: int, now: datetime) -> Daily:
    await tx.lock(guild_id)
    daily = await _voidable(tx, guild_id, number)
    await dailies.mark_voided(tx, daily)
    await streaks.forgive(tx, daily)
    await events.announce(tx, VOIDED, daily)
    await void_notices.add(tx, daily.posting.id, now)
    return daily
