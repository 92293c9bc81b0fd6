import pytest

from rules.combat.blows import Blow
from tests.fights import duel, mend, scoring, track
from tests.rules.wod.readers import swarms

BLAST = "st> /explosion damage:4 blast:4 targets:"


@pytest.mark.rule("explosions")
@pytest.mark.setting("explosions.dice")
def test_an_explosion_by_the_book(play):
    duel(play, "wod", bo="Armor 1/3")
    blast = scoring(play, 2, BLAST + "Bo at 4, Mara 5 yards")
    assert blast.damage_terms == {"blast": 4, "successes": 2}
    assert (blast.wounds, blast.track("Mara")) == ({"lethal": 5}, {})
    play("st> /rules set rule:explosions value:dice off")
    assert scoring(play, 4, BLAST + "Mara type:bashing").track("Mara") == {"bashing": 4}
    assert "Only a Storyteller" in play.refused("ana> /explosion damage:4 blast:4 targets:Bo")
    assert "whole yards" in play.refused(BLAST + "Mara at -2")
    assert "Did you mean Mara?" in play.refused(BLAST + "Marra at 2")


@pytest.mark.rule("dangerous-explosives")
def test_dangerous_explosives_reach_further_and_hit_harder(play):
    play("""
        st> /table setup rules:gritty
        st> /scene start
        st> /scene add name:Thug count:4 traits:Sta 5
    """)
    play("! next 8 2 2 2  8 8 2 2  8 8 8 2")
    blast = play(BLAST + "Thug 1, Thug 2 5, Thug 3@6, Thug 4 at 7")
    assert [blow.damage.total for blow in blast.facts(Blow)] == [6 + 1, 2, 3]
    assert [len(track(play, f"Thug {n}")) for n in (1, 2, 3, 4)] == [7, 2, 3, 0]


@pytest.mark.rule("fire")
def test_fire_burns_each_turn_until_it_is_out(play):
    duel(play, "wod", scene=True)
    assert play("st> /burn targets:Bo size:2 heat:1").wounds == {"lethal": 3}
    play("st> /scene next")
    assert track(play) == "LLLLLL"
    play("st> /burn targets:Bo out:True\nst> /scene next\nst> /scene next")
    assert track(play) == "LLLLLL"
    assert "not burning" in play.refused("st> /burn targets:Bo out:True")
    assert "from 1 to 3" in play.refused("st> /burn targets:Bo size:4")


@pytest.mark.rule("swarms")
@pytest.mark.setting("swarms.damage")
def test_a_swarm_condenses_distracts_and_bites(play):
    duel(play, "larp", mara="riot gear", bo="flak jacket", scene=True)
    play("st> /rules set rule:card-draw value:off")
    added = play("st> /swarm add name:Rats radius:8 targets:Mara, Bo")
    assert swarms(added) == {"Rats": (8, 1)}
    for radius, dice in [(4, 2), (2, 3), (1, 4)]:
        assert swarms(play("st> /swarm condense")) == {"Rats": (radius, dice)}
    assert "as dense as it can be" in play.refused("st> /swarm condense")
    assert play("ben> /roll pool:perception").terms["in Rats"] == -2
    assert play("ben> /roll pool:5 concentration").terms["in Rats"] == -2
    assert scoring(play, 3, "st> /scene next").track("Bo") == {"bashing": 3}
    assert scoring(play, 3, "st> /scene next").track("Mara") == {"bashing": 2}
    mend(play)
    play("st> /swarm cover targets:Bo\nst> /swarm spread")
    assert "in Rats" not in play("ana> /roll pool:perception").terms
    play("st> /rules set rule:swarms value:damage points")
    assert scoring(play, 0, "st> /swarm attack").track("Bo") == {"bashing": 3}
    assert "Only a Storyteller" in play.refused("ana> /swarm remove")
    play("st> /swarm remove")
    assert "in Rats" not in play("ben> /roll pool:perception").terms


def test_only_area_attacks_hurt_a_swarm(play):
    duel(play, "larp")
    play("st> /swarm add name:Bees radius:8")
    assert "Only area attacks" in play.refused("ana> /attack target:Bees")
    assert swarms(play("st> /swarm damage amount:3")) == {"Bees": (1, 1)}
    assert not swarms(play("st> /swarm damage amount:1"))
    play("st> /swarm add name:Rats radius:8")
    assert swarms(play("st> /burn targets:Rats heat:1")) == {"Rats": (2, 1)}
    assert not swarms(play(BLAST + "Rats"))
    assert "no swarm" in play.refused("st> /swarm attack")
