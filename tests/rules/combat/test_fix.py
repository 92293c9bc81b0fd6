import re

from rules.combat.blows import Blow


def number(played):
    """As the result shows it, and an ST would copy it."""
    return re.search(r"#\d+" if played.public else r"H\d+", played.text)[0]


def test_a_hit_is_corrected_again_and_again_and_later_ones_stand(brawl):
    brawl("! next 8 8 2")
    hit = number(brawl("st> /attack target:Mara"))
    brawl("st> /scene next\nst> /scene next\n! next 8 2")
    brawl("st> /health damage amount:1 type:aggravated who:Mara\n! next 9")
    loaded = list(brawl.practice.chance.queue)
    assert brawl(f"st> /fix number:{hit} amount:1").track("Mara") == {"bashing": 1, "aggravated": 1}
    moved = brawl(f"st> /fix number:{hit} target:Bo")
    assert (moved.track("Bo"), moved.track("Mara")) == ({"bashing": 1}, {"aggravated": 1})
    assert "Thug hits Bo" in moved.public
    assert f"Corrects {hit}" in moved.public
    assert "as it stands" in brawl.refused(f"st> /fix number:{hit} target:Bo")
    assert "is void" in brawl(f"st> /fix number:{number(moved)} void:True").public
    assert brawl.health("Bo") == "unhurt"
    assert "void already" in brawl.refused(f"st> /fix number:{hit} void:True")
    assert "Bo for 1 lethal" in brawl(f"st@dm> /fix number:{hit} type:lethal").public
    assert "▶ Bo" in brawl("st@dm> /undo").edits
    assert brawl.health("Bo") == "unhurt"
    assert list(brawl.practice.chance.queue) == loaded


def test_a_void_hit_takes_its_bleeding_with_it(brawl):
    assert "Nobody has been hit" in brawl.refused("st> /fix void:True")
    brawl("st> /health damage amount:3 type:lethal source:blade who:Mara")
    brawl("st> /scene next\nst> /scene next")
    assert "bleeding" in brawl("st> /character show who:Mara").text.lower()
    assert brawl("st> /fix void:True").track("Mara") == {}
    assert "bleeding" not in brawl("st> /character show who:Mara").text.lower()


def test_a_blow_that_waits_is_corrected_before_it_lands(brawl):
    fatal = number(brawl("st> /health damage amount:9 type:aggravated who:Bo"))
    assert brawl(f"st> /fix number:{fatal} amount:1").track("Bo") == {"aggravated": 1}
    assert "already been used" in brawl.refused("st> [Apply]")
    brawl("! next 8 8 2")
    early = number(brawl("ana> /attack target:Thug"))
    corrected = brawl(f"st> /fix number:{early} amount:1")
    assert (corrected.fact(Blow).damage.total, corrected.track("Thug")) == (1, {})
    assert brawl("st> [Apply]").track("Thug") == {"bashing": 1}


def test_a_hidden_hit_is_corrected_in_hiding_until_it_is_revealed(brawl):
    hit = number(brawl("st@dm> /health damage amount:2 who:Mara"))
    revealed = number(brawl("st@dm> [Reveal]"))
    assert not brawl(f"st> /fix number:{hit} amount:1").public
    assert "3 bashing" in brawl(f"st> /fix number:{revealed} amount:3").public


def test_bad_input_changes_nothing(brawl):
    hit = number(brawl("st> /health damage amount:2 who:Mara"))
    (offered,) = brawl("st> ?/fix number:mara").choices
    assert offered.startswith(f"{hit} Mara takes 2")
    assert not brawl("ana> ?/fix number:").choices
    for line, cause in [
        (f"ana> /fix number:{hit} void:True", "Only a Storyteller"),
        (f"st> /fix number:{offered}", "Give the right amount"),
        (f"st> /fix number:{hit} amount:1 void:True", "Give the right amount"),
        (f"st> /fix number:{hit} amount:-1", "from 0 to"),
        (f"st> /fix number:{hit} amount:1 who:Bo", "Bo takes no hit"),
        ("st> /fix number:1 amount:1", "no hit in #1"),
        ("st> /fix number:999 amount:1", "no result"),
    ]:
        assert cause in brawl.refused(line)
    brawl("st> /undo")
    assert "was undone" in brawl.refused(f"st> /fix number:{hit} amount:1")
