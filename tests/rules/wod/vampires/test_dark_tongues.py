import pytest

from rules.wod.pools.pool import PoolRolled
from tests.fights import clock, next_round, scoring
from tests.rules.wod.vampires.coterie import fight, join, seat


@pytest.mark.rule("dark-chant")
def test_two_voices_build_defense_which_holds_a_turn_and_fades(play):
    seat(play, "Dark Chant")
    assert "has 7" in play.refused("bob> /character create name:Bo traits:Dark Chant")
    join(play, "bob", "Bo", "Morality 4, Dark Chant")
    fight(play)
    play("bob> /scene join initiative:1")
    assert "second voice" in play("ana> /power use name:Dark Chant")
    play("bob> /power use name:Dark Chant")
    next_round(play, 3)
    assert [play.rating(who, "Defense") - 1 for who in ("Mara", "Bo", "Thug")] == [2, 2, 0]
    play("bob> /power end name:Dark Chant")
    for bonus in (2, 1, 0):
        next_round(play, 3)
        assert play.rating("Mara", "Defense") - 1 == bonus


@pytest.mark.rule("dark-speech")
def test_each_sentence_is_safe_once_and_asks_before_the_second_time(play):
    seat(play, "Str 3, Sta 3")
    assert "needs the Dark Chant" in play.refused("ana> /character set traits:Dark Speech 1")
    assert "teacher" in play("ana> /character set traits:Dark Chant, Dark Speech 2")
    assert "takes Dark Speech 3" in play.refused("ana> /power use name:Corruption")
    fight(play)
    assert "Fleeing in dread" in play("ana> /power use name:Dread").effects("Thug")
    assert "fleeing" in play.refused("st> /attack who:Thug target:Mara")
    assert "Fleeing in dread" not in play("ana> /power end name:Dread").effects("Thug")
    assert not play("ana> /power use name:Dread").public
    assert "Blind" in play("ana> [Confirm]").effects("Mara")
    assert scoring(play, 0, "ana> /attack target:Thug").fact(PoolRolled).chance
    play("ana> /power use name:Power")
    assert play("ana> /roll pool:str").terms["Dark Speech"] == 2
    assert "Dark Speech" not in play("ana> /roll pool:str").terms
    assert play("ana> /power use name:Power\nana> [Confirm]").wounds == {"lethal": 6}
    play("ana> /character set traits:Dark Speech 3")
    assert "the door withers" in play("ana> /power use name:Corruption about:the door")
    play("ana> /power use name:Corruption\nana> [Cancel]")
    assert "lost to the Abyss" not in play.effects("Mara")
    play("ana> /power use name:Corruption\nana> [Confirm]")
    assert "lost to the Abyss" in play.effects("Mara")
    clock(play, count=2)
    assert "Blind" not in play.effects("Mara")
    assert "lost to the Abyss" in play.refused("ana> /blood buff")


def test_dread_waits_for_each_other_player_and_not_for_the_npcs(play):
    seat(play, "Dark Chant, Dark Speech 1")
    fight(play)
    for player, name in (("bob", "Bo"), ("cy", "Cy")):
        join(play, player, name)
        play(f"{player}> /scene join initiative:1")
    assert "Fleeing in dread" in play("ana> /power use name:Dread").effects("Thug")
    assert not play.effects("Bo")
    assert "not yours" in play.refused("ana> [Apply to Bo]")
    assert "Fleeing in dread" in play("bob> [Apply to Bo]").effects("Bo")
    assert "fleeing" in play.refused("bob> /attack target:Mara")
    assert not play("st> /scene remove who:Mara").effects("Bo")
    assert "ended with their scene" in play.refused("cy> [Apply to Cy]")
