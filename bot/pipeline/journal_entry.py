"""Builds the journal entry for an action."""

from typing import Literal

import discord

from bot.pipeline.session import Session
from bot.store.journal import Body, Entry
from rules.engine.choices import Choice
from rules.engine.documents import KINDS, Change
from rules.engine.messages import Audience


def entry_for(session: Session, changes: list[Change]) -> Entry:
    origin, snapshot = session.origin, session.snapshot
    if not any(line.text for line in session.result.lines):
        session.hide()
    numbered = session.audience is Audience.TABLE and not session.private_thread
    last_number = snapshot.last_number + numbered
    command = command_name(origin.interaction)
    body = Body(command, session.result, session.chance.seen, facts=session.facts)
    body.record(changes)
    if session.audience is not Audience.TABLE:
        # The result of a sheet edit may hold an NPC's whole sheet.
        body.revealable = session.undoable and not session.is_sheet_edit
        body.named = sorted({character.id for character in session.named})
    return Entry(
        origin.table_id,
        snapshot.sequence + 1,
        origin.interaction.id,
        last_number if numbered else None,
        last_number,
        int(session.table.now.timestamp()),
        session.player_owed_result or session.caller.user,
        session.place,
        session.room,
        session.audience,
        bool(session.result),
        _who_may_undo(session, changes),
        body,
    )


def _who_may_undo(session: Session, changes: list[Change]) -> Literal["never", "st", "own"]:
    kinds = [KINDS[change.kind] for change in changes]
    restorable = any(kind.UNDOABLE and (kind is not Choice or session.result) for kind in kinds)
    if not session.undoable or not (restorable or session.chance.seen):
        return "never"
    return "own" if session.is_sheet_edit and not session.chance.seen else "st"


def command_name(interaction: discord.Interaction) -> str:
    if interaction.type is discord.InteractionType.application_command and interaction.command:
        return f"/{interaction.command.qualified_name}"
    return "a button"
