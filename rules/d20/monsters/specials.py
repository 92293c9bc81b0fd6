"""Reads a special ability's figures, such as `Fort DC 14, 1/round for 4 rounds, 1d2 Str`."""

import re
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache

from msgspec import Struct

from rules.characters.edit_sheet import NOTE_LIMIT
from rules.d20.damage import ENERGY, PHYSICAL
from rules.d20.traits import ABILITIES
from rules.engine.character import Character
from rules.engine.data_files import read_data
from rules.engine.text import fold

ALSO = ". Also: "
"""In a note, what follows this is for the ST to read."""
ROUNDS = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}

_DICE = r"[1-9]\d?d[1-9]\d?(?:[+-]\d{1,2})?"
_AMOUNT = rf"(?<![\w/+-])({_DICE}|[1-9]\d{{0,2}})(?!\d)"
_UNIT = rf"({'|'.join(ROUNDS)})s?\b"
_ABILITY = rf"({'|'.join(f'{name[:3]}(?:{name[3:]})?' for name in ABILITIES).lower()})\b"
_SAVE = r"\b(fort|ref|will)(?:itude|lex)?\b"
_POINTS = r" (?:points? of )?"
_AREA = (
    r"(?<!\d)(?:\d+-)?\d+[- ](?:ft|foot|feet)\b\.?"
    r"(?:[- ](?:cone|line|radius|cube|burst)(?: of \w+)?)?"
)
_FILLER = re.compile(
    r"\b(?:saves?|negates|for|and|plus|or|of|damage|effect|frequency|initial|usable|once|injury"
    r"|contact|poison|disease|points|inhaled|cure|onset|immediate|bite|claws?|tail|slap|slam"
    r"|tentacles?|sting|range|permanently|target is)\b"
)
_LIST = re.compile(r"(?i)^aura$|\b(?:attacks|abilities|qualities|weaknesses|feats|spells)\b")
"""The name of a note that lists several things."""
_MOST_UNREAD = 16
"""With more words than this left over, it is a description and no list of figures."""


class Usual(Struct, frozen=True):
    """What the book gives every ability of one name."""

    save: str = ""
    halves: bool = False
    """A save halves its damage."""
    type: str = ""
    condition: str = ""
    lasts: str = ""
    tags: tuple[str, ...] = ()
    """What its save is against, and what a creature can be immune to."""
    lingers_as: str = "afflicted"
    burns_for: str = ""
    """Its damage needs no save, and a failed one repeats it for so many rounds."""
    engulfs: bool = False
    """Its damage repeats each round with no save, while its user lives and the scene lasts."""
    recharge: str = ""
    used: bool = False
    """`/power use` takes it by name."""


class _Book(Struct):
    usual: dict[str, Usual]
    conditions: dict[str, str]
    concealed: dict[str, int]


@cache
def book() -> _Book:
    return read_data(__file__, "specials.toml", _Book)


@dataclass
class Special:
    """A special ability. Its steps are in the rule language, as its victim would do them."""

    name: str
    text: str
    usual: Usual
    save: str = ""
    dc: int = 0
    halves: bool = False
    steps: list[str] = field(default_factory=list)
    later_steps: list[str] = field(default_factory=list)
    """For the saves after the first, if those differ."""
    tags: list[str] = field(default_factory=list)
    every: int = 0
    """The rounds between the saves of an affliction."""
    times: int = 0
    """How many of those there are. 0 is no limit."""
    cure: int = 0
    """How many successes in a row end it."""
    onset: tuple[str, int] = ("0", 0)
    """An amount, and the rounds in its unit."""
    recharge: str = ""
    daily_uses: int = 0
    hits: tuple[int, str] = (0, "")
    """Of a rend: how many hits it takes, and with what."""
    unread: str = ""

    @property
    def runs(self) -> bool:
        """Whether its figures are enough to play it by."""
        is_whole = bool(self.save) == bool(self.dc)
        return bool(self.steps) and is_whole and len(self.unread.split()) <= _MOST_UNREAD

    @property
    def is_whole(self) -> bool:
        """Whether nothing of it is left to the ST."""
        return self.runs and not self.unread and ALSO not in self.text


