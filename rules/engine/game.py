"""The record that describes a game, and the games and rulesets that the catalog has found."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from msgspec import Struct


class Topic(Struct, frozen=True):
    """A page of `/help`."""

    id: str
    name: str
    commands: tuple[str, ...]
    """Whole commands, or groups. The longest name that fits decides a command's topic."""
    tip: str = ""
    last: bool = False
    """It comes after the games' own topics."""


class Help(Struct, forbid_unknown_fields=True):
    """What `/help` says of one game, or of all: the contents of a `help.toml`."""

    first_steps: dict[str, list[tuple[str, str]]]
    """By ruleset, or else by game: what to do, and the command that does it."""
    topics: list[Topic] = []
    after: dict[str, list[str]] = {}
    """Commands to list in a shared topic, by the shared command that they follow."""
    needs: dict[str, list[str]] = {}
    """A command or group is shown only where one of these rules is in force.

    One that is listed whole is this game's own: only a server that can use it is offered it.
    """


@dataclass(frozen=True, eq=False)
class Game:
    """Assign one at the top of a module in the game's folder, and the catalog finds it."""

    id: str
    rulesets: Mapping[str, str]
    """The summary of each preset that a table can choose, by name. The plainest comes first."""
    help: Help
    language: object
    """What rules written as data can ask and do: a `Language`, which is of a higher layer."""
    turns_a_minute: int = 10
    words: Mapping[str, str] = field(default_factory=dict)
    """What its players say in place of the engine's `turn`, `Defense` or `a botch`."""
    states: Mapping[str, str] = field(default_factory=dict)
    """By each of its conditions whose id is no adjective: the words that follow "is"."""
    luck: Mapping[type[Any], Callable[[Any], Iterable[Any]]] = field(default_factory=dict)
    """For `/stats`, by the `Fact` that a roll leaves: what reads its `Sample`s from it."""
    opening_settings: Mapping[str, Mapping[str, Mapping[str, bool | int | str]]] = field(
        default_factory=dict
    )
    """By ruleset and rule: what a table that takes it up is set to, as no default ever changes."""

    def word_for(self, word: str) -> str:
        return self.words.get(word, word)


class Ruleset(NamedTuple):
    game: str
    summary: str


GAMES: dict[str, Game] = {}
RULESETS: dict[str, Ruleset] = {}
