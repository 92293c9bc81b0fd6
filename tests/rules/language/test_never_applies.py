"""A part of a rule either can apply, or is refused for its cause."""

import pytest

from rules.engine.refusal import Refusal
from tests.rules.language.test_properties import imported

NO_TARGET, NO_ROLL = "is read with no target", "is read outside any roll"


def rule(fields, section="rule"):
    return f'[[{section}]]\nname = "X"\n' + fields.replace("; ", "\n")


def test_the_refusal_names_its_line_and_cause(wod):
    path = wod.folder / "rules.toml"
    path.write_text(rule('target = "vampire"; add."Aim limit" = 1'))
    refusal = wod.refused(f"st> /rules import file:{path}")
    assert f"Line 3, target of “X”: Aim limit {NO_TARGET}" in refusal


@pytest.mark.parametrize(
    ("game", "fields", "cause"),
    [
        ("wod", 'target = "vampire"; add.Speed = 1', NO_TARGET),
        ("wod", 'target = "vampire"; add."Frenzy pool" = 1', NO_TARGET),
        ("wod", 'if = "target is vampire"; add.Health = 1', NO_TARGET),
        ("wod", 'set."Waking cost" = "target.Size"', NO_TARGET),
        ("wod", 'target = "vampire"; dice = 1; no_turn = true', NO_TARGET),
        ("wod", 'initiative = "target.Wits"', NO_TARGET),
        ("wod", 'tags = "attack"; add.Willpower = 1', NO_ROLL),
        ("wod", 'weapon = "ax"; add."Frenzy pool" = 1', "outside any attack"),
        ("wod", 'on = "turn start"; do = "target takes 1"', "turn start has no target"),
        ("wod", 'on = "heals"; target = "vampire"; do = "gain 1 Willpower"', "heals has none"),
        ("wod", 'on = "shifts"; tags = "attack"; do = "gain 1 Essence"', "shifts has none"),
        ("wod", 'on = "wakes"; save = "Wits"; on_failure = "take 1"', "wakes has no target"),
        ("wod", 'tags = "attack"; do = "gain 1 Willpower"', "this rule has neither"),
        ("wod", 'condition = "bound"; kind = "vampire"; implies = "helpless"', "for everyone"),
        ("d100", 'target = "mortal"; set."Percent per WP" = 10', NO_TARGET),
        ("d20", 'target = "undead"; add.Strength = 2', NO_TARGET),
        ("d20", 'tags = "attack"; add.BAB = 2', NO_ROLL),
    ],
)
def test_rules(game, fields, cause):
    with pytest.raises(Refusal, match=cause):
        imported(rule(fields), game)


@pytest.mark.parametrize(
    ("section", "fields", "cause"),
    [
        ("pool", 'max = 3; if = "target is vampire"', NO_TARGET),
        ("table", 'dice = "1d4"; rows = { "1-4" = "say A", "5-6" = "say B" }', "never comes to 5"),
        ("table", 'dice = "2d2"; rows = ["say A", "say B", "say C"]', "never comes to 1"),
    ],
)
def test_pools_and_tables(section, fields, cause):
    with pytest.raises(Refusal, match=cause):
        imported(rule(fields, section), "wod")


def test_what_the_first_release_took_loads_with_a_remark(wod):
    assert "never applies" in wod.rules(rule('tags = "social"; unless = "social"; dice = 1'))


@pytest.fixture
def ghoul(play):
    play("""
        st> /table setup rules:d20
        ana> /character create name:Ezra traits:HP 60, AC 15, Touch AC 10, Will +0
        st> /character create name:Ghoul npc:True kind:undead traits:HP 20, claw +0 1d4
        st> /character create name:Thug npc:True traits:HP 20, claw +0 1d4
    """)
    return play


def test_a_d20_save_knows_whom_it_is_against(ghoul):
    ghoul.rules(rule('target = "undead"; add.Will = 4'))
    for caster, total in (("Ghoul", 14), ("Thug", 10)):
        assert f"Will {total}" in ghoul(
            f"! next 10\nst> /cast spell:Doom targets:Ezra who:{caster}"
        )


def test_a_rule_changes_touch_ac(ghoul):
    ghoul.rules(rule('target = "undead"; add."Touch AC" = 2'))
    for attacker, verb in (("Ghoul", "misses"), ("Thug", "hits")):
        played = ghoul(f"! next 11\nst> /attack who:{attacker} target:Ezra how:touch")
        assert f"{attacker} {verb} Ezra" in played


def test_d100_armor_knows_the_attacker(play):
    play("""
        st> /table setup rules:d100
        ana> /character create name:Mara traits:STR 10, CON 10, Unarmed Combat 80
        st> /character create name:Thug npc:True traits:HP 9, Dodge 0, Unarmed Combat 0
    """)
    play.rules(rule('target = "mortal"; add.Armor = 2'))
    play("! next 20 4\nst> /attack who:Mara target:Thug")
    assert play.left("Thug", "HP") == 8
