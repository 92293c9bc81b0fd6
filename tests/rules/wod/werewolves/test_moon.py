from collections import Counter
from datetime import date, timedelta

import pytest

from rules.time.calendar import zone_of
from rules.wod.werewolves.moon import phase_on, tonight
from tests.rules.wod.readers import gauru_turns, moon

NEXT_NIGHT = "st> /st clock next:night\nst> [Confirm]"


def test_phases_on_known_dates():
    # The sun is eclipsed only at new moon, and the moon only when it is full.
    solar = [date(1919, 5, 29), date(1999, 8, 11), date(2017, 8, 21), date(2024, 4, 8)]
    lunar = [date(2015, 9, 28), date(2018, 7, 27), date(2022, 11, 8), date(2026, 3, 3)]
    for days, phase in ((solar, "new"), (lunar, "full")):
        assert [phase_on(day) for day in days] == [phase] * 4
    waning = [phase_on(date(2018, 7, 27) + timedelta(days)) for days in (4, 8, 12, 15)]
    assert waning == ["gibbous", "half", "crescent", "new"]


def test_the_eight_arcs_are_equal():
    nights = Counter(phase_on(date(2026, 1, 1) + timedelta(day)) for day in range(1181))
    shares = {phase: round(8 * number / 1181, 1) for phase, number in nights.items()}
    assert shares == {"new": 1, "crescent": 2, "half": 2, "gibbous": 2, "full": 1}


@pytest.mark.rule("moon")
def test_the_moon_follows_the_real_date_unless_an_st_sets_it(play, wolf):
    wolf()
    assert "Half moon" in play("ana> /moon").only("ana")
    play("! date 2026-03-04 02:00")
    assert tonight(play.table()) == date(2026, 3, 3)
    play("st> /moon zone:auckland")
    assert tonight(play.table()) == date(2026, 3, 4)
    assert zone_of(play.table()) == "Pacific/Auckland"
    assert "Only a Storyteller" in play.refused("ana> /moon phase:new")
    assert "2026-03-31" in play.refused("st> /moon date:soon")
    assert "time zone" in play.refused("st> /moon zone:Narnia")
    assert "Europe/London" in play("st> ?/moon zone:lond").choices
    assert moon(play("st> /moon date:1999-08-11")) == "new"
    play("st> /st clock next:night count:3")
    assert moon(play("st> [Confirm]")) == "crescent"
    assert tonight(play.table()) == date(1999, 8, 14)
    assert moon(play("st> /moon phase:gib")) == "gibbous"
    assert moon(play("st> /moon date:real")) == "full"


@pytest.mark.rule("moon-phases", "moon-full")
def test_full_moon(play, wolf):
    wolf("gritty", "Primal Urge 5")
    assert "Bane Witnesses" in play("st> /moon phase:full")
    assert gauru_turns(play("ana> /werewolf shift form:gauru"), "Ash") == 9
    assert "5 = Willpower 4 + full moon 1" in play("ana> /werewolf lunacy willpower:4")


@pytest.mark.rule("moon-gibbous")
def test_gibbous_moon(play, wolf):
    wolf("gritty", "Athletics 1, Expression 1")
    assert "the moon is half" in play.refused("ana> /werewolf boon skill:athletics")
    play("st> /moon phase:gibbous\nana> [Athletics]")
    assert play("ana> /roll pool:dex+athletics").terms["gibbous moon"] == 1
    assert "gibbous moon" not in play("ana> /roll pool:presence+expression").terms
    assert "already picked Athletics" in play.refused("ana> [Expression]")
    assert "Add moonlight" in play("ana> /roll pool:perception")
    assert play("ana> /roll pool:perception moonlight").terms["gibbous moon"] == -1
    play(f"{NEXT_NIGHT}\nana> /werewolf boon skill:expression")
    assert play("ana> /roll pool:presence+expression").terms["gibbous moon"] == 1
    play("! date 2026-01-11 20:00")
    assert "still to be picked" in play("ana> /roll pool:presence+expression")


@pytest.mark.setting("moon-phases.gauntlet-never-fails")
def test_half_moon(play, wolf):
    wolf("gritty")
    assert play("! next 2 2\nana> /roll pool:2 gauntlet").verdict == "exceptional"
    play("st> /rules set rule:moon-phases value:gauntlet-never-fails off")
    assert play("! next 2 2\nana> /roll pool:2 gauntlet").successes == 0
    assert play("! next 8 2\nana> /roll pool:2 gauntlet").verdict == "exceptional"
    assert "mild derangement until sunrise" in play("! next 8 8\nana> /werewolf sin level:1")
    play(f"! next {'2 ' * 8}\nana> /werewolf sin level:1")
    assert "Mild derangement ends" in play(NEXT_NIGHT).public
    assert "Derangement" in play("ana> /character show")
    assert "Mild" in play("! next 8 8\nana> /werewolf sin level:1\nana> /character show")
    assert "Mild" not in play("! date 2026-01-11 06:30\nana> /character show")


def test_crescent_moon(play, wolf):
    wolf("gritty")
    assert not play("st> /werewolf spirit").dm("ana")
    play("st> /moon phase:crescent")
    assert "Unseen Sense" in play("ana> /character show")
    assert "Unseen Sense" in play("st> /werewolf spirit").dm("ana")


@pytest.mark.rule("moon-new", "moon-new-unaware")
def test_new_moon(play, wolf, fight):
    wolf("gritty", "Stealth 1, Subterfuge 1")
    fight()
    play("st> /moon phase:new\nben> /character create name:Bob traits:Stealth 1")
    for skill in ("stealth", "subterfuge"):
        assert play(f"ana> /roll pool:wits+{skill}").terms["new moon"] == 1
    assert "new moon" not in play("ben> /roll pool:wits+stealth").terms
    assert play("ana> /attack target:Thug how:unaware").terms["new moon, unaware"] == 1
    forgotten = play("! next 2 2 2 2 2\nana> /werewolf recall witness:Bob")
    assert "does not remember" in forgotten
    assert forgotten.terms.items() >= {"Intelligence": 1, "Composure": 1, "new moon": 3}.items()
    assert "Only a Storyteller" in play.refused("ana> /werewolf recall witness:Thug")
    play("st> /pack create name:Ferry who:everyone")
    assert "No roll" in play("ana> /werewolf recall witness:Bob")
