"""Applies typed traits to a sheet, and reports what changed."""

import re
from copy import deepcopy
from dataclasses import dataclass, field, replace

from msgspec import json

from rules.characters.adjustments import mark_adjustments, roll_adjustments, written_rating
from rules.characters.brackets import holding_for
from rules.characters.clean_pasted import clean_pasted
from rules.characters.match_traits import match_trait, split_entries
from rules.characters.optional_traits import optional_named
from rules.characters.parse_traits import QUOTED, Entry, check_length, entries, pieces
from rules.characters.player_share import within_share
from rules.characters.pools import left, set_left
from rules.characters.secret_notes import SecretNotes
from rules.characters.traits import (
    CUSTOM,
    Trait,
    dots,
    from_merits,
    rating,
    spellings,
    take_merits_out_of_totals,
)
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.hooks import CharacterEvent, Slot
from rules.engine.names import matches, new_name
from rules.engine.refusal import Refusal, within
from rules.engine.text import fold, listing, numeral, shorten

TRAIT_LIMIT = 200
ENTRY_LIMIT = 2 * TRAIT_LIMIT
"""Checked before any is read. Gear, repeats and zeros take no place on a sheet."""
SPECIALTY_LIMIT = 10
NOTE_LIMIT = 2000
"""In letters: room for a spellbook of over a hundred spells."""
SIZE_LIMIT = 300_000
"""Of a stored sheet, in bytes, so that its export and its table's always load again."""
_PHRASE = re.compile(rf"(?:[:=] ?(?:{QUOTED})|[^;]|;(?! ))+")
_NOTHING = ("none", "-", "")

IS_STAT_BLOCK: Slot[[str], bool] = Slot("stat blocks")
"""Whether a sheet is a printed block, in a game that reads those in a way of their own."""


@dataclass
class Report:
    """What a sheet edit changed, and remarks on how it was read."""

    changes: list[str] = field(default_factory=list)
    """`Strength 2 → 3`."""
    remarks: list[str] = field(default_factory=list)
    """How something doubtful was read."""
    changed: set[str] = field(default_factory=set)
    """The names of the traits in `changes`."""


@dataclass
class Bookmark:
    """Where the reading of a sheet has got to, so that it can go on with the lines below."""

    heading: str = ""
    """The one that still holds, such as `Bonds`. The rule that reads its list sets it."""
    is_block: bool | None = None
    """Whether they are a printed stat block's, once that is known. A few would not show it."""

    def continue_under(self, heading: str, is_open: bool) -> None:
        """Say whether the text ended inside this heading's list."""
        if is_open or self.heading == heading:
            self.heading = heading if is_open else ""


@dataclass
class SheetTyped(CharacterEvent):
    """A sheet has been typed, and not yet read. A rule may rewrite `text`, or take a part out."""

    text: str
    report: Report
    bookmark: Bookmark
    adjusts: bool = False
    """It is an edit, in which a signed number is added to what the sheet has."""

    @property
    def phrases(self) -> list[str]:
        """For a rule that comes after one that has put a semicolon between them."""
        return [phrase.strip() for phrase in _PHRASE.findall(self.text)]


@dataclass
class EntryRead(CharacterEvent):
    """An entry of a sheet is about to be read as a trait. A rule that handles it sets `taken`."""

    entry: Entry
    report: Report
    taken: bool = False


@dataclass
class SheetWritten(CharacterEvent):
    """A sheet has been made or edited. A rule may check it with `ctx.limit`, or follow it up."""

    report: Report
    is_new: bool
    before: Character
    """A copy of the sheet as it was, so that a rule objects only to what this edit did."""


def write_sheet(
    ctx: Context, character: Character, text: str, *, is_new: bool = False, secret: bool = False
) -> Report:
    """With `secret`, any note among the traits is for Storytellers alone."""
    check_length(text)
    before = deepcopy(character)
    with within_share(ctx):
        report = write_traits(ctx, character, text, adjusts=not is_new, secret=secret)
    ctx.table.rules.emit(SheetWritten(ctx, character, report, is_new, before))
    return report


