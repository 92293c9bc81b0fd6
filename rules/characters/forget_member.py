"""Takes a member out of a table's documents, so that the others can play on."""

from collections.abc import Callable
from itertools import count

from rules.characters.lookup import search_entries
from rules.engine.character import Character
from rules.engine.choices import Choice
from rules.engine.context import Context
from rules.engine.documents import KINDS
from rules.engine.messages import Message
from rules.engine.table import Seating, Table
from rules.engine.text import code, fold, listing


def characters_of(table: Table, member: int) -> list[Character]:
    return [table.one(Character, e.id) for e in search_entries(table) if e.owner == member]


def forget_member(ctx: Context, member: int, anonymous: Callable[[str], str]) -> None:
    """`anonymous` rewrites a stored document without the member's id."""
    table = ctx.table
    seating = table.one(Seating)
    # Only the table that a DM has to itself stores anything without claiming a channel.
    is_own = seating == Seating()
    seating.storytellers = [seat for seat in seating.storytellers if seat.user != member]
    _hand_over_characters(ctx, member)
    _release_choices(table, member)
    for kind in KINDS.values():
        for key in table.keys(kind):
            stored = (table.encoded(kind.KIND, key) or b"").decode()
            if is_own or str(member) in key:
                table.drop(kind, key)
            elif str(member) in stored:
                table.restore(kind.KIND, key, anonymous(stored).encode())
    table.recompile()


def _release_choices(table: Table, member: int) -> None:
    """Their previews and requests lapse. What else waits for them is left to the STs."""
    for key in table.keys(Choice):
        choice = table.one(Choice, key)
        if not choice.reopens and str(member).encode() in (table.encoded(Choice.KIND, key) or b""):
            table.drop(Choice, key)
        choice.by = [chooser for chooser in choice.by if chooser != member]


def _hand_over_characters(ctx: Context, member: int) -> None:
    """They become NPCs, and so keep their place in scenes, packs and grapples."""
    taken = {fold(entry.name) for entry in search_entries(ctx.table) if entry.owner is None}
    characters = characters_of(ctx.table, member)
    for character in characters:
        # A player may have taken a secret NPC's name.
        names = (character.name + f" {number}" * (number > 1) for number in count(1))
        character.name = next(name for name in names if fold(name) not in taken)
        character.owner = None
        taken.add(fold(character.name))
    if characters:
        left = listing(character.name for character in characters)
        message = Message().say(f"A player had their data erased, and left you {left} to play.")
        message.note("See ", code("/character give"), " and ", code("/character delete"), ".")
        ctx.tell_sts(message)
