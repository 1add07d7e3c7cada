"""A review from upload to report, as short jobs between which other members get their turns."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import partial
from typing import TypeVar

from core.answers.store import members
from core.db.database import Tx
from core.errors import UserError
from core.features.hand_review import store
from core.features.hand_review.messages import chat as messages
from core.features.hand_review.rules import KeptReview
from core.features.hand_review.service.jobs import Conclusion, begin, conclude
from core.histories.survey import Survey
from core.histories.uploads import Packed, Piece, Upload, pack
from core.messages.message import Message
from core.review import stages
from core.review.field import Field, ReviewOptions
from core.review.stages import Judged, Reading
from core.review.summary import Summary
from core.runtime.actor import Actor
from core.runtime.ports import Ports
from core.runtime.service import Service

T = TypeVar("T")
ShowProgress = Callable[[Message], Awaitable[None]]

# Discord lets us answer for 15 minutes.
GRADING_ENDS_AFTER = timedelta(minutes=11)
GIVE_UP_AFTER = timedelta(minutes=14)
PROGRESS_EVERY = timedelta(seconds=3)
LONG_FROM_BYTES = 20_000
LONG_AT_ONCE = 4
"""Each holds a place in the workers' queue, which must keep room for the calculators."""
MOST_FAILED_BATCHES = 3
_TOO_SLOW = "I could not finish that in the time that Discord allows. Send a smaller part, or try later."


class Reviewing(Service):
    def __init__(self, ports: Ports) -> None:
        super().__init__(ports)
        self._long_for: set[int] = set()

    async def review(
        self, actor: Actor, upload: Upload, options: ReviewOptions, show: ShowProgress
    ) -> Message:
        run = _Run(self._ports, actor.id, show)
        with self._place(actor, upload):
            try:
                async with asyncio.timeout(GIVE_UP_AFTER.total_seconds()):
                    conclusion, complete = await run.to_the_end(upload, options)
            except TimeoutError:
                raise UserError(_TOO_SLOW) from None
            finally:
                await run.progress_shown()
        review = KeptReview(self._ports.new_id(), conclusion.errors, complete)
        if conclusion.spots or conclusion.opponents:
            await self._db.write(_keep, actor, review, conclusion, self._clock())
        opponents = [opponent for opponent, _ in conclusion.opponents]
        in_server = actor.guild_id is not None
        return messages.review_message(
            review.id, conclusion.report, conclusion.spots, opponents, in_server, run.left_over
        )

    @contextmanager
    def _place(self, actor: Actor, upload: Upload) -> Iterator[None]:
        if upload.size < LONG_FROM_BYTES:
            yield
            return
        if actor.id in self._long_for:
            raise UserError("I'm still reviewing your last file. Send this one when that has finished.")
        if len(self._long_for) >= LONG_AT_ONCE:
            raise UserError("I'm reviewing as many files as I can just now. Try again in a few minutes.")
        self._long_for.add(actor.id)
        try:
            yield
        finally:
            self._long_for.remove(actor.id)


class _Run(Service):
    """Nothing is awaited between one job and the next, so a review never loses its place in a full queue."""

    def __init__(self, ports: Ports, owner: int, show: ShowProgress) -> None:
        super().__init__(ports)
        self._owner = owner
        self._show = show
        self._ends = ports.clock() + GRADING_ENDS_AFTER
        self._next_progress = ports.clock()
        self._showing: asyncio.Future[None] | None = None
        self.left_over = ""

    async def to_the_end(self, upload: Upload, options: ReviewOptions) -> tuple[Conclusion, bool]:
        """Runs every job. The result also says whether all of the upload was read."""
        field, pieces = await self._job(partial(begin, upload, options))
        reading = await self._read(pieces, options.hero)
        summary = await self._describe(reading)
        judged = await self._judge(reading, field.after(reading.survey))
        summary = await self._job(partial(stages.add_up_stage, summary, (), judged))
        last = partial(conclude, summary, reading.skipped, reading.river_bets, field.notes)
        return await self._job(last), not reading.skips

    async def progress_shown(self) -> None:
        """Waits for the last progress update, which could otherwise overwrite the report."""
        if self._showing:
            await self._showing

    async def _read(self, pieces: list[Piece], hero: str | None) -> Reading:
        reading = Reading(Survey(hero))
        for done, piece in enumerate(pieces):
            if len(pieces) > 1:
                self._progress("Reading", done, len(pieces), "part")
            reading.absorb(await self._job(partial(stages.read_stage, piece, hero)))
        reading.check()
        return reading

    async def _describe(self, reading: Reading) -> Packed[Summary]:
        described, done = [], 0
        for batch in reading.to_describe:
            if len(reading.to_describe) > 1:
                self._progress("Adding up", done, reading.survey.hands, "hand")
            described.append(await self._job(partial(stages.describe_stage, batch)))
            done += batch.size
        summary = pack(Summary())
        for group in stages.groups_to_add(described):
            summary = await self._job(partial(stages.add_up_stage, summary, group))
        return summary

    async def _judge(self, reading: Reading, field: Field) -> list[Judged]:
        """A batch that is refused or overruns is left out, and the rest go on."""
        judged: list[Judged] = []
        batches = sorted(reading.to_judge, key=lambda batch: -batch.biggest_pot)
        explain_all = reading.survey.hands <= stages.EXPLAINED_IN_FULL
        done, failures, total, cause = 0, 0, sum(batch.size for batch in batches), ""
        for batch in batches:
            if judged and self._clock() >= self._ends:
                cause = "I ran out of time"
                break
            if len(batches) > 1:
                self._progress("Grading", done, total, "hand")
            try:
                judged.append(await self._job(partial(stages.judge_stage, batch, field, explain_all)))
                done += batch.size
            except UserError:
                cause, failures = "my solver was overloaded", failures + 1
                if failures == MOST_FAILED_BATCHES:
                    break
        self.left_over = cause and messages.left_over(cause, done, total)
        return judged

    async def _job(self, job: Callable[[], T]) -> T:
        return await self._ports.workers.heavy(self._owner, job)

    def _progress(self, doing: str, done: int, total: int, unit: str) -> None:
        now = self._clock()
        if now >= self._next_progress and (self._showing is None or self._showing.done()):
            self._next_progress = now + PROGRESS_EVERY
            self._showing = asyncio.ensure_future(
                self._show(messages.progress_message(doing, done, total, unit))
            )


async def _keep(tx: Tx, actor: Actor, review: KeptReview, conclusion: Conclusion, now: datetime) -> None:
    await members.remember(tx, actor)
    await store.add(tx, actor.id, review, conclusion.spots, conclusion.opponents, now)