def write_traits(
    ctx: Context,
    character: Character,
    text: str,
    *,
    adjusts: bool = False,
    secret: bool = False,
    bookmark: Bookmark | None = None,
) -> Report:
    """The first half of `write_sheet`, for a caller with work to do before `SheetWritten`."""
    rules, report = ctx.table.rules, Report()
    take_merits_out_of_totals(ctx.table, character)
    typed = _parse(SheetTyped(ctx, character, text, report, bookmark or Bookmark(), adjusts))
    if adjusts:
        mark_adjustments(ctx.table, character, typed, report.remarks)
    resolved = [
        (match_trait(ctx, character, entry, report.remarks), entry)
        for entry in typed
        if not rules.emit(EntryRead(ctx, character, entry, report)).taken
    ]
    # Derived traits and pools are measured against the ratings, so those go first.
    resolved.sort(key=lambda pair: (pair[0].role in ("derived", "pool"), pair[0].is_total))
    seen = set()
    for named, entry in resolved:
        trait = holding_for(ctx.table, character, named, entry, is_repeat=named.name in seen)
        seen.add(named.name)
        write = {"word": _write_word, "pool": _write_pool}.get(trait.role, _write_rating)
        if secret and trait.role == "word":
            write = _write_secret if trait.group == CUSTOM else write
            if fold(entry.name) not in _NOTHING:
                whose = "Storytellers alone" if trait.group == CUSTOM else "the player to read too"
                report.remarks.append(f"{trait.name} is for {whose}.")
        if trait.role == "word":
            entry.name = fit_note(trait.name, entry.name, report.remarks)
        is_lost = trait.name in report.changed and not trait.is_custom
        if is_lost and entry.brackets and entry.number and not adjusts:
            report.remarks.append(f"{trait.name} is given more than once: only the last is kept.")
        if changes := write(ctx, character, trait, entry):
            report.changes += changes
            report.changed.add(trait.name)
    if len(character.traits) + len(character.notes) > TRAIT_LIMIT:
        raise Refusal(f"A sheet holds at most {TRAIT_LIMIT} traits.")
    if len(json.encode(character)) > SIZE_LIMIT:
        raise Refusal(f"A sheet holds at most {SIZE_LIMIT // 1000} kB. Shorten some of its notes.")
    return report


def _parse(sheet: SheetTyped) -> list[Entry]:
    """The entries that are left once the game's rules have taken what is theirs."""
    ctx, rules = sheet.ctx, sheet.ctx.table.rules
    typed: list[Entry] = []
    for piece in pieces(sheet.text):
        text = clean_pasted(piece, spellings(rules))
        if sheet.bookmark.is_block is None and (is_stat_block := rules.filled(IS_STAT_BLOCK)):
            sheet.bookmark.is_block = is_stat_block(text)
        text = roll_adjustments(ctx, sheet.character, text, sheet.report.remarks)
        text = rules.emit(replace(sheet, text=text)).text
        typed += [entry for whole in entries(text) for entry in split_entries(ctx, whole)]
        if len(typed) > ENTRY_LIMIT:
            raise Refusal(f"That is {len(typed):,} traits; a sheet holds at most {TRAIT_LIMIT}.")
    return typed


def fit_note(label: str, words: str, remarks: list[str]) -> str:
    """As much as a note holds. `remarks` is told where it was cut."""
    if len(words) <= NOTE_LIMIT:
        return words
    kept = shorten(words, NOTE_LIMIT)
    remarks.append(
        f"{label} is cut short: a note holds {NOTE_LIMIT:,} letters, and all after "
        f"“…{kept[-31:-1]}” is left out."
    )
    return kept


def _adjust(ctx: Context, character: Character, trait: Trait, entry: Entry) -> list[str]:
    table, name = ctx.table, trait.name
    old = (rating if trait.role == "derived" else written_rating)(table, character, name)
    new = within(name, entry.applied_to(old, trait.least, trait.most), trait.least, trait.most)
    if trait.role == "derived":
        _set_total(ctx, character, trait, new)
    else:
        character.traits[name] = new
        if trait.group == CUSTOM and not new:
            del character.traits[name]
    return _changed(trait, numeral(old), numeral(new) + trait.unit)


def _write_word(_: Context, character: Character, trait: Trait, entry: Entry) -> list[str]:
    return _write_note(character.notes, trait, entry)


def _write_secret(ctx: Context, character: Character, trait: Trait, entry: Entry) -> list[str]:
    notes = ctx.table.one(SecretNotes, character.id).notes
    erases_open_note = fold(entry.name) in _NOTHING and trait.name not in notes
    changes = _write_note(character.notes if erases_open_note else notes, trait, entry)
    within("The number of secret notes", len(notes), 0, TRAIT_LIMIT)
    return changes


