"""Parrying, whole or split between attackers."""

from collections.abc import Iterator
from typing import ClassVar

from rules.characters.lookup import acting
from rules.characters.privacy import say_about
from rules.characters.sheet import StatusWords
from rules.combat.attack import LastAttack
from rules.d100.checks.check import Check
from rules.d100.checks.roll import is_untrained
from rules.d100.combat.attacks import Attacking
from rules.d100.combat.inventory import INVENTORY
from rules.d100.combat.reactions import Defended, Defense, Defenses
from rules.d100.combat.weapons import MELEE, Weapon
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.documents import Part
from rules.engine.names import pick, suggest
from rules.engine.refusal import Refusal, within
from rules.engine.rule import Rule
from rules.engine.table import Table
from rules.engine.tags import Tags
from rules.engine.text import code
from rules.language.evaluate import Figure
from rules.language.vocabulary import Reading
from rules.model.limits import count_use, used
from rules.model.periods import Period, PeriodEnded

MOST_SPLIT = 10
_SPLIT = "split-parry"

PARRY = Rule(
    "parry",
    "Parrying",
    "A Melee Weapons attack can be parried by someone who has that skill and a weapon, and is not "
    "surprised. A success that beats the attack stops it. A success below it costs the weapon a "
    "point, of 5 if light, 10 if medium and 20 if heavy; at 0 it cannot parry. The Huge can be "
    "dodged, and never parried.",
    ruleset="d100",
    rulings=(
        "After a parry that succeeds below the attack, the blow lands, unless the table says not.",
        "A tie is the defender's.",
        "Without a split, one attack a turn is parried.",
        "/parry is a standing order for the scene: those parries are rolled without asking.",
    ),
)
BLOW_LANDS = PARRY.setting(
    "blow-lands", True, "A blow lands after a parry that succeeds but is below the attack."
)

PARRIES = Figure(
    "Parries a turn",
    1,
    "How many attacks a character may parry in a turn.",
    sees_tags=True,
    sees_target=True,
)
PARRY_WEAR = Figure(
    "Parry wear", 1, "What a parry that succeeds below the attack costs its weapon.", ("roll",)
)
PARRY.provides(
    PARRIES,
    PARRY_WEAR,
    Reading(
        "split", "Between how many attackers /parry divides.", lambda t, c: _order_of(t, c).split
    ),
)


class ParryOrder(Part):
    """A standing order to parry."""

    KIND: ClassVar[str] = "d100-guard"

    split: int = 0
    weapon: str = ""


def _order_of(table: Table, character: Character) -> ParryOrder:
    return table.get(ParryOrder, character.id) or ParryOrder()


def _blades(table: Table, character: Character) -> dict[str, Weapon]:
    return {w.name: w for w in INVENTORY.weapons(table, character) if w.skill == MELEE and w.points}


def _blade(table: Table, character: Character) -> Weapon | None:
    """The weapon that was ordered; else the last attacked with, or the first that is whole."""
    blades, last = _blades(table, character), table.get(LastAttack, character.id) or LastAttack()
    preferred = blades.get(_order_of(table, character).weapon) or blades.get(last.weapon)
    return preferred or next(iter(blades.values()), None)


def _check(table: Table, character: Character, weapon: Weapon, other: Character | None) -> Check:
    check = Check(table, character, other, facts=weapon.facts)
    check.tags.add("defense", "parry")
    return check.of_trait(MELEE, weapon.rating)


@PARRY.adds(Defenses)
def _parry(against: Defenses) -> Iterator[Defense]:
    table, defender = against.table, against.defender
    weapon = _blade(table, defender)
    if not weapon or against.strike.weapon.skill != MELEE:
        return
    check = _check(table, defender, weapon, against.attacker)
    allowed = PARRIES.of(table, defender, {}, check.tags, against.attacker)
    if not is_untrained(check) and used(table, defender, "parry", Period.TURN) < allowed:
        yield Defense(
            "Parry",
            "parries",
            check,
            standing=_order_of(table, defender).split > 0,
            counts_as="parry",
        )


@PARRY.on(Defended)
def _damage_blade(defended: Defended) -> None:
    ctx, defender, roll = defended.ctx, defended.defender, defended.roll
    weapon = _blade(ctx.table, defender)
    if "parry" not in roll.tags or not roll.succeeds or defended.stops or weapon is None:
        return
    wear = min(
        max(0, PARRY_WEAR.of(ctx.table, defender, roll.facts, Tags(roll.tags))), weapon.points
    )
    weapon.wear += wear
    defended.stops = not BLOW_LANDS.of(ctx.table)
    chipped = f"{defender.name}'s {weapon.name} takes {wear} damage"
    ruined = "" if weapon.points else ", and can parry no more"
    say_about(ctx, defender, f"{chipped}: {weapon.condition}{ruined}.", f"{chipped}{ruined}.")


@PARRY.adds(StatusWords)
def _parry_mark(marks: StatusWords) -> Iterator[str]:
    if split := _order_of(marks.table, marks.character).split:
        yield "parrying" if split == 1 else f"parrying {split}"


@PARRY.on(PeriodEnded)
def _clear_order(ended: PeriodEnded) -> None:
    if ended.period is Period.SCENE:
        ended.ctx.table.drop(ParryOrder, ended.character.id)


@PARRY.on(Attacking)
def _fix(attacking: Attacking) -> None:
    if attacking.weapon.skill == MELEE:
        count_use(attacking.ctx.table, attacking.target, "attacked", Period.TURN)


def order(ctx: Context, split: int, weapon: str | None, who: str | None, force: bool) -> None:
    """`/parry`: give a standing order, or with a split of 0 take it back."""
    table = ctx.table
    PARRY.require(table)
    ctx.force(force)
    # A table's own rule may have taken the place of ours.
    if within("The split", split, 0, MOST_SPLIT) > 1 and _SPLIT not in table.rules.displaced:
        table.rules.known[_SPLIT].require(table)
    character = acting(ctx, who)
    before = _order_of(table, character).split
    if max(1, split) != max(1, before) and used(table, character, "attacked", Period.TURN):
        ctx.limit(
            f"{character.name} has already been attacked this turn. A split is declared before "
            "the first attack, and is then fixed for the turn."
        )
    if not split:
        if not before:
            raise Refusal(f"{character.name} has no standing order to parry.")
        table.drop(ParryOrder, character.id)
        ctx.result.title(f"{character.name} will choose a defense against each attack")
        return
    named = pick(weapon, _blades(table, character), "weapon fit to parry").name if weapon else ""
    table.put(ParryOrder(split, named), character.id)
    _confirm(ctx, character, split)


def _confirm(ctx: Context, character: Character, split: int) -> None:
    blade = _blade(ctx.table, character)
    if blade is None:
        raise Refusal(
            f"{character.name} has no melee weapon fit to parry with. See ", code("/gear"), "."
        )
    check = _check(ctx.table, character, blade, None)
    if is_untrained(check):
        raise Refusal(f"{character.name} has 0% in {MELEE}, and so cannot parry.")
    attacks = "the first attack" if split == 1 else f"{split} attacks"
    ctx.result.title(f"{character.name} will parry {attacks} of each turn")
    goal = Defense("Parry", "parries", check).goal
    say_about(ctx, character, f"{goal}%{' each' * (split > 1)}, with the {blade.name}")
    ctx.result.note("Until the scene ends, or ", code("/parry split:0"), ".")


def suggest_blades(ctx: Context, typed: str, who: str | None) -> list[str]:
    return suggest(typed, _blades(ctx.table, acting(ctx, who)))
