"""Runs every command and button: lock, load, act, commit, and only then send."""

import asyncio
import inspect
import logging
import time
from collections.abc import Awaitable, Callable
from itertools import chain
from typing import NamedTuple, TypeAlias, TypeVar

import discord
from cachetools import LRUCache

from bot.environment import Environment
from bot.pipeline.channels import Channels
from bot.pipeline.direct_messages import DirectMessages
from bot.pipeline.flood_limit import FloodLimit
from bot.pipeline.journal_entry import command_name, entry_for
from bot.pipeline.locks import Locks
from bot.pipeline.notices import Notices
from bot.pipeline.origin import Origin, find_origin, seating_of
from bot.pipeline.past_messages import PastMessages
from bot.pipeline.recipients import Dispatch, build_dispatch, refusal_dispatch
from bot.pipeline.refused_forms import note_opened
from bot.pipeline.responder import Responder
from bot.pipeline.sending import SEND_ERRORS, describe_error, staggered
from bot.pipeline.session import Session
from bot.pipeline.trackers import Revisions, Trackers
from bot.pipeline.unlocked import NotYet
from bot.store.database import Statement
from bot.store.engines import DatabaseUnavailable
from bot.store.journal import Entry
from bot.store.removals import in_server
from bot.store.tables import Redelivered, Tables, VersionConflict
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Config
from rules.engine.table import Seating
from rules.engine.text import FaceStyle, Text, spans

T = TypeVar("T")
Action: TypeAlias = Callable[[Session], Awaitable[T] | T]
_Conclusion: TypeAlias = tuple[Entry | None, Dispatch, Revisions]
"""What a finished action leaves to save and to send."""

_CONTEST_SECONDS = 60
"""How long an action goes on trying while another process keeps moving its table."""
_SEEN_LIMIT = 10_000
BROKEN = "Something went wrong on Croupier's side. Check /history before you try again."
_NO_DATABASE = "Croupier cannot reach its records. In a moment, check /history and try again."
_NO_DISCORD = "Discord did not answer Croupier. Nothing changed: try again."
_NOT_SHOWN = "That is saved, but Croupier could not show all of it. It is in /history."
_OWN_TABLE = "In a DM you are at a table of your own: play your character in its channel."
_STOPPING = "Croupier is restarting. Nothing changed: try again in a moment."
_TOO_FAST = "That is too fast for me. Nothing changed: wait a few seconds."
log = logging.getLogger(__name__)


class _Committed(NamedTuple):
    """An action that has been saved, and what is to be sent for it."""

    session: Session
    dispatch: Dispatch
    revisions: Revisions


