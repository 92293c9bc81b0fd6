import pytest

MARA = "ana> /character create name:Mara"


def test_a_member_without_authority_posts_a_claim(play):
    play("ana> /roll pool:3")
    assert "Storyteller: none" in play("ana> /table show").text.replace("tellers", "teller")
    assert "asks to be its Storyteller" in play("ana> /table setup rules:larp").public
    assert "Manage Channels" in play.refused("ana> [Approve]")
    assert "Storyteller: @ana" in play("! restart\nst> [Approve]").public
    assert "found a Storyteller" in play.refused("st> !!")
    assert "Only this table's" in play.refused("ben> /table setup rules:wod")
    assert play("ben> /roll pool:3").cards == 3


def test_the_st_role_seats_its_holder_only_while_they_hold_it(play):
    play("! give-role ana Storyteller\nana> /table setup rules:wod")
    assert "Reveal" in play("ana@dm> /roll pool:3").buttons
    play("! give-role ben Storyteller")
    assert "already has a Storyteller" in play.refused("ben> /table setup rules:wod")
    play("! take-role ana Storyteller")
    assert "no longer a Storyteller" in play.refused("ana@dm> /history")
    assert "Only a Storyteller" in play.refused("ana> /table lock")
    assert not play("ben> /roll pool:3 secret:st").dm("ana")


def test_storytellers_add_storytellers_and_managers_replace_them(play):
    play("st> /st add user:ana")
    assert "Only a Storyteller" in play.refused("ben> /st add user:ben")
    assert "made @ben a Storyteller" in play("ana@dm> /st add user:ben").public
    assert "removed @ana" in play("st> /st remove user:ana").public
    assert "Only a Storyteller" in play.refused("ana> /table lock")
    assert "Only a Storyteller" in play.refused("st> /table lock")


def test_threads_and_linked_channels_share_a_table_and_others_do_not(play):
    play(f"st> /table setup rules:wod\n{MARA}\nana@alley> /roll pool:2")
    assert "Mara" in play("ana@table/cellar> /roll pool:2")
    assert "Mara" not in play("ana@alley> /roll pool:2")
    play("st> /table link channel:#alley\n! restart")
    assert "Mara" in play("ana@alley> /roll pool:2")
    assert "Mara" in play("ana@alley/roof> /roll pool:2")
    play("st> /table link channel:#alley remove:true")
    assert "Mara" not in play("ana@alley> /roll pool:2")


def test_linking_needs_authority_at_both_ends(play):
    play("st> /st add user:ana\nben@docks> /character create name:Dan")
    assert "Manage Channels over #alley" in play.refused("ana> /table link channel:#alley")
    assert "another table" in play.refused("st> /table link channel:#docks")
    assert "Only a Storyteller" in play.refused("ben> /table link channel:#alley")


@pytest.mark.parametrize(("scope", "reaches_outside"), [("category", False), ("server", True)])
def test_a_scope_absorbs_channels_that_have_only_rolled(play, scope, reaches_outside):
    play("! category city docks alley market\nana@alley> /roll pool:2")
    play(f"ben@market> /character create name:Dan\nst@docks> /table setup rules:larp scope:{scope}")
    assert play("ana@alley> /roll pool:2").cards == 2
    assert play("ana@market> /roll pool:2").cards == 0
    assert play("ana> /roll pool:2").cards == 2 * reaches_outside
    play("st@alley> /table setup rules:wod scope:channel")
    assert play("ana@alley> /roll pool:2").cards == 0
    assert play("ana@docks> /roll pool:2").cards == 2


def test_a_storyteller_of_two_tables_picks_one_for_dms(play):
    play("st> /table setup rules:wod\nst@alley> /table setup rules:larp")
    assert "/st table" in play.refused("st@dm> /roll pool:2")
    assert len(play("st@dm> ?/st table table:").choices) == 2
    play("st@dm> /st table table:alley")
    assert play("st@dm> /roll pool:2").cards == 2
    assert [m.where for m in play("st> [Reveal]").messages if not m.edit] == ["#alley"]
    play("st> /st table")
    assert play("st@dm> /roll pool:2").cards == 0


def test_anyone_can_roll_in_a_dm_of_their_own(play):
    assert "2 dice" in play("ana@dm> /roll pool:2").dm("ana")
    assert "server's channel" in play.refused("ana@dm> /table setup rules:wod")


def test_a_locked_table_waits_for_approval(play):
    play(f"st> /table setup rules:wod\n{MARA}\nst> /table lock")
    assert "Strength 1 → 5" in play("ana> /character set traits:Str 5").public
    assert "not yours" in play.refused("ana> [Approve]")
    play("st> [Refuse]")
    assert "Strength" not in play.character("Mara").traits
    play("ana> /character set traits:Str 3\n! restart\nst> [Approve]")
    assert play.character("Mara").traits["Strength"] == 3
    assert play("ana> /willpower spend").gauge("Mara", "Willpower") == (1, 2)
    for edit in ("/willpower regain", "/character create name:Twin", "/character rename name:Em"):
        assert "Approve" in play(f"ana> {edit}").buttons
    assert play.left("Mara", "Willpower") == 1


def test_a_change_of_game_warns_of_the_sheets_that_it_leaves(play):
    assert "another game" not in play("st> /table setup rules:d20")
    play(MARA)
    assert "written for another game" in play("st> /table setup rules:wod").public
    assert "another game" not in play("st> /table setup rules:gritty")
