"""What holds for any power: its price over turns, its action, and the defender's Willpower."""

import pytest

from tests.rules.wod.readers import effect

MARA = "ana> /character create name:Mara kind:vampire traits:Int 2, Expression 2, Dominate 2"
IVO = "ben> /character create name:Ivo traits:Resolve 2, Composure 2"
ROOK = "ana> /character create name:Rook kind:werewolf traits:Wits 2, Stealth 2, Vanish, Clarity"
FIGHT = "st> /scene start\nana> /scene join initiative:5"


def test_a_character_is_offered_the_powers_that_they_have(wod):
    wod(MARA)
    offered = set(wod("ana> ?/power use name:").choices)
    assert offered & {"Awe", "Command", "Mesmerize", "Possession"} == {"Command", "Mesmerize"}
    assert "against their Resolve + Blood Potency" in wod("ana> /power list")
    wod(f"{IVO}\nana> /character set traits:Animalism 1")
    assert "on Ivo" in wod("ana> /power use name:Feral Whispers target:Ivo")
    assert "Majesty 1" in wod.refused("ana> /power use name:Awe")
    assert "Command or Mesmerize" in wod.refused("ana> /power use name:Dominate")


def test_a_house_rule_keeps_the_names_that_meant_it(play):
    play("st> /table setup rules:gritty")
    play(f"{MARA}, Majesty 2, Cruac 1, Vigor 2, Dark Chant 1, Dark Speech 1\n{FIGHT}")
    assert play("ana> /power use name:Vigor").change("Mara", "Strength") == (1, 5)
    assert "all who are not evil flee" in play("ana> /power use name:Dread")
    assert "Truce" in play("ana> /power use name:Majesty").effects("Mara")


@pytest.mark.rule("wod-resist-with-willpower")
def test_a_defender_is_offered_willpower_against_a_power_that_worked(wod):
    wod(f"{MARA}\n{IVO}\n! next 2 2 2 2 2 2 2 2")
    assert not wod("ana> /power use name:Mesmerize target:Ivo").buttons
    used = wod("! next 8 2 2 2 2 2 2 2\nana> /power use name:Mesmerize target:Ivo")
    assert used.sizes == [6, 2]
    assert used.buttons == ["Resist with Willpower (Ivo)"]
    wod.refused("ana> [Resist with Willpower]")
    resisted = wod("! next 8 2 2\nben> [Resist with Willpower]")
    assert "Mesmerize on Ivo: failure" in resisted
    assert resisted.sizes == [5]
    assert wod.left("Ivo", "Willpower") == 3


def test_promised_willpower_raises_resistance_once(wod):
    wod(f"{MARA}\n{IVO}\nben> /defend how:willpower")
    roll = "st> /power roll who:Mara pool:7 target:Ivo less:resolve"
    resisted = wod(f"! next 8 2 2\n{roll}")
    assert (resisted.dice, resisted.buttons) == (3, [])
    assert wod.left("Ivo", "Willpower") == 3
    assert wod(f"! next 8 2 2 2 2\n{roll}").dice == 5
    assert wod("ben> [Resist with Willpower]").dice == 3


def test_a_secret_power_offers_its_target_nothing(wod):
    wod(f"{MARA}\n{IVO}\n! next 8 2 2 2 2 2 2 2")
    used = wod("st@dm> /power use who:Mara name:Mesmerize target:Ivo")
    assert not used.only("ben")
    assert not [label for label in used.buttons if "Willpower" in label]


def test_the_defender_in_a_contest_can_spend_willpower(wod):
    wod(f"{MARA}\n{IVO}")
    contest = "/action contest who:Mara pool:3 against:Ivo their_pool:resolve+composure"
    wod(f"ana> {contest}")
    assert wod("ben> [Roll with Willpower]").sizes == [3, 7]
    wod(f"! next 8 2 2 2 2 2 2\nst> {contest}")
    assert wod("ben> [Resist with Willpower]").sizes == [7]
    assert wod.left("Ivo", "Willpower") == 2


