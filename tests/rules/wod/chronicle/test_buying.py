import pytest

from rules.wod.chronicle.experience import balance
from rules.wod.werewolves.renown import RANK, FreeGifts
from tests.rules.wod.readers import xp_gained


def start(play, sheet, rules="wod"):
    play(f"st> /table setup rules:{rules}\nana> /character create name:A {sheet}")
    play("st> /xp award who:A reason:A long story amount:900")


def cost(play, traits):
    before, after = play(f"ana> /xp buy trait:{traits}").change("A", "XP")
    return before - after


@pytest.mark.rule("xp-prices")
def test_each_dot_on_the_way_is_priced_paid_and_written_in_one_step(play):
    start(play, "kind:vampire traits:Clan: Daeva, Str 2, Brawl 1 (Boxing), Status (City) 1")
    assert cost(play, "Str 4") == 15 + 20
    assert play.rating("A", "Strength") == 4
    play("ana> /undo")
    assert (play.rating("A", "Strength"), balance(play.table(), play.character("A"))) == (2, 900)
    prices = {
        "Brawl": 6,
        "Brawl (Claws)": 3,
        "Vigor 2": 5 + 10,
        "Crúac +2": 7 + 14,
        "Cheval": 4,
        "Coil of Blood": 7,
        "Status (Clan) 2, Giant, Striking Looks 4": 6 + 8 + 12,
        "Blood Potency": 16,
        "Fighting Style (Kung Fu) 1": 2,
        "Night Owl 2 merit:True": 6,
    }
    assert {traits: cost(play, traits) for traits in prices} == prices
    sheet = play.character("A")
    assert (play.rating("A", "Brawl"), sheet.specialties) == (2, {"Brawl": ["Boxing", "Claws"]})
    assert sheet.traits.items() >= {"Status (City)": 1, "Status (Clan)": 2}.items()
    assert play.rating("A", "Size") == 6
    assert "Celerity" in play("ana> ?/xp buy trait:cel").choices


def test_what_cannot_be_bought_changes_nothing(play):
    start(play, "traits:Str 2")
    refusals = {
        "Str 2": "already has Strength 2",
        "Str 6": "stops at 5",
        "Giant 2": "comes at 4",
        "Brawl 1, Stregnth 3": "Did you mean Strength?",
        "Vigor 1": "not something that a mortal buys",
        "Brawl 2/3": "one number",
        "Health 9": "not something",
        "Willpower": "only lost dots",
    }
    for traits, words in refusals.items():
        assert words in play.refused(f"ana> /xp buy trait:{traits}")
    assert "costs 15 XP, not 1" in play.refused("ana> /xp spend amount:1 on:Strength 3")
    play("st> /xp correct who:A amount:-890 reason:Too many")
    assert "takes 15 XP, and A has 10" in play.refused("ana> /xp buy trait:Str")


def test_a_stated_price_is_refused_only_if_it_must_be_too_low(play):
    start(play, "kind:vampire")
    for amount, on in ((10, "Dominate 2"), (2, "Occult 2 library books"), (4, "Str 3, in part")):
        assert xp_gained(play(f"ana> /xp spend amount:{amount} on:{on}")) == {"A": -amount}
    assert "costs 10 XP" in play.refused("ana> /xp spend amount:9 on:Dominate 2")
    assert "costs 19 XP" in play.refused("ana> /xp spend amount:10 on:Brawl 3, Str 2")
    play("ana> /character set traits:Clan: Daeva")
    assert "costs 14 XP" in play.refused("ana> /xp spend amount:10 on:Dominate 2")


def test_a_merit_stops_at_its_own_highest_dot(play):
    start(play, "kind:vampire")
    assert cost(play, "Haven Size 2") == 6
    assert "stops at 2" in play.refused("ana> /xp buy trait:Fast Reflexes 3")


def test_lost_willpower_and_morality_are_bought_back(play):
    start(play, "traits:Resolve 2, Composure 2, Willpower 3/3")
    assert (cost(play, "Willpower"), play.rating("A", "Willpower")) == (8, 4)
    play(f"! next {'2 ' * 8}\nana> /sin level:1")
    assert "Derangement" in play.effects("A")
    assert cost(play, "Morality") == 21
    assert "Derangement" not in play.effects("A")


def test_a_table_changes_a_price_and_adds_an_affinity(play):
    start(play, "kind:vampire traits:Clan: Daeva")
    play.rules("""
        [[rule]]
        name = "Cheap bodies"
        set."Attribute cost" = "new dots * 4"

        [[rule]]
        name = "Toreador"
        has = "Clan: Daeva"
        add.Affinity = "trait is Auspex"
    """)
    assert (cost(play, "Wits 2"), cost(play, "Auspex")) == (8, 5)


@pytest.mark.rule("renown")
def test_renown_limits_gifts_and_earns_them(play):
    start(play, "kind:werewolf traits:Auspice: Rahu, Tribe: Iron Masters, Purity 1, Clarity")
    assert "takes primary Renown 2" in play.refused("ana> /xp buy trait:Attunement")
    assert "for the Irraka alone" in play.refused("ana> /xp buy trait:Sense Weakness")
    prices = {"Purity 2": 12, "Attunement": 0, "Nightfall": 3 + 10, "Death 2": 21, "Glory": 8}
    prices |= {"Rituals": 5, "Shared Scent": 2, "Primal Urge": 16}
    assert {traits: cost(play, traits) for traits in prices} == prices
    assert RANK.of(play.table(), play.character("A")) == 2
    assert play.stored(FreeGifts, "A").levels == [1]


def test_the_larps_monthly_limits_hold(play):
    start(play, "kind:werewolf", "larp")
    play("ana> /pack create name:Ash")
    assert (cost(play, "Totem"), play.rating("A", "Totem"), cost(play, "Fame")) == (3, 1, 2)
    assert "already bought a Totem dot" in play.refused("ana> /xp buy trait:Totem")
    assert "already bought a Merit" in play.refused("ana> /xp buy trait:Resources")


def test_the_gritty_tables_own_traits_are_for_sale(play):
    start(play, "kind:vampire traits:Clan: Malkavian", "gritty")
    prices = {"Dementation": 5, "Haven Size 2": 6, "Dark Chant merit:True": 2}
    assert {traits: cost(play, traits) for traits in prices} == prices
