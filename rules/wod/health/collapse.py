"""Passing out, dying, and first aid."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.characters.privacy import say_about
from rules.combat.health import STABILIZE
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.hooks import CharacterQuestion
from rules.engine.ledger import Term
from rules.engine.refusal import Refusal
from rules.engine.replay import replayable
from rules.engine.rule import Rule
from rules.engine.table import Table
from rules.engine.tags import Tags
from rules.engine.text import code, count
from rules.language.evaluate import Figure
from rules.language.vocabulary import Trigger
from rules.model.effects import Effect, add_effect, find_effect, remove_effect
from rules.model.events import fire, inflict
from rules.model.limits import count_use, used
from rules.model.periods import Period
from rules.model.scene import TurnStarted
from rules.wod.health.boxes import LETHAL
from rules.wod.health.healing import Resting
from rules.wod.health.take_damage import Wounded, mark
from rules.wod.health.track import (
    DYING,
    REELING,
    UNCONSCIOUS,
    TrackChanged,
    incapacity,
    stage,
    wounds_of,
)
from rules.wod.pools.display import roll_and_show
from rules.wod.pools.pool import Pool

_STABLE = "stable"

COLLAPSE = Rule(
    "collapse",
    "Unconsciousness and dying",
    "With bashing in the last box, a character rolls Stamina, unpenalized, as each of their turns "
    "starts, and passes out on a failure. With lethal there they are dying: a box turns aggravated "
    "each minute, which is 20 turns. How often Stamina is rolled was not checked against the book, "
    "and is a setting.",
    ruleset="wod",
    book=True,
    rulings=(
        "The unconscious come round when their last box is clear.",
        "A success on Intelligence + Medicine stops the dying, until the next wound.",
    ),
)
EVERY_TURN = COLLAPSE.setting(
    "roll-every-turn", True, "Stamina is rolled every turn. Off, one success lasts the scene."
)

STAYING_UP = Figure("Consciousness pool", "Stamina", "The dice to stay conscious.", sees_tags=True)
DYING_TURNS = Figure("Dying turns", 20, "The turns in which a box of the dying turns aggravated.")
FIRST_AID = Figure(
    "First aid pool",
    "Intelligence + Medicine",
    "The dice of /health stabilize.",
    sees_tags=True,
    sees_target=True,
)
NEEDS_AID = Figure("Needs first aid", 0, "Whether /health stabilize has something more to tend.")
COLLAPSE.provides(
    STAYING_UP,
    DYING_TURNS,
    FIRST_AID,
    NEEDS_AID,
    Trigger(
        "is stabilized", "First aid has succeeded. The other party is the medic.", sees_target=True
    ),
)
TAGS = CONSCIOUSNESS_ROLL, AID_ROLL = ("staying conscious", "first aid")


class Injury(NamedTuple):
    """Something that one roll of first aid can put right."""

    penalty: Term
    tend: Callable[[], object]
    tended: str
    """What a success does, after the medic's name: `stops Ana's bleeding`."""


class Injuries(CharacterQuestion[Injury]):
    """What a patient needs first aid for, in the order in which it is given."""


def is_dying(table: Table, character: Character) -> bool:
    return incapacity(table, character) == DYING and not find_effect(table, character, _STABLE)


def _looks_dying(table: Table, character: Character) -> bool:
    """First aid goes by this: to refuse it to an NPC in torpor would tell what they are."""
    return incapacity(table, character).seen(table, character) == DYING


@COLLAPSE.on(TurnStarted, order=40)
def _check_each_turn(turn: TurnStarted) -> None:
    ctx, character = turn.ctx, turn.character
    if incapacity(ctx.table, character) == REELING:
        _stay_conscious(ctx, character)
    elif is_dying(ctx.table, character):
        count_use(ctx.table, character, "dying", Period.SCENE)
        every = max(1, DYING_TURNS.of(ctx.table, character))
        if used(ctx.table, character, "dying", Period.SCENE) % every == 0:
            _worsen(ctx, character, 1)


def _stay_conscious(ctx: Context, character: Character) -> None:
    table = ctx.table
    if used(table, character, "stayed conscious", Period.SCENE):
        return
    pool = Pool(table, character, tags=Tags([CONSCIOUSNESS_ROLL, "unmodified", "reflexive"]))
    pool.add_figure(STAYING_UP)
    if not roll_and_show(ctx, pool, f"{character.name}, to stay conscious").total:
        word = UNCONSCIOUS.word
        if inflict(ctx, character, Effect(word, word, COLLAPSE.id, [], [word], seen_by="table")):
            say_about(ctx, character, f"{character.name} falls unconscious.", seen_by="table")
    elif not EVERY_TURN.of(table):
        count_use(table, character, "stayed conscious", Period.SCENE)


def _worsen(ctx: Context, character: Character, minutes: int) -> None:
    # On a track full of lethal, each further point turns one box aggravated.
    mark(ctx, character, minutes, LETHAL, "untended wounds")


@COLLAPSE.on(Resting)
def _bar_rest(resting: Resting) -> None:
    ctx, character = resting.ctx, resting.character
    if not is_dying(ctx.table, character):
        return
    left = wounds_of(ctx.table, character, LETHAL)
    if resting.minutes >= left:
        ctx.limit(
            f"{character.name} is dying, and has {count(left, 'minute')} to live. First use ",
            code("/health stabilize"),
            ".",
        )
    _worsen(ctx, character, min(resting.minutes, left))
    resting.minutes = 0


@COLLAPSE.on(TrackChanged)
def _recover(change: TrackChanged) -> None:
    ctx, character = change.ctx, change.character
    if not stage(ctx.table, character) and remove_effect(ctx.table, character, UNCONSCIOUS.word):
        say_about(ctx, character, f"{character.name} comes round.", seen_by="table")
    if not _looks_dying(ctx.table, character):
        remove_effect(ctx.table, character, _STABLE)


@COLLAPSE.on(Wounded, order=40)
def _lose_stability(wounded: Wounded) -> None:
    if wounded.hit.amount:
        remove_effect(wounded.hit.ctx.table, wounded.hit.target, _STABLE)


@COLLAPSE.adds(Injuries, order=10)
def _dying(asked: Injuries) -> Iterator[Injury]:
    table, patient = asked.table, asked.character
    if _looks_dying(table, patient) and not find_effect(table, patient, _STABLE):
        stable = Effect(_STABLE, _STABLE, COLLAPSE.id, seen_by="table")
        tended = f"stabilizes {patient.name}"
        yield Injury(Term(0), lambda: add_effect(table, patient, stable), tended)
    if NEEDS_AID.of(table, patient) > 0:
        yield Injury(Term(0), lambda: None, f"stabilizes {patient.name}")


@COLLAPSE.fills(STABILIZE)
@replayable("first aid")
def _first_aid(ctx: Context, medic: Character, patient: Character, modifier: int) -> None:
    injuries = ctx.table.rules.ask(Injuries(ctx.table, patient))
    if not injuries:
        raise Refusal(f"{patient.name} needs no first aid: they are neither bleeding nor sinking.")
    if (state := incapacity(ctx.table, medic)).helpless:
        ctx.limit(f"{medic.name} is {state.word}. Somebody else must give the first aid.")
    injury, *others = injuries
    pool = Pool(ctx.table, medic, patient, Tags([AID_ROLL])).add_figure(FIRST_AID)
    pool.dice.add(injury.penalty.amount, injury.penalty.label, injury.penalty.rule)
    pool.dice.add(modifier, "modifier")
    outcome = roll_and_show(ctx, pool)
    if not outcome.total:
        whom = "themselves" if patient is medic else patient.name
        ctx.result.title(f"{medic.name} fails to stabilize {whom}", tone=outcome.tone)
        return
    injury.tend()
    ctx.result.title(f"{medic.name} {injury.tended}", tone=outcome.tone)
    fire(ctx, "is stabilized", patient, medic)
    if others:
        ctx.result.say(f"{patient.name} still needs first aid for {count(len(others), 'wound')}.")
