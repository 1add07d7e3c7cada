import json
import zipfile

import pytest
from typer.testing import CliRunner

from bot.cli import app
from core.errors import UserError
from tests.support.histories import GG_TOURNAMENT, PHH, POKERNOW, STARS_CASH, STARS_TOURNAMENT


def run(*arguments, **options):
    return CliRunner().invoke(app, ["review", *map(str, arguments)], **options)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "a.txt").write_text(STARS_TOURNAMENT + STARS_CASH[:300], encoding="utf-16")
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    (tmp_path / "later").mkdir()
    with zipfile.ZipFile(tmp_path / "later" / "b.zip", "w") as archive:
        archive.writestr("log.csv", POKERNOW)
        archive.writestr("gg.txt", GG_TOURNAMENT)
        archive.writestr("c.phh", PHH)
    return tmp_path


def test_json_lists_the_hands_of_folders_and_zips_and_what_was_skipped(folder):
    output = json.loads(run(folder, "--json", "--payouts", "50/30/20").stdout)
    first = output["hands"][0]
    assert [hand["id"] for hand in output["hands"]] == ["9001", "bb22", "aa11", "TM9004", "9005"]
    assert {key: first[key] for key in ("stacks", "small_blind", "big_blind", "antes", "hero_cards")} == {
        "stacks": [4200, 1800, 950, 2050],
        "small_blind": 100,
        "big_blind": 200,
        "antes": 100,
        "hero_cards": ["Ah", "Qh"],
    }
    assert [(each["action"], each["grade"], each["model"]) for each in first["decisions"]] == [
        ("call", "best", "ICM")
    ]
    decisions = [each for hand in output["hands"] for each in hand["decisions"]]
    assert output["decisions"] == len(decisions)
    assert output["graded"] == sum(each["grade"] is not None for each in decisions) > 0
    assert [(each["id"], each["reason"]) for each in output["skipped"]] == [
        ("9002", "The hand is cut off before its end.")
    ]


def test_the_summary_goes_to_stdout_and_the_progress_bar_to_stderr(folder):
    result = run(folder, "--hero", "wren", env={"TTY_COMPATIBLE": "1", "TERM": "xterm"})
    assert result.stdout.startswith("Review of 5 hands")
    assert "Grading" in result.stderr
    assert "5/5" in result.stderr


def test_with_no_minutes_every_hand_is_described_and_none_is_graded(folder):
    output = json.loads(run(folder, "--json", "--minutes", "0").stdout)
    assert (len(output["hands"]), output["graded"]) == (5, 0)
    assert output["hands"][0]["decisions"][0]["not_graded"] == "the review stopped before it"


def test_a_file_whose_only_hand_is_skipped_still_lists_it(tmp_path):
    (tmp_path / "plo.txt").write_text(STARS_CASH.replace("Hold'em No", "Omaha Pot"), encoding="utf-8")
    output = json.loads(run(tmp_path, "--json").stdout)
    assert (output["hands"], len(output["skipped"])) == ([], 1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.txt"], "not a file or a folder"),
        (["notes.txt"], "No hand was found"),
        (["a.txt", "--hero", "robin"], "Nobody in these hands"),
        (["a.txt", "--bounties", "lots"], "In `bounties`"),
        (["a.txt", "--others", "5000"], "Give `payouts` too"),
    ],
)
def test_bad_input_prints_nothing_to_stdout(folder, arguments, message):
    (folder / "notes.txt").write_text("dear diary")
    result = run(folder / arguments[0], *arguments[1:], "--json")
    assert isinstance(result.exception, UserError)
    assert message in str(result.exception)
    assert result.stdout == ""
