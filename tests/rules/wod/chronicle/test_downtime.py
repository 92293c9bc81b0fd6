import pytest

from tests.rules.wod.readers import xp_gained

NEXT_MONTH = "st> /st clock next:month\nst> [Confirm]"


@pytest.mark.rule("downtime")
def test_actions_are_private_and_judged_by_the_tables_own_midnight(larp):
    assert "Only a Storyteller" in larp.refused("ana> /downtime due date:2026-01-20")
    larp("st> /moon zone:New York\nst> /downtime due date:2026-01-20\n! date 2026-01-21 04:30")
    sent = larp("ana> /downtime submit action:Spy on Birch")
    assert not sent.public
    assert "on time" in sent
    assert "Nothing yet from Birch" in larp("st> /downtime list")
    assert "Spy" not in larp("ben> /downtime list").text + larp("ben> /history").text
    assert "not your character" in larp.refused("ben> /downtime list who:Ash")
    assert "is in, late" in larp("! date 2026-01-21 05:30\nben> /downtime submit action:Sleep")
    assert "Only a Storyteller" in larp.refused("ana> /downtime remove action:1")
    assert larp("ben> ?/downtime remove action:").choices == ["1. Sleep"]
    assert xp_gained(larp(NEXT_MONTH)) == {"Ash": 2}
    assert "0 actions" in larp("st> /downtime list")


@pytest.fixture
def tended(larp):
    """Four actions at a locus of rating 2."""
    larp("st> /pack locus name:Weir rating:2")
    for seat in ("ana", "ana", "ben", "ben"):
        larp(f"{seat}> /downtime submit locus:Weir")
    return larp


@pytest.mark.rule("game-essence")
def test_harmony_seven_and_four_actions_at_a_rating_two_locus_is_nine(tended):
    tended("ben> /character set traits:Harmony 9")
    assert "no locus called" in tended.refused("ana> /downtime submit locus:Tower")
    assert "Only a Storyteller" in tended.refused("ana> /essence game")
    started = tended(f"{NEXT_MONTH}\nst> /xp open")
    assert started.gauge("Ash", "Essence") == (7 + 2, 10)
    assert started.gauge("Birch", "Essence") == (10, 10)
    assert tended("st> /essence game").gauge("Ash", "Essence") == (9, 10)
    assert tended(f"{NEXT_MONTH}\nst> /essence game").gauge("Ash", "Essence") == (7, 10)
    tended("ana> /downtime submit locus:Weir")
    assert tended("st> /essence game").gauge("Ash", "Essence") == (8, 10)
    tended("ana> /downtime remove action:1")
    assert tended("st> /essence game who:Ash").gauge("Ash", "Essence") == (7, 10)


@pytest.mark.rule("scene-essence")
def test_the_unprepared_start_on_half_harmony(tended):
    tended("ana> /downtime submit scene:The dock raid")
    assert tended("ben> ?/essence scene name:").choices == []
    raid = tended("st> /essence scene name:dock raid")
    assert raid.gauge("Ash", "Essence") == (9, 10)
    assert raid.gauge("Birch", "Essence") == (4, 10)
    other = tended("st> /essence scene name:Moot prepared:Birch")
    assert other.gauge("Ash", "Essence") == (4, 10)
    assert other.gauge("Birch", "Essence") == (9, 10)
