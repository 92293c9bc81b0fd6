"""A result that another has taken the place of keeps none of its buttons."""

import pytest

LUCK = """
[[pool]]
name = "Fate"
max = 30

[[rule]]
name = "Second chance"
on = "rolls"
if = "outcome is failure"
offer = "Try again"
cost = "1 Fate"
do = "reroll"

[[rule]]
name = "Nudge"
on = "rolls"
if = "outcome is failure"
offer = "Nudge"
choose = "1 to Fate"
cost = "(chosen) Fate"
do = "total = total - chosen"
"""


@pytest.fixture
def agent(play):
    play("""
        st> /table setup rules:d100
        ana> /character create name:Mara traits:POW 12, STR 10, CON 10, Search 50, Dodge 50
    """)
    return play


def left_on(played, words, where="#table"):
    """The buttons that the line's last edit left on the message with these words."""
    edits = [m for m in played.messages if m.edit and m.where == where and words in m.plain]
    assert edits, played
    return edits[-1].buttons


@pytest.mark.parametrize(
    "lines", ["/willpower push", "[Spend 2 WP]", "[Try again]", "[Nudge]\nana> {3}"]
)
def test_however_it_is_replaced(agent, lines):
    agent.rules(LUCK)
    assert len(agent("! next 56 70\nana> /roll pool:search").buttons) == 3
    assert left_on(agent(f"! restart\nana> {lines}"), "rolled 56") == []


def test_after_a_warning(agent):
    agent("ana> /character set traits:WP 3/12\n! next 56\nana> /roll pool:search")
    assert left_on(agent("ana> /willpower push"), "rolled 56") == []
    assert "by Willpower" in agent("ana> [Spend 2 WP]").public


def test_a_secret_roll_in_the_sts_dms(agent):
    agent("! next 56\nana> /roll pool:search secret:st")
    assert left_on(agent("ana> /willpower push"), "rolled 56", "@st") == ["Reveal"]


@pytest.mark.parametrize("line", ["/willpower push", "[Spend 2 WP]", "[Take the hit]"])
def test_a_failed_defense(agent, line):
    agent("""
        st> /character create name:Thug npc:True traits:HP 9, STR 10, Unarmed Combat 60
        ! next 20 56
        st> /attack who:Thug target:Mara
        ana> [Dodge]
    """)
    assert left_on(agent(f"ana> {line}"), "rolled 56") == []


def test_another_characters_button_stays(agent):
    agent("""
        ana> /character create name:Oda traits:POW 12, Search 50
        ! next 56 57
        st> /roll pool:search who:Mara, Oda
    """)
    assert left_on(agent("ana> /willpower push who:Mara"), "rolled 56") == ["Spend 2 WP (Oda)"]
