"""Every Merit and power of the books is played: `uses.txt` and `effects.txt` hold the figures."""

import re
from pathlib import Path

import pytest

from rules.catalog import catalog
from rules.language.data_rule import DataRule
from tests.claims import check
from tests.rules.wod import readers

HERE = Path(__file__).parent
IDS = {rule.name: rule.id for rule in catalog().values() if rule.is_data and rule.fits("wod")}

USES = [
    [cell.strip() for cell in line.split("|")]
    for line in (HERE / "uses.txt").read_text("utf-8").splitlines()
    if not line.startswith("#")
]
CASES = [case.splitlines() for case in (HERE / "effects.txt").read_text("utf-8").split("\n\n")[1:]]
HEADING = re.compile(r"(.+?): (mortal|vampire|werewolf): (.+)")


def shown_by(case):
    return {IDS[name] for name in HEADING.fullmatch(case[0])[1].split(", ")}


COVERS = {IDS[use[0]] for use in USES}.union(*map(shown_by, CASES))

SHEET = (
    "Int 2, Wits 3, Resolve 4, Str 3, Dex 4, Sta 5, Presence 5, Manipulation 1, Composure 2, "
    "Academics 1, Computer 2, Crafts 3, Investigation 4, Occult 2, Brawl 3, Larceny 1, Stealth 2, "
    "Survival 3, Animal Ken 4, Empathy 1, Expression 2, Intimidation 3, Persuasion 4, Socialize 5, "
    "Streetwise 1, Subterfuge 2, Willpower 40/40"
)
OWN = {
    "vampire": "Blood Potency 10",
    "werewolf": "Primal Urge 10, Harmony 10, Cunning 1, Glory 2, Honor 3, Purity 4, Wisdom 5",
}
FUEL = {"vampire": "Vitae", "werewolf": "Essence"}
FOE = "Resolve 2, Sta 3, Wits 2, Str 4, Brawl 4, Firearms 4, Health 40"


def data_of(name):
    return next(one for one in catalog()[IDS[name]].vocabulary if isinstance(one, DataRule))


def points(play, kind):
    return {pool: play.left("A", pool) for pool in (FUEL[kind], "Willpower")}


def stored(play):
    """What could change a later roll. The pools are deep enough to need no undoing."""
    documents = play.snapshot().documents
    return {kind: dict(one) for kind, one in documents.items() if one and kind != "character"}


@pytest.mark.parametrize("kind", OWN)
def test_each_power_charges_its_cost_and_rolls_its_pool(wod, kind):
    is_wolfs = lambda name: catalog()[IDS[name]].group in ("Gifts", "Rites")  # noqa: E731
    uses = [use for use in USES if is_wolfs(use[0]) == (kind == "werewolf")]
    has = {data_of(use[0]).definition.has[0][:-2] for use in uses}
    dots = ", ".join(f"{name} {3 if 'Coil' in name else 5}" for name in sorted(has))
    wod(f"ana> /character create name:A kind:{kind} traits:{SHEET}, {OWN[kind]}, {dots}")
    wod(f"st> /character create name:Foe kind:vampire npc:true traits:{FOE}")
    wod("st> /roll who:Foe pool:1")
    fresh = stored(wod)
    for name, cost, dice, theirs, words in uses:
        target = " target:Foe" * data_of(name).takes_target
        line, lines = f"ana> /power use name:{name}{target}", []
        before = points(wod, kind)
        while line:
            if dice:
                wod(f"! next {'8 ' * int(dice)}{'2 ' * int(theirs or 0)}")
            lines.append(wod(line))
            line = "ana> [Carry on]" * ("Carry on" in lines[-1].buttons)
        assert lines[0].sizes == [int(size) for size in (dice, theirs) if size], lines[0]
        spent = {pool: before[pool] - left for pool, left in points(wod, kind).items()}
        assert " ".join(f"{n} {pool}" for pool, n in spent.items() if n) == cost, lines[0]
        if words.startswith("? "):
            check(lines[-1], words, readers)
        else:
            if words not in lines[-1].public and "Apply" in lines[-1].buttons:
                lines.append(wod("st> [Apply]"))
            assert words in lines[-1].public, lines[-1]
        while stored(wod) != fresh:
            assert "Undone" in wod("st> /undo")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[0].partition(":")[0])
def test_what_it_does_afterwards(wod, case, monkeypatch):
    asked, holds, applies = set(), DataRule.holds, DataRule.applies

    def noting(method):
        return lambda data, scope: method(data, scope) and not asked.add(data.rule.id)

    monkeypatch.setattr(DataRule, "holds", noting(holds))
    monkeypatch.setattr(DataRule, "applies", noting(applies))
    faces = wod.practice.chance.queue
    _, kind, traits = HEADING.fullmatch(case[0]).groups()
    if any("Foe" in line for line in case):
        wod(f"st> /character create name:Foe npc:true traits:{FOE}\nst> /roll who:Foe pool:1")
    last = wod(f"ana> /character create name:A kind:{kind} traits:{traits}")
    for line in case[1:]:
        sign, _, words = line.partition(" ")
        if sign == "?":
            check(last, line, readers)
        elif words.startswith("hits"):
            faces.extend([8] * int(words[5:]))
        elif sign == "!":
            wod(line)
        else:
            faces.extend([2] * 100)
            last = wod(f"ana> {line}" if line[0] in "/[" else line)
            faces.clear()
            asked |= {IDS[name] for name in IDS if f"A uses {name}" in last.public}
    assert not shown_by(case) - asked
