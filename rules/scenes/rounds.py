"""Advances turns and rounds, and fires their events."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from rules.characters.traits import rating
from rules.engine.cache import cached
from rules.engine.character import Character
from rules.engine.context import FOR_STS_ALONE, Context
from rules.engine.table import Table
from rules.engine.text import listing
from rules.model.effects import effects_on
from rules.model.events import fire
from rules.model.limits import reset
from rules.model.periods import Period
from rules.model.scene import (
    EXTRA_ACTIONS,
    RoundStarted,
    Scene,
    Skip,
    SkipReason,
    TurnEnded,
    TurnStarted,
    members,
    whose_turn,
)
from rules.scenes.initiative import InitiativePlace, order, place_of
from rules.time.clock import pass_round, tick


@cached
def why_skipped(table: Table, character: Character) -> Skip | None:
    reasons = table.rules.ask(SkipReason(table, character))
    return next(iter(reasons), Skip("away") if character.away else None)


def extra_actions(table: Table, scene: Scene, character: Character) -> int:
    """Those that rules give on every turn, and those that an ST has granted for the next."""
    return rating(table, character, EXTRA_ACTIONS) + scene.combatant(character.id).granted


def actions_left(table: Table, scene: Scene) -> int:
    """The extra actions still to come in the present turn."""
    character = whose_turn(table, scene)
    if character is None or why_skipped(table, character):
        return 0
    return max(0, extra_actions(table, scene, character) - scene.extras_taken)


def give_turn_to(scene: Scene, character_id: str, extras_taken: int = 0) -> None:
    scene.turn, scene.extras_taken, scene.attacked = character_id, extras_taken, False
    scene.moves += 1


def give_first_turn(table: Table, scene: Scene) -> bool:
    """Before the scene has begun, give the top of the order the turn. True if that moved it."""
    seen = [place.character for place in order(table, scene) if place.seen]
    able = (character for character in seen if not why_skipped(table, character))
    first = next(able, seen[0]).id if seen else ""
    if first == scene.turn:
        return False
    give_turn_to(scene, first)
    return True


def has_turn_start_effects(ctx: Context, scene: Scene) -> bool:
    """Whether whoever is to open the scene came into it bleeding, regenerating or the like."""
    if not scene.turn or scene.combatant(scene.turn).ticked:
        return False
    trial = ctx.rehearsal()
    _start_early(trial, trial.table.one(Scene, scene.id))
    return bool(trial.result)


def open_turn(ctx: Context, scene: Scene) -> None:
    """Start the opening turn, and look further down the order if that takes its holder out."""
    _start_early(ctx, scene)
    if give_first_turn(ctx.table, scene) and has_turn_start_effects(ctx, scene):
        open_turn(ctx, scene)


def _start_early(ctx: Context, scene: Scene) -> None:
    place = place_of(ctx.table, scene.combatant(scene.turn))
    place.combatant.ticked = "early"
    ctx.table.rules.emit(TurnStarted(ctx, scene, place.character))
    fire(ctx, "turn start", place.character)


def begin(scene: Scene) -> None:
    """The opening turn is settled. No duration is counted at its start, which is long past."""
    if not scene.begun and scene.turn:
        scene.begun = True
        scene.combatant(scene.turn).ticked = "start"


def end_turn(ctx: Context, scene: Scene) -> None:
    begin(scene)
    if scene.turn:
        _finish(ctx, scene, place_of(ctx.table, scene.combatant(scene.turn)))


def start_turn(ctx: Context, scene: Scene, place: InitiativePlace) -> None:
    place.combatant.delayed, place.combatant.after = False, ""
    _count(ctx, scene, place, "start")


def move_on(ctx: Context, scene: Scene) -> None:
    """Give the turn to the next who can take it. Those passed over still bleed and heal."""
    table, passed = ctx.table, []
    places = order(table, scene)
    while any(character.visibility == "seen" for character in members(table, scene)):
        place = _next_up(places)
        if place is None:
            _new_round(ctx, scene)
            places = order(table, scene)
        elif not place.seen:
            _hidden_turn(ctx, scene, place)
        else:
            start_turn(ctx, scene, place)
            reason = why_skipped(table, place.character)
            # With nobody able to act, turns go by one at a time, so that wounds can run on.
            if not reason or not _anyone_able(table, scene):
                give_turn_to(scene, place.character.id)
                break
            passed.append(f"{place.character.name} ({reason.word})")
            _finish(ctx, scene, place)
    else:
        give_turn_to(scene, "")
    if passed:
        ctx.result.note(f"Skipped: {listing(dict.fromkeys(passed))}")


def _anyone_able(table: Table, scene: Scene) -> bool:
    seen = (character for character in members(table, scene) if character.visibility == "seen")
    return not all(why_skipped(table, character) for character in seen)


def _next_up(places: list[InitiativePlace]) -> InitiativePlace | None:
    waiting = [place for place in places if not place.combatant.done]
    to_come = {place.character.id for place in waiting}

    def precedence(place: InitiativePlace) -> int:
        if not place.combatant.delayed:
            return 1
        return 0 if place.combatant.after and place.combatant.after not in to_come else 2

    return min(waiting, key=precedence, default=None)


def _new_round(ctx: Context, scene: Scene) -> None:
    scene.round += 1
    for combatant in scene.combatants:
        combatant.done, combatant.ticked = False, ""
    for character in members(ctx.table, scene):
        reset(ctx.table, character, Period.TURN)
    ctx.table.rules.emit(RoundStarted(ctx, scene))
    for character in members(ctx.table, scene):
        with context_for(ctx, character) as inner:
            pass_round(inner, character)
            fire(inner, "round start", character)


def _finish(ctx: Context, scene: Scene, place: InitiativePlace) -> None:
    _count(ctx, scene, place, "end")
    place.combatant.done, place.combatant.granted = True, 0


def _count(
    ctx: Context, scene: Scene, place: InitiativePlace, edge: Literal["start", "end"]
) -> None:
    if place.combatant.ticked in (edge, "end"):
        return
    is_repeat = (place.combatant.ticked, edge) == ("early", "start")
    place.combatant.ticked = edge
    whose, present = place.character, {entry.character for entry in scene.combatants}
    for bearer in members(ctx.table, scene):
        # An effect whose anchor has left goes by its bearer's turns.
        due = [
            effect
            for effect in effects_on(ctx.table, bearer)
            if effect.edge == edge
            and (effect.anchor if effect.anchor in present else bearer.id) == whose.id
        ]
        if due:
            with context_for(ctx, bearer) as inner:
                tick(inner, bearer, due.__contains__)
    if not is_repeat:
        event = TurnStarted if edge == "start" else TurnEnded
        ctx.table.rules.emit(event(ctx, scene, whose))
        fire(ctx, f"turn {edge}", whose)


def _hidden_turn(ctx: Context, scene: Scene, place: InitiativePlace) -> None:
    """It never holds the turn, since the pause would show. The STs are told that it may act."""
    with context_for(ctx, place.character) as inner:
        start_turn(inner, scene, place)
        if not why_skipped(ctx.table, place.character):
            inner.result.title(f"{place.character.name} acts now, unseen")
            inner.result.note(f"{scene.name}, round {scene.round}. Play does not wait for it.")
        _finish(inner, scene, place)


@contextmanager
def context_for(ctx: Context, character: Character) -> Iterator[Context]:
    """A context for what happens to a character. If they are hidden, only STs see it."""
    if character.visibility == "seen":
        yield ctx
    else:
        with for_sts_alone(ctx) as inner:
            yield inner


@contextmanager
def for_sts_alone(ctx: Context) -> Iterator[Context]:
    """A context on the same table, whose result goes to the STs by DM."""
    # Its ids are drawn apart as well: a gap in those of the public buttons would give it away.
    token = f"{ctx.token}{FOR_STS_ALONE}{len(ctx.direct_messages)}-{len(ctx.facts)}"
    inner = Context(ctx.table, ctx.caller, ctx.place, ctx.chance, token)
    inner.hide()
    inner.is_rehearsal = ctx.is_rehearsal
    yield inner
    ctx.facts += inner.facts
    ctx.direct_messages += inner.direct_messages
    if ctx.caller.is_st:
        ctx.reply.absorb(inner.reply)
    if inner.result:
        ctx.tell_sts(inner.result)
