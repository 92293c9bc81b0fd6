import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.d100.checks.check import Roll
from rules.d100.checks.parse import read_check
from rules.d100.checks.roll import build
from rules.d100.combat.weapons import read_weapon
from rules.dice.roll import Request
from rules.engine.refusal import Refusal


def test_every_face_against_every_goal():
    for goal in range(1, 100):
        for face in range(1, 101):
            digits = f"{face:02}"[-2:]
            matching = digits[0] == digits[1]
            if face <= goal:
                expected = "Critical success" if matching or digits == "01" else "Success"
            else:
                expected = "Fumble" if matching else "Failure"
            assert str(Roll(face, goal)) == expected


@pytest.mark.rule("d100-tests")
def test_the_ways_to_write_a_test(agents):
    for typed, percent, terms in [
        ("Search +20", 70, {"Search": 50, "modifier": 20}),
        ("sea−10%", 40, {"Search": 50, "modifier": -10}),
        ("55", 55, {"": 55}),
        ("STR", 60, {"STR×5": 60}),
        ("dex x5 -20", 50, {"DEX×5": 70, "modifier": -20}),
        ("Search +60", 99, {"Search": 50, "modifier": 60}),
        ("Search -80", 1, {"Search": 50, "modifier": -80}),
        ("luck", 50, {"Luck": 50}),
    ]:
        rolled = agents(f"! next 50\nana> /roll pool:{typed}")
        assert (rolled.percentile, rolled.terms) == ((50, percent), terms)
    assert agents("! next 100\nana> /roll pool:Search +60").verdict == "botch"
    assert agents("! next 1\nben> /roll pool:5").verdict == "exceptional"


def test_mistakes_name_their_cause(agents):
    for typed, reason in {
        "Surgery +40": "0% in Surgery",
        "Serch": "Did you mean Search?",
        "Search 20": "Put + or − before 20",
        "+20": "I cannot read",
        "HP": "no stat or skill",
        "0": "from 1 to",
        "Search rote:True": "are for dice pools",
    }.items():
        assert reason in agents.refused(f"ana> /roll pool:{typed}")
    assert "takes a character" in agents.refused("ben> /roll pool:Search")


def test_any_text_is_read_or_refused(agents):
    table, mara = agents.table(), agents.character("Mara")
    words = ["search", "str", "x5", "+", "-", "20", "%", "wp", " ", "(", ")", "luck", ",", "٣"]
    words += ["1d6", "lethality ", "AP ", "damage ", "knife", "d0", "heavy", "é", "²", "\0"]

    @given(st.lists(st.sampled_from(words), max_size=6).map("".join))
    def read(text):
        try:
            goal = build(read_check(table, mara, Request(text))).goal
        except Refusal:
            goal = 1
        assert 1 <= goal <= 99
        try:
            weapon = read_weapon(text)
        except Refusal:
            return
        assert weapon.damage or weapon.lethality

    read()


def test_effects_are_percent(fight):
    fight("st> /scene effect who:Mara name:Dazzled modifier:-20")
    dazzled = fight("ana> /roll pool:Search")
    assert (dazzled.percent, dazzled.terms) == (30, {"Search": 50, "Dazzled": -20})
    assert fight("ana> /roll pool:Search unmodified").percent == 50


def test_an_npcs_rating_stays_with_the_st(fight):
    rolled = fight("! next 65\nst> /roll pool:Melee +1 who:Thug")
    assert "Thug: Failure\nMelee Weapons: rolled 65\n" in rolled.public
    assert "%" not in rolled.public
    assert not rolled.buttons
    pushed = fight("st> /willpower push who:Thug")
    assert "Success" in pushed.public
    assert "60" not in pushed.public
    assert "WP" not in pushed.public


def test_opposed_tests(agents):
    for faces, title in {
        "40 30": "Mara wins",
        "30 40": "The opposition wins",
        "11 49": "Mara wins",
        "11 22": "The opposition wins",
        "5 90": "Mara wins",
        "30 30": "A tie",
        "90 95": "Both fail",
    }.items():
        assert title in agents(f"! next {faces}\nana> /action contest pool:Search their_pool:50")


def test_the_books_figures_judge_as_a_stored_roll_does(agents):
    table, mara = agents.table(), agents.character("Mara")
    for goal in (1, 44, 99):
        check = build(read_check(table, mara, Request(str(goal))))
        for face in range(1, 101):
            assert check.rolled(face).verdict == Roll(face, goal).verdict


@pytest.mark.rule("d100-inhuman-stats")
def test_an_inhuman_stat_is_its_own_critical_range(agents):
    agents("ana> /character set traits:STR 30, CON 19")
    assert agents("! next 27\nana> /roll pool:STR").verdict == "exceptional"
    assert agents("! next 31\nana> /roll pool:STR").verdict == "success"
    assert agents("! next 18\nana> /roll pool:CON").verdict == "success"


@pytest.mark.rule("optional-luck", "d100-spending-luck")
def test_the_optional_luck_pool(agents):
    assert "Spend Luck" not in agents("! next 57\nana> /roll pool:Search").buttons
    agents("st> /rules set rule:optional-luck value:on")
    assert "Spend Luck" in agents("! next 57\nana> /roll pool:Search").buttons
    assert agents("ana> [Spend Luck]").roll == (50, 50, "success")
    luck = agents("! next 54\nana> /roll pool:Luck")
    assert luck.percent == 53
    assert not luck.buttons
