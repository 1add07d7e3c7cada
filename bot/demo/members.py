"""The simulated members, who play dailies, quizzes and duels through the same services as anyone else."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random

from core.answers.rules import Posting
from core.answers.store import attempts
from core.drills.scenario import Scenario
from core.errors import UserError
from core.features.daily.service.play import DailyPlay
from core.features.daily.store import dailies
from core.features.duel import store as duel_store
from core.features.duel.service import DuelPlay
from core.features.quiz import store as quiz_store
from core.features.quiz.rules import Phase
from core.features.quiz.service.play import QuizPlay
from core.runtime.actor import Actor
from core.runtime.ports import Ports

SKILLS = {"Ann (demo)": 0.85, "Bob (demo)": 0.65, "Cy (demo)": 0.5, "Dee (demo)": 0.3}
"""How often each knows the answer; otherwise they guess."""

THINKING_SECONDS = (2, 7)
"""Less than the shortest question lasts."""


@dataclass(frozen=True)
class DemoMember:
    actor: Actor
    skill: float

    def choose(self, scenario: Scenario, luck: Random) -> int:
        if luck.random() < self.skill:
            return scenario.options.index(scenario.best)
        return luck.randrange(len(scenario.options))


async def answer_the_daily(ports: Ports, guild_id: int, members: list[DemoMember]) -> None:
    daily = await ports.db.read(dailies.latest, guild_id)
    assert daily is not None
    for member in members:
        choice = member.choose(daily.posting.scenario, ports.entropy)
        await DailyPlay(ports).answer(member.actor, daily.posting.id, choice)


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
