"""Foundry VTT actors, fillable PDFs and Hero Lab portfolios."""

import json
from pathlib import Path

import pytest

from rules.d20.gear.inventory import INVENTORY
from rules.d20.imports.foundry_formulas import evaluate
from rules.d100.combat import inventory as d100
from rules.d100.combat.weapons import Weapon
from rules.wod.gear import items as wod
from tests.rules.importing.files import filled_pdf, portfolio

FILES = Path(__file__).with_name("files")
HERO = (FILES / "hero.txt").read_text("utf-8")
NAME = "1 LAST NAME FIRST NAME MIDDLE INITIAL"


def imported(play, ruleset, path):
    return play(f"st> /table setup rules:{ruleset}\nana> /character import file:{path}")


def d20_weapons(played, who):
    return {one.name: one for one in INVENTORY.weapons(played.table(), played.character(who))}


def test_an_agent_from_foundry(play):
    shown = imported(play, "d100", FILES / "agent.json")
    nell = play.character("Nell Okafor")
    stats = {"STR": 12, "CON": 14, "DEX": 11, "INT": 13, "POW": 15, "CHA": 10}
    skills = {"Search": 55, "Heavy Machinery": 40, "Firearms": 50, "Foreign Language (Yoruba)": 60}
    assert nell.traits == stats | skills | {"SAN": 66, "Breaking Point": 60, "Armor": 3}
    assert shown.gauge("Nell Okafor", "HP") == (10, 13)
    assert shown.bonds("Nell Okafor") == {"Family": 10, "Family II": 7}
    assert nell.notes["Notes"] == "Owes a favor & knows it."
    light, heavy = shown.stored(d100.Gear, "Nell Okafor").weapons
    assert light == Weapon("Rifle Light", "Firearms", "1d12", piercing=3, weight="light")
    assert (heavy.name, heavy.rating, heavy.lethality) == ("Rifle Heavy", 70, 20)


def test_a_fork_of_a_system_is_read_as_that_system(play, saved):
    forked = (FILES / "agent.json").read_text("utf-8").replace('"deltagreen"', '"deltagreen2"')
    assert imported(play, "d100", saved("a.json", forked)).gauge("Nell Okafor", "HP") == (10, 13)


def test_a_werewolf_from_foundry_has_nothing_of_a_vampires(play):
    shown = imported(play, "wod", FILES / "werewolf.json")
    bram = play.character("Bram Tolley")
    assert (bram.kind, bram.specialties) == ("werewolf", {"Animal Ken": ["Dogs"]})
    attributes = {"Strength": 3, "Stamina": 3, "Resolve": 2, "Composure": 2}
    others = {"Animal Ken": 2, "Primal Urge": 2, "Harmony": 6, "Tide Tables": 2}
    assert bram.traits == attributes | others
    assert bram.notes.items() >= {"Auspice": "Rahu", "Gifts": "Salt Nose"}.items()
    assert bram.pools == {"Willpower": 3, "Essence": 5}
    assert shown.gauge("Bram Tolley", "Willpower") == (3, 4)
    assert "is not taken: Tide Tables" in shown
    [gun] = shown.stored(wod.Gear, "Bram Tolley").weapons
    assert (gun.name, gun.rating, gun.type) == ("Old Service Gun", 2, "lethal")
    assert gun.tags == ("firearm",)


def test_a_pathfinder_characters_totals_are_worked_out(play):
    shown = imported(play, "d20", FILES / "halfling.json")
    pim = play.character("Pim Thistle")
    assert shown.gauge("Pim Thistle", "HP") == (52, 56)
    expected = {"Strength": 10, "Dexterity": 18, "AC": 20, "Touch AC": 14, "Flat-footed AC": 17}
    expected |= {"Fort": 6, "Ref": 13, "Will": 5, "BAB": 6, "CMB": 5, "CMD": 19, "Stealth": 16}
    assert pim.traits.items() >= (expected | {"Speed": 20}).items()
    assert "Disable Device" not in pim.traits
    assert pim.notes.items() >= {"Resist": "fire 5", "Feats": "Hardy, Lucky"}.items()
    rapier = d20_weapons(shown, "Pim Thistle")["+1 Rapier"]
    assert (rapier.bonuses, rapier.damage, rapier.threat) == ((12, 7), "1d4+1", 18)
    assert rapier.types == ("piercing",)
    assert "bless" in shown.text.lower()
    assert "could not be worked out: Lucky" in shown
    assert "not counted: Haste" in shown


def test_damage_grows_with_size_and_every_listed_spell_is_offered(play, saved):
    actor = json.loads((FILES / "halfling.json").read_bytes())
    actor["system"]["traits"] = {"size": "huge", "dr": "5/good or alchemicalSilver"}
    spells = [f"long forgotten charm {letter}" for letter in "abcdefghijkl"] + ["Fireball"]
    actor["items"] = [{"name": name, "type": "spell"} for name in spells]
    for name, dice in {
        "Bite": "1, 6, @size",
        "Claw": "1, 12, @size",
        "Horn": "2, 6, @size, 5",
    }.items():
        action = {"actionType": "mwak", "damage": {"parts": [[f"sizeRoll({dice})", "P"]]}}
        actor["items"].append({"name": name, "type": "attack", "system": {"actions": [action]}})
    shown = imported(play, "d20", saved("a.json", json.dumps(actor)))
    attacks = {name: (w.bonuses, w.damage) for name, w in d20_weapons(shown, "Pim Thistle").items()}
    assert attacks == {"Bite": ((-2,), "2d6"), "Claw": ((-2,), "4d6"), "Horn": ((-2,), "3d6")}
    assert shown.character("Pim Thistle").notes["DR"] == "5/good or silver"
    assert "Fireball" in play("ana> ?/cast spell:").choices[0]


