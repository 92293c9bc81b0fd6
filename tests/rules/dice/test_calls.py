import pytest


@pytest.fixture
def crew(play):
    play("""
        st> /table setup rules:wod
        ana> /character create name:Mara traits:Wits 2
        ben> /character create name:Dan
        cy> /character create name:Cy
        cy> /character away
    """)
    return play


def test_one_message_collects_every_tap(crew):
    called = crew("st> /call pool:wits")
    assert sorted(called.pings) == ["ana", "ben"]
    assert "no character" in crew.refused("cy> [Roll]")
    tapped = crew("! restart\n! next 8 9\nana> [Roll]")
    assert not tapped.public
    assert "Mara: 2 successes" in tapped.edits
    assert "Waiting for Dan" in tapped.edits
    assert "no character" in crew.refused("ana> [Roll]")
    assert "Only a Storyteller" in crew.refused("ana> [ST: roll the rest]")
    [board] = crew("! next 1\nst> [ST: roll the rest]").messages
    assert "Mara: 2 successes" in board.plain
    assert "Dan: Failure" in board.plain
    assert not board.buttons
    assert "closed" in crew.refused("ben> [Roll]")
    assert "Mara: 2 successes" in crew("ben> /history")


def test_a_blind_call_from_a_dm_shows_only_who_has_rolled(crew):
    assert "Roll wits" in crew("st@dm> /call pool:wits who:Mara secret:blind").public
    tapped = crew("! next 8 9\nana> [Roll]")
    assert "Mara has rolled in secret" in tapped.edits
    assert "2 successes" in tapped.dm("st")
    assert "success" not in tapped.edits + tapped.public + tapped.only("ana")


def test_a_bad_call_is_never_posted(crew):
    assert "Did you mean Wits" in crew.refused("st> /call pool:witz")
    assert "Only a Storyteller" in crew.refused("ana> /call pool:wits")


def test_one_who_cannot_roll_does_not_stop_the_others(crew):
    crew("ana> /character set traits:Luck 2")
    rolled = crew("! next 8 1\nst> /roll pool:luck who:Mara, Dan")
    assert (rolled.dice, rolled.roll.total) == (2, 1)
    assert "no trait called “luck”" in rolled


def test_an_undone_roll_reopens_its_call_and_a_private_thread_pings_nobody_in(play):
    play("st> /table setup rules:wod\nana> /character create name:Mara")
    assert "Roll" in play("st> /call pool:wits\nana> [Roll]\nst> /undo").buttons
    assert "Mara: " in play("ana> [Roll]").edits
    assert not play("! private table/cellar ben\nst@table/cellar> /call pool:wits").pings
    assert play("st@table/cellar> /call pool:wits who:Mara").pings == ["ana"]


def test_the_board_keeps_its_own_number_and_shows_each_rolls(crew):
    number = crew("st> /call pool:wits").number
    board = crew("! next 8 9\nana> [Roll]").edits
    assert f"Mara: 2 successes · #{number + 1}" in board
    assert f"\n#{number}" in board
    assert "Mara: 2 successes" in crew(f"ben> /history number:{number + 1}")
