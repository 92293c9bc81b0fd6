"""Parses the d20 parts of a typed sheet: weapons, DR, `undead`, a stat block."""

import re
from dataclasses import dataclass, field

from msgspec.structs import replace

from rules.characters.edit_sheet import IS_STAT_BLOCK, SheetTyped, SheetWritten, fit_note
from rules.characters.optional_traits import OptionalTrait
from rules.characters.parse_traits import outside_quotes
from rules.characters.traits import spellings
from rules.combat.inventory import WEAPON_LIMIT
from rules.d20 import statblocks
from rules.d20.damage import DICE, ENERGY, PHYSICAL, read_damage
from rules.d20.gear.inventory import INVENTORY
from rules.d20.gear.weapons import WITH_A_MANEUVER, looks_like_weapon, read_weapon, stock_like
from rules.d20.health.hit_points import has_hit_points
from rules.d20.health.resistances import REGENERATION_STOPS, VULNERABLE, read_reduction
from rules.d20.monsters.read_abilities import with_figures
from rules.d20.monsters.read_attacks import Listed, as_weapons, is_natural
from rules.d20.monsters.specials import book, special_for
from rules.d20.traits import ALIGNMENTS, SHEETS, SIZES, UNDEAD
from rules.engine.refusal import within
from rules.engine.text import fold, listing, shorten, tidy

_PHRASE = re.compile(r'(?:"[^"]*"|\([^()]*\)|[^,;|])+')
_FIELD = re.compile(
    r"\b(Knowledge|Craft|Perform|Profession) \(([^\W\d][^()]{0,120})\)( [+-]?\d+)?", re.I
)
# A comma inside a weapon, or inside a list of energies, does not end it.
_RUNS_ON = re.compile(
    rf'("[^"]*+"|\([^()]*+\))|'
    rf", (?=(?:{DICE}|[x×]\d|\d\d-20|[+-]\d+(?= ?(?:[,;/(]|$|\d))"
    rf"|(?:{'|'.join(PHYSICAL + ENERGY)})(?= ?(?:[,;]|$|\d+ ?(?:[,;]|$)))))",
    re.I,
)
_HABITS = [
    (re.compile(habit, re.I), plain)
    for habit, plain in [
        (r"\b(?:level|lvl) (\d+) cleric\b", r"Cleric \1"),
        (r"\b(level \d+) ([a-z]+)(?= ?(?:[,;]|$))", r"\1, Class: \2"),
        (r"\battack:? ([+-]\d+)[,;]? damage:? (?=\d*d\d)", r"weapon \1 "),
        (r" \((touch[^()]*)\)", r", \1"),
        (r"(?<=\)) (or|and) (?=[^()]{1,60}(?:\(|$|[,;]))", r", \1 "),
    ]
]
_NOTE = re.compile(
    r"(dr|damage reduction|resist|immune|vulnerable|vulnerability|sneak attack|sneak|alignment)"
    r"(?: to)?[ :=]+(.+)"
)
_LABEL = re.compile(r"^(?:melee|ranged|attacks?|weapons?)\b:? (?=(?:\+?\d )?[^\W\d])", re.I)
_LEADING = re.compile(r"((?:[^\W\d][^\d()]*? [+-]?\d+(?:/\d+)? )+?)(?=[^\W\dx][^\d]*? [+-]\d)")
_NAMES = {"damage reduction": "DR", "dr": "DR", "sneak": "Sneak attack"}
_NAMES["vulnerability"] = VULNERABLE
_JOINT = re.compile(r"(?:(or|and) )?(.*)")
_HARMLESS = re.compile(
    r"(?i)(?:melee|ranged|touch)\b[^()+]{0,60}[+-]\d+[a-z ]{0,20}\([a-z][^()]*\)"
)
_REGENERATION = re.compile(r"regeneration:? (\d{1,3}) \((.+)\)")
_WOUNDS_ANYWAY = re.compile(r"Regeneration \(Ex\):?\s([^.]{1,100}?) deals? normal damage")
"""How a 3.5 stat block says what is not regenerated."""
_NEEDED = ("HP", "AC", "Fort", "Ref", "Will")
_MOST_NOTES = 40


@dataclass
class _Sheet:
    """A sheet while it is read."""

    typed: SheetTyped
    attacks: list[Listed] = field(default_factory=list)
    joint: str = ""
    """The `and` or `or` before the phrase in hand."""


SHEETS.fills(IS_STAT_BLOCK)(statblocks.is_stat_block)


