"""Applies a blow's damage, or holds it until Apply is pressed, and records it for `/fix`."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from msgspec import Struct, convert, to_builtins

from rules.characters.lookup import by_id
from rules.characters.sheet import CONDITION, Condition
from rules.engine.button_permissions import deciders
from rules.engine.character import Character
from rules.engine.choices import Choice, Option, decision
from rules.engine.context import Context, Fact
from rules.engine.documents import Part
from rules.engine.hooks import CharacterEvent, Slot
from rules.engine.ledger import Ledger
from rules.engine.messages import Message
from rules.engine.rule import Rule
from rules.engine.text import Text, spans
from rules.model.effects import Effect
from rules.model.events import Facts, fire, is_awaited
from rules.model.scene import scene_of

BLOWS_KEPT = 30

EXACT = "exact"
"""As a blow's source or among its tags: it is marked as it is, and no rule changes it."""

TYPE_GIVEN = "type given"
"""The tag of damage by hand that meets immunity and resistance, though not armor."""

BY_HAND = "by hand"
"""The tag of a blow whose damage somebody typed in, with armor already allowed for."""

APPLY_OR_DISMISS = [Option("Apply", "apply", "danger"), Option("Dismiss", "dismiss")]

APPLYING = Rule(
    "applying-damage",
    "Applying damage",
    "Damage lands at once, with two exceptions. A player's blow at another player's character, "
    "out of turn or outside a scene waits until the target's player or an ST presses Apply. A blow "
    "that would kill a player's character or send it to torpor waits for an ST.",
    ruleset=None,
    book=True,
    rulings=(
        "What a spell, or a rule about the hit, does besides waits with the blow, and is dismissed "
        "with it. Costs are paid, and what the hit uses up is gone, at once.",
    ),
)
ALL_WAIT = APPLYING.setting("all-damage-waits", False, "Every blow waits for an ST's Apply.")


class Rider(Struct, omit_defaults=True):
    """Steps of the rule language, with their dice rolled, for whoever a blow wounds."""

    name: str
    steps: list[str]
    anchor: str = ""
    """At the start of whose turns their rounds are counted; by default, as the victim's end."""


class HeldStep(Struct, omit_defaults=True):
    """A rule's step, with its dice rolled, that waits with a blow. An empty id is its target."""

    rule: str
    step: str
    character: str = ""
    other: str = ""
    tags: list[str] = []
    facts: Facts = {}


class Blow(Fact):
    """Damage whose dice are all rolled, before armor or anything else of the target's."""

    KIND: ClassVar[str] = "blow"

    id: str
    target: str
    damage: Ledger
    type: str = ""
    source: str = ""
    attacker: str = ""
    weapon: str = ""
    tags: list[str] = []
    data: dict[str, int] = {}
    """The game's own figures, including whatever its `UNHARM` needs to know of what was dealt."""
    effects: list[Effect] = []
    """What comes with it, such as bleeding, for the game's `HARM` to put on."""
    needs_consent: bool = False
    riders: list[Rider] = []
    held: list[HeldStep] = []

    def facts(self, amount: int, kind: str = "") -> Facts:
        """What a rule can ask about it."""
        words = tuple(filter(None, [kind or self.type, self.source, *self.tags]))
        numbers = {name: n for name, n in self.data.items() if name.startswith("weapon.")}
        weapon = (self.weapon,) * bool(self.weapon)
        return {**numbers, "amount": amount, "damage": words, "weapon": weapon}


class Landed(NamedTuple):
    """The outcome of applying a blow."""

    summary: str
    """What anyone could see, to follow "Mara hits Thug for": `2 lethal: hurt, and bleeding`.

    It is empty for a hit that has no damage to deal.
    """
    fatal: bool = False
    """It kills the target or sends it to torpor."""
    in_full: str = ""
    """The summary for whoever may read the target's sheet, if that differs."""


class Wait(NamedTuple):
    """Why a blow waits for Apply, besides that it may need its target's consent."""

    grave: bool
    for_st: bool


class Blows(Part):
    """The latest blows that landed on a character, so that one can be corrected."""

    KIND: ClassVar[str] = "blows"

    landed: list[Blow] = []
    voided: list[Blow] = []


@dataclass
class BlowApplied(CharacterEvent):
    """A blow has landed on the character, and the steps that waited with it are due."""

    held: list[HeldStep]


HARM: Slot[[Context, Character, Blow], Landed] = Slot("damage")
"""Applies a blow, and writes its working and consequences to the result.

A corrected blow comes here again after `UNHARM`, with the `data` that the two of them left in it.
"""

UNHARM: Slot[[Context, Character, Blow], None] = Slot("correcting a hit")
"""Takes back what is left of a blow that landed, with whatever it caused, such as bleeding."""


def needs_consent(ctx: Context, attacker: Character | None, target: Character) -> bool:
    """Judged when the blow is declared, since others may press buttons before it lands."""
    if ctx.caller.acts_for(target.owner):
        return False
    scene = scene_of(ctx.table, target)
    if attacker is None or scene is None or scene.paused or scene.turn != attacker.id:
        return True
    return not target.is_npc


