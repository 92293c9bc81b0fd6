"""Reads and writes JSON files, and checks an export's format and version."""

import json
import re
from collections.abc import Iterable
from math import isfinite
from typing import Any, TypeVar

from msgspec import ValidationError, convert
from msgspec.json import encode
from msgspec.json import format as indented

from rules.engine.messages import File
from rules.engine.refusal import Refusal
from rules.engine.text import fold, quoted
from rules.formats.upload import SIZE_LIMIT, check_size

T = TypeVar("T")

VERSION = 1
_IMPORTED_BY = {
    "croupier-characters": "/character import",
    "croupier-table": "/table import",
    "croupier-rules": "/rules import",
}
_DEPTH_LIMIT = 20
_VALUE_LIMIT = 400_000
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
TOO_DEEP = f"That JSON is nested more than {_DEPTH_LIMIT} deep, which is the limit."


def write_json(name: str, form: str, content: dict[str, Any], limit: int = SIZE_LIMIT) -> File:
    """Laid out to be read, unless that makes it too large to import again."""
    data = encode({"format": form, "version": VERSION} | content)
    check_size(name, len(data) + 1, limit)
    laid_out = indented(data)
    return File(name, (laid_out if len(laid_out) < limit else data) + b"\n")


def file_name(title: str, suffix: str) -> str:
    stem = "-".join(re.findall("[a-z0-9]+", fold(title)))[:60]
    return f"{stem or 'croupier'}.{suffix}"


def read_json(text: str) -> Any:
    check_count(text.count(mark) for mark in ",[{")
    try:
        found = json.loads(
            text,
            object_pairs_hook=_refuse_duplicate_keys,
            parse_float=_finite,
            parse_constant=_finite,
        )
        if _SURROGATE.search(text):
            # Half of a surrogate pair is JSON, but no text that could be stored.
            json.dumps(found, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise Refusal(
            f"Line {error.lineno}, column {error.colno} is not valid JSON: {error.msg}."
        ) from None
    except RecursionError:
        raise Refusal(TOO_DEEP) from None
    except ValueError:
        raise Refusal("That JSON holds a value that cannot be read.") from None
    _check_depth([found])
    return found


def check_count(marks: Iterable[int]) -> None:
    """Given how many commas and opening brackets it has. Those in quotes make little difference."""
    if sum(marks) > _VALUE_LIMIT:
        raise Refusal(f"That JSON holds more than {_VALUE_LIMIT:,} values, which is the limit.")


def check_format(form: object, version: object, expected: str) -> None:
    """Refuse an export of another sort, or one from a later release."""
    if form != expected:
        command = _IMPORTED_BY.get(str(form))
        hint = f" It is one for {command}." if command else ""
        raise Refusal(f"That is not a file that {_IMPORTED_BY[expected]} reads.{hint}")
    if not isinstance(version, int) or version < 1:
        raise Refusal(f"That file's format version is missing or wrong. It should be {VERSION}.")
    if version > VERSION:
        raise Refusal(
            f"That file has format version {version}, from a newer Croupier. "
            f"This one reads up to version {VERSION}."
        )


def convert_json(value: Any, shape: type[T], where: str) -> T:
    """Convert parsed JSON or TOML to a type, or refuse, naming the field that does not fit."""
    try:
        return convert(value, shape, str_keys=True)
    except ValidationError as error:
        reason = str(error).replace("`$.", "`").replace("`", "").replace(" - at", ", at")
        raise Refusal(f"{where}: {reason[:1].lower()}{reason[1:200]}.") from None


def given_twice(name: str) -> Refusal:
    return Refusal(f"That JSON gives {quoted(name)} twice in one place. Keep one.")


def _finite(number: str) -> float:
    if not isfinite(value := float(number)):
        raise ValueError(number)
    return value


def _refuse_duplicate_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise given_twice(name)
        fields[name] = value
    return fields


def _check_depth(level: list[Any]) -> None:
    for _ in range(_DEPTH_LIMIT):
        groups = (
            v.values() if isinstance(v, dict) else v for v in level if type(v) in (dict, list)
        )
        level = [value for group in groups for value in group]
    if level:
        raise Refusal(TOO_DEEP)