@pytest.mark.parametrize(
    ("formula", "total"),
    [
        ("floor(@level / 3) + 1[Feat]", 4),
        ("@level>=10?4:2", 4),
        ("3 + if(gte(@level, 11), 3)", 3),
        *((text, None) for text in ("1d4", "@other", "9**9**9", "1/0", "print(1)", "'a'*9", "((")),
    ],
)
def test_formulas(formula, total):
    assert evaluate(formula, {"level": 10}.get) == total


def test_a_fillable_sheet(play, saved):
    fields = {NAME: "Roe, Jo", "STR": "9", "STRx5": "45", "POW": "high", "Search 20": ""}
    fields |= {"CURRENTHit Points HP": "7", "MAXIMUMHit Points HP": "10", "First Aid 10": "70%"}
    fields |= {"Art": "Ink", "Art 0": "40", "BOND 1": "Sam, a son", "BOND 1 SCORE": "12"}
    fields |= {"WEAPONa": "Webley", "SKILL a": "30", "DAMAGEa": "1D10", "BASE RANGEa": "15 m"}
    shown = imported(play, "d100", saved("sheet.bin", filled_pdf(fields)))
    assert play.character("Jo Roe").traits == {"STR": 9, "First Aid": 70, "Art (Ink)": 40}
    assert shown.gauge("Jo Roe", "HP") == (7, 10)
    [gun] = shown.stored(d100.Gear, "Jo Roe").weapons
    assert (gun.name, gun.rating, gun.damage) == ("Webley", 30, "1d10")
    assert shown.bonds("Jo Roe") == {"Sam a son": 12}
    assert "POW “high”" in shown


def test_a_portfolio(play, saved):
    shown = imported(play, "d20", saved("hero.por", portfolio(HERO)))
    hero = play.character("Ysolde")
    assert shown.gauge("Ysolde", "HP") == (20, 36)
    assert hero.traits.items() >= {"AC": 17, "Cleric level": 5, "Knowledge Religion": 6}.items()
    assert "DR" not in hero.notes
    assert all(name in shown for name in ("Tide Reader (salt, fresh)", "obscuring mist"))
    [arm] = [one for one in d20_weapons(shown, "Ysolde").values() if one.effects]
    assert (arm.damage, arm.types) == ("1d8+2", ("bludgeoning", "piercing"))
    assert arm.effects == ("2d6 vs. undead",)


def test_files_for_other_games_and_past_the_limits(play, saved):
    crowded = json.loads((FILES / "halfling.json").read_bytes()) | {"items": [{}] * 2001}
    play("st> /table setup rules:d20")
    for name, content, reason in [
        ("a.json", (FILES / "agent.json").read_bytes(), "“agent” of the system “deltagreen”"),
        ("a.json", '{"name": "Al", "prototypeToken": {"width": 1}}', "not a character"),
        ("a.json", json.dumps(crowded), "more than 2,000 items"),
        ("a.pdf", filled_pdf({NAME: "Roe"}), "not a fillable sheet that this table's game reads"),
        ("a.pdf", filled_pdf(dict.fromkeys(map(str, range(1001)), "")), "more than 1,000 fields"),
        ("a.pdf", b"%PDF-1.7 and no more", "damaged"),
        ("a.por", portfolio(HERO, game="Shadowrun"), "is for “Shadowrun”"),
        ("a.por", portfolio("a" * 2**21), "the limit is 1 MB"),
        ("a.por", portfolio(HERO)[:200], "an archive that can be read"),
    ]:
        assert reason in play.refused(f"st> /character import file:{saved(name, content)}")


def test_importing_again_updates_the_sheet_and_keeps_what_play_did(play, saved):
    imported(play, "d20", FILES / "halfling.json")
    play("""
        ana> /macro save name:sneak pool:Stealth
        st> /health damage who:Pim amount:10
        st> /scene effect who:Pim name:Hex modifier:-1 AC
    """)
    raised = (FILES / "halfling.json").read_text("utf-8").replace('"hp": 40', '"hp": 45')
    asked = play(f"ana> /character import file:{saved('pim.json', raised)}")
    assert "HP 42 of 56 → 47 of 61" in asked
    assert "The file has 57" in asked
    assert play("ana> [Overwrite]").gauge("Pim Thistle", "HP") == (47, 61)
    assert play.rating("Pim Thistle", "AC") == 19
    assert play("ana> /roll pool:sneak").terms["Stealth"] == 16
    play(f"st> /table lock\nana> /character import file:{saved('pim.json', raised)}")
    assert play("ana> [Take the file]\nst> [Approve]").gauge("Pim Thistle", "HP") == (57, 61)
