"""The ST's panel, and the menu on a turn's message."""

import pytest

from rules.model.periods import Period
from rules.time.clock import Clock


@pytest.fixture
def raid(play):
    play("""
        st> /table setup rules:d100
        ana> /character create name:Mara traits:DEX 16, Firearms 60, pistol
        ben> /character create name:Olsen traits:DEX 5
        st> /play
        st> [Start a scene]
        st> <Bring the players in>
        st> <Cultist>
    """)
    return play


def test_a_turn_is_a_pick_and_next_and_then_its_controls_go(raid):
    # Mara's turn was posted before the Cultist came, so the menu is on that news.
    assert [m.menus for m in raid.log[-1].messages if m.plain == "Cultist joins the scene"] == [
        [["Cultist"]]
    ]
    assert "only their player" in raid.refused("ben> <Cultist>")
    assert "Mara hits Cultist" in raid("! restart\n! next 20 1\nana> <Cultist>").public
    assert "already acted" in raid.refused("ana> !!")
    passed = raid("ana> [Next]")
    assert "Order: Mara › Cultist › Olsen" in passed.public
    assert passed.menus == [["Mara", "Olsen"]]
    assert [m.buttons for m in passed.messages if m.edit and "Mara's turn" in m.plain] == [[]]
    struck = raid("! next 90\nst> <Olsen>")
    assert "Cultist misses Olsen" in struck.public
    assert struck.pings == ["ben"]


def test_a_hidden_npc_is_on_the_sts_panel_alone(raid):
    first = len(raid.log)
    assert "Bystander" in raid("st> <Add a hidden NPC>\nst> <Bystander>").only("st")
    raid("st> <Act for someone>\nst> <Bystander>")
    assert not raid("st> <STR>").public
    raid("ana> [Panel]\nana> <Attack>\nana> [Back]\nana> <Give first aid>\nana> [Back]")
    raid("ana> [Next]\nst> [Next]\nben> [Panel]")
    for message in (m for played in raid.log[first:] for m in played.messages):
        assert message.seen_by == "st" or "Bystander" not in f"{message.plain} {message.menus}"
    assert "Bystander appears" in raid("st> /play\nst> <Reveal>\nst> <Bystander>").public


def test_the_st_harms_calls_undoes_and_moves_the_clock(raid):
    assert "Cultist 2" in raid("st> /play\nst> <Cultist>").public
    assert "Rat 1 and Rat 2 join" in raid("st> <Add new NPCs>\nst> {Rat | 2 | STR 3}").public
    raid("st> <Deal damage>")
    assert "one amount" in raid.refused("st> {Olsen}")
    raid("st> [Edit and try again]\nst> {= | 3}\nst> /play\nst> <Deal damage>\nst> {Olsen | = | 2}")
    assert raid.left("Olsen", "HP") == 5
    raid("st> [Undo]")
    assert "undone already" in raid.refused("st> !!")
    assert raid.left("Olsen", "HP") == 7
    assert raid("st> <Heal damage>\nst> {Olsen | 1}").gauge("Olsen", "HP") == (8, 10)
    given = raid("st> <Give a condition>\nst> {Mara, Olsen | Hindered 20 | 2 turns}")
    assert [given.effects(who) for who in ("Mara", "Olsen")] == [{"Hindered 20%": (2, "turn")}] * 2
    assert not raid("st> <End a condition>\nst> <Mara: Hindered>").effects("Mara")
    assert raid("st> <Call for a roll>\nst> <Alertness>").pings == ["ana", "ben"]
    assert "Mara" in raid("ana> [Roll]").edits
    raid("st> <Move the clock>\nst> <Next night>\nst> [Confirm]")
    assert raid.table().one(Clock).current(Period.NIGHT) == 2
    assert "Mara's turn" in raid("st> <Pause the scene>\nst> <Resume Scene>").public
    assert "ends in round" in raid("st> <End the scene>\nst> [Confirm]").public


