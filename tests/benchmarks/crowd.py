"""200 tables at once, each sending its next roll as soon as the last is answered."""

import asyncio

from tests.benchmarks.rig import FLOOR, POOL, Tally, judge, rig, show

_TABLES = 200
_TURNS = 3


async def main():
    base, ours = Tally(), Tally()
    async with rig(FLOOR) as floor, rig() as croupier:
        for _ in range(_TURNS):
            await rush(floor, base)
            await rush(croupier, ours)
    show("floor", base)
    show(f"/roll {POOL}", ours)
    show("rolls a second", f"{ours.rate:.0f}, and the floor {base.rate:.0f}")
    share, worst = ours.rate / base.rate, max(ours.latencies)
    judge("throughput against the floor", f"{share:.2f} times", "at least 0.5", share >= 0.5)
    judge("slowest acknowledgement", f"{worst:.0f} ms", "under 3,000", worst < 3000)


async def rush(bot, tally):
    tables = [await bot.table() for _ in range(_TABLES)]
    with bot.measuring(tally):
        await asyncio.gather(*(bot.roll(tally, table, table.ana, POOL) for table in tables))
