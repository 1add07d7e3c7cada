import json

from typer.testing import CliRunner

from bot.cli import app
from core.drills.syllabus import TOPICS


def run(*arguments, typed=None):
    result = CliRunner().invoke(app, arguments, input=typed)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_a_seed_prints_the_same_scenarios_in_the_promised_form():
    command = ("drill", "--topic", "semi-bluff", "--seed", "5", "--json", "--count")
    lines = run(*command, "3").splitlines()
    assert run(*command, "2").splitlines() == lines[:2]
    assert len(set(lines)) == 3

    scenario = json.loads(lines[0])
    assert scenario.keys() >= {
        "id",
        "topic",
        "level",
        "question",
        "assumptions",
        "ev_unit",
        "spot",
        "options",
    }
    assert scenario["id"].startswith("SB-")
    assert scenario["spot"].keys() >= {"hand", "board", "pot", "bet", "stack", "draw"}
    assert scenario["options"][0].keys() == {
        "label",
        "ev",
        "grade",
        "explanation",
        "action",
        "to",
        "frequency",
    }
    assert "**" not in lines[0]


def test_the_terminal_asks_again_after_a_slip_and_keeps_score():
    command = ("drill", "--topic", "m-ratio", "--seed", "1")
    options = json.loads(run(*command, "--json"))["options"]
    best = [option["grade"] for option in options].index("best")

    played = run(*command, typed=f"9\n{best + 1}\nq\n")
    assert "Type the number in brackets" in played
    assert options[best]["explanation"] in played
    assert played.endswith("1 right of 1.\n")


def test_every_topic_is_listed():
    names = [topic["name"] for topic in json.loads(run("topics", "--json"))]
    assert (len(set(names)), names[0], names[-1]) == (len(TOPICS), "hand-rankings", "tournament-stage")


def test_any_count_can_be_asked_for():
    assert run("drill", "--topic", "m-ratio", "--count", "9" * 30, typed="q\n").endswith("0 right of 0.\n")
