import pytest

SWARM = "CR 2 XP 600 N {} vermin (swarm) DEFENSE AC 14 hp 30 OFFENSE Melee swarm (1d6)"


@pytest.mark.rule("d20-incorporeal-body")
def test_what_hurts_the_incorporeal(table, meet, struck, hp):
    meet(
        "HP 30, undead, incorporeal", "sword +7 1d8+3, +1 mace +7 1d8+3, +1 ghost touch axe +7 1d8"
    )
    assert "magic weapon" in struck("15 5")
    assert hp("It") == 30
    struck("15 5", "weapon:+1 mace")
    assert hp("It") == 26
    struck("15 5", "weapon:+1 ghost")
    table("st> /health damage who:It amount:2 type:force\nst> /health damage who:It amount:1")
    assert hp("It") == 18
    table("st> /rules set rule:d20-hit-points value:3.5")
    struck("15 5 1", "weapon:+1 mace")
    struck("15 5 2", "weapon:+1 mace")
    assert hp("It") == 10


@pytest.mark.parametrize(
    ("traits", "weapon", "left"),
    [
        ("HP 30, vulnerable fire", "longsword +7 (1d8+3 plus 1d6 fire)", 16),
        ("HP 30, Immune slashing and piercing damage", "longsword +7 1d8+3", 30),
        ("HP 30, DR 5/silver", "+3 longsword +7 1d8+3", 22),
        (SWARM.format("Diminutive"), "longsword +7 (1d8+3 plus 1d6 fire)", 26),
        (SWARM.format("Tiny"), "longsword +7 1d8+3", 26),
    ],
)
def test_what_a_nature_makes_of_a_hit(meet, struck, hp, traits, weapon, left):
    meet(traits, weapon)
    struck("15 5 4")
    assert hp("It") == left


@pytest.mark.rule("d20-swarm-attack")
@pytest.mark.rule("d20-nothing-to-hold")
def test_a_swarm_needs_no_roll_and_cannot_be_held(meet, attacks, struck, effects, hp):
    meet(f"{SWARM.format('Tiny')} Special Attacks distraction (DC 12)")
    attacks("4 3")
    assert (hp("Brann"), effects("Brann")) == (56, ["nauseated"])
    struck("19", "how:trip")
    assert effects("It") == []


@pytest.mark.rule("d20-regeneration")
@pytest.mark.rule("d20-undying")
@pytest.mark.rule("d20-regeneration-stops")
@pytest.mark.rule("d20-beyond-regeneration")
def test_regeneration_keeps_alive_until_it_is_stopped(table, meet, hp):
    meet("HP 40, regeneration 5 (acid or fire)", scene=True)
    table("st> /health damage who:It amount:12\nst> /scene next")
    assert hp("It") == 33
    table("st> /scene next\nst> /health damage who:It amount:1 type:fire\nst> /scene next")
    assert hp("It") == 32
    table("st> /scene next\nst> /scene next")
    assert hp("It") == 37
    assert table("st> /health damage who:It amount:70").health("It") == "dying"
    table("st> /scene next\nst> /scene next")
    assert hp("It") == -28
    assert table("st> /health damage who:It amount:1 type:acid").health("It") == "dead"
    table("st> /st clock next:night\nst> [Confirm]")
    assert table.health("It") == "dead"


@pytest.mark.rule("d20-fast-healing")
def test_fast_healing(table, meet, hp):
    meet("HP 40, fast healing 2", scene=True)
    table("st> /health damage who:It amount:12\nst> /scene next")
    assert hp("It") == 30


@pytest.mark.rule("d20-ferocity")
@pytest.mark.rule("d20-fighting-on")
def test_ferocity_fights_on(table, meet, hp):
    meet("HP 6, ferocity", scene=True)
    assert table("st> /health damage who:It amount:8").health("It") == "staggered"
    table("st> /scene next")
    assert hp("It") == -3


@pytest.mark.rule("d20-concealed")
def test_concealment_on_a_sheet(meet, struck, hp):
    meet("HP 30, concealment 20%")
    struck("15 5")
    assert hp("It") == 30


@pytest.mark.rule("d20-immunities")
def test_immunity_stops_a_condition_or_what_it_counts_as(table, meet, effects):
    meet("HP 30, Immune paralysis and mind-affecting effects")
    table.rules("""
        [[rule]]
        name = "Hold"
        do = ["target becomes paralyzed", "target becomes dazzled"]
        [[rule]]
        name = "Scare"
        counts_as = "fear"
        do = "target becomes shaken"
    """)
    table("st> /power use name:Hold who:Brann target:It")
    table("st> /power use name:Scare who:Brann target:It")
    assert effects("It") == ["dazzled"]


def test_the_undead_need_no_save_against_poison(meet, attacks, effects):
    meet("HP 20, bite +5 (1d6 plus poison), poison (DC 14, 1/round, 1d2 Wis)", "undead")
    assert "immune" in attacks("15 1 1 1")
    assert effects("Brann") == []


@pytest.mark.rule("d20-immune-to-magic")
def test_a_golem_ignores_a_spell_that_can_be_resisted(table, meet, hp):
    meet("HP 30, Immune magic", "Caster level 1")
    table("st> /cast spell:magic missile targets:It who:Brann")
    assert hp("It") == 30


def test_a_swarm_takes_more_from_an_area(table, meet, hp):
    meet("HP 30, swarm", "Caster level 1")
    table("! next 4 1\nst> /cast spell:burning hands targets:It who:Brann")
    assert hp("It") == 24
