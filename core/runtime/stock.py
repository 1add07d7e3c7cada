"""The stock: solved postflop spots in the database, which every process deals from and any may refill.

A scenario is stored whole when it is shown, so a spot can leave the stock at any time.
"""

from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime, timedelta
from functools import partial
from random import Random

from core.db.database import Tx, marks, moment
from core.drills.postflop.solved_spot import VERSION
from core.drills.stocked import SAMPLE, Sample, StockedSpot, solve_for_stock
from core.drills.supply import Supply, is_daily_flop
from core.runtime.ports import Ports

TURNOVER = timedelta(hours=1)
"""A full stock swaps its oldest flop for a new one this often."""
_LOCK = 0x570C

Spare = Callable[[Callable[[], list[StockedSpot]]], Awaitable[list[StockedSpot] | None]]
"""Runs a job if the workers have nothing better to do, and otherwise gives None."""


class Stock:
    def __init__(self, ports: Ports) -> None:
        self._ports = ports

    async def sample(self, use: str, supply: Supply) -> Sample:
        return await self._ports.db.read(_sample, use, supply, self._ports.new_id())

    async def body_of(self, spot_id: str) -> str | None:
        return await self._ports.db.read(_body_of, spot_id)

    async def refill(self, most_flops: int, spare: Spare) -> None:
        """Solves one flop, if one is wanted. The bound holds even if two processes do so at once."""
        db, clock = self._ports.db, self._ports.clock
        if await db.write(_make_room, most_flops, clock()):
            seed = self._ports.new_id()
            if spots := await spare(partial(solve_for_stock, seed)):
                await db.write(add, seed, spots, most_flops, clock())


async def _sample(tx: Tx, use: str, supply: Supply, seed: int) -> Sample:
    sql = """SELECT id FROM stock WHERE version = ? AND for_daily = ? AND format LIKE ? AND uses LIKE ?
             ORDER BY id"""
    ids = [row[0] for row in await tx.all(sql, VERSION, supply.for_daily, supply.format or "%", f"% {use} %")]
    if not ids:
        return Sample()
    chosen = Random(seed).sample(ids, min(SAMPLE, len(ids)))
    rows = await tx.all(f"SELECT body FROM stock WHERE id IN ({marks(chosen)}) ORDER BY id", *chosen)
    return Sample(tuple(row[0] for row in rows), len(ids))


async def _body_of(tx: Tx, spot_id: str) -> str | None:
    body: str | None = await tx.value("SELECT body FROM stock WHERE id = ? AND version = ?", spot_id, VERSION)
    return body


async def add(tx: Tx, seed: int, spots: Sequence[StockedSpot], most_flops: int, now: datetime) -> None:
    await tx.lock(_LOCK)
    await tx.run_many(
        """INSERT INTO stock (id, seed, version, for_daily, format, uses, created_at, body)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING""",
        [
            (
                spot.id,
                seed,
                VERSION,
                is_daily_flop(seed),
                spot.format,
                f" {' '.join(spot.uses)} ",
                now,
                spot.body,
            )
            for spot in spots
        ],
    )
    await _trim(tx, most_flops)


async def _make_room(tx: Tx, most_flops: int, now: datetime) -> bool:
    """Drops what an upgrade or a lower bound has ruled out, and says whether a new flop is wanted."""
    await tx.lock(_LOCK)
    await _trim(tx, most_flops)
    row = await tx.one("SELECT COUNT(DISTINCT seed), MAX(created_at) FROM stock")
    assert row is not None
    return bool(most_flops) and (row[0] < most_flops or now - moment(row[1]) >= TURNOVER)


async def _trim(tx: Tx, most_flops: int) -> None:
    await tx.run("DELETE FROM stock WHERE version < ?", VERSION)
    await tx.run(
        """DELETE FROM stock WHERE seed NOT IN (
               SELECT seed FROM stock GROUP BY seed ORDER BY MAX(created_at) DESC, seed LIMIT ?)""",
        most_flops,
    )
