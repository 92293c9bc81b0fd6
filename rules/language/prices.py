"""What it takes to use a rule, in a player's words and with their character's numbers."""

from rules.engine.character import Character
from rules.engine.messages import ITEM_LIMIT
from rules.engine.refusal import Refusal
from rules.engine.table import Table
from rules.engine.text import fold, listing, numeral
from rules.language.data_rule import DataRule
from rules.language.evaluate import Scope, value
from rules.language.syntax import durations
from rules.language.syntax.definition import Definition
from rules.language.syntax.formulas import formula, split_braces
from rules.language.syntax.tree import (
    Formula,
    Name,
    Number,
    Operation,
    has_dice,
    reads_target,
    walk,
)

_CHOSEN = Name("chosen")
_SIGNS = {"*": "×", "-": "−"}


def amount_label(wanted: Definition) -> str:
    """What the number that a rule's player chooses stands for."""
    if wanted.extended == _CHOSEN.name:
        return "Successes needed"
    pools = (cost.pool for cost in map(durations.cost, wanted.cost) if _is_chosen(cost.amount))
    return next((f"{pool} to spend" for pool in pools), "Amount")


def _is_chosen(tree: Formula) -> bool:
    return tree in (_CHOSEN, Operation("()", (_CHOSEN,)))


class Price:
    """A rule's cost, test and limit. Without a character, its formulas stay in words."""

    def __init__(self, table: Table, data: DataRule, character: Character | None = None) -> None:
        self._wanted = data.definition
        self._scope = Scope(table, character, rule=data.title)
        rank = self._wanted.rank
        self._rank = None if rank is None else self._number(formula(rank))
        if self._rank is not None:
            self._scope.facts["rank"] = self._rank

    def __str__(self) -> str:
        """`1 Vitae · Presence + Nightmare less their Composure · once a scene`."""
        level = "" if self._rank is None else f"Level {self._rank}"
        action = "an action" * self._wanted.action
        parts = [level, self.cost, self._test(), self._choice(), self._limit(), action]
        return " · ".join(filter(None, parts))

    @property
    def cost(self) -> str:
        return listing(
            f"{self._points(amount)} {pool}"
            for amount, pool in map(durations.cost, self._wanted.cost)
        )

    def _points(self, tree: Formula) -> str:
        if not _is_chosen(tree):
            return self._said(tree)
        return numeral(self.amounts[0]) if len(self.amounts) == 1 else "the amount in"

    @property
    def amounts(self) -> range:
        """What can be chosen. Where the most cannot be known beforehand, a page of them."""
        least, _, most = (self._wanted.choose or "0 to 0").partition(" to ")
        low, high = self._number(formula(least)) or 0, self._number(formula(most))
        return range(low, low + ITEM_LIMIT if high is None else high + 1)

    def _test(self) -> str:
        wanted = self._wanted
        parts = [
            self._roll(wanted.roll),
            f"each target rolls {self._roll(wanted.save)}" if wanted.save else "",
            f"less their {_in_words(formula(wanted.resist))}" if wanted.resist else "",
            f"against {self._their_roll()}" if wanted.contest else "",
            "" if wanted.dc is None else f"against {self._difficulty(formula(wanted.dc))}",
        ]
        test = " ".join(filter(None, parts))
        if not wanted.extended:
            return test
        return f"{test}, until the rolls add up to {self._said(formula(wanted.extended))}"

    def _roll(self, text: str) -> str:
        parts = split_braces(text)
        for at in range(1, len(parts), 2):
            tree = formula(parts[at])
            words, number = _in_words(tree), self._number(tree)
            parts[at] = words if number is None else f"{words} ({numeral(number)})"
            # `{Ranged touch} ranged` would say it twice.
            if fold(parts[at + 1]) in fold(words).split():
                parts[at + 1] = ""
        return "".join(parts)

    def _their_roll(self) -> str:
        roll = self._roll(self._wanted.contest)
        return roll if self._wanted.contest.startswith("{") else f"their {roll}"

    def _difficulty(self, tree: Formula) -> str:
        number = self._number(tree)
        return self._said(tree) if number is None else f"DC {number}"

    def _choice(self) -> str:
        ends = [self._said(formula(end)) for end in self._wanted.choose.split(" to ") if end]
        return f"amount: {' to '.join(ends)}" if len(set(ends)) > 1 else ""

    def _limit(self) -> str:
        if not self._wanted.limit:
            return ""
        limit = durations.limit(self._wanted.limit)
        times = self._number(limit.times)
        if times is None:
            return f"limited by the {limit.period}"
        return str(limit._replace(times=Number(times)))

    def _number(self, tree: Formula) -> int | None:
        """`None` unless the character's own player can know it before the rule is used."""
        if isinstance(tree, Number):
            return tree.value
        scope = self._scope.fresh()
        if not scope.character or reads_target(tree) or has_dice(tree) or _CHOSEN in walk(tree):
            return None
        try:
            number = value(tree, scope)
        except Refusal:
            return None
        return None if scope.veil else number

    def _said(self, tree: Formula) -> str:
        number = self._number(tree)
        return _in_words(tree) if number is None else numeral(number)


def _in_words(tree: Formula, *, is_inner: bool = False) -> str:
    match tree:
        case Name() if tree == _CHOSEN:
            return "the amount"
        case Name(name, whose, part):
            words = ["their" * (whose == "target"), "full" * (part == "max"), name]
            return " ".join(filter(None, words))
        case Operation("()", (inner,)):
            return f"({_in_words(inner)})" if is_inner else _in_words(inner)
        case Operation("if" | "pick", (_, *outcomes)):
            words = [listing(dict.fromkeys(map(_in_words, outcomes)), "or")]
        case Operation("max" | "min" as extreme, operands):
            # A floor of 1 is not worth a word.
            named = [_in_words(one) for one in operands if extreme == "min" or one != Number(1)]
            best = "higher" if extreme == "max" else "lower"
            words = [f"the {best} of" * (len(named) > 1), listing(named)]
        case Operation(sign, (left, right)):
            first, second = (_in_words(one, is_inner=True) for one in (left, right))
            return f"{first} {_SIGNS.get(sign, sign)} {second}"
        case _:
            return str(tree)
    text = " ".join(filter(None, words))
    return f"({text})" if is_inner else text
