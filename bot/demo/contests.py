"""The simulated members in quizzes and duels."""

from contextlib import suppress
from datetime import datetime, timedelta
from random import Random

from bot.demo.members import DemoMember
from core.answers.rules import Posting
from core.answers.store import attempts
from core.errors import UserError
from core.features.duel import store as duel_store
from core.features.duel.service.play import DuelPlay
from core.features.quiz import store as quiz_store
from core.features.quiz.rules import Phase
from core.features.quiz.service.play import QuizPlay
from core.runtime.ports import Ports

THINKING_SECONDS = (2, 7)
"""Less than the shortest question lasts."""


async def play_contests(ports: Ports, members: list[DemoMember]) -> None:
    """Gives the answers that the members have had time to think of."""
    for member in members:
        # The visitor may have stopped the quiz, or erased this member, a moment ago.
        with suppress(UserError):
            await _answer_the_quiz(ports, member)
            await _answer_duels(ports, member)


def _has_decided(member: DemoMember, spot: Posting, since: datetime, now: datetime) -> bool:
    """Whether the member's thinking time is over. It is seeded, so every check draws the same time."""
    return now - since >= timedelta(seconds=Random(spot.id + member.actor.id).uniform(*THINKING_SECONDS))


async def _answer_the_quiz(ports: Ports, member: DemoMember) -> None:
    actor = member.actor
    quiz = await ports.db.read(quiz_store.running_in, actor.channel_id or 0)
    if quiz is None or quiz.due_at is None or quiz.phase is not Phase.CLOSE:
        return
    question = await ports.db.read(quiz_store.current_question, quiz)
    assert question is not None
    spot = question.posting
    is_ready = _has_decided(member, spot, quiz.due_at - quiz.time_allowed, ports.clock())
    if is_ready and await ports.db.read(attempts.get, spot.id, actor.id) is None:
        await QuizPlay(ports).answer(actor, spot.id, member.choose(spot.scenario, ports.entropy))


async def _answer_duels(ports: Ports, member: DemoMember) -> None:
    actor = member.actor
    for duel in await ports.db.read(duel_store.open_in, actor.server()):
        card = await ports.db.read(duel_store.scorecard, duel.id) if actor.id in duel.players else None
        if card is None or (spot := card.next_spot(actor.id)) is None:
            continue
        since = max((given.answered_at for given in card.answers(actor.id) if given), default=duel.created_at)
        if _has_decided(member, spot, since, ports.clock()):
            await DuelPlay(ports).answer(actor, spot.id, member.choose(spot.scenario, ports.entropy))
