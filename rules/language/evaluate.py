"""Works out a formula for a character at a moment."""

import operator
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from statistics import median_low

from rules.characters.pools import left
from rules.characters.privacy import OPPOSED, is_private
from rules.characters.sheet import CONDITION, Condition
from rules.characters.traits import (
    NOBODY,
    Stat,
    Trait,
    forgotten_condition,
    has_trait,
    is_adjusted,
    spellings,
    stat,
    stat_topic,
)
from rules.dice import expression
from rules.dice.evaluate import roll_expression
from rules.engine.character import Character
from rules.engine.ledger import Ledger, Term
from rules.engine.refusal import Refusal
from rules.engine.table import Table
from rules.engine.tags import Tags
from rules.engine.text import Text, fold
from rules.language.nouns import names_weapon
from rules.language.syntax.formulas import formula
from rules.language.syntax.tree import (
    WEAPON_DICE,
    Count,
    Dice,
    Formula,
    Is,
    Name,
    Number,
    Operation,
    has_dice,
)
from rules.language.vocabulary import Reading, language_of
from rules.model.effects import UNSEEN, effects_amounting_to, has_condition
from rules.model.events import Facts
from rules.model.limits import used

_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
_CHOOSERS: dict[str, Callable[[list[int]], int]] = {"min": min, "max": max, "median": median_low}
_AGAINST_THE_OTHER = ("margin", "rating", "armor")
"""Facts from which the other party's sheet could be worked out."""
PRIVATE_THIRD_PARTY = "private third party"
"""Among the facts of a witness: what they saw was done against somebody with a private sheet."""

STATE = "state"
"""The reading behind a bare `is`, besides kinds and conditions: `npc`, `down`, `in combat`."""

OF_HEALTH: dict[str, Callable[[Condition], bool]] = {
    "down": lambda now: now.is_down,
    "dead": lambda now: now.is_dead,
    "dying": lambda now: now.is_dying,
    "unconscious": lambda now: now.is_unconscious,
}
"""The words that a bare `is` takes from a character's health."""
_parse_dice = lru_cache(maxsize=1024)(expression.parse)


class RuleFault(Refusal):
    """A rule cannot be worked out, which its author has to mend. It always stops the action."""

    def __init__(self, rule: str, problem: Text, *, is_circle: bool = False) -> None:
        self.is_circle = is_circle
        super().__init__(f"The rule “{rule}” ", problem, " Nothing changed: an ST can mend it.")


@dataclass(slots=True)
class Scope:
    """All that a formula can see, and notes of what it saw."""

    table: Table
    character: Character | None
    tags: Tags = field(default_factory=Tags)
    other: Character | None = None
    facts: Facts = field(default_factory=dict)
    rule: str = ""
    """The name of the rule or figure that is being worked out."""
    kept: Mapping[str, int] = field(default_factory=dict)
    """Values from the moment at which an effect began, such as `source.Presence`."""
    veil: str = ""
    """Set once something has been read that the character's own player may not know."""
    read_sheet: bool = False
    rolled: list[Text] = field(default_factory=list)
    rolled_total: int = 0

    @property
    def is_secret(self) -> bool:
        """Whether what was read is more than everyone may see."""
        own = self.character
        return bool(self.veil or (self.read_sheet and own and is_private(self.table, own)))

    def fresh(self, rule: str = "") -> "Scope":
        """The same moment, with nothing noted yet."""
        return Scope(
            self.table,
            self.character,
            self.tags,
            self.other,
            self.facts,
            rule or self.rule,
            self.kept,
        )


class Replacing(Stat):
    """Whether a rule sets a figure with no regard to the book's formula. Any answer is a yes."""

    @property
    def topic(self) -> object:
        return replacing(self.name)


def replacing(name: str) -> object:
    return (Replacing, name)


