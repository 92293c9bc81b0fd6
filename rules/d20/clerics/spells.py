"""The Cure and Inflict spells."""

from dataclasses import dataclass
from typing import Literal

from rules.characters.lookup import several
from rules.characters.privacy import working
from rules.characters.traits import stat
from rules.combat.blows import Blow, deal_blow, needs_consent
from rules.d20.checks import roll_trait
from rules.d20.clerics.channeling import Energy, acting_cleric, cleric_level, require_energy
from rules.d20.damage import Damage
from rules.d20.health.healing import restore
from rules.d20.health.hit_points import state
from rules.d20.traits import first_rated, is_undead, modifier
from rules.dice.expression import Dice
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.hooks import CharacterEvent
from rules.engine.ledger import Ledger, Term
from rules.engine.refusal import within
from rules.engine.rule import Rule
from rules.engine.tags import Tags
from rules.engine.text import count
from rules.language.evaluate import Figure
from rules.language.usables import NoTarget
from rules.model.events import Facts

SPELLS = Rule(
    "cure-and-inflict",
    "Cure and Inflict",
    "At spell levels 1 to 4 these roll that many d8 and add the caster level, up to +5, +10, +15 "
    "and +20. The mass spells of levels 5 to 8 roll 1d8 to 4d8, add up to +25, +30, +35 and +40, "
    "and reach a creature for each caster level. Cure heals the living and harms undead; Inflict "
    "does the reverse. A Will save against 10 + spell level + Wisdom modifier halves the harm.",
    ruleset="d20",
    book=True,
    rulings=(
        "The touch is taken to have landed. A sheet that has spell slots pays one.",
        "A mass spell is rolled once for all its targets.",
    ),
)

DICE = Figure(
    "Cure dice",
    "amount",
    "What the dice of a Cure or Inflict spell come to. `rank` is how many d8s were rolled.",
    ("amount",),
    sees_tags=True,
    sees_target=True,
)
SPELLS.provides(DICE)

GRADES = ("Light", "Moderate", "Serious", "Critical")
_CAP_PER_LEVEL = 5
_SCHOOLS = {"positive": ("conjuration", "healing"), "negative": ("necromancy",)}


@dataclass
class CureCast(CharacterEvent):
    """A character has cast a Cure or Inflict spell."""

    level: int


def cast(
    ctx: Context,
    spell: Literal["Cure", "Inflict"],
    level: int,
    target: str | None,
    who: str | None,
    *,
    prepared: bool,
    force: bool,
) -> None:
    SPELLS.require(ctx.table)
    ctx.force(force)
    table, cleric = ctx.table, acting_cleric(ctx, who)
    is_mass, grade = divmod(within("The spell's level", level, 1, 2 * len(GRADES)) - 1, len(GRADES))
    name = f"{'Mass ' * is_mass}{spell} {GRADES[grade]} Wounds"
    energy: Energy = "positive" if spell == "Cure" else "negative"
    if not prepared:
        require_energy(ctx, cleric, energy, f"swap a spell for {spell}: it has to be prepared")
    if not target and is_undead(cleric) == (energy == "positive"):
        raise NoTarget(name)
    targets = several(ctx, target) if target else [cleric]
    caster_level = first_rated(table, cleric, "Caster level") or cleric_level(table, cleric)
    if len(targets) > (reach := caster_level if is_mass else 1):
        hint = "" if is_mass else " The mass spells are levels 5 to 8."
        ctx.limit(f"{name} reaches {count(reach, 'creature')}, not {len(targets)}.{hint}")
    amount = Ledger(Damage((Dice(grade + 1, 8),)).terms(ctx.chance))
    facts: Facts = {"amount": amount.total, "rank": grade + 1}
    amount.extend(DICE.changes(table, cleric, facts, Tags([energy]), targets[0]))
    amount.add(min(caster_level, _CAP_PER_LEVEL * level), "caster level")
    tags = Tags(["spell", "divine", *_SCHOOLS[energy]])
    for creature in targets:
        book = Ledger([Term(10 + level + modifier(table, cleric, "Wisdom"))])
        dc = stat(table, cleric, "Spell DC", tags, creature, {"rank": level}, book).total
        with ctx.aside() as one:
            _touch(ctx, cleric, creature, energy, amount.total, dc)
        ctx.result.absorb(one.emphasized())
    ctx.result.title(f"{cleric.name} casts {name} for {amount.total}", tone="good")
    ctx.result.add(working(table, cleric, str(amount.total), amount))
    table.rules.emit(CureCast(ctx, cleric, level))


def _touch(
    ctx: Context, cleric: Character, creature: Character, energy: Energy, amount: int, dc: int
) -> None:
    if (now := state(ctx.table, creature)).is_gone:
        ctx.result.title(f"{creature.name} is {now}: nothing happens")
    elif is_undead(creature) == (energy == "negative"):
        ctx.result.title(restore(ctx, creature, amount, "spell"))
    else:
        save = roll_trait(ctx, creature, "Will", "spell", *_SCHOOLS[energy], dc=dc)
        made = save.meets(dc)
        ctx.result.add(save.working(f"{'Saves' if made else 'Fails to save'}: Will"))
        damage = Ledger([Term(amount)])
        damage.add(-made * (amount - amount // 2), "halved")
        blow = Blow(ctx.new_id(), creature.id, damage, energy)
        blow.needs_consent = needs_consent(ctx, cleric, creature)
        deal_blow(ctx, blow)
