"""Plays a procedure again with the same dice, so that a late choice can change how it went.

A result never waits for a player who might spend a point on it. It is recorded instead; if they
do, what it changed is taken back and it runs once more, this time with their answer.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeAlias, get_args, get_type_hints

from msgspec import Struct, convert, to_builtins

from rules.engine.chance import Chance
from rules.engine.character import Character
from rules.engine.context import Caller, Context, DirectMessage
from rules.engine.documents import Change, StoredChange
from rules.engine.messages import Message
from rules.engine.refusal import Refusal
from rules.engine.revert import Conflict, reverted

P = ParamSpec("P")
Procedure: TypeAlias = Callable[Concatenate[Context, P], None]

_CARD = 0
_PROCEDURES: dict[str, Procedure[...]] = {}


@dataclass(frozen=True)
class Replays:
    """Provided by a rule that may ask for a replay. Without one, nothing is recorded."""

    name: str


class Recording(Struct, omit_defaults=True):
    """All that it takes to run a procedure again. It is stored in a choice."""

    procedure: str
    arguments: list[Any]
    caller: Caller
    dice: list[tuple[int, int]] = []
    """The sides and the face of each die; a card has no sides."""
    changes: list[StoredChange] = []
    facts: list[tuple[str, Any]] = []
    answers: dict[str, int] = {}
    """By the moment at which each was asked, oldest first."""
    is_sts_roll: bool = False


class _RepeatedDice:
    """Gives the dice of the first run again, and notes all that it gives."""

    def __init__(self, source: Chance, earlier: list[tuple[int, int]]) -> None:
        self.source, self.is_fresh = source, False
        self.given: list[tuple[int, int]] = []
        self._earlier: dict[int, deque[int]] = defaultdict(deque)
        for sides, face in earlier:
            self._earlier[sides].append(face)

    def _again(self, sides: int) -> int:
        return self._earlier[sides].popleft() if self._earlier[sides] and not self.is_fresh else 0

    def die(self, sides: int) -> int:
        self.given.append((sides, self._again(sides) or self.source.die(sides)))
        return self.given[-1][1]

    def card(self, ranks: Sequence[int]) -> int:
        rank = self._again(_CARD)
        position = ranks.index(rank) if rank and rank in ranks else self.source.card(ranks)
        self.given.append((_CARD, ranks[position]))
        return position


@dataclass
class RecordedRun:
    """One run of a procedure that is being recorded."""

    answers: dict[str, int]
    dice: _RepeatedDice
    waiting: list[Callable[[Recording], None]] = field(default_factory=list)
    """Each is handed the recording once the procedure is done."""
    keys: list[str] = field(default_factory=list)
    """Of the choices that will hold the recording."""
    _asked: Counter[str] = field(default_factory=Counter)

    def moment(self, question: str) -> str:
        """A name for this asking of a question, which is the same in every run."""
        self._asked[question] += 1
        return f"{question}/{self._asked[question]}"

    @contextmanager
    def answering(self, moment: str) -> Iterator[None]:
        """What the newest answer rolls has never been rolled before."""
        was = self.dice.is_fresh
        self.dice.is_fresh = was or moment == list(self.answers)[-1]
        yield
        self.dice.is_fresh = was


_current: ContextVar[RecordedRun | None] = ContextVar("recorded run", default=None)


def recorded_run(ctx: Context) -> RecordedRun | None:
    return None if ctx.is_rehearsal else _current.get()


def replayable(name: str, *, always: bool = False) -> Callable[[Procedure[P]], Procedure[P]]:
    """Mark `function(ctx, *arguments)`. Its name and its arguments are stored: never change them.

    An argument is a character, or anything that msgspec can store. New ones go last, with defaults.
    One that is rare enough is `always` recorded, even where no rule provides `Replays`.
    """

    def register(function: Procedure[P]) -> Procedure[P]:
        if _PROCEDURES.setdefault(name, function) is not function:
            raise TypeError(f"two procedures are both called {name!r}")

        @wraps(function)
        def run(ctx: Context, /, *args: P.args, **kwargs: P.kwargs) -> None:
            is_wanted = always or ctx.table.rules.provided(Replays)
            if _current.get() or kwargs or ctx.is_rehearsal or not is_wanted:
                function(ctx, *args, **kwargs)
            else:
                stored = [a.id if isinstance(a, Character) else to_builtins(a) for a in args]
                # Erasing a member finds their id wherever it is stored, but not their name.
                caller = replace(ctx.caller, name="")
                _record(ctx, Recording(name, stored, caller, is_sts_roll=ctx.is_sts_roll), args)

        return run

    return register


def _record(ctx: Context, recording: Recording, arguments: Sequence[Any]) -> None:
    table, first_fact = ctx.table, len(ctx.facts)
    earlier = {(change.kind, change.key): change.after for change in table.changes()}
    run = RecordedRun(recording.answers, _RepeatedDice(ctx.chance.source, recording.dice))
    ctx.chance.source, token = run.dice, _current.set(run)
    try:
        _PROCEDURES[recording.procedure](ctx, *arguments)
    finally:
        ctx.chance.source = run.dice.source
        _current.reset(token)
    # The journal has the rolls of the first run already.
    facts, ctx.facts = to_builtins(ctx.facts[first_fact:]), ctx.facts[:first_fact]
    ctx.facts += [(kind, fact) for kind, fact in facts if (kind, fact) not in recording.facts]
    if run.waiting:
        before = {(change.kind, change.key): change.before for change in table.changes()} | earlier
        changes = (Change(*key, old, table.encoded(*key)) for key, old in before.items())
        recording.changes = [StoredChange.of(one) for one in changes if one.before != one.after]
        recording.dice, recording.facts = run.dice.given, facts
        for hand_over in run.waiting:
            hand_over(recording)


def replay(ctx: Context, recording: Recording, moment: str, answer: int) -> None:
    """Take back what a procedure did, and run it again as its first caller, with this answer."""
    table = ctx.table
    try:
        for change in map(StoredChange.change, recording.changes):
            now = table.encoded(change.kind, change.key)
            table.restore(change.kind, change.key, reverted(change, now, strict=True))
    except Conflict:
        raise Refusal("Too late: play has built on that result. Nothing was spent.") from None
    recording.answers[moment], ctx.replaces_result = answer, True
    kinds = list(get_type_hints(_PROCEDURES[recording.procedure]).values())[1:]
    arguments = [_argument(ctx, *pair) for pair in zip(recording.arguments, kinds, strict=False)]
    presser, ctx.caller = ctx.caller, recording.caller
    ctx.is_sts_roll = recording.is_sts_roll
    _record(ctx, recording, arguments)
    if presser.user != recording.caller.user and ctx.reply:
        # It was written for the first caller, who may be an ST.
        ctx.direct_messages.append(DirectMessage(ctx.caller.user, ctx.reply, ctx.caller.is_st))
        ctx.reply = Message()
    ctx.caller = presser


def _argument(ctx: Context, stored: Any, kind: Any) -> Any:
    if stored is None or Character not in (kind, *get_args(kind)):
        return convert(stored, kind)
    character = ctx.table.get(Character, stored)
    if character is None:
        raise Refusal("That character is no longer at this table.")
    ctx.named.append(character)
    return character
