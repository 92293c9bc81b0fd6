import pytest

from rules.d20.clerics.turning import most_hit_dice
from rules.model.limits import Uses


@pytest.fixture
def crypt(table):
    table("""
        cy> /character create name:Oda traits:Cleric 6, HP 10/90, Wis 16, Cha 12, LG
        st> /scene start
        cy> /scene join initiative:20
        st> /scene add name:Zombie initiative:9 traits:mindless undead, HD 2, HP 40
        st> /scene add name:Wight initiative:5 traits:undead, HD 3, Turn resistance 2, HP 20/60
    """)
    return table


@pytest.mark.rule("cure-and-inflict")
def test_cure_and_inflict(crypt, hp):
    assert crypt("! next 3\ncy> /cleric cure").change("Oda", "HP") == (10, 18)
    moderate = crypt("! next 1 2\ncy> /cleric cure level:2")
    assert moderate.change("Oda", "HP") == (18, 27)
    assert "Cure Moderate Wounds" in moderate
    crypt("! next 4 13\ncy> /cleric cure target:Zombie")
    crypt("! next 4 14\ncy> /cleric cure target:Zombie")
    assert (hp("Oda"), hp("Zombie")) == (27, 40 - 9 - 4)
    mass = crypt("! next 4 1\ncy> /cleric inflict level:5 target:Wight, Oda")
    assert "Mass Inflict Light Wounds" in mass
    assert (hp("Wight"), hp("Oda")) == (30, 17)
    assert "30/60" not in mass.public
    crypt("cy> /character set traits:Caster level 50")
    assert crypt("! next 1 1 1 1\ncy> /cleric cure level:8").change("Oda", "HP") == (17, 61)
    assert "reaches 1 creature" in crypt.refused("cy> /cleric cure target:Oda, Wight")
    assert "target" in crypt.refused("cy> /cleric inflict")
    assert "from 1 to 8" in crypt.refused("cy> /cleric cure level:9")


def test_the_turning_table():
    checks = [-5, 0, 1, 3, 4, 6, 7, 9, 10, 12, 13, 15, 16, 18, 19, 21, 22, 40]
    steps = [step for step in range(-4, 5) for _ in range(2)]
    assert [most_hit_dice(check, 6) - 6 for check in checks] == steps


@pytest.mark.rule("turning")
def test_turning(crypt):
    def attempts_used(played):
        return sum(played.stored(Uses, "Oda").counts["night"].values())

    crypt("! next 5 6 6\ncy> /cleric turn")
    assert (crypt.health("Zombie"), crypt.effects("Wight")) == ("destroyed", {})
    crypt("st> /scene add name:Ghoul initiative:3 traits:undead, HD 5, HP 9")
    crypt("! next 6 1 1\ncy> /cleric turn targets:Wight, Ghoul")
    assert (crypt.effects("Wight"), crypt.effects("Ghoul")) == ({"turned": (10, "turn")}, {})
    assert "turned" in crypt("! next 6 1 1\ncy> /cleric turn").effects("Ghoul")
    assert attempts_used(crypt("cy> /cleric turn")) == 4
    assert "used all 4" in crypt.refused("cy> /cleric turn")
    crypt("cy> /health rest length:8 unit:hours")
    assert attempts_used(crypt("cy> /cleric turn")) == 1


@pytest.mark.rule("open-channeling")
def test_a_good_cleric_rebukes(crypt):
    crypt("! next 12 3 3\ncy> /cleric rebuke")
    assert "commanded by Oda" in crypt.effects("Zombie")
    assert "rebuked" in crypt.effects("Wight")
    assert crypt("st> /scene next").turn == ("Zombie", 1)
    assert crypt("st> /scene next").turn == ("Oda", 2)


def test_without_open_channeling_alignment_decides(crypt):
    crypt("st> /rules set rule:open-channeling value:off")
    assert "channels positive" in crypt.refused("cy> /cleric rebuke")
    assert "prepared" in crypt.refused("cy> /cleric inflict target:Wight")
    assert "casts Inflict" in crypt("cy> /cleric inflict target:Wight prepared:true")
    crypt("cy> /character set traits:Alignment: neutral")
    assert "Energy: positive or negative" in crypt.refused("cy> /cleric cure")
    crypt("cy> /character set traits:Energy: negative")
    assert "channels negative" in crypt.refused("cy> /cleric turn")
    assert "casts Inflict" in crypt("cy> /cleric inflict target:Wight")


@pytest.mark.rule("passive-undead")
def test_mindless_undead_wait_for_a_command(crypt):
    assert crypt("st> /scene next").turn == ("Wight", 1)
    assert "does not heed" in crypt.refused("cy> /cleric command targets:Wight")
    assert "commanded by Oda" in crypt("st> /scene next\ncy> /cleric command targets:Zombie").edits
    assert crypt("st> /scene next").turn == ("Zombie", 2)
    assert "passive" in crypt("cy> /cleric command targets:Zombie release:true").edits
    assert "Commanded: Zombie" in crypt("st> /cleric command targets:Zombie")
    assert "does not heed" in crypt.refused("cy> /cleric command targets:Zombie")


def test_undead_neither_bleed_nor_sicken(crypt, import_deck):
    import_deck('1,slashing,Gash,"1d4 bleed, sickened, prone"')
    crypt("cy> /crit style style:deck")
    played = crypt("! next 1 2\ncy> /crit hit damage:1d8 multiplier:2 type:slashing target:Wight")
    assert (played.damage, list(played.effects("Wight"))) == ({"slashing": 10}, ["prone"])
    assert "In place of bleed 1d4 or sickened" in played


@pytest.mark.rule("undead-chant")
def test_the_dark_chant(crypt):
    def resistance():
        return crypt.rating("Zombie", "Turn resistance")

    assert "is off" in crypt.refused("st> /cleric chant")
    crypt("""
        st> /rules set rule:undead-chant value:on
        st> /scene add name:Vampire initiative:4 traits:undead, HD 7, HP 9
        st> /scene add name:Lich initiative:3 traits:undead, HD 11, HP 9
        st> /scene add name:Spectre count:2 traits:incorporeal undead, HD 7, HP 9
    """)
    crypt("st> /cleric chant chanters:Vampire, Lich")
    assert resistance() == 4
    resisted = crypt("! next 8 6 6\ncy> /cleric turn targets:Zombie")
    assert (resisted.health("Zombie"), resisted.effects("Zombie")) == ("unhurt", {})
    assert "only intelligent" in crypt.refused("st> /cleric chant chanters:Zombie, Lich")
    assert "Only a Storyteller" in crypt.refused("cy> /cleric chant")
    crypt("st> /cleric chant")
    assert resistance() == 0
    crypt("st> /scene effect name:Dark Chant who:Spectre 1, Spectre 2")
    assert resistance() == 4
    crypt("st> /health damage who:Spectre 1 amount:9")
    assert resistance() == 0
