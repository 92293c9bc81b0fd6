"""No one player can fill a table, or make it heavy for the others."""

from rules.characters import player_share

NOTE = "a" * 1500


def test_a_player_makes_only_so_many_characters(wod, monkeypatch, tmp_path):
    monkeypatch.setattr(player_share, "CHARACTER_LIMIT", 2)
    wod("cy> /character create name:One\ncy> /character create name:Two")
    assert "at most 2 characters" in wod.refused("cy> /character create name:Three")
    (roster := tmp_path / "roster.csv").write_text("name,Strength\nThree,2\n")
    assert "at most 2 characters" in wod.refused(f"cy> /character import file:{roster}")
    wod("st> /character create name:Three npc:true\nst> /character give who:Three player:cy")
    assert wod.character("Three").owner == wod.character("One").owner


def test_a_players_sheets_hold_only_so_much_in_all(wod, monkeypatch, tmp_path):
    monkeypatch.setattr(player_share, "SIZE_LIMIT", 2000)
    wod(f"cy> /character create name:One traits:Diary: {NOTE}")
    (roster := tmp_path / "roster.csv").write_text(f"name,Strength,Diary\nTwo,2,{NOTE}\n")
    for command in (
        f"set traits:Dreams: {NOTE}",
        f"create name:Two traits:Diary: {NOTE}",
        f"import file:{roster}",
    ):
        assert "2 kB in all" in wod.refused(f"cy> /character {command}")
    wod(f"st> /character set who:One traits:Dreams: {NOTE}")
    wod(f"cy> /character set traits:Dreams: {NOTE[:1000]}")
    assert wod.character("One").notes == {"Diary": NOTE, "Dreams": NOTE[:1000]}
