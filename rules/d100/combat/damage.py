"""Rolls the damage of an attack that has hit, with Lethality."""

from dataclasses import dataclass

from msgspec import Struct

from rules.characters.lookup import by_id
from rules.characters.privacy import is_private, say_about
from rules.characters.traits import rating
from rules.combat.blows import Blow
from rules.combat.damage_events import hit_without_damage, land_hit
from rules.d100.amounts import roll_amount
from rules.d100.checks.bonus_dice import FACES
from rules.d100.checks.check import Roll
from rules.d100.combat.health import HEALTH, KILLING, armor_met
from rules.d100.combat.weapons import Weapon
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.hooks import Question
from rules.engine.ledger import Ledger, Term
from rules.engine.table import Table
from rules.engine.tags import Tags
from rules.engine.text import MINUS, Text, bold
from rules.language.evaluate import Figure
from rules.model.events import Facts

HOLDS = {"pin": "pins", "disarm": "disarms"}
"""The tactics with which a hit does no damage."""

_HIT = ("roll", "weapon")
DAMAGE_BONUS = Figure(
    "Damage bonus",
    "if(STR >= 17, 2, if(STR >= 13, 1, if(STR >= 9, 0, if(STR >= 5, -1, -2))))",
    "What STR adds to damage at close quarters.",
    _HIT,
)
CRITICAL_DAMAGE = Figure(
    "Critical damage", "amount * 2", "What a critical hit deals, before armor.", ("amount", *_HIT)
)
LETHALITY = Figure(
    "Lethality chance",
    "weapon.lethality * if(outcome is critical, 2, 1)",
    "What a Lethality roll is against.",
    _HIT,
)
LETHALITY_DAMAGE = Figure(
    "Lethality damage",
    "amount",
    "What a Lethality roll deals if it does not kill. The amount is its two dice added up.",
    ("amount", *_HIT),
)
COVER = Figure(
    "Cover",
    0,
    "The armor of what a character is behind. It counts against shots and blasts, and with any "
    "of it a Lethality roll does not kill.",
    _HIT,
)
HEALTH.provides(DAMAGE_BONUS, CRITICAL_DAMAGE, LETHALITY, LETHALITY_DAMAGE, COVER)


class Strike(Struct, omit_defaults=True):
    """An attack between its roll and its damage."""

    attacker: str
    target: str
    weapon: Weapon
    roll: Roll
    needs_consent: bool = False
    surprise: bool = False

    @property
    def facts(self) -> Facts:
        return self.weapon.facts | self.roll.facts

    def term(self, table: Table, figure: Figure, label: str = "", amount: int = 0) -> Term:
        """A figure of the attacker's for this hit, veiled if a rule read a secret for it."""
        attacker, target = (table.get(Character, key) for key in (self.attacker, self.target))
        facts = self.facts | {"amount": amount}
        ledger = figure.ledger(table, attacker, facts, Tags(self.roll.tags), target)
        return Term(ledger.total, label, veil=max(term.veil for term in ledger))


@dataclass
class ExtraDamage(Question[Term]):
    """What rules add to a hit's damage, before a critical doubles it."""

    table: Table
    attacker: Character
    target: Character
    weapon: Weapon
    tags: Tags


def digit_sum(face: int) -> int:
    """A d100's two dice added up, each 0 as a 10."""
    return (face // 10 % 10 or 10) + (face % 10 or 10)


def wound(ctx: Context, strike: Strike) -> None:
    # A blow may have waited on a button while the table changed its game.
    HEALTH.require(ctx.table)
    attacker, target = by_id(ctx, strike.attacker), by_id(ctx, strike.target)
    weapon, roll = strike.weapon, strike.roll
    if hold := next((HOLDS[tag] for tag in roll.tags if tag in HOLDS), ""):
        ctx.result.title(f"{attacker.name} {hold} {target.name}", tone="good")
        hit_without_damage(ctx, attacker, target, roll.tags, strike.facts)
        return
    cover = max(0, COVER.of(ctx.table, target, strike.facts, Tags(roll.tags), attacker))
    cover *= not weapon.is_close
    damage, kills = (
        _lethality(ctx, strike, bool(cover)) if weapon.lethality else (_dice(ctx, strike), False)
    )
    rolled = damage.terms[0].amount
    if not kills:
        extra = ExtraDamage(ctx.table, attacker, target, weapon, Tags(strike.roll.tags))
        damage.extend(ctx.table.rules.ledger(extra))
        damage.at_least(0)
    if roll.is_critical and not kills:
        dealt = strike.term(ctx.table, CRITICAL_DAMAGE, amount=damage.total)
        damage.add(max(0, dealt.amount) - damage.total, "critical", veil=dealt.veil)
    if is_private(ctx.table, attacker):
        damage = damage.veiled(weapon.name)
    blow = Blow(ctx.new_id(), target.id, damage, KILLING * kills, "", attacker.id, weapon.name)
    blow.data, blow.needs_consent = {"piercing": weapon.piercing}, strike.needs_consent
    blow.data |= {"cover": cover} if cover else {}
    blow.tags = list(roll.tags)
    facts = strike.facts | {"armor": armor_met(ctx.table, target, blow), "weapon.rolled": rolled}
    land_hit(ctx, blow, roll.tags, facts, critical=roll.is_critical)


def _dice(ctx: Context, strike: Strike) -> Ledger:
    weapon = strike.weapon
    label = f"{{}} on {weapon.damage.replace('-', MINUS)}"
    damage = Ledger([Term(roll_amount(ctx, weapon.damage or "0"), label)])
    if weapon.is_close and not weapon.bonus_included:
        bonus = strike.term(ctx.table, DAMAGE_BONUS)
        damage.add(bonus.amount, "STR", veil=bonus.veil)
    return damage


def _lethality(ctx: Context, strike: Strike, is_covered: bool) -> tuple[Ledger, bool]:
    """The damage, and whether it kills outright."""
    attacker, target = by_id(ctx, strike.attacker), by_id(ctx, strike.target)
    if rating(ctx.table, target, "Huge"):
        return Ledger([Term(strike.weapon.lethality, "{} flat against the Huge")]), False
    chance = strike.term(ctx.table, LETHALITY, KILLING)
    percent, face = chance.amount, ctx.chance.die(FACES)
    rolled: Text = ["Lethality: rolled ", bold(f"{face:02}")]
    say_about(ctx, attacker, [rolled, "" if chance.veil else f" against {percent}%"], rolled)
    if face <= percent and not is_covered:
        return Ledger([chance]), True
    if face <= percent:
        say_about(ctx, attacker, f"Cover keeps that from killing {target.name} outright.")
    dice = strike.term(ctx.table, LETHALITY_DAMAGE, "{} on the two dice", digit_sum(face))
    return Ledger([dice]), False
