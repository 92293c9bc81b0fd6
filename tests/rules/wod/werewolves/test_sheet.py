import pytest

from tests.fights import next_round


@pytest.mark.rule("werewolves")
def test_a_werewolf_has_traits_of_its_own_and_the_auspice_is_spelled_out(play, wolf):
    wolf(traits="Honour 2", auspice="ithauer")
    assert [play.rating("Ash", name) for name in ("Primal Urge", "Harmony", "Honor")] == [1, 7, 2]
    assert play.character("Ash").notes["Auspice"] == "Ithaeur"
    play("ana> /character set traits:Auspice: Elodath")
    assert play.character("Ash").notes["Auspice"] == "Elodoth"
    assert "no auspice called" in play.refused("ana> /character set traits:Auspice: Wizard")
    play("ben> /character create name:Bob")
    assert "not a werewolf" in play.refused("ben> /werewolf shift form:dalu")


def test_other_games_have_no_werewolves(play):
    play("st> /table setup rules:d100")
    for command in ("/moon", "/essence spend", "/xp show", "/pack show", "/retainer list"):
        assert "ruleset" in play.refused(f"st> {command}")


@pytest.mark.rule("essence")
def test_primal_urge_sets_how_much_essence_is_held_and_spent(play, wolf, fight):
    assert wolf().gauge("Ash", "Essence") == (10, 10)
    assert "1 Essence a turn, not 2" in play.refused("ana> /essence spend amount:2")
    assert "can hold 10" in play.refused("ana> /character set traits:Essence 11")
    play("ana> /character set traits:Primal Urge 7")
    fight()
    assert play("ana> /essence spend amount:3").gauge("Ash", "Essence") == (17, 20)
    assert "already spent 3" in play.refused("ana> /essence spend amount:3")
    next_round(play)
    assert play("ana> /essence spend amount:5").gauge("Ash", "Essence") == (12, 20)
    assert "override" in play("st> /essence spend who:Ash force:True")
    assert play("ana> /essence gain amount:50").gauge("Ash", "Essence") == (20, 20)


@pytest.mark.rule("social-penalty")
@pytest.mark.setting("social-penalty.spare-intimidation")
def test_humans_are_unsettled_except_by_intimidation(play, wolf):
    wolf(traits="Primal Urge 5, Presence 3, Persuasion 3, Intimidation 3")
    assert play("ana> /roll pool:presence+persuasion humans").terms["Primal Urge"] == -3
    unmarked = play("ana> /roll pool:presence+persuasion")
    assert unmarked.dice == 6
    assert "Add humans" in unmarked
    assert "humans" not in play("ana> /roll pool:resolve+composure")
    assert play("ana> /roll pool:presence+intimidation humans").dice == 6
    play("st> /rules set rule:social-penalty value:spare-intimidation off")
    assert play("ana> /roll pool:presence+intimidation humans").dice == 3


@pytest.mark.rule("primal-urge-social")
def test_every_influence_draw_takes_the_penalty_once(play, wolf):
    wolf("larp", "Primal Urge 3, Presence 3, Persuasion 3, Influence Police 3")
    assert play("ana> /roll pool:6 influence").cards == 4
    assert play("ana> /roll pool:presence+persuasion influence humans").cards == 4
    assert play("ana> /roll pool:wits+influence police").cards == 3
    play("st> /rules set rule:primal-urge-social value:off")
    assert "Primal Urge" not in play("ana> /roll pool:wits+influence police").terms
    assert play("ana> /roll pool:presence+persuasion humans").terms["Primal Urge"] == -2


@pytest.mark.rule("harmony")
def test_a_sin_rolls_dice_by_its_level_and_can_cost_harmony(play, wolf):
    wolf(traits="Harmony 10")
    for level, dice in ((10, 5), (9, 5), (8, 4), (7, 4), (6, 3), (4, 3), (3, 2), (1, 2)):
        kept = play(f"! next {'8 ' * dice}\nana> /werewolf sin level:{level}")
        assert kept.change("Ash", "Harmony") == (10, 10)
        assert kept.dice == dice
    lost = play(f"! next 2 2 8 {'2 ' * 8}\nana> /werewolf sin level:1")
    assert lost.change("Ash", "Harmony") == (10, 9)
    assert "Derangement" not in play.effects("Ash")
    play(f"! next {'2 ' * 10}\nana> /werewolf sin level:1")
    assert "Derangement" in play.effects("Ash")
    assert "above Ash's Harmony of 8" in play.refused("ana> /werewolf sin level:9")


def test_a_two_dot_merit_is_not_suggested_at_three(play):
    play("st> /table setup rules:larp")
    line = "ana> /character create name:Ra kind:werewolf traits:Sta 3, Metabolic Control"
    assert "as in Metabolic Control 2." in play.refused(line)
