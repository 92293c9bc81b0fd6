import pytest


@pytest.mark.parametrize("ruleset", ["wod", "d100", "d20"])
def test_the_dead_have_no_effects_listed(play, ruleset):
    traits, kind = ("Str 2", "type:aggravated") if ruleset == "wod" else ("HP 6", "")
    play(f"""
        st> /table setup rules:{ruleset}
        st> /character create name:Orc npc:True traits:{traits}
        st> /scene effect name:Gloomy who:Orc
    """)
    assert "Gloomy" in play("st> /character show who:Orc")
    play(f"st> /health damage who:Orc amount:40 {kind}")
    assert "Gloomy" not in play("st> /character show who:Orc")


def test_a_source_picks_the_type_that_is_left_out(play):
    play("st> /table setup rules:wod\nana> /character create name:Mara traits:Sta 5")
    for options, dealt in {
        "source:fire": "lethal",
        "source:blade": "lethal",
        "source:blade type:bashing": "bashing",
        "source:mundane": "bashing",
    }.items():
        assert play(f"ana> /health damage amount:1 {options}").wounds == {dealt: 1}


def test_d20_healing_reports_what_it_mended_unless_the_sheet_is_private(play):
    play("""
        st> /table setup rules:d20
        ana> /character create name:Mara traits:HP 12
        st> /character create name:Orc npc:True traits:HP 12
    """)
    for name, told in (("Mara", 3), ("Orc", 9)):
        play(f"st> /health damage amount:3 who:{name}")
        assert f"{name} heals {told}:" in play(f"st> /health heal amount:9 who:{name}").public


def test_an_st_is_told_what_a_players_hit_really_did_to_an_npc(play):
    play("""
        st> /table setup rules:gritty
        ana> /character create name:Mara
        st> /character create name:Vamp kind:vampire npc:True traits:Sta 3
        st> /scene start
        ana> /scene join initiative:20
        st> /scene add name:Vamp initiative:10
        ana> /character set traits:Str 3, Weaponry 2, machete 0L
    """)
    hit = play("! next 8 8 8 2\nana> /attack target:Vamp")
    assert "3 lethal" in hit.public
    assert "bashing" not in hit.public + hit.only("ana")
    assert "Vamp marks 4 bashing" in hit.dm("st")
