"""Reads and writes CSV. TSV and xlsx are read the same way, as rows under a header."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice, zip_longest
from typing import NamedTuple

from rules.engine.messages import File
from rules.engine.refusal import Refusal
from rules.engine.text import fold, quoted, tidy
from rules.formats.archives import is_archive
from rules.formats.upload import Upload
from rules.formats.workbooks import COLUMN_LIMIT, LINE_LIMIT, Lines, worksheets

ROW_LIMIT = 1000
HEADER_DEPTH = 30
"""How many rows of titles and notes may stand above the header."""

_DELIMITERS = {",": "CSV", ";": "CSV with semicolons", "\t": "TSV", "|": "a table with bars"}
_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]|'*[\t\r]")
_SPREADSHEET_ERROR = re.compile(r"#(DIV/0!|NAME\?|NULL!|NUM!|REF!|VALUE!)")
_DIVIDER = re.compile(r":?-{3,}:?|")


class NoHeader(Refusal):
    """Nothing in the file looks like the header that was asked for."""


class Row(NamedTuple):
    number: int
    """As a spreadsheet shows it."""
    cells: dict[str, str]
    """By column key. Every column is there, and a blank cell is empty."""

    @contextmanager
    def locate_errors(self, column: str = "") -> Iterator[None]:
        """Put this row's number in front of any refusal raised inside the block."""
        try:
            yield
        except Refusal as refusal:
            place = f"Row {self.number}, {column}" if column else f"Row {self.number}"
            raise Refusal(f"{place}: ", refusal.text) from None


class Grid(NamedTuple):
    columns: dict[str, str]
    """Each heading as it was written, by key: folded, with spaces for underscores."""
    rows: list[Row]
    form: str
    """The format that was read, for the reply: `CSV with semicolons`."""


def read_grid(
    upload: Upload,
    *wanted: str,
    aliases: Mapping[str, str] = {},
    most: int = ROW_LIMIT,
    widest: int = COLUMN_LIMIT,
    readings: Mapping[str, Lines] | None = None,
) -> Grid:
    """The rows under the header, which is the row that has most of the `wanted` column keys.

    It needs only one of them. `aliases` maps other keys to the ones that the caller uses.
    """
    readings = readings or readings_of(upload)
    headers = [
        (found, min(sum(map(bool, cells)), 2), form, position)
        for form, lines in readings.items()
        for position, (_, cells) in enumerate(lines[: HEADER_DEPTH + 1])
        if (found := len({_column_key(cell, aliases) for cell in cells[:widest]} & {*wanted}))
    ]
    if not headers:
        raise NoHeader(
            f"{quoted(upload.name)} has no header row with a column called {quoted(wanted[0])}."
        )
    *_, form, position = max(headers, key=lambda header: header[:2])
    (number, headings), *body = readings[form][position:]
    keys = _column_keys(number, headings, aliases, widest)
    body = [line for line in body if line[1] != headings and not _is_divider(line[1])]
    if len(body) > most:
        raise Refusal(f"{quoted(upload.name)} has more than {most:,} rows, which is the limit.")
    if not body:
        raise Refusal(f"{quoted(upload.name)} has a header, in row {number}, and no rows under it.")
    columns = {key: tidy(heading) for key, heading in zip(keys, headings, strict=False) if key}
    rows = [_read_row(number, keys, cells) for number, cells in body]
    if is_archive(upload):
        others = dict.fromkeys(other for _, cells, other, _ in headers if cells > 1)
        form = ", and not ".join([form, *(other for other in others if other != form)])
    return Grid(columns, rows, form)


def write_csv(name: str, rows: Iterable[Sequence[object]]) -> File:
    """A file that Excel opens with its accents whole, and in which no cell starts a formula."""
    out = io.StringIO()
    # Quoted throughout: a spreadsheet set to semicolons would find new cells inside bare text.
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(
        map(_escape_formula, row) for row in rows
    )
    return File(name, out.getvalue().encode("utf-8-sig"))


def _escape_formula(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _unescape_formula(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def readings_of(upload: Upload) -> dict[str, Lines]:
    """The file's rows under each delimiter, or on each sheet, by the name of that format."""
    if is_archive(upload):
        return {f"the sheet {quoted(name)}": lines for name, lines in worksheets(upload).items()}
    text = upload.text()
    if declared := re.match(r'"?sep=([,;\t|])"?.*\n', text, re.IGNORECASE):
        return {_DELIMITERS[declared[1]]: _parse_csv(text[declared.end() :], declared[1])}
    return {form: _parse_csv(text, delimiter) for delimiter, form in _DELIMITERS.items()}


def _parse_csv(text: str, delimiter: str) -> Lines:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows = ((at, [cell.strip() for cell in row]) for at, row in enumerate(reader, 1) if row)
    try:
        return list(islice((row for row in rows if any(row[1])), LINE_LIMIT))
    except csv.Error:
        return []


def _column_key(heading: str, aliases: Mapping[str, str]) -> str:
    key = fold(heading[:100].replace("_", " ")).strip("*:# ")
    return aliases.get(key, key)


def _column_keys(
    number: int, headings: list[str], aliases: Mapping[str, str], widest: int
) -> list[str]:
    if any(headings[widest:]):
        raise Refusal(f"Row {number} has more than {widest} columns, which is the limit.")
    keys = [_column_key(_unescape_formula(heading), aliases) for heading in headings[:widest]]
    for key, heading in zip(keys, headings, strict=False):
        if key and keys.count(key) > 1:
            raise Refusal(f"Row {number} has two columns for {quoted(heading)}. Keep one.")
    return keys


def _is_divider(cells: list[str]) -> bool:
    return all(map(_DIVIDER.fullmatch, cells))


def _read_row(number: int, keys: list[str], cells: list[str]) -> Row:
    # A first column without a heading numbers the rows. One after the last heading is a slip.
    width = max(position for position, key in enumerate(keys) if key) + 1
    if stray := next(filter(None, cells[width:]), None):
        raise Refusal(
            f"Row {number} has {quoted(stray)} in a column with no heading. "
            "Give it one, or put quotes round a cell that holds a comma."
        )
    if error := next(filter(_SPREADSHEET_ERROR.fullmatch, cells), None):
        raise Refusal(f"Row {number} has {error} where a value should be. Mend that formula.")
    pairs = zip_longest(keys[:width], cells[:width], fillvalue="")
    return Row(number, {key: _unescape_formula(cell) for key, cell in pairs if key})
