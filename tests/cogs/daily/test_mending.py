"""The daily after a restore, and after a clock that was wrong."""

from datetime import timedelta

import pytest

from bot.operations.backup import back_up
from bot.operations.restore import restore
from core.runtime.clock_watch import DOUBT_SECONDS, ClockWatch
from tests.support.daily import HOUR, MINUTE, points, streak_of, void
from tests.support.databases import settings_for
from tests.support.server import DAY, START, Server, text_of

YEAR = timedelta(days=365)


@pytest.mark.parametrize("lost_days", [1, 3, 8])
async def test_a_restore_repeats_no_post_and_leaves_todays_challenge_working(server, tmp_path, lost_days):
    await server.answer(server.ann, await server.start_daily())
    await back_up(server.location, tmp_path / "copy.db")
    for _ in range(lost_days):
        await server.wait(DAY)
        await server.wait(MINUTE)
    await server.sleep(HOUR)
    titles = [post.embeds[0].title for post in server.posts()]

    await server.db.close()
    settings = settings_for(server.location, tmp_path)
    await restore(settings, tmp_path / "copy.db", force=True, now=server.env.now())
    syncs = commands_synced(server)
    await server.restart()
    assert commands_synced(server) == syncs + 1
    await server.tick()
    await server.wait(MINUTE)
    assert [post.embeds[0].title for post in server.posts()] == titles

    assert "points" in text_of(await server.answer(server.ann, server.daily))
    assert await streak_of(server, server.ann) == 2
    await server.wait(DAY)
    assert server.daily.embeds[0].title.startswith(f"Daily #{lost_days + 2} ")


def commands_synced(server):
    return sum(r.method == "PUT" and r.path.endswith("/commands") for r in server.env.http_requests)


@pytest.fixture
def skew(monkeypatch):
    """Sets how far the bot's clock is from Discord's."""
    new_bot = Server.new_bot

    async def set_skew(server, error):
        def with_wrong_clock(self):
            with monkeypatch.context() as patch:
                patch.setattr(self.env, "now", lambda now=self.env.now: now() + error)
                return new_bot(self)

        monkeypatch.setattr(Server, "new_bot", with_wrong_clock)
        await server.restart()
        await server.tick()
        await server.wait(MINUTE)

    return set_skew


async def test_the_daily_and_the_season_carry_on_after_a_clock_a_year_ahead(server, skew):
    await server.answer(server.ann, await server.start_daily())
    scored = await points(server)
    await skew(server, YEAR)
    early = server.daily
    await server.answer(server.ann, early)
    await server.answer(server.bob, early)
    assert await server.rows("SELECT 1 FROM placings")

    await skew(server, timedelta())
    assert "withdrawn" in server.daily.content
    assert await points(server) == scored
    assert await server.rows("SELECT answers FROM ratings WHERE topic = 'overall' AND answers > 0") == [(1,)]
    await server.wait(DAY)
    assert server.daily.embeds[0].title == "Daily #2 · Tue 3 Mar"
    await server.answer(server.ann, server.daily)
    assert (await streak_of(server, server.ann), await streak_of(server, server.bob)) == (2, 0)
    assert not await server.rows("SELECT 1 FROM placings")

    podiums = len(server.posts("March"))
    await server.wait(30 * DAY)
    await server.wait(MINUTE)
    assert await server.rows("SELECT points FROM placings") == [((await points(server))["Ann"],)]
    assert len(server.posts("March")) == podiums + 1


async def test_a_clock_behind_withdraws_no_answered_daily_until_an_admin_voids_it(server, skew):
    await server.answer(server.ann, await server.start_daily())
    scored = await points(server)
    await skew(server, -YEAR)
    assert await points(server) == scored
    for command in ("daily post", "daily status"):
        assert "is dated 2026-03-02" in text_of(await server.slash(server.admin, command))
    await void(server, 1)
    await server.wait(MINUTE)
    await server.wait(MINUTE)
    assert await server.rows("SELECT day FROM dailies") == [("2025-03-02",)]


def test_a_leap_of_the_clock_is_believed_only_once_it_has_lasted(logged_errors):
    now, seconds = START, 0
    watch = ClockWatch(lambda: now, lambda: seconds)
    for now, seconds, steady in [  # noqa: B007
        (START + 2 * DAY, 1, True),
        (START + YEAR, 2, False),
        (START + 2 * DAY, 3, True),
        (START + YEAR, DOUBT_SECONDS, False),
        (START + YEAR, 2 * DOUBT_SECONDS - 1, False),
        (START + YEAR, 2 * DOUBT_SECONDS, True),
    ]:
        assert watch.is_steady() is steady
    assert len(logged_errors) == 2
    logged_errors.clear()
