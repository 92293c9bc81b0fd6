def test_a_macro_is_its_owners_and_mixes_into_a_pool(play):
    play("ana> /character create name:Mara traits:Str 3, Brawl 2")
    play("ana> /macro save name:Punch pool:str+brawl # a hook\n! restart")
    assert "a hook" in play("ana> /roll pool:punch")
    assert play("ana> /roll pool:punch+1").terms == {"Strength": 3, "Brawl": 2, "": 1}
    assert play("ana> /roll pool:9-punch").terms == {"": 9, "Strength": -3, "Brawl": -2}
    assert play("ana> ?/roll pool:pun").choices == ["punch"]
    assert "punch = str+brawl" in play("ana> /macro list").only("ana")
    assert "no trait called" in play.refused("ben> /roll pool:punch")
    play("ana> /macro delete name:pun")
    assert "no trait called" in play.refused("ana> /roll pool:punch")


def test_a_macro_cannot_shadow_or_loop(play):
    assert "names a trait" in play.refused("ana> /macro save name:str pool:5")
    assert "one word" in play.refused("ana> /macro save name:d6 pool:5")
    play("ana> /macro save name:loop pool:loop+1")
    assert "no trait called" in play.refused("ana> /roll pool:loop")
