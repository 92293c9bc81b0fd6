"""What comes with a blow waits for Apply with it, and is dismissed with it."""

import pytest

PAIR = ["Apply", "Dismiss"]


def pairs(played):
    return [label for label in played.buttons if label in PAIR]


@pytest.fixture
def duel(play):
    play("""
        st> /table setup rules:d20
        ana> /character create name:Ezra traits:Caster level 3, BAB +4, HP 60, mace +5 1d8
        ben> /character create name:Bo traits:HP 40, AC 10, Con 10
    """)
    return play


@pytest.mark.parametrize(("answer", "wounds"), [("Apply", 5), ("Dismiss", 0)])
def test_the_morrigans_touch_goes_with_its_hit(wod, answer, wounds):
    wod("""
        ana> /character create name:Mara kind:vampire traits:Str 1, Brawl 2, Crúac 3, Occult 1
        ben> /character create name:Bo traits:Sta 4
        ! next 8 8 8 8 1 1
        ana> /power use name:Touch of the Morrigan
    """)
    wod.practice.chance.queue.clear()
    hit = wod("! next 8 1 1\nana> /attack target:Bo")
    assert (pairs(hit), hit.track("Bo"), wod.effects("Mara")) == (PAIR, {}, {})
    assert wod(f"! restart\nben> [{answer}]").track("Bo").total() == wounds


@pytest.mark.parametrize("answer", PAIR)
@pytest.mark.parametrize(
    "rule",
    [
        'after = "hits"\ndo = ["target becomes prone", "take 2"]',
        'on = "hits"\ndo = ["target becomes prone", "take 2"]',
        'after = "is hit"\ndo = ["become prone", "target takes 2"]',
    ],
)
def test_a_house_rules_steps_go_with_a_blow_that_would_kill(duel, rule, answer):
    duel.rules(f'[[rule]]\nname = "Rider"\n{rule}')
    duel("st> /scene start\nst> /scene add name:Ogre traits:HP 30, club +9 (1d4+60) initiative:5")
    hit = duel("! next 15 1\nst> /attack who:Ogre target:Bo")
    assert (pairs(hit), duel.effects("Bo"), duel.left("Ogre", "HP")) == (PAIR, {}, 30)
    duel(f"st> [{answer}]")
    expected = ({"prone": None}, 28) if answer == "Apply" else ({}, 30)
    assert (duel.effects("Bo"), duel.left("Ogre", "HP")) == expected


@pytest.mark.parametrize("answer", PAIR)
def test_a_spells_damage_and_its_effect_are_one_question(duel, answer):
    cast = duel("! next 15 1 2\nana> /cast spell:Acid arrow targets:Bo")
    assert pairs(cast) == PAIR
    assert not pairs(duel(f"ben> [{answer}]"))
    expected = (37, {"Acid arrow": (1, "turn")}) if answer == "Apply" else (40, {})
    assert (duel.left("Bo", "HP"), duel.effects("Bo")) == expected


def test_steps_before_and_after_the_damage_are_one_question(duel):
    duel.rules("""
        [[rule]]
        name = "Storm"
        do = ["target becomes prone", "target takes 3 cold", "target takes 4 fire"]
    """)
    assert pairs(duel("ana> /power use name:Storm target:Bo")) == PAIR
    duel("ben> [Apply]")
    assert (duel.left("Bo", "HP"), duel.effects("Bo")) == (33, {"prone": None})


def test_a_corrected_hit_brings_its_steps_once_and_to_its_new_target(duel):
    duel.rules('[[rule]]\nname = "Rider"\nafter = "hits"\ndo = "target takes 2 fire"')
    duel("cy> /character create name:Cy traits:HP 40")
    hit = duel("! next 15 5\nana> /attack target:Bo")
    duel(f"st> /fix number:{hit.number} target:Cy\ncy> [Apply]")
    assert (duel.left("Bo", "HP"), duel.left("Cy", "HP")) == (40, 33)
    duel(f"st> /fix number:{hit.number} amount:1")
    assert duel.left("Cy", "HP") == 37


def test_a_grab_waits_with_its_hit(duel):
    duel("""
        st> /rules set rule:applying-damage value:all-damage-waits=true
        st> /scene start
        st> /scene add name:Bear traits:HP 30, CMB +9, claw +9 (1d4 plus grab) initiative:5
        ! next 15 1
        st> /attack who:Bear target:Bo
    """)
    assert duel.effects("Bo") == {}
    duel("! next 15\nst> [Apply]")
    assert "grappled" in duel.effects("Bo")


def test_a_contest_of_wills_offers_willpower_once(wod):
    wod("""
        st> /table setup rules:gritty
        ana> /character create name:Mara kind:vampire traits:Dementation 5, Blood Potency 2
        ben> /character create name:Bo traits:Resolve 3, Composure 3
        ana> /power use name:Dementia Praecox target:Bo
    """)
    pressed = wod(f"! next 8{' 1' * 12}\nben> [Apply]")
    assert [label for label in pressed.buttons if "Willpower" in label] == ["Resist with Willpower"]
