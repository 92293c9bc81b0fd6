"""Each part of the language, played: figures, powers, triggers, offers, pools and tables."""

import pytest

DREAD = """
[[rule]]
name = "Dread stare"
has = "Nightmare 1"
cost = "1 Vitae"
roll = "Presence + Intimidation + Nightmare"
resist = "Composure"
on_success = "target becomes cowed for (successes) turns"

[[rule]]
name = "Cowed"
condition = "cowed"
dice = -2
"""
LUCK = """
[[pool]]
name = "Luck"
max = "POW / 4"
refill = "session"

[[rule]]
name = "Lucky break"
on = "rolls"
if = "outcome is failure"
offer = "Spend Luck"
cost = "1 Luck"
do = "reroll"
"""


@pytest.fixture
def night(play):
    play("""
        st> /table setup rules:wod
        ana> /character create name:Mara kind:vampire traits:Wits 2, Dex 3, Athletics 2, Str 3, Brawl 2, Presence 3, Intimidation 2, Nightmare 2, Vitae 8
        st> /character create name:Thug npc:true traits:Composure 3, Stamina 2, Wits 2, Dex 2
    """)  # noqa: E501
    return play


@pytest.fixture
def agents(play):
    play("""
        st> /table setup rules:d100
        ana> /character create name:Reyes traits:STR 10, CON 10, DEX 12, POW 12, Search 50, Firearms 50, pistol
    """)  # noqa: E501
    return play


@pytest.fixture
def party(play):
    play("""
        st> /table setup rules:d20
        ana> /character create name:Ezra traits:Level 5, Int 16, Dex 12, HP 20, AC 12, Fort +2, dagger +3 1d4
        st> /scene start
        st> /scene join who:Ezra initiative:20
        st> /scene add name:Orc count:2 traits:HP 30, AC 13, Ref +1, axe +4 1d8 initiative:5
    """)  # noqa: E501
    return play


def rule(name, **fields):
    lines = (f"{field.removesuffix('_')} = {value!r}" for field, value in fields.items())
    return "\n".join([f'[[rule]]\nname = "{name}"', *lines, ""]).replace("True", "true")


def test_set_and_add_change_derived_traits(night):
    night.rules("""
        [[rule]]
        name = "Footwork"
        set.Defense = "book + Athletics"
        [[rule]]
        name = "Long legs"
        has = "Long Legs"
        add.Speed = "Long Legs"
        set.Nerve = "up((Resolve + Wits) / 2)"
    """)
    speed = night.rating("Mara", "Speed")
    night("ana> /character set traits:Long Legs 2")
    assert night.rating("Mara", "Defense") == 4
    assert night.rating("Mara", "Speed") == speed + 2
    assert night.rating("Mara", "Nerve") == 2
    assert "Nerve" in night("ana> /character show")


@pytest.mark.rule("rule-language")
def test_a_power_pays_rolls_against_resistance_and_inflicts_a_condition(night):
    night.rules(DREAD)
    night("st> /scene start\nst> /scene join who:Thug\n! next 8 9 2 2")
    used = night("ana> /power use name:Dread stare target:Thug")
    assert (used.dice, night.left("Mara", "Vitae")) == (4, 7)
    assert used.effects("Thug") == {"cowed": (2, "turn")}
    assert "Composure" not in used.public
    assert night("st> /roll pool:5 who:Thug").dice == 3
    night("st> /undo\nst> /undo")
    assert night.left("Mara", "Vitae") == 8
    assert night("st> /roll pool:5 who:Thug").dice == 5


def test_what_it_does_to_another_players_character_waits_for_apply(night):
    night.rules(DREAD)
    night("bo> /character create name:Ivo traits:Composure 1\n! next 8 2 2 2 2 2")
    assert "Apply" in night("ana> /power use name:Dread stare target:Ivo").buttons
    assert night("bo> /roll pool:5").dice == 5
    assert "not yours" in night.refused("ana> [Apply]")
    night("! restart\nbo> [Apply]")
    assert night("bo> /roll pool:5").dice == 3


