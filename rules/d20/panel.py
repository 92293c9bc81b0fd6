"""d20 on the panel: saves and skills, full and special attacks, turning, the sheet's forms."""

from collections.abc import Iterator
from functools import partial

from rules.characters.adjustments import written_rating
from rules.characters.optional_traits import optional_named
from rules.characters.privacy import is_private
from rules.characters.sheet import without_secrets
from rules.characters.traits import custom_traits, dots, rating
from rules.combat.attack import attack
from rules.combat.attack_button import tactic_button
from rules.d20.attacks import ATTACKS, BONUS_ATTACKS
from rules.d20.classes import CLASS_TRAITS
from rules.d20.clerics import turning
from rules.d20.gear.inventory import INVENTORY, attack_bonuses, together_with
from rules.d20.gear.weapons import Weapon
from rules.d20.health.hit_points import EDITION
from rules.d20.monsters.powers import ANY, other_specials
from rules.d20.monsters.saves import SPECIALS
from rules.d20.spells.casting import CASTING, KNOWN, SLOTS, SPELL
from rules.d20.traits import ABILITIES, HP, SAVES, SHEETS, SKILLS, SKILLS_ONLY_IN, bonus
from rules.engine.cache import cached
from rules.engine.character import Character
from rules.engine.messages import Button, Field, Item, Menu
from rules.engine.table import Table
from rules.engine.text import fold, listing, shorten, signed, split_list
from rules.language.usables import PowerRequest, usables
from rules.language.use import use_power
from rules.panel.actions import can_act, others
from rules.panel.choosing import items, name_list, whom
from rules.panel.entries import (
    Actions,
    Entry,
    ModifierSteps,
    Powers,
    Rolls,
    SceneActions,
    SheetParts,
)
from rules.panel.rolling import Rollable, call_entry, roll_entries
from rules.panel.sheets import by_rating, by_trait, sheet_dots, traits_of, write
from rules.panel.storyteller import Conditions, named_conditions
from rules.scenes.custom_effects import EffectRequest
from rules.scenes.turns import TurnControls

_OFTEN_CALLED = ("Perception", "Stealth", "Spot", "Listen", "Search", "Sense Motive")
_NO_EFFECTS = ("Bleed", "Dead", "Disabled", "Dying", "Stable", "Toughened", "Inspired")
"""The conditions that wounds or a power give, and that an effect by hand would not do right."""
_CLERIC = "Cleric level"
_MOST_SPELLS = 20
_LABEL_LIMIT = 90

SHEETS.provides(ModifierSteps((0, 1, 2, 3, 4, 5, 10, -1, -2, -3, -4, -5, -10)))


def _skills(table: Table) -> list[str]:
    """Those of the table's edition, the most often called for first."""
    own = EDITION.of(table)
    others = {name for one, names in SKILLS_ONLY_IN.items() if one != own for name in names}
    return [name for name in dict.fromkeys([*_OFTEN_CALLED, *sorted(SKILLS)]) if name not in others]


@cached
def _checks(table: Table, character: Character) -> tuple[Rollable, ...]:
    """The saves, the skills on the sheet, the abilities, and then the other skills."""
    known = without_secrets(table, character)
    rated = [name for name in sorted(SKILLS) if name in character.traits]
    own = (trait.name for trait in custom_traits(table, character))
    custom = [name for name in own if not optional_named(table.rules, name, character.kind)]
    names = dict.fromkeys([*rated, *SAVES, *custom, *ABILITIES, *_skills(table)])
    return tuple(Rollable(n, f"{n} {signed(bonus(known, character, n).total)}") for n in names)


@SHEETS.adds(Rolls)
def _rolls(panel: Rolls) -> Iterator[Entry]:
    return roll_entries(panel, _checks(panel.table, panel.character))


@turning.TURNING.adds(Powers, order=-10)
def _channeling(panel: Powers) -> Iterator[Entry]:
    if dots(panel.table, panel.character, _CLERIC):
        ctx, who = panel.ctx, panel.who
        yield Entry("turn", "Turn undead", partial(turning.turn, ctx, "turn", None, who, False))
        yield Entry(
            "rebuke", "Rebuke undead", partial(turning.turn, ctx, "rebuke", None, who, False)
        )


@ATTACKS.adds(Actions, order=-9)
def _full_attacks(panel: Actions) -> Iterator[Entry]:
    """One for each set of weapons that makes more than one attack."""
    table, character, seen = panel.table, panel.character, set[str]()
    for weapon in INVENTORY.weapons(table, character) if can_act(panel) else ():
        routine = together_with(table, character, weapon)
        if _has_several(table, character, weapon) and weapon.name not in seen:
            seen.update(one.name for one in routine)
            label = shorten(f"Full attack: {listing(one.name for one in routine)}", _LABEL_LIMIT)
            run = partial(_full_attack, panel, weapon.name)
            yield Entry(f"full {weapon.name}", label, run, menu=partial(others, panel))


