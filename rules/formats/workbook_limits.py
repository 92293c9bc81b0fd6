"""Checks a workbook's size and shape, in one pass, before openpyxl builds anything from it."""

import re
import time
import zipfile
from collections import Counter
from contextlib import suppress
from typing import IO, Any
from xml.parsers import expat

from rules.engine.refusal import Refusal
from rules.engine.text import quoted
from rules.formats.upload import MEGABYTE

UNPACKED_LIMIT = 5 * MEGABYTE
SHEET_LIMIT = 200

_CELL_TAGS = frozenset({"row", "c", "v", "f", "is", "t", "si"})
_LIMITS = {
    "sheets": SHEET_LIMIT,
    "cells in one row": 16_384,
    "cells and values": 300_000,
    "styles and other settings": 40_000,
}
_UNCALCULATED = re.compile(rb'<c r="(\w+)"(?: s="\d+")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


def too_large(name: str, what: str) -> Refusal:
    return Refusal(f"{quoted(name)} {what}, which is the limit. Save the one sheet as CSV.")


class CheckedArchive(zipfile.ZipFile):
    """A workbook's archive, which refuses to be unpacked over and over."""

    def __init__(self, name: str, data: IO[bytes]) -> None:
        super().__init__(data)
        self._name = name
        self._counts: Counter[str] = Counter()
        # One reading for the checks, two for openpyxl, and one to spare. Sheets may share a part.
        self._allowance = 4 * UNPACKED_LIMIT

    def open(self, name: str | zipfile.ZipInfo, *args: Any, **kwargs: Any) -> IO[bytes]:
        self._allowance -= (self.getinfo(name) if isinstance(name, str) else name).file_size
        if self._allowance < 0:
            raise self._too_much_unpacked()
        # zlib lets go of the interpreter's lock too briefly for the event loop to take it, and
        # often enough, over many small parts, that this thread is never made to.
        time.sleep(0.0002)
        return super().open(name, *args, **kwargs)

    def check(self) -> None:
        # No part is ever unpacked past the size that it declares.
        if sum(part.file_size for part in self.infolist()) > UNPACKED_LIMIT:
            raise self._too_much_unpacked()
        for part in self.infolist():
            content = self.read(part)
            if found := _UNCALCULATED.search(content):
                raise Refusal(
                    f"Cell {found[1].decode()} has a formula that was never worked out. "
                    "Open the workbook in a spreadsheet program, and save it again."
                )
            self._count_elements(content)

    def _too_much_unpacked(self) -> Refusal:
        return too_large(self._name, f"unpacks to more than {UNPACKED_LIMIT // MEGABYTE} MB")

    def _count_elements(self, content: bytes) -> None:
        in_sheet = False

        def started(name: str, _: object) -> None:
            nonlocal in_sheet
            tag = name.rpartition(":")[2]
            if tag == "row":
                in_sheet, self._counts["cells in one row"] = True, 0
            elif tag == "c" and in_sheet:
                self._count("cells in one row")
            elif tag == "sheet":
                self._count("sheets")
            self._count("cells and values" if tag in _CELL_TAGS else "styles and other settings")

        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EntityDeclHandler = started, _refuse_entity
        # A picture is no XML, and openpyxl reports a damaged part that it needs.
        with suppress(expat.ExpatError):
            parser.Parse(content, True)

    def _count(self, what: str) -> None:
        self._counts[what] += 1
        if self._counts[what] > _LIMITS[what]:
            raise too_large(self._name, f"has more than {_LIMITS[what]:,} {what}")


def _refuse_entity(*_: object) -> None:
    raise ValueError("XML entities would unpack it further")
