import pytest

from tests.rules.wod.vampires.coterie import join, npc, seat


@pytest.mark.rule("invite-only")
def test_a_residence_takes_an_invitation_from_someone_who_lives_there(play):
    seat(play)
    join(play, "bob", "Bo")
    assert "without an invitation" in play.refused("ana> /haven enter place:Elm Street")
    assert "Only someone who lives" in play.refused(
        "ana> /haven invite place:Elm Street guest:Mara"
    )
    assert "home to Bo" in play("bob> /haven home place:Elm Street")
    assert "Only someone who lives" in play.refused("ana> /haven invite place:Elm guest:Mara")
    assert "Only someone who lives" in play.refused("ana> /haven home place:Elm Street")
    assert "Only a Storyteller" in play.refused("ana> /haven set name:Elm Street")
    play("bob> /haven invite place:elm guest:Mara")
    assert "Mara enters Elm Street" in play("ana> /haven enter place:Elm")
    assert "Invited into Elm Street" in play("ana> /haven show")
    assert "must leave at once" in play("bob> /haven revoke place:Elm guest:Mara")
    assert "without an invitation" in play.refused("ana> /haven enter place:Elm")
    assert "ST override" in play("st> /haven enter place:Elm who:Mara force:True")
    play("st> /haven invite place:The Vicarage guest:Mara")
    assert "enters The Vicarage" in play("ana> /haven enter place:vicarage")


@pytest.mark.rule("havens")
def test_a_haven_has_dots_is_open_to_all_and_can_be_a_secret(play):
    seat(play)
    play("ana> /haven set name:The Loft size:2 security:3")
    assert "from 0 to 5" in play.refused("ana> /haven set location:6")
    assert [play.rating("Mara", name) for name in ("Haven Size", "Haven Security")] == [2, 3]
    npc(play, "Prince", kind="vampire")
    assert not play("st> /haven set name:The Crypt size:5 who:Prince").public
    assert play("ana> ?/haven enter place:").choices == ["The Loft"]
    assert "Prince enters The Loft" in play("st> /haven enter place:Loft who:Prince")
    assert "Mara enters The Crypt" in play("ana> /haven enter place:the crypt")
