import pytest

from bot.practice.demo.emoji import MARKUP
from rules.combat.blows import Blow

ATTACK = "ana> /attack target:Ogre"


@pytest.mark.rule("d20-attacks")
def test_hit_threaten_and_confirm(fight):
    fight("ana> /crit style style:dice")
    assert fight(f"! next 9\n{ATTACK}").roll == (16, 17, "failure")
    hit = fight(f"! next 10 5\n{ATTACK}")
    assert hit.damage == {"slashing": 5}
    assert "AC" not in hit.public
    assert fight(f"! next 1\n{ATTACK} modifier:50").roll == (58, 17, "botch")
    unconfirmed = fight(f"! next 20 19 5\n{ATTACK} modifier:-50")
    assert unconfirmed.verdicts == ["exceptional", "failure"]
    assert unconfirmed.damage == {"slashing": 5}
    assert fight(f"! next 20 1 5\n{ATTACK} modifier:50").verdicts == ["exceptional", "botch"]
    assert fight(f"! next 20 20 5\n{ATTACK} modifier:-50").damage == {"slashing": 18}
    assert fight(f"! next 19 5\n{ATTACK}").verdicts == ["success"]
    assert fight(f"! next 19 17 5\n{ATTACK} weapon:longsword").damage == {"slashing": 13}
    assert fight(f"! next 19\n{ATTACK} weapon:longsword modifier:-5").verdicts == ["failure"]


def test_tactics(fight):
    fight("st> /character set who:Ogre traits:Touch 8, Flat-footed 15, Immune critical hits")
    played = fight(f"! next 8 4 3\n{ATTACK} how:flank, damage +2, +1d6 fire")
    assert played.damage == {"slashing": 9}
    assert fight(f"! next 2 4\n{ATTACK} how:touch").roll == (9, 8, "success")
    assert fight(f"! next 8 4\n{ATTACK} how:flat-footed").roll == (15, 15, "success")
    assert not fight(f"! next 15 20\n{ATTACK} how:concealment").facts(Blow)
    assert fight(f"! next 14 4\n{ATTACK} how:nonlethal").nonlethal("Ogre") == 4
    assert "no vitals" in fight(f"! next 20 4\n{ATTACK}")
    fight(f"! next 2\n{ATTACK} how:charge")
    assert fight("! next 2\nst> /attack who:Ogre target:Exemplar").dc == 13
    assert "no sneak attack" in fight.refused(f"{ATTACK} how:sneak")
    assert "has 1 attack" in fight.refused(f"{ATTACK} how:second")
    assert "flanking" in fight.refused(f"{ATTACK} how:flnking")


def test_a_full_attack_stops_when_the_target_falls(fight):
    fight("""
        ana> /gear add item:flail +11/+6/+1 1d8+2
        st> /character set who:Ogre traits:HP 9
    """)
    played = fight(f"! next 5 11 8\n{ATTACK} weapon:flail how:full")
    assert played.verdicts == ["failure", "success"]
    assert (played.damage, played.health("Ogre")) == ({"bludgeoning": 10}, "dying")


def test_reduction_and_resistance(fight):
    fight("st> /character set who:Ogre traits:DR 5/magic and slashing, Resist fire 2")
    played = fight(f"! next 15 3 6\n{ATTACK} how:1d6 fire")
    assert played.damage_terms == {"on 1d8": 3, "on 1d6 fire": 6}
    assert played.damage == {"slashing": 4}
    assert fight(f"! next 18 3\n{ATTACK} weapon:+1 longsword").damage == {"slashing": 4}
    assert fight(f"! next 18 3\n{ATTACK} weapon:+1 mace").damage == {"bludgeoning": 0}
    assert fight("st> /health damage who:Ogre amount:3 type:piercing").damage == {"piercing": 3}


def test_a_secret_effect_on_armor_class_is_not_named(fight):
    fight("st> /scene effect name:Hex who:Exemplar modifier:-2 AC secret:true")
    hit = fight("! next 10\nst> /attack target:Exemplar who:Ogre").public
    assert "Against AC 13" in hit
    assert "Hex" not in hit


def test_an_attacks_die_is_a_picture_unless_it_is_an_npcs(fight):
    fight.practice.bot.runner.emoji.update(MARKUP)
    assert "<:d20_3:" in fight("! next 3\nana> /attack target:Ogre").public
    assert "<:" not in fight("! next 3\nst> /attack who:Ogre target:Exemplar").public
