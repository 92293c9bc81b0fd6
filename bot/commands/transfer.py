"""The parts of importing files and deleting a table that need Discord or the database."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import cast

import discord

from bot.commands.uploads import Link, download, fetch
from bot.pipeline.session import Session
from bot.pipeline.unlocked import unlocked
from bot.store.erasure import erase_statements
from rules.characters.traits import spellings
from rules.engine.buttons import handler, press
from rules.engine.confirmations import confirmation
from rules.engine.context import Context
from rules.engine.documents import KINDS
from rules.engine.messages import Message
from rules.engine.refusal import Refusal
from rules.engine.text import code, fold, user
from rules.importing import house_rules
from rules.importing.characters import import_roster, names_to_look_up
from rules.importing.find_characters import SIZE_LIMIT as CHARACTERS_SIZE_LIMIT
from rules.importing.find_characters import find_characters
from rules.importing.sheet_formats import SheetFormat
from rules.importing.table import ask_to_replace, describe_contents, replace_table, replace_with
from rules.importing.table_file import SIZE_LIMIT, is_large, read_contents
from rules.tables.seating import require_st_or_manager

NAMED_PLAYERS_LIMIT = 40
"""Each name is one request on the gateway, which allows 120 a minute."""
_TIMEOUT_SECONDS = 10
_ERASE_WITHIN = 300


async def answer_button(session: Session, route: str, values: Sequence[str]) -> None:
    if (pending := await session.work(press, session, route, values)) is not None:
        await pending


def import_characters(session: Session, file: discord.Attachment, force: bool) -> None:
    upload, rules = fetch(session, file, CHARACTERS_SIZE_LIMIT), session.table.rules
    roster = find_characters(upload, spellings(rules), rules.provided(SheetFormat).values())
    members = _members(session, names_to_look_up(roster))
    import_roster(session, upload, roster, members, force)


def _members(session: Session, names: list[str]) -> dict[str, int]:
    me = session.origin.member or session.origin.interaction.user
    found = {name: me.id for name in names if _member_named(name, [me])}
    if not (session.caller.is_st and isinstance(me, discord.Member)):
        return found
    if len(names) > NAMED_PLAYERS_LIMIT:
        raise Refusal(
            f"That file names {len(names)} players, and I can look up {NAMED_PLAYERS_LIMIT} at "
            "once. Give their user ids instead, or split the file."
        )
    if not names:
        return found
    return found | unlocked(session, "members", partial(_look_up, me.guild, names))


async def _look_up(guild: discord.Guild, names: list[str]) -> dict[str, int]:
    found = {}
    # A server on another process's shard cannot be asked from here.
    with suppress(TimeoutError, KeyError, RuntimeError):
        async with asyncio.timeout(_TIMEOUT_SECONDS):
            for name in names:
                query = name.removeprefix("@")[:32] or name
                if one := _member_named(
                    name, await guild.query_members(query, limit=100, cache=False)
                ):
                    found[name] = one
    return found


def _member_named(name: str, members: Sequence[discord.Member | discord.User]) -> int | None:
    """The member with that username, or else the only one who goes by it."""
    wanted = fold(name.removeprefix("@"))
    found = [member for member in members if fold(member.name) == wanted] or [
        member for member in members if fold(member.display_name) == wanted
    ]
    return found[0].id if len(found) == 1 else None


def import_table(session: Session, file: discord.Attachment) -> None:
    session.require_st("import a table")
    upload = fetch(session, file, SIZE_LIMIT)
    if is_large(upload):
        ask_to_replace(session, read_contents(upload), _replace_linked, Link.to(file))
    else:
        replace_table(session, upload)


@confirmation("table.import.link", Link)
def _replace_linked(ctx: Context, link: Link) -> None:
    replace_with.run(ctx, read_contents(download(cast(Session, ctx), link)))


def import_rules(session: Session, file: discord.Attachment) -> None:
    session.require_st("import rules")
    house_rules.import_rules(session, fetch(session, file, house_rules.SIZE_LIMIT))


def delete_table(session: Session) -> None:
    require_st_or_manager(session, "delete a table")
    reply = session.reply.title("Erase this table for good?", tone="dire")
    reply.say(describe_contents(session.table) if session.caller.is_st else "")
    reply.say("Every character, scene, rule and result goes, and its channels are set free.")
    reply.note("There is no undo. To keep a copy, use ", code("/table export"), " first.")
    reply.offer(_erase.button("Erase", int(session.table.now.timestamp()), style="danger"))
    reply.offer(_keep.button("Cancel"))


@handler("table.keep")
def _keep(session: Session) -> None:
    session.show_page(Message().say("Canceled. Nothing changed."))


@handler("table.erase")
def _erase(session: Session, asked_at: str) -> None:
    require_st_or_manager(session, "delete a table")
    table = session.table
    # A button left lying about must not erase whatever game has begun here since.
    if table.now.timestamp() - int(asked_at) > _ERASE_WITHIN:
        raise Refusal("That question has lapsed. Ask again with ", code("/table delete"), ".")
    for kind in KINDS.values():
        for key in table.keys(kind):
            table.drop(kind, key)
    table.recompile()
    session.statements += erase_statements(session.origin.table_id, session.snapshot.sequence + 1)
    session.undoable = False
    session.show_page(Message().say("Erased. Messages already sent are still in Discord."))
    session.announce(Message().say(user(session.caller.user), " erased this table."))
