"""Displays a character's sheet and status."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from rules.characters.optional_traits import optional_named
from rules.characters.pools import pool_text, pools_of
from rules.characters.privacy import may_read
from rules.characters.secret_notes import SecretNotes
from rules.characters.traits import Trait, custom_traits, dots, from_merits, has_trait, rating
from rules.engine.character import Character
from rules.engine.hooks import CharacterQuestion, Slot
from rules.engine.messages import Message, Viewer
from rules.engine.table import Table
from rules.engine.text import Text, bold, fold, joined, numeral, signed, user
from rules.model.effects import Effect, effects_on, remove_effects


class Section(NamedTuple):
    """One headed part of a displayed sheet."""

    heading: str
    text: Text
    for_sts: bool = False


class SheetSections(CharacterQuestion[Section]):
    """What a rule shows on a sheet besides traits, such as gear."""


class StatusWords(CharacterQuestion[str]):
    """A word or two on a character's state that anyone can see: `Gauru`, `bleeding`."""


class Condition(NamedTuple):
    """A character's health: exactly, and in the word that anyone may see."""

    exact: str
    """The track or hit points. Empty if a pool already shows them."""
    word: str
    """All that is shown of a private sheet: `hurt`."""
    is_dead: bool = False
    """Then pools and effects no longer matter, and are not shown."""
    is_down: bool = False
    """Unconscious, dying or dead."""
    is_dying: bool = False
    is_unconscious: bool = False
    """And neither dying nor dead."""


def hurt_word(points: int, most: int) -> str:
    """How someone on their feet looks, in a game with hit points."""
    if points >= most:
        return "unhurt"
    return "hurt" if most <= 0 or points * 2 > most else "badly hurt"


CONDITION: Slot[[Table, Character], Condition] = Slot("health")
"""A character's health, as sheets and trackers show it."""

TRAIT_LISTING: Slot[[Character, Trait], Trait | None] = Slot("how a sheet lists traits")
"""A trait as a sheet shows it: under another heading, with a unit, or not at all."""


def status(table: Table, character: Character, viewer: Viewer, *, brief: bool = False) -> list[str]:
    """Health, pools, marks and effects: as much of them as the viewer may know.

    A `brief` one leaves out what each effect does.
    """
    readable = may_read(table, viewer, character)
    if readable and not viewer.is_st:
        table = as_players_see(table, character)
    parts = []
    if condition := table.rules.filled(CONDITION):
        health = condition(table, character)
        if health.is_dead:
            return [(readable and health.exact) or health.word]
        parts.append(health.exact if readable else health.word)
    if readable:
        pools = (pool for pool in pools_of(table, character) if viewer.is_st or not pool.hidden)
        parts += _pools(table, character, pools)
    parts += table.rules.ask(StatusWords(table, character))
    for effect in effects_seen(table, character, viewer):
        if readable:
            parts.append(effect.briefly(table) if brief else effect.in_full(table))
        else:
            parts.append(effect.name)
    return [part for part in dict.fromkeys(parts) if part]


def effects_seen(table: Table, character: Character, viewer: Viewer) -> list[Effect]:
    """The effects that a status lists for this viewer."""
    return [
        effect
        for effect in _added_up(effects_on(table, character))
        if viewer.is_st
        or effect.seen_by == "table"
        or (effect.seen_by == "sheet" and may_read(table, viewer, character))
    ]


def _added_up(effects: list[Effect]) -> list[Effect]:
    """Lasting namesakes that change one trait are added up, as the doses of a poison must be."""
    listed: dict[object, Effect] = {}
    for effect in (effect for effect in effects if not effect.quiet):
        adds_up = effect.period is None and len(effect.modifiers) == 1
        but_for_size = replace(effect.modifiers[0], amount=0) if adds_up else None
        key = (effect.name, effect.seen_by, but_for_size) if adds_up else effect.key
        if but_for_size and (earlier := listed.get(key)):
            amount = earlier.modifiers[0].amount + effect.modifiers[0].amount
            effect = replace(effect, modifiers=[replace(but_for_size, amount=amount)])
        listed[key] = effect
    return list(listed.values())


