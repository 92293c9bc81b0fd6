import pytest

from tests.fights import duel, hit, hurt, mend, scoring, track
from tests.rules.wod.readers import bleeds

ROUND = "st> /scene next\nst> /scene next"


@pytest.mark.rule("bleeding-out")
def test_each_deep_wound_bleeds_until_it_is_tended(play):
    duel(play, "gritty", mara="knife, Int 3, Medicine 3", bo="Sta 5, Armor 0/1", scene=True)
    assert not bleeds(hit(play, 2), "Bo")
    assert hit(play, 3).wounds == {"lethal": 2}
    assert bleeds(play, "Bo") == 1
    assert bleeds(hurt(play, 3, "aggravated", "source:blade"), "Bo") == 2
    play("st> /scene next")
    assert track(play) == "AAALLLBB"
    assert "still bleeding" in play.refused("ben> /health rest length:1")
    first = scoring(play, 1, "ana> /health stabilize target:Bo")
    assert first.terms.items() >= {"Medicine": 3, "the wound": -2}.items()
    assert bleeds(first, "Bo") == 1
    assert scoring(play, 0, "ana> /health stabilize target:Bo").terms["the wound"] == -3
    play(ROUND)
    assert track(play) == "AAALLLBBB"
    mend(play)
    assert play(ROUND).track("Bo") == {}
    assert not bleeds(hurt(play, 2, "lethal"), "Bo")
    assert not bleeds(hurt(play, 2, "lethal", "source:fire"), "Bo")


def test_a_correction_takes_the_lost_blood_with_it(play):
    duel(play, "gritty", mara="knife", bo="Sta 5", scene=True)
    mistake = hit(play, 4).number
    play(ROUND + "\n" + ROUND)
    hurt(play, 1, "aggravated")
    assert track(play) == "ALLLLBB"
    play(f"st> /fix number:{mistake} amount:2")
    assert track(play) == "ALLBB"
    play(ROUND)
    assert track(play) == "ALLBBB"
    play(f"st> /fix number:{mistake} amount:1")
    play(ROUND)
    assert track(play) == "AL"


@pytest.mark.rule("bone-breakage")
def test_an_exceptional_blunt_hit_breaks_the_bone_that_the_attacker_picks(play):
    duel(play, "gritty", mara="Str 5, club, sword", bo="Size 30, Athletics 1", scene=True)
    assert set(hit(play, 4, "weapon:club").effects("Bo")) <= {"bleeding"}
    assert set(hit(play, 5, "weapon:sword").effects("Bo")) <= {"bleeding"}
    assert hit(play, 5, "weapon:unarmed").buttons[:4] == ["Arm", "Leg", "Rib", "Skull"]
    assert play("ben> /roll pool:stamina exertion").terms["broken rib"] == -1
    assert "not yours" in play.refused("ben> [Arm]")
    play("ana> [Arm]")
    assert "broken rib" not in play("ben> /roll pool:stamina exertion").terms
    assert scoring(play, 0, "st> /attack who:Bo target:Mara").terms["broken arm"] == -1
    hit(play, 5, "weapon:club")
    play("ana> [Leg]")
    assert play.rating("Bo", "Speed") == 9
    assert play("ben> /roll pool:str+athletics jumping").terms["broken leg"] == -1
    mistake = hit(play, 5).number
    play("ana> [Skull]")
    assert "broken skull" in play(f"st> /fix number:{mistake} amount:1").effects("Bo")
    assert play("st> /scene next").turn == ("Mara", 2)
    assert play("st> /scene next").turn == ("Bo", 2)
    assert play("ben> /roll pool:wits").terms["broken skull"] == -1
    play(f"st> /fix number:{mistake} void:True")
    assert "broken skull" not in play("ben> /roll pool:wits").terms
    mend(play)
    assert "broken leg" in play.effects("Bo")
    play("st> /scene end\nst> [Confirm]\nst> /st clock next:story\nst> [Confirm]")
    assert not play.effects("Bo")


def test_a_bone_mends_once_its_damage_is_regenerated(play):
    duel(play, "gritty", mara="Str 5, club", bo="Sta 5")
    play("ben> /character set kind:werewolf traits:Sta 5")
    hit(play, 5)
    assert "broken rib" in play.effects("Bo")
    assert "mends" in play("ben> /health rest length:1")
    assert not play.effects("Bo")
    assert "already been used" in play.refused("ana> [Arm]")


def test_no_bone_breaks_when_armor_stops_the_hit(play):
    duel(play, "gritty", mara="Str 5, club", bo="Armor 5/5")
    stopped = hit(play, 5)
    assert stopped.wounds == {}
    assert not stopped.effects("Bo")
