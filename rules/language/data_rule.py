"""A definition joined to the rule that it is compiled to, and when it applies."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import starmap

from rules.characters.optional_traits import Ratings, brackets_of, held_with
from rules.characters.privacy import OPPOSED, is_private
from rules.characters.traits import NOBODY, Trait, usable_dots
from rules.engine.character import Character
from rules.engine.ledger import Term
from rules.engine.rule import Rule
from rules.engine.rulebook import Hooks, Rulebook
from rules.engine.table import Table
from rules.engine.tags import Tags
from rules.engine.text import fold
from rules.language.evaluate import Scope, listed_traits, value
from rules.language.nouns import names_weapon
from rules.language.syntax import durations
from rules.language.syntax.definition import AMOUNTS, OF_CHARACTERS, Amount, Definition
from rules.language.syntax.formulas import formula, split_braces
from rules.language.syntax.steps import TARGET, Step, step
from rules.language.syntax.tree import Formula, Is, parts_of, reads_target, walk
from rules.language.vocabulary import Language, language_of
from rules.model.effects import (
    UNSEEN,
    conditions_from,
    effects_amounting_to,
    effects_on,
    find_effect,
    stacking_type,
)
from rules.model.events import Facts

_ARMED = "with a weapon"
_IN_BRACKETS = "its brackets"
_LONGEST_NOTE_WORD = 100
"""Anything longer is prose, and more than a rule can name."""


@dataclass(frozen=True, eq=False)
class DataRule:
    """A rule written as data. Its formulas are parsed when they are first needed."""

    definition: Definition
    rule: Rule
    language: Language

    @property
    def name(self) -> str:
        return self.rule.id

    @property
    def title(self) -> str:
        return self.definition.name

    @property
    def label(self) -> str:
        return self.definition.label or self.title

    @property
    def public_title(self) -> str:
        return UNSEEN if self.definition.hidden else self.title

    @property
    def is_from_book(self) -> bool:
        """It is the book's, or a table's edited copy of a built-in rule."""
        return self.rule.book or bool(self.rule.replaces)

    @property
    def effect_key(self) -> str:
        return f"rule:{self.rule.id}"

    @property
    def limit_key(self) -> str:
        """That of the effect which counts a limit of several turns, minutes or hours."""
        return f"limit:{self.rule.id}"

    @cached_property
    def steps(self) -> list[Step]:
        return list(map(step, self.definition.steps))

    @cached_property
    def formulas(self) -> list[Formula]:
        return list(formulas_in(self.definition))

    @cached_property
    def is_activated(self) -> bool:
        """Its modifiers count only for a while after it is used or fires."""
        return self.definition.is_used or self.definition.is_triggered

    @cached_property
    def takes_target(self) -> bool:
        wanted = self.definition
        rolled = (formula(text) for text in split_braces(wanted.roll)[1::2])
        read = (*rolled, formula(wanted.dc or 0), *(f for s in self.steps for f in s.formulas()))
        return bool(
            wanted.resist
            or wanted.contest
            or wanted.save
            or any(each.subject == TARGET or each.verb == "attack" for each in self.steps)
            or any(map(reads_target, read))
        )

    @cached_property
    def deals_damage(self) -> bool:
        """Whether its own roll decides how much damage somebody else takes."""
        won = map(step, (*self.definition.on_success, *self.definition.on_exceptional))
        hurts = any(each.verb == "take" and each.subject for each in won)
        return hurts or "damaging" in self.definition.counts_as

    @cached_property
    def if_narrows_modifiers(self) -> bool:
        """Whether `if` is asked of each roll, and not once, when the rule is used or fires."""
        wanted = self.definition
        if not (wanted.is_used and wanted.has_modifiers and wanted.if_) or self.takes_target:
            return not self.is_activated
        test = formula(wanted.if_)
        of_a_roll = (
            isinstance(node, Is) and node.name in ("roll", "weapon") for node in walk(test)
        )
        return reads_target(test) or any(of_a_roll)

    @cached_property
    def is_for_everyone(self) -> bool:
        """Then that it applies to an NPC gives nothing away."""
        return not any(getattr(self.definition, field) for field in OF_CHARACTERS)

    def suits(self, scope: Scope) -> bool:
        """Whether the fields about the character hold."""
        wanted, table, character = self.definition, scope.table, scope.character
        if wanted.moon and not any(value(Is(word, "moon"), scope) for word in wanted.moon):
            return False
        if character is None:
            asked = (wanted.kind, wanted.has, wanted.condition, wanted.form, wanted.wounds)
            return not any(asked) and wanted.health is None
        return (
            self.is_owned_by(table, character)
            and all(_is_under(scope, character, word, self.rule) for word in wanted.condition)
            and (not wanted.form or any(value(Is(word, "form"), scope) for word in wanted.form))
            and (wanted.wounds is None or self.language.wounds(table, character) >= wanted.wounds)
            and (wanted.health is None or self.language.health(table, character) <= wanted.health)
        )

    def is_owned_by(self, table: Table, character: Character) -> bool:
        """Whether the sheet has what it takes, whatever the moment."""
        wanted = self.definition
        return (not wanted.kind or character.kind in wanted.kind) and all(
            usable_dots(table, character, trait) >= least
            or _has_word(character, trait)
            or (least == 1 and self._is_listed(table, character, trait))
            for trait, least in map(durations.measure, wanted.has)
        )

    def _is_listed(self, table: Table, character: Character, trait: str) -> bool:
        return not self.rule.is_data and fold(trait) in listed_traits(table, character)

    def fits(self, scope: Scope) -> bool:
        """Whether the fields about the roll or the hit hold."""
        wanted, tags = self.definition, scope.tags
        weapon = scope.facts.get("weapon", ())
        fits = (
            (not wanted.traits or any(tags.has(fold(name)) for name in wanted.traits))
            and (not wanted.weapon or (isinstance(weapon, tuple) and self._is_with(weapon, scope)))
            and self.fits_target(scope)
            and not any(tags.has(fold(word)) for word in wanted.unless)
            and all(tags.any(*fold(either).split("|")) for either in wanted.tags)
        )
        # What is looked for with `in` is hinted at afterwards.
        is_said = tags.has if wanted.hidden else tags.__contains__
        return fits and (not wanted.circumstance or is_said(wanted.circumstance))

    def _is_with(self, weapon: tuple[str, ...], scope: Scope) -> bool:
        names = list(self.definition.weapon)
        if _IN_BRACKETS in names and scope.character and self.definition.has:
            trait = durations.measure(self.definition.has[0])[0]
            if not (own := brackets_of(scope.table.rules, scope.character, trait)):
                return True
            names += own
        return any(names_weapon(name, weapon) for name in names)

    def fits_target(self, scope: Scope) -> bool:
        kinds, other = self.definition.target, scope.other
        if kinds and other and is_private(scope.table, other):
            scope.veil = scope.veil or OPPOSED
        return not kinds or (other is not None and other.kind in kinds)

    def holds(self, scope: Scope) -> bool:
        return not self.definition.if_ or bool(value(formula(self.definition.if_), scope))

    def applies(self, scope: Scope) -> bool:
        """Whether its modifiers count here. `scope` takes note of what that rests on."""
        if self.is_activated:
            owner = scope.character
            effect = find_effect(scope.table, owner, self.effect_key) if owner else None
            if effect is None:
                return False
            scope.kept, scope.veil = effect.data, UNSEEN * (effect.seen_by == "sts")
        elif not self.suits(scope):
            return False
        if self.definition.hidden:
            scope.veil = UNSEEN
        return self.fits(scope) and (not self.if_narrows_modifiers or self.holds(scope))

    def term(self, amount: Amount, scope: Scope) -> Term:
        """One of its amounts, where it is known to apply."""
        wanted, total = self.definition, value(formula(amount), scope)
        if wanted.per:
            total *= usable_dots(scope.table, scope.character, wanted.per) if scope.character else 0
        kind = stacking_type(scope.table, wanted.bonus_type, self.rule.id)
        return Term(total, self.label, self.rule.id, scope.veil, bonus_type=kind)

    def keys(self, *, of_modifiers: bool) -> tuple[str, ...]:
        """Words of which `keys_at` must give one for the rule to apply. None, if there are none."""
        wanted = self.definition
        if of_modifiers and self.is_activated:
            return (self.effect_key,)
        if by_effect := [word for word in wanted.condition if word not in self.language.states]:
            return (by_effect[0],)
        if wanted.has:
            return (fold(durations.measure(wanted.has[0])[0]),)
        if of_modifiers or not wanted.has_modifiers:
            if wanted.traits or (wanted.tags and not wanted.circumstance):
                return tuple(map(fold, wanted.traits or wanted.tags[0].split("|")))
            if wanted.weapon:
                return (_ARMED,)
        # Looking at the source first spares start-up the parsing of every `if`.
        if " is " in wanted.if_ and not wanted.kind:
            tests = parts_of(formula(wanted.if_), "and")[:1]
            return tuple(fold(t.word) for t in tests if isinstance(t, Is) and t.name == "roll")
        return wanted.kind


def keys_at(table: Table, character: Character | None, tags: Tags, facts: Facts) -> set[str]:
    """The words under which the rules that might apply here are indexed."""
    who = character or NOBODY
    keys = {*_sheet_keys(table.rules.built_in, who.kind, tuple(who.traits.items())), *tags}
    if facts.get("weapon"):
        keys.add(_ARMED)
    if who.notes:
        keys.update(listed_traits(table, who), *starmap(_note_keys, who.notes.items()))
    for effect in effects_on(table, character) if character else ():
        keys.update([effect.key], conditions_from(table, effect))
    return keys


@lru_cache(maxsize=1024)
def _sheet_keys(built_in: Hooks, kind: str, traits: Ratings) -> tuple[str, ...]:
    by_default = (name for name, trait in built_in.provided(Trait).items() if trait.default)
    names = [*dict(traits), *held_with(built_in, kind, traits)]
    return (kind, *map(fold, names), *by_default)


@lru_cache(maxsize=1024)
def _note_keys(label: str, text: str) -> tuple[str, ...]:
    """`Clan: Daeva (Toreador)` is a clan, and a Daeva, and a Toreador."""
    words = map(str.strip, re.split(r"[,;/()]", text))
    names = (word for word in words if 0 < len(word) <= _LONGEST_NOTE_WORD)
    return (fold(label), *(fold(f"{label}: {name}") for name in names))


def _has_word(character: Character, wanted: str) -> bool:
    return any(fold(wanted) in _note_keys(*note) for note in character.notes.items())


def _is_under(scope: Scope, character: Character, condition: str, rule: Rule) -> bool:
    effects = effects_amounting_to(scope.table, character, condition)
    if rule.is_data and not language_of(scope.table.game).name_is_enough:
        # An ST who names an effect Exhausted and gives it a penalty means that one, not ours too.
        effects = [e for e in effects if e.rule or condition in e.conditions or not e.modifiers]
    if effects:
        scope.kept = {**effects[-1].data, **scope.kept}
        scope.veil = UNSEEN if all(effect.seen_by == "sts" for effect in effects) else scope.veil
    is_so = language_of(scope.table.game).states.get(condition)
    return bool(effects or (is_so and is_so(scope.table, character)))


def formulas_in(definition: Definition) -> Iterator[Formula]:
    """Every formula of a checked definition."""
    plain = (*(getattr(definition, field) for field in AMOUNTS), definition.if_, definition.dc)
    amounts = (*plain, definition.resist, definition.extended, definition.max_, definition.start)
    braced = (split_braces(text)[1::2] for text in (definition.roll, definition.contest))
    texts = [*amounts, *definition.set_.values(), *definition.add.values()]
    texts += [part for parts in (*braced, split_braces(definition.save)[1::2]) for part in parts]
    texts += definition.choose.split(" to ")
    yield from (formula(text) for text in texts if isinstance(text, str) and text)
    yield from (durations.cost(text).amount for text in definition.cost)
    if definition.limit:
        yield durations.limit(definition.limit).times
    if definition.lasts and (length := durations.duration(definition.lasts)):
        yield length.amount
    for text in definition.steps:
        yield from step(text).formulas()


def is_damaging_power(rules: Rulebook, tags: Tags) -> bool:
    """A rule's name is among the tags of its own roll, and of a typed pool with that trait."""
    rolled = _rolled_rules(rules)
    deals_damage = any(rolled[tag].deals_damage for tag in tags if tag in rolled)
    return deals_damage and not tags.has("resistance")


@lru_cache(maxsize=256)
def _rolled_rules(rules: Rulebook) -> dict[str, DataRule]:
    every = rules.provided(DataRule).values()
    return {fold(data.title): data for data in every if data.definition.roll}


@lru_cache(maxsize=256)
def condition_rules(rules: Rulebook) -> dict[str, DataRule]:
    """By condition: the rule that is named for it."""
    every = rules.provided(DataRule).values()
    return {fold(one.title): one for one in every if fold(one.title) in one.definition.condition}


def data_rule(table: Table, rule_id: str) -> DataRule | None:
    """The data rule of this id, if it is in force."""
    return table.rules.provided(DataRule).get(rule_id)
