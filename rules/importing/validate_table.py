"""Checks that an imported table is consistent, before it is saved."""

import re

from rules.characters.edit_sheet import TRAIT_LIMIT
from rules.characters.roster import ROSTER_LIMIT, part_kinds
from rules.characters.sheet import sheet
from rules.characters.traits import trait_named
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.messages import Viewer
from rules.engine.refusal import Refusal, within
from rules.engine.table import Table
from rules.engine.text import fold, quoted
from rules.importing.validate_document import DISCORD_IDS
from rules.model.periods import Period
from rules.model.scene import Scene, members, scene_of
from rules.scenes.tracker import tracker
from rules.time.clock import move_on

_ID = re.compile(r"[0-9a-z.]{1,24}")
"""Ids go into buttons, where room is short and a colon has a meaning."""
_AT_ONCE = 20
"""Characters on one copy of the table. A copy keeps all that it has decoded."""


def validate_table(ctx: Context) -> None:
    table = ctx.table.fork()
    _check_characters(table)
    _check_parts(ctx.table)
    _check_scenes(table.fork())
    check_renders(ctx, table.keys(Character), and_the_clock=True)


def check_renders(ctx: Context, character_ids: list[str], *, and_the_clock: bool = False) -> None:
    """Show everything on a copy: a value that no rule expects fails here, and not in play."""
    base, what = ctx.rehearsal(), ""
    try:
        for scene in base.table.all(Scene):
            what = f"the scene {quoted(scene.name)}"
            tracker(base.table.fork(), scene)
        for start in range(0, len(character_ids) or 1, _AT_ONCE):
            trial, some = base.rehearsal(), character_ids[start : start + _AT_ONCE]
            for character in trial.table.some(Character, some):
                what = f"{character.name}'s sheet"
                sheet(trial.table, character, Viewer(is_st=True))
            if and_the_clock:
                what = "the clock"
                move_on(trial, Period.MONTH, spared={*character_ids} - {*some})
    except (ArithmeticError, AssertionError, LookupError, StopIteration, TypeError, ValueError):
        raise Refusal(
            f"That file was changed in a way that breaks {what}. Nothing was imported."
        ) from None


def _check_characters(table: Table) -> None:
    ids, names = set(table.keys(Character)), set()
    within("The number of characters", len(ids), 0, ROSTER_LIMIT)
    for key in sorted(ids):
        character = table.fork().one(Character, key)
        name = character.name
        if character.id != key or not _ID.fullmatch(key):
            raise Refusal(f"{name}'s id was changed in that file.")
        if (fold(name), character.is_npc) in names:
            raise Refusal(f"That file has two characters called {name}.")
        if character.owner is not None and character.owner not in DISCORD_IDS:
            raise Refusal(f"{name}'s owner is no Discord user's id.")
        if not character.is_npc and character.visibility != "seen":
            raise Refusal(f"{name} has a player, and so cannot be {character.visibility}.")
        names.add((fold(name), character.is_npc))
        _check_ratings(table, character)


def _check_parts(table: Table) -> None:
    ids = set(table.keys(Character))
    for kind in part_kinds():
        if set(table.keys(kind)) - ids:
            raise Refusal(f"That file has a {kind.KIND} record of a character who is not in it.")


def _check_ratings(table: Table, character: Character) -> None:
    name = character.name
    within(f"{name}'s number of traits", len(character.traits | character.notes), 0, TRAIT_LIMIT)
    for label, number in character.traits.items():
        trait = trait_named(table, label)
        within(f"{name}'s {label}", number, trait.least, trait.most)
    for label, number in [*character.offsets.items(), *character.pools.items()]:
        most = trait_named(table, label).most
        within(f"{name}'s {label}", number, -max(most, 999), most)


def _check_scenes(table: Table) -> None:
    if sum(not scene.paused for scene in table.all(Scene)) > 1:
        raise Refusal("That file has two scenes running in one channel.")
    for key in table.keys(Scene):
        scene = table.one(Scene, key)
        present = {one.id for one in members(table, scene) if scene_of(table, one) is scene}
        is_whole = len(present) == len(scene.combatants) and scene.turn in {"", *present}
        if scene.id != key or not _ID.fullmatch(key) or not is_whole:
            raise Refusal(f"The scene {quoted(scene.name)} does not match that file's characters.")
