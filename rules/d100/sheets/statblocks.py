"""Parses Bonds, weapons and prose out of a typed sheet or a pasted stat block.

A paste into a command's option loses its line breaks, so headings are found anywhere.
"""

import re
from collections.abc import Iterator

from rules.characters.adjustments import roll_last_amount
from rules.characters.edit_sheet import EntryRead, SheetTyped
from rules.characters.parse_traits import in_quotes
from rules.characters.traits import spellings
from rules.d100.combat import inventory
from rules.d100.combat.weapons import FIGURE, STOCK, WEAPONS, is_weapon, is_weapon_among_prose
from rules.d100.sheets.bonds import bonds_of, set_bond
from rules.d100.sheets.fields import spell_out_fields
from rules.d100.sheets.traits import STATS, TRAITS
from rules.engine.names import pick_name
from rules.engine.refusal import Refusal
from rules.engine.text import fold, quoted

_GEAR = ("gear", "equipment", "armor and gear", "armor and equipment")
_PROSE = "|".join(
    [
        *_GEAR,
        "san loss|special training|rituals?|adaptations?",
        "motivations(?: and disorders)?|disorders?(?: and adaptations)?",
    ]
)
_HEADING = re.compile(
    rf"(?<!melee )(?<!heavy )\b(bonds?|attacks?|weapons?|skills|stats|{_PROSE})\s*:", re.I
)
_QUOTATION = re.compile(r'[^,;|\n:="]{1,60}[:=] ?(?:"(?:[^"\n]|"")*"|“[^“”\n]*”)')
_OWN_PHRASE = re.compile(r"\n|\b(?=(?:armou?r|huge)\s*:)|(?<=[\d%)])\.(?=\s|$)", re.I)
_CONTINUED = re.compile(rf",\s*(?:(?:or|and)\s+)?(?={FIGURE}|\d+ *(?:[.,;\n]|$))", re.I)
_TIMES_FIVE = re.compile(rf"\b((?:{'|'.join(STATS)})[ :=]*\d+) +\d+%", re.I)
_LIST_OF_ONE = re.compile(r"\b(bond) \d+:|(?:^|(?<=[,;] ))(weapon) (?=[^\W\d])", re.I | re.M)
_PHRASE = re.compile(r"(?:\([^()]*\)|[^,;|])+")
_ARMOR = re.compile(r"armou?r(?:\s*:\s*(.*)|\s+(\d+ points?\b.*))", re.I)
# In `Armor: None, see page 12` the number is no rating.
_POINTS = re.compile(
    r"^\d+|\b\d+(?= points?\b(?! of damage))|(?<!page )(?<!p\. )\b\d+(?=\)?$)", re.I
)
_BOND = re.compile(r"(?:bond\b(?: with\b)?)?[\s:]*", re.I)
_SCORE = re.compile(r"\(?((?:[+-]=?)?\d{1,9})\)?$")
_WORN = re.compile(r"\(armou?r (\d{1,2})\b", re.I)
_LONE_HP = re.compile(r"\b(HP[\s:=]*)(\d+)\b(?!\s*/)", re.I)


@TRAITS.on(SheetTyped)
def _read(typed: SheetTyped) -> None:
    table, character, changes = typed.ctx.table, typed.character, typed.report.changes
    is_blank = not (character.traits or character.pools or character.offsets)
    rest: list[str] = []
    prose: dict[str, list[str]] = {}
    for heading, phrase in _phrases(typed):
        if heading.startswith("bond") or re.match(r"bond\b", phrase, re.I):
            changes.append(_read_bond(typed, phrase))
        elif armor := _ARMOR.fullmatch(phrase):
            points = _POINTS.search(armor[1] or armor[2] or "")
            rest.append(f"Armor {points[0] if points else 0}")
        elif re.match(r"huge\s*:\s*[^\d\s]", phrase, re.I):
            rest.append("Huge")
        elif heading in _GEAR and (worn := _WORN.search(phrase)):
            rest.append(f"Armor {worn[1]}")
        elif heading in ("", *_GEAR) and inventory.is_gear(table, phrase):
            changes.append(inventory.give(table, character, phrase))
        elif re.fullmatch(_PROSE, heading):
            prose.setdefault(heading, []).append(phrase)
        elif heading:
            changes.append(inventory.give(table, character, phrase))
        else:
            rest.append(phrase)
    changes[:] = filter(None, changes)
    text = ", ".join(rest)
    # Without STR or CON to measure it against, a first `HP 8` is all that there is.
    if is_blank and not re.search(r"\b(str|con)(ength|stitution)?\b", text, re.I):
        text = _LONE_HP.sub(r"\1\2/\2", text)
    notes = [f"{heading}: {in_quotes(', '.join(words))}" for heading, words in prose.items()]
    typed.text = "\n".join([text, *notes, *_QUOTATION.findall(typed.text)])


