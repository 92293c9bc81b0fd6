"""House rules of real d20 tables, each written as data in `recipes/d20` and played."""

from pathlib import Path

import pytest

RECIPES = Path(__file__).parent / "recipes" / "d20"
ATTACK = "ana> /attack target:Orc"
HURT = "st> /health damage who:Mara force:true amount:"
ROUND = "st> /scene next\nst> /scene next"


@pytest.fixture
def table(play, request):
    """Mara's turn against an orc, under the recipe that the test is named for."""
    name = request.node.originalname.removeprefix("test_").replace("_", "-")
    play("st> /table setup rules:d20")
    play.rules((RECIPES / f"{name}.toml").read_text("utf-8"))
    play("""
        ana> /character create name:Mara traits:HP 48, AC 16, Con 14, longsword +7 1d8+3
        st> /scene start
        ana> /scene join initiative:20
        st> /scene add name:Orc initiative:15 traits:HP 64, AC 16, axe +5 1d8+3 slashing
    """)
    return play


def test_each_recipe_has_its_test():
    assert all(f"test_{path.stem.replace('-', '_')}" in globals() for path in RECIPES.iterdir())


def test_hero_point_act_now(table):
    table("ben> /character create name:Wren traits:HP 9\nben> /scene join initiative:6")
    table("st> /scene next")
    assert table("ben> /power use name:Seize the moment").turn == ("Wren", 1)
    assert table.left("Wren", "Hero points") == 1
    assert table("ben> /scene next").turn == ("Orc", 1)
    assert "once a turn" in table.refused("ben> /power use name:Seize the moment")
    assert table("st> /scene next").turn == ("Mara", 2)
    assert table("st> /scene next").turn == ("Wren", 2)


def test_short_dying_track(table):
    table("ana> /character set traits:HP 5")
    assert table(f"{HURT}18").health("Mara") == "dying"
    assert table.left("Mara", "HP") == 0
    table("st> /scene next")
    for face, left in [(4, -1), (6, -2)]:
        assert table(f"! next {face}\nst> /scene next").health("Mara") == "dying"
        assert table.left("Mara", "HP") == left
    table("! next 3\nst> /scene next")
    assert table("st> [Apply]").health("Mara") == "dead"
    table("ana> /character set traits:HP 0")
    assert table(f"{HURT}1").health("Mara") == "dead"


def test_massive_damage_threshold_by_hit_dice(table):
    table("ana> /character set traits:HD 5, Fort 6")
    assert table(f"! next 11\n{HURT}38").roll == (17, 15, "success")
    assert not table(f"st> /undo\n{HURT}36").rolls
    assert table(f"st> /undo\n! next 8\n{HURT}37").health("Mara") == "dead"


def test_double_twenty_drops_the_target(table):
    table(f"ana> /crit style style:dice\n! next 20 20 4 5\n{ATTACK}")
    assert table.left("Orc", "HP") == 64 - 15
    table(f"st> /undo\n! next 20 20 4 12\n{ATTACK}")
    assert table.left("Orc", "HP") == 0
    assert table(f"st> /undo\n! next 20 20 4 20 4 10\n{ATTACK}").health("Orc") == "dead"


def test_natural_one_threatens_an_ally(table):
    assert "prone" in table(f"! next 1 1\n{ATTACK}").effects("Mara")
    table("""
        st> /undo
        st> /rules set rule:crit-dice value:off
        ana> /crit style style:dice
        ben> /character create name:Wren traits:HP 30, AC 15
        ben> /scene join initiative:6
    """)
    table(f"! next 1\n{ATTACK}\n! next 11 4 6")
    assert table("st> [Wren]").roll == (18, 15, "success")
    assert table.left("Wren", "HP") == 30 - 16


def test_balanced_full_attack(table):
    table("ana> /character set traits:BAB 6, longsword +10/+5 1d8")
    table("st> /character set who:Orc traits:AC 18")
    played = table(f"! next 10 1 11 1\n{ATTACK} how:full, balanced")
    assert played.rolls == [(18, 18, "success"), (19, 18, "success")]
    assert table(f"! next 10 1 11\n{ATTACK} how:full").totals == [20, 16]


