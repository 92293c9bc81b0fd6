import pytest

from rules.combat.blows import Blow
from rules.wod.pools.pool import PoolRolled
from tests.fights import FIGHTER, duel, hit, mend, scoring, track
from tests.rules.wod.readers import held_by


@pytest.mark.rule("attacks")
def test_an_attack_on_an_npc_shows_only_what_a_table_would(play):
    play(f"""
        st> /table setup rules:gritty
        ana> /character create name:Mara traits:{FIGHTER}, knife, Weaponry 5
        st> /scene start
        ana> /scene join initiative:10
        st> /scene add name:Thug count:2 initiative:5 traits:Wits 2, Dex 2, Sta 2, Kevlar vest
    """)
    lines = scoring(play, 4, "ana> /attack target:Thug 2 how:off hand").public.splitlines()
    assert lines[:1] == ["Mara hits Thug 2 for 2 lethal: hurt, and bleeding"]
    assert lines[1].split() == ["4", "successes", "8", "8", "8", "8", "2"]
    assert lines[2] == "5 dice = Strength 3 + Weaponry 5 − off hand 2 + knife 1 − opposition 2"
    assert lines[3] == "2 lethal = 4 successes − soaked 2"
    soaked = scoring(play, 1, "ana> /attack")
    assert (soaked.wounds, "1 success − soaked 1" in soaked.public) == ({}, True)
    assert not scoring(play, 0, "ana> /attack").facts(Blow)


def test_tactics_change_the_pool(play):
    duel(
        play,
        "wod",
        mara="knife, shotgun, assault rifle, Firearms 5 (Shotguns), Brawl 2 (Kicks), Athletics 1",
    )
    for options, dice, terms in [
        ("weapon:knife how:all-out wp", 9, {"all-out": 2, "knife": 1, "Willpower": 3}),
        ("how:thrown, long range", -2, {"Dexterity": 2, "Athletics": 1, "long range": -4}),
        ("how:surprise modifier:-1", 5, {"Strength": 3, "Weaponry": 2, "modifier": -1}),
        ("weapon:unarmed how:kicks", 4, {"Brawl": 2, "Defense": -2, "Kicks": 1}),
        ("weapon:shot", 12, {"Dexterity": 2, "Firearms": 5, "shotgun": 4, "Shotguns": 1}),
        ("how:aim 2 medium range concealment -3", 9, {"aim": 2, "concealment": -3}),
        ("weapon:rifle how:Long Burst, point-blank", 12, {"long burst": 3, "Defense": -2}),
    ]:
        played = hit(play, 0, options)
        assert played.terms.items() >= terms.items()
        assert played.terms.total() == dice
        assert played.fact(PoolRolled).again == (9 if "shotgun" in played.terms else 10)
    assert "Declared: surprise and silver" in hit(play, 0, "how:silver, ambush")
    for options, reason in [
        ("how:aim 4", "from 1 to 3"),
        ("how:all-out", "for close combat attacks"),
        ("how:long range, medium range", "Pick one"),
        ("how:offf", "no tactic called"),
        ("how:wp 2", "takes no number"),
        ("how:thrown", "Only a hand weapon"),
        ("weapon:spork", "Try knife, shotgun, assault rifle, unarmed or bite"),
        ("weapon:bite", "needs a hold"),
    ]:
        assert reason in play.refused(f"ana> /attack target:Bo {options}")


@pytest.mark.rule("defense")
def test_defense_wears_down_doubles_and_is_bought(play):
    duel(play, "wod", scene=True)
    assert hit(play, 0).terms == {"Strength": 3, "Brawl": 2, "Defense": -2}
    assert hit(play, 0).terms.items() >= {"Defense": -2, "earlier attacks": 1}.items()
    assert "has used it" in play.refused("ana> /defend")
    play("st> /scene next")
    assert "Dodging" in play("ben> /defend").effects("Bo")
    assert "is dodging" in play.refused("ben> /attack target:Mara")
    play("st> /scene next\nben> /defend how:always willpower")
    bought = hit(play, 0, "how:all-out")
    assert bought.terms.items() >= {"Defense": -2, "dodge": -2, "Willpower on Defense": -2}.items()
    assert bought.gauge("Bo", "Willpower") == (3, 4)
    second = hit(play, 0)
    assert ("Willpower on Defense" in second.terms, second.left("Bo", "Willpower")) == (False, 3)
    play("st> /scene next")
    assert "Defense" not in scoring(play, 0, "ben> /attack target:Mara").terms
    play("st> /scene next\nben> /defend how:normal")
    assert hit(play, 0).terms == {"Strength": 3, "Brawl": 2, "Defense": -2}
    assert scoring(play, 0, "st> /attack who:Bo target:Mara").terms["Defense"] == -2


