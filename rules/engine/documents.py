"""A table's state: small JSON documents, decoded on demand and compared afterwards.

Stored documents outlive releases. Give every new field a default, and never change a default,
a field's name or a `KIND`: defaults are left out of what is stored.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar, TypeAlias, TypeVar

from msgspec import Struct, json

Stored: TypeAlias = Mapping[str, Mapping[str, bytes]]
"""Encoded documents by kind, then by key."""

KINDS: dict[str, type["Document"]] = {}


class Document(Struct, omit_defaults=True):
    """A stored record. `KIND` names its type in the database."""

    KIND: ClassVar[str]
    UNDOABLE: ClassVar[bool] = True

    def __init_subclass__(cls) -> None:
        if "KIND" in vars(cls) and KINDS.setdefault(cls.KIND, cls) is not cls:
            raise TypeError(f"two documents are both of kind {cls.KIND!r}")


class Part(Document):
    """A document that belongs to a character: keyed by its id, and deleted with it."""

    PORTABLE: ClassVar[bool] = False
    """Whether it is part of the sheet, and so goes along in copies and exports."""


class Change(Struct, frozen=True):
    """One document before and after an action; `None` where it does not exist."""

    kind: str
    key: str
    before: bytes | None
    after: bytes | None


class StoredChange(Struct, frozen=True, array_like=True):
    """A `Change` as it is written into JSON. As text, one emoji makes it four times as large."""

    kind: str
    key: str
    before: str | None
    after: str | None

    @classmethod
    def of(cls, change: Change) -> "StoredChange":
        before, after = (body.decode() if body else None for body in (change.before, change.after))
        return cls(change.kind, change.key, before, after)

    def change(self) -> Change:
        before, after = (body.encode() if body else None for body in (self.before, self.after))
        return Change(self.kind, self.key, before, after)


D = TypeVar("D", bound=Document)


class Documents:
    """A working copy. Mutate what it hands out; what was stored is never touched."""

    def __init__(self, stored: Stored) -> None:
        self._stored = stored
        self._open: dict[str, dict[str, Any]] = defaultdict(dict)
        """Each is a document, `None` if it was dropped, or bytes that are yet to be decoded."""

    def get(self, kind: type[D], key: str = "") -> D | None:
        opened = self._open[kind.KIND]
        found: Any = opened[key] if key in opened else self._stored.get(kind.KIND, {}).get(key)
        if type(found) is bytes:
            found = opened[key] = json.decode(found, type=kind)
        document: D | None = found
        return document

    def some(self, kind: type[D], keys: Iterable[str]) -> list[D]:
        """Those of these that exist."""
        opened = self._open[kind.KIND]
        return [
            found
            for key in keys
            if isinstance(found := opened.get(key), kind) or (found := self.get(kind, key))
        ]

    def one(self, kind: type[D], key: str = "") -> D:
        """The document, or a blank one. A document left blank is not stored."""
        document = self.get(kind, key)
        return self.put(kind(), key) if document is None else document

    def put(self, document: D, key: str = "") -> D:
        self._open[document.KIND][key] = document
        return document

    def drop(self, kind: type[Document], key: str = "") -> None:
        self._open[kind.KIND][key] = None

    def keys(self, kind: type[Document]) -> list[str]:
        """In order, so that nothing depends on how the documents were loaded."""
        opened = self._open.get(kind.KIND, {})
        keys = self._stored.get(kind.KIND, {}).keys() | opened.keys()
        return sorted(key for key in keys if opened.get(key, True) is not None)

    def all(self, kind: type[D]) -> list[D]:
        return [self.one(kind, key) for key in self.keys(kind)]

    def scan(self, kind: type[D]) -> Iterator[D]:
        """A copy of each, only to read. Unlike `all`, it leaves none decoded in memory."""
        for key in self.keys(kind):
            yield json.decode(self.encoded(kind.KIND, key) or b"{}", type=kind)

    def encoded(self, kind: str, key: str = "") -> bytes | None:
        """The document as it would be stored now."""
        opened = self._open.get(kind, {})
        if key not in opened:
            return self._stored.get(kind, {}).get(key)
        body = found if type(found := opened[key]) is bytes else json.encode(found)
        return None if body in (b"null", b"{}") else body

    def holds(self, kind: str, key: str, body: bytes | None) -> bool:
        """Whether a document is as `body` has it, however that was once encoded."""
        now = self.encoded(kind, key)
        if now is None or body is None:
            return now is None and body is None
        return json.decode(now, type=KINDS[kind]) == json.decode(body, type=KINDS[kind])

    def restore(self, kind: str, key: str, body: bytes | None) -> None:
        """Replace a document with an encoded one, which is decoded only if it is used."""
        self._open[kind][key] = body

    def changes(self) -> list[Change]:
        found = []
        for kind, opened in self._open.items():
            for key in opened:
                before, after = self._stored.get(kind, {}).get(key), self.encoded(kind, key)
                if before != after and not self.holds(kind, key, before):
                    found.append(Change(kind, key, before, after))
        return found

    def snapshot(self) -> Stored:
        return applied(self._stored, self.changes())


def applied(stored: Stored, changes: list[Change]) -> Stored:
    """A new state with the changes made. It shares the kinds that did not change."""
    touched = {kind: dict(stored.get(kind, {})) for kind in {change.kind for change in changes}}
    for change in changes:
        if change.after is None:
            touched[change.kind].pop(change.key, None)
        else:
            touched[change.kind][change.key] = change.after
    return {**stored, **touched}