@SHEETS.on(SheetTyped)
def _read(typed: SheetTyped) -> None:
    sheet, text = _Sheet(typed), "\n".join(map(tidy, typed.text.splitlines()))
    if typed.bookmark.is_block:
        block = _FIELD.sub(_as_skill, text)
        phrases = _read_stat_block(sheet, statblocks.StatBlock.of(block))
        if wounding := _WOUNDS_ANYWAY.search(block):
            _write_note(typed, REGENERATION_STOPS, fold(wounding[1]), quiet=True)
    else:
        line = outside_quotes(_without_habits, text.replace("\n", "; "))
        phrases = [phrase.strip() for phrase in _PHRASE.findall(_RUNS_ON.sub(_run_on, line))]
    typed.text = "; ".join(filter(None, (_remainder(sheet, phrase) for phrase in phrases)))
    _arm(sheet)


def _without_habits(text: str) -> str:
    text = _FIELD.sub(_as_skill, text)
    for habit, plain in _HABITS:
        text = habit.sub(plain, text)
    return text


def _run_on(found: re.Match[str]) -> str:
    return found[1] or " "


def _as_skill(found: re.Match[str]) -> str:
    """`Knowledge (arcana, the planes) +7` is two skills, each named by its field's first word."""
    fields = re.findall(r"(?i)(?:^|, )(?:the )?([^\W\d]+)", found[2])[: 10 if found[3] else 1]
    return ", ".join(f"{found[1]} {one}".title() + (found[3] or "") for one in fields)


def _read_stat_block(sheet: _Sheet, block: statblocks.StatBlock) -> list[str]:
    """Take its attacks and notes. Returns its traits."""
    typed, left_out, known = sheet.typed, list[str](), spellings(sheet.typed.ctx.table.rules)
    sheet.attacks += block.attacks(left_out.append)
    notes, feats = block.notes(), block.items("Feats")
    optional = typed.ctx.table.rules.provided(OptionalTrait)
    own = [feat for feat in feats if fold(feat.partition("(")[0]) in optional]
    notes["Other Feats"] = ", ".join(feat for feat in feats if feat not in own)
    notes["Other Attacks"] = "; ".join(dict.fromkeys(left_out))
    for name, text in list(notes.items())[-_MOST_NOTES:]:
        if text:
            _write_note(typed, f"{name} ability" if fold(name) in known else name, text, quiet=True)
    typed.report.remarks.append("Read as a stat block. What is not played for you is in its notes.")
    if left_out:
        typed.report.remarks.append(f"Not read as attacks: {shorten(notes['Other Attacks'], 200)}.")
    traits = list(block.traits())
    # A book's DR can be passed by anything, such as vorpal. One that is typed may be a slip.
    for reduction in [trait for trait in traits if trait.startswith("DR ")]:
        typed.character.notes["DR"] = str(read_reduction(reduction[3:], any_word=True))
        typed.report.changes.append(reduction)
    needed = [*_NEEDED, *(name for name in ("DR", "SR") if name in block.sections)]
    if lacking := [name for name in needed if not any(t.startswith(f"{name} ") for t in traits)]:
        typed.report.remarks.append(f"I could not read its {listing(lacking)}.")
    evasion = [one for one in block.items("Defensive Abilities") if re.search("evasion|dodge", one)]
    return [
        *(t for t in traits if not t.startswith("DR ")),
        *own,
        *(item for item in evasion if item in known or item in optional),
    ]


def _remainder(sheet: _Sheet, phrase: str) -> str:
    """Deal with a phrase if it is this game's own. Returns what is left for the general reader."""
    typed = sheet.typed
    sheet.joint, phrase = _JOINT.fullmatch(phrase).groups("")  # type: ignore[union-attr]
    character, text = typed.character, fold(phrase)
    if text in (UNDEAD, "mindless undead", "incorporeal undead"):
        if character.kind != UNDEAD:
            typed.report.changes.append(f"{character.kind} → {UNDEAD}")
        character.kind = UNDEAD
        return text.removesuffix(UNDEAD)
    if text in ALIGNMENTS or text in (*ALIGNMENTS.values(), "good", "evil"):
        text = f"alignment {text}"
    if note := _NOTE.fullmatch(text):
        _write_note(typed, _NAMES.get(note[1], note[1].capitalize()), note[2].strip('"'))
        return ""
    if healing := _REGENERATION.fullmatch(text):
        _write_note(typed, REGENERATION_STOPS, healing[2])
        return f"Regeneration {healing[1]}"
    if concealed := re.fullmatch(r"(?:concealment|miss chance):? (\d{1,3})%?", text):
        return f"Concealed {concealed[1]}"
    if text in SIZES:
        return f"Size: {text}"
    if (named := _special(phrase)) and fold(named[0]) not in spellings(typed.ctx.table.rules):
        _write_note(typed, *named)
        return ""
    # Working that came along with a total: `hp 16 (3d8+3)`, `AC 15 (+2 Dex)`.
    if re.match(r"(?:hp|ac|flat-footed|init|hit points|speed):? [+-]?\d|touch:? \d", text):
        phrase = re.sub(r" ?\([^()]*\)| ft\b\.?", "", phrase)
    phrase = re.sub(r"(?i)\b(str|dex|con|int|wis|cha):? -$", r"\1 0", phrase)
    phrase = re.sub(r"(?i)^((?:hd|hit dice):? \d+)d\d+.*|(?<=\d) \([+-]\d+\)", r"\1", phrase)
    return _after_attack(sheet, phrase)


