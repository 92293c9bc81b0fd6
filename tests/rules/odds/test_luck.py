def test_public_rolls_against_what_was_to_be_expected(play):
    assert "No public rolls yet" in play("st> /table setup rules:wod\nana> /stats")
    play("! next 8 2 3\nana> /roll pool:3")
    assert "Too few rolls to tell\n1 success in 1 pool, 1.0 expected" in play("ana> /stats")
    play(f"! next {'8 2 3 ' * 9}\nana> /roll pool:27")
    assert "The dice are not cursed" in play("ana> /stats")
    play(f"! next {'2 ' * 30}\nben> /roll pool:30")
    table = play("ana> /stats").only("ana")
    assert "The dice have run cold\n10 successes in 3 pools, 20.0 expected" in table
    assert "@ana: 10 successes in 2 pools, 10.0 expected. Ordinary luck." in table
    assert "less than 1 time in 1,000" in play("ana> /stats player:ben")

    play("""
        ana> /roll pool:9 secret:me
        ana> /roll pool:9 secret:blind
        st> /character create name:Thug npc:True
        st> /roll pool:9 who:Thug
        ana> /roll pool:9
        st> /undo
    """)
    assert play("ana> /stats").text == play("st> /stats").text == table
    play(f"! date 2026-01-20 21:00\n! next {'6 ' * 20}\nana> /roll pool:20d6")
    recent = play("ana> /stats days:2")
    assert "The d6s have run high\nAn average of 6.0 in 20 d6 rolls, 3.5 expected" in recent
    assert "pool" not in recent


def test_percentile_tests_count_as_they_fell(play):
    play("""
        st> /table setup rules:d100
        ana> /character create name:Mara traits:Search 50
        ! next 51 20 30
        ana> /roll pool:Search wp
        ana> /roll pool:Search +20
        st> /rules set rule:private-sheets value:on
        ana> /roll pool:Search
    """)
    told = play("ben> /stats")
    assert "1 success in 2 tests, 1.2 expected" in told
    assert "30.0 in 1 d100 roll" in told
