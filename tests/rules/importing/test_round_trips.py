"""Whatever a sheet has come to hold, its export loads again as it was."""

import json
from itertools import product
from string import ascii_lowercase

import pytest

from rules.characters.parse_traits import in_quotes
from rules.engine.character import Character
from rules.exporting import characters as exporting
from rules.importing import find_characters
from tests.rules.importing.test_characters import sheet_of

FORMS = ("json", "csv", "text")
NAMES = [f"Q{one}{other}z" for one, other in product(ascii_lowercase, repeat=2)]
LOOKALIKES = (
    'a, knife, a machete 2L, name: Bo; "so"; Feats: Dodge; Spells: Web; slots 4/3; wizard 5; '
    "level 3 cleric (touch 12) or Knowledge (arcana, planes) +7, Bonds: Anna 12"
)


def tables(play, ruleset):
    play(f"st> /table setup rules:{ruleset}\nst@other> /table setup rules:{ruleset}")


def comes_back(play, form):
    """Returns how many files it took."""
    paths = play(f"st> /character export who:all format:{form}").messages[0].files
    for path in paths:
        play(f"st@other> /character import file:{path}")
    for character in play.table().all(Character):
        assert sheet_of(play, character.name, "other") == sheet_of(play, character.name)
    for _ in paths:
        play("st@other> /undo")
    return len(paths)


@pytest.mark.parametrize("ruleset", ["wod", "d100", "d20"])
def test_a_sheet_that_grew_longer_than_can_be_typed(play, ruleset):
    tables(play, ruleset)
    play("st> /character create name:Mara npc:true traits:Str 4, Dex 3")
    notes = dict.fromkeys([*NAMES[:7], "Player"], " ".join([LOOKALIKES] * 12))
    notes |= {"Senses": "keen", "Languages": "Welsh", "Feats": "Odd Knack"}
    for label, words in notes.items():
        play(f"st> /character set who:Mara traits:{label}: {in_quotes(words)}")
    assert play.character("Mara").notes == notes
    assert [comes_back(play, form) for form in FORMS] == [1, 1, 1]


def test_a_derived_trait_is_measured_against_a_merit_far_below_it(play, saved):
    tables(play, "wod")
    sheet = {"name": "Mara", "Speed": 20} | dict.fromkeys(NAMES[:7], "a" * 2000)
    path = saved("a.json", json.dumps(sheet | {"Fleet of Foot": 2}))
    play(f"st> /character import file:{path}")
    assert play.rating("Mara", "Speed") == 20


def test_full_sheets_take_as_many_files_as_they_need(play, saved, monkeypatch):
    tables(play, "wod")
    for name, labels in (("Al", NAMES[:200]), ("Bo", NAMES[200:400])):
        path = saved("a.json", json.dumps({"name": name} | dict.fromkeys(labels, 1)))
        play(f"st> /character import file:{path}")
    assert comes_back(play, "csv") == 2
    monkeypatch.setattr(exporting, "SIZE_LIMIT", 3000)
    assert comes_back(play, "text") == 2
    monkeypatch.setattr(exporting, "MOST_FILES", 1)
    assert "Name fewer" in play.refused("st> /character export who:all")


def test_a_sheet_cannot_outgrow_what_a_file_holds(wod, saved):
    sheet = {"name": "Mara"} | dict.fromkeys(NAMES[:60], "🎲" * 2000)
    path = saved("a.json", json.dumps(sheet, ensure_ascii=False))
    assert "at most 300 kB" in wod.refused(f"ana> /character import file:{path}")


def test_long_sheets_go_a_few_to_a_file(play, saved, monkeypatch):
    tables(play, "wod")
    sheets = [{"name": name} | dict.fromkeys(NAMES[:7], "a" * 2000) for name in ("Al", "Bo")]
    both = f"st> /character import file:{saved('a.json', json.dumps(sheets))}"
    play(both)
    for module in (exporting, find_characters):
        monkeypatch.setattr(module, "LONG_SHEETS_LIMIT", 20_000)
    assert "more than 20,000 characters in all" in play.refused(both)
    assert comes_back(play, "json") == 2


def test_a_stat_block_is_still_held_to_what_can_be_typed(wod, saved):
    path = saved("a.txt", "Name: Al\n" + "Str 3\n" * 2001)
    assert "the limit is 12,000" in wod.refused(f"ana> /character import file:{path}")
