import pytest


def test_only_the_holder_or_an_st_passes_and_only_the_next_is_pinged(alley):
    assert "It is Mara's turn" in alley.refused("ben> [Next]")
    assert alley("ana> [Next]").pings == []
    assert "already passed" in alley.refused("ana> !!")
    assert "only a Storyteller" in alley.refused("ana> /scene next")
    passed = alley("st> [Next]")
    assert passed.pings == ["ben"]
    assert "▶ Bo" in passed.edits
    assert alley("st> /scene next").turn == ("Mara", 2)


def test_the_away_are_skipped_unpinged_while_their_effects_run_on(alley):
    alley("ben> /character away\nst> /scene effect name:Dazzled who:Bo turns:1\nana> /scene next")
    passed = alley("st> /scene next")
    assert passed.pings == ["ana"]
    assert "Skipped: Bo (away)" in passed.public
    assert not passed.effects("Bo")
    alley("ana> /character away\nst> /scene remove who:Thug")
    passed = alley("st> /scene next")
    assert "Bo's turn" in passed.public
    assert passed.pings == []


def test_effects_end_at_either_edge_of_anybodys_turn(alley):
    alley("""
        st> /scene effect name:Early who:Mara turns:1 ends:start of:Bo
        st> /scene effect name:Late who:Mara turns:1 ends:end of:Bo
        st> /scene effect name:Long who:Mara turns:2
        st> /scene effect name:Orphan who:Bo turns:2 of:Thug
    """)

    def after_a_turn():
        alley("st> /scene next")
        return [*alley.effects("Mara"), *alley.effects("Bo")]

    assert after_a_turn() == ["Early", "Late", "Long", "Orphan"]
    assert after_a_turn() == ["Late", "Long", "Orphan"]
    assert after_a_turn() == ["Long", "Orphan"]
    alley("st> /scene remove who:Thug")
    assert after_a_turn() == ["Orphan"]
    assert after_a_turn() == []


def test_effects_carry_real_modifiers(alley):
    alley("st> /scene effect name:Smoke who:Mara, Bo modifier:-1 to physical rolls, Strength +2")
    assert alley("ana> /roll pool:str+brawl").dice == 5
    assert "Smoke" not in alley("ana> /roll pool:wits+composure")
    assert not alley("st> /scene effect name:smo who:Mara remove:True").effects("Mara")
    assert alley("ana> /roll pool:str+brawl").dice == 4
    assert alley("ben> /roll pool:str+brawl").dice == 5
    assert "-1 Defense" in alley("st> ?/scene effect name:X modifier:-1 def").choices
    assert alley("st> ?/scene effect who:Bo name:sm").choices == ["Smoke"]
    for options, cause in [
        ("modifier:-1 physicl", "Did you mean physical"),
        ("modifier:wobbly", "cannot read"),
        ("turns:0", "from 1 to"),
        ("who:Thug remove:True", "no effects on Thug"),
    ]:
        assert cause in alley.refused(f"st> /scene effect name:X {options}")
    assert "Only a Storyteller" in alley.refused("ana> /scene effect name:X modifier:+5")


def test_a_limit_for_the_turn_starts_afresh_each_round(alley):
    alley("ana> /roll pool:str+wp")
    alley("st> /scene next")
    assert "turn" in alley.refused("ana> /roll pool:str+wp")
    alley("st> /scene next\nst> /scene next")
    assert alley("ana> /roll pool:str+wp").gauge("Mara", "Willpower") == (0, 2)


def test_a_delay_waits_for_someone_or_steps_in_and_lasts_the_round(alley):
    alley("st> /scene effect name:Haste who:Mara turns:1")
    delayed = alley("ana> /scene delay")
    assert "Thug's turn" in delayed.public
    assert "delaying" in delayed.edits
    assert "not your character" in alley.refused("ben> [Step in]")
    assert "Mara acts next" in alley("ana> [Step in]")
    assert alley("st> /scene next").turn == ("Mara", 1)
    assert "Haste" in alley.effects("Mara")
    assert not alley("ana> /scene next").effects("Mara")
    assert "last to act" in alley.refused("ben> /scene delay")
    assert alley("ben> /scene next").turn == ("Mara", 2)
    alley("ana> /scene delay after:Bo")
    assert alley("st> /scene next").turn == ("Bo", 2)
    assert alley("st> /scene next").turn == ("Mara", 2)


