"""House rules from real tables, each as a rule file, played through its worked example."""

from pathlib import Path

import pytest

RECIPES = Path(__file__).parents[1] / "language" / "recipes" / "d100"


@pytest.fixture
def under(play):
    """A table with one recipe, where ana plays Mara."""

    def start(recipe, traits):
        play(f"st> /table setup rules:d100\nana> /character create name:Mara traits:{traits}")
        play.rules((RECIPES / f"{recipe}.toml").read_text("utf-8"))
        return play

    return start


def fight_with(play, *foes):
    play("st> /scene start\nana> /scene join")
    for name, dex in foes:
        play(f"st> /scene add name:{name} traits:DEX {dex}")


def test_a_major_wound_knocks_out(under):
    play = under("major-wound-knockout", "STR 13, CON 11")
    for _ in range(2):
        assert "CON" not in play("ana> /health damage amount:3")
    play("ana> /health heal amount:6")
    shot = play("! next 68\nana> /health damage amount:6")
    assert shot.percentile == (68, 55)
    assert (shot.hp_lost, shot.health("Mara")) == (6, "unconscious")
    assert shot.gauge("Mara", "HP") == (6, 12)
    assert "unconscious" in play.refused("ana> /health stabilize")


def test_a_deep_wound_heals_by_the_week(under):
    play = under("healing-rate-by-wound", "STR 12, CON 12")
    play("ben> /character create name:Doc traits:Medicine 60\nana> /health damage amount:6")
    assert play("! next 2\nana> /health rest length:1 unit:weeks").gauge("Mara", "HP") == (8, 12)
    play("st> /undo\n! next 35\nben> /power use name:Hospital care target:Mara")
    assert play("! next 2\nana> /health rest length:1 unit:weeks").gauge("Mara", "HP") == (10, 12)
    play("ana> /health heal amount:2\nana> /health damage amount:3\nana> /health damage amount:3")
    assert play("ana> /health rest length:5").gauge("Mara", "HP") == (11, 12)


def test_madness_brings_luck_back(under):
    play = under("luck-for-madness", "POW 10")
    assert play.left("Mara", "Luck") == 50
    play("ana> /character set traits:Luck 56\n! next 90\nana> /sanity roll loss:0/5")
    ended = play("st> /st clock next:session\n! next 3 4\nst> [Confirm]")
    assert "Luck" not in ended.public
    assert "3, 4" in ended.dm("st")
    assert ended.gauge("Mara", "Luck") == (60, 60)
    play("ana> /character set traits:Luck 50\nst> /st clock next:session\n! next 3\nst> [Confirm]")
    assert play.left("Mara", "Luck") == 53


def test_a_readied_gun_goes_first(under):
    play = under("readied-gun-goes-sooner", "DEX 11")
    fight_with(play, ("Zealot", 15))
    assert play("ana> /power use name:Gun at the ready").turn == ("Mara", 1)
    assert play.rating("Mara", "Initiative") == 21
    assert play("ana> /power end name:Gun at the ready").turn == ("Zealot", 1)


def test_a_charge_delays_one_turn(under):
    play = under("moving-delays-the-turn", "DEX 14")
    fight_with(play, ("Zealot", 10))
    assert play("ana> /power use name:Charge").turn == ("Zealot", 1)
    assert play.rating("Mara", "Initiative") == 9
    assert play("st> /scene next").turn == ("Mara", 1)
    assert play("st> /scene next").turn == ("Mara", 2)
    assert play.rating("Mara", "Initiative") == 14


def test_range_multiplies_after_modifiers(under):
    play = under("range-multiplies-skill", "DEX 12, Firearms 40, pistol")
    fight_with(play, ("Zealot", 10))
    near = play("! next 57 1\nana> /attack target:Zealot modifier:-10 how:close")
    assert (near.percentile, near.verdict) == ((57, 60), "success")
    far = play("! next 19\nana> /attack target:Zealot modifier:-10 how:far")
    assert (far.percentile, far.verdict) == ((19, 15), "failure")
    assert "80.0% to succeed" in play("ana> /odds pool:Firearms close")


def test_bravery_is_a_track_of_its_own(under):
    play = under("bravery-and-humanity-tracks", "POW 12")
    play("ana> /character set traits:Bravery 4")
    frightened = play("! next 73 5\nana> /power use name:Fright")
    assert frightened.percentile == (73, 4)
    assert "broken" in frightened.effects("Mara")
    assert (play.left("Mara", "Bravery"), play.rating("Mara", "SAN")) == (0, 60)


def test_luck_puts_insanity_off(under):
    play = under("luck-holds-off-insanity", "POW 10")
    play("ana> /character set traits:Luck 45\n! next 81\nana> /sanity roll loss:0/6")
    assert "Temporary insanity" not in play("ana> [Pay 20 Luck]").public
    assert (play.left("Mara", "Luck"), play.rating("Mara", "SAN")) == (25, 44)
    assert "insanity" not in play("ana> /character show")
    later = play("! next 81\nana> /sanity roll loss:0/1")
    assert later.effects("Mara") == {"temporary-insanity": (1, "scene")}
    assert not later.buttons


def test_luck_buys_a_bonus_tens_die(under):
    play = under("luck-against-spells", "POW 11")
    play("ana> /character set traits:Luck 40\nana> /power use name:Brace for a spell")
    assert "79.5% to succeed" in play("ana> /odds pool:POW")
    resisted = play("! next 72 3\nana> /roll pool:POW")
    assert (resisted.percentile, resisted.verdict) == ((32, 55), "success")
    assert resisted.gauge("Mara", "Luck") == (30, 55)
    assert play("! next 72\nana> /roll pool:POW").verdict == "failure"
    assert play("ana> /power use name:Defy a spell").gauge("Mara", "Luck") == (20, 55)


def test_luck_buys_one_rounds_initiative(under):
    play = under("luck-for-initiative", "DEX 11, POW 8")
    fight_with(play, ("Zealot", 15))
    paid = play("ana> /power use name:Quick off the mark")
    assert paid.turn == ("Mara", 1)
    assert (play.rating("Mara", "Initiative"), play.left("Mara", "Luck")) == (21, 30)
    assert play("st> /scene next").turn == ("Zealot", 1)
    assert play("st> /scene next").turn == ("Zealot", 2)
    assert play.rating("Mara", "Initiative") == 11


def test_luck_heals(under):
    play = under("luck-for-hit-points", "STR 14, CON 14, POW 9, HP 5")
    play("! next 4 2\nana> /power use name:Only a scratch amount:2")
    assert (play.left("Mara", "HP"), play.left("Mara", "Luck")) == (11, 25)


def test_fixed_bands(under):
    play = under("fixed-crit-and-fumble-bands", "Search 60")
    for face, verdict in {3: "exceptional", 22: "success", 77: "failure", 98: "botch"}.items():
        assert play(f"! next {face}\nana> /roll pool:Search").verdict == verdict
    assert "Critical 3.0% · fumble 3.0%" in play("ana> /odds pool:Search")


def test_hard_soft_and_sloppy(under):
    play = under("hard-soft-and-sloppy-rolls", "Persuade 40")
    for face, grade in {12: "Hard", 35: "Soft", 40: "Sloppy", 63: "Soft", 85: "Hard"}.items():
        rolled = play(f"! next {face}\nana> /roll pool:Persuade")
        assert f"{grade}." in rolled.public
        assert rolled.verdict == ("success" if face <= 40 else "failure")
    assert "Mara wins" in play("! next 12 35\nana> /action contest pool:Persuade their_pool:50")
