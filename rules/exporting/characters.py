"""`/character export`: writes sheets as JSON, CSV or text."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any, Literal, NamedTuple, TypeAlias

from msgspec import json, to_builtins

from rules.characters.lookup import EVERYONE, acting, known_characters, several
from rules.characters.match_traits import NOTE_MARK
from rules.characters.parse_traits import TEXT_LIMIT, in_quotes
from rules.characters.privacy import may_read
from rules.characters.roster import part_kinds
from rules.characters.traits import Trait, spellings
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.messages import File
from rules.engine.names import suggest_last
from rules.engine.refusal import Refusal
from rules.engine.table import Table
from rules.engine.text import code, count, fold
from rules.formats.csv_files import write_csv
from rules.formats.json_files import VERSION, file_name, write_json
from rules.formats.upload import SIZE_LIMIT
from rules.importing.cells import Cells, cells, strip_temporary_state
from rules.importing.draft import (
    CHARACTERS,
    ENTRY_LIMIT,
    EXPORT_COLUMN_LIMIT,
    EXTRAS,
    LONG_SHEETS_LIMIT,
    NPC,
    OWN,
    ROSTER_LIMIT,
    Extras,
    own_field,
    trait_line,
)

Format: TypeAlias = Literal["json", "csv", "text"]

ALL = "all"
MOST_FILES = 8

_BLANK_CELLS = len('"",') * EXPORT_COLUMN_LIMIT


class _Sheet(NamedTuple):
    head: dict[str, str]
    traits: Cells
    extras: dict[str, Any]


def export(ctx: Context, who: str | None, form: Format) -> None:
    characters = _chosen(ctx, who)
    if len(characters) > ROSTER_LIMIT:
        raise Refusal(
            f"A roster holds {ROSTER_LIMIT} characters, and that is {len(characters)}. "
            "Name fewer, or take everything with ",
            code("/table export"),
            ".",
        )
    title = characters[0].name if len(characters) == 1 else count(len(characters), "character")
    write = partial({"json": _as_json, "csv": _as_csv, "text": _as_text}[form], ctx.table)
    sheets = map(partial(_sheet, ctx.table.fork()), characters)
    batches = list(islice(_batches(sheets, write, form), MOST_FILES + 1))
    if len(batches) > MOST_FILES:
        raise Refusal(f"Those sheets would fill more than {MOST_FILES} files. Name fewer.")
    ctx.reply.title(f"{title}, exported")
    for number, batch in enumerate(batches, 1):
        ctx.reply.files.append(write(f"{title} {number}" if batches[1:] else title, batch))
    if batches[1:]:
        ctx.reply.say(f"They are too much for one file, so import each of these {len(batches)}.")
    ctx.reply.note(
        ["Any table loads it with ", code("/character import"), ". "],
        "Wounds and effects stay here.",
    )


def _batches(
    sheets: Iterable[_Sheet], write: Callable[[str, list[_Sheet]], File], form: Format
) -> Iterator[list[_Sheet]]:
    """As many in each as an import takes."""
    batch: list[_Sheet] = []
    filled, entries, columns = 0.0, 0, set(OWN)
    for sheet in sheets:
        size = len(write("", [sheet]).data) + _BLANK_CELLS * (form == "csv")
        share = size / (LONG_SHEETS_LIMIT if size > TEXT_LIMIT else SIZE_LIMIT)
        own_entries = len(sheet.traits) + len(OWN) + 1
        filled, entries = filled + share, entries + own_entries
        columns.update(sheet.traits)
        is_too_wide = form == "csv" and len(columns) > EXPORT_COLUMN_LIMIT
        if batch and (filled > 1 or entries > ENTRY_LIMIT or is_too_wide):
            yield batch
            batch, filled, entries, columns = [], share, own_entries, {*OWN, *sheet.traits}
        batch.append(sheet)
    yield batch


def _chosen(ctx: Context, who: str | None) -> list[Character]:
    names = known_characters(ctx)
    if who and fold(who) == ALL and ALL not in map(fold, names):
        named = [ctx.table.one(Character, entry.id) for entry in names.values()]
    else:
        named = several(ctx, who) if who else [acting(ctx, None)]
    readable = [one for one in named if may_read(ctx.table, ctx.caller.viewer, one)]
    is_sweep = who and fold(who) in (ALL, EVERYONE)
    if not named:
        raise Refusal("Nobody has a character here yet.")
    if not readable or (readable != named and not is_sweep):
        closed = next(one for one in named if one not in readable)
        raise Refusal(f"{closed.name}'s sheet is not open to you.")
    return readable


def suggest_who(ctx: Context, typed: str) -> list[str]:
    names = [
        name
        for name, entry in known_characters(ctx).items()
        if may_read(ctx.table, ctx.caller.viewer, ctx.table.one(Character, entry.id))
    ]
    return suggest_last(typed, names if "," in typed else [ALL, EVERYONE, *names])


def portable_parts(table: Table, character: Character) -> dict[str, Any]:
    kinds = sorted(kind.KIND for kind in part_kinds() if kind.PORTABLE)
    return {
        kind: json.decode(body) for kind in kinds if (body := table.encoded(kind, character.id))
    }


def _sheet(table: Table, character: Character) -> _Sheet:
    """`table` is a copy, from which wounds and effects are taken."""
    character = table.one(Character, character.id)
    strip_temporary_state(table, character)
    traits = {
        name + NOTE_MARK * (name in character.notes and own_field(name) in OWN): value
        for name, value in cells(table, character).items()
    }
    # As a mention: a spreadsheet would round a bare id.
    player = f"<@{character.owner}>" if character.owner else NPC
    hidden = character.visibility == "hidden"
    return _Sheet(
        {"name": character.name, "kind": character.kind, "player": player},
        traits,
        to_builtins(Extras(VERSION, table.game, hidden, portable_parts(table, character))),
    )


def _as_json(_: Table, title: str, sheets: list[_Sheet]) -> File:
    characters = [sheet.head | {"traits": sheet.traits, EXTRAS: sheet.extras} for sheet in sheets]
    return write_json(file_name(title, "json"), CHARACTERS, {"characters": characters})


def _as_csv(table: Table, title: str, sheets: list[_Sheet]) -> File:
    used = dict.fromkeys(name for sheet in sheets for name in sheet.traits)
    usual = [trait.name for trait in table.rules.provided(Trait).values() if trait.name in used]
    columns = list(dict.fromkeys([*usual, *used]))
    rows = [
        [*head.values(), *(traits.get(name, "") for name in columns), json.encode(extras).decode()]
        for head, traits, extras in sheets
    ]
    return write_csv(file_name(title, "csv"), [[*sheets[0].head, *columns, EXTRAS], *rows])


def _as_text(table: Table, title: str, sheets: list[_Sheet]) -> File:
    spelled, lines = spellings(table.rules), []
    for head, traits, extras in sheets:
        for label, value in head.items():
            is_plain = label == "player" or value.replace(" ", "").isalnum()
            lines.append(f"{label.title()}: {value if is_plain else in_quotes(value)}")
        lines += [trait_line(spelled, name, str(value)) for name, value in traits.items()]
        lines += [f"{EXTRAS.title()}: {json.encode(extras).decode()}", ""]
    return File(file_name(title, "txt"), "\n".join(lines).encode())
