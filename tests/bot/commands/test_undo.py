import pytest

from tests.rules.wod.readers import extended_action


@pytest.fixture
def game(play):
    play("st> /table setup rules:wod\nana> /character create name:Mara traits:Str 2")
    return play


def test_a_player_undoes_only_their_own_last_sheet_edit(game):
    game("ana> /character set traits:Str 4\nben> /roll pool:3")
    assert "only a sheet edit" in game.refused("ben> /undo")
    assert "#3" in game("ana> /undo").public
    assert game.character("Mara").traits["Strength"] == 2
    for last in ("/roll pool:str+wp", "/roll pool:2 secret:blind", "/health damage amount:1"):
        game(f"ana> {last}")
        assert "only a sheet edit" in game.refused("ana> /undo")
    assert "Only a Storyteller" in game.refused("ana> /undo to:1")


def test_undo_refuses_when_a_later_entry_changed_the_same_things(game):
    game("ana> /character set traits:Str 4\nst> /character set who:Mara traits:Str 5")
    assert "/fix" in game.refused("ana> /undo")


def test_a_storyteller_undoes_step_by_step_but_never_their_seat(game):
    before = game.snapshot().documents["character"]
    game("ana> /roll pool:str+wp\nst> /st add user:ben\n! restart\nst> /undo")
    assert game.snapshot().documents["character"] == before
    assert "undone" in game("ana> /history")
    game("st> /undo")
    assert "nothing to undo" in game.refused("ben> /undo")
    assert len(game.table().storytellers) == 2


def test_undoing_a_secret_is_secret(game):
    game("st> /roll pool:3 secret:me")
    assert not game("st> /undo").public
    assert "Undone" not in game("ana> /history")


def test_undo_to_a_result_previews_first(game):
    game("ana> /character set traits:Str 3\nst> /roll pool:3 secret:me")
    game("ana> /character set traits:Str 4")
    assert "Take back 3 results?" in game.refused("st> /undo to:2")
    game("ana> /roll pool:1")
    assert "moved on" in game.refused("st> [Undo them]")
    undone = game("st> /undo to:#2\nst> [Undo them]")
    assert undone.public.count("\n#") == 4, "three public results and its own number"
    assert "H" not in undone.public
    assert game.character("Mara").traits["Strength"] == 2


def test_each_thread_undoes_its_own_play(game):
    game("ana> /character set traits:Str 3\nben@table/cellar> /roll pool:3\nst> /undo")
    assert game.character("Mara").traits["Strength"] == 2


def test_an_undone_choice_can_be_made_again(game):
    game("! next 8 1\nana> /action extended pool:str target:3\n! next 1 1\nana> [Roll again]")
    assert "open again" in game("st> /undo").only("st")
    assert extended_action(game) == (1, 3)
    done = game("! next 8 8\nst> [Roll again]")
    assert (done.successes, extended_action(done), "Done" in done.public) == (2, None, True)


def test_history_pages_back(game):
    game("ana> /roll pool:1\n" * 16)
    assert "joins the table" not in game("ana> /history")
    assert "#2 Mara joins the table" in game("ana> [Older]").only("ana")


def test_an_edit_stays_once_the_character_has_been_hurt(game):
    game("ana> /character set traits:Sta 5\nst> /health damage amount:9 type:bashing who:Mara")
    assert "in play since" in game.refused("ana> /undo")


def test_a_players_undo_tells_nothing_of_what_was_done_in_secret(game):
    game("ana> /character set traits:Str 4, Dex 4")
    game("st@dm> /character set who:Mara traits:Dex 5, Wits 3")
    assert "Undone" in game("ana> /undo").public
    assert game.character("Mara").traits == {"Strength": 2, "Dexterity": 5, "Wits": 3}
    game("st@dm> /health damage amount:1 who:Mara")
    assert "Undone" in game("ana> /undo").public
    assert not {kind for kind, kept in game.snapshot().documents.items() if kept} - {
        "config",
        "seating",
    }


def test_a_storytellers_undo_passes_over_a_players_housekeeping(game):
    game("ben> /character create name:Ivo\nben> /macro save name:claw pool:7")
    assert "Ivo joins" in game("st> /undo").public
    assert "claw" in game("ben> /macro list")


def test_undo_by_dm_tells_each_place_of_its_own(game):
    game("! private table/cellar ana\nana@table/cellar> /roll pool:3")
    told = game("st@dm> /undo to:1\nst@dm> [Undo them]").messages
    said = {message.where: message.plain for message in told if message.seen_by == "everyone"}
    assert "Mara joins" in said.pop("#table")
    assert ["Mara joins" in text for text in said.values()] == [False]


def test_an_npcs_roll_can_be_revealed_but_never_its_sheet(game):
    game("st> /character create name:Prince npc:true traits:Str 5")
    shown = game("st> /history number:H3")
    assert "Strength 5" in shown
    assert not shown.buttons
    game("st@dm> /roll pool:str who:Prince")
    assert "no character" in game.refused("ana> /character show who:Prince")
    assert "unhurt" in game("st@dm> [Reveal]\nana> /character show who:Prince")


def test_a_character_that_has_been_hurt_cannot_be_unmade(game):
    game("st> /health damage amount:2 who:Mara")
    assert "in play since" in game.refused("ana> /undo")


def test_undo_to_a_result_takes_back_a_blow_that_waited_for_apply(game):
    before = game.snapshot().documents
    game("st> /health damage who:Mara amount:20 type:aggravated\nst> [Apply]\nst> /undo to:2")
    assert "open again" not in game("st> [Undo them]")
    assert {kind: kept for kind, kept in game.snapshot().documents.items() if kept} == before
