"""Asks a vampire for a frenzy check: as a rule's step, at an ST's word, and by Predator's Taint."""

from typing import ClassVar

from rules.characters.lookup import several
from rules.characters.privacy import is_private
from rules.engine.character import Character
from rules.engine.choices import Option
from rules.engine.context import Context
from rules.engine.documents import Part
from rules.engine.refusal import Refusal, within
from rules.engine.rule import Rule
from rules.engine.text import bold, count, listing
from rules.language.evaluate import Figure
from rules.model.effects import find_effect, has_condition
from rules.wod.vampires import frenzy
from rules.wod.vampires.blood.waking import SkippedNights
from rules.wod.vampires.body.torpor import why_helpless
from rules.wod.vampires.frenzy import FRENZY, Cause
from rules.wod.vampires.traits import acting_vampire, is_vampire

TAINT = Rule(
    "predators-taint",
    "Predator's Taint",
    "When two vampires first meet, an ST says so with /blood taint. The one with less Blood "
    "Potency checks against fear frenzy, and the other, or both if they are equal, against anger. "
    "Obfuscate 2 provokes nobody, and with Protean 1 a vampire fears nobody. One success resists: "
    "that figure is unconfirmed.",
    ruleset="wod",
    book=True,
)
REACTION = Figure(
    "Taint reaction",
    "if(target.Obfuscate >= 2, 0, if(target.Blood Potency > Blood Potency and Protean < 1, 2, 1))",
    "What meeting the target stirs in a vampire: 0 nothing, 1 anger, 2 fear.",
    sees_target=True,
)
NEEDED = Figure(
    "Taint successes", 1, "The successes that resist Predator's Taint.", sees_target=True
)
TAINT.provides(REACTION, NEEDED)
_SPENT = "past all frenzy"


class Acquaintances(Part):
    KIND: ClassVar[str] = "kindred-met"

    ids: list[str] = []


def prompt(ctx: Context, vampire: Character, cause: Cause | None, needed: int = 0) -> bool:
    """Open a check and offer its buttons. Returns whether the vampire can be provoked."""
    table = ctx.table
    if not is_vampire(vampire) or frenzy.in_frenzy(table, vampire) or table.get(SkippedNights):
        return False
    if has_condition(table, vampire, _SPENT) or why_helpless(table, vampire):
        return False
    # The Beast's fear outranks its anger and its hunger, and a check under way keeps its successes.
    if (check := find_effect(table, vampire, frenzy.CHECK)) and frenzy.AFRAID in check.conditions:
        cause = cause if needed else "fear"
    check = check if check and not needed else frenzy.open_check(ctx, vampire, needed)
    if cause:
        frenzy.give_cause(check, cause)
    to_resist = count(check.data["needed"], "success", "successes")
    threat = f"{cause.title()} frenzy" if cause else "Frenzy"
    options = [
        Option(f"Resist frenzy: {vampire.name}", "once", "primary"),
        Option(f"With Willpower: {vampire.name}", "willpower"),
        Option(f"Give in: {vampire.name}", "yield", "danger"),
    ]
    with ctx.aside() as asked:
        ctx.result.say(bold(threat), f" threatens {vampire.name}: {to_resist} to resist.")
        frenzy.offer_roll(ctx, vampire, options)
    # To ask in the channel would tell everyone what a stranger is.
    if not is_private(table, vampire) or (ctx.is_hidden and ctx.caller.is_st and vampire.is_npc):
        ctx.result.absorb(asked)
    elif vampire.owner is None:
        ctx.tell_sts(asked)
    else:
        ctx.tell(vampire.owner, asked)
    return True


def provoke(ctx: Context, who: str, cause: Cause, needed: int | None) -> None:
    FRENZY.require(ctx.table)
    ctx.require_st("call for a frenzy check")
    successes = 0 if needed is None else within("The successes", needed, 1, 30)
    named = several(ctx, who)
    if all(one.is_npc for one in named):
        ctx.hide()
    if not [one for one in named if prompt(ctx, one, cause, successes)]:
        raise Refusal("None of them is a vampire who is awake and not yet in frenzy.")
    ctx.result.title("The Beast stirs")


def taint(ctx: Context, stranger: str, who: str, force: bool) -> None:
    TAINT.require(ctx.table)
    ctx.require_st("call for Predator's Taint")
    ctx.force(force)
    table, other = ctx.table, acting_vampire(ctx, stranger, "carry Predator's Taint")
    if not (others := [one for one in several(ctx, who) if is_vampire(one) and one is not other]):
        raise Refusal(f"Name another vampire for {other.name} to meet.")
    met = table.one(Acquaintances, other.id).ids
    if not (new := [one for one in others if one.id not in met]):
        ctx.limit(f"{other.name} has already met {listing(one.name for one in others)}.")
    new = new or others
    stirred = {one.id: REACTION.of(table, one, other=other) for one in new}
    if all(one.is_npc for one in (other, *new)) or max(stirred.values()) < 1:
        ctx.hide()
    for one in new:
        table.one(Acquaintances, one.id).ids.append(other.id)
        met.append(one.id)
        _react(ctx, one, other)
    _react(ctx, other, max(new, key=lambda one: REACTION.of(table, other, other=one)))
    ctx.result.title(f"{other.name} meets {listing(one.name for one in new)}")


def _react(ctx: Context, vampire: Character, other: Character) -> None:
    if (reaction := REACTION.of(ctx.table, vampire, other=other)) > 0:
        needed = max(1, min(NEEDED.of(ctx.table, vampire, other=other), 30))
        prompt(ctx, vampire, "fear" if reaction > 1 else "anger", needed)
