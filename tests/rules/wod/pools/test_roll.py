import pytest
from msgspec.structs import replace

from rules.wod.pools.pool import PoolRolled
from tests.fights import scoring
from tests.rules.wod.readers import faces

MARA = """
    st> /table setup rules:wod
    ana> /character create name:Mara traits:Str 3, Dex 2, Wits 3, Res 2, Com 2, Brawl 3 (Claws), \
Firearms 2, Streetwise 1, Animal Ken 2, Crúac 2, Medicine 3 (First Aid)
"""


@pytest.fixture
def mara(play):
    play(MARA)
    return play


def test_pools_are_read_as_people_type_them(mara):
    for typed, terms in {
        "str+brawl": {"Strength": 3, "Brawl": 3},
        "STR + BRAWL - 2": {"Strength": 3, "Brawl": 3, "": -2},
        "strength brawl": {"Strength": 3, "Brawl": 3},
        "stree+1": {"Streetwise": 1, "": 1},
        "Crúac+2": {"Crúac": 2, "": 2},
        "cruac+2": {"Crúac": 2, "": 2},
        "5 − 2": {"": 5 - 2},
        "5–2": {"": 5 - 2},
        "animal ken+2": {"Animal Ken": 2, "": 2},
        "dex + fire": {"Dexterity": 2, "Firearms": 2},
        "8-(2+dex)": {"": 8 - 2, "Dexterity": -2},
        "5+-2": {"": 5 - 2},
        "2-5": {"": 2 - 5},
        "memory": {"Intelligence": 1, "Composure": 2},
        "perception+1": {"Wits": 3, "Composure": 2, "": 1},
        "willpower": {"Willpower": 4},
    }.items():
        played = mara(f"ana> /roll pool:{typed}")
        assert (played.terms, played.dice) == (terms, max(1, sum(terms.values()))), typed
    for typed, pool in {
        "7 9again": PoolRolled(7, 0, again=9),
        "7 9-again rote": PoolRolled(7, 0, again=9, rote=True),
        "7 8": PoolRolled(7, 0, again=8),
        "7 no again": PoolRolled(7, 0, again=None),
        "7 again:8 rote:true": PoolRolled(7, 0, again=8, rote=True),
        "4cod9": PoolRolled(4, 0, again=9),
        "4cod": PoolRolled(4, 0),
        "1": PoolRolled(1, 0),
        **dict.fromkeys(["2-5", "0", "chance"], PoolRolled(1, 0, chance=True)),
    }.items():
        rolled = scoring(mara, 0, f"ana> /roll pool:{typed}").fact(PoolRolled)
        assert replace(rolled, player=None) == pool, typed


@pytest.mark.rule("pools")
def test_skills_without_dots_cost_dice(mara):
    untrained = mara("ana> /roll pool:wits+occult")
    assert untrained.terms == {"Wits": 3, "Occult": 0, "unskilled": -3}
    assert untrained.fact(PoolRolled).chance
    assert mara("ana> /roll pool:dex+drive").terms == {"Dexterity": 2, "Drive": 0, "unskilled": -1}


def test_dice_fall_by_the_book(play):
    for pool, loaded, successes, verdict, chains in [
        ("7", "10 9 7 4 3 2 1 8", 3, "success", [[10, 8], [9], [7], [4], [3], [2], [1]]),
        ("2", "10 7 10 10 3", 3, "success", [[10, 10, 10, 3], [7]]),
        ("3 9again", "9 8 7 2", 2, "success", [[9, 2], [8], [7]]),
        ("2 noagain", "10 1", 1, "success", [[10], [1]]),
        ("3", "1 1 7", 0, "failure", [[1], [1], [7]]),
        ("5", "8 8 8 9 9", 5, "exceptional", [[8], [8], [8], [9], [9]]),
        # Only the first throw's failures are thrown again, and those may explode.
        ("3 rote", "10 2 3 4 5 10 6", 2, "success", [[10, 4], [2, 5], [3, 10, 6]]),
        ("2-5", "1", 0, "botch", [[1]]),
        ("chance", "9", 0, "failure", [[9]]),
        ("chance 8again", "10 9", 1, "success", [[10, 9]]),
        ("chance", "10 1", 1, "success", [[10, 1]]),
        ("chance rote", "1", 0, "botch", [[1]]),
        ("chance rote", "4 1", 0, "failure", [[4, 1]]),
    ]:
        rolled = play(f"! next {loaded}\nana> /roll pool:{pool}")
        assert (rolled.successes, rolled.verdict, faces(rolled)) == (successes, verdict, chains)
        assert not play.practice.chance.queue, pool


def test_a_cap_keeps_both_numbers(mara):
    for cap in ("3", "highest"):
        rolled = mara(f"! next 8 8 8 8 8\nana> /roll pool:str+fire cap:{cap}")
        assert rolled.successes == 3
        assert rolled.fact(PoolRolled).successes == 5
    assert "names no trait" in mara.refused("ana> /roll pool:5 cap:highest")


