"""The events that rules written as data can react to: `takes damage`, `rolls`, `turn start`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal, Self, TypeAlias, TypeVar, cast

from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.hooks import CharacterEvent
from rules.engine.ledger import Term
from rules.engine.tags import Tags
from rules.engine.text import fold
from rules.model.effects import Effect, add_effect, conditions_from

Facts: TypeAlias = dict[str, int | tuple[str, ...]]
"""What a formula can ask about the moment: numbers such as `amount`, words such as `damage`."""

Verdict: TypeAlias = Literal["botch", "failure", "success", "exceptional"]
VERDICTS: tuple[Verdict, ...] = ("botch", "failure", "success", "exceptional")
OUTCOME_WORDS: dict[str, Verdict] = {verdict: verdict for verdict in VERDICTS} | {
    "critical": "exceptional",
    "critical success": "exceptional",
    "exceptional success": "exceptional",
    "fumble": "botch",
    "critical failure": "botch",
    "dramatic failure": "botch",
}
"""What the games call them."""
_WORDS_FOR: dict[Verdict | None, tuple[str, ...]] = {
    verdict: tuple(word for word, meant in OUTCOME_WORDS.items() if meant in (verdict, also))
    for verdict, also in zip(VERDICTS, ("failure", "", "", "success"), strict=True)
}


class RollInHand(ABC):
    """A roll that has fallen, as any game's rules see it. Each change gives a new one.

    `str` says how it fell, with no more than anyone at the table could see.
    """

    damage_rolls: int = 1
    """How often the damage of the rule that called for it is rolled: more, for a critical hit."""

    @property
    @abstractmethod
    def verdict(self) -> Verdict | None:
        """`None` for a roll that is against no number."""

    @property
    @abstractmethod
    def numbers(self) -> dict[str, int]:
        """`total`, and the game's own: `successes`, `natural`, `margin`, `rating`."""

    @property
    @abstractmethod
    def rank(self) -> tuple[int, ...]:
        """The higher wins a contest."""

    @property
    def attack(self) -> tuple[Tags, Facts] | None:
        """Of an attack roll: what its events are fired with."""
        return None

    @property
    def word(self) -> str:
        """How it went, with no figure."""
        return self.verdict or "rolled"

    @property
    def quality(self) -> tuple[int, ...]:
        """The higher is the better roll to keep."""
        return (VERDICTS.index(self.verdict or "success"), *self.rank)

    @abstractmethod
    def rerolled(self, ctx: Context) -> Self: ...

    @abstractmethod
    def with_total(self, total: int, why: str) -> Self: ...

    @abstractmethod
    def with_verdict(self, verdict: Verdict, why: str) -> Self: ...

    @property
    def facts(self) -> Facts:
        return {**self.numbers, "outcome": outcome_words(self.verdict)}


def outcome_words(verdict: Verdict | None) -> tuple[str, ...]:
    """An exceptional success is a success too, and a botch a failure."""
    return _WORDS_FOR.get(verdict, ())


@dataclass
class RuleEvent(CharacterEvent):
    """Something that a rule's `on` or `after` names. Steps may change what is in hand."""

    name: str
    other: Character | None = None
    tags: Tags = field(default_factory=Tags)
    facts: Facts = field(default_factory=dict)
    roll: RollInHand | None = None
    is_over: bool = False
    is_repeat: bool = False
    """It is being worked out again, as a corrected hit is: nothing but the amount may change."""
    is_settled: bool = False
    """It is only told of, as that wounds have left someone dying: no step can change it."""
    is_canceled: bool = False
    changes: list[Term] = field(default_factory=list)
    """What each rule did to the amount."""
    counted: set[tuple[str, str]] = field(default_factory=set)

    @property
    def topic(self) -> object:
        return event_topic(self.name, self.is_over)

    @property
    def amount(self) -> int:
        amount = self.facts.get("amount", 0)
        return amount if isinstance(amount, int) and not self.is_canceled else 0


def event_topic(name: str, is_over: bool = False) -> object:
    return (RuleEvent, fold(name), is_over)


def is_awaited(ctx: Context, *names: str) -> bool:
    """Whether any rule reacts to one of these events, for a caller whose facts take work."""
    rules = ctx.table.rules
    return any(rules.has(event_topic(name, over)) for name in names for over in (False, True))


@contextmanager
def happening(event: RuleEvent) -> Iterator[RuleEvent]:
    """Fire an event before the block lands it, and again after. Its lines follow the block's."""
    ctx = event.ctx
    if not is_awaited(ctx, event.name):
        yield event
        return
    with ctx.aside() as before:
        ctx.table.rules.emit(event)
    yield event
    ctx.result.absorb(before)
    if not event.is_canceled:
        event.is_over = True
        ctx.table.rules.emit(event)


def fire(
    ctx: Context,
    name: str,
    character: Character,
    other: Character | None = None,
    tags: Iterable[str] = (),
    facts: Facts | None = None,
) -> None:
    """Fire an event that has nothing in hand to change."""
    if is_awaited(ctx, name):
        event = RuleEvent(ctx, character, name, other, Tags(tags), dict(facts or {}))
        event.is_settled = name.startswith("becomes ")
        with happening(event):
            pass


def with_amount(
    ctx: Context, name: str, character: Character, amount: int, *tags: str
) -> RuleEvent:
    """An event for `happening`, whose amount a step may change."""
    return RuleEvent(ctx, character, name, tags=Tags(tags), facts={"amount": amount})


ANY_CONDITION = "is inflicted"
"""Fired before `becomes`, with the conditions among its tags, for a game's own immunities."""


def inflict(
    ctx: Context,
    character: Character,
    effect: Effect,
    by: Character | None = None,
    tags: Iterable[str] = (),
) -> bool:
    """Put an effect on a character, unless a rule cancels one of its conditions."""
    words = dict.fromkeys([fold(effect.name), *effect.conditions])
    events = [RuleEvent(ctx, character, f"becomes {word}", by, Tags(tags)) for word in words]
    every = Tags([*events[0].tags, *conditions_from(ctx.table, effect)])
    at_all = RuleEvent(ctx, character, ANY_CONDITION, by, every)
    if any(ctx.table.rules.emit(event).is_canceled for event in [at_all, *events]):
        return False
    add_effect(ctx.table, character, effect)
    for event in events:
        event.is_over = True
        ctx.table.rules.emit(event)
    return True


H = TypeVar("H", bound=RollInHand)
ROLLED_AGAINST = "is rolled against"
ROLLS_INITIATIVE = "rolls initiative"


def rolled(
    ctx: Context,
    roller: Character | None,
    other: Character | None,
    tags: Tags,
    roll: H,
    facts: Facts,
) -> H:
    """Fire `rolls` and `is rolled against`, and return the roll as the rules leave it."""
    if roller is None:
        return roll
    with happening(RuleEvent(ctx, roller, "rolls", other, tags, facts, roll)) as event:
        if other and other is not roller and is_awaited(ctx, ROLLED_AGAINST):
            theirs = RuleEvent(ctx, other, ROLLED_AGAINST, roller, tags, facts, event.roll)
            with happening(theirs):
                event.roll = theirs.roll
        return cast(H, event.roll)
