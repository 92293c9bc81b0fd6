"""The d20 traits, such as abilities and AC, and the bonus that each adds to a roll."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from msgspec import Struct

from rules.characters.adjustments import ImpliedRating, written_rating
from rules.characters.optional_traits import OptionalTrait
from rules.characters.sheet import TRAIT_LISTING, without_secrets
from rules.characters.traits import (
    MORTAL,
    Kind,
    Stat,
    Trait,
    adds_to,
    dots,
    rating,
    stat,
    trait_named,
)
from rules.combat.trait_damage import trait_damage
from rules.engine.character import Character
from rules.engine.data_files import read_data
from rules.engine.ledger import Ledger, Term
from rules.engine.rule import Rule
from rules.engine.table import Table
from rules.engine.tags import Tags
from rules.engine.text import fold
from rules.language.derived import derive
from rules.language.evaluate import Figure
from rules.language.vocabulary import Reading
from rules.model.effects import UNSEEN, BonusType

SHEETS = Rule(
    "d20-sheets",
    "Sheets",
    "AC, saves, skills and attack bonuses are written as totals, as a stat block has them. One "
    "that is left out comes from its ability's modifier and any class levels. An effect that "
    "changes an ability changes everything that rests on it but hit points, which only damage "
    "and drain reach. A sheet can be one line, such as HP 12, AC 16, Fort +4, battleaxe +7 "
    "1d8+3 x3, or a pasted stat block. The words undead, mindless and incorporeal mark a creature "
    "as such.",
    ruleset="d20",
    book=True,
    rulings=(
        "A score of 0, or a dash, means that the creature lacks the ability: it adds nothing.",
    ),
)


class _Book(Struct):
    combat: list[Trait]
    class_and_nature: list[Trait]
    alignments: dict[str, str]
    classes: list[str]
    sizes: list[str]
    feats: list[str]
    weapon_feats: list[str]
    school_feats: list[str]
    skills_only_in: dict[str, list[str]]
    bonus_types: dict[str, list[str]]


_BOOK = read_data(__file__, "traits.toml", _Book)
ALIGNMENTS, FEATS, CLASSES, SIZES = _BOOK.alignments, _BOOK.feats, _BOOK.classes, _BOOK.sizes
SKILLS_ONLY_IN = _BOOK.skills_only_in
_CHOSEN_FEATS = (*_BOOK.weapon_feats, *_BOOK.school_feats)
HP = "HP"
UNDEAD = "undead"
ABILITIES = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
SAVES = {"Fort": "Constitution", "Ref": "Dexterity", "Will": "Wisdom"}
SKILLS = {
    skill: ability
    for ability, skills in read_data(__file__, "skills.toml", dict[str, list[str]]).items()
    for skill in skills
}
_RESTS_ON = SAVES | SKILLS | {"CMB": "Strength"}
FIELDED = {"Craft": "Intelligence", "Knowledge": "Intelligence"}
FIELDED |= {"Perform": "Charisma", "Profession": "Wisdom"}
"""The skills that a sheet has once for each field, as in Craft Traps."""

STATED_LEVEL = Figure(
    "Stated level",
    f"if(Hit Dice, Hit Dice, if(Level, Level, Cleric level + {' + '.join(CLASSES)}))",
    "The sheet's Hit Dice, level or class levels, or 0 if it gives none.",
)
CHARACTER_LEVEL = Figure(
    "Character level", "max(Stated level, 1)", "The level that healing and the like go by."
)
SIZE_STEP = Figure(
    "Size step",
    "(Size is large) + 2 * (Size is huge) + 3 * (Size is gargantuan) + 4 * (Size is colossal) "
    "- (Size is small) - 2 * (Size is tiny) - 3 * (Size is diminutive) - 4 * (Size is fine)",
    "How many sizes above Medium a character is, by the sheet's `Size: large`.",
)
SIZE_MODIFIER = Figure(
    "Size modifier",
    "if(edition is '3.5', 4 * Size step, pick(Size step + 5, -8, -4, -2, -1, 0, 1, 2, 4, 8))",
    "What size adds to maneuvers, and against them.",
)
RAGE_BONUS = Figure(
    "Rage bonus",
    "2 + (Barbarian >= 11) + (Barbarian >= 20)",
    "What a rage adds to Will saves, and to the modifiers of Strength and Constitution.",
)
DAMAGE_IN_PAIRS = Figure(
    "Paired ability damage",
    "not edition is '3.5'",
    "Whether ability damage costs 1 for every two whole points, whatever the score.",
)
BASE_CONCENTRATION = Figure(
    "Base concentration",
    "if(edition is '3.5', Con mod, Casting level + Casting modifier)",
    "The Concentration of a sheet that has none.",
)
BASE_CMB = Figure("Base CMB", "BAB + Str mod + Size modifier", "The CMB of a sheet that has none.")
BASE_CMD = Figure(
    "Base CMD", "10 + BAB + Str mod + Dex mod + Size modifier", "The CMD of a sheet that has none."
)


def _ability(name: str) -> Trait:
    tags = ("ability", "physical" if name in ABILITIES[:3] else "mental")
    return Trait(name, "Abilities", aliases=(name[:3],), default=10, most=99, floor=0, tags=tags)


SHEETS.provides(
    MORTAL,
    Kind(UNDEAD),
    *map(_ability, ABILITIES),
    *_BOOK.combat,
    *(
        Trait(s, "Skills", least=-99, is_bonus=True, tags=("skill", fold(SKILLS[s])))
        for s in sorted(SKILLS)
    ),
    *_BOOK.class_and_nature,
    *(OptionalTrait(name, "Feats", 1) for name in _BOOK.feats),
    *(OptionalTrait(name, "Feats", 1, dot_each=True) for name in _CHOSEN_FEATS),
    *(OptionalTrait(name, "Class") for name in CLASSES),
    *(BonusType(name) for name in _BOOK.bonus_types["best"]),
    *(BonusType(name, stacks=True) for name in _BOOK.bonus_types["stacking"]),
    CHARACTER_LEVEL,
    STATED_LEVEL,
    SIZE_STEP,
    SIZE_MODIFIER,
    RAGE_BONUS,
    DAMAGE_IN_PAIRS,
    BASE_CONCENTRATION,
    BASE_CMB,
    BASE_CMD,
)


def modifier_of(score: int) -> int:
    return (score - 10) // 2


def modifier(table: Table, character: Character, ability: str) -> int:
    if not dots(table, character, ability):
        return 0
    score = rating(table, character, ability)
    if score and trait_damage(table, character, ability) % 2:
        score += bool(DAMAGE_IN_PAIRS.of(table, character))
    return modifier_of(score)


def ability_terms(
    table: Table, character: Character, ability: str, *, in_total: bool = False
) -> list[Term]:
    """An ability's modifier; for a total that already holds it, only what effects have changed.

    What a secret effect or rule makes of it is a veiled term of its own.
    """
    own = dots(table, character, ability)
    counted = modifier_of(own) if in_total and own else 0
    true, known = modifier(table, character, ability), without_secrets(table, character)
    apparent = true if known is table else modifier(known, character, ability)
    terms = [Term(apparent - counted, ability[:3], trait=ability)]
    return terms + [Term(true - apparent, ability[:3], veil=UNSEEN)] * (true != apparent)


def skill_of_field(name: str) -> str:
    """`Craft` for Craft Traps. Empty for any other trait."""
    skill, _, field = name.partition(" ")
    return skill if field and skill in FIELDED else ""


def tags_of(table: Table, name: str) -> tuple[str, ...]:
    """What a roll of a trait is, besides its name."""
    if skill := skill_of_field(name):
        return ("skill", fold(skill), fold(FIELDED[skill]))
    return trait_named(table, name).tags


@SHEETS.fills(TRAIT_LISTING)
def _listed(character: Character, trait: Trait) -> Trait | None:
    if trait.name in (*_BOOK.feats, *_CHOSEN_FEATS):
        return replace(trait, most=1)
    if trait.name not in character.traits:
        if trait.name == "CMD" or trait.name in _RESTS_ON:
            # Its rating lacks the ability that it rests on, and would mislead.
            return None
        if trait.name == "BAB" and character.traits.keys() & {*CLASSES, "Cleric level"}:
            return replace(trait, role="derived")
    return replace(trait, group="Skills", is_bonus=True) if skill_of_field(trait.name) else trait


def bonus(
    table: Table,
    character: Character,
    name: str,
    tags: Tags | None = None,
    other: Character | None = None,
) -> Ledger:
    """What a trait adds to a d20."""
    if name in ABILITIES:
        return Ledger(ability_terms(table, character, name))
    ledger = stat(table, character, name, tags, other)
    base = {"CMB": BASE_CMB, "Concentration": BASE_CONCENTRATION}.get(name)
    if base and name not in character.traits:
        ledger.terms[0] = Term(base.of(table, character), name)
    elif name == "Initiative":
        ledger.extend(ability_terms(table, character, "Dexterity", in_total=True))
    elif ability := _RESTS_ON.get(name) or FIELDED.get(name.partition(" ")[0]):
        ledger.extend(ability_terms(table, character, ability, in_total=name in character.traits))
    return ledger.nonzero()


# What effects make of Dexterity counts as initiative is rolled, and moves nobody afterwards.
derive(SHEETS, "Initiative", "if(Dexterity.sheet, (Dexterity.sheet - 10) / 2, 0)")
SHEETS.provides(
    *(
        Reading(name, f"The modifier of {ability}.", partial(modifier, ability=ability))
        for ability in ABILITIES
        for name in (f"{ability[:3]} mod", f"{ability} modifier")
    )
)


@adds_to(SHEETS, "AC")
def _dexterity_to_ac(asked: Stat) -> Iterator[Term]:
    stated = "AC" in asked.character.traits
    yield from ability_terms(asked.table, asked.character, "Dexterity", in_total=stated)


@SHEETS.adds(ImpliedRating)
def _implied(asked: ImpliedRating) -> Iterator[int]:
    def own(ability: str) -> int:
        return modifier_of(dots(asked.table, asked.character, ability) or 10)

    dexterity = own("Dexterity")
    armor_class = asked.character.traits.get("AC", 10 + dexterity)
    is_maneuver = asked.name in ("CMB", "CMD")
    base_attack = written_rating(asked.table, asked.character, "BAB") if is_maneuver else 0
    size = SIZE_MODIFIER.of(asked.table, asked.character)
    if asked.name == "CMB":
        yield base_attack + own("Strength") + size
    elif asked.name in _RESTS_ON:
        yield own(_RESTS_ON[asked.name])
    elif asked.name == "Touch AC":
        yield min(armor_class, 10 + dexterity)
    elif asked.name == "Flat-footed AC":
        yield armor_class - max(dexterity, 0)
    elif asked.name == "CMD":
        yield 10 + base_attack + own("Strength") + dexterity + size


def first_rated(table: Table, character: Character, *names: str) -> int:
    """The first of these traits that the sheet gives."""
    return next(filter(None, (rating(table, character, name) for name in names)), 0)


def hit_dice(table: Table, character: Character) -> int:
    return CHARACTER_LEVEL.of(table, character)


def is_undead(character: Character) -> bool:
    return character.kind == UNDEAD


def is_mindless(character: Character) -> bool:
    return bool(character.traits.get("Mindless")) or character.traits.get("Intelligence") == 0
