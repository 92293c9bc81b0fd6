"""`croupier demo`: the practice table in a browser."""

import webbrowser
from pathlib import Path

from bot.practice.player import practice_table
from bot.practice.table import HOME


async def serve(
    ruleset: str, port: int | None, seed: int | None, db: Path | None, *, browse: bool
) -> int:
    async with practice_table(db, seed) as table:
        await table.act(f"st> /table setup rules:{ruleset}")
        seats = [table.server.member(seat) for seat in ("st", "ana", "ben")]
        channel = table.server.channel(HOME)
        async with table.env.preview(channel, viewers=seats, layout="channel", port=port) as page:
            print(page.url, flush=True)
            if browse:
                webbrowser.open(page.url)
            await page.wait_closed()
    return 0
