"""What armor does: by the book it costs the attacker dice, and as soak it stops damage."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.characters.privacy import is_private
from rules.characters.traits import Stat, adds_to, figure
from rules.engine.character import Character
from rules.engine.hooks import CharacterQuestion
from rules.engine.ledger import Ledger, Term
from rules.engine.rule import Rule
from rules.engine.table import Table
from rules.language.evaluate import Figure
from rules.language.vocabulary import Reading
from rules.wod.combat.attack_pool import Strike
from rules.wod.gear.items import WHOLE_BODY, Armor, carried
from rules.wod.health.boxes import BASHING, LETHAL
from rules.wod.health.take_damage import ApplyingArmor, ConvertingDamage, Hit

ARMOR = Rule(
    "armor",
    "Armor",
    "Armor takes dice off an attack: its second number against guns and crossbows, its first "
    "against all else. A piercing weapon ignores as much armor as its piercing. Bulletproof armor "
    "turns a firearm's lethal damage into bashing. Heavy armor lowers Defense and Speed.",
    ruleset="wod",
    book=True,
    rulings=(
        "One suit is worn at a time, and armor from a form or a power adds to it.",
        "Explosions, swarms and fire make no attack roll, so armor comes off their damage.",
    ),
)
RATING = Figure(
    "Armor",
    "if(roll is Firearms, ballistic armor, general armor)",
    "A character's armor. Read in an attack, `armor` is the target's, less piercing.",
    ("weapon",),
)
SOAKS = Figure(
    "Armor soaks",
    0,
    "Whether armor comes off a hit's damage, and not off the dice. Its first number then stops "
    "bashing that does not pierce, and its second all else.",
)
STOPS = Figure(
    "Armor stops weak hits", 0, "Whether a soaked hit does nothing unless its successes beat it."
)
ARMOR.provides(
    RATING,
    SOAKS,
    STOPS,
    Reading(
        "general armor",
        "The first number of the armor that is worn.",
        lambda table, character: sum(armor.general for armor in layers(table, character, "")),
    ),
    Reading(
        "ballistic armor",
        "The second number of the armor that is worn.",
        lambda table, character: sum(armor.ballistic for armor in layers(table, character, "")),
    ),
)


@dataclass
class ExtraArmor(CharacterQuestion[Armor]):
    """Armor that is not worn, such as a hide. Give it size 5 if it covers the whole body."""

    source: str
    """Of the damage: `fire`, `magic`; empty if mundane."""


ARMOR_RUINED = "Armor is ruined"


def worn(table: Table, character: Character) -> Armor | None:
    """What a character wears, if it still works."""
    armor = carried(table, character).armor
    return None if armor is None or figure(table, character, ARMOR_RUINED).total else armor


def layers(table: Table, character: Character, source: str) -> list[Armor]:
    own = worn(table, character)
    return [*([own] if own else []), *table.rules.ask(ExtraArmor(table, character, source))]


def armor_against(hit: Hit, armor: Armor) -> bool:
    """What is `creeping`, such as a swarm, gets round all but whole-body armor, and halves that."""
    return not hit.has("creeping") or armor.size >= WHOLE_BODY


def is_glancing(hit: Hit) -> bool:
    """Bashing that does not pierce, which armor as soak meets with its first number."""
    return hit.blow.type == BASHING and not hit.blow.data.get("piercing")


def _armor_terms(armors: Sequence[Armor], *, second: bool) -> Ledger:
    return Ledger([Term(one.ballistic if second else one.general, one.name) for one in armors])


def _pierced(armor: Ledger, piercing: int) -> Ledger:
    ledger = armor.nonzero()
    ledger.at_least(0)
    ledger.add(-min(piercing, ledger.total), "piercing")
    return ledger


def _soaks(table: Table, character: Character) -> bool:
    return SOAKS.is_changed(table) and SOAKS.of(table, character) > 0


def armor_met(strike: Strike) -> Ledger:
    """The target's armor against an attack's weapon."""
    table, weapon, target = strike.table, strike.weapon, strike.defender
    second = weapon.skill == "Firearms"
    if _soaks(table, target):
        second = weapon.type != BASHING or weapon.piercing > 0
    book = _armor_terms(layers(table, target, weapon.source), second=second)
    armor = RATING.on_top_of(book, table, target, weapon.facts, strike.tags, strike.attacker)
    return _pierced(armor, weapon.piercing)


def against_dice(strike: Strike) -> Ledger:
    """How many dice the target's armor takes off an attack."""
    return Ledger() if _soaks(strike.table, strike.defender) else armor_met(strike)


@ARMOR.on(ApplyingArmor)
def _soak(soaking: ApplyingArmor) -> None:
    hit, table = soaking.hit, soaking.hit.ctx.table
    as_soak = _soaks(table, hit.target)
    if hit.has("attack") and not as_soak:
        return
    armors = [armor for armor in layers(table, hit.target, hit.source) if armor_against(hit, armor)]
    book = _armor_terms(armors, second=as_soak and not is_glancing(hit))
    armor = RATING.on_top_of(book, table, hit.target, hit.facts, hit.tags, hit.attacker)
    soak = _pierced(armor, hit.blow.data.get("piercing", 0))
    if hit.has("creeping"):
        soak.add(soak.total // 2 - soak.total, "half")
    if soak.total > hit.amount:
        # What is soaked is told to all, and must not give away how much more could have been.
        soak = Ledger([Term(hit.amount, "soaked")])
    soak = soak.negated()
    hit.damage.extend(soak.veiled("soaked") if is_private(table, hit.target) else soak)


@ARMOR.on(ApplyingArmor, order=10)
def _successes_alone(soaking: ApplyingArmor) -> None:
    hit, table = soaking.hit, soaking.hit.ctx.table
    soaked = hit.blow.damage.total - hit.amount
    if 0 < hit.blow.data.get("successes", 0) <= soaked and STOPS.of(table, hit.target) > 0:
        veil = "soaked" if is_private(table, hit.target) else ""
        hit.damage.add(-hit.amount, "armor not beaten", ARMOR.id, veil)


@ARMOR.on(ConvertingDamage, order=20)
def _bulletproof(converting: ConvertingDamage) -> None:
    hit, table = converting.hit, converting.hit.ctx.table
    if hit.type != LETHAL or not hit.has("firearm") or _soaks(table, hit.target):
        return
    if any(armor.bulletproof for armor in layers(table, hit.target, hit.source)):
        hit.convert(BASHING, "Bulletproof armor")
        hit.seen_type = BASHING


@adds_to(ARMOR, "Defense")
@adds_to(ARMOR, "Speed")
def _armor_penalty(of: Stat) -> Iterator[Term]:
    if armor := carried(of.table, of.character).armor:
        yield Term(armor.defense if of.name == "Defense" else armor.speed, armor.name)
