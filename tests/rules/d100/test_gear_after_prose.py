"""Gear that is typed after a list of disorders or the like is gear, and prose stays prose."""

import pytest

from rules.d100.combat.inventory import INVENTORY


def read(play, traits):
    play(f"st> /table setup rules:d100\nana> /character create name:Mara traits:STR 12, {traits}")
    mara = play.character("Mara")
    weapons = {weapon.name for weapon in INVENTORY.weapons(play.table(), mara)} - {"unarmed"}
    return list(mara.notes.values()), weapons


@pytest.mark.parametrize(
    ("heading", "gear", "name"),
    [
        ("Disorders", "sword (1d8, light, 1/5 points)", "sword"),
        ("Disorders", "knife", "knife"),
        ("Motivations", "harpoon (1d10, heavy)", "harpoon"),
        ("Special training", "Bite 40%, damage 2d6", "Bite"),
        ("Rituals", "sword (1d8)", "sword"),
    ],
)
def test_gear_ends_a_list_of_prose(play, heading, gear, name):
    assert read(play, f"{heading}: paranoia; {gear}") == (["paranoia"], {name})


@pytest.mark.parametrize(
    "prose",
    [
        "Disorders: paranoia, PTSD (1d6 SAN at Tarawa), fear of the knife",
        "Rituals: Fascination, Withering (1d8 damage)",
        "Special training: parachuting, knife",
        "SAN loss: 1/1d6",
    ],
)
def test_prose_with_dice_or_a_weapons_name_stays_prose(play, prose):
    assert read(play, prose) == ([prose.partition(": ")[2]], set())
