from bot.parts import Wiring
from cogs.betlog.commands import BetlogCog
from cogs.betlog.controls import BetlogControlsCog
from cogs.review import ReviewCog
from core.services.betlog.bets import Bets
from core.services.betlog.records import BetRecords
from core.services.hand_review.polls import Polls
from core.services.hand_review.reviewing import Reviewing
from core.services.hand_review.saving import Saving
from core.services.ports import Ports


def wire(ports: Ports) -> Wiring:
    records, bets, saving = BetRecords(ports), Bets(ports), Saving(ports)
    return Wiring(
        cogs=[
            BetlogCog(records, bets),
            BetlogControlsCog(records, bets),
            ReviewCog(Reviewing(ports), saving, Polls(ports)),
        ],
        each_hour=[saving.chores],
    )
