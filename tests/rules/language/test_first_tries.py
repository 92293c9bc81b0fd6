"""What a Storyteller writes on a first try either works, or is told what to write instead."""

import re
from pathlib import Path

import pytest

from tests.rules.language.test_commands import form


@pytest.fixture
def table(wod):
    wod("ana> /character create name:Mara kind:vampire traits:Resolve 3, Composure 2")
    return wod


def test_a_rule_in_the_name_box_is_pointed_to_the_second(table):
    assert "in the second box" in form(table, "/rules add", "on a botch, lose 1 Willpower")


@pytest.mark.parametrize(
    ("step", "reason"),
    [("successes = successes + tens", "write total ="), ("Again = 9", "Again is a figure")],
)
def test_a_step_that_sets_what_it_cannot_says_what_can(table, step, reason):
    assert reason in form(table, "/rules add", "Tens", f'on = "rolls"\ndo = "{step}"')


def test_a_botch_can_ask_that_no_die_succeeded(table):
    fields = 'set."Ones cancel" = 1\nset."Dramatic failure" = "ones > 0 and rolled successes = 0"'
    form(table, "/rules add", "Old botch", fields)
    assert table("! next 8 1 1\nana> /roll pool:3").verdict == "failure"
    assert table("! next 3 1 1\nana> /roll pool:3").verdict == "botch"


def test_an_addition_that_a_plain_number_overrules_is_pointed_out(table):
    form(table, "/rules add", "Six", 'set."Target number" = 6')
    added = form(table, "/rules add", "Beast", 'tags = "frenzy"\nadd."Target number" = 1')
    assert "what Beast would add is lost" in added
    assert "changes only on frenzy rolls" in added
    assert "is lost" not in form(table, "/rules add", "Six", 'add."Target number" = -2')
    rolled = table("! next 6 7 2 2 2\nana> /frenzy")
    assert rolled.successes == 1
    assert re.search("Successes on 7: (Six, Beast|Beast, Six)", rolled.text)


def test_that_remark_keeps_a_hidden_rule_secret(table):
    form(table, "/rules add", "Curse", 'hidden = true\nset."Target number" = 9')
    assert "Curse" not in form(table, "/rules add", "Easy", 'add."Target number" = -1')


def test_an_example_supposes_an_amount_that_fits_its_condition(table):
    fields = 'after = "takes damage"\nif = "amount >= 6"\ndo = "say Ouch."'
    assert "the amount is 6" in form(table, "/rules add", "Shock", fields)


def test_an_example_in_which_nothing_happens_says_so(table):
    fields = 'after = "rolls"\ndo = "lose (ones) Willpower"'
    assert "come to nothing here" in form(table, "/rules add", "Drain", fields)


def test_hero_points_in_two_sentences(play):
    play("st> /table setup rules:d20")
    play("ana> /character create name:Ezra traits:Climb +6")
    reroll = ("Heroics", "spend 1 Hero Point to reroll any d20 roll")
    assert "no pool called “Hero Point”. Add it first" in form(play, "/rules add", *reroll)
    form(play, "/rules add", "", "Hero Points is a pool of 3")
    form(play, "/rules add", *reroll)
    play("! next 3\nana> /roll pool:Climb")
    rerolled = play("! next 15\nana> [Spend 1]")
    assert (rerolled.total, rerolled.gauge("Ezra", "Hero Points")) == (21, (2, 3))


def test_each_word_of_the_reference_is_explained_on_its_own():
    reference = (Path(__file__).parents[3] / "docs/language.md").read_text("utf-8")
    assert re.findall(r"\| (?:The same|For the same|It has not)\b.*", reference) == []


def test_what_would_never_work_is_refused_with_what_would(table):
    for fields, reason in {
        'on = "heals"\ndo = "amount = amount.max"': "no name called “amount.max”",
        'on = "turn start"\ntags = "social"\ndo = "say Hi."': "would never fire",
        'on = "heals"\nweapon = "knife"\ndo = "say Hi."': "would never fire",
        'on = "misses"\ndo = "become dazed until dawn"': "goes after for",
        'on = "hits"\ndo = "outcome = success"': "can change: rolls or is rolled against",
        'on = "dramatic failure"\ndo = "say Hi."': "outcome is dramatic failure",
        'on = "kills"\ndo = "lose 1 XP"': "can only give XP",
        'if = "amount of attacks this turn > 1"\ndice = 1': "has no amount",
        'add.Speed = "floor(Size / 2)"': "a / b rounds down",
        "Willpower gives 4 dice": "“Willpower dice is 3”",
    }.items():
        assert reason in form(table, "/rules add", "Ours", fields)


def test_the_example_of_a_condition_supposes_it(table):
    assert "Mara has −2 dice" in form(table, "/rules add", "Rattled", "-2, condition:rattled")
