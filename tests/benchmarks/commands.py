"""What a roll and an attack cost, one at a time. Turns alternate, so that noise falls on all."""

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
    """Each of 20 strikes one of the others. Returns how often the tracker was edited."""
    table = await Table.set_up(bot.discord)
    await table.ask(table.st, "scene start")
    await table.ask(table.st, "scene add", name="Thug", count=_SIDE, traits=SHEET)
    pairs = [(f"Hero {number}", f"Thug {number}") for number in range(1, _SIDE + 1)]
    for hero, _ in pairs:
        player = bot.discord.member()
        await table.ask(player, "character create", name=hero, traits=SHEET)
        await table.ask(player, "scene join")
    await table.tracker_shows(pairs[-1][0])
    (tracker,) = table.trackers
    before = tracker.edits
    with bot.measuring(tally):
        for who, target in [*pairs, *(pair[::-1] for pair in pairs)]:
            edits = tracker.edits
            call = await table.ask(table.st, "attack", who=who, target=target)
            tally.add(call)
            if " hits " in call.text:
                # Otherwise one edit could serve several attacks.
                await bot.discord.until(lambda edits=edits: tracker.edits > edits)
    return tracker.edits - before
