"""Effects: named modifiers and conditions on a character, which end by the clock."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, Literal, Self

from msgspec import Struct

from rules.engine.character import Character
from rules.engine.documents import Part
from rules.engine.game import GAMES
from rules.engine.ledger import Term
from rules.engine.rulebook import Rulebook
from rules.engine.table import Table
from rules.engine.tags import Tags
from rules.engine.text import count, fold, signed
from rules.model.periods import Period
from rules.model.scene import TRUCE

ROLLS = "rolls"
"""The stat of a modifier to rolls: dice, percent or a bonus, as the game has it."""

UNSEEN = "unseen"
"""The veil over a term from an effect that only STs know of."""


@dataclass(frozen=True)
class BonusType:
    """A game's type of bonus. Two of one type add up only if it `stacks`, and from two sources."""

    name: str
    stacks: bool = False


def stacking_type(table: Table, name: str, source: str) -> str:
    """The `bonus_type` for a term."""
    known = table.rules.provided(BonusType).get(name)
    return f"{name}/{source}" if known and known.stacks else name


def bonus_type_of(term: Term) -> str:
    return term.bonus_type.partition("/")[0]


@dataclass(frozen=True)
class Implication:
    """Provided by a rule: whoever is under one condition is under some others too."""

    name: str
    condition: str
    others: tuple[str, ...]


class Modifier(Struct, frozen=True, omit_defaults=True):
    """What an effect adds to a trait or to rolls, and under which tags."""

    stat: str
    """`ROLLS`, or a trait's name as the sheet spells it, such as `Defense`."""
    amount: int
    when: tuple[str, ...] = ()
    """Tags that must all be there. `a|b` is either."""
    unless: tuple[str, ...] = ()
    type: str = ""
    """Its terms' `bonus_type`."""

    def fits(self, stat: str, tags: Tags) -> bool:
        return (
            self.stat == stat
            and set(tags).isdisjoint(self.unless)
            and all(tags.any(*wanted.split("|")) for wanted in self.when)
        )

    def __str__(self) -> str:
        scope = " ".join(wanted.replace("|", " or ") for wanted in self.when)
        kind = self.type.partition("/")[0]
        return " ".join(filter(None, [signed(self.amount), kind, scope, self.stat]))


class Effect(Struct, omit_defaults=True):
    """Something temporary on a character: modifiers, conditions and a duration."""

    key: str
    """A character has one effect for each key: a new one replaces the old."""
    name: str
    rule: str = ""
    modifiers: list[Modifier] = []
    conditions: list[str] = []
    """Words that rules look for with `has_condition`, such as `stunned`."""
    period: Period | None = None
    """The unit of its duration. Without one it lasts until something removes it."""
    left: int = 1
    edge: Literal["start", "end"] = "start"
    anchor: str = ""
    """The character at the `edge` of whose turn it ticks; by default its bearer."""
    once: bool = False
    """Used up by the first roll that it changes."""
    seen_by: Literal["table", "sheet", "sts"] = "sheet"
    """`table`: plain for all to see, even on an NPC. `sheet`: by whoever may see the sheet."""
    source: str = ""
    """The id of the character or the hit that caused it."""
    data: dict[str, int] = {}
    gist: str = ""
    """Shown in place of its modifiers and duration, where those are long or would mislead."""
    quiet: bool = False
    """Mere bookkeeping: no status lists it, and its end is not announced."""

    def lasting(self, amount: int, period: Period) -> Self:
        """Set its duration. Hours are kept as minutes."""
        is_hours = period is Period.HOUR
        self.left, self.period = (amount * 60, Period.MINUTE) if is_hours else (amount, period)
        return self

    def briefly(self, table: Table) -> str:
        """Its name, with its gist or the turns that it has left."""
        details = self.gist or (self.duration(table) if self.period is Period.TURN else "")
        return f"{self.name} ({details})" if details else self.name

    def duration(self, table: Table) -> str:
        if self.period is None:
            return ""
        if self.period is Period.MINUTE:
            parts = zip(divmod(self.left, 60), ("hour", "minute"), strict=True)
            return " ".join(count(number, unit) for number, unit in parts if number)
        unit = GAMES[table.game].word_for(self.period)
        if self.left == 1 and self.period is not Period.TURN:
            return f"this {unit}"
        return count(self.left, unit, self.period.plural if unit == self.period else None)

    def in_full(self, table: Table) -> str:
        """Its name, with its gist or all that it does."""
        modifiers = (str(modifier) for modifier in self.modifiers if modifier.amount)
        details = self.gist or ", ".join(filter(None, [*modifiers, self.duration(table)]))
        return f"{self.name} ({details})" if details else self.name


