import pytest


@pytest.fixture
def alley(play):
    """Mara (15), a Thug (10) and Bo (5), with the turn on Mara."""
    play("""
        st> /table setup rules:wod
        ana> /character create name:Mara traits:Str 2, Brawl 2
        ben> /character create name:Bo traits:Str 2, Brawl 2
        st> /scene start name:Alley
        ana> /scene join initiative:15
        ben> /scene join initiative:5
        st> /scene add name:Thug traits:Str 2, Brawl 2 initiative:10
    """)
    return play
