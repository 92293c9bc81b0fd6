import pytest

from rules.combat.blows import Blows


@pytest.mark.rule("attacking-again")
def test_an_npcs_usual_turn_is_one_click(brawl):
    assert any("Attack" in played.buttons for played in brawl.log)
    assert brawl("st> [Attack]").buttons == ["Mara", "Bo"]
    brawl("! next 8 2 2")
    first = brawl("st> [Bo]")
    assert "Thug hits Bo" in first.public
    assert first.pings == ["ana"]
    brawl("st> /scene next\nst> /scene next\n! restart\n! next 8 2 2")
    assert "only a Storyteller" in brawl.refused("ben> [Attack again]")
    again = brawl("st> [Attack again]")
    assert "Thug hits Bo" in again.public
    assert again.turn == ("Mara", 2)
    assert "already passed" in brawl.refused("st> !!")


def test_a_players_turn_is_a_command_and_a_click_and_is_remembered(brawl):
    brawl("st> /scene next\n! next 8 2 2")
    assert "Next" in brawl("ana> /attack target:Thug").buttons
    assert "already acted" in brawl.refused("ana> /scene delay")
    assert brawl("ana> [Next]").turn == ("Bo", 1)
    brawl("st> /scene next\nst> /scene next\n! next 8 2 2")
    again = brawl("ana> [Attack again]")
    assert "Mara hits Thug" in again.public
    assert again.turn == ("Mara", 2)
    assert "already acted" in brawl.refused("ana> !!")
    brawl("st> /health damage amount:7 type:aggravated who:Thug\nst> /scene next")
    assert "Attack again" not in brawl("st> /scene next").buttons


def test_undo_takes_back_an_attack_with_the_turn_that_it_passed(brawl):
    brawl("st> /scene effect name:Dazzled who:Mara turns:1 ends:start\nst> [Attack]")
    before = brawl.table()
    brawl("! next 8 8 2")
    assert not brawl("st> [Mara]").effects("Mara")
    undone = brawl("st> /undo")
    tracker = undone.tracker.plain
    assert "▶ Thug" in tracker
    assert "Dazzled" in tracker
    assert "bashing" not in tracker
    held = [
        {kind: kept for kind, kept in t.snapshot().items() if kept} for t in (before, brawl.table())
    ]
    assert held[0] == held[1]
    assert brawl("st> [Next]").turn == ("Mara", 1)


def test_a_truce_stops_attacks_unless_forced(brawl):
    brawl("st> /scene effect name:Truce who:Bo turns:1")
    assert "truce" in brawl.refused("st> /attack target:Mara")
    assert "ST override" in brawl("st> /attack target:Mara force:True").public
    brawl("st> /scene goto who:Bo\nst> /scene next")
    assert "override" not in brawl("st> /attack target:Mara").public


@pytest.mark.rule("applying-damage")
def test_a_blow_out_of_turn_or_at_a_player_waits_for_apply(brawl):
    brawl("! next 8 2 2")
    assert "not yet applied" in brawl("ana> /attack target:Thug").public
    assert "not yours" in brawl.refused("ana> [Apply]")
    assert "dismissed" in brawl("st> [Dismiss]")
    brawl("st> /scene next\n! next 8 2 2\nana> /attack target:Bo")
    assert brawl.table().get(Blows, brawl.character("Bo").id) is None
    assert brawl("ben> [Apply]").track("Bo") == {"bashing": 1}


@pytest.mark.setting("applying-damage.all-damage-waits")
def test_a_fatal_blow_waits_for_the_st_and_a_setting_makes_all_wait(brawl):
    assert "would not get up" in brawl("st> /health damage amount:7 type:aggravated who:Bo")
    assert "not yours" in brawl.refused("ben> [Apply]")
    assert "not yet" not in brawl("st> /health damage amount:1 who:Thug")
    brawl("st> /rules set rule:applying-damage value:all-damage-waits on")
    assert "not yet applied" in brawl("st> /health damage amount:1 who:Thug")


def test_bad_input_changes_nothing(brawl):
    for line, cause in [
        ("ana> /attack", "Say whom"),
        ("ana> /attack target:Thag", "Did you mean Thug"),
        ("ana> /attack target:Mara", "themselves"),
        ("ana> /attack target:Thug who:Bo", "not your character"),
        ("ana> /health damage amount:-1", "from 1 to"),
        ("ana> /health heal amount:1 who:Thug", "not your character"),
    ]:
        assert cause in brawl.refused(line)


def test_first_aid_takes_the_action(brawl):
    brawl("st> /scene next\nst> /health damage amount:2 type:lethal source:blade who:Bo")
    assert "Next" in brawl("ana> /health stabilize target:Bo").buttons
    assert "already acted" in brawl.refused("ana> [Attack]")
