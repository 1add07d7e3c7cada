"""A server's leaderboards."""

from datetime import datetime

from core.reports.boards import board_message
from core.reports.message import Message
from core.services.ports import Ports
from core.store import dailies, schedules, scores
from core.store.database import Tx
from core.study.actor import Actor
from core.study.boards import Board, Period


class Leaderboards:
    def __init__(self, ports: Ports) -> None:
        self._ports = ports

    async def page(self, actor: Actor, period: Period, page: int = 0) -> Message:
        board = await self._ports.db.read(_board, actor.server(), actor.id, period, page, self._ports.clock())
        return board_message(board)


async def _board(tx: Tx, guild_id: int, member_id: int, period: Period, page: int, now: datetime) -> Board:
    # While a challenge is open, its week and month are the current ones, even past midnight.
    daily = await dailies.latest(tx, guild_id)
    if daily is not None and daily.is_open(now):
        day = daily.day
    else:
        day = (await schedules.calendar_of(tx, guild_id)).local_day(now)
    return await scores.board(tx, guild_id, period, day, page, member_id)
