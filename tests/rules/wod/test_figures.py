"""The figures and events of the World of Darkness procedures, changed by a table and played."""
# ruff: noqa: E501

import pytest

from rules.wod.pools.pool import PoolRolled
from tests.rules.wod.readers import (
    bonuses,
    extended_action,
    frenzy_check,
    gauru_turns,
    is_calm,
)


def house(play, *lines):
    play.rules("\n".join(['[[rule]]\nname = "House"', *lines]))


def sets(play, **figures):
    house(play, *(f'set."{name.replace("_", " ")}" = "{to}"' for name, to in figures.items()))


@pytest.fixture
def cast(wod):
    wod("""
        ana> /character create name:Mara kind:vampire traits:Str 2, Dex 4, Sta 2, Wits 2, Brawl 2, Resolve 2, Composure 2, Vitae 8, knife, Weaponry 2
        ben> /character create name:Ash kind:werewolf traits:Sta 2, Resolve 2, Composure 2, Survival 1
        st> /character create name:Thug npc:true traits:Sta 2, Wits 2, Dex 2, Firearms 3, pistol
    """)
    return wod


def fight(play):
    play("""
        st> /scene start
        ana> /scene join initiative:20
        ben> /scene join initiative:10
        st> /scene add name:Thug initiative:5
    """)


def test_how_a_pool_is_read_and_its_odds(cast):
    sets(cast, Target_number=7, Again=0, Exceptional_at=3, Dramatic_failure="ones > 0")
    rolled = cast("! next 10 7 7 6\nana> /roll pool:4")
    assert (rolled.successes, rolled.verdict) == (3, "exceptional")
    assert rolled.fact(PoolRolled).hits_on == 7
    assert cast("! next 6 1\nana> /roll pool:2").verdict == "botch"
    odds = cast("ana> /odds pool:3")
    assert "78.4% to succeed" in odds
    assert "Exceptional 6.4%" in odds
    assert "Not counted" in odds


def test_what_goes_into_a_pool(cast):
    sets(
        cast,
        Unskilled_penalty=2,
        Willpower_dice=1,
        Willpower_successes=1,
        Pool_size="min(book, 6)",
        Extended_rolls=1,
    )
    assert cast("ana> /roll pool:dex+drive").dice == 2
    heroic = cast("! next 2 2 2\nana> /roll pool:2 wp")
    assert (heroic.dice, heroic.successes) == (3, 1)
    assert cast("ana> /roll pool:9").dice == 6
    late = cast("! next 2\nana> /action extended pool:1 target:5")
    assert (extended_action(late), "Out of time" in late.public) == (None, True)


def test_an_attack(cast):
    sets(
        cast,
        Attack_attribute="max(Strength, Dexterity)",
        Hit_damage="successes * 2",
        Defense_applies=1,
        Armor="book + 1",
        Initiative_die=0,
    )
    fight(cast)
    stab = cast("! next 8 2 2 2\nana> /attack target:Thug")
    assert (stab.dice, stab.wounds) == (4 + 2 + 1 - 2 - 1, {"lethal": 2})
    assert cast("st> /attack who:Thug target:Mara force:true").dice == 2 + 3 + 2 - 2 - 1


def test_a_hit_reads_the_targets_armor_and_weapon(cast):
    house(cast, 'on = "hits"', 'if = "target.wielded is firearm"', 'do = "amount = amount + armor"')
    cast("st> /gear add item:leather who:Thug")
    fight(cast)
    assert cast("! next 8 2\nana> /attack target:Thug").wounds == {"lethal": 2}


def test_damage_still_knows_its_weapon(cast):
    house(cast, 'on = "takes damage"', 'do = "amount = amount + weapon.rating"')
    fight(cast)
    assert cast("! next 8 2 2\nana> /attack target:Thug").wounds == {"lethal": 2}


def test_who_is_down_and_how_long_wounds_take(cast):
    sets(cast, Unconscious="wounds >= 3", Dead="lethal wounds >= 5", Lethal_healing_time=60)
    assert cast("st> /health damage amount:3 type:lethal who:Thug").health("Thug") == "unconscious"
    assert cast("st> /health rest length:1 unit:hours who:Thug").health("Thug") == "hurt"
    assert cast("st> /health damage amount:3 type:lethal who:Thug").health("Thug") == "dead"


def test_a_vampires_figures(cast):
    sets(
        cast,
        Frenzy_pool="Humanity",
        Frenzy_successes=2,
        Hungry_at=6,
        Waking_cost=2,
        Vitae_per_turn=2,
        Vitae_dice=3,
        Bashing_per_Vitae=3,
    )
    assert cast("ana> /blood wake").gauge("Mara", "Vitae") == (6, 10)
    check = cast("! next 8 8 2 2 2 2\nana> /frenzy")
    assert (check.dice, is_calm(check, "Mara")) == (6, True)
    assert bonuses(cast("ana> /blood buff vitae:2"), "Mara", "Vitae") == {"rolls": 6}
    played = cast("st> /health damage amount:4 who:Mara\nana> /blood heal")
    assert played.healed("Mara") == {"bashing": 3}


