"""The real processes' peak memory under one member's worst uploads and export. It needs Linux."""

import asyncio
import base64
import json
import re
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
from aiohttp import web
from aiohttp.test_utils import TestServer

from benchmarks.review import called_shove
from benchmarks.timing import Result
from benchmarks.traffic import running
from core.answers.store.allowances import MOST_ANSWERS
from core.db.connect import PATIENT_SECONDS, connected
from core.db.database import Tx
from core.features.betlog.rules.bets import MAX_ID, MAX_NOTE
from core.features.betlog.rules.records import MOST_BETS, MOST_RECORDS
from core.parsing.decoding import MOST_BYTES
from tests.wire import payloads
from tests.wire.trial import Trial
from tests.wire.world import Interaction, Json, text_of, title_of

MEMBER = 100
ABOVE_IDLE_MB = 100
_ATTACHMENT, _COMMAND = 11, 2


def _filled(line: str, start: str = "") -> bytes:
    return start.encode() + line.encode() * ((MOST_BYTES - 100) // len(line.encode()))


def _files() -> dict[str, bytes]:
    rng = np.random.default_rng(1)
    players = "".join(f"Player {n},{1000 + n},{'x' * 5200}\n" for n in range(2000))
    return {
        "field": f"Name,Chips,Notes\n{players}".encode(),
        "cells": _filled("12," * 39 + "12\n"),
        "rows": _filled("ann " * 24 + ",1000\n"),
        "line": _filled("12,"),
        # One character outside the BMP makes Python hold the whole text at four bytes each.
        "wide": _filled("ann " * 24 + ",1000\r\n", start="🂡,1\r\n"),
        "hands": "".join(called_shove(rng, n, 9) for n in range(8000))
        .replace("Dealt to", "Shown to")
        .encode()[:MOST_BYTES],
    }


def _status_mb(pid: int, field: str) -> float:
    found = re.search(rf"{field}:\s*(\d+) kB", Path(f"/proc/{pid}/status").read_text())
    assert found
    return int(found[1]) * 1024 / 10**6


def _start_peaks_afresh(pids: list[int]) -> None:
    for pid in pids:
        Path(f"/proc/{pid}/clear_refs").write_text("5")


async def _upload(trial: Trial, command: str, url: str, size: int, **options: str) -> Json:
    data = payloads.command(command, {**options})
    given = data["options"][0]["options"] if " " in command else data["options"]
    given.append({"name": "file", "type": _ATTACHMENT, "value": "1"})
    file = {"id": "1", "filename": "upload.txt", "size": size, "url": url, "proxy_url": url}
    data["resolved"]["attachments"] = {"1": file}
    interaction = await trial._interact(trial.guilds[0], MEMBER, _COMMAND, data, {})
    await trial.until(lambda: any("…" not in text_of(r) + title_of(r) for r in interaction.replies), 300)
    assert "went wrong" not in text_of(interaction.replies[-1]), trial.bots[0].log
    return interaction.replies[-1]


async def _fill_every_allowance(tx: Tx, old_file: bytes) -> None:
    """Full bet logs of random text, every answer, and whole files from the first release."""
    random = Random(1)
    spot = await tx.value("SELECT scenario_id FROM postings WHERE member_id = ?", MEMBER)
    await tx.run_many(
        "INSERT INTO bet_records VALUES (?, ?, ?, ?, '', '', '', '', '', '', '', 1, 0, 1)",
        [(n, MEMBER, str(n), str(n)) for n in range(MOST_RECORDS)],
    )
    await tx.run_many(
        "INSERT INTO logged_bets VALUES (?, ?, ?, 'bluff', NULL, 'shown', 'Ah Kh', ?)",
        (
            (record, n, random.randbytes(MAX_ID // 2).hex(), random.randbytes(MAX_NOTE // 2).hex())
            for record in range(MOST_RECORDS)
            for n in range(MOST_BETS)
        ),
    )
    answers = range(1, MOST_ANSWERS)
    sql = "INSERT INTO postings VALUES (?, 'drill', ?, NULL, ?, 1, NULL)"
    await tx.run_many(sql, ((n, spot, MEMBER) for n in answers))
    sql = "INSERT INTO attempts VALUES (?, ?, 0, 'best', 100, 0, NULL, 1)"
    await tx.run_many(sql, ((n, MEMBER) for n in answers))
    options = json.dumps({"payouts": "50/30/20", "file": {"base64": base64.b64encode(old_file).decode()}})
    await tx.run_many(
        "INSERT INTO calculations VALUES (?, ?, 'icm', ?, 1)", [(n, MEMBER, options) for n in range(5)]
    )


def _is_all_sent(export: Interaction) -> bool:
    if not export.replies:
        return False
    parts = re.search(r"in (\d+) zipped parts", text_of(export.replies[0]))
    assert parts, export.replies
    return len(export.replies) == int(parts[1])


async def measure() -> list[Result]:
    files = _files()

    async def serve(request: web.Request) -> web.Response:
        return web.Response(body=files[request.match_info["name"]])

    app = web.Application()
    app.router.add_get("/{name}", serve)
    async with running() as trial, TestServer(app, host="127.0.0.1") as store:

        async def upload(command: str, names: str, **options: str) -> None:
            for name in names.split():
                url = str(store.make_url(f"/{name}"))
                reply = await _upload(trial, command, url, len(files[name]), **options)
                assert bool(title_of(reply)) == (name == "field") or name == "hands", reply

        async def export() -> None:
            async with connected(trial.database, PATIENT_SECONDS) as db:
                await db.write(_fill_every_allowance, files["field"])
            await trial.until(
                partial(_is_all_sent, await trial.slash(trial.guilds[0], MEMBER, "privacy export")), 300
            )

        jobs: dict[str, Callable[[], Awaitable[None]]] = {
            "`/icm`, 2,000 players in 10 MiB, 5 times": partial(
                upload, "icm", "field " * 5, payouts="50/30/20"
            ),
            "`/icm`, 10 MiB files to refuse": partial(upload, "icm", "cells rows line", payouts="50/30/20"),
            "`/betlog import`, the same": partial(upload, "betlog import", "cells rows line"),
            "`/icm`, 10 MiB with an emoji, to refuse": partial(upload, "icm", "wide", payouts="50/30/20"),
            "`/review`, 10 MiB of hands": partial(upload, "review", "hands"),
            "`/privacy export`, full bet logs and answers": export,
        }
        bot = trial.bots[0]
        await trial.until(lambda: "workers are warm" in bot.log)
        await trial.ask(trial.guilds[0], "drill", MEMBER)
        pids = [bot.process.pid, *(child.pid for child in bot.process.children())]
        idle = {pid: _status_mb(pid, "VmRSS") for pid in pids}
        results = []
        for name, job in jobs.items():
            _start_peaks_afresh(pids)
            await job()
            own, *workers = (_status_mb(pid, "VmHWM") - idle[pid] for pid in pids)
            figure = f"the bot {own:+.0f} MB, a worker {max(workers):+.0f} MB"
            target = f"the bot within {ABOVE_IDLE_MB} MB of idle"
            results.append(Result(name, figure, target=target, met=own < ABOVE_IDLE_MB))
    return results


def run() -> list[Result]:
    return asyncio.run(measure())