def usual_for(name: str) -> Usual | None:
    words = f" {fold(name)} "
    return next((one for known, one in book().usual.items() if f" {known} " in words), None)


def special_on(character: Character, name: str) -> Special | None:
    """The one that a note of this name gives."""
    labels = (label for label in character.notes if fold(label) == fold(name))
    return next((read_special(label, character.notes[label]) for label in labels), None)


def special_for(character: Character, effect: str) -> Special:
    """What a weapon's `plus poison` or `plus 1d4 Con drain` comes to for its wielder."""
    own = read_special(effect, effect)
    noted = [read_special(*note) for note in character.notes.items()]
    if own.runs:
        own = replace(
            own, name=re.sub(r"(?<![\dd+])[\dd+]*\d\S* ?|points? of ", "", effect).strip()
        )
        # Its save may stand in a paragraph of another name, and the rest of it in its own.
        if more := next((one.text for one in noted if fold(one.name) == own.name), ""):
            own.text += ALSO + more.rpartition(ALSO)[2]
        return next((one for one in noted if one.save and one.steps == own.steps), own)
    named = (one for one in noted if fold(one.name) in (effect, f"{effect} use"))
    return max(named, key=lambda one: one.runs, default=own)


@lru_cache(maxsize=1024)
def read_special(name: str, text: str) -> Special:
    """It never refuses: what it cannot read is left in `unread`."""
    usual = usual_for(name) or book().usual.get(fold(text[:20]).partition(",")[0], Usual())
    special = Special(name, text, usual, tags=list(usual.tags))
    if _LIST.search(name) or re.match(r"\((?:Ex|Su|Sp|Note)\)", text) or len(text) > NOTE_LIMIT:
        special.unread = text
        return special
    figures = _Figures(fold(text.partition(ALSO)[0]))
    _read_save(figures, special)
    _read_timing(figures, special)
    figures.take(_AREA)
    first, *second = re.split(r"(?<!and )\bsecondary(?: effect| damage)?", figures.text, maxsplit=1)
    figures.text, later = first.replace("and secondary", ""), _Figures("".join(second))
    if "secondary" in fold(text) and not special.every:
        special.every, special.times = ROUNDS["minute"], 1
    special.steps, special.later_steps = _steps(figures, special), _steps(later, special, False)
    if usual.burns_for or usual.engulfs:
        special.every = 1
    rest = _FILLER.sub("", f"{figures.text} {later.text}")
    special.unread = " ".join(re.findall(r"[\w%][\w%/+'-]*", rest))
    return special


@dataclass
class _Figures:
    """A text from which each figure is cut as it is read."""

    text: str

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := re.search(pattern, self.text):
            self.text = f"{self.text[: found.start()]} ; {self.text[found.end() :]}"
        return found


def _read_save(figures: _Figures, special: Special) -> None:
    named, dc = figures.take(_SAVE), figures.take(r"\bdc (\d{1,2})\b(?! \+)")
    if dc:
        figures.text = figures.text.replace(dc[0], "")
    special.save = named[1].title() if named else special.usual.save
    # An energy drain's DC is for the next day's save, and none is allowed against the hit.
    if "energy drain" in special.tags:
        special.save = ""
    elif dc:
        special.dc = int(dc[1])
    special.halves = bool(figures.take(r"\bhal(?:f|ves)\b")) or (
        special.usual.halves and special.save == "Ref" and "negates" not in figures.text
    )


