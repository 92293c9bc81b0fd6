def test_a_rule_from_another_preset_can_be_switched_on(wod):
    assert "Only a Storyteller" in wod.refused("ana> /rules set rule:card-draw value:on")
    assert "is on" in wod("st> /rules set rule:card value:on").public
    assert wod("! restart\nana> /roll pool:3").cards == 3
    listed = wod("ana> /rules list")
    assert "card-draw · on\nGroups" in listed
    assert "apollonian-sight · off" in wod("ana> /rules list search:apollonian")
    assert "card-draw on" in wod("ana> /table show")
    shown = wod("ana> /rules show rule:card-draw")
    assert "Ruling" in shown
    assert "running-deck: off" in shown
    wod("st> /undo\nst> /undo")
    assert wod("ana> /roll pool:3").cards == 0


def test_bad_switches_say_what_would_work(play):
    play("st> /table setup rules:larp")
    assert "Did you mean card-draw" in play.refused("st> /rules set rule:crad-draw value:on")
    assert "running-deck on" in play.refused("st> /rules set rule:card-draw value:maybe")
    assert "no switch" in play.refused("st> /rules set rule:pools value:off")
    assert "running-deck on" in play("st> ?/rules set rule:card-draw value:run").choices
    play("st> /table setup rules:d20")
    assert "larp ruleset" in play.refused("st> /rules set rule:card-draw value:on")


def test_a_command_from_another_game_names_its_ruleset(play):
    play("st> /table setup rules:d20\nana> /character create name:Mara")
    assert "larp ruleset" in play.refused("ana> /deck show")
    assert "wod ruleset" in play.refused("ana> /draw pool:3")
    assert "A wod or d100 table" in play.refused("ana> /willpower spend")
    play("st> /table setup rules:d100")
    assert "wod ruleset" in play.refused("ana> /draw pool:3")
    for line in ("style style:dice", "hit damage:1d8 multiplier:2"):
        assert "/crit belongs to the d20 ruleset" in play.refused(f"ana> /crit {line}")


def test_a_note_is_explained_and_says_that_it_computes_nothing(play):
    for rule, subject in {"the-circle": "old gods", "accepted-necromancy": "public works"}.items():
        shown = play(f"ana> /rules show rule:{rule}")
        assert subject in shown
        assert "nothing to compute" in shown
