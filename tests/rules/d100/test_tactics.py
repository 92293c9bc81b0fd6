"""Aiming, called shots, cover, fire on an area, holds, stuns and lasting wounds."""

import pytest

from rules.d100.combat.inventory import Gear

SHOOT = "ana> /attack target:Thug weapon:pistol"
SWING = "st> /attack who:Thug target:Mara"


@pytest.mark.rule("d100-aim", "d100-aiming", "d100-aim-spent")
def test_a_turn_of_aiming_helps_one_attack(fight):
    fight("ana> /power use name:Aim\nst> /scene next\nst> /scene next")
    assert fight(f"! next 90\n{SHOOT}").percent == 40
    assert fight(f"! next 90\n{SHOOT}").percent == 20
    fight("ana> /power use name:Aim\nana> /health damage amount:1")
    assert fight(f"! next 90\n{SHOOT}").percent == 20


@pytest.mark.rule("d100-called-shot", "d100-telling-shot", "d100-flesh-wound", "d100-stun-shot")
def test_called_shots(fight):
    fight("ana> /character set traits:Firearms 80\nst> /character set who:Thug traits:Armor 1")
    called = fight(f"! next 30 3\n{SHOOT} how:called shot 2")
    assert called.percent == 40
    assert called.hp_lost == 3
    assert fight(f"! next 30 2\n{SHOOT} how:head shot").hp_lost == 3
    assert fight(f"! next 30 5\n{SHOOT} how:flesh wound").hp_lost == 2
    assert "stunned" in fight(f"! next 30 1\n{SHOOT} how:stun shot").effects("Thug")


@pytest.mark.rule("d100-take-cover")
def test_cover_is_armor_that_no_lethality_kills_through(fight):
    fight("ana> /power use name:Take cover amount:10")
    assert fight(f"! next 15 5\n{SWING} weapon:submachine gun").hp_lost == 5
    assert fight(f"! next 15 2\n{SWING} weapon:club\nana> [No defense]").hp_lost == 2


@pytest.mark.rule("d100-explosives", "d100-suppression", "d100-suppressed", "d100-brave-the-fire")
def test_a_near_miss_sends_everyone_to_ground(fight):
    missed = fight("! next 51\nana> /attack target:Thug weapon:grenade")
    assert missed.percent == 50
    assert "suppressed" in missed.effects("Thug")
    assert "for a Storyteller" in fight.refused("ana> [Mara]")
    assert "suppressed" in fight("st> [Mara]").effects("Mara")
    assert "cannot attack now (Suppressed)" in fight(SHOOT)
    fight("ana> /power use name:Brave the fire")
    assert fight.rating("Mara", "SAN") == 59
    assert fight(f"! next 90\n{SHOOT}").verdict == "failure"


def test_a_kill_radius_is_a_lethality_roll_for_each(fight):
    fight("st> /scene add name:Goon count:3 traits:HP 30")
    assert (
        "Nobody else"
        not in fight("! next 15 21\nana> /attack target:Thug weapon:submachine gun").buttons
    )
    fight("! next 15 21\nana> /attack target:Thug weapon:submachine gun how:spray")
    assert "Goon 2" not in fight("! next 10\nst> [Goon 2]").buttons
    fight("! restart\n! next 45 23\nst> [That whole side]")
    assert [fight.left(f"Goon {number}", "HP") for number in (1, 2, 3)] == [21, 0, 25]
    made = fight("ana> /character set traits:Weapons: RPG, Lethality 30%, Kill Radius 10 m")
    launcher = made.stored(Gear, "Mara").weapons[-1]
    assert (launcher.lethality, launcher.radius) == (30, 10)


@pytest.mark.rule("d100-pin", "d100-pinned", "d100-held-down", "d100-escape")
def test_a_pin_holds_until_an_escape(fight):
    pinned = fight(f"! next 20\n{SWING} how:pin\nana> [No defense]")
    assert "Thug pins Mara" in pinned
    assert "pinned" in pinned.effects("Mara")
    assert "cannot attack now (Pinned)" in fight(SHOOT)
    assert fight(f"! next 80 1\n{SWING} weapon:club").hp_lost == 1
    assert not fight("! next 50 30\nana> /power use name:Escape target:Thug").effects("Mara")
    assert "both hands" in fight.refused("ana> /attack target:Thug weapon:sword how:disarm")


@pytest.mark.rule("d100-stunning-blow", "d100-stunned", "d100-shaking-off-a-stun")
def test_half_of_what_is_left_stuns_until_a_con_test(fight):
    assert not fight(f"! next 20 5\n{SWING}\nana> [No defense]").effects("Mara")
    assert "stunned" in fight(f"! next 20 4\n{SWING}\nana> [No defense]").effects("Mara")
    assert "cannot attack now (Stunned)" in fight(SHOOT)
    assert fight("! next 61\nst> /scene next").percentile == (61, 60)
    assert "stunned" in fight.effects("Mara")
    assert not fight("! next 60\nst> /scene next").effects("Mara")
    assert fight("st> /scene next").turn == ("Mara", 3)


@pytest.mark.rule("d100-no-defense", "d100-surprised")
def test_who_does_not_defend(fight):
    for name in ("no-defense", "Surprised"):
        fight(f"st> /scene effect name:{name} who:Mara")
        assert fight(f"! next 20 1\n{SWING}").hp_lost == 1
        fight(f"st> /scene effect name:{name} who:Mara remove:True")


@pytest.mark.rule("d100-permanent-injury")
def test_falling_to_two_can_cost_a_stat(agents):
    assert "for good" in agents("! next 70\nana> /health damage amount:10")
    assert "for a Storyteller" in agents.refused("ana> [STR]")
    assert agents("st> [STR]").change("Mara", "STR") == (12, 5)
    assert agents.rating("Mara", "HP") == 9


@pytest.mark.rule("d100-botched-first-aid", "d100-medical-care")
def test_first_aid_is_tried_once_and_a_doctor_once_a_week(agents):
    agents("ana> /character set traits:Medicine 50, HP 8\n! next 99 3\nana> /health stabilize")
    assert agents.left("Mara", "HP") == 5
    assert "what it can" in agents.refused("ana> /health stabilize")
    for _ in range(2):
        agents("! next 11 2\nana> /power use name:Medical care")
        assert agents.left("Mara", "HP") == 9
