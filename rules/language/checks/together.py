"""Checks of a rule that need it in force with the others: circles, and its rolls."""

from collections.abc import Iterator

from rules.characters.optional_traits import OptionalTrait
from rules.characters.traits import Trait, stat
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.refusal import Refusal
from rules.engine.table import Table
from rules.engine.text import fold
from rules.language.data_rule import DataRule
from rules.language.derived import Derivation
from rules.language.evaluate import OF_HEALTH, Figure, RuleFault
from rules.language.run.rolling import make_test
from rules.language.syntax.definition import Definition, FieldError, about
from rules.language.syntax.durations import measure
from rules.language.syntax.formulas import formula, split_braces
from rules.language.syntax.tree import Is, Name, walk
from rules.language.vocabulary import Test, language_of

_STATS_OF = {"defense": ("Defense", "AC"), "initiative": ("Initiative",)}
_HEALTH = ("health", "hp")
_OF_COLLAPSE = [Is(word) for word in OF_HEALTH]
_COLLAPSE = ("dead", "dying", "reeling", "unconscious", "wound penalty")
"""The figures that are read to tell whether somebody `is down`."""


class Dependencies:
    """Which figures each figure is worked out from, under the rules in force."""

    def __init__(self, table: Table) -> None:
        self._reads: dict[str, set[str]] = {}
        rules = table.rules
        for key, derived in rules.provided(Derivation).items():
            self._reads[key] = _names_in(derived.book)
        for key, listed in rules.provided(Figure).items():
            self._reads[key] = _names_in(listed.book)
        for data in rules.provided(DataRule).values():
            for _, figure, reads in _changes(data.definition):
                self._reads.setdefault(fold(figure), set()).update(reads)

    def check(self, rule: Definition) -> None:
        for field, figure, reads in _changes(rule):
            seen, ahead = set(), list(reads)
            while ahead:
                if (name := ahead.pop()) == fold(figure):
                    hint = "In set, book is what it would otherwise be; X.sheet is what is written."
                    raise FieldError(field, f"{figure} would depend on itself. {hint}")
                if name not in seen:
                    seen.add(name)
                    ahead += self._reads.get(name, ())


def _names_in(amount: int | str | None) -> set[str]:
    every = list(walk(formula(amount or 0)))
    nodes = (node for node in every if isinstance(node, Name))
    names = {fold(node.name) for node in nodes if not node.whose and node.part != "sheet"}
    if any(isinstance(node, Is) and node in _OF_COLLAPSE for node in every):
        names.update(_COLLAPSE)
    is_of_health = "health left" in names or any(name.endswith("wounds") for name in names)
    return names | set(_HEALTH if is_of_health else ())


def _changes(rule: Definition) -> Iterator[tuple[str, str, set[str]]]:
    """Each field that changes a figure, that figure, and what it reads."""
    asked = set() if rule.is_used or rule.is_triggered else _names_in(rule.if_)
    if rule.section == "pool":
        yield "max", rule.name, _names_in(rule.max_) | _names_in(rule.start) | asked
    for field, figures in (("set", rule.set_), ("add", rule.add)):
        yield from ((field, name, _names_in(to) | asked) for name, to in figures.items())
    for field in rule.effects:
        reads = _names_in(getattr(rule, field)) | asked if field in _STATS_OF else set()
        yield from ((field, name, reads) for name in _STATS_OF.get(field, ()))


class Trial:
    """Tries rules on a made-up character who has a little of everything."""

    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx.rehearsal()
        table = self._ctx.table
        rated = (trait for trait in table.rules.provided(Trait).values() if trait.role == "rated")
        self._traits = {
            trait.name: trait.default or 1 for trait in rated if trait.kinds or trait.tags
        }
        self._traits |= {name: 1 for one in table.scan(Character) for name in one.traits}

    def check(self, rule: Definition) -> None:
        ctx = self._ctx
        traits = self._traits | dict.fromkeys(rule.traits, 1) | dict(map(measure, rule.has))
        kind = next(iter(rule.kind), "mortal")
        optional = ctx.table.rules.provided(OptionalTrait).values() if rule.kind else ()
        traits = {one.name: 1 for one in optional if one.name in rule.roll} | traits
        someone = ctx.table.put(Character("trial", "Anyone", kind, 0, traits=traits), "trial")
        for field, figure, _ in _changes(rule):
            try:
                stat(ctx.table, someone, figure)
            except RuleFault as fault:
                if fault.is_circle:
                    raise FieldError(field, f"{figure} would depend on itself.") from None
        for field in ("roll", "contest", "save"):
            if text := getattr(rule, field):
                parts = split_braces(text)
                parts[1::2] = ["10"] * len(parts[1::2])
                with about(field):
                    self._roll(Test(someone, "".join(parts), "", dc=1))

    def _roll(self, test: Test) -> None:
        try:
            make_test(self._ctx, language_of(self._ctx.table.game).test, test)
        except RuleFault:
            # Another rule's, which this one need not answer for.
            return
        except Refusal as refusal:
            raise Refusal("It is read as /roll reads it. ", refusal.text) from None