def _read_timing(figures: _Figures, special: Special) -> None:
    if onset := figures.take(rf"\b(?:onset|incubation(?: period)?) {_AMOUNT} {_UNIT}"):
        special.onset, special.every = (onset[1], ROUNDS[onset[2]]), ROUNDS["day"]
    if "area" in special.tags and (daily := figures.take(r"\b([1-9])/day")):
        special.daily_uses = int(daily[1])
    if often := figures.take(rf"\b(?:1/|frequency 1 (?!round)){_UNIT}(?: for ([1-9]\d?) {_UNIT})?"):
        special.every = ROUNDS[often[1]]
        special.times = max(1, int(often[2]) * ROUNDS[often[3]] // special.every) if often[2] else 0
    figures.take(r"\bfrequency (?:once|1 round)\b")
    if cure := figures.take(r"\b([1-9]) (?:consecutive )?saves?\b"):
        special.cure = int(cure[1])
    recharge = figures.take(rf"\bevery {_AMOUNT} rounds")
    special.recharge = recharge[1] if recharge else special.usual.recharge
    if seldom := figures.take(r"\bonce (?:per|every) (minute|hour)"):
        special.recharge = str(ROUNDS[seldom[1]])
    if fold(special.name) == "rend":
        # 3.5 gives only the damage.
        hits = figures.take(r"\b([1-9]) ([a-z]+)")
        special.hits = (int(hits[1]), hits[2]) if hits else (2, "claws")


def _steps(figures: _Figures, special: Special, by_default: bool = True) -> list[str]:
    usual, steps = special.usual, _conditions(figures, special, by_default)
    if fold(special.name) == "bleed":
        figures.text = f"bleed {figures.text}" if by_default else figures.text
    if bleed := figures.take(rf"\bbleed \(?{_AMOUNT}|{_AMOUNT} bleed\b"):
        steps.append(f"bleed {bleed[1] or bleed[2]}")
    if levels := figures.take(r"\b(?:([1-9]) (?:negative )?|(?:a|one) negative )levels?\b"):
        steps += ["become energy drained"] * int(levels[1] or 1)
    unsaid = "drain" if "drain" in figures.text and "damage" not in figures.text else "damage"
    while loss := figures.take(
        rf"{_AMOUNT}{_POINTS}{_ABILITY}(?: and {_ABILITY})?(?: (damage|drain))?"
    ):
        verb = "lose" if (loss[4] or unsaid) == "drain" else "take"
        named = (name[:3] for name in loss.group(2, 3) if name)
        steps += [f"{verb} {loss[1]} {a}" for n in named for a in ABILITIES if fold(a[:3]) == n]
    figures.text = re.sub(r"\belect\.", "electricity", figures.text).replace("neg.", "negative")
    types = "|".join((*ENERGY, *PHYSICAL))
    while damage := figures.take(rf"{_AMOUNT}{_POINTS}({types})\b(?: energy)?"):
        steps.append(f"take {damage[1]} {damage[2]}")
    # Other dice may be anything: healing, or `2d6 vs. evil`.
    said = "(?:damage )?" if usual.type or special.halves else "damage "
    figures.text = re.sub("[;,)]", " ; ", figures.text) + " "
    if plain := figures.take(rf"(?<!\w)({_DICE})(?=(?: points of)? {said} *(?:$|;|plus\b))"):
        steps.insert(0, f"take {plain[1]} {usual.type}".strip())
    return steps


def _conditions(figures: _Figures, special: Special, by_default: bool) -> list[str]:
    usual, words = special.usual, book().conditions
    known = "|".join(dict.fromkeys([*words, *words.values()]))
    lasting = rf"(?:for )?{_AMOUNT} {_UNIT}|\bpermanent(?:ly)?\b"
    steps = []
    while named := figures.take(rf"\b({known}) \(?(?:{lasting})|\b(turn to stone|knocked prone)"):
        word = named[1] or named[4]
        special.tags += ["sleep"] * word.endswith("sleep")
        steps.append(_becomes(words.get(word, word), named[2], named[3]))
    # With no duration of its own, an affliction's condition lasts until its next save.
    while special.every and (named := figures.take(rf"\b({known})\b")):
        unit = next(unit for unit, rounds in ROUNDS.items() if rounds == special.every)
        if (condition := words.get(named[1], named[1])) not in " ".join(steps):
            steps.append(_becomes(condition, "1", unit))
    if by_default and usual.condition and not steps:
        # The usual duration is for figures that name no other effect.
        is_bare = not re.search(rf"{_DICE}|{_ABILITY}", figures.text)
        length = figures.take(lasting) or re.fullmatch(lasting, usual.lasts * is_bare)
        steps += [_becomes(usual.condition, length[1], length[2])] if length else []
    return steps


def _becomes(condition: str, amount: str | None, unit: str | None) -> str:
    return f"become {condition} for ({amount}) {unit}s" if amount else f"become {condition}"