def test_a_werewolfs_figures(cast):
    sets(
        cast,
        Death_Rage_pool="Harmony",
        Death_Rage_successes=2,
        Shifting_cost=2,
        Essence_per_turn=2,
        Gauru_turns=9,
        Bashing_regenerated=2,
    )
    shifted = cast("ben> /werewolf shift form:gauru essence:true")
    assert (shifted.gauge("Ash", "Essence"), gauru_turns(shifted, "Ash")) == ((8, 10), 9)
    rage = cast("! next 8 2 2 2 2\nben> /werewolf rage")
    assert (rage.dice, "Death Rage" in rage.effects("Ash")) == (5, True)
    fight(cast)
    played = cast("st> /health damage amount:3 who:Ash\nst> /scene next")
    assert played.healed("Ash") == {"bashing": 2}


def test_the_events_of_vampires_and_werewolves(cast):
    events = (
        "feeds",
        "shifts",
        "frenzies",
        "wakes",
        "becomes hungry",
        "becomes dying",
        "becomes held",
    )
    cast.rules(
        "".join(f'[[rule]]\nname = "On {e}"\nafter = "{e}"\ndo = "say Saw {e}."\n' for e in events)
    )
    assert "Saw wakes." in cast("ana> /blood wake")
    assert "Saw becomes hungry." in cast("st> /blood spend vitae:3 who:Mara force:true")
    assert "Saw frenzies." in cast("! next 2 2 2\nana> /frenzy")
    raging = cast("ben> /werewolf rage action:give in")
    assert ("Saw shifts." in raging, "Saw frenzies." in raging) == (True, True)
    fight(cast)
    assert "Saw becomes held." in cast("! next 8 2 2\nana> /grapple target:Thug")
    assert "Saw feeds." in cast("ana> /feed drink vitae:1")
    assert "Saw becomes dying." in cast("st> /health damage amount:6 type:lethal who:Thug")


def test_a_step_provokes_frenzy_or_begins_it(cast):
    cast.rules(
        '[[rule]]\nname = "Flame"\ndo = "risk fear frenzy"\n[[rule]]\nname = "Snap"\ndo = ["if is vampire: become frenzy", "if is werewolf: become death-rage"]'
    )
    assert "Resist rage: Ash" in cast("ben> /power use name:Flame").buttons
    cast("ana> /power use name:Flame")
    assert frenzy_check(cast("! next 8 2 2 2\nana> [Resist frenzy: Mara]"), "Mara") == (1, 5)
    cast("ana> /power use name:Snap\nben> /power use name:Snap")
    assert cast("ana> /roll pool:strength").dice == 3
    assert cast.rating("Ash", "Size") == 7
    assert is_calm(cast("st> /frenzy who:Mara end:true"), "Mara")


@pytest.mark.parametrize(
    ("line", "dice", "result"),
    [
        ("ben> /werewolf rage", 4, "resists Death Rage"),
        ("ben> /werewolf shift form:dalu", 4, "shifts to Dalu"),
        ("ana> /grapple target:Thug", 2, "grabs Thug"),
        ("ana> /action extended pool:2 target:1", 2, "Done"),
        ("ana> /action contest pool:2 their_pool:1", 2, "Mara wins"),
    ],
)
def test_an_offer_reworks_any_roll(cast, line, dice, result):
    house(cast, 'on = "rolls"', 'offer = "Again"', 'do = "reroll"')
    fight(cast)
    cast(f"! next {'2 ' * (dice + ('contest' in line))}\n{line}")
    assert result in cast(f"! next 8 {'2 ' * (dice - 1)}\n{line[:4]} [Again]")


def test_a_copy_keeps_the_words_and_settings_of_the_rule_that_it_replaces(cast):
    house(
        cast,
        'replaces = "social-penalty"',
        'tags = "humans"',
        'dice = "-2 * spare intimidation setting"',
    )
    assert cast("ben> /roll pool:5 humans").dice == 3


def test_a_tag_of_the_procedures_can_still_be_a_circumstance(cast):
    house(cast, 'circumstance = "frenzy"', "dice = -1")
    assert cast("ana> /roll pool:5 frenzy").dice == 4
    assert cast("ana> /frenzy").dice == 3


def test_hunger_is_a_state(cast):
    house(cast, 'if = "is hungry and is armed and not is starving"', "dice = -1")
    assert cast("ana> /roll pool:5").dice == 5
    assert cast("ana> /character set traits:Vitae 4\nana> /roll pool:5").dice == 4


def test_health_cannot_depend_on_itself(cast):
    path = cast.folder / "circle.toml"
    for fields in ('if = "is dying"\nset.Dead = 0', 'add.Health = "lethal wounds"'):
        path.write_text(f'[[rule]]\nname = "Circle"\n{fields}', "utf-8")
        assert "would depend on itself" in cast.refused(f"st> /rules import file:{path}")
