"""Drinking from a character, which marks their health track."""

from rules.characters.pools import change, left
from rules.characters.privacy import may_read
from rules.characters.traits import MORTAL
from rules.combat.attack import check_truce, use_action
from rules.combat.blows import EXACT, Blow, deal_secondary_blow, needs_consent
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.ledger import Ledger, Term
from rules.engine.refusal import Refusal
from rules.engine.table import Table
from rules.engine.text import code
from rules.language.data_rule import data_rule
from rules.language.derived import terms_of
from rules.language.evaluate import Figure, Scope
from rules.language.vocabulary import Trigger
from rules.model.limits import check_limit, count_use, used
from rules.model.periods import Period
from rules.model.scene import in_running_scene
from rules.wod.combat.defense import require_able
from rules.wod.combat.holds import holds
from rules.wod.health.boxes import BASHING, LETHAL
from rules.wod.health.take_damage import BlowCorrected, Wounded
from rules.wod.health.track import open_boxes, wounds_of
from rules.wod.vampires.blood.vitae import VITAE
from rules.wod.vampires.body.torpor import require_awake, why_helpless
from rules.wod.vampires.feeding.bite import DRINKING, bitten_by, start_bite
from rules.wod.vampires.feeding.drinking import drink_vitae
from rules.wod.vampires.traits import is_vampire

_DRINKER = "drunk by "
"""Starts the tag that names the vampire. As the blow's attacker they would be said to hit."""


THIRST = Figure(
    "Vitae drunk",
    1,
    "The most Vitae that a vampire drinks from the target in a turn.",
    sees_target=True,
)
DRINKING.provides(
    THIRST,
    Trigger(
        "feeds",
        "A vampire drinks `amount` Vitae, from the target if any.",
        ("amount",),
        ("amount",),
        sees_target=True,
    ),
)
_ANY_MORTAL = Character("", "", MORTAL.name, 0)


def most_a_turn(table: Table, vampire: Character, victim: Character) -> int:
    return max(1, THIRST.of(table, vampire, other=victim))


def _reason(table: Table, vampire: Character, victim: Character) -> str:
    """` (Gluttony: Stamina 3)`, where a rule has a formula of its own for the limit."""
    last = THIRST.ledger(table, vampire, other=victim).terms[-1]
    data = data_rule(table, last.rule)
    written = data.definition.set_.get(THIRST.name) if data and not data.definition.hidden else None
    if data is None or not isinstance(written, str):
        return ""
    terms = terms_of(written, Scope(table, vampire, other=victim, rule=data.title), "")
    return f" ({data.title}: {Ledger(list(terms)).nonzero().public()})"


def drink_from_victim(ctx: Context, vampire: Character, victim: Character, vitae: int) -> None:
    DRINKING.require(ctx.table)
    if victim is vampire:
        raise Refusal(f"{vampire.name} cannot drink their own blood. Name another target.")
    require_awake(ctx, vampire)
    require_able(ctx, vampire)
    _require_grip(ctx, vampire, victim)
    vitae = _limit_drink(ctx, vampire, victim, vitae)
    blow = Blow(ctx.new_id(), victim.id, Ledger([Term(vitae)]), LETHAL, "blood loss")
    blow.weapon, blow.tags = f"{vampire.name}'s bite", [EXACT, _DRINKER + vampire.id]
    blow.data["blood"] = _blood_in(ctx.table, victim)
    blow.needs_consent = needs_consent(ctx, vampire, victim)
    tone = deal_secondary_blow(ctx, blow).tone
    ctx.result.title(f"{vampire.name} drinks from {victim.name}", tone=tone)
    use_action(ctx, vampire)


def _require_grip(ctx: Context, vampire: Character, victim: Character) -> None:
    table = ctx.table
    if not in_running_scene(table, vampire):
        return
    check_truce(ctx, vampire)
    gripped = holds(table, vampire, victim) or bitten_by(table, vampire) is victim
    if not (gripped or why_helpless(table, victim)):
        ctx.limit(
            f"To drink in a fight, {vampire.name} needs a hold on {victim.name}. Take one with ",
            [code("/grapple"), "."],
        )


def _limit_drink(ctx: Context, vampire: Character, victim: Character, vitae: int) -> int:
    """Hold a drink to the turn's limit. Returns how much of it the victim really yields."""
    table = ctx.table
    drunk = used(table, vampire, DRINKING.id, Period.TURN)
    # A refusal costs nothing, so it must not tell that a stranger is undead: a taste does that.
    taste = f"{DRINKING.id} {victim.id}"
    knows = used(table, vampire, taste, Period.TURN) or may_read(table, ctx.caller.viewer, victim)
    seeming = victim if knows else _ANY_MORTAL
    really, most = (most_a_turn(table, vampire, one) for one in (victim, seeming))
    why = _reason(table, vampire, seeming)
    refusal = [
        f"{vampire.name} can drink {most} Vitae a turn from {victim.name}{why}. ",
        f"That is {vitae}" + (f", with {drunk} already drunk this turn." if drunk else "."),
    ]
    check_limit(ctx, vampire, DRINKING.id, Period.TURN, refusal, most, vitae)
    if not knows and really < drunk + vitae <= most:
        vitae = max(1, really - drunk)
        ctx.result.note(f"The blood comes slowly: only {vitae} this turn.")
    count_use(table, vampire, DRINKING.id, Period.TURN, vitae)
    count_use(table, vampire, taste, Period.TURN)
    return vitae


def _blood_in(table: Table, victim: Character) -> int:
    if is_vampire(victim):
        return left(table, victim, VITAE)
    return open_boxes(table, victim) + wounds_of(table, victim, BASHING)


def _drinker(table: Table, blow: Blow) -> Character | None:
    ids = (tag.removeprefix(_DRINKER) for tag in blow.tags if tag.startswith(_DRINKER))
    return table.get(Character, next(ids, ""))


@DRINKING.on(Wounded, order=40)
def _gain_on_wound(wounded: Wounded) -> None:
    """The vampire gains only as the wound lands, which may be after an Apply."""
    hit, ctx = wounded.hit, wounded.hit.ctx
    vampire = _drinker(ctx.table, hit.blow)
    if vampire is None:
        return
    vitae = min(hit.amount, hit.blow.data["blood"])
    if is_vampire(hit.target):
        vitae = hit.blow.data["lost"] = -change(ctx, hit.target, VITAE, -vitae)
    if vitae < hit.amount:
        hit.signs.append("drained dry")
    hit.blow.data["kept"] = drink_vitae(ctx, vampire, vitae, hit.target) if vitae else 0
    if in_running_scene(ctx.table, vampire):
        start_bite(ctx, vampire, hit.target)


@DRINKING.on(BlowCorrected)
def _undo_drink(taken: BlowCorrected) -> None:
    vampire, data = _drinker(taken.ctx.table, taken.blow), taken.blow.data
    if vampire is not None and (kept := data.pop("kept", 0)):
        change(taken.ctx, vampire, VITAE, -kept)
    if vampire is not None and (lost := data.pop("lost", 0)):
        change(taken.ctx, taken.character, VITAE, lost)