def test_a_dodge_out_of_turn_takes_the_coming_action(play):
    duel(play, "wod", scene=True)
    assert "Bo's coming turn" in play("ben> /defend")
    assert hit(play, 0).terms["dodge"] == -2
    play("st> /scene next")
    assert "is dodging" in play.refused("ben> /attack target:Mara")
    play("ana> /defend\nst> /scene next")
    assert "is dodging" in play.refused("ana> /attack target:Bo")
    play("st> /scene next")
    played = scoring(play, 0, "ben> /attack target:Mara")
    assert played.terms == {"Strength": 3, "Brawl": 2, "Defense": -2}


@pytest.mark.rule("initiative")
def test_initiative_and_surprise(play):
    duel(play, "wod")
    play("st> /scene start\n! next 7")
    assert play("ana> /scene join").initiative("Mara") == 11
    play("ben> /scene join initiative:1")
    assert scoring(play, 0, "st> /scene surprise who:Bo").terms == {"Wits": 2, "Composure": 2}
    assert "Defense" not in hit(play, 0).terms
    assert "is surprised" in play.refused("ben> /attack target:Mara")


@pytest.mark.rule("automatic-damage")
@pytest.mark.setting("automatic-damage.hand-weapons")
def test_a_guns_rating_is_damage(play):
    duel(play, "gritty", mara="light pistol, shotgun, sword")
    shot = hit(play, 1)
    assert shot.terms == {"Dexterity": 2, "Firearms": 1}
    assert shot.damage_terms == {"success": 1, "light pistol": 2}
    assert shot.wounds == {"lethal": 3}
    mend(play)
    assert hit(play, 1, "weapon:shotgun").wounds == {"lethal": 5}
    mend(play)
    assert hit(play, 0).track("Bo") == {}
    assert hit(play, 1, "weapon:sword").wounds == {"lethal": 1}
    play("st> /rules set rule:automatic-damage value:hand-weapons on")
    assert hit(play, 1).wounds == {"lethal": 4}
    assert track(play) == "LLLLL"


@pytest.mark.rule("success-cap")
def test_successes_are_capped_by_the_highest_factor(play):
    duel(play, "larp", mara="knife, greatsword", bo="Size 20")
    play("st> /rules set rule:card-draw value:off")
    capped = hit(play, 5, "how:wp")
    assert capped.wounds == {"lethal": 3}
    assert (capped.fact(PoolRolled).successes, capped.successes) == (5, 3)
    assert capped.verdict == "success"
    assert hit(play, 5, "weapon:greatsword").successes == 4
    assert scoring(play, 5, "ana> /roll pool:str+brawl damaging").successes == 3
    assert scoring(play, 5, "ana> /roll pool:str+brawl").successes == 5
    assert "Not capped" in play("ana> /roll pool:5 damaging")
    assert "success-cap" in play("st> /rules set rule:automatic-damage value:on")


@pytest.mark.rule("grappling")
def test_a_grapple_from_hold_to_escape(play):
    duel(play, "wod", scene=True)
    assert "Take a hold first" in play.refused("ana> /grapple target:Bo move:damage")
    assert not held_by(scoring(play, 0, "ana> /grapple target:Bo"), "Bo")
    assert not held_by(scoring(play, 1, "ana> /grapple target:Bo"), "Bo")
    assert held_by(play("ben> [Apply]"), "Bo") == "Mara"
    assert hit(play, 1, "weapon:bite").terms.items() >= {"Brawl": 2, "Bo's Strength": -3}.items()
    assert scoring(play, 2, "st> /grapple who:Mara move:damage").wounds == {"bashing": 2}
    assert "is the one held" in play.refused("ben> /grapple move:release")
    assert held_by(scoring(play, 1, "st> /grapple who:Bo move:overpower"), "Mara") == "Bo"
    assert "needs a hold" in play.refused("ana> /attack target:Bo weapon:bite")
    assert not held_by(scoring(play, 1, "ana> /grapple"), "Mara")
    assert held_by(scoring(play, 1, "st> /grapple who:Bo target:Mara"), "Mara") == "Bo"
    assert not held_by(play("ben> /grapple move:release"), "Mara")
    assert held_by(scoring(play, 1, "st> /grapple who:Bo target:Mara"), "Mara") == "Bo"
    assert not held_by(play("st> /health damage who:Bo amount:7 type:lethal"), "Mara")
    assert "Say whom" in play.refused("ana> /grapple")


@pytest.mark.setting("automatic-damage.unaffected")
def test_vampires_are_unaffected_on_the_side_that_the_table_picks(play):
    duel(play, "gritty", mara="pistol", bo="pistol")
    play("ben> /character set kind:vampire traits:Sta 3")
    for side, at_vampire, by_vampire in [("targets", 1, 3), ("attackers", 3, 1), ("either", 1, 1)]:
        play(f"st> /rules set rule:automatic-damage value:unaffected {side}")
        assert hit(play, 1).wounds == {"bashing": at_vampire}
        assert scoring(play, 1, "st> /attack who:Bo target:Mara").wounds == {"lethal": by_vampire}
        mend(play)
        mend(play, "Mara")
