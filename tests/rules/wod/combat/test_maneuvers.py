import pytest

from rules.characters.stock import stock_characters
from rules.engine.table import Table
from rules.wod.combat.ammunition import _feed
from rules.wod.gear.items import Gear, Weapon
from tests.fights import duel, hit, scoring
from tests.rules.wod.readers import rounds_left


def attack(play, options=""):
    return scoring(play, 0, f"ana> /attack target:Bo {options}")


@pytest.mark.rule("one-action")
def test_a_second_action_says_so(play):
    duel(play, "wod", scene=True)
    assert "already acted" not in attack(play)
    assert "Mara has already acted" in attack(play).public
    assert "already acted" not in scoring(play, 0, "ben> /attack target:Mara")
    play("st> /scene next")
    assert "Bo has already acted" in scoring(play, 0, "ben> /grapple target:Mara").public
    play("st> /scene next\nst> /scene extra who:Mara")
    assert ["already acted" in attack(play) for _ in range(3)] == [False, False, True]


def test_an_npcs_attack_from_the_menu_and_a_roll_to_shift_are_actions(wod):
    wod("""
        ana> /character create name:Rook kind:werewolf
        st> /scene start
        ana> /scene join initiative:1
        st> /scene add name:Thug initiative:9
    """)
    scoring(wod, 0, "st> <Rook>")
    assert "Thug has already acted" in scoring(wod, 0, "st> /attack who:Thug target:Rook").public
    assert "already acted" not in wod("ana> /werewolf shift form:Urhan essence:True")
    assert "already acted" not in scoring(wod, 1, "ana> /werewolf shift form:Dalu")
    assert "Rook has already acted" in scoring(wod, 0, "ana> /attack target:Thug").public


def test_called_shots_and_charging(play):
    duel(play, "wod", mara="Str 5, Brawl 5", scene=True)
    plain = attack(play).dice
    for place, cost in {"torso": 1, "arm": 2, "leg": 2, "head": 3, "hand": 4, "eye": 5}.items():
        assert attack(play, f"how:{place}").terms[f"{place} shot"] == -cost
    assert "exclude" in play.refused("ana> /attack how:head, eye")
    assert "exclude" in play.refused("ana> /attack how:charge, all-out")
    play("st> /scene next\nst> /scene next")
    charge = attack(play, "how:charge")
    assert (charge.dice, "already used the Defense" in charge) == (plain, False)
    back = scoring(play, 0, "ben> /attack target:Mara how:all-out")
    assert back.terms["Defense"] == 0
    assert "Bo has already used the Defense" in back.public


def test_the_held_must_deal_with_the_hold(play):
    duel(play, "wod", mara="light pistol", scene=True)
    scoring(play, 1, "st> /grapple who:Bo target:Mara")
    assert "/grapple" in play.refused("ana> /attack target:Bo")
    assert "/grapple" in play.refused("ana> /aim")
    scoring(play, 1, "ana> /grapple")
    assert attack(play).successes == 0


def test_the_held_attack_the_holder_as_a_roll_to_overpower(play):
    duel(play, "wod", mara="Weaponry 5, knife", bo="Str 4")
    play("cy> /character create name:Cy")
    scoring(play, 1, "st> /grapple who:Bo target:Mara")
    assert "/grapple" in play.refused("ana> /attack target:Cy")
    stab = hit(play, 2)
    assert stab.terms == {"Strength": 3, "Brawl": 2, "knife": 1, "Bo's Strength": -4}
    assert stab.wounds == {"lethal": 2}
    assert "Mara has the hold already" in play.refused("ana> /grapple move:escape")


@pytest.mark.rule("ammunition")
def test_rounds_and_bursts(play):
    duel(play, "wod", mara="small SMG, light pistol, knife, zip gun 1L", scene=True)
    assert rounds_left(attack(play, "how:long burst"), "Mara") == {"small SMG": (11, 31)}
    assert rounds_left(attack(play, "how:burst 2"), "Mara") == {"small SMG": (1, 31)}
    short = attack(play, "how:short burst")
    assert "had to reload" in short.public
    assert rounds_left(short, "Mara") == {"small SMG": (28, 31)}
    assert "automatic" in play.refused("ana> /attack weapon:light pistol how:long burst")
    fired = {"small SMG": (28, 31), "light pistol": (17, 18)}
    assert rounds_left(attack(play, "weapon:light pistol"), "Mara") == fired
    assert rounds_left(attack(play, "weapon:knife"), "Mara") == fired
    assert "not marked automatic" in attack(play, "weapon:zip gun how:short burst")
    assert rounds_left(play("ana> /gear reload item:smg"), "Mara") == {"light pistol": (17, 18)}
    play("st> /scene end\nst> [Confirm]")
    assert "nothing to reload" in play.refused("ana> /gear reload")


def test_a_gun_stored_without_a_clip_has_the_listed_one():
    stored = Weapon("assault rifle", 4, skill="Firearms", tags=("firearm",))
    assert _feed(Table({}, None), stored) == (43, True)


@pytest.mark.rule("aiming")
def test_aiming(play):
    duel(play, "wod", mara="rifle", scene=True)
    for _ in range(4):
        assert "Aiming" in play("ana> /aim").effects("Mara")
    assert scoring(play, 0, "ben> /attack target:Mara").terms["Defense"] == 0
    assert attack(play).terms["Aiming"] == 3
    assert attack(play).terms["Aiming"] == 0
    play("ana> /aim")
    assert attack(play, "how:aim 2").terms["Aiming"] == 0
    play("ana> /aim\nana> /gear reload")
    assert attack(play).terms["Aiming"] == 0


@pytest.mark.rule("wod-barely-covered", "wod-partly-covered", "wod-mostly-covered")
@pytest.mark.rule("wod-prone", "wod-firing-partly-covered", "wod-firing-mostly-covered")
def test_cover(play):
    duel(play, "wod", mara="Firearms 3, light pistol, knife")
    shot, stab = attack(play).dice, attack(play, "weapon:knife").dice
    for how, far, near in [("barely", 1, 0), ("partly", 2, 0), ("prone", 2, -2), ("mostly", 3, 0)]:
        play(f"ben> /cover how:{how}")
        assert attack(play, "weapon:knife").dice == stab - near
        assert attack(play, "weapon:pistol").dice == shot - far
    assert attack(play, "how:cover 1").dice == shot - 1
    play("ben> /cover how:none\nana> /cover")
    assert attack(play).dice == shot - 1
    play("ana> /cover how:mostly")
    assert attack(play).dice == shot - 2


@pytest.mark.rule("wod-stock")
def test_every_stock_npc_is_read_whole(wod):
    wod("st> /scene start\nst> /scene add name:police officer")
    gear = wod.stored(Gear, "Police Officer")
    assert wod.rating("Police Officer", "Firearms") == 3
    assert "light pistol" in [weapon.name for weapon in gear.weapons]
    assert gear.armor.name == "Kevlar vest"
    stock = stock_characters(wod.table()).values()
    assert len(stock) >= 25
    for one in stock:
        added = wod(f"st> /scene add name:{one.name} hidden:True")
        assert "not one of" not in added
        assert "blank" not in added
