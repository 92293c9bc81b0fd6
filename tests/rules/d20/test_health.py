import pytest

from rules.d20.health.hit_points import Vitals

HURT = "st> /health damage who:Exemplar amount:"
ROUND = "st> /scene next\nst> /scene next"


@pytest.mark.rule("d20-hit-points")
def test_disabled_dying_and_dead(fight, hp):
    fight("ana> /character set traits:Con 12, Temp HP 3")
    assert fight(f"{HURT}23").health("Exemplar") == "disabled"
    assert fight(f"{HURT}2").health("Exemplar") == "dying"
    assert "cannot attack" in fight.refused("ana> /attack target:Ogre")
    fight("st> /scene next\n! next 10\nst> /scene next")
    assert hp("Exemplar") == -3
    assert fight("! next 12\nst> /scene next").stored(Vitals, "Exemplar").stable
    assert fight(f"{HURT}8").health("Exemplar") == "dying"
    assert "not yet applied" in fight(f"{HURT}1")
    assert fight("st> [Apply]").health("Exemplar") == "dead"
    assert "is dead" in fight.refused("st> /health heal who:Exemplar amount:5")


@pytest.mark.setting("d20-hit-points.edition")
def test_the_third_edition_dies_at_minus_ten(fight, hp):
    fight(f"""
        st> /rules set rule:d20-hit-points value:3.5
        ana> /character set traits:Con 18
        {HURT}28
        st> /scene next
        ! next 11
        st> /scene next
    """)
    assert hp("Exemplar") == -9
    assert fight("! next 10\nst> /scene next").stored(Vitals, "Exemplar").stable
    assert fight(f"{HURT}1 force:true").health("Exemplar") == "dead"


def test_nonlethal_damage_and_rest(fight, hp):
    fight(f"ana> /character set traits:Level 3\n{HURT}12")
    assert fight(f"{HURT}8 type:nonlethal").health("Exemplar") == "staggered"
    assert fight(f"{HURT}1 type:nonlethal").health("Exemplar") == "unconscious"
    fight("ana> /health rest length:2 unit:hours")
    assert fight.nonlethal("Exemplar") == 3
    fight("ana> /health rest length:8 unit:hours")
    assert hp("Exemplar") == 11
    fight("ana> /health rest length:1")
    assert hp("Exemplar") == 17


def test_a_sheet_without_hit_points_is_never_felled(table):
    assert "No HP given" in table("ana> /character create name:Mara")
    hit = table("ana> /health damage amount:50")
    assert (hit.hp_lost, hit.health("Mara")) == (50, "hurt")


@pytest.mark.rule("d20-bleeding")
def test_the_worst_bleed_ticks_until_it_is_tended(fight, hp):
    fight("""
        st> /scene effect name:bleed 1d6 who:Ogre
        st> /scene effect name:bleed 2 who:Ogre
        ! next 5
        st> /scene next
    """)
    assert hp("Ogre") == 195
    assert "cannot help" in fight("! next 14\nana> /health stabilize target:Ogre")
    assert not fight("! next 15\nana> /health stabilize target:Ogre").effects("Ogre")
    fight(f"{ROUND}\nst> /scene effect name:bleed 2 who:Ogre")
    assert not fight("st> /health heal who:Ogre amount:1").effects("Ogre")
    fight(ROUND)
    assert hp("Ogre") == 196
