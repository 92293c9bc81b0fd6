import pytest

from rules.d100.combat.damage import DAMAGE_BONUS, digit_sum


def hp(play, name):
    return play.character(name).pools.get("HP")


def test_the_damage_bonus_and_the_sum_of_the_dice(agents):
    table = agents.table()
    assert [DAMAGE_BONUS.of(table, None, {"str": strength}) for strength in range(1, 20)] == (
        [-2] * 4 + [-1] * 4 + [0] * 4 + [1] * 4 + [2] * 3
    )
    assert [digit_sum(face) for face in (7, 11, 30, 99, 100)] == [17, 2, 13, 18, 20]


def test_turns_go_in_dex_order_and_skip_the_fallen(fight):
    fight("st> /scene add name:Hound traits:DEX 12")
    assert fight("st> /scene next").turn == ("Hound", 1)
    fight("st> /health damage amount:18 who:Thug")
    assert fight("st> /scene next").turn == ("Mara", 2)


@pytest.mark.rule("d100-combat")
def test_a_melee_attack_goes_attack_push_defense_push_damage(fight):
    missed = fight("! next 54\nana> /attack target:Thug")
    assert missed.verdict == "failure"
    assert fight("ana> [Spend 1 WP]").buttons == ["Parry", "Dodge", "No defense", "Resolve now"]
    assert "not yours" in fight.refused("ana> [No defense]")
    hit = fight("! next 31 5\nst> [Dodge]")
    assert (hit.hp_lost, hit.health("Thug")) == (5, "hurt")

    fight("st> /scene next")
    asked = fight("! next 20\nst> /attack target:Mara")
    assert asked.buttons[:2] == ["Parry 50%", "Dodge 30%"]
    assert "ana" in asked.pings
    assert "Only a Storyteller" in fight.refused("ana> [Resolve now]")
    assert fight("! next 34\nana> [Dodge]").buttons == ["Spend 1 WP", "Take the hit", "Resolve now"]
    assert "Mara dodges Thug's attack" in fight("! restart\nana> /willpower push")
    assert "already been used" in fight.refused("ana> [Take the hit]")
    assert hp(fight, "Mara") is None

    failed = fight("! next 40 34\nst> /attack target:Mara\nana> [Dodge]")
    assert "would still beat it" in failed
    assert fight("! next 3\nana> [Take the hit]").hp_lost == 3
    assert "played out" in fight.refused("ana> /willpower push")


def test_an_ambush_is_noticed_with_alertness(fight):
    ambush = fight("! next 21\nst> /scene surprise who:Mara roll:True")
    assert (ambush.percentile, ambush.verdict) == ((21, 20), "failure")
    assert fight("! next 20 1\nst> /attack who:Thug target:Mara").hp_lost == 1


def test_resolve_now_takes_the_best_defense_and_spends_nothing(fight):
    resolved = fight("! next 20 52 4\nst> /attack who:Thug target:Mara\nst> [Resolve now]")
    assert (resolved.percentile, resolved.verdict) == ((52, 50), "failure")
    assert resolved.hp_lost == 4
    assert not resolved.buttons


def test_damage_with_strength_armor_and_criticals(fight):
    fight("ana> /character set traits:STR 17, pistol\nst> /character set who:Thug traits:Armor 4")
    hit = fight("! next 22 3\nana> /attack target:Thug weapon:sword\nst> [No defense]")
    assert (hit.damage_terms, hit.hp_lost) == ({"on 1d8": 3, "STR": 2, "critical": 5}, 6)
    hit = fight("! next 10 2\nana> /attack target:Thug weapon:knife\nst> [No defense]")
    assert (hit.damage_terms, hit.hp_lost) == ({"on 1d4": 2, "STR": 2}, 3)
    shot = fight("! next 39 4\nana> /attack target:Thug weapon:pistol how:aim")
    assert shot.hp_lost == 0
    assert hp(fight, "Thug") == 11
    assert "Try aim" in fight.refused("ana> /attack target:Thug how:backflip")


def test_lethality(fight):
    fight("st> /character set who:Thug traits:Armor 3, HP 99")
    burst = "ana> /attack target:Thug weapon:submachine gun"
    assert fight(f"! next 15 20\n{burst}").hp_lost == 9
    assert fight(f"! next 11 21\n{burst}").hp_lost == 3
    carbine = "ana> /attack target:Thug weapon:carbine 1d12 or Lethality 10%"
    assert fight(f"! next 15 1\n{carbine}").damage_terms == {"on 1d12": 1}
    assert fight(f"! next 15 12\n{carbine} how:burst").damage_terms == {"on the two dice": 3}
    assert "has none" in fight.refused("ana> /attack target:Thug weapon:pistol how:burst")
    fight("st> /character set who:Thug traits:HP 87, Huge")
    assert fight(f"! next 15\n{burst}").hp_lost == 7
    assert fight(f"! next 11\n{burst}").hp_lost == 17
    fight("st> /character set who:Thug traits:Huge 0")
    killed = fight(f"! next 11 20\n{burst}")
    assert (killed.hp_lost, killed.health("Thug")) == (63, "dead")
    assert "63" not in killed.public
    assert "already dead" in fight.refused(burst)
    fight(f"st> /fix number:{killed.number} amount:4")
    assert hp(fight, "Thug") == 59


@pytest.mark.rule("d100-health")
def test_down_at_two_and_a_death_waits_for_the_st(fight):
    assert fight("st> /health damage amount:9 who:Mara").health("Mara") == "badly hurt"
    assert fight("st> /health damage amount:1 who:Mara").health("Mara") == "unconscious"
    assert "unconscious" in fight.refused("ana> /attack target:Thug")
    assert "not yet applied" in fight("! next 20 2\nst> /attack who:Thug target:Mara")
    assert fight("st> [Apply]").health("Mara") == "dead"
    assert "dead" in fight.refused("ana> /health heal amount:3")
    assert fight("st> /health heal amount:3 who:Mara").gauge("Mara", "HP") == (3, 12)


@pytest.mark.setting("d100-health.first-aid")
@pytest.mark.setting("d100-health.hp-a-day")
def test_first_aid_and_rest(agents):
    assert "unhurt" in agents.refused("ana> /health stabilize")
    agents("ana> /health damage amount:9")
    played = agents("! next 14 2\nana> /health stabilize\nana> [Spend 1 WP]")
    assert played.gauge("Mara", "HP") == (5, 12)
    assert "what it can" in agents.refused("ana> /health stabilize")
    assert agents("ana> /health rest length:2").gauge("Mara", "HP") == (7, 12)
    agents("""
        st> /rules set rule:d100-health value:first-aid 1
        st> /rules set rule:d100-health value:hp-a-day 3
        ana> /health damage amount:1
    """)
    assert agents("! next 1\nana> /health stabilize").gauge("Mara", "HP") == (8, 12)
    assert agents("ana> /health rest length:1").gauge("Mara", "HP") == (11, 12)
    assert "/willpower sleep" in agents.refused("ana> /health rest length:8 unit:hours")


def test_an_attack_bought_after_the_turn_has_passed_waits_for_apply(fight):
    fight("! next 21\nana> /attack target:Thug weapon:pistol\nst> /scene next")
    assert "not yet applied" in fight("ana> [Spend 1 WP]")
