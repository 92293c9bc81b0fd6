"""Listing, showing, writing, editing and trying rules, and spending a pool by hand."""

import pytest

from rules.catalog import catalog
from rules.characters.pools import left
from rules.characters.traits import rating
from rules.engine.character import Character
from rules.language.commands.routes import data_of

SCARS = """
[[table]]
name = "Scars"
rows = ["say A limp."]

[[rule]]
name = "Marked"
do = "roll on Scars"
"""


@pytest.fixture
def table(wod):
    wod("""
        ana> /character create name:Mara kind:vampire traits:Str 3, Brawl 2, Athletics 2
        ben> /character create name:Ivo traits:Str 3, Brawl 2
    """)
    return wod


def form(play, opening, *boxes):
    typed = " | ".join(box.replace("\n", "\\n") or "=" for box in boxes)
    return play(f"st> {opening}\nst> {{{typed}}}")


def own(play, rule_id):
    return {k: v for k, v in play.table().config.own_rules[rule_id].items() if k != "game"}


def test_damage_taken_and_frenzy_rolls_are_read_as_meant(table):
    form(table, "/rules add", "Thick hide", "vampires take -1 damage")
    assert table("! next 8 8 8 2\nst> /attack who:Ivo target:Mara").wounds == {"bashing": 2}
    assert table("! next 8 8 8 2\nst> /attack who:Mara target:Ivo").wounds == {"bashing": 3}
    form(table, "/rules add", "Short fuse", "-1 to frenzy rolls")
    assert table("! next 8\nana> /frenzy").terms["Short fuse"] == -1


def test_a_changed_figure_has_an_example_and_is_listed_first(table):
    added = form(table, "/rules add", "Footwork", "Defense is book + Athletics")
    assert "Defense 1 → 3" in added.only("st")
    assert "Defense stays 1" in table("st> [Try it]\nst> <Ivo>")
    listed = table("ana> /rules figures")
    assert listed.text.splitlines()[1].startswith("Defense")
    assert "Footwork sets it to book + Athletics" in listed
    assert "Page 2" in table("ana> [More]")
    assert "Damage taken 0" in table("ana> /rules figures search:taken")
    assert "Did you mean Speed" in table.refused("ana> /rules figures search:sped")
    assert "Speed" in table("ana> ?/rules figures search:sp").choices


def test_hundreds_of_rules_are_grouped_searched_and_paged(table):
    table.rules("".join(f'[[rule]]\nname = "Own {n:03}"\ndice = 1\n' for n in range(120)))
    table.rules('name = "A plot"\nhidden = true\ndice = -1')
    listed = table("ana> /rules list")
    assert "Own 000" in listed
    assert "And 110 more" in listed
    assert "Page 1 of 6" in table("ana> <Changed>")
    assert "Own 020" in table("ana> [More]")
    assert "dice = 1" in table("ana> <Own 021>")
    assert table("ana> /rules list search:own 11 119").options[0] == "Own 119"
    assert "no rule or group" in table.refused("ana> /rules list search:a plot xyz")
    assert "a-plot" in table("st> /rules list")
    assert "a-plot" not in listed
    assert "no rule called" in table.refused("ana> /rules show rule:a-plot")
    assert not table("ana> ?/rules show rule:a-plo").choices


def test_a_copy_takes_the_place_of_a_built_in_rule_until_it_is_removed(play):
    play("st> /table setup rules:gritty\nana> /character create name:Mara")
    ours = next(r for r in catalog().values() if data_of(r) and r.ruleset == "gritty" and r.default)
    shown = play(f"ana> /rules show rule:{ours.id}")
    assert f'name = "{ours.name}"' in shown
    assert not shown.buttons
    play(f"st> /rules show rule:{ours.id}")
    form(play, "[Edit a copy]", "")
    assert own(play, data_of(ours).definition.id)["replaces"] == ours.id
    form(play, f"/rules show rule:{ours.id}\nst> [Edit]", "dice = 4")
    assert play("ana> /roll pool:wits").terms[ours.name] == 4
    assert ours is not play.table().rules.in_force.get(ours.id)
    assert "built-in rule again" in play(f"st> /rules remove rule:{ours.id}")
    assert ours is play.table().rules.in_force[ours.id]


def test_editing_keeps_the_steps_that_name_a_rule_working(table):
    table.rules(SCARS)
    table("st> /rules show rule:scars-table")
    refused = form(table, "[Edit]", '[[table]]\nname = "Marks"\nrows = ["sya A burn."]')
    assert "Line 3, rows" in refused.only("st")
    form(table, "[Edit and try again]", '[[table]]\nname = "Marks"\nrows = ["say A burn."]')
    assert set(table.table().config.own_rules) == {"marks-table", "marked"}
    assert "A burn." in table("ana> /rules use rule:marked").public


