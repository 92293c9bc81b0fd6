"""House rules of the World of Darkness as data, each played to a model-labelled example."""

from pathlib import Path

import pytest

from tests.rules.wod.readers import frenzy_check

RECIPES = Path(__file__).parent / "recipes" / "wod"


@pytest.fixture
def table(wod, request):
    """A table with the recipe that the test is named for."""
    name = request.node.name.removeprefix("test_").replace("_", "-")
    wod.rules((RECIPES / f"{name}.toml").read_text("utf-8"))
    return wod


def create(play, traits, kind="mortal", foe=None):
    play(f"ana> /character create name:Mara kind:{kind} traits:{traits}")
    if foe:
        play(f"st> /character create name:Thug npc:true traits:{foe}")


def fight(play):
    """Mara is first."""
    play("st> /scene start\nana> /scene join initiative:20\nst> /scene add name:Thug initiative:5")


def test_each_recipe_has_its_test():
    assert all(f"test_{path.stem.replace('-', '_')}" in globals() for path in RECIPES.iterdir())


def test_restless_beast(table):
    create(table, "Resolve 3, Composure 2, Vitae 10", "vampire")
    check = table("! next 9 6 4 2\nana> /frenzy")
    assert (check.dice, frenzy_check(check, "Mara")) == (4, (1, 5))
    table("ana> /power use name:Slept away")
    check = table("! next 9 6 4\nana> /frenzy")
    assert (check.dice, frenzy_check(check, "Mara")) == (3, (2, 5))
    assert table("ana> /roll pool:resolve+composure").dice == 5


def test_called_shot_upgrades_damage(table):
    create(table, "Str 3, Weaponry 3, Resolve 3, Composure 2, sword", foe="Wits 2, Dex 2")
    fight(table)
    shot = table("! next 9 8 2\nana> /attack target:Thug how:headshot")
    assert (shot.dice, shot.wounds) == (3, {"aggravated": 2})
    assert table.left("Mara", "Willpower") == 4
    assert table("! next 9 2 2 2 2 2 2 2\nana> /attack").wounds == {"lethal": 1}


def test_cumulative_recoil(table):
    create(
        table,
        "Str 2, Sta 2, Dex 2, Firearms 2, heavy pistol (strength 3, automatic, clip 30)",
        foe="Sta 5",
    )
    fight(table)
    assert table("! next 2 2 2 2 2 2\nana> /attack target:Thug").dice == 6
    assert (table.left("Mara", "Recoil"), table.track("Mara")) == (1, {})
    table("st> /scene next\nst> /scene next")
    table("! next 2 2 2 2 2\nana> /attack how:short burst")
    assert (table.left("Mara", "Recoil"), table.track("Mara")) == (3, {"bashing": 1})
    table("st> /scene next\nst> /scene next")
    assert table.left("Mara", "Recoil") == 3
    table("st> /scene next")
    assert table.left("Mara", "Recoil") == 0


def test_shock_from_one_hit(table):
    create(table, "Sta 2", foe="Sta 2")
    assert "Shock" not in table("st> /health damage amount:7 who:Thug")
    table("! next 6 3 4\nst> /health damage amount:8 who:Mara")
    # The eighth point and the organ wound each raise a box of the full track.
    assert table.track("Mara") == {"bashing": 5, "lethal": 2}


def test_internal_bleeding(table):
    create(table, "Sta 3, Int 3, Medicine 3", foe="Sta 3")
    fight(table)
    table("st> /health damage amount:3 type:lethal who:Thug")
    table("st> /health damage amount:4 type:lethal who:Mara")
    table("st> /scene next\n" * 4)
    assert table.track("Mara") == {"bashing": 2, "lethal": 4}
    assert table.track("Thug") == {"lethal": 3}
    table("! next 8 2 2 2 2\nana> /health stabilize")
    table("st> /scene next\n" * 2)
    assert table.track("Mara") == {"bashing": 2, "lethal": 4}


def test_rolled_dodge(table):
    create(table, "Wits 2, Dex 3, Dodge 2", foe="Str 5, Brawl 4")
    fight(table)
    for faces, defense in (("9 8 8 4 2", 5), ("7 6 4 3 2", 3)):
        table(f"! next {faces}\nana> /defend how:dodge\nst> /scene next")
        attack = table(f"! next {'2 ' * (9 - defense)}\nst> /attack who:Thug target:Mara")
        assert attack.dice == 9 - defense
        table("st> /scene next")


def test_bashing_brings_no_wound_penalty(table):
    create(table, "Sta 2")
    table("st> /health damage amount:6 who:Mara")
    assert table("! next 8 7 5 3 2\nana> /roll pool:5").dice == 5
    table("st> /health heal amount:6 who:Mara\nst> /health damage amount:6 type:lethal who:Mara")
    assert table("ana> /roll pool:5").dice == 3


def test_weapon_dice_rolled_after_the_hit(table):
    create(table, "Dex 2, Firearms 2, shotgun", foe="Sta 3")
    fight(table)
    assert table("! next 9 8 5 1 9 8 4 2 8\nana> /attack target:Thug").wounds == {"lethal": 5}


def test_half_defense_when_unarmed(table):
    create(table, "Wits 3, Dex 3, Sta 5", foe="Str 2, Weaponry 2, Brawl 3, knife")
    stab = table("! next 8 8 5 2\nst> /attack who:Thug target:Mara")
    assert (stab.dice, stab.wounds) == (4, {"lethal": 2})
    assert table("! next 2 2\nst> /attack who:Thug weapon:unarmed").dice == 2
    table("ana> /gear add item:club")
    assert table("st> /attack who:Thug weapon:knife").dice == 2


