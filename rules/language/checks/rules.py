"""Checks one definition against a table, field by field, and then as a whole."""

import re
from collections.abc import Callable
from typing import Any

from msgspec import convert

from rules.characters.traits import Kind, spellings
from rules.engine.game import GAMES
from rules.engine.refusal import Refusal
from rules.engine.text import fold, listing, quoted
from rules.language.checks.formulas import FormulaChecker
from rules.language.checks.names import Names, one_of
from rules.language.checks.narrowing import check_narrowing
from rules.language.checks.sense import check_sense
from rules.language.modifiers import SHARED
from rules.language.syntax import durations
from rules.language.syntax.definition import (
    AMOUNTS,
    BRANCHES,
    EFFECTS,
    Amount,
    Definition,
    FieldError,
    about,
)
from rules.language.syntax.formulas import Scanner
from rules.language.vocabulary import Trigger, split_side
from rules.model.periods import PERIOD_WORDS, period_named

_FACTS = ("form", "moon")
_OF_TRAITS = ("weapon",)
"""In hand when a trait is read: Defense may be against an attack."""


def checked(names: Names, given: Definition) -> Definition:
    """The definition as it is to be stored, or a `FieldError`."""
    _check_game(names, given)
    fields = {**given.fields, "game": names.table.game}
    _respell(fields, _of_names(names))
    checker = FormulaChecker(names, convert(fields, Definition))
    events = _take_events(checker, fields)
    _respell(fields, _before_the_test(checker))
    checker.in_hand |= {"roll"} if given.has_test else set()
    _respell(fields, _after_the_test(checker))
    rule = convert(fields, Definition)
    if rule.has_modifiers and (rule.is_used or rule.is_triggered) and not rule.lasts:
        rule.lasts = durations.NEXT_ROLL
    check_sense(rule, names.language, names.language.figures_of_rolls)
    check_narrowing(names, rule, events)
    return rule


def _respell(fields: dict[str, Any], spell: dict[str, Callable[[Any], Any]]) -> None:
    for field, spelled in spell.items():
        with about(field):
            if isinstance(value := fields.get(field), list | tuple):
                fields[field] = list(map(spelled, value))
            elif isinstance(value, str | dict):
                fields[field] = spelled(value)


def _of_names(names: Names) -> dict[str, Callable[[Any], Any]]:
    kinds = list(names.table.rules.provided(Kind))

    def choice(field: str, what: str) -> Callable[[str], str]:
        return lambda word: one_of(word, names.readings[field].choices(names.table), what)

    def has(words: str) -> str:
        trait, least = durations.measure(words)
        label, _, word = trait.partition(":")
        if (worded := spellings(names.table.rules).get(fold(label))) and worded.role == "word":
            usual = (choice for choice in worded.choices if fold(choice) == fold(word))
            return ": ".join(filter(None, [worded.name, next(usual, word.strip())]))
        return f"{names.trait(trait)} {least}"

    return {
        "traits": names.trait,
        "per": names.trait,
        "has": has,
        "tags": lambda either: "|".join(map(names.tag, re.split(r"\|| or ", either))),
        "unless": names.tag,
        "circumstance": lambda word: _circumstance(names, word),
        "kind": lambda word: one_of(word, kinds, "kind of character"),
        "target": lambda word: one_of(word, kinds, "kind of character"),
        "form": choice("form", "form"),
        "moon": choice("moon", "phase"),
        "condition": names.condition,
        "implies": names.condition,
        "counts_as": fold,
        "bonus_type": fold,
        "refill": _refill,
    }


def _take_events(checker: FormulaChecker, fields: dict[str, Any]) -> list[tuple[str, Trigger]]:
    """Returns each with its side. A rule has in hand only what every one of its events has."""
    taken: list[tuple[str, Trigger]] = []
    gives: list[set[str]] = []
    changes: list[set[str]] = []
    for field in ("on", "after"):
        with about(field):
            events = [checker.event(typed) for typed in fields.get(field, ())]
        gives += [set(trigger.gives) for _, trigger in events]
        changes += [set(trigger.changes if field == "on" else ()) for _, trigger in events]
        taken += [(split_side(name)[0], trigger) for name, trigger in events]
        if events:
            fields[field] = list(dict.fromkeys(name for name, _ in events))
    checker.in_hand = set.intersection(*gives) if gives else set()
    checker.changes = set.intersection(*changes) if changes else set()
    return taken


