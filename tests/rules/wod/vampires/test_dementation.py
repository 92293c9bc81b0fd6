import pytest

from rules.wod.pools.pool import PoolRolled
from rules.wod.vampires.dementation.self_doubt import Struggle
from tests.fights import clock, next_round, roll, scoring
from tests.rules.wod.readers import (
    bonuses,
    frenzy_check,
    is_calm,
    praecox,
)
from tests.rules.wod.vampires.coterie import fight, hurt, join, npc, seat, sheet

LUNATIC = (
    "Clan: Malkavian, Derangement: Paranoia, BP 3, Dementation 5, Pre 3, Man 2, Wits 2, Res 3, "
    "Com 3, Empathy 2, Occult 1, Intimidation 1"
)
DELUDED = "Int 3, Pre 2, Medicine 3, Humanity 5, Virtue: Hope, Frightening Voice"
HOPELESS = "modifier:-20"


@pytest.mark.rule("malkavian")
def test_a_malkavian_keeps_the_core_derangement_and_needs_it(play):
    assert "Name a severe core derangement" in seat(play, "Clan: Malk, Dementation 2")
    play("ana> /character set traits:Core derangement: Paranoia")
    assert "cannot be rid of Paranoia" in play.refused(
        "ana> /character set traits:Derangement: none"
    )
    assert "and a mild one" in play("ana> /character set traits:BP 6")
    play("ana> /character set traits:Derangement: Paranoia & Anxiety")
    assert "Only a Storyteller" in play.refused("ana> /power madness state:mild")
    play("st> /power madness state:mild who:Mara")
    assert "Paranoia (mild); from Blood Potency 6: Anxiety" in sheet(play)
    play("st> /power madness state:overcome who:Mara")
    assert "Dementation fails" in play.refused("ana> /power use name:Mad Insight")
    clock(play, "scene")
    play("ana> /character set traits:BP 5, Covenant: the c")
    assert "Paranoia (severe)\n" in sheet(play) + "\n"
    assert "Covenant: The Circle" in sheet(play)


@pytest.mark.rule("dementation")
def test_the_fear_is_kept_up_turn_by_turn(play):
    seat(play, LUNATIC)
    fight(play, "Res 1, Com 2", "vampire")
    play("st> /scene add name:Cop traits:Com 4 initiative:1")
    begun = roll(play, "ana> /power use name:Fear target:Thug, Cop", 8, 8, 8, 2, 2, 2, 8)
    assert "6 dice = Presence 3 + Empathy 2 + Dementation 5 − opposition 4" in begun.public
    assert frenzy_check(begun, "Thug") == (1, 3)
    assert "Cop shows no sign" in begun.public
    assert "this turn's is spent" in play.refused("ana> [Keep it up]")
    next_round(play, 3)
    assert frenzy_check(scoring(play, 1, "ana> [Keep it up]"), "Thug") == (2, 3)
    assert frenzy_check(next_round(play, 3), "Thug") == (2, 3)
    assert is_calm(play("ana> /scene next"), "Thug")
    scoring(play, 1, "ana> /power use name:Fear target:Thug")
    assert "Fear frenzy" in play.effects("Thug")
    assert "does not reach" in scoring(play, 0, "ana> /power use name:Fear target:Thug")
    assert "used 3 attempts" in play.refused("ana> /power use name:Fear target:Thug")


def test_the_fear_wakes_a_derangement_backfires_and_works_from_torpor(play):
    seat(play, LUNATIC)
    join(play, "bob", "Bo", "Derangement: Anxiety")
    use = "ana> /power use name:The Fear target:Bo"
    assert "Waiting for" in play(use)
    assert "is dismissed" in play("bob> [Dismiss]")
    play(use)
    assert "Gripped by Anxiety" in scoring(play, 5, "bob> [Apply]").effects("Bo")
    npc(play, "Cop")
    backfire = roll(play, f"ana> /power use name:Fear target:Cop {HOPELESS}", 1, 8)
    assert backfire.facts(PoolRolled)[0].chance
    assert frenzy_check(backfire, "Mara") == (1, 3)
    afraid = scoring(play, 1, "ana> /power use name:Fear target:Cop")
    assert afraid.change("Mara", "Willpower") == (6, 5)
    clock(play, "scene")
    hurt(play, play.rating("Mara", "Health"), "lethal")
    assert "how:touch" in play.refused("ana> /power use name:Fear target:Cop")
    touched = scoring(play, 1, "ana> /power use name:Fear target:Cop how:touch, derangement")
    assert touched.gauge("Mara", "Willpower") == (4, 6)
    assert "no derangement" not in touched.public


