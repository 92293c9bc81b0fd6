"""Not working something out about a character again until what it was worked out from changes."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from rules.engine.character import Character
from rules.engine.documents import D, Document, Stored
from rules.engine.table import Table

P = ParamSpec("P")
R = TypeVar("R", bound=Hashable)


class _Watched(Table):
    """The same table, noting which documents are read."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._stored, self._open, self._rules = table._stored, table._open, table.rules
        self.read: set[tuple[str, str]] = set()
        self.lasting = True
        """False once something is used that is not one document: the time, a list, a copy."""

    def __getattr__(self, name: str) -> Any:
        self.lasting = False
        return getattr(self._table, name)

    def get(self, kind: type[D], key: str = "") -> D | None:
        self.read.add((kind.KIND, key))
        return super().get(kind, key)

    def encoded(self, kind: str, key: str = "") -> bytes | None:
        self.read.add((kind, key))
        return super().encoded(kind, key)

    def keys(self, kind: type[Document]) -> list[str]:
        self.lasting = False
        return super().keys(kind)

    def snapshot(self) -> Stored:
        self.lasting = False
        return super().snapshot()


class _Memory:
    sources: list[tuple[str, str, bytes | None]] | None = None
    answer: Any = None


@lru_cache(maxsize=4096)
def _memory(*_: Hashable) -> _Memory:
    return _Memory()


def remembered(
    function: Callable[Concatenate[Table, Character, P], R],
) -> Callable[Concatenate[Table, Character, P], R]:
    """For a function that changes nothing, and is given the table's own copy of a character."""

    @wraps(function)
    def recall(table: Table, character: Character, /, *args: P.args, **kwargs: P.kwargs) -> R:
        memory = _memory(function, table.rules, character.id, *args, *kwargs.items())
        if memory.sources and all(table.encoded(k, key) == body for k, key, body in memory.sources):
            known: R = memory.answer
            return known
        watched = _Watched(table)
        watched.read.add((Character.KIND, character.id))
        answer = function(watched, character, *args, **kwargs)
        if watched.lasting:
            memory.sources = [(*source, table.encoded(*source)) for source in watched.read]
            memory.answer = answer
        return answer

    return recall
