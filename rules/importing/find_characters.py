"""Finds the characters in an uploaded file, whatever its format."""

import re
from collections.abc import Collection
from pathlib import PurePosixPath
from typing import Any, NamedTuple, TypeAlias

from rules.characters.parse_traits import TEXT_LIMIT
from rules.engine.refusal import Refusal
from rules.engine.text import fold, listing, quoted
from rules.formats.archives import Archive, is_archive
from rules.formats.csv_files import Grid, NoHeader, read_grid, readings_of
from rules.formats.json_files import read_json
from rules.formats.pdf_forms import is_pdf, read_form
from rules.formats.upload import MEGABYTE, Upload, check_size
from rules.formats.workbooks import COLUMN_LIMIT, Lines
from rules.importing.draft import (
    ALIASES,
    ENTRY_LIMIT,
    EXPORT_COLUMN_LIMIT,
    EXTRAS,
    LONG_SHEETS_LIMIT,
    OWN,
    ROSTER_LIMIT,
    Draft,
    Known,
    check_count,
    from_fields,
)
from rules.importing.foundry import Actor, is_actor
from rules.importing.json_sheets import json_sheets
from rules.importing.sheet_formats import SheetFormat, format_of
from rules.importing.sheet_layout import is_sheet_layout, layout_fields
from rules.importing.stat_blocks import stat_blocks

SIZE_LIMIT = 5 * MEGABYTE
"""Of another program's file. Text and spreadsheets have the usual limit."""

Formats: TypeAlias = Collection[SheetFormat[Any]]


class FoundCharacters(NamedTuple):
    drafts: list[Draft]
    form: str
    """What the file turned out to be."""


def find_characters(upload: Upload, known: Known, formats: Formats = ()) -> FoundCharacters:
    """`formats` are those of other programs that the table's game reads."""
    roster = _read(upload, known, formats)
    if not roster.drafts:
        raise Refusal(f"{quoted(upload.name)} has no characters in it.")
    check_count(len(roster.drafts))
    if sum(map(_count_entries, roster.drafts)) > ENTRY_LIMIT:
        raise Refusal(f"That file has more than {ENTRY_LIMIT:,} traits in all, which is the limit.")
    lengths = (len(draft.traits) for draft in roster.drafts)
    if sum(length for length in lengths if length > TEXT_LIMIT) > LONG_SHEETS_LIMIT:
        raise Refusal(
            f"That file's long sheets have more than {LONG_SHEETS_LIMIT:,} characters in all, "
            "which is the limit."
        )
    return roster


def _count_entries(draft: Draft) -> int:
    """Commas in an export's notes and specialties part nothing."""
    return 1 + sum(map(draft.traits.count, "\n" if draft.extras else "\n,;"))


def _read(upload: Upload, known: Known, formats: Formats) -> FoundCharacters:
    if is_pdf(upload):
        if found := _from_program([read_form(upload)], known, formats):
            return found
        raise Refusal(
            f"{quoted(upload.name)} is a PDF, and not a fillable sheet that this table's game "
            "reads. Copy its text into a text file."
        )
    if is_archive(upload):
        archive = Archive(upload)
        if found := _from_program([archive], known, formats):
            return found
        if not any(path.startswith("xl/") for path in archive.paths):
            raise Refusal(
                f"{quoted(upload.name)} is not a workbook, or an archive that this table's game "
                "reads. Save it as .xlsx, CSV or text."
            )
    text = "" if is_archive(upload) else upload.text()
    if upload.suffix == ".json" or re.match(r"\s*(\{|\[\s*[{\]])", text):
        return _from_json(upload, read_json(text), known, formats)
    check_size(upload.name, len(upload.data))
    return _from_rows_or_blocks(upload, text, known)


def _from_program(sources: list[Any], known: Known, formats: Formats) -> FoundCharacters | None:
    form = format_of(sources[0], formats)
    if form is None or not all(map(form.fits, sources)):
        return None
    return FoundCharacters([one for each in sources for one in form.read(each, known)], form.name)


def _from_json(upload: Upload, content: Any, known: Known, formats: Formats) -> FoundCharacters:
    listed = content if isinstance(content, list) else [content]
    check_count(len(listed))
    if not any(map(is_actor, listed)):
        check_size(upload.name, len(upload.data))
        return FoundCharacters(json_sheets(content, known), "JSON")
    actors = list(map(Actor, listed))
    if found := _from_program(actors, known, formats):
        return found
    system = f" of the system {quoted(actors[0].system)}" if actors[0].system else ""
    read = listing([form.name for form in formats if form.source is Actor]) or "no actors"
    raise Refusal(
        f"{quoted(upload.name)} is Foundry VTT's {quoted(actors[0].type)}{system}, and not a "
        f"character of this table's game. This table reads {read}."
    )


def _from_rows_or_blocks(upload: Upload, text: str, known: Known) -> FoundCharacters:
    stem, readings = PurePosixPath(upload.name).stem, readings_of(upload)
    is_spreadsheet = not text or upload.suffix in (".csv", ".tsv")
    if is_spreadsheet and (
        forms := [f for f, lines in readings.items() if is_sheet_layout(lines, known)]
    ):
        return FoundCharacters(
            _from_sheet_layouts({form: readings[form] for form in forms}, stem, known),
            listing(forms),
        )
    widest = EXPORT_COLUMN_LIMIT if EXTRAS in text.partition("\n")[0].lower() else COLUMN_LIMIT
    try:
        grid = read_grid(
            upload, *OWN[:3], aliases=ALIASES, most=ROSTER_LIMIT, widest=widest, readings=readings
        )
    except NoHeader:
        if is_spreadsheet:
            raise
        return FoundCharacters(stat_blocks(text, stem, known), "text")
    if "name" not in grid.columns:
        raise Refusal(f"{quoted(upload.name)} has no column called “name”.")
    return FoundCharacters(_from_grid(grid, known), grid.form)


def _from_sheet_layouts(forms: dict[str, Lines], stem: str, known: Known) -> list[Draft]:
    return [
        from_fields(f"In {form}", [("name", stem), *layout_fields(lines, known)], known)
        for form, lines in forms.items()
    ]


def _from_grid(grid: Grid, known: Known) -> list[Draft]:
    down = [row.cells["name"].rstrip(":") for row in grid.rows]
    across = [key for key in grid.columns if key != "name"]
    if sum(fold(cell) in known for cell in down) * 3 > len(down) and not known.keys() & across:
        # A sheet on its side: traits down the first column, and a column for each character.
        return [
            from_fields(
                f"The column {quoted(grid.columns[key])}",
                [
                    ("name", grid.columns[key]),
                    *((r.cells["name"], r.cells[key]) for r in grid.rows),
                ],
                known,
            )
            for key in across
        ]
    if len(down) > 1 and fold(down[-1]) in ("total", "totals", "sum", "average"):
        raise Refusal(f"Row {grid.rows[-1].number} looks like totals, and no character. Delete it.")
    return [
        from_fields(
            f"Row {row.number}", ((grid.columns[k], v) for k, v in row.cells.items()), known
        )
        for row in grid.rows
    ]
