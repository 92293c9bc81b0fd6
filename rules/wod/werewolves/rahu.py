"""The Rahu's Warrior's Eye, and the advantage that it gives."""

from collections.abc import Iterator

from rules.characters.lookup import find
from rules.characters.privacy import say_about
from rules.combat.how import HowWord
from rules.engine.character import Character
from rules.engine.ledger import Term
from rules.engine.refusal import Refusal
from rules.engine.rule import Rule
from rules.engine.table import Table
from rules.engine.text import code, count
from rules.model.effects import Effect, add_effect, find_effect, remove_effect
from rules.model.scene import SceneEnded, members
from rules.time.clock import end_effect
from rules.wod.combat.attack_pool import Strike
from rules.wod.pools.display import roll_and_show
from rules.wod.pools.pool import Pool, Throwing
from rules.wod.werewolves.auspices import GIFTS, GiftUse, once_a_session
from rules.wod.werewolves.favor import why_withheld
from rules.wod.werewolves.traits import WEREWOLF

RAHU = Rule(
    "rahu",
    "Rahu: Warrior's Eye",
    "Once a session a Rahu sizes up a foe with /werewolf auspice target:, rolling Wits + Primal "
    "Urge. Every 2 successes give a point of advantage against that foe in the next fight only. "
    "Spend them together or apart, with how:advantage 2 for dice or how:opening 2 against Defense.",
    ruleset="gritty",
    rulings=(
        "A point is one die, or one off the foe's Defense, on one attack.",
        "Points won during a fight are for that fight.",
    ),
)
RAHU.provides(
    HowWord("advantage", most=10, kinds=WEREWOLF), HowWord("opening", most=10, kinds=WEREWOLF)
)

_NAME = "Warrior's Eye"


def _hold_points(table: Table, wolf: Character, foe: Character, points: int) -> None:
    if points <= 0:
        remove_effect(table, wolf, RAHU.id)
        return
    effect = Effect(RAHU.id, f"{_NAME} {points}", RAHU.id, source=foe.id, data={"points": points})
    add_effect(table, wolf, effect)


@RAHU.fills(GIFTS["Rahu"])
def _warriors_eye(gift: GiftUse) -> None:
    ctx, wolf = gift.ctx, gift.character
    if not gift.target:
        raise Refusal("Say whom to size up with the ", code("target"), " option.")
    if (foe := find(ctx, gift.target)) is wolf:
        raise Refusal(f"{wolf.name} cannot size themselves up. Name a foe.")
    once_a_session(ctx, wolf, RAHU, _NAME)
    outcome = roll_and_show(ctx, Pool(ctx.table, wolf).add_trait("Wits").add_trait("Primal Urge"))
    points = outcome.total // 2
    _hold_points(ctx.table, wolf, foe, points)
    won = f"{count(points, 'point')} of advantage" if points else "no advantage"
    ctx.result.title(f"{wolf.name} has {won} over {foe.name}", tone="good" if points else "bad")
    if points:
        dice, defense = code("how:advantage 1"), code("how:opening 1")
        ctx.result.note("In the next fight, attack with ", dice, " or ", defense, " (on Defense).")


@RAHU.adds(Pool)
def _attack_bonus(pool: Pool) -> Iterator[Term]:
    if isinstance(pool, Strike):
        yield Term(pool.how.get("advantage", 0), _NAME)
        yield Term(min(pool.how.get("opening", 0), pool.defense), "opening in the Defense")


@RAHU.on(Throwing)
def _spend_points(throwing: Throwing) -> None:
    ctx, strike = throwing.ctx, throwing.pool
    if not isinstance(strike, Strike):
        return
    if not (wanted := strike.how.get("advantage", 0) + strike.how.get("opening", 0)):
        return
    wolf, foe = strike.attacker, strike.defender
    if reason := why_withheld(ctx.table, wolf):
        ctx.limit(reason)
    effect = find_effect(ctx.table, wolf, RAHU.id)
    points = effect.data.get("points", 0) if effect and effect.source == foe.id else 0
    if wanted > points:
        ctx.limit(f"{wolf.name} has {count(points, 'point')} of advantage over {foe.name}.")
    if points:
        _hold_points(ctx.table, wolf, foe, points - wanted)
        say_about(
            ctx, wolf, f"{_NAME}: {count(max(0, points - wanted), 'point')} left", style="note"
        )


@RAHU.on(SceneEnded)
def _expire_points(ended: SceneEnded) -> None:
    for wolf in members(ended.ctx.table, ended.scene):
        if effect := find_effect(ended.ctx.table, wolf, RAHU.id):
            end_effect(ended.ctx, wolf, effect)
