import pytest


@pytest.mark.rule("d20-checks", "d20-sheets")
def test_checks_and_saves(table):
    table("ana> /character create name:Mara traits:Str 16, Wis 14, Fort +4, Perception +6, mace")
    for natural, pool, roll in [
        (11, "Fort", (15, 0, None)),
        (11, "+5", (16, 0, None)),
        (11, "str", (14, 0, None)),
        (11, "1d20+str", (14, 0, None)),
        (11, "D20 + 5 DC 16", (16, 16, "success")),
        (11, "will save vs 14", (13, 14, "failure")),
        (11, "Sense Motive DC 13", (13, 13, "success")),
        (11, "mace", (14, 0, None)),
        (20, "Fort dc 40", (24, 40, "exceptional")),
        (20, "Perception dc 40", (26, 40, "failure")),
        (1, "Fort dc 2", (5, 2, "botch")),
    ]:
        assert table(f"! next {natural}\nana> /roll pool:{pool}").roll == roll
    rolled = table("! next 11\nana> /roll pool:perc +2")
    assert (rolled.total, rolled.terms) == (19, {"Perception": 6, "": 2})
    assert table("! next 11\nana> /roll pool:1d20").dice_total == 11
    assert table("! next 11 2\nana> /roll pool:1d20+1d4+str").dice_total == 16
    taken = table("ana> /roll pool:Perception take 10")
    assert (taken.rolls, "Perception 16" in taken) == ([], True)


def test_bad_rolls_name_their_cause(table):
    assert "needs a character" in table.refused("ana> /roll pool:Fort")
    table("ana> /character create name:Mara")
    assert "Did you mean stealth" in table.refused("ana> /roll pool:Stelth").replace("St", "st")
    assert "cannot read" in table.refused("ana> /roll pool:Fort +")
    assert "no place" in table.refused("ana> /roll pool:Fort rote:true")
    assert "take 10" in table.refused("ana> /roll pool:Fort take 10")


@pytest.mark.rule("d20-conditions")
def test_effects_and_conditions_reach_rolls(table):
    table("""
        ana> /character create name:Mara traits:Con 14, Fort +4, Dex 14, AC 16
        st> /scene effect name:Prayer who:Mara modifier:+1
        st> /scene effect name:shaken who:Mara
        st> /scene effect name:Poison who:Mara modifier:-4 Con
        st> /scene effect name:entangled who:Mara
    """)
    rolled = table("! next 10\nana> /roll pool:Fort")
    assert (rolled.total, rolled.terms) == (11, {"Fort": 4, "Con": -2, "Prayer": 1, "shaken": -2})
    assert table("! next 10\nana> /roll pool:+2 unmodified").total == 12
    bare = table("! next 10\nana> /roll pool:1d20+5")
    assert bare.total == 14
    assert "Not counted: entangled. If it applies, add melee or ranged" in bare
    assert table("! next 10\nana> /roll pool:1d20+5 melee").total == 12
    assert (table.character("Mara").traits["AC"], table.rating("Mara", "AC")) == (16, 14)


def test_contests_and_initiative(table):
    table("""
        ana> /character create name:Mara traits:Dex 14, Stealth +7, Init +6
        st> /character create name:Guard npc:true traits:Perception +3
    """)
    contest = "st> /action contest who:Mara pool:Stealth against:Guard their_pool:Perception"
    played = table(f"! next 5 12\n{contest}")
    assert played.totals == [12, 15]
    assert "Guard wins" in played
    assert "Perception 3" not in played.public
    tied = table(f"! next 5 9\n{contest}")
    assert tied.totals == [12, 12]
    assert "Mara wins" in tied
    assert table("st> /scene start\n! next 9\nana> /scene join").initiative("Mara") == 15


def test_odds(table):
    assert "55.0% to meet DC 15" in table("ana> /odds pool:+5 DC 15")
    assert "55.0% to meet DC 15" in table("ana> /odds pool:1d20+5 DC 15")
    assert "5.0% to meet DC 40" in table("ana> /odds pool:+5 save DC 40")
