from datetime import UTC, datetime

from rules.engine.chance import AverageChance
from rules.engine.character import Character
from rules.engine.context import Caller, Context
from rules.engine.table import Table
from rules.model.effects import Effect, add_effect, effects_on
from rules.model.periods import Period
from rules.time.clock import Clock, move_on


def tonight(play):
    return play.table().one(Clock).current(Period.NIGHT)


def test_the_clock_moves_only_after_a_preview_of_what_lapses(wod):
    wod("""
        ana> /character create name:Mara kind:vampire traits:Vigor 1
        ana> /power use name:Vigor
    """)
    assert "Only a Storyteller" in wod.refused("ana> /st clock next:night")
    assert "Vigor ends for Mara" in wod("st> /st clock next:night count:2").only("st")
    assert "Night 1" in wod("ana> /st clock")
    assert tonight(wod("! restart\nst> [Confirm]")) == 3
    assert not effects_on(wod.table(), wod.character("Mara"))
    wod("st> /undo")
    assert "Night 1" in wod("ana> /st clock")
    assert effects_on(wod.table(), wod.character("Mara"))


def test_a_long_period_runs_shorter_ones_down():
    table = Table({}, datetime(2026, 1, 1, tzinfo=UTC))
    ctx = Context(table, Caller(1, "st", is_st=True), 1, AverageChance(), "0")
    mara = table.put(Character("1", "Mara"), "1")
    # An effect keeps its hours as minutes.
    for period in set(Period) - {Period.HOUR}:
        add_effect(table, mara, Effect(period, period, period=period, left=40))
    move_on(ctx, Period.MONTH)
    left = {effect.name: effect.left for effect in effects_on(table, mara)}
    assert left == {"night": 10, "session": 39, "month": 39, "story": 40}


def test_a_long_report_is_cut_though_everything_still_happens(wod, monkeypatch):
    monkeypatch.setattr("rules.time.clock.MOST_LINES", 2)
    wod("ana> /character create name:Mara kind:vampire traits:Vitae 10")
    wod.rules('[[rule]]\nname = "Bell"\non = "night end"\ndo = "say It tolls."')
    moved = wod("st> /st clock next:night count:5\nst> [Confirm]")
    assert moved.public.count("tolls") == 1
    assert "More happens" in moved.public
    assert wod.left("Mara", "Vitae") == 5


def test_a_thread_keeps_its_own_scene(play):
    play("""
        st> /table setup rules:gritty
        ben> /character create name:Ivo kind:vampire traits:Vigor 2, Majesty 2
        st@table/opera> /scene start name:Opera
        ben@table/opera> /scene join initiative:5
        ben@table/opera> /power use name:Vigor
    """)
    assert "Opera" in play("st@table/docks> /st clock next:scene").only("st")
    assert "Vigor" not in play("st@table/docks> [Confirm]")
    assert effects_on(play.table(), play.character("Ivo"))
    play("st@table/docks> /st clock next:scene everywhere:True")
    assert "Vigor ends" in play("st@table/docks> [Confirm]").public


def test_a_thread_keeps_its_own_night_and_catches_up(wod):
    def night(where, options=""):
        moved = wod(
            f"st@table/{where}> /st clock next:night {options}\nst@table/{where}> [Confirm]"
        )
        return moved.public.splitlines()[0], wod.left("Mara", "Vitae"), wod.left("Ivo", "Vitae")

    wod("""
        ana> /character create name:Mara kind:vampire
        ben> /character create name:Ivo kind:vampire
        st@table/opera> /scene start name:Opera
        ben@table/opera> /scene join initiative:5
    """)
    assert night("docks", "count:2") == ("Night 3 begins", 8, 10)
    assert "still night 1" in wod("ben@table/opera> /st clock")
    assert night("opera") == ("Night 2 begins", 8, 9)
    assert night("opera", "count:2") == ("Night 4 begins", 7, 7)
    assert night("docks") == ("Night 5 begins", 6, 7)
    wod("st@table/opera> /scene end\nst@table/opera> [Confirm]")
    assert night("docks") == ("Night 6 begins", 5, 5)