def test_a_secret_fear_shows_nothing_until_the_beast_breaks_loose(play):
    seat(play, f"{LUNATIC}, Vitae 4")
    fight(play, "Dementation 1, Pre 5, Empathy 5", "vampire")
    use = "st@dm> /power use name:Fear who:Thug target:Mara"
    pressed = roll(play, use, 8, 8, 8, *[2] * 5, 8)
    assert "1 of 3" in pressed.dm("st")
    assert not pressed.public + pressed.edits
    assert frenzy_check(scoring(play, 1, "ana> /frenzy"), "Mara") == (1, 5)
    scoring(play, 4, "ana> [Roll again]")
    assert frenzy_check(play, "Mara") == (1, 3), "only the secret check is left"
    assert "frenzy" not in play("ana> /character show").text.lower()
    assert "fear passes" not in play("st> /power end name:Fear who:Thug").public
    assert "Fear frenzy" in scoring(play, 1, use).edits
    join(play, "bob", "Bo")
    asked = play("ana> /power use name:Fear target:Bo secret:me")
    assert "Waiting for a Storyteller" in asked.dm("st")
    assert not asked.public


def test_mad_insight_gives_one_knack_or_two(play):
    seat(play, LUNATIC)
    use = "ana> /power use name:Mad Insight"
    assert "only static" in scoring(play, 0, use)
    assert len(scoring(play, 1, use).buttons) == 5
    assert not play("ana> [+2 Initiative]").buttons
    assert play.rating("Mara", "Initiative") == 4 + 2
    scoring(play, 5, use)
    assert len(play("ana> [+3 on an untrained]").buttons) == 4
    play("ana> [Danger Sense]")
    assert "Mad Insight" not in play("ana> /roll pool:int+occult").terms
    assert play("ana> /roll pool:int+science").terms["Mad Insight"] == 3
    assert "Mad Insight" not in play("ana> /roll pool:int+science").terms
    assert play("ana> /roll pool:surprise").terms["Mad Insight"] == 2
    scoring(play, 5, use)
    play("ana> [+1 on an untrained]\nana> [+2 on a perception]")
    assert play("ana> /roll pool:dex+drive").terms["Mad Insight"] == 1
    assert play("ana> /roll pool:perception").terms["Mad Insight"] == 2
    assert "Mad Insight" not in play("ana> /roll pool:perception").terms
    scoring(play, 1, use)
    clock(play, "scene")
    assert "moment has passed" in play.refused("ana> [Danger Sense]")
    assert "scream or weep" in roll(play, f"{use} {HOPELESS}", 1)
    assert "lost in hallucinations" in play.refused(use)
    assert "lost in hallucinations" in play.effects("Mara")
    assert play("ana> [Spend Willpower]").gauge("Mara", "Willpower") == (5, 6)
    assert "lost in hallucinations" not in play.effects("Mara")


def test_a_vision_is_blind_eases_and_can_be_refunded(play):
    seat(play, LUNATIC)
    use = "ana> /power use name:Mad Insight how:vision, noise 1"
    true, false = scoring(play, 1, use), scoring(play, 0, use)
    assert true.terms.items() >= {"noise": -1, "unpracticed vision": -5}.items()
    assert "unpracticed vision" in true.dm("st")
    assert "true insight" in true.dm("st")
    assert false.terms["unpracticed vision"] == -4
    assert true.only("ana").replace("15/", "14/") == false.only("ana")
    assert not true.public + false.public
    assert "cannot be trusted" in scoring(play, 1, "st@dm> [Let them doubt]").dm("ana")
    assert "Vitae 15/16" in play("st@dm> [Refund]").dm("ana")
    assert "scream or weep" in roll(play, f"{use} {HOPELESS}", 1).only("ana")