def _before_the_test(checker: FormulaChecker) -> dict[str, Callable[[Any], Any]]:
    rule = checker.rule

    def choose(typed: str) -> str:
        least, to, most = typed.partition(" to ")
        if not to:
            raise Refusal('It is a range, as in "1 to Luck".')
        spelled = f"{checker.text(least, dice=False)} to {checker.text(most, dice=False)}"
        checker.in_hand.add("chosen")
        return spelled

    def cost(typed: str) -> str:
        amount, pool = durations.parse_cost(typed, checker.numbers)
        return str(durations.Cost(checker.tree(amount), checker.names.pool(pool)))

    def limit(typed: str) -> str:
        wanted = durations.parse_limit(typed, checker.numbers)
        return str(wanted._replace(times=checker.tree(wanted.times)))

    def test(typed: str) -> str:
        of_modifiers = [] if rule.is_triggered else _in_hand_of_modifiers(checker)
        return checker.text(typed, *of_modifiers, dice=rule.is_triggered or rule.is_used)

    return {
        "if": test,
        "choose": choose,
        "cost": cost,
        "limit": limit,
        **dict.fromkeys(("roll", "contest", "save"), checker.braced),
        **dict.fromkeys(("resist", "dc"), checker.text),
        **dict.fromkeys(("extended", "rank"), lambda typed: checker.text(typed, dice=False)),
        **dict.fromkeys(("max", "start"), lambda typed: checker.text(typed, dice=False)),
        "do": checker.step,
    }


def _in_hand_of_modifiers(checker: FormulaChecker) -> list[str]:
    """What every figure that the rule changes has in hand."""
    rule, figures = checker.rule, checker.names.figures
    named = [figures.get(fold(name)) for name in (*rule.set_, *rule.add)]
    each = [set(figure.gives if figure else _OF_TRAITS) for figure in named]
    each += [{"amount", "damage"} if field == "taken" else {"weapon"} for field in rule.effects]
    return list(set.intersection(*each)) if each else []


def _after_the_test(checker: FormulaChecker) -> dict[str, Callable[[Any], Any]]:
    names = checker.names

    def lasts(typed: str) -> str:
        length = durations.parse_duration(typed, checker.numbers)
        if length is None:
            return durations.NEXT_ROLL
        return str(length._replace(amount=checker.tree(length.amount)))

    def figures(*also: str) -> Callable[[dict[str, Amount]], dict[str, Amount]]:
        def spell(name: str, amount: Amount) -> Amount:
            figure = names.figures.get(fold(name))
            if isinstance(amount, int):
                return amount
            return checker.text(
                amount, *also, *(figure.gives if figure else _OF_TRAITS), dice=bool(figure)
            )

        return lambda given: {names.figure(name): spell(name, to) for name, to in given.items()}

    def row(steps: list[str]) -> list[str]:
        return list(map(checker.step, steps))

    def rows(given: Any) -> Any:
        return (
            {faces: row(steps) for faces, steps in given.items()}
            if isinstance(given, dict)
            else row(given)
        )

    return {
        "lasts": lasts,
        **dict.fromkeys(AMOUNTS, lambda typed: checker.text(typed, "weapon")),
        **dict.fromkeys(("defense", "initiative"), lambda t: checker.text(t, "weapon", dice=False)),
        "taken": lambda typed: checker.text(typed, "amount", "damage"),
        "set": figures("book"),
        "add": figures(),
        **dict.fromkeys(BRANCHES, checker.step),
        "rows": rows,
    }


def _check_game(names: Names, rule: Definition) -> None:
    game = names.table.game
    if fold(rule.game) not in ("", game):
        with about("game"):
            named = one_of(rule.game, GAMES, "game")
            raise Refusal(f"That rule is for {named}, and this table plays {game}.")
    offered = [name for name in EFFECTS if name in names.language.effects or name in SHARED]
    for field in rule.fields:
        if field in rule.effects and field not in offered:
            raise FieldError(field, f"A {game} rule has no {field}. Try {listing(offered, 'or')}.")
        if field in _FACTS and field not in names.readings:
            raise FieldError(field, f"A {game} rule has no {field}.")


def _circumstance(names: Names, typed: str) -> str:
    word = fold(typed)
    if not word.isalpha():
        raise Refusal("It is one word, which the roller will type, such as rain or uphill.")
    # A table's rule may be older than a built-in one that asks for the same word.
    is_open = word in names.language.open_tags or word in names.circumstances_of_data
    is_taken = word in names.tags and not is_open
    if not names.from_file and (is_taken or word in spellings(names.table.rules)):
        field = "tags" if word in names.tags else "traits"
        raise Refusal(f"{quoted(typed)} already means something in a roll. Put it under {field}.")
    return word


def _refill(typed: str) -> str:
    found = Scanner(typed).take(rf"(?:(?:an?|each|every|per) )?({PERIOD_WORDS})$")
    if found is None or period_named(found[2]) in ("turn", "minute", "hour"):
        raise Refusal(
            "A pool refills each scene, night, session, month or story. For anything else, write a "
            'rule such as on = "hour end" with do = "gain 1 Luck".'
        )
    return period_named(found[2])
