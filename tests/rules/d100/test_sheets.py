import pytest

from rules.d100.combat.inventory import INVENTORY, Gear
from rules.d100.combat.weapons import Weapon

STAT_BLOCK = (
    "STR 25 CON 24 DEX 8 INT 3 POW 11 HP 25 WP 11 ARMOR: 4 points of hide. HUGE: it fills the "
    "tunnel. SKILLS: Alertness 60%, Foreign Language (Old Norse) 30%, Foreign Language (Latin) "
    "20%. ATTACKS: Bite 45%, damage 2D6, Armor Piercing 3. Trample 30%, Lethality 15%. "
    "SAN LOSS: 1/1D8."
)


@pytest.mark.rule("d100-traits")
def test_figures_derive_from_stats(play):
    made = play("""
        st> /table setup rules:d100
        ana> /character create name:Mara traits:Strength 12, con=11, DEX 14, POW 13, Search 50%
    """)
    assert (made.gauge("Mara", "HP"), made.gauge("Mara", "WP")) == ((12, 12), (13, 13))
    for trait, rating in {"SAN": 65, "Breaking Point": 52, "Search": 50}.items():
        assert made.rating("Mara", trait) == rating
    for skill, base in [("Unarmed Combat", 40), ("Dodge", 30), ("Swim", 20), ("HUMINT", 10)]:
        assert skill not in made
        assert play(f"ana> /roll pool:{skill}").percent == base
    assert "Surgery" not in made
    play("ana> /character set traits:Dog Handling 45")
    assert "Skills Search 50%, Dog Handling 45%" in play("ana> /character show")
    assert play("st> /scene start\nana> /scene join").initiative("Mara") == 14


def test_a_written_mind_stops_following_pow(agents):
    agents("ana> /character set traits:BP 30, SAN 45, WP 3")
    changed = agents("ana> /character set traits:POW 14")
    assert [changed.rating("Mara", name) for name in ("SAN", "Breaking Point")] == [45, 30]
    assert changed.gauge("Mara", "WP") == (3, 14)
    assert "0 to 99" in agents.refused("ana> /character set traits:SAN 100")


def test_a_stat_block_pasted_into_one_line(agents):
    made = agents(f"st> /character create name:Beast npc:True traits:{STAT_BLOCK}")
    assert made.gauge("Beast", "HP") == (25, 25)
    wanted = {"Armor": 4, "Huge": 1, "Alertness": 60}
    wanted |= {"Foreign Language (Old Norse)": 30, "Foreign Language (Latin)": 20}
    assert wanted.items() <= made.character("Beast").traits.items()
    bite, trample = made.stored(Gear, "Beast").weapons
    assert (bite.name, bite.rating, bite.damage, bite.piercing) == ("Bite", 45, "2d6", 3)
    assert (trample.name, trample.rating, trample.lethality) == ("Trample", 30, 15)
    assert "1/1D8" in made
    assert agents("st> /roll pool:latin who:Beast secret:me").dc == 20
    assert "could be" in agents.refused("st> /roll pool:foreign language who:Beast")


def test_a_stat_block_in_a_file_and_its_export(agents, tmp_path):
    block = STAT_BLOCK.replace(". ", ".\n").replace(" HP", "\nHP").replace(" ARMOR", "\nARMOR")
    (tmp_path / "beast.txt").write_text(f"Beast\n{block}\nBONDS: Its young 9\n")
    agents(f"ben> /character import file:{tmp_path / 'beast.txt'}")
    before = agents("ben> /character show").text
    assert "Bite (45%, 2d6, AP 3)" in before
    assert agents.bonds("Beast") == {"Its young": 9}
    exported = agents("ben> /character export").messages[0].files[0]
    agents("ben> /character delete who:Beast\nben> [Delete]")
    agents(f"ben> /character import file:{exported}")
    assert agents("ben> /character show").text == before


def test_bonds_and_other_lists(agents):
    changed = agents("ana> /character set traits:Bond: Dr. Lake (mentor) 8, Bond Joe 0, Swim 40")
    assert changed.bonds("Mara") == {"Anna": 12, "Dr. Lake (mentor)": 8}
    assert changed.change("Mara", "Swim") == (20, 40)
    agents("ana> /character set traits:Gear: rope, kevlar vest, pistol; Disorders: PTSD, amnesia")
    shown = agents("ana> /character show")
    assert agents.rating("Mara", "Armor") == 3
    for part in ("Gear: rope", "pistol (Firearms, 1d10)", "Disorders: PTSD, amnesia"):
        assert part in shown
    changed = agents("ana> /character set traits:BONDS: Son (Al), 10. Vet, 9. POW 11 55% knife")
    assert {"Son (Al)": 10, "Vet": 9}.items() <= changed.bonds("Mara").items()
    assert changed.change("Mara", "POW") == (12, 11)
    assert "knife (Melee" in changed
    assert "needs a name and a score" in agents.refused("ana> /character set traits:Bond: Eve")
    played = agents("ana> /character set traits:Weapon axe, Sled 60")
    assert played.change("Mara", "Sled") == (0, 60)
    assert "Did you mean sword?" in agents.refused("ana> /character set traits:Weapons: swrod")


