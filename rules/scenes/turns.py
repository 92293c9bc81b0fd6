"""Passing, delaying and handing out turns, and the message that opens each one."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from rules.characters.lookup import find, require_control
from rules.characters.privacy import is_private
from rules.engine.buttons import handler
from rules.engine.cache import cached
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.hooks import Question
from rules.engine.messages import EVERYONE, Audience, Button, Menu, Message, Viewer
from rules.engine.refusal import Refusal, within
from rules.engine.table import Table
from rules.engine.text import Text, abridged, bold, code, count, joined, plain
from rules.model.scene import Scene, require_member, require_scene, scene_of, whose_turn
from rules.scenes import rounds
from rules.scenes.initiative import order, place_of
from rules.scenes.routes import NEXT, STATUS, STEP_IN, next_button, scene_of_button
from rules.scenes.tracker import state_of

MOST_EXTRA = 10
_MOST_IN_ORDER = 8


@dataclass
class TurnControls(Question[Button | Menu]):
    """What the turn message offers besides Next. Everyone sees them, so they tell no secret."""

    table: Table
    scene: Scene
    character: Character


@cached
def brief_state(table: Table, character: Character, viewer: Viewer = EVERYONE) -> str:
    """How a character stands, in one line, as far as the viewer may know."""
    return plain(joined(state_of(table, character, viewer, brief=True)))


def _brief_order(table: Table, scene: Scene) -> Text:
    """`Dan › **Mara** › Thug`. A crowd is shown from the present turn on."""
    places = order(table, scene)
    # Initiative may have changed since a turn was given.
    places.sort(key=lambda place: (not place.combatant.done, place.character.id != scene.turn))
    seen = [place.character for place in places if place.seen]
    able = [c for c in seen if c.id == scene.turn or not rounds.why_skipped(table, c)]
    names: list[Text] = [bold(c.name) if c.id == scene.turn else c.name for c in able]
    if len(names) > _MOST_IN_ORDER:
        at = next((at for at, character in enumerate(able) if character.id == scene.turn), 0)
        names = abridged([*names[at:], *names[:at]], _MOST_IN_ORDER - 1)
    return ["Order: ", joined(names, " › ")] if len(names) > 1 else ""


def turn_message(table: Table, scene: Scene, character: Character) -> Message:
    what = "extra action" if scene.extras_taken else "turn"
    message = Message().title(f"{character.name}'s {what} · round {scene.round}")
    state = state_of(table, character, EVERYONE)
    # A lone word for an NPC's health is not worth a line: the tracker has it.
    if len(state) > 1 or not is_private(table, character):
        message.say(joined(state))
    message.say(_brief_order(table, scene))
    if not rounds.why_skipped(table, character):
        message.offer(table.rules.ask(TurnControls(table, scene, character)))
        if character.owner and not scene.extras_taken:
            message.pings.append(character.owner)
    return message.offer([next_button(scene), STATUS.button("My status", scene.id, 0)])


def announce_turn(ctx: Context, scene: Scene) -> None:
    if character := whose_turn(ctx.table, scene):
        message = turn_message(ctx.table, scene, character)
        message.pings = [player for player in message.pings if player != ctx.caller.user]
        ctx.announce(message, scene.place)


@contextmanager
def changing_turn(ctx: Context, scene: Scene) -> Iterator[None]:
    """Move the turn inside the block. The channel hears of it even if the command was private."""
    audience, named = ctx.audience, list(ctx.named)
    ctx.audience = Audience.TABLE
    with ctx.aside() as ticks:
        yield
    ctx.audience, ctx.named = audience, named
    character = whose_turn(ctx.table, scene)
    turn = turn_message(ctx.table, scene, character) if character else Message()
    if audience is not Audience.TABLE:
        ctx.result.lines += ticks.lines if ctx.result else turn.lines[:1] + ticks.lines
        turn.absorb(ticks)
        if ctx.caller.in_dm:
            ctx.result.offer(turn.buttons)
    elif ctx.result:
        ctx.result.absorb(ticks)
    else:
        ctx.result = turn.absorb(ticks)
        return
    if turn:
        ctx.announce(turn, scene.place)


def refresh_turn(ctx: Context, scene: Scene) -> None:
    """Work out whose turn it is after a change to who is in the scene, or to who can act."""
    if scene.paused:
        return
    if not scene.begun:
        if not rounds.give_first_turn(ctx.table, scene):
            return
        if rounds.has_turn_start_effects(ctx, scene):
            with changing_turn(ctx, scene):
                rounds.open_turn(ctx, scene)
        else:
            announce_turn(ctx, scene)
    elif not scene.turn and any(place.seen for place in order(ctx.table, scene)):
        with changing_turn(ctx, scene):
            rounds.move_on(ctx, scene)


def turn_after_arrival(
    ctx: Context, scene: Scene, newcomers: list[Character], notice: Message
) -> None:
    """As `refresh_turn`. If the turn stays, menus that list a newcomer go on the public `notice`.

    The turn's own message was posted before they came.
    """
    moves, ids = scene.moves, {character.id for character in newcomers}
    refresh_turn(ctx, scene)
    character = whose_turn(ctx.table, scene)
    if scene.moves != moves or scene.attacked or character is None:
        return
    if not rounds.why_skipped(ctx.table, character):
        controls = ctx.table.rules.ask(TurnControls(ctx.table, scene, character))
        menus = [control for control in controls if isinstance(control, Menu)]
        if menus := [menu for menu in menus if any(item.value in ids for item in menu.items)]:
            notice.offer([*menus, next_button(scene)])


def current_character(ctx: Context, scene: Scene) -> Character:
    """The character whose turn it is, if the caller may act for them."""
    character = whose_turn(ctx.table, scene)
    if character is None:
        raise Refusal("Nobody has joined this scene yet. Step in with ", code("/scene join"), ".")
    if not ctx.caller.acts_for(character.owner):
        who = "a Storyteller" if character.is_npc else "their player or a Storyteller"
        raise Refusal(f"It is {character.name}'s turn, so only {who} can do that.")
    return character


def member(ctx: Context, scene: Scene, who: str) -> Character:
    return require_member(ctx.table, scene, find(ctx, who))


def pass_turn(ctx: Context, scene: Scene) -> None:
    current_character(ctx, scene)
    with changing_turn(ctx, scene):
        rounds.begin(scene)
        if rounds.actions_left(ctx.table, scene):
            rounds.give_turn_to(scene, scene.turn, scene.extras_taken + 1)
        else:
            rounds.end_turn(ctx, scene)
            rounds.move_on(ctx, scene)


def next_turn(ctx: Context) -> None:
    pass_turn(ctx, require_scene(ctx))


@handler(NEXT.name)
def _press_next(ctx: Context, scene_id: str, moves: str) -> None:
    pass_turn(ctx, scene_of_button(ctx, scene_id, moves))


def goto(ctx: Context, who: str) -> None:
    """Move the turn within the round. Nothing ticks for those jumped over, and nothing twice."""
    ctx.require_st("hand out the turn")
    scene = require_scene(ctx)
    character = member(ctx, scene, who)
    if character.visibility != "seen":
        raise Refusal(f"{character.name} is hidden. Show them with ", code("/scene reveal"), ".")
    if scene.turn == character.id:
        raise Refusal(f"It is {character.name}'s turn already.")
    places = order(ctx.table, scene)
    ids = [place.character.id for place in places]
    at = ids.index(character.id)
    with changing_turn(ctx, scene):
        rounds.begin(scene)
        if scene.turn in ids[:at]:
            rounds.end_turn(ctx, scene)
        for position, place in enumerate(places):
            place.combatant.done = position < at and not place.combatant.delayed
        rounds.start_turn(ctx, scene, places[at])
        rounds.give_turn_to(scene, character.id)


def cut_in(ctx: Context, character: Character) -> None:
    """Give a character the turn at once. Whoever had it goes on afterwards."""
    scene = scene_of(ctx.table, character)
    if not scene or scene.paused or scene.turn in ("", character.id):
        return
    if character.visibility != "seen":
        return
    own, other = (place_of(ctx.table, scene.combatant(key)) for key in (character.id, scene.turn))
    own.combatant.rolled += other.total - own.total
    own.combatant.ahead_of, own.combatant.done = scene.turn, False
    if other.combatant.ahead_of == character.id:
        other.combatant.ahead_of = ""
    ctx.result.say(f"{character.name} acts at once, ahead of {other.character.name}.")
    with changing_turn(ctx, scene):
        rounds.begin(scene)
        rounds.start_turn(ctx, scene, own)
        rounds.give_turn_to(scene, character.id)


def delay(ctx: Context, after: str | None) -> None:
    scene = require_scene(ctx)
    character = current_character(ctx, scene)
    if scene.attacked or scene.extras_taken:
        raise Refusal(f"{character.name} has already acted this turn.")
    others = [p for p in order(ctx.table, scene) if p.seen and p.character is not character]
    to_come = {
        place.character.id
        for place in others
        if not (place.combatant.done or place.combatant.delayed)
    }
    leader = member(ctx, scene, after) if after else None
    if leader is not None and leader.id not in to_come:
        raise Refusal(f"{leader.name} has no turn to come this round that could be waited for.")
    if not to_come:
        raise Refusal(
            f"{character.name} is the last to act this round: nobody is left to wait for."
        )
    rounds.begin(scene)
    combatant = scene.combatant(character.id)
    combatant.delayed, combatant.after = True, leader.id if leader else ""
    ctx.result.title(f"{character.name} delays")
    ctx.result.say(f"Acts after {leader.name}." if leader else "Acts last this round, or sooner.")
    ctx.result.offer(STEP_IN.button("Step in", scene.id, character.id))
    with changing_turn(ctx, scene):
        rounds.move_on(ctx, scene)


@handler(STEP_IN.name)
def _step_in(ctx: Context, scene_id: str, character_id: str) -> None:
    scene = scene_of_button(ctx, scene_id)
    waiting = {p.character.id: p for p in order(ctx.table, scene) if p.combatant.delayed}
    if character_id not in waiting or waiting[character_id].combatant.after == scene.turn:
        raise Refusal("That delay is over, or about to be. Nothing changed.")
    character = require_control(ctx, waiting[character_id].character)
    waiting[character_id].combatant.after = scene.turn
    ctx.spent_route = STEP_IN.route(scene_id, character_id)
    ctx.result.title(f"{character.name} acts next")


def grant(ctx: Context, who: str | None, actions: int) -> None:
    ctx.require_st("give extra actions")
    scene = require_scene(ctx)
    character = member(ctx, scene, who) if who else current_character(ctx, scene)
    scene.combatant(character.id).granted = within("The count", actions, 0, MOST_EXTRA)
    when = "this turn" if scene.turn == character.id else "on their next turn"
    ctx.result.title(f"{character.name} gets {count(actions, 'extra action')} {when}")
