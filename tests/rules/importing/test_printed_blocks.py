"""Stat blocks as books print them and PDFs paste them, and what cannot be read of them."""

from pathlib import Path

import pytest

from rules.d100.combat import inventory as d100
from rules.wod.gear.items import Gear
from tests.rules.wod.readers import armor

FILES = Path(__file__).with_name("files")


def test_a_vampire_from_a_book(wod):
    shown = wod(f"ana> /character import file:{FILES / 'vampire.txt'}")
    corin = wod.character("Corin Ashby")
    assert corin.kind == "vampire"
    mind = {"Intelligence": 3, "Wits": 3, "Resolve": 2}
    assert corin.traits == mind | {
        "Firearms": 2,
        "Stealth": 3,
        "Tide Tables": 2,
        "Harbor Friends": 1,
    }
    assert corin.specialties == {"Firearms": ["Pistols", "Rifles"]}
    assert corin.notes == {
        "Background": "He kept the docks for 12 years, and lost 3 ships in one winter.",
        "Clan": "Mekhet",
        "Apparent Age": "35",
        "Virtue": "Hope",
        "Vice": "Envy",
        "Fog Step": "In mist he has Stealth 5",
        "Merits": "Old Debts (Sire)",
        "Unread": "See page 12",
    }
    assert wod.rating("Corin Ashby", "Initiative") == 4
    weapons = shown.stored(Gear, "Corin Ashby").weapons
    assert [(one.name, one.rating, one.type, one.again) for one in weapons] == [
        ("Webley", 3, "lethal", 10),
        ("Boathook", 2, "lethal", 9),
    ]
    assert ["firearm" in one.tags for one in weapons] == [True, False]
    assert armor(shown, "Corin Ashby") == ("oilskin coat", 1, 0)
    assert "“Merits: Old Debts (Sire)” and “See page 12”" in shown
    [path] = wod("ana> /character export format:text").messages[0].files
    assert "is unchanged" in wod(f"ana> /character import file:{path}")


def test_the_printed_sheets_labels_of_rows_and_groups_are_no_traits(wod, saved):
    block = """Name: Ivo
        Power Intelligence 3 Strength 2
        Resistance Resolve •• Stamina •••
        Mental (-3 unskilled)
        Science 3
        Social (4)
        Empathy 1"""
    wod(f"ana> /character import file:{saved('a.txt', block)}")
    attributes = {"Intelligence": 3, "Strength": 2, "Resolve": 2, "Stamina": 3}
    assert wod.character("Ivo").traits == attributes | {"Science": 3, "Empathy": 1}


@pytest.mark.parametrize("is_pasted", [False, True])
def test_a_creature_from_a_pdf(play, is_pasted):
    play("st> /table setup rules:d100")
    if is_pasted:
        lines = (FILES / "creature.txt").read_text("utf-8").splitlines()[1:]
        block = " ".join(line for line in lines if not line.startswith("Drag"))
        shown = play(f"st> /character create name:Reed Mother traits:{block}")
    else:
        shown = play(f"st> /character import file:{FILES / 'creature.txt'}")
        assert "“Drag under 40% (see UNDERTOW).”" in shown
    creature = play.character("Reed Mother")
    stats = {"STR": 21, "CON": 18, "DEX": 8, "INT": 6, "POW": 14, "Armor": 2}
    languages = {"Foreign Language (Welsh)": 30, "Foreign Language (Latin)": 20}
    assert creature.traits == stats | languages | {"Alertness": 45, "Swim": 70}
    assert creature.notes["Undertow"].endswith("has STR 3 until pulled out of the water.")
    assert creature.notes["San Loss"] == "1/1D6"
    lash = shown.stored(d100.Gear, "Reed Mother").weapons[0]
    assert (lash.name, lash.rating, lash.damage, lash.piercing) == ("Lash", 55, "1d8", 2)


def test_fields_after_a_colon_or_grouped_in_json(play, saved):
    play("st> /table setup rules:d100")
    play("ana> /character create name:Al traits:Craft: Locks 40%, Armor: None (see page 12)")
    assert play.character("Al").traits == {"Craft (Locks)": 40, "Armor": 0}
    path = saved("a.json", '{"name": "Bo", "skills": {"Science": {"Biology": 60}}}')
    play(f"ana> /character import file:{path}")
    assert play.character("Bo").traits == {"Science (Biology)": 60}


def test_a_column_decides_the_kind(wod, saved):
    rows = "name,Clan,Auspice,Vigor\nAl,Daeva,,\nBo,,Rahu,\nCy,none,,1\nDi,Daeva,Rahu,"
    shown = wod(f"ana> /character import file:{saved('a.csv', rows)}")
    kinds = [wod.character(name).kind for name in ("Al", "Bo", "Cy", "Di")]
    assert kinds == ["vampire", "werewolf", "mortal", "mortal"]
    assert "Clan on the sheet makes Al a vampire" in shown
    assert "Di has both" in shown


def test_what_is_no_sheet_at_all_is_refused(wod, saved):
    mixed = "name,Concept\nZoë Muñoz,café owner\nRené,the night".encode() + b"\x92s watchman"
    for name, content, reason in [
        ("a.csv", mixed, "mixes encodings"),
        ("a.txt", "Name: Al\nIt was a dark night in 1920 or so", "Nothing was imported"),
    ]:
        assert reason in wod.refused(f"ana> /character import file:{saved(name, content)}")


def test_breaks_that_became_spaces(play):
    play("st> /table setup rules:wod")
    play("ana> /character create name:Al traits:Vice: Envy Mental Attributes: Re- solve 3")
    assert play.character("Al").notes == {"Vice": "Envy"}
    assert play.character("Al").traits == {"Resolve": 3}
    play("st> /table setup rules:d20")
    block = "CR 1 XP 400 DEFENSE AC 14, ﬂat- footed 12 STATISTICS Skills Craft (traps) +9"
    play(f"ana> /character create name:Bo traits:{block}")
    assert play.rating("Bo", "Flat-footed AC") == 12
    assert play("ana> /roll pool:Craft (traps)").terms == {"Craft Traps": 9}


def test_a_trait_given_twice_is_not_lost_in_silence(wod):
    shown = wod("ana> /character create name:Al traits:Crafts (Locks) 2, Crafts (Cars) 1")
    assert "Crafts is given more than once" in shown


def test_a_page_of_prose_under_a_block_is_one_note(wod, saved):
    page = "It was in the spring that she lost 3 teeth, and\nnever spoke again\n" * 80
    path = saved("a.txt", f"Name: Al\nStr 3\n{page}Wits 2")
    wod(f"ana> /character import file:{path}")
    assert wod.character("Al").traits == {"Strength": 3, "Wits": 2}
    assert list(wod.character("Al").notes) == ["Unread"]
