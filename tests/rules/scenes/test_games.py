"""The same scene at tables of the other two games."""


def test_a_d100_table_goes_by_dexterity_and_skips_the_fallen(play):
    play("""
        st> /table setup rules:d100
        ana> /character create name:Mara traits:DEX 14, Firearms 50%, pistol
        st> /scene start
        st> /scene add name:Cultist count:2 traits:STR 10, CON 10, DEX 10
    """)
    assert "▶ Mara (14) · HP 10/10" in play("ana> [Join]").edits
    play("st> /scene effect name:Smoke who:Mara modifier:-20% turns:1\nana> [Attack]\n! next 20 9")
    shot = play("ana> [Cultist 1]")
    assert shot.percent == 30
    assert "Cultist 1 · unconscious" in shot.edits
    passed = play("ana> [Next]")
    assert (passed.turn, passed.effects("Mara")) == (("Cultist 2", 1), {})
    assert "Cultist 1 · unhurt" in play("st> /fix void:True").edits


def test_a_d20_table_rolls_for_it_and_can_change_its_game_in_mid_scene(play):
    play("""
        st> /table setup rules:d20
        ana> /character create name:Wren traits:Dex 14, HP 12
        st> /scene start
        st> /scene add name:Orc traits:HP 6 initiative:12
        ! next 11
    """)
    assert "▶ Wren (13) · HP 12/12" in play("ana> [Join]").edits
    assert play("ana> [Next]").turn == ("Orc", 1)
    assert "HP 9/12" in play("st> /health damage amount:3 type:slashing who:Wren").edits
    play("st> /table setup rules:wod")
    assert "played before" in play.refused("st> /fix amount:2")
    assert play("st> /fix type:lethal").wounds == {"lethal": 3}
