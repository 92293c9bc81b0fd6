"""`/cast`: the figures that spells go by, who is offered which, and spell slots."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Literal

from rules.characters.lookup import maybe_acting
from rules.characters.optional_traits import brackets_of
from rules.characters.pools import spend
from rules.characters.traits import Stat, Trait, adds_to, derives, dots
from rules.combat.trait_damage import trait_damage
from rules.d20.armor_class import number_to_hit
from rules.d20.checks import Check
from rules.d20.clerics import spells as cure_and_inflict
from rules.d20.health.healing import Slept
from rules.d20.health.hit_points import EDITION
from rules.d20.traits import ABILITIES, is_undead
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.hooks import CharacterEvent
from rules.engine.ledger import Ledger, Term
from rules.engine.messages import Audience
from rules.engine.names import pick_name, suggest
from rules.engine.refusal import Refusal
from rules.engine.rule import Rule
from rules.engine.table import Table
from rules.engine.tags import Tags
from rules.engine.text import Text, code, fold
from rules.language.data_rule import DataRule
from rules.language.derived import derive
from rules.language.evaluate import Figure, Scope, value
from rules.language.pools import refill
from rules.language.syntax.formulas import formula
from rules.language.usables import NoTarget, PowerRequest, Usable, Usables, known_to, usables
from rules.language.use import use_power
from rules.language.vocabulary import Reading
from rules.model.events import RuleEvent, event_topic
from rules.model.periods import Period, PeriodEnded

SPELL = "spell"
KNOWN = "Spells"
_ORDINALS = ("First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth")
SLOTS = {level: f"{ordinal} level slots" for level, ordinal in enumerate(("Zero", *_ORDINALS))}
_CASTERS = ("Cleric level", "Wizard", "Sorcerer", "Druid", "Bard")
_BEST_CLASS = f"max({', '.join(_CASTERS)})"

CASTING = Rule(
    "d20-casting",
    "Casting spells",
    "A spell's DC is 10, its level and the caster's modifier: that of the class, and otherwise "
    "the best mental one, unless the sheet says Casts with: Charisma. Damage is rolled once, and "
    "each target saves. A sheet with First level slots 3, and so on, pays a slot for each spell "
    "and gets them back by sleeping. Zero level slots are spent only in 3.5. Spell Focus "
    "(evocation), and its Greater feat, each add 1 to the DC of that school.",
    ruleset="d20",
    book=True,
    rulings=(
        "Anyone may cast any spell: a sheet's Spells only says which are offered.",
        "A spell with both a touch and a save takes the touch to have landed.",
        "A ray or a touch that is rolled and deals damage threatens on a 20, and a critical hit "
        "rolls that damage twice. It draws no cards, and later rounds' damage is not doubled.",
        "Temporary hit points last until they are lost or taken off the sheet.",
    ),
)
CASTING_LEVEL = Figure(
    "Casting level",
    f"if(Caster level, Caster level, if({_BEST_CLASS}, {_BEST_CLASS}, Character level))",
    "The level at which spells are cast.",
    sees_tags=True,
    sees_target=True,
)


@derives(CASTING, "Touch defense")
def _touch_defense(asked: Stat) -> Ledger:
    tags = Tags([*asked.tags, "attack", "touch"])
    return number_to_hit(asked.table, Check(asked.table, asked.other, asked.character, tags))


def _is_humanoid(_: Table, character: Character) -> int:
    creature_type = fold(character.notes.get("Type", "humanoid"))
    return int(creature_type.startswith("human") and not is_undead(character))


def _first_damaged(table: Table, character: Character) -> int:
    places = enumerate(ABILITIES, 1)
    return next((place for place, name in places if trait_damage(table, character, name)), 0)


def _slots(level: int, name: str) -> Trait:
    def is_written(_: Table, character: Character) -> bool:
        return name in character.offsets

    derive(CASTING, name, 0)
    alias = name.replace(" level", "").lower()
    brief = {1: "1st", 2: "2nd", 3: "3rd"}.get(level, f"{level}th")
    return Trait(name, "Spells", "pool", aliases=(alias,), most=99, brief=brief, held_by=is_written)


CASTING.provides(
    Trait(KNOWN, "Spells", "word"),
    Trait("Casts with", "Spells", "word", choices=("Intelligence", "Wisdom", "Charisma")),
    *map(_slots, SLOTS, SLOTS.values()),
    CASTING_LEVEL,
    Figure(
        "Casting modifier",
        "if(Casts with is Intelligence, Int mod, if(Casts with is Charisma, Cha mod, "
        "if(Casts with is Wisdom or Cleric level or Druid, Wis mod, if(Wizard, Int mod, "
        "if(Sorcerer or Bard, Cha mod, max(Int mod, Wis mod, Cha mod))))))",
        "The ability modifier that spells go by.",
        sees_tags=True,
        sees_target=True,
    ),
    Figure(
        "Spell DC",
        "10 + rank + Casting modifier",
        "What a save against a spell must reach.",
        sees_tags=True,
        sees_target=True,
    ),
    Figure(
        "Resistance check",
        "Casting level",
        "What is added to a d20 against SR.",
        sees_tags=True,
        sees_target=True,
    ),
    Figure(
        "Melee touch",
        "BAB + Str mod - Size step",
        "The bonus of a spell's touch.",
        sees_tags=True,
        sees_target=True,
    ),
    Figure(
        "Ranged touch",
        "BAB + Dex mod - Size step",
        "The bonus of a spell's ray.",
        sees_tags=True,
        sees_target=True,
    ),
    Figure(
        "Missiles",
        "min((Casting level + 1) / 2, 5)",
        "How many a Magic missile makes.",
        sees_tags=True,
        sees_target=True,
    ),
    Figure(
        "Touch defense",
        0,
        "What a spell's ray or touch must reach: the touch AC, with all that bears on it.",
        ("weapon",),
    ),
    Reading(
        "first damaged", "The first damaged ability, from 1 for Strength, or 0.", _first_damaged
    ),
    Reading("person", "1 for the living whose `Type` is humanoid, or not given.", _is_humanoid),
)


@adds_to(CASTING, "Spell DC")
def _focus(asked: Stat) -> Iterator[Term]:
    for feat in ("Spell Focus", "Greater Spell Focus"):
        if asked.tags.any(*map(fold, brackets_of(asked.table.rules, asked.character, feat))):
            yield Term(1, feat)


def is_offered(data: DataRule, table: Table, character: Character) -> bool:
    """Of the spells, those that the sheet lists; or with no list, all that a caster could know."""
    wanted = data.definition
    if wanted.rank is None:
        return not wanted.condition or data.suits(Scope(table, character))
    level = value(formula(wanted.rank), Scope(table, character, rule=data.title))
    return _knows(table, character, data.title, level, wanted.counts_as)


def _knows(table: Table, caster: Character, name: str, level: int, lists: tuple[str, ...]) -> bool:
    if KNOWN in caster.notes:
        # A list that is too long for one note goes on in `Spells 2`.
        notes = (words for label, words in caster.notes.items() if label.split()[0] == KNOWN)
        return fold(name) in map(fold, re.split(r" ?[,;] ?", ",".join(notes)))
    classes = {own for own in (*_CASTERS, "Caster level") if dots(table, caster, own)}
    if not (classes or SLOTS[1] in caster.offsets):
        return False
    is_divine = classes & {"Cleric level", "Druid"}
    is_others = ("arcane" if is_divine else "divine") in lists
    is_listed = ("divine" if is_divine else "arcane") in lists or not is_others
    if "druidic" in lists and is_divine == {"Cleric level"}:
        return False
    return is_listed and level * 2 - 1 <= CASTING_LEVEL.of(table, caster)


@CASTING.bind(event_topic("uses a rule"), 0)
def _pay_for_spell(event: RuleEvent) -> None:
    if event.tags.has(SPELL) and isinstance(level := event.facts.get("rank"), int):
        _spend_slot(event.ctx, event.character, level)


@CASTING.on(cure_and_inflict.CureCast)
def _pay_for_cure(cure: cure_and_inflict.CureCast) -> None:
    _spend_slot(cure.ctx, cure.character, cure.level)


def _spend_slot(ctx: Context, caster: Character, level: int) -> None:
    if SLOTS.get(level) in caster.offsets and (level or EDITION.of(ctx.table) == "3.5"):
        spend(ctx, caster, SLOTS[level], 1, SPELL)


def _refill(slept: CharacterEvent) -> None:
    for name in SLOTS.values():
        refill(slept.ctx, slept.character, name)


CASTING.on(Slept)(_refill)


@CASTING.on(PeriodEnded)
def _refill_overnight(ended: PeriodEnded) -> None:
    if ended.period is Period.NIGHT:
        _refill(ended)


@CASTING.adds(Usables)
def _cures(_: Usables) -> Iterator[Usable]:
    spells: tuple[Literal["Cure", "Inflict"], ...] = ("Cure", "Inflict")
    for spell, level in ((spell, level) for spell in spells for level in range(1, 6)):
        is_mass, grade = divmod(level - 1, len(cure_and_inflict.GRADES))
        name = f"{'mass ' * is_mass}{spell} {cure_and_inflict.GRADES[grade]} wounds".capitalize()
        yield Usable(
            name,
            f"{grade + 1}d8 and the caster's level, to +{5 * level}.",
            f"Level {level}",
            "",
            True,
            partial(_knows, name=name, level=level, lists=("divine",)),
            partial(_cast_cure, spell, level),
            _cannot_end,
            tags=(SPELL,),
            is_helpful=spell == "Cure",
        )


def _cast_cure(
    spell: Literal["Cure", "Inflict"],
    level: int,
    ctx: Context,
    caster: Character,
    use: PowerRequest,
) -> None:
    cure_and_inflict.cast(ctx, spell, level, use.target, caster.name, prepared=True, force=False)


def _cannot_end(_: Context, __: Character) -> None:
    raise Refusal("That spell is over as soon as it is cast.")


def cast(
    ctx: Context,
    spell: str,
    use: PowerRequest,
    who: str | None,
    secret: Audience | None,
    force: bool,
) -> None:
    CASTING.require(ctx.table)
    known = known_to(ctx.caller, usables(ctx.table.rules), spell)
    spells = [usable.name for usable in known if SPELL in usable.tags]
    hint: Text = ["An ST writes a new one with ", code("/rules add"), ', and counts_as = "spell".']
    try:
        use_power(ctx, pick_name(spell, spells, "spell", hint), use, who, secret, force)
    except NoTarget as missing:
        raise NoTarget(missing.name, "targets") from None


def suggest_spells(ctx: Context, typed: str, who: str | None) -> list[str]:
    """The caster's own first, and then any other."""
    caster = maybe_acting(ctx, who)
    spells = [usable for usable in usables(ctx.table.rules) if SPELL in usable.tags]
    spells.sort(key=lambda usable: not (caster and usable.is_owned(ctx.table, caster)))
    return suggest(typed, (usable.name for usable in spells))