def _pools(table: Table, character: Character, pools: Iterable[Trait]) -> list[str]:
    """Those that everyone has, such as hit points, come first."""
    alone: list[str] = []
    grouped: dict[str, list[str]] = {}
    for pool in sorted(pools, key=lambda pool: pool.held_by is not None):
        text = pool_text(table, character, pool.name, pool.brief)
        (grouped.setdefault(pool.group, []) if pool.brief else alone).append(text)
    return [*alone, *(f"{group} {', '.join(texts)}" for group, texts in grouped.items())]


def sheet(table: Table, character: Character, viewer: Viewer) -> Message:
    player: Text = ["played by ", user(character.owner)] if character.owner else "NPC"
    message = Message().title(character.name)
    if not may_read(table, viewer, character):
        return message.note(player).say(joined(status(table, character, viewer)))
    unseen = "" if character.visibility == "seen" else "not yet seen by the players"
    message.note(joined([character.kind, player, "away" if character.away else "", unseen]))
    message.say(joined(status(table, character, viewer)))
    known = table if viewer.is_st else without_secrets(table, character)
    for section in [
        *_traits(known, character),
        *known.rules.ask(SheetSections(known, character)),
        *_secret_notes(table, character),
    ]:
        if viewer.is_st or not section.for_sts:
            message.say(bold(section.heading), " ", section.text)
    return message


def _traits(table: Table, character: Character) -> list[Section]:
    known = table.rules.provided(Trait)
    notes = [Trait(name, "Notes", "word") for name in character.notes if fold(name) not in known]
    groups: dict[str, list[str]] = {}
    listed = table.rules.filled(TRAIT_LISTING)
    for each in [*known.values(), *custom_traits(table, character), *notes]:
        trait = listed(character, each) if listed else each
        if trait and (text := _shown(table, character, trait)):
            optional = trait.is_custom and optional_named(table.rules, trait.name, character.kind)
            group = (optional or trait).group
            # A note that is named for a heading, as Spells or Feats are, goes under it.
            if trait.role == "word" and trait.name in (group, *groups):
                group, text = trait.name, character.notes[trait.name]
            groups.setdefault(group, []).append(text)
    return [Section(heading, ", ".join(traits)) for heading, traits in groups.items()]


def _secret_notes(table: Table, character: Character) -> list[Section]:
    notes = (table.get(SecretNotes, character.id) or SecretNotes()).notes
    text = ", ".join(f"{label}: {words}" for label, words in notes.items())
    return [Section("For Storytellers", text, for_sts=True)] if notes else []


def without_secrets(table: Table, character: Character) -> Table:
    """A copy of the table on which a character's ratings give no secret effect or rule away."""
    table = table.without_hidden_rules()
    if all(effect.seen_by != "sts" for effect in effects_on(table, character)):
        return table
    copy = table.fork()
    remove_effects(copy, character, lambda effect: effect.seen_by == "sts")
    return copy


def as_players_see(table: Table, character: Character) -> Table:
    """The table without a character's secret effects, unless their wounds contradict that."""
    apparent, condition = without_secrets(table, character), table.rules.filled(CONDITION)
    if apparent is table or condition is None:
        return apparent
    holds = condition(apparent, character).word == condition(table, character).word
    return apparent if holds else table


def _shown(table: Table, character: Character, trait: Trait) -> str:
    name = trait.name
    if trait.role == "word":
        return f"{name}: {character.notes[name]}" if name in character.notes else ""
    if trait.role == "pool" or not (has_trait(table, character, trait) or name in character.traits):
        return ""
    now, written = rating(table, character, name), signed if trait.is_bonus else numeral
    if trait.role == "derived":
        return f"{name} {written(now)}{trait.unit}"
    own, specialties = dots(table, character, name), character.specialties.get(name)
    own += from_merits(table, character, name) if trait.is_total else 0
    if not (own or now or specialties):
        return ""
    text = name if trait.most == 1 else f"{name} {written(own)}{trait.unit}"
    text += f" (now {written(now)})" if now != own else ""
    return text + (f" ({', '.join(specialties)})" if specialties else "")
