"""Menus and form fields that many entries share: characters, words and numbers."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from rules.characters.lookup import known_characters
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.messages import ITEM_LIMIT, Field, Item, Menu
from rules.engine.refusal import Refusal
from rules.model.scene import scene_here, scene_of
from rules.scenes.turns import brief_state

_MOST_TARGETS = ITEM_LIMIT - 5
"""Those that are ticked stay on every page, and leave room for others."""


def items(labels: Iterable[object]) -> list[Item]:
    return [Item(str(label), str(label)) for label in labels]


def spread(field: Field, room: int) -> list[Field]:
    """A form cannot turn pages, so a long list goes on in further fields: `room` at most."""
    if len(field.items) <= ITEM_LIMIT or len(field.items) > room * ITEM_LIMIT:
        return [field] if field.items else []
    starts = range(0, len(field.items), ITEM_LIMIT)
    return [
        replace(
            field,
            label=f"{field.label}: {part[0].label} to {part[-1].label}",
            items=part,
            required=False,
        )
        for part in (field.items[start : start + ITEM_LIMIT] for start in starts)
    ]


def name_list(names: Sequence[str]) -> str:
    """Several picks, as a command's option takes them."""
    if len(names) > 1 and (awkward := [name for name in names if "," in name]):
        raise Refusal(f"Pick {awkward[0]} alone: with its comma, that would be read as two names.")
    return ", ".join(names)


def people(
    ctx: Context, actor: Character | None = None, *, themselves: bool = True, friendly: bool = False
) -> list[Item]:
    """Those in the scene, or without one everybody, by the names that the caller knows them by.

    For an actor, the other camp comes first, and they themselves last; if `friendly`, the reverse.
    """
    scene = (scene_of(ctx.table, actor) if actor else None) or scene_here(ctx)
    known = known_characters(ctx)
    present = {combatant.character for combatant in scene.combatants} if scene else set()
    # A scene that holds only hidden NPCs must look like an empty one.
    present &= {entry.id for entry in known.values()}
    own_id = actor.id if actor else ""
    listed = [
        (name, entry)
        for name, entry in known.items()
        if (themselves if entry.id == own_id else entry.id in present or not present)
    ]
    is_npc = actor is None or actor.is_npc
    listed.sort(
        key=lambda pair: (pair[1].id == own_id, (pair[1].owner is None) == is_npc), reverse=friendly
    )

    def state(key: str) -> str:
        character = ctx.table.one(Character, key)
        return "hidden" if character.visibility == "hidden" else brief_state(ctx.table, character)

    return [
        Item(name, name, state(entry.id) if present else "", secret=not entry.is_seen(ctx))
        for name, entry in listed
    ]


def whom(
    ctx: Context,
    actor: Character | None = None,
    *,
    themselves: bool = True,
    several: bool = False,
    friendly: bool = False,
) -> Menu:
    prompt, most = ("On whom? Tick one or more", _MOST_TARGETS) if several else ("Whom?", 1)
    return Menu(prompt, people(ctx, actor, themselves=themselves, friendly=friendly), most)
