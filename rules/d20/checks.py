"""One roll of a d20, with the hooks through which rules shape it."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from rules.characters.privacy import is_private, say_about, working
from rules.d20.traits import bonus, tags_of
from rules.dice.expression import Dice
from rules.dice.roll import DiceRolled
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.hooks import Question
from rules.engine.ledger import Ledger, Term
from rules.engine.messages import Line
from rules.engine.table import Table
from rules.engine.tags import Tags
from rules.engine.text import FaceStyle, fold, numeral
from rules.language.evaluate import Figure
from rules.language.vocabulary import Subject
from rules.model.effects import consume_one_roll_effects
from rules.model.events import Facts, RollInHand, Verdict, rolled

SIDES = 20
_MOST_DICE, _MOST_SIDES = 10, 100

_ROLLED: tuple[Subject, ...] = ("roll", "weapon")
DICE = Figure("Check dice", 1, "How many dice a check, a save or an attack adds up.", ("weapon",))
DIE_SIDES = Figure("Check sides", SIDES, "How many sides each die of a check has.", ("weapon",))
ADVANTAGE = Figure(
    "Advantage", 0, "Above 0 the better of two rolls counts, and below 0 the worse.", ("weapon",)
)
DIE_VALUE = Figure("Die value", "natural", "What the d20 counts as in the total.", _ROLLED)
SURE_SUCCESS = Figure(
    "Automatic success",
    "natural = 20 and (roll is attack or roll is save or roll is stabilizing)",
    "Whether a roll succeeds whatever its total.",
    _ROLLED,
)
SURE_FAILURE = Figure(
    "Automatic failure",
    "natural = 1 and (roll is attack or roll is save)",
    "Whether a roll fails whatever its total.",
    _ROLLED,
)
FUMBLE = Figure("Fumble", "natural = 1", "Whether a failure is a fumble.", _ROLLED)
EXCEPTIONAL = Figure(
    "Exceptional success", "natural = 20", "Whether a success is exceptional.", _ROLLED
)
FIGURES = (DICE, DIE_SIDES, ADVANTAGE, DIE_VALUE, SURE_SUCCESS, SURE_FAILURE, FUMBLE, EXCEPTIONAL)


@dataclass
class Check(Question[Term]):
    """A d20 before it is thrown. Rules add to its bonus by answering it.

    Its tags are its traits, and of `attack` (with `melee` or `ranged`), `save`, `skill`,
    `ability` and `turning` those that fit. Nothing adds to one that is `unmodified`.
    """

    table: Table
    character: Character | None
    target: Character | None = None
    tags: Tags = field(default_factory=Tags)
    bonus: Ledger = field(default_factory=Ledger)
    weapon: Facts = field(default_factory=dict)
    """What is known of an attack's weapon."""

    @property
    def facts(self) -> Facts:
        # An attack has its weapon's name among its tags.
        return self.weapon or ({"weapon": tuple(self.tags)} if self.tags.has("attack") else {})

    def figure(self, figure: Figure, facts: Facts | None = None) -> int:
        facts = self.facts | (facts or {})
        return figure.of(self.table, self.character, facts, self.tags, self.target)

    @cached_property
    def dice(self) -> Dice:
        """The d20, or what a table rolls in its place."""
        number, sides = self.figure(DICE), self.figure(DIE_SIDES)
        return Dice(max(1, min(number, _MOST_DICE)), max(2, min(sides, _MOST_SIDES)))

    def edge(self, typed: bool | None = None) -> int:
        """1 if the higher of two rolls counts, -1 if the lower. One of each cancels out."""
        ruled = max(-1, min(self.figure(ADVANTAGE), 1))
        return max(-1, min(ruled + {True: 1, False: -1, None: 0}[typed], 1))

    def add_trait(self, name: str, sign: int = 1) -> "Check":
        """Add one of the roller's traits. One that is taken away gives no tags."""
        assert self.character is not None
        if sign > 0:
            self.tags.add(fold(name), *tags_of(self.table, name))
        terms = bonus(self.table, self.character, name, self.tags, self.target)
        self.bonus.extend(terms if sign > 0 else terms.negated())
        return self

    def built(self) -> "Check":
        """Take in what rules and effects add. Call it once."""
        if not self.tags.has("unmodified"):
            self.bonus.extend(self.table.rules.ledger(self))
        self.bonus.stack()
        return self


