"""Keeps rules that set each other off from running without end."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from rules.engine.table import Table
from rules.language.run.state import Run

CHAIN_DEPTH = 6
CHAIN_LIMIT = 200


@dataclass(frozen=True)
class _Chain:
    """The rules that have set each other off."""

    above: tuple[str, ...] = ()
    fired: set[tuple[Table, str, str]] | None = field(default=None)
    """Shared from the first trigger down. A rehearsal has a table, and so entries, of its own."""


_chain: ContextVar[_Chain | None] = ContextVar("chain", default=None)


def _mark(run: Run) -> tuple[Table, str, str]:
    return (run.ctx.table, run.data.rule.id, run.character.id)


def may_run(run: Run) -> bool:
    """Each rule runs once in a chain, and a chain is only so deep and so long."""
    chain = _chain.get() or _Chain()
    fired = chain.fired or set()
    has_room = len(chain.above) < CHAIN_DEPTH and len(fired) < CHAIN_LIMIT
    return has_room and run.data.rule.id not in chain.above and _mark(run) not in fired


@contextmanager
def in_chain(run: Run) -> Iterator[None]:
    chain = _chain.get() or _Chain()
    # What a used rule does to each of its targets starts a chain of its own.
    fired = set() if chain.fired is None and not run.is_chosen else chain.fired
    if fired is not None:
        fired.add(_mark(run))
    token = _chain.set(_Chain((*chain.above, run.data.rule.id), fired))
    try:
        yield
    finally:
        _chain.reset(token)
