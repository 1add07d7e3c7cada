"""The simulated members in quizzes and duels."""

from contextlib import suppress
from datetime import datetime, timedelta
from random import Random

from bot.demo.members import DemoMember
from core.errors import UserError
from core.services.contests.duel_play import DuelPlay
from core.services.contests.quiz_play import QuizPlay
from core.services.ports import Ports
from core.store import attempts
from core.store.contests import duels, quizzes
from core.study.contests.quiz import Phase
from core.study.postings import Posting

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
    """The seed gives the same delay however often we look."""
    return now - since >= timedelta(seconds=Random(spot.id + member.actor.id).uniform(*THINKING_SECONDS))


async def _answer_the_quiz(ports: Ports, member: DemoMember) -> None:
    actor = member.actor
    quiz = await ports.db.read(quizzes.running_in, actor.channel_id or 0)
    if quiz is None or quiz.due_at is None or quiz.phase is not Phase.CLOSE:
        return
    question = await ports.db.read(quizzes.current_question, quiz)
    assert question is not None
    spot = question.posting
    is_ready = _has_decided(member, spot, quiz.due_at - quiz.time_allowed, ports.clock())
    if is_ready and await ports.db.read(attempts.get, spot.id, actor.id) is None:
        await QuizPlay(ports).answer(actor, spot.id, member.choose(spot.scenario, ports.entropy))


async def _answer_duels(ports: Ports, member: DemoMember) -> None:
    actor = member.actor
    for duel in await ports.db.read(duels.open_in, actor.server()):
        card = await ports.db.read(duels.scorecard, duel.id) if actor.id in duel.players else None
        if card is None or (spot := card.next_spot(actor.id)) is None:
            continue
        since = max((given.answered_at for given in card.answers(actor.id) if given), default=duel.created_at)
        if _has_decided(member, spot, since, ports.clock()):
            await DuelPlay(ports).answer(actor, spot.id, member.choose(spot.scenario, ports.entropy))
