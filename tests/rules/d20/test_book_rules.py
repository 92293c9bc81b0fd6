"""Plays `book/*.txt`, where each case has a fresh Hero and Foe and ends in the figures it expects.

It opens with `= rule ids | Hero's traits | Foe's traits`. Then `hit DICE: how` is Hero's attack,
`struck DICE: how` is Foe's, `roll DICE: pool` is Hero's roll, and `Hero is X` puts an effect on.
A `?` line is a claim about the line above, as `tests/claims.py` has it. The rest is transcript.
"""

import re
from pathlib import Path

import pytest

from tests.claims import check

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
            line = re.sub("Hero|Foe", rf"\g<0>{number}x", line)
            if line.startswith("?"):
                check(table.log[-1], line)
            else:
                table(line.replace("! next \n", ""))