def test_ricochet(table):
    create(table, "Dex 1, Firearms 1, pistol", foe="Sta 2")
    fight(table)
    shot = table("! next 7 5 3 2 1\nana> /attack target:Thug")
    assert "bystander" in shot.only("st")
    assert "bystander" not in shot.public
    assert "bystander" not in table("! next 7 5 3 2 4\nana> /attack")


def test_back_to_back(table):
    create(table, "Wits 3, Dex 3", foe="Str 3, Brawl 2")
    fight(table)
    table("ben> /character create name:Cole traits:Sta 2\nben> /scene join initiative:1")
    table("ana> /power use name:Back to back amount:1")
    punch = "st> /attack who:Thug target:Mara force:true"
    assert [table(f"! next 2 2\n{punch}").dice for _ in range(2)] == [2, 2]
    third = table(f"! next 8 4 2\n{punch}")
    assert (third.dice, third.wounds) == (3, {"bashing": 1})


def test_drink_stamina_a_turn(table):
    create(table, "Sta 3, Str 3, Brawl 2, Vitae 4", "vampire", foe="Sta 3")
    fight(table)
    table("! next 8 2 2 2\nana> /grapple target:Thug\nst> /scene next\nst> /scene next")
    assert "can drink 3 Vitae a turn" in table.refused("ana> /feed drink vitae:4")
    assert table("ana> /feed drink vitae:3").gauge("Mara", "Vitae") == (7, 10)
    assert table.track("Thug") == {"lethal": 3}


def test_full_moon_essence_and_rage(table):
    create(table, "Primal Urge 2, Essence 5", "werewolf")
    table("st> /moon phase:full\nana> /power use name:See the full moon")
    assert (table.left("Mara", "Essence"), table.left("Mara", "Rage")) == (6, 2)
    table("ana> /power use name:Provoked amount:1")
    assert table.left("Mara", "Rage") == 4


def test_pack_run(table):
    create(table, "Primal Urge 2, Essence 4", "werewolf")
    for name in ("Ash", "Birch", "Cedar"):
        table(f"st> /character create name:{name} npc:true kind:werewolf")
    table("st> /pack create name:Rooks who:Mara, Ash, Birch, Cedar")
    table("ana> /werewolf shift form:urhan essence:true")
    table.refused("ana> /power use name:Pack run amount:3")
    table("st> /moon phase:full")
    assert table("ana> /power use name:Pack run amount:3").gauge("Mara", "Essence") == (8, 11)


def test_chance_die_after_failure(table):
    create(table, "Dex 2, Athletics 2")
    for faces, result in (("1", (0, "botch")), ("10 4", (1, "success")), ("6", (0, "failure"))):
        roll = table(f"! next 7 5 3 2 {faces}\nana> /roll pool:dex+athletics").rolls[-1]
        assert (roll.total, roll.verdict) == result


def test_ones_cancel_on_degeneration(table):
    create(table, "Morality 7")
    sin = table("! next 8 5 1 2 2 2 2 2 2\nana> /sin level:4")
    assert (table.rating("Mara", "Morality"), "gains a derangement" in sin) == (6, True)
    assert table("! next 8 5 1\nana> /sin level:6").dice == 3
    assert table.rating("Mara", "Morality") == 5


def test_reroll_hunger_frenzy(table):
    create(table, "Resolve 2, Composure 3, Willpower 4/5, Vitae 3, Coil of Appetite 1", "vampire")
    check = table("! next 7 5 3 2\nana> /frenzy cause:hunger")
    assert (check.dice, "falls into frenzy" in check) == (4, True)
    assert frenzy_check(table("! next 9 8 4 1\nana> [Roll again for 1 Willpower]"), "Mara") == (
        2,
        5,
    )
    assert table.left("Mara", "Willpower") == 3
    assert table("ana> /roll pool:strength").dice == 1
    assert not table("! next 7 5 3 2\nana> /frenzy cause:anger").buttons


def test_healing_meal(table):
    create(table, "Vitae 10, Coil of Appetite 2", "vampire")
    table("st> /health damage amount:2 type:lethal who:Mara\nst> /health damage amount:1 who:Mara")
    table.refused("ana> /power use name:Healing meal")
    table("ana> /power use name:Wake the stomach\nana> /power use name:Healing meal")
    assert table.track("Mara") == {"lethal": 2}
    table("ana> /health rest length:1 unit:hours")
    table.refused("ana> /power use name:Healing meal")
    table("ana> /health rest length:2 unit:hours\nana> /power use name:Healing meal")
    assert (table.track("Mara"), table.left("Mara", "Vitae")) == ({"lethal": 1}, 9)


def test_specialties_stack(table):
    create(table, "Int 3, Medicine 2 (Cardiology, Surgery)")
    surgery = table("! next 9 8 5 4 3 2 1\nana> /roll pool:int+medicine.cardiology.surgery")
    assert (surgery.dice, surgery.successes) == (7, 2)
    assert table("ana> /roll pool:int+medicine.cardiology").dice == 6


def test_lower_roll_is_the_helper(table):
    create(table, "Sta 2", foe="Sta 2")
    work = "st> /action teamwork pool:4 their_pool:5 who:Mara helpers:Thug"
    assert table(f"! next 9 8 8 4 1 8 5 3 2 9\n{work}").rolls[-1].total == 4
    assert table(f"! next 9 8 8 4 1 7 5 3 2\n{work}").rolls[-1].total == 3
