"""The one gate for whatever a member has us post in public: they must not be muted, and must not flood."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime, timedelta

from core.answers.store import members, public_posts
from core.answers.store.public_posts import WINDOW
from core.db.database import Tx
from core.errors import UserError
from core.messages.message import timestamp
from core.runtime.actor import Actor
from core.runtime.service import Service

MOST_POSTS = 5
"""By one member within `WINDOW`, wherever they are and whatever they post."""


class PublicPosts(Service):
    @asynccontextmanager
    async def turn(self, actor: Actor, subject: str, times: int = 1) -> AsyncIterator[None]:
        """Counts one post, or raises `UserError`. One subject may be posted `times` times within `WINDOW`.

        If the block raises `UserError`, nothing was posted, so the post is not counted.
        """
        actor.require_right_to_post()
        post_id = self._ports.new_id()
        await self._db.write(_count, actor, post_id, subject, times, self._clock())
        try:
            yield
        except UserError:
            await self._db.write(public_posts.remove, post_id)
            raise


async def _count(tx: Tx, actor: Actor, post_id: int, subject: str, times: int, now: datetime) -> None:
    await members.remember(tx, actor)
    recent = await public_posts.recent(tx, actor.id, now)
    alike = [posted_at for posted, posted_at in recent if posted == subject]
    minutes = WINDOW // timedelta(minutes=1)
    if len(alike) >= times:
        when = "a moment ago" if times == 1 else f"{times} times in {minutes} minutes, which is the limit"
        raise UserError(f"You did that {when}. You can again {timestamp(alike[-times] + WINDOW)}.")
    if len(recent) >= MOST_POSTS:
        _, oldest = recent[-MOST_POSTS]
        raise UserError(
            f"I have posted for you {MOST_POSTS} times in {minutes} minutes, which is the limit. "
            f"You can post again {timestamp(oldest + WINDOW)}."
        )
    await public_posts.add(tx, post_id, actor.id, subject, now)
