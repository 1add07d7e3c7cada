import logging
import os
import uuid

import pytest

import bot  # noqa: F401  One BLAS thread, set before numpy loads.
from core.db.connect import connect
from core.db.schema import migrate
from core.drills.syllabus import TOPICS
from tests.support.server import open_server

POSTGRES = os.environ.get("RAILBIRD_TEST_POSTGRES")
# Compiling every library afresh would double the time that each child process takes to start.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keeps each file of `tests/core` on one xdist worker, so that what it caches is computed once.

    A test with a `topic` parameter joins the file that is named after that topic, to share its sample.
    """
    for item in items:
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        subject = item.path.stem.removeprefix("test_").replace("_", "-")
        if item.nodeid.startswith("tests/core/"):
            topic = str(parameters.get("topic"))
            item.add_marker(pytest.mark.xdist_group(topic if topic in TOPICS else subject))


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