@dataclass(frozen=True)
class Outcome(RollInHand):
    check: Check
    natural: int
    dc: int | None = None
    changes: tuple[Term, ...] = ()
    """What rules have added since the die fell."""
    ruled: Verdict | None = None
    """How a rule has it count, whatever the total."""
    worth: tuple[Term, ...] = ()
    """What rules make of the die itself."""
    damage_rolls: int = 1

    @classmethod
    def of(cls, check: Check, natural: int, dc: int | None = None) -> Self:
        """Dice that have fallen, at the value that the table gives them."""
        plain = cls(check, natural, dc)
        facts = {**check.facts, **plain.numbers}
        worth = DIE_VALUE.changes(check.table, check.character, facts, check.tags, check.target)
        return replace(plain, worth=tuple(worth)) if worth else plain

    @property
    def ledger(self) -> Ledger:
        die = Term(self.natural, f"{{}} on {dice_name(self.check.dice)}")
        return Ledger([die, *self.worth, *self.check.bonus, *self.changes])

    @property
    def total(self) -> int:
        return self.ledger.total

    @cached_property
    def automatic(self) -> bool | None:
        """Whether it succeeds, where the total has no say."""
        numbers: Facts = {**self.numbers}
        if self.check.figure(SURE_FAILURE, numbers):
            return False
        return True if self.check.figure(SURE_SUCCESS, numbers) else None

    def meets(self, target: int) -> bool:
        if self.ruled:
            return self.ruled in ("success", "exceptional")
        return self.total >= target if self.automatic is None else self.automatic

    @cached_property
    def verdict(self) -> Verdict | None:
        if self.ruled or self.dc is None:
            return self.ruled
        numbers: Facts = {**self.numbers}
        if self.meets(self.dc):
            return "exceptional" if self.check.figure(EXCEPTIONAL, numbers) else "success"
        return "botch" if self.check.figure(FUMBLE, numbers) else "failure"

    @property
    def attack(self) -> tuple[Tags, Facts] | None:
        tags = self.check.tags
        return (tags, self.in_hand) if tags.has("attack") and self.dc is not None else None

    @property
    def word(self) -> str:
        if not self.attack:
            return super().word
        hit = "critical hit" if self.damage_rolls > 1 else "hit"
        return hit if self.meets(self.dc or 0) else "miss"

    @property
    def in_hand(self) -> Facts:
        return self.check.facts | self.facts

    @property
    def numbers(self) -> dict[str, int]:
        total, dc = self.total, self.dc or 0
        return {"natural": self.natural, "total": total, "rating": dc, "margin": total - dc}

    @property
    def rank(self) -> tuple[int, ...]:
        return (self.total,)

    def rerolled(self, ctx: Context) -> Self:
        return replace(self.of(self.check, thrown(ctx, self.check), self.dc), changes=self.changes)

    def with_total(self, total: int, why: str) -> Self:
        return replace(self, changes=(*self.changes, Term(total - self.total, why)))

    def with_verdict(self, verdict: Verdict, why: str) -> Self:
        return replace(self, ruled=verdict)

    def __str__(self) -> str:
        return f"{self.natural} on {dice_name(self.check.dice)}"

    def working(self, label: str) -> Line:
        """With no label it follows a line that gives the total, which it does not repeat alone."""
        total, dice = f"{label} {numeral(self.total)}".lstrip(), self.check.dice
        face = FaceStyle(f"d{dice.sides}", self.natural) if dice.count == 1 else None
        line = working(self.check.table, self.check.character, total, self.ledger, face=face)
        if (
            not label
            and self.check.character
            and is_private(self.check.table, self.check.character)
        ):
            line.text = []
        return line


def dice_name(dice: Dice) -> str:
    return f"the d{dice.sides}" if dice.count == 1 else str(dice)


def _natural_roll(ctx: Context, character: Character | None, dice: Dice) -> int:
    faces = [(dice.sides, ctx.chance.die(dice.sides)) for _ in range(dice.count)]
    ctx.record(DiceRolled(faces, ctx.player_of(character)))
    return sum(face for _, face in faces)


def throw(ctx: Context, check: Check, dc: int | None = None) -> Outcome:
    """Roll a check that has been built. It can be thrown again, as a threat is confirmed."""
    return judged(ctx, Outcome.of(check, fall(ctx, check), dc))


def fall(ctx: Context, check: Check, advantage: bool | None = None) -> int:
    """The die alone, which uses up what lasts for one roll."""
    natural = thrown(ctx, check, advantage)
    if check.character is not None and not check.tags.has("unmodified"):
        consume_one_roll_effects(ctx.table, check.character, check.tags)
    return natural


def thrown(ctx: Context, check: Check, advantage: bool | None = None) -> int:
    character, first = check.character, _natural_roll(ctx, check.character, check.dice)
    if not (edge := check.edge(advantage)):
        return first
    both = first, _natural_roll(ctx, character, check.dice)
    said = f"The {'higher' if edge > 0 else 'lower'} of {both[0]} and {both[1]} counts."
    if character is None:
        ctx.result.note(said)
    else:
        say_about(ctx, character, said, style="note")
    return max(both) if edge > 0 else min(both)


def judged(ctx: Context, outcome: Outcome) -> Outcome:
    """The outcome as the rules that react to a roll leave it."""
    check = outcome.check
    return rolled(ctx, check.character, check.target, check.tags, outcome, check.facts)


def roll_trait(
    ctx: Context,
    character: Character,
    name: str,
    *tags: str,
    extra: Term | None = None,
    dc: int | None = None,
) -> Outcome:
    """A save or a skill that a rule calls for."""
    check = Check(ctx.table, character, tags=Tags(tags)).add_trait(name)
    if extra is not None:
        check.bonus.add(extra.amount, extra.label)
    return throw(ctx, check.built(), dc)