def test_an_offer_reworks_a_roll_once_and_lapses_at_the_next(agents):
    agents.rules(LUCK)
    assert agents.gauge("Reyes", "Luck") == (3, 3)
    assert "Luck" in agents("ana> /character show")
    assert "Spend Luck" in agents("! next 78\nana> /roll pool:Search").buttons
    again = agents("! restart\n! next 12\nana> [Spend Luck]")
    assert again.verdict == "success"
    assert agents.left("Reyes", "Luck") == 2
    assert "already been used" in agents.refused("ana> !!")
    assert (
        "Spend Luck"
        not in agents("! next 78 79\nana> /roll pool:Search\nana> [Spend Luck]").buttons
    )
    agents("! next 78\nana> /roll pool:Search\n! next 5\nana> /roll pool:Search")
    assert "moment has passed" in agents.refused("ana> [Spend Luck]")
    assert "Spend Luck" not in agents("! next 78\nana> /roll pool:Search secret:blind").only("ana")
    agents("st> /st clock next:session\nst> [Confirm]")
    assert agents.left("Reyes", "Luck") == 3


def test_an_offer_reworks_the_consequences_of_an_attack(party):
    party.rules(
        rule(
            "Parry",
            on="takes damage",
            offer="Roll with it",
            limit="once a scene",
            do="amount = amount / 2",
        )
        + rule(
            "Second try",
            on="rolls",
            tags="attack",
            if_="outcome is failure and is player",
            offer="Again",
            do="reroll",
        )
    )
    party("! next 2\nana> /attack target:Orc 1\n! next 15 3\nana> [Again]")
    assert party.left("Orc 1", "HP") == 27
    party("! next 15 8\nst> /attack who:Orc 2 target:Ezra")
    assert party.left("Ezra", "HP") == 12
    party("ana> [Roll with it]")
    assert party.left("Ezra", "HP") == 16
    party("st> /undo")
    assert party.left("Ezra", "HP") == 12


def test_the_player_picks_an_amount(agents):
    agents.rules(
        '[[pool]]\nname = "Luck"\nmax = 40\n'
        + rule(
            "Nudge",
            on="rolls",
            offer="Nudge",
            choose="1 to Luck",
            cost="(chosen) Luck",
            do="total = total - chosen",
        )
    )
    agents("! next 58\nana> /roll pool:Search\nana> [Nudge]")
    assert agents("ana> {8}").roll == (50, 50, "success")
    assert agents.left("Reyes", "Luck") == 32


def test_a_step_changes_an_amount_before_it_lands(agents):
    agents.rules(rule("Numb", on="loses SAN", if_="SAN < 20", do="amount = up(amount / 2)"))
    agents("ana> /character set traits:SAN 19\n! next 80 5\nana> /sanity roll loss:1/1d6")
    assert agents.rating("Reyes", "SAN") == 16


def test_a_trigger_tests_and_rolls_on_a_table(party):
    party.rules("""
        [[rule]]
        name = "Telling blow"
        on = "takes damage"
        if = "amount >= HP.max / 2"
        roll = "Fort"
        dc = 15
        on_failure = ["become stunned for 1 turn", "roll on Scars"]
        [[table]]
        name = "Scars"
        dice = "1d6"
        rows = { "1-4" = "say A scar to boast of.", "5-6" = ["say A limp.", "lose 1 Dexterity"] }
    """)
    assert "Telling blow" not in party("st> /health damage amount:3 who:Ezra")
    hit = party("! next 4 6\nst> /health damage amount:10 who:Ezra")
    assert all(text in hit.public for text in ("Telling blow", "stunned", "A limp."))
    assert (party.rating("Ezra", "Dexterity"), party.left("Ezra", "HP")) == (11, 7)
    assert "A scar" in party("! next 2\nbo> /roll pool:scars").public


def test_damage_is_rolled_once_and_each_target_saves(party):
    party.rules(
        rule(
            "Ember burst",
            save="Ref",
            dc="13 + (Intelligence - 10) / 2",
            on_failure="target takes (min(Level, 10))d6 fire",
            on_success="half",
        )
    )
    party("! next 3 3 3 3 3 15 14\nana> /power use name:Ember burst target:Orc 1, Orc 2")
    assert (party.left("Orc 1", "HP"), party.left("Orc 2", "HP")) == (23, 15)


def test_a_deck_is_dealt_without_replacement(night):
    night.rules('[[table]]\nname = "Omens"\nrows = ["say Crow.", "say Wolf.", "say Moth."]')
    dealt = [night("ana> /roll pool:Omens").public for _ in range(4)]
    assert all(sum(word in text for text in dealt[:3]) == 1 for word in ("Crow", "Wolf", "Moth"))
    assert "reshuffled" in dealt[3]


def test_bonuses_of_one_type_do_not_stack(party):
    amounts = {"A": 2, "B": 1, "C": -1, "D": -3}
    party.rules("".join(rule(name, bonus=n, bonus_type="morale") for name, n in amounts.items()))
    assert party("! next 10\nana> /roll pool:Fort").total == 11


