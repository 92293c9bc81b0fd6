"""Parses a typed check: `Fort`, `Perception +2 DC 15`, `Bluff+1d6`, `1d20+5 adv`."""

import re
from dataclasses import dataclass, field

from rules.characters.traits import Trait, trait_named
from rules.d20.checks import SIDES, Check, Outcome, fall, judged
from rules.d20.gear.inventory import INVENTORY, attack_bonus, weapon_facts, weapon_tags
from rules.d20.gear.weapons import Weapon
from rules.d20.traits import FIELDED, skill_of_field
from rules.dice import expression
from rules.dice.evaluate import roll_expression
from rules.dice.expression import Dice, check_size, has_dice, take_edge, whole_number
from rules.dice.labels import bare_label
from rules.dice.modifiers import read_throw
from rules.dice.roll import DiceRolled, Request, rollable
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.names import matches, nearest, pick
from rules.engine.refusal import Refusal
from rules.engine.table import Table
from rules.engine.tags import Circumstance
from rules.engine.text import code, fold, listing, quoted, tidy

KINDS = {"melee": "attack", "ranged": "attack", "save": "save", "skill": "skill"}
"""The words that say what kind of roll it is, and the tag that each implies."""

_MOST_BONUS_DICE = 100
_OWN_DIE = re.compile(r"1?d20(?=$|[ +-])")
_IN_PLACE_OF_D20 = re.compile(r"d20(?!\d)|^(?!1?d[2-8](?!\d))\d*d[\d%f]")
"""Another d20, or first dice too big for a bonus die, as in `3d6+Bluff`."""
_CHECK_LIKE = re.compile(r"(?:[\w +-]|(?<=vs)\.|>=| \([^\W\d][\w ]*\))+")
_DC = r"(?:(?:vs\.?|against)\s*(?:[ad]c)?|[ad]c|>=)\s*"
_ANY_DC = re.compile(rf"(?:(?<![a-z])|(?=>)){_DC}\d+", re.IGNORECASE)
_SAYS_CHECK = re.compile(rf"{_ANY_DC.pattern}|\b(?:check|take ?[12]0)\b")
_TOKEN = re.compile(
    rf"\s*(?:{_DC}(?P<dc>\d+)|take\s*(?P<take>[12]0)\b"
    r"|(?P<sign>[+-]?)\s*(?:(?P<dice>\d*d\d+\w*)|(?P<number>\d+)"
    r"|(?P<words>[^\W\d](?:(?! (?:vs|against|take)\b| [ad]c ?\d| d\d)[^\d+>-]|-(?=footed))*)))"
)


@dataclass
class ParsedRoll:
    check: Check
    names: list[str] = field(default_factory=list)
    dc: int | None = None
    taken: int = 0
    advantage: bool | None = None
    """Whether the higher of two d20 counts, or the lower. None for one d20."""
    dice: list[tuple[int, Dice]] = field(default_factory=list)
    """Bonus dice, each with its sign."""

    def roll(self, ctx: Context) -> Outcome:
        character = self.check.character
        natural = self.taken or fall(ctx, self.check, self.advantage)
        for sign, dice in self.dice:
            rolled = roll_expression(dice, ctx.chance)
            ctx.record(DiceRolled(rolled.faces, ctx.player_of(character)))
            self.check.bonus.add(sign * rolled.total, f"{{}} on {dice}")
        if self.taken:
            return Outcome(self.check, natural, self.dc)
        return judged(ctx, Outcome.of(self.check, natural, self.dc))

    @property
    def label(self) -> str:
        return " + ".join(self.names)


def is_check(table: Table, character: Character | None, typed: str) -> bool:
    """Whether text with dice in it is a check, rather than plain dice."""
    text, edge = take_edge(_folded(typed))
    if not _CHECK_LIKE.fullmatch(text):
        return False
    own_die = _OWN_DIE.match(text)
    if own_die and read_throw(text, 0) == (Dice(1, SIDES), own_die.end()):
        rest = text[own_die.end() :]
        return bool(rest) and (not has_dice(rest) or re.search(rf"\b{_DC}\d", rest) is not None)
    if _IN_PLACE_OF_D20.search(text):
        return False
    options = _options(table, character)
    says_so = edge is not None or _SAYS_CHECK.search(text) is not None
    for token in _TOKEN.finditer(text):
        is_first = token.start() == 0
        if token["words"] and (is_first or token["sign"] == "+"):
            words = _without_circumstances(Check(table, character), token["words"].split())
            found = [options[name] for name in matches(" ".join(words), options)]
            if found and all(_is_checked(one, is_first=is_first, says_so=says_so) for one in found):
                return True
    return False


def _is_checked(option: Trait | Weapon, *, is_first: bool, says_so: bool) -> bool:
    """`Str+1d4` is damage, but `Str+1d4 DC 12` is a check, as are `1d6+Bluff` and `Bluff+1d6`."""
    if isinstance(option, Weapon):
        return False
    if is_first:
        return bool(option.tags) and (says_so or "ability" not in option.tags)
    return not {"skill", "save"}.isdisjoint(option.tags)


