"""Weapons: the stock ones, and reading one as a stat block writes it."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.d100.amounts import AMOUNT, amount, extreme
from rules.engine.data_files import read_data
from rules.engine.names import NAME_LIMIT, new_name, unknown
from rules.engine.refusal import within
from rules.engine.text import MINUS, Text, code, fold, quoted, tidy
from rules.model.events import Facts

MELEE, UNARMED = "Melee Weapons", "Unarmed Combat"
POINTS = {"light": 5, "medium": 10, "heavy": 20}
_SKILLS = {
    "melee": MELEE,
    "unarmed": UNARMED,
    "firearms": "Firearms",
    "heavy weapons": "Heavy Weapons",
    "athletics": "Athletics",
    "demolitions": "Demolitions",
    "artillery": "Artillery",
}
_Percent = Annotated[int, Meta(ge=0, le=100)]


class Weapon(Struct, omit_defaults=True):
    """Its fields carry their limits, because a player can edit one in an exported file."""

    name: Annotated[str, Meta(min_length=1, max_length=NAME_LIMIT)]
    skill: Annotated[str, Meta(pattern=f"^({'|'.join(_SKILLS.values())})$")] = MELEE
    damage: Annotated[str, Meta(pattern=f"^({AMOUNT})?$")] = ""
    lethality: _Percent = 0
    piercing: _Percent = 0
    weight: Literal["light", "medium", "heavy"] = "medium"
    rating: _Percent = 0
    """A stat block's own percent for it, in place of the skill's."""
    bonus_included: bool = False
    """Its damage comes from a stat block, which has counted STR in."""
    wear: _Percent = 0
    radius: Annotated[int, Meta(ge=0, le=999)] = 0
    """Its Kill Radius, in yards or meters."""

    @property
    def is_close(self) -> bool:
        return self.skill in (MELEE, UNARMED)

    @property
    def reach(self) -> str:
        """As a tag of its attacks."""
        return "hand-to-hand" if self.is_close else "at range"

    @property
    def facts(self) -> Facts:
        """What a rule can ask about it."""
        figures = {"weapon.lethality": self.lethality, "weapon.piercing": self.piercing}
        figures |= {"weapon.radius": self.radius}
        figures |= {"weapon.maximum": extreme(self.damage or "0", highest=True)}
        return {"weapon": (self.name,), "weapon.dice": (self.damage,), **figures}

    @property
    def points(self) -> int:
        return max(0, POINTS[self.weight] - self.wear)

    @property
    def condition(self) -> str:
        return f"{self.points}/{POINTS[self.weight]} points"

    @property
    def figures(self) -> str:
        parts = [
            f"{self.rating}%" if self.rating else self.skill,
            self.damage.replace("-", MINUS),
            f"Lethality {self.lethality}%" if self.lethality else "",
            f"Kill Radius {self.radius}" if self.radius else "",
            f"AP {self.piercing}" if self.piercing else "",
            f"{self.weight}, {self.condition}" if self.skill == MELEE else "",
        ]
        return ", ".join(filter(None, parts))

    def __str__(self) -> str:
        return f"{self.name} ({self.figures})"


class _Stock(Struct):
    weapons: list[Weapon]
    like: dict[str, list[str]]
    armor: dict[str, int]


STOCK = read_data(__file__, "weapons.toml", _Stock)
WEAPONS = {weapon.name: weapon for weapon in STOCK.weapons}
_LIKE = {name: name for name in sorted(WEAPONS, key=len, reverse=True)}
_LIKE |= {word: name for name, words in STOCK.like.items() for word in words}

_DICE = r"\b\d*d\d+(?: ?[-+] ?\d*d\d+)?(?: ?[-+] ?\d+)?"
_PIERCING = r"\b(?:armou?r[- ]piercing|ap)[ :]*(\d{1,2})\b"
_RADIUS = r"kill radius[ :]*(\d{1,3})"
FIGURE = rf"damage\b|lethality\b|{_RADIUS}|{_PIERCING}|{_DICE}|(?:light|medium|heavy) *(?:[,;)]|$)"
"""How each of a weapon's figures begins, for telling one from the next thing on a sheet."""

