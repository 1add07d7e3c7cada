from bot.parts import Wiring
from cogs.learn import LearnCog
from core.services.learning import Learning
from core.services.ports import Ports


def wire(ports: Ports) -> Wiring:
    return Wiring(cogs=[LearnCog(Learning(ports))])
