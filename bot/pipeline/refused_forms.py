"""Gives back what was typed into a form that is refused, which Discord has closed by then.

A refusal stores nothing, so drafts are kept in memory, and the refusal quotes the text as well.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from cachetools import TTLCache
from msgspec.structs import replace

from bot.pipeline.session import Session
from rules.engine.buttons import handler
from rules.engine.messages import Form
from rules.engine.refusal import Refusal
from rules.engine.text import code, joined, spans

_DRAFT_LIMIT = 1000
_DRAFT_SECONDS = 3600
_drafts = TTLCache[tuple[int, str], Form](_DRAFT_LIMIT, _DRAFT_SECONDS)
"""By user, and then the route of a form that is open or the token of one that was refused."""


def note_opened(session: Session) -> None:
    if session.form is not None:
        _drafts[session.caller.user, session.form.route] = session.form


@contextmanager
def giving_back(session: Session, route: str, values: Sequence[str]) -> Iterator[None]:
    """Add what was typed to a refusal raised inside the block, with a button to go on with it."""
    try:
        yield
    except Refusal as refusal:
        form, typed = _drafts.get((session.caller.user, route)), values
        if form is not None and len(form.fields) == len(values):
            pairs = list(zip(form.fields, values, strict=True))
            typed = [value for field, value in pairs if not field.is_menu]
            filled = [replace(field, value=value) for field, value in pairs]
            _drafts[session.caller.user, session.token] = replace(form, fields=filled)
            refusal.buttons.append(
                _reopen.button("Edit and try again", session.token, style="primary")
            )
        if any(typed):
            refusal.text += spans([" You wrote: ", joined(map(code, typed))])
        raise


@handler("form.reopen")
def _reopen(session: Session, token: str) -> None:
    session.form = _drafts.get((session.caller.user, token))
    if session.form is None:
        raise Refusal("I no longer have that draft. Open the form again, and copy it from above.")
