import pytest

from tests.loopback.installation import ADMIN, Installation
from tests.loopback.server import Telegram


@pytest.fixture
async def telegram():
    server = Telegram()
    await server.start()
    yield server
    await server.stop()
    assert server.violations == []


@pytest.fixture
async def installation(telegram, tmp_path, translator, monkeypatch):
    """A bot that has not been started."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    installation = Installation(telegram, tmp_path, translator)
    yield installation
    await installation.stop()


@pytest.fixture
async def bot(installation):
    await installation.start()
    return installation


@pytest.fixture
def reader(bot):
    return bot.person(10)


@pytest.fixture
def other(bot):
    return bot.person(20)


@pytest.fixture
def admin(bot):
    return bot.person(ADMIN)