def as_state(table: Table, name: str) -> str:
    """A condition or an effect as it follows "is": `prone`, `in frenzy`, `under Haste`."""
    if name.startswith("no-"):
        return f"without {name.removeprefix('no-').replace('-', ' ')}"
    states = {TRUCE: "under a truce", **GAMES[table.game].states}
    return states.get(name) or "under " * name[:1].isupper() + name


class Effects(Part):
    KIND: ClassVar[str] = "effects"

    active: list[Effect] = []


def effects_on(table: Table, character: Character) -> list[Effect]:
    effects = table.get(Effects, character.id)
    return list(effects.active) if effects else []


def find_effect(table: Table, character: Character, key: str) -> Effect | None:
    return next((effect for effect in effects_on(table, character) if effect.key == key), None)


def add_effect(table: Table, character: Character, effect: Effect) -> Effect:
    remove_effect(table, character, effect.key)
    table.one(Effects, character.id).active.append(effect)
    return effect


def remove_effect(table: Table, character: Character, key: str) -> Effect | None:
    removed = remove_effects(table, character, lambda effect: effect.key == key)
    return removed[0] if removed else None


def remove_effects(
    table: Table, character: Character, which: Callable[[Effect], bool]
) -> list[Effect]:
    removed = list(filter(which, effects_on(table, character)))
    for effect in removed:
        table.one(Effects, character.id).active.remove(effect)
    return removed


def is_named_for(effect: Effect, condition: str) -> bool:
    """An effect's name is one of its conditions, so that an ST can give one by typing it."""
    return fold(effect.name) == condition


def effects_giving(table: Table, character: Character, condition: str) -> list[Effect]:
    """The effects that list a condition, or are named for it."""
    return [e for e in effects_on(table, character) if condition in (fold(e.name), *e.conditions)]


def conditions_from(table: Table, effect: Effect) -> set[str]:
    """An effect's name and its conditions, with all that those imply."""
    implied, own = _implied(table.rules), {fold(effect.name), *effect.conditions}
    return own.union(*(implied.get(word, ()) for word in own))


def effects_amounting_to(table: Table, character: Character, condition: str) -> list[Effect]:
    return [e for e in effects_on(table, character) if condition in conditions_from(table, e)]


@lru_cache(maxsize=256)
def _implied(rules: Rulebook) -> dict[str, set[str]]:
    implied: dict[str, set[str]] = {}
    for one in rules.provided(Implication).values():
        implied.setdefault(one.condition, set()).update(one.others)
    for middle, further in implied.items():
        for others in implied.values():
            others |= further if middle in others else set()
    return implied


def has_condition(table: Table, character: Character, condition: str) -> bool:
    effects = effects_on(table, character)
    return bool(effects) and any(condition in effect.conditions for effect in effects)


def effect_terms(table: Table, character: Character, stat: str, tags: Tags) -> Iterator[Term]:
    for effect in effects_on(table, character):
        for modifier in effect.modifiers:
            if modifier.amount and modifier.fits(stat, tags):
                yield term_of(effect, modifier)


def term_of(effect: Effect, modifier: Modifier) -> Term:
    veil = UNSEEN if effect.seen_by == "sts" else ""
    return Term(modifier.amount, effect.name, effect.rule, veil, "", modifier.type)


def tags_effects_need(table: Table, character: Character | None) -> set[str]:
    """The words that a character's effects look for in a roll, but for those of secret ones."""
    return {
        word
        for effect in (effects_on(table, character) if character else [])
        if effect.seen_by != "sts"
        for modifier in effect.modifiers
        for wanted in modifier.when
        for word in wanted.split("|")
    }


def consume_one_roll_effects(table: Table, character: Character, tags: Tags) -> None:
    """Remove the one-roll effects that a roll with these tags has just had."""
    remove_effects(
        table,
        character,
        lambda effect: effect.once and any(m.fits(ROLLS, tags) for m in effect.modifiers),
    )