class Runner:
    """Runs actions, one at a time for each table."""

    def __init__(self, client: discord.Client, tables: Tables, environment: Environment) -> None:
        self._client = client
        self.tables = tables
        self.emoji: dict[FaceStyle, str] = {}
        """Filled in as Discord is found to have them."""
        self.channels = Channels(client, self.emoji)
        self.direct_messages = DirectMessages(client, tables, self.emoji, environment.defer_after)
        self.trackers = Trackers(client, self.channels, tables.database)
        self._notices = Notices(self.channels, self.direct_messages)
        self._past = PastMessages(client, tables.database)
        self._environment = environment
        self._arriving = Locks()
        self._acting = Locks()
        self._flood = FloodLimit()
        self._seen = LRUCache[int, bool](_SEEN_LIMIT)
        self._in_hand: set[asyncio.Future[None]] = set()
        self._stopping = False

    async def run(
        self, interaction: discord.Interaction, action: Action[None], table_id: int | None = None
    ) -> None:
        # The journal would stop a second delivery too, but not before it could refuse, and
        # that refusal could take the first one's only answer.
        if self._seen.get(interaction.id):
            return
        self._seen[interaction.id] = True
        responder = Responder(interaction, self.channels, self._environment.defer_after)
        done = asyncio.Future[None]()
        self._in_hand.add(done)
        try:
            await self._serve(interaction, action, table_id, responder)
        finally:
            responder.cancel_defer()
            self._in_hand.remove(done)
            done.set_result(None)

    async def catch_up(self) -> None:
        """Send what was saved but has not been sent, as after a crash."""
        await self.direct_messages.deliver_unsent()
        await self.trackers.publish_unsent()

    async def drain(self) -> None:
        """Turn new commands away, and wait until those in hand are answered."""
        self._stopping = True
        while self._in_hand:
            await asyncio.wait(self._in_hand)

    async def _serve(
        self,
        interaction: discord.Interaction,
        action: Action[None],
        table_id: int | None,
        responder: Responder,
    ) -> None:
        try:
            self._admit(interaction)
            # Each queue is joined as the last is left, with nothing awaited between, so that a
            # channel's commands are carried out in the order that they came.
            # A DM's origin takes a request to Discord, for which no other command should wait.
            queue = interaction.channel_id if interaction.guild_id else interaction.id
            async with self._arriving.hold(queue):
                origin = await find_origin(self.tables, interaction, table_id)
            committed = await self._commit(origin, action)
        except Redelivered:
            return
        except Exception as error:  # noqa: BLE001 - whatever it is, the caller gets an answer
            buttons = error.buttons if isinstance(error, Refusal) else []
            text = _error_text(interaction, error)
            await responder.send(refusal_dispatch(text, buttons, table_id or 0))
            return
        await self._send(committed, responder)

    async def _send(self, committed: _Committed, responder: Responder) -> None:
        session, dispatch, revisions = committed
        table_id, dms = dispatch.table_id, dispatch.direct_messages
        steps: list[Awaitable[list[Text] | None]] = [responder.send(dispatch)]
        if dms:
            steps.append(self.direct_messages.deliver(table_id, dms, session.caller.user))
        if revisions.due:
            steps.append(self.trackers.publish(table_id, revisions.due))
        if session.changes or session.marks:
            steps.append(self._past.revise(session))
        guarded = [_after_commit(step) for step in steps]
        problems = await staggered(guarded, self._environment.defer_after)
        for problem in chain(*problems, await _after_commit(self._notices.due(session))):
            await responder.warn(problem)

    def _admit(self, interaction: discord.Interaction) -> None:
        if self._stopping:
            raise Refusal(_STOPPING)
        if not self._flood.admits(interaction.user.id, self._environment.now()):
            raise Refusal(_TOO_FAST)

    async def peek(self, interaction: discord.Interaction, question: Action[T]) -> T:
        """Ask something of a table without queueing and without saving, as autocomplete does."""
        session = await self._open(await find_origin(self.tables, interaction, None))
        outcome = await session.work(question, session)
        return await outcome if inspect.isawaitable(outcome) else outcome

    async def _open(self, origin: Origin) -> Session:
        snapshot = await self.tables.load(origin.table_id)
        return Session(
            self.tables, origin, snapshot, self._environment.chance, self._environment.now()
        )

    async def _commit(self, origin: Origin, action: Action[None]) -> _Committed:
        try:
            while True:
                try:
                    async with self._acting.hold(origin.table_id):
                        return await self._transact(origin, action)
                except NotYet as wanted:
                    await wanted.fetch()
        except Refusal as refusal:
            if origin.is_own_dm:
                refusal.text += spans([" ", _OWN_TABLE])
            raise

    async def _transact(self, origin: Origin, action: Action[None]) -> _Committed:
        deadline = time.monotonic() + _CONTEST_SECONDS
        while time.monotonic() < deadline:
            try:
                return await self._attempt(await self._open(origin), action)
            except VersionConflict:
                # Nobody has seen this attempt's dice, so it can simply be made again.
                continue
        raise Refusal("This table is very busy. Nothing changed: try again.")

    async def _attempt(self, session: Session, action: Action[None]) -> _Committed:
        outcome = await session.work(self._act, session, action)
        if inspect.isawaitable(outcome):
            await outcome
            outcome = await session.work(self._conclude, session)
        note_opened(session)
        entry, outgoing, revisions = outcome
        if entry is not None:
            saved_dms = self.direct_messages.save_statement(
                entry.table_id, outgoing.direct_messages
            )
            also: list[Statement] = [saved_dms, *revisions.statements, *session.statements]
            changed = {change.kind for change in session.changes}
            guild = session.origin.interaction.guild_id
            if entry.sequence == 1 or (Seating.KIND in changed and session.table.keys(Seating)):
                also.append(in_server(self.tables.database, guild, entry.table_id))
            await self.tables.save(session.snapshot, entry, session.changes, revisions.views, also)
            if entry.sequence == 1 or changed & {Seating.KIND, Config.KIND}:
                self._client.dispatch("table_change", seating_of(session.snapshot).guild or guild)
        return _Committed(session, outgoing, revisions)

    def _act(self, session: Session, action: Action[None]) -> Awaitable[None] | _Conclusion:
        """A plain action is concluded at once, so that it takes one trip to a thread."""
        outcome = action(session)
        return outcome if inspect.isawaitable(outcome) else self._conclude(session)

    def _conclude(self, session: Session) -> _Conclusion:
        session.finish()
        changes = session.table.changes()
        if changes and not session.snapshot.documents.get(Seating.KIND):
            session.create_table()
            changes = session.table.changes()
        session.changes = changes
        session.clear_closed_choices()
        revisions = self.trackers.revise(session, changes)
        happened = changes or session.result or session.chance.seen or session.direct_messages
        entry = entry_for(session, changes) if happened or session.statements else None
        return entry, build_dispatch(session, entry), revisions


def _error_text(interaction: discord.Interaction, error: Exception) -> Text:
    if isinstance(error, Refusal):
        return error.text
    if isinstance(error, DatabaseUnavailable):
        log.warning("The database is unavailable: %s", error)
        return _NO_DATABASE
    if isinstance(error, SEND_ERRORS):
        log.warning(
            "%s could not ask Discord: %s", command_name(interaction), describe_error(error)
        )
        return _NO_DISCORD
    log.error("%s failed", command_name(interaction), exc_info=error)
    return BROKEN


async def _after_commit(step: Awaitable[list[Text] | None]) -> list[Text]:
    """What to warn the caller of. The result stands, so one step's failure stops no other."""
    try:
        return await step or []
    except DatabaseUnavailable as error:
        # DMs and trackers are still on record as unsent, and `catch_up` will find them.
        log.warning("The database is unavailable: %s", error)
        return []
    except Exception:
        log.exception("A saved result could not be sent")
        return [_NOT_SHOWN]
