"""A character's health track, and the consequences of a full one."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, NamedTuple

from rules.characters.edit_sheet import SheetWritten
from rules.characters.privacy import is_private, say_about
from rules.characters.sheet import as_players_see
from rules.characters.traits import figure, rating
from rules.combat.health import DamageSource, DamageType
from rules.engine.cache import cached
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.documents import Part
from rules.engine.hooks import CharacterEvent, CharacterQuestion
from rules.engine.rule import Rule
from rules.engine.table import Table
from rules.language.evaluate import Figure
from rules.language.vocabulary import Reading
from rules.model.effects import has_condition
from rules.model.events import fire, is_awaited
from rules.time.clock import EffectEnded
from rules.wod.health.boxes import AGGRAVATED, BASHING, LETHAL, TYPES, Box, Point, fitted, marked

HEALTH_TRACK = Rule(
    "health-track",
    "The health track",
    "Each point of damage marks a box, with the worst wounds on the left: ◪ bashing, ☒ lethal, "
    "■ aggravated. On a full track a bashing or lethal point raises the leftmost of the lightest "
    "wounds one step, and an aggravated point pushes the others along. When extra boxes go, the "
    "wounds in them raise the rest. Lethal in the last box is dying; aggravated there is death.",
    ruleset="wod",
    book=True,
    rulings=(
        "A hit is soaked by armor, changed in type, then marked. Overflow is not changed again.",
        "Of a hit on an NPC, players are told what got past its armor. What that turns into would "
        "give away a vampire or a werewolf, so only STs see it.",
        "Damage dealt by hand skips armor and is mundane unless it has a source. With the source "
        "exact, no rule changes it. With no type it is bashing, or from a blade, a firearm or fire "
        "lethal.",
    ),
)
HEALTH_TRACK.provides(
    *map(DamageType, TYPES),
    DamageSource("mundane"),
    *(DamageSource(name, LETHAL) for name in ("blade", "firearm", "fire")),
    *map(DamageSource, ("silver", "magic", "exact")),
)

_STAGES = {
    AGGRAVATED: Figure(
        "Dead", "aggravated wounds >= Health", "Whether a wounded character is dead."
    ),
    LETHAL: Figure(
        "Dying",
        "lethal wounds + aggravated wounds >= Health",
        "Whether a wounded character is dying, or if a vampire in torpor.",
    ),
    BASHING: Figure(
        "Reeling", "wounds >= Health", "Whether the wounded must roll to stay conscious."
    ),
}
"""Each under the wound that the book has in the last box then."""
_KNOCKED_OUT = Figure("Unconscious", 0, "Whether the wounded are unconscious, with no roll.")
_OF_COLLAPSE = (*_STAGES.values(), _KNOCKED_OUT)
HEALTH_TRACK.provides(
    *_OF_COLLAPSE,
    *(
        Reading(
            f"{kind} wounds",
            f"The boxes marked {kind}.",
            partial(lambda kind, table, who: wounds_of(table, who, kind), kind),
        )
        for kind in TYPES
    ),
)
_GLYPHS = {BASHING: "◪", LETHAL: "☒", AGGRAVATED: "■"}
_OPEN = "□"


class Track(Part):
    KIND: ClassVar[str] = "health-track"

    boxes: list[Box] = []


class Incapacity(NamedTuple):
    """What a full health track does to a character, such as dying."""

    word: str
    helpless: bool = False
    """Takes no turns and has no Defense."""
    fatal: bool = False
    """A blow that does this to a player's character waits for an ST."""
    looks_like: "Incapacity | None" = None
    """What a bystander takes it for, if its own word would give the character's nature away."""
    event: str = ""
    """What is fired on falling into it."""

    def seen(self, table: Table, character: Character) -> "Incapacity":
        """What everyone may know it as."""
        return self.looks_like if self.looks_like and is_private(table, character) else self


STANDING = Incapacity("")
REELING = Incapacity("reeling", event="becomes reeling")
"""Rolls to stay conscious."""
UNCONSCIOUS = Incapacity("unconscious", helpless=True, event="becomes unconscious")
DYING = Incapacity("dying", helpless=True, event="becomes dying")
DEAD = Incapacity("dead", helpless=True, fatal=True, event="becomes dead")
BECOMES_TORPID = "becomes torpor"
_FALLS = (*(state.event for state in (REELING, UNCONSCIOUS, DYING, DEAD)), BECOMES_TORPID)


@dataclass
class FullTrack(CharacterQuestion[Incapacity]):
    """What it means that the last box holds a wound of this type. The last answer holds."""

    last: str


NOT_LIVING = "Is not living"


