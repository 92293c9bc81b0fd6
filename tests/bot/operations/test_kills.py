"""SIGKILL under load. `KILLS=200 pytest tests/bot/operations/test_kills.py` is the long run."""

import os
import random
import signal
from collections import Counter

from rules.engine.messages import Audience
from tests.databases import new_database
from tests.standin.audit import audit
from tests.standin.process import running
from tests.standin.tables import Table

KILLS = int(os.environ.get("KILLS", "2"))
_ROUNDS_A_TABLE = 10
_COMMANDS = 36


async def load(tables, chance):
    calls = []
    for _ in range(_COMMANDS):
        table = chance.choice(tables)
        member = table.discord.member()
        user, command, options = chance.choice(
            [
                (member, "roll", {"pool": "9"}),
                (member, "roll", {"pool": "9", "secret": "blind", "comment": f"secret {member}"}),
                (member, "character create", {"name": f"Pc {member}"}),
                (table.st, "scene next", {}),
            ]
        )
        calls.append(await table.send(user, command, **options))
    return calls


async def in_a_scene(discord):
    table = await Table.set_up(discord)
    await table.ask(table.st, "scene start")
    await table.ask(table.st, "scene add", name="Thug", count=3)
    return table


async def test_kills_lose_nothing_double_nothing_and_leak_nothing(discord, tmp_path):
    url, chance = new_database(tmp_path), random.Random(8)
    tables, calls = [], []
    for kill in range(KILLS + 1):
        async with running(discord, tmp_path, url) as process:
            # Whether or not it was saved, whatever got no answer arrives a second time.
            for call in calls:
                if call.callback is None:
                    await discord.deliver(call)
            if kill == KILLS:
                await check(discord, url, tables, process)
                break
            if kill % _ROUNDS_A_TABLE == 0:
                tables += [await in_a_scene(discord) for _ in range(3)]
            calls = await load(tables[-3:], chance)
            await answered(discord, calls, chance.randrange(_COMMANDS))
            await process.stop(signal.SIGKILL)
            assert "ERROR" not in process.output


async def answered(discord, calls, count):
    await discord.until(lambda: sum(call.callback is not None for call in calls) >= count)


async def check(discord, url, tables, process):
    for table in tables:
        # This queues behind all that was redelivered.
        await table.ask(table.ana, "roll", pool="1")
        entries = await audit(discord, url, table.channel)
        secrets = [f"secret {e.user_id}" for e in entries if e.audience is Audience.BLIND]
        await receives(discord, table.st, secrets)
        assert not table.showing("secret")
    assert await process.stop() == 0
    assert "ERROR" not in process.output


async def receives(discord, st, secrets):
    def received():
        return Counter(each.text.splitlines()[1].strip("*") for each in discord.dms(st))

    await discord.until(lambda: received().keys() >= set(secrets))
    assert received() == Counter(secrets)
