"""Reads the file that `/table export` writes, without looking into its records."""

import re
import zlib
from typing import Any

from msgspec import Struct, json

from rules.engine.refusal import Refusal
from rules.formats.json_files import check_format, convert_json, read_json
from rules.formats.large_json import read_outline
from rules.formats.upload import MEGABYTE, Upload

FORMAT = "croupier-table"
SIZE_LIMIT = 8 * MEGABYTE
DOCUMENT_LIMIT = 20_000
_MOST_AT_ONCE = MEGABYTE


class Contents(Struct):
    documents: dict[str, dict[str, Any]]
    place: str = ""
    """The channel that it was exported from, whose scene and deck become this channel's."""


class Packed(Struct):
    """`Contents` compressed, since a preview is stored once and journaled twice."""

    data: bytes
    """JSON with a zero byte for each Discord id."""
    ids: list[str]
    """Left readable, for `/privacy` to find and erase."""

    @classmethod
    def of(cls, contents: Contents) -> "Packed":
        packer, pieces, ids = zlib.compressobj(), [], []
        # In stretches that cut no number, since a search holds the interpreter's lock.
        for stretch in re.finditer(rb"(?s).{1,65536}[0-9]*", json.encode(contents)):
            parts = re.split(rb"([0-9]{16,19})", stretch[0])
            pieces.append(packer.compress(b"\0".join(parts[::2])))
            ids += [one.decode() for one in parts[1::2]]
        return cls(b"".join(pieces) + packer.flush(), ids)

    def contents(self) -> Contents:
        ids = iter(self.ids)
        whole = re.sub(b"\0", lambda _: next(ids).encode(), zlib.decompress(self.data))
        return json.decode(whole, type=Contents)


def is_large(upload: Upload) -> bool:
    """Whether it is too large to decode whole, or to store with a preview."""
    return len(upload.data) > _MOST_AT_ONCE


def read_contents(upload: Upload) -> Contents:
    """A large file's records are still `Raw`."""
    if is_large(upload):
        found = read_outline(upload, depth=3, most_names=2 * DOCUMENT_LIMIT)
    else:
        text = upload.text()
        is_json = upload.suffix == ".json" or text.lstrip().startswith("{")
        found = read_json(text) if is_json else {}
    top = found if isinstance(found, dict) else {}
    check_format(top.get("format"), top.get("version"), FORMAT)
    contents = convert_json(found, Contents, "That file was changed")
    if sum(map(len, contents.documents.values())) > DOCUMENT_LIMIT:
        raise Refusal(f"That file has more than {DOCUMENT_LIMIT:,} records, which is the limit.")
    return contents
