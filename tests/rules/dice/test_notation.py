"""Dice as the users of other bots type them."""

import random
from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.environment import RandomChance
from rules.dice import expression
from rules.dice.evaluate import roll_expression
from rules.dice.roll import DiceRolled
from rules.dice.series import split_comment, split_rolls
from rules.engine.chance import AverageChance
from rules.engine.refusal import Refusal
from rules.odds.distributions import mean
from rules.odds.general_dice import chances_of

BRANN = """
st> /table setup rules:d20
ana> /character create name:Brann traits:Str 16, Perception +5, Bluff +7, Sense Motive +2
"""


class Faces:
    def __init__(self, faces):
        self.left = list(faces)

    def die(self, sides):
        return self.left.pop(0)


def rolls(play, typed, faces):
    played = play(f"! next {faces}\nana> /roll pool:{typed}")
    assert not play.practice.chance.queue, typed
    return played


@pytest.mark.parametrize(
    ("spellings", "faces", "total"),
    [
        ("4d6r1, 4d6ro1, 4d6 r1, 4d6ro=1", [1, 3, 4, 6, 1], 14),
        ("4d6rr1, 4d6 ir1, 4d6rr<2", [1, 3, 4, 6, 1, 5], 18),
        ("2d6 r2, 2d6ro<=2, 2d6r<=2, 2d6ro1ro2", [1, 2, 2, 6], 8),
        ("2d6ro2", [1, 2, 6], 7),
        ("4d6d1, 4d6 d1, 4d6pl1, 4d6 k3, 4D6K3, 3d6 adv1", [1, 3, 4, 6], 13),
        ("4d6-L, 4d6 drop lowest, 4d6 keep the 3 best, 4d6 keep highest 3", [1, 3, 4, 6], 13),
        ("{1d8,1d6}kh1, max(1d8,1d6), (1d8,1d6)k1, {1d8,1d6}d1, min(9,1d8+1d6)-3", [3, 5], 5),
        ("{2d6,1d8,9}cs>7, {2d6,1d8,9}>=8, {2d6,1d8,9}kl2<=8", [4, 4, 7], 2),
        ("(2d6)>=7, 2d6+1>7, 2d6+1 == 8, {2d6,0}>=7", [3, 4], 1),
        ("ceil(1d8/2), round(1d8/2), floor((1d8+2)/2), 1d8*0.6, round(1d8*.5)", [5], 3),
        ("2d6!p, 2d6!p>6", [6, 2, 6, 1], 13),
        ("d00, d%", [100], 100),
        ("4d6dh1, 4d6ph1, 4d6-H, 4d6 kl3", [1, 3, 4, 6], 8),
        ("2d6!, 2d6!!, 2d6e6, 2d6x, 2d6 ie6, 2d6 ie, 2d6x=6", [6, 2, 6, 1], 15),
        ("2d6xo, 2d6 e6, 2d6e", [6, 2, 6], 14),
        ("2d6!>5, 2d6x>4, 2d6 ie5, 2d6e>4", [5, 4, 1], 10),
        ("2d6!kh1, 2d6kh1!, 2d6!k!, 2d6!!k1", [6, 2, 3], 9),
        ("2d6e6kh1, 2d6xkh1", [6, 2, 3], 6),
        ("2d6e6pl1, 2d6 ie6 d1", [6, 2, 3], 9),
        ("3d6mi2ma5, 3d6min2max5", [1, 3, 6], 10),
        ("4d10>=8, 4d10 t8, 4d10cs>7, 4d10 >= 8", [8, 3, 10, 7], 2),
        ("4d10<=3, 4d10 tl3, 4d10=3, 4d10cs3", [8, 3, 10, 7], 1),
        ("3d10>=8f1, 3d10>8f1, 3d10 f1 t8, 3d10cs>=8df1", [8, 1, 9], 1),
        ("2d10!10>=8, 2d10>=8!, 2d10cs>=8x=10, 2d10 t8 ie10", [10, 2, 9], 2),
        ("3d10cf<3, 3d10cf<=2sd", [1, 9, 2], 2),
        ("1d20 adv, adv d20, d20 with advantage", [6, 17], 17),
        ("1d20+2 dis, 1d20 disadvantage + 2", [6, 17], 8),
        ("1d6x10, 1d6 x 10, 1d6x(10), 1d6*20//2", [3], 30),
    ],
)
def test_modifiers_in_each_spelling(spellings, faces, total):
    for typed in spellings.split(", "):
        tree, chance = expression.parse(typed), Faces(faces)
        assert (roll_expression(tree, chance).total, chance.left) == (total, []), typed
        for dice in expression.throws(tree):
            assert expression.parse(str(dice)) == dice, typed


