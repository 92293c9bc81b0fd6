import pytest

BLOCK = "CR 3 XP 800 DEFENSE AC 15 hp 30 OFFENSE Melee"
VENOM = (
    "HP 20, bite +5 (1d6 plus poison), poison (DC 14, 1/round for 2 rounds, 1d2 Str, cure 2 saves)"
)


@pytest.mark.parametrize(
    ("melee", "dice", "left"),
    [
        ("bite +6 (1d8+3), 2 claws +6 (1d4+3)", "15 4 15 2 15 2", 43),
        ("bite +6 (1d8+3) or 2 claws +6 (1d4+3)", "15 4 15 2 15 2", 53),
        ("short sword +5 (1d6+3/19-20), short sword +5 (1d6+1/19-20)", "15 4 15 4", 48),
    ],
)
def test_a_full_attack_takes_all_that_go_together(meet, attacks, hp, melee, dice, left):
    meet(f"{BLOCK} {melee}")
    attacks(dice, "how:full")
    assert hp("Brann") == left


@pytest.mark.rule("d20-special-attacks")
def test_a_hit_damages_or_drains_an_ability(table, meet, attacks, hp):
    meet("HP 9, touch +4 (1d6 Strength damage), bite +5 (1d6+1 plus 1d4 Con drain)", "Con 14")
    assert attacks("15 4").public.startswith("It hits Brann\n")
    assert (hp("Brann"), table.rating("Brann", "Strength")) == (60, 6)
    played = attacks("15 4 3", "weapon:bite")
    assert (hp("Brann"), table.character("Brann").traits["Constitution"]) == (55, 11)
    assert "1d4" not in played.public


@pytest.mark.rule("d20-no-constitution-left")
def test_the_last_of_a_constitution_kills_once_a_storyteller_agrees(table, meet, attacks, effects):
    meet("HP 9, touch +4 (1d6 Con drain), sting +4 (1d6 Con damage)", "Con 3")
    for weapon in ("touch", "sting"):
        assert "Brann would not get up" in attacks("15 4", f"weapon:{weapon}").public
        assert "dead" not in effects("Brann")
        table.refused("ana> [Apply]")
        assert table("st> [Apply]").health("Brann") == "dead"
        assert "dead" in effects("Brann")
        table("st> /undo\nst> /undo")


def test_a_death_by_energy_drain_can_be_dismissed(table, meet, attacks, effects):
    meet("HP 9, slam +4 (1d4 plus energy drain), energy drain (1 level)", "Level 1")
    attacks("15 1")
    assert "Brann lives" in table("st> [Dismiss]").public
    assert table.health("Brann") == "unconscious"


@pytest.mark.rule("d20-failing-constitution", "d20-weakened-constitution")
@pytest.mark.parametrize("loss", ["damage", "drain"])
def test_hit_points_go_with_constitution(table, meet, attacks, hp, loss):
    meet("HP 9, touch +4 (1d6 Con damage), sting +4 (1d6 Con drain)", "Con 14, Level 5")
    table("st> /health damage who:Brann amount:20")
    attacks("15 4")
    if loss == "drain":
        attacks("15 2", "weapon:sting")
    left, most = (25, 45) if loss == "drain" else (30, 50)
    assert (hp("Brann"), table.rating("Brann", "HP")) == (left, most)


def test_poison_goes_on_until_it_has_run_its_course(table, meet, attacks, effects):
    meet(VENOM, scene=True)
    table("st> /scene next")
    played = attacks("15 1 3 2")
    assert (table.rating("Brann", "Strength"), effects("Brann")[-1]) == (8, "poisoned")
    assert "14" not in played.public
    table("! next 13 1\nst> /scene next")
    assert table.rating("Brann", "Strength") == 7
    table("! next 14\nst> /scene next\nst> /scene next")
    assert table.rating("Brann", "Strength") == 7
    assert "poisoned" not in effects("Brann")


def test_a_second_dose_is_harder_to_shake(table, meet, attacks):
    meet(VENOM, scene=True)
    table("st> /scene next")
    attacks("15 1 3 1")
    attacks("15 1 3 1")
    table("! next 15 1\nst> /scene next")
    assert table.rating("Brann", "Strength") == 7


def test_a_disease_waits_for_its_onset_and_is_cured_by_saves(table, meet, attacks, effects):
    meet(
        f"{BLOCK} bite +5 (1d4 plus disease) SPECIAL ABILITIES Disease (Ex) Marsh ague: Bite—"
        "injury; save Fort DC 11; onset 1 day; frequency 1/day; effect 1d3 Dex damage; cure 1 save."
    )
    attacks("15 1 2")
    assert (table.rating("Brann", "Dexterity"), effects("Brann")) == (10, ["diseased"])
    table("st> /st clock next:night\n! next 2 3\nst> [Confirm]")
    assert table.rating("Brann", "Dexterity") == 7
    table("st> /st clock next:night\n! next 19\nst> [Confirm]")
    assert "diseased" not in effects("Brann")


