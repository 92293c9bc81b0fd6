"""A table's switches, compiled to the hooks in force."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple, ParamSpec, TypeAlias, TypeVar, cast

from msgspec import json
from msgspec.structs import replace

from rules.engine.documents import Document
from rules.engine.game import GAMES, RULESETS
from rules.engine.hooks import Event, Question, Slot
from rules.engine.ledger import Ledger, Term
from rules.engine.refusal import Refusal
from rules.engine.rule import Binding, Named, Rule
from rules.engine.text import fold, listing

P = ParamSpec("P")
R = TypeVar("R")
E = TypeVar("E", bound=Event)
N = TypeVar("N", bound=Named)


class Config(Document):
    """A table's choice of ruleset, switches, settings and rules of its own."""

    KIND: ClassVar[str] = "config"

    ruleset: str = "wod"
    switches: dict[str, bool] = {}
    """The rules that this table has switched away from its ruleset's preset."""
    settings: dict[str, dict[str, bool | int | str]] = {}
    locked: bool = False
    own_rules: dict[str, dict[str, Any]] = {}
    """The definitions of the rules that this table wrote, by id."""

    def take_up(self, ruleset: str) -> None:
        """Play another ruleset, with its opening settings wherever the table has made no choice."""
        self.ruleset = ruleset
        for rule, values in GAMES[RULESETS[ruleset].game].opening_settings.get(ruleset, {}).items():
            self.settings[rule] = {**values, **self.settings.get(rule, {})}


class Registry:
    """What `rules.catalog` hands to the engine at start-up."""

    rules: dict[str, Rule]
    """Every built-in rule, by id."""
    compile_own: Callable[[Config], Iterable[Rule]]
    """Makes rules of a table's stored definitions."""


REGISTRY = Registry()


_Hook: TypeAlias = tuple[tuple[int, int], str, Callable[..., Any]]
"""A function's place in the order, its rule's id, and the function."""


class _Index(NamedTuple):
    """The functions on one hook that need calling only when one of their keys is present."""

    keys_of: Callable[[Any], Iterable[str]]
    hooks: dict[str, tuple[_Hook, ...]]


class Hooks:
    """The functions and the words of some rules, and the means to call them."""

    def __init__(self, rules: Sequence[Rule], earlier: "Hooks | None" = None) -> None:
        """What `rules` leave untouched is shared with `earlier`, which never changes."""
        self._hooks: dict[object, tuple[_Hook, ...]] = dict(earlier._hooks) if earlier else {}
        self._indexes: dict[object, _Index] = dict(earlier._indexes) if earlier else {}
        self._vocabulary: dict[type, dict[str, Any]] = dict(earlier._vocabulary) if earlier else {}
        self._count: int = earlier._count if earlier else 0
        words: dict[type, dict[str, Any]] = {}
        for rule in rules:
            for binding in rule.bindings:
                self._count += 1
                self._add(binding, ((binding.order, self._count), rule.id, binding.function))
            for thing in rule.vocabulary:
                words.setdefault(type(thing), {})[fold(thing.name)] = thing
        for kind, added in words.items():
            self._vocabulary[kind] = self.provided(kind) | added

    def _add(self, binding: Binding, hook: _Hook) -> None:
        topic, always = binding.hook, self._hooks.setdefault(binding.hook, ())
        if not (binding.keys and binding.keys_of):
            self._hooks[topic] = tuple(sorted([*always, hook]))
            return
        keys_of, keyed = self._indexes.get(topic, (binding.keys_of, {}))
        added = {key: (*keyed.get(key, ()), hook) for key in binding.keys}
        self._indexes[topic] = _Index(keys_of, keyed | added)

    def _for(self, asked: Question[Any] | Event) -> Sequence[_Hook]:
        topic = asked.topic
        hooks = self._hooks.get(topic, ())
        if topic not in self._indexes:
            return hooks
        keys_of, keyed = self._indexes[topic]
        keys = keyed.keys() & keys_of(asked)
        return sorted({*hooks, *(hook for key in keys for hook in keyed[key])}) if keys else hooks

    def has(self, *topics: object) -> bool:
        """Whether any rule in force is bound to one of these."""
        return not self._hooks.keys().isdisjoint(topics)

    def ask(self, question: Question[R]) -> list[R]:
        return [answer for _, _, function in self._for(question) for answer in function(question)]

    def ledger(self, question: Question[Term], so_far: Ledger | None = None) -> Ledger:
        """Every term worth something, each marked with the rule that it came from.

        They are added one by one to `so_far`, if given, where later rules can see them.
        """
        ledger = Ledger() if so_far is None else so_far
        for _, rule, function in self._for(question):
            if terms := list(function(question)):
                ledger.extend(t if t.rule else replace(t, rule=rule) for t in terms if t.amount)
        return ledger

    def emit(self, event: E) -> E:
        for _, _, function in self._for(event):
            function(event)
        return event

    def filled(self, slot: Slot[P, R]) -> Callable[P, R] | None:
        hooks = self._hooks.get(slot)
        return cast(Callable[P, R], hooks[-1][2]) if hooks else None

    def __getitem__(self, slot: Slot[P, R]) -> Callable[P, R]:
        function = self.filled(slot)
        if function is None:
            others = {rule.ruleset for rule in REGISTRY.rules.values() if slot in rule.slots()}
            where = listing((name for name in RULESETS if name in others), "or")
            hint = f" A {where} table has one." if where else ""
            raise Refusal(f"This table's game has no rule for {slot.purpose}.", hint)
        return function

    def provided(self, kind: type[N]) -> dict[str, N]:
        """What the rules in force provide of one kind, by folded name."""
        return self._vocabulary.get(kind, {})