@pytest.mark.parametrize("ruleset", ["wod", "d100", "d20"])
def test_labels_repeats_and_successes_at_every_table(play, ruleset):
    play(f"st> /table setup rules:{ruleset}")
    for typed, faces, title in [
        ("1d8+3 slashing", "5", "Total 8 (slashing)"),
        ("2d6[fire]+1d4[cold]", "3 4 2", "Total 9 (7 fire, 2 cold)"),
        ("2 4d6k3", "6 5 4 1 4 4 4 2", "Totals 15, 12"),
        ("2#4d6k3 # scores", "6 5 4 1 4 4 4 2", "Totals 15, 12\nscores"),
        ("2d4 # claw; 1d6 # bite", "1 2 6", "Totals 3 (claw), 6 (bite)"),
        ("2d6 ! Fire damage", "1 2", "Total 3\nFire damage"),
        ("6d10>=8", "8 3 10 7 9 1", "3 successes"),
        ("4wod8", "8 9 1 3", "1 success\n"),
        ("3d6cf1sd", "1 6 3", "1 failure\n3d6cf1sd (6, 3, 1)"),
        ("2d6 Critical Hit!", "1 2", "Total 3 (critical hit)"),
        ("4d6r1", "1 3 4 6 5", "Total 18"),
        ("1d20 adv", "6 17", "Total 17"),
        ("roll 2d6, {1d8, 4}kh1", "1 2 3", "Totals 3, 4"),
        ("max(1d4, 2)+1 \\ at least 3", "1", "Total 3\nat least 3\n{1d4 (1) = 1; 2}kh1 + 1"),
        ("2d6+3 > 9", "3 4", "1 success\n{2d6 (3, 4) + 3 = 10}>=10"),
    ]:
        assert rolls(play, typed, faces).public.startswith(title), typed
    both = rolls(play, "1d20+5; 1d8+3", "12 4")
    assert [fact.faces for fact in both.facts(DiceRolled)] == [[(20, 12)], [(8, 4)]]
    assert "17" in both.public


def test_what_could_be_another_roll_is_refused_with_our_spelling(play):
    for typed, advice in {
        "2d6ro<3": "ro<=2",
        "6d10>7": ">=8",
        "4d6r2": "ro<=2",
        "8d6r": "rr1",
        "6d10x2>=9": "6d10xo",
        "1d20 != 1": "unequal",
        "5d10xo<8x10": "5d10!",
        "4d6kh3r1": "too late",
        "2d6>=7": "(2d6)>=7",
        "2d6+1d8>=7": "(2d6+1d8)>=7",
        "1d20cs>19": "critical",
        "4d6 reroll ones": "4d6ro1",
        "2d6 adv": "3d6kl2",
        "{4d6+3d8}k4": "{2d6, 1d12}kh1",
        "ceil(1d6/2+1)": "one division",
        "4d6h3": "4d6kh1",
        "2d6 2d8": "2d6; 2d8",
        "p 2d6": "secret",
        "2w6": "2d6",
        "2h20": "2d20kh1",
        "r3:2d6": "6#4d6k3",
        "6d10 t7 ds10": "no botches or double successes",
        "2d(2+4)": "plain numbers",
        "2 d6": "2#d6",
        "6 # 4d6k3": "6#4d6k3",
        "21#1d6": "20 rolls",
        "2 600d6": "1,000",
        "1d6!>1": "hardly ever stop",
        "3 ex5": "shorthand",
        "vtm5h0": "shorthand",
        "ex10": "shorthand",
        "4wod8c": "no difficulty",
        "7 adv": "no advantage",
    }.items():
        assert advice in play.refused(f"ana> /roll pool:{typed}"), typed


def test_a_spelling_that_bots_share_is_spelled_out(play):
    assert "showing 1 is rerolled once" in rolls(play, "1d6r1", "2")
    assert "x10 multiplies" in rolls(play, "1d10x10", "2")


def test_what_the_first_release_rolled_keeps_its_meaning(play):
    play(BRANN)
    for typed, faces, total, said in [
        ("+d20", "7", 7, "write 1d20 adv"),
        ("-d4", "3", -3, "one die"),
        ("3d6x6", "1 2 6", 54, "x6 multiplies"),
        ("Str+1d4", "2", 5, "Strength 3 + 1d4"),
    ]:
        rolled = rolls(play, typed, faces)
        assert rolled.dice_total == total, typed
        assert said in rolled.public, typed


