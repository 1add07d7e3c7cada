import pytest

from core.runtime import process_state
from core.runtime.events import Event, Events

RAISED, FOLDED = Event(), Event()


async def test_an_event_reaches_its_own_listeners_in_the_order_they_were_added(db):
    events, heard = Events(), []

    def listener(name):
        async def hear(tx, amount):
            heard.append((name, amount))

        return hear

    events.listen(RAISED, listener("first"))
    events.listen(FOLDED, listener("other"))
    events.listen(RAISED, listener("second"))
    await db.write(events.announce, RAISED, 3)
    assert heard == [("first", 3), ("second", 3)]


async def test_a_failing_listener_undoes_the_announcer_and_the_listeners_before_it(db):
    async def fail(tx, name, value):
        raise RuntimeError("broken")

    async def announce(tx):
        await process_state.put(tx, "announcer", "done")
        await events.announce(tx, RAISED, "listener", "done")

    events = Events()
    events.listen(RAISED, process_state.put)
    events.listen(RAISED, fail)
    with pytest.raises(RuntimeError, match="broken"):
        await db.write(announce)
    assert [await db.read(process_state.get, name) for name in ("announcer", "listener")] == [None, None]
