"""A player gets no free, private or refused answer that measures an NPC."""

import pytest

from tests.fights import scoring
from tests.rules.wod.vampires.coterie import fight, seat

PROBE = "/power roll pool:20 target:Thug less:resolve"


@pytest.fixture
def facing(play):
    seat(play, "BP 3, Dementation 5, Clan: Malkavian, Derangement: Paranoia, Stamina 4")
    fight(play, "Res 4, Com 2, Dex 3, Wits 3")
    return play


@pytest.mark.parametrize("secret", ["me", "st"])
@pytest.mark.parametrize("command", [PROBE, "/power use name:Fear target:Thug"])
def test_a_secret_power_against_an_npc_is_rolled_blind(facing, command, secret):
    rolled = facing(f"ana> {command} secret:{secret}")
    assert rolled.only("ana") == "Rolled blind: only the Storytellers see it."
    assert not rolled.public
    assert "Thug" in rolled.dm("st")
    assert "Mara:" not in facing("ana> /history")


def test_a_storyteller_and_a_power_with_no_target_keep_their_secret_result(facing):
    assert "Resolve 4" in facing(f"st> {PROBE} who:Mara secret:me").only("st")
    assert "20 dice" in facing("ana> /power roll pool:20 secret:me").only("ana")


def test_a_private_thread_is_no_way_round_until_it_has_a_scene(facing):
    facing("! private table/alone ana")
    assert "Rolled blind" in facing(f"ana@table/alone> {PROBE}").only("ana")
    assert "out of sight" in facing("ana@table/alone> /attack target:Thug").dm("st")
    assert not facing("ana@table/alone> /roll pool:5").dm("st")
    rolled = facing(f"st@table/alone> /scene start\nana@table/alone> {PROBE}")
    assert rolled.dice == 16
    assert not rolled.dm("st")


@pytest.mark.parametrize(
    "command",
    ["/attack target:Thug how:willpower modifier:100", PROBE.replace("20", "60+60")],
)
def test_a_pool_that_is_too_large_is_refused_alike_whatever_the_sheet(facing, command):
    facing("ana> /character set traits:Str 5, Brawl 5")
    strong = facing.refused(f"ana> {command}")
    facing("st> /character set who:Thug traits:Res 1, Dex 1, Wits 1")
    assert "the limit is" in strong
    assert facing.refused(f"ana> {command}") == strong


def test_somebody_elses_delusion_is_found_only_by_paying(facing):
    facing("st> /character create name:Seer npc:true kind:vampire traits:Dementation 5")
    scoring(facing, 9, "st> /power use name:Praecox who:Seer target:Thug modifier:20 force:true")
    before = facing.left("Mara", "Vitae"), facing.left("Mara", "Willpower")
    assert "already under" in facing("ana> /power use name:Praecox target:Thug").public
    assert (facing.left("Mara", "Vitae"), facing.left("Mara", "Willpower")) < before


def test_a_sip_from_one_victim_does_not_tell_whether_the_next_is_undead(facing):
    facing("st> /scene add name:Prince kind:vampire initiative:1")
    facing("st> /scene add name:Cop initiative:1")
    facing("st> /feed drink who:Mara target:Thug vitae:1 force:true")
    facing("st> /health damage who:Prince amount:14 type:lethal")
    facing("st> /health damage who:Cop amount:7 type:lethal")
    undead, living = (
        facing.refused(f"ana> /feed drink target:{n} vitae:9") for n in ("Prince", "Cop")
    )
    assert "a turn" in undead
    assert undead.replace("Prince", "Cop") == living
