"""House rules that many tables have, each written the way that comes to mind first."""

import pytest

from tests.rules.language.test_commands import form


def add(play, fields, name="Ours"):
    return form(play, "/rules add", name, fields)


@pytest.fixture
def d20(play):
    play("""
        st> /table setup rules:d20
        st> /rules set rule:crit-deck value:off
        ana> /character create name:Ezra traits:HP 30, AC 14, Cleric level 3, longsword +8 1d8+2
        st> /scene start
        st> /scene join who:Ezra initiative:20
        st> /scene add name:Raider traits:HP 200, AC 13, axe +4 1d8 initiative:5
    """)
    return play


@pytest.fixture
def d100(play):
    play("st> /table setup rules:d100")
    play("ana> /character create name:Reyes traits:POW 12, Search 50, Firearms 50, pistol")
    return play


@pytest.fixture
def mara(wod):
    wod("ana> /character create name:Mara kind:vampire traits:Resolve 3, Stamina 2, Vitae 4")
    return wod


def test_the_target_turns_a_critical_hit_into_a_plain_one(d20):
    fields = 'on = "is rolled against"\ntags = "confirming"\noffer = "Shrug"\nlimit = "once a day"'
    add(d20, fields + '\nif = "outcome is success"\ndo = "outcome = failure"')
    assert d20("! next 20 18 4 4\nst> /attack who:Raider target:Ezra").rolls[1].verdict == "success"
    assert d20.left("Ezra", "HP") < 26
    assert d20("ana> [Shrug]").rolls[1].verdict == "failure"
    assert d20.left("Ezra", "HP") == 26


def test_the_target_has_an_attack_rolled_again(mara):
    add(mara, 'on = "is rolled against"\noffer = "Jinx"\ncost = "1 Willpower"\ndo = "reroll"')
    mara("st> /character create name:Thug npc:true traits:Str 2, Brawl 1")
    mara("! next 9 9\nst> /attack who:Thug target:Mara")
    assert mara("! next 2 3\nana> [Jinx]").successes == 0
    assert mara.left("Mara", "Willpower") == 3


def test_a_die_that_an_npc_sets_aside_stays_secret(d20):
    add(d20, 'on = "is rolled against"\nif = "is player"\ndo = "reroll"')
    again = d20("! next 13 2\nst> /attack who:Raider target:Ezra").public
    assert "Rolled again." in again
    assert "13 on the d20" not in again


def test_a_natural_twenty_that_is_ruled_critical_is_not_confirmed(d20):
    add(d20, 'on = "rolls"\ntags = "attack"\nif = "natural = 20"\ndo = "outcome = critical"')
    hit = d20("! next 20 1\nana> /attack target:Raider")
    assert "A natural 20: critical hit" in hit
    assert (len(hit.rolls), hit.verdict) == (1, "exceptional")


def test_a_twenty_to_confirm_raises_the_multiplier(d20):
    fields = 'if = "confirming die = 20"\nadd."Critical multiplier" = 1'
    add(d20, fields)
    add(d20, 'replaces = "crit-dice"\ntext = "By the book."', "Plain")
    assert d20("! next 20 20 4 4 4\nana> /attack target:Raider").damage == {"slashing": 18}
    assert d20("! next 20 15 4 4\nana> /attack target:Raider").damage == {"slashing": 12}


def test_a_critical_hit_has_its_tag_for_damage_and_for_its_target(d20):
    add(d20, 'tags = "critical"\ndamage = 3', "Brutal")
    add(d20, 'after = "is hit"\nif = "roll is critical"\ndo = "become shaken"')
    critical = d20("! next 20 15 4\nana> /attack target:Raider")
    assert critical.damage_terms["Brutal"] == 3
    assert "shaken" in critical.effects("Raider")
    assert "Brutal" not in d20("! next 15 4\nana> /attack target:Raider").damage_terms


def test_damage_is_rolled_again(d20):
    again = "amount = amount - weapon.rolled + weapon.dice"
    add(d20, f'on = "hits"\noffer = "Again"\nlimit = "once a day"\ndo = "{again}"')
    d20("! next 15 1\nana> /attack target:Raider")
    assert d20("! next 7\nana> [Again]").left("Raider", "HP") == 200 - 9


def test_an_impale_rolls_the_weapons_dice_twice(d100):
    add(d100, 'on = "hits"\nif = "natural <= rating / 5"\ndo = "amount = amount + weapon.dice"')
    d100("st> /scene start\nana> /scene join\nst> /scene add name:Ghoul traits:DEX 3, HP 50")
    assert d100("! next 9 4 7\nana> /attack target:Ghoul").hp_lost == 11


def test_magic_brings_the_dying_to_their_feet_and_other_healing_does_not(d20):
    add(d20, 'on = "heals"\ntags = "spell"\nif = "HP < 0"\ndo = "amount = max(amount, 1 - HP)"')
    d20("ben> /character create name:Oda traits:Cleric level 1, HP 9")
    d20("st> /health damage amount:38 who:Ezra\nst> /health heal amount:1 who:Ezra")
    assert d20.left("Ezra", "HP") == -7
    d20("! next 1\nben> /cleric cure target:Ezra")
    assert d20.left("Ezra", "HP") == 1


def test_cure_spells_heal_at_least_half(d20):
    add(d20, 'set."Cure dice" = "max(book, rank * 4)"')
    d20("st> /health damage amount:20 who:Ezra")
    assert d20("! next 1 2\nana> /cleric cure level:2").change("Ezra", "HP") == (10, 21)


