"""`/blood give`: feeding Vitae to another, which binds them and can make a ghoul."""

from msgspec import Struct

from rules.characters.lookup import by_id, find
from rules.characters.pools import change, spend
from rules.characters.privacy import say_about
from rules.characters.traits import MORTAL, Kind
from rules.engine.button_permissions import deciders
from rules.engine.character import Character
from rules.engine.choices import Option, decision
from rules.engine.context import Context
from rules.engine.refusal import Refusal, within
from rules.engine.rule import Rule
from rules.language.evaluate import Figure
from rules.model.effects import Effect, add_effect
from rules.model.periods import Period
from rules.model.scene import in_running_scene
from rules.time.clock import EffectEnded
from rules.wod.vampires.blood.bonds import taste
from rules.wod.vampires.blood.vitae import MOST_VITAE, UNHURRIED, VITAE
from rules.wod.vampires.body.torpor import require_awake
from rules.wod.vampires.traits import GHOUL, acting_vampire, has_vitae

GHOULS = Rule(
    "ghouls",
    "Ghouls",
    "A vampire who gives a mortal Vitae with /blood give, and spends a point of Willpower, makes "
    "or keeps them a ghoul for a month. A ghoul holds as much Vitae as their Stamina, spends 1 a "
    "turn on healing, strength or Disciplines, and keeps their Morality.",
    ruleset="wod",
    book=True,
    rulings=(
        "A new ghoul's dot of Celerity, Resilience or Vigor goes on the sheet by hand.",
        "A character made with kind:ghoul stays one until a month after they are first fed.",
    ),
)
NIGHTS = Figure("Ghoul nights", 30, "How long one feeding keeps a ghoul.", sees_target=True)
WILL = Figure(
    "Ghoul Willpower",
    1,
    "What keeping a ghoul costs the vampire, besides the Vitae.",
    sees_target=True,
)
GHOULS.provides(Kind(GHOUL), NIGHTS, WILL)


class Gift(Struct):
    giver: str
    drinker: str
    vitae: int
    ghoul: bool


def give(ctx: Context, target: str, vitae: int, ghoul: bool, who: str | None, force: bool) -> None:
    GHOULS.require(ctx.table)
    ctx.force(force)
    giver, drinker = acting_vampire(ctx, who, "give blood"), find(ctx, target)
    if drinker is giver:
        raise Refusal(f"{giver.name} cannot drink their own blood. Name another target.")
    gift = Gift(giver.id, drinker.id, within("Vitae", vitae, 1, MOST_VITAE), ghoul)
    if ctx.caller.acts_for(drinker.owner):
        _give(ctx, gift)
        return
    _give(ctx.rehearsal(), gift)
    ctx.result.title(f"{giver.name} offers {drinker.name} {vitae} Vitae{', as a ghoul' * ghoul}")
    ctx.result.say("It waits for ", deciders([drinker.owner]))
    options = [Option("Drink", "drink", "danger"), Option("Refuse")]
    ctx.result.offer(_offered.offer(ctx, gift, options, by=[drinker.owner]))


@decision("blood.give", Gift)
def _offered(ctx: Context, gift: Gift, answer: str) -> None:
    if answer:
        _give(ctx, gift)
    else:
        ctx.result.title(f"{by_id(ctx, gift.drinker).name} refuses the blood")


def _give(ctx: Context, gift: Gift) -> None:
    table, giver, drinker = ctx.table, by_id(ctx, gift.giver), by_id(ctx, gift.drinker)
    require_awake(ctx, giver)
    spend(ctx, giver, VITAE, gift.vitae, "gift" if in_running_scene(table, giver) else UNHURRIED)
    if gift.ghoul:
        _make_ghoul(ctx, giver, drinker)
    if has_vitae(drinker):
        change(ctx, drinker, VITAE, gift.vitae)
    purpose = ", to make a ghoul" * gift.ghoul
    taste(ctx, drinker, giver, unseen=giver.visibility == "hidden")
    ctx.result.title(f"{giver.name} gives {drinker.name} {gift.vitae} Vitae{purpose}")


def _make_ghoul(ctx: Context, giver: Character, drinker: Character) -> None:
    if (cost := WILL.of(ctx.table, giver, other=drinker)) > 0:
        spend(ctx, giver, "Willpower", cost, GHOULS.id)
    # No refusal: that would tell what a stranger is, at no cost.
    if drinker.kind not in (MORTAL.name, GHOUL):
        say_about(ctx, drinker, f"{drinker.name} is a {drinker.kind}, and cannot be a ghoul.")
        return
    if drinker.kind != GHOUL:
        drinker.kind, drinker.pools[VITAE] = GHOUL, 0
    nights = max(1, NIGHTS.of(ctx.table, giver, other=drinker))
    kept = Effect(GHOULS.id, "Ghoul's blood", GHOULS.id).lasting(nights, Period.NIGHT)
    add_effect(ctx.table, drinker, kept)
    say_about(ctx, drinker, f"{drinker.name} is a ghoul for {kept.duration(ctx.table)}.")


@GHOULS.on(EffectEnded)
def _lapse(ended: EffectEnded) -> None:
    ghoul = ended.character
    if ended.effect.key == GHOULS.id and ghoul.kind == GHOUL:
        ghoul.kind = MORTAL.name
        ghoul.pools.pop(VITAE, None)
        say_about(ended.ctx, ghoul, f"{ghoul.name} has gone unfed, and is mortal again.")