@pytest.mark.rule("specialties")
def test_a_specialty_adds_a_die_to_its_own_skill(mara):
    for typed in ("str+brawl.claws", "str+brawl.cl", "str + brawl (Claws)"):
        assert mara(f"ana> /roll pool:{typed}").terms == {"Strength": 3, "Brawl": 3, "Claws": 1}
    treated = mara("ana> /roll pool:medicine.first aid+1")
    assert treated.terms == {"Medicine": 3, "": 1, "First Aid": 1}
    assert "does not count under Firearms" in mara.refused("ana> /roll pool:firearms.claws")
    assert "no specialty called" in mara.refused("ana> /roll pool:brawl.boxing")


@pytest.mark.rule("willpower")
def test_willpower_buys_three_dice_while_it_lasts(mara):
    for left, typed in enumerate(["dex+wp", "dex wp", "dex willpower:true", "dex + willpower"]):
        rolled = mara(f"ana> /roll pool:{typed}")
        assert rolled.terms == {"Dexterity": 2, "Willpower": 3}
        assert rolled.gauge("Mara", "Willpower") == (3 - left, 4)
    assert "Willpower 0/4" in mara.refused("ana> /roll pool:dex+wp")
    assert mara("ana> /willpower regain amount:2").gauge("Mara", "Willpower") == (2, 4)
    assert mara("ana> /willpower spend").gauge("Mara", "Willpower") == (1, 4)
    assert "Willpower 1/4" in mara.refused("ana> /willpower spend amount:2")
    assert "from 1" in mara.refused("ana> /willpower spend amount:-1")


def test_one_willpower_a_turn_in_a_scene(mara):
    mara("st> /scene start\nana> /scene join\nana> /roll pool:3+wp")
    assert "1 a turn" in mara.refused("ana> /roll pool:3+wp")
    mara("st> /scene next")
    assert mara("ana> /roll pool:3+wp").gauge("Mara", "Willpower") == (2, 4)


def test_mistakes_are_private_and_name_the_cause(mara):
    for typed, cause in {
        "strenght+brawl": "Did you mean Strength?",
        "s+2": "could be",
        "str+": "stops short",
        "(5": "stops short",
        "5 3": "Put + or −",
        "101": "limit is 100",
        "99999999999": "limit",
        "5 $ 2": "cannot read",
        "rote": "no dice",
        "# nothing": "Say what to roll",
        "(" * 3000 + "5" + ")" * 3000: "limit is 20",
    }.items():
        assert cause in mara.refused(f"ana> /roll pool:{typed}"), typed
    assert "/character create" in mara.refused("ben> /roll pool:str+brawl")
    assert "not your character" in mara.refused("ben> /roll pool:5 who:Mara")
    assert "Only a Storyteller" in mara.refused("ana> /roll pool:5 who:everyone")


def test_autocomplete_completes_the_trait_being_typed(mara):
    assert mara("ana> ?/roll pool:str+br").choices[:2] == ["str+Brawl", "str+Brawl.Claws"]
    assert mara("ana> ?/roll pool:str").choices[:2] == ["Strength", "Streetwise"]
    assert mara("ana> ?/roll pool:2 + animal k").choices == ["2 + Animal Ken"]
    assert mara("ana> ?/roll pool:7 ro").choices[0] == "7 rote"
    assert mara("ana> ?/roll pool:2d6+3").choices == ["2d6+3"]
    assert mara("ana> ?/roll pool:" + "x" * 200).choices == []
    assert len(mara("ben> ?/roll pool:").choices) == 25


@pytest.mark.rule("traits")
def test_derived_traits_follow_the_sheet(mara):
    derived = ("Health", "Defense", "Initiative", "Speed")
    assert [mara.rating("Mara", name) for name in derived] == [6, 2, 4, 10]
    played = mara("ana> /character set traits:Dex 4, Health 8\nana> /character set traits:Sta 2")
    assert [mara.rating("Mara", name) for name in derived] == [9, 3, 6, 12]
    assert played.gauge("Mara", "Willpower") == (4, 4)


def test_willpower_is_not_wasted_on_a_chance_die(mara):
    assert "would buy nothing" in mara.refused("ana> /roll pool:chance willpower:True")
    assert "Willpower" not in mara("ana> /odds pool:chance")


def test_an_attack_gets_no_hint_about_noticing(mara):
    mara("st> /character create name:Thug npc:True")
    mara("st> /scene effect name:Sharp who:Mara modifier:+1 perception")
    assert "Add perception" in mara("ana> /roll pool:wits+composure")
    assert "Add perception" not in mara("st> /attack who:Mara target:Thug")
