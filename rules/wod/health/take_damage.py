"""Applies a blow to the health track: armor, changes of damage type, then marking."""

from dataclasses import dataclass, field, replace

from rules.characters.privacy import is_private, say_about, working
from rules.combat.blows import BY_HAND, EXACT, HARM, UNHARM, Blow, Landed, deal_secondary_blow
from rules.combat.damage_events import NATURE, taking_damage
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.hooks import CharacterEvent, Event
from rules.engine.ledger import Ledger, Term
from rules.engine.messages import Audience, Message
from rules.engine.refusal import Refusal
from rules.engine.tags import Tags
from rules.engine.text import code, listing
from rules.language.evaluate import Figure
from rules.model.events import Facts
from rules.wod.health.boxes import AGGRAVATED, BASHING, LETHAL, TYPES, Point, without
from rules.wod.health.track import (
    HEALTH_TRACK,
    add_wounds,
    health,
    health_word,
    incapacity,
    set_wounds,
    visible_track,
    wounds,
)
from rules.wod.pools.figures import changed_by


@dataclass
class Hit:
    """A blow as it lands. Rules change `damage`, `type` and `downgraded`; never the blow's."""

    ctx: Context
    target: Character
    blow: Blow
    damage: Ledger
    type: str
    downgraded: int = 0
    """How many of its aggravated points are marked as lethal."""
    signs: list[str] = field(default_factory=list)
    """What anyone can see of it, for the headline: `bleeding`."""
    seen_type: str = ""
    """The type that it became for a reason that anyone can see, such as a vest."""

    @property
    def attacker(self) -> Character | None:
        return self.ctx.table.get(Character, self.blow.attacker)

    @property
    def source(self) -> str:
        return self.blow.source

    @property
    def amount(self) -> int:
        return max(0, self.damage.total)

    @property
    def facts(self) -> Facts:
        return self.blow.facts(self.amount, self.type)

    @property
    def tags(self) -> Tags:
        return Tags([*self.blow.tags, self.type, self.source])

    def has(self, tag: str) -> bool:
        """Its source, its weapon's tags, the words of `how`, `attack` and `exceptional` count."""
        return tag == self.source or tag in self.blow.tags

    def add(self, amount: int, label: str, rule: str = "") -> None:
        """Add to the damage for a reason on the target's sheet, which may be a secret."""
        veil = NATURE if is_private(self.ctx.table, self.target) else ""
        self.damage.add(amount, label, rule, veil)

    def convert(self, kind: str, why: str) -> None:
        """Change its type, and tell whoever may know the reason."""
        if kind != self.type:
            say_about(self.ctx, self.target, f"{why}: {self.type} becomes {kind}", style="note")
            self.type = kind

    def points(self) -> dict[str, int]:
        """What is marked, by type."""
        lesser = min(self.downgraded, self.amount)
        points = dict.fromkeys(TYPES, 0)
        points[self.type] += self.amount - lesser
        points[LETHAL] += lesser
        return {kind: number for kind, number in points.items() if number}

    def __str__(self) -> str:
        return listing(f"{number} {kind}" for kind, number in self.points().items()) or "no damage"


@dataclass
class ApplyingArmor(Event):
    """Armor comes off the damage."""

    hit: Hit


@dataclass
class ConvertingDamage(Event):
    """Some damage is past the armor, and may change its type.

    Orders: 10 banes, 20 bulletproof armor, 30 and 40 the target's nature, 50 downgrades.
    """

    hit: Hit


@dataclass
class Wounded(Event):
    """The hit is marked, though its `amount` may be 0. Orders: 10 bleeding, 20 bones, 30 rage."""

    hit: Hit


@dataclass
class BlowCorrected(CharacterEvent):
    """A blow is being corrected. A rule undoes what it caused, and adds any that it led to."""

    blow: Blow
    blows: set[str]


BANE = Figure("Bane", 0, "Whether damage is a bane, and so aggravated.", ("amount", "damage"))
HEALTH_TRACK.provides(BANE)


@HEALTH_TRACK.on(ConvertingDamage, order=10)
def _bane(converting: ConvertingDamage) -> None:
    hit, table = converting.hit, converting.hit.ctx.table
    if (bane := BANE.ledger(table, hit.target, hit.facts, hit.tags, hit.attacker)).total > 0:
        hit.convert(AGGRAVATED, changed_by(bane) or "A bane")