def _special(phrase: str) -> tuple[str, str] | None:
    """The name and figures of `poison (DC 14, 1d2 Str)`, which is no weapon for all its dice."""
    named = None if '"' in phrase else with_figures(phrase)
    if named is None or stock_like(named[0]):
        return None
    # Without brackets or a DC, `poison spit 1d6` is a weapon.
    is_known = fold(named[0]) in book().usual and ("(" in phrase or named[0] == "Bleed")
    return named if is_known or re.search(r"(?i)\bDC \d", named[1]) else None


def _after_attack(sheet: _Sheet, phrase: str) -> str:
    """Take the attack that a phrase ends in, if any. Returns what stands before it."""
    attack = _LABEL.sub("", phrase)
    if '"' in phrase or not (looks_like_weapon(attack) or _HARMLESS.fullmatch(phrase)):
        return phrase
    leading = _LEADING.match(attack)
    before = leading[1] if leading and looks_like_weapon(attack[leading.end() :]) else ""
    weapon = read_weapon(attack[len(before) :] + " ranged" * fold(phrase).startswith("ranged"))
    last = sheet.attacks[-1].weapon if sheet.attacks else None
    # A comma parts everything on a typed sheet, so it joins only what is never used apart.
    is_pair = last and (last.name == weapon.name or (is_natural(last) and is_natural(weapon)))
    joins = last and is_pair and last.is_ranged == weapon.is_ranged
    sheet.attacks.append(Listed(weapon, sheet.joint == "and" or bool(joins and not sheet.joint)))
    return before


def _arm(sheet: _Sheet) -> None:
    typed = sheet.typed
    table, character = typed.ctx.table, typed.character
    within("The number of attacks", len(sheet.attacks), 0, 4 * WEAPON_LIMIT)
    old = {fold(weapon.name): weapon for weapon in INVENTORY.weapons(table, character)}
    last_routine = max((number for one in old.values() for number in one.routines), default=0)
    weapons = as_weapons(sheet.attacks, last_routine)
    for weapon in weapons:
        # New figures for one weapon leave it in its full attack.
        if len(weapons) == 1 and (namesake := old.get(fold(weapon.name))):
            weapon = replace(weapon, routines=namesake.routines)
        if INVENTORY.add_weapon(table, character, weapon):
            typed.report.changes.append(str(weapon))
    effects = dict.fromkeys(effect for weapon in weapons for effect in weapon.effects)
    if "grab" in effects:
        character.traits["Grab"] = 1
    left = (e for e in effects if e not in (*WITH_A_MANEUVER, "rend") and " vs" not in e)
    if by_hand := [effect for effect in left if not special_for(character, effect).runs]:
        typed.report.remarks.append(
            f"I have no figures to play {shorten(listing(by_hand), 200)} by: a hit will remind you."
        )


def _write_note(typed: SheetTyped, name: str, value: str, *, quiet: bool = False) -> None:
    notes, known = typed.character.notes, spellings(typed.ctx.table.rules).get(fold(name))
    # As the general reader spells a label, so that `Breath weapon: none` finds it.
    name = known.name if known else name.title()
    old = notes.pop(name, "none")
    if value in ("none", "0", "-"):
        value = "none"
    elif name == "DR":
        notes[name] = value = str(read_reduction(value))
    elif name == "Sneak attack":
        notes[name] = value = str(read_damage(value))
    else:
        notes[name] = value = fit_note(name, ALIGNMENTS.get(value, value), typed.report.remarks)
    if value != old and not quiet:
        typed.report.changes.append(f"{name} {old} → {value}")


@SHEETS.on(SheetWritten)
def _check(written: SheetWritten) -> None:
    # An imported sheet's weapons have not been through the reader.
    for weapon in INVENTORY.weapons(written.ctx.table, written.character):
        for damage in (weapon.damage, *(extra.damage for extra in weapon.extras)):
            read_damage(damage)
    if written.is_new and not has_hit_points(written.ctx.table, written.character):
        written.report.remarks.append("No HP given: damage is added up, and never fells them.")
