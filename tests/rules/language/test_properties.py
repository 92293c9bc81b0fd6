"""What holds for every rule: it loads or is refused, it ends, it is undone, it keeps secrets."""

import re
from contextlib import suppress
from random import Random

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.environment import RandomChance
from bot.practice.options import LineError
from rules.engine.context import Caller, Context
from rules.engine.refusal import Refusal
from rules.engine.table import Table
from rules.formats.upload import Upload
from rules.importing.house_rules import import_rules
from rules.language.syntax.fields import FIELDS
from rules.language.syntax.formulas import parse_formula
from rules.language.syntax.steps import parse_step

VOCABULARY = """
1 2 0 10 1d6 d4 ( ) + - * / < >= = , : . ' { } and or not is in this turn scene for if min( up(
if( Strength Wits HP Willpower Health HP.max target target. source. book amount total successes
outcome failure roll weapon damage stunned vampire attacks take takes heal gain lose become end
reroll say use attack half cancel on rolls hits allies lethal once a chosen
"""
WORDS = VOCABULARY.split()
phrases = st.lists(st.sampled_from(WORDS), min_size=1, max_size=7).map(" ".join)
values = phrases | st.integers(-30, 30) | st.booleans() | st.lists(phrases, max_size=2)
values |= st.dictionaries(st.sampled_from(["Defense", "Nerve", "1-3", "4"]), phrases, max_size=2)


def imported(text, ruleset):
    table = Table({}, None)
    table.config.ruleset = ruleset
    ctx = Context(table, Caller(1, "st", is_st=True), 1, RandomChance(Random(1)), "0")
    import_rules(ctx, Upload("rules.toml", text.encode()))
    return table.config.own_rules


@settings(max_examples=200)
@given(st.data(), st.sampled_from(list(FIELDS)), st.sampled_from(["wod", "d100", "d20"]))
def test_any_fields_give_a_rule_or_an_error_with_its_line(data, section, ruleset):
    fields = data.draw(st.dictionaries(st.sampled_from(FIELDS[section]), values, max_size=3))
    lines = (tomli_w.dumps({"v": v}) for v in fields.values())
    written = (
        line.replace("[v]", f"[{section}.{key}]").replace("v =", f"{key} =", 1)
        for key, line in zip(fields, lines, strict=True)
    )
    text = f"[[{section}]]\n" + 'name = "X"\n' * ("name" not in fields) + "".join(written)
    try:
        stored = imported(text, ruleset)
    except Refusal as refusal:
        problem = str(refusal)
    else:
        problem = "" if len(stored) == 1 else "not stored"
    assert not problem or re.match(r"Line \d+", problem), text


@settings(max_examples=400)
@given(phrases, st.sampled_from([parse_formula, parse_step]))
def test_what_is_parsed_is_written_so_that_it_reads_back_the_same(text, parse):
    with suppress(Refusal):
        written = str(parse(text))
        try:
            again = str(parse(written))
        except Refusal as refusal:
            again = refusal
        assert again == written


SECRET = "73"
GAMES = {
    "wod": ("Str 3, Brawl 3, Stamina 3", "Wits", "Willpower", "5"),
    "d100": ("STR 12, CON 14, POW 12, Unarmed Combat 80", "Search", "WP", "50"),
    "d20": ("HP 40, AC 10, Str 12, dagger +5 1d4", "Will", "HP", "+1"),
}
LONE_EVENTS = ["heals", "turn start", "turn end", "gains POOL", "loses POOL"]
EVENTS = ["rolls", "attacks", "hits", "misses", "is hit", "takes damage", "becomes dazzled"]
EVENTS += ["uses R0", "drops", *LONE_EVENTS]
STEPS = [
    *("take 1", "target takes 1d2", "heal 1", "target heals 1", "everyone takes 1", "attack"),
    *("target attacks", "gain 1 POOL", "target loses 1 POOL", "use R0", "target uses R0"),
    *("become dazzled for 1 turn", "foes become dazzled", "end dazzled", "roll on T"),
    *("say {Secret} and {target.Secret}", "tell ST {target.Secret}", "a foe takes 1"),
    *("if target.Secret > 5: gain 1 POOL", "target takes (min(1d2, Secret))"),
]


def random_rules(random, game):
    _, trait, pool, _ = GAMES[game]
    rules = [{"name": "R0", "do": ["target takes 1", *random.sample(STEPS, 2)]}]
    for number in range(1, 9):
        event = random.choice(EVENTS)
        rule = {"name": f"R{number}", random.choice(["on", "after"]): event}
        whose = "" if event in LONE_EVENTS else "target."
        steps = [step for step in STEPS if whose or "target" not in step]
        extras = {"offer": "Do it", "limit": "twice a scene", "if": f"{whose}Secret >= 0"}
        rule |= {field: value for field, value in extras.items() if random.random() < 0.2}
        if random.random() < 0.3:
            rule |= {"roll": trait, "dc": 1, "on_success": random.choice(steps)}
        rules.append(rule | {"do": random.sample(steps, 2)})
    rules.append({"name": "Again", "on": "rolls", "offer": "Do it", "do": "reroll"})
    table = {"name": "T", "rows": random.sample(STEPS, 3)}
    return tomli_w.dumps({"rule": rules, "table": [table]}).replace("POOL", pool)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", GAMES)
def test_any_rules_end_keep_an_npcs_figures_and_are_undone_whole(play, game, seed):
    sheet, _, _, pool = GAMES[game]
    play(f"""
        st> /table setup rules:{game}
        ana> /character create name:Mara traits:{sheet}, Secret 1
        st> /scene start
        st> /scene join who:Mara initiative:30
        st> /scene add name:Thug traits:{sheet}, Secret {SECRET} initiative:1
    """)
    play.rules(random_rules(Random(seed), game))
    for line in [
        f"ana> /roll pool:{pool}",
        "ana> /attack target:Thug",
        "ana> /power use name:R0 target:Thug",
        "st> /attack who:Thug target:Mara",
        "st> /health damage amount:1 who:Thug",
        "st> /scene next",
    ]:
        before = play.snapshot()
        played = play(f"! next {' '.join('2' * 60)}\n{line}" if game == "d100" else line)
        play.practice.chance.queue.clear()
        if SECRET in re.findall(r"\d+", played.public + played.edits + played.only("ana")):
            pytest.fail(f"An NPC's figure is shown: {played!r}")
        if play.snapshot().sequence > before.sequence:
            assert "Undone" in play("st> /undo")
            assert _documents(play.snapshot()) == _documents(before)
        play(line)
        with suppress(LineError):
            play("ana> [Do it]")


def _documents(snapshot):
    return {(kind, *item) for kind, kept in snapshot.documents.items() for item in kept.items()}
