"""World of Darkness gear: its inventory, and finding items in a typed sheet."""

import re
from collections.abc import Iterator

from rules.characters.edit_sheet import EntryRead, SheetTyped
from rules.characters.optional_traits import optional_named
from rules.characters.parse_traits import QUOTED
from rules.characters.sheet import Section, SheetSections
from rules.characters.traits import spellings
from rules.combat.gear import report
from rules.combat.inventory import Inventory
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.refusal import Refusal
from rules.engine.rule import Rule
from rules.engine.table import Table
from rules.engine.text import fold, tidy
from rules.wod.combat.weapons import weapons_of
from rules.wod.gear.items import Armor, Gear, Weapon, carried
from rules.wod.gear.parse import DAMAGE, book_items, is_stocked, read_item

GEAR = Rule(
    "gear",
    "Weapons and armor",
    "Put gear on a sheet among the traits, or with /gear add: by name (knife, silver sword, Kevlar "
    "vest) or by its figures (machete 2L, Armor 2/3). Brackets take the rest. For a weapon: "
    "firearm, automatic, clip 30, bow, thrown, brawl, blunt, edged, 9-again, 8-again, piercing 1, "
    "silver, fire, magic. "
    "For armor: size 1 to 5, bulletproof, Defense -1, Speed -1. /gear list has the first edition's "
    "figures. Those of leather, chain and plate were not checked against the book: an ST changes "
    "any of them, or adds the table's own, with /gear define.",
    ruleset="wod",
    book=True,
    rulings=(
        "Unless its name or brackets say otherwise, a bashing weapon is blunt, any other is edged, "
        "and armor is size 3.",
    ),
)

_PHRASE = re.compile(rf"(?:[:=] *(?:{QUOTED})|\([^()\n]*\)|[^,;|\n\r])+")
_WITH_DAMAGE = re.compile(
    rf"(?P<traits>.*[ :=][\d•●]+ (?=[^\W\d]))?(?P<item>[^\W_].*?[ :=]{DAMAGE} ?(?:\([^()]*\))?)\.?",
    re.IGNORECASE,
)
_HEADING = re.compile(r"(?P<heading>weapons?|armou?r|attacks?)\b[ :=]*(?P<rest>.*)", re.IGNORECASE)
_LABEL = re.compile(r"^(?:weapons?|attacks?|gear|equipment) ?[:=] ?(?!\d+ ?\w$)", re.IGNORECASE)
_LONGEST_PHRASE = 400


def take_up(table: Table, character: Character, item: Weapon | Armor) -> str:
    """Gives the item. Returns the change, as a sheet edit reports it."""
    gear = table.one(Gear, character.id)
    if isinstance(item, Armor):
        old, gear.armor = gear.armor, item
        return f"Armor {_described(old) if old else 'none'} → {_described(item)}"
    INVENTORY.add_weapon(table, character, item)
    return f"Weapon: {_described(item)}"


def _described(item: Weapon | Armor) -> str:
    return item.figures if item.name == "armor" else f"{item.name} ({item.figures})"


def _equip(ctx: Context, character: Character, text: str) -> None:
    item = read_item(ctx.table, text)
    verb = "puts on" if isinstance(item, Armor) else "takes up"
    report(ctx, character, f"{verb} {item.name}", take_up(ctx.table, character, item))


def _worn(table: Table, character: Character) -> str:
    armor = carried(table, character).armor
    return armor.name if armor else ""


def _take_off(table: Table, character: Character, name: str) -> None:
    if name == _worn(table, character):
        table.one(Gear, character.id).armor = None


INVENTORY: Inventory[Weapon] = Inventory(
    document=Gear,
    book=book_items,
    equip=_equip,
    describe=lambda _table, _character, weapon: _described(weapon),
    at_hand=weapons_of,
    worn=_worn,
    on_remove=_take_off,
)
INVENTORY.install(GEAR)


@GEAR.adds(SheetSections)
def _armor_section(sheet: SheetSections) -> Iterator[Section]:
    if armor := carried(sheet.table, sheet.character).armor:
        yield Section("Armor", _described(armor))


@GEAR.on(SheetTyped)
def _weapons_in_order(typed: SheetTyped) -> None:
    """`machete 2L` is taken out first, since to the reader of traits it is machete 2, and L.

    Plain names go with it to keep their order, because the first weapon is the usual one.
    """
    table = typed.ctx.table

    def taken(phrase: re.Match[str]) -> str:
        text = tidy(phrase[0]).lstrip("-•* ")
        found = _WITH_DAMAGE.fullmatch(text) if len(text) <= _LONGEST_PHRASE else None
        item = _LABEL.sub("", found["item"] if found else text)
        if not (found or is_stocked(table, item)) or _is_trait(table, item):
            return phrase[0]
        typed.report.changes.append(take_up(table, typed.character, read_item(table, item)))
        return (found["traits"] or "") if found else ""

    typed.text = _PHRASE.sub(taken, typed.text)


def _is_trait(table: Table, text: str) -> bool:
    """`Brawl 2 (bashing)` and `Address: flat 2B` only look like weapons."""
    name = re.split(r"[\d:=]", text)[0]
    return fold(name) in spellings(table.rules) or bool(re.search(r": ?[^\W\d]", text))


@GEAR.on(EntryRead)
def _gear_among_traits(read: EntryRead) -> None:
    table, entry = read.ctx.table, read.entry
    labeled = _HEADING.fullmatch(entry.name)
    heading = fold(labeled["heading"]) if labeled else ""
    is_armor = heading.startswith("armo") or bool(re.search(r"\barmou?r$", fold(entry.name)))
    name = labeled["rest"] if labeled else entry.name
    # Traits can start like a heading: Weapon Finesse 2, Armor of Scars 3.
    is_alike = not is_armor or bool(labeled and name and ":" not in entry.name)
    is_rated = entry.number is not None and entry.second is None
    is_trait = is_alike and is_rated and not is_stocked(table, name)
    is_trait |= bool(optional_named(table.rules, entry.name, read.character.kind))
    if read.taken or is_trait or not (labeled or is_armor or is_stocked(table, name)):
        return
    if entry.adjusts and is_armor:
        raise Refusal("Armor is worn, not adjusted. Give its whole figures, as in Armor 2/3.")
    read.taken = True
    if fold(name) in ("none", "-") or (not name and entry.number == 0 and not entry.second):
        read.report.changes.append(_drop_all(table, read.character, armor=is_armor))
        return
    second = entry.number if entry.second is None and is_armor else entry.second
    figures = "/".join(str(number) for number in (entry.number, second) if number is not None)
    item = read_item(table, f"{name or 'armor'} {figures} ({', '.join(entry.brackets)})")
    read.report.changes.append(take_up(table, read.character, item))


def _drop_all(table: Table, character: Character, *, armor: bool) -> str:
    gear = table.one(Gear, character.id)
    if armor:
        gear.armor = None
    else:
        gear.weapons = []
    return "Armor → none" if armor else "Weapons → none"
