"""`/fix`: finding the hit in the journal."""

from bot.session import Session
from bot.store.journal import Entry, row, visible_to
from rules.combat import fixing
from rules.combat.blows import Blow
from rules.engine.messages import Audience, Message
from rules.engine.refusal import Refusal
from rules.engine.text import plain, shorten

_SEARCHED = 100
_SUGGESTION_LIMIT = 100


async def fix(session: Session, number: str | None, wanted: fixing.Correction) -> None:
    session.require_st("correct a hit")
    # A suggestion is the number, then what happened.
    entry = await session.entry(number.split()[0]) if number and number.strip() else None
    entry = entry or next(iter(await _recent_hits(session)), None)
    if entry is None:
        raise Refusal("Nobody has been hit here lately.")
    if entry.undone:
        raise Refusal(f"{entry.reference} was undone, so nothing of it is left to correct.")
    was_public = entry.audience is Audience.TABLE
    # Settle who may hear of it as if in the channel, though a DM's result stays in the DM.
    audience, session.audience = session.audience, Audience.TABLE if was_public else Audience.ME
    reference = entry.reference if entry.number or not was_public else "an earlier result"
    fixing.fix(session, reference, entry.facts(Blow), wanted)
    if session.caller.in_dm and session.audience is Audience.TABLE:
        session.announce(Message(list(session.result.lines)), entry.place_id)
    session.hide(audience)


async def _recent_hits(session: Session) -> list[Entry]:
    where = [visible_to(session.caller.viewer, session.origin.rooms), ~row.undone]
    if not session.caller.in_dm:
        where.append(row.place_id == session.place)
    entries = await session.journal.latest(*where, limit=_SEARCHED)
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
