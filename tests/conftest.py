import logging
import os
import uuid

import pytest

import bot  # noqa: F401  One BLAS thread, set before numpy loads.
from core.db.connect import connect
from core.db.schema import migrate
from tests.support.server import open_server

POSTGRES = os.environ.get("RAILBIRD_TEST_POSTGRES")


@pytest.fixture
async def postgres_url():
    """An empty schema of its own on the server that RAILBIRD_TEST_POSTGRES names."""
    if not POSTGRES:
        pytest.skip("RAILBIRD_TEST_POSTGRES is not set")
    import asyncpg

    schema = f"test_{uuid.uuid4().hex}"
    connection = await asyncpg.connect(POSTGRES)
    await connection.execute(f"CREATE SCHEMA {schema}")
    yield f"{POSTGRES}{'&' if '?' in POSTGRES else '?'}search_path={schema}"
    await connection.execute(f"DROP SCHEMA {schema} CASCADE")
    await connection.close()


@pytest.fixture(params=["sqlite", "postgres"] if POSTGRES else ["sqlite"])
def location(request, tmp_path):
    """Where an empty database is, once for each engine at hand."""
    if request.param == "postgres":
        return request.getfixturevalue("postgres_url")
    return str(tmp_path / "railbird.db")


@pytest.fixture
async def db(location):
    database = await connect(location)
    await migrate(database)
    yield database
    await database.close()


@pytest.fixture
def logged_errors():
    """The bot logs what it cannot handle. A test that expects that must clear this list."""
    records = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = records.append
    logging.getLogger().addHandler(handler)
    yield records
    logging.getLogger().removeHandler(handler)
    assert not records, "\n".join(map(logging.Formatter().format, records))


@pytest.fixture
async def server(location, logged_errors):
    async with open_server(location) as opened:
        yield opened
