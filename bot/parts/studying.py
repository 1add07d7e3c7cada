from bot.parts import Wiring
from core.services.ports import Ports


def wire(ports: Ports) -> Wiring:
    return Wiring()
