"""`/werewolf auspice`, and the gifts that work on an ordinary roll."""

from dataclasses import dataclass

from rules.characters.pools import spend
from rules.characters.privacy import say_about
from rules.dice.roll import Request
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.hooks import Slot
from rules.engine.refusal import Refusal, within
from rules.engine.rule import Rule
from rules.engine.text import bold, code, count, fold, listing
from rules.model.limits import use_limited
from rules.model.periods import Period
from rules.wod.pools.display import roll_as_result
from rules.wod.pools.parse import read_pool
from rules.wod.pools.pool import Pool
from rules.wod.werewolves.favor import why_withheld
from rules.wod.werewolves.traits import (
    MOONS,
    acting_werewolf,
    primal_urge,
    require_auspice,
)

CAHALITH = Rule(
    "cahalith",
    "Cahalith: the Mother's Words",
    "Once a session, a Cahalith spends Willpower for automatic successes on an Empathy, "
    "Expression or Persuasion roll: /werewolf auspice pool:presence+expression amount:2.",
    ruleset="gritty",
    rulings=("Each point buys one success, and the limit of one point a turn does not apply.",),
)
ITHAEUR = Rule(
    "ithaeur",
    "Ithaeur: Luna's secrets",
    "Each story an Ithaeur has as many dice as Primal Urge to add, together or apart, to "
    "Investigation, Occult or Wisdom rolls: /werewolf auspice pool:int+occult amount:2.",
    ruleset="gritty",
)


@dataclass
class GiftUse:
    ctx: Context
    character: Character
    target: str | None
    pool: str | None
    amount: int | None


GIFTS: dict[str, Slot[[GiftUse], None]] = {name: Slot(f"the {name}'s gift") for name in MOONS}
"""Uses an auspice's extra gift. One that works by itself leaves its slot empty."""


def auspice(
    ctx: Context,
    target: str | None,
    pool: str | None,
    amount: int | None,
    who: str | None,
    force: bool,
) -> None:
    """Use the gift, or with no options say what it is."""
    ctx.force(force)
    table, wolf = ctx.table, acting_werewolf(ctx, who)
    name = require_auspice(wolf)
    rule, gift = table.rules.known[fold(name)], table.rules.filled(GIFTS[name])
    withheld = why_withheld(table, wolf)
    if not (target or pool or amount):
        ctx.reply.title(f"{wolf.name}: {name}, of the {MOONS[name]} moon")
        if rule.holds_at(table):
            ctx.reply.say(bold(rule.name)).say(rule.text).say(withheld)
        else:
            ctx.reply.say("Shifts for free under that moon. This table adds no gift to that.")
        return
    rule.require(table)
    if gift is None:
        raise Refusal(f"The {name}'s gift works by itself. {rule.text}")
    if withheld:
        ctx.limit(withheld)
    gift(GiftUse(ctx, wolf, target, pool, amount))


def once_a_session(ctx: Context, wolf: Character, rule: Rule, gift: str) -> None:
    refusal = f"{wolf.name} has already used {gift} this session: the limit is once."
    use_limited(ctx, wolf, rule.id, Period.SESSION, refusal)


def _pool(gift: GiftUse, *traits: str) -> Pool:
    """The pool asked for, which must have one of these traits."""
    if not gift.pool:
        raise Refusal("Give the roll as ", code("pool"), f", with {listing(traits, 'or')} in it.")
    pool = read_pool(gift.ctx.table, gift.character, Request(gift.pool))
    if not any(pool.tags.has(fold(trait)) for trait in traits):
        gift.ctx.limit(f"That gift is for {listing(traits, 'or')} rolls.")
    return pool


def _amount(gift: GiftUse) -> int:
    return within("The amount", 1 if gift.amount is None else gift.amount, 1, 20)


@CAHALITH.fills(GIFTS["Cahalith"])
def _cahalith_gift(gift: GiftUse) -> None:
    pool, points = _pool(gift, "Empathy", "Expression", "Persuasion"), _amount(gift)
    once_a_session(gift.ctx, gift.character, CAHALITH, "the Mother's Words")
    pool.automatic.add(points, "the Mother's Words", CAHALITH.id)
    roll_as_result(gift.ctx, pool)
    spend(gift.ctx, gift.character, "Willpower", points, CAHALITH.id)


@ITHAEUR.fills(GIFTS["Ithaeur"])
def _ithaeur_gift(gift: GiftUse) -> None:
    ctx, wolf = gift.ctx, gift.character
    pool, dice = _pool(gift, "Investigation", "Occult", "Wisdom"), _amount(gift)
    most = primal_urge(ctx.table, wolf)

    def refusal(spent: int) -> str:
        spare = count(max(0, most - spent), "die", "dice")
        return f"{wolf.name} has {spare} left this story, not {dice}."

    spare = use_limited(ctx, wolf, ITHAEUR.id, Period.STORY, refusal, most, dice)
    pool.dice.add(dice, "Luna's secrets", ITHAEUR.id)
    roll_as_result(ctx, pool)
    remaining = count(spare, "die", "dice")
    say_about(ctx, wolf, f"Luna's secrets: {remaining} left this story", style="note")
