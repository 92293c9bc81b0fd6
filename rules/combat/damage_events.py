"""Fires the events of a hit, and folds what their rules did into its damage."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from rules.characters.privacy import is_private
from rules.characters.traits import stat, stat_topic
from rules.combat.blows import EXACT, Blow, deal_blow, is_waiting, would_wait
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.ledger import Ledger
from rules.engine.tags import Tags
from rules.model.events import Facts, RuleEvent, fire, happening, is_awaited

DAMAGE_TAKEN = "Damage taken"
NATURE = "other"
"""The veil over what a private sheet makes of the damage that gets past its armor."""

_FIRED = "events fired"
_IN_HAND = ("amount", "damage", "new type")
_TAKEN_TOPICS = (stat_topic(DAMAGE_TAKEN), stat_topic(DAMAGE_TAKEN, last=True))


@dataclass
class HitEvent(RuleEvent):
    """`hits`, `crits` or `is hit`, with the attack's blow."""

    blow: Blow = field(kw_only=True)

    @property
    def waits(self) -> bool:
        return bool((is_waiting if self.is_over else would_wait)(self.ctx, self.blow))


def missed(
    ctx: Context, attacker: Character, target: Character, tags: Iterable[str], facts: Facts
) -> None:
    tags = list(tags)
    fire(ctx, "misses", attacker, target, tags, facts)
    fire(ctx, "is missed", target, attacker, tags, facts)


def hit_without_damage(
    ctx: Context, attacker: Character, target: Character, tags: Iterable[str], facts: Facts
) -> None:
    tags = list(tags)
    fire(ctx, "hits", attacker, target, tags, facts)
    fire(ctx, "is hit", target, attacker, tags, facts)


def land_hit(ctx: Context, blow: Blow, tags: Iterable[str], facts: Facts, critical: bool) -> None:
    """Land the blow of an attack. `facts` are those of its roll and its weapon."""
    attacker, target = (ctx.table.get(Character, key) for key in (blow.attacker, blow.target))
    names = [("hits", attacker, target), *[("crits", attacker, target)] * critical]
    _land_after(ctx, blow, [*names, ("is hit", target, attacker)], Tags(tags), facts)


def _land_after(
    ctx: Context,
    blow: Blow,
    events: list[tuple[str, Character | None, Character | None]],
    tags: Tags,
    facts: Facts,
) -> None:
    if not events:
        deal_blow(ctx, blow)
        return
    (name, who, other), *later = events
    if who is None:
        _land_after(ctx, blow, later, tags, facts)
        return
    facts = {**blow.facts(blow.damage.total), **facts}
    with happening(HitEvent(ctx, who, name, other, tags, facts, blow=blow)) as event:
        blow.damage.extend(_veiled(ctx, who, Ledger(event.changes)))
        blow.type = changed_type(event) or blow.type
        _land_after(ctx, blow, later, tags, {k: v for k, v in facts.items() if k not in _IN_HAND})


def changed_type(event: RuleEvent) -> str:
    """The type that a step has given the damage, if any."""
    words = event.facts.get("new type")
    return words[0] if isinstance(words, tuple) else ""


@contextmanager
def taking_damage(
    ctx: Context, target: Character, blow: Blow, damage: Ledger, kind: str = ""
) -> Iterator[str]:
    """For a game's `HARM`, around the marking of damage that is past armor.

    Rules' terms are added to `damage`. It yields the damage's type, which a rule may have changed.
    """
    table, kind = ctx.table, kind or blow.type
    if damage.total <= 0:
        yield kind
        return
    attacker, tags = table.get(Character, blow.attacker), Tags([*blow.tags, kind, blow.source])
    is_exact = EXACT in (*blow.tags, blow.source)
    if not is_exact and table.rules.has(*_TAKEN_TOPICS):
        facts = blow.facts(damage.total, kind)
        taken = stat(table, target, DAMAGE_TAKEN, tags, attacker, facts, Ledger())
        damage.extend(_veiled(ctx, target, taken))
        damage.at_least(0)
    event = RuleEvent(ctx, target, "takes damage", attacker, tags, blow.facts(damage.total, kind))
    event.is_repeat = _FIRED in blow.data
    if damage.total <= 0 or not is_awaited(ctx, event.name):
        yield kind
        return
    blow.data[_FIRED] = 1
    with happening(event):
        if not is_exact:
            damage.extend(_veiled(ctx, target, Ledger(event.changes)))
        yield kind if is_exact else changed_type(event) or kind


def _veiled(ctx: Context, whose: Character, terms: Ledger) -> Ledger:
    return terms.veiled(NATURE) if is_private(ctx.table, whose) else terms
