from contextlib import suppress
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import json

from rules.engine.refusal import Refusal
from rules.engine.table import Table
from rules.wod.gear.items import Armor, Gear
from rules.wod.gear.parse import book_items, read_item
from rules.wod.pools.pool import PoolRolled
from tests.fights import duel, hit
from tests.rules.wod.readers import armor

TABLE = Table({}, datetime(2026, 1, 1, tzinfo=UTC))


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("KNIFE", "knife: 1 lethal"),
        ("great axe", "great ax: 5 lethal, 9-again"),
        ("silver sword", "silver sword: 3 lethal"),
        ("knife 2 (magic, thrown)", "knife: 2 lethal, thrown, magic"),
        ("shotgun 5L", "shotgun: 5 lethal, 9-again, firearm, clip 6"),
        ("pistol 3L", "pistol: 3 lethal, firearm, clip 18"),
        ("M16 rifle: 4(L)", "M16 rifle: 4 lethal, firearm"),
        ("maul 4 bashing (8 again; piercing 2)", "maul: 4 bashing, 8-again, piercing 2"),
        ("flak", "flak jacket: 2/3, size 3, bulletproof, Defense −1"),
        ("hide 2/1 (size 5, Speed −1)", "hide: 2/1, size 5, Speed −1"),
    ],
)
def test_items_as_people_type_them(typed, read):
    item = read_item(TABLE, typed)
    assert f"{item.name}: {item.figures}" == read


WORDS = [*book_items(), "silver", "2L", "99B", "-1A", "2/3", "7", "(", ")", ",", ":", "size", "-9"]


@given(st.lists(st.sampled_from(WORDS) | st.sampled_from("aé/ =.1"), max_size=6).map(" ".join))
def test_any_text_is_refused_or_an_item_that_can_be_stored(typed):
    with suppress(Refusal):
        item = read_item(TABLE, typed)
        assert json.decode(json.encode(item), type=type(item)) == item


@pytest.mark.rule("gear")
def test_gear_is_read_from_among_the_traits(play):
    play(
        "ana> /character create name:Mara traits:Str 3, knife, Dex 2 machete 2L, "
        "Weapon: heavy pistol, Weapon Finesse 2, Armor 2/3, Weaponry 2"
    )
    ratings = {"Strength": 3, "Dexterity": 2, "Weapon Finesse": 2, "Weaponry": 2}
    assert {name: play.rating("Mara", name) for name in ratings} == ratings
    gear = play.stored(Gear, "Mara")
    assert [(one.name, one.rating, one.type, one.clip) for one in gear.weapons] == [
        ("knife", 1, "lethal", 0),
        ("machete", 2, "lethal", 0),
        ("heavy pistol", 3, "lethal", 8),
    ]
    assert "firearm" in gear.weapons[2].tags
    assert gear.armor == Armor("armor", 2, 3, size=3)
    play("ana> /character set traits:Sta 2 Kevlar vest")
    assert armor(play, "Mara") == ("Kevlar vest", 1, 2)
    alike = play("ana> /character set traits:Armor of Scars 3, Home: flat 2B, Brawl 2 (bashing)")
    assert not any(word in alike for word in ("Weapon:", "Kevlar"))
    assert armor(play("ana> /character set traits:Armor: 1"), "Mara") == ("armor", 1, 1)
    play("ana> /character set traits:Armor none, Weapons: none")
    assert "carries nothing" in play.refused("ana> /gear remove item:knife")
    assert "Did you mean katana?" in play.refused("ana> /character set traits:Weapon: katanna")


def test_the_tables_own_gear(play):
    duel(play, "wod")
    assert "Only a Storyteller" in play.refused("ana> /gear define name:whip figures:1B")
    assert "machete 2L" in play.refused("st> /gear define name:whip figures:sharp")
    play("st> /gear define name:Whip figures:1B (9-again)")
    play("st> /gear define name:Leather figures:2/0")
    assert "Whip: 1B (9-again)\nleather: 2/0" in play("ana> /gear list")
    assert "Mara takes up Whip" in play("ana> /gear add item:whip")
    play("ben> /character set traits:leather")
    lash = hit(play, 0)
    assert lash.terms == {"Strength": 3, "Weaponry": 2, "Whip": 1, "Defense": -2, "leather": -2}
    assert lash.fact(PoolRolled).again == 9
    play("st> /gear forget name:leather")
    assert armor(play("ben> /gear add item:leather"), "Bo") == ("leather", 1, 0)
    assert "not your character" in play.refused("ben> /gear remove item:whip who:Mara")
    play("st> /table lock")
    assert "Waiting for a Storyteller" in play("ana> /gear remove item:whip")
    assert "Mara puts away Whip" in play("st> [Approve]")


def test_other_games_define_gear_by_their_own_figures(play):
    play("st> /table setup rules:d100\nana> /character create name:Mara")
    play("st> /gear define name:Cleaver figures:1d6")
    assert "Cleaver (Melee Weapons, 1d6" in play("ana> /gear add item:cleaver")


def test_an_npcs_gear_is_secret(play):
    play("st> /table setup rules:wod\nst> /scene start\nst> /scene add name:Thug traits:knife")
    assert not play("st> /gear add who:Thug item:riot gear").public
    assert "riot" not in play("ana> /character show who:Thug")


def test_attacking_with_a_listed_weapon_takes_it_up_unless_sheets_are_locked(play):
    play("ana> /character create name:Mara\nben> /character create name:Dan")
    assert "takes up the knife" in play("ana> /attack target:Dan weapon:knife").public
    (knife,) = play.stored(Gear, "Mara").weapons
    assert (knife.name, knife.rating, knife.type) == ("knife", 1, "lethal")
    assert "not a weapon" in play.refused("ana> /attack target:Dan weapon:kevlar vest")
    play("st> /table setup rules:wod\nst> /table lock")
    refused = play.refused("ana> /attack target:Dan weapon:light pistol")
    assert "/gear add item:light pistol" in refused
    assert "no weapon called" in play.refused("ana> /attack target:Dan weapon:spork")
