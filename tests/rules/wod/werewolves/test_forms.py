import pytest

from rules.wod.combat.weapons import weapons_of
from tests.fights import next_round
from tests.rules.wod.readers import bonuses, current_form, gauru_turns

TRAITS = (
    "Strength",
    "Dexterity",
    "Stamina",
    "Manipulation",
    "Size",
    "Health",
    "Initiative",
    "Speed",
)
BOOK = {
    "Dalu": ((1, 0, 1, -1, 1, 2, 0, 1), 2),
    "Gauru": ((3, 1, 2, 0, 2, 4, 1, 4), 3),
    "Urshul": ((2, 2, 2, -3, 1, 3, 2, 7), 3),
    "Urhan": ((0, 2, 1, 0, -1, 0, 2, 5), 4),
}


def ratings(play):
    return [play.rating("Ash", name) for name in TRAITS]


def lethal_weapons(play, form):
    play(f"ana> /werewolf shift form:{form}")
    weapons = weapons_of(play.table(), play.character("Ash")).values()
    return {w.name + "*" * w.needs_hold: w.rating for w in weapons if w.type == "lethal"}


@pytest.mark.rule("forms", "form-dalu", "form-gauru", "form-urshul", "form-urhan")
def test_each_form_changes_traits_as_the_book_has_it(play, wolf):
    wolf(traits="Manipulation 4", auspice="Elodoth")
    hishu = ratings(play)
    for form, (changes, perception) in BOOK.items():
        play(f"ana> /werewolf shift form:{form}")
        assert tuple(now - was for now, was in zip(ratings(play), hishu, strict=True)) == changes
        assert play("ana> /roll pool:perception").terms[form] == perception
    play("ana> /character set traits:Manipulation 2")
    assert play("ana> /werewolf shift form:dire wolf").change("Ash", "Manipulation") == (2, 1)
    assert play("ana> /character set traits:Wits 3 kind:mortal").change("Ash", "Strength") == (4, 2)


def test_teeth_and_claws_by_the_book(play, wolf):
    wolf(auspice="Elodoth")
    assert lethal_weapons(play, "Dalu") == {}
    assert lethal_weapons(play, "Gauru") == {"bite": 2, "claws": 1}
    assert lethal_weapons(play, "Urshul") == lethal_weapons(play, "Urhan") == {"bite": 2}


@pytest.mark.rule("form-attacks")
def test_sharper_teeth_and_claws(play, wolf, fight):
    wolf("gritty", auspice="Elodoth")
    assert lethal_weapons(play, "Urhan") == {"bite": 2}
    assert lethal_weapons(play, "Urshul") == {"bite": 2, "claws": 1}
    assert lethal_weapons(play, "Gauru") == {"bite": 3, "claws": 2}
    assert lethal_weapons(play, "Dalu") == {"bite*": 0, "claws": 1}
    fight()
    assert "needs a hold" in play.refused("ana> /attack target:Thug weapon:bite")
    assert play("ana> /attack target:Thug").terms["claws"] == 1


@pytest.mark.rule("shifting")
def test_a_shift_takes_a_roll_or_essence_unless_it_is_free(play, wolf):
    wolf(traits="Survival 1")
    failed = play("! next 2 2 2 2\nana> /werewolf shift form:gauru")
    assert current_form(failed, "Ash") == "Hishu"
    assert play("ana> /werewolf shift form:gauru essence:True").gauge("Ash", "Essence") == (9, 10)
    rolled = play("! next 8 2 2 2\nana> /werewolf shift form:urhan")
    assert current_form(rolled, "Ash") == "Urhan"
    assert rolled.terms == {"Stamina": 2, "Survival": 1, "Primal Urge": 1}
    assert "already in Urhan" in play.refused("ana> /werewolf shift form:urhan")
    free = play("ana> /werewolf shift form:hishu essence:True")
    assert (current_form(free, "Ash"), free.change("Ash", "Essence")) == ("Hishu", (9, 9))
    play("st> /moon phase:full")
    assert current_form(play("ana> /werewolf shift form:dalu essence:True"), "Ash") == "Dalu"
    assert play.character("Ash").pools["Essence"] == 9


