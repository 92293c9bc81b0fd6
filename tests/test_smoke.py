import pytest


@pytest.mark.rule("pools")
def test_a_first_roll_needs_no_setup(play):
    rolled = play("""
        ! next 10 9 7 4 3 2 1 8
        ana> /roll pool:7
    """)
    assert (rolled.dice, rolled.successes) == (7, 3)
    assert rolled.public
    assert "limit" in play.refused("ana> /roll pool:1d1!")
