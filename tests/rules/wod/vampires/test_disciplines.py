import pytest

from tests.fights import next_round, roll, scoring, switch
from tests.rules.wod.readers import bonuses, effect
from tests.rules.wod.vampires.coterie import fight, hurt, join, seat

GUNMAN = "Str 5, Dex 5, Weaponry 4, Firearms 4, sword, light pistol"


def test_a_power_is_refused_with_its_rule_and_numbers(play):
    seat(play, "Vigor 1, Dementation 2, Vitae 0")
    join(play, "bob", "Bo")
    for options, reason in {
        "name:Celerity": "takes Celerity 1, and Mara has 0",
        "name:Vigor": "takes 1 Vitae, and Mara has Vitae 0/12",
        "name:Vigour": "Did you mean Vigor",
        "name:Dementation": "Say which of its powers",
        "name:Vigor target:Bo": "takes no target",
        "name:Vigor how:hard": "has no options",
        "name:Vigor willpower:True": "takes no roll",
        "name:Mad Insight how:loud": "takes insight, vision, noise 1",
        "name:Mad Insight how:vision, noise 6": "from 1 to 5",
        "name:Mad Insight how:vision, insight": "exclude each other",
        "name:The Fear": "Name somebody else",
    }.items():
        assert reason in play.refused(f"ana> /power use {options}")
    assert "Bo is a mortal" in play.refused("bob> /power use name:Vigor")
    assert "ST override" in play("st> /power use name:Celerity who:Mara force:True").public
    assert play("ana> ?/power use name:").choices == ["The Fear", "Mad Insight", "Vigor"]
    assert play("ana> ?/power use name:Mad Insight how:vision, no").choices == ["vision, noise 1"]
    assert "1 Vitae · Wits + Occult + Dementation" in play("ana> /power list")


def test_any_other_power_is_paid_for_and_rolled_against_a_hidden_rating(play):
    seat(play, "Int 3, Intimidation 1, Dominate 2", "wod")
    fight(play, "Res 4")
    assert "/power roll" in play.refused("ana> /power use name:Obtenebration")
    command = "ana> /power roll pool:int+intimidation+dominate less:resolve"
    assert "Name the target" in play.refused(command)
    assert "That takes 20 Vitae" in play.refused(f"{command} target:Thug vitae:20")
    assert "takes a pool" in play.refused("ana> /power roll pool:2d6")
    rolled = scoring(play, 1, f"{command} target:Thug vitae:1")
    assert rolled.successes == 1
    assert "Turned on Thug" in rolled.public
    assert "+ Dominate 2 − opposition 4" in rolled.public
    assert rolled.gauge("Mara", "Vitae") == (9, 10)
    assert rolled.buttons == ["Next"]


@pytest.mark.rule("physical-disciplines")
@pytest.mark.setting("physical-disciplines.vigor-strength")
@pytest.mark.setting("physical-disciplines.resilience-stamina")
@pytest.mark.setting("physical-disciplines.resilience-downgrades")
def test_the_books_physical_disciplines(play):
    seat(play, "BP 7, Celerity 2, Vigor 2, Resilience 2", "wod")
    fight(play, GUNMAN)
    for name in ("Celerity", "Vigor", "Resilience"):
        play(f"ana> /power use name:{name}")
    assert [play.rating("Mara", name) for name in ("Strength", "Health", "Initiative")] == [3, 8, 4]
    assert play.rating("Mara", "Speed") == 9 * 3
    assert scoring(play, 0, "st> /attack who:Thug target:Mara weapon:pistol").dice == 9
    assert hurt(play, 3, "aggravated", source="fire").wounds == {"lethal": 2, "aggravated": 1}
    assert "Celerity" not in next_round(play).effects("Mara")
    play("ana> /health heal amount:9\nana> /power end name:Vigor\nana> /power end name:Resilience")
    for setting in ("vigor-strength 3", "resilience-stamina 2", "resilience-downgrades 2"):
        switch(play, "physical-disciplines", setting)
    assert play("ana> /power use name:Vigor").change("Mara", "Strength") == (1, 7)
    assert play("ana> /power use name:Resilience").change("Mara", "Stamina") == (1, 5)
    assert effect(play, "Mara", "Resilience").data["downgrades"] == 4


