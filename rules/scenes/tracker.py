"""The tracker: the one pinned message that shows a scene."""

from rules.engine.documents import Change
from rules.engine.messages import Message
from rules.engine.table import Table
from rules.scenes.state import Scene, members


def touched(table: Table, changes: list[Change]) -> list[Scene]:
    """The running scenes whose trackers these changes could show in."""
    keys = {change.key for change in changes}
    return [
        scene
        for scene in table.all(Scene)
        if not scene.paused
        and not keys.isdisjoint(["", scene.id, *(entry.character for entry in scene.combatants)])
    ]


def tracker(table: Table, scene: Scene) -> Message:
    message = Message().title(f"{scene.name} · round {scene.round}")
    for character in members(table, scene):
        if character.visibility == "seen":
            message.say(character.name)
    return message


def closed(table: Table, scene_id: str) -> Message:
    """What a tracker is left showing once its scene has ended, paused or moved."""
    scene = table.get(Scene, scene_id)
    return Message().say("This scene is over." if scene is None else f"{scene.name} is paused.")
