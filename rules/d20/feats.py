"""Reads what a typed sheet says of feats, of class levels, and of skills with fields."""

import re
from collections.abc import Iterable

from rules.characters.edit_sheet import EntryRead, SheetTyped
from rules.characters.optional_traits import optional_named
from rules.characters.parse_traits import in_quotes
from rules.characters.traits import spellings
from rules.d20.traits import CLASSES, FEATS, SHEETS, skill_of_field
from rules.engine.text import fold, listing, shorten
from rules.importing.sheet_formats import SheetWriter

_HEADING = "Feats"
_LABEL = re.compile(r"feats?: ?(?=[^\W\d])", re.IGNORECASE)
_CLASS = re.compile(rf"\blevel (\d+); Class: ({'|'.join(CLASSES)})\b", re.IGNORECASE)


@SHEETS.on(SheetTyped, order=10)
def _read_feats(typed: SheetTyped) -> None:
    """After `Feats:`, those that have an effect become traits, and the others stay a note."""
    rules, is_listing = typed.ctx.table.rules, typed.bookmark.heading == _HEADING
    kept: list[str] = []
    noted: list[str] = []
    typed.text = _CLASS.sub(r"\g<0>; \2 \1", typed.text)
    for phrase in typed.phrases:
        label = _LABEL.match(phrase)
        name = phrase[label.end() :] if label else phrase
        is_plain = not re.search(r'[\d:"]', name) and fold(name) not in spellings(rules)
        is_listing = is_plain and (is_listing or label is not None)
        if not is_listing:
            kept.append(phrase)
        else:
            (kept if optional_named(rules, name, typed.character.kind) else noted).append(name)
    typed.bookmark.continue_under(_HEADING, is_listing)
    if noted and fold(noted[0]) != "none":
        typed.report.remarks.append(
            f"No rule plays {shorten(listing(noted), 200)}. If a feat adds to HP, AC, a save or "
            "Initiative, count it in the total that you write."
        )
    typed.text = "; ".join([f"{_HEADING}: {in_quotes(', '.join(noted))}"] * bool(noted) + kept)


@SHEETS.on(EntryRead)
def _read_field(read: EntryRead) -> None:
    """A skill with a field is stated with a sign, like any other skill, and is no stranger."""
    entry, name = read.entry, read.entry.name.title()
    is_known = fold(name) in spellings(read.ctx.table.rules)
    if entry.number and skill_of_field(name) and not is_known and name.replace(" ", "").isalpha():
        if fold(name) not in map(fold, read.character.traits):
            read.character.traits[name] = 0
        entry.adjusts = entry.stops_at_bounds


def write_feats(sheet: SheetWriter, names: Iterable[str]) -> None:
    """For an imported sheet, whose totals hold those that are chosen for a weapon."""
    names = list(names)
    for name in dict.fromkeys(name for name in names if name in FEATS):
        sheet.line(name)
    sheet.names("Feats", (name for name in names if name not in FEATS))
