"""The stock's bound and turnover, and the wall between dailies and practice."""

from dataclasses import replace
from datetime import UTC, datetime
from random import Random
from types import SimpleNamespace

import pytest

from bot.wiring import joined_events
from core.drills.postflop.shipped import shipped_spots
from core.drills.scenario import Level
from core.drills.stocked import for_stock
from core.drills.supply import Format, Supply, is_daily_flop
from core.runtime.ports import Ports
from core.runtime.spots import Spots
from core.runtime.stock import TURNOVER, Stock
from tests.support.server import ThreadWorkers


@pytest.fixture
def time():
    return SimpleNamespace(now=datetime(2026, 3, 2, tzinfo=UTC))


@pytest.fixture
def ports(db, time):
    return Ports(db, lambda: time.now, ThreadWorkers(), None, Random(0), joined_events())


async def without_solving(job):
    """A shipped flop under the new seed."""
    (seed,) = job.args
    model = Random(seed).choice(shipped_spots()).seed
    return [for_stock(replace(spot, seed=seed)) for spot in shipped_spots() if spot.seed == model]


async def seeds_in(db):
    return {row[0] for row in await db.read(lambda tx: tx.all("SELECT seed FROM stock"))}


async def test_the_stock_fills_to_its_bound_and_then_swaps_its_oldest_flop_each_hour(ports, db, time):
    stock, held = Stock(ports), []
    for _ in range(5):
        await stock.refill(3, without_solving)
        held.append(await seeds_in(db))
        time.now += TURNOVER / 10
    assert [len(seeds) for seeds in held] == [1, 2, 3, 3, 3]
    assert held[2] == held[4]
    time.now += TURNOVER
    await stock.refill(3, without_solving)
    assert held[4] - await seeds_in(db) == held[0]
    await stock.refill(0, without_solving)
    assert await seeds_in(db) == set()


async def test_spots_of_an_older_format_are_never_dealt_and_are_dropped(ports, db):
    stock = Stock(ports)
    await stock.refill(3, without_solving)
    (old,) = await seeds_in(db)
    await db.write(lambda tx: tx.run("UPDATE stock SET version = version - 1"))
    assert not (await stock.sample("whole-hand", Supply(for_daily=is_daily_flop(old)))).bodies
    await stock.refill(3, without_solving)
    assert old not in await seeds_in(db)


async def test_deals_use_the_stock_and_keep_to_their_format_and_their_side_of_the_wall(ports, db):
    for _ in range(24):
        await Stock(ports).refill(24, without_solving)
    stocked, dealt = await seeds_in(db), {True: set(), False: set()}
    for supply in [Supply(format, for_daily) for format in Format for for_daily in dealt] * 8:
        spot = (await Spots(ports).deal(1, "facing-bet", Level.INTERMEDIATE, supply=supply)).spot
        assert spot["format"] == supply.format
        dealt[supply.for_daily].add(int(spot["source"].partition("-")[0]))
    assert dealt[True].isdisjoint(dealt[False])
    assert all(seeds & stocked and seeds - stocked for seeds in dealt.values())