_shared_hooks = lru_cache(maxsize=64)(Hooks)


class Rulebook(Hooks):
    """The rules in force at a table."""

    def __init__(self, config: Config, built_in: Iterable[Rule], own: Iterable[Rule] = ()) -> None:
        game = RULESETS[config.ruleset].game
        ours, own = ([rule for rule in rules if rule.fits(game)] for rules in (built_in, own))
        self.known = {rule.id: rule for rule in (*ours, *own)}
        """Every rule that this table could play, on or off."""
        self.has_hidden = any(rule.hidden for rule in own)
        own = [rule for rule in own if is_on(rule, config)]
        self.displaced = _displaced(ours, own)
        """The ids of the built-in rules whose place a rule of the table's has taken."""
        ours = [r for r in ours if not (r.id in self.displaced and _yields(r, self.known, config))]
        ours = [rule for rule in ours if is_on(rule, config)]
        # The book's rules come first, so that a house rule has the last word.
        ours.sort(key=lambda rule: (not rule.book, rule.ruleset is not None))
        self.in_force = {rule.id: rule for rule in (*ours, *own)}
        self.built_in = _shared_hooks(tuple(ours))
        """Without the table's own. All tables with the same built-in rules in force share it."""
        self.token = object()
        """Stands for this rulebook in a cache that should not keep it alive."""
        super().__init__(own, self.built_in)


def _displaced(ours: list[Rule], own: list[Rule]) -> set[str]:
    """Those that are replaced, and those that came after a rule of the table's with their name."""
    ids = {name for rule in own for name in (rule.replaces, rule.id)}
    names = {(fold(rule.name), rule.section) for rule in own}
    taken = (rule for rule in ours if rule.id in ids or (fold(rule.name), rule.section) in names)
    return {rule.id for rule in taken if rule.has_switch} if own else set()


def _yields(rule: Rule, known: Mapping[str, Rule], config: Config) -> bool:
    """A namesake only starts off: an ST can switch it on beside the table's own."""
    is_replaced = any(other.replaces == rule.id for other in known.values())
    return is_replaced or known[rule.id] is not rule or not config.switches.get(rule.id)


def is_on(rule: Rule, config: Config) -> bool:
    if rule.part_of and not is_on(REGISTRY.rules[rule.part_of], config):
        return False
    return not rule.has_switch or config.switches.get(rule.id, preset(rule, config.ruleset))


def preset(rule: Rule, ruleset: str) -> bool:
    return rule.default and (rule.book or rule.ruleset in (None, ruleset))


@lru_cache(maxsize=256)
def compile_rules(config: bytes | None) -> Rulebook:
    """Tables with the same switches share one rulebook."""
    chosen = json.decode(config or b"{}", type=Config)
    return Rulebook(chosen, REGISTRY.rules.values(), REGISTRY.compile_own(chosen))