def test_gaslighting_is_extended_and_paid_on_success(play):
    seat(play, LUNATIC)
    npc(play, "Cop", "Res 2, Com 2, Int 2")
    use = "ana> /power use name:Gaslighting target:Cop"
    assert "3 Vitae a turn" in play.refused(f"{use} how:extra vitae 3")
    first = scoring(play, 2, f"{use} how:extra vitae 1, blood tie, daily")
    assert first.terms.items() >= {"daily": -2, "blood tie": 2}.items()
    assert "− opposition 4" in first.public
    assert "2 successes so far" in first.public
    assert "of 4" not in first.public
    assert "slips out" in scoring(play, 0, "ana> [Roll again]")
    assert play.left("Mara", "Vitae") == 16
    scoring(play, 2, f"{use} how:extra vitae 1, daily")
    assert "keeps the options" in play.refused(f"{use} how:wits")
    play("! restart")
    held = scoring(play, 2, use)
    assert "Gaslighting" in held.effects("Cop")
    assert held.stored(Struggle, "Cop") == Struggle(needed=5, interval=24, trait="Intelligence")
    assert play.left("Mara", "Vitae") == 14
    scoring(play, 4, use)
    assert "at least as strong" in play("st> /history number:8")
    scoring(play, 1, use)
    assert "gives up Gaslighting" in play("ana> [Give up]")
    backfire = roll(play, f"{use} {HOPELESS}", 1)
    assert bonuses(backfire, "Mara", "Gaslighting turned inward") == {"Composure": -2}
    assert backfire.effects("Mara").get("Gaslighting turned inward") == (1, "night")
    assert "again this scene" in play.refused(use)


def night(play, successes=0):
    play("st> /st clock next:night")
    return scoring(play, successes, "st> [Confirm]")


def test_a_gaslit_npc_is_worn_down_in_secret_and_recovers(play):
    seat(play, LUNATIC)
    npc(play, "Cop", "Res 3, Com 2, Wits 3, Morality 2, Derangement: Anxiety")
    use = "ana> /power use name:Gaslighting target:Cop how:wits about:Phobia"
    assert "+ opposition 2" in scoring(play, 10, use).public
    assert "Gaslighting, with Phobia" in play.effects("Cop")
    first = night(play, 1)
    assert first.terms == {"Wits": 3, "Resolve": 3}
    assert "Cop" in first.dm("st")
    assert "Cop" not in first.public
    assert not night(play).dm("st")
    worn = night(play)
    assert bonuses(worn, "Cop", "Self-doubt") == {"Composure": -2}
    night(play)
    freed = night(play, 2)
    assert list(freed.effects("Cop")) == ["Self-doubt"]
    for played in (worn, freed):
        assert ("Cop" in played.dm("st"), "Cop" in played.public) == (True, False)
    assert play.rating("Cop", "Resolve") == 2
    clock(play, count=2)
    assert play.rating("Cop", "Resolve") == 3
    clock(play, count=4)
    assert not play.effects("Cop")


def test_a_gaslit_player_may_spend_willpower_or_let_the_night_roll(play):
    seat(play, LUNATIC)
    join(play, "bob", "Bo", "Com 3")
    scoring(
        play, 4, "st> /power use name:Gaslighting who:Mara target:Bo how:twice daily modifier:5"
    )
    assert "no roll to make" in play.refused("bob> /power resist")
    assert "owes a roll" in night(play)
    assert scoring(play, 1, "bob> /power resist willpower:True").terms["Willpower"] == 3
    night(play)
    preview = play("st> /st clock next:night").text
    assert preview.count("Bo rolls against Gaslighting") == 2
    assert "dice" not in preview
    rolled = night(play)
    assert (rolled.totals, rolled.public.count("struggles with")) == ([0, 0], 2)


def test_fractured_mind_holds_one_mind_and_the_strongest_wins(play):
    seat(play, LUNATIC)
    join(play, "bob", "Bo", LUNATIC, "vampire")
    npc(play, "Cop", "Dex 4, Res 3, Com 2")
    use = "ana> /power use name:Fractured Mind"
    assert "none is left for dice" in play.refused(f"{use} willpower:True")
    assert "it lowers intelligence" in play.refused(f"{use} target:Cop how:resolve")
    hit = scoring(play, 2, f"{use} target:Cop how:dex, far, scene")
    assert hit.terms.items() >= {"far": -2, "scene": -2, "Resolve": -3}.items()
    assert "− opposition 3" in hit.public
    assert play.rating("Cop", "Dexterity") == 2
    assert "fails" in scoring(play, 0, use)
    assert scoring(play, 6, f"{use} how:resolve").change("Mara", "Resolve") == (3, 8)
    assert play.effects("Mara").get("Fractured Mind") == (3, "turn")
    assert play.rating("Cop", "Dexterity") == 4
    rival = "st> /power use name:Fractured Mind who:Bo target:Mara modifier:9"
    assert bonuses(scoring(play, 6, rival), "Mara", "Fractured Mind") == {"Resolve": 5}
    assert bonuses(scoring(play, 7, rival), "Mara", "Fractured Mind") == {"Wits": -5}
    scoring(play, 8, f"{use} how:resistance, night modifier:5")
    assert play("ana> /roll pool:resolve compelled").terms["Fractured Mind"] == 5
    compel = "bob> /power roll target:Mara pool:9+"
    assert play(f"{compel}dominate").terms["Fractured Mind"] == -5
    assert "Fractured Mind" not in play(f"{compel}animalism").terms
    assert roll(play, f"{use} {HOPELESS}", 1).change("Mara", "Composure") == (3, 1)
    assert play.effects("Mara").get("Fractured Mind turned inward") == (1, "scene")
    clock(play, "scene")
    assert "again tonight" in play.refused(use)


