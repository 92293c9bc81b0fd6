"""One attack roll and all that follows from it: a miss, a hit, a threat and its confirmation."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from rules.characters.privacy import say_about
from rules.characters.traits import stat
from rules.combat.attack import Attack
from rules.combat.damage_events import missed
from rules.d20.armor_class import MANEUVER, miss_chance, number_to_hit
from rules.d20.checks import Check, Outcome, throw
from rules.d20.damage import PHYSICAL
from rules.d20.gear.inventory import damage_bonus, enhancement_overlap, weapon_facts, weapon_tags
from rules.d20.gear.weapons import Extra, Weapon
from rules.d20.health.hit_points import EDITION
from rules.d20.health.resistances import as_good_as, bane_dice, is_immune
from rules.d20.health.take_damage import BYPASSES_DR, WEAPON
from rules.d20.hits import CRITICAL, Hit, aim, deal, roll_damage
from rules.d20.tactics import NUMBERED, How, sneak_dice
from rules.engine.context import Context
from rules.engine.ledger import Ledger
from rules.engine.rule import Named
from rules.engine.table import Table
from rules.engine.tags import Tags
from rules.engine.text import bold, fold, numeral
from rules.language.evaluate import Figure
from rules.language.vocabulary import Reading, Subject, Trigger
from rules.model.events import Facts, fire, outcome_words

CONFIRMING = "confirming"
"""The tag of the roll that confirms a threat."""

_ROLLED: tuple[Subject, ...] = ("roll", "weapon")
THREAT_RANGE = Figure(
    "Threat range", "weapon.threat", "The lowest natural roll that threatens.", ("weapon",)
)
THREATENS = Figure(
    "Threatens", "natural >= Threat range", "Whether a hit threatens a critical hit.", _ROLLED
)
NEEDS_CONFIRMING = Figure(
    "Needs confirming", 1, "Whether a threat takes a second roll. If not, it is critical.", _ROLLED
)
CONFIRMING_BONUS = Figure("Confirming bonus", 0, "What is added to the confirming roll.", _ROLLED)
CONFIRMS = Figure(
    "Confirms", "outcome is success", "Whether the confirming roll in hand confirms.", _ROLLED
)
WEAPON_DICE = Figure(
    "Weapon dice",
    1,
    "How often a hit rolls the weapon's dice. A critical hit multiplies only the first.",
    ("weapon",),
)
NEEDS_ROLL = Figure(
    "Needs attack roll", 1, "Whether an attack is rolled. If not, it hits.", ("weapon",)
)
IGNORES_DR = Figure("Ignores DR", 0, "Whether a hit passes any damage reduction.", ("weapon",))
SNEAKS = Figure(
    "Sneak attack applies",
    "(roll is flanking and not target.immunity is flanking or target.Loses Dexterity) "
    "and (roll is melee or roll is point blank) "
    "and not (roll is concealment or roll is total concealment or target.Concealment)",
    "Whether a hit adds the sheet's sneak attack though `how` does not say `sneak`.",
    ("weapon",),
)

VOCABULARY: tuple[Named, ...] = (
    THREAT_RANGE,
    THREATENS,
    NEEDS_CONFIRMING,
    CONFIRMING_BONUS,
    CONFIRMS,
    WEAPON_DICE,
    NEEDS_ROLL,
    IGNORES_DR,
    SNEAKS,
    Reading(
        "attack number", "Which of a weapon's iterative attacks it is, from 1.", None, "weapon"
    ),
    Reading("confirming die", "What the confirming roll's d20 showed, or 0.", needs="roll"),
    *(Reading(f"how.{word}", f"The number after `{word}`.", needs="weapon") for word in NUMBERED),
    Trigger("fumbles", "An attack has missed, and is a fumble.", _ROLLED),
    Trigger("threatens", "A hit threatens, and is not yet confirmed.", _ROLLED),
    Trigger("maneuver succeeds", "A maneuver such as a trip has reached the CMD.", _ROLLED),
    Trigger("maneuver fails", "A maneuver such as a trip has fallen short of the CMD.", _ROLLED),
)


@dataclass(frozen=True)
class Swing:
    """One attack roll that is to be made."""

    attack: Attack
    weapon: Weapon
    how: How
    bonus: Ledger = field(default_factory=Ledger)
    """The wielder's own, before tactics, effects and rules."""
    number: int = 1
    more_tags: tuple[str, ...] = ()

    def has(self, word: str) -> bool:
        return word in (*self.how.tactics, *self.weapon.qualities, *self.more_tags)

    def tagged(self, *tags: str) -> "Swing":
        return replace(self, more_tags=(*self.more_tags, *tags))

    @cached_property
    def tags(self) -> Tags:
        own = weapon_tags(self.attack.attacker, self.weapon)
        damaging = ["damaging"] * (not self.has(MANEUVER))
        return Tags([*own, *damaging, *self.how.tactics, *self.more_tags])

    @cached_property
    def facts(self) -> Facts:
        numbers = {f"how.{word}": number for word, number in self.how.numbers.items()}
        return {**weapon_facts(self.weapon, self.tags), **numbers, "attack number": self.number}

    def figure(self, table: Table, figure: Figure, facts: Facts | None = None) -> int:
        attack, facts = self.attack, self.facts | (facts or {})
        return figure.of(table, attack.attacker, facts, self.tags, attack.target)


