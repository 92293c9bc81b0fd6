import pytest

from tests.fights import next_round
from tests.rules.wod.readers import minutes_to_heal


@pytest.mark.rule("regeneration")
def test_a_bashing_heals_each_turn_or_a_lethal_in_its_place(play, wolf, fight):
    wolf(traits="Primal Urge 4")
    fight()
    play("st> /health damage amount:2 who:Ash\nst> /health damage amount:2 type:lethal who:Ash")
    assert next_round(play).track("Ash") == {"bashing": 1, "lethal": 2}
    assert "not your character" in play.refused("ben> [Heal 1 lethal]")
    traded = play("ana> [Heal 1 lethal instead]")
    assert traded.track("Ash") == {"bashing": 2, "lethal": 1}
    assert traded.gauge("Ash", "Essence") == (12, 13)
    assert "already healed" in play.refused("ana> /essence heal")
    play("st> /scene end\nst> [Confirm]")
    assert play("ana> /essence heal").track("Ash") == {"bashing": 2}
    assert "no lethal" in play.refused("ana> /essence heal")


@pytest.mark.setting("regeneration.lethal-minutes")
def test_lethal_mends_in_a_quarter_of_an_hour(play, wolf):
    wolf()
    play("st> /health damage amount:1 who:Ash\nst> /health damage amount:3 type:lethal who:Ash")
    assert play("ana> /health rest length:30 unit:minutes").track("Ash") == {"lethal": 1}
    play("st> /rules set rule:regeneration value:lethal-minutes 60")
    assert minutes_to_heal(play("ana> /health rest length:30 unit:minutes"), "Ash") == 30


@pytest.mark.rule("silver")
def test_silver_is_aggravated_to_werewolves_alone(play, wolf, fight):
    wolf()
    fight()
    silver = "st> /health damage amount:2 type:lethal source:silver"
    assert play(f"{silver} who:Ash").wounds == {"aggravated": 2}
    assert play(f"{silver} who:Thug").wounds == {"lethal": 2}


@pytest.mark.rule("metabolic-control")
def test_metabolic_control_stops_regeneration_and_it_restarts_slowly(play, wolf, fight):
    wolf("larp", "Survival 2")
    assert "lacks the Merit" in play.refused("ana> /werewolf suppress")
    assert "needs Stamina 3" in play.refused("ana> /character set traits:Metabolic Control 2")
    play("ana> /character set traits:Stamina 3, Metabolic Control 2")
    assert not play("! next 2 2 3 3 4\nana> /werewolf suppress").effects("Ash")
    hidden = play("! next 8 8 3 3 4\nana> /werewolf suppress stressed:True")
    assert hidden.effects("Ash").get("Metabolic Control") == (1, "scene")
    assert hidden.gauge("Ash", "Willpower") == (5, 6)
    play("st> /health damage amount:2 who:Ash\nst> /health damage amount:1 type:lethal who:Ash")
    assert "not regenerating" in play.refused("ana> /essence heal")
    play("st> /st clock next:scene\nst> [Confirm]")
    assert play.effects("Ash").get("Stalled regeneration") == (2, "turn")
    fight()
    assert not next_round(play).healed("Ash")
    assert next_round(play).healed("Ash") == {"bashing": 1}
    play("! next 8 8 8 9 9\nana> /werewolf suppress")
    play("st> /scene end\nst> [Confirm]")
    assert play.effects("Ash").get("Metabolic Control") == (1, "night")
