"""Vampires by the book: clans, the Beast, bonds, ghouls, stakes and the hunt."""

import pytest

from rules.wod.pools.pool import PoolRolled
from rules.wod.vampires.feeding.vessel import Vessel
from tests.rules.wod.readers import (
    blood_bonds,
    effect,
    frenzy_cause,
    frenzy_check,
    is_calm,
)

NIGHT = "st> /st clock next:night\nst> [Confirm]"


@pytest.fixture
def mara(play):
    def create(traits=""):
        play("st> /table setup rules:wod")
        play(f"ana> /character create name:Mara kind:vampire traits:Resolve 2, {traits}")

    return create


@pytest.mark.rule("daeva-weakness")
def test_a_daeva_pays_for_denying_their_vice(play, mara):
    mara("Clan: Daeva (Toreador)")
    play("ben> /character create name:Ivo kind:vampire traits:Clan: Mekhet, Vigor 1")
    assert play("ana> /power use name:Deny Vice").gauge("Mara", "Willpower") == (1, 3)
    assert play("ben> ?/power use name:").choices == ["Vigor"]


@pytest.mark.rule("gangrel-weakness")
@pytest.mark.rule("nosferatu-weakness")
def test_gangrel_and_nosferatu_lose_ten_again_and_a_success_for_each_one(play, mara):
    mara("Clan: Gangrel, Wits 2, Presence 2, Intimidation 1, Streetwise 1")
    for clan, weak, spared in (
        ("Gangrel", "wits+streetwise", "wits+composure"),
        ("Nosferatu", "presence+streetwise", "presence+intimidation"),
    ):
        play(f"ana> /character set traits:Clan: {clan}")
        weakened = play(f"! next 10 8 1\nana> /roll pool:{weak}")
        assert weakened.fact(PoolRolled).again is None
        assert weakened.successes == 1
        assert play(f"! next 10 8 1 2\nana> /roll pool:{spared}").successes == 2


@pytest.mark.rule("mekhet-weakness")
def test_a_mekhet_burns_worse(play, mara):
    mara("Clan: Mekhet")
    assert play("st> /health damage who:Mara amount:1 source:fire").wounds == {"aggravated": 2}
    assert play("st> /health damage who:Mara amount:1").wounds == {"bashing": 1}


@pytest.mark.rule("ventrue-weakness")
def test_a_ventrue_goes_mad_sooner(play, mara):
    mara("Clan: Ventrue")
    rolls = play("! next 2 2\nana> /sin level:1").facts(PoolRolled)
    assert [roll.size for roll in rolls] == [2, 4]


@pytest.mark.rule("red-fear")
def test_fire_and_sunlight_ask_for_a_check_against_fear(play, mara):
    mara()
    for burn in ("/health damage who:Mara amount:1 source:fire", "/burn targets:Mara"):
        assert "Resist frenzy: Mara" in play(f"st> {burn}").buttons
    assert frenzy_cause(play("ana> /blood sunlight sun:faint"), "Mara") == "fear"
    assert "Fear frenzy" in play("! next 2 2 2\nana> [Resist frenzy: Mara]").effects("Mara")


def test_a_burned_stranger_is_not_given_away(play, mara):
    mara()
    play("st> /character create name:Vesna kind:vampire npc:true traits:Clan: Mekhet")
    burned = play("st> /roll who:Vesna pool:1\nst> /health damage who:Vesna amount:1 source:fire")
    assert "Fear frenzy threatens Vesna" in burned.only("st")
    assert not any(word in burned.public for word in ("renzy", "Rötschreck", "Mekhet", "aggrav"))


@pytest.mark.rule("starving-frenzy")
@pytest.mark.rule("taste-of-blood")
def test_hunger_asks_for_a_check(play, mara):
    mara("Vitae 2")
    play("st> /character create name:Tom npc:true\nst> /roll who:Tom pool:1")
    assert frenzy_cause(play("ana> /blood spend"), "Mara") == "hunger"
    play("st> /frenzy who:Mara end:True")
    assert frenzy_cause(play("st> /feed drink who:Mara vitae:1 target:Tom"), "Mara") == "hunger"
    assert "Resist frenzy: Mara" not in play("st> /feed drink who:Mara vitae:1 target:Tom").buttons


def test_an_st_provokes_and_the_player_rolls(play, mara):
    mara()
    assert "Only a Storyteller" in play.refused("ana> /blood provoke who:Mara")
    play("st> /blood provoke who:everyone target:2")
    assert (frenzy_cause(play, "Mara"), frenzy_check(play, "Mara")) == ("anger", (0, 2))
    assert is_calm(play("! next 8 8 2\nana> [Resist frenzy: Mara]"), "Mara")


@pytest.mark.rule("predators-taint")
def test_the_weaker_blood_fears_the_stronger_at_their_first_meeting(play, mara):
    mara()
    play("ben> /character create name:Ivo kind:vampire traits:Protean 1")
    play("st> /character create name:Vesna kind:vampire npc:true traits:Blood Potency 3")
    met = play("st> /blood taint stranger:Vesna")
    assert (frenzy_cause(met, "Mara"), frenzy_check(met, "Mara")) == ("fear", (0, 1))
    assert frenzy_cause(met, "Ivo") == "anger"
    assert "Anger frenzy threatens Vesna" in met.dm("st")
    assert "already met" in play.refused("st> /blood taint stranger:Vesna")
    play("st> /character create name:Mask kind:vampire npc:true traits:Obfuscate 2")
    assert not play("st> /blood taint stranger:Mask").public