def test_a_condition_keeps_what_its_source_had(night):
    night.rules(
        rule("Hex", do="target becomes hexed for 2 hours", limit="once per 3 hours")
        + rule("Hexed", condition="hexed", dice="-source.Presence")
    )
    night("st> /scene start\nst> /scene join who:Thug\nana> /power use name:Hex target:Thug")
    night("ana> /character set traits:Presence 1\nst> /st clock next:hour\nst> [Confirm]")
    assert night("st> /roll pool:5 who:Thug").dice == 2
    assert "once per 3 hours" in night.refused("ana> /power use name:Hex target:Thug")
    night("st> /st clock next:hour count:2\nst> [Confirm]")
    assert night("st> /roll pool:5 who:Thug").dice == 5
    assert "hexed" in night("ana> /power use name:Hex target:Thug").public


def test_rules_that_set_each_other_off_fire_once_each(party):
    party.rules(
        rule("Ache", on="takes damage", do="heal 1") + rule("Itch", on="heals", do="take 1")
    )
    party("st> /character set who:Ezra traits:HP 10/20\nst> /health damage amount:4 who:Ezra")
    assert party.left("Ezra", "HP") == 6


def test_counts_and_an_ally_whom_the_st_picks(party):
    party.rules(rule("Wild", on="misses", if_="attacks this turn = 1", do="an ally takes 2"))
    assert "Orc 2" in party("! next 2\nst> /attack who:Orc 1 target:Ezra").buttons
    party("st> [Orc 2]")
    assert party.left("Orc 2", "HP") == 28
    assert "Orc 2" not in party("! next 2\nst> /attack who:Orc 1 target:Ezra").buttons


def test_hidden_pools_rules_and_npc_figures_stay_hidden(night):
    night.rules(
        '[[pool]]\nname = "Doom"\nmax = 9\nstart = 0\nhidden = true\n'
        + rule("Toll", on="rolls", hidden=True, do="gain 1 Doom")
        + rule("Size up", do="say Composure is {target.Composure}.")
    )
    rolled = night("ana> /roll pool:3")
    assert "Doom" not in rolled.public + night("ana> /character show").text
    assert "Doom 1/9" in rolled.dm("st")
    night("st> /scene start\nst> /scene join who:Thug")
    assert "Composure is ?." in night("ana> /power use name:Size up target:Thug").public


def test_division_by_zero_names_the_rule_and_changes_nothing(night):
    night.rules(rule("Odd", cost="1 Vitae", do="heal (6 / Occult)"))
    assert "“Odd” divides by zero" in night.refused("ana> /power use name:Odd")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('dice = "Strenght + 1"', "Line 3, dice of “X”: There is no name called"),
        ('on = "take damag"\ndo = "heal 1"', "Did you mean takes damage?"),
        ('do = "targt takes 1"', "Line 3, do"),
        ('do = "reroll"', "needs an event"),
        ('do = "gain (amount) Willpower"', "There is no amount here"),
        ('set.Defense = "Defense + 1"', "would depend on itself"),
        ('add.Stamina = "Health"', "would depend on itself"),
        ("set.Defence = 3\nset.Sped = 1", "Did you mean Speed?"),
        ('roll = "Wits + Compossure"', "Line 3, roll"),
        ('do = "roll on Nothing"', "no table called"),
        ('set.Speed = "1d6"', "cannot roll dice"),
    ],
)
def test_a_mistake_is_refused_with_its_line(night, tmp_path, text, reason):
    (path := tmp_path / "bad.toml").write_text(f'[[rule]]\nname = "X"\n{text}', "utf-8")
    assert reason in night.refused(f"st> /rules import file:{path}")


def test_an_export_loads_back_the_same(night):
    night.rules(DREAD + '[[table]]\nname = "T"\ndice = "1d4"\nrows = {"1-4" = "lose 1 Vitae"}')
    before = night.table().config.own_rules
    (file,) = night("st> /rules export").messages[0].files
    assert "Rules imported" in night(f"st> /rules import file:{file}").public
    assert night.table().config.own_rules == before


def test_a_typed_rule_stands_beside_a_books_namesake_and_an_imported_one_displaces_it(party):
    added = party("st> /rules add\nst> {Bane | +2 to attacks against undead}")
    assert 'replaces = "d20-bane"' in added.public
    party.rules(rule("Doom", bonus=1))
    assert {"bane", "d20-bane", "doom"} <= party.table().rules.in_force.keys()
    assert "d20-doom" not in party.table().rules.in_force
