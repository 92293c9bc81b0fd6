"""Plays `book/*.txt`, where each case has a fresh Hero and Foe and ends in the figures it expects.

It opens with `= rule ids | Hero's traits | Foe's traits`. Then `hit DICE: how` is Hero's attack,
`struck DICE: how` is Foe's, `roll DICE: pool` is Hero's roll, and `Hero is X` puts an effect on.

`?? total 19, 15` reads one of `FIGURES` from the last result, `?? Hero AC 12` reads a sheet, and
`?? Hero is prone` or `?? Hero has no bleed 2` a state or an effect. `? text` must be in the last
result. The rest is transcript.
"""

import re
from pathlib import Path

import pytest

from rules.combat.blows import Blow
from rules.d20.health.hit_points import Vitals
from rules.engine.text import count

FILES = sorted((Path(__file__).parent / "book").glob("*.txt"))
HERO = "HP 50, AC 15, Str 14, Dex 14, BAB 4, Speed 30"
FOE = "HP 200, AC 10, club +0 1d6"
SHORT = {
    r"hit ([\d ]*): ?(.*)": r"! next \1\nst> /attack who:Hero target:Foe \2",
    r"struck ([\d ]*): ?(.*)": r"! next \1\nst> /attack who:Foe target:Hero \2",
    r"roll ([\d ]+): (.*)": r"! next \1\nst> /roll who:Hero pool:\2",
    r"(Hero|Foe) is (.*)": r"st> /scene effect who:\1 name:\2",
    r"use (.*)": r"st> /power use who:Hero name:\1",
    r"next": "st> /scene next",
    r"fight": "st> /scene start\nst> /scene add name:Hero initiative:20\n"
    "st> /scene add name:Foe initiative:10",
    r"peace": "st> /scene end keep:true\nst> [Confirm]",
}
FIGURES = {
    "total": lambda played: [str(roll.total) for roll in played.rolls],
    "against": lambda played: [str(roll.dc) for roll in played.rolls],
    "verdict": lambda played: [roll.verdict for roll in played.rolls],
    "damage": lambda played: [f"{amount} {kind}" for kind, amount in played.damage.items()],
    "blows": lambda played: [f"{blow.damage.total} {blow.type}" for blow in played.facts(Blow)],
}


def cases(path):
    for case in re.split(r"^= ", path.read_text("utf-8"), flags=re.MULTILINE)[1:]:
        heading, *lines = filter(None, case.splitlines())
        ids, hero, foe = (*map(str.strip, heading.split("|")), "", "")[:3]
        assert lines[-1].startswith("?") or lines[-1] == "peace", heading
        yield ids.split(), hero, foe, lines


COVERS = {f"d20-{name}" for path in FILES for ids, *_ in cases(path) for name in ids}


def sheet(own, usual):
    given = {phrase.split()[0] for phrase in own.split(",") if phrase}
    return ", ".join([own, *(p for p in usual.split(", ") if p.split()[0] not in given)])


def states(table, who):
    """Their health and each effect, with and without what it has left: `dazed for 2 turns`."""
    effects = table.effects(who)
    timed = [f"{name} for {count(*lasts)}" for name, lasts in effects.items() if lasts]
    return [table.health(who), *effects, *timed]


def on_the_sheet(table, who, name):
    if name == "in the order at":
        return table.initiative(who)
    if name == "nonlethal":
        return table.stored(Vitals, who).nonlethal
    read = table.left if name.endswith(" left!") else table.rating
    return read(who, name.removesuffix(" left!"))


def play_line(table, line):
    if found := re.fullmatch(rf"\?\? ({'|'.join(FIGURES)}) (.+)", line):
        assert FIGURES[found[1]](table.log[-1]) == found[2].split(", "), line
    elif found := re.fullmatch(r"\?\? (\w+) (?:is|has) (not? )?(.+)", line):
        assert (found[3] in states(table, found[1])) != bool(found[2]), line
    elif found := re.fullmatch(r"\?\? (\w+) (.+) (-?\d+)", line):
        assert on_the_sheet(table, found[1], found[2]) == int(found[3]), line
    elif line.startswith("? not "):
        assert line[6:] not in table.log[-1]
    elif line.startswith("? "):
        assert line[2:] in table.log[-1]
    else:
        table(line.replace("! next \n", ""))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_the_figures_of_the_book(table, path):
    table("st> /rules set rule:crit-dice value:off\nst> /rules set rule:crit-deck value:off")
    for number, (_, hero, foe, lines) in enumerate(cases(path)):
        start = [
            f"ana> /character create name:Hero traits:{sheet(hero, HERO).lstrip(', ')}",
            f"ben> /character create name:Foe traits:{sheet(foe, FOE).lstrip(', ')}",
        ]
        for line in [
            *start[: 1 + any(re.search("Foe|^hit|^struck|^fight", x) for x in lines)],
            *lines,
        ]:
            for short, long in SHORT.items():
                line = re.sub(f"^{short}$", long, line)
            play_line(table, re.sub("Hero|Foe", rf"\g<0>{number}x", line))
