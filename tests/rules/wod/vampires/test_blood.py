import pytest

from tests.fights import clock, next_round, scoring, switch
from tests.rules.wod.readers import bonuses, frenzy_check, is_calm
from tests.rules.wod.vampires.coterie import fight, hurt, join, npc, seat


@pytest.mark.rule("vampires")
def test_a_vampire_has_its_own_traits_and_a_mortal_has_no_blood(play):
    seat(play, "BP 2, Vigor 1, Clan: dae", "wod")
    assert (play.rating("Mara", "Blood Potency"), play.rating("Mara", "Humanity")) == (2, 7)
    assert play.character("Mara").notes["Clan"] == "Daeva"
    join(play, "bob", "Bo")
    for command in ("feed drink vitae:1", "blood buff", "blood spend", "blood wake", "frenzy"):
        assert "Only a vampire can" in play.refused(f"bob> /{command}")
    play("st> /table setup rules:d20")
    assert "belongs to the wod ruleset" in play.refused("ana> /blood spend")


@pytest.mark.rule("vitae")
@pytest.mark.setting("vitae.maximum", "vitae.per-turn")
def test_the_books_pools_and_their_settings(play):
    seat(play, rules="wod")
    for level, figures in {1: (10, 1), 4: (13, 2), 7: (20, 5), 10: (100, 15)}.items():
        play(f"ana> /character set traits:Blood Potency {level}")
        assert (play.rating("Mara", "Vitae"), play.rating("Mara", "Vitae per turn")) == figures
    assert "ten numbers" in play.refused("st> /rules set rule:vitae value:maximum 1 2")
    switch(play, "vitae", "maximum 1 2 3 4 5 6 7 8 9 60")
    switch(play, "vitae", "per-turn 1 2 3 4 5 6 7 8 9 11")
    assert (play.rating("Mara", "Vitae"), play.rating("Mara", "Vitae per turn")) == (60, 11)


def test_spending_is_held_to_the_pool_and_the_turn_unless_an_st_forces_it(play):
    seat(play, "BP 2, Vitae 3")
    assert "can spend 2 Vitae a turn. That takes 3." in play.refused("ana> /blood spend vitae:3")
    assert "has Vitae 3/14" in play.refused("ana> /blood spend vitae:4")
    assert play("ana> /blood gain vitae:5").gauge("Mara", "Vitae") == (8, 14)
    assert "allows Mara 14 Vitae, not 20" in play.refused("ana> /character set traits:Vitae 20")
    fight(play)
    assert play("ana> /blood spend vitae:2").gauge("Mara", "Vitae") == (6, 14)
    assert "2 already spent this turn" in play.refused("ana> /blood spend")
    assert "Only a Storyteller" in play.refused("ana> /blood spend force:True")
    assert "ST override" in play("st> /blood spend who:Mara force:True").public
    next_round(play)
    spent = play("ana> /blood spend")
    assert spent.gauge("Mara", "Vitae") == (4, 14)
    assert "hungry" in spent.public
    assert "hungry" in spent.edits


@pytest.mark.rule("blood-potency")
@pytest.mark.setting("blood-potency.per-turn")
def test_gritty_pools_caps_and_elders(play):
    seat(play)
    for level, most in enumerate((12, 14, 16, 18, 20, 25, 30), start=1):
        play(f"ana> /character set traits:Blood Potency {level}")
        assert (play.rating("Mara", "Vitae"), play.rating("Mara", "Vitae per turn")) == (
            most,
            level,
        )
    assert play("ana> /character set traits:Str 7").change("Mara", "Strength") == (1, 7)
    assert "stop at 5: Brawl cannot be 6" in play.refused(
        "ana> /character set traits:BP 4, Brawl 6"
    )
    assert "an ST enters" in play("ana> /character set traits:BP 8")
    play.refused("ana> /character set traits:Vitae 40/40")
    play("st> /character set who:Mara traits:Vitae 40/40, Vitae per turn 9")
    assert play("ana> /blood spend vitae:9").gauge("Mara", "Vitae") == (31, 40)
    switch(play, "blood-potency", "examples")
    join(play, "bob", "Bo", "BP 4", "vampire")
    assert play.rating("Bo", "Vitae per turn") == 3


@pytest.mark.rule("blood-health")
@pytest.mark.setting("blood-health.bonus")
def test_health_goes_by_the_highest_potency_ever_reached(play):
    seat(play)
    assert play.rating("Mara", "Health") == 6 + 1
    play("ana> /character set traits:BP 7")
    assert play.rating("Mara", "Health") == 6 + 4
    assert play("ana> /character set traits:BP 2").rating("Mara", "Highest Potency") == 7
    assert play.rating("Mara", "Health") == 6 + 4
    switch(play, "blood-health", "chart")
    assert play.rating("Mara", "Health") == 6 + 7


@pytest.mark.rule("physical-augmentation")
def test_by_the_book_vitae_helps_one_physical_pool(play):
    seat(play, rules="wod")
    play("ana> /blood buff vitae:1")
    assert "Vitae" not in play("ana> /roll pool:wits").terms
    assert play("ana> /roll pool:str").terms == {"Strength": 1, "Vitae": 2}
    assert "Vitae" not in play("ana> /roll pool:str").terms


