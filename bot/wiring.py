"""Which services and cogs make up the bot, and how the features are joined."""

from dataclasses import dataclass
from typing import Any

from discord import app_commands
from discord.ext import commands

from cogs.arrival import ArrivalCog
from cogs.betlog import BetlogCog
from cogs.calculations import CalculatorsCog
from cogs.coach import CoachCog
from cogs.daily import DailyAdminCog, DailyCog
from cogs.drafts import DraftsCog
from cogs.duel import DuelCog
from cogs.explaining import ExplainingCog
from cogs.flags import FlagsCog
from cogs.hand_review import ReviewCog
from cogs.help import HelpCog
from cogs.learn import LearnCog
from cogs.play import PlayCog
from cogs.privacy import PrivacyCog
from cogs.quiz import QuizCog
from cogs.reminders import RemindersCog
from cogs.standings import LeaderboardCog, SeasonAdminCog, SeasonCog
from core.answers.departures import Departures
from core.answers.explaining import Explaining
from core.answers.service import ANSWERED, UnusedSpots
from core.answers.store import public_posts, spent_turns
from core.features.arrival.service import Arrival
from core.features.betlog.service import BetRecords
from core.features.calculations import store as calculations_store
from core.features.calculations.service import Calculators
from core.features.coach.service import coaching
from core.features.coach.service.practice import Practice
from core.features.coach.service.profiles import Profiles
from core.features.daily.service.admin import DailyAdmin
from core.features.daily.service.cycle import DailyCycle
from core.features.daily.service.days import Uptime
from core.features.daily.service.events import CLOSED, REWOUND, SCORED, VOIDED
from core.features.daily.service.play import DailyPlay
from core.features.daily.service.rewinding import Rewinding
from core.features.daily.service.spot_queue import SpotQueue
from core.features.daily.service.voiding import Voiding
from core.features.drafts import store as drafts_store
from core.features.drafts.service import FormDrafts
from core.features.duel.service import DuelCycle, DuelPlay
from core.features.flags import store as flags_store
from core.features.flags.service import Flags
from core.features.hand_review import store as hand_review_store
from core.features.hand_review.service.reviewing import Reviewing
from core.features.hand_review.service.saving import Polls, Saving
from core.features.learn.service import Learning
from core.features.play.service import Playing
from core.features.privacy.service import Privacy
from core.features.quiz.service.cycle import QuizCycle
from core.features.quiz.service.play import QuizPlay
from core.features.recap import store as recap_store
from core.features.recap.service import Recaps, plan_recap
from core.features.reminders import store as reminders_store
from core.features.reminders.service import Reminders
from core.features.standings.service.closing import RewardRoles, SeasonClosing
from core.features.standings.service.leaderboards import Leaderboards, SeasonStandings
from core.features.standings.service.season_admin import SeasonAdmin
from core.features.standings.store import scores, seasons
from core.runtime import deliveries
from core.runtime.events import Events
from core.runtime.ports import Ports
from core.runtime.ticker import ChoreSource, sweeping


@dataclass(frozen=True)
class Wiring:
    cogs: list[commands.Cog]
    each_second: list[ChoreSource]
    each_minute: list[ChoreSource]
    each_hour: list[ChoreSource]


def joined_events() -> Events:
    """Which features listen to which announcements."""
    events = Events()
    events.listen(ANSWERED, coaching.learn_from)
    events.listen(SCORED, scores.add)
    events.listen(CLOSED, plan_recap)
    events.listen(VOIDED, scores.take_back)
    events.listen(VOIDED, coaching.begin_rerating)
    events.listen(VOIDED, flags_store.dismiss_voided)
    events.listen(REWOUND, seasons.reopen)
    events.listen(REWOUND, recap_store.owe_again)
    events.listen(REWOUND, reminders_store.forget_days_ahead)
    return events


def wire(ports: Ports, tree: app_commands.CommandTree[Any], shards: str) -> Wiring:
    cycle, voiding = DailyCycle(ports, seasons.topics_on), Voiding(ports, seasons.has_ended)
    flags, reminders = Flags(ports), Reminders(ports)
    boards, departures, duels = Leaderboards(ports), Departures(ports), DuelCycle(ports)
    daily_admin = DailyAdmin(ports, cycle, flags_store.count_open_spots)
    arrival = Arrival(ports, daily_admin)
    review = ReviewCog(Reviewing(ports), Saving(ports), Polls(ports), Calculators(ports))
    tree.add_command(review.message_command())
    return Wiring(
        # `/help` lists commands in this order.
        cogs=[
            DailyCog(DailyPlay(ports), reminders),
            RemindersCog(reminders),
            LeaderboardCog(boards, departures),
            CoachCog(Practice(ports), Profiles(ports)),
            PlayCog(Playing(ports)),
            LearnCog(Learning(ports)),
            review,
            BetlogCog(BetRecords(ports)),
            QuizCog(QuizPlay(ports)),
            DuelCog(DuelPlay(ports)),
            SeasonCog(SeasonStandings(ports), departures),
            CalculatorsCog(Calculators(ports), tree),
            PrivacyCog(Privacy(ports)),
            DailyAdminCog(daily_admin, flags, voiding, SpotQueue(ports)),
            FlagsCog(flags),
            DraftsCog(FormDrafts(ports)),
            ExplainingCog(Explaining(ports)),
            SeasonAdminCog(SeasonAdmin(ports), boards),
            ArrivalCog(arrival),
            HelpCog(tree),
        ],
        each_second=[QuizCycle(ports).chores, duels.chores],
        each_minute=[
            # First, so that a day lost to downtime is excused before it is closed.
            Uptime(ports, shards).chores,
            Rewinding(ports).chores,
            cycle.chores,
            duels.chores_after_erasure,
            voiding.chores,
            coaching.Rerating(ports).chores,
            Recaps(ports).chores,
            arrival.chores,
            reminders.chores,
            departures.chores,
            SeasonClosing(ports).chores,
            RewardRoles(ports).chores,
        ],
        each_hour=[
            UnusedSpots(ports).chores,
            sweeping(
                ports,
                spent_turns.forget_closed,
                deliveries.forget_old,
                public_posts.forget_old,
                drafts_store.forget_old,
                calculations_store.forget_old,
                hand_review_store.forget_old,
            ),
        ],
    )
