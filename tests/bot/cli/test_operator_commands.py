"""`run` is tried only in ways that must stop before the client is made."""

import os
import re
import socket
import sys
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import discord
import pytest

from bot.cli import main
from bot.settings import Settings
from tests.support.databases import first_format_file, run_sql

TOKEN = "MTIzNDU2Nzg5.not.real"
ROOT = Path(__file__).parents[3]


@pytest.fixture
def railbird(tmp_path, monkeypatch, capsys):
    """Runs the command in an empty home, and returns its exit code and all that it printed."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(("RAILBIRD_", "DISCORD_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setattr("bot.run.Railbird", lambda *_, **__: pytest.fail("it would have connected"))
    monkeypatch.setattr("bot.operations.logs.start_logging", lambda _: None)

    def run(*arguments, **settings):
        monkeypatch.setattr(sys, "argv", ["railbird", *arguments])
        with monkeypatch.context() as scoped, pytest.raises(SystemExit) as stopped:
            for name, value in settings.items():
                scoped.setenv("DISCORD_TOKEN" if name == "token" else f"RAILBIRD_{name.upper()}", str(value))
            main()
        return stopped.value.code, "".join(capsys.readouterr())

    return run


@pytest.fixture
def closed_port():
    """Ours, and not listening."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"token": ""}, "DISCORD_TOKEN is not set"),
        ({"token": "a-client-secret"}, "not a bot token"),
        ({"workers": "many"}, "RAILBIRD_WORKERS"),
        ({"shard_ids": "0,4", "shard_count": 4}, "RAILBIRD_SHARD_COUNT"),
        ({"backup_days": 90}, "RAILBIRD_BACKUP_DAYS"),
        ({"database": "mysql://me:hunter2@db/x"}, "postgresql://"),
        ({"database": "postgresql://me:hunter2/x@127.0.0.1/x"}, "malformed"),
        ({"database": "notes.txt"}, "not a database"),
        ({"database": "notes.txt/railbird.db"}, "Choose a place"),
        ({"database": "folder"}, "Choose a place"),
        ({"database": "newer.db"}, "newer Railbird"),
    ],
)
def test_what_a_restart_cannot_fix_is_one_line_from_run_and_found_by_doctor(
    railbird, tmp_path, settings, complaint
):
    (tmp_path / "notes.txt").write_text("a shopping list" * 20)
    (tmp_path / "folder").mkdir()
    run_sql(first_format_file(tmp_path / "newer.db"), "INSERT INTO schema_migrations VALUES (999)")
    settings = {"token": TOKEN} | settings
    (code, said), (verdict, report) = railbird("run", **settings), railbird("doctor", **settings)
    assert (code, said.count("\n"), verdict) == (78, 1, 1)
    assert complaint in said
    assert complaint in report
    assert "hunter2" not in said + report
    assert TOKEN not in said + report


def test_an_unreachable_server_is_worth_a_restart(railbird, closed_port):
    url = f"postgresql://me:hunter2@127.0.0.1:{closed_port}/x"
    for arguments, expected in ((["run"], 75), (["doctor"], 1), (["backup", "copy.db"], 75)):
        code, said = railbird(*arguments, token=TOKEN, database=url)
        assert code == expected
        assert "Check that the server is up" in said
        assert "hunter2" not in said


def test_doctor_passes_a_fresh_machine_and_creates_nothing(railbird, tmp_path):
    code, report = railbird("doctor", token=TOKEN)
    assert (code, list(tmp_path.iterdir())) == (0, [])
    assert "will be set up on the first run" in report


def test_doctor_reads_the_env_file_and_leaves_an_old_database_as_it_is(railbird, tmp_path):
    file = run_sql(first_format_file(tmp_path / "old.db"), "PRAGMA journal_mode = WAL")
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\nRAILBIRD_DATABASE=old.db\nRAILBIRD_WORKER=3\n")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    code, report = railbird("doctor")
    assert code == 0
    assert f"{file} will be backed up" in report
    assert "Did you mean RAILBIRD_WORKERS?" in report
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_doctor_checks_postgres(railbird, postgres_url):
    assert railbird("doctor", token=TOKEN, database=postgres_url)[0] == 0
    absent = urlsplit(postgres_url)._replace(path="/no_such_database").geturl()
    code, said = railbird("run", token=TOKEN, database=absent)
    assert code == 78
    assert "Create that database" in said


def test_backup_and_restore_from_the_command_line(railbird, tmp_path):
    first_format_file(tmp_path / "old.db")
    assert railbird("backup", "my_*copy*.db", database="old.db")[0] == 0
    assert railbird("backup", "my_*copy*.db", database="old.db") == (
        2,
        "Cannot use the file my_*copy*.db: It exists. Choose another name, or add --force to replace it.\n",
    )
    assert [railbird("restore", "my_*copy*.db", *more)[0] for more in ([], [], ["--force"])] == [0, 2, 0]
    assert railbird("move", "elsewhere.db")[0] == 2


def test_the_invite_asks_for_few_permissions(railbird):
    def asked(*flags):
        code, link = railbird("invite", *flags, token=TOKEN)
        query = parse_qs(urlsplit(link.strip()).query)
        assert (code, query["client_id"]) == (0, ["123456789"])
        return {name for name, held in discord.Permissions(int(query["permissions"][0])) if held}

    assert not [name for name in asked() if name.startswith(("manage", "admin", "mention"))]
    assert {"send_messages", "attach_files"} <= asked()
    assert asked("--roles") - asked() == {"manage_roles"}
    assert railbird("invite")[0] == 78


@pytest.mark.parametrize("page", [".env.example", "docs/hosting.md"])
def test_every_setting_is_documented_and_no_other(page):
    named = set(re.findall(r"RAILBIRD_(\w+)", (ROOT / page).read_text("utf-8")))
    assert named == {name.upper() for name in Settings.model_fields} - {"TOKEN"}
