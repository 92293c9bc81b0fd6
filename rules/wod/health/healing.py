"""Healing: by hand, by rest, and for other rules to call."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from rules.characters.privacy import is_private, say_about
from rules.characters.traits import figure
from rules.combat.health import HEAL, MINUTES, REST, SINGULAR
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.documents import Part
from rules.engine.hooks import CharacterEvent, CharacterQuestion
from rules.engine.refusal import Refusal
from rules.engine.rule import Rule
from rules.engine.text import count
from rules.language.evaluate import Figure
from rules.model.events import happening, with_amount
from rules.wod.health.boxes import AGGRAVATED, BASHING, LETHAL, Box, blows_in, healed
from rules.wod.health.track import (
    TrackChanged,
    health_word,
    incapacity,
    set_wounds,
    visible_track,
    wound_counts,
    wounds,
)

HEALING = Rule(
    "healing",
    "Healing",
    "Rest clears boxes from the right: bashing in 15 minutes each, lethal in 2 days and aggravated "
    "in a week.",
    ruleset="wod",
    book=True,
    rulings=("Rest that is too short for the next box counts toward it, until a new wound.",),
)

_TIMES = {
    kind: Figure(
        f"{kind.capitalize()} healing time",
        minutes,
        f"The minutes of rest in which a mortal heals 1 {kind}, or 0 for never.",
    )
    for kind, minutes in ((BASHING, 15), (LETHAL, "2 * 24 * 60"), (AGGRAVATED, "7 * 24 * 60"))
}
HEALING.provides(*_TIMES.values())


class Rested(Part):
    KIND: ClassVar[str] = "wod-rest"

    minutes: int = 0


@dataclass
class HealingTime(CharacterQuestion[int]):
    """The minutes of rest that a box of this type takes, or 0 for never. The last answer holds."""

    type: str


HEALS_SUPERNATURALLY = "Rest heals supernaturally"
"""A figure, tagged with the type of wound."""


@dataclass
class Resting(CharacterEvent):
    """A character is about to rest. A rule may bar the rest, or take `minutes` away from it."""

    minutes: int


@dataclass
class Healed(CharacterEvent):
    """Boxes of the health track have been cleared."""

    closed: set[str]
    """The ids of the blows whose last wound has just gone."""
    supernatural: bool


def heal(
    ctx: Context,
    character: Character,
    amount: int,
    kind: str = "",
    *tags: str,
    supernatural: bool = False,
) -> list[Box]:
    """Clear up to `amount` boxes of a type, or the lightest. The caller reports those returned."""
    with happening(with_amount(ctx, "heals", character, amount, kind, *tags)) as event:
        before = wounds(ctx.table, character)
        after = healed(before, event.amount, kind)
        if cleared := [box for box in before if box not in after]:
            set_wounds(ctx, character, after)
            closed = blows_in(before) - blows_in(after)
            ctx.table.rules.emit(Healed(ctx, character, closed, supernatural))
    return cleared


def show_track(ctx: Context, character: Character) -> None:
    """Add the track to the result, or a word for it where the sheet is private."""
    table, name = ctx.table, character.name
    word = health_word(table, character)
    say_about(ctx, character, f"{name} {visible_track(table, character)}", f"{name} is {word}.")


@HEALING.fills(HEAL)
def _by_hand(
    ctx: Context, character: Character, amount: int, kind: str, tags: tuple[str, ...]
) -> None:
    with ctx.aside() as consequences:
        cleared = heal(ctx, character, amount, kind, *tags)
    if not cleared:
        lacks = f"no {kind} damage" if kind else "no damage"
        raise Refusal(
            f"{character.name} has {lacks} to heal: {visible_track(ctx.table, character)}."
        )
    ctx.result.title(f"{character.name} heals{_amount(ctx, character, cleared)}", tone="good")
    show_track(ctx, character)
    ctx.result.absorb(consequences)


@HEALING.adds(HealingTime, order=-10)
def _by_the_book(mending: HealingTime) -> Iterator[int]:
    yield max(0, _TIMES[mending.type].of(mending.table, mending.character))


@HEALING.fills(REST)
def _rest(ctx: Context, character: Character, minutes: int) -> None:
    table, name = ctx.table, character.name
    if not wounds(table, character):
        raise Refusal(f"{name} has no damage to heal.")
    if (state := incapacity(table, character)).fatal:
        ctx.limit(f"{name} is {state.word}, and rest does not help.")
    with ctx.aside() as consequences:
        useful = table.rules.emit(Resting(ctx, character, minutes)).minutes
        cleared, wait = _heal_over_time(ctx, character, useful) if useful else ([], 0)
    healing = f" and heals{_amount(ctx, character, cleared)}" if cleared else ""
    ctx.result.title(f"{name} rests {_length(minutes)}{healing}")
    # A rest that is cut short by worsening wounds has shown the track with them.
    if useful or not consequences:
        show_track(ctx, character)
    if wait:
        say_about(ctx, character, f"The next box takes another {_length(wait)}.", style="note")
    ctx.result.absorb(consequences)


def _heal_over_time(ctx: Context, character: Character, minutes: int) -> tuple[list[Box], int]:
    """What the time heals, and how many more minutes the next box needs."""
    table, cleared = ctx.table, list[Box]()
    rested = table.one(Rested, character.id)
    minutes, rested.minutes = minutes + rested.minutes, 0
    while boxes := wounds(table, character):
        kind = boxes[-1].type
        needed = table.rules.ask(HealingTime(table, character, kind))[-1]
        if not needed:
            say_about(ctx, character, f"Rest does not heal {character.name}'s {kind} wounds.")
            break
        if minutes < needed:
            rested.minutes = minutes
            return cleared, needed - minutes
        minutes -= needed
        unnatural = figure(table, character, HEALS_SUPERNATURALLY, kind).total > 0
        if not (mended := heal(ctx, character, 1, kind, supernatural=unnatural)):
            break
        cleared += mended
    return cleared, 0


@HEALING.on(TrackChanged)
def _reset_rest_progress(change: TrackChanged) -> None:
    if change.before != change.after:
        change.ctx.table.one(Rested, change.character.id).minutes = 0


def _amount(ctx: Context, character: Character, cleared: list[Box]) -> str:
    return (
        "" if is_private(ctx.table, character) else f" {wound_counts(box.type for box in cleared)}"
    )


def _length(minutes: int) -> str:
    """`1 day 6 hours`."""
    parts = []
    for unit in ("days", "hours", "minutes"):
        number, minutes = divmod(minutes, MINUTES[unit])
        parts += [count(number, SINGULAR[unit])] if number else []
    return " ".join(parts)
