"""What a thing is called, or how a test is spelled, does not change what happens."""

import pytest


@pytest.fixture
def alley(wod):
    wod("""
        ana> /character create name:Mara traits:Str 2, Brawl 2
        st> /scene start name:Alley
        ana> /scene join initiative:15
        st> /scene add name:Thug traits:Str 2, Brawl 2 initiative:10
    """)
    return wod


def test_a_reason_to_skip_is_shown_beside_an_effect_that_only_contains_its_word(alley):
    alley("st> /scene effect name:Unstunned pride modifier:stunned who:Mara")
    assert "· stunned" in alley("st> /scene show")


def test_a_reason_to_skip_is_shown_once_whatever_its_letter_case(alley):
    alley.rules('[[rule]]\nname = "Frozen Stiff"\nif = "Brawl > 1 and is npc"\nno_turn = true')
    assert alley("st> /scene show").only("st").count("Frozen Stiff") == 1


def test_an_edited_merit_is_in_a_typed_total_whatever_its_label(wod):
    wod.rules(
        '[[rule]]\nname = "Giant"\nreplaces = "wod-giant"\nlabel = "huge frame"\n'
        'has = "Giant 1"\nadd.Size = 1'
    )
    wod("ana> /character create name:Mara traits:Sta 3, Giant 4, Size 6, Health 9")
    assert [wod.rating("Mara", trait) for trait in ("Size", "Health")] == [6, 9]
    wod("ana> /character set traits:Giant 0")
    assert [wod.rating("Mara", trait) for trait in ("Size", "Health")] == [5, 8]


@pytest.mark.parametrize(
    ("test", "is_barred"), [("is dying", False), ("is not dead", True), ("not is dead", True)]
)
def test_only_a_rule_that_is_meant_for_the_fallen_can_be_used_by_them(wod, test, is_barred):
    wod("ana> /character create name:Mara traits:Sta 1")
    wod.rules(f'[[rule]]\nname = "Last words"\nif = "{test}"\ndo = "gain 1 Willpower"')
    wod("st> /health damage amount:6 type:lethal who:Mara")
    assert ("cannot use" in wod("ana> /power use name:Last words")) is is_barred
