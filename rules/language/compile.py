"""Compiles a definition to an ordinary rule on the ordinary hooks."""

from collections.abc import Iterator
from functools import cache

from msgspec import convert, toml

from rules.characters.traits import Trait
from rules.engine.game import GAMES, RULESETS
from rules.engine.rule import Rule
from rules.engine.rulebook import REGISTRY, Config
from rules.engine.tags import Circumstance
from rules.engine.text import fold
from rules.language.data_rule import DataRule
from rules.language.describe import describe
from rules.language.evaluate import Figure, Scope
from rules.language.modifiers import SHARED, add_to, set_to
from rules.language.pools import provide_pool
from rules.language.run.random_tables import provide_table
from rules.language.run.triggers import bind_counts, bind_triggers
from rules.language.syntax.definition import Definition
from rules.language.syntax.durations import NEXT_ROLL, measure
from rules.language.syntax.fields import FIELDS, defined
from rules.language.vocabulary import Reading, language_of, reading_of
from rules.model.effects import Implication

_OF_BUILT_INS = ("id", "rulings", "default", "book", "ruleset", "group", "conflicts", "part_of")


def own_rules(config: Config) -> Iterator[Rule]:
    """A table's own, which were checked before they were stored."""
    definitions = [convert(fields, Definition) for fields in config.own_rules.values()]
    pools = {fold(one.name) for one in definitions if one.section == "pool"}
    in_the_open = {name for one in definitions if not one.hidden for name in one.set_ | one.add}
    for definition in definitions:
        # It is on by default wherever its game is played.
        rulesets = GAMES[definition.game].rulesets
        home = config.ruleset if config.ruleset in rulesets else next(iter(rulesets))
        reading, text = describe(definition), definition.text
        rulings = (f"Croupier reads it so. {reading}",) if text and reading else ()
        rule = Rule(definition.id, definition.name, text or reading, ruleset=home, rulings=rulings)
        rule.replaces, rule.hidden = definition.replaces, definition.hidden
        if replaced := REGISTRY.rules.get(definition.replaces):
            # An edited copy still speaks of the original's circumstances and settings.
            rule.provides(
                *(w for w in replaced.vocabulary if isinstance(w, Circumstance | Reading))
            )
        data = _compiled(definition, rule)
        for name in (*definition.set_, *definition.add):
            if fold(name) not in pools and fold(name) not in built_in_numbers(definition.game):
                _provide_trait(data, name, hidden=name not in in_the_open)
        yield rule


def _provide_trait(data: DataRule, name: str, *, hidden: bool) -> None:
    """A new name in `set` or `add` is a new derived trait."""
    held_by = lambda table, character: data.suits(Scope(table, character))  # noqa: E731
    data.rule.provides(
        Trait(name, "House traits", "derived", least=-999, held_by=held_by, hidden=hidden)
    )


@cache
def built_in_numbers(game: str) -> set[str]:
    """The folded names of a game's traits and figures, whichever rules are on."""
    things = (t for rule in REGISTRY.rules.values() if rule.fits(game) for t in rule.vocabulary)
    return {fold(thing.name) for thing in things if isinstance(thing, Trait | Figure)}


def built_in_rules(text: bytes) -> Iterator[Rule]:
    """Those of a `*.rules.toml`. The tests check them as a table's own are checked on loading.

    What stands above the first heading, or under `[each]`, is given to every one in the file.
    These alone have `circumstances` (with meanings) and `settings` (default, text, choices).
    """
    top = toml.decode(text)
    sections = {section: top.pop(section, []) for section in FIELDS}
    shared = top.pop("each", {})
    for section, entries in sections.items():
        for entry in entries:
            fields = {**top, **(shared if section == "rule" else {}), **entry}
            own = {name: fields.pop(name) for name in _OF_BUILT_INS if name in fields}
            settings, words = fields.pop("settings", {}), fields.pop("circumstances", {})
            game = RULESETS[own["ruleset"]].game
            definition = defined({**fields, "game": game}, section)
            if definition.has_modifiers and (definition.is_used or definition.is_triggered):
                definition.lasts = definition.lasts or NEXT_ROLL
            own |= {name: tuple(own[name]) for name in ("rulings", "conflicts") if name in own}
            rule_id = own.pop("id", f"{game}-{definition.id}")
            rule = Rule(rule_id, definition.name, definition.text, is_data=True, **own)
            for word, about in words.items():
                described = {"meaning": about} if isinstance(about, str) else about
                rule.provides(convert({"name": word, **described}, Circumstance))
            for name, one in settings.items():
                setting = rule.setting(name, one["default"], one["text"], *one.get("choices", ()))
                rule.provides(reading_of(setting))
            yield _compiled(definition, rule).rule


def _compiled(definition: Definition, rule: Rule) -> DataRule:
    data = DataRule(definition, rule, language_of(definition.game))
    rule.section = definition.section
    rule.comes_with = measure(definition.has[0])[0] if definition.has else ""
    rule.provides(data)
    if definition.section != "rule":
        (provide_pool if definition.section == "pool" else provide_table)(data)
    rule.note = definition.section == "rule" and not (definition.has_modifiers or data.is_activated)
    if definition.implies:
        rule.note = False
        rule.provides(Implication(rule.id, definition.condition[0], definition.implies))
    for field in definition.effects:
        (data.language.effects.get(field) or SHARED[field])(data, field)
    for name, amount in definition.set_.items():
        set_to(data, name, amount)
    for name, amount in definition.add.items():
        add_to(data, name, amount)
    if definition.is_triggered:
        bind_triggers(data)
    # Few rules count anything, and the others need not be parsed until they are used.
    if " this " in repr(definition.fields | {"text": ""}):
        bind_counts(data)
    if word := definition.circumstance:
        meaning = f"{definition.name} applies"
        rule.provides(Circumstance(word, meaning), *data.language.words_for(word))
    return data