def test_a_cost_over_the_limit_is_paid_at_leisure_outside_a_scene(wod):
    wod(f"{MARA}, Manipulation 3, Occult 3, Cruac 3")
    assert wod("ana> /power roll pool:manipulation+occult+cruac vitae:3").dice == 9
    assert wod.left("Mara", "Vitae") == 7
    assert "Vitae 7/10" in wod.refused("ana> /power roll pool:3 vitae:8")


def test_in_a_scene_it_is_paid_turn_by_turn(wod):
    wod(f"{ROOK}\n{FIGHT}")
    begun = wod("ana> /power use name:Vanish")
    assert (begun.sizes, wod.left("Rook", "Essence")) == ([], 9)
    wod.refused("ana> [Carry on]")
    wod("st> /scene next")
    assert wod("ana> [Carry on]").dice == 4
    assert wod.left("Rook", "Essence") == 8


def test_an_extended_power_adds_its_rolls_up_and_is_paid_once(wod):
    wod(f"{MARA}, Manipulation 2, Occult 1, Cruac 4")
    use = "! next 8 8 2 2 2 2 2\nana> /power use name:Willful Vitae"
    assert "2 of 4" in wod(use)
    assert "gives up" in wod("ana> [Give up]")
    assert list(effect(wod(use), "Mara", "Willful Vitae under way").data.values()) == [2]
    assert "Willful Vitae: success" in wod(use)
    assert wod.left("Mara", "Vitae") == 8
    wod.refused("ana> [Carry on]")


def test_only_a_power_that_says_so_takes_the_action(wod):
    wod(f"{ROOK}, Death Sight\n{FIGHT}")
    assert "Next" not in wod("ana> /power use name:Clarity").buttons
    assert "Next" in wod("ana> /power use name:Death Sight").buttons
    wod("st> /scene next\nst> /scene effect name:stunned who:Rook")
    assert "stunned" in wod.refused("ana> /power use name:Death Sight")


def test_the_helpless_use_nothing_unless_it_is_meant_for_them(wod):
    wod.rules('[[rule]]\nname = "Last gasp"\nif = "is down"\ndo = "heal 1"')
    wod(f"{ROOK}\nst> /health damage who:Rook amount:6 type:lethal")
    assert "cannot use Clarity" in wod.refused("ana> /power use name:Clarity")
    assert "Rook uses Last gasp" in wod("ana> /power use name:Last gasp")


def test_a_damaging_gift_is_capped_unasked(play):
    play("st> /table setup rules:larp")
    play(f"{ROOK}, Str 3, Int 3, Occult 2, Survival 3, Glory 2, Thunderbolt 2\n{IVO}")
    cards = "! next 8 8 8 9 9 2 2\n"
    assert play(f"{cards}ana> /draw pool:str+occult+thunderbolt").successes == 3
    assert play(f"{cards}ana> /draw pool:str+occult+stealth").successes == 5
    assert play(f"{cards}ana> /power use name:Thunderbolt target:Ivo").dealt == {"lethal": 7}


def test_whoever_has_no_power_is_offered_none(wod):
    assert not wod("ana> /character create name:Bo\nana> ?/power use name:").choices


def test_an_st_uses_a_power_and_buys_for_several(wod):
    wod("""
        ana> /character create name:A traits:Vice: Envy, Willpower 1/2
        ben> /character create name:B traits:Vice: Lust, Willpower 1/2
        st> /power use name:Vice who:everyone
        st> /xp award who:everyone amount:9 reason:A story
        st> /xp buy trait:Brawl who:everyone
    """)
    assert [(wod.left(who, "Willpower"), wod.rating(who, "Brawl")) for who in "AB"] == [(2, 1)] * 2
    assert wod("st> /xp spend amount:1 on:A tithe who:A, B").change("B", "XP") == (6, 5)
