"""`Draft`: one character as read from a file of any format, before it is imported."""

import re
from collections.abc import Iterable
from typing import Any, TypeAlias

from msgspec import Struct

from rules.characters.parse_traits import check_length, in_quotes, is_rating
from rules.characters.prose import is_heading
from rules.characters.traits import Trait
from rules.engine.refusal import Refusal
from rules.engine.text import fold, tidy
from rules.formats.json_files import check_format, convert_json, read_json

Known: TypeAlias = dict[str, Trait]

CHARACTERS = "croupier-characters"
ROSTER_LIMIT = 200
EXTRAS = "croupier"
"""The column, line or field that holds an export's `Extras`."""

LONG_SHEETS_LIMIT = 400_000
"""The characters in all of one file's sheets that are longer than can be typed."""
EXPORT_COLUMN_LIMIT = 400
"""A full sheet has more columns than other files may."""
ENTRY_LIMIT = 20_000
"""Of one file, so that no import holds up other tables for long."""

ALIASES = {
    **dict.fromkeys(["character", "character name"], "name"),
    **dict.fromkeys(["template", "splat"], "kind"),
    **dict.fromkeys(["player name", "played by", "owner"], "player"),
}
OWN = ("name", "kind", "player", EXTRAS)
"""The fields that are no traits."""

NPC = "NPC"
_BLANK = ("", "-", "--", "n/a", "none", "nan", "null")
_SCALE = re.compile(r" ?[\[(](?:\d+ ?(?:-|to) ?\d+|dots|rating|%)[\])]$", re.IGNORECASE)
_GEAR = ("armor", "armour", "melee", "ranged")
_TICKED = ("yes", "true", "x", "✓", "✔")
_UNTICKED = ("no", "false")


class Extras(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """What an export holds besides traits."""

    version: int
    game: str = ""
    hidden: bool = False
    parts: dict[str, Any] = {}


class Draft(Struct, omit_defaults=True):
    where: str
    """Its place in the file, for a refusal to name: `Row 7`."""
    name: str
    kind: str = ""
    player: str = ""
    traits: str = ""
    """As they would be typed, so that a file meets every check that typing does."""
    extras: Extras | None = None
    afterwards: str = ""
    """More traits, read apart from a stat block that would not pass them on."""
    remarks: list[str] = []
    """What was worked out, and what could not be."""
    is_tabular: bool = False
    """Each line is a cell or a field."""


def trait_line(known: Known, label: str, value: str) -> str:
    """A cell or a JSON field as it would be typed; empty if it says nothing."""
    label, value = tidy(label.replace("_", " ")).rstrip(":"), tidy(", ".join(value.splitlines()))
    # A form's heading may give the scale, and a continental spreadsheet writes 2 as 2,0.
    label, value = _SCALE.sub("", label), re.sub(r"^(\d+),00?$", r"\1", value)
    trait = known.get(fold(label))
    if fold(value) in _BLANK:
        return ""
    if re.fullmatch(r'"(?:[^"]|"")*"', value):
        return f"{label}: {value}"
    if trait is not None and trait.role == "word":
        return f"{label}: {in_quotes(value)}"
    if trait is not None and trait.most == 1 and fold(value) in (*_TICKED, *_UNTICKED):
        return f"{label}: {int(fold(value) in _TICKED)}"
    if is_rating(value):
        return f"{label}: {value}"
    if re.fullmatch(r"\([^()]*\)", value):
        return f"{label} {value}"
    # Bare, for the reader of lists or of gear to make something of.
    if fold(label) in _GEAR or (trait is None and is_heading(label)):
        return label.rstrip(" #0123456789") + f": {value}"
    return f"{label}: {in_quotes(value)}"


def check_count(characters: int) -> None:
    if characters > ROSTER_LIMIT:
        raise Refusal(f"That file has {characters:,} characters; the limit is {ROSTER_LIMIT}.")


def own_field(label: str) -> str:
    key = fold(label[:100].replace("_", " ")).strip("*: ")
    return ALIASES.get(key, key)


def from_fields(where: str, fields: Iterable[tuple[str, str]], known: Known) -> Draft:
    own, lines = {}, []
    for label, value in fields:
        if own_field(label) in OWN:
            own[own_field(label)] = value
        else:
            check_length(label + value)
            lines.append(trait_line(known, label, value))
    draft = assembled(where, own, lines)
    draft.is_tabular = True
    return draft


def assembled(where: str, own: dict[str, str], lines: list[str]) -> Draft:
    name, kind, player, extras = (own.get(field, "").strip() for field in OWN)
    draft = Draft(where, name, kind, player, "\n".join(filter(None, lines)))
    if extras:
        try:
            draft.extras = read_extras(read_json(extras))
        except Refusal as refusal:
            raise Refusal(f"{where}, {EXTRAS}: ", refusal.text) from None
    return draft


def read_extras(found: Any) -> Extras:
    check_format(CHARACTERS, found.get("version") if isinstance(found, dict) else None, CHARACTERS)
    return convert_json(found, Extras, "it was changed")
