"""Creates, copies, transfers and removes a table's characters."""

from msgspec import json

from rules.characters.lookup import EVERYONE, search_entries
from rules.characters.player_share import require_room_for_one_more
from rules.characters.traits import Kind
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.documents import KINDS, Part
from rules.engine.hooks import CharacterEvent
from rules.engine.names import new_name, pick, suggest
from rules.engine.refusal import Refusal
from rules.engine.text import fold

ROSTER_LIMIT = 1000


class DeletingCharacter(CharacterEvent):
    """A character is about to be deleted."""


def part_kinds() -> list[type[Part]]:
    return [kind for kind in KINDS.values() if issubclass(kind, Part)]


def free_name(ctx: Context, typed: str, *, for_npc: bool, besides: str = "") -> str:
    name = new_name(typed)
    if fold(name) == EVERYONE:
        raise Refusal(f"“{EVERYONE}” means all the players' characters. Pick another name.")
    for entry in search_entries(ctx.table):
        clashes = entry.id != besides and fold(entry.name) == fold(name)
        if clashes and (for_npc or entry.is_seen(ctx)):
            raise Refusal(f"There is already a character called {entry.name} at this table.")
    return name


def kind_named(ctx: Context, typed: str) -> str:
    kinds = ctx.table.rules.provided(Kind)
    meant = (name for name, kind in kinds.items() if fold(typed) in kind.aliases)
    return pick(next(meant, typed), kinds, "kind of character").name


def suggest_kinds(ctx: Context, typed: str) -> list[str]:
    return suggest(typed, ctx.table.rules.provided(Kind))


def add_character(ctx: Context, name: str, kind: str | None, owner: int | None) -> Character:
    """A blank character. It becomes its player's active one; an NPC starts offstage."""
    if len(ctx.table.keys(Character)) >= ROSTER_LIMIT:
        raise Refusal(f"A table holds at most {ROSTER_LIMIT:,} characters.")
    require_room_for_one_more(ctx)
    character = Character(ctx.new_id(), free_name(ctx, name, for_npc=owner is None), owner=owner)
    if kind:
        character.kind = kind_named(ctx, kind)
    if owner is None:
        character.visibility = "offstage"
    else:
        ctx.table.member_state(owner).active = character.id
    return ctx.table.put(character, character.id)


def copy_as_npc(ctx: Context, original: Character, name: str) -> Character:
    """An NPC with the same sheet, unhurt and under no effects."""
    blank = add_character(ctx, name, None, None)
    copy = json.decode(json.encode(original), type=Character)
    copy.id, copy.name, copy.owner, copy.away = blank.id, blank.name, None, False
    copy.visibility = blank.visibility
    for kind in part_kinds():
        if kind.PORTABLE:
            ctx.table.restore(kind.KIND, copy.id, ctx.table.encoded(kind.KIND, original.id))
    return ctx.table.put(copy, copy.id)


def remove(ctx: Context, character: Character) -> None:
    ctx.table.rules.emit(DeletingCharacter(ctx, character))
    for kind in part_kinds():
        ctx.table.drop(kind, character.id)
    ctx.table.drop(Character, character.id)
    _replace_active(ctx, character)


def change_owner(ctx: Context, character: Character, owner: int | None) -> None:
    """Give a character to a player, or with none to the Storytellers as an NPC."""
    free_name(ctx, character.name, for_npc=owner is None, besides=character.id)
    _replace_active(ctx, character)
    character.owner, character.visibility, character.thread = owner, "seen", 0
    if owner is not None:
        member = ctx.table.member_state(owner)
        member.active = member.active or character.id


def _replace_active(ctx: Context, character: Character) -> None:
    """If this is its player's active character, their latest other one takes its place."""
    if character.owner is None or ctx.table.member_state(character.owner).active != character.id:
        return
    others = [e.id for e in search_entries(ctx.table) if e.owner == character.owner]
    others = [other for other in others if other != character.id]
    ctx.table.member_state(character.owner).active = others[-1] if others else ""