@pytest.mark.rule("vigor")
def test_vigor_doubles_and_lasts_into_a_fight(play):
    seat(play, "Str 5, Vigor 2")
    play("ana> /power use name:Vigor")
    assert "already active" in play.refused("ana> /power use name:Vigor")
    fight(play)
    assert play("ana> /roll pool:str").terms == {"Strength": 5, "Vigor": 4}
    assert play("st> /scene end\nst> [Confirm]").change("Mara", "Strength") == (9, 5)


@pytest.mark.rule("celerity")
def test_celerity_lasts_the_scene_with_an_extra_action_at_five(play):
    seat(play, "Celerity 5")
    fight(play)
    play("ana> /power use name:Celerity")
    assert play("ana> /scene next").turn == ("Mara", 1)
    assert "Celerity" in next_round(play).effects("Mara")
    assert play.left("Mara", "Vitae") == 11
    join(play, "bob", "Bo", "Celerity 4", "vampire")
    assert bonuses(play("bob> /power use name:Celerity"), "Bo", "Celerity") == {"Initiative": 4}


@pytest.mark.rule("resilience")
def test_resilience_is_armor_and_downgrades_so_much_a_scene(play):
    seat(play, "Sta 5, Resilience 2")
    fight(play, GUNMAN)
    play("ana> /power use name:Resilience")
    assert play.rating("Mara", "Health") == 11
    cut = scoring(play, 3, "st> /attack who:Thug target:Mara weapon:sword")
    assert cut.wounds == {"bashing": 3 - 2 + 1}, "less Resilience, plus Dead Flesh"
    assert hurt(play, 1, "lethal", source="fire").wounds == {"lethal": 1}
    burnt = hurt(play, 2, "lethal", source="fire")
    assert burnt.wounds == {"lethal": 1, "aggravated": 1}
    play(f"st> /fix number:{burnt.number} void:True")
    assert hurt(play, 1, "lethal", source="fire").wounds == {"lethal": 1}
    assert hurt(play, 1, "lethal", source="fire").wounds == {"aggravated": 1}


@pytest.mark.rule("innate-merits", "innate-voice")
@pytest.mark.setting("innate-merits.eyes-stealth")
def test_innate_merits(play):
    seat(play, "Frightening Voice, Intimidation 1, Stealth 2")
    assert "can have 1 Merit, not 2" in play.refused("ana> /character set traits:Wall Scaling")
    play("ana> /character set traits:BP 3, Wall Scaling, Eyes of the Damned")
    assert "Add voice if" in play("ana> /roll pool:pre+intimidation")
    assert play("ana> /roll pool:pre+intimidation voice").terms["Frightening Voice"] == 2
    play("ana> /power use name:Frightening Voice")
    assert play("ana> /roll pool:pre+intimidation voice").dice == 4
    assert "at Speed 7" in play("ana> /power use name:Wall Scaling")
    assert play("ana> /power use name:Eyes").gauge("Mara", "Vitae") == (14, 16)
    assert play("ana> /roll pool:dex+stealth").terms["Eyes of the Damned"] == -1
    switch(play, "innate-merits", "eyes-stealth 0")
    play("ana> /power end name:Eyes\nana> /power use name:Eyes")
    assert play("ana> /roll pool:dex+stealth").terms.keys() == {"Dexterity", "Stealth"}


@pytest.mark.rule("apollonian-sight")
@pytest.mark.setting("apollonian-sight.bonus-on")
def test_apollonian_sight(play):
    seat(play, "Int 3, Occult 2, Cruac 1")
    join(play, "bob", "Bo")
    cast = "ana> /power use name:Apollonian Sight about:the Prince"
    assert "tell Mara nothing" in scoring(play, 0, cast)
    assert scoring(play, 1, cast).terms == {"Intelligence": 3, "Occult": 2, "Crúac": 1}
    assert play("ana> /roll pool:int+occult omen").terms["Apollonian Sight: the Prince"] == 2
    switch(play, "apollonian-sight", "exceptional")
    scoring(play, 4, f"{cast} target:Bo")
    assert not play.effects("Bo")
    scoring(play, 5, f"{cast} target:Bo")
    assert list(play.effects("Bo")) == ["Apollonian Sight: the Prince"]
    botched = roll(play, f"{cast} modifier:-9", 1)
    assert "tell Mara nothing\n" in botched
    assert botched.verdict == "botch"
    assert play.left("Mara", "Vitae") == 7


