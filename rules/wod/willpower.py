"""Willpower, by the book."""

from collections.abc import Iterator

from rules.characters.pool_commands import WILLPOWER
from rules.characters.pools import Spending, spend
from rules.engine.ledger import Term
from rules.engine.refusal import Refusal
from rules.engine.rule import Rule
from rules.engine.text import code
from rules.language.evaluate import Figure
from rules.model.effects import effects_giving
from rules.model.limits import use_limited
from rules.model.periods import Period
from rules.wod.pools.figures import changed_by
from rules.wod.pools.pool import Pool, PoolBuilt, Throwing

HEROIC_EFFORT = Rule(
    "willpower",
    "Willpower",
    "One point of Willpower a turn buys 3 dice on a roll, or 2 more Defense or Resistance against "
    "one roll.",
    ruleset="wod",
    book=True,
    rulings=("Outside a scene every command is a turn of its own.",),
)

WILLPOWER_DICE = Figure(
    "Willpower dice",
    3,
    "The dice that a point buys.",
    label="Willpower",
    sees_tags=True,
    sees_target=True,
)
WILLPOWER_SUCCESSES = Figure(
    "Willpower successes",
    0,
    "The automatic successes that a point buys.",
    sees_tags=True,
    sees_target=True,
)
WILLPOWER_DEFENSE = Figure(
    "Willpower Defense", 2, "The Defense that a point buys.", ("weapon",), "Willpower on Defense"
)
PER_TURN = Figure("Willpower per turn", 1, "The points that can be spent in a turn.")
NO_DICE = Figure(
    "Willpower barred from dice",
    0,
    "Whether none can be spent on a roll.",
    sees_tags=True,
    sees_target=True,
)
BARRED = Figure("Willpower barred", 0, "Whether none can be spent at all.")
HEROIC_EFFORT.provides(
    WILLPOWER_DICE, WILLPOWER_SUCCESSES, WILLPOWER_DEFENSE, PER_TURN, NO_DICE, BARRED
)
ONE_A_TURN = ("heroic", "defense", "resistance", "power")
"""The purposes of a spend that share the turn's one point."""


@HEROIC_EFFORT.fills(WILLPOWER)
def _pool() -> str:
    return "Willpower"


@HEROIC_EFFORT.adds(Pool, order=-10)
def _dice(pool: Pool) -> Iterator[Term]:
    if pool.willpower:
        yield from pool.figure(WILLPOWER_DICE)


@HEROIC_EFFORT.on(PoolBuilt)
def _successes(built: PoolBuilt) -> None:
    if built.pool.willpower:
        built.pool.automatic.extend(built.pool.figure(WILLPOWER_SUCCESSES).nonzero())


@HEROIC_EFFORT.on(Throwing)
def _pay(throwing: Throwing) -> None:
    pool = throwing.pool
    if not pool.willpower:
        return
    if pool.is_unmodified:
        raise Refusal("An unmodified roll takes no Willpower. Add 3 to its number instead.")
    if pool.chance:
        raise Refusal("This is a chance die whatever is added, so Willpower would buy nothing.")
    if pool.character is None:
        raise Refusal(
            "Spending Willpower takes a character. Make one with ", code("/character create")
        )
    spend(throwing.ctx, pool.character, "Willpower", 1, "heroic")
    if (barred := pool.figure(NO_DICE)).total > 0:
        cause = f": {why}" if (why := changed_by(barred)) else ""
        throwing.ctx.limit(
            f"{pool.character.name} cannot spend Willpower on dice{cause}. "
            "It still buys Defense or Resistance."
        )


@HEROIC_EFFORT.on(Spending)
def _one_a_turn(spending: Spending) -> None:
    ctx, character = spending.ctx, spending.character
    if spending.pool == "Willpower" and spending.purpose in ONE_A_TURN:
        most = PER_TURN.of(ctx.table, character)
        spent = f"{character.name} has already spent Willpower this turn"
        refusal = f"{spent}: the limit is {most} a turn."
        use_limited(ctx, character, "willpower", Period.TURN, refusal, most)


@HEROIC_EFFORT.on(Spending, order=-10)
def _require_able_to_spend(spending: Spending) -> None:
    ctx, character = spending.ctx, spending.character
    if spending.pool == "Willpower" and (barred := BARRED.ledger(ctx.table, character)).total > 0:
        effects = effects_giving(ctx.table, character, "no-willpower")
        seen = (effect.name for effect in effects if effect.seen_by != "sts")
        cause = f": {why}" if (why := next(seen, changed_by(barred))) else ""
        ctx.limit(f"{character.name} cannot spend Willpower{cause}.")
