"""Works out Defense: the trait, its value against one attack, and `/defend`."""

from typing import ClassVar, Literal, TypeAlias

from rules.characters.lookup import acting, by_id
from rules.characters.pools import left, spend
from rules.characters.privacy import say_about
from rules.characters.traits import rating, stat
from rules.combat.attack import use_action
from rules.dice.resisting import CONTESTED, RESISTS
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.documents import Part
from rules.engine.ledger import Ledger, Term
from rules.engine.refusal import Refusal
from rules.engine.rule import Rule
from rules.engine.table import Table
from rules.engine.text import code, signed
from rules.language.evaluate import Figure
from rules.language.vocabulary import Reading
from rules.model.effects import Effect, has_condition
from rules.model.events import RuleEvent, event_topic, inflict
from rules.model.limits import count_use, used
from rules.model.periods import Period
from rules.model.scene import in_running_scene, scene_of
from rules.wod.combat.attack_pool import Strike
from rules.wod.health.track import incapacity
from rules.wod.willpower import WILLPOWER_DEFENSE, WILLPOWER_DICE

DEFENSE = Rule(
    "defense",
    "Defense",
    "Defense comes off an attack's dice, and is 1 lower for each attack already made on the "
    "character that turn. It does not count against firearms beyond arm's reach, or while the "
    "character is surprised or helpless. A dodge doubles it and takes the action. A point of "
    "Willpower adds 2 against one attack.",
    ruleset="wod",
    book=True,
    rulings=(
        "A shot is from beyond arm's reach unless it is point blank or the two are grappling.",
        "Only attacks that Defense counts against wear it down.",
        "A dodge, like the lack of Defense after an all-out attack, lasts until the character's "
        "next turn. A dodge out of turn takes the action of the coming one, and lasts through it.",
        "Willpower is promised beforehand with /defend, so that no attack waits for an answer. It "
        "is spent only when Defense counts, or against a power or a contest.",
    ),
)

Stance: TypeAlias = Literal["dodge", "willpower", "always willpower", "normal"]
DODGING = "dodging"
_DEFENDED = "defended"

APPLIES = Figure(
    "Defense applies",
    "roll is point blank or not roll is Firearms",
    "Whether Defense counts against this sort of attack.",
    ("weapon",),
)
DEFENSELESS = Figure(
    "Defenseless",
    "roll is surprise attack",
    "Whether a character has no Defense, whatever the weapon.",
    sees_tags=True,
    sees_target=True,
)
DODGE = Figure("Dodge bonus", "Defense", "What a dodge adds to Defense.", ("weapon",), "dodge")
LOST = Figure(
    "Defense lost", "earlier attacks", "What comes off Defense for being outnumbered.", ("weapon",)
)
DEFENSE.provides(
    APPLIES,
    DEFENSELESS,
    DODGE,
    LOST,
    Reading(
        "earlier attacks",
        "The attacks that the character's Defense has met this turn.",
        lambda table, character: used(table, character, _DEFENDED, Period.TURN),
    ),
)


class DefenseOrder(Part):
    """A standing order to spend Willpower on Defense."""

    KIND: ClassVar[str] = "wod-guard"

    willpower: Literal["", "once", "always"] = ""


def has_no_defense(table: Table, character: Character) -> bool:
    """Whether a character has no Defense at all."""
    return DEFENSELESS.of(table, character) > 0 or incapacity(table, character).helpless


def defense_against(ctx: Context, strike: Strike) -> Ledger:
    """The target's Defense against this attack, which it wears down and may pay Willpower for."""
    table, target, tags = ctx.table, strike.defender, strike.tags
    if strike.defenders(DEFENSELESS).total > 0 or incapacity(table, target).helpless:
        return Ledger()
    if strike.defenders(APPLIES).total <= 0:
        return Ledger()
    whole = stat(table, target, "Defense", tags, strike.attacker, strike.facts)
    defense = _with_base_as_one_term(whole)
    if has_condition(table, target, DODGING):
        defense.extend(strike.defenders(DODGE, {"defense": defense.total}).nonzero())
    lost = strike.defenders(LOST)
    veil = next((term.veil for term in lost if term.veil), "")
    defense.add(-max(0, min(lost.total, defense.total)), "earlier attacks", veil=veil)
    count_use(table, target, _DEFENDED, Period.TURN)
    if _spends_willpower(ctx, target):
        defense.extend(strike.defenders(WILLPOWER_DEFENSE).nonzero())
    strike.defense = defense.total
    return defense


def _with_base_as_one_term(defense: Ledger) -> Ledger:
    """The sheet's own Defense as one term, and then whatever changes it."""
    own = [term for term in defense if term.trait and not term.rule]
    named = Ledger()
    named.add(Ledger(own).total, "Defense")
    named.extend(term for term in defense if term not in own)
    return named


