"""`Rule`: a rule's text and settings, and the functions that it binds to hooks."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, ParamSpec, Protocol, TypeVar

from rules.engine.game import RULESETS
from rules.engine.hooks import Event, Question, Slot
from rules.engine.refusal import Refusal
from rules.engine.text import code, fold

if TYPE_CHECKING:
    from rules.engine.table import Table

P = ParamSpec("P")
R = TypeVar("R")
E = TypeVar("E", bound=Event)
Q = TypeVar("Q", bound=Question[Any])
V = TypeVar("V", bool, int, str)


class Named(Protocol):
    @property
    def name(self) -> str: ...


class Binding(NamedTuple):
    hook: object
    function: Callable[..., Any]
    order: int
    keys: tuple[str, ...] = ()
    """If there are any, it is called only when `keys_of` finds one of them in what is asked."""
    keys_of: Callable[[Any], Iterable[str]] | None = None


@dataclass(frozen=True)
class Setting(Generic[V]):
    """A point on which tables differ, or a figure that an ST may correct."""

    rule: str
    name: str
    default: V
    text: str
    choices: tuple[str, ...] = ()
    bounds: tuple[int, int] = (0, 100)
    """Of a number."""
    check: Callable[[str], str] = str
    """Of free text: refuses it, or returns it as it is to be stored."""

    def of(self, table: "Table") -> V:
        value = table.shared_config.settings.get(self.rule, {}).get(self.name)
        return value if isinstance(value, type(self.default)) else self.default


@dataclass(eq=False)
class Rule:
    """Assign one at the top of any module under `rules`, and it is in the catalog."""

    id: str
    name: str
    text: str
    _: KW_ONLY
    ruleset: str | None
    """The ruleset that it comes from; `None` for what holds in every game."""
    book: bool = False
    """The published game's own, which a table cannot switch off."""
    default: bool = True
    """Whether its ruleset starts with it on."""
    note: bool = False
    """Nothing to compute: the text is all there is."""
    conflicts: tuple[str, ...] = ()
    rulings: tuple[str, ...] = ()
    """How Croupier settles what the table's wording leaves open, and why."""
    section: str = "rule"
    """Or `pool` or `table`, each of which has names of its own."""
    is_data: bool = False
    """A built-in rule written as data. A table can switch it off or replace it, book or not."""
    group: str = ""
    """The heading that it is listed under, such as Merits."""
    part_of: str = ""
    """Of a built-in rule that does a share of another's work: that one's id. It is off with it."""
    comes_with: str = ""
    """Of a rule written as data: the trait that it needs, such as a Merit or a Discipline."""
    replaces: str = ""
    """Of a table's own rule: the id of the built-in one whose place it takes."""
    hidden: bool = False
    """Of a table's own rule: players do not know of it."""
    settings: dict[str, Setting[Any]] = field(default_factory=dict, init=False, repr=False)
    bindings: list[Binding] = field(default_factory=list, init=False, repr=False)
    vocabulary: list[Named] = field(default_factory=list, init=False, repr=False)

    @property
    def has_switch(self) -> bool:
        return self.is_data or not self.book

    def is_named_as(self, name: str, section: str) -> bool:
        return self.section == section and fold(self.name) == fold(name)

    def fits(self, game: str) -> bool:
        return self.ruleset is None or RULESETS[self.ruleset].game == game

    def setting(
        self,
        name: str,
        default: V,
        text: str,
        *choices: str,
        bounds: tuple[int, int] = (0, 100),
        check: Callable[[str], str] = str,
    ) -> Setting[V]:
        setting = Setting(self.id, name, default, text, choices, bounds, check)
        self.settings[name] = setting
        return setting

    def provides(self, *things: Named) -> None:
        """Give the table traits, kinds, weapons and the like. A later rule's replace the book's."""
        self.vocabulary += things

    def adds(
        self, question: type[Q], *, order: int = 0
    ) -> Callable[[Callable[[Q], Iterable[R]]], Callable[[Q], Iterable[R]]]:
        return self.bind(question, order)

    def on(
        self, event: type[E], *, order: int = 0
    ) -> Callable[[Callable[[E], None]], Callable[[E], None]]:
        return self.bind(event, order)

    def fills(self, slot: Slot[P, R]) -> Callable[[Callable[P, R]], Callable[P, R]]:
        return self.bind(slot, 0)

    def bind(
        self,
        hook: object,
        order: int,
        keys: tuple[str, ...] = (),
        keys_of: Callable[[Any], Iterable[str]] | None = None,
    ) -> Callable[[Callable[P, R]], Callable[P, R]]:
        def decorate(function: Callable[P, R]) -> Callable[P, R]:
            self.bindings.append(Binding(hook, function, order, keys, keys_of))
            return function

        return decorate

    def slots(self) -> Iterator[Slot[..., Any]]:
        return (binding.hook for binding in self.bindings if isinstance(binding.hook, Slot))

    def holds_at(self, table: "Table") -> bool:
        """For wording, and for code that knows this rule already. Shared code uses a hook."""
        return self.id in table.rules.in_force

    def require(self, table: "Table", feature: str = "") -> None:
        """Open a command of this rule's own: refuse, and say where it lives, unless it is on.

        `feature` is what another game is told that it lacks, if the rule's name would mislead.
        """
        if self.holds_at(table):
            return
        if self.fits(table.game):
            switch = code(f"/rules set rule:{self.id} value:on")
            raise Refusal(f"{self.name} is off at this table. An ST turns it on with ", switch, ".")
        raise Refusal(
            f"{feature or self.name} belongs to the {self.ruleset} ruleset, and this table plays "
            f"{table.config.ruleset}. An ST changes that with ",
            code(f"/table setup rules:{self.ruleset}"),
            ".",
        )

    def require_game(self, table: "Table") -> None:
        """Refuse at another game's table, but not where the rule is only switched off."""
        if not self.fits(table.game):
            self.require(table)
