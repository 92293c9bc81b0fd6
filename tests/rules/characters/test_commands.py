from rules.engine.character import Character


def test_one_command_makes_a_character_that_can_roll(play):
    made = play("ana> /character create name:Mara traits:Str 3, dex=2; Brawl 3 (Claws), Luck ••")
    assert "Brawl 3 (Claws)" in made.public
    assert "Luck is not one of this game's traits" in made.public
    assert play("! restart\nana> /roll pool:str+luck").terms == {"Strength": 3, "Luck": 2}
    assert play("ana> /character set traits:str 4").change("Mara", "Strength") == (3, 4)


def test_names_are_matched_exactly_first_and_then_by_prefix(play):
    play("ana> /character create name:Daniel\nben> /character create name:Dan")
    play("cy> /character create name:Zoë Quinn")
    assert play("cy> /character show who:dan").text.startswith("Dan\n")
    assert play("cy> /character show who:dani").text.startswith("Daniel\n")
    assert play("ben> /character show who:zoe").text.startswith("Zoë")
    assert play("ben> /character show who:quinn").text.startswith("Zoë")
    assert "could be Daniel or Dan" in play.refused("cy> /character show who:da")
    assert "Daniel:" in play("ana> /roll pool:1 who:da"), "one's own character comes first"
    assert "already a character" in play.refused("cy> /character create name:DAN")


def test_characters_are_switched_renamed_given_and_deleted(play):
    play("st> /table setup rules:wod\nana> /character create name:Mara")
    play("ana> /character create name:Twin")
    assert "Twin:" in play("ana> /roll pool:1")
    play("ana> /character use who:Mara")
    assert "Mara → Em" in play("ana> /character rename name:Em").public
    play("ana> /character give player:ben")
    assert "Em:" in play("ben> /roll pool:1")
    assert "Twin:" in play("ana> /roll pool:1")
    assert "Em · @ben · active" in play("ben> /character list")
    play("ben> /character delete who:Em\nben> [Cancel]")
    assert play.character("Em")
    play("ben> /character delete who:Em\nben> [Delete]")
    assert "no character" in play.refused("ben> /character show")
    play("st> /undo")
    assert "Em:" in play("ben> /roll pool:1")


def test_only_storytellers_reach_beyond_their_own(play):
    play("st> /table setup rules:wod\nst> /character create name:Mara player:ana")
    assert "Mara:" in play("ana> /roll pool:1")
    for line in ("set traits:Str 5", "rename name:X", "give player:ben", "away", "delete"):
        assert "not your character" in play.refused(f"ben> /character {line} who:Mara")
    for line in ("create name:X npc:true", "create name:X player:ana", "create name:X force:true"):
        assert "Only a Storyteller" in play.refused(f"ben> /character {line}")


def test_a_bad_sheet_changes_nothing(play):
    assert "from 1 to 20" in play.refused("ana> /character create name:Mara traits:Str 3, Dex 99")
    assert "limit is 50" in play.refused(f"ana> /character create name:{'x' * 51}")
    assert "Did you mean mortal" in play.refused("ana> /character create name:Mara kind:mortl")


def test_a_signed_number_adjusts_a_rating_or_a_pool(play):
    play("ana> /character create name:Mara kind:kindred traits:Str 3, Res 3, Willpower 2")
    assert "Clan none → Daeva" in play("ana> /character set traits:daeva, Yachts 2")
    assert play("ana> /character set traits:Yachts +1").change("Mara", "Yachts") == (2, 3)
    changed = play("ana> /character set traits:Str +1, Willpower +9, Vitae −2")
    assert changed.change("Mara", "Strength") == (3, 4)
    assert [changed.change("Mara", pool) for pool in ("Willpower", "Vitae")] == [(2, 4), (10, 8)]
    assert [changed.rating("Mara", pool) for pool in ("Willpower", "Vitae")] == [4, 10]
    play("st@arena> /table setup rules:d20\nana@arena> /character create name:Ivo traits:Fort +2")
    play("ana@arena> /character set traits:Fort +4")
    [ivo] = play.table("arena").all(Character)
    assert ivo.traits["Fort"] == 4


def test_deleting_defaults_to_the_active_character_and_minds_a_later_lock(play):
    play("st> /table setup rules:wod\nana> /character create name:Mara")
    assert "npc:True" in play("st> /character create name:Thug").only("st")
    assert "means all" in play.refused("ana> /character rename name:Everyone")
    assert "Delete Mara?" in play("ana> /character delete")
    assert "locked" in play("st@dm> /table lock").public
    assert "Only a Storyteller" in play.refused("ana> [Delete]")
