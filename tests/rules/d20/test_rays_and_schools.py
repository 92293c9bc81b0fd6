"""A spell's attack roll, and the schools and descriptors that house rules go by."""

import pytest

from rules.catalog import catalog
from rules.language.data_rule import DataRule

SCHOOLS = {"abjuration", "conjuration", "divination", "enchantment", "evocation", "illusion"}
SCHOOLS |= {"necromancy", "transmutation"}


@pytest.fixture
def duel(play):
    play("""
        st> /table setup rules:d20
        ana> /character create name:Ezra traits:Caster level 3, BAB +4, Int 18, Wis 14, HP 60
        st> /scene start
        st> /scene join who:Ezra initiative:20
        st> /scene add name:Ogre traits:HP 200, AC 18, Touch AC 12, Flat-footed AC 16 initiative:5
    """)
    return play


def lost(play, spell, faces, targets="Ogre"):
    """What a spell takes off the Ogre. It must roll all of these dice, and no others."""
    before = play.left("Ogre", "HP")
    play(f"! next {faces} 1\nana> /cast spell:{spell} targets:{targets}")
    assert list(play.practice.chance.queue) == [1]
    play.practice.chance.queue.clear()
    return before - play.left("Ogre", "HP")


@pytest.mark.parametrize(
    ("spell", "faces", "damage"),
    [
        ("Scorching ray", "20 8 1 2 3 4 5 6 1 2", 24),
        ("Scorching ray", "20 7 1 2 3 4", 10),
        ("Scorching ray", "19 1 2 3 4", 10),
        ("Shocking grasp", "20 8 1 1 1 2 2 2", 9),
        ("Acid arrow", "20 20 1 2 3 4", 10),
    ],
)
def test_a_twenty_threatens_and_a_critical_hit_rolls_twice(duel, spell, faces, damage):
    assert lost(duel, spell, faces) == damage


def test_no_threat_without_vitals_or_damage(duel):
    duel.rules("""
        [[rule]]
        name = "Dazing ray"
        counts_as = "spell"
        roll = "{Ranged touch} ranged"
        dc = "target.touch defense"
        on_success = "target becomes dazed for 1 turn"
    """)
    assert lost(duel, "Dazing ray", "20") == 0
    duel("st> /character set who:Ogre traits:Immune critical hits")
    assert lost(duel, "Ray of frost", "20 3") == 3


def test_a_tables_own_rays_and_critical_hits(duel):
    duel.rules("""
        [[rule]]
        name = "Keen rays"
        tags = "ray"
        set."Threat range" = 19
        set."Needs confirming" = 0

        [[rule]]
        name = "Lance"
        counts_as = ["spell", "ray"]
        roll = "{Ranged touch} ranged"
        dc = "target.Touch defense"
        on_success = "target takes 1d6 + 1 fire"
        on_exceptional = "target takes 7 fire"
    """)
    assert lost(duel, "Ray of frost", "19 3 2") == 5
    assert lost(duel, "Acid splash", "19 3") == 3
    assert lost(duel, "Lance", "19") == 7
    assert "Lance on Ogre: critical hit" in duel.log[-1]


def test_a_ray_meets_what_any_attack_does(duel):
    assert lost(duel, "Ray of frost", "7") == 0
    duel("st> /scene effect name:Flat-footed who:Ogre")
    assert lost(duel, "Ray of frost", "6 3") == 3
    duel("ana> /cast spell:Blur targets:Ogre")
    assert lost(duel, "Ray of frost", "15 20") == 0
    assert lost(duel, "Ray of frost", "15 21 3") == 3


def test_each_target_takes_a_roll_of_its_own(duel):
    duel("st> /scene add name:Rat traits:HP 9, AC 5 initiative:1")
    assert lost(duel, "Ray of frost", "3 3 3", "Rat, Ogre") == 0
    assert duel.left("Rat", "HP") == 6


def test_every_spell_has_one_school():
    every = (thing for rule in catalog().values() for thing in rule.vocabulary)
    spells = [one for one in every if isinstance(one, DataRule)]
    spells = [one.definition for one in spells if "spell" in one.definition.counts_as]
    assert len(spells) > 80
    assert not [one.name for one in spells if len(SCHOOLS.intersection(one.counts_as)) != 1]


