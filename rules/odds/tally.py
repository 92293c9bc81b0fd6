"""Keeping count of plain dice, for `/stats`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import ClassVar

from rules.engine.chance import Chance
from rules.engine.character import Character
from rules.engine.context import Context, Fact


class DiceRolled(Fact):
    KIND: ClassVar[str] = "dice"

    sides: int
    faces: list[int]
    player: int | None = None
    """The owner of the character who rolled, or the roller if there was none."""


class _Watched:
    def __init__(self, source: Chance) -> None:
        self._source = source
        self.faces: dict[int, list[int]] = {}

    def die(self, sides: int) -> int:
        face = self._source.die(sides)
        self.faces.setdefault(sides, []).append(face)
        return face

    def card(self, ranks: Sequence[int]) -> int:
        return self._source.card(ranks)


@contextmanager
def tallied(ctx: Context, character: Character | None) -> Iterator[Chance]:
    """Chance whose dice count in `/stats`. Use it only for faces that the result shows to all."""
    watched = _Watched(ctx.chance)
    yield watched
    player = character.owner if character else ctx.caller.user
    for sides, faces in watched.faces.items():
        ctx.record(DiceRolled(sides, faces, player))
