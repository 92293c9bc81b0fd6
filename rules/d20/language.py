"""What a rule written as data can ask and do at a d20 table."""

from collections.abc import Callable, Iterator

from rules.characters.pools import left
from rules.characters.traits import rating
from rules.combat.how import HowWord, tactic_tags
from rules.d20.armor_class import MANEUVER, armor
from rules.d20.checks import Check, Outcome
from rules.d20.gear.inventory import WRITTEN
from rules.d20.gear.weapons import PLUS, WITH_A_MANEUVER
from rules.d20.health.bleeding import BLEED, worst_bleed
from rules.d20.health.changes import gain_hit_points, lose_hit_points
from rules.d20.health.dying import STABILIZING
from rules.d20.health.hit_points import state, states_of
from rules.d20.health.take_damage import OF_ENERGY, SEARING, WEAPON
from rules.d20.parse_roll import read_roll
from rules.d20.roll import CHECKS
from rules.d20.spells.casting import is_offered
from rules.d20.spells.rays import settle_attack
from rules.d20.swings import CONFIRMING
from rules.d20.traits import ABILITIES, FIELDED, HP
from rules.dice.roll import Request
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.table import Table
from rules.engine.text import Text, bold, fold, numeral
from rules.language.evaluate import Scope
from rules.language.modifiers import to_question, to_stat
from rules.language.vocabulary import Language, Reading, Test
from rules.scenes.custom_effects import BY_HAND


def _of_check(check: Check) -> Scope:
    return Scope(check.table, check.character, check.tags, check.target, check.facts)


def _test(ctx: Context, test: Test) -> Outcome:
    check = Check(ctx.table, test.character, test.other)
    check.tags.add(*test.tags)
    asked = read_roll(ctx.table, test.character, Request(test.text), check)
    check.bonus.extend(test.modifiers)
    asked.dc = asked.dc if test.dc is None else test.dc
    is_attack = check.tags.has("attack")
    with ctx.aside() as consequences:
        outcome = asked.roll(ctx)
        if is_attack and test.other and asked.dc is not None and outcome.meets(asked.dc):
            outcome = settle_attack(ctx, outcome, is_damaging=test.is_damaging)
    said = f"{asked.label or ('Attack' if is_attack else 'Total')} {numeral(outcome.total)}"
    if asked.dc is not None:
        verdicts = ("Miss", "Hit") if is_attack else ("Failure", "Success")
        said = f"{verdicts[outcome.meets(asked.dc)]}, {said}"
    against = "" if test.dc is None else f" against {'AC' if is_attack else 'DC'} {test.dc}"
    verdict: Text = [f"{test.label}: ", bold(said)]
    ctx.result.secret([verdict, against], [verdict, "" if test.hides_dc else against])
    ctx.result.add(outcome.working("")).absorb(consequences)
    return outcome


def _by_wounds(word: str) -> Callable[[Table, Character], bool]:
    return lambda table, character: word in states_of(state(table, character))


def _alignment(_: Table, character: Character) -> Iterator[str]:
    whole = character.notes.get("Alignment", "")
    yield from (whole, *whole.split())


_OF_WOUNDS = ("disabled", "flat-footed", "helpless", "stable", "staggered", "unconscious")
_STATES = {word: _by_wounds(word) for word in (*_OF_WOUNDS, "dying", "dead")}
_STATES[BLEED] = _STATES["bleeding"] = lambda table, one: worst_bleed(table, one) is not None
_TAGS = (
    *("attack", "damaging", "melee", "ranged", "turning", "initiative", "first aid", "rest"),
    *("critical", "light off-hand", MANEUVER, CONFIRMING, STABILIZING, BY_HAND, *WRITTEN),
    *map(fold, FIELDED),
    *(PLUS + word for word in WITH_A_MANEUVER),
    *(WEAPON, OF_ENERGY, SEARING, "area", "disease"),
)

CHECKS.provides(
    Reading("armor", "The sheet's AC less its touch AC.", armor),
    Reading("alignment", "The sheet's, or either half of it.", _alignment, words=lambda _: ()),
    Reading("natural", "What the d20 shows.", needs="roll"),
    Reading(
        "weapon",
        "The attack's weapon, or its sort: `slashing`, `light`, `two-handed`, `reach`, `natural`.",
        needs="weapon",
        words=lambda _: (),
    ),
)

LANGUAGE = Language(
    "bonus",
    {"bonus": to_question(Check, _of_check), "damage": to_stat("Damage"), "defense": to_stat("AC")},
    wounds=lambda table, character: rating(table, character, HP) - left(table, character, HP),
    health=lambda table, character: left(table, character, HP),
    tags=lambda table: [*_TAGS, *tactic_tags(table)],
    test=_test,
    needs_dc=True,
    figures_of_rolls=("Advantage",),
    traits_of_attacks=("AC", "Touch AC", "Flat-footed AC", "CMD", "Damage"),
    is_rolled=lambda trait: trait.is_custom or (bool(trait.tags) and trait.name not in ABILITIES),
    damage_tags=("critical", "melee", "ranged", WEAPON, OF_ENERGY),
    is_offered=is_offered,
    lists_traits=("Feats",),
    words_for=lambda word: [HowWord(word)],
    losses={HP: lose_hit_points},
    gains={HP: gain_hit_points},
    name_is_enough=True,
    own_conditions=("broken", "energy drained", "poisoned", "diseased", "burning"),
    states=_STATES,
    rest_heals_traits=True,
)
