"""`Dice`: one throw of like dice, with its rerolls, explosions, keeps and counted successes."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.engine.chance import Chance
from rules.engine.text import FaceStyle, Mark, Span, Text, bold, joined, numeral, spans, strike

_FACES_SHOWN = 60
_MOST_AGAIN = 100
"""A preview's dice always show the same face, so throwing again has to stop somewhere."""


@dataclass(frozen=True)
class Faces:
    """The faces that compare so with a number. The sign is `=`, `<=` or `>=`."""

    sign: str
    number: int

    @classmethod
    def compared(cls, sign: str, number: int) -> "Faces":
        """As in arithmetic, where `>3` leaves out the 3."""
        step = {">": 1, "<": -1}.get(sign, 0)
        return cls(f"{sign}=" if step else sign.replace("==", "="), number + step)

    def __contains__(self, face: int) -> bool:
        return face == self.number or self.sign == ("<=" if face < self.number else ">=")

    def __str__(self) -> str:
        return f"{self.sign}{self.number}".removeprefix("=")

    @property
    def in_words(self) -> str:
        return f"{self.number}{ {'=': '', '<=': ' or less', '>=': ' or more'}[self.sign] }"

    def how_many(self, sides: int) -> int:
        """Of a die's faces."""
        wanted = {"=": 0 < self.number <= sides, "<=": self.number, ">=": sides - self.number + 1}
        return max(0, min(sides, wanted[self.sign]))


@dataclass(frozen=True)
class Again:
    """Faces on which a die is thrown again."""

    faces: Faces
    once: bool = False

    @property
    def most(self) -> int:
        return 1 if self.once else _MOST_AGAIN


@dataclass(frozen=True)
class Dice:
    """The fields are in the order in which they take effect."""

    count: int
    sides: int
    fudge: bool = False
    reroll: Again | None = None
    explode: Again | None = None
    compound: bool = False
    """Whether an explosion adds to the die that exploded, rather than being a die of its own."""
    penetrates: bool = False
    """Whether each explosion is worth 1 less."""
    least: int | None = None
    most: int | None = None
    keep: int | None = None
    drop: int | None = None
    highest: bool = True
    """Which dice are left by `keep` or `drop`."""
    success: Faces | None = None
    failure: Faces | None = None
    """Cancels a success. Where successes are not counted, it is what is counted."""
    order: str = ""
    """`sa` or `sd`, to show the dice ascending or descending."""

    def __str__(self) -> str:
        return f"{self.count}d{'F' if self.fudge else self.sides}{self.modifiers}"

    @property
    def modifiers(self) -> str:
        text = ""
        if self.reroll:
            text += f"{'ro' if self.reroll.once else 'rr'}{self.reroll.faces}"
        if self.explode:
            is_usual = self.explode.faces == Faces("=", self.sides) and not self.counted
            text += self._explosion + ("" if is_usual else str(self.explode.faces))
        text += f"mi{self.least}" * (self.least is not None)
        text += f"ma{self.most}" * (self.most is not None)
        text += f"k{'h' if self.highest else 'l'}{self.keep}" * (self.keep is not None)
        text += f"d{'l' if self.highest else 'h'}{self.drop}" * (self.drop is not None)
        if self.success:
            text += f"{self.success.sign}{self.success.number}"
        if self.failure:
            text += f"{'f' if self.success else 'cf'}{self.failure}"
        return text + self.order

    @property
    def counted(self) -> Faces | None:
        """The faces that are counted, if the dice are not added up."""
        return self.success or self.failure

    @property
    def _explosion(self) -> str:
        if self.penetrates:
            return "!p"
        if self.explode and self.explode.once:
            return "xo"
        if self.drops_dice:
            return "!" if self.compound else "x" + "=" * self._explodes_on_another_face
        return "!!" if self.compound and self.counted else "!"

    @property
    def _explodes_on_another_face(self) -> bool:
        faces = self.explode.faces if self.explode else None
        return bool(faces and faces.sign == "=" and (faces.number != self.sides or self.success))

    @property
    def drops_dice(self) -> bool:
        """Whether only some of the dice count."""
        return self.keep is not None or self.drop is not None

    def kept(self, thrown: int) -> int:
        return self.keep or thrown - (self.drop or 0)

    def positions_kept(self, values: list[int]) -> set[int]:
        ranked = sorted(range(len(values)), key=values.__getitem__, reverse=self.highest)
        return set(ranked[: self.kept(len(values))])

    def bounded(self, face: int) -> int:
        face = face if self.least is None else max(face, self.least)
        return face if self.most is None else min(face, self.most)

    def worth(self, value: int) -> int:
        """What a kept die adds to the total."""
        if self.success is None:
            return value if self.failure is None else value in self.failure
        return (value in self.success) - (self.failure is not None and value in self.failure)

    def readings(self) -> Iterator[str]:
        """In words, whatever dice bots spell differently."""
        if self.reroll:
            how = "once" if self.reroll.once else "until it is something else"
            yield f"A die showing {self.reroll.faces.in_words} is rerolled {how}."
        if (explode := self.explode) and (self != self.plainly_exploding or explode.once):
            what = "is thrown again and added up" if self.compound else "adds another die"
            what += " less 1" * self.penetrates
            how = "once" if explode.once else "as often as it comes"
            yield f"A die showing {explode.faces.in_words} {what}, {how}."
        if self.success:
            cancels = f", and each {self.failure.in_words} cancels one" if self.failure else ""
            yield f"Each {self.success.in_words} is a success{cancels}."
        elif self.failure:
            yield f"Each {self.failure.in_words} is a failure."

    @property
    def plainly_exploding(self) -> "Dice":
        """These dice as `3d6!` would have them."""
        return Dice(self.count, self.sides, explode=Again(Faces("=", self.sides)), compound=True)


