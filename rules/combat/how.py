"""Parses and completes the `how` option of attacks and powers: `aim 2, long range, wp`."""

import re
from collections.abc import Iterable, Iterator, Mapping

from msgspec import Struct, convert
from msgspec.structs import replace

from rules.engine.character import Character
from rules.engine.data_files import read_data
from rules.engine.names import matches, pick
from rules.engine.refusal import Refusal, within
from rules.engine.table import Table
from rules.engine.text import fold, split_list

_MOST_WORDS = 200
_LONGEST_NAME = 6
_NUMBER = re.compile(r"[+-]?\d{1,6}$")


class HowWord(Struct, frozen=True, forbid_unknown_fields=True):
    """A word that `how` takes. Attacks take those that a rule provides; a power lists its own."""

    name: str
    bonus: int = 0
    """What it adds to the roll, times its number: dice, percent or points, as the game counts."""
    most: int = 1
    """The highest number that may follow it. At 1, none may."""
    group: str = ""
    """Words of one group exclude each other."""
    aliases: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    """The kinds of character who may attack with it. Empty for all."""
    needs: str = ""
    """World of Darkness: a tag that the attack must have."""
    own_ac: int = 0
    """d20: what it adds to the attacker's AC until their next turn."""
    miss_chance: int = 0
    """d20: the percent of hits that miss after all."""
    menu: str = ""
    """The panel's menu for it, where a game has too many words for one."""
    example: bool = False
    """Only suggested, as a sample of phrases that the game parses itself: `+1d6 fire`."""
    unlisted: bool = False
    """Only a hidden rule has it, so it is taken in full and never suggested."""


class SpecialtyWords:
    """A game provides this if its attacks take specialties in `how`, to have them suggested."""

    name = "specialties"


def load_tactics(beside: str) -> list[HowWord]:
    """The words in the `tactics.toml` beside a module, each a table under its name."""
    rows = read_data(beside, "tactics.toml", dict[str, dict[str, object]])
    return [convert({"name": name, **row}, HowWord) for name, row in rows.items()]


def tactics_for(table: Table, character: Character) -> list[HowWord]:
    """The words that this character's attacks take."""
    public = table.public_rules.provided(HowWord)
    return [
        word if key in public else replace(word, unlisted=True)
        for key, word in table.rules.provided(HowWord).items()
        if not word.kinds or character.kind in word.kinds
    ]


def tactic_tags(table: Table) -> list[str]:
    """The words that can end up among an attack's tags."""
    return [name for name, word in table.rules.provided(HowWord).items() if not word.example]


def split_phrases(text: str) -> list[str]:
    return split_list(fold(text))


def split_number(phrase: str) -> tuple[str, int | None]:
    """`piercing 2`, `Defense -1`, or a name alone."""
    found = _NUMBER.search(phrase)
    return (phrase[: found.start()].rstrip(), int(found[0])) if found else (phrase, None)


def parse_how(
    text: str,
    words: Iterable[HowWord],
    what: str = "tactic",
    hint: str = "",
    *,
    plain: Iterable[str] = (),
    commas_optional: bool = False,
) -> dict[HowWord, int]:
    """Each word named in `text`, with its number or else 1. Time is linear in the text.

    `plain` are further names to accept, such as specialties, unless a word is spelled so.
    """
    if not (phrases := split_phrases(text)):
        return {}
    within("The number of words", len(text.split()), 0, _MOST_WORDS)
    names = _spellings([word for word in words if not word.example], plain)
    if commas_optional:
        phrases = [run for phrase in phrases for run in _runs(phrase.split(), names)]
    chosen: dict[HowWord, int] = {}
    groups: dict[str, HowWord] = {}
    for phrase in phrases:
        name, number = split_number(phrase)
        if (word := names.get(_key(name))) is None:
            listed = {key: one for key, one in names.items() if not one.unlisted}
            word = pick(_key(name) or phrase, listed, what, hint)
        if number is not None and word.most == 1:
            raise Refusal(f"{word.name.capitalize()} takes no number.")
        if word.group and (other := groups.setdefault(word.group, word)) != word:
            raise Refusal(f"Pick one of {other.name} and {word.name}: they exclude each other.")
        # A word knows its own sign, so `concealment -2` is `concealment 2`.
        number = 1 if number is None else abs(number)
        chosen[word] = within(word.name.capitalize(), number, 1, word.most)
    return chosen


def completions(words: Iterable[HowWord], up_to: int) -> Iterator[str]:
    """Each word as it can be typed, with the numbers from 1 to `up_to` if it takes one."""
    for word in words:
        for number in range(1, min(word.most, up_to) + 1):
            yield f"{word.name} {number}" if word.most > 1 else word.name


def _key(name: str) -> str:
    return fold(name).replace("-", " ")


def _spellings(words: list[HowWord], plain: Iterable[str]) -> dict[str, HowWord]:
    """Names come before aliases, for hints. A later word takes a spelling from an earlier one."""
    names = {_key(word.name): word for word in words}
    names |= {_key(name): word for word in words for name in (word.name, *word.aliases)}
    for name in plain:
        names.setdefault(_key(name), HowWord(name))
    return names


def _runs(typed: list[str], names: Mapping[str, HowWord]) -> Iterator[str]:
    """Splits at each longest run that names a word. What names none is left in one piece."""
    start = 0
    while start < len(typed):
        ends = range(min(len(typed), start + _LONGEST_NAME), start, -1)
        runs = ((end, _key(split_number(" ".join(typed[start:end]))[0])) for end in ends)
        end = next((end for end, key in runs if key in names or matches(key, names)), len(typed))
        yield " ".join(typed[start:end])
        start = end
