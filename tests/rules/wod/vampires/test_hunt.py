import shutil
from pathlib import Path

import pytest

from rules.wod.vampires.blood.healing import Mending
from rules.wod.vampires.feeding.vessel import Vessel
from tests.fights import clock, roll, scoring, switch
from tests.harness import playing
from tests.rules.wod.vampires.coterie import fight, hurt, join, seat

HUNTER = "Wits 3, Streetwise 2, Res 2, Com 2, Obfuscate 2, Vitae 5"


def hunt(play, die):
    """One success, so the vessel can lose `die` + 1."""
    return roll(play, "ana> /feed hunt pool:wits+streetwise", 8, 3, 4, 5, 6, die)


@pytest.mark.rule("feeding")
def test_the_worked_example_survives_a_restart_at_every_step(play):
    seat(play, HUNTER)
    found = hunt(play, 2)
    assert "Mara finds a vessel" in found.public
    assert found.stored(Vessel, "Mara").left == 3
    assert "3 Vitae" in found.dm("st")
    play("! restart")
    drank = play("ana> [Take 2]")
    assert "passes out" in drank.public
    assert drank.gauge("Mara", "Vitae") == (7, 12)
    assert drank.stored(Vessel, "Mara").left == 1
    assert "1 left" in drank.dm("st")
    play("! restart")
    last = play("ana> /feed drink vitae:4")
    assert "is dying" in last.public
    assert not last.buttons
    assert play.left("Mara", "Vitae") == 8
    assert "nobody to drink from" in play.refused("ana> /feed drink vitae:1")


def test_each_state_of_the_vessel_and_a_pool_without_room(play):
    seat(play, HUNTER)
    hunt(play, 10)
    filled = play("ana> /blood gain vitae:2\nana> /feed drink vitae:6")
    assert (filled.change("Mara", "Vitae"), filled.stored(Vessel, "Mara").taken) == ((7, 12), 6)
    for state in ("looks woozy", "collapses", "collapses", "passes out", "is dying"):
        assert f"the vessel {state}" in play("ana> [Take 1]").public
    assert play.left("Mara", "Vitae") == 12


def test_a_hunt_can_fail_and_disciplines_add_no_dice(play):
    seat(play, HUNTER)
    failed = scoring(play, 0, "ana> /feed hunt pool:wits+obfuscate")
    assert "finds nobody" in failed
    assert failed.terms == {"Wits": 3}
    assert "Disciplines add no dice" in failed.public
    assert not failed.dm("st")
    assert "takes a pool" in play.refused("ana> /feed hunt pool:2d6")
    join(play, "bob", "Bo")
    assert "Bo is a mortal" in play.refused("bob> /feed hunt pool:5")
    hunt(play, 5)
    assert "not yours" in play.refused("bob> [Take 1]")
    assert "vessel is gone" in clock(play, "scene")
    assert "moment has passed" in play.refused("ana> [Take 1]")
    hunt(play, 5)
    switch(play, "feeding", "off")
    assert "Feeding is off" in play.refused("ana> [Take 1]")
    assert "lets the vessel go" in play("ana> /feed stop")


def test_a_hunt_drops_what_a_discipline_adds_and_not_what_is_named_after_one(play):
    seat(play, f"{HUNTER}, Vigor 2")
    play("ana> /power use name:Vigor\nst> /scene effect who:Mara name:Auspex modifier:+1 Strength")
    assert scoring(play, 0, "ana> /feed hunt pool:str").terms == {"Strength": 1, "Auspex": 1}


def test_players_see_exactly_the_same_whatever_the_vessel_has(tmp_path, migrated):
    """Every route by which the figure could get out, at two tables that differ only in it."""

    def evening(die, adjusted):
        folder = tmp_path / str(die)
        folder.mkdir()
        shutil.copy(migrated, folder)
        with playing(folder) as play:
            seat(play, HUNTER)
            join(play, "bob", "Bo")
            fight(play)
            hunt(play, die)
            if adjusted:
                play("st> /feed vessel who:Mara strength:30\nst> /feed vessel")
            play(PROBES)
        return [
            (message.where, message.seen_by, message.text, message.buttons, files(message))
            for played in play.log
            for message in played.messages
            if message.seen_by != "st"
        ]

    seen = evening(6, adjusted=False)
    assert seen == evening(10, adjusted=True)
    assert sum(len(attached) for *_, attached in seen) == PROBES.count("/character export")


