"""The blood bond that comes of drinking a vampire's Vitae."""

from collections.abc import Iterator

from rules.characters.privacy import is_private, say_about
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.ledger import Term
from rules.engine.rule import Rule
from rules.language.evaluate import Figure
from rules.language.vocabulary import Reading
from rules.model.effects import (
    UNSEEN,
    Effect,
    add_effect,
    effects_giving,
    find_effect,
    remove_effects,
)
from rules.model.limits import count_use, used
from rules.model.periods import Period
from rules.wod.pools.pool import Pool
from rules.wod.vampires.feeding.drinking import Drank
from rules.wod.vampires.traits import is_vampire

VINCULUM = Rule(
    "blood-bond",
    "Blood bonds",
    "Each night on which a character drinks a vampire's blood takes them a stage nearer to a bond, "
    "and the third makes them that vampire's thrall. A thrall has one regnant, and their lesser "
    "bonds end. The vampire has 1 more die on Social rolls against the drinker at the second "
    "stage, and 2 at the third. A bond ends a year after the last drink. The die at the second "
    "stage and the year are unconfirmed.",
    ruleset="wod",
    book=True,
    rulings=(
        "The dice count where a roll has a target: in a contest or a power.",
        "Only STs see a bond that comes of biting an NPC, since it tells what the NPC is.",
    ),
)
FULL = Figure(
    "Drinks to bind",
    3,
    "The nights of drinking that make a thrall, or 0 for never.",
    sees_target=True,
)
MONTHS = Figure("Bond months", 12, "How long a bond outlasts the last drink.", sees_target=True)
DICE = Figure(
    "Bond dice",
    "bond stage - 1",
    "Added to Social rolls against the drinker.",
    label="blood bond",
    sees_tags=True,
    sees_target=True,
)
VINCULUM.provides(FULL, MONTHS, DICE, Reading("bond stage", "In `Bond dice`: from 1 to 3."))
THRALL = "thrall"


def _key(regnant: Character) -> str:
    return f"bond.{regnant.id}"


def taste(ctx: Context, drinker: Character, regnant: Character, *, unseen: bool) -> None:
    """Count a drink toward a bond."""
    table, key = ctx.table, _key(regnant)
    is_bound = any(bond.key != key for bond in effects_giving(table, drinker, THRALL))
    if is_bound or not VINCULUM.holds_at(table) or used(table, drinker, key, Period.NIGHT):
        return
    if (full := FULL.of(table, drinker, other=regnant)) <= 0:
        return
    count_use(table, drinker, key, Period.NIGHT)
    before = find_effect(table, drinker, key)
    stage = min(full, before.data["stage"] + 1 if before else 1)
    bond = Effect(key, "Blood bond", VINCULUM.id, source=regnant.id, data={"stage": stage})
    bond.lasting(max(1, MONTHS.of(table, drinker, other=regnant)), Period.MONTH)
    bond.gist = f"{stage} of {full}, to {regnant.name}"
    if unseen and (before is None or before.seen_by == "sts"):
        bond.seen_by = "sts"
    if stage == full:
        remove_effects(table, drinker, lambda effect: effect.rule == VINCULUM.id)
        bond.conditions, bond.gist = [THRALL], f"thrall to {regnant.name}"
    add_effect(table, drinker, bond)
    say_about(ctx, drinker, f"{drinker.name}'s blood bond: {bond.gist}.", seen_by=bond.seen_by)


@VINCULUM.on(Drank)
def _on_drinking(drank: Drank) -> None:
    if drank.victim and drank.vitae and is_vampire(drank.victim):
        unseen = is_private(drank.ctx.table, drank.victim)
        taste(drank.ctx, drank.vampire, drank.victim, unseen=unseen)


@VINCULUM.adds(Pool)
def _sway(pool: Pool) -> Iterator[Term]:
    regnant, drinker = pool.character, pool.target
    if not (regnant and drinker and "social" in pool.tags):
        return
    if bond := find_effect(pool.table, drinker, _key(regnant)):
        dice = pool.figure(DICE, {"bond stage": bond.data["stage"]})
        yield from dice.veiled(UNSEEN) if bond.seen_by == "sts" else dice
