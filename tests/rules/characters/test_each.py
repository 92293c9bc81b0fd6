def test_an_st_acts_on_everyone_whom_a_command_fits(wod):
    wod("""
        ana> /character create name:Mara kind:vampire
        ben> /character create name:Rook kind:werewolf
        st> /willpower spend who:everyone
    """)
    assert [wod.left(name, "Willpower") for name in ("Mara", "Rook")] == [1, 1]
    wod("st> /willpower regain who:Mara, Rook")
    assert [wod.left(name, "Willpower") for name in ("Mara", "Rook")] == [2, 2]
    spent = wod("st> /blood spend who:everyone")
    assert wod.left("Mara", "Vitae") == 9
    assert "Rook" not in spent.public
    assert "Rook is passed over" in spent.only("st")
    wod("st> /character set traits:Brawl 2 who:everyone\nst> /health damage amount:1 who:everyone")
    assert [wod.rating(name, "Brawl") for name in ("Mara", "Rook")] == [2, 2]
    assert [wod.track(name) for name in ("Mara", "Rook")] == [{"bashing": 1}] * 2
    wod("st> /undo")
    assert wod("st> /character show who:everyone").only("st").count("unhurt") == 2
    assert "already at" in wod.refused("st> /willpower regain who:everyone")
    assert "Only a Storyteller" in wod.refused("ana> /willpower spend who:everyone")
    assert "Zed" in wod.refused("st> /willpower spend who:Mara, Zed")
    assert "everyone" in wod("st> ?/health heal who:ev").choices


def test_an_npc_that_is_passed_over_stays_unknown(wod):
    wod("""
        ana> /character create name:Mara kind:vampire
        st> /character create name:Spy npc:True
    """)
    assert "Spy" not in wod("st> /blood spend who:Mara, Spy").public
    assert not wod("ana> ?/attack target:Sp").choices
