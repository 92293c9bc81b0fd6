"""Validates one imported document, which anyone may have edited."""

from collections.abc import Iterator
from typing import Any, TypeVar

from msgspec import Raw, json

from rules.engine.documents import Document
from rules.engine.refusal import Refusal
from rules.engine.text import quoted
from rules.formats.json_files import convert_json, read_json

D = TypeVar("D", bound=Document)

_SIZE_LIMIT = 500_000
_TEXT_LIMIT = 2000
_NUMBER_LIMIT = 1_000_000
DISCORD_IDS = range(10**15, 2**63)
_TIMES = range(10**9, 4 * 10**9)


def validate_document(kind: type[D], body: Any, where: str) -> D:
    """The document, if it has its kind's shape and nothing in it is out of all proportion."""
    if isinstance(body, Raw):
        body = read_json(_bounded(json.format(body, indent=-1), where).decode())
    document = convert_json(body, kind, where)
    _bounded(json.encode(document), where)
    for value in _values(body):
        if _is_too_large(value):
            raise Refusal(f"{where} holds {quoted(ascii(value))}, which Croupier never writes.")
    return document


def _bounded(encoded: bytes, where: str) -> bytes:
    if len(encoded) > _SIZE_LIMIT:
        raise Refusal(f"{where} is larger than Croupier ever makes it.")
    return encoded


def _values(body: Any) -> Iterator[object]:
    if isinstance(body, dict | list):
        for inner in [*body, *body.values()] if isinstance(body, dict) else body:
            yield from _values(inner)
    else:
        yield body


def _is_too_large(value: object) -> bool:
    if isinstance(value, str):
        return len(value) > _TEXT_LIMIT or "\0" in value
    if isinstance(value, int | float):
        return abs(value) > _NUMBER_LIMIT and not (
            int(value) in DISCORD_IDS or int(value) in _TIMES
        )
    return False
