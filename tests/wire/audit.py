"""The two promises, checked from what Discord saw against what the database holds."""

import asyncio
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from tests.wire.trial import FIRST_DAILY, Trial
from tests.wire.world import Guild, Interaction, Json, text_of, title_of


@dataclass(frozen=True)
class Click:
    interaction: Interaction
    posting_id: int
    choice: int

    @property
    def key(self) -> tuple[int, int]:
        return self.posting_id, self.interaction.member_id

    @property
    def is_acknowledged(self) -> bool:
        """The member saw a score. A deferral or an apology promises nothing."""
        return any("points" in title_of(reply) for reply in self.interaction.replies)

    @property
    def counted(self) -> bool:
        return self.is_acknowledged and "already answered" not in text_of(self.interaction.replies[-1])


class Answers:
    """Members' clicks on the dailies of a trial."""

    def __init__(self, trial: Trial) -> None:
        self._trial = trial
        self.clicks: list[Click] = []

    async def click(self, guild: Guild, member_id: int, choice: int = 0, daily: Json | None = None) -> Click:
        daily = daily or guild.challenges()[-1]
        posting_id = int(daily["components"][0]["components"][0]["custom_id"].split(":")[1])
        self.clicks.append(
            Click(await self._trial.click(guild, member_id, daily, choice), posting_id, choice)
        )
        return self.clicks[-1]

    async def insist(self, members: Iterable[int], guilds: Sequence[Guild] | None = None) -> None:
        """Each answers today's daily in each server, and clicks again until they see a score."""

        async def answer(guild: Guild, member_id: int) -> None:
            for _ in range(15):
                click = await self.click(guild, member_id, member_id % 2)
                with suppress(TimeoutError):
                    await click.interaction.reply(4)
                if click.is_acknowledged:
                    return
            raise AssertionError(f"No score: {click.interaction.replies}\n{self._trial.bots[-1].log}")

        await asyncio.gather(*(answer(g, m) for m in members for g in guilds or self._trial.guilds))

    async def audit(self) -> None:
        """Every acknowledged answer is stored as given, and is in each total once."""
        rows = await self._trial.rows("SELECT posting_id, member_id, choice FROM attempts")
        stored = {(row[0], row[1]): row[2] for row in rows}
        lost = [click.key for click in self.clicks if click.is_acknowledged and click.key not in stored]
        assert not lost, f"Acknowledged, and lost: {lost}"
        counted = [click for click in self.clicks if click.counted]
        assert len({click.key for click in counted}) == len(counted), "An answer counted twice"
        assert all(stored[click.key] == click.choice for click in counted), "An answer changed"

        async def by_member(sql: str) -> dict[tuple[int, int], int]:
            return {(row[0], row[1]): row[2] for row in await self._trial.rows(sql)}

        answered = await by_member(
            """SELECT d.guild_id, a.member_id, COUNT(*) FROM attempts a
               JOIN dailies d ON d.posting_id = a.posting_id GROUP BY d.guild_id, a.member_id"""
        )
        scored = await by_member("SELECT guild_id, member_id, answers FROM scores WHERE period = 'all'")
        assert scored == answered, "The scores differ from the answers"
        assert await by_member("SELECT guild_id, member_id, played FROM streaks") == answered

    async def streaks(self) -> Counter[int]:
        """How many streaks there are of each length."""
        return Counter(row[0] for row in await self._trial.rows("SELECT length FROM streaks"))


def audit_posts(trial: Trial, guilds: Sequence[Guild] | None = None) -> None:
    """One challenge for every day, and one reveal with a thread for every day but the last."""
    days = [FIRST_DAILY + timedelta(days=passed) for passed in range(trial.days)]
    challenges = [f"Daily #{number} · {day:%a} {day.day} {day:%b}" for number, day in enumerate(days, 1)]
    reveals = [f"Daily #{number}: the answer" for number in range(1, trial.days)]
    for guild in guilds or trial.guilds:
        assert list(map(title_of, guild.challenges())) == challenges, f"Doubled or skipped: {guild.titles()}"
        assert list(map(title_of, guild.reveals())) == reveals, f"Doubled or skipped: {guild.titles()}"
        assert guild.threads == {int(reveal["id"]) for reveal in guild.reveals()}


async def settle(trial: Trial, guilds: Sequence[Guild] | None = None) -> None:
    """Lets minutes pass until the bot's own records say that it has nothing left to send for today."""
    ids = {guild.id for guild in guilds or trial.guilds}
    await trial.tick_until(lambda: trial.is_up_to_date(guilds))
    sql = "SELECT guild_id FROM dailies WHERE state = 'claimed' OR (state = 'posted' AND number < ?)"
    for attempt in range(600):
        if not ids & {row[0] for row in await trial.rows(sql, trial.days)}:
            return
        if attempt % 15 == 2:
            trial.clock.advance(timedelta(minutes=1))
        await asyncio.sleep(0.1)
    raise AssertionError(f"The bot never finished the day:\n{trial.bots[-1].log}")
