import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SCRIPTS = [f"scripts.{path.stem}" for path in sorted(ROOT.glob("scripts/*.py"))]
# Stops at the moment that numpy would load, which is when BLAS reads its limit.
PROBE = """
import os, sys
def report(event, arguments):
    if event == "import" and arguments[0] == "numpy":
        print(os.environ.get("OPENBLAS_NUM_THREADS"), flush=True)
        os._exit(0)
sys.addaudithook(report)
import {module}, numpy
"""


def printed_by(program, **settings):
    inherited = {name: value for name, value in os.environ.items() if not name.endswith("_THREADS")}
    command = [sys.executable, "-c", program]
    return subprocess.check_output(command, cwd=ROOT, env=inherited | settings, text=True).strip()


@pytest.mark.parametrize("module", ["bot.cli", "benchmarks.__main__", "tests.conftest", *SCRIPTS])
def test_each_of_our_programs_limits_blas_before_numpy_loads(module):
    assert printed_by(PROBE.format(module=module)) == "1"


def test_an_operators_own_limit_stands():
    assert printed_by(PROBE.format(module="bot.cli"), OPENBLAS_NUM_THREADS="3") == "3"


def test_the_public_api_leaves_a_callers_environment_alone():
    program = (
        "import os; before = dict(os.environ)\n"
        "from core.calculators.pushfold import calculate\n"
        "calculate(stacks='10 10'); print(before == os.environ)"
    )
    assert printed_by(program) == "True"