def test_fumble_deck(table):
    table("ana> /character set traits:longsword +7/+2 1d8")
    played = table(f"! next 1 1 1\n{ATTACK} how:full")
    assert played.public.count("Fumbles: card") == 1
    assert played.effects("Mara")["prone"] == (1, "turn")
    table(f"{ROUND}\n{ROUND}\n! next 1 2 3\n{ATTACK}")
    assert table(f"! next 2\n{ATTACK}").total == 7
    assert "bleed 1d4" in table(f"{ROUND}\n! next 1 3\n{ATTACK}").effects("Mara")


def test_no_confirming_roll(table):
    table("st> /character set who:Orc traits:AC 25")
    played = table(f"! next 20 1\n{ATTACK} modifier:-5")
    assert "Reaper's Wage" in played
    assert len(played.rolls) == 1
    assert table.left("Orc", "HP") == 64 - 22
    assert "disarmed" in table(f"! next 1 2\n{ATTACK}").effects("Mara")


def test_card_or_multiplier(table):
    table(f"! next 20 15\n{ATTACK}")
    assert table("! next 5 4\nana> [Dice]").damage == {"slashing": 15}
    assert table(f"! next 20 15\n{ATTACK}").buttons[:2] == ["Dice", "Deck"]
    table("! next 20 15\nst> /attack who:Orc target:Mara")
    assert "Storyteller" in table.refused("ana> [Deck]")
    assert "Reaper's Wage" in table("! next 1\nst> [Deck]")


def test_fortune_point_for_armor(table):
    table("ana> /character set traits:Fortune 3\nana> /power use name:Fortune's shield")
    assert table.left("Mara", "Fortune") == 2
    swing = "st> /attack target:Mara who:Orc"
    assert table(f"st> /scene next\n! next 13\n{swing}").roll == (18, 20, "failure")
    assert table(f"{ROUND}\n! next 13 1\n{swing}").roll == (18, 16, "success")


def test_natural_one_provokes(table):
    assert "Opportunity (Orc)" not in table(f"! next 1\n{ATTACK} weapon:longbow").buttons
    table(f"! next 1\n{ATTACK} weapon:longsword")
    assert "Storyteller" in table.refused("ana> [Opportunity (Orc)]")
    table("! next 13 4\nst> [Opportunity (Orc)]")
    assert table.left("Mara", "HP") == 48 - 7
    table(f"! next 1\n{ATTACK}\nst> /scene next")
    assert "has passed" in table.refused("st> [Opportunity (Orc)]")


def test_skill_twenty_is_thirty(table):
    table("ana> /character set traits:Climb 6")
    for face, total in [(20, 36), (1, -4), (12, 18)]:
        assert table(f"! next {face}\nana> /roll pool:Climb").total == total
    assert table("! next 20\nana> /roll pool:Fort").total == 22
    assert "5.0% to meet DC 30" in table("ana> /odds pool:Climb DC 30")


def test_tumble_against_base_attack(table):
    tumble = "! next 10\nana> /power use name:Tumble past target:Orc"
    table("ana> /character set traits:Tumble 9\nst> /character set who:Orc traits:BAB 3")
    assert table(tumble).roll == (19, 18, "success")
    played = table(f"st> /character set who:Orc traits:BAB 6\n{tumble}")
    assert played.roll == (19, 21, "failure")
    assert "21" not in played.public


def test_grace_round_before_death(table):
    table("ana> /character set traits:HP 10\nst> /scene next")
    assert table(f"{HURT}27").health("Mara") == "dying"
    healed = table("! next 5\nst> /health heal who:Mara amount:1d8+3")
    assert healed.health("Mara") == "unconscious and stable"
    assert table.left("Mara", "HP") == -9
    assert "No help came" in table("st> /undo\n! next 2\nst> /scene next")
    assert table.health("Mara") == "dead"


def test_fortitude_against_death(table):
    table("ana> /character set traits:HP 2, Level 6, Fort 7")
    assert table(f"! next 8\n{HURT}15").roll == (15, 13, "success")
    played = table(f"{HURT}4")
    assert (played.health("Mara"), played.rolls) == ("dead", [])
    assert table(f"st> /undo\n! next 6\n{HURT}1").health("Mara") == "dead"
