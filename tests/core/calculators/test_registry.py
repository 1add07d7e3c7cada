import inspect
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import core.calculators
from core.calculators.registry import CALCULATORS

RELEASED = {
    "icm": "payouts stacks=None file=None hero=None",
    "mratio": "stack blinds players=9",
    "pushfold": "stacks blinds=0.5/1 payouts=None others=None hand=None seat=None against=None lock=None",
    "potodds": "pot bet outs=None street=None stack=None hand=None board=None",
    "bluffbounds": "bluffs value unknown complete=True as_bluffs=0 as_value=0",
    "equity": "hands board=None dead=None game=holdem",
    "range": "hands",
    "outs": "hand board against=None",
    "showdown": "hands board=None game=holdem bets=None",
}


@pytest.mark.parametrize("name", RELEASED)
def test_calculate_keeps_its_released_keywords_and_can_be_sent_to_another_process(name):
    calculate, promised = CALCULATORS[name].load().calculate, RELEASED[name].split()
    parameters = inspect.signature(calculate).parameters.values()
    offered = [p.name if p.default is p.empty else f"{p.name}={p.default}" for p in parameters]
    assert offered[: len(promised)] == promised
    assert pickle.loads(pickle.dumps(calculate)) is calculate


def test_every_calculator_package_is_registered():
    packages = Path(core.calculators.__file__).parent.glob("*/compute.py")
    assert {path.parent.name for path in packages} == set(CALCULATORS)


async def test_discord_shows_every_description_whole(server):
    for name, calculator in CALCULATORS.items():
        command = server.bot.tree.get_command(name)
        assert calculator.summary == f"{command.description}."
        for parameter in command.parameters:
            assert parameter.description.startswith(calculator.options[parameter.name].help)
            assert len(parameter.description) <= 100


def test_reading_every_declaration_loads_no_engine():
    script = (
        "import sys; from core.calculators.registry import CALCULATORS;"
        "[each.options for each in CALCULATORS.values()]; print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert not {"numpy", "numba", "PIL", "pydantic"} & set(loaded.stdout.split())
