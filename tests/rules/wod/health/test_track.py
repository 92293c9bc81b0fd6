import pytest

from rules.wod.pools.pool import PoolRolled
from tests.fights import duel, hurt, mend, scoring, track
from tests.rules.wod.readers import minutes_to_heal


@pytest.mark.rule("health-track")
def test_wounds_sort_overflow_and_follow_a_shrinking_track(play):
    duel(play, "wod")
    hurt(play, 5, "bashing")
    assert hurt(play, 1, "lethal").track("Bo") == {"bashing": 5, "lethal": 1}
    hurt(play, 2, "bashing")
    assert track(play) == "LLBBBBB"
    hurt(play, 1, "aggravated")
    assert track(play) == "ALLBBBB"
    play("ben> /character set traits:Sta 1")
    assert track(play) == "ALLLBB"
    assert hurt(play, 9, "aggravated").health("Bo") == "reeling"
    assert play("st> [Apply]").health("Bo") == "dead"
    assert "is dead" in play.refused("ben> /attack target:Mara")
    assert "is dead" in play.refused("ben> /health rest length:9")


@pytest.mark.rule("healing")
def test_rest_heals_from_the_right_and_short_rests_add_up(play):
    duel(play, "wod")
    for amount, kind in [(2, "bashing"), (2, "lethal"), (1, "aggravated")]:
        hurt(play, amount, kind)
    assert minutes_to_heal(play("ben> /health rest length:20 unit:minutes"), "Bo") == 10
    assert track(play) == "ALLB"
    assert play("ben> /health rest length:10 unit:minutes").healed("Bo") == {"bashing": 1}
    assert play("ben> /health heal amount:1 type:lethal").healed("Bo") == {"lethal": 1}
    assert "no bashing damage" in play.refused("ben> /health heal amount:1 type:bashing")
    assert minutes_to_heal(play("ben> /health rest length:8"), "Bo") == 24 * 60
    assert track(play) == "A"
    assert play("ben> /health rest length:1").track("Bo") == {}
    assert "no damage" in play.refused("ben> /health rest length:1")


@pytest.mark.rule("pain")
def test_the_last_three_boxes_cost_dice_but_not_resistance(play):
    duel(play, "wod")
    hurt(play, 4, "bashing")
    assert "wounds" not in play("ben> /roll pool:5").terms
    for penalty in (1, 2, 3):
        hurt(play, 1, "bashing")
        assert play("ben> /roll pool:5").terms == {"": 5, "wounds": -penalty}
    assert "wounds" not in play("ben> /roll pool:5 resistance").terms
    assert play.health("Bo") == "reeling"


@pytest.mark.rule("wound-penalties", "wound-penalties-again")
def test_increased_penalties_box_by_box(play):
    duel(play, "gritty", bo="shotgun", scene=True)
    hurt(play, 3, "bashing")
    assert play("ben> /roll pool:5+wp").terms.items() >= {"Willpower": 3, "wounds": -1}.items()
    hurt(play, 1, "bashing")
    play("st> /scene next\nst> /scene next")
    assert "too badly wounded" in play.refused("ben> /roll pool:5+wp")
    play("ben> /defend how:willpower")
    assert scoring(play, 0, "st> /attack who:Mara target:Bo").terms["Willpower on Defense"] == -2
    hurt(play, 1, "bashing")
    assert play("ben> /roll pool:5").terms == {"": 5, "wounds": -2}
    hurt(play, 1, "bashing")
    rolled = play("ben> /roll pool:5").fact(PoolRolled)
    assert (rolled.size, rolled.again) == (3, None)
    shot = scoring(play, 0, "st> /attack who:Bo target:Mara").fact(PoolRolled)
    assert (shot.size, shot.again, shot.chance) == (1, 9, False)
    hurt(play, 1, "bashing")
    assert play("ben> /roll pool:5").terms["wounds"] == -3
    play("st> /scene effect who:Bo name:Fury modifier:no-wound-penalties")
    play("st> /scene next\nst> /scene next")
    assert play("ben> /roll pool:5+wp").terms == {"": 5, "Willpower": 3}
    play("ana> /character set traits:Size 1")
    assert "wounds" not in play("ana> /roll pool:5").terms


@pytest.mark.rule("collapse")
@pytest.mark.setting("collapse.roll-every-turn")
def test_passing_out_and_coming_round(play):
    duel(play, "wod", scene=True)
    hurt(play, 7, "bashing")
    stays = scoring(play, 1, "st> /scene next")
    assert (stays.successes, stays.health("Bo")) == (1, "reeling")
    assert stays.terms == {"Stamina": 2}
    play("st> /scene next")
    assert scoring(play, 0, "st> /scene next").health("Bo") == "unconscious"
    assert "Defense" not in scoring(play, 0, "st> /attack who:Mara target:Bo").terms
    assert play("st> /health heal who:Bo amount:1").health("Bo") == "badly hurt"
    hurt(play, 1, "bashing")
    play("st> /rules set rule:collapse value:roll-every-turn off")
    assert scoring(play, 1, "st> /scene next").terms == {"Stamina": 2}
    assert not play("st> /scene next\nst> /scene next").sizes


def test_the_dying_lose_a_box_a_minute_until_stabilized(play):
    duel(play, "wod", mara="Int 2, Medicine 2", scene=True)
    assert hurt(play, 7, "lethal").health("Bo") == "dying"
    play("st> /scene next\n" * 19)
    assert track(play) == "LLLLLLL"
    assert play("st> /scene next").track("Bo") == {"lethal": 6, "aggravated": 1}
    play("ben> /health rest length:2 unit:minutes")
    assert track(play) == "AAALLLL"
    assert "4 minutes to live" in play.refused("ben> /health rest length:2")
    assert "Somebody else" in play.refused("ben> /health stabilize")
    assert "stable" not in scoring(play, 0, "ana> /health stabilize target:Bo").effects("Bo")
    assert "stable" in scoring(play, 1, "ana> /health stabilize target:Bo").effects("Bo")
    assert "needs no first aid" in play.refused("ana> /health stabilize target:Bo")
    hurt(play, 1, "bashing")
    assert "stable" in scoring(play, 1, "ana> /health stabilize target:Bo").effects("Bo")
    assert play("ben> /health rest length:2").healed("Bo") == {"lethal": 1}
    assert "stable" not in mend(play).effects("Bo")
