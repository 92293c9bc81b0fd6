"""The one path of every command and button: lock, load, act, commit, and only then send."""

import inspect
import logging
from collections.abc import Awaitable, Callable
from typing import Literal, TypeAlias, TypeVar

import discord

from bot import dispatch
from bot.dispatch import Dispatch
from bot.locks import Locks
from bot.mail import Mail
from bot.reception import Origin, receive
from bot.responder import Responder
from bot.session import Session
from bot.store.journal import Body, Entry
from bot.store.tables import Overtaken, Redelivered, Tables
from bot.trackers import Revisions, Trackers
from bot.world import World
from rules.engine.choices import Choice
from rules.engine.documents import KINDS, Change
from rules.engine.messages import Audience
from rules.engine.refusal import Refusal

T = TypeVar("T")
Action: TypeAlias = Callable[[Session], Awaitable[T] | T]

_ATTEMPTS = 20
_BROKEN = "Something went wrong on Croupier's side. Check /history before you try again."
log = logging.getLogger(__name__)


class Runner:
    def __init__(self, client: discord.Client, tables: Tables, world: World) -> None:
        self.tables = tables
        self.mail = Mail(client, tables)
        self.trackers = Trackers(client, tables.database)
        self._world = world
        self._acting = Locks()
        self._sending = Locks()

    async def run(
        self, interaction: discord.Interaction, action: Action[None], table_id: int | None = None
    ) -> None:
        responder = Responder(interaction, self._world.patience)
        try:
            origin = await receive(self.tables, interaction, table_id)
            async with self._acting.hold(origin.table_id):
                outgoing, revisions = await self._transact(origin, action)
        except Redelivered:
            responder.stand_down()
            return
        except Refusal as refusal:
            await responder.send(dispatch.refusal(refusal.text))
            return
        except Exception:
            log.exception("%s failed", _command(interaction))
            await responder.send(dispatch.refusal(_BROKEN))
            return
        # Nothing is awaited between the two locks, so results go out in the order they were saved.
        async with self._sending.hold(interaction.channel_id):
            await responder.send(outgoing)
        problems = await self.mail.deliver(origin.table_id, outgoing.envelopes, interaction.user.id)
        problems += await self.trackers.publish(origin.table_id, revisions.due)
        for problem in problems:
            await responder.send(dispatch.refusal(problem))

    async def peek(
        self, interaction: discord.Interaction, question: Action[T], table_id: int | None = None
    ) -> T:
        """Ask something of a table without queueing and without saving, as autocomplete does."""
        session = await self._open(await receive(self.tables, interaction, table_id))
        return await _perform(question, session)

    async def _open(self, origin: Origin) -> Session:
        snapshot = await self.tables.load(origin.table_id)
        return Session(self.tables, origin, snapshot, self._world.chance, self._world.now())

    async def _transact(self, origin: Origin, action: Action[None]) -> tuple[Dispatch, Revisions]:
        for _ in range(_ATTEMPTS):
            try:
                return await self._attempt(await self._open(origin), action)
            except Overtaken:
                # Nobody has seen this attempt's dice, so it can simply be made again.
                continue
        raise Refusal("This table is very busy. Nothing changed: try again.")

    async def _attempt(self, session: Session, action: Action[None]) -> tuple[Dispatch, Revisions]:
        await _perform(action, session)
        session.finish()
        if session.table.changes():
            session.take_root()
        changes = session.table.changes()
        revisions = self.trackers.revise(session, changes)
        happened = changes or session.result or session.chance.seen or session.letters
        entry = _entry(session, changes) if happened or session.statements else None
        outgoing = dispatch.cut(session, entry)
        if entry is not None:
            letters = self.mail.posting(entry.table_id, outgoing.envelopes)
            also = [*session.statements, *letters, *revisions.statements]
            await self.tables.save(session.snapshot, entry, revisions.views, also)
        return outgoing, revisions


async def _perform(action: Action[T], session: Session) -> T:
    outcome = action(session)
    return await outcome if inspect.isawaitable(outcome) else outcome


def _entry(session: Session, changes: list[Change]) -> Entry:
    origin, snapshot = session.origin, session.snapshot
    if not any(line.text for line in session.result.lines):
        session.hide()
    numbered = session.audience is Audience.TABLE and not origin.in_private_thread
    last_number = snapshot.last_number + numbered
    return Entry(
        origin.table_id,
        snapshot.sequence + 1,
        origin.interaction.id,
        last_number if numbered else None,
        last_number,
        int(session.table.now.timestamp()),
        session.caller.user,
        session.place,
        session.room,
        session.audience,
        bool(session.result),
        _who_may_undo(session, changes),
        Body(
            _command(origin.interaction),
            session.result,
            session.chance.seen,
            changes,
            session.facts,
        ),
    )


def _who_may_undo(session: Session, changes: list[Change]) -> Literal["never", "st", "own"]:
    kinds = [KINDS[change.kind] for change in changes]
    restorable = any(kind.UNDOABLE and kind is not Choice for kind in kinds)
    if not session.undoable or not (restorable or session.chance.seen):
        return "never"
    return "own" if session.is_sheet_edit and not session.chance.seen else "st"


def _command(interaction: discord.Interaction) -> str:
    if interaction.type is discord.InteractionType.application_command and interaction.command:
        return f"/{interaction.command.qualified_name}"
    return "a button"
