"""Finds the choices that still wait for the caller, after their messages have scrolled away."""

from bot.pipeline.session import Session
from bot.store.journal import Entry, row, visible_to
from rules.dice.calls import open_calls
from rules.engine.button_permissions import deciders
from rules.engine.buttons import handler, paged
from rules.engine.choices import Choice
from rules.engine.messages import Message

_MOST_LISTED = 50


async def waiting(session: Session) -> list[Message]:
    """The choices and calls for a roll that the caller may answer, each with its buttons."""
    return [*await _choices(session), *open_calls(session)]


async def _choices(session: Session) -> list[Message]:
    """Newest first, each as the result that asked."""
    table, caller = session.table, session.caller
    mine = {
        key: choice
        for key in table.keys(Choice)
        for choice in [table.one(Choice, key)]
        if caller.is_st or (caller.user in choice.by and not choice.is_secret)
    }
    if not mine:
        return []
    asked = {key: choice.asked_in for key, choice in mine.items()}
    entries = await session.journal.latest(
        row.interaction_id.in_(set(asked.values())),
        row.has_result,
        visible_to(caller.viewer, session.origin.rooms),
        limit=_MOST_LISTED,
    )
    return [
        _asked_again(key, mine[key], entry)
        for entry in entries
        for key in mine
        if asked[key] == entry.interaction_id
    ]


def _asked_again(key: str, choice: Choice, entry: Entry) -> Message:
    number = f"{entry.reference} · " if entry.number else ""
    asked = Message(list(entry.body.result.lines)).note(number, "For ", deciders(choice.by))
    if choice.is_secret and choice.audience is not entry.audience:
        asked.note("That led to something hidden, which your DMs describe.")
    return asked.offer(choice.buttons(key))


@handler("choices")
async def show_waiting(session: Session, page: str = "0") -> None:
    session.show_page(await waiting_page(session, int(page)))


async def waiting_page(session: Session, page: int) -> Message:
    """One a page, since two choices may have buttons of the same name."""
    pages = await waiting(session)
    message = Message().title("Waiting for a choice" if pages else "No choice is waiting for you")
    return paged(message, pages, page, 1, show_waiting)
