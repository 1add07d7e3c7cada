from bot.parts import Wiring
from cogs.drill import DrillCog
from cogs.profile import ProfileCog
from core.services.ports import Ports
from core.services.practice import Practice
from core.services.profiles import Profiles


def wire(ports: Ports) -> Wiring:
    return Wiring(cogs=[DrillCog(Practice(ports)), ProfileCog(Profiles(ports))])
