"""Binds a rule's modifiers, `set` and `add` to the hooks. A game says which hook takes which."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any, TypeVar

from rules.characters.sheet import StatusWords
from rules.characters.traits import BEFORE_MODIFIERS, NOBODY, Stat, stat_topic
from rules.combat.damage_events import DAMAGE_TAKEN
from rules.engine.ledger import Term
from rules.language.data_rule import DataRule, keys_at
from rules.language.evaluate import RuleFault, Scope, replacing, value
from rules.language.syntax.definition import Amount
from rules.language.syntax.formulas import formula
from rules.language.syntax.tree import Name, Number, walk
from rules.language.vocabulary import Binder
from rules.model.scene import Skip, SkipReason

H = TypeVar("H")

_DEPTH_LIMIT = 20
_working_out: ContextVar[tuple[object, ...]] = ContextVar("working out", default=())


def bind_modifier(
    data: DataRule,
    topic: object,
    scope_of: Callable[[H], Scope],
    react: Callable[[H, Scope], Any],
    order: int = 0,
) -> None:
    """Call `react` on a hook wherever the rule's modifiers apply."""

    def answer(asked: H) -> Any:
        scope = scope_of(asked)
        scope.rule = data.title
        with once_at_a_time(data, topic, scope):
            return react(asked, scope) if data.applies(scope) else ()

    data.rule.bind(topic, order, data.keys(of_modifiers=True), _keys_of(scope_of))(answer)


@cache
def _keys_of(scope_of: Callable[[Any], Scope]) -> Callable[[Any], set[str]]:
    def keys(asked: Any) -> set[str]:
        scope = scope_of(asked)
        return keys_at(scope.table, scope.character, scope.tags, scope.facts)

    return keys


@contextmanager
def once_at_a_time(data: DataRule, topic: object, scope: Scope) -> Iterator[None]:
    """Loading refuses the circles that it can see. This stops the rest."""
    mark, above = (data, topic, scope.character and scope.character.id), _working_out.get()
    if mark in above or len(above) > _DEPTH_LIMIT:
        raise RuleFault(data.title, "changes a figure that it depends on.", is_circle=True)
    token = _working_out.set((*above, mark))
    try:
        yield
    finally:
        _working_out.reset(token)


def to_question(topic: object, scope_of: Callable[[Any], Scope]) -> Binder:
    """For a modifier that is a term of a question's answer."""

    def bind(data: DataRule, field: str) -> None:
        amount = getattr(data.definition, field)
        bind_modifier(data, topic, scope_of, lambda _, scope: [data.term(amount, scope)])

    return bind


def scope_of_stat(asked: Stat) -> Scope:
    character = None if asked.character is NOBODY else asked.character
    # An attack has its weapon's name among its tags.
    armed = {"weapon": tuple(asked.tags)} if asked.tags.has("attack") else {}
    return Scope(asked.table, character, asked.tags, asked.other, {**armed, **asked.facts})


def to_stat(name: str) -> Binder:
    """For a modifier that adds to a trait or a figure, such as Initiative."""
    return to_question(stat_topic(name), scope_of_stat)


def add_to(data: DataRule, name: str, amount: Amount) -> None:
    bind_modifier(
        data, stat_topic(name), scope_of_stat, lambda _, scope: [data.term(amount, scope)]
    )


def set_to(data: DataRule, name: str, amount: Amount) -> None:
    """A formula of its own takes the place of the book's, and modifiers then count on top of it.

    A plain number, or a formula of `book`, has the last word instead.
    """
    tree = formula(amount)
    is_last = isinstance(tree, Number) or Name("book") in walk(tree)

    def difference(asked: Stat, scope: Scope) -> list[Term]:
        book = asked.so_far.total
        if not is_last:
            book -= asked.character.offsets.get(name, 0)
        scope.facts["book"] = book
        change = value(tree, scope) - book
        hidden = next((term.veil for term in asked.so_far if term.veil), "")
        return [Term(change, data.label, data.rule.id, scope.veil or hidden)]

    order = 0 if is_last else BEFORE_MODIFIERS
    bind_modifier(data, stat_topic(name, last=is_last), scope_of_stat, difference, order)
    if Name("book") not in walk(tree):
        bind_modifier(data, replacing(name), scope_of_stat, lambda _asked, _scope: [Term(1)])


def _scope_of_turn(asked: SkipReason | StatusWords) -> Scope:
    return Scope(asked.table, asked.character)


def _skips_turns(data: DataRule, _: str) -> None:
    condition = next(iter(data.definition.condition), "")
    skip = Skip(condition or data.label)
    # A secret reason would show, in the skipping.
    bind_modifier(data, SkipReason, _scope_of_turn, lambda _, scope: [] if scope.veil else [skip])
    # A condition or a rule in use shows as an effect, and anything else needs a word of its own.
    if not (condition or data.is_activated):
        bind_modifier(
            data, StatusWords, _scope_of_turn, lambda _, scope: [] if scope.veil else [skip.word]
        )


SHARED: dict[str, Binder] = {
    "taken": to_stat(DAMAGE_TAKEN),
    "initiative": to_stat("Initiative"),
    "no_turn": _skips_turns,
}
"""The modifiers that work alike in every game."""
