import pytest

from tests.fights import duel, hit, hurt, mend
from tests.rules.wod.readers import structure


@pytest.mark.rule("armor")
def test_by_the_book_armor_costs_dice_and_blunts_bullets(play):
    duel(play, "wod", mara="rapier, rifle, crossbow", bo="riot gear")
    stab = hit(play, 2)
    assert stab.terms.items() >= {"rapier": 2, "Defense": -2, "piercing": 1}.items()
    assert stab.terms["riot gear"] == 2 - 3
    assert stab.wounds == {"lethal": 2}
    shot = hit(play, 2, "weapon:rifle")
    assert shot.terms.items() >= {"rifle": 5, "riot gear": -4}.items()
    assert shot.wounds == {"bashing": 2}
    assert hit(play, 1, "weapon:crossbow").wounds == {"lethal": 1}
    assert [play.rating("Bo", name) for name in ("Defense", "Initiative", "Speed")] == [0, 4, 9]


@pytest.mark.rule("armor-soak")
@pytest.mark.setting("armor-soak.soaks")
def test_armor_as_soak(play):
    weapons = "sword, club, rapier, heavy pistol, pick 2B (piercing 2)"
    duel(play, "gritty", mara=weapons, bo="Size 20, Armor 2/3 (bulletproof)")
    assert hit(play, 1, "weapon:pistol").wounds == {}
    play("st> /rules set rule:armor-soak value:soaks total\nst> /table setup rules:gritty")
    assert hit(play, 3, "weapon:sword").wounds == {}
    assert hit(play, 4).wounds == {"lethal": 4 - 3}
    assert hit(play, 3, "weapon:club").wounds == {"bashing": 3 - 2}
    assert hit(play, 3, "weapon:pick").wounds == {"bashing": 3 - 3 + 2}
    assert hit(play, 2, "weapon:pistol").wounds == {"lethal": 2}
    assert hurt(play, 2, "lethal").wounds == {"lethal": 2}
    play("st> /rules set rule:armor-soak value:soaks successes")
    assert hit(play, 3).wounds == {}
    assert hit(play, 4, "modifier:1").wounds == {"lethal": 4}


@pytest.mark.rule("armor-wear")
def test_armor_wears_when_the_fight_ends(play):
    duel(play, "gritty", mara="Str 5, sword, club", bo="Size 20, Armor 2/3", scene=True)
    for successes, weapon in [*[(1, "club")] * 6, *[(1, "sword")] * 4, (5, "sword")]:
        hit(play, successes, f"weapon:{weapon}")
    play(f"st> /fix number:{hit(play, 1).number} void:True")
    assert structure(play, "Bo") == 8
    play("ben> /gear remove item:armor")
    play("st> /scene end\nst> [Confirm]")
    assert structure(play("ben> /gear add item:armor 2/3"), "Bo") == 3
    for _ in range(3):
        hit(play, 5)
    assert "useless" in play("st> /st clock next:scene\nst> [Confirm]").public
    assert structure(play, "Bo") == 0
    mend(play)
    assert hit(play, 1).wounds == {"lethal": 1}
    assert structure(play("ben> /gear repair"), "Bo") == 8
    assert hit(play, 1).wounds == {}
    assert "is whole" in play.refused("ben> /gear repair")
    assert "no armor" in play.refused("ana> /gear repair")
