import pytest


@pytest.fixture
def brawl(play):
    """A Thug (20), Mara (15) and Bo (5), who each attack with three dice. It is the Thug's turn."""
    play("""
        st> /table setup rules:gritty
        ana> /character create name:Mara traits:Str 2, Brawl 2, Stamina 2
        ben> /character create name:Bo traits:Str 2, Brawl 2, Stamina 2
        st> /scene start
        ana> /scene join initiative:15
        ben> /scene join initiative:5
        st> /scene add name:Thug traits:Str 2, Brawl 2, Stamina 2 initiative:20
    """)
    return play
