from bot.parts import Wiring
from cogs.drill import DrillCog
from core.services.ports import Ports
from core.services.practice import Practice


def wire(ports: Ports) -> Wiring:
    return Wiring(cogs=[DrillCog(Practice(ports))])
