"""A hit whose damage is not yet rolled, and the functions that roll and deal it."""

from collections.abc import Sequence

from msgspec import Struct

from rules.characters.lookup import by_id
from rules.characters.privacy import working
from rules.combat.blows import Blow, Rider
from rules.combat.damage_events import land_hit
from rules.d20.damage import ENERGY, Damage, read_damage
from rules.d20.gear.weapons import MOST_EXTRAS, Extra
from rules.d20.health.hit_points import HIT_POINTS
from rules.dice.roll import headline
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.hooks import Slot
from rules.engine.ledger import Ledger
from rules.engine.refusal import Refusal
from rules.engine.table import Table
from rules.engine.tags import Tags
from rules.engine.text import listing
from rules.language.evaluate import Figure
from rules.model.events import Facts
from rules.model.scene import Scene, scene_of


class Hit(Struct, omit_defaults=True):
    """Stored while a player chooses a crit style or a card."""

    damage: str
    bonus: Ledger
    """Flat damage besides what `damage` has."""
    attacker: str = ""
    target: str = ""
    """Empty at a table that only wants the number."""
    player: int | None = None
    """Whose crit style counts. An NPC has none."""
    multiplier: int = 2
    type: str = ""
    weapon: str = ""
    tags: list[str] = []
    extras: list[Extra] = []
    confirmed: int | None = None
    """The total of the confirming roll."""
    scene: str = ""
    on_own_turn: bool = False
    needs_consent: bool = False
    roll_tags: list[str] = []
    facts: Facts = {}
    """Of the attack roll, for the rules that react to a hit."""
    is_critical: bool = False

    @property
    def dice(self) -> Damage:
        return read_damage(self.damage)

    def add_weapon_dice(self, times: int) -> None:
        """As extra dice, which nothing multiplies."""
        self.extras += (
            [Extra(str(self.dice.dice_only))] * min(times, MOST_EXTRAS) * bool(self.dice.dice)
        )

    def moment(
        self, table: Table, more: Facts | None = None
    ) -> tuple[Character | None, Facts, Tags, Character | None]:
        """What a figure is read with: the attacker, the facts, the tags and the target."""
        own: Facts = {
            "weapon": (self.weapon, self.type),
            "weapon.multiplier": self.multiplier,
            "weapon.maximum": self.dice.dice_maximum,
        }
        attacker, target = (table.get(Character, key) for key in (self.attacker, self.target))
        return attacker, own | self.facts | (more or {}), Tags(self.roll_tags), target

    def figure(self, table: Table, figure: Figure) -> int:
        return figure.of(table, *self.moment(table))


MINIMUM = Figure("Minimum damage", 1, "The least that a hit deals, before DR.", ("weapon",))
HIT_POINTS.provides(MINIMUM)

CRITICAL: Slot[[Context, Hit], None] = Slot("critical hits")
"""Works out a confirmed critical hit, ending in `deal` or in a choice."""


def aim(table: Table, hit: Hit, target: Character, needs_consent: bool) -> Hit:
    hit.target, hit.needs_consent = target.id, needs_consent
    if scene := scene_of(table, target):
        hit.scene, hit.on_own_turn = scene.id, scene.turn == hit.attacker
    return hit


def require_fresh(ctx: Context, hit: Hit) -> None:
    """For a hit that has waited on a button."""
    HIT_POINTS.require(ctx.table)
    if hit.scene and ctx.table.get(Scene, hit.scene) is None:
        raise Refusal("That critical hit belongs to a scene that is over. Nothing changed.")


def hit_headline(ctx: Context, hit: Hit) -> str:
    """`Mara crits Ogre`."""
    attacker = ctx.table.get(Character, hit.attacker)
    target = by_id(ctx, hit.target).name if hit.target else ""
    if attacker is None:
        return f"Critical hit on {target}" if target else "Critical hit"
    return f"{attacker.name} crits {target}".rstrip()


def roll_damage(ctx: Context, hit: Hit, times: int = 1) -> Ledger:
    """The book's way: every die and bonus, so many times."""
    terms = [term for _ in range(times) for term in [*hit.dice.terms(ctx.chance), *hit.bonus]]
    damage = Ledger(terms)
    hit.facts["weapon.rolled"] = damage.total - times * (hit.dice.flat + hit.bonus.total)
    return damage


def deal(ctx: Context, hit: Hit, damage: Ledger, riders: Sequence[Rider] = ()) -> None:
    """Add the extra dice, which nothing multiplies, and land the blow."""
    damage.at_least(hit.figure(ctx.table, MINIMUM) if hit.dice.maximum else 0)
    energies: dict[str, int] = {}
    for extra in hit.extras:
        amount = max(read_damage(extra.damage).throw(ctx.chance), 0)
        damage.add(amount, f"{{}} on {extra.damage} {extra.type}".strip())
        if extra.type in ENERGY:
            energies[extra.type] = energies.get(extra.type, 0) + amount
    if not hit.target:
        attacker = ctx.table.get(Character, hit.attacker)
        ctx.result.add(working(ctx.table, attacker, f"{damage.total} damage", damage))
        title = f"Critical hit for {damage.total} damage"
        ctx.result.title(headline(attacker, title), tone="great")
        for rider in riders:
            ctx.result.say(f"For its target: {listing(rider.steps)}.")
        return
    blow = Blow(ctx.new_id(), hit.target, damage, hit.type, attacker=hit.attacker)
    blow.weapon, blow.tags, blow.data = hit.weapon, hit.tags, energies
    blow.riders, blow.needs_consent = list(riders), hit.needs_consent
    blow.tags = [*blow.tags, *["critical"] * hit.is_critical]
    land_hit(ctx, blow, hit.roll_tags, hit.moment(ctx.table)[1], critical=hit.is_critical)
