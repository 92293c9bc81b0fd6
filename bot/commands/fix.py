"""`/fix`: finds the hit in the journal. `rules.combat.fix` corrects it."""

from bot.commands.history import Revealed
from bot.pipeline.session import Session
from bot.store.journal import Entry, row, visible_to
from rules.combat.blows import Blow
from rules.combat.fix import Correction, SideEffect, correct_hit, tell_what_stays
from rules.engine.messages import Audience, Message
from rules.engine.refusal import Refusal
from rules.engine.text import code, plain, shorten
from rules.model.scene import Scene

_SEARCHED = 100
_SUGGESTION_LIMIT = 100


async def fix(session: Session, number: str | None, wanted: Correction) -> None:
    session.require_st("correct a hit")
    # A suggestion is the number, then what happened.
    typed = (number or "").strip().partition(" ")[0]
    entry = await session.entry(typed) if typed else await _latest_hit(session)
    source = await _revealed_entry(session, entry)
    if source.undone:
        raise Refusal(f"{entry.reference} was undone, so nothing of it is left to correct.")
    was_public = entry.audience is Audience.TABLE
    # Settle who may hear of it as if in the channel, though a DM's result stays in the DM.
    audience, session.audience = session.audience, Audience.TABLE if was_public else Audience.ME
    reference = entry.reference if entry.number or not was_public else "an earlier result"
    correct_hit(session, reference, source.facts(Blow), wanted)
    tell_what_stays(session, source.facts(SideEffect))
    if session.caller.in_dm and session.audience is Audience.TABLE:
        session.announce(Message(list(session.result.lines)), entry.place_id)
    session.hide(audience)


async def _revealed_entry(session: Session, entry: Entry) -> Entry:
    """The hidden result that this one reveals, if it does: that is where the hit is on record."""
    if entry.facts(Blow):
        return entry
    for link in entry.facts(Revealed):
        return await session.journal.last(row.sequence == link.sequence) or entry
    # The first release kept no link, only a copy of the lines with a note under them.
    earlier = row.sequence < entry.sequence
    revealed = await session.journal.latest(row.revealed, earlier, limit=_SEARCHED)
    shown = entry.body.result.lines[:-1]
    return next((hidden for hidden in revealed if hidden.body.result.lines == shown), entry)


async def _latest_hit(session: Session) -> Entry:
    """In this channel. What merely bled or burned as a turn passed is not what an ST means."""
    for entry in await _recent_hits(session):
        changes = await session.journal.changes(entry)
        passed_a_turn = any(change.kind == Scene.KIND for change in changes)
        struck = any(blow.attacker for blow in entry.facts(Blow))
        if (struck or not passed_a_turn) and (
            session.caller.in_dm or entry.place_id == session.place
        ):
            return entry
    raise Refusal(
        "Nobody has been hit here lately. Name an older result with ", code("number"), "."
    )


async def _recent_hits(session: Session) -> list[Entry]:
    visible = visible_to(session.caller.viewer, session.origin.rooms)
    entries = await session.journal.latest(visible, ~row.undone, limit=_SEARCHED)
    return [entry for entry in entries if entry.facts(Blow)]


async def suggest_hits(session: Session, typed: str) -> list[str]:
    viewer = session.caller.viewer
    hits = await _recent_hits(session) if viewer.is_st else []
    found = (
        f"{entry.reference} {plain(lines[0][1])}"
        for entry in hits
        if (lines := entry.body.result.cut(viewer).lines)
    )
    return [shorten(hit, _SUGGESTION_LIMIT) for hit in found if typed.casefold() in hit.casefold()]