def files(message):
    return [(path.name, path.read_bytes()) for path in map(Path, message.files)]


PROBES = """
ana> /feed drink vitae:0
ana> /feed drink vitae:999
ana> /feed vessel
ana> /feed vessel strength:9
ana> [Take 2]
ana> /undo
st> /undo
ana> /feed drink vitae:1
ana> /history
ana> /history number:6
bob> /history number:7
ana> /character show
ana> /character export
ana> /character export format:csv
ana> /character export format:text
ana> /table export
ana> [My status]
ana> /scene show
ana> [Let go]
"""


def test_an_st_adjusts_the_vessel_unseen(play):
    seat(play, HUNTER)
    hunt(play, 9)
    assert "can lose 10 more" in play("st> /feed vessel").only("st")
    adjusted = play("st@dm> /feed vessel strength:2")
    assert "10 → 2" in adjusted.only("st")
    assert not adjusted.public
    assert "vessel" not in play("st@dm> [Reveal]").public
    assert "is dying" in play("ana> [Take 3]").public
    assert "d10 shows 9" in play("st> /history number:3").only("st")


def test_hunger_calls_for_a_frenzy_check_that_drinking_does_not_skip(play):
    seat(play, HUNTER.replace("Vitae 5", "Vitae 4"))
    assert "Resist frenzy" in hunt(play, 9).buttons
    drank = scoring(play, 0, "ana> [Take 1]")
    assert "Frenzy" in drank.effects("Mara")
    assert play("ana> [Drink your fill]").gauge("Mara", "Vitae") == (12, 12)


@pytest.mark.rule("revivifying-feeding")
def test_the_vampire_chooses_what_the_blood_heals(play):
    seat(play, f"{HUNTER}, Sta 5")
    for amount, kind in ((1, "aggravated"), (3, "lethal"), (6, "bashing")):
        hurt(play, amount, kind)
    hunt(play, 10)
    offered = play("ana> [Take 3]").buttons
    assert offered[:2] == ["Heal 2 bashing, 1 lethal", "Heal 6 bashing"]
    play("! restart")
    played = play("ana> [Heal 2 bashing]")
    assert played.track("Mara") == {"bashing": 4, "lethal": 2, "aggravated": 1}
    assert play.left("Mara", "Vitae") == 8
    assert play("ana> [Take 1]").healed("Mara") == {"bashing": 2}
    play("ana> [Take 2]")
    assert clock(play, "scene").healed("Mara") == {"lethal": 1}
    hunt(play, 10)
    assert play("ana> /feed drink vitae:9").track("Mara") == {"aggravated": 1}


def test_sips_add_up_to_heal_a_lethal_wound(play):
    seat(play, f"{HUNTER}, Sta 5")
    hurt(play, 4, "lethal")
    hunt(play, 10)
    for heals in (False, True, False, True, False):
        assert play("ana> [Take 1]").healed("Mara") == ({"lethal": 1} if heals else {})
    clock(play, "scene")
    hunt(play, 10)
    assert not play("ana> [Take 1]").healed("Mara")


@pytest.mark.setting("revivifying-feeding.spending")
def test_spending_vitae_to_heal_can_be_barred_or_doubled(play):
    seat(play, "Sta 3")
    hurt(play, 4, "bashing")
    hurt(play, 1, "lethal")
    assert play("ana> /blood heal").healed("Mara") == {"bashing": 2}
    switch(play, "revivifying-feeding", "barred")
    assert "only feeding heals bashing" in play.refused("ana> /blood heal")
    switch(play, "revivifying-feeding", "double")
    assert play("ana> /blood heal").healed("Mara") == {"bashing": 1}
    assert play("ana> /blood heal type:lethal").stored(Mending, "Mara").paid["lethal"] == 1
    assert play("ana> /blood heal type:lethal").healed("Mara") == {"lethal": 1}


def test_a_private_sheets_wounds_are_not_on_the_buttons(play):
    seat(play, HUNTER)
    switch(play, "private-sheets", "on")
    hurt(play, 1, "lethal")
    hurt(play, 3, "bashing")
    hunt(play, 10)
    drank = play("ana> [Take 2]")
    assert "3 bashing" not in drank.public + "".join(drank.buttons)
    assert "heals 3 bashing" in play("ana> [Heal bashing first]").only("ana")
