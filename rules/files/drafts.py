"""A character as a file has it, whatever the file's format."""

import re
from typing import Any

from msgspec import Struct

from rules.characters.pasting import is_heading
from rules.characters.reading import in_quotes, is_rating
from rules.characters.traits import Trait
from rules.engine.text import fold, tidy

CHARACTERS = "croupier-characters"
ROSTER_LIMIT = 200
EXTRAS = "croupier"
"""The column, line or field that holds an export's `Extras`."""

NPC = "NPC"
_BLANK = ("", "-", "--", "n/a", "none")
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


def trait_line(known: dict[str, Trait], label: str, value: str) -> str:
    """A cell or a JSON field as it would be typed; empty if it says nothing."""
    label, value = tidy(label.replace("_", " ")).rstrip(":"), tidy(", ".join(value.splitlines()))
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
