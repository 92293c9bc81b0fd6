"""`/privacy`: shows, exports and erases what is kept about the caller, at every table."""

import asyncio
import gzip
import secrets
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from typing import Any, cast

import discord
from msgspec import json
from sqlalchemy import select

from bot.pipeline.recipients import build_dispatch
from bot.pipeline.runner import Runner
from bot.pipeline.session import Session
from bot.store import personal_data, schema
from bot.store.journal import Entry, marker
from bot.store.tables import VersionConflict
from rules.characters.forget_member import characters_of, forget_member
from rules.characters.member_records import MemberRecords
from rules.characters.sheet import sheet
from rules.engine.buttons import handler
from rules.engine.documents import KINDS
from rules.engine.messages import Audience, File, Message, View, Viewer
from rules.engine.refusal import Refusal
from rules.engine.table import Seating, Table
from rules.engine.text import bold, code, count, joined, listing, plain, shorten

_TABLES_SHOWN = 15
_ERASE_WITHIN = 300
_FILE_LIMIT = 8 * 2**20
"""A larger export is compressed, to stay under Discord's 10 MiB."""


def neutral_table(interaction: discord.Interaction) -> int:
    """Where `/privacy` runs: at no group's table, so that none waits for its searches."""
    return 0 if interaction.guild_id else interaction.channel_id or 0


async def show(session: Session) -> None:
    database, user = session.tables.database, session.caller.user
    table_ids = await personal_data.tables_of(database, user)
    reply = session.reply.title("What Croupier keeps about you")
    if table_ids:
        reply.say(
            "Your Discord user id, with what you did at ", count(len(table_ids), "table"), ":"
        )
    else:
        reply.say("No character, macro, seat or result of yours is kept.")
    for table_id in table_ids[:_TABLES_SHOWN]:
        table = await _table(session, table_id)
        kept = [
            "Storyteller" * (user in table.storytellers),
            shorten(listing(each.name for each in characters_of(table, user)), 80),
            count(len(macros), "macro") if (macros := table.member_state(user).macros) else "",
            count(await personal_data.count_entries(database, table_id, user), "command"),
        ]
        reply.say(bold(shorten(_name(table), 80)), ": ", joined(kept))
    if len(table_ids) > _TABLES_SHOWN:
        reply.say(f"And {len(table_ids) - _TABLES_SHOWN} more, which are in the export.")
    reply.note(
        "Croupier reads only the commands and files that you give it, never your chat. ",
        "A table's Storytellers can read its hidden results.",
    )
    application = session.origin.interaction.client.application
    if application and application.privacy_policy_url:
        reply.note("The host's policy: ", code(application.privacy_policy_url))
    reply.offer([_export.button("Export"), _ask.button("Erase", style="danger")])


async def _table(session: Session, table_id: int) -> Table:
    return Table((await session.tables.load(table_id)).documents, session.table.now)


def _name(table: Table) -> str:
    return table.one(Seating).name or "A DM, or a channel with no table set up"


@handler("privacy.export")
async def _export(session: Session) -> None:
    user = session.caller.user
    table_ids = await personal_data.tables_of(session.tables.database, user)
    kept = {"user": str(user), "tables": [await _kept_at(session, each) for each in table_ids]}
    session.reply.title("Your data").files.append(await asyncio.to_thread(_as_file, kept))
    session.reply.note(
        "It leaves out what only Storytellers may see, such as blind rolls. ",
        ["For a sheet that can be imported, use ", code("/character export"), "."],
    )


async def _kept_at(session: Session, table_id: int) -> dict[str, Any]:
    """As a player sees it: whether a seated ST still has their role is known only at the table."""
    database, user = session.tables.database, session.caller.user
    table, viewer = await _table(session, table_id), Viewer(user)
    characters = characters_of(table, user)
    own = {"table_id": table_id, "user_id": user}
    inbox = await database.read(select(schema.letters).filter_by(**own, as_st=False))
    return {
        "id": str(table_id),
        "name": _name(table),
        "storyteller": user in table.storytellers,
        "picked_for_dms": bool(await database.read(select(schema.picks).filter_by(**own))),
        "characters": [_lines(sheet(table, one, viewer).cut(viewer)) for one in characters],
        "records": table.rules.ask(MemberRecords(table, user, characters)),
        "settings": {
            kind: json.decode(stored)
            for kind in sorted(KINDS)
            if (stored := table.encoded(kind, str(user)))
        },
        "inbox": [_lines(json.decode(letter.view, type=View)) for letter in inbox],
        "commands": [
            _command(entry, viewer)
            async for entry in personal_data.entries_of(database, table_id, user)
        ],
    }