def buff_now(play):
    """The dice over Mara's one dot of Strength."""
    return scoring(play, 0, "ana> /roll pool:str").dice - 1


@pytest.mark.rule("blood-buff")
def test_blood_buff_fades_and_is_topped_up(play):
    seat(play, "BP 3")
    play("st> /scene start\nana> /scene join initiative:9\nana> /blood buff vitae:3")
    faded = []
    for _ in range(4):
        faded.append(buff_now(play))
        play("ana> /scene next")
    assert faded == [6, 4, 2, 0]
    play("ana> /blood buff vitae:3")
    next_round(play)
    assert bonuses(play("ana> /blood buff vitae:2"), "Mara", "Blood Buff") == {"rolls": 6}
    play("ana> /scene next")
    before = play.left("Mara", "Vitae")
    assert bonuses(play("ana> /blood buff vitae:3"), "Mara", "Blood Buff") == {"rolls": 6}
    assert play.left("Mara", "Vitae") == before - 1
    assert "stops at +6" in play.refused("ana> /blood buff")
    assert play("ana> /roll pool:wits").terms == {"Wits": 1}


def test_a_buff_raised_before_a_fight_is_whole_on_the_first_turn(play):
    seat(play, "BP 2")
    play("ana> /blood buff vitae:2\nst> /scene start\nana> /scene join initiative:1")
    play("st> /scene add name:Thug initiative:9\nst> /scene next")
    assert buff_now(play) == 4
    next_round(play)
    assert buff_now(play) == 2


@pytest.mark.rule("waking")
def test_each_night_costs_one_vitae_and_none_is_torpor(play):
    seat(play, "Vitae 2")
    npc(play, "Prince", kind="vampire")
    assert "starving" in play("ana> /blood wake")
    assert play.left("Mara", "Vitae") == 1
    assert "already paid" in play.refused("ana> /blood wake")
    assert clock(play).gauge("Mara", "Vitae") == (0, 12)
    assert "in torpor" in clock(play).effects("Mara")
    assert play.left("Prince", "Vitae") == 12
    assert "in torpor" in play.refused("ana> /feed hunt pool:5")
    assert "in torpor" in play.refused("ana> /attack target:Prince")
    assert "has Vitae 0/12" in play.refused("ana> /blood wake")
    play("ana> /blood gain vitae:3\nana> /blood wake")
    assert "in torpor" not in play.effects("Mara")


@pytest.mark.rule("vitae-healing")
def test_healing_with_vitae(play):
    seat(play, "Sta 3")
    assert "no damage to heal" in play.refused("ana> /blood heal")
    for amount, kind in ((3, "bashing"), (1, "lethal"), (2, "aggravated")):
        hurt(play, amount, kind)
    assert play("ana> /blood heal").healed("Mara") == {"bashing": 2}
    assert play("ana> /blood heal type:lethal vitae:4").healed("Mara") == {"lethal": 1}
    assert play.left("Mara", "Vitae") == 10
    assert play("ana> /blood heal type:agg vitae:9").change("Mara", "Vitae") == (10, 5)
    assert "paid for" in play.refused("ana> /blood heal type:agg")
    assert clock(play).healed("Mara") == {"aggravated": 1}
    play("ana> /blood gain vitae:8\nana> /blood heal type:agg vitae:2")
    assert not clock(play).healed("Mara")
    assert play("ana> /blood heal type:agg vitae:3").healed("Mara") == {"aggravated": 1}
    hurt(play, 3, "bashing")
    fight(play)
    assert "1 Vitae a turn" in play.refused("ana> /blood heal vitae:2")


@pytest.mark.rule("frenzy")
@pytest.mark.setting("frenzy.target")
def test_resisting_frenzy_is_an_extended_roll(play):
    seat(play, "Res 3, Com 2, Vitae 5")
    first = scoring(play, 3, "ana> /frenzy")
    assert frenzy_check(first, "Mara") == (3, 5)
    assert "hungry" not in first.terms
    play("! restart")
    assert is_calm(scoring(play, 2, "ana> [Roll with Willpower]"), "Mara")
    assert "Only a Storyteller" in play.refused("ana> /frenzy target:1")
    play("ana> /blood spend")
    assert scoring(play, 1, "st> /frenzy who:Mara target:2").terms["hungry"] == -1
    assert "Frenzy" in play("ana> [Give in]").effects("Mara")
    play("st> /frenzy who:Mara end:True\nana> /character set traits:Vitae 1")
    switch(play, "frenzy", "target 2")
    assert frenzy_check(scoring(play, 1, "ana> /frenzy modifier:1"), "Mara") == (1, 2)
    failed = scoring(play, 0, "ana> [Roll to the end]")
    assert failed.terms.items() >= {"modifier": 1, "starving": -2}.items()
    assert "Frenzy" in failed.effects("Mara")
    hurt(play, 6, "aggravated", source="fire")
    assert play("ana> /roll pool:str").terms == {"Strength": 1, "Frenzy": 1}
    assert "already in frenzy" in play.refused("ana> /frenzy")
    assert is_calm(clock(play, "scene"), "Mara")
