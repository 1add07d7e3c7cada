import asyncio

from core.errors import StoreUnavailableError, UserError
from core.runtime.batches import LARGEST, Batches


class Doubler:
    def __init__(self):
        self.served = []
        self.batches = Batches(self.serve)

    async def serve(self, subject, numbers):
        self.served.append((subject, list(numbers)))
        await asyncio.sleep(0)
        if subject == "locked":
            raise StoreUnavailableError("locked")
        if min(numbers) < 0:
            raise UserError("negative")
        return [2 * number for number in numbers]

    def ask(self, *requests):
        return asyncio.gather(
            *(self.batches.submit(*request) for request in requests), return_exceptions=True
        )


async def test_requests_share_a_batch_by_subject_and_a_member_waits_for_their_own():
    doubler = Doubler()
    assert await doubler.ask(("a", 1, 10), ("b", 1, 20), ("a", 1, 30), ("a", 2, 40)) == [20, 40, 60, 80]
    assert doubler.served == [("a", [10, 40]), ("b", [20]), ("a", [30])]


async def test_a_crowd_is_served_in_order_in_batches_of_a_bounded_size():
    doubler, crowd = Doubler(), range(2 * LARGEST + 1)
    assert await doubler.ask(*(("a", n, n) for n in crowd)) == [2 * n for n in crowd]
    assert [len(numbers) for _, numbers in doubler.served] == [LARGEST, LARGEST, 1]


async def test_one_members_error_is_theirs_alone():
    first, refused, last = await Doubler().ask(("a", 1, 1), ("a", 2, -1), ("a", 3, 3))
    assert (first, type(refused), last) == (2, UserError, 6)


async def test_a_locked_database_is_waited_for_once():
    doubler = Doubler()
    failures = await doubler.ask(("locked", 1, 1), ("locked", 2, 2))
    assert [type(failure) for failure in failures] == [StoreUnavailableError] * 2
    assert len(doubler.served) == 1


async def test_a_member_who_stops_waiting_holds_nobody_up():
    doubler = Doubler()
    gone, staying = (asyncio.create_task(doubler.batches.submit("a", n, n)) for n in (1, 2))
    await asyncio.sleep(0)
    gone.cancel()
    assert await staying == 4
    assert await doubler.ask(("a", 1, 5)) == [10]
