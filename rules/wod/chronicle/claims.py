"""What can be had once a session or once a month, with the date on which it was."""

from datetime import date
from typing import ClassVar

from msgspec import Struct

from rules.engine.context import Context
from rules.engine.documents import Document
from rules.engine.table import Table
from rules.engine.text import code
from rules.time.clock import Clock
from rules.time.periods import Period
from rules.wod.werewolves.calendar import spoken, today


class Claim(Struct, frozen=True, array_like=True):
    number: int
    """Of the session or month."""
    day: date


class Claims(Document):
    """Keyed by whoever the limit is on: a player's id or a character's."""

    KIND: ClassVar[str] = "claims"

    latest: dict[str, Claim] = {}


def current(table: Table, period: Period) -> int:
    return table.one(Clock).current(period)


def claimed(table: Table, holder: str, key: str, number: int) -> date | None:
    """When this was had in that session or month, if it was."""
    latest = table.one(Claims, holder).latest.get(key)
    return latest.day if latest and latest.number == number else None


def record(table: Table, holder: str, key: str, number: int) -> None:
    table.one(Claims, holder).latest[key] = Claim(number, today(table))


def claim(ctx: Context, holder: str, key: str, period: Period, already: str) -> None:
    """Have it now, or refuse with `already` and the date: `Mara already bought a dot`."""
    number = current(ctx.table, period)
    if day := claimed(ctx.table, holder, key, number):
        ctx.limit(
            f"{already} this {period}, on {spoken(day)}. An ST starts the next {period} with ",
            code(f"/st clock next:{period}"),
            ".",
        )
    record(ctx.table, holder, key, number)