@pytest.mark.parametrize(
    ("tag", "spell", "dc"),
    [
        ("evocation", "Fireball", 18),
        ("fire", "Fireball", 18),
        ("fire", "Lightning bolt", 17),
        ("compulsion", "Command", 16),
        ("compulsion", "Charm person", 15),
    ],
)
def test_a_house_rule_goes_by_school_or_descriptor(duel, tag, spell, dc):
    duel.rules(f'[[rule]]\nname = "Specialist"\ntags = "{tag}"\nadd."Spell DC" = 1')
    assert f"against DC {dc}" in duel(f"ana> /cast spell:{spell} targets:Ogre")


def test_it_reaches_spells_with_no_save_and_inflict(duel):
    duel.rules('[[rule]]\nname = "Gifted"\ntags = "force"\nadd."Casting level" = 2')
    assert lost(duel, "Magic missile", "1 1 1") == 6
    duel("ana> /character set traits:Cleric 3, Spell Focus (necromancy)")
    # DC 14: ten, the spell's level, Wisdom and the feat.
    assert lost(duel, "Inflict light wounds", "5 13") == 8
    assert lost(duel, "Inflict light wounds", "5 14") == 4


def test_only_the_fiery_half_of_a_fire_spell_is_fire(duel):
    duel.rules('[[rule]]\nname = "Tinder"\nif = "damage is fire"\ntaken = 10')
    assert lost(duel, "Flame strike", "1 1 1 1") == 13


@pytest.mark.parametrize(
    ("spell", "ends"), [("Acid splash", True), ("Fireball", True), ("Web", True), ("Bless", False)]
)
def test_a_hostile_spell_ends_invisibility_once_it_is_cast(duel, spell, ends):
    duel("ana> /cast spell:Invisibility")
    cast = duel(f"ana> /cast spell:{spell} targets:Ogre")
    assert ("Ezra is no longer invisible" in cast.public) == ends
    assert ("+ invisible 2" in cast.public) == (spell == "Acid splash")


@pytest.mark.parametrize(
    ("faces", "damage", "effects"),
    [("15 3", 5, {"shaken"}), ("20 15 3 2", 7, {"shaken", "prone"}), ("2", 0, {"dazzled"})],
)
def test_a_ray_is_an_attack_to_house_rules(duel, faces, damage, effects):
    duel.rules("""
        [[rule]]
        name = "Hard hits"
        on = "hits"
        do = ["amount = amount + 2", "target becomes shaken"]

        [[rule]]
        name = "Knockdown"
        after = "crits"
        do = "target becomes prone"

        [[rule]]
        name = "Near miss"
        after = "is missed"
        do = "become dazzled"
    """)
    assert lost(duel, "Ray of frost", faces) == damage
    assert set(duel.effects("Ogre")) == effects


def test_a_ray_that_deals_no_damage_still_hits(duel):
    duel.rules("""
        [[rule]]
        name = "Dazing ray"
        counts_as = "spell"
        roll = "{Ranged touch} ranged"
        dc = "target.touch defense"
        on_success = "target becomes dazed"

        [[rule]]
        name = "Rattled"
        after = "is hit"
        do = "become shaken"
    """)
    assert lost(duel, "Dazing ray", "15") == 0
    assert set(duel.effects("Ogre")) == {"dazed", "shaken"}


@pytest.mark.parametrize(
    ("faces", "word"),
    [("1", "miss"), ("2", "miss"), ("19 1", "hit"), ("20 19 1 1", "critical hit")],
)
def test_an_npcs_ray_hits_or_misses(duel, faces, word):
    seen = duel(f"! next {faces}\nst> /cast spell:Ray of frost who:Ogre targets:Ezra").public
    assert f"on Ezra: {word}\n" in seen
    assert f"Ogre: {word}\n" in seen


@pytest.mark.parametrize("spell", ["Ray of frost", "Inflict light wounds"])
def test_a_missing_target_is_asked_for_by_the_commands_own_option(duel, spell):
    assert "the targets option" in duel.refused(f"ana> /cast spell:{spell}")
    assert "the target option" in duel.refused(f"ana> /power use name:{spell}")
