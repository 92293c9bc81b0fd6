"""Parses general dice expressions, such as `4d6kh3 + 2`, into a tree."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from rules.dice.labels import BRACKETED, EDGE, HOW_TO_MODIFY, bare_label, masked
from rules.dice.modifiers import DICE, read_selection, read_throw
from rules.dice.throw import Dice as Dice
from rules.dice.throw import Faces
from rules.engine.refusal import Refusal
from rules.engine.text import MINUS, fold, quoted

LENGTH_LIMIT = 500
DEPTH_LIMIT = 20
DICE_LIMIT = 1000
NUMBER_LIMIT = 1_000_000
_LONGEST_NAME = 6

_HAS_DICE = re.compile(rf"(?<![\w.]){DICE}")
_SIGN = re.compile(r" ?(//|[-+*/()×÷{},]|x(?![^\W\d]))")
_NUMBER = re.compile(r"\d+")
_WORDS = r"[^\W\d]+(?:[ '](?!x ?\d)[^\W\d]+)*(?![\w'])"
_NAME = re.compile(_WORDS)
_BARE_LABEL = re.compile(rf" (?!x\b)({_WORDS})(?:[!?.]+$)?| ?\(({_WORDS})\)")
_LABEL = re.compile(rf" ?{BRACKETED.pattern}")
_X_FACE = re.compile(r"x(\d+)(?![\dd])")
_SIGNS = {"*": "×", "x": "×", "/": "÷", "//": "÷", "-": MINUS}
_DECIMAL = re.compile(r" ?(\d{0,3}\.\d{1,3})(?![\w.])")
_FUNCTION = re.compile(r"(floor|ceil|round|max|min) ?\(")
_CAPPED_EXPLOSION = re.compile(r"\dx\d+[<>=]")
"""Foundry's `6d10x2>=9`, which is no product."""
_COMPARISON = re.compile(r" ?([<>]=?|==?) ?(\d+)$")


@dataclass(frozen=True)
class Number:
    value: int
    label: str = ""


@dataclass(frozen=True)
class Labeled:
    """An operand and the words after it: `2d6[fire]`."""

    operand: "Expression"
    label: str


@dataclass(frozen=True)
class Chain:
    """Operands of one precedence, each with the sign before it; the first's may be empty."""

    links: tuple[tuple[str, "Expression"], ...]
    bracketed: bool = False
    rounding: str = ""
    """`floor`, `ceil` or `round`, if it was typed around a division."""


@dataclass(frozen=True)
class Group:
    """Totals that are kept or counted as a throw's dice are: `{1d8, 1d6}kh1`, `2d6+3>=10`."""

    members: tuple["Expression", ...]
    selection: Dice
    """A die for each member, of which only the keep and the count are used."""


Expression: TypeAlias = Number | Dice | Labeled | Chain | Group
Names: TypeAlias = Callable[[str], Number]


def has_dice(text: str) -> bool:
    return _HAS_DICE.search(masked(fold(text))) is not None


def walk(expression: Expression) -> Iterator[Expression]:
    """The expression and everything inside it."""
    yield expression
    if isinstance(expression, Labeled):
        yield from walk(expression.operand)
    elif isinstance(expression, Chain):
        for _, operand in expression.links:
            yield from walk(operand)
    elif isinstance(expression, Group):
        for member in expression.members:
            yield from walk(member)


def throws(expression: Expression) -> list[Dice]:
    return [part for part in walk(expression) if isinstance(part, Dice)]


def has_names(expression: Expression) -> bool:
    return any(isinstance(part, Number) and part.label for part in walk(expression))


def unit(expression: Expression, total: int = 0) -> str:
    """`successes` or `failures` if that is what all the dice count, else nothing."""
    while isinstance(expression, Labeled):
        expression = expression.operand
    counting = throws(expression)
    if isinstance(expression, Group) and expression.selection.counted:
        counting = [expression.selection]
    units = {
        ("success", "successes")
        if dice.success
        else ("failure", "failures")
        if dice.failure
        else ()
        for dice in counting
    }
    forms = units.pop() if len(units) == 1 else ()
    return forms[total != 1] if forms else ""


