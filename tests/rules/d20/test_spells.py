"""`/cast`. Each line of `spells.txt` is a spell, and what it changes when every save fails."""

from pathlib import Path

import pytest

from rules.catalog import catalog
from rules.characters.pools import left
from rules.characters.traits import stat
from rules.combat.blows import Blow
from rules.d20.checks import Check
from rules.engine.character import Character
from rules.engine.tags import Tags
from rules.language.data_rule import DataRule
from rules.model.effects import effects_on

LINES = Path(__file__).with_name("spells.txt").read_text("utf-8").splitlines()
CASTS = [[part.strip() for part in line.split("|")] for line in LINES if not line.startswith("#")]
TRAITS = ("AC", "Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
TRAITS += ("Speed", "Temp HP", "Damage", "Concealment", "Bonus attacks")
ROLLS = {"attack": ["attack"], "save": ["save"], "fear": ["save", "fear"]}
ROLLS |= {"Stealth": ["skill", "stealth"]}


def _covered():
    """The spells that are cast below, and the conditions whose modifiers their lines show."""
    shown = {word for *_, changes in CASTS for word in changes.split(", ")}
    for rule in catalog().values():
        for data in (thing for thing in rule.vocabulary if isinstance(thing, DataRule)):
            is_cast = rule.group == "Spells" and rule.name in (cast[0] for cast in CASTS)
            is_shown = rule.group == "Spell effects" and shown & {*data.definition.condition}
            if is_cast or (is_shown and not data.is_activated):
                yield rule.id


COVERS = list(_covered())


@pytest.fixture
def duel(play):
    play("""
        st> /table setup rules:d20
        ana> /character create name:Ezra traits:Caster level 9, BAB +4, Int 18, HP 60, AC 10, Speed 30, Alignment: evil
        st> /scene start
        st> /scene join who:Ezra initiative:20
        st> /scene add name:Ogre traits:HP 200, AC 10, HD 2, Speed 30, Alignment: evil, club +5 1d4 initiative:5
    """)  # noqa: E501
    return play


def figures(play, name):
    table, other = play.table(), {"Ezra": "Ogre", "Ogre": "Ezra"}[name]
    who, foe = (table.get(Character, play.character(each).id) for each in (name, other))
    found = {"HP": left(table, who, "HP")}
    found |= {t: stat(table, who, t, Tags(["attack"] * (t == "Damage")), foe).total for t in TRAITS}
    found |= {
        k: Check(table, who, foe, Tags(tags)).built().bonus.total for k, tags in ROLLS.items()
    }
    return found, conditions(play, name)


def changes(play, name, before):
    after, effects = figures(play, name)
    moved = [f"{key} {after[key] - was:+}" for key, was in before.items() if after[key] != was]
    return ", ".join([*effects, *moved])


def cast(play, spell, options, faces=""):
    played = play(f"! next {faces} {'1 ' * 40}\nana> /cast spell:{spell} {options}")
    play.practice.chance.queue.clear()
    return played


@pytest.mark.parametrize("half", [0, 1])
def test_every_spell(duel, half):
    before = {name: figures(duel, name)[0] for name in ("Ezra", "Ogre")}
    wrong = []
    for spell, whom, faces, expected in CASTS[half::2]:
        cast(duel, spell, "targets:Ogre" * (whom == "Ogre"), faces)
        found = changes(duel, whom, before[whom]) or "nothing"
        wrong += [f"{spell} | {whom} | {faces} | {found}"] * (found != expected)
        assert "Undone" in duel("st> /undo")
    assert not wrong, "\n".join(wrong)


@pytest.mark.rule("d20-casting")
def test_a_fireball_is_one_action_with_a_slot_a_dc_and_a_save_each(duel):
    duel("""
        ana> /character set traits:Third level slots 1
        st> /scene add name:Imp traits:HP 40, Ref +10, Resist fire 5 initiative:1
    """)
    # DC 17: ten, the spell's level and Intelligence.
    cast(duel, "Fireball", "targets:Ogre, Imp", "2 2 2 2 2 2 2 2 2 16 7")
    assert (duel.left("Ogre", "HP"), duel.left("Imp", "HP")) == (182, 36)
    assert "Third level slots 0/1" in duel.refused("ana> /cast spell:Fireball targets:Ogre")
    duel("st> /undo")
    assert (duel.left("Ogre", "HP"), duel.left("Ezra", "Third level slots")) == (200, 1)
    cast(duel, "Haste", "")
    duel("ana> /health rest length:8 unit:hours")
    assert duel.left("Ezra", "Third level slots") == 1


@pytest.mark.rule("d20-spell-resistance", "d20-spell-penetration")
def test_spell_resistance(duel):
    duel("st> /character set who:Ogre traits:SR 20")
    stopped = cast(duel, "Magic missile", "targets:Ogre", "10")
    assert duel.left("Ogre", "HP") == 200
    assert "20" not in stopped.public.replace("d20", "")
    duel("ana> /character set traits:Spell Penetration 1")
    cast(duel, "Magic missile", "targets:Ogre", "9")
    assert duel.left("Ogre", "HP") == 190


@pytest.mark.rule("d20-evasion", "d20-improved-evasion")
def test_evasion(duel):
    duel("st> /character set who:Ogre traits:Evasion 1")
    cast(duel, "Burning hands", "targets:Ogre", "2 2 2 2 2 20")
    assert duel.left("Ogre", "HP") == 200
    duel("st> /character set who:Ogre traits:Evasion 0, Improved Evasion 1")
    cast(duel, "Burning hands", "targets:Ogre", "2 2 2 2 2 1")
    assert duel.left("Ogre", "HP") == 195


def test_cures_and_what_is_offered(duel):
    duel("ana> /character set traits:Cleric 5, HP 10/60, First level slots 2")
    cast(duel, "Cure light wounds", "", "4")
    assert (duel.left("Ezra", "HP"), duel.left("Ezra", "First level slots")) == (19, 1)
    listed = duel("ana> /power list").text
    assert "Bless" in listed
    assert "Fireball" not in listed
    duel('ana> /character set traits:Spells: "fireball, bless"')
    assert duel("ana> ?/cast spell:").choices[:2] == ["Bless", "Fireball"]


def test_the_spells_that_change_nothing_on_a_whole_and_living_creature(duel):
    assert "for 90 minutes" in cast(duel, "Light", "").public
    assert "within 60 feet" in cast(duel, "Detect magic", "").public
    cast(duel, "Chill touch", "targets:Ogre")
    cast(duel, "Hold person", "targets:Ogre")
    cast(duel, "Lesser restoration", "targets:Ogre amount:1")
    cast(duel, "Remove paralysis", "targets:Ogre")
    assert not conditions(duel)
    duel("st> /scene add name:Bones traits:undead, HP 9, AC 10 initiative:1")
    cast(duel, "Disrupt undead", "targets:Bones", "19 5")
    assert duel.left("Bones", "HP") == 4


@pytest.mark.rule("d20-opposed-by-prayer")
def test_a_prayer_reaches_foes_too(duel):
    cast(duel, "Prayer", "")
    assert figures(duel, "Ogre")[0]["attack"] == -1


def conditions(play, name="Ogre"):
    effects = effects_on(play.table(), play.character(name))
    return [(effect.conditions or [effect.name])[0].lower() for effect in effects]


@pytest.mark.rule("d20-breaking-the-hold", "d20-blinking-it-out", "d20-corroding")
def test_what_goes_on_in_the_targets_turn(duel):
    for spell, faces in (("Hold person", ""), ("Glitterdust", ""), ("Acid arrow", "19")):
        cast(duel, spell, "targets:Ogre", faces)
    duel("! next 1 1 20 20\nst> /scene next")
    assert (conditions(duel), duel.left("Ogre", "HP")) == (["corroding"], 196)


@pytest.mark.rule("d20-woken", "d20-overwhelmed", "d20-colors-fade", "d20-seeing-colors")
def test_what_follows_when_an_effect_ends(duel):
    cast(duel, "Sleep", "targets:Ogre")
    duel("st> /health damage who:Ogre amount:1")
    assert not conditions(duel)
    cast(duel, "Color spray", "targets:Ogre")
    duel("st> /scene effect who:Ogre name:unconscious remove:true")
    assert conditions(duel) == ["blinded", "seeing colors"]
    assert "Ogre (stunned)" in duel("st> /scene next").public
    duel("st> /scene effect who:Ogre name:blinded remove:true")
    assert conditions(duel) == ["stunned"]


@pytest.mark.rule("d20-another-ray", "d20-roll-the-sphere", "d20-another-bolt", "d20-drained-life")
def test_spells_that_go_on(duel):
    for spell in ("Scorching ray", "Flaming sphere", "Call lightning"):
        cast(duel, spell, "targets:Ogre")
    was = duel.left("Ogre", "HP")
    for name, faces in (("Another ray", "19 1"), ("Roll the sphere", ""), ("Another bolt", "")):
        duel(f"! next {faces} 1 1 1 1\nana> /power use name:{name} target:Ogre")
        duel.practice.chance.queue.clear()
    assert was - duel.left("Ogre", "HP") == 4 + 3 + 3
    cast(duel, "Vampiric touch", "targets:Ogre", "19")
    assert duel.rating("Ezra", "Temp HP") == 4


@pytest.mark.rule("d20-guidance-spent", "d20-vanished")
def test_spells_that_are_used_up(duel):
    cast(duel, "Guidance", "")
    cast(duel, "Invisibility", "")
    duel("! next 1\nana> /attack target:Ogre weapon:dagger")
    assert not conditions(duel, "Ezra")


def test_magic_missiles_are_shared_between_targets(duel):
    duel("st> /scene add name:Imp traits:HP 40 initiative:1")
    cast(duel, "Magic missile", "targets:Ogre, Imp")
    assert (duel.left("Ogre", "HP"), duel.left("Imp", "HP")) == (194, 36)


def test_a_spell_for_humanoids_passes_other_creatures_by(duel):
    for monster in ("Wolf", "Harpy", "Goblin"):
        duel(f"st> /scene add name:{monster} initiative:1")
    cast(duel, "Hold person", "targets:Wolf, Harpy, Goblin")
    held = [name for name in ("Wolf", "Harpy", "Goblin") if conditions(duel, name)]
    assert held == ["Goblin"]


def test_class_levels_give_the_caster_level_and_ability(duel):
    made = duel("ben> /character create name:Sel traits:Sorcerer 3, Fighter 2, Int 18, Cha 14")
    assert "custom" not in made.text
    assert "Burning hands" in duel("ben> /power list").text
    burned = duel("! next 1 1 1 2\nben> /cast spell:Burning hands targets:Ogre")
    assert (burned.dc, burned.fact(Blow).damage.total) == (13, 1 + 1 + 1)


def test_the_cleric_commands_pay_a_slot_too(duel):
    duel("ana> /character set traits:Cleric 5, Second level slots 1\nana> /cleric cure level:2")
    assert "Second level slots 0/1" in duel.refused("ana> /cleric cure level:2")


@pytest.mark.parametrize(("edition", "check"), [("pathfinder", 14), ("3.5", 13)])
def test_one_point_of_ability_damage_costs_nothing_in_pathfinder(duel, edition, check):
    duel(f"""
        st> /rules set rule:d20-hit-points value:{edition}
        st> /character set who:Ogre traits:Str 18
    """)
    cast(duel, "Chill touch", "targets:Ogre")
    assert duel("! next 10\nst> /roll pool:Strength who:Ogre").total == check


@pytest.mark.rule("d20-endurance-comes", "d20-endurance-goes")
def test_bears_endurance_lends_hit_points_to_the_wounded(duel):
    duel("ana> /character set traits:Level 5, HP 20/60")
    cast(duel, "Bear's endurance", "")
    assert duel.left("Ezra", "HP") == 30
    duel("st> /scene end\nst> [Confirm]")
    assert (duel.left("Ezra", "HP"), duel.rating("Ezra", "HP")) == (20, 60)


@pytest.mark.rule("d20-proof-against-the-bodiless")
def test_mage_armor_stops_a_shadows_touch(duel):
    cast(duel, "Mage armor", "")
    duel("st> /scene add name:Shadow initiative:1")
    assert duel("! next 2\nst> /attack who:Shadow target:Ezra").dc == 14


def test_a_third_edition_web_entangles_those_who_save_too(duel):
    duel("st> /rules set rule:d20-hit-points value:3.5")
    cast(duel, "Web", "targets:Ogre", "20")
    assert conditions(duel) == ["entangled"]


def test_offers_for_the_targets_of_one_spell_are_one_dm(duel, tmp_path):
    (path := tmp_path / "rules.toml").write_text(
        '[[rule]]\nname = "Flinch"\nafter = "takes damage"\noffer = "Flinch"\ndo = "become prone"'
    )
    duel(f"st> /rules import file:{path}")
    duel("st> /scene add name:Imp count:4 traits:HP 40 initiative:1")
    played = cast(duel, "Fireball", "targets:Imp 1, Imp 2, Imp 3, Imp 4")
    assert repr(played).count("  @st") == 1
    for imp in ("Imp 3", "Imp 1"):
        assert "prone" in duel(f"st@dm> [Flinch ({imp})]").effects(imp)


def test_lesser_restoration_finds_the_damaged_ability(duel):
    duel("st> /character set who:Ogre traits:touch +9 (1d6 Wis damage and 1d6 Cha damage)")
    duel("! next 15 1 3\nst> /attack who:Ogre target:Ezra weapon:touch")
    cast(duel, "Lesser restoration", "", "4")
    assert (duel.rating("Ezra", "Wisdom"), duel.rating("Ezra", "Charisma")) == (10, 7)


def test_a_whole_spellbook_is_kept_and_a_longer_one_is_named(play):
    book = ", ".join(f"Unheard of {a}{b}" for a in "abcdefgh" for b in "abcdefgh")
    play("st> /table setup rules:d20")
    traits = f'Wizard 10, Spells: "{book}, Web"'
    assert "cut short" not in play(f"ana> /character create name:Ivy traits:{traits}")
    assert "Web…" in play("ana> /play").options
    for label in ("Spells", "Immune"):
        longer = play(f'ana> /character set traits:{label}: "{book}, {book}, {book}"')
        assert f"{label} is cut short: a note holds 2,000 letters" in longer


def test_an_effect_goes_by_its_spells_name_and_by_rounds(duel):
    hasted = cast(duel, "Haste", "targets:Ezra, Ogre").public.replace("**", "")
    assert "Ezra and Ogre are under Haste for 9 rounds." in hasted
    assert "Haste (9 rounds)" in duel("ana> /play").text
    assert "+ Haste 1" in duel("ana> /roll pool:Ref").text
    duel("st> /scene effect who:Ezra name:Haste remove:true")
    assert not conditions(duel, "Ezra")


def test_a_save_takes_one_line_and_its_damage_another(duel):
    lines = cast(duel, "Burning hands", "targets:Ogre").public.replace("**", "").splitlines()
    assert lines[2:4] == ["Ogre: Failure, Ref 1 against DC 15", "Ezra hits Ogre for 5 fire: hurt"]


def test_a_status_adds_up_ability_damage_and_a_roll_shows_its_flat_part(duel):
    for _ in range(2):
        cast(duel, "Chill touch", "targets:Ogre")
    assert "Strength damage (−2 Strength)" in duel("st> /scene show").text
    assert "(1, 1, 1, 1, 1) + 5 → 10" in cast(duel, "Magic missile", "targets:Ogre").public


@pytest.mark.rule("d20-stabilize")
def test_stabilize_holds_until_the_next_wound_or_healing(duel):
    duel("st> /health damage who:Ogre amount:203")
    assert "Stabilize" in duel("ana> ?/cast spell:stab").choices
    cast(duel, "Stabilize", "targets:Ogre")
    duel("st> /scene next")
    assert (duel.left("Ogre", "HP"), conditions(duel)) == (-3, ["stable"])
    duel("st> /health heal who:Ogre amount:9")
    assert not conditions(duel)
