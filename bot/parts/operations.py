from bot.parts import Wiring
from cogs.privacy import PrivacyCog
from core.services.ports import Ports
from core.services.privacy import Privacy


def wire(ports: Ports) -> Wiring:
    return Wiring(cogs=[PrivacyCog(Privacy(ports))])
