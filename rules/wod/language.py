"""What a rule written as data can ask and do in the World of Darkness."""

from typing import get_args

from rules.combat.how import HowWord, tactic_tags
from rules.dice.roll import Request
from rules.engine.context import Context
from rules.engine.ledger import Ledger
from rules.engine.table import Table
from rules.engine.text import code
from rules.language.data_rule import DataRule
from rules.language.evaluate import Scope
from rules.language.modifiers import bind_modifier, to_question, to_stat
from rules.language.vocabulary import Language, Reading, Test
from rules.wod.chronicle.experience import earn
from rules.wod.combat.attack_pool import AutomaticDamage
from rules.wod.combat.weapons import is_unarmed
from rules.wod.health import collapse
from rules.wod.health.track import open_boxes, wounds
from rules.wod.pools import actions
from rules.wod.pools.book import POOLS
from rules.wod.pools.display import roll_and_show
from rules.wod.pools.in_hand import PoolInHand
from rules.wod.pools.parse import read_pool
from rules.wod.pools.pool import Pool, PoolBuilt
from rules.wod.pools.roll import HEROIC, in_hand
from rules.wod.vampires.blood.hunger import hunger_level
from rules.wod.vampires.feeding.hunt import HUNTING_ROLL
from rules.wod.vampires.frenzy import Cause
from rules.wod.werewolves.forms import BY_NAME, form_of
from rules.wod.werewolves.moon import phase
from rules.wod.werewolves.rage import RAGE_ROLL
from rules.wod.werewolves.shifting import SHIFTING_ROLL
from rules.wod.werewolves.traits import MOONS

_TAGS = (
    *("attack", "damaging", "reflexive", "power", "close combat", "ranged", "surprise attack"),
    *("grapple", "hold", "overpower", "escape", "firearm", "blunt", "unarmed", "bite", "claws"),
    *("edged", "holding", "frenzy", RAGE_ROLL, SHIFTING_ROLL, HEROIC, HUNTING_ROLL),
    *(f"{cause} frenzy" for cause in get_args(Cause)),
    *actions.TAGS,
    *collapse.TAGS,
)


def _of_pool(pool: Pool) -> Scope:
    return Scope(pool.table, pool.character, pool.tags, pool.target, pool.facts)


def _of_built(built: PoolBuilt) -> Scope:
    return _of_pool(built.pool)


def _of_hit(hit: AutomaticDamage) -> Scope:
    return _of_pool(hit.strike)


def _quality(data: DataRule, field: str) -> None:
    wanted = data.definition

    def change(built: PoolBuilt, scope: Scope) -> None:
        pool = built.pool
        if pool.is_unmodified:
            return
        if field == "successes":
            pool.automatic.extend(t for t in [data.term(wanted.successes, scope)] if t.amount)
        # A roll that has no agains at all stays so.
        elif field == "again" and (pool.again or 0) > wanted.again:
            pool.again = wanted.again
            pool.remarks.append(f"{wanted.again}-again: {data.public_title}")
        elif field == "no_again" and pool.again:
            pool.again = None
            pool.remarks.append(f"No again: {data.public_title}")
        elif field == "rote" and not pool.rote:
            pool.rote = True
            pool.remarks.append(f"rote: {data.public_title}")

    bind_modifier(data, PoolBuilt, _of_built, change)


def _test(ctx: Context, test: Test) -> PoolInHand:
    pool = read_pool(ctx.table, test.character, Request(test.text, willpower=test.willpower))
    pool.target, pool.needed = test.other, max(test.dc or 1, 1)
    pool.tags.add(*test.tags)
    # Of Blood Potency and Primal Urge, a roller has one at most.
    absent = [t.name for t in pool.traits if not t.suits(test.character)]
    pool.dice = Ledger([term for term in pool.dice if term.amount or term.trait not in absent])
    pool.dice.extend(test.modifiers)
    return in_hand(roll_and_show(ctx, pool, test.label))


def _tags(table: Table) -> list[str]:
    return [*_TAGS, *tactic_tags(table)]


POOLS.provides(
    Reading("successes", "The roll's successes.", needs="roll"),
    Reading(
        "rolled successes",
        "How many dice succeed, before any 1s cancel them, and without a cap.",
        needs="roll",
    ),
    Reading("ones", "How many dice show 1.", needs="roll"),
    Reading("tens", "How many dice show 10.", needs="roll"),
    Reading("dice", "How many dice were first thrown.", needs="roll"),
    Reading("chance die", "The face of a chance die, or 0 for any other roll.", needs="roll"),
    Reading("trait", "A trait in the roll, by its name or its first word.", words=lambda _: ()),
    Reading("traits rolled", "How many traits the roll names."),
    Reading("social traits", "How many of the roll's traits are Social, not counting Composure."),
    Reading("base dice", "What the roll's traits, and any weapon, add up to."),
    Reading("highest factor", "The highest of the roll's traits and weapon."),
    Reading(
        "form",
        "A werewolf's form. Anyone else is in Hishu.",
        lambda table, character: [form_of(table, character).name],
        words=lambda _: [name.lower() for name in BY_NAME],
    ),
    Reading(
        "moon", "The moon's phase.", lambda table, _: [phase(table)], words=lambda _: MOONS.values()
    ),
)

LANGUAGE = Language(
    "dice",
    {
        "dice": to_question(Pool, _of_pool),
        **dict.fromkeys(("successes", "again", "no_again", "rote"), _quality),
        "damage": to_question(AutomaticDamage, _of_hit),
        "defense": to_stat("Defense"),
    },
    wounds=lambda table, character: len(wounds(table, character)),
    health=open_boxes,
    tags=_tags,
    test=_test,
    unknown_power_hint=["Roll any other with ", code("/power roll"), "."],
    words_for=lambda circumstance: [HowWord(circumstance)],
    own_conditions=(
        *("afraid", "death-rage", "deranged", "dodging", "frenzy", "helpless"),
        "no-regeneration",
    ),
    states={
        "armed": lambda table, character: not is_unarmed(table, character),
        "unarmed": is_unarmed,
        "hungry": lambda table, character: hunger_level(table, character) > 0,
        "starving": lambda table, character: hunger_level(table, character) > 1,
    },
    traits_of_attacks=("Defense",),
    damage_tags=("attack", "close combat", "ranged", "exceptional"),
    gains={"XP": earn},
    figures_of_rolls=("Pool size", "Target number", "Again", "Exceptional at"),
    open_tags=("edged", "frenzy", "holding", SHIFTING_ROLL),
    inflicts=("bleeding", "burning", "grappling", "held", "torpor"),
)
