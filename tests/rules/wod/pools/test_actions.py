import pytest

from tests.rules.wod.readers import extended_action


@pytest.fixture
def crew(play):
    play("""
        st> /table setup rules:wod
        ana> /character create name:Mara traits:Str 2, Wits 2
        ben> /character create name:Dan traits:Str 3
        cy> /character create name:Cy
    """)
    return play


@pytest.mark.rule("actions")
def test_an_extended_action_adds_up_across_a_restart(crew):
    crew("! next 8 8\nana> /action extended pool:str target:5")
    assert extended_action(crew) == (2, 5)
    assert "not yours" in crew.refused("ben> [Roll again]")
    assert extended_action(crew("! restart\n! next 9 1\nana> [Roll again]")) == (3, 5)
    assert "already been used" in crew.refused("ana> !!")
    done = crew("! next 8 9\nana> /action extended pool:str target:5")
    assert (done.successes, extended_action(done)) == (2, None)
    assert "Done: 5 of 5" in done.public
    assert not done.buttons


def test_an_extended_action_can_fail(crew):
    late = crew("! next 8 1\nana> /action extended pool:str target:5 rolls:1")
    assert (late.successes, extended_action(late)) == (1, None)
    assert "Out of time" in late.public
    ruined = crew("! next 1\nana> /action extended pool:0 target:5")
    assert (ruined.verdict, extended_action(ruined)) == ("botch", None)
    assert "Ruined" in ruined.public
    crew("! next 8\nana> /action extended pool:1 target:5 secret:me")
    given_up = crew("ana> [Give up]")
    assert not extended_action(given_up)
    assert "Given up" in given_up.only("ana")
    assert not given_up.public


def test_most_successes_win_a_contest(crew):
    won = crew("! next 8 1 8 8 1\nst> /action contest pool:str who:Mara against:Dan")
    assert (won.totals, "Dan wins" in won.public) == ([1, 2], True)
    tied = crew("! next 8 1 9\nana> /action contest pool:str their_pool:1")
    assert (tied.totals, "A tie" in tied) == ([1, 1], True)


def test_another_players_character_rolls_only_when_they_agree(crew):
    asked = crew("ana> /action contest pool:str against:Dan their_pool:str+wp")
    assert "Mara challenges Dan" in asked
    assert "not yours" in crew.refused("ana> [Roll the contest]")
    won = crew("! next 8 1 1 1 1 1 1 1\nben> [Roll the contest]")
    assert (won.totals, "Mara wins" in won) == ([1, 0], True)
    crew("ana> /action contest pool:str against:Dan")
    assert "Dan declines" in crew("ben> [Decline]")


def test_helpers_add_their_successes_and_a_botch_costs_four(crew):
    crew("ana> /action teamwork pool:str+5 their_pool:str-1")
    crew("! next 8 9\nben> [Help]")
    assert "already has a part" in crew.refused("ben> [Help]")
    crew("! next 1\ncy> [Help]")
    assert "not your character" in crew.refused("ben> [Roll for Mara]")
    played = crew("ana> [Roll for Mara]")
    assert played.terms == {"Strength": 2, "": 5, "Dan's help": 2, "Cy's help": -4}


def test_a_storyteller_rolls_a_whole_team_at_once(crew):
    rolled = crew("! next 8 1 1 8 8 8\nst> /action teamwork pool:str who:Mara helpers:Dan")
    assert rolled.totals == [1, 3]


def test_teamwork_goes_on_without_a_helper_who_was_deleted(play):
    play("ana> /character create name:Mara\nben> /character create name:Ivo")
    play("ana> /action teamwork pool:wits\nben> [Help]\nben> /character delete\nben> [Delete]")
    assert play("ana> [Roll for]").terms == {"Wits": 1}