def test_pasted_toml(table):
    assert "2 rules are saved" in form(table, "/rules add", "", SCARS.strip()).public
    form(table, "/rules add", "Fleet", "add.Speed = “Athletics”")
    assert own(table, "fleet") == {"name": "Fleet", "add": {"Speed": "Athletics"}}
    assert "Line 2, dise" in form(table, "/rules add", "Bad", "[[rule]]\ndise = 2").only("st")
    assert "/rules import" in form(table, "/rules add", "Bad", "[switches]\na = true").only("st")


def test_each_guided_form(table):
    form(table, "/rules add", "Odd", "+2 Stealth in the dark")
    form(table, "[Use a guided form]\nst> [A pool]", "Luck", "3", "1", "Each night", "vampires")
    assert table.left("Mara", "Luck") == 1
    for shape, boxes, fields in [
        (
            "modifier",
            ["+2", "Stealth", "vampires", "1 Luck, for the scene"],
            {"traits": ["Stealth"], "kind": ["vampire"], "dice": 2}
            | {"cost": ["1 Luck"], "lasts": "1 scene"},
        ),
        ("figure", ["Speed", "+ Athletics"], {"add": {"Speed": "Athletics"}}),
        (
            "event",
            ["kills", "", "1 Luck", "heal 1\nsay Again."],
            {"on": ["kills"], "offer": "Spend 1 Luck", "cost": ["1 Luck"]}
            | {"do": ["heal 1", "say Again."]},
        ),
        (
            "power",
            ["once a night", "Wits less their Resolve", "target becomes stunned"],
            {"limit": "once a night", "roll": "Wits", "resist": "Resolve"}
            | {"on_success": ["target becomes stunned"]},
        ),
    ]:
        form(table, f"/rules add guided:{shape}", "Guided", *boxes)
        assert own(table, "guided") == {"name": "Guided"} | fields
    form(table, "/rules add guided:table", "Omens", "1d2", "1: say Rain.\n2: say Sun.; heal 1")
    assert own(table, "omens-table")["rows"] == {"1": ["say Rain."], "2": ["say Sun.", "heal 1"]}


def test_trying_a_rule_changes_nothing(table):
    form(table, "/rules add", "Sting", "spend 1 Vitae to deal 2 lethal to a target")
    form(table, "/rules add", "Numb", "vampires take half damage")
    form(table, "/rules add", "Sly", "+2 Stealth for vampires")
    table("st> /rules set rule:sly value:off")
    stung = table.refused("st> /rules try rule:sting who:Mara target:Ivo")
    assert "2 lethal" in stung
    assert "Vitae 9/10" in stung
    assert "7 becomes 3" in table.refused("st> /rules try rule:numb amount:7")
    assert "Sly 2" in table.refused("st> /rules try rule:sly who:Mara roll:dex+stealth")
    assert "nothing for Ivo" in table.refused("st> /rules try rule:sly who:Ivo")
    assert "Only a Storyteller" in table.refused("ana> /rules try rule:sly")


@pytest.mark.parametrize("kind", ["json", "csv", "text"])
def test_a_pool_is_spent_by_hand_and_travels_with_its_character(table, kind):
    form(table, "/rules add", "", "everyone has 5 Luck points per session")
    assert table("ana> /character pool name:luck amount:3").gauge("Mara", "Luck") == (2, 5)
    assert "has Luck 2/5" in table.refused("ana> /character pool name:Luck amount:3")
    assert table("ana> /character pool name:Luck change:regain").gauge("Mara", "Luck") == (3, 5)
    [path] = table(f"ana> /character export format:{kind}").messages[0].files
    table("st@other> /table setup rules:wod\nst@other> /rules add")
    table("st@other> {= | Luck is a pool of 5}")
    table(f"ana@other> /character import file:{path}")
    if "Import" in " ".join(table.log[-1].buttons):
        table("ana@other> [Import]")
    other = table.table("other")
    [mara] = other.all(Character)
    assert (left(other, mara, "Luck"), rating(other, mara, "Luck")) == (3, 5)


def test_a_hidden_pool_is_the_storytellers_alone(table):
    assert not form(table, "/rules add", "Doom", "a hidden pool of 5").public
    assert "Doom" not in table("ana> ?/character pool name:").choices
    assert "no pool" in table.refused("ana> /character pool name:Doom")
    spent = table("st> /character pool name:Doom who:Mara")
    assert "Doom 4/5" in spent.only("st")
    assert not spent.public
