import asyncio

from core.errors import StoreUnavailableError, UserError
from core.runtime.batches import LARGEST, Batches


class Doubler:
    def __init__(self):
        self.served = []
        self.batches = Batches(self.serve)

    async def serve(self, numbers):
        self.served.append(list(numbers))
        await asyncio.sleep(0)
        if "locked" in numbers:
            raise StoreUnavailableError("locked")
        if min(numbers) < 0:
            raise UserError("negative")
        return [2 * number for number in numbers]

    def ask(self, *requests):
        return asyncio.gather(
            *(self.batches.submit(*request) for request in requests), return_exceptions=True
        )


async def test_requests_share_a_batch_and_a_member_waits_for_their_own():
    doubler = Doubler()
    assert await doubler.ask((1, 10), (1, 20), (1, 30), (2, 40)) == [20, 40, 60, 80]
    assert doubler.served == [[10, 40], [20], [30]]


async def test_a_crowd_is_served_in_order_in_batches_of_a_bounded_size():
    doubler, crowd = Doubler(), range(2 * LARGEST + 1)
    assert await doubler.ask(*((n, n) for n in crowd)) == [2 * n for n in crowd]
    assert list(map(len, doubler.served)) == [LARGEST, LARGEST, 1]


async def test_one_members_error_is_theirs_alone_and_is_found_by_halving():
    doubler = Doubler()
    results = await doubler.ask(*((n, -1 if n == 7 else n) for n in range(32)))
    assert isinstance(results.pop(7), UserError)
    assert results == [2 * n for n in range(32) if n != 7]
    assert len(doubler.served) == 1 + 2 * 5


async def test_a_locked_database_is_waited_for_once():
    doubler = Doubler()
    failures = await doubler.ask((1, "locked"), (2, "locked"))
    assert [type(failure) for failure in failures] == [StoreUnavailableError] * 2
    assert len(doubler.served) == 1


async def test_a_member_who_stops_waiting_holds_nobody_up():
    doubler = Doubler()
    gone, staying = (asyncio.create_task(doubler.batches.submit(n, n)) for n in (1, 2))
    await asyncio.sleep(0)
    gone.cancel()
    assert await staying == 4
    assert await doubler.ask((1, 5)) == [10]
