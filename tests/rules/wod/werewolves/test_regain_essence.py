import pytest


@pytest.mark.rule("essence-gain")
def test_the_auspice_moon_gives_one_essence_a_night(play, wolf):
    wolf("larp", "Essence 2")
    assert "Ash's moon is the full" in play.refused("ana> /essence gain source:moon")
    assert play("st> /moon phase:full\nana> [I see my moon]").gauge("Ash", "Essence") == (3, 10)
    assert "already seen" in play.refused("ana> /essence gain source:moon")
    play("st> /st clock next:night\nst> [Confirm]")
    assert play("ana> /essence gain source:moon").gauge("Ash", "Essence") == (4, 10)
    play("! date 2026-01-11 05:30")
    assert "already seen" in play.refused("ana> /essence gain source:moon")
    played = play("! date 2026-01-11 20:00\nana> /essence gain source:moon")
    assert played.gauge("Ash", "Essence") == (5, 10)


def test_a_locus_lends_its_resonance_and_a_locked_table_approves_a_rite(play, wolf):
    wolf("larp", "Essence 2")
    play(
        "ana> /pack create name:Ferry\nst> /pack locus name:Weir rating:2 resonance:calm pack:Ferry"
    )
    assert "Weir, resonant with calm" in play("ana> /essence gain amount:2 source:locus")
    play("st> /table lock")
    assert "approve" in play("ana> /essence gain amount:3 source:rite")
    assert play("st> [Approve]").gauge("Ash", "Essence") == (7, 10)


def test_flesh_gives_essence_and_the_st_confirms_the_harmony(play, wolf, fight):
    wolf("larp", "Essence 2", "Elodoth")
    assert play("ana> /essence gain amount:2 source:flesh").gauge("Ash", "Essence") == (4, 10)
    assert "not yours" in play.refused("ana> [Waive]")
    assert play("st> [Lose Harmony]").change("Ash", "Harmony") == (7, 6)
    fight()
    play("ana> /werewolf shift form:urhan")
    bite = play("! next 8 8 2 2 3\nana> /attack target:Thug how:devour")
    assert bite.gauge("Ash", "Essence") == (6, 10)
    assert play(f"st> /fix number:{bite.number} void:True").gauge("Ash", "Essence") == (4, 10)
    assert "moment has passed" in play.refused("st> [Lose Harmony]")
