"""What cannot be read is set aside line by line, and the rest is read as if it were not there."""

import pytest

from rules.characters.edit_sheet import write_traits
from rules.d100.combat.inventory import Gear
from rules.importing import unread_lines

FOOTER = "Chapter Two?"


def imported(play, saved, ruleset, lines):
    play(f"st> /table setup rules:{ruleset}")
    path = saved("a.txt", "\n".join(["Name: Al", *lines]))
    return play(f"ana> /character import file:{path}")


def test_a_heading_holds_for_the_lines_below_it(play, saved):
    lines = [FOOTER, "Attacks:", "Axe 40%, damage 1d8,", "AP 3", "glare", "Club 30% 1d6, Armor"]
    lines += ["Piercing 2", "Motivations:", "Finding the truth", "Her daughter", "SAN 50", "tall"]
    shown = imported(play, saved, "d100", ["STR 9", *lines])
    weapons = shown.stored(Gear, "Al").weapons
    assert [(one.name, one.rating, one.damage, one.piercing) for one in weapons] == [
        ("Axe", 40, "1d8", 3),
        ("Club", 30, "1d6", 2),
    ]
    assert play.character("Al").notes == {
        "Motivations": "Finding the truth, Her daughter",
        "Unread": FOOTER,
        "Unread 2": "glare",
        "Unread 3": "tall",
    }


def test_lists_of_feats_and_spells_run_over_lines(play, saved):
    lines = ["wizard 3", "Feats: Dodge", "Odd Knack", "Born in 1920", "Spells: Shield", "Moth Call"]
    imported(play, saved, "d20", [*lines, "Spells per day 4/2/1", FOOTER, "Spells: Web", "Sleep"])
    assert play.character("Al").notes == {
        "Feats": "Dodge, Odd Knack",
        "Spells": "Shield, Moth Call, Web, Sleep",
        "Unread": "Born in 1920",
        "Unread 2": FOOTER,
    }
    assert play.rating("Al", "First level slots") == 2


@pytest.mark.parametrize("slip", ["Skills Craft of +3", "Stelth +1d4"])
def test_a_stat_block_stays_one_around_an_unread_line(play, saved, slip):
    lines = ["NE Medium undead", "Senses darkvision", "DEFENSE", "AC 18", slip]
    imported(play, saved, "d20", [*lines, "OFFENSE"])
    assert play.character("Al").kind == "undead"
    assert play.character("Al").notes["Unread"] == slip


def test_a_footer_between_the_halves_of_an_entry(play, saved):
    lines = ["Mental (-3 unskilled)", "Skills: Science (Maps,", "7 ?", "Tides) 2"]
    imported(play, saved, "wod", lines)
    assert play.character("Al").specialties == {"Science": ["Maps", "Tides"]}
    assert play.character("Al").notes == {"Unread": "7 ?"}


def test_hundreds_of_unread_lines_are_all_kept(play, saved):
    lines = [f"Born in {year}" for year in range(1000, 1300)]
    imported(play, saved, "wod", ["Str 3", *lines, "Wits 2"])
    assert play.character("Al").traits == {"Strength": 3, "Wits": 2}
    kept = " ".join(play.character("Al").notes.values())
    assert all(line in kept for line in lines)


@pytest.mark.parametrize("unit", ["Wits 2\nBorn in 1920\n", "Wits 2, what?, "])
def test_twice_the_text_is_twice_the_reading(play, saved, monkeypatch, unit):
    def counted(ctx, character, text, **how):
        letters[-1] += len(text)
        return write_traits(ctx, character, text, **how)

    monkeypatch.setattr(unread_lines, "write_traits", counted)
    letters = []
    for times in (20, 40):
        letters.append(0)
        imported(play, saved, "wod", ["Str 3", unit * times])
    assert letters[0] < letters[1] < 2.2 * letters[0]