@TRAITS.on(EntryRead)
def _read_bare_item(read: EntryRead) -> None:
    """The `knife` of `STR 12 POW 11 knife`, which no comma set apart."""
    table, entry = read.ctx.table, read.entry
    if entry.number is None and not entry.is_quoted and inventory.is_gear(table, entry.name):
        read.report.changes += filter(None, [inventory.give(table, read.character, entry.name)])
        read.taken = True


def _phrases(typed: SheetTyped) -> Iterator[tuple[str, str]]:
    """Each phrase with its heading, which holds until an ordinary trait or another label."""
    known = spellings(typed.ctx.table.rules)
    text = _TIMES_FIVE.sub(r"\1", _QUOTATION.sub(";", typed.text))
    text = spell_out_fields(text)
    text = re.sub(r"(?i)\b(piercing|lethality)\n(?=\d)", r"\1 ", text)
    text = _OWN_PHRASE.sub(";", _CONTINUED.sub(" ", _LIST_OF_ONE.sub(r"\1\2: ", text)))
    pieces = [typed.bookmark.heading, *_HEADING.split(text)]
    for heading, body in zip(map(str.lower, pieces[::2]), pieces[1::2], strict=True):
        heading = "" if heading in ("skills", "stats") else heading
        for found in _PHRASE.finditer(body):
            phrase = found[0].strip().rstrip(".").lstrip("-•* ")
            is_known = fold(re.split(r"[\d:=(]", phrase)[0]) in known
            rating = r"(%| \d+)$" if heading.startswith(("weapon", "attack")) else "%$"
            is_trait = is_known or re.search(rf"{rating}|:\s*[^\d\s]", phrase)
            if (is_trait and not is_weapon(phrase)) or _is_gear_after_prose(heading, phrase):
                heading = ""
            if phrase:
                yield heading, phrase
    typed.bookmark.heading = heading


def _is_gear_after_prose(heading: str, phrase: str) -> bool:
    if heading in _GEAR or not re.fullmatch(_PROSE, heading):
        return False
    # One can be trained in a rifle or live for it, but it is no disorder.
    is_stock = fold(phrase) in WEAPONS or fold(phrase) in STOCK.armor
    if is_stock and not heading.startswith(("special training", "motivations")):
        return True
    return is_weapon_among_prose(phrase, by_name=heading.startswith(("ritual", "san loss")))


def _read_bond(typed: SheetTyped, phrase: str) -> str:
    table, character = typed.ctx.table, typed.character
    rest = roll_last_amount(typed.ctx, _BOND.sub("", phrase, count=1), typed.report.remarks)
    found = _SCORE.search(rest)
    name = re.sub(r"^\((.*)\)$", r"\1", (rest[: found.start()] if found else rest).rstrip(" :="))
    if fold(name) == "none":
        return ""
    if not name or found is None:
        raise Refusal(f"{quoted(phrase)} needs a name and a score, as in Bond: Anna 12.")
    score = int(found[1].replace("=", ""))
    if "=" in found[1] or (typed.adjusts and found[1][0] in "+-"):
        scores = bonds_of(table, character)
        name = pick_name(name, scores, "Bond")
        score = min(max(scores[name] + score, 0), 99)
    return set_bond(table, character, name, score)