def test_advantage_is_bought_for_one_roll(d20):
    add(d20, "once a day, gain advantage on your next roll")
    d20("ana> /power use name:Ours")
    assert d20("! next 3 17\nana> /roll pool:Fort").total == 20
    assert d20("! next 3 17\nana> /roll pool:Fort").total == 6


def test_a_lower_target_number_is_bought_for_one_roll(mara):
    add(mara, 'cost = "1 Vitae"\nset."Target number" = 6\nset."Exceptional at" = 3')
    mara("ana> /power use name:Ours")
    bought = mara("! next 6 6 7\nana> /roll pool:resolve")
    assert (bought.successes, bought.verdict) == (3, "exceptional")
    assert mara("! next 6 6 7\nana> /roll pool:resolve").verdict == "failure"


def test_a_fifth_of_sanity_in_a_day(d100):
    fields = 'after = "loses SAN"\nif = "amount of loses SAN this night >= 6"\ndo = "say Too much."'
    add(d100, fields)
    assert "Too much" not in d100("! next 90 3\nana> /sanity roll loss:0/1d4")
    assert "Too much" in d100("! next 90 3\nana> /sanity roll loss:0/1d4")
    d100("st> /st clock next:night\nst> [Confirm]")
    assert "Too much" not in d100("! next 90 3\nana> /sanity roll loss:0/1d4")


def test_a_roll_of_one_improves_its_skill(d100):
    add(d100, 'after = "rolls"\ntags = "skill"\nif = "natural = 1"\ndo = "improve 2"')
    d100("! next 1\nana> /roll pool:Search")
    assert d100.rating("Reyes", "Search") == 52


def test_a_dramatic_failure_is_taken_for_experience(mara):
    steps = '["outcome = dramatic failure", "gain 1 XP"]'
    add(mara, f'on = "rolls"\nif = "outcome is failure"\noffer = "Worse"\ndo = {steps}')
    mara("! next 2 2\nana> /roll pool:2")
    worse = mara("ana> [Worse]")
    assert worse.verdict == "botch"
    assert "It counts as a dramatic failure." in worse
    assert worse.change("Mara", "XP") == (0, 1)


def test_hunger_is_a_condition(mara):
    add(mara, "hungry vampires get -1 on mental rolls")
    assert mara("ana> /roll pool:resolve").dice == 2
    mara("ana> /blood gain")
    assert mara("ana> /roll pool:resolve").dice == 3


def test_once_a_week(mara):
    add(mara, 'limit = "once a week"\ndo = "regain 1 Willpower"')
    mara("ana> /power use name:Ours")
    assert "once per 7 nights" in mara.refused("ana> /power use name:Ours")


def test_chosen_dice_are_told_as_a_number(mara):
    add(mara, 'choose = "1 to 3"\ncost = "1 Vitae"\ndice = "chosen"')
    assert "+2 dice on all rolls" in mara("ana> /power use name:Ours amount:2")


def test_a_corrected_hit_says_what_its_rules_have_left(mara):
    add(mara, 'after = "takes damage"\nif = "amount >= 3"\ndo = "become stunned"', "Shock")
    mara("st> /health damage amount:3 who:Mara")
    fixed = mara("st> /fix amount:1")
    assert "Whatever Shock did stays" in fixed.only("st")
    assert "Shock" not in fixed.public
    mara("st> /health damage amount:2 who:Mara")
    assert "stays" not in mara("st> /fix amount:1")


def test_damage_to_another_players_ability_waits_for_apply(d20):
    d20("ben> /character create name:Oda traits:Str 12")
    add(d20, 'do = "target takes 2 Strength"')
    assert "Apply" in d20("ana> /power use name:Ours target:Oda").buttons
    assert d20.rating("Oda", "Strength") == 12
    d20("ben> [Apply]")
    assert d20.rating("Oda", "Strength") == 10


def test_a_dodge_earns_a_point(d100):
    add(d100, 'on = "defends"\ndo = "gain 1 WP"')
    d100("ana> /character set traits:Dodge 60\nana> /willpower spend amount:3")
    d100("st> /scene start\nana> /scene join")
    d100("st> /scene add name:Ghoul traits:DEX 18")
    d100("! next 12\nst> /attack who:Ghoul target:Reyes")
    before = d100.left("Reyes", "WP")
    d100("! next 50\nana> [Dodge]")
    assert d100.left("Reyes", "WP") == before + 1


def test_a_roll_has_the_tags_that_an_attack_would(mara):
    add(mara, 'on = "rolls"\ntags = "wp or rote"\nif = "successes = 0"\ndo = "outcome = success"')
    assert mara("! next 2 2 2 2\nana> /roll pool:1 willpower:true").successes == 1
    assert mara("! next 2 2\nana> /roll pool:1 rote").successes == 1
    assert mara("! next 2\nana> /roll pool:1").verdict == "failure"


def test_wounds_are_ignored_on_some_rolls(mara):
    add(mara, "ignore wound penalties on mental rolls")
    mara("st> /health damage amount:5 type:lethal who:Mara")
    assert mara("ana> /roll pool:resolve").dice == 3
    assert mara("ana> /roll pool:stamina").dice == 1


def test_a_roll_that_one_offer_has_saved_gets_no_other(d100):
    offer = 'on = "rolls"\nif = "outcome is failure"\nlimit = "once a session"\noffer = '
    add(d100, offer + '"Again"\ndo = "reroll"', "Again")
    add(d100, offer + '"Flip"\ndo = "total = units * 10 + tens"', "Flip")
    assert "Again" in d100("! next 81\nana> /roll pool:Search").buttons
    flipped = d100("ana> [Flip]")
    assert flipped.roll == (18, 50, "success")
    assert flipped.buttons == []
