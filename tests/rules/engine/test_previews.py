"""A preview says only what holds whatever the dice."""

import pytest

TERRORS = """
[[rule]]
name = "Night terrors"
on = ["scene end", "rests", "heals", "gains WP"]
roll = "POW"
on_failure = ["lose 1d6 SAN", "become shaken for 1d4 hours"]
"""
OMENS = """
[[rule]]
name = "Omen"
on = "scene end"
do = "roll on Omens"

[[table]]
name = "Omens"
rows = ["say A raven.", "say A raven again."]
"""
UNROLLED = "the dice will decide"


@pytest.fixture
def scene(play):
    play("""
        st> /table setup rules:d100
        ana> /character create name:Mara traits:POW 9, STR 10, CON 10, HP 4/10, WP 3/9
        st> /scene start
        ana> [Join]
        st> /scene add name:Thug traits:POW 10, HP 9
    """)
    return play


@pytest.mark.parametrize("command", ["/scene end", "/st clock next:night", "/st clock next:hour"])
def test_neither_trial_dice_nor_their_consequences_are_shown(scene, command):
    scene.rules(TERRORS)
    preview = scene(f"! next 1 88 5 1 1 88 5 1\nst> {command}")
    assert UNROLLED in preview
    assert not [word for word in ("rolled 50", "Failure", "SAN", "shaken") if word in preview]
    assert len(scene.practice.chance.queue) == 8
    assert "rolled 88" in scene("st> [Confirm]")


def test_a_card_is_not_foretold(scene):
    scene.rules(OMENS)
    preview = scene("st> /scene end")
    assert "raven" not in preview
    assert "Gone with the scene: Thug." in preview
    assert "raven" in scene("st> [Confirm]").public


def test_what_needs_no_dice_is_shown(scene):
    scene("st> /scene effect name:Dazzled who:Mara")
    preview = scene("st> /scene end")
    assert "Dazzled ends for Mara." in preview
    assert UNROLLED not in preview
    scene.rules(TERRORS)
    preview = scene("st> /st clock next:night")
    assert "Night 2 begins\nDice will be rolled for Mara.\nDazzled ends for Mara." in preview
    assert UNROLLED in preview


@pytest.mark.parametrize(
    ("command", "gist"),
    [
        ("/health rest length:8 unit:hours", "Mara would rest for 8 hours."),
        ("/health heal amount:2", "Mara would heal 2."),
        ("/willpower regain amount:2", "Mara would regain 2 WP."),
    ],
)
def test_an_st_is_told_what_they_approve(scene, command, gist):
    scene.rules(TERRORS)
    scene("st> /table lock locked:True")
    asked = scene(f"ana> {command}")
    assert gist in asked.public
    assert "rolled 50" not in asked
