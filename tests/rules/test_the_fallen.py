"""What the dying and the dead can do, and how they are told of."""

import pytest


def test_a_spell_for_the_dying_is_not_for_a_caster_who_is_down(play):
    play("""
        st> /table setup rules:d20
        ana> /character create name:Ezra traits:Caster level 3, HP 10, Con 14
        ben> /character create name:Bo traits:HP 10, Con 14
        st> /health damage amount:12 who:Bo
        st> /health damage amount:12 who:Ezra
    """)
    assert "cannot use" in play.refused("ana> /cast spell:Stabilize targets:Bo")
    play("st> /health heal amount:5 who:Ezra\nana> /cast spell:Stabilize targets:Bo")
    assert play.health("Bo") == "unconscious and stable"


@pytest.mark.parametrize(("kind", "left"), [("aggravated", 3), ("lethal", 4)])
def test_a_players_vampire_is_dead_in_final_death_and_not_in_torpor(wod, kind, left):
    wod("ana> /character create name:Mara kind:vampire traits:Sta 1")
    wod("ben> /character create name:Bo traits:Resolve 2, Composure 2")
    wod.rules(
        '[[rule]]\nname = "Grief"\nafter = "ally drops"\nif = "target is dead"\n'
        'do = "lose 1 Willpower"'
    )
    wod(f"st> /health damage amount:6 type:{kind} source:exact who:Mara force:True")
    assert wod.left("Bo", "Willpower") == left


def test_a_rest_while_dying_shows_the_track_once(wod):
    wod("ana> /character create name:Mara traits:Sta 1")
    wod("st> /health damage amount:6 type:lethal who:Mara")
    rested = wod("st> /health rest length:2 unit:minutes who:Mara")
    assert rested.track("Mara") == {"aggravated": 2, "lethal": 4}
    assert rested.public.count("■■☒☒☒☒") == 1


def test_a_d20_rest_counts_its_time_once(play):
    play("st> /table setup rules:d20\nana> /character create name:Ezra traits:HP 10")
    play.rules('[[rule]]\nname = "Ward"\ndefense = 1\nlasts = "3 hours"')
    play("ana> /power use name:Ward\nst> /health rest length:1 unit:hours who:Ezra")
    assert play.effects("Ezra") == {"Ward": (120, "minute")}
