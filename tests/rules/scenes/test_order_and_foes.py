"""Changes to Initiative that last some turns, and whom the turn's menu lists."""

import pytest


@pytest.fixture
def hall(play):
    play("""
        st> /table setup rules:d20
        ana> /character create name:Mara traits:HP 20, AC 15, mace +5 1d8
        st> /scene start
        st> /scene add name:Ogre traits:HP 30, AC 12 initiative:18
        st> /scene add name:Orc traits:HP 10, AC 12 initiative:15
        ana> /scene join initiative:11
    """)
    return play


@pytest.mark.parametrize("turns", [1, 2])
@pytest.mark.parametrize("passed", [0, 1, 2])
def test_an_initiative_bonus_places_as_many_turns_as_it_lasts(hall, turns, passed):
    hall.rules(f'[[rule]]\nname = "Quick"\ninitiative = 10\nlasts = "{turns} turns"')
    for _ in range(passed):
        hall("st> /scene next")
    seen = [hall("ana> /power use name:Quick").turn]
    seen += [hall("st> /scene next").turn for _ in range(9)]
    led = [number for number in (2, 3, 4) if next(w for w, n in seen if n == number) == "Mara"]
    # Bought in her own turn, it is for those to come. Any sooner, this round's is the first.
    assert led == [2, 3][: turns - (passed < 2)]


def test_the_order_is_shown_as_it_is_played_when_a_bonus_ends_with_the_turns_start(hall):
    hall.rules('[[rule]]\nname = "Quick"\ndo = "get +10 Initiative until next turn"')
    hall("st> /scene next\nst> /scene next\nana> /power use name:Quick")
    opened = hall("st> /scene next")
    assert opened.turn == ("Mara", 2)
    assert "Order: Mara › Ogre › Orc" in opened.public


@pytest.mark.parametrize("condition", ["dazed", "paralyzed", "asleep", "stunned", "cowering"])
def test_a_foe_who_loses_turns_is_listed_until_they_are_down(hall, condition):
    hall.rules(f'[[rule]]\nname = "Hex"\ndo = "target becomes {condition} for 9 turns"')
    hall("st> /power use name:Hex who:Mara target:Ogre, Orc")
    hall("st> /health damage amount:12 who:Orc")
    assert hall("st> /scene goto who:Mara").options == ["Ogre"]
    assert hall("! next 15 3\nana> <Ogre>").hp_lost == 3


def test_a_foe_who_is_knocked_out_is_not_listed(hall):
    hall("st> /scene effect name:unconscious who:Orc")
    assert hall("st> /scene goto who:Mara").options == ["Ogre"]
