import pytest


@pytest.fixture
def larp(play):
    """Ana's Ash and Ben's Birch, a pack of two at a LARP, on 10 January 2026."""
    play("""
        st> /table setup rules:larp
        ana> /character create name:Ash kind:werewolf
        ben> /character create name:Birch kind:werewolf
        st> /pack create name:Ferry who:everyone
    """)
    return play