@dataclass(frozen=True)
class Rolled:
    total: int
    shown: list[Span]
    """The expression with each throw's faces: `2d6 (4, 1) + 3`."""
    faces: list[tuple[int, int]] = field(default_factory=list)
    """Each numbered die's sides and face."""
    parts: dict[str, int] = field(default_factory=dict)
    """The total by label, where labels divide all of it: 7 fire and 2 cold."""


@dataclass
class _Die:
    faces: list[int]
    """More than one if it compounds."""
    rerolled: list[int] = field(default_factory=list)


def throw(dice: Dice, chance: Chance) -> Rolled:
    thrown = _thrown(dice, chance)
    values = [
        sum(map(dice.bounded, die.faces)) - dice.penetrates * (len(die.faces) - 1) for die in thrown
    ]
    kept = dice.positions_kept(values)
    shown: list[Text] = []
    order = list(range(len(thrown)))
    if dice.order:
        order.sort(key=values.__getitem__, reverse=dice.order == "sd")
    for at in order[:_FACES_SHOWN]:
        die = thrown[at]
        good = values[at] in dice.counted if dice.counted else die.faces[0] == dice.sides
        replaced = [*die.rerolled, *(old for old in die.faces if dice.bounded(old) != old)]
        mark: Mark = "dropped" if at not in kept else "hit" if good else "plain"
        if mark == "hit" and _added_a_die(dice, die, at):
            mark = "again"
        earlier: Text = [[_face(dice, old, "dropped"), "→"] for old in replaced]
        shown.append([earlier, _chain(dice, [*map(dice.bounded, die.faces)], mark)])
    if len(thrown) > _FACES_SHOWN:
        shown.append(f"and {len(thrown) - _FACES_SHOWN} more")
    faces = [(dice.sides, face) for die in thrown for face in (*die.rerolled, *die.faces)]
    return Rolled(
        sum(dice.worth(values[at]) for at in kept),
        spans([f"{dice} (", joined(shown, ", "), ")"]),
        [] if dice.fudge else faces,
    )


def _added_a_die(dice: Dice, die: _Die, position: int) -> bool:
    if dice.explode is None or dice.compound or (dice.explode.once and position >= dice.count):
        return False
    return die.faces[0] in dice.explode.faces


def _face(dice: Dice, number: int, mark: Mark) -> Span:
    return Span(
        numeral(number), FaceStyle("fudge" if dice.fudge else f"d{dice.sides}", number, mark)
    )


def _chain(dice: Dice, numbers: list[int], mark: Mark) -> Text:
    """The faces of one die that compounds: `6→6→2`."""
    arrow = {"hit": bold, "dropped": strike}.get(mark, Span)("→")
    exploded = [
        [_face(dice, one, "again" if mark == "hit" else mark), arrow] for one in numbers[:-1]
    ]
    return [exploded, _face(dice, numbers[-1], mark)]


def _thrown(dice: Dice, chance: Chance) -> list[_Die]:
    """In waves, as at a table: all the dice, then all the rerolls, then all the explosions."""
    thrown = [_Die([chance.die(dice.sides) - 2 * dice.fudge]) for _ in range(dice.count)]
    if reroll := dice.reroll:
        wave = thrown
        for _ in range(reroll.most):
            wave = [die for die in wave if die.faces[0] in reroll.faces]
            for die in wave:
                die.rerolled.append(die.faces[0])
                die.faces = [chance.die(dice.sides)]
    if explode := dice.explode:
        wave = thrown
        for _ in range(explode.most):
            wave = [die for die in wave if die.faces[-1] in explode.faces]
            for die in wave:
                die.faces.append(chance.die(dice.sides))
    if dice.compound:
        return thrown
    return [
        _Die([face], [] if at else die.rerolled)
        for die in thrown
        for at, face in enumerate(die.faces)
    ]