def test_paralysis_bleed_and_energy_drain(table, meet, attacks, effects):
    meet(
        f"{BLOCK} claw +5 (1d4 plus paralysis and bleed), slam +5 (1d4 plus energy drain) "
        "Special Attacks paralysis (1d4+1 rounds, DC 13), bleed (1d6), "
        "energy drain (2 levels, DC 14)",
        "Level 5",
    )
    attacks("15 1 12 2")
    assert effects("Brann") == ["paralyzed", "bleed 1d6"]
    attacks("15 1", "weapon:slam")
    assert (table.rating("Brann", "Negative levels"), table.rating("It", "Temp HP")) == (2, 10)


def test_a_hit_that_is_all_stopped_brings_nothing(meet, attacks, effects):
    meet(VENOM, "DR 10/-")
    attacks("15 6 1 1")
    assert effects("Brann") == []


def test_burn_goes_on_for_its_rounds(table, meet, attacks, hp):
    meet("HP 20, slam +5 (1d4 plus burn), burn (1d6, DC 14)", scene=True)
    table("st> /scene next")
    attacks("15 1 4 2 1")
    table("! next 5\nst> /scene next\nst> /scene next\nst> /scene next")
    assert hp("Brann") == 50


@pytest.mark.rule("d20-grab")
@pytest.mark.rule("d20-grabber")
def test_a_grab_holds_and_constricts(meet, attacks, effects, hp):
    meet("HP 20, CMB 2, bite +5 (1d4 plus grab), constrict (1d6+2)", "CMD 16")
    played = attacks("15 1 10 3")
    assert (effects("Brann"), hp("Brann")) == (["grappled"], 54)
    assert "opportunity" not in played


@pytest.mark.rule("d20-tripping-attack")
def test_a_trip_follows_a_bite_and_never_backfires(meet, attacks, effects):
    meet("HP 20, CMB 2, bite +5 (1d4 plus trip)", "CMD 16")
    attacks("15 1 2")
    assert effects("It") == []
    attacks("15 1 14")
    assert effects("Brann") == ["prone"]


def test_a_rend_takes_both_claws(table, meet, attacks, hp):
    meet("HP 20, 2 claws +5 (1d4), rend (2 claws, 1d6+7)", scene=True)
    table("st> /scene next")
    attacks("15 1 15 1 3", "how:full")
    assert hp("Brann") == 48


def test_a_breath_is_rolled_once_and_recharges(table, meet, hp):
    meet("HP 50, breath weapon (30-ft. cone, DC 17, 2d6 fire)", "Resist fire 2", scene=True)
    table("ben> /character create name:Oda traits:HP 30\nst> /scene next")
    breathe = "st> /power use name:breath weapon who:It target:Brann, Oda"
    table(f"! next 5 6 3 18 2\n{breathe}")
    assert (hp("Brann"), hp("Oda")) == (51, 25)
    assert "not ready" in table.refused(breathe)
    table("st> /scene next\nst> /scene next")
    assert "not ready" in table.refused(breathe)
    assert "has recharged" in table("st> /scene next\nst> /scene next").only("st")
    assert "uses Breath weapon" in table(breathe)


def test_any_other_ability_is_used_by_its_name(table, meet, effects):
    meet("HP 50, dirge (Will DC 15, shaken for 2 rounds), glare (Will DC 15, dazed for 1 round)")
    assert "Dirge" in table.refused("st> /power use name:special attack who:It target:Brann")
    assert "no figures" in table.refused("st> /power use name:trample who:It target:Brann")
    table("! next 3\nst> /power use name:special attack how:dirge who:It target:Brann")
    assert effects("Brann") == ["shaken"]


def test_dice_against_a_sort_of_creature_count_only_against_it(table, meet, attacks, hp):
    meet(f"{BLOCK} longsword +5 (1d8 plus 2d6 vs. evil)")
    assert "2d6 vs. evil" in attacks("15 4").only("st")
    assert hp("Brann") == 56
    table("ana> /character set traits:lawful evil")
    attacks("15 4 1 2")
    assert hp("Brann") == 49


def test_an_attack_with_no_damage_names_what_it_does(meet, attacks, hp):
    meet("HP 6, AC 15, Melee touch +6 (cling)")
    played = attacks("10")
    assert "hits Brann" in played.public
    assert "cling" in played.only("st")
    assert hp("Brann") == 60


@pytest.mark.rule("d20-reminders")
def test_the_st_is_reminded_once_a_scene(table, meet, struck):
    traits = (
        "CR 1 XP 400 DEFENSE AC 9 hp 90 Defensive Abilities split OFFENSE Special Attacks mirage"
    )
    meet(traits, scene=True)
    for played, word in (struck("15 1"), "split"), (table("st> /scene next"), "mirage"):
        assert word in played.only("st")
        assert word not in played.public
    assert "split" not in struck("15 1")
