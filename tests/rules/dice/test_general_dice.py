import random
from datetime import UTC, datetime

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.environment import RandomChance
from bot.render.message import for_send
from rules.characters.commands import create
from rules.dice.roll import Request, roll, suggest_pool
from rules.engine.context import Caller, Context
from rules.engine.game import RULESETS
from rules.engine.messages import EVERYONE
from rules.engine.refusal import Refusal
from rules.engine.table import Table


def test_dice_add_up(play):
    for typed, faces, total in [
        ("D20+5+D6", "12 3", 20),
        ("2d6 − 3", "1 1", -1),
        ("4d6kh3", "1 5 3 6", 14),
        ("4d6dl1", "1 5 3 6", 14),
        ("2d20kl1", "17 4", 4),
        ("3d6!", "6 2 6 6 1 3", 24),
        ("d%", "100", 100),
        ("4dF", "1 1 2 3", -1),
        ("(1d4+1)*2", "3", 8),
        ("1+1d4x3", "3", 10),
        ("-1d4+7/2", "1", 2),
    ]:
        assert play(f"! next {faces}\nana> /roll pool:{typed}").dice_total == total, typed
        assert not play.practice.chance.queue


def test_a_trait_stands_for_its_rating(play):
    play("ana> /character create name:Mara traits:Dex 3")
    assert play("! next 7\nana> /roll pool:1d10+dex").dice_total == 10


def test_limits_are_named(play):
    for typed, limit in {
        "1d1!": "2 sides",
        "99999999d6": "1,000",
        "600d6+600d6": "1,000",
        "1d0": "10,000 sides",
        "1d99999": "10,000 sides",
        "(" * 3000 + "1d6" + ")" * 3000: "20",
        "1d6+" * 500 + "1": "500",
        "1d6" + "*999999" * 5: "limit",
        "2d6kh3": "1 to 2",
        "1d6/0": "zero",
        "2d6+": "stops short",
        "(2d6": "never closed",
    }.items():
        assert limit in play.refused(f"ana> /roll pool:{typed}"), typed


def test_five_hundred_dice_fit_in_a_message(play):
    [message] = play("ana> /roll pool:500d100").messages
    assert "and 440 more" in message.text
    assert len(message.text) < 2000


PIECES = [
    *[
        "str",
        "brawl",
        ".claws",
        "(claws)",
        "animal ken",
        "Search",
        "wp",
        "rote",
        "chance",
        "memory",
    ],
    *["9again", "cod", "d", "kh", "!", "%", "f", "x", "0", "1", "7", "20", "99999999", "²", "٣"],
    *["+", "-", "−", "*", "/", "(", ")", " ", ".", ",", "#", "@everyone", "é", "\n", "'"],
]


@settings(max_examples=600)
@given(
    st.one_of(st.text(max_size=30), st.lists(st.sampled_from(PIECES), max_size=10).map("".join)),
    st.sampled_from(list(RULESETS)),
    st.booleans(),
)
def test_any_text_gives_a_result_or_a_refusal(text, ruleset, has_character):
    table = Table({}, datetime(2026, 1, 1, tzinfo=UTC))
    table.config.ruleset = ruleset
    ctx = Context(table, Caller(1, "ana"), 1, RandomChance(random.Random(0)), "0")
    if has_character:
        with ctx.aside():
            create(ctx, "Mara", None, "Brawl 3 (Claws)", npc=False, player=None, force=False)
    assert isinstance(suggest_pool(ctx, text), list)
    try:
        roll(ctx, Request(text), None, None, "")
    except Refusal as refusal:
        answer = str(refusal)
    else:
        sent = for_send(ctx.result.cut(EVERYONE), 1)
        answer = max([sent["content"] or "", *(e.description for e in sent["embeds"])], key=len)
    assert 0 < len(answer) <= 4096