@pytest.mark.setting("d100-traits.base-skills")
def test_a_table_edits_the_base_skills(agents):
    assert "0% in Surgery" in agents.refused("ana> /roll pool:Surgery")
    agents("st> /rules set rule:d100-traits value:base-skills surgery 5, Swim 0, Search 1")
    assert agents("ana> /roll pool:Surgery").percent == 5
    assert agents("ana> /roll pool:Search").percent == 50
    assert "0% in Swim" in agents.refused("ana> /roll pool:Swim +20")


@pytest.mark.rule("d100-gear")
def test_gear_comes_and_goes(agents):
    harpoon = agents("ana> /gear add item:harpoon (1d10, AP 2, heavy)").stored(Gear, "Mara")
    assert harpoon.weapons[-1] == Weapon("harpoon", damage="1d10", piercing=2, weight="heavy")
    assert harpoon.weapons[-1].points == 20
    assert agents("ana> /gear add item:kevlar").change("Mara", "Armor") == (0, 3)
    agents("ana> /gear remove item:sword\nana> /gear remove item:armor")
    shown = agents("ana> /character show")
    assert "harpoon" in shown
    assert "sword" not in shown
    assert "Armor" not in shown
    assert "not damaged" in agents.refused("ana> /gear repair item:harpoon")
    agents("""
        st> /gear define name:knife figures:1d6, AP 1
        st> /gear define name:sealskins figures:Armor 2
    """)
    changed = agents("ana> /character set traits:knife, sealskins")
    knife = changed.stored(Gear, "Mara").weapons[-1]
    assert (knife, knife.points) == (Weapon("knife", damage="1d6", piercing=1, weight="light"), 5)
    assert changed.change("Mara", "Armor") == (0, 2)


def test_a_field_in_every_spelling_is_a_skill_of_its_own(agents):
    made = agents(
        "ben> /character create name:Voss traits:Language (Spanish 50%, Arabic 30%), Science "
        "(Biology, Chemistry) 60%, Craft: Electrician 40%, Art - Oils 35, Survival (Desert) 60%, "
        "Survival (Arctic) 30%, Drive (Truck) 45"
    )
    assert "custom" not in made
    agents("ben> /character set traits:Craft: Electrician +5, Foreign Language (Arabic) +1")
    for pool, percent in {
        "Foreign Language (Spanish)": 50,
        "Language: Arabic": 31,
        "Science (Chemistry)": 60,
        "Craft (Electrician)": 45,
        "Art (Oils)": 35,
        "Survival (Desert)": 60,
        "Survival (Arctic)": 30,
        "Survival (Jungle)": 10,
        "Drive": 45,
    }.items():
        assert agents(f"ben> /roll pool:{pool}").percent == percent


@pytest.mark.rule("cthulhu-eternal")
def test_cthulhu_eternals_skills(agents):
    agents("ana> /character set traits:HUMINT 45\nst> /rules set rule:cthulhu-eternal value:on")
    for skill, percent in {"Harangue": 10, "Unarmed Combat": 20, "HUMINT": 45}.items():
        assert agents(f"ana> /roll pool:{skill}").percent == percent
    assert "0% in Bureaucracy" in agents.refused("ana> /roll pool:Bureaucracy")


def test_a_pasted_block_with_broken_words_a_power_and_a_field_that_grows(play):
    play("""
        st> /table setup rules:d100
        ana> /character create name:Pike traits:STR 13 CON 12 SKILLS: Fire- arms 45%, Craft (Electrician) 40%. SODDEN: On dry land it loses 1 HP a turn.
        ana> /character set traits:Craft (Electrician) +5
    """)  # noqa: E501
    pike = play.character("Pike")
    assert (pike.traits["Firearms"], pike.traits["Craft (Electrician)"]) == (45, 45)
    assert "1 HP a turn" in pike.notes["Sodden"]
    assert "Search -20" in play.refused("ana> /roll pool:Search hard")


def test_guns_go_by_their_models(play):
    play("st> /table setup rules:d100")
    gear = "M4 carbine, hand grenade, Glock 17, tactical body armor, Handgun 50"
    blocks = "Attacks: AK-47 45%, damage 1D12+1 or Lethality 10%. PPSh-41 40%, damage 1D10"
    play(f"ana> /character create name:Reyes traits:STR 10, {gear}, {blocks}")
    weapons = INVENTORY.weapons(play.table(), play.character("Reyes"))
    assert len(weapons) == 5
    assert not any(weapon.is_close for weapon in weapons)
    assert (play.rating("Reyes", "Armor"), play.rating("Reyes", "Handgun")) == (5, 50)
