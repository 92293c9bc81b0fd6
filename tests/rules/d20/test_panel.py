import pytest


@pytest.fixture
def party(table):
    table("""
        ana> /character create name:Oda traits:Cleric 5, HP 10/50, AC 10, Alignment: good
        ben> /character create name:Brann traits:HP 10/50, AC 10
        st> /scene start
        ana> /scene join initiative:20
        ben> /scene join initiative:15
    """)
    return table


def test_a_channel_takes_several_targets_and_a_cleric_has_no_druids_spells(party, hp):
    assert "Barkskin" not in repr(party("ana> /play"))
    party("ana> <Channel to heal>\n! next 1 2 3\nana> <Oda | Brann>")
    assert (hp("Oda"), hp("Brann")) == (16, 16)


def test_a_monsters_full_attack_is_two_picks(party, hp):
    party("st> /scene add name:owlbear initiative:1\nst> /character set who:Brann traits:HP 50/50")
    party("st> /play who:Owlbear\nst> <Full attack: claws and bite>\n! next 1 1 15 2\nst> <Brann>")
    assert hp("Brann") == 44


def test_each_special_attack_is_on_a_monsters_panel(party, hp):
    party("""
        st> /scene add name:Hag initiative:1 traits:HP 9, breath weapon (1d6 fire, DC 30), dirge (Will DC 30, shaken for 2 rounds), glare (Will DC 30, dazed for 1 round)
        st> /play who:Hag
        st> <Breath weapon>
        ! next 4 2 2 1
        st> <Oda | Brann>
        st> <Glare>
        ! next 2
    """)  # noqa: E501
    assert "dazed" in party("st> <Brann>").effects("Brann")
    assert (hp("Oda"), hp("Brann")) == (6, 6)


def test_a_turn_offers_a_full_attack_to_npcs_and_to_those_who_have_one(party, hp):
    assert "[Full attack]" not in repr(party("st> /scene next"))
    party("st> /scene add name:owlbear initiative:1\nst> /character set who:Brann traits:HP 50/50")
    played = party("st> /scene next\nst> [Full attack]\n! next 1 1 15 2\nst> [Brann]")
    assert hp("Brann") == 44
    assert played.turn == ("Oda", 2)
