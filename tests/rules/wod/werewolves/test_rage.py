import pytest

from tests.fights import next_round
from tests.rules.wod.readers import current_form, gauru_turns

FAIL = "! next 2 2 2 2 2 2"


@pytest.mark.rule("death-rage", "death-rage-in-gauru")
def test_a_failed_roll_forces_gauru_for_the_scene_and_bars_willpower(play, wolf, fight):
    wolf(auspice="Elodoth")
    fight()
    play("ana> /werewolf shift form:gauru")
    played = play("! next 8 2 2 2\nana> /werewolf rage")
    assert played.terms == {"Resolve": 3, "Composure": 3, "Gauru": -2}
    play("ana> /werewolf shift form:hishu")
    raging = play(f"{FAIL}\nana> /werewolf rage")
    assert "Death Rage" in raging.effects("Ash")
    assert raging.change("Ash", "Health") == (7, 11)
    assert "cannot spend Willpower" in play.refused("ana> /roll pool:5 wp")
    assert "cannot leave Gauru" in play.refused("ana> /werewolf shift form:hishu")
    for _ in range(3):
        turn = next_round(play)
    assert current_form(turn, "Ash") == "Gauru"
    assert "Death Rage" in turn.effects("Ash")
    assert "Only a Storyteller" in play.refused("ana> /werewolf rage action:end")
    assert current_form(play("st> /werewolf rage action:end who:Ash"), "Ash") == "Hishu"


def test_each_trigger_offers_the_roll_to_the_right_player(play, wolf, fight):
    wolf()
    fight("Sta 10, Str 5, Brawl 2")
    assert "Death Rage" not in play("st> /health damage amount:4 who:Ash")
    assert "a grievous wound" in play("st> /health damage amount:1 who:Ash")
    assert "not yours" in play.refused("ben> [Resist rage]")
    assert play(f"{FAIL} 2 2 8\nana> [Resist with Willpower]").dice == 9
    play("st> /health heal amount:5 who:Ash")
    assert "an aggravated wound" in play("st> /health damage amount:1 type:agg who:Ash")
    given = play("! next 8 8 8 8 8\nana> /attack target:Thug modifier:2")
    assert "Ash: an exceptional hit given" in given
    assert "exceptional hit taken" in play("! next 8 8 8 8 8\nst> /attack who:Thug target:Ash")
    assert "Death Rage" in play("ana> [Give in]").effects("Ash")


def test_an_unanswered_roll_is_made_as_the_turn_ends_unless_the_hit_is_void(play, wolf, fight):
    wolf()
    fight()
    hit = play("st> /health damage amount:1 type:agg who:Ash")
    play(f"st> /fix number:{hit.number} void:True")
    assert "moment has passed" in play.refused("ana> [Resist rage]")
    play("st> /health damage amount:1 type:agg who:Ash")
    assert "Death Rage" in play(f"{FAIL}\nana> /scene next").effects("Ash")


def test_an_npc_in_hishu_is_not_given_away_until_it_rages(play, wolf, fight):
    wolf()
    fight()
    play("st> /character set who:Thug traits:Wits 2 kind:werewolf")
    hit = play("st> /health damage amount:1 type:agg who:Thug")
    assert "rage" not in hit.public.lower()
    assert "Death Rage threatens Thug" in hit.dm("st")
    assert "rage" not in play("! next 8 2\nana> /scene next").public.lower()
    play("st> /health damage amount:1 type:agg who:Thug")
    assert "Thug falls into Death Rage" in play("st@dm> [Give in]").public


@pytest.mark.rule("death-rage-bonus")
def test_death_rage_adds_a_die_to_attacks_alone(play, wolf, fight):
    wolf("gritty")
    fight()
    play("ana> /werewolf rage action:give in")
    assert play("ana> /attack target:Thug").terms["Death Rage bonus"] == 1
    assert "Death Rage bonus" not in play("ana> /roll pool:str+athletics").terms


@pytest.fixture
def out_of_time(play, wolf, fight):
    wolf("gritty", "Stamina 1")
    fight()
    play("ana> /werewolf shift form:gauru essence:True")
    next_round(play)
    return next_round(play)


@pytest.mark.rule("gauru-overstay")
def test_overstaying_rolls_at_minus_three_then_minus_four(play, out_of_time):
    assert {"Dalu", "Urshul", "Stay and roll"} <= set(out_of_time.buttons)
    played = play("! next 8 2 2\nana> [Stay and roll]")
    assert played.terms == {"Resolve": 3, "Composure": 3, "Gauru": -2, "overstaying": -1}
    second = next_round(play)
    assert gauru_turns(second, "Ash") == -1
    assert "Dalu" not in second.buttons
    assert "must first pass" in play.refused("ana> /werewolf shift form:dalu")
    passed = play("! next 8 2 2 2 2\nana> [Stay with Willpower]")
    assert passed.dice == 5
    assert passed.terms["overstaying"] == -2
    assert play("ana> [Urshul]").change("Ash", "Essence") == (9, 9)
    assert current_form(play, "Ash") == "Urshul"


def test_fighting_on_or_ending_the_turn_is_staying(play, out_of_time):
    attack = play(f"{FAIL} 2 2 2 8 2 2\nana> /attack target:Thug")
    assert attack.verdicts == ["failure", "success"], "the attack, and then the roll to stay"
    assert "Death Rage" not in attack.effects("Ash")
    play("st> /scene next\nst> /scene next")
    assert "Death Rage" in play("! next 2 2\nst> /scene next").effects("Ash")


def test_dropping_out_of_gauru_is_free(play, out_of_time):
    assert current_form(play("ana> [Dalu]"), "Ash") == "Dalu"
    passed = play("ana> /scene next")
    assert "Death Rage" not in passed.public + passed.tracker.plain


def test_an_npc_who_passes_for_human_resists_in_private(play, wolf):
    wolf()
    play("st> /character create name:Fang kind:werewolf npc:True")
    assert not play("! next 8 8\nst> /werewolf rage who:Fang").public
