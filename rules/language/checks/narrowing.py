"""Refuses a rule that asks for a roll, a weapon or a target where there never is one."""

from collections.abc import Iterable, Iterator, Sequence

from rules.engine.text import fold
from rules.language.checks.names import Names
from rules.language.evaluate import Figure
from rules.language.syntax.definition import OF_ROLLS, STEP_FIELDS, Definition, FieldError
from rules.language.syntax.formulas import formula, split_braces
from rules.language.syntax.steps import PICKED, TARGET, step
from rules.language.syntax.tree import Is, reads_target, walk
from rules.language.vocabulary import Trigger
from rules.model.events import ROLLS_INITIATIVE

_TAGS, _WEAPON = "tags", "weapon"
_ALL = {_TAGS, _WEAPON, TARGET}
_LACK = {
    _TAGS: "is read outside any roll, so nothing about a roll can narrow it",
    _WEAPON: "is read outside any attack, so no weapon can narrow it",
    TARGET: "is read with no target, so nothing about one can change it",
}


def seen_at(moment: Figure | Trigger) -> set[str]:
    """Which of `tags`, `weapon` and `target` can hold where a figure is read or an event fires."""
    if {"weapon", "damage"} & {*moment.gives}:
        return _ALL
    if "roll" in moment.gives or (moment.sees_tags and moment.sees_target):
        # An attack has its weapon's name among its tags.
        return _ALL if moment.sees_target else {_TAGS, _WEAPON}
    return {*[_TAGS] * moment.sees_tags, *[TARGET] * moment.sees_target}


def check_narrowing(names: Names, rule: Definition, events: Sequence[tuple[str, Trigger]]) -> None:
    """`events` are the rule's own, each with its side: `ally`, `foe` or none."""
    _check_modifiers(names, rule)
    if events and not any(side or TARGET in seen_at(trigger) for side, trigger in events):
        for field in _about_the_target(rule):
            raise FieldError(field, f"The event {events[0][1].name} has no target.")
    if rule.has_modifiers:
        return
    for _, trigger in events:
        _check_event(rule, trigger)
    for field in () if events else OF_ROLLS:
        if getattr(rule, field) and not (field == TARGET and rule.is_used):
            raise FieldError(
                field,
                "It picks the rolls for a modifier or an event, and this rule has neither. "
                "To tag the rule's own roll, use counts_as.",
            )


def _check_event(rule: Definition, trigger: Trigger) -> None:
    if trigger.name == "rolls" and "initiative" in map(fold, (*rule.tags, *rule.traits)):
        raise FieldError(
            "tags" if rule.tags else "traits",
            f'Initiative is no test. Write on = "{ROLLS_INITIATIVE}", where amount is the die.',
        )
    for field, need in _needs_of_fields(rule):
        if need not in (trigger.gives if need == _WEAPON else seen_at(trigger)):
            raise FieldError(field, f"The event {trigger.name} has none, so this would never fire.")


def _about_the_target(rule: Definition) -> Iterator[str]:
    """The fields of a trigger that do nothing without another party."""
    yield from (field for field in ("resist", "contest", "save") if getattr(rule, field))
    rolled = (("roll", text) for text in split_braces(rule.roll)[1::2])
    for field, text in (("if", rule.if_), ("dc", rule.dc), *rolled):
        if TARGET in _needs_of(text or 0):
            yield field
    for field in STEP_FIELDS:
        steps = [one for one in map(step, getattr(rule, field)) if one.subject not in PICKED]
        if any(one.subject == TARGET or any(map(reads_target, one.formulas())) for one in steps):
            yield field


def _check_modifiers(names: Names, rule: Definition) -> None:
    fields = list(_needs_of_fields(rule))
    if rule.effects:
        # Where there is no roll it excepts nothing, which suits a rule that also changes rolls.
        fields = [(field, need) for field, need in fields if field != "unless"]
    if not rule.is_triggered:
        # A used rule's `if` may be about whom it is used on.
        fields += (("if", n) for n in _needs_of(rule.if_) if not (rule.is_used and n == TARGET))
    for field, name, amount, sees in _modifiers(names, rule):
        for asking, need in [*fields, *((field, need) for need in _needs_of(amount))]:
            if need not in sees:
                raise FieldError(
                    asking,
                    f"{name} {_LACK[need]}. Use kind, has, condition or an if about the character.",
                )


def _modifiers(names: Names, rule: Definition) -> Iterator[tuple[str, str, int | str, set[str]]]:
    """Those that may be read outside a roll: the field, the name, the amount, and what it sees."""
    for field, figures in (("set", rule.set_), ("add", rule.add)):
        yield from ((field, name, to, _seen_by(names, name)) for name, to in figures.items())
    if rule.no_turn:
        yield "no_turn", "no_turn", 0, set()
    if rule.initiative:
        yield "initiative", "Initiative", rule.initiative, set()
    if rule.max_ is not None:
        yield "max", rule.name, rule.max_, set()


def _seen_by(names: Names, name: str) -> set[str]:
    if figure := names.figures.get(fold(name)):
        return seen_at(figure)
    trait = names.traits.get(fold(name))
    if trait is None or name in names.language.traits_of_attacks:
        return _ALL
    if trait.role == "pool" or not names.language.is_rolled(trait):
        return set()
    return _ALL if trait.role == "rated" else {_TAGS}


def _needs_of_fields(rule: Definition) -> Iterable[tuple[str, str]]:
    return ((f, f if f in _ALL else _TAGS) for f in OF_ROLLS if getattr(rule, f))


def _needs_of(amount: int | str) -> Iterator[str]:
    tree = formula(amount or 0)
    if any(isinstance(node, Is) and node.name == "roll" for node in walk(tree)):
        yield _TAGS
    if reads_target(tree):
        yield TARGET
