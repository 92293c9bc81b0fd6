"""Turns a stat block's special abilities into notes, with their figures where those are plain."""

import re
from collections.abc import Iterator

from rules.d20.monsters.specials import ALSO, read_special, usual_for
from rules.engine.names import NAME_LIMIT
from rules.engine.text import shorten

_ITEM = re.compile(r"(?:\([^()]*+\)|[^,;()])++")
_LOST_COMMA = re.compile(r"(?<=\)) (?=[a-z ]{3,30}\()(?!and|or|plus)")
_WORD = r"[A-Z][\w'-]{1,20}"
_TITLE = re.compile(
    rf"\b((?:{_WORD} (?:(?:of|the|to|and|from|in) ){{0,2}}){{1,4}})"
    r"\(((?i:Ex|Su|Sp|Note))(?:[ ,/][\w ,/]{1,12})?\):?"
)
_FIGURES = re.compile(r"([^\d(+]{2,60}?):? (?:\((.*)\)|(\d{1,2}d\d{1,2}(?:\+\d{1,2})?|\d{1,2}))")
_AFFLICTION = re.compile(
    r"\b(?:save )?(Fort(?:itude)?|Will) (?:save )?DC \d+"
    r"(?=[^;]{0,90}; (?:onset|frequency)|, (?:initial|incubation))"
)
_SAVE = r"(?:Fort(?:itude)?|Reflex|Will)"
_DC = rf"(?P<dc>DC \d+ {_SAVE}|{_SAVE} (?:save )?\(?DC \d+)\)?"
_SAVED = rf"{_DC}(?: sav(?:e|ing throw))?"
_SUFFERS = r"(?:be(?:comes?|coming|ing)?|is|tak(?:es?|ing)|falls?|gains?|stand)"
_OUTCOME = r"(?P<outcome>[^.,(]{1,80}?)(?=[.,(]| (?:as|by|from|while|in addition|unless|if) )"
_FAILING = r"(?:, otherwise|\. (?:On a failed save|Failure means|Those who fail))[^.]{0,40}?"
_SAVE_OR = [
    re.compile(rf"{_SAVED} (?:or|to avoid|to resist) {_SUFFERS} {_OUTCOME}"),
    re.compile(rf"\b{_SUFFERS} {_OUTCOME} unless [^.]{{0,50}}?{_DC}"),
    re.compile(rf"{_DC}.{{0,160}}?{_FAILING}\b{_SUFFERS} {_OUTCOME}"),
]
"""The ways in which a sentence gives a save, and what failing it brings."""
_DAMAGE = r"\d\d?d\d\d? points of (?:\w+ )?damage"
_HALVED = re.compile(
    rf"\b(?P<outcome>{_DAMAGE}(?: (?:and|plus) {_DAMAGE})?).{{0,100}}?{_DC}[^.]{{0,12}}\bhal[fv]"
)
_BLEEDS = re.compile(r"\b(?:cause|deal)s? ((?:\dd)?\d) points? of bleed damage")
_ABOUT_THE_DC = re.compile(r",? ?The (?:save )?DC [^;.]{0,80}(?:\.|(?=;))| \(includes [^()]*\)")
_RECHARGE = re.compile(r"every \d+(?:d\d+(?:\+\d)?)? rounds|[Oo]nce per (?:minute|hour)")
_CONDITIONAL = re.compile(
    r"\b(?:twice|both|two|critical\w*|grappl\w+|pinned|held|same round|already|armor)\b"
)
_REMINDER_LIMIT = 200
"""Of a paragraph that nothing plays, a sheet keeps only the opening."""
_ABBREVIATED = re.compile(r"^b[a-z]{0,5}\. weapon")


def items_in(text: str) -> list[str]:
    """Of a list such as `constrict (1d6, DC 12), pounce`."""
    text = _LOST_COMMA.sub(", ", text)
    return [item for found in _ITEM.findall(text) if (item := found.strip(" .*"))]


def with_figures(item: str) -> tuple[str, str] | None:
    """The name and the figures of `paralysis (1d4 rounds, DC 13)` or `bleed 1d4`."""
    found = _FIGURES.fullmatch(_ABBREVIATED.sub("breath weapon", item))
    if found is None or len(found[1]) > NAME_LIMIT:
        return None
    return found[1].strip("* ").capitalize(), found[2] or found[3]


def described(text: str) -> Iterator[tuple[str, str]]:
    """The name and the note of each ability that has a paragraph: `Poison (Ex) Bite…`."""
    _, *parts = _TITLE.split(text)
    for name, sort, prose in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        name, prose = shorten(name.strip().capitalize(), NAME_LIMIT), prose.strip(" :;,")
        figures = _affliction(name, prose) or _save_in(name, prose)
        runs = read_special(name, figures).runs
        yield name, figures if runs else shorten(f"({sort.title()}) {prose}", _REMINDER_LIMIT)


def _affliction(name: str, prose: str) -> str:
    if (found := _AFFLICTION.search(prose)) is None:
        return ""
    line = _ABOUT_THE_DC.sub("", prose[found.start() :])
    line = re.split(r"\.(?: [A-Z]|$)", line)[0].removeprefix("save ").replace(", ;", ";")
    sort = re.findall("disease|poison", prose[: found.start()].lower())[-1:]
    return ", ".join([*sort * (usual_for(name) is None), line])


def _save_in(name: str, prose: str) -> str:
    """A sentence's figures, where they are all read and need nothing but a hit or a use."""
    for figures, end in _candidates(prose):
        special = read_special(name, figures)
        if special.runs and not special.unread and not _CONDITIONAL.search(prose[:end]):
            recharge = _RECHARGE.findall(prose)[: not _RECHARGE.search(figures)]
            return ", ".join([figures, *recharge]) + ALSO + prose
    return ""


def _candidates(prose: str) -> Iterator[tuple[str, int]]:
    """What might be a paragraph's figures, and how far into it they end."""
    first = re.split(r"(?<!\bft)\.(?: |$)", prose)[0]
    if "DC" in first:
        yield re.sub(r" \(as [^()]*\)", "", first), len(first)
    if found := _HALVED.search(prose):
        yield f"{found['outcome']}, {found['dc'].replace('(', '')} half", found.end()
    for found in filter(None, (pattern.search(prose) for pattern in _SAVE_OR)):
        outcome = re.sub(rf" and {_SUFFERS} ", " and ", found["outcome"])
        yield f"{found['dc'].replace('(', '')}, {outcome}", found.end()
    if "save" not in first and (found := _BLEEDS.search(first)):
        yield f"bleed {found[1]}", found.end()
