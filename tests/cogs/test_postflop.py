import hashlib
import pickle

import pytest

from tests.support.server import labels_of, reply_of, text_of

SPOT = {"board": "Ks8d3c2h", "oop": "88-TT, KQs, 54s", "ip": "AK, QQ, A5s", "pot": "100", "stack": "300"}


@pytest.fixture
def solves(server):
    """The different jobs that the heavy lane was given, told apart as the pool's cache does."""
    workers, results = server.bot.ports.workers, {}

    async def heavy(owner, job, *, cache=False):
        key = hashlib.sha256(pickle.dumps(job)).digest()
        if not (cache and key in results):
            results[key] = pickle.dumps(await workers.quick(owner, job))
        return pickle.loads(results[key])

    workers.heavy = heavy
    return results


async def test_walking_a_line_solves_each_street_once(server, solves):
    reply = await server.slash(server.ann, "postflop", **SPOT, hand="KQs")
    assert "OOP first to act" in text_of(reply)
    reply = await server.click(server.ann, reply, "Show the working")
    assert "Blockers" in text_of(reply)
    for label in ("Bet 75", "Back", "Check", "Bet 33", "Call 33"):
        reply = await server.click(server.ann, reply, label)
    assert "The river is due" in text_of(reply) and len(solves) == 1

    menu = reply.components[1]["components"][0]
    reply = reply_of(
        await server.ann.select(reply, [menu["options"][0]["value"]], custom_id=menu["custom_id"])
    )
    assert "IP bets 33, OOP calls, river A♠" in text_of(reply)
    for label in ("Check", "Back", "Back", "Back"):
        reply = await server.click(server.ann, reply, label)
    assert "Call 33" in labels_of(reply) and len(solves) == 2


async def test_a_lock_keeps_its_player_down_the_line(server, solves):
    reply = await server.slash(server.ann, "postflop", **SPOT, lock="villain never folds")
    reply = await server.click(server.ann, reply, "Bet 75")
    assert "Locked: IP never folds on the turn" in text_of(reply) and len(solves) == 2


async def test_bad_input_never_queues_for_the_solver(server, solves):
    refusal = await server.slash(server.ann, "postflop", **SPOT, action="check, call")
    assert "faces no bet" in refusal.content and not solves
