"""Regaining Essence: by hand, and from the LARP's four sources."""

from typing import Literal, TypeAlias

from msgspec import Struct

from rules.characters.lookup import by_id
from rules.characters.pool_commands import adjust
from rules.characters.pools import change, pool_text
from rules.combat.how import HowWord
from rules.engine.buttons import handler
from rules.engine.character import Character
from rules.engine.choices import Option, decision, withdraw
from rules.engine.confirmations import confirmation
from rules.engine.context import Context
from rules.engine.names import matches
from rules.engine.refusal import Refusal, within
from rules.engine.rule import Rule
from rules.engine.text import italic, listing, shorten, tidy
from rules.model.limits import use_limited
from rules.model.periods import Period
from rules.wod.health.take_damage import BlowCorrected, Wounded
from rules.wod.soul.degeneration import degenerate
from rules.wod.werewolves.essence import acting_with_essence
from rules.wod.werewolves.loci import LOCI, draw
from rules.wod.werewolves.moon import MoonShown, phase, under_own_moon
from rules.wod.werewolves.packs import Locus, pack_of
from rules.wod.werewolves.traits import MOONS, WEREWOLF, require_auspice, require_werewolf
from rules.wod.werewolves.until_sunrise import UNTIL_SUNRISE

ESSENCE_GAIN = Rule(
    "essence-gain",
    "Gaining Essence",
    "A werewolf regains 1 Essence on first seeing their auspice moon in a night, and can draw it "
    "from a locus, whose resonance it keeps, or gain it by a rite. Eating a living wolf or human "
    "gives 1 for each point of damage done to devour them, and costs Harmony. Use /essence gain, "
    "or bite with how:devour.",
    ruleset="larp",
    rulings=("The dot of Harmony goes when an ST confirms it with one button.",),
)
ESSENCE_GAIN.provides(HowWord("devour", needs="bite", kinds=WEREWOLF))

Source: TypeAlias = Literal["moon", "locus", "rite", "flesh"]


class Gain(Struct):
    character: str
    source: Source
    amount: int
    detail: str = ""


def gain(
    ctx: Context,
    amount: int,
    source: Source | None,
    name: str,
    who: str | None,
    force: bool = False,
) -> None:
    ctx.force(force)
    wolf = acting_with_essence(ctx, who)
    if source is None:
        adjust(ctx, wolf, "Essence", amount, name, regain=True)
        return
    (LOCI if source == "locus" else ESSENCE_GAIN).require(ctx.table)
    if source in ("moon", "flesh"):
        require_werewolf(wolf)
    within("The amount", amount, 1, 1 if source == "moon" else 100)
    detail = _locus(ctx, wolf, name) if source == "locus" else shorten(tidy(name), 200)
    asked = Gain(wolf.id, source, amount, detail)
    if source == "moon":
        # The moon is no matter of trust, so it needs no approval at a locked table.
        _gain.run(ctx, asked)
    else:
        _gain.request(ctx, asked, f"{wolf.name} would gain {amount} Essence ({source}).")


def _locus(ctx: Context, wolf: Character, typed: str) -> str:
    """The name of one of the pack's loci, or else any other as it was typed."""
    pack = pack_of(ctx.table, wolf)
    loci = pack.loci if pack else {}
    found = matches(typed, loci) if typed else list(loci)
    if len(found) > 1:
        raise Refusal(f"Say which locus with the name option: {listing(found, 'or')}.")
    return found[0] if found else shorten(tidy(typed), 200)


def _recorded(ctx: Context, wolf: Character, name: str) -> Locus | None:
    pack = pack_of(ctx.table, wolf)
    return pack.loci.get(name) if pack else None


@confirmation("essence.gain", Gain)
def _gain(ctx: Context, asked: Gain) -> None:
    wolf = by_id(ctx, asked.character)
    if asked.source == "moon":
        _first_sight(ctx, wolf)
    ctx.hide_if_npc(wolf)
    locus = _recorded(ctx, wolf, asked.detail) if asked.source == "locus" else None
    resonance = f", resonant with {locus.resonance}" if locus and locus.resonance else ""
    ctx.result.say(italic(asked.detail + resonance) if asked.detail else "")
    gained = change(ctx, wolf, "Essence", asked.amount)
    if asked.source == "locus":
        draw(ctx, wolf, asked.detail, locus, gained)
    if asked.source == "flesh":
        _flag_the_sin(ctx, wolf)
    elif not gained:
        raise Refusal(f"{wolf.name} is already at {pool_text(ctx.table, wolf, 'Essence')}.")
    source = {"moon": "the moon", "flesh": "living flesh"}.get(asked.source, f"a {asked.source}")
    ctx.result.title(f"{wolf.name} gains {gained} Essence from {source}", tone="good")


def _first_sight(ctx: Context, wolf: Character) -> None:
    own = MOONS.get(require_auspice(wolf))
    if not under_own_moon(ctx.table, wolf):
        raise Refusal(f"{wolf.name}'s moon is the {own}, and tonight's is {phase(ctx.table)}.")
    refusal = f"{wolf.name} has already seen the moon tonight."
    use_limited(ctx, wolf, "moonrise", Period.NIGHT, refusal, store=UNTIL_SUNRISE)


@ESSENCE_GAIN.on(MoonShown)
def _moon_seen_button(shown: MoonShown) -> None:
    shown.message.offer(_press_moon_seen.button("I see my moon: +1 Essence"))


@handler("moon.seen")
def _press_moon_seen(ctx: Context) -> None:
    gain(ctx, 1, "moon", "", None)


@ESSENCE_GAIN.on(Wounded, order=40)
def _devour(wounded: Wounded) -> None:
    hit, wolf = wounded.hit, wounded.hit.attacker
    if wolf and hit.has("devour") and hit.amount and hit.target.kind != "vampire":
        hit.blow.data["essence"] = change(hit.ctx, wolf, "Essence", hit.amount)
        _flag_the_sin(hit.ctx, wolf, hit.blow.id)


@ESSENCE_GAIN.on(BlowCorrected)
def _undo_devour(taken: BlowCorrected) -> None:
    wolf = taken.ctx.table.get(Character, taken.blow.attacker)
    if wolf is not None and "essence" in taken.blow.data:
        change(taken.ctx, wolf, "Essence", -taken.blow.data.pop("essence"))
        withdraw(taken.ctx.table, f"s{taken.blow.id}")


def _flag_the_sin(ctx: Context, wolf: Character, blow: str = "") -> None:
    ctx.result.say(
        "Eating wolf or human flesh breaks the Oath. An ST confirms the loss of Harmony."
    )
    options = [Option(f"Lose Harmony: {wolf.name}", "lose", "danger"), Option("Waive", "waive")]
    ctx.result.offer(_sin.offer(ctx, wolf.id, options, key=blow and f"s{blow}"))


@decision("essence.flesh", str)
def _sin(ctx: Context, character_id: str, answer: str) -> None:
    wolf = by_id(ctx, character_id)
    if answer == "lose":
        degenerate(ctx, wolf)
        ctx.result.title(f"{wolf.name} loses Harmony for eating flesh", tone="dire")
    else:
        ctx.result.title(f"{wolf.name} keeps their Harmony, by the ST's word")