def death_waits(ctx: Context, victim: Character) -> bool:
    """Whether it takes an ST's Apply to kill this character."""
    return not (victim.is_npc or ctx.forced) and APPLYING.holds_at(ctx.table)


def deal_blow(ctx: Context, blow: Blow) -> None:
    """Apply a blow or hold it for Apply, and make the outcome the result's title."""
    if wait := would_wait(ctx, blow):
        _wait_for_apply(ctx, blow, *wait)
    else:
        apply(ctx, blow)


def would_wait(ctx: Context, blow: Blow) -> Wait | None:
    if not APPLYING.holds_at(ctx.table):
        return None
    grave = not by_id(ctx, blow.target).is_npc and _harm(ctx.rehearsal(), blow).fatal
    for_st = (grave or ALL_WAIT.of(ctx.table)) and not ctx.forced
    return Wait(grave, for_st) if for_st or blow.needs_consent else None


def _wait_for_apply(ctx: Context, blow: Blow, grave: bool, for_st: bool) -> None:
    target = by_id(ctx, blow.target)
    ctx.record(blow)
    amount = f"{blow.damage.public().total} {blow.type or 'damage'}, not yet applied"
    ctx.result.title(_headline(ctx, blow, amount), tone="dire" if grave else "good")
    choosers = [] if for_st or target.owner is None else [target.owner]
    waits: Text = ["Waiting for ", deciders(choosers)]
    ctx.result.say(waits, f": {target.name} would not get up from this." if grave else ".")
    ctx.result.offer(WAITING.offer(ctx, blow, APPLY_OR_DISMISS, by=choosers, key=blow.id))


def _answer(ctx: Context, blow: Blow, answer: str) -> None:
    if answer != "apply":
        ctx.result.title(f"The blow at {by_id(ctx, blow.target).name} is dismissed")
    elif ctx.caller.is_st:
        apply(ctx, blow)
    else:
        # Wounds taken since may have made it fatal, which is the ST's call.
        blow.needs_consent = False
        deal_blow(ctx, blow)


WAITING = decision("blow", Blow)(_answer)
"""A blow that waits for Apply, under its own id."""


def is_waiting(ctx: Context, blow: Blow) -> bool:
    return ctx.table.get(Choice, blow.id) is not None


def hold_with(ctx: Context, blow: Blow, step: HeldStep) -> None:
    """Have a step go with a blow that waits, or is about to."""
    blow.held.append(step)
    if choice := ctx.table.get(Choice, blow.id):
        choice.payload = to_builtins(blow)


def has_landed(ctx: Context, target: Character) -> bool:
    """Whether a blow has been applied to the target in this very action."""
    return any(blow.id.startswith(ctx.token) for blow in ctx.table.one(Blows, target.id).landed)


def apply(ctx: Context, blow: Blow) -> Landed:
    held, blow.held = blow.held, []
    landed = _harm(ctx, blow)
    ctx.record(blow)
    ctx.result.title(_headline(ctx, blow, landed.summary), tone="dire" if landed.fatal else "good")
    if landed.in_full:
        title, target = ctx.result.lines[0], by_id(ctx, blow.target)
        title.full = spans(_headline(ctx, blow, landed.in_full))
        title.own = {target.owner: title.full} if target.owner else {}
    if held:
        ctx.table.rules.emit(BlowApplied(ctx, by_id(ctx, blow.target), held))
    return landed


def deal_secondary_blow(ctx: Context, blow: Blow) -> Message:
    """One blow among several, or in the course of something else: its title becomes a line."""
    with ctx.aside() as result:
        deal_blow(ctx, blow)
    ctx.result.absorb(result)
    return result


def _harm(ctx: Context, blow: Blow) -> Landed:
    target = by_id(ctx, blow.target)
    blow = convert(to_builtins(blow), Blow)
    health = ctx.table.rules.filled(CONDITION) if is_awaited(ctx, "drops", "kills") else None
    before = health and health(ctx.table, target)
    landed = ctx.table.rules[HARM](ctx, target, blow)
    if health and before:
        _fire_falls(ctx, target, blow, before, health(ctx.table, target))
    record = ctx.table.one(Blows, target.id)
    record.landed = [*record.landed, blow][-BLOWS_KEPT:]
    return landed


def _fire_falls(
    ctx: Context, target: Character, blow: Blow, was: Condition, now: Condition
) -> None:
    attacker, facts = ctx.table.get(Character, blow.attacker), blow.facts(blow.damage.total)
    if now.is_down and not was.is_down:
        fire(ctx, "drops", target, attacker, blow.tags, facts)
    if attacker and now.is_dead and not was.is_dead:
        fire(ctx, "kills", attacker, target, blow.tags, facts)


def _headline(ctx: Context, blow: Blow, damage: str) -> str:
    target = by_id(ctx, blow.target)
    attacker = ctx.table.get(Character, blow.attacker)
    if attacker is None:
        return f"{target.name} takes {damage}"
    return f"{attacker.name} hits {target.name}" + f" for {damage}" * bool(damage)
