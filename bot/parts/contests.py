from bot.parts import Wiring
from cogs.duel import DuelCog
from cogs.quiz import QuizCog
from core.services.contests.duel_challenges import DuelChallenges
from core.services.contests.duel_cycle import DuelCycle
from core.services.contests.duel_play import DuelPlay
from core.services.contests.quiz_cycle import QuizCycle
from core.services.contests.quiz_play import QuizPlay
from core.services.ports import Ports


def wire(ports: Ports) -> Wiring:
    duels = DuelCycle(ports)
    return Wiring(
        cogs=[QuizCog(QuizPlay(ports)), DuelCog(DuelChallenges(ports), DuelPlay(ports))],
        each_second=[QuizCycle(ports).chores, duels.chores],
        each_minute=[duels.chores_after_erasure],
    )
