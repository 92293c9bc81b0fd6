"""Reads a JSON file a record at a time, since all of it could take many times its size."""

import re
from codecs import iterdecode
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from json import detect_encoding
from typing import Any

from msgspec import DecodeError, Raw, json

from rules.engine.refusal import Refusal
from rules.formats.json_files import TOO_DEEP, check_count, given_twice, read_json
from rules.formats.text_files import NotText
from rules.formats.upload import Upload

_PIECE = 65_536
_LONGEST = 100_000
"""Bytes of one text, or of anything else that is read before the records are."""
_TEXT = re.compile(rb'"(?:[^"\\]++|\\.){0,%d}+"?' % _LONGEST)
_OBJECT = re.compile(rb"\s*+\{")


class _Name(str):
    """A key. msgspec hands a type that it does not know to a hook, which can then see each one."""


def read_outline(upload: Upload, depth: int, most_names: int) -> Any:
    """The objects of the first `depth` levels. What is inside them is left `Raw`."""
    data = _utf8(upload)
    check_count(upload.data.count(mark) for mark in b",[{")
    if any(text.end() - text.start() > _LONGEST for text in _TEXT.finditer(data)):
        raise Refusal(f"That JSON holds a text over the limit of {_LONGEST:,} bytes.")
    try:
        return _outline(json.decode(data, type=Raw), depth, iter(range(most_names)))
    except DecodeError as error:
        raise Refusal(f"That file cannot be read. {error}.") from None
    except RecursionError:
        raise Refusal(TOO_DEEP) from None


def _utf8(upload: Upload) -> memoryview:
    """Without a byte order mark, and without a copy if it is UTF-8 already."""
    data, encoding = upload.data, detect_encoding(upload.data)
    texts = iterdecode(iter(partial(BytesIO(data).read, _PIECE), b""), encoding)
    pieces = map(str.encode, texts)
    try:
        if encoding.startswith("utf-8"):
            return memoryview(data)[len(data) - sum(map(len, pieces)) :]
        return memoryview(b"".join(pieces))
    except UnicodeError:
        raise NotText(upload.name) from None


def _outline(value: Raw, depth: int, room: Iterator[int]) -> Any:
    if not depth:
        return value
    if not _OBJECT.match(value):
        return value if len(value) > _LONGEST else read_json(str(value, "utf-8"))
    seen: set[str] = set()

    def checked(_: type, name: str) -> _Name:
        if name in seen:
            raise given_twice(name)
        if next(room, None) is None:
            raise Refusal("That JSON holds more records than the limit.")
        seen.add(name)
        return _Name(name)

    fields = json.decode(value, type=dict[_Name, Raw], dec_hook=checked)
    return {str(name): _outline(inner, depth - 1, room) for name, inner in fields.items()}