@dataclass
class TrackChanged(CharacterEvent):
    """The boxes of a health track have changed, whatever the cause."""

    before: list[Box]
    after: list[Box]


@cached
def health(table: Table, character: Character) -> int:
    return rating(table, character, "Health")


def wounds(table: Table, character: Character) -> list[Box]:
    """The marked boxes, worst first, as they fit the character's Health now."""
    track = table.get(Track, character.id)
    return fitted(track.boxes, health(table, character)) if track and track.boxes else []


def wounds_of(table: Table, character: Character, kind: str) -> int:
    return sum(box.type == kind for box in wounds(table, character))


def open_boxes(table: Table, character: Character) -> int:
    return health(table, character) - len(wounds(table, character))


def set_wounds(ctx: Context, character: Character, boxes: list[Box]) -> None:
    track = ctx.table.one(Track, character.id)
    was = incapacity(ctx.table, character) if is_awaited(ctx, *_FALLS) else None
    before, track.boxes = track.boxes, boxes
    ctx.table.rules.emit(TrackChanged(ctx, character, before, boxes))
    if was and (now := incapacity(ctx.table, character)) != was and now.event:
        fire(ctx, now.event, character)


def add_wounds(ctx: Context, character: Character, points: Iterable[Point]) -> None:
    size = health(ctx.table, character)
    set_wounds(ctx, character, marked(wounds(ctx.table, character), size, points))


def refit(ctx: Context, character: Character) -> None:
    """Call this after changing a character's Health: wounds in lost boxes raise the rest."""
    track = ctx.table.get(Track, character.id)
    if track is None or not track.boxes:
        return
    boxes = wounds(ctx.table, character)
    if len(boxes) < len(track.boxes):
        opening = f"{character.name}'s wounds worsen as Health drops"
        word = health_word(ctx.table, character)
        exact = f"{opening}: {visible_track(ctx.table, character)} ({word})"
        say_about(ctx, character, exact, f"{opening}: {word}")
    set_wounds(ctx, character, boxes)


def stage(table: Table, character: Character) -> str:
    """By the book, the type of the wound in the last box; empty while that is open."""
    boxes = wounds(table, character)
    if not any(figure.is_changed(table) for figure in _STAGES.values()):
        return boxes[-1].type if boxes and len(boxes) >= health(table, character) else ""
    reached = (
        kind for kind, figure in _STAGES.items() if boxes and figure.of(table, character) > 0
    )
    return next(reached, "")


def incapacity(table: Table, character: Character) -> Incapacity:
    state = STANDING
    if last := stage(table, character):
        state = [STANDING, *table.rules.ask(FullTrack(table, character, last))][-1]
    may_be_out = not state.helpless and _KNOCKED_OUT.is_changed(table) and wounds(table, character)
    return UNCONSCIOUS if may_be_out and _KNOCKED_OUT.of(table, character) > 0 else state


def is_unaffected(table: Table, character: Character) -> bool:
    """Whether a character is exempt from the house rules that are meant for the living."""
    return figure(table, character, NOT_LIVING).total > 0


def health_word(table: Table, character: Character) -> str:
    """All that onlookers can tell."""
    if not wounds(table, character):
        return "unhurt"
    badly = open_boxes(table, character) < 3
    return incapacity(table, character).seen(table, character).word or (
        "badly hurt" if badly else "hurt"
    )


def wound_counts(types: Iterable[str]) -> str:
    """`2 bashing, 1 lethal`."""
    counts = Counter(types)
    return ", ".join(f"{counts[kind]} {kind}" for kind in TYPES if counts[kind])


def visible_track(table: Table, character: Character) -> str:
    """The track for a result, where a player must not see a secret effect in it."""
    return track_text(table if character.is_npc else as_players_see(table, character), character)


def track_text(table: Table, character: Character) -> str:
    """`☒◪◪□□□□ 2 bashing, 1 lethal`."""
    types = [box.type for box in wounds(table, character)]
    row = "".join(_GLYPHS[kind] for kind in types).ljust(health(table, character), _OPEN)
    return f"{row} {wound_counts(types) or 'unhurt'}"


@HEALTH_TRACK.adds(FullTrack, order=-10)
def _by_the_last_box(full: FullTrack) -> Iterator[Incapacity]:
    if full.last != BASHING:
        yield DEAD if full.last == AGGRAVATED else DYING
    elif has_condition(full.table, full.character, UNCONSCIOUS.word):
        yield UNCONSCIOUS
    else:
        yield REELING


@HEALTH_TRACK.bind(EffectEnded, 90)
@HEALTH_TRACK.bind(SheetWritten, 90)
def _refit_track(event: EffectEnded | SheetWritten) -> None:
    refit(event.ctx, event.character)
