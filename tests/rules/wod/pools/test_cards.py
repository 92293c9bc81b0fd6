import pytest

from rules.wod.pools.card_draw import Deck
from rules.wod.pools.pool import PoolRolled
from tests.rules.wod.readers import faces

LARP = "st> /table setup rules:larp"
MEDIC = "ana> /character create name:Mara traits:Medicine 3 (Anatomy), Weaponry 3, Brawl 2"


def cards(played):
    return [(face.rank, face.suit) for chain in played.outcome.chains for face in chain]


def cards_left(play):
    return len(play.table().one(Deck).pile())


@pytest.mark.rule("card-draw")
def test_a_larp_table_draws_its_pools(play):
    drawn = play(f"{LARP}\n! next 10 8 1 9\nana> /roll pool:3")
    assert (drawn.cards, drawn.successes) == (3, 3)
    assert faces(drawn) == [[10, 9], [8], [1]]
    everything = play("ana> /roll pool:60 8again rote")
    assert everything.successes == 12
    assert len(set(cards(everything))) == len(cards(everything)) == 40
    assert "shuffled before each draw" in play("ana> /deck show")


def test_any_table_can_draw(play):
    drawn = play("! next 1\nana> /draw pool:0")
    assert (drawn.cards, drawn.fact(PoolRolled).chance, drawn.verdict) == (1, True, "botch")
    assert "for pools" in play.refused("ana> /draw pool:2d6")


@pytest.mark.setting("card-draw.reshuffle-explosions")
def test_reshuffling_lets_a_card_come_back(play):
    play(f"{LARP}\nst> /rules set rule:card-draw value:reshuffle-explosions on")
    assert cards(play("! next 10 10 2\nana> /roll pool:1")) == [(10, "♠"), (10, "♠"), (2, "♠")]


@pytest.mark.setting("card-draw.running-deck")
def test_a_running_deck_lasts_until_it_cannot_cover_a_pool(play):
    play(f"{LARP}\nst> /rules set rule:card-draw value:running-deck on")
    first = cards(play("ana> /roll pool:20 noagain"))
    play("! restart\nst> /roll pool:30 secret:me")
    assert cards_left(play) == 20
    second = cards(play("ben> /roll pool:17 noagain"))
    assert len(set(first + second)) == 37
    play("ana> /roll pool:4 noagain")
    assert cards_left(play) == 36
    play("st> /undo")
    assert cards_left(play) == 3
    assert "Only a Storyteller" in play.refused("ana> /deck shuffle")
    play("st> /deck shuffle")
    assert "40 cards left, 12 successes" in play("ana> /deck show")


@pytest.mark.rule("portable-specialties")
@pytest.mark.setting("portable-specialties.needs-three-dots")
def test_a_specialty_carries_over_with_three_dots_in_both_skills(play):
    play(f"{LARP}\n{MEDIC}")
    carried = "Anatomy (from Medicine)"
    drawn = play("ana> /roll pool:weaponry.anatomy")
    assert (drawn.cards, drawn.terms) == (4, {"Weaponry": 3, carried: 1})
    assert "Medicine 3 and Brawl 2" in play.refused("ana> /roll pool:brawl.anatomy")
    play("st> /rules set rule:portable-specialties value:needs-three-dots off")
    assert play("ana> /roll pool:brawl.anatomy").terms == {"Brawl": 2, carried: 1}


def test_the_storyteller_has_the_last_word_on_a_specialty(play):
    play(f"{LARP}\n{MEDIC}")
    assert "Only a Storyteller" in play.refused("ana> /specialty who:Mara name:Anatomy skill:Brawl")
    play("st> /specialty who:Mara name:Anatomy skill:Brawl")
    play("st> /specialty who:Mara name:anat skill:weap counts:false")
    assert play("ana> /roll pool:brawl.anatomy").cards == 3
    assert "does not fit Weaponry" in play.refused("ana> /roll pool:weaponry.anatomy")
    assert play("st> ?/specialty who:Mara name:").choices == ["Anatomy"]
