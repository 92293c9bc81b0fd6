import pytest


@pytest.mark.rule("sin")
def test_mortals_and_vampires_degenerate(play):
    play("st> /table setup rules:wod\nana> /character create name:Mara kind:vampire")
    play("ben> /character create name:Ivo")
    assert play("! next 8 2 2\nana> /sin level:5").sizes == [3]
    assert play(f"! next 2 2 2 8 {'2 ' * 5}\nana> /sin level:5").sizes == [3, 6]
    assert "Derangement" not in play.effects("Mara")
    play(f"! next {'2 ' * 10}\nben> /sin level:7")
    assert (play.rating("Mara", "Humanity"), play.rating("Ivo", "Morality")) == (6, 6)
    assert "Derangement" in play.effects("Ivo")
    assert "above Ivo's Morality of 6" in play.refused("ben> /sin level:7")
    both = play("! next 8 8 8 8 8 8\nst> /sin level:1 who:everyone modifier:1")
    assert both.sizes == [3, 3]
    play("ana> /character set traits:Humanity 9")
    assert play("! next 8 8 8 8\nst> /sin level:8 who:everyone").sizes == [4]


def test_a_table_changes_the_roll_and_when_a_derangement_threatens(play):
    play("st> /table setup rules:wod\nana> /character create name:Mara")
    play.rules("""
        [[rule]]
        name = "Hard conscience"
        on = "rolls"
        if = "roll is degeneration"
        do = "total = total - ones"

        [[rule]]
        name = "Deep sins"
        set."Derangement roll" = "sin depth >= 3"

        [[rule]]
        name = "Remorse"
        after = "degenerates"
        do = "lose 1 Willpower"
    """)
    assert play(f"! next 8 5 1 8 {'2 ' * 5}\nana> /sin level:4").sizes == [3, 6]
    assert play("! next 8 5 1\nana> /sin level:4").sizes == [3]
    assert (play.rating("Mara", "Morality"), play.left("Mara", "Willpower")) == (5, 0)


@pytest.mark.rule("virtue")
@pytest.mark.rule("vice")
def test_virtue_and_vice_restore_willpower_within_their_limits(play):
    play("st> /table setup rules:wod")
    play("ana> /character create name:Mara traits:Resolve 3, Composure 3, Virtue: Hope, Vice: Envy")
    play("ana> /willpower spend amount:5")
    assert play("ana> /power use name:Vice").gauge("Mara", "Willpower") == (2, 6)
    assert "scene" in play.refused("ana> /power use name:Vice")
    assert play("ana> /power use name:Virtue").gauge("Mara", "Willpower") == (6, 6)
    play("ana> /willpower spend amount:2\nst> /st clock next:scene\nst> [Confirm]")
    assert "session" in play.refused("ana> /power use name:Virtue")
    assert play("ana> /willpower regain reason:vice").gauge("Mara", "Willpower") == (5, 6)
    assert "scene" in play.refused("ana> /willpower regain reason:Vice")
