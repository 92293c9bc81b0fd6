import pytest

from rules.model.scene import Scene, scene_of
from rules.scenes import initiative


def order(play, beside="Mara"):
    """The names in a character's scene, first to act first."""
    table = play.table()
    places = initiative.order(table, scene_of(table, play.character(beside)))
    return [place.character.name for place in places]


def test_ties_go_to_the_modifier_and_then_to_a_roll_off(wod):
    wod("""
        ana> /character create name:Mara traits:Dex 2
        ben> /character create name:Bo traits:Dex 4
        cy> /character create name:Cy traits:Dex 2
        st> /scene start
        ! next 7 5
    """)
    joined = wod("ana> [Join]")
    assert joined.initiative("Mara") == 10
    assert joined.pings == []
    assert "Roll-off" not in wod("ben> /scene join")
    wod("! next 7 4 4 2 9")
    assert "Roll-off for Cy: 9" in wod("cy> /scene join").public
    assert order(wod) == ["Bo", "Cy", "Mara"]
    assert not wod.practice.chance.queue


def test_the_top_has_the_turn_until_play_begins_and_latecomers_wait(alley):
    assert "Dog's turn" in alley("st> /scene add name:Dog initiative:20").public
    assert alley("st> /scene next").turn == ("Mara", 1)
    assert "Hawk acts from the next round" in alley("st> /scene add name:Hawk initiative:30")
    assert "turn" not in alley("st> /scene add name:Rat initiative:12").public
    turns = [alley("st> /scene next").turn for _ in range(4)]
    assert turns == [("Rat", 1), ("Thug", 1), ("Bo", 1), ("Hawk", 2)]


def test_a_change_of_initiative_reorders_without_a_second_turn(alley):
    alley("ana> /scene next")
    alley("st> /scene effect name:Slowed who:Mara modifier:Initiative -12")
    assert order(alley) == ["Thug", "Bo", "Mara"]
    assert alley("st> /scene next").turn == ("Bo", 1)
    assert alley("st> /scene next").turn == ("Thug", 2)
    assert "Only a Storyteller" in alley.refused("ana> /scene join initiative:99")
    alley("st> /scene join who:Mara initiative:7")
    assert order(alley) == ["Thug", "Mara", "Bo"]


def test_npcs_come_in_numbers_from_a_line_or_a_saved_sheet(wod):
    wod("""
        st> /character create name:Guard npc:True traits:Str 4
        st> /scene start
        ! next 6 1 9 3
    """)
    added = wod("st> /scene add name:Thug traits:Str 3 count:3 shared:True")
    assert "Thug 1, Thug 2 and Thug 3 join" in added.public
    assert "Initiative" not in added.public
    wod("st> /scene add name:guard count:2")
    wod("st> /scene add name:Thug")
    assert order(wod, "Thug 1") == ["Guard 2", "Thug 1", "Thug 2", "Thug 3", "Thug 4", "Guard 1"]
    assert wod.character("Thug 4").traits == {"Strength": 3}
    assert wod.character("Guard 1").traits == {"Strength": 4}
    assert "Guard joins" in wod("st> /scene add name:Guard initiative:0").public
    wod("st> /scene add name:Daniel initiative:-1")
    assert "Dan joins" in wod("st> /scene add name:Dan initiative:-2").public
    assert "could be" in wod.refused("st> /scene remove who:Thu")


def test_bad_input_changes_nothing(alley):
    for line, cause in [
        ("ana> /scene join", "already in this scene"),
        ("ana> /scene join who:Bo", "not your character"),
        ("cy> [Join]", "no character"),
        ("st> [Join]", "/scene add"),
        ("ana> /scene add name:Dog", "Only a Storyteller"),
        ("ana> /scene start", "Only a Storyteller"),
        ("ana> /scene remove who:Thug", "Only a Storyteller"),
        ("ana> /scene end", "Only a Storyteller"),
        ("st> /scene start", "already running"),
        ("st> /scene add name:Dog count:0", "from 1 to 100"),
        ("st> /scene add name:Dog initiative:5000", "from -99 to 999"),
        ("st> /scene add name:Dog traits:Str 2, 3", "cannot read"),
        ("st> /scene goto who:Thag", "Did you mean Thug"),
        ("st> /scene resume", "No scene is paused"),
        ("st@table/cellar> /scene next", "No scene is running"),
    ]:
        assert cause in alley.refused(line)


def test_threads_have_scenes_of_their_own_and_a_character_is_in_one(alley):
    alley("st@table/roof> /scene start name:Roof")
    assert "another scene" in alley.refused("ben@table/roof> /scene join")
    alley("st> /scene remove who:Bo")
    joined = alley("ben@table/roof> /scene join initiative:3")
    assert {message.where for message in joined.messages} == {"#table/roof"}
    alley("ben@table/roof> /scene next")
    assert {one.name: one.round for one in alley.table().all(Scene)} == {"Alley": 1, "Roof": 2}
    assert order(alley) == ["Mara", "Thug"]


def test_a_paused_scene_keeps_its_place_and_resumes_by_name(alley):
    alley("ana> /scene next")
    assert "Alley is paused" in alley("st> /scene pause").edits
    assert "paused" in alley.refused("st> [Next]")
    alley("st> /scene start name:Flashback")
    assert "already running" in alley.refused("st> /scene resume name:Alley")
    alley("st> /scene pause")
    assert "Alley or Flashback" in alley.refused("st> /scene resume")
    assert alley("st> ?/scene resume name:al").choices == ["Alley"]
    assert alley("ana> ?/scene resume name:al").choices == []
    resumed = alley("st@table/roof> /scene resume name:all")
    assert "Thug's turn · round 1" in resumed.public
    assert "▶ Thug" in resumed.public
    alley("st> /scene end name:Flash")
    assert "Flashback ends" in alley("st> [Confirm]")


def test_ending_asks_first_and_says_what_lapses_and_what_stays(alley):
    alley("st> /scene effect name:Blessed who:Mara modifier:+1")
    alley("st> /health damage amount:2 type:lethal who:Mara")
    asked = alley("st> /scene end")
    assert "Blessed ends for Mara" in asked.only("st")
    assert "Thug" in asked.only("st")
    assert not asked.public
    ended = alley("st> [Confirm]")
    assert "Blessed ends for Mara" in ended.public
    assert "2 lethal" in ended.public
    assert "This scene is over" in ended.edits
    assert "already been used" in alley.refused("st> !!")
    assert "over" in alley.refused("ana> [Next]")
    assert "Thug" not in alley("st> /character list")
    assert "▶ Mara" in alley("st> /undo").public
    alley("st> /scene end keep:True\nst> [Confirm]")
    assert "Thug" in alley("st> /character list")


@pytest.mark.rule("scenes")
def test_undoing_a_turn_announces_the_one_before(alley):
    assert "Mara's turn" in alley("ana> /scene next\nst> /undo").public


def test_a_deleted_character_leaves_its_scene_and_the_turn_moves_on(alley):
    alley("ana> /scene next\nst> /character delete who:Thug")
    deleted = alley("st> [Delete]")
    assert "Bo's turn" in deleted.public
    assert deleted.pings == ["ben"]
    assert "Thug" not in deleted.tracker.plain