def check_size(text: str) -> None:
    depth = 0
    for letter in text:
        depth += (letter in "({") - (letter in ")}")
        if depth > DEPTH_LIMIT:
            raise Refusal(f"Those brackets nest too deeply; the limit is {DEPTH_LIMIT}.")
    if len(text) > LENGTH_LIMIT:
        raise Refusal(f"That roll has {len(text):,} characters; the limit is {LENGTH_LIMIT}.")


def whole_number(digits: str) -> int:
    if int(digits) > NUMBER_LIMIT:
        raise Refusal(f"{quoted(digits)} is too large; the limit is {NUMBER_LIMIT:,}.")
    return int(digits)


def parse(text: str, names: Names | None = None) -> Expression:
    """`names` gives the value of a word, such as a trait; without it, bare words are refused."""
    check_size(text)
    return _Parser(fold(text).replace("_", " ").strip(), names).whole()


def take_edge(text: str) -> tuple[str, bool | None]:
    """Folded text without its `adv` or `dis`, and whether the higher die is kept."""
    found = list(EDGE.finditer(masked(text)))
    if len(found) > 1:
        raise Refusal("Say adv or dis once. If they cancel out, leave both out.")
    if not found:
        return text, None
    rest = f"{text[: found[0].start()]} {text[found[0].end() :]}"
    return " ".join(rest.split()), bool(found[0][1])