def _command(entry: Entry, viewer: Viewer) -> dict[str, Any]:
    is_blind = entry.audience is Audience.BLIND and not entry.revealed
    return {
        "at": datetime.fromtimestamp(entry.at, UTC),
        "command": entry.body.command,
        "channel": str(entry.place_id),
        "number": entry.number,
        "result": [] if is_blind else _lines(entry.body.result.cut(viewer)),
    }


def _lines(view: View) -> list[str]:
    return [plain(text) for _, text in view.lines]


def _as_file(kept: dict[str, Any]) -> File:
    data = json.format(json.encode(kept))
    if len(data) > _FILE_LIMIT:
        return File("my-data.json.gz", gzip.compress(data))
    return File("my-data.json", data)


@handler("privacy.ask")
def _ask(session: Session) -> None:
    message = Message().title("Erase your data at every table, in every server?", tone="dire")
    message.say("Your results, macros and inbox go, and your id is taken out of everyone else's.")
    message.say(
        "Your characters stay, as NPCs with no link to you. To remove one, first use ",
        [code("/character delete"), "."],
    )
    message.say("Where you are a Storyteller, you leave the seat, and the table stays.")
    message.note("There is no undo. Messages already in Discord, and the host's backups, stay.")
    asked_at = int(session.table.now.timestamp())
    message.offer(
        [_erase.button("Erase for good", asked_at, style="danger"), _keep.button("Cancel")]
    )
    session.show_page(message)


@handler("privacy.keep")
def _keep(session: Session) -> None:
    session.show_page(Message().say("Canceled. Nothing changed."))


@handler("privacy.erase")
async def _erase(session: Session, asked_at: str) -> None:
    if session.table.now.timestamp() - int(asked_at) > _ERASE_WITHIN:
        raise Refusal("That question has lapsed. Ask again with ", code("/privacy"), ".")
    runner: Runner = cast(Any, session.origin.interaction.client).runner
    database, user = session.tables.database, session.caller.user
    for table_id in await personal_data.tables_of(database, user, with_mentions=True):
        while not await _erase_at(session, runner, table_id):
            pass
    await runner.catch_up()
    message = Message().say("Erased. Anything that you do from now on is kept afresh.")
    session.show_page(message.note("Messages already sent are still in Discord."))


async def _erase_at(asking: Session, runner: Runner, table_id: int) -> bool:
    """One transaction. False if a command at that table got in first."""
    tables, user, now = asking.tables, asking.caller.user, asking.table.now
    snapshot = await tables.load(table_id)
    origin = replace(asking.origin, table_id=table_id, place=table_id, member=None)
    session = Session(tables, origin, snapshot, asking.chance, now)
    # An interaction's id would tie the entry to the user, and can be in the journal only once.
    stand_in = secrets.randbits(62)
    session.token = f"{stand_in:016x}"
    forget_member(session, user, partial(personal_data.anonymous, user=user))
    entry = marker(
        table_id, snapshot.sequence + 1, -stand_in, snapshot.last_number, int(now.timestamp())
    )
    # The entry does not record them, since they hold what is being erased.
    changes = session.table.changes()
    revisions = runner.trackers.revise(session, changes)
    letters = await personal_data.letters_caused_by(tables.database, table_id, user)
    notices = build_dispatch(session, None).direct_messages
    statements = [
        *revisions.statements,
        *await personal_data.without_own_documents(tables.database, table_id, user),
        *personal_data.forgetting(table_id, user, letters),
        runner.direct_messages.save_statement(table_id, notices),
    ]
    try:
        await tables.save(snapshot, entry, changes, revisions.views, statements)
    except VersionConflict:
        return False
    return True