def test_a_written_out_check_counts_its_bonus_once(play):
    play(BRANN)
    for typed, faces, label, roll in [
        ("1d20+5 perception", "10", "Perception", (15, 0, None)),
        ("1d20+5 (perception)", "10", "Perception", (15, 0, None)),
        ("1d20+5 to hit", "10", "To hit", (15, 0, None)),
        ("1d20+5+perception", "10", "Perception", (20, 0, None)),
        ("1d20 perception", "10", "Perception", (15, 0, None)),
        ("Bluff+1d6", "5 4", "Bluff", (16, 0, None)),
        ("Fort-1d4 DC 8", "10 3", "Fort", (7, 8, "failure")),
        ("Str+1d4 check", "10 2", "Strength", (15, 0, None)),
        ("Str+1d4 DC 15", "10 2", "Strength", (15, 15, "success")),
        ("1d4+Bluff", "5 4", "Bluff", (16, 0, None)),
        ("sense_motive adv", "3 9", "Sense Motive", (11, 0, None)),
        ("1d20+5 dis", "3 9", "Total", (8, 0, None)),
    ]:
        rolled = rolls(play, typed, faces)
        assert rolled.roll == roll, typed
        assert label in rolled.public.splitlines()[0], typed
    for typed, faces, total in [("1d8+str", "5", 8), ("3d6+Bluff", "1 2 3", 13)]:
        rolled = rolls(play, typed, faces)
        assert (rolled.rolls, rolled.dice_total) == ([], total), typed
    for typed in ("1d20+5 ro1", "1d20+5 twice", "Bluff take 10 adv"):
        play.refused(f"ana> /roll pool:{typed}")


def test_pools_take_underscores_and_come_in_series(play):
    play("ana> /character create name:Mara traits:Wits 3, Animal Ken 2")
    assert play("ana> /roll pool:wits+animal_ken [the dog]").dice == 5
    assert rolls(play, "2; wits", "1 2 3 4 5").sizes == [2, 3]


def test_a_percentile_test_names_what_it_lacks(play):
    play("st> /table setup rules:d100\nana> /character create name:Teague traits:First Aid 60%")
    assert play("ana> /roll pool:first_aid").percent == 60
    for typed in ("first aid hard", "first aid bonus", "first aid+1d4"):
        assert "Search +20" in play.refused(f"ana> /roll pool:{typed}")


def test_a_macro_holds_a_series_and_leaves_labels_alone(play):
    play("ana> /macro save name:fire pool:2#1d4[fire] # burn")
    assert rolls(play, "fire; 1d6[fire]", "1 2 3").public.startswith("Totals 1 (fire), 2 (fire), 3")


def test_odds_take_what_a_roll_takes_or_say_that_they_cannot(play):
    play(BRANN)
    for typed, said in {
        "6d10>=8": "1.80 successes",
        "6 4d6d1 [scores]": "12.24 on average",
        "1d20 adv at_least:11": "75.0% for 11 or more",
        "1d20+5 perception DC 16": "50.0% to meet",
        "Bluff+1d4 DC 20": "52.5% to meet",
        "Perception adv DC 16": "75.0% to meet",
    }.items():
        assert said in play(f"ana> /odds pool:{typed}"), typed
    for typed in ("1d20+5; 1d8", "4d6e6kh3"):
        assert "I cannot" in play.refused(f"ana> /odds pool:{typed}")


@pytest.mark.parametrize(
    "typed",
    [
        "2d4ro1",
        "2d4xo>=3",
        "3d4mi2ma3kh2",
        "2d4ro<=2kl1",
        "2d4xo4>=3f1",
        "1d4ro1xo",
        "{1d4,2d4,1d4+1}kl2",
        "{1d4,2d4,1d4}kh2>=3",
        "ceil(3d4/2)+(1d4)>5",
    ],
)
def test_odds_agree_with_every_way_that_the_dice_can_fall(typed):
    tree = expression.parse(typed)
    falls = product(range(1, 5), repeat=4)
    counted = Counter(roll_expression(tree, Faces(fall)).total for fall in falls)
    assert chances_of(tree) == pytest.approx({n: ways / 4**4 for n, ways in counted.items()})


def test_a_penetrating_die_averages_a_half_more():
    assert mean(chances_of(expression.parse("1d6!p"))) == pytest.approx(4)


def test_a_preview_ends_though_its_dice_always_explode():
    assert roll_expression(expression.parse("1d6rr3!3"), AverageChance()).total > 3


PIECES = (
    "4d6 d20 dF 1 3 10 r ro rr e x xo ! kh d mi t f cs < > >= = adv [ ] ( ) ; # + / fire _ "
    "+{d4,2} +ceil( +max( { } , p *1.5 -L"
)


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=6).map("".join))
def test_any_modifiers_give_a_total_or_a_refusal(tail):
    try:
        for text in split_rolls(split_comment(f"3d6{tail}")[0]):
            tree = expression.parse(text)
            assert roll_expression(tree, RandomChance(random.Random(0))).shown
            assert sum(chances_of(tree).values()) == pytest.approx(1)
    except Refusal as refusal:
        reason = str(refusal)
    else:
        return
    assert reason
