"""Stored questions that a button answers later, once, after any restart."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct, convert, json, to_builtins

from rules.engine.button_permissions import require_may_press
from rules.engine.buttons import handler
from rules.engine.context import FOR_STS_ALONE, Answered, Context
from rules.engine.documents import Change, Document
from rules.engine.messages import Audience, Button, ButtonStyle
from rules.engine.refusal import Refusal
from rules.engine.replay import replayable
from rules.engine.table import Table

T = TypeVar("T")
A = TypeVar("A")

OPEN_LIMIT = 200
"""Past this many unanswered choices of one decision that one member raised, the oldest lapses."""
PREVIEW_LIMIT = 10
"""The same for private previews, which cost nothing to ask for again and may hold a whole file."""


class Option(Struct, frozen=True, array_like=True):
    """One button of a choice."""

    label: str
    value: str = ""
    style: ButtonStyle = "plain"


class Choice(Document):
    """One open question, stored until it is answered or withdrawn."""

    KIND: ClassVar[str] = "choice"

    decision: str
    token: str
    payload: Any
    options: list[Option]
    place: int
    by: list[int] = []
    audience: Audience = Audience.TABLE
    forced: bool = False
    reopens: bool = True
    """Whether it is worth offering again when the answer to it is undone."""
    raised_by: int = 0
    """The member whose command led to it. Only their own later choices can push it out."""

    @property
    def asked_in(self) -> int:
        """The id of the interaction that raised it."""
        return int(self.token.partition(".")[0].partition(FOR_STS_ALONE)[0], 16)

    @property
    def is_secret(self) -> bool:
        """Whether only STs were shown it: it came of a blind roll, or a hidden rule or NPC."""
        return self.audience is Audience.BLIND or FOR_STS_ALONE in self.token

    def buttons(self, key: str) -> list[Button]:
        return [
            _answer.button(option.label, key, self._stamp(key), position, style=option.style)
            for position, option in enumerate(self.options)
        ]

    def spent_route(self, key: str) -> str:
        """What its controls' routes start with, a line each."""
        opener = kind.opener if (kind := _DECISIONS.get(self.decision)) else ""
        return _answer.route(key, self._stamp(key), "") + f"\n{opener}:{key}" * bool(opener)

    def _stamp(self, key: str) -> str:
        """The token tells this choice from an earlier one that was kept under the same key."""
        return "" if key == self.token else self.token


@dataclass(frozen=True)
class Decision(Generic[T, A]):
    """An action that waits, with a stored payload `T`, for an answer `A`: usually a button's value.

    Its name and its payload's fields are stored: never change them.
    """

    name: str
    payload: type[T]
    resolve: Callable[[Context, T, A], None]
    opener: str = ""
    """The handler of a button that takes a choice's key, and opens a form for its answer."""

    def offer(
        self: "Decision[T, str]",
        ctx: Context,
        payload: T,
        options: Sequence[Option],
        *,
        by: Iterable[int | None] = (),
        key: str = "",
        reopens: bool = True,
        limit: int = OPEN_LIMIT,
    ) -> list[Button]:
        """Buttons for `by` and the STs. A `key` (short, no colon) retires the last choice with it.

        The answer is as hidden as the result is at this moment.
        """
        table, token = ctx.table, ctx.new_id()
        if table.get(Choice, key or token) is None:
            self._make_room(ctx, limit)
        choice = Choice(
            self.name,
            token,
            to_builtins(payload),
            list(options),
            ctx.place,
            [member for member in by if member is not None],
            ctx.audience,
            ctx.forced,
            reopens,
            ctx.secret_roller or ctx.caller.user,
        )
        return table.put(choice, key or token).buttons(key or token)

    def _make_room(self, ctx: Context, limit: int) -> None:
        if len(keys := ctx.table.keys(Choice)) < limit:
            return
        own = [
            (choice.token, key)
            for key in keys
            if (choice := ctx.table.one(Choice, key)).decision == self.name
            and choice.raised_by == ctx.caller.user
        ]
        if len(own) >= limit:
            withdraw(ctx.table, min(own)[1])

    def pending(self, table: Table, key: str) -> T | None:
        """The payload of the open choice with this key."""
        choice = table.get(Choice, key)
        if choice is None or choice.decision != self.name:
            return None
        return convert(choice.payload, self.payload)


_DECISIONS: dict[str, Decision[Any, Any]] = {}


def decision(
    name: str, payload: type[T], opener: str = ""
) -> Callable[[Callable[[Context, T, A], None]], Decision[T, A]]:
    """Resolve a choice with `function(ctx, payload, value)`. A refusal leaves the choice open."""

    def register(function: Callable[[Context, T, A], None]) -> Decision[T, A]:
        if name in _DECISIONS:
            raise TypeError(f"two decisions are both called {name!r}")
        _DECISIONS[name] = made = Decision(name, payload, function, opener)
        return made

    return register


def resolve(ctx: Context, name: str, payload: Any, answer: object) -> None:
    """Carry on with the decision of this name, from its payload as it was stored."""
    kind = _DECISIONS[name]
    kind.resolve(ctx, convert(payload, kind.payload), answer)


def withdraw(table: Table, key: str) -> None:
    table.drop(Choice, key)


def closed_choices(changes: Iterable[Change]) -> Iterator[tuple[str, Choice]]:
    """Those that were answered, withdrawn or replaced, with their keys."""
    for change in changes:
        if change.kind == Choice.KIND and change.before is not None:
            choice = json.decode(change.before, type=Choice)
            if change.after is None or json.decode(change.after, type=Choice).token != choice.token:
                yield change.key, choice


@handler("choice")
def _answer(ctx: Context, key: str, stamp: str, position: str) -> None:
    choice = ctx.table.get(Choice, key)
    if choice is None or choice.token != (stamp or key):
        raise Refusal(
            "That button has already been used, or its moment has passed. Nothing changed."
        )
    require_may_press(ctx.caller, choice.by)
    withdraw(ctx.table, key)
    ctx.place, ctx.forced = choice.place, choice.forced
    ctx.spent_route = choice.spent_route(key)
    ctx.hide(choice.audience)
    is_players = choice.raised_by not in (ctx.caller.user, *ctx.table.storytellers)
    if choice.audience is Audience.ST and ctx.caller.is_st and is_players:
        ctx.secret_roller = choice.raised_by
    option = choice.options[int(position)]
    ctx.answered = Answered(choice.place, choice.audience, choice.asked_in, option.label)
    _carry_out(ctx, choice.decision, choice.payload, option.value)


@replayable("choice")
def _carry_out(ctx: Context, name: str, payload: Any, answer: str) -> None:
    resolve(ctx, name, payload, answer)