@HEALTH_TRACK.fills(HARM)
def _harm(ctx: Context, target: Character, blow: Blow) -> Landed:
    table, rules = ctx.table, ctx.table.rules
    hit = Hit(ctx, target, blow, Ledger(list(blow.damage)), blow.type or BASHING)
    if hit.type not in TYPES:
        raise Refusal(
            f"That hit is {hit.type} damage, from the game that this table played before. ",
            ["Give it another type with ", code("/fix"), "."],
        )
    before = incapacity(table, target)
    with ctx.aside() as changes:
        if not hit.has(EXACT) and not hit.has(BY_HAND):
            rules.emit(ApplyingArmor(hit))
        if not hit.has(EXACT) and hit.amount:
            rules.emit(ConvertingDamage(hit))
    with taking_damage(ctx, target, blow, hit.damage, hit.type) as hit.type:
        seen = _as_dealt(hit) if is_private(table, target) else hit
        is_secret = seen.points() != hit.points()
        if len(seen.damage.terms) > 1:
            ctx.result.add(working(table, None, str(seen), seen.damage))
        ctx.result.absorb(changes)
        if is_secret:
            _tell_sts(ctx, f"{target.name} marks {hit}", changes)
        with ctx.aside() as consequences:
            _mark(hit)
            rules.emit(Wounded(hit))
        if hit.amount:
            say_about(ctx, target, f"{target.name} {visible_track(table, target)}")
        ctx.result.absorb(consequences)
    after = incapacity(table, target)
    word = health_word(table, target)
    is_disguised = after.seen(table, target) != after
    if is_disguised and after != before:
        _tell_sts(ctx, f"{target.name} is {after.word}", Message())
    in_full = _summary(hit, after.word or word) if is_secret or is_disguised else ""
    return Landed(_summary(seen, word), after.fatal and after != before, in_full)


def _as_dealt(hit: Hit) -> Hit:
    """What got past the armor. What the target's nature made of it would give that nature away."""
    damage = Ledger([term for term in hit.damage if term.veil != NATURE])
    return replace(hit, damage=damage, type=hit.seen_type or hit.blow.type or BASHING, downgraded=0)


def _tell_sts(ctx: Context, secret: str, reasons: Message) -> None:
    """Tell the STs the secret details, since the channel shows them only what players see."""
    if ctx.audience is not Audience.TABLE:
        return
    truth = Message().say(f"{secret}, which players are not told.")
    truth.add(*reasons.lines)
    if ctx.caller.is_st:
        ctx.reply.absorb(truth)
    else:
        ctx.tell_sts(truth)


def _mark(hit: Hit) -> None:
    points = [
        Point(kind, hit.source, hit.blow.id)
        for kind, number in reversed(hit.points().items())
        for _ in range(number)
    ]
    if points:
        add_wounds(hit.ctx, hit.target, points)


def _summary(hit: Hit, state: str) -> str:
    if not hit.amount:
        return "no damage: it is all soaked"
    cause = f" from {hit.blow.weapon}" if hit.blow.weapon and not hit.blow.attacker else ""
    signs = f", and {listing(hit.signs)}" if hit.signs else ""
    return f"{hit}{cause}: {state}{signs}"


@HEALTH_TRACK.fills(UNHARM)
def _undo_blow(ctx: Context, target: Character, blow: Blow) -> None:
    table = ctx.table
    blows = table.rules.emit(BlowCorrected(ctx, target, blow, {blow.id})).blows
    left = without(wounds(table, target), health(table, target), lambda point: point.blow in blows)
    set_wounds(ctx, target, left)


def mark(
    ctx: Context,
    target: Character,
    amount: int,
    kind: str,
    cause: str,
    source: str = "",
    *,
    tag: str = "",
) -> Blow:
    """Deal damage that no armor or rule changes: `Ana takes 1 lethal from <cause>: hurt`."""
    damage = Ledger([Term(amount)])
    blow = Blow(ctx.new_id(), target.id, damage, kind, source, weapon=cause, tags=[EXACT])
    blow.tags += [tag] if tag else []
    deal_secondary_blow(ctx, blow)
    return blow