def resolve(ctx: Context, swing: Swing) -> bool:
    """Returns whether it hit."""
    attacker, target = swing.attack.attacker, swing.attack.target
    with ctx.aside() as consequences:
        fire(ctx, "attacks", attacker, target, swing.tags, swing.facts)
    check = _check(ctx.table, swing)
    if swing.has("coup de grace") or swing.has("threat"):
        _hit_without_a_roll(ctx, swing, check)
        ctx.result.absorb(consequences)
        return True
    if not (swing.has(MANEUVER) or swing.figure(ctx.table, NEEDS_ROLL)):
        _land(ctx, swing, Outcome(check, 0, 0, ruled="success"), threatens=False)
        ctx.result.absorb(consequences)
        return True
    needed = number_to_hit(ctx.table, check)
    with ctx.aside() as of_the_roll:
        outcome = throw(ctx, check, needed.total)
    is_maneuver, known = swing.has(MANEUVER), needed.public()
    ctx.result.add(outcome.working("Maneuver" if is_maneuver else "Attack")).absorb(of_the_roll)
    shown = numeral(known.total) + f" = {known}" * (len(known.terms) > 1)
    say_about(ctx, target, f"Against {'CMD' if is_maneuver else 'AC'} {shown}", style="note")
    ctx.result.absorb(consequences)
    chances = (tactic.miss_chance for tactic in swing.how.tactics.values())
    hits = outcome.meets(needed.total) and not misses_by_chance(ctx, check, *chances)
    if is_maneuver:
        _settle_maneuver(ctx, swing, outcome, succeeds=hits)
    elif hits:
        threatens = swing.figure(ctx.table, THREATENS, outcome.facts)
        _land(ctx, swing, outcome, threatens=bool(threatens) or outcome.ruled == "exceptional")
    else:
        _miss(ctx, swing, outcome)
    return hits


def _check(table: Table, swing: Swing) -> Check:
    attack, bonus = swing.attack, Ledger(list(swing.bonus))
    for name, tactic in swing.how.tactics.items():
        is_moot = name == "flanking" and is_immune(attack.target, name)
        if tactic.needs in ("", *swing.weapon.roll_tags) and not is_moot:
            # A sap is made for it.
            bonus.add(0 if name in swing.weapon.qualities else tactic.bonus, name)
    bonus.add(attack.modifier + swing.how.bonus, "modifier")
    check = Check(table, attack.attacker, attack.target, swing.tags, bonus, swing.facts).built()
    if not swing.has(MANEUVER):
        bonus.extend(enhancement_overlap(swing.weapon, bonus))
    return check


def misses_by_chance(ctx: Context, check: Check, *chances: int) -> bool:
    if not (chance := max([0, miss_chance(ctx.table, check), *chances])):
        return False
    percent = ctx.chance.die(100)
    ctx.result.note(f"{chance}% miss chance: {percent} on d100")
    return percent <= chance


def _miss(ctx: Context, swing: Swing, outcome: Outcome) -> None:
    attacker, target, facts = swing.attack.attacker, swing.attack.target, outcome.in_hand
    why = ": a natural 1" if outcome.natural == 1 else ""
    ctx.result.title(f"{attacker.name} misses {target.name}{why}", tone="bad")
    missed(ctx, attacker, target, swing.tags, facts)
    if outcome.verdict == "botch":
        fire(ctx, "fumbles", attacker, target, swing.tags, facts)


def _settle_maneuver(ctx: Context, swing: Swing, outcome: Outcome, *, succeeds: bool) -> None:
    attacker, target = swing.attack.attacker, swing.attack.target
    result = "succeeds" if succeeds else "fails"
    ctx.result.title(
        f"{attacker.name}'s {swing.how.maneuver} {result} against {target.name}",
        tone="good" if succeeds else "bad",
    )
    fire(ctx, f"maneuver {result}", attacker, target, swing.tags, outcome.in_hand)


def _hit_without_a_roll(ctx: Context, swing: Swing, check: Check) -> None:
    """A coup de grace is critical outright. What counts as a threat has still to be confirmed."""
    needed = number_to_hit(ctx.table, check).total
    _land(ctx, swing, Outcome(check, 0, needed, ruled="success"), threatens=True)


