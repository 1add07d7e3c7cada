"""Which services and cogs make up the bot."""

from dataclasses import dataclass
from typing import Any

from discord import app_commands
from discord.ext import commands

from cogs.betlog.commands import BetlogCog
from cogs.betlog.controls import BetlogControlsCog
from cogs.calculators.cards import CardCalculatorsCog
from cogs.calculators.controls import CalculatorControlsCog
from cogs.calculators.prices import PriceCalculatorsCog
from cogs.calculators.tournaments import TournamentCalculatorsCog
from cogs.daily import DailyCog
from cogs.daily_admin import DailyAdminCog
from cogs.drill import DrillCog
from cogs.duel import DuelCog
from cogs.help import HelpCog
from cogs.leaderboard import LeaderboardCog
from cogs.learn import LearnCog
from cogs.privacy import PrivacyCog
from cogs.profile import ProfileCog
from cogs.quiz import QuizCog
from cogs.review import ReviewCog
from cogs.ritual.flags import FlagsCog
from cogs.ritual.reminders import RemindersCog
from cogs.ritual.spot_queue import SpotQueueCog
from cogs.season import SeasonCog
from cogs.season_admin import SeasonAdminCog
from core.services.betlog.bets import Bets
from core.services.betlog.records import BetRecords
from core.services.calculators import Calculators
from core.services.contests.duel_challenges import DuelChallenges
from core.services.contests.duel_cycle import DuelCycle
from core.services.contests.duel_play import DuelPlay
from core.services.contests.quiz_cycle import QuizCycle
from core.services.contests.quiz_play import QuizPlay
from core.services.daily_admin import DailyAdmin
from core.services.daily_cycle import DailyCycle
from core.services.daily_play import DailyPlay
from core.services.hand_review.polls import Polls
from core.services.hand_review.reviewing import Reviewing
from core.services.hand_review.saving import Saving
from core.services.housekeeping import Housekeeping
from core.services.leaderboards import Leaderboards
from core.services.learning import Learning
from core.services.ports import Ports
from core.services.practice import Practice
from core.services.privacy import Privacy
from core.services.profiles import Profiles
from core.services.ritual.flags import Flags
from core.services.ritual.recaps import Recaps
from core.services.ritual.reminders import Reminders
from core.services.ritual.spot_queue import SpotQueue
from core.services.ritual.voiding import Voiding
from core.services.seasons.admin import SeasonAdmin
from core.services.seasons.closing import SeasonClosing
from core.services.seasons.departures import Departures
from core.services.seasons.roles import RewardRoles
from core.services.seasons.standings import SeasonStandings
from core.services.ticker import ChoreSource
from core.services.uptime import Uptime


@dataclass(frozen=True)
class Wiring:
    cogs: list[commands.Cog]
    each_second: list[ChoreSource]
    each_minute: list[ChoreSource]
    each_hour: list[ChoreSource]


def wire(ports: Ports, tree: app_commands.CommandTree[Any], shards: str) -> Wiring:
    cycle, voiding, reminders = DailyCycle(ports), Voiding(ports), Reminders(ports)
    boards, departures, duels = Leaderboards(ports), Departures(ports), DuelCycle(ports)
    records, bets, saving = BetRecords(ports), Bets(ports), Saving(ports)
    calculators = Calculators(ports)
    review = ReviewCog(Reviewing(ports), saving, Polls(ports))
    tree.add_command(review.message_command())
    return Wiring(
        # `/help` lists commands in this order.
        cogs=[
            DailyCog(DailyPlay(ports)),
            RemindersCog(reminders),
            LeaderboardCog(boards, departures),
            DrillCog(Practice(ports)),
            LearnCog(Learning(ports)),
            ProfileCog(Profiles(ports)),
            review,
            BetlogCog(records, bets),
            BetlogControlsCog(records, bets),
            QuizCog(QuizPlay(ports)),
            DuelCog(DuelChallenges(ports), DuelPlay(ports)),
            SeasonCog(SeasonStandings(ports), departures),
            TournamentCalculatorsCog(calculators),
            PriceCalculatorsCog(calculators),
            CardCalculatorsCog(calculators),
            CalculatorControlsCog(calculators),
            PrivacyCog(Privacy(ports)),
            DailyAdminCog(DailyAdmin(ports, cycle)),
            FlagsCog(Flags(ports), voiding),
            SpotQueueCog(SpotQueue(ports)),
            SeasonAdminCog(SeasonAdmin(ports), boards),
            HelpCog(tree),
        ],
        each_second=[QuizCycle(ports).chores, duels.chores],
        each_minute=[
            # First, so that a day lost to downtime is excused before it is closed.
            Uptime(ports, shards).chores,
            cycle.chores,
            duels.chores_after_erasure,
            voiding.chores,
            Recaps(ports).chores,
            reminders.chores,
            departures.chores,
            SeasonClosing(ports).chores,
            RewardRoles(ports).chores,
        ],
        each_hour=[Housekeeping(ports).chores, saving.chores],
    )
