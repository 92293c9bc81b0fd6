import pytest


@pytest.mark.rule("pools")
def test_a_first_roll_needs_no_setup(play):
    rolled = play("""
        ! next 10 9 7 4 3 2 1 8
        ana> /roll pool:7
    """)
    assert "3 successes\n10→8 9 7 4 3 2 1\n7 dice" in rolled.public
    assert "limit" in play.refused("ana> /roll pool:1d1!")