# Guns also go by a model or a caliber: G3, PPSh-41, .38 Special.
_BY_NAME = {
    r"gun\b|\b(bow|crossbow|musket)\b": "Firearms",
    r"\b[a-z]{1,4}-?\d{1,3}[a-z]?\d?\b|\dmm\b|(?<!\w)\.\d\d": "Firearms",
    r"\b(bite|claw|talon|tentacle|fist|punch|kick|slam|gore|horn|beak|trample)s?\b": UNARMED,
}
_FIGURES_START = re.compile(rf"\(|\b\d+ ?%|\bdamage\b|\blethality\b|{_DICE}|{_PIERCING}", re.I)


def is_weapon(phrase: str) -> bool:
    """Whether a phrase on a sheet, under no heading, is a weapon and not a trait."""
    name, figures = _split(phrase)
    has_figures = re.search(rf"{_DICE}|\blethality\b", figures)
    return bool(name and has_figures) or (fold(name) != "unarmed" and _is_named_so(name, figures))


def is_weapon_among_prose(phrase: str, *, by_name: bool) -> bool:
    """`sword (1d8)`, but not `PTSD (lost 1d6 SAN)`. `by_name`: figures alone do not tell."""
    name, figures = _split(phrase)
    if not (figures and is_weapon(phrase)) or re.search(r"\b(san|wp|pow)\b", figures):
        return False
    if fold(name) in WEAPONS or _is_named_so(name, ""):
        return bool(re.search(rf"{_DICE}|\blethality\b|%", figures))
    return not by_name and bool(re.match(rf"\(? ?(\d+ ?%|damage|lethality|{_DICE})", figures))


def _is_named_so(name: str, figures: str) -> bool:
    """`knife`; or with no percent, which would make it a skill, `hand grenade` or `Glock 17`."""
    key = fold(name)
    if figures or ":" in key:
        return key in WEAPONS
    return key in _LIKE or key.partition(" ")[2] in _LIKE


def _split(phrase: str) -> tuple[str, str]:
    phrase = tidy(phrase)
    start = _FIGURES_START.search(phrase)
    at = start.start() if start else len(phrase)
    return phrase[:at].strip(" ,:"), fold(phrase[at:])


def read_weapon(phrase: str) -> Weapon:
    """`knife`, `Bite 40%, damage 2d6, AP 3`, or `harpoon (1d10, heavy)`."""
    name, figures = _split(phrase)
    weapon = _base_weapon(new_name(name, "weapon's name"), bool(figures))
    if lethality := re.search(r"lethality[ :]*(\d{1,9}) ?%?", figures):
        weapon.damage, weapon.lethality = "", within("Lethality", int(lethality[1]), 1, 99)
        figures = figures.replace(lethality[0], "")
    if dice := re.search(rf"{_DICE}|(?<=damage )\d+", figures):
        weapon.damage = amount(dice[0])
        weapon.lethality *= bool(lethality)
    if not (weapon.damage or weapon.lethality):
        example: Text = ["Or write it out: ", code(f"{name} (1d8, AP 3, heavy)"), "."]
        raise unknown(name, WEAPONS, "weapon", example)
    if rating := re.search(r"(\d{1,9}) ?%", figures):
        weapon.rating = within(f"The percent of {quoted(name)}", int(rating[1]), 1, 100)
        weapon.bonus_included = bool(dice)
    if radius := re.search(_RADIUS, figures):
        weapon.radius = int(radius[1])
    weapon.radius *= bool(weapon.lethality)
    if piercing := re.search(_PIERCING, figures):
        weapon.piercing = int(piercing[1])
    weapon.skill = next((_SKILLS[word] for word in _SKILLS if word in figures), weapon.skill)
    for weight in ("light", "medium", "heavy"):
        if re.search(rf"\b{weight}\b(?! weapons)", figures) or weight in fold(name).split():
            weapon.weight = weight
    if points := re.search(r"(\d{1,2})/\d+ points", figures):
        weapon.wear = max(0, POINTS[weapon.weight] - int(points[1]))
    return weapon


def _base_weapon(name: str, has_figures: bool) -> Weapon:
    """The stock weapon of that name; for any other name, a guess at its skill and weight."""
    key = fold(name)
    if key in WEAPONS:
        return replace(WEAPONS[key], name=name)
    for word, stock in _LIKE.items():
        if re.search(rf"\b{word}\b", key):
            piercing = 0 if has_figures else WEAPONS[stock].piercing
            return replace(WEAPONS[stock], name=name, piercing=piercing)
    guesses = (skill for pattern, skill in _BY_NAME.items() if re.search(pattern, key))
    return Weapon(name, next(guesses, MELEE))
