"""What a table's own rules can change of the book's procedures, and what they can hang on."""

import pytest

from rules.d20.crits.cards import built_in
from rules.d20.crits.parse_effect import read_effect
from rules.d20.gear.weapons import handling, read_weapon, stock_like
from rules.language.syntax.steps import step

ATTACK = "ana> /attack target:Ogre"
HURT = "st> /health damage who:Exemplar amount:"


def rules(**figures):
    lines = (f'set."{name.replace("_", " ")}" = "{to}"' for name, to in figures.items())
    return "\n".join(['[[rule]]\nname = "Ours"', *lines])


def test_other_dice_and_advantage(fight):
    fight.rules(rules(Check_dice=3, Check_sides=6, Advantage="roll is Stealth"))
    assert fight("! next 2 3 4\nana> /roll pool:Fort").total == 9
    assert fight("! next 2 3 4 4 4 4\nana> /roll pool:Stealth").total == 12
    assert fight("! next 2 3 4\nana> /roll pool:Stealth dis").total == 9
    assert "50.0% to meet DC 11" in fight("ana> /odds pool:Fort DC 11")
    assert "75.0% to meet DC 11" in fight("ana> /odds pool:Stealth DC 11")


def test_the_odds_of_a_critical_hit(fight):
    assert "2.8% for a critical hit" in fight("ana> /odds pool:battleaxe DC 17")
    fight.rules(rules(Threat_range=18, Needs_confirming=0, Automatic_failure="natural <= 11"))
    odds = fight("ana> /odds pool:battleaxe DC 17")
    assert "45.0% to meet" in odds
    assert "15.0% for a critical hit" in odds


def test_defense_rolls_and_what_a_hit_deals(fight):
    fight("ana> /crit style style:dice")
    fight.rules(
        rules(
            Number_to_hit="book - 10 + 1d20",
            Critical_damage="weapon.maximum * Critical multiplier + target.armor",
            Minimum_damage=4,
        )
    )
    assert fight(f"! next 15 14\n{ATTACK}").roll == (21, 22, "failure")
    assert fight(f"! next 1 2 1\n{ATTACK}").damage == {"slashing": 4}
    assert fight(f"! next 10 20 10 1\n{ATTACK}").damage == {"slashing": 31}


def test_a_rule_makes_an_attack_critical(fight):
    fight("ana> /crit style style:dice")
    fight.rules(
        '[[rule]]\nname = "By ten"\non = "rolls"\nif = "margin >= 10"\ndo = "outcome = critical"\n'
        '[[rule]]\nname = "Bursting"\non = "hits"\ndo = "amount = amount + 1d8"\n'
        'if = "weapon.rolled = weapon.maximum and not outcome is critical"'
    )
    assert fight(f"! next 15 8\n{ATTACK} modifier:5").damage == {"slashing": 24}
    assert fight(f"! next 15 8 3\n{ATTACK}").damage == {"slashing": 11}


def test_rates_of_healing_and_who_dies(fight, hp):
    fight("ana> /character set traits:Con 14, Level 2")
    fight.rules(
        rules(Night_healing="book + Con mod", Hours_of_sleep=6, Dead="book or is npc and HP <= 0")
    )
    fight(f"{HURT}12\nana> /health rest length:6 unit:hours")
    assert hp("Exemplar") == 12
    assert fight("st> /health damage who:Ogre amount:200").health("Ogre") == "dead"


def test_events_come_from_every_path(fight):
    events = ("becomes dying", "becomes stable", "recovers from unconscious", "heals", "drops")
    fight.rules(
        "".join(f'[[rule]]\nname = "On {e}"\non = "{e}"\ndo = "say Saw {e}."\n' for e in events)
        + '[[rule]]\nname = "Sap"\ndo = "lose 30 HP"\n'
        + '[[rule]]\nname = "Shuffle"\non = "round start"\ndo = "roll initiative"\n'
    )
    assert "Saw becomes dying" in fight(f"{HURT}21")
    assert "Saw becomes stable" in fight(
        "! next 15\nst> /health stabilize who:Ogre target:Exemplar"
    )
    assert "Saw recovers from" in fight("st> /health heal who:Exemplar amount:5")
    assert fight("st> /scene next\n! next 2 19\nst> /scene next").turn == ("Ogre", 2)
    assert "Saw heals" in fight("ana> /health rest length:1")
    fight("ana> /character set traits:Con 30")
    assert "Saw drops" in fight("ana> /power use name:Sap")


