import pytest

from bot.pipeline import runner

SNIPER = "name:Sniper traits:Dex 2, Firearms 1, light pistol"
SHOT = "! next 8 2 2 2 2\nst@dm> /attack who:Sniper target:Mara weapon:light pistol"


@pytest.fixture
def game(play):
    play("st> /table setup rules:wod\nana> /character create name:Mara")
    return play


@pytest.fixture(params=["today", "first release"])
def either_journal(request, monkeypatch):
    def without_names(session, changes, entry_for=runner.entry_for):
        entry = entry_for(session, changes)
        entry.body.named = entry.body.revealable = None
        entry.body.facts = [fact for fact in entry.body.facts if fact[0] != "revealed"]
        return entry

    if request.param == "first release":
        monkeypatch.setattr(runner, "entry_for", without_names)


def test_a_revealed_attack_lets_players_name_its_npc_and_no_other(game, either_journal):
    game(f"st> /character create npc:true {SNIPER}\nst> /character create npc:true name:Snip")
    game(SHOT)
    assert game("ana> ?/attack target:Sn").choices == []
    assert "Sniper hits Mara" in game("st@dm> [Reveal]").public
    assert game("ana> ?/attack target:Sn").choices == ["Sniper"]
    fixed = game("st> /fix number:3 amount:3")
    assert (fixed.track("Mara"), "Sniper" in fixed.public) == ({"lethal": 3}, True)
    assert "Sniper" in game("ana> /attack target:Sniper").public


def test_a_revealed_attack_offers_to_put_a_hidden_npc_on_the_tracker(game, either_journal):
    game("st> /scene start\nana> /scene join initiative:5")
    game(f"st> /scene add hidden:true initiative:9 {SNIPER}")
    game(f"st> /scene add hidden:true initiative:8 name:Spotter\n{SHOT}")
    assert "Still hidden in the scene: Sniper." in game("st@dm> [Reveal]").dm("st")
    appeared = game("st@dm> [Reveal]")
    assert "Sniper appears" in appeared.public
    assert "Sniper" in appeared.edits
    assert game("ana> ?/attack target:S").choices == ["Sniper"]
    assert "Sniper" in game("ana> /attack target:Sniper").public


def test_history_offers_no_reveal_where_the_result_had_none(game):
    assert "Reveal" not in game("st> /scene start\nst> /scene add name:Thug").buttons
    shown = game("st> /history number:H4")
    assert "/scene add" in shown
    assert not shown.buttons
