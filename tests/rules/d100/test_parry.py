import pytest

from rules.d100.combat.inventory import Gear

ATTACK = "st> /attack who:Thug target:Mara"
NEXT_ROUND = "st> /scene next\nst> /scene next"


def offered(play, attack=ATTACK):
    return [label.split()[0] for label in play(f"! next 20\n{attack}").buttons]


def points(play):
    """What Mara's sword has left."""
    return play.stored(Gear, "Mara").weapons[0].points


@pytest.mark.rule("parry")
def test_a_parry_that_beats_or_ties_stops_the_blow_once_a_turn(fight):
    assert "Parry" in offered(fight)
    assert "Mara parries Thug's attack" in fight("! next 21\nana> [Parry]")
    assert "Parry" not in offered(fight)
    fight(NEXT_ROUND)
    assert "Mara parries Thug's attack" in fight(f"! next 20 20\n{ATTACK}\nana> [Parry]")
    assert points(fight) == 10


@pytest.mark.rule("parry")
@pytest.mark.setting("parry.blow-lands")
def test_a_low_parry_costs_the_weapon_a_point(fight):
    assert "Parry" in str(fight(f"! next 40\n{ATTACK}").buttons)
    low = fight("! next 39 2\nana> [Parry]")
    assert (points(low), low.hp_lost) == (9, 2)
    fight(f"{NEXT_ROUND}\nst> /rules set rule:parry value:blow-lands off")
    low = fight(f"! next 11 39\n{ATTACK}\nana> [Parry]")
    assert points(low) == 8
    assert "Mara parries Thug's attack" in low


def test_a_weapon_at_no_points_cannot_parry(fight):
    fight("ana> /character set traits:sword (1d8, light, 1/5 points)")
    assert points(fight(f"! next 40 39 1\n{ATTACK}\nana> [Parry]")) == 0
    fight(NEXT_ROUND)
    assert "Parry" not in offered(fight)
    assert "no melee weapon fit" in fight.refused("ana> /parry")
    assert points(fight("ana> /gear repair")) == 5
    assert "Parry" in offered(fight)


@pytest.mark.rule("d100-too-big-to-parry")
def test_what_cannot_be_parried(fight):
    assert offered(fight, f"{ATTACK} weapon:unarmed") == ["Dodge", "No", "Resolve"]
    assert fight(f"! next 20 1\n{ATTACK} weapon:pistol").hp_lost == 1
    assert fight(f"! next 20 1\n{ATTACK} weapon:club how:surprise").hp_lost == 1
    fight("st> /character set who:Thug traits:Huge")
    assert offered(fight) == ["Dodge", "No", "Resolve"]
    fight("st> /character set who:Thug traits:Huge 0\nana> /character set traits:Melee 0")
    assert offered(fight) == ["Dodge", "No", "Resolve"]


@pytest.mark.rule("split-parry")
def test_fifty_percent_against_three_is_sixteen_each(fight):
    assert "16% each" in fight("ana> /parry split:3")
    fight(f"! next 90\n{ATTACK}")
    assert "fixed for the turn" in fight.refused("ana> /parry split:2")
    assert "fixed for the turn" in fight.refused("ana> /parry split:0")
    for _ in range(3):
        parried = fight(f"! next 5 16\n{ATTACK}")
        assert parried.percentile == (16, 16)
        assert "Mara parries Thug's attack" in parried
    assert "Parry" not in offered(fight)
    fight(NEXT_ROUND)
    assert "25% each" in fight("ana> /parry split:2")
    fight("ana> /parry split:0")
    assert "Parry" in offered(fight)


def test_the_order_ends_with_the_scene(fight):
    fight("ana> /parry")
    assert "parrying" in fight("ana> /character show")
    fight("st> /scene end\nst> [Confirm]")
    assert "parrying" not in fight("ana> /character show")