@pytest.mark.rule("blood-bond")
@pytest.mark.rule("defying-a-regnant")
@pytest.mark.rule("betraying-a-regnant")
def test_three_nights_of_blood_make_a_thrall(play, mara):
    mara("Presence 2, Expression 1, Majesty 2, Manipulation 2, Persuasion 1")
    play("ben> /character create name:Ivo traits:Resolve 4, Composure 3")
    assert not blood_bonds(play("ana> /blood give to:Ivo"), "Ivo")
    assert blood_bonds(play("ben> [Drink]"), "Ivo") == {"Mara": 1}
    assert blood_bonds(play("st> /blood give who:Mara to:Ivo"), "Ivo") == {"Mara": 1}
    play(f"{NIGHT}\nst> /blood give who:Mara to:Ivo\n{NIGHT}")
    assert blood_bonds(play("st> /blood give who:Mara to:Ivo"), "Ivo") == {"Mara": 3}
    assert effect(play, "Ivo", "Blood bond").conditions == ["thrall"]
    revealed = play("st> /power use who:Mara name:Revelation target:Ivo")
    assert revealed.sizes[0] == 2 + 1 + 2 + 2, "Manipulation, Persuasion, Majesty, the bond"
    assert play("ben> /roll pool:resolve+composure defiance").dice == 4
    assert play("ben> /roll pool:resolve+composure betrayal").dice == 2


def test_biting_a_stranger_binds_in_secret(play, mara):
    mara("Vitae 8")
    play("st> /character create name:Vesna kind:vampire npc:true\nst> /roll who:Vesna pool:1")
    assert "bond" not in play("ana> /feed drink vitae:1 target:Vesna\nst> [Apply]").public
    assert "bond" not in play("ana> /character show")
    assert "1 of 3, to Vesna" in play("st> /character show who:Mara")


@pytest.mark.rule("ghouls")
def test_a_ghoul_uses_vitae_for_a_month(play, mara):
    mara()
    play("ben> /character create name:Ivo traits:Str 2, Stamina 3")
    play("st> /blood give who:Mara to:Ivo vitae:2 ghoul:True")
    assert play.character("Ivo").kind == "ghoul"
    assert (play.left("Mara", "Vitae"), play.left("Mara", "Willpower")) == (8, 2)
    play("st> /xp award who:Ivo amount:20 reason:Service")
    assert play("ben> /xp buy trait:Vigor").change("Ivo", "XP") == (20, 6)
    used = play("ben> /power use name:Vigor")
    assert used.gauge("Ivo", "Vitae") == (1, 3)
    assert "starving" not in used
    assert (play.rating("Ivo", "Strength"), play.rating("Ivo", "Morality")) == (3, 7)
    play("st> /st clock next:month\nst> [Everyone fed]")
    assert play.character("Ivo").kind == "mortal"


@pytest.mark.rule("staking")
@pytest.mark.rule("staked")
def test_three_successes_at_the_heart_stake_a_vampire(play, mara):
    mara("Stamina 5")
    play("ben> /character create name:Ivo traits:Str 4, Weaponry 3, stake")
    thrust = "st> /attack who:Ivo target:Mara how:heart"
    assert "staked" not in play(f"! next 8 8 2\n{thrust}").effects("Mara")
    assert "staked" in play(f"! next 8 8 8\n{thrust}").effects("Mara")
    assert "is staked, and cannot" in play.refused("ana> /blood buff")
    assert play(f"! next 2 2 2 2\n{thrust}").dice == 4
    assert play(NIGHT).gauge("Mara", "Vitae") == (10, 10)
    play("st> /scene effect who:Mara name:staked remove:True")
    assert play("ana> /blood buff").gauge("Mara", "Vitae") == (9, 10)


@pytest.mark.rule("hunting")
def test_a_hunt_by_the_book_and_a_frenzy_that_will_not_let_go(play, mara):
    mara("Wits 2, Auspex 1, Vitae 2")
    found = play("! next 8 2 2\nana> /feed hunt pool:wits+auspex")
    assert "Let go" in found.buttons
    assert found.stored(Vessel, "Mara").left == 7
    assert "7 Vitae" in found.public
    assert found.dice == 3
    play("! next 2 2\nana> /frenzy")
    for attempt in ("[Let go]", "/feed stop", "/feed hunt pool:wits"):
        assert "Only an ST can call it off" in play.refused(f"ana> {attempt}")
    assert "is badly hurt" in play("ana> /feed drink vitae:5")
    assert "lets the vessel go" in play("st> [Let go]")
    assert play.left("Mara", "Vitae") == 7


def test_skipped_nights_are_summed_up_and_the_st_can_say_that_everyone_fed(play, mara):
    mara("Vitae 3")
    fortnight = "st> /st clock next:night count:14"
    assert play(fortnight).buttons == ["Confirm", "Everyone fed", "Cancel"]
    assert play("st> [Everyone fed]").gauge("Mara", "Vitae") == (5, 10)
    starved = play(f"{fortnight}\nst> [Confirm]")
    assert starved.public.count("Mara") == 1
    assert starved.change("Mara", "Vitae") == (5, 0)
    assert "in torpor" in starved.effects("Mara")


def test_bonds_ghouls_and_meetings_survive_an_export(play, mara):
    mara()
    play("ben> /character create name:Ivo")
    play("st> /character create name:Vesna kind:vampire npc:true")
    play("st> /blood taint stranger:Vesna\nst> /blood give who:Mara to:Ivo ghoul:True")
    [path] = play("st> /table export").messages[0].files
    play(f"st> /undo\nst> /table import file:{path}\nst> [Replace]")
    assert play.character("Ivo").kind == "ghoul"
    assert blood_bonds(play, "Ivo") == {"Mara": 1}
    assert "already met" in play.refused("st> /blood taint stranger:Vesna")
