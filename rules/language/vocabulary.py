"""The records by which a game or a rule adds words to the language, and what each game plugs in."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, cast

from rules.characters.traits import Trait
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.game import GAMES
from rules.engine.ledger import Ledger
from rules.engine.rule import Named, Rule, Setting
from rules.engine.table import Table
from rules.engine.text import Text
from rules.model.events import RollInHand

if TYPE_CHECKING:
    from rules.language.data_rule import DataRule

Subject: TypeAlias = Literal["roll", "amount", "damage", "weapon", "chosen"]
"""Something that a moment has in hand, and that a formula can then ask about."""
Choices: TypeAlias = Callable[[Table], Iterable[str]]

LANGUAGE = Rule(
    "rule-language",
    "Rules as data",
    "A table's own rules, and many of the books', are written in one small language of formulas, "
    "events and steps. /rules add writes one, and /rules figures lists what can be changed.",
    ruleset=None,
    book=True,
)


@dataclass(frozen=True)
class Trigger:
    """An event that `on` and `after` take. It is fired through `rules.model.events`."""

    name: str
    """`spends`, where a `noun` follows."""
    text: str
    gives: tuple[Subject, ...] = ()
    changes: tuple[Literal["roll", "amount", "damage", "cancel"], ...] = ()
    """What a step can still change when it fires."""
    noun: Literal["", "pool", "condition", "rule"] = ""
    sees_tags: bool = False
    """It has tags, though it has no roll, weapon or damage in hand."""
    sees_target: bool = False
    """It can have another party, though it has no weapon or damage in hand."""

    @property
    def is_witnessed(self) -> bool:
        """Whether it can follow `ally` or `foe`. Only rolls and blows are plain for all to see."""
        return "weapon" in self.gives


SIDES = {"ally": True, "foe": False}
"""The words in front of an event that happens to somebody else, and whether they are allied."""


def split_side(event: str) -> tuple[str, str]:
    """`ally drops` as its side and its event. The side of one's own is empty."""
    side, _, rest = event.partition(" ")
    return (side, rest) if side in SIDES else ("", event)


@dataclass(frozen=True)
class Reading:
    """A name that formulas can read, besides traits and figures.

    The moment's facts have the first say; without one of its name, `read` is asked.
    """

    name: str
    text: str
    read: Callable[[Table, Character], int | Iterable[str]] | None = None
    needs: Subject | None = None
    """What must be in hand, if there is no `read`."""
    words: Choices | None = None
    """Of one that is tested with `is`: what it can be. No choices means anything."""

    def choices(self, table: Table) -> Iterable[str]:
        return self.words(table) if self.words else ()


def reading_of(setting: Setting[Any]) -> Reading:
    """Lets a built-in formula read its rule's setting: `extra-turns` as `extra turns setting`."""
    name = f"{setting.name.replace('-', ' ')} setting"
    text = f"The setting {setting.name} of the rule {setting.rule}."
    if setting.choices:
        return Reading(name, text, lambda t, _: [setting.of(t)], words=lambda _: setting.choices)
    return Reading(name, text, lambda table, _: int(setting.of(table)))


@dataclass
class Test:
    """A roll that a rule calls for."""

    character: Character
    text: str
    """As `/roll` reads it."""
    label: str
    tags: tuple[str, ...] = ()
    other: Character | None = None
    modifiers: Ledger = field(default_factory=Ledger)
    dc: int | None = None
    willpower: bool = False
    hides_dc: bool = False
    is_damaging: bool = False


Tester: TypeAlias = Callable[[Context, Test], RollInHand]
Binder: TypeAlias = Callable[["DataRule", str], None]
"""Binds one modifier field of a rule to the game's hooks."""


@dataclass(frozen=True)
class Language:
    """What rules can do in one game: the `language` of its `Game`."""

    roll_field: str
    """The modifier that a bare `+2` means."""
    effects: Mapping[str, Binder]
    wounds: Callable[[Table, Character], int]
    health: Callable[[Table, Character], int]
    """How much is left."""
    tags: Choices
    """What its rolls can be, besides traits, their categories and circumstances."""
    test: Tester | None = None
    """Makes the roll, and writes its lines."""
    needs_dc: bool = False
    """Whether a roll against no number can neither succeed nor fail. `test` then names the DC."""
    words_for: Callable[[str], Iterable[Named]] = lambda _: ()
    """What else must be provided for a new circumstance to be typed everywhere."""
    figures_of_rolls: tuple[str, ...] = ()
    """Those read as a test is rolled, and which a rule can therefore change for one roll."""
    traits_of_attacks: tuple[str, ...] = ()
    """Those that are read in an attack, with its tags, its weapon and the other party."""
    is_rolled: Callable[[Trait], bool] = lambda _: True
    """Whether a trait that is no pool can be read as part of a roll, with the roll's tags."""
    damage_tags: tuple[str, ...] = ()
    """What damage can be, besides its types and sources."""
    open_tags: tuple[str, ...] = ()
    """Those of its tags that a rule may also take as its `circumstance`, as stored ones have."""
    own_conditions: tuple[str, ...] = ()
    inflicts: tuple[str, ...] = ()
    """More conditions, in everyday words: a word that is close to one of these is no typo."""
    name_is_enough: bool = False
    """Whether an effect named for a book's condition has its penalties on top of its own."""
    states: Mapping[str, Callable[[Table, Character], bool]] = field(default_factory=dict)
    """The conditions that a character can be under with no effect, such as by their wounds."""
    losses: Mapping[str, Callable[[Context, Character, int], None]] = field(default_factory=dict)
    """By trait: what `lose` does, where that is more than to lower a number."""
    gains: Mapping[str, Callable[[Context, Character, int], None]] = field(default_factory=dict)
    """What `gain` does, where that is more than to raise a number. It need be no trait."""
    used_elsewhere: tuple[str, ...] = ()
    """A rule that `counts_as` one of these has a command of its own, and is not a power."""
    is_offered: "Callable[[DataRule, Table, Character], bool]" = lambda *_: True
    """Whether to list a rule that a character could use, as one spell is of many."""
    lists_traits: tuple[str, ...] = ()
    """The notes on a sheet whose items a table's own rules read as traits, rated 1."""
    unknown_power_hint: Text = ""
    rest_heals_traits: bool = False
    """Otherwise damage to a trait heals by a point as each night ends."""


def language_of(game: str) -> Language:
    return cast(Language, GAMES[game].language)