def test_a_shift_shows_on_the_tracker_and_lost_boxes_raise_the_wounds(play, wolf, fight):
    wolf(auspice="Elodoth")
    fight()
    tracker = play("ana> /werewolf shift form:gauru").edits
    assert f"Ash (21) · {'□' * 11} " in tracker
    assert "Gauru" in tracker
    assert play("! next 2\nst@dm> /attack who:Thug target:Ash").terms["Gauru hide"] == -1
    play("st> /health damage amount:9 type:bashing who:Ash")
    assert play("ana> /werewolf shift form:hishu").track("Ash") == {"bashing": 5, "lethal": 2}


def test_the_usual_weapon_follows_the_form(play, wolf, fight):
    wolf(traits="knife", auspice="Elodoth")
    fight()
    play("ana> /werewolf shift form:urhan")
    assert play("! next 2 2 2 2 2\nana> /attack target:Thug").terms["bite"] == 2
    play("ana> /werewolf shift form:hishu")
    assert play("! next 2\nana> /attack").terms["knife"] == 1


def test_a_change_that_would_kill_waits_for_the_st(play, wolf, fight):
    wolf(auspice="Elodoth")
    fight()
    play("ana> /werewolf shift form:gauru")
    play("st> /health damage amount:8 type:aggravated who:Ash")
    assert "fatal in Hishu" in play.refused("ana> /werewolf shift form:hishu")
    ended = play("ana> [Give in]\nst> /scene end\nst> [Confirm]")
    assert ended.public.count("waits for an ST") == 1
    assert "not yours" in play.refused("ana> [Return Ash]")
    assert play("st> [Return Ash]").health("Ash") == "dead"


@pytest.mark.rule("gauru")
@pytest.mark.setting("gauru.extra-turns")
def test_gauru_counts_down_and_comes_once_a_scene(play, wolf, fight):
    wolf(auspice="Elodoth")
    fight()
    assert gauru_turns(play("ana> /werewolf shift form:gauru"), "Ash") == 3
    assert gauru_turns(next_round(play), "Ash") == 2
    assert gauru_turns(next_round(play), "Ash") == 1
    assert "runs out" in next_round(play)
    assert current_form(play, "Ash") == "Hishu"
    assert "once" in play.refused("ana> /werewolf shift form:gauru")
    play("st> /scene end\nst> [Confirm]\nst> /rules set rule:gauru value:extra-turns 2")
    assert gauru_turns(play("ana> /werewolf shift form:gauru"), "Ash") == 5
    assert current_form(play("st> /st clock next:scene\nst> [Confirm]"), "Ash") == "Hishu"


def test_gauru_feels_no_pain_and_cannot_think(play, wolf):
    wolf(traits="Intimidation 1, Academics 1", auspice="Elodoth")
    play("ana> /werewolf shift form:gauru")
    assert play("st> /health damage amount:11 type:bashing who:Ash").health("Ash") == "badly hurt"
    assert play("ana> /roll pool:str+brawl").dice == 7
    assert play("! next 8 8\nana> /roll pool:int+academics").successes == 0
    assert play("! next 8 8\nana> /roll pool:int+academics instinct").successes == 2
    assert play("! next 8 8\nana> /roll pool:presence+intimidation").successes == 2


@pytest.mark.rule("grapple-shift")
def test_gauru_to_urhan_adds_three_to_the_next_escape(play, wolf, fight):
    wolf("larp", auspice="Elodoth")
    fight("Str 5, Brawl 1")
    play("ana> /werewolf shift form:gauru\nst> /scene next")
    play("! next 8 2 2 2\nst> /grapple who:Thug target:Ash\nst> /scene next")
    assert bonuses(play("ana> /werewolf shift form:urhan"), "Ash", "change of Size") == {"rolls": 3}
    assert play("! next 2 2\nana> /grapple move:escape").terms["change of Size"] == 3
    assert "change of Size" not in play("ana> /grapple move:escape").terms
