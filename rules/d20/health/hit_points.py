"""Hit points, and the states that follow from them, such as dying."""

from collections.abc import Iterator
from enum import StrEnum
from typing import ClassVar

from rules.characters.edit_sheet import SheetWritten
from rules.characters.pools import left, maximum
from rules.characters.sheet import CONDITION, Condition, hurt_word
from rules.d20.traits import HP, is_undead
from rules.engine.cache import cached
from rules.engine.character import Character
from rules.engine.documents import Part
from rules.engine.rule import Rule
from rules.engine.table import Table
from rules.language.evaluate import Figure
from rules.language.vocabulary import Reading
from rules.model.effects import effects_giving, has_condition, remove_effects
from rules.model.events import Facts
from rules.model.scene import Skip, SkipReason

HIT_POINTS = Rule(
    "d20-hit-points",
    "Hit points",
    "Damage reduction comes off weapon damage and resistance off energy, then temporary hit "
    "points go first. At 0 a character is disabled. Below that they are dying, and each turn "
    "either stabilize or lose a point; a DC 15 Heal check or any healing stabilizes them. Undead "
    "are destroyed at 0. Nonlethal damage beyond the hit points left is unconsciousness. A night's "
    "rest heals a point for each level.",
    ruleset="d20",
    book=True,
    rulings=(
        "Damage dealt by hand passes DR. With a type it meets immunity and resistance, unless its "
        "source is exact.",
        "A player's character whom poison, drain, a failed save or another rule would kill waits "
        "for an ST's Apply, as with a fatal blow.",
        "A sheet without HP has its damage added up, and is never felled by it.",
    ),
)
EDITION = HIT_POINTS.setting(
    "edition",
    "pathfinder",
    "In pathfinder, death comes at minus the Constitution score, and the dying stabilize on a "
    "DC 10 Constitution check less their negative hit points. In 3.5, at −10 and one time in ten.",
    "pathfinder",
    "3.5",
)

DEATH_THRESHOLD = Figure(
    "Death threshold",
    "if(edition is '3.5', 10, Constitution.sheet)",
    "How far below 0 hit points death comes.",
)
DEAD = Figure(
    "Dead", "HP <= if(is undead, 0, -Death threshold)", "Whether a character is dead or destroyed."
)
DYING = Figure("Dying", "HP < 0", "Whether one who is not dead is dying, or else stable.")
KNOCKED_OUT = Figure(
    "Knocked out",
    "nonlethal > max(HP, 0)",
    "Whether one who is neither dead nor dying is unconscious.",
)
DISABLED = Figure("Disabled", "HP <= 0", "Whether one who is conscious is disabled.")
STAGGERED = Figure(
    "Staggered", "nonlethal = HP", "Whether one who is conscious and not disabled is staggered."
)


class State(StrEnum):
    UP = ""
    STAGGERED = "staggered"
    DISABLED = "disabled"
    UNCONSCIOUS = "unconscious"
    STABLE = "unconscious and stable"
    DYING = "dying"
    DEAD = "dead"
    DESTROYED = "destroyed"

    @property
    def is_gone(self) -> bool:
        return self in (State.DEAD, State.DESTROYED)

    @property
    def is_down(self) -> bool:
        return self not in (State.UP, State.STAGGERED, State.DISABLED)


def states_of(now: State) -> tuple[str, ...]:
    """The book's conditions that a state of health amounts to."""
    if now.is_gone:
        return ("dead", "helpless", "flat-footed")
    own = ("stable",) if now is State.STABLE else (now.value,) * bool(now)
    return (*own, "unconscious", "helpless", "flat-footed") if now.is_down else own


class Vitals(Part):
    KIND: ClassVar[str] = "d20-vitals"

    nonlethal: int = 0
    stable: bool = False


def has_hit_points(table: Table, character: Character) -> bool:
    """Whether the sheet gives hit points."""
    return maximum(table, character, HP) > 0


def nonlethal(table: Table, character: Character) -> int:
    return (table.get(Vitals, character.id) or Vitals()).nonlethal


HIT_POINTS.provides(
    *(DEATH_THRESHOLD, DEAD, DYING, KNOCKED_OUT, DISABLED, STAGGERED),
    Reading("nonlethal", "Nonlethal damage taken.", nonlethal),
    Reading(
        "edition",
        "The table's: `edition is pathfinder`, `edition is '3.5'`.",
        lambda table, _: [EDITION.of(table)],
        words=lambda _: EDITION.choices,
    ),
)


@cached
def state(table: Table, character: Character) -> State:
    gone = State.DESTROYED if is_undead(character) else State.DEAD
    if has_condition(table, character, State.DESTROYED):
        return State.DESTROYED
    if has_condition(table, character, State.DEAD):
        return gone
    if not has_hit_points(table, character):
        return State.UP
    facts: Facts = {"hp": left(table, character, HP)}
    if DEAD.of(table, character, facts):
        return gone
    if DYING.of(table, character, facts):
        vitals = table.get(Vitals, character.id) or Vitals()
        is_stable = vitals.stable or effects_giving(table, character, "stable")
        return State.STABLE if is_stable else State.DYING
    lesser = {State.UNCONSCIOUS: KNOCKED_OUT, State.DISABLED: DISABLED, State.STAGGERED: STAGGERED}
    return next((now for now, test in lesser.items() if test.of(table, character, facts)), State.UP)


def is_unhurt(table: Table, character: Character) -> bool:
    points = left(table, character, HP) - nonlethal(table, character)
    return points >= maximum(table, character, HP) and not state(table, character)


def visible_health(table: Table, character: Character) -> str:
    """Health as anyone can see it."""
    if now := state(table, character):
        return now.value
    points = left(table, character, HP) - nonlethal(table, character)
    return hurt_word(points, maximum(table, character, HP))


@HIT_POINTS.fills(CONDITION)
def _condition(table: Table, character: Character) -> Condition:
    vitals = table.get(Vitals, character.id) or Vitals()
    now = state(table, character)
    parts = [now.value, f"{vitals.nonlethal} nonlethal" * bool(vitals.nonlethal)]
    return Condition(
        ", ".join(filter(None, parts)),
        visible_health(table, character),
        is_dead=now.is_gone,
        is_down=now.is_down,
        is_dying=now is State.DYING,
        is_unconscious=now is State.UNCONSCIOUS,
    )


@HIT_POINTS.adds(SkipReason)
def _down(asked: SkipReason) -> Iterator[Skip]:
    if (now := state(asked.table, asked.character)).is_down:
        yield Skip(now.value, is_helpless=True, is_in_status=True)


@HIT_POINTS.on(SheetWritten)
def _raise_the_dead(written: SheetWritten) -> None:
    """Setting HP by hand undoes a death that a rule dealt."""
    if HP in written.report.changed:
        remove_effects(written.ctx.table, written.character, lambda e: State.DEAD in e.conditions)
