"""Checking a table's records against themselves, and against what Discord was sent."""

from collections import Counter

from bot.render.message import for_send
from bot.store.journal import Journal
from bot.store.tables import Tables
from rules.engine.messages import EVERYONE
from tests.databases import opened


async def audit(discord, url, channel):
    """Returns the table's entries, oldest first, if nothing is lost, doubled or changed."""
    async with opened(url) as database:
        journal = Journal(database, channel)
        entries = (await journal.latest(limit=10**6))[::-1]
        changes = [change for entry in entries for change in await journal.changes(entry)]
        stored = (await Tables(database).load(channel)).documents
    assert [entry.sequence for entry in entries] == list(range(1, len(entries) + 1))
    assert len({entry.interaction_id for entry in entries}) == len(entries)

    replayed = {}
    for change in changes:
        assert replayed.get((change.kind, change.key)) == change.before, "an update was lost"
        replayed[change.kind, change.key] = change.after
    assert {key: body for key, body in replayed.items() if body} == {
        (kind, key): body for kind in stored for key, body in stored[kind].items()
    }

    saved = {entry.number: entry for entry in entries if entry.number}
    assert list(saved) == list(range(1, len(saved) + 1))
    shown = [message for message in discord.seen_in(channel) if message.number]
    assert set(Counter(message.number for message in shown).values()) <= {1}, "shown twice"
    for message in shown:
        assert message.number in saved, "a result that was shown is lost"
        kept = for_send(saved[message.number].body.result.cut(EVERYONE), channel)
        assert message.body["content"].startswith(kept["content"])
        for shown_embed, embed in zip(message.body["embeds"], kept["embeds"], strict=False):
            assert shown_embed.get("description", "").startswith(embed.description or "")
    return entries