def test_extra_actions_come_from_the_st_or_a_stat_and_tick_nothing(alley):
    alley(
        "st> /scene extra\nst> /scene effect name:Quick who:Mara modifier:+1 extra action turns:1"
    )
    for _ in range(2):
        again = alley("ana> [Next]")
        assert "Mara's extra action" in again.public
        assert again.pings == []
    assert not alley("ana> [Next]").effects("Mara")
    alley("st> /scene next\nst> /scene next")
    assert alley("ana> [Next]").turn == ("Thug", 2)


def test_going_back_counts_no_turn_twice(alley):
    alley("st> /scene effect name:Burning who:Thug turns:2 ends:start\nst> /scene next")
    assert alley("st> /scene goto who:Mara").pings == ["ana"]
    assert "Burning" in alley("st> /scene next").effects("Thug")
    assert alley("st> /scene goto who:Bo").turn == ("Bo", 1)
    assert "Burning" in alley("st> /scene next").effects("Thug")
    assert not alley("st> /scene next").effects("Thug")


@pytest.mark.rule("lost-turns")
def test_the_surprised_and_the_stunned_lose_a_turn(alley):
    sprung = alley("st> /scene surprise who:players roll:False")
    assert "Mara and Bo are surprised" in sprung.public
    assert "Thug's turn" in sprung.public
    passed = alley("st> /scene next")
    assert passed.turn == ("Mara", 2)
    assert "surprised" not in passed.edits
    alley("st> /scene effect name:Stunned who:Thug turns:1")
    assert "Skipped: Thug (stunned)" in alley("st> /scene next")
    alley("st> /scene surprise who:Mara roll:False")
    assert "Skipped: Mara (surprised)" in alley("st> /scene next")


def test_an_ambush_is_rolled_for_where_the_game_has_a_roll(alley):
    alley("! next 2 3 9 3")
    assert "surprised" in alley("st> /scene surprise").effects("Mara")


def test_an_st_runs_a_scene_from_a_dm(play):
    play("st> /table setup rules:wod\nana> /character create name:Mara")
    assert "Nobody has joined" in play("st@dm> /scene start name:Docks").public
    play("st@dm> /scene join who:everyone initiative:5")
    assert "Thug's turn" in play("st@dm> /scene add name:Thug initiative:9").public
    passed = play("st@dm> /scene next")
    assert "Mara's turn" in passed.public
    assert passed.pings == ["ana"]
    assert "▶ Mara" in passed.edits
    assert "Next" in passed.messages[0].buttons
    assert passed.messages[0].where == "@st"
    play("st@dm> /scene end")
    assert "Docks ends" in play("st@dm> [Confirm]").public


def test_whoever_comes_in_bleeding_bleeds_once_in_the_first_round(play):
    play("""
        st> /table setup rules:gritty
        ana> /character create name:Mara traits:Stamina 4
        ben> /character create name:Bo traits:Stamina 4
        st> /health damage amount:2 type:lethal source:blade who:Mara
        st> /scene start
    """)

    def bled(line):
        play(line)
        return [play.track(who)["bashing"] for who in ("Mara", "Bo")]

    assert bled("ben> /scene join initiative:5") == [0, 0]
    assert bled("ana> /scene join initiative:10") == [1, 0]
    play("st> /scene add name:Thug initiative:20")
    play("st> /health damage amount:2 type:lethal source:blade who:Bo")
    assert bled("st> /scene next") == [1, 0]
    assert bled("st> /scene next") == [1, 1]
    play("st> /scene next")
    assert bled("st> /scene next") == [2, 1]


def test_the_opening_turn_passes_over_someone_who_faints_at_its_start(wod):
    wod("""
        ana> /character create name:Mara
        ana> /health damage amount:6
        st> /scene start
        st> /scene add name:Thug initiative:5
        ! next 2
    """)
    joined = wod("st@dm> /scene join who:Mara initiative:10")
    assert "Mara falls unconscious" in joined.public
    assert "▶ Thug" in joined.edits
