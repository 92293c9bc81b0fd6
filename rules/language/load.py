"""Takes definitions into a table: checks them together, and keeps all of them or none."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext

from rules.engine.context import Context
from rules.engine.names import unknown
from rules.engine.rulebook import REGISTRY
from rules.engine.table import Table
from rules.engine.text import fold, listing, quoted
from rules.language.checks.names import Names
from rules.language.checks.rules import checked
from rules.language.checks.together import Dependencies, Trial
from rules.language.compile import built_in_numbers
from rules.language.syntax.definition import Definition, FieldError, about
from rules.language.syntax.formulas import formula
from rules.language.syntax.steps import step
from rules.language.syntax.tree import Number

RULE_LIMIT = 300


def load(
    ctx: Context,
    given: Sequence[Definition],
    locate: Callable[[int], AbstractContextManager[None]] = lambda _: nullcontext(),
    *,
    from_file: bool = False,
    trusting: bool = False,
) -> list[Definition]:
    """Each is switched on, in place of any with its id. `locate` words an error in the nth."""
    table, config = ctx.table, ctx.table.config
    names = Names(table, given, trusting=trusting, from_file=from_file)
    rules: dict[str, Definition] = {}
    for number, definition in enumerate(given):
        with locate(number):
            _check_name(table, definition, from_file=from_file, trusting=trusting)
            if definition.id in rules:
                raise FieldError("name", "An earlier rule in the file has that name.")
            if definition.id not in config.own_rules and len(config.own_rules) >= RULE_LIMIT:
                raise FieldError("name", f"A table holds at most {RULE_LIMIT} rules of its own.")
            rule = rules[definition.id] = checked(names, definition)
            config.own_rules[rule.id] = rule.fields
            config.switches.pop(rule.id, None)
    table.recompile()
    dependencies, trial = Dependencies(table), Trial(ctx)
    for number, rule in enumerate(rules.values()):
        with locate(number):
            dependencies.check(rule)
            trial.check(rule)
    return list(rules.values())


def _check_name(table: Table, rule: Definition, *, from_file: bool, trusting: bool) -> None:
    ours = {key: one for key, one in REGISTRY.rules.items() if one.fits(table.game)}
    with about("replaces"):
        replaceable = [key for key, one in ours.items() if one.has_switch]
        if rule.replaces and rule.replaces not in replaceable:
            raise unknown(rule.replaces, replaceable, "built-in rule that can be replaced")
    is_known = trusting or rule.id in table.config.own_rules
    for other in () if is_known else ours.values():
        is_namesake = other.id == rule.id or other.is_named_as(rule.name, rule.section)
        # A file may be older than a built-in rule of its name, which then starts off.
        gives_way = other.is_data and (from_file or other.id not in table.rules.in_force)
        if not is_namesake or other.id == rule.replaces or gives_way:
            continue
        if other.is_data and other.book and other.id != rule.id:
            # The books take hundreds of good names. Both rules then stand.
            table.config.switches[other.id] = True
        else:
            instead = f', or take its place with replaces = "{other.id}"' * other.has_switch
            raise FieldError(
                "name", f"A built-in rule is called {other.name}. Pick another name{instead}."
            )
    is_taken = rule.section == "pool" and fold(rule.name) in built_in_numbers(table.game)
    if (
        is_taken
        and not is_known
        and not any(r.is_named_as(rule.name, "pool") for r in ours.values())
    ):
        raise FieldError("name", f"The game has {rule.name} already. Change it with set or add.")


def remarks_on(table: Table, rules: Sequence[Definition]) -> list[str]:
    """How the names that nobody knew were taken, and those that were taken already."""
    names = Names(table)
    numbers = built_in_numbers(table.game) | set(map(fold, names.of_section("pool")))
    given = (
        s.words for rule in rules for s in map(step, rule.steps) if s.verb in ("become", "end")
    )
    found = {
        "custom traits": [name for rule in rules for name in names.custom_in(rule)],
        "new derived traits": [
            name for rule in rules for name in (*rule.set_, *rule.add) if fold(name) not in numbers
        ],
        "the names of effects": [
            word
            for word in (*(word for rule in rules for word in rule.condition), *given)
            if word not in (*names.conditions, *names.language.inflicts)
        ],
    }
    namesakes = [
        f'A built-in rule is called {one.name} too. To take its place, add replaces = "{one.id}".'
        for rule in rules
        for one in table.rules.in_force.values()
        if one.is_data and one.is_named_as(rule.name, rule.section)
    ]
    taken = (
        f"Taken as {what}: {listing(map(quoted, dict.fromkeys(words)))}."
        for what, words in found.items()
        if words
    )
    of_initiative = [
        "It counts on Initiative only in /roll. For a scene's order, use the field initiative."
        for rule in rules
        if names.language.roll_field in rule.effects
        and "initiative" in map(fold, (*rule.tags, *rule.traits))
    ]
    # The first release took these, so they cannot be refused.
    barred = [
        f"{rule.name} asks for {word} and also excepts it, so that part never applies."
        for rule in rules
        for word in rule.unless
        if fold(word) in map(fold, (*rule.tags, *rule.traits, rule.circumstance))
    ]
    return [*namesakes, *taken, *of_initiative[:1], *barred, *_overruled(table, names, rules)]


def _overruled(table: Table, names: Names, saved: Sequence[Definition]) -> Iterator[str]:
    """Where one of the table's rules adds to what another sets to a plain number."""
    ids, is_private = {rule.id for rule in saved}, any(rule.hidden for rule in saved)
    own = [
        rule
        for rule in names.definitions
        if rule.id in table.config.own_rules and (is_private or not rule.hidden)
    ]
    for setter in own:
        for name in (name for name, to in setter.set_.items() if isinstance(formula(to), Number)):
            if adders := [r.name for r in own if name in r.add and {r.id, setter.id} & ids]:
                yield (
                    f"{setter.name} sets {name} to a plain number, so where it holds, what "
                    f"{listing(adders)} would add is lost. To count both, use add in each."
                )