class _Parser:
    def __init__(self, text: str, names: Names | None) -> None:
        self._text, self._edge = take_edge(" ".join(text.split()))
        self._names, self._at, self._dice = names, 0, 0

    def whole(self) -> Expression:
        expression = self._sum()
        if not _CAPPED_EXPLOSION.search(self._text) and (compared := self._match(_COMPARISON)):
            faces = Faces.compared(compared[1], whole_number(compared[2]))
            expression = Group((expression,), Dice(1, 1, success=faces))
        if self._at < len(self._text):
            raise self._stuck()
        if self._edge is not None:
            raise Refusal("adv and dis are for one d20. For other dice, write 2d8kh1 or 3d6kl2.")
        if (dice := throws(expression)) and dice[-1].success and not dice[0].counted:
            raise Refusal(
                "That adds some dice up and counts others. To compare the total, put it in "
                "brackets: (2d6+1d8)>=7."
            )
        return expression

    def _sum(self) -> Expression:
        return self._chain(f"+{MINUS}", self._product, self._take(f"+{MINUS}").strip("+"))

    def _product(self) -> Expression:
        return self._chain("×÷", self._operand, "")

    def _chain(self, signs: str, operand: Callable[[], Expression], sign: str) -> Expression:
        links = [(sign, operand())]
        while sign := self._take(signs):
            if sign == "+" and self._take(MINUS):
                sign = MINUS
            if sign == "×" and (decimal := self._match(_DECIMAL)):
                above, below = Fraction(decimal[1]).as_integer_ratio()
                links += [("×", Number(above)), ("÷", Number(below))]
            else:
                links.append((sign, operand()))
        return Chain(tuple(links)) if len(links) > 1 or links[0][0] else links[0][1]

    def _operand(self) -> Expression:
        operand, labels = self._unlabeled(), []
        while label := self._match(_LABEL) or (self._names and self._match(_BARE_LABEL)):
            words = label[label.lastindex or 0].strip()
            labels.append(words if label.re is _LABEL else bare_label(words))
        return Labeled(operand, ", ".join(labels)) if any(labels) else operand

    def _unlabeled(self) -> Expression:
        self._at += self._text.startswith(" ", self._at)
        if self._take("{"):
            return self._group(self._members("}"))
        if self._take("("):
            members = self._members(")")
            return self._group(members) if members[1:] else Chain((("", members[0]),), True)
        if function := self._match(_FUNCTION):
            return _called(function[1], self._members(")"))
        if read := read_throw(self._text, self._at):
            dice, self._at = read
            return self._throw(dice)
        if number := self._match(_NUMBER):
            return Number(whole_number(number[0]))
        name = _NAME.match(self._text, self._at)
        if name is None or self._names is None or self._text.startswith("(", name.end()):
            raise self._stuck()
        return self._named(self._names, name[0].split()[:_LONGEST_NAME])

    def _members(self, closing: str) -> tuple[Expression, ...]:
        members = [self._sum()]
        while self._take(","):
            members.append(self._sum())
        if self._take(closing):
            return tuple(members)
        if self._at < len(self._text):
            raise self._stuck()
        raise Refusal("A bracket is opened and never closed.")

    def _group(self, members: tuple[Expression, ...]) -> Group:
        start = self._at
        thrown = sum(dice.count for dice in throws(members[0]))
        if not members[1:] and thrown > 1 and re.match(r"[a-z<>=]", self._text[start:]):
            raise Refusal(
                "Dice bots differ on a group with no comma. Keep or count like dice, as in 4d6kh3 "
                "or 3d20>=16, or totals, as in {2d6, 1d12}kh1 or (3d20+5)>=21."
            )
        selection, self._at = read_selection(self._text, start, len(members))
        return Group(members, selection)

    def _named(self, names: Names, words: list[str]) -> Number:
        """The longest run of these words that has a value. The rest may be a label."""
        for length in range(len(words), 0, -1):
            name = " ".join(words[:length])
            with suppress(Refusal):
                number = names(name)
                self._at += len(name)
                return number
        return names(" ".join(words))

    def _throw(self, dice: Dice) -> Dice:
        if self._edge is not None and dice == Dice(1, 20):
            dice, self._edge = Dice(2, 20, keep=1, highest=self._edge), None
        self._dice += dice.count
        if self._dice > DICE_LIMIT:
            raise Refusal(f"That is too many dice; the limit is {DICE_LIMIT:,} in one roll.")
        # `5d10x10` multiplies, but beside more of Foundry's modifiers it may be its explosion.
        times = _X_FACE.match(self._text, self._at)
        is_foundrys = dice.reroll or dice.counted or (dice.explode and dice.explode.once)
        if times and int(times[1]) == dice.sides and is_foundrys:
            bare = Dice(dice.count, dice.sides)
            raise Refusal(
                f"Dice bots differ on {quoted(times[0])}. "
                f"Write {bare}! to explode, or {bare}*{times[1]} to multiply."
            )
        return dice

    def _match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self._text, self._at)
        self._at = found.end() if found else self._at
        return found

    def _take(self, signs: str) -> str:
        token = _SIGN.match(self._text, self._at)
        if token is None or (sign := _SIGNS.get(token[1], token[1])) not in signs:
            return ""
        self._at = token.end()
        return sign

    def _stuck(self) -> Refusal:
        rest = self._text[self._at :].strip()
        where = f"I cannot read {quoted(rest)}" if rest else "That roll stops short"
        return Refusal(f"{where}. Dice look like 2d6+3, and a comment like # this. {HOW_TO_MODIFY}")


def _called(function: str, arguments: tuple[Expression, ...]) -> Expression:
    if function in ("max", "min"):
        if not arguments[1:]:
            raise Refusal(f"{function} takes two rolls or more. Among like dice, write 2d20kh1.")
        return Group(arguments, Dice(len(arguments), 1, keep=1, highest=function == "max"))
    # Totals are whole at every step, so only a division that comes last can be rounded otherwise.
    inner = arguments[0]
    signs = [sign for part in walk(inner) if isinstance(part, Chain) for sign, _ in part.links]
    divides_last = isinstance(inner, Chain) and inner.links[-1][0] == "÷"
    if arguments[1:] or not isinstance(inner, Chain) or not divides_last or signs.count("÷") > 1:
        raise Refusal(f"{function} takes one division, as in {function}((2d6+1)/2)+3.")
    return Chain(inner.links, bracketed=True, rounding=function)
