"""Anyone can tap a public answer to read the options typed."""

import pytest


@pytest.fixture
def game(play):
    play("""
        st> /table setup rules:gritty
        ana> /character create name:Mara kind:vampire traits:Wits 2
        st> /scene start
        st> /scene add name:Thug traits:Str 3, Brawl 2, knife
        st> /scene add name:Ghost hidden:true
        ana> /scene join initiative:1
    """)
    return play


def options_can_be_read(play):
    return not next(reversed(play.practice.env.backend.interactions.values())).ephemeral


def test_an_sts_secret_is_answered_in_private_and_the_rest_posted_apart(game):
    for line, public in {
        "/scene add name:Boss traits:Str 5": "Boss joins",
        "/scene add name:Elder kind:vampire": "Elder joins",
        "/roll pool:str+brawl who:Thug": "Thug",
        "/attack who:Thug target:Mara modifier:2": "Thug",
        "/health damage amount:2 who:Thug": "Thug",
        "/frenzy who:Mara target:4": "Mara",
        "/call pool:wits secret:blind": "Roll wits",
    }.items():
        assert public in game(f"st> {line}").public
        assert not options_can_be_read(game), line
    game("st> /scene remove who:Boss, Ghost")
    assert not options_can_be_read(game)


@pytest.mark.parametrize(
    "line",
    [
        "/blood buff who:Mara, Lurker",
        "/scene extra who:Mara, Lurker",
        "/werewolf lunacy witnesses:Lurker willpower:3 form:Gauru",
    ],
)
def test_an_npc_whom_the_result_leaves_out_cannot_be_read_in_the_options(game, line):
    played = game(f"st> /character create name:Lurker npc:true\nst> {line}")
    assert played.public
    assert "Lurker" not in played.public
    assert not options_can_be_read(game)


def test_a_command_with_nothing_to_hide_is_answered_in_public(game):
    for line in (
        "st> /roll pool:wits who:Mara comment:weather",
        "st> /attack who:Thug target:Mara",
        "st> /health damage amount:1 who:Mara",
        "ana> /character set traits:Wits 3",
    ):
        assert "Posted apart" not in game(line)
        assert options_can_be_read(game), line


@pytest.mark.parametrize("dc", ["DC 37", "vs. 37", "dc37", ">=37"])
def test_an_sts_dc_is_in_neither_the_result_nor_options_that_can_be_read(play, dc):
    play("st> /table setup rules:d20\nana> /character create name:Orla")
    for line in ("/roll who:Orla", "/roll who:everyone", "/call"):
        played = play(f"! next 2\nst> {line} pool:Stealth {dc}")
        assert "Stealth" in played.public
        assert "37" not in played.public
        assert "37" in played.only("st")
        assert not options_can_be_read(play)
    pressed = play("ana> [Roll]")
    assert (pressed.verdict, "Failure" in pressed.edits) == ("failure", True)
    assert "37" not in pressed
    assert "DC 37" in play(f"ana> /roll pool:Stealth {dc}").public


@pytest.mark.parametrize("asking", ["/roll who:Orla pool:{}", "/call pool:{}\nana> [Roll]"])
def test_a_players_reroll_does_not_show_the_sts_dc(play, asking):
    play("st> /table setup rules:d20\nana> /character create name:Orla")
    play.rules('[[rule]]\nname = "Luck"\non = "rolls"\noffer = "Cheat"\ndo = "reroll"')
    rerolled = play(f"st> {asking.format('Stealth DC 37')}\nana> [Cheat]")
    assert "Failure" in rerolled.public
    assert "37" not in rerolled
    assert "DC 37" in play("ana> /roll pool:Stealth DC 37\nst> [Cheat]").public


def test_the_san_that_a_failure_would_have_cost_stays_with_the_st(play):
    play("st> /table setup rules:d100\nana> /character create name:Teague traits:POW 12")
    assert "Success" in play("! next 10\nst> /sanity roll loss:0/1d20 who:Teague").public
    assert not options_can_be_read(play)
