from bot.parts import Wiring
from cogs.ritual.flags import FlagsCog
from cogs.ritual.reminders import RemindersCog
from cogs.ritual.spot_queue import SpotQueueCog
from core.services.ports import Ports
from core.services.ritual.flags import Flags
from core.services.ritual.recaps import Recaps
from core.services.ritual.reminders import Reminders
from core.services.ritual.spot_queue import SpotQueue
from core.services.ritual.voiding import Voiding


def wire(ports: Ports) -> Wiring:
    voiding, reminders = Voiding(ports), Reminders(ports)
    return Wiring(
        cogs=[FlagsCog(Flags(ports), voiding), SpotQueueCog(SpotQueue(ports)), RemindersCog(reminders)],
        each_minute=[voiding.chores, Recaps(ports).chores, reminders.chores],
    )
