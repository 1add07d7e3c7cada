from contextlib import AsyncExitStack

import pytest

from tests.wire.trial import open_trial


@pytest.fixture
async def new_trial(tmp_path):
    async with AsyncExitStack() as stack:
        yield lambda **options: stack.enter_async_context(open_trial(tmp_path, **options))
