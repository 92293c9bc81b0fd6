"""Parses an item: `knife`, `silver sword`, `machete 2L (piercing 1)`, `hide 2/1 (size 5)`."""

import re
from functools import cache
from typing import Any, TypeVar

from msgspec import convert
from msgspec.structs import asdict, replace

from rules.combat.gear import Armory
from rules.combat.how import split_number
from rules.engine.data_files import read_data
from rules.engine.names import matches, new_name, pick
from rules.engine.refusal import Refusal, within
from rules.engine.table import Table
from rules.engine.text import Text, code, fold, quoted, split_list, tidy
from rules.wod.gear.items import MOST_RATING, MOST_ROUNDS, WHOLE_BODY, Armor, Weapon
from rules.wod.health.boxes import BASHING, TYPES

Item = TypeVar("Item", bound=Weapon | Armor)

DAMAGE = r"(?P<rating>[+-]?\d{1,6}) ?\(?(?P<type>[BLA]|bashing|lethal|aggravated|agg)\b\)?"
_ARMOR = r"(?P<general>\d{1,6}) ?/ ?(?P<ballistic>\d{1,6})"
_ITEM = re.compile(
    rf"(?P<name>.+?)(?:[ :=]+(?:{DAMAGE}|{_ARMOR}|(?P<bare>\d)))? ?(?:\((?P<more>[^()]*)\))?",
    re.IGNORECASE,
)
_HINT: Text = ["Give its figures, as in ", code("machete 2L"), " or ", code("hide 2/1"), "."]
_BOUNDS = {
    "piercing": (0, 10),
    "strength": (0, 10),
    "clip": (1, MOST_ROUNDS),
    "size": (1, WHOLE_BODY),
    "defense": (-5, 0),
    "speed": (-5, 0),
}


@cache
def _book() -> dict[str, dict[str, Any]]:
    return read_data(__file__, "book.toml", dict[str, dict[str, Any]])


def book_items() -> dict[str, str]:
    return _book()["items"]


def stock(table: Table) -> dict[str, tuple[str, str]]:
    """The name and figures of what can be had, under each folded name. The table's own win."""
    items = {**book_items(), **table.one(Armory).items}
    named = {fold(name): (name, figures) for name, figures in items.items()}
    return {alias: named[fold(name)] for alias, name in _book()["aliases"].items()} | named


def is_stocked(table: Table, name: str) -> bool:
    return fold(name).removeprefix("silver ") in stock(table)


def read_item(table: Table, text: str) -> Weapon | Armor:
    """What is typed of an item in stock changes only that much of it."""
    found = _ITEM.fullmatch(tidy(text)) if len(text) <= 200 else None
    if found is None:
        raise Refusal(f"I cannot read {quoted(text)} as an item. ", _HINT)
    name = new_name(found["name"], "item's name")
    if found["rating"] or found["general"]:
        known = stock(table).get(fold(name))
        item = _from_figures(name, found, _from_stock(*known) if known else None)
        # With figures of its own, a pistol is not the light pistol that the word stands for.
        return item if fold(item.name) == fold(name) else replace(item, name=name)
    item = _named(table, name)
    if found["bare"] and isinstance(item, Weapon):
        item = replace(item, rating=within("A rating", int(found["bare"]), 0, MOST_RATING))
    elif found["bare"]:
        raise Refusal(f"Armor takes two numbers, as in {item.name} 2/3.")
    return _with_qualities(item, found["more"])


def _named(table: Table, name: str) -> Weapon | Armor:
    items, wanted = stock(table), fold(name)
    plain = name if matches(wanted, items) else re.sub("(?i)^silver ", "", name)
    item = _from_stock(*pick(plain, items, "weapon or armor", _HINT))
    if plain != name and isinstance(item, Weapon):
        return replace(item, name=f"silver {item.name}", source="silver")
    return item


def _from_stock(name: str, figures: str) -> Weapon | Armor:
    found = _ITEM.fullmatch(f"item {figures}")
    if found is None or not (found["rating"] or found["general"]):
        raise Refusal(f"The figures of {name}, {quoted(figures)}, are not this game's. ", _HINT)
    printed = book_items().get(name, figures)
    return _from_figures(name, found, _from_stock(name, printed) if printed != figures else None)


def _from_figures(name: str, found: re.Match[str], like: Weapon | Armor | None) -> Weapon | Armor:
    def number(group: str) -> int:
        return within("A rating", int(found[group]), 0, MOST_RATING)

    if found["general"]:
        armor = like if isinstance(like, Armor) else Armor(name)
        armor = replace(armor, general=number("general"), ballistic=number("ballistic"))
        return _with_qualities(armor, found["more"])
    kind = next(kind for kind in TYPES if kind[0] == found["type"][0].lower())
    weapon = like if isinstance(like, Weapon) else _guessed(name, kind)
    return _with_qualities(replace(weapon, rating=number("rating"), type=kind), found["more"])


def _changed(item: Item, fields: dict[str, Any]) -> Item:
    return convert(asdict(item) | fields, type(item))


def _guessed(name: str, kind: str) -> Weapon:
    weapon = Weapon(name, tags=("blunt" if kind == BASHING else "edged",))
    implied = {word: row for words, row in _book()["implied"].items() for word in words.split()}
    for word in fold(name).split():
        weapon = _changed(weapon, implied.get(word, {}))
    return weapon


def _with_qualities(item: Weapon | Armor, qualities: str | None) -> Weapon | Armor:
    words = (
        _book()["qualities"] if isinstance(item, Weapon) else {"bulletproof": {"bulletproof": True}}
    )
    numbers = {name: {name: 1} for name in _BOUNDS if hasattr(item, name)}
    for quality in split_list(fold(qualities or "")):
        word, number = split_number(re.sub(r"^([89])[ -]?a\w*", r"\1-again", quality))
        changes = pick(word, words | numbers, f"quality of {item.name}")
        if (name := next(iter(changes))) in _BOUNDS:
            changes = {
                name: within(name.capitalize(), 1 if number is None else number, *_BOUNDS[name])
            }
        item = _changed(item, changes)
    return item
