import pytest


@pytest.fixture
def agents(play):
    """A d100 table where ana plays Mara: HP 12, WP 12, SAN 60 and a Breaking Point of 48."""
    play("""
        st> /table setup rules:d100
        ana> /character create name:Mara traits:STR 12, CON 12, DEX 14, POW 12, Search 50, Melee Weapons 50, sword, Bonds: Anna 12, Joe 3
    """)  # noqa: E501
    return play


@pytest.fixture
def fight(agents):
    """Mara's turn, against a Thug with 20 HP and a club."""
    agents("""
        st> /scene start
        ana> /scene join
        st> /scene add name:Thug traits:HP 20, Melee Weapons 63, club
    """)
    return agents