def read_roll(
    table: Table, character: Character | None, request: Request, check: Check | None = None
) -> ParsedRoll:
    if request != Request(request.text):
        raise Refusal(
            "Cards, again, rote, Willpower and caps have no place in a d20 roll. "
            "They belong to the wod ruleset.",
        )
    check_size(request.text)
    asked = ParsedRoll(check or Check(table, character))
    text, asked.advantage = take_edge(_folded(request.text))
    own_die = _OWN_DIE.match(text)
    text = tidy(re.sub(r"[(),:]", " ", text[own_die.end() if own_die else 0 :]))
    if not text and not own_die and asked.advantage is None:
        raise _unreadable(request.text)
    _read_terms(asked, text, has_own_die=own_die is not None)
    asked.check.tags.add(*(KINDS[tag] for tag in asked.check.tags if tag in KINDS))
    if asked.taken and (asked.check.tags.has("attack") or asked.check.tags.has("save")):
        raise Refusal(f"Nobody can take {asked.taken} on an attack or a save.")
    if asked.taken and asked.advantage is not None:
        raise Refusal(f"Taking {asked.taken} rolls no d20, so leave out adv or dis.")
    if sum(dice.count for _, dice in asked.dice) > _MOST_BONUS_DICE:
        raise Refusal(f"That is too many dice; the limit is {_MOST_BONUS_DICE} on a check.")
    asked.check.built()
    return asked


def _read_terms(asked: ParsedRoll, text: str, *, has_own_die: bool) -> None:
    at, is_written_out, is_labeled = 0, False, False
    while at < len(text):
        token = _TOKEN.match(text, at)
        if token is None:
            raise _unreadable(text[at:])
        sign = -1 if token["sign"] == "-" else 1
        if token["dc"]:
            asked.dc = whole_number(token["dc"])
        elif token["take"]:
            asked.taken = int(token["take"])
        elif token["dice"]:
            dice = expression.parse(token["dice"])
            if not isinstance(dice, Dice) or dice.sides == SIDES or (at and not token["sign"]):
                raise _unreadable(text[at:])
            asked.dice.append((sign, dice))
        elif token["number"]:
            if is_labeled and not token["sign"]:
                raise _unreadable(text)
            asked.check.bonus.add(sign * whole_number(token["number"]), "")
            is_written_out = has_own_die
        elif is_written_out and not token["sign"]:
            is_labeled |= _add_label(asked, token["words"].split())
        else:
            _add_words(asked, token["words"].split(), sign)
        at = token.end()


def _folded(typed: str) -> str:
    return tidy(fold(typed).replace("_", " "))


def _unreadable(text: str) -> Refusal:
    return Refusal(
        [f"I cannot read {quoted(text.strip())}. Try ", code("Fort"), ", "],
        [code("Perception +2 DC 15"), ", ", code("Bluff+1d6"), " or ", code("+5"), "."],
    )


def _options(table: Table, character: Character | None) -> dict[str, Trait | Weapon]:
    weapons = INVENTORY.weapons(table, character) if character else []
    return {**{w.name.replace("_", " "): w for w in weapons}, **rollable(table, character)}


def _without_circumstances(check: Check, words: list[str]) -> list[str]:
    """Moves the last words into the check's tags, for as long as they are circumstances."""
    circumstances = check.table.rules.provided(Circumstance)
    traits = rollable(check.table, check.character)
    while words and " ".join(words) not in traits and words[-1] in (*circumstances, "check"):
        check.tags.add(words.pop())
    return words


def _add_label(asked: ParsedRoll, words: list[str]) -> bool:
    """Words after a d20 and its bonus say what the roll is, and add nothing. True if any do."""
    check, typed = asked.check, " ".join(words)
    if not (name := " ".join(_without_circumstances(check, words))):
        return False
    options = _options(check.table, check.character)
    found = [options[key] for key in matches(name, options)]
    if not found or any(option != found[0] for option in found):
        asked.names.append(bare_label(typed).capitalize())
        return True
    if name not in options:
        bare_label(typed)
    chosen = found[0]
    check.tags.add(
        *(chosen.roll_tags if isinstance(chosen, Weapon) else (fold(chosen.name), *chosen.tags))
    )
    asked.names.append(chosen.name)
    return True


def _add_words(asked: ParsedRoll, words: list[str], sign: int) -> None:
    check = asked.check
    table, character = check.table, check.character
    if not (name := " ".join(_without_circumstances(check, words))):
        return
    if character is None:
        raise Refusal(
            [f"{quoted(name)} needs a character. Roll a bonus, such as ", code("+5")],
            [", or make one with ", code("/character create"), "."],
        )
    options = _options(table, character)
    chosen = (
        _field_named(table, character, name)
        or options.get(name)
        or pick(name, options, "save, skill or weapon")
    )
    if isinstance(chosen, Weapon):
        check.tags.add(*weapon_tags(character, chosen))
        check.weapon = weapon_facts(chosen)
        check.bonus.extend(attack_bonus(table, character, chosen))
    else:
        check.add_trait(chosen.name, sign)
    asked.names += [chosen.name] * (sign > 0)


def _field_named(table: Table, character: Character, name: str) -> Trait | None:
    """`profession` is the character's only one. A field that the sheet lacks is untrained."""
    skill, *field = name.title().replace(" The ", " ").split()
    if skill not in FIELDED or (not field and skill in character.traits):
        return None
    if field:
        shortened = f"{skill} {field[0]}"
        if matches(name, options := _options(table, character)):
            return None
        known = options.get(fold(shortened))
        if isinstance(known, Trait):
            return known
        # Knowledge has a fixed list, and a bare skill on the sheet may be meant.
        is_open = skill != "Knowledge" and skill not in character.traits
        fields = (own.split()[1] for own in character.traits if skill_of_field(own) == skill)
        is_slip = nearest(field[0], fields)
        return trait_named(table, shortened) if is_open and is_slip is None else None
    own = [trait for trait in character.traits if skill_of_field(trait) == skill]
    if len(own) > 1:
        raise Refusal(f"Which one? {character.name} has {listing(own)}.")
    return trait_named(table, own[0]) if own else None


def without_dc(text: str) -> str:
    return " ".join(_ANY_DC.sub(" ", text).split())