def _land(ctx: Context, swing: Swing, outcome: Outcome, *, threatens: bool) -> None:
    hit = _hit(ctx.table, swing)
    hit.facts = outcome.in_hand
    is_critical = threatens and _is_critical(ctx, swing, hit, outcome)
    hit.facts["outcome"] = outcome_words("exceptional" if is_critical else "success")
    swing = swing.tagged("critical") if is_critical else swing
    hit.bonus, hit.roll_tags = _flat_damage(ctx.table, swing), list(swing.tags)
    if is_critical:
        ctx.table.rules[CRITICAL](ctx, hit)
    else:
        deal(ctx, hit, roll_damage(ctx, hit))


def _is_critical(ctx: Context, swing: Swing, hit: Hit, threat: Outcome) -> bool:
    if "ghost touch" not in fold(swing.weapon.name) and not has_vitals(ctx, threat):
        return False
    if swing.has("coup de grace"):
        return True
    is_confirmed, second = confirm(ctx, threat)
    hit.confirmed = (second or threat).total
    if second:
        hit.facts["confirming die"] = second.natural
    return is_confirmed


def has_vitals(ctx: Context, threat: Outcome) -> bool:
    """Whether the target can take a critical hit. If not, the result says so."""
    target = threat.check.target
    if target is None or not is_immune(target, "critical hits"):
        return True
    said = f"A natural {threat.natural}, but" if threat.natural else "It hits, but"
    ctx.result.say(f"{said} {target.name} has no vitals to strike.")
    return False


def confirm(ctx: Context, threat: Outcome) -> tuple[bool, Outcome | None]:
    """Whether a threat is a critical hit, and the confirming roll if it took one."""
    first, attacker, target = threat.check, threat.check.character, threat.check.target
    assert attacker is not None
    roll = f"A natural {threat.natural}" if threat.natural else "The blow"
    fire(ctx, "threatens", attacker, target, first.tags, threat.in_hand)
    if threat.ruled == "exceptional" or not first.figure(NEEDS_CONFIRMING, threat.facts):
        ctx.result.say(f"{roll}: ", bold("critical hit"))
        return True, None
    check = replace(first, tags=Tags([*first.tags, CONFIRMING]))
    more = CONFIRMING_BONUS.ledger(ctx.table, attacker, threat.in_hand, check.tags, target)
    check.bonus = Ledger([*check.bonus, *(term for term in more if term.amount)]).stack()
    with ctx.aside() as consequences:
        outcome = throw(ctx, check, threat.dc)
    confirmed = bool(first.figure(CONFIRMS, outcome.facts))
    verdict = bold("critical hit confirmed") if confirmed else "not confirmed"
    ctx.result.say(f"{roll} threatens: ", verdict)
    ctx.result.add(outcome.working("Confirming roll")).absorb(consequences)
    return confirmed, outcome


def _flat_damage(table: Table, swing: Swing) -> Ledger:
    attack, weapon, tags = swing.attack, swing.weapon, swing.tags
    bonus = damage_bonus(table, attack.attacker, weapon)
    added = stat(table, attack.attacker, "Damage", tags, attack.target, swing.facts)
    bonus.extend(term for term in [*added, *enhancement_overlap(weapon, added)] if term.amount)
    # A net hurts nobody, however strong its wielder.
    bonus = bonus if weapon.damage != "0" else Ledger()
    bonus.add(swing.how.damage, "modifier")
    return bonus


def _hit(table: Table, swing: Swing) -> Hit:
    """Without what depends on whether it is critical."""
    attack, weapon, tags = swing.attack, swing.weapon, swing.tags
    types = [word for word in PHYSICAL if word in swing.how.tactics] or weapon.types
    hit = Hit(
        weapon.damage,
        Ledger(),
        attacker=attack.attacker.id,
        player=attack.attacker.owner,
        multiplier=weapon.multiplier,
        type=next(iter(types), ""),
        weapon=weapon.name,
        tags=list(dict.fromkeys([WEAPON, *types, *weapon.qualities, *tags])),
        extras=[*weapon.extras, *swing.how.extras],
    )
    hit.extras += [Extra(dice) for e in weapon.effects if (dice := bane_dice(e, attack.target))]
    if (dice := sneak_dice(attack.attacker)) and _is_sneak_attack(table, swing):
        hit.extras.append(Extra(dice, "sneak attack"))
    hit.tags += as_good_as(weapon.enhancement) * (EDITION.of(table) == "pathfinder")
    hit.tags += [BYPASSES_DR] * bool(swing.figure(table, IGNORES_DR))
    hit.add_weapon_dice(swing.figure(table, WEAPON_DICE) - 1)
    return aim(table, hit, attack.target, attack.needs_consent)


def _is_sneak_attack(table: Table, swing: Swing) -> bool:
    if is_immune(swing.attack.target, "precision"):
        return False
    # Plain dice in `how` are taken to be the sneak attack, written out.
    is_given = any(not extra.type for extra in swing.how.extras)
    return swing.has("sneak") or (not is_given and bool(swing.figure(table, SNEAKS)))
