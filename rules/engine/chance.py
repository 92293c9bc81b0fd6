"""The interface to random dice and cards. Rules are handed one and never make their own."""

from collections.abc import Sequence
from typing import Protocol


class Chance(Protocol):
    """A source of die faces and card draws."""

    def die(self, sides: int) -> int:
        """A face from 1 to `sides`."""

    def card(self, ranks: Sequence[int]) -> int:
        """The position of the card drawn from a pile whose cards have these ranks."""


class RecordedChance:
    """Keeps every face and rank that comes up, for the journal."""

    def __init__(self, source: Chance) -> None:
        self.source = source
        self.seen: list[int] = []

    def die(self, sides: int) -> int:
        self.seen.append(self.source.die(sides))
        return self.seen[-1]

    def card(self, ranks: Sequence[int]) -> int:
        position = self.source.card(ranks)
        self.seen.append(ranks[position])
        return position


class Unrolled(Exception):
    """A preview has come to a die or a card, and can tell no more of the step in hand."""


class NoChance:
    """For previews, which say only what holds whatever the dice."""

    was_asked = False

    def die(self, sides: int) -> int:
        self.was_asked = True
        raise Unrolled

    def card(self, ranks: Sequence[int]) -> int:
        return self.die(len(ranks))


class AverageChance:
    """Fixed average results for rehearsals, which must neither use nor foretell real dice."""

    def die(self, sides: int) -> int:
        return (sides + 1) // 2

    def card(self, ranks: Sequence[int]) -> int:
        return 0
