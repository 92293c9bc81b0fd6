import pytest

from tests.fights import next_round, roll, scoring
from tests.rules.wod.readers import bonuses
from tests.rules.wod.vampires.coterie import fight, hurt, join, seat

BITER = "Str 3, Sta 3, Brawl 2, BP 2, Vitae 2"


def grab(play):
    return scoring(play, 1, "ana> /grapple target:Thug")


@pytest.mark.rule("drinking")
def test_drinking_in_a_fight_takes_a_hold_and_marks_the_victims_track(play):
    seat(play, BITER, "wod")
    fight(play)
    assert "needs a hold on Thug" in play.refused("ana> /feed drink vitae:1 target:Thug")
    grab(play)
    assert "can drink 1 Vitae a turn" in play.refused("ana> /feed drink vitae:2")
    drank = play("ana> /feed drink vitae:1")
    assert drank.wounds == {"lethal": 1}
    assert drank.gauge("Mara", "Vitae") == (3, 11)
    assert "☒" not in drank.public
    assert "1 already drunk" in play.refused("ana> /feed drink vitae:1")
    next_round(play)
    assert play("ana> [Drink]").track("Thug") == {"lethal": 2}
    assert "stops biting Thug" in play("ana> /feed stop")
    assert "no longer biting" in play.refused("ana> [Drink]")


def test_drinking_from_a_player_waits_for_apply_and_can_be_corrected(play):
    seat(play, BITER)
    join(play, "bob", "Bo")
    assert play("ana> /feed drink vitae:2 target:Bo").track("Bo") == {}
    assert play.left("Mara", "Vitae") == 2
    applied = play("bob> [Apply]")
    assert play.left("Mara", "Vitae") == 4
    assert "Horrific Bite" not in applied.effects("Bo")
    play(f"st> /fix number:{applied.number} amount:1")
    assert play.left("Mara", "Vitae") == 3
    assert "own blood" in play.refused("ana> /feed drink vitae:1 target:Mara")


@pytest.mark.rule("gluttony")
def test_gluttony_goes_by_stamina_and_the_blood_buff(play):
    seat(play, BITER)
    fight(play, "Sta 1")
    grab(play)
    assert "(Gluttony: Stamina 3)" in play.refused("ana> /feed drink vitae:4")
    play("ana> /blood buff")
    assert "Stamina 3 + Blood Buff 2" in play.refused("ana> /feed drink vitae:6")
    assert play("ana> /feed drink vitae:5").gauge("Mara", "Vitae") == (6, 14)
    next_round(play)
    last = play("ana> /feed drink vitae:3")
    assert "drained dry" in last
    assert last.gauge("Mara", "Vitae") == (7, 14)


def test_from_a_vampire_it_is_one_a_turn_out_of_their_pool(play):
    seat(play, BITER)
    fight(play, kind="vampire")
    grab(play)
    assert "can drink 3 Vitae a turn" in play.refused("ana> /feed drink vitae:9")
    assert "can drink 1 Vitae a turn" in play.refused("st> /feed drink vitae:2 who:Mara")
    drank = play("ana> /feed drink vitae:3").public
    assert "only 1 this turn" in drank
    assert "11/12" not in drank
    assert (play.left("Mara", "Vitae"), play.left("Thug", "Vitae")) == (3, 11)


def test_an_npcs_choice_of_healing_goes_to_the_sts(play):
    seat(play)
    join(play, "bob", "Bo", "Sta 5")
    fight(play, "Sta 3, Vitae 2", "vampire")
    hurt(play, 1, "lethal", "Thug")
    hurt(play, 3, "bashing", "Thug")
    drank = play("st> /feed drink vitae:2 who:Thug target:Bo force:True")
    assert "What does the blood heal" in drank.dm("st")
    assert "heal" not in drank.public
    healed = play("st@dm> [Heal lethal first]")
    assert healed.healed("Thug") == {"lethal": 1}
    assert ("heals" in healed.only("st"), "heals" in healed.public) == (True, False)


@pytest.mark.rule("vicious-bite")
def test_vicious_bite_helps_the_hold_and_the_bite(play):
    seat(play, BITER)
    fight(play)
    assert "Vicious Bite" not in scoring(play, 0, "ana> /attack target:Thug").terms
    assert grab(play).terms["Vicious Bite"] == 2
    assert scoring(play, 0, "ana> /attack target:Thug weapon:bite").terms["Vicious Bite"] == 2


@pytest.mark.rule("horrific-bite")
def test_the_horror_grows_to_five_and_outlasts_the_bite(play):
    seat(play, BITER)
    join(play, "bob", "Bo", "Str 5, Sta 5, Wits 5, Brawl 3, Res 2, Com 2")
    play("st> /scene start\nana> /scene join initiative:9\nbob> /scene join initiative:1")
    scoring(play, 1, "st> /grapple who:Mara target:Bo")
    scoring(play, 1, "st> /attack who:Mara target:Bo weapon:bite")
    play("st> /feed drink who:Mara vitae:1")
    assert play("bob> /roll pool:wits").terms["Horrific Bite"] == -1
    for penalty in (2, 3, 4, 5, 5):
        assert bonuses(next_round(play), "Bo", "Horrific Bite") == {"rolls": -penalty}
    escape = scoring(play, 1, "st> /grapple who:Bo move:escape")
    assert escape.terms["Horrific Bite"] == 2
    assert scoring(play, 0, "st> /scene next").terms == {"Resolve": 2, "Composure": 2}
    assert play("bob> /roll pool:wits").terms["Horrific Bite"] == -5
    play("st> /scene next")
    assert "Horrific Bite" not in roll(play, "st> /scene next", 8).effects("Bo")


@pytest.mark.rule("resonant-protean")
def test_protean_bites_without_a_hold_and_then_drinks(play):
    seat(play, f"{BITER}, Protean 1")
    fight(play, "Sta 5")
    bite = scoring(play, 1, "ana> /attack target:Thug weapon:bite")
    assert bite.wounds == {"lethal": 1}
    assert "Resonant Protean" in bite.public
    next_round(play)
    assert play("ana> /feed drink vitae:1").gauge("Mara", "Vitae") == (3, 14)
    next_round(play, 3)
    assert "needs a hold" in play.refused("ana> /feed drink vitae:1 target:Thug")
