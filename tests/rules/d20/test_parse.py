from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.d20.gear.inventory import INVENTORY
from rules.d20.gear.weapons import read_weapon, stock
from rules.engine.refusal import Refusal

PATHFINDER = Path(__file__).with_name("pathfinder_block.txt").read_text("utf-8").strip()
THIRD_EDITION = Path(__file__).with_name("third_edition_block.txt").read_text("utf-8").strip()


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("battleaxe +7 1d8+3 x3 slashing", "battleaxe +7 1d8+3 ×3 slashing"),
        ("longsword +5 (1d8+2/19-20)", "longsword +5 1d8+2 19-20 slashing"),
        ("+1 Long Sword +9/+4 (1d8+4/17–20/x2)", "+1 Long Sword +9/+4 1d8+4 17-20 slashing"),
        ("Scythe -1 melee (2d4-1/×4)", "Scythe −1 2d4-1 ×4 slashing piercing two-handed"),
        ("2 claws +3 (1d4+1)", "claws +3/+3 1d4+1 slashing bludgeoning"),
        ("brand +4 1d6+2+1d6 fire S", "brand +4 1d6+2 slashing plus 1d6 fire"),
        ("ray +3 ranged touch (4d6 fire)", "ray +3 4d6 fire ranged touch"),
        ("bite +2 (1 plus 1d4 acid) P", "bite +2 1 piercing plus 1d4 acid"),
        ("rapier +6", "rapier +6 1d6 18-20 piercing"),
        ("whip d3 slashing", "whip 1d3 slashing nonlethal"),
    ],
)
def test_weapons_as_people_write_them(typed, read):
    assert str(read_weapon(typed)) == read


def test_every_common_weapon_has_damage_and_a_type():
    assert all(
        weapon.damage and weapon.types for weapon in stock().values() if weapon.name != "net"
    )


@given(st.lists(st.sampled_from([*"+-/()x ", "axe", "claw", "1d8", "0", "19", "20", "d", "plus"])))
def test_any_weapon_is_read_or_refused(parts):
    with suppress(Refusal):
        assert read_weapon("".join(parts)).damage


def _weapons(table, name):
    return list(map(str, INVENTORY.weapons(table.table(), table.character(name))))


@pytest.mark.parametrize("joint", [" ", "\n"], ids=["one-line", "file"])
def test_a_pathfinder_stat_block(table, tmp_path, joint):
    if joint == " ":
        played = table(
            f"st> /character create name:Barrow Guard npc:true traits:{_flat(PATHFINDER)}"
        )
    else:
        (path := tmp_path / "guard.txt").write_text(f"Name: Barrow Guard\n{PATHFINDER}", "utf-8")
        played = table(f"st> /character import file:{path}")
    guard = table.character("Barrow Guard")
    wanted = {"AC": 18, "Touch AC": 12, "Flat-footed AC": 16, "Hit Dice": 3, "Will": 5}
    wanted |= {"Turn resistance": 4, "Intelligence": 0, "Knowledge Religion": 4, "Stealth": -1}
    assert guard.kind == "undead"
    assert wanted.items() <= guard.traits.items()
    assert guard.notes["DR"] == "5/bludgeoning"
    assert guard.notes["Resist"] == "fire 10 and acid 5"
    assert played.gauge(guard.name, "HP") == (17, 17)
    assert played.rating(guard.name, "Initiative") == 6
    assert _weapons(table, "Barrow Guard") == [
        "mwk longsword +7/+2 1d8+3 19-20 slashing plus 1d6 cold",
        "claws +5/+5 1d4+3 slashing bludgeoning plus grab",
        "composite longbow +4 1d8+3 ×3 piercing ranged",
    ]


def _flat(block):
    return block.replace("\n", " ")


def test_a_third_edition_stat_block(table):
    played = table(f"st> /character create name:Shade npc:true traits:{_flat(THIRD_EDITION)}")
    shade = table.character("Shade")
    wanted = {"AC": 15, "Hit Dice": 7, "Turn resistance": 2, "Incorporeal": 1, "Listen": 14}
    assert wanted.items() <= shade.traits.items()
    assert (shade.kind, shade.notes["DR"]) == ("undead", "10/silver and magic")
    assert (shade.notes["Alignment"], shade.notes["Other Feats"]) == ("lawful evil", "Alertness")
    assert played.gauge("Shade", "HP") == (45, 45)
    assert _weapons(table, "Shade") == ["Incorporeal touch +6/+1 1d8 touch plus energy drain"]


@pytest.mark.rule("d20-weapons")
def test_a_typed_line_and_gear(table):
    made = table(
        "ana> /character create name:Mara traits:hp 9/12 (2d8+3), Str 16 (+3), BAB 6, DR 2/-, "
        "Resist fire 5, cold 10, AC 15 spear +7, 1d8+3, x3, greatsword, Knowledge (arcana) +5"
    )
    assert (made.gauge("Mara", "HP"), made.rating("Mara", "AC")) == ((9, 12), 15)
    mara = made.character("Mara")
    assert (mara.notes["DR"], mara.notes["Resist"]) == ("2/-", "fire 5 cold 10")
    assert mara.traits["Knowledge Arcana"] == 5
    assert _weapons(table, "Mara")[0].startswith("spear +7 1d8+3 ×3")
    assert "greatsword +9/+4 2d6+4 19-20" in made
    assert "+10/+5 1d8+4" in table("ana> /gear add item:+1 longsword")
    assert "puts away spear" in table("ana> /gear remove item:spe")
    assert "longsword" in table.refused("ana> /gear add item:longswrod")
    assert "DR 5/bludgeoning" in table.refused("ana> /character set traits:DR 5/cheese")
    assert "multiplier" in table.refused("ana> /character set traits:axe +1 1d6 x9")
    assert "“wibble”" in table.refused("ana> /character set traits:axe +1 1d6 wibble")


def test_other_habits_of_writing(table):
    table(
        "ana> /character create name:Oda traits:Level 3 cleric, AC 14 (touch 11, flat-footed 13), "
        "DR 5 slashing, Attack +5, Damage 1d8+3, Melee dagger +3 (1d4) or club +2 (1d6)"
    )
    oda = table.character("Oda")
    assert {"Cleric level": 3, "Touch AC": 11, "Flat-footed AC": 13}.items() <= oda.traits.items()
    assert oda.notes["DR"] == "5/slashing"
    assert [weapon.split()[:3] for weapon in _weapons(table, "Oda")] == [
        ["weapon", "+5", "1d8+3"],
        ["dagger", "+3", "1d4"],
        ["club", "+2", "1d6"],
    ]


def test_the_long_list_of_weapons_comes_in_pages(play):
    first = play("st> /table setup rules:d20\nana> /gear list")
    assert "dagger: 1d4" in first
    assert "longsword" not in first
    assert "longsword: 1d8" in play("ana> [More]")
