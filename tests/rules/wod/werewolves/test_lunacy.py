import pytest


@pytest.mark.rule("lunacy")
def test_willpower_and_form_decide_the_reaction(play, wolf):
    wolf()
    steps = {1: "collapses", 2: "flees and forgets", 4: "flees and forgets", 5: "flees"}
    steps |= {7: "flees", 8: "is afraid but acts", 9: "is afraid but acts", 10: "is unmoved"}
    for willpower, reaction in steps.items():
        assert f"{reaction}\n" in play(f"ana> /werewolf lunacy willpower:{willpower} form:gauru")
    assert "5 = Willpower 3 + Urshul 2" in play("ana> /werewolf lunacy willpower:3 form:urshul")
    assert "causes no Lunacy" in play.refused("ana> /werewolf lunacy willpower:3 form:urhan")
    assert "7 = Willpower 3 + Dalu 4" in play("ana> /werewolf lunacy willpower:3 form:dalu")


@pytest.mark.setting("lunacy.forgets", "lunacy.flees", "lunacy.afraid", "lunacy.unmoved")
def test_a_table_moves_each_step(play, wolf):
    wolf()
    for step, least, reaction in [
        ("forgets", 1, "flees and forgets"),
        ("flees", 4, "flees"),
        ("afraid", 7, "is afraid but acts"),
        ("unmoved", 9, "is unmoved"),
    ]:
        play(f"st> /rules set rule:lunacy value:{step} {least}")
        assert f"{reaction}\n" in play(f"ana> /werewolf lunacy willpower:{least} form:gauru")


def test_witnesses_in_a_scene_react_by_themselves_and_keep_the_worst(play, wolf, fight):
    wolf(auspice="Elodoth")
    fight("Resolve 2, Composure 2")
    play("st> /scene add name:Lurker initiative:0 hidden:True")
    play("st> /scene add name:Stoic initiative:0 traits:Resolve 5, Composure 5")
    dalu = play("ana> /werewolf shift form:dalu")
    assert list(dalu.effects("Thug")) == ["Lunacy (afraid)"]
    assert "Lunacy: Thug" in dalu.public
    assert "Lurker" not in dalu
    assert "unmoved" not in dalu
    play("ana> /werewolf shift form:gauru")
    assert list(play.effects("Thug")) == ["Lunacy (fleeing blindly)"]
    milder = play("ana> /werewolf shift form:urshul")
    assert list(milder.effects("Thug")) == ["Lunacy (fleeing blindly)"]
    assert "Lunacy" not in milder.public
    play("ben> /character create name:Bob traits:Resolve 3")
    assert list(play("ben> /scene join initiative:3").effects("Bob")) == ["Lunacy (fleeing)"]
    named = play("ana> /werewolf lunacy witnesses:Thug")
    assert "Thug flees" in named
    assert "Willpower 4 +" not in named
    assert "Only a Storyteller" in play.refused("ana> /werewolf lunacy witnesses:Thug modifier:1")


def test_a_hidden_werewolf_causes_lunacy_once_revealed(play, wolf, fight):
    wolf()
    fight()
    for name in ("Fang", "Lurker"):
        play(f"st> /scene add name:{name} initiative:0 hidden:True")
    play("st> /character set who:Fang kind:werewolf traits:Auspice: Elodoth")
    assert "Lunacy" not in play("st> /werewolf shift who:Fang form:gauru")
    revealed = play("st> /scene reveal who:Fang")
    assert "Lunacy: Thug flees and forgets" in revealed.public
    assert "Lurker" not in revealed.public + revealed.edits
