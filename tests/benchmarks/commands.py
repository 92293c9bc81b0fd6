"""What a roll and an attack cost, one at a time. Turns alternate, so that noise falls on all."""

import re

from tests.benchmarks.rig import FLOOR, POOL, SHEET, Tally, judge, rig, show
from tests.standin.tables import Table

_TURNS = 20
_SIDE = 10


async def main():
    base, plain, sheet, attack = Tally(), Tally(), Tally(), Tally()
    async with rig(FLOOR) as floor, rig() as croupier:
        await turn(floor, croupier, *(Tally() for _ in range(4)))  # To warm up.
        edits = 0
        for _ in range(_TURNS):
            edits += await turn(floor, croupier, base, plain, sheet, attack)
    show("floor", base)
    show("/roll 7", plain)
    show(f"/roll {POOL}", sheet)
    show("/attack in a scene of 20", attack)
    show("attacks that edited the tracker", f"{edits} of {len(attack.latencies)}")
    ratio = max(plain.cpu, sheet.cpu) / base.cpu
    judge("/roll against the floor", f"{ratio:.2f} times", "at most 2.5", ratio <= 2.5)
    ratio = attack.cpu / base.cpu
    judge("/attack against the floor", f"{ratio:.2f} times", "at most 6", ratio <= 6)


async def turn(floor, croupier, base, plain, sheet, attack):
    await rolls(floor, base, "7")
    await rolls(croupier, plain, "7")
    await rolls(croupier, sheet, POOL)
    return await attacks(croupier, attack)


async def rolls(bot, tally, pool):
    tables = [await bot.table() for _ in range(4)]
    with bot.measuring(tally):
        for table in tables:
            await bot.roll(tally, table, table.ana, pool)


async def attacks(bot, tally):
    """A round in which each of 20 attacks in turn. Returns how many of them edited the tracker."""
    table = await Table.set_up(bot.discord)
    await table.ask(table.st, "scene start")
    await table.ask(table.st, "scene add", name="Thug", count=_SIDE, traits=SHEET)
    players = {f"Hero {number}": bot.discord.member() for number in range(1, _SIDE + 1)}
    for hero, player in players.items():
        await table.ask(player, "character create", name=hero, traits=SHEET)
        await table.ask(player, "scene join")
        await table.tracker_shows(hero)
    (tracker,), edited = table.trackers, 0
    for _ in range(_SIDE * 2):
        side, number = re.search(r"▶ (\w+) (\d+)", tracker.text).groups()
        member = players.get(f"{side} {number}", table.st)
        target, edits = f"{'Hero' if side == 'Thug' else 'Thug'} {number}", tracker.edits
        with bot.measuring(tally):
            call = await table.ask(member, "attack", target=target)
            tally.add(call)
            if " hits " in call.text:
                await changed(table, tracker, edits)
            await bot.idle()
        edited, edits = edited + (tracker.edits > edits), tracker.edits
        await table.ask(member, "scene next")
        await changed(table, tracker, edits)
        await bot.idle()
    return edited


async def changed(table, tracker, edits):
    await table.discord.until(lambda: tracker.edits > edits)
