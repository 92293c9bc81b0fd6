"""Rules as data neither give a secret away, nor lose what waits for somebody else."""

import pytest

from rules.language.run.offers import OpenOffers
from tests.bot.pipeline.test_secret_options import options_can_be_read

PLOT = """
[[rule]]
name = "Doom rain"
circumstance = "doomrain"
dice = 1
hidden = true

[[table]]
name = "Doom table"
rows = ["say A crow."]
hidden = true

[[rule]]
name = "Doom wound"
after = "uses Stumble"
do = ["tell ST It stirs.", "take 30 aggravated"]
hidden = true

[[rule]]
name = "Doom spark"
after = "uses Shout"
do = "allies take 1 bashing"
hidden = true

[[rule]]
name = "Stumble"
do = "say Whoops."

[[rule]]
name = "Shout"
do = "say Hey."
"""
NERVE = '[[rule]]\nname = "Nerve"\nroll = "Resolve"\n'


@pytest.fixture
def scene(wod):
    wod("""
        ana> /character create name:Mara
        bo> /character create name:Dan
        st> /scene start
        st> /scene join who:everyone
        st> /scene add name:Prince traits:Resolve 4
        ! private table/alone ana
    """)
    return wod


def test_a_file_with_a_hidden_rule_is_imported_in_private(scene):
    imported = scene.rules(PLOT)
    assert "Doom rain" in imported.only("st")
    assert not imported.public
    assert "Doom" not in scene("ana> /history")
    assert "Nerve" in scene.rules(NERVE).public


@pytest.mark.parametrize(
    ("line", "public"),
    [
        ("/call pool:wits Doomrain", "Roll wits\n"),
        ("/roll pool:wits+doomrain who:everyone", "Rolled for each: wits\n"),
        ("/action teamwork pool:wits doomrain who:Mara", "wants help with wits\n"),
        ("/call pool:Doom table", "Roll in secret\n"),
    ],
)
def test_an_sts_roll_is_shown_without_a_hidden_rules_word(scene, line, public):
    scene.rules(PLOT)
    played = scene(f"st> {line}")
    assert public in played.public
    assert "doom" not in played.public.lower()
    assert not options_can_be_read(scene)


def test_a_call_does_not_collect_a_roll_that_turned_out_blind(scene):
    scene.rules(PLOT)
    rolled = scene("st> /call pool:Doom table\nana> [Roll]")
    assert "Mara has rolled in secret" in rolled.edits
    assert "crow" not in rolled.edits + rolled.public + rolled.only("ana")
    assert "crow" in rolled.dm("st")
    rest = scene("st> [ST: roll the rest]")
    assert "crow" not in rest.edits + rest.public
    assert "crow" in rest.only("st")


def test_a_blow_from_a_hidden_rule_waits_for_the_st_and_can_be_applied(scene):
    scene.rules(PLOT)
    assert "not yet applied" in scene("ana> /power use name:Stumble").dm("st")
    assert "Apply" in scene("st> /play\nst> [Waiting]").buttons
    assert "Mara takes 30 aggravated" in scene("st> [Apply]").only("st")


def test_a_player_is_not_shown_a_choice_that_a_hidden_rule_raised(scene):
    scene.rules(PLOT)
    assert "Apply" in scene("ana> /power use name:Shout").buttons
    assert "No choice is waiting" in scene("bo> /play\nbo> <Open choices>")


def test_a_hidden_rule_tells_the_st_whose_own_command_set_it_off(scene):
    scene.rules(PLOT)
    used = scene("st> /power use name:Stumble who:Mara")
    assert "It stirs" in used.only("st")
    assert "stirs" not in used.public


@pytest.mark.parametrize("line", ["ana> {} secret:me", "ana@table/alone> {}"])
def test_a_power_on_all_foes_is_rolled_blind_out_of_sight(scene, line):
    scene.rules(NERVE + '[[rule]]\nname = "Dread"\ndo = "foes use Nerve"')
    used = scene(line.format("/power use name:Dread"))
    assert "Rolled blind" in used.only("ana")
    assert "Prince" not in used.only("ana") + used.public
    assert "Prince" in used.dm("st")
    assert "Prince" in scene("ana> /power use name:Dread").public


@pytest.mark.parametrize(
    ("rule", "line"),
    [
        ('after = "rolls"\nif = "is player"\ndo = "foes use Nerve"', "ana> /roll pool:3 secret:me"),
        ('after = "foe rolls"\nif = "is npc"\nroll = "Resolve"', "ana@table/alone> /roll pool:3"),
    ],
)
def test_a_trigger_that_reaches_an_npc_out_of_sight_is_sent_to_the_st(scene, rule, line):
    scene.rules(f'{NERVE}[[rule]]\nname = "Aura"\n{rule}')
    assert "out of sight" in scene(line).dm("st")


def test_one_players_rolls_do_not_push_out_another_players_offer(scene):
    scene.rules("""
        [[rule]]
        name = "Second wind"
        after = "takes damage"
        offer = "Catch breath"
        do = "heal 1 bashing"

        [[rule]]
        name = "Cheer"
        after = "ally rolls"
        offer = "Cheer"
        do = "say Go on."
    """)
    assert "Catch breath (Dan)" in scene("st> /health damage amount:1 who:Dan").buttons
    for _ in range(12):
        assert "Cheer (Dan)" in scene("ana> /roll pool:3").buttons
    assert len(scene.table().one(OpenOffers, scene.character("Dan").id).keys) == 11
    assert "Dan uses Second wind" in scene("bo> [Catch breath]").public


@pytest.mark.parametrize(
    ("game", "modifier", "trait"),
    [("wod", "dice", "Strength"), ("d100", "percent", "STR"), ("d20", "bonus", "Strength")],
)
def test_odds_veil_what_a_rule_reads_off_an_npc_as_the_roll_does(play, game, modifier, trait):
    play(f"st> /table setup rules:{game}\nana> /character create name:Mara")
    play.rules(
        '[[rule]]\nname = "Bless"\ndo = "target becomes favored"\n'
        f'[[rule]]\nname = "Favor"\ncondition = "favored"\n{modifier} = "source.{trait}"'
    )
    play(f"st> /character create name:Prince npc:true traits:{trait} 4")
    play("st> /power use name:Bless who:Prince target:Mara")
    assert "Favor 4" in play(f"st> /odds pool:{trait} who:Mara")
    for command in ("roll", "odds"):
        assert "opposition 4" in play(f"ana> /{command} pool:{trait}")
