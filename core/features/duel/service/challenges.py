"""Challenging a member to a duel."""

from dataclasses import replace
from datetime import datetime, timedelta

from core.answers.rules import Posting
from core.answers.store import listing, members, scenarios
from core.db.database import Tx
from core.drills.scenario import Scenario
from core.errors import UserError
from core.features.contests.rules import Programme
from core.features.contests.service import channel_to_post_in, deal_unlike
from core.features.duel import messages, store
from core.features.duel.rules import COOLING_OFF, HOURS_OPEN, SPOTS, Duel, check_challenge
from core.features.duel.service.play import DuelPlay, own_scorecard
from core.messages.message import Message
from core.runtime.actor import Actor
from core.runtime.ports import Ports
from core.runtime.service import Service

_UNAVAILABLE = "That member is not taking duels. Try someone else, or `/quiz start`."
_ALREADY_OPEN = "You two already have a duel open, so here it is."


class DuelChallenges(Service):
    def __init__(self, ports: Ports) -> None:
        super().__init__(ports)
        self._play = DuelPlay(ports)

    async def challenge(self, actor: Actor, opponent: Actor, programme: Programme) -> Message:
        """If the two have a duel open, it carries on with that."""
        if opponent.id == actor.id:
            raise UserError("You can't duel yourself. Choose another member, or practise with `/drill`.")
        if ongoing := await self._db.read(_ongoing, actor, opponent.id, self._clock()):
            return await self._play.resume(actor, ongoing.id, _ALREADY_OPEN)
        channel_id, duel_id = channel_to_post_in(self._poster, actor), self._ports.new_id()
        dealt: list[Scenario] = []
        for turn in range(1, SPOTS + 1):
            dealt.append(
                await deal_unlike(self._spots, actor.id, *programme.spot(turn, SPOTS, duel_id), dealt)
            )

        guild_id, now = actor.server(), self._clock()
        expires_at = now + timedelta(hours=HOURS_OPEN)
        duel = Duel(duel_id, guild_id, channel_id, 0, actor.id, opponent.id, programme, now, expires_at, now)
        spots = [Posting(self._ports.new_id(), "duel", s, now, guild_id, closes_at=expires_at) for s in dealt]
        duel = await self._db.write(_add, actor, opponent, duel, spots)
        if duel.id != duel_id:
            return await self._play.resume(actor, duel.id, _ALREADY_OPEN)
        return messages.sent_message(duel)

    async def rematch(self, actor: Actor, duel_id: int) -> Message:
        duel = (await self._db.write(own_scorecard, actor, duel_id, self._clock())).duel
        rival_id = duel.rival_of(actor.id)
        name = (await self._db.read(listing.names, duel.guild_id, [rival_id])).get(rival_id)
        if rival_id is None or name is None or not await self._poster.is_member(duel.guild_id, rival_id):
            raise UserError(_UNAVAILABLE)
        return await self.challenge(actor, Actor(rival_id, name, duel.guild_id), duel.programme)


async def _ongoing(tx: Tx, actor: Actor, opponent_id: int, now: datetime) -> Duel | None:
    """The pair's open duel. If there is none, it raises unless a new one is allowed."""
    recent = await store.recent(tx, actor.server(), actor.id, opponent_id, now - COOLING_OFF)
    for duel in recent:
        if duel.outcome is None and set(duel.players) == {actor.id, opponent_id}:
            return duel
    if await listing.is_hidden(tx, actor.id):
        raise UserError("A duel shows both names, and you have hidden yours. `/privacy show` undoes that.")
    if await listing.is_hidden(tx, opponent_id):
        raise UserError(_UNAVAILABLE)
    check_challenge(actor.id, opponent_id, recent, now)
    return None


async def _add(tx: Tx, actor: Actor, opponent: Actor, duel: Duel, spots: list[Posting]) -> Duel:
    """Returns another duel if one was opened while we were dealing."""
    await tx.lock(duel.guild_id)
    if ongoing := await _ongoing(tx, actor, opponent.id, duel.created_at):
        return ongoing
    await members.remember(tx, actor, opponent)
    duel = replace(duel, number=await store.next_number(tx, duel.guild_id))
    await store.add(
        tx, duel, [replace(spot, scenario=await scenarios.add(tx, spot.scenario)) for spot in spots]
    )
    return duel