def test_the_st_acts_for_whoever_has_the_turn_and_sees_what_waits(raid):
    assert raid("st> [Next]").turn == ("Cultist", 1)
    raid("st> [Act for this turn]\nst> <Choose weapon>\n! next 90")
    assert "Cultist misses Olsen" in raid("st> {Olsen | knife}").public
    assert "▶ Cultist" in raid("st> [Back to the scene]").only("st")
    assert "▶ Olsen" in raid("st> /play\nst> [Next]").only("st")
    assert "No choice" in raid("st> [Waiting]")
    raid("! next 20 1\nana> /attack target:Cultist")
    assert "Apply" in raid("st> [Waiting]").buttons
    assert "Mara hits Cultist" in raid("st> [Apply]").public


def test_a_move_for_a_condition_is_offered_only_under_it(raid):
    assert "Escape…" not in raid("ana> /play").options
    raid("st> /scene effect name:Pinned who:Mara")
    assert "Escape…" in raid("ana> [Refresh]").options


def test_the_panel_works_by_dm_and_keeps_its_rolls_there(raid):
    assert "Cultist 2 joins" in raid("st@dm> /play\nst@dm> <Cultist>").public
    raid("st@dm> /play who:Cultist 2")
    rolled = raid("st@dm> <Occult>")
    assert "Reveal" in rolled.buttons
    assert not rolled.public


def test_a_former_st_runs_nothing(play):
    play("""
        st> /table setup rules:d100
        st> /st add user:ben
        ben> /play
        ben> [Start a scene]
        st> /st remove user:ben
    """)
    for tap in ("<Cultist>", "<Move the clock>", "[Undo]", "[Refresh]"):
        assert "Only a Storyteller" in play.refused(f"ben> {tap}")


def test_the_books_conditions_and_the_tables_own_are_offered(play):
    play("st> /table setup rules:d20\nana> /character create name:Brann traits:AC 15")
    play.rules('[[rule]]\nname = "Hexed"\ncondition = "hexed"\nadd.AC = -3')
    play("st> /play\nst> <Give a condition>\nst> {Brann | Hexed}")
    assert play.rating("Brann", "AC") == 12
    play("st> <Give a condition>")
    assert "Pick one condition" in play.refused("st> {Brann}")
    assert "Dazed" in play("st> <Give a condition>\nst> {Brann | Dazed}").effects("Brann")
    assert "Stunned" in play("st> <Give a condition>\nst> {Brann | = | Stunned}").effects("Brann")


def test_an_open_call_is_found_again_and_answered_in_the_open(raid):
    raid("st> <Call for a roll>\nst> <Alertness>\n! private table/cellar ben")
    raid("st@table/cellar> /call pool:Occult comment:The traitor's sign")
    found = raid("ana> /history\nana> [Open choices (1)]")
    assert "Roll Alertness" in found.only("ana")
    rolled = raid("! restart\nana> [Roll]")
    assert "Mara: " in rolled.public
    assert "Waiting for Olsen" in rolled.public
    assert "No choice" in raid("ana> /play\nana> <Open choices>")
    assert "Olsen: " in raid("st@dm> /play\nst@dm> [Waiting]\nst@dm> [ST: roll the rest]").public
    assert "No choice" in raid("st> /play\nst> [Waiting]")


def test_a_stale_next_offers_the_panel_as_it_is_now(raid):
    raid("ana> /play\nst> /scene next\nst> /scene end\nst> [Confirm]")
    assert "over" in raid.refused("ana> [Next]")
    assert "Heal by resting…" in raid("ana> [Refresh]").options


def test_a_crowd_too_large_for_a_form_is_named_and_given_back(raid):
    raid("st> /scene add name:Rat count:20\nst> /scene add name:Bat count:5\nst> <Deal damage>")
    assert "You wrote: Ratt 7" in raid.refused("st> {Ratt 7 | 2}")
    assert raid("st> [Edit and try again]\nst> {Rat 7}").change("Rat 7", "HP") == (10, 8)
