"""`/undo`: restores documents to their earlier state in the journal."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, or_

from bot.commands.history import Revealed, listed
from bot.pipeline.session import Session
from bot.store.journal import Entry, row, visible_to
from rules.characters import roster
from rules.dice import calls
from rules.engine.buttons import handler
from rules.engine.character import Character
from rules.engine.choices import Choice
from rules.engine.context import Undone
from rules.engine.documents import KINDS, Change, Part
from rules.engine.messages import EVERYONE, Audience, Message
from rules.engine.refusal import Refusal
from rules.engine.revert import reverted
from rules.engine.table import MemberState, Table
from rules.engine.text import code, count

MOST_AT_ONCE = 100
_MOST_MARKED = 20
"""Each mark is an edit, and a channel takes about one a second."""
_STANDING = (row.undo != "never", ~row.undone)


class _Step(NamedTuple):
    """An entry, with what it changed."""

    entry: Entry
    changes: list[Change]


async def undo(session: Session, to: str | None) -> None:
    if to:
        await _preview(session, to)
    elif session.caller.is_st:
        # Nobody saw a player save a macro or switch characters, so that is not what is meant.
        is_play = or_(row.has_result, row.undo != "own", row.user_id == session.caller.user)
        entry = await session.journal.last(*_STANDING, *_is_undoable_here(session), is_play)
        if entry is None:
            raise Refusal("There is nothing to undo here.")
        steps = await _steps(session, [entry])
        await session.work(_restore, session.table, steps)
        await _report(session, steps)
    else:
        (edit,) = await _steps(session, [await _own_last_edit(session)])
        await _require_untouched(session, edit)
        _revert_edit(session, edit)
        await _report(session, [edit])


async def _steps(session: Session, entries: list[Entry]) -> list[_Step]:
    return [_Step(entry, await session.journal.changes(entry)) for entry in entries]


def _is_undoable_here(session: Session) -> list[ColumnElement[bool]]:
    """Whether an entry was made in this channel or thread. An ST's DM reaches all of them."""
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


async def _require_untouched(session: Session, edit: _Step) -> None:
    """Only what the player can see may stand in their way: a refusal would tell of the rest."""
    sheets = {c.key for c in edit.changes if issubclass(KINDS[c.kind], Character | Part)}
    seen = visible_to(session.caller.viewer, None)
    where = [*_STANDING, seen, row.sequence > edit.entry.sequence]
    later = await session.journal.latest(*where, limit=MOST_AT_ONCE + 1)
    characters = (session.table.get(Character, key) for key in sheets)
    if any(one is None or one.owner != session.caller.user for one in characters):
        raise Refusal("That cannot be undone: the character is no longer yours.")
    touched = {change.key for one in later for change in await session.journal.changes(one)}
    if len(later) > MOST_AT_ONCE or sheets & touched:
        raise Refusal(
            "That cannot be undone: the character has been in play since. Change the sheet with ",
            [code("/character set"), " or ", code("/character delete"), "."],
            [" A Storyteller can correct a hit with ", code("/fix"), "."],
        )


def _revert_edit(session: Session, edit: _Step) -> None:
    """Whatever a Storyteller has changed in secret since stays as it is."""
    table, changes = session.table, _restorable(edit)
    made = [c.key for c in changes if c.kind == Character.KIND and c.before is None]
    for key in made:
        with session.aside():
            roster.remove(session, table.one(Character, key))
    for change in changes:
        if change.key not in made:
            now = table.encoded(change.kind, change.key)
            table.restore(change.kind, change.key, reverted(change, now))


async def _since(session: Session, sequence: int) -> list[Entry]:
    where = [*_STANDING, *_is_undoable_here(session), row.sequence > sequence]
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
    await session.work(_restore, session.table.fork(), await _steps(session, entries))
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
    session.update = Message(tone="good").say("Confirmed, and done.")
    steps = await _steps(session, entries)
    await session.work(_restore, session.table, steps)
    await _report(session, steps)


def _restorable(step: _Step) -> list[Change]:
    return [change for change in step.changes if KINDS[change.kind].UNDOABLE]


def _restore(table: Table, steps: list[_Step]) -> None:
    unmade = []
    for step in steps:
        for change in _restorable(step):
            # Neither a newer macro nor a choice that has since lapsed is a reason to refuse.
            if change.kind == MemberState.KIND:
                now = table.encoded(change.kind, change.key)
                table.restore(change.kind, change.key, reverted(change, now))
            elif change.kind == Choice.KIND or table.holds(change.kind, change.key, change.after):
                table.restore(change.kind, change.key, change.before)
            else:
                raise Refusal(
                    "That cannot be undone: something later changed the same things. ",
                    ["A Storyteller can correct a hit with ", code("/fix")],
                    [", and a sheet with ", code("/character set"), "."],
                )
            # Taking a character's creation back must not strand what has happened to them since.
            if change.kind == Character.KIND and change.before is None:
                unmade.append(change.key)
    if any(table.encoded(kind.KIND, key) for key in unmade for kind in roster.part_kinds()):
        raise Refusal("That character has been in play since. Use ", code("/character delete"), ".")
    table.recompile()


async def _report(session: Session, steps: list[_Step]) -> None:
    entries = [step.entry for step in steps]
    changes = [change for step in steps for change in step.changes]
    session.undoable = False
    session.statements.append(session.journal.mark([e.sequence for e in entries], undone=True))
    for entry in [*entries, *await _public_copies(session, entries)][:_MOST_MARKED]:
        session.mark(entry, "Undone: this no longer counts")
    rooms = (0, *(session.origin.rooms or ()))
    public = [e for e in entries if e.audience is Audience.TABLE and e.room_id in rooms]
    if not public:
        session.hide()
    session.result.title("Undone")
    for entry in entries:
        own = listed(entry, session.caller.viewer)
        seen = listed(entry, EVERYONE) if entry in public else ""
        session.result.secret(own, seen, reader=session.caller.user)
    if session.caller.in_dm:
        _announce(session, [entry for entry in entries if entry.audience is Audience.TABLE])
    _repost_reopened_choices(session, changes)
    for step in steps:
        calls.reopen(session, step.changes, step.entry.place_id)
    session.table.rules.emit(Undone(session, changes))


async def _public_copies(session: Session, entries: list[Entry]) -> list[Entry]:
    """The results that revealed any of these."""
    if not (revealed := {entry.sequence for entry in entries if entry.revealed}):
        return []
    where = [row.sequence > min(revealed), row.undo == "never", row.has_result]
    later = await session.journal.latest(*where, limit=MOST_AT_ONCE)
    return [one for one in later if any(link.sequence in revealed for link in one.facts(Revealed))]


def _announce(session: Session, entries: list[Entry]) -> None:
    """Each channel and thread is told of its own."""
    notices: dict[int, Message] = {}
    for entry in entries:
        notices.setdefault(entry.place_id, Message().title("Undone")).say(listed(entry, EVERYONE))
    for place, notice in notices.items():
        session.announce(notice, place)


def _repost_reopened_choices(session: Session, changes: list[Change]) -> None:
    """A choice that is open again has lost its buttons, so the ST is given new ones."""
    keys = {change.key for change in changes if change.kind == Choice.KIND}
    for key in sorted(keys) if session.caller.is_st else ():
        choice = session.table.get(Choice, key)
        if choice is not None and choice.reopens:
            session.reply.offer(choice.buttons(key))
    if session.reply.buttons:
        session.reply.say("A choice is open again. You can make it here.")
