"""`/undo`: putting back what the journal says was there before."""

from sqlalchemy import ColumnElement

from bot.history import listed
from bot.session import Session
from bot.store.journal import Entry, row
from rules.characters.roster import part_kinds
from rules.engine.buttons import handler
from rules.engine.character import Character
from rules.engine.choices import Choice
from rules.engine.context import Undone
from rules.engine.documents import KINDS, Change
from rules.engine.messages import EVERYONE, Audience, Message
from rules.engine.refusal import Refusal
from rules.engine.table import Table
from rules.engine.text import code, count

MOST_AT_ONCE = 100
_STANDING = (row.undo != "never", ~row.undone)


async def undo(session: Session, to: str | None) -> None:
    if to:
        await _preview(session, to)
    elif session.caller.is_st:
        entry = await session.journal.last(*_STANDING, *_here(session))
        if entry is None:
            raise Refusal("There is nothing to undo here.")
        _take_back(session, [entry])
    else:
        _take_back(session, [await _own_last_edit(session)])


def _here(session: Session) -> list[ColumnElement[bool]]:
    """Each channel and thread undoes its own play. An ST's DM reaches all of them."""
    return [] if session.caller.in_dm else [row.place_id == session.place]


async def _own_last_edit(session: Session) -> Entry:
    mine = row.user_id == session.caller.user
    entry = await session.journal.last(*_STANDING, mine)
    if entry is None or entry.undo != "own":
        raise Refusal(
            "You can undo only a sheet edit, and only if it is the last thing you did. "
            "A Storyteller can take back anything else."
        )
    if session.table.config.locked:
        raise Refusal("Sheets are locked at this table, so a Storyteller has to undo that.")
    return entry


async def _since(session: Session, sequence: int) -> list[Entry]:
    where = [*_STANDING, *_here(session), row.sequence > sequence]
    entries = await session.journal.latest(*where, limit=MOST_AT_ONCE + 1)
    if not entries:
        raise Refusal("Nothing that can be undone has happened here since then.")
    if len(entries) > MOST_AT_ONCE:
        raise Refusal(f"That is too far back: the limit is {MOST_AT_ONCE} results at once.")
    return entries


async def _preview(session: Session, to: str) -> None:
    session.require_st("undo back to a result")
    kept = await session.entry(to)
    entries = await _since(session, kept.sequence)
    _restore(session.table.fork(), entries)
    viewer = session.caller.viewer
    session.reply.title(f"Take back {count(len(entries), 'result')}?")
    for entry in entries:
        session.reply.say(listed(entry, viewer))
    session.reply.note("This stays: ", listed(kept, viewer))
    button = _confirm.button("Undo them", kept.sequence, entries[0].sequence, style="danger")
    session.reply.offer(button)


@handler("undo")
async def _confirm(session: Session, kept: str, newest: str) -> None:
    session.require_st("undo back to a result")
    entries = await _since(session, int(kept))
    if entries[0].sequence != int(newest):
        raise Refusal("The table has moved on since that preview. Ask for a new one.")
    session.spent_route = _confirm.name
    _take_back(session, entries)


def _restorable(entry: Entry) -> list[Change]:
    return [change for change in entry.body.changes if KINDS[change.kind].UNDOABLE]


def _restore(table: Table, entries: list[Entry]) -> None:
    unmade = []
    for entry in entries:
        for change in _restorable(entry):
            # A choice that has since been cancelled or has lapsed is no reason to refuse.
            if change.kind != Choice.KIND and not table.holds(
                change.kind, change.key, change.after
            ):
                raise Refusal(
                    "That cannot be undone: something later changed the same things. ",
                    ["A Storyteller can correct a hit with ", code("/fix")],
                    [", and a sheet with ", code("/character set"), "."],
                )
            table.restore(change.kind, change.key, change.before)
            # Taking a character's creation back must not strand what has happened to them since.
            if change.kind == Character.KIND and change.before is None:
                unmade.append(change.key)
    if any(table.encoded(kind.KIND, key) for key in unmade for kind in part_kinds()):
        raise Refusal("That character has been in play since. Use ", code("/character delete"), ".")
    table.recompile()


def _take_back(session: Session, entries: list[Entry]) -> None:
    _restore(session.table, entries)
    session.undoable = False
    session.statements.append(session.journal.mark([e.sequence for e in entries], undone=True))
    rooms = (0, *(session.origin.rooms or ()))
    public = [e for e in entries if e.audience is Audience.TABLE and e.room_id in rooms]
    if not public:
        session.hide()
    session.result.title("Undone")
    for entry in entries:
        own = listed(entry, session.caller.viewer)
        seen = listed(entry, EVERYONE) if entry in public else ""
        session.result.secret(own, seen, reader=session.caller.user)
    if public and session.caller.in_dm:
        session.announce(Message(list(session.result.lines)), public[0].place_id)
    _offer_reopened(session, entries)
    session.table.rules.emit(Undone(session, [c for entry in entries for c in entry.body.changes]))


def _offer_reopened(session: Session, entries: list[Entry]) -> None:
    """A choice that is open again has lost its buttons, so the ST is given new ones."""
    keys = {c.key for entry in entries for c in entry.body.changes if c.kind == Choice.KIND}
    for key in sorted(keys) if session.caller.is_st else ():
        choice = session.table.get(Choice, key)
        if choice is not None and choice.reopens:
            session.reply.offer(choice.buttons(key))
    if session.reply.buttons:
        session.reply.say("A choice is open again. You can make it here.")