@dataclass(frozen=True)
class Figure:
    """A named formula of a game's procedures, which `set` and `add` can change.

    A rule provides it, and the procedure reads it with `of`. As a yes or no, 0 is no.
    """

    name: str
    book: int | str
    text: str
    gives: tuple[str, ...] = ()
    """What is in hand when it is read: see `Subject`."""
    label: str = ""
    """What the book's part is called in a result's working, if not by the figure's name."""
    sees_tags: bool = False
    """It is read with a roll's tags, though it has no roll, weapon or damage in hand."""
    sees_target: bool = False
    """It can be read against another party, though it has no weapon or damage in hand."""

    @cached_property
    def _rolls_dice(self) -> bool:
        return has_dice(formula(self.book))

    def is_changed(self, table: Table) -> bool:
        """Whether any rule in force might change it."""
        return table.rules.has(stat_topic(self.name), stat_topic(self.name, last=True))

    def ledger(
        self,
        table: Table,
        character: Character | None,
        facts: Facts | None = None,
        tags: Tags | None = None,
        other: Character | None = None,
    ) -> Ledger:
        scope = Scope(table, character, tags or Tags(), other, facts or {}, self.name)
        asked = (table, character or NOBODY, self.name, scope.tags, other, scope.facts)
        # The book's dice are not rolled if a rule has a formula in their place.
        is_idle = self._rolls_dice and table.rules.ask(Replacing(*asked))
        amount = 0 if is_idle else value(formula(self.book), scope)
        book = Ledger([Term(amount, self.label or self.name, veil=scope.veil)])
        return stat(*asked, book) if self._is_touched(table, character) else book

    def on_top_of(
        self,
        book: Ledger,
        table: Table,
        character: Character | None,
        facts: Facts | None = None,
        tags: Tags | None = None,
        other: Character | None = None,
    ) -> Ledger:
        """For a procedure that has the book's part already, term by term."""
        return stat(table, character or NOBODY, self.name, tags, other, facts, book)

    def changes(
        self,
        table: Table,
        character: Character | None,
        facts: Facts | None = None,
        tags: Tags | None = None,
        other: Character | None = None,
    ) -> list[Term]:
        """What rules add to the book's value, for a procedure that shows its own working."""
        if not self.is_changed(table):
            return []
        return [t for t in self.ledger(table, character, facts, tags, other).terms[1:] if t.amount]

    def of(
        self,
        table: Table,
        character: Character | None,
        facts: Facts | None = None,
        tags: Tags | None = None,
        other: Character | None = None,
    ) -> int:
        if isinstance(self.book, int) and not self._is_touched(table, character):
            return self.book
        return self.ledger(table, character, facts, tags, other).total

    def _is_touched(self, table: Table, character: Character | None) -> bool:
        """Most figures are read often and changed by nothing, which is quick to tell."""
        return self.is_changed(table) or is_adjusted(table, character or NOBODY, self.name)


def value(node: Formula, scope: Scope, *, up: bool = False) -> int:
    """`up` is whether a division rounds up."""
    match node:
        case Number():
            return node.value
        case Name():
            return _number(node, scope)
        case Operation():
            return int(_operate(node, scope, up))
        case Is():
            return int(_is(node, scope))
        case Dice():
            return _roll(node, scope)
        case Count():
            who = _whose(node.whose, scope)
            return used(scope.table, who, count_key(node.event), node.period) if who else 0


def count_key(event: str) -> str:
    return f"event:{fold(event)}"