@DEFENSE.bind(event_topic(RESISTS), -1)
def _resist_with_willpower(event: RuleEvent) -> None:
    if _spends_willpower(event.ctx, event.character):
        figure = WILLPOWER_DICE if event.tags.has(CONTESTED) else WILLPOWER_DEFENSE
        bonus = figure.of(event.ctx.table, event.character)
        event.facts["amount"] = event.amount + bonus
        event.changes.append(Term(bonus, "Willpower to resist", DEFENSE.id))


def _spends_willpower(ctx: Context, target: Character) -> bool:
    order = ctx.table.get(DefenseOrder, target.id)
    if order is None or not order.willpower or not _can_spend(ctx, target):
        return False
    if order.willpower == "once":
        order.willpower = ""
    spend(ctx, target, "Willpower", 1, "defense")
    return True


def _can_spend(ctx: Context, target: Character) -> bool:
    """Tried out first: a bar on the target's Willpower must not refuse the attacker's command."""
    trial = ctx.rehearsal()
    trial.forced = False
    try:
        spend(trial, by_id(trial, target.id), "Willpower", 1, "defense")
    except Refusal:
        return False
    return True


def require_able(ctx: Context, character: Character) -> None:
    """Bar an action by someone who takes no turns, or who has given theirs up."""
    table = ctx.table
    if (state := incapacity(table, character)).helpless:
        ctx.limit(f"{character.name} is {state.word}, and cannot act.")
    for condition in ("stunned", "surprised", DODGING):
        if has_condition(table, character, condition):
            ctx.limit(f"{character.name} is {condition}, and has no action this turn.")


def _take_stance(ctx: Context, character: Character, name: str, condition: str) -> Effect:
    """An effect until the character's next turn. Outside a scene it is over at once."""
    effect = Effect(condition, name, DEFENSE.id, conditions=[condition], period=Period.TURN)
    effect.seen_by = "table"
    if in_running_scene(ctx.table, character):
        inflict(ctx, character, effect)
    return effect


def give_up_defense(ctx: Context, character: Character, tactic: str) -> None:
    _take_stance(ctx, character, tactic, "no-defense")
    if in_running_scene(ctx.table, character) and used(
        ctx.table, character, _DEFENDED, Period.TURN
    ):
        text = f"{character.name} has already used the Defense that this gives up: the ST's call."
        say_about(ctx, character, text, seen_by="table")


def defend(ctx: Context, stance: Stance, who: str | None, force: bool) -> None:
    DEFENSE.require(ctx.table)
    ctx.force(force)
    character = acting(ctx, who)
    if stance == "dodge":
        _dodge(ctx, character)
    else:
        _give_order(ctx, character, stance)


def _dodge(ctx: Context, character: Character) -> None:
    table, name = ctx.table, character.name
    scene = scene_of(table, character)
    if scene is None or scene.paused:
        raise Refusal(f"A dodge lasts a turn, and {name} is not in a running scene.")
    require_able(ctx, character)
    in_turn = scene.turn == character.id
    if in_turn and scene.attacked:
        ctx.limit(f"A dodge takes the action, and {name} has used it.")
    if has_no_defense(table, character):
        ctx.limit(f"{name} has no Defense this turn, and so nothing to double.")
    dodge = _take_stance(ctx, character, "Dodging", DODGING)
    defense = rating(table, character, "Defense")
    ctx.result.title(f"{name} dodges")
    say_about(ctx, character, f"Defense {defense} → {defense + DODGE.of(table, character)}")
    if in_turn:
        use_action(ctx, character)
        return
    # It must still be there in the coming turn, to take that turn's action.
    if scene.combatant(character.id).done:
        dodge.edge = "end"
    else:
        dodge.left = 2
    ctx.result.note(f"That takes the action of {name}'s coming turn.")


def _give_order(ctx: Context, character: Character, stance: Stance) -> None:
    order, name = ctx.table.one(DefenseOrder, character.id), character.name
    if stance != "normal" and not left(ctx.table, character, "Willpower"):
        raise Refusal(f"{name} has no Willpower left.")
    ctx.hide_if_npc(character)
    bonus = signed(WILLPOWER_DEFENSE.of(ctx.table, character))
    if stance == "normal":
        order.willpower = ""
        ctx.result.title(f"{name} spends no Willpower on Defense")
    elif stance == "willpower":
        order.willpower = "once"
        ctx.result.title(f"{name} will spend Willpower for {bonus} Defense against the next attack")
        ctx.result.note("If a power or a contest comes first, the point goes to resist that.")
    else:
        order.willpower = "always"
        ctx.result.title(f"{name} will spend Willpower for {bonus} Defense, once every turn")
        ctx.result.note("End this with ", code("/defend how:normal"), ".")
