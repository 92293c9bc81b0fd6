"""Trait definitions, and a trait's current value on a character."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, field
from functools import cache, lru_cache
from typing import Literal, TypeAlias

from rules.characters.optional_traits import OptionalTrait, held, optional_named
from rules.engine.character import Character
from rules.engine.hooks import CharacterQuestion, Slot
from rules.engine.ledger import Ledger, Term
from rules.engine.rule import Rule
from rules.engine.rulebook import Rulebook
from rules.engine.table import Table
from rules.engine.tags import Tags
from rules.engine.text import fold
from rules.model.effects import effect_terms, effects_on, has_condition
from rules.model.events import Facts

CUSTOM = "Other traits"


@dataclass(frozen=True)
class Kind:
    """A type of character: `mortal`, `vampire`."""

    name: str
    aliases: tuple[str, ...] = ()


MORTAL = Kind("mortal", ("human",))
"""What a character is unless the sheet says otherwise, in every game."""


@dataclass(frozen=True)
class Trait:
    """A game's definition of one thing on a sheet."""

    name: str
    group: str
    """The heading that it stands under on a sheet."""
    role: Literal["rated", "derived", "pool", "word"] = "rated"
    """`derived` comes from a formula; so does the maximum of a `pool`; a `word` is no number."""
    _: KW_ONLY
    aliases: tuple[str, ...] = ()
    default: int = 0
    least: int = 0
    most: int = 999
    floor: int | None = None
    """What modifiers cannot take it below."""
    tags: tuple[str, ...] = ()
    """What a roll of it is, besides its own name: `physical`."""
    kinds: tuple[str, ...] = ()
    """The kinds of character that have it without being given it. Empty for all."""
    choices: tuple[str, ...] = ()
    """The usual values of a `word`, which are completed from a prefix."""
    unit: str = ""
    fixed_maximum: bool = False
    """Whether a sheet is barred from putting a pool's maximum above its formula."""
    is_total: bool = False
    """Of a rated trait: whether sheets write it with its Merits in, as they do a derived one."""
    is_bonus: bool = False
    """Whether sheets write it with a sign, so that `Fort +4` states it and does not add 4."""
    hidden: bool = False
    """Of a pool: only STs see it."""
    brief: str = ""
    """Of a pool: what a status calls it, among the others of its group: `Spells 1st 2/4`."""
    start: Callable[[Table, Character], int] | None = None
    """Of a pool that does not start full: what is in it until it first changes."""
    held_by: Callable[[Table, Character], bool] | None = None
    """Who has it, where that takes more than `kinds` to say."""

    @property
    def is_custom(self) -> bool:
        return self.group == CUSTOM

    def suits(self, character: Character) -> bool:
        return not self.kinds or character.kind in self.kinds


@dataclass
class Stat(CharacterQuestion[Term]):
    """What adds to a trait or a figure, perhaps in one roll (`tags`) or against an `other`."""

    name: str
    tags: Tags
    other: Character | None = None
    facts: Facts = field(default_factory=dict)
    so_far: Ledger = field(default_factory=Ledger)
    is_last: bool = False
    """It is asked a second time, of the rules that have the last word."""

    @property
    def topic(self) -> object:
        return stat_topic(self.name, last=self.is_last)


def stat_topic(name: str, *, last: bool = False) -> object:
    return (Stat, name, last) if last else (Stat, name)


BEFORE_MODIFIERS = -100
"""The order of a rule that takes the place of a trait's formula."""

NOBODY = Character("", "", "", 0)
"""Stands in where a figure is read for a roll that has no character."""


def has_trait(table: Table, character: Character, trait: Trait) -> bool:
    return trait.suits(character) and (trait.held_by is None or trait.held_by(table, character))


Terms: TypeAlias = Callable[[Stat], Iterable[Term]]


def adds_to(rule: Rule, name: str) -> Callable[[Terms], Terms]:
    """Have a rule add terms to a trait, on top of the sheet or the formula."""
    return rule.bind((Stat, name), 0)


def derives(rule: Rule, name: str) -> Callable[[Terms], Terms]:
    """Have a rule supply a trait's formula. A house rule's replaces the book's."""
    return rule.fills(formula_slot(name))


@cache
def formula_slot(name: str) -> Slot[[Stat], Iterable[Term]]:
    return Slot(name)


@lru_cache(maxsize=256)
def spellings(rules: Rulebook) -> dict[str, Trait]:
    """The game's traits under each folded name and alias."""
    traits = rules.provided(Trait)
    return {fold(alias): trait for trait in traits.values() for alias in trait.aliases} | traits


def trait_named(table: Table, name: str) -> Trait:
    """The game's trait of exactly this name, or else a custom one."""
    return table.rules.provided(Trait).get(fold(name)) or _custom(name)


@lru_cache(maxsize=4096)
def _custom(name: str) -> Trait:
    return Trait(name, CUSTOM, least=-999)


