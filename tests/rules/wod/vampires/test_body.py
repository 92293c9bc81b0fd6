import pytest

from tests.fights import next_round, scoring, switch
from tests.rules.wod.vampires.coterie import fight, hurt, join, seat

THUG = "Str 4, Dex 4, Weaponry 3, Firearms 3, sword, light pistol"


def struck(play, weapon, successes):
    play("st> /health heal amount:20 who:Mara")
    return scoring(play, successes, f"st> /attack who:Thug target:Mara weapon:{weapon}")


@pytest.mark.rule("undeath")
@pytest.mark.setting("undeath.sun-full", "undeath.sun-covered", "undeath.sun-partial")
def test_bullets_bruise_while_fire_and_sun_aggravate(play):
    seat(play, "Sta 5", "wod")
    fight(play, THUG)
    assert struck(play, "pistol", 3).wounds == {"bashing": 3}
    assert struck(play, "sword", 3).wounds == {"lethal": 3}
    assert not play("ana> /health rest length:30").healed("Mara")
    play("ana> /health heal amount:9")
    assert hurt(play, 1, "lethal", source="fire").wounds == {"aggravated": 1}
    assert play("ana> /blood sunlight sun:faint exposure:full").wounds == {"aggravated": 3}
    switch(play, "undeath", "sun-full 0")
    assert play("ana> /blood sunlight sun:filtered exposure:full").wounds == {"aggravated": 2}
    for exposure, usual in (("covered", 1), ("partial", 2)):
        play("ana> /health heal amount:9 type:aggravated")
        burn = f"ana> /blood sunlight sun:faint exposure:{exposure}"
        assert play(burn).wounds == {"aggravated": usual}
        switch(play, "undeath", f"sun-{exposure} 3")
        assert play(burn).wounds == {"aggravated": 4}


def test_the_rules_for_the_living_pass_a_vampire_by(play):
    seat(play, "Sta 3")
    fight(play, THUG)
    shot = struck(play, "pistol", 3)
    assert shot.wounds == {"bashing": 3}
    assert "bleeding" not in shot.effects("Mara")


@pytest.mark.rule("torpor")
@pytest.mark.setting("torpor.final-death")
def test_a_full_track_is_nothing_then_torpor_then_final_death(play):
    seat(play, rules="wod")
    fight(play)
    hurt(play, 6, "bashing")
    assert (turn := next_round(play)).turn == ("Mara", 2)
    assert not turn.sizes
    assert play("st> /health damage amount:6 type:lethal who:Mara").track("Mara") == {"bashing": 6}
    assert play("st> [Apply]").health("Mara") == "in torpor"
    assert next_round(play).turn == ("Thug", 3)
    for command in ("/blood heal", "/frenzy"):
        assert "in torpor" in play.refused(f"ana> {command}")
    play("st> /blood heal who:Mara force:True")
    assert play.health("Mara") == "badly hurt"
    assert hurt(play, 6, "aggravated").health("Mara") == "in Final Death"
    switch(play, "torpor", "final-death off")
    assert play.health("Mara") == "in torpor"


@pytest.mark.rule("dead-flesh")
@pytest.mark.setting("dead-flesh.firearms", "dead-flesh.stopped-hits")
def test_dead_flesh_turns_mundane_lethal_into_bashing_and_one_more(play):
    seat(play, "Sta 5")
    fight(play, THUG)
    cut = struck(play, "sword", 3)
    assert cut.wounds == {"bashing": 3 + 1}
    assert hurt(play, 2, "lethal", source="magic").wounds == {"lethal": 2}
    assert hurt(play, 1, "lethal", source="silver").wounds == {"bashing": 2}
    assert struck(play, "pistol", 3).wounds == {"bashing": 3}
    switch(play, "dead-flesh", "firearms on")
    assert struck(play, "pistol", 3).wounds == {"bashing": 4}
    play("ana> /character set traits:Armor 2/3")
    assert struck(play, "sword", 3).wounds == {}
    switch(play, "dead-flesh", "stopped-hits on")
    assert struck(play, "sword", 3).wounds == {"bashing": 1}
    assert struck(play, "pistol", 3).wounds == {"bashing": 1}


def test_only_fire_and_sunlight_give_wound_penalties(play):
    seat(play, "Str 5")
    hurt(play, 6, "lethal")
    assert "wounds" not in play("ana> /roll pool:str").terms
    hurt(play, 4, "aggravated", source="fire")
    assert "wounds" not in play("ana> /roll pool:str").terms
    join(play, "bob", "Bo", "Str 5", "vampire")
    hurt(play, 5, "aggravated", "Bo", "sunlight")
    assert play("bob> /roll pool:str").terms["wounds"] == -1
