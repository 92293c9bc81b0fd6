"""`/character export`."""

from typing import Any, Literal, NamedTuple, TypeAlias

from msgspec import json, to_builtins

from rules.characters.lookup import EVERYONE, acting, known, several
from rules.characters.pools import left
from rules.characters.privacy import may_read
from rules.characters.reading import in_quotes
from rules.characters.roster import part_kinds
from rules.characters.traits import Trait, custom_traits, rating, spellings
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.messages import File
from rules.engine.names import suggest_last
from rules.engine.refusal import Refusal
from rules.engine.table import Table
from rules.engine.text import code, count, fold
from rules.files.drafts import CHARACTERS, EXTRAS, NPC, ROSTER_LIMIT, Extras, trait_line
from rules.files.envelopes import VERSION, file_name, write_json
from rules.files.tabular import write_csv

Format: TypeAlias = Literal["json", "csv", "text"]
Cells: TypeAlias = dict[str, int | str]

ALL = "all"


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
    resting = ctx.table.fork()
    for character in characters:
        set_aside(resting, character)
    sheets = [_sheet(resting, resting.one(Character, character.id)) for character in characters]
    title = characters[0].name if len(characters) == 1 else count(len(characters), "character")
    write = {"json": _as_json, "csv": _as_csv, "text": _as_text}[form]
    ctx.reply.title(f"{title}, exported").files.append(write(ctx.table, title, sheets))
    ctx.reply.note(
        ["Any table loads it with ", code("/character import"), ". "],
        "Wounds and effects stay here.",
    )


def _chosen(ctx: Context, who: str | None) -> list[Character]:
    names = known(ctx)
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
        for name, entry in known(ctx).items()
        if may_read(ctx.table, ctx.caller.viewer, ctx.table.one(Character, entry.id))
    ]
    return suggest_last(typed, names if "," in typed else [ALL, EVERYONE, *names])


def set_aside(table: Table, character: Character) -> dict[str, bytes]:
    """Take wounds, forms and effects off a character, so that only the sheet counts."""
    taken = {}
    for kind in part_kinds():
        if not kind.PORTABLE and (body := table.encoded(kind.KIND, character.id)):
            taken[kind.KIND] = body
            table.drop(kind, character.id)
    return taken


def cells(table: Table, character: Character) -> Cells:
    """All that the sheet says which is not a default, in the game's order."""
    traits = [*table.rules.provided(Trait).values(), *custom_traits(table, character)]
    found: Cells = {}
    for trait in traits:
        if (value := _cell(table, character, trait)) != "":
            found[trait.name] = value
    for label, words in character.notes.items():
        # In quotes wherever it would otherwise be read back as something else.
        line = trait_line(spellings(table.rules), label, words)
        is_safe = line == f"{label}: {in_quotes(words)}"
        found.setdefault(label, words if is_safe else in_quotes(words))
    return found


def _cell(table: Table, character: Character, trait: Trait) -> int | str:
    name = trait.name
    if trait.role == "pool":
        is_told = trait.suits(character) and name in character.pools | character.offsets
        # Not 4/5, which a spreadsheet turns into a date.
        return f"{left(table, character, name)} of {rating(table, character, name)}" * is_told
    value: int | str = character.traits.get(name, "")
    if name in character.offsets:
        value = rating(table, character, name)
    specialties = character.specialties.get(name)
    return f"{value} ({', '.join(specialties)})".strip() if specialties else value


def portable_parts(table: Table, character: Character) -> dict[str, Any]:
    kinds = sorted(kind.KIND for kind in part_kinds() if kind.PORTABLE)
    return {
        kind: json.decode(body) for kind in kinds if (body := table.encoded(kind, character.id))
    }


def _sheet(table: Table, character: Character) -> _Sheet:
    # As a mention: a spreadsheet would round a bare id.
    player = f"<@{character.owner}>" if character.owner else NPC
    hidden = character.visibility == "hidden"
    return _Sheet(
        {"name": character.name, "kind": character.kind, "player": player},
        cells(table, character),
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