def names_tagged(table: Table, tag: str) -> list[str]:
    return [trait.name for trait in table.rules.provided(Trait).values() if tag in trait.tags]


def custom_traits(table: Table, character: Character) -> list[Trait]:
    known = table.rules.provided(Trait)
    return [trait_named(table, name) for name in character.traits if fold(name) not in known]


def dots(table: Table, character: Character, name: str) -> int:
    """The rating on the sheet, without forms, powers or effects."""
    if name in character.traits:
        return character.traits[name]
    trait = trait_named(table, name)
    if trait.is_custom and "(" not in name:
        optional = optional_named(table.rules, name, character.kind)
        return held(table.rules, character).get(optional.name, 0) if optional else 0
    return trait.default if trait.suits(character) else 0


def forgotten_condition(name: str) -> str:
    """The name of the condition that stops a character from using this trait."""
    return f"forgets {fold(name)}"


def usable_dots(table: Table, character: Character, name: str) -> int:
    """The dots that a Merit or a power works with now: none while it is forgotten."""
    return (
        0
        if has_condition(table, character, forgotten_condition(name))
        else dots(table, character, name)
    )


def stat(
    table: Table,
    character: Character,
    name: str,
    tags: Tags | None = None,
    other: Character | None = None,
    facts: Facts | None = None,
    base: Ledger | None = None,
) -> Ledger:
    """A trait with everything that bears on it now. For a pool, its maximum.

    A figure that has no part on a sheet comes with its `base`.
    """
    rules, trait = table.rules, trait_named(table, name)
    question = Stat(table, character, name, Tags() if tags is None else tags, other, facts or {})
    if (trait.role != "rated" or base is not None) and (
        formula := rules.filled(formula_slot(name))
    ):
        ledger = Ledger(list(formula(question)))
    elif base is not None:
        ledger = base
    else:
        ledger = Ledger([Term(dots(table, character, name), name, trait=name)])
    if offset := character.offsets.get(name, 0):
        ledger.extend([Term(offset, "sheet", trait=name)])
    question.so_far = ledger
    rules.ledger(question, ledger)
    if not character.offsets_spare_merits and is_stated(character, trait):
        ledger.add(-_from_merits(table, character, name, ledger), "already on the sheet")
    ledger.terms += effect_terms(table, character, name, question.tags)
    ledger.stack()
    if rules.has(stat_topic(name, last=True)):
        question.is_last = True
        rules.ledger(question, ledger)
    if trait.floor is not None:
        ledger.at_least(trait.floor)
    return ledger


def is_adjusted(table: Table, character: Character, name: str) -> bool:
    """Whether `stat` has anything for a figure, besides what rules add to it."""
    modifiers = (one for effect in effects_on(table, character) for one in effect.modifiers)
    return (
        name in character.offsets
        or table.rules.has(formula_slot(name))
        or fold(name) in table.rules.provided(Trait)
        or any(modifier.stat == name for modifier in modifiers)
    )


def is_stated(character: Character, trait: Trait) -> bool:
    """Whether the sheet gives a total for it."""
    return trait.name in (character.traits if trait.is_total else character.offsets)


def from_merits(table: Table, character: Character, name: str) -> int:
    """How much of a trait is owed to optional traits that the sheet's own figure leaves out."""
    if not character.offsets_spare_merits and is_stated(character, trait_named(table, name)):
        return 0
    return _from_merits(table, character, name, stat(table, character, name))


def _from_merits(table: Table, character: Character, name: str, ledger: Ledger) -> int:
    rules, total = table.rules, 0
    for one in ledger if held(rules, character) else ():
        if (rule := rules.known.get(one.rule)) and (rule.book or rule.replaces):
            merit = optional_named(rules, rule.comes_with, character.kind)
            total += one.amount if merit and name in merit.adds_to else 0
        if one.trait != name and trait_named(table, one.trait).is_total:
            total += from_merits(table, character, one.trait)
    return total


def take_merits_out_of_totals(table: Table, character: Character) -> None:
    """Bring a sheet of the first release up to date before it changes. No total moves."""
    if character.offsets_spare_merits or not table.rules.provided(OptionalTrait):
        return
    stated = (t for t in table.rules.provided(Trait).values() if is_stated(character, t))
    totals = {trait: rating(table, character, trait.name) for trait in stated}
    character.offsets_spare_merits = True
    for trait in sorted(totals, key=lambda trait: not trait.is_total):
        numbers = character.traits if trait.is_total else character.offsets
        numbers[trait.name] += totals[trait] - rating(table, character, trait.name)
    character.offsets = {name: offset for name, offset in character.offsets.items() if offset}


def figure(table: Table, character: Character, name: str, *tags: str) -> Ledger:
    """A number that rules alone decide, with no part on a sheet. As a yes or no, 0 is no."""
    return stat(table, character, name, Tags(tags), base=Ledger())


def rating(table: Table, character: Character, name: str) -> int:
    return stat(table, character, name).total
