"""Reports what an import read and what it changed."""

from typing import TypeAlias

from rules.characters.privacy import is_private, say_about
from rules.characters.sheet import SheetSections, sheet
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.messages import Viewer
from rules.engine.table import Table
from rules.engine.text import abridged, bold, code, count, joined, listing, plain, shorten, user
from rules.importing.cells import cells
from rules.importing.draft import NPC

Summary: TypeAlias = dict[str, object]

_LISTED = 12
_LONGEST_SHOWN = 500
_ROOM = 200_000
"""Characters of one report, which the file's sheets share evenly."""


def summary(table: Table, character: Character) -> Summary:
    sections = table.rules.ask(SheetSections(table, character))
    shown = {section.heading: plain(section.text) for section in sections if not section.for_sts}
    return {"Kind": character.kind, **shown, **cells(table, character)}


def report_changes(ctx: Context, character: Character, old: Summary, among: int) -> None:
    """`among` is how many sheets the file has."""
    new = summary(ctx.table, character)
    changes = [
        f"{name} {_brief(old[name])} → {_brief(value)}"
        for name, value in new.items()
        if old.get(name, value) != value
    ]
    for verb, own, other in (("gains", new, old), ("loses", old, new)):
        alone = [f"{name} {_brief(value)}" for name, value in own.items() if name not in other]
        changes += [f"{verb} {', '.join(alone)}"] if alone else []
    listed = shorten(plain(joined(changes)), _ROOM // among)
    told = joined([bold(character.name), listed or "is unchanged"], " ")
    say_about(ctx, character, told, f"{character.name}'s sheet is replaced.")


def _brief(value: object) -> str:
    return shorten(str(value), _LONGEST_SHOWN)


def report_imported(
    ctx: Context, written: list[Character], new: list[Character], *, in_full: bool
) -> None:
    """A player's sheets are shown `in_full`, since the table sees them or an ST approves them."""
    if len(written) == 1:
        for character in new:
            _show(ctx, character, _ROOM)
        ctx.result.title(f"{written[0].name} imported", tone="good")
        return
    for owner in dict.fromkeys(character.owner for character in new):
        names = [character.name for character in new if character.owner == owner]
        ctx.result.say(user(owner) if owner else count(len(names), NPC), ": ", some(names))
    for character in new if in_full else ():
        ctx.result.say(bold(character.name))
        _show(ctx, character, _ROOM // len(written))
    ctx.result.title(f"{len(written)} characters imported", tone="good")


def _show(ctx: Context, character: Character, room: int) -> None:
    viewer = Viewer(character.owner or 0, is_st=character.is_npc)
    for line in sheet(ctx.table, character, viewer).lines[1:]:
        if (room := room - len(plain(line.text))) < 0:
            say_about(
                ctx, character, ["The rest is in ", code("/character show"), "."], style="note"
            )
            break
        if character.is_npc or not is_private(ctx.table, character):
            ctx.result.add(line)
        else:
            say_about(ctx, character, line.text, style=line.style)


def report_remarks(ctx: Context, remarks: dict[str, Character]) -> None:
    """Each remark once, however many characters it is true of."""
    for remark, character in list(remarks.items())[:_LISTED]:
        say_about(ctx, character, remark, style="note")
    if len(remarks) > _LISTED:
        say_about(ctx, character, f"And {len(remarks) - _LISTED} more such remarks.", style="note")


def some(names: list[str]) -> str:
    return listing(abridged(names, _LISTED))
