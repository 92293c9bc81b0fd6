"""A condition whose id is no adjective still reads as English."""

import pytest


@pytest.mark.parametrize(
    ("game", "kind", "condition", "state"),
    [
        ("wod", "werewolf", "death-rage", "in Death Rage"),
        ("wod", "vampire", "frenzy", "in frenzy for this scene"),
        ("wod", "mortal", "truce", "under a truce"),
        ("wod", "mortal", "stunned", "stunned"),
        ("d100", "mortal", "temporary-insanity", "temporarily insane"),
        ("d20", "mortal", "bleed", "bleeding"),
    ],
)
def test_as_it_begins(play, game, kind, condition, state):
    play(f"st> /table setup rules:{game}\nana> /character create name:Wolf kind:{kind}")
    play.rules(f'[[rule]]\nname = "Turn"\ndo = "become {condition}"')
    assert f"Wolf is {state}." in play("ana> /rules use rule:Turn").public


@pytest.mark.parametrize(
    ("condition", "state"), [("truce", "under a truce"), ("no-defense", "without defense")]
)
def test_as_it_ends(wod, condition, state):
    wod("ana> /character create name:Wolf")
    wod.rules(f'[[rule]]\nname = "Turn"\ndo = ["become {condition}", "end {condition}"]')
    assert f"Wolf is no longer {state}." in wod("ana> /rules use rule:Turn").public
