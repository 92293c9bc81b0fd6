"""The stored scene, its lookups, and the scene events that rules react to."""

from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple

from msgspec import Struct

from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.documents import Document, Part
from rules.engine.hooks import CharacterQuestion, Event, Slot
from rules.engine.ledger import Ledger
from rules.engine.messages import Message
from rules.engine.refusal import Refusal
from rules.engine.table import Table
from rules.engine.text import code

PLAYERS, OPPOSITION = "players", "opposition"


class Combatant(Struct, omit_defaults=True):
    """One character's side, initiative and turn state in a scene."""

    character: str
    side: str = ""
    """By default players are on one side and NPCs on the other: see `side_of`."""
    rolled: int = 0
    """What is added to the `Initiative` stat for their place in the order."""
    rolloff: list[int] = []
    stem: str = ""
    """The name that Croupier put a number to: `Thug` for Thug 2."""
    done: bool = False
    """Has had this round's turn."""
    ticked: Literal["", "early", "start", "end"] = ""
    """The last edge of this round's turn that has been counted, so that none counts twice.

    `early`: `TurnStarted` has come, in an opening turn that a newcomer could still take away.
    """
    delayed: bool = False
    after: str = ""
    """Whose turn a delayed one follows; with nobody, it comes last."""
    ahead_of: str = ""
    """Whose turn they cut into. While their initiatives are level, they stay just ahead."""
    granted: int = 0
    """Extra actions from an ST, for their next turn."""


class Scene(Document):
    """A fight or other scene: who is in it, the round, and whose turn it is."""

    KIND: ClassVar[str] = "scene"

    id: str
    name: str
    place: int
    private_thread: int = 0
    """Its place, if that is a private thread."""
    paused: bool = False
    round: int = 1
    combatants: list[Combatant] = []
    turn: str = ""
    """The id of the character whose turn it is. Never a hidden one: players would notice."""
    begun: bool = False
    """Until somebody attacks or passes, the turn goes with the top of the order."""
    moves: int = 0
    """Counts the turns and extra actions that players have seen, to tell a stale button."""
    extras_taken: int = 0
    attacked: bool = False
    """Whether the present action has been used, as on an attack."""
    cast: list[str] = []
    """The NPCs that were made for this scene, and go with it."""

    def combatant(self, character_id: str) -> Combatant:
        return next(entry for entry in self.combatants if entry.character == character_id)


class Presence(Part):
    """The one scene that a character is in."""

    KIND: ClassVar[str] = "presence"

    scene: str = ""


@dataclass
class EnteredScene(Event):
    """Characters have joined a scene, or come out of hiding. A rule may add to `message`."""

    ctx: Context
    scene: Scene
    message: Message


@dataclass
class RoundStarted(Event):
    """A round after the first has begun. Every "once a turn" limit has just been reset."""

    ctx: Context
    scene: Scene


@dataclass
class TurnStarted(Event):
    """A character's turn has begun.

    Orders: 10 bleeding, 20 regeneration, 30 fading bonuses, 40 staying conscious.
    Once a round for everyone, the skipped too. In the turn with which a scene opens, it comes
    only if some rule has something to report.
    """

    ctx: Context
    scene: Scene
    character: Character


@dataclass
class TurnEnded(Event):
    """A character's turn in a scene is over."""

    ctx: Context
    scene: Scene
    character: Character


@dataclass
class SceneEnded(Event):
    """A scene is ending. Its effects have not yet lapsed, and everyone is still in it."""

    ctx: Context
    scene: Scene


class Skip(NamedTuple):
    """A reason why a character takes no turn."""

    word: str
    """As anyone could see it: `unconscious`."""
    is_helpless: bool = False
    """Their health leaves them unable to attack or defend."""
    is_in_status: bool = False
    """Their status says so already."""


class SkipReason(CharacterQuestion[Skip]):
    """Why a character takes no turn."""


INITIATIVE: Slot[[Context, Character], Ledger] = Slot("initiative")
"""What chance adds to the character's `Initiative` stat, which is read afresh for the order."""

SURPRISE: Slot[[Context, Character, int], bool] = Slot("noticing an ambush")
"""Rolls with a modifier, and writes the result. True if the character is surprised."""

SURPRISED = "surprised"
MOMENTARY = ("stunned", SURPRISED)
"""The conditions that cost a character turns, and leave them in the fight."""

TRUCE = "truce"
"""While anyone in a scene has an effect with this condition, nobody in it may attack."""

EXTRA_ACTIONS = "Extra actions"
"""The stat that gives a character more actions on each of their turns."""


def scene_of(table: Table, character: Character) -> Scene | None:
    presence = table.get(Presence, character.id)
    return table.get(Scene, presence.scene) if presence else None


def in_running_scene(table: Table, character: Character) -> bool:
    scene = scene_of(table, character)
    return scene is not None and not scene.paused


def members(table: Table, scene: Scene) -> list[Character]:
    return table.some(Character, [combatant.character for combatant in scene.combatants])


def require_member(table: Table, scene: Scene, character: Character) -> Character:
    if scene_of(table, character) is not scene:
        raise Refusal(f"{character.name} is not in this scene.")
    return character


def side_of(table: Table, character: Character) -> str:
    scene = scene_of(table, character)
    chosen = scene.combatant(character.id).side if scene else ""
    return chosen or (OPPOSITION if character.is_npc else PLAYERS)


def scene_here(ctx: Context) -> Scene | None:
    """The running scene in this channel or thread; from a DM, also the table's only one."""
    running = [scene for scene in ctx.table.all(Scene) if not scene.paused]
    here = next((scene for scene in running if scene.place == ctx.place), None)
    if here is None and ctx.caller.in_dm and len(running) == 1:
        here = running[0]
    if here is not None:
        go_to(ctx, here)
    return here


def go_to(ctx: Context, scene: Scene) -> None:
    """Act where a scene is, as an ST does from a DM."""
    ctx.place, ctx.private_thread = scene.place, scene.private_thread


def disclose_npc(scene: Scene, character: Character) -> None:
    """Let players see an NPC. One that they first meet in a private thread is known only there."""
    if character.visibility != "seen" or character.thread:
        character.visibility, character.thread = "seen", scene.private_thread


def require_scene(ctx: Context) -> Scene:
    scene = scene_here(ctx)
    if scene is None:
        raise Refusal("No scene is running here. An ST starts one with ", code("/scene start"), ".")
    return scene


def whose_turn(table: Table, scene: Scene) -> Character | None:
    return table.get(Character, scene.turn)