def test_dementia_praecox_is_a_contest_that_either_side_can_win(play):
    seat(play, LUNATIC)
    join(play, "bob", "Bo", "Res 3, Com 2, Pre 3, BP 2", "vampire")
    use = "ana> /power use name:Dementia Praecox target:Bo"
    assert "none is left for dice" in play.refused(f"{use} willpower:True")
    play(f"{use} how:extra days 2")
    first = scoring(play, 3, "bob> [Apply]")
    assert first.terms.items() >= {"extra days": -2, "high Morality": -2, "weaker blood": 1}.items()
    assert praecox(first, "Mara") == ((3, 5), (0, 8))
    assert "resists first" in play.refused(use)
    play("! restart")
    assert praecox(scoring(play, 4, "bob> [Raise]"), "Mara") == ((3, 7), (4, 8))
    again = scoring(play, 3, "ana> [Roll with Willpower]")
    assert again.terms["Willpower"] == 3
    assert not any(label.startswith("Raise") for label in again.buttons)
    assert "throws off" in scoring(play, 4, "bob> /power resist willpower:True")
    assert (play.left("Mara", "Willpower"), play.left("Bo", "Willpower")) == (4, 3)
    play(f"{use} {HOPELESS}")
    assert "catatonic" in roll(play, "bob> [Apply]", 1).effects("Mara")
    assert "catatonic" in play.refused("ana> /blood buff")


def test_an_npc_subject_resists_by_default_and_keeps_its_figures(play):
    seat(play, LUNATIC)
    fight(play, "Res 2, Com 2, Morality 5")
    use = "ana> /power use name:Praecox target:Thug"
    first = scoring(play, 1, f"{use} how:one night about:You are the Prince")
    assert first.terms["one night"] == 2
    assert "+ opposition 2" in first.public
    assert "of 4" not in first.public
    assert "takes a turn" in play.refused(use)
    next_round(play)
    roll(play, use, 2, 2, 2, 8, 8, 8)
    assert play.effects("Thug").get("Dementia Praecox: “You are the Prince”") == (1, "night")
    assert "already under" in play.refused(use)
    clock(play)
    assert not play.effects("Thug")


def test_each_listed_delusion(play):
    seat(play, f"{LUNATIC}, Res 5, Com 5")
    join(play, "bob", "Bo", DELUDED, "vampire")

    def delude(button, answer=""):
        clock(play)
        scoring(play, 2, "st> /power use name:Praecox who:Mara target:Bo how:one night")
        pressed = play(f"ana> [{button}]")
        return play(f"ana> {{{answer}}}") if answer else pressed

    delude("No agains", "Presence and wits")
    assert roll(play, "bob> /roll pool:presence", 10, 1).successes == 0
    assert roll(play, "bob> /roll pool:int", 8, 1).successes == 1
    delude("Forgets", "medicine")
    assert play("bob> /roll pool:int+medicine").fact(PoolRolled).chance
    assert "neither a Skill nor a Merit" in delude("Forgets", "Blood Potency")
    delude("Forgets", "frightening voice")
    assert "Frightening Voice" not in play("bob> /roll pool:pre+intimidation voice").terms
    assert "cannot remember" in play.refused("bob> /power use name:Frightening Voice")
    assert delude("Wastes Willpower").gauge("Bo", "Willpower") == (1, 2)
    assert clock(play, "scene").gauge("Bo", "Willpower") == (0, 2)
    assert delude("Wastes Vitae").change("Bo", "Vitae") == (6, 5)
    assert "through their Virtue" in delude("Loses their Virtue")
    for reason in (" reason:my virtue", " reason:Gave them hope.", ""):
        assert "through their Virtue" in play.refused(f"bob> /willpower regain{reason}")
    assert play("bob> /willpower regain reason:Vice").change("Bo", "Willpower") == (0, 1)
    assert "mastery of Law" in delude("False expertise", "Law")
    assert "dot 6" in delude("A new derangement", "Obsession")
    play("bob> /character set traits:Humanity 7")
    assert "immune" in delude("A new derangement", "Phobia")
    assert play.character("Bo").notes["Derangement"] == "Obsession"
