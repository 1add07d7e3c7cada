import json
import shlex
import subprocess
import sys
from dataclasses import replace

import pytest
import typer
from typer.testing import CliRunner

from bot.cli import calculators, main
from core.calculators.mratio import compute as mratio
from core.calculators.registry import CALCULATORS

BOUNDS = "bluffbounds --bluffs 400 --value 600 --unknown 1,000"


@pytest.fixture
def railbird(monkeypatch, capsys):
    def run(command):
        monkeypatch.setattr(sys, "argv", ["railbird", *shlex.split(command)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return (stopped.value.code, *capsys.readouterr())

    return run


@pytest.mark.parametrize(
    ("command", "key", "value"),
    [
        ("icm --stacks '5000 3000 0' --payouts 50/30/20", "equities", [42.5, 37.5, 20]),
        ("mratio --stack 8500 --blinds 200/400/25 --players 10", "m", 10),
        ("mratio --stack 8250 --blinds 200/400/25", "m", 10),
        ("potodds --pot 100 --bet 50 --outs 9 --street turn", "next_card", 9 / 46),
        (BOUNDS, "upper", 0.7),
        (f"{BOUNDS} --complete", "upper", 0.7),
        (f"{BOUNDS} --complete true", "upper", 0.7),
        (f"{BOUNDS} --complete false", "upper", None),
        (f"{BOUNDS} --complete=False", "upper", None),
        (f"{BOUNDS} --no-complete", "upper", None),
        (f"{BOUNDS} --as-value 100", "upper", 0.65),
    ],
)
def test_json_is_one_object(railbird, command, key, value):
    code, out, err = railbird(f"{command} --json")
    assert (code, err) == (0, "")
    assert json.loads(out)[key] == pytest.approx(value)


def test_stacks_come_from_a_file(railbird, tmp_path):
    path = tmp_path / "día 2.csv"
    path.write_text("name;chips\nann;5000\nbob;3000\ncy;2000\n", encoding="utf-16")
    code, out, _ = railbird(f"icm --file '{path}' --payouts sng --hero bob")
    assert code == 0
    assert "bob’s stack is worth 32.75%" in out


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("icm --stacks '5000 abc 2000' --payouts sng", "abc"),
        ("icm --file no-such-file.csv --payouts sng", "no-such-file.csv"),
        ("mratio --stack -5 --blinds 1/2", "negative"),
        ("potodds --pot 100 --bet 50 --outs many", "many"),
        (f"{BOUNDS} --complete maybe", "maybe"),
        ("icm --file . --payouts sng", "directory"),
        ("mratio --stack 8500", "--blinds"),
        ("mratio --stak 8500", "--stack"),
        ("mratio --stack 8500 --blinds 1/2 extra", "extra"),
        ("mration", "mration"),
        ("drill --count 0", "--count"),
        ("drill --level expert", "beginner, intermediate, advanced"),
    ],
)
def test_bad_input_is_one_line_on_stderr(railbird, command, cause):
    code, out, err = railbird(f"{command} --json")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err


@pytest.mark.parametrize(("command", "status"), [("", 2), ("--help", 0), ("icm --help", 0)])
def test_help_is_still_printed(railbird, command, status):
    code, out, err = railbird(command)
    assert (code, err) == (status, "")
    assert "Usage" in out


def test_a_simple_sum_starts_without_the_engines():
    script = "import sys, bot.cli, core.calculators.mratio.compute; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert not {"numpy", "PIL", "discord", "pydantic", "asyncio"} & set(loaded.stdout.split())


def test_progress_is_drawn_on_stderr_and_leaves_the_json_alone(monkeypatch):
    def halfway(options, progress, plain=mratio.compute):
        progress(0.5)
        return plain(options)

    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(mratio, "compute", halfway)
    monkeypatch.setattr(calculators, "app", typer.Typer())
    calculators.add_command(replace(CALCULATORS["mratio"], shows_progress=True))
    result = CliRunner().invoke(calculators.app, ["--stack", "6000", "--blinds", "200/400", "--json"])
    assert json.loads(result.stdout)["m"] == 10
    assert "50%" in result.stderr