@pytest.mark.rule("resonant-auspex")
@pytest.mark.rule("resonant-dominate")
def test_auspex_notices_ambushes_and_dominate_goes_first(play):
    seat(play, "Auspex 2, Dominate 3")
    assert play("ana> /roll pool:surprise").terms["Resonant Auspex"] == 2
    assert "Resonant Auspex" not in play("ana> /roll pool:perception").terms
    assert play("st> /scene start\n! next 4\nana> /scene join").initiative("Mara") == 4 + 2 + 3


@pytest.mark.rule("resonant-animalism")
@pytest.mark.rule("resonant-celerity")
def test_the_best_basis_for_defense_counts(play):
    seat(play, "Wits 3, Dex 1, Animalism 1, Celerity 2")
    assert play.rating("Mara", "Defense") == 3
    join(play, "cy", "Cy", "Str 5")
    played = scoring(play, 0, "cy> /attack target:Mara")
    assert played.terms.items() >= {"Defense": -1, "Resonant Animalism": -2}.items()
    play("ana> /character set traits:Celerity 4")
    assert play.rating("Mara", "Defense") == 4
    join(play, "bob", "Bo", "Str 5, Brawl 5")
    play("ana> /power use name:Celerity")
    swing = scoring(play, 0, "bob> /attack target:Mara")
    assert swing.terms.items() >= {"Defense": -1, "Resonant Celerity": -3, "Celerity": -4}.items()


@pytest.mark.rule("resonant-obfuscate")
@pytest.mark.rule("resonant-vigor")
def test_obfuscate_helps_an_ambush_and_vigor_a_blow(play):
    seat(play, "Str 3, Dex 3, Brawl 2, Obfuscate 2, Vigor 3, crossbow")
    fight(play, "Sta 5")
    ambush = scoring(play, 1, "ana> /attack target:Thug weapon:unarmed how:surprise")
    assert ambush.terms["Resonant Obfuscate"] == 2
    assert ambush.damage_terms == {"success": 1, "Resonant Vigor": 2}
    assert ambush.wounds == {"bashing": 3}
    shot = scoring(play, 1, "ana> /attack target:Thug weapon:crossbow")
    assert "Resonant Obfuscate" not in shot.terms
    assert "Resonant Vigor" not in shot.damage_terms


@pytest.mark.rule("resonant-majesty")
def test_majesty_stops_the_fight_once_a_scene(play):
    seat(play, "Majesty 2, Dementation 1")
    assert "no fight to stop" in play.refused("ana> /power use name:Majesty")
    fight(play)
    assert play("ana> /power use name:Majesty").effects("Mara").get("Truce") == (2, "turn")
    next_round(play, 3)
    assert "truce" in play.refused("st> /attack target:Mara")
    assert "truce" in play.refused("ana> /power use name:Fear target:Thug")
    assert "Truce" not in play("st> /scene next").effects("Mara")
    assert "once a scene" in play.refused("ana> /power use name:Truce")
    assert play.left("Mara", "Vitae") == 12


@pytest.mark.rule("resonant-nightmare")
@pytest.mark.setting("resonant-nightmare.allies")
def test_only_the_highest_nightmare_of_the_other_side_counts(play):
    seat(play, "Nightmare 1")
    join(play, "bob", "Bo")
    fight(play, "Nightmare 2", "vampire")
    play("st> /scene add name:Hag kind:vampire traits:Nightmare 3 initiative:1")
    play("st> /scene add name:Lurker kind:vampire traits:Nightmare 5 hidden:True initiative:0")
    assert "Nightmare" not in play("bob> /scene join").public
    assert [play.rating(who, "Initiative") - 2 for who in ("Mara", "Bo", "Thug")] == [-3, -3, -1]
    switch(play, "resonant-nightmare", "allies on")
    assert play.rating("Thug", "Initiative") - 2 == -3
    joined = play("! next 9\nst> /scene add name:Cop traits:Str 1")
    assert joined.initiative("Cop") == 9 + 2 - 3
    assert ("Nightmare" in joined.only("st"), "Nightmare" in joined.public) == (True, False)