def _write_note(notes: dict[str, str], trait: Trait, entry: Entry) -> list[str]:
    if entry.number is not None or (fold(entry.name) == fold(trait.name) and not entry.is_quoted):
        example = trait.choices[0] if trait.choices else "…"
        raise Refusal(f"{trait.name} takes a word, as in {trait.name}: {example}.")
    old = notes.pop(trait.name, "none")
    usual = matches(entry.name, trait.choices)
    new = usual[0] if len(usual) == 1 else entry.name
    if fold(entry.name) in _NOTHING:
        new = "none"
    else:
        notes[trait.name] = new
    return _changed(trait, old, new)


def _write_rating(ctx: Context, character: Character, trait: Trait, entry: Entry) -> list[str]:
    changes = []
    number = entry.number
    optional = optional_named(ctx.table.rules, trait.name, character.kind)
    if number is None and optional and trait.is_custom and trait.name not in character.traits:
        number = optional.dots or len(entry.brackets) * optional.dot_each or _number(trait, entry)
    elif number is None and optional and optional.dots and not entry.brackets:
        number = optional.dots
    elif number is None and not entry.brackets:
        # Something that one simply has or lacks needs no rating.
        number = 1 if trait.most == 1 else _number(trait, entry)
    if entry.second is not None:
        raise Refusal(f"{trait.name} takes one number, not {entry.number}/{entry.second}.")
    if number is not None and entry.adjusts:
        changes += _adjust(ctx, character, trait, entry)
    elif number is not None:
        within(trait.name, number, trait.least, trait.most)
        if trait.role == "derived":
            old = _set_total(ctx, character, trait, number)
        else:
            merits = from_merits(ctx.table, character, trait.name) if trait.is_total else 0
            old = dots(ctx.table, character, trait.name) + merits
            character.traits[trait.name] = max(number - merits, trait.least)
            if trait.group == CUSTOM and not number:
                del character.traits[trait.name]
        changes += _changed(trait, numeral(old), numeral(number) + trait.unit)
    # `Str 16 (+3)` and `Defense 2 (3 in Gauru)` are asides, and no specialties.
    specialties = [
        name for name in entry.brackets if not re.match(r"[+-]?\d+\b(?!mm)|\d+d\d", name)
    ]
    if specialties:
        old_ones = character.specialties.pop(trait.name, ["none"])
        within("The number of specialties", len(specialties), 1, SPECIALTY_LIMIT)
        new_ones = [new_name(name, "specialty") for name in specialties]
        if fold(new_ones[0]) not in _NOTHING:
            character.specialties[trait.name] = new_ones
        changes += _changed(trait, f"({', '.join(old_ones)})", f"({', '.join(new_ones)})")
    return changes


def _write_pool(ctx: Context, character: Character, trait: Trait, entry: Entry) -> list[str]:
    if trait.hidden:
        ctx.require_st(f"set {trait.name}")
        ctx.hide()
    if not trait.suits(character):
        raise Refusal(
            f"Only a {listing(trait.kinds, 'or')} has {trait.name}, and {character.name} is a "
            f"{character.kind}. Add kind:{trait.kinds[0]}."
        )
    before, most = left(ctx.table, character, trait.name), rating(ctx.table, character, trait.name)
    points = _number(trait, entry)
    if entry.adjusts:
        points = min(entry.applied_to(before, trait.least, most), most)
    within(trait.name, points, trait.least, trait.most)
    wanted = max(points, most) if entry.second is None else entry.second
    within(f"The maximum {trait.name}", wanted, max(points, 0), trait.most)
    if wanted > most and trait.fixed_maximum:
        ctx.limit(f"{character.name} can hold {most} {trait.name}, not {wanted}.")
    _set_total(ctx, character, trait, wanted)
    set_left(ctx, character, trait.name, points)
    return _changed(trait, f"{numeral(before)}/{most}", f"{numeral(points)}/{wanted}")


def _set_total(ctx: Context, character: Character, trait: Trait, total: int) -> int:
    """Kept as a distance from the formula, so that later changes to its parts still count."""
    old = rating(ctx.table, character, trait.name)
    if offset := character.offsets.pop(trait.name, 0) + total - old:
        character.offsets[trait.name] = offset
    return old


def _number(trait: Trait, entry: Entry) -> int:
    if entry.number is None:
        raise Refusal(f"{trait.name} needs a rating, as in {trait.name} {min(3, trait.most)}.")
    return entry.number


def _changed(trait: Trait, old: str, new: str) -> list[str]:
    return [] if old + trait.unit == new else [f"{trait.name} {old} → {new}"]
