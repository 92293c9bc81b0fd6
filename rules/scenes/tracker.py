"""The content of a scene's pinned tracker, and of each viewer's My status."""

from typing import NamedTuple

from rules.characters.privacy import line_about, may_read
from rules.characters.sheet import effects_seen, status
from rules.engine.buttons import handler, paged
from rules.engine.cache import cached
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.documents import Change
from rules.engine.messages import EVERYONE, Line, Message, Viewer
from rules.engine.table import Table
from rules.engine.text import Span, bold, code, fold, joined, numeral, plain, shorten
from rules.model.effects import is_named_for
from rules.model.scene import Scene, require_scene
from rules.scenes.initiative import InitiativePlace, from_present_turn, known_total, order
from rules.scenes.rounds import why_skipped
from rules.scenes.routes import JOIN, STATUS, next_button, scene_of_button

_MOST_ROWS = 25
_ROOM = 3000
"""Of a message's 4,096 characters. The rest is for Markdown."""
_BRIEF_ROW = 300
_PAGE = 20


def affected_scenes(table: Table, changes: list[Change]) -> list[Scene]:
    """The running scenes whose trackers these changes could show in."""
    keys = {change.key for change in changes}
    return [
        scene
        for scene in table.all(Scene)
        if not scene.paused
        and not keys.isdisjoint(["", scene.id, *(entry.character for entry in scene.combatants)])
    ]


def tracker(table: Table, scene: Scene) -> Message:
    message = scene_heading(scene)
    places = [place for place in order(table, scene) if place.seen]
    # A crowd is shown from the present turn on, as far as there is room.
    rows: dict[str, list[Span]] = {}
    room = _ROOM
    for place in from_present_turn(scene, places)[:_MOST_ROWS]:
        row = row_of(table, scene, place, EVERYONE)
        if (room := room - sum(len(span.text) for span in row)) < 0:
            break
        rows[place.character.id] = row
    for key in (place.character.id for place in places) if len(rows) == len(places) else rows:
        message.say(rows[key])
    if len(rows) < len(places):
        message.note(f"And {len(places) - len(rows)} more: ", code("/scene show"), " has everyone.")
    message.offer(JOIN.button("Join", scene.id))
    if not places:
        return message.note("Nobody has joined yet.")
    return message.offer([next_button(scene), STATUS.button("My status", scene.id, 0)])


def closed_tracker(table: Table, scene_id: str) -> Message:
    """What a tracker is left showing once its scene has ended, paused or moved."""
    scene = table.get(Scene, scene_id)
    if scene is None:
        return Message().say("This scene is over.")
    return Message().say(f"{scene.name} is paused." if scene.paused else "This scene has moved.")


def show(ctx: Context) -> None:
    ctx.recheck_trackers = True
    _scene_message(ctx, require_scene(ctx), 0)


@handler(STATUS.name)
def _press_status(ctx: Context, scene_id: str, page: str) -> None:
    scene = scene_of_button(ctx, scene_id)
    own = [p for p in order(ctx.table, scene) if p.character.owner == ctx.caller.user]
    if ctx.caller.is_st or ctx.caller.on_private_message or not own:
        _scene_message(ctx, scene, int(page))
        return
    ctx.reply = scene_heading(scene)
    for place in own:
        ctx.reply.say(row_of(ctx.table, scene, place, ctx.caller.viewer))


def _scene_message(ctx: Context, scene: Scene, page: int) -> None:
    viewer = ctx.caller.viewer
    places = [place for place in order(ctx.table, scene) if place.seen or viewer.is_st]
    rows = [Message().say(row_of(ctx.table, scene, place, viewer)) for place in places]
    message = paged(scene_heading(scene), rows, page, _PAGE, STATUS, scene.id)
    if not rows:
        message.note("Nobody has joined yet.")
    if scene.turn and ctx.caller.in_dm:
        message.offer(next_button(scene))
    ctx.show_page(message)


def state_of(table: Table, character: Character, viewer: Viewer, brief: bool = False) -> list[str]:
    """A character's status, and why they take no turn if that does not say."""
    words, skip = status(table, character, viewer, brief=brief), why_skipped(table, character)
    if skip is None or skip.is_in_status:
        return words
    listed = effects_seen(table, character, viewer)
    is_an_effect = any(is_named_for(effect, fold(skip.word)) for effect in listed)
    return words if is_an_effect else list(dict.fromkeys([*words, skip.word]))


def status_line(table: Table, character: Character) -> Line:
    """How a character stands, for a result: each viewer gets as much as they may know."""

    def text(viewer: Viewer) -> list[Span]:
        return joined([bold(character.name), *status(table, character, viewer)])

    line = line_about(table, character, text(Viewer(character.owner or 0)), text(EVERYONE))
    line.full = text(Viewer(is_st=True))
    return line


def scene_heading(scene: Scene) -> Message:
    return Message().title(f"{scene.name} · round {scene.round}")


class _RowState(NamedTuple):
    """What a row takes from the scene."""

    initiative: int
    has_turn: bool
    delayed: bool
    side: str


def row_of(table: Table, scene: Scene, place: InitiativePlace, viewer: Viewer) -> list[Span]:
    entry = place.combatant
    total = place.total if viewer.is_st else known_total(table, place)
    standing = _RowState(total, scene.turn == entry.character, entry.delayed, entry.side)
    return list(_row_text(table, place.character, standing, viewer))


# One action changes a row or two, and working all of them out costs more than the action.
@cached
def _row_text(
    table: Table, character: Character, standing: _RowState, viewer: Viewer
) -> tuple[Span, ...]:
    """On the tracker a row is brief, so as to fit a phone. My status says what effects do."""
    brief = viewer == EVERYONE
    words = [*state_of(table, character, viewer, brief), "delaying" if standing.delayed else ""]
    if viewer.is_st:
        words += [standing.side, "" if character.visibility == "seen" else "hidden"]
    name: list[str | Span] = ["▶ " if standing.has_turn else "", bold(character.name)]
    if may_read(table, viewer, character):
        name.append(f" ({numeral(standing.initiative)})")
    return tuple(joined([name, shorten(plain(joined(words)), _BRIEF_ROW if brief else _ROOM)]))
