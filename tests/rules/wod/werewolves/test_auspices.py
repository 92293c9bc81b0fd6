import pytest

from tests.rules.wod.readers import advantage

NEXT_SESSION = "st> /st clock next:session\nst> [Confirm]"


@pytest.mark.rule("rahu")
def test_warriors_eye_gives_points_against_one_foe_for_one_fight(play, wolf, fight):
    wolf("gritty", "Wits 5, Primal Urge 4")
    fight("Sta 10, Wits 2, Dex 2")
    play("st> /scene add name:Other initiative:0")
    eye = play("! next 8 8 8 8 8 8 8 8 8\nana> /werewolf auspice target:Thug")
    assert advantage(eye, "Ash") == {"Thug": 4}
    assert "once" in play.refused("ana> /werewolf auspice target:Thug")
    assert "0 points" in play.refused("ana> /attack target:Other how:advantage 1")
    spent = play("! next 2 2 2 2 2\nana> /attack target:Thug how:advantage 1, opening 2")
    assert spent.dice == 5
    assert advantage(spent, "Ash") == {"Thug": 1}
    assert "has 1 point" in play.refused("ana> /attack target:Thug how:advantage 2")
    assert not advantage(play("st> /scene end keep:True\nst> [Confirm]"), "Ash")
    play(NEXT_SESSION)
    weak = play("! next 8 2 2 2 2 2 2 2 2\nana> /werewolf auspice target:Thug")
    assert (weak.successes, advantage(weak, "Ash")) == (1, {})


@pytest.mark.rule("cahalith")
def test_willpower_buys_successes_once_a_session(play, wolf, fight):
    wolf("gritty", "Expression 1", "Cahalith")
    fight()
    assert "Mother's Words" in play("ana> /werewolf auspice")
    assert "is for Empathy" in play.refused("ana> /werewolf auspice pool:str+brawl")
    sing = "ana> /werewolf auspice pool:presence+expression amount:3"
    sung = play(f"! next 8 2\n{sing}")
    assert sung.successes == 4
    assert sung.gauge("Ash", "Willpower") == (3, 6)
    assert "once" in play.refused(sing)
    assert play(f"{NEXT_SESSION}\n{sing}").gauge("Ash", "Willpower") == (0, 6)


@pytest.mark.rule("spirit-envoy")
def test_an_elodoth_is_an_envoy_to_spirits(play, wolf):
    wolf(traits="Politics 1", auspice="Elodoth")
    assert play("ana> /roll pool:wits+politics spirits").terms["Spirit Envoy"] == 2
    assert "Spirit Envoy" not in play("ana> /roll pool:wits+politics humans").terms
    assert "Spirit Envoy" not in play("ana> /roll pool:wits+brawl spirits").terms


@pytest.mark.rule("elodoth")
def test_and_to_humans_and_the_wolf_blooded(play, wolf):
    wolf("gritty", "Empathy 1", "Elodoth")
    assert play("ana> /roll pool:wits+empathy humans").dice == 4
    assert play("ana> /roll pool:wits+empathy wolf-blooded").dice == 5
    assert play("ana> /roll pool:wits+empathy spirits").dice == 5
    assert play("ana> /roll pool:wits+empathy").dice == 3
    assert "works by itself" in play.refused("ana> /werewolf auspice pool:wits+empathy")


@pytest.mark.rule("ithaeur")
def test_primal_urge_dice_last_a_story(play, wolf):
    wolf("gritty", "Primal Urge 3, Occult 1, Wisdom 1", "Ithaeur")
    assert play("ana> /werewolf auspice pool:int+occult amount:2").terms["Luna's secrets"] == 2
    play(NEXT_SESSION)
    assert "1 die left" in play.refused("ana> /werewolf auspice pool:wits+wisdom amount:2")
    assert play("ana> /werewolf auspice pool:wits+wisdom").terms["Luna's secrets"] == 1
    assert "0 dice left" in play.refused("ana> /werewolf auspice pool:wits+wisdom")
    play("st> /st clock next:story\nst> [Confirm]")
    assert play("ana> /werewolf auspice pool:int+occult amount:3").terms["Luna's secrets"] == 3


@pytest.mark.rule("irraka")
def test_an_irraka_hears_only_of_a_success(play, wolf):
    wolf("gritty", "Primal Urge 3, Occult 1", "Irraka")
    assert "Only a Storyteller" in play.refused("ana> /werewolf spirit")
    assert "Nobody" in play("st> /werewolf spirit yards:4").only("st")
    missed = play("! next 2 2 2\nst> /werewolf spirit yards:3")
    assert (missed.public, missed.only("ana")) == ("", "")
    sensed = play("! next 8 2 2\nst> /werewolf spirit yards:3")
    assert not sensed.public
    assert "a spirit is near" in sensed.dm("ana")
    assert "success" not in sensed.dm("ana")


@pytest.mark.rule("lunas-favor")
def test_lunas_favor_is_restored_only_once(play, wolf):
    wolf("gritty", "Harmony 5, Primal Urge 5, Occult 1", "Ithaeur")
    gift = "ana> /werewolf auspice pool:int+occult"
    assert "loses Luna's favor until" in play("! next 2 2 8 2 2 2\nana> /werewolf sin level:1")
    assert "below Harmony 5" in play.refused(gift)
    assert "favor returns" in play("ana> /character set traits:Harmony 5")
    assert play(gift).terms["Luna's secrets"] == 1
    assert "for good" in play("ana> /character set traits:Harmony 4")
    play("ana> /character set traits:Harmony 7")
    assert "for good" in play.refused(gift)
    assert "Only a Storyteller" in play.refused("ana> /werewolf forgive who:Ash")
    assert play(f"st> /werewolf forgive who:Ash\n{gift}").terms["Luna's secrets"] == 1