def test_a_condition_of_ones_own_implies_the_books(fight):
    fight.rules('[[rule]]\nname = "Bound"\ncondition = "bound"\nimplies = "helpless"')
    fight("st> /scene effect who:Exemplar name:Bound")
    assert fight("! next 1\nst> /attack who:Ogre target:Exemplar").dc == 6


@pytest.mark.rule("d20-an-ability-at-nothing")
def test_an_ability_at_nothing(fight):
    fight.rules(
        '[[rule]]\nname = "Wither"\ndo = "take 10 Strength"\n'
        '[[rule]]\nname = "Rot"\ndo = "take 10 Constitution"'
    )
    assert fight("ana> /power use name:Wither").health("Exemplar") == "unconscious"
    assert fight("st> /power use who:Exemplar name:Rot force:true").health("Exemplar") == "dead"


def test_a_magic_weapon_keeps_the_better_enhancement(fight):
    oil = "+3 enhancement attack, +3 enhancement Damage"
    fight(f"st> /scene effect who:Exemplar name:Oil modifier:{oil}")
    played = fight(f"! next 15 4\n{ATTACK} weapon:+1 mace +5 1d8+1")
    assert played.total == 22
    assert played.damage == {"bludgeoning": 7}


def test_skills_with_fields(table):
    traits = "Int 14, Craft (traps) +9, Profession (ship captain) +6"
    made = table(f"ana> /character create name:Tink traits:{traits}")
    assert "custom trait" not in made
    table("st> /scene effect who:Tink name:Drunk modifier:-1 skill")
    table("ana> /character set traits:Craft (traps) +8")
    for pool, skill, total in [
        ("Profession", "Profession Ship", 15),
        ("Profession (ship captain)", "Profession Ship", 15),
        ("Craft (traps)", "Craft Traps", 17),
        ("Craft (alchemy)", "Craft Alchemy", 11),
    ]:
        rolled = table(f"! next 10\nana> /roll pool:{pool}")
        assert (rolled.total, skill in rolled) == (total, True)
    assert "Did you mean" in table.refused("ana> /roll pool:Craft (trapz)")
    table("ana> /character set traits:Craft (bows) 3")
    assert "Craft Traps and Craft Bows" in table.refused("ana> /roll pool:Craft")


def test_a_list_of_feats(table):
    feats = "Feats: Dodge, Weapon Focus (greataxe), Iron Will, Power Attack"
    made = table(
        f"ana> /character create name:Brann traits:level 5 barbarian, {feats}, AC 15, BAB 5"
    )
    assert all(part in made for part in ("Dodge, Iron Will", "Power Attack"))
    assert (made.rating("Brann", "AC"), made.left("Brann", "Rage left")) == (15, 12)
    table("ben> /character create name:Orc traits:AC 30")
    assert table("! next 2\nana> /attack target:Orc weapon:greataxe").total == 8


def test_every_card_is_steps_that_read_back():
    for entry in (entry for card in built_in() for entry in card.values()):
        for clause in read_effect(entry.effect).riders:
            assert step(str(step(clause.step))) == step(clause.step)


def test_no_slashing_card_is_blank_against_undead(table, hp):
    table("""
        st> /crit style style:deck
        st> /character create name:Husk npc:true traits:HP 9000, undead
    """)
    before = 9000
    for _ in range(52):
        played = table(
            "st> /crit hit damage:1d8+3 multiplier:2 type:slashing target:Husk confirm:99"
        )
        left = hp("Husk")
        assert "No effect" not in played
        assert (
            before - left > 11 or "Husk is" in played or "Husk gets" in played or "makes" in played
        )
        before = left


@pytest.mark.parametrize(
    ("name", "figures", "handled"),
    [
        ("elven curve blade", "1d10 18-20 slashing two-handed", ["graceful"]),
        ("mwk spiked heavy shield", "1d6 piercing", []),
        ("gnome hooked hammer", "1d8 ×3 bludgeoning two-handed", ["double"]),
        ("halfling sling staff", "1d8 ×3 bludgeoning thrown", []),
        ("punching dagger", "1d4 ×3 piercing", ["light"]),
        ("ranseur", "2d4 ×3 piercing two-handed", ["reach", "disarming"]),
    ],
)
def test_core_weapons(name, figures, handled):
    assert stock_like(name)
    assert (read_weapon(name).figures, handling(read_weapon(name))) == (figures, handled)
