"""The penalties for low Willpower: breakdown and collapse."""

from collections.abc import Iterator
from enum import StrEnum

from rules.characters.pool_commands import WILLPOWER
from rules.characters.pools import PoolChanged, left
from rules.characters.privacy import say_about
from rules.characters.sheet import StatusWords
from rules.d100.checks.check import CheckBuilt
from rules.d100.sheets.traits import TRAITS, WP
from rules.engine.cache import cached
from rules.engine.character import Character
from rules.engine.rule import Rule
from rules.engine.table import Table
from rules.engine.text import bold
from rules.language.evaluate import Figure
from rules.model.events import Facts, fire
from rules.model.scene import Skip, SkipReason

LIMITS = Rule(
    "willpower-limits",
    "The limits of Willpower",
    "At 1 or 2 WP a character breaks down, and takes −20% on everything. At 0 they collapse, and "
    "every test fails. A full night's sleep returns 1d6 WP. A night of exhaustion costs 1d6 WP, "
    "and −20% until they sleep. The first night after insanity or a new disorder takes a SAN "
    "test, and is sleepless if that fails. What fumbles, interrogation, rituals and cold cost is "
    "up to the ST, and goes on record with its reason through /willpower spend.",
    ruleset="d100",
    rulings=(
        "Everything includes SAN tests, and the penalties for breakdown and exhaustion add up.",
        "A sleepless night returns no WP, and does not end exhaustion.",
        "A collapsed character takes no turns, and neither attacks nor defends.",
    ),
)
BREAKS_DOWN = Figure("Breaks down", "WP <= 2 and WP > 0", "Whether a character has a breakdown.")
COLLAPSES = Figure(
    "Collapses",
    "WP <= 0 and WP.max > 0",
    "Whether a character has collapsed, and fails every test.",
)
LIMITS.provides(BREAKS_DOWN, COLLAPSES)


@TRAITS.fills(WILLPOWER)
def _pool() -> str:
    return WP


class State(StrEnum):
    COMPOSED = ""
    BREAKDOWN = "breakdown"
    COLLAPSED = "collapsed"


@cached
def state_of(table: Table, character: Character, points: int | None = None) -> State:
    """Now, or with so many WP left."""
    facts: Facts = {"wp": left(table, character, WP) if points is None else points}
    if COLLAPSES.of(table, character, facts):
        return State.COLLAPSED
    return State.BREAKDOWN if BREAKS_DOWN.of(table, character, facts) else State.COMPOSED


def danger_at(table: Table, character: Character, points: int) -> str:
    """What being left with so few WP would do to a character, if anything."""
    state = state_of(table, character, points)
    if not (state and LIMITS.holds_at(table)):
        return ""
    if state is State.COLLAPSED:
        return "collapse: every test fails"
    is_by_the_book = "d100-breakdown" in table.rules.in_force
    return "a breakdown" + ": −20% to everything" * is_by_the_book


@LIMITS.on(CheckBuilt)
def _collapse(built: CheckBuilt) -> None:
    check = built.check
    collapsed = check.character and state_of(check.table, check.character) is State.COLLAPSED
    if collapsed and not check.tags.has("unmodified"):
        check.fails = "collapsed"


@LIMITS.adds(StatusWords)
def _mark(marks: StatusWords) -> list[str]:
    return [state_of(marks.table, marks.character).value]


@LIMITS.adds(SkipReason)
def _no_turn(skipped: SkipReason) -> Iterator[Skip]:
    if state_of(skipped.table, skipped.character) is State.COLLAPSED:
        yield Skip(State.COLLAPSED.value, is_helpless=True, is_in_status=True)


@LIMITS.on(PoolChanged)
def _announce(change: PoolChanged) -> None:
    ctx, character = change.ctx, change.character
    if change.pool != WP:
        return
    was, now = (state_of(ctx.table, character, points) for points in (change.before, change.after))
    if was == now:
        return
    if danger := danger_at(ctx.table, character, change.after):
        say_about(ctx, character, bold(f"{character.name} suffers {danger}."), seen_by="table")
        fire(ctx, f"becomes {'broken-down' if now is State.BREAKDOWN else now}", character)
    else:
        say_about(ctx, character, f"{character.name} is composed again.", seen_by="table")
