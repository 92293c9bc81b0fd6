"""Caches values derived from a character until the documents they read change."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeAlias, TypeVar

from rules.engine.character import Character
from rules.engine.documents import D, Document, Stored
from rules.engine.table import Table

P = ParamSpec("P")
R = TypeVar("R", bound=Hashable)
Survey: TypeAlias = Callable[[Table, Character], R]


@dataclass
class _Dependencies:
    documents: dict[tuple[str, str], int] = field(default_factory=dict)
    """The hash of each, so that the cache keeps no table in memory."""
    surveys: dict[tuple[Survey[Any], str], Hashable] = field(default_factory=dict)
    lasting: bool = True
    """False once something is used that is neither: the time, a list, a copy."""

    def take_in(self, other: "_Dependencies") -> None:
        self.documents |= other.documents
        self.surveys |= other.surveys
        self.lasting &= other.lasting

    def stand(self, table: Table) -> bool:
        for (kind, key), digest in self.documents.items():
            if hash(table.encoded(kind, key)) != digest:
                return False
        for (function, key), answer in self.surveys.items():
            character = table.get(Character, key)
            if character is None or function(table, character) != answer:
                return False
        return True


class _RecordingTable(Table):
    """The same table, noting what is read."""

    def __init__(self, table: Table) -> None:
        self.unwatched = table
        self.dependencies = _Dependencies()
        self._stored, self._open, self._rules = table._stored, table._open, table.rules

    def __getattr__(self, name: str) -> Any:
        self.dependencies.lasting = False
        return getattr(self.unwatched, name)

    def get(self, kind: type[D], key: str = "") -> D | None:
        if (kind.KIND, key) not in self.dependencies.documents:
            self.encoded(kind.KIND, key)
        return super().get(kind, key)

    def some(self, kind: type[D], keys: Iterable[str]) -> list[D]:
        return [found for key in keys if (found := self.get(kind, key))]

    def encoded(self, kind: str, key: str = "") -> bytes | None:
        body = super().encoded(kind, key)
        self.dependencies.documents[kind, key] = hash(body)
        return body

    def keys(self, kind: type[Document]) -> list[str]:
        self.dependencies.lasting = False
        return super().keys(kind)

    def snapshot(self) -> Stored:
        self.dependencies.lasting = False
        return super().snapshot()


class _CacheEntry:
    dependencies: _Dependencies | None = None
    answer: Any = None


@lru_cache(maxsize=4096)
def _cache_entry(*_: Hashable) -> _CacheEntry:
    return _CacheEntry()


def cached(
    function: Callable[Concatenate[Table, Character, P], R],
) -> Callable[Concatenate[Table, Character, P], R]:
    """For a function that changes nothing."""

    @wraps(function)
    def recall(table: Table, character: Character, /, *args: P.args, **kwargs: P.kwargs) -> R:
        real = table.unwatched if isinstance(table, _RecordingTable) else table
        if real.get(Character, character.id) is not character:
            # Not the table's own copy, so the table cannot vouch for it.
            return function(table, character, *args, **kwargs)
        entry = _cache_entry(function, real.rules.token, character.id, *args, *kwargs.items())
        answer: R = entry.answer
        if (dependencies := entry.dependencies) is None or not dependencies.stand(real):
            watched = _RecordingTable(real)
            watched.get(Character, character.id)
            answer, dependencies = (
                function(watched, character, *args, **kwargs),
                watched.dependencies,
            )
            if dependencies.lasting:
                entry.dependencies, entry.answer = dependencies, answer
        if isinstance(table, _RecordingTable):
            table.dependencies.take_in(dependencies)
        return answer

    return recall


def survey(function: Survey[R]) -> Survey[R]:
    """For a quick look at many documents, such as a whole scene's, whose answer seldom changes.

    What is cached then depends on that answer, and not on every document behind it.
    """

    @wraps(function)
    def look(table: Table, character: Character) -> R:
        if not isinstance(table, _RecordingTable):
            return function(table, character)
        answer = function(table.unwatched, character)
        table.dependencies.surveys[function, character.id] = answer
        return answer

    return look