def _operate(node: Operation, scope: Scope, up: bool) -> int:
    name, operands = node.operator, node.operands
    up_inside = up or name == "up"
    first = value(operands[0], scope, up=up_inside)
    # `and`, `or`, `if` and `pick` roll no dice for what they do not need.
    if name in ("if", "pick"):
        position = (1 if first else 2) if name == "if" else max(1, min(first, len(operands) - 1))
        return value(operands[position], scope, up=up)
    if choose := _CHOOSERS.get(name):
        return choose([first, *(value(operand, scope, up=up) for operand in operands[1:])])
    if len(operands) == 1:
        return not first if name == "not" else -first if name == "-" else first
    if name in ("and", "or"):
        is_settled = bool(first) == (name == "or")
        return bool(first if is_settled else value(operands[1], scope, up=up))
    second = value(operands[1], scope, up=up)
    if name == "/":
        if not second:
            raise RuleFault(scope.rule, "divides by zero.")
        return -(-first // second) if up else first // second
    result = _OPERATORS[name](first, second)
    if abs(result) > expression.NUMBER_LIMIT:
        raise RuleFault(scope.rule, f"reaches a number over {expression.NUMBER_LIMIT:,}.")
    return result


def _roll(node: Dice, scope: Scope) -> int:
    if scope.table.chance is None:
        raise Refusal(f"“{scope.rule}” rolls dice of its own, so this cannot be worked out ahead.")
    if (count := value(node.count, scope)) < 1:
        return 0
    try:
        rolled = roll_expression(_parse_dice(f"{count}{node.die}"), scope.table.chance)
    except Refusal:
        raise RuleFault(scope.rule, "asks for more dice than can be rolled, or too few.") from None
    scope.rolled.append(rolled.shown)
    scope.rolled_total += rolled.total
    return rolled.total


def _whose(whose: str, scope: Scope) -> Character | None:
    if not whose:
        scope.read_sheet = True
        return scope.character
    if scope.other is not None and is_private(scope.table, scope.other):
        scope.veil = scope.veil or OPPOSED
    return scope.other


def _number(node: Name, scope: Scope) -> int:
    key = node.key
    if node.whose == "source":
        scope.veil = scope.veil or (OPPOSED if scope.kept.get("private source") else "")
        return scope.kept.get(f"source.{key}", 0)
    if not node.whose and isinstance(fact := scope.facts.get(key, scope.kept.get(key)), int):
        _whose("", scope)
        if key in _AGAINST_THE_OTHER:
            _whose("target", scope)
            scope.veil = scope.veil or OPPOSED * (PRIVATE_THIRD_PARTY in scope.facts)
        return fact
    if key == WEAPON_DICE and isinstance(dice := scope.facts.get(key), tuple):
        return sum(value(formula(written), scope) for written in dice if written)
    table, who = scope.table, _whose(node.whose, scope)
    if trait := spellings(table.rules).get(fold(node.name)):
        return _rating(trait, node.part, who, scope) if who else 0
    is_custom = node.forced and who is not None and key in map(fold, who.traits)
    if not is_custom and (figure := table.rules.provided(Figure).get(key)):
        facing = scope.character if node.whose else scope.other
        ledger = figure.ledger(table, who, scope.facts, scope.tags, facing)
        scope.veil = scope.veil or next((term.veil for term in ledger if term.veil), "")
        return ledger.total
    if who is None:
        return 0
    # A name that only some moments give, such as `rank`, is otherwise the sheet's trait.
    if not is_custom and (reading := table.rules.provided(Reading).get(key)) and reading.read:
        found = reading.read(table, who)
        return found if isinstance(found, int) else 0
    if key in listed_traits(table, who) and key not in map(fold, who.traits):
        return 1
    name = next((name for name in who.traits if fold(name) == fold(node.name)), node.name)
    return _rating(Trait(name, ""), node.part, who, scope)


def listed_traits(table: Table, character: Character) -> set[str]:
    """What a sheet only lists in a note, as it does a feat that has no built-in rule."""
    notes = (character.notes.get(label, "") for label in language_of(table.game).lists_traits)
    return {fold(item) for note in notes if note for item in re.split("[,;()]", note)} - {""}


def _rating(trait: Trait, part: str, who: Character, scope: Scope) -> int:
    table = scope.table
    if trait.role == "pool" and not has_trait(table, who, trait):
        return 0
    if trait.role == "rated" and has_condition(table, who, forgotten_condition(trait.name)):
        return 0
    if part == "sheet":
        return who.traits.get(trait.name, trait.default * trait.suits(who))
    ledger = stat(table, who, trait.name)
    if trait.hidden or any(term.veil for term in ledger):
        scope.veil = UNSEEN
    return left(table, who, trait.name) if trait.role == "pool" and not part else ledger.total


def _is(node: Is, scope: Scope) -> bool:
    table, name, word = scope.table, fold(node.name), fold(node.word)
    if name == "roll":
        return word in scope.tags
    if not node.whose and isinstance(fact := scope.facts.get(name), tuple):
        return _among(name, word, fact)
    if node.whose == "source":
        return bool(scope.kept.get(fold(str(node))))
    if (who := _whose(node.whose, scope)) is None and name != "moon":
        return False
    who = who or NOBODY
    if not name and (effects := effects_amounting_to(table, who, word)):
        scope.veil = UNSEEN if all(effect.seen_by == "sts" for effect in effects) else scope.veil
        return True
    if not name and (is_so := language_of(table.game).states.get(word)):
        return is_so(table, who)
    if not name and word in OF_HEALTH:
        # Asked for these words alone, since the figures of health may themselves ask `is`.
        health = table.rules.filled(CONDITION)
        return health is not None and OF_HEALTH[word](health(table, who))
    if reading := table.rules.provided(Reading).get(name or STATE):
        found = reading.read(table, who) if reading.read else ()
        return not isinstance(found, int) and _among(name, word, found)
    note = next((text for label, text in who.notes.items() if fold(label) == name), "")
    return word in (fold(note), *map(fold, re.split("[,;/]", note)))


def _among(name: str, word: str, words: Iterable[str]) -> bool:
    return names_weapon(word, words) if name == "weapon" else word in map(fold, words)
