import asyncio
import logging
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from threading import Thread

import pytest
import pytest_asyncio
from discord.gateway import DiscordWebSocket
from discord.http import Ratelimit, Route

from bot.cli import main
from bot.settings import Settings
from tests.databases import new_database
from tests.standin.process import Process, environment, running
from tests.standin.server import PATIENCE, StandIn


@dataclass
class Bot:
    discord: StandIn
    process: Process
    url: str


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def bot(tmp_path_factory):
    """One real process for a whole module, since starting it is what costs."""
    folder = tmp_path_factory.mktemp("bot")
    url = new_database(folder)
    async with StandIn.serving() as discord, running(discord, folder, url) as process:
        yield Bot(discord, process, url)


@pytest.fixture
async def discord():
    async with StandIn.serving() as discord:
        yield discord


@pytest.fixture
def croupier(tmp_path, monkeypatch, capsys):
    """Runs the command line in this process. Gives its status, and all that it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("discord.http.Ratelimit", Ratelimit)
    monkeypatch.setattr(Route, "BASE", Route.BASE)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)
    monkeypatch.setattr(logging.getLogger("bot"), "level", logging.NOTSET)

    async def run(discord, url, *arguments, **settings):
        for name in Settings.model_fields:
            monkeypatch.delenv(name.upper(), raising=False)
        for name, value in (environment(discord, tmp_path, url) | settings).items():
            monkeypatch.setenv(name, value)
        # Its own thread, which is not waited for if it hangs.
        done = Future()
        work = partial(_settle, done, partial(main, list(map(str, arguments))))
        Thread(target=work, daemon=True).start()
        status = await asyncio.wait_for(asyncio.wrap_future(done), PATIENCE)
        return status, "".join(capsys.readouterr())

    return run


def _settle(future, function):
    try:
        future.set_result(function())
    except BaseException as error:  # noqa: BLE001 - raised again in the test
        future.set_exception(error)
