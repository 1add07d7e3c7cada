import json
import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from bot.cli import app


@pytest.mark.parametrize(
    ("command", "key", "value"),
    [
        ("equity --hands AsKsvsQhQd --board Js7s2s3c4c --dead 5c", "equities", [1, 0]),
        ("range --hands AJo+", "combos", 36),
        ("outs --hand KcJd --board AsTh5d --against AhAd", "outs", ["Qs", "Qh", "Qd", "Qc"]),
        ("showdown --hands AsKsvsQhQd --board Js7s2s3c4c --bets 100/300", "winnings", [200, 200]),
    ],
)
def test_each_command_prints_text_or_json(command, key, value):
    text, data = (CliRunner().invoke(app, [*command.split(), *flag]) for flag in ([], ["--json"]))
    assert (text.exit_code, data.exit_code) == (0, 0)
    assert json.loads(data.stdout)[key] == value
    assert command.split()[0] in text.stdout.splitlines()[0].lower()


def test_bad_input_exits_with_2_and_one_message():
    command = [sys.executable, "-m", "bot", "equity", "--hands", "AsKs vs ZZ"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.startswith("I can't read ZZ")


def test_suits_are_printed_whatever_the_code_page():
    command = [sys.executable, "-m", "bot", "outs", "--hand", "8d7d", "--board", "9d6d2c"]
    windows = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    assert "8♦" in subprocess.run(command, capture_output=True, env=windows, check=True).stdout.decode()