@ATTACKS.adds(TurnControls)
def _full_attack_button(turn: TurnControls) -> Iterator[Button]:
    """A private sheet always has it, or the button would tell how many attacks that has."""
    table, character = turn.table, turn.character
    if not is_private(table, character):
        table = without_secrets(table, character)
        weapons = INVENTORY.weapons(table, character)
        if not any(_has_several(table, character, weapon) for weapon in weapons):
            return
    yield tactic_button(turn.scene, "Full attack", "full")


def _has_several(table: Table, character: Character, weapon: Weapon) -> bool:
    routine = together_with(table, character, weapon)
    made = sum(len(attack_bonuses(table, character, one)) for one in routine)
    return made + BONUS_ATTACKS.of(table, character) > 1


def _full_attack(panel: Actions, weapon: str, target: str) -> None:
    attack(panel.ctx, target, weapon, panel.who, panel.draft.modifier, "full", False)


@SPECIALS.adds(Powers, order=5)
def _special_attacks(panel: Powers) -> Iterator[Entry]:
    """Special attack by itself stands for a creature's only one."""

    def use(name: str, *targets: str) -> None:
        use_power(panel.ctx, ANY, PowerRequest(name_list(targets), name), panel.who, None, False)

    ask = partial(whom, panel.ctx, panel.character, several=True)
    if len(specials := other_specials(panel.table, panel.character)) > 1:
        for name in (special.name for special in specials):
            yield Entry(f"special {name}", name.capitalize(), partial(use, name), menu=ask)


@SHEETS.adds(SceneActions)
def _calling(panel: SceneActions) -> Iterator[Entry]:
    skills = _skills(panel.table)
    often = (name for name in skills if name in _OFTEN_CALLED)
    yield call_entry(panel, dict.fromkeys([*SAVES, *often, *ABILITIES, *skills]))


@SHEETS.adds(Conditions)
def _conditions(asked: Conditions) -> Iterator[EffectRequest]:
    names = named_conditions(asked.table)
    return (EffectRequest(name) for name in names if name not in _NO_EFFECTS)


@SHEETS.adds(SheetParts)
def _sheet(panel: SheetParts) -> Iterator[Entry]:
    known, character = without_secrets(panel.table, panel.character), panel.character
    yield by_trait(panel, "Body", sheet_dots(panel, ABILITIES[:3]), range(3, 25))
    yield by_trait(panel, "Mind", sheet_dots(panel, ABILITIES[3:]), range(3, 25))
    defense = {HP: rating(known, character, HP)} | sheet_dots(panel, ["AC", *SAVES])
    yield by_trait(panel, "Defense", defense)
    levels = sheet_dots(panel, ["Level", "BAB", "Caster level", _CLERIC])
    levels["BAB"] = written_rating(known, character, "BAB")
    yield by_trait(panel, "Level and class", levels, range(21))
    fields = [Field("Class", items=items(CLASS_TRAITS)), Field("Levels", items=items(range(21)))]
    about = "They bring BAB, saves and powers such as Rage"
    yield Entry("class", "Class levels", partial(_take_class, panel), about, form=lambda: fields)
    yield from by_rating(panel, "Skills", traits_of(panel, "skill"), (2, 4, 6, 8, 10))


def _take_class(panel: SheetParts, name: str, levels: str) -> None:
    write(panel, [f"{name} {levels}"])


@CASTING.adds(SheetParts, order=1)
def _spellbook(panel: SheetParts) -> Iterator[Entry]:
    table, caster = panel.table, panel.character
    slots = {name: rating(table, caster, name) for name in list(SLOTS.values())[1:6]}
    yield by_trait(panel, "Spell slots", slots, range(11))
    written = split_list(caster.notes.get(KNOWN, ""))
    if len(known := {fold(name): name for name in written}) <= _MOST_SPELLS:
        ask = partial(_spell_menu, table, known)
        about = "Those that the panel offers. With none, it offers all that a caster could know"
        yield Entry("spells", "Spells known", partial(_know, panel), about, menu=ask)


def _spell_menu(table: Table, known: dict[str, str]) -> Menu:
    """Those on the sheet are ticked, also any that the table has no rule for."""
    spells = {fold(one.name): one for one in usables(table.public_rules) if SPELL in one.tags}
    others = (
        Item(one.name, one.name, one.summary)
        for key, one in sorted(spells.items())
        if key not in known
    )
    ticked = (Item(name, name, chosen=True) for name in known.values())
    return Menu("Tick the spells", [*ticked, *others], most=_MOST_SPELLS, least=0)


def _know(panel: SheetParts, *spells: str) -> None:
    text = ", ".join(spells)
    write(panel, [f'{KNOWN}: "{text}"' if spells else f"{KNOWN}: none"])
