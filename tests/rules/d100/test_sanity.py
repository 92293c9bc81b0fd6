import re

import pytest


def mind(play):
    return play.rating("Mara", "SAN"), play.rating("Mara", "Breaking Point")


def mind_shown(play, seat="ana"):
    shown = play(f"{seat}> /character show who:Mara").text
    return next(line for line in shown.splitlines() if line.startswith("Mind"))


@pytest.mark.rule("d100-sanity")
def test_the_loss_follows_the_outcome(agents):
    for dice, change in [("40 2", (60, 58)), ("11", (58, 57)), ("70 3", (57, 53))]:
        rolled = agents(f"! next {dice}\nana> /sanity roll loss:1d4/1D6+1")
        assert rolled.change("Mara", "SAN") == change
        assert "insanity" not in rolled
        assert "disorder" not in rolled
    fumbled = agents("! next 88\nana> /sanity roll loss:0/1d4+1")
    assert fumbled.change("Mara", "SAN") == (53, 48)
    assert "Temporary insanity" in fumbled.effects("Mara")
    assert "gains a disorder" in fumbled
    assert mind(agents) == (48, 36)
    assert not agents("! next 5\nana> /sanity roll loss:0/1").buttons
    assert "gone for good" in agents("! next 90\nana> /sanity roll loss:0/100")
    for loss in ("1d6", "1/x", "1/2/3", "0/1d0"):
        assert "Write it like" in agents.refused(f"ana> /sanity roll loss:{loss}")


@pytest.mark.rule("bond-projection")
def test_projecting_takes_back_what_the_smaller_loss_would_not_have_done(agents):
    agents("ana> /character set traits:SAN 53, BP 48")
    assert "Project onto Anna" in str(agents("! next 90\nana> /sanity roll loss:0/6").buttons)
    assert "not yours" in agents.refused("ben> [Project onto Anna]")
    projected = agents("! next 2\nana> [Project onto Anna]")
    assert (projected.gauge("Mara", "WP"), projected.bonds("Mara")["Anna"]) == ((10, 12), 10)
    for part in ("No disorder", "no longer temporary"):
        assert part in projected.public
    assert not projected.buttons
    assert mind(agents) == (49, 48)
    assert "SAN" not in agents("! next 1\nana> /willpower sleep")


def test_a_bond_can_break_and_the_last_wp_buys_nothing(agents):
    broken = agents("! next 90 4\nana> /sanity roll loss:0/2\nana> [Project onto Joe]")
    assert (broken.bonds("Mara"), mind(broken)) == ({"Anna": 12}, (60, 48))
    agents("ana> /willpower spend amount:5")
    failed = agents("! next 90 3\nana> /sanity roll loss:0/2\nana> [Project onto Anna]")
    assert "the loss stands" in failed
    assert (failed.bonds("Mara"), mind(failed)) == ({"Anna": 12}, (58, 48))


@pytest.mark.rule("bond-projection")
def test_repressing_costs_the_same_and_takes_a_test(agents):
    assert "Repress through Anna" in str(agents("! next 90\nana> /sanity roll loss:0/8").buttons)
    agents("! next 1\nana> [Project onto Anna]")
    failed = agents("! next 2 54\nana> [Repress through Anna]")
    assert (failed.gauge("Mara", "WP"), failed.bonds("Mara")["Anna"]) == ((9, 12), 9)
    assert "fails to repress" in failed
    assert "Temporary insanity" in failed.effects("Mara")
    assert "Anna or Joe" in agents.refused("ana> /sanity repress")
    assert "represses the insanity" in agents("! next 1 53\nana> /sanity repress bond:joe")
    assert "Temporary insanity" not in agents.effects("Mara")


def test_a_party_rolls_together_and_each_picks_a_bond(agents):
    agents("ben> /character create name:Olsen traits:Bond: Ingrid 10")
    rolled = agents("! next 90 90\nst> /sanity roll loss:0/3 who:everyone")
    assert rolled.buttons == ["Project (Mara)", "Project (Olsen)"]
    assert agents("! next 2\nben> [Project (Olsen)]").bonds("Olsen") == {"Ingrid": 8}
    assert "Which Bond?" in agents("ana> [Project (Mara)]").only("ana")
    projected = agents("! next 1\nana> [Project onto Joe]")
    assert projected.bonds("Mara") == {"Anna": 12, "Joe": 2}
    assert "Joe" in projected.public


def test_a_blind_roll_reveals_neither_rating_nor_loss(fight):
    before = fight("ana> /character show").text
    seen = set()
    for dice in ("5", "90"):
        blind = fight(f"! next {dice}\nana> /sanity roll loss:0/13 secret:blind")
        assert not blind.public + blind.edits
        assert not [m.buttons for m in blind.messages if m.seen_by == "ana" and m.buttons]
        seen.add(blind.only("ana"))
    assert len(seen) == 1
    assert "SAN 60 → 47" in blind.dm("st")
    assert fight("ana> /character show").text == before
    assert "47" not in fight("ana> /history")
    assert mind_shown(fight, "st") == "Mind SAN 47, Breaking Point 35"
    assert "Only a Storyteller" in fight.refused("ana> /sanity reveal who:Mara")
    assert "SAN 60 → 47, Breaking Point 35" in fight("st> /sanity reveal who:Mara").public
    assert mind_shown(fight) == "Mind SAN 47, Breaking Point 35"
    assert "Temporary insanity" in fight("ana> /character show")
    fight("! next 2\nst@dm> [Project onto Anna]")
    assert mind_shown(fight) == "Mind SAN 49, Breaking Point 48"


@pytest.mark.parametrize("private", ["off", "on"])
def test_what_follows_a_blind_roll_looks_the_same_whatever_was_lost(fight, private):
    fight(f"st> /rules set rule:private-sheets value:{private}")
    looks = []
    for blind, night in [("5", "3"), ("90", "3 3")]:
        fight(f"! next {blind}\nst> /sanity roll loss:0/13 who:Mara secret:blind")
        steps = [
            "ana> /roll pool:1d1+SAN+BP",
            "! next 20\nana> /roll pool:SAN -10 secret:me",
            "ana> /odds pool:SAN",
            "! next 90\nana> /sanity roll loss:0/2",
            "! next 1\n" + "ana> [Project]\n" * (private == "on") + "ana> [Project onto Anna]",
            f"! next {night}\nana> /willpower sleep",
            "ana> /character show",
            "ana> [My status]",
        ]
        played = [fight(step) for step in steps]
        looks.append([re.sub(r"#\d+", "", p.public + p.edits + p.only("ana")) for p in played])
        fight("st> /character set who:Mara traits:SAN 60, BP 48, WP 12, Bond: Anna 12")
    assert looks[0] == looks[1]
    assert mind(fight) == (60, 48)


def test_the_true_rating_judges_later_rolls(agents):
    agents("! next 90\nana> /sanity roll loss:0/9 secret:blind")
    failed = agents("! next 56\nana> /sanity roll loss:0/1").public
    assert "rolled 56 against 60%, but the true rating is lower" in failed
    assert "SAN 60 → 59" in failed
    broken = agents("! next 90\nana> /sanity roll loss:0/2").public
    assert "SAN 50 → 48" in broken
    assert "gains a disorder" in broken
    assert mind_shown(agents) == "Mind SAN 48, Breaking Point 36"


def test_unnatural_caps_sanity(agents):
    agents("ben> /character create name:Voss traits:POW 18, Unnatural 20%")
    assert [agents.rating("Voss", name) for name in ("SAN", "Breaking Point")] == [79, 61]
    assert agents("ben> /character set traits:Unnatural 30%").change("Voss", "SAN") == (79, 69)
    assert agents("ben> /character set traits:SAN 95").rating("Voss", "SAN") == 69
    agents("ben> /character set traits:Unnatural 0")
    assert [agents.rating("Voss", name) for name in ("SAN", "Breaking Point")] == [69, 61]


def test_a_table_says_where_sanity_starts_and_what_breaks_it(agents):
    agents.rules("""
        [[rule]]
        name = "Harsh lives"
        set.SAN = "POW * 4"
        set."Breaking Point" = "SAN - 3"
        set."Goes insane" = "amount >= POW / 4"
    """)
    assert "Temporary insanity" in agents("! next 90\nana> /sanity roll loss:0/3").effects("Mara")
    assert mind(agents) == (45, 42)


def test_a_call_for_a_loss_keeps_the_loss_from_the_players(agents):
    for pool, sanity in [("1/1d6", 59), ("SAN 1/1d6", 58)]:
        assert "1d6" not in agents(f"st> /call pool:{pool}").public
        agents("! next 5\nana> [Roll]")
        assert agents.rating("Mara", "SAN") == sanity
    agents("st> /call pool:0/2 secret:blind\n! next 90\nana> [Roll]")
    assert mind_shown(agents) == "Mind SAN 58, Breaking Point 48"
    assert agents.rating("Mara", "SAN") == 56
    assert agents("! next 6\nana> /roll pool:1d6/2").dice_total == 3
    assert "Did you mean violence" in agents.refused("ana> /sanity roll loss:0/1 violense")


@pytest.mark.rule("adaptation", "d100-hardened-by-violence", "d100-adapted-to-violence")
def test_three_losses_to_violence_in_a_row_adapt(agents):
    lose = "! next 90 {}\nana> /sanity roll loss:0/{} violence".format
    assert agents(lose("", 1)).change("Mara", "Violence incidents") == (0, 1)
    assert agents(lose("", 5)).change("Mara", "Violence incidents") == (1, 0)
    assert agents("! next 1\nana> [Project onto Anna]").rating("Mara", "Violence incidents") == 2
    agents(lose(4, 1))
    assert agents.rating("Mara", "CHA") == 6
    assert agents.bonds("Mara") == {"Anna": 7}
    assert agents.rating("Mara", "SAN") == 54
    assert agents("! next 99\nana> /sanity roll loss:0/9 violence").rating("Mara", "SAN") == 54
    assert agents("! next 90\nana> /sanity roll loss:0/1 unnatural").rating("Mara", "SAN") == 53


@pytest.mark.rule("d100-hardened-by-helplessness", "d100-adapted-to-helplessness")
def test_adapting_to_helplessness_costs_pow(agents):
    agents("ana> /character set traits:Helplessness incidents 2")
    agents("! next 90 3\nana> /sanity roll loss:0/1 helplessness")
    assert [agents.rating("Mara", name) for name in ("POW", "SAN")] == [9, 59]
    assert "100.0% to succeed" in agents("ana> /odds pool:0/1 helplessness")


@pytest.mark.rule("d100-acute-episode")
def test_a_disorder_is_named_and_has_episodes(agents):
    agents("ana> /character set traits:SAN 49, BP 48\n! next 90\nana> /sanity roll loss:0/1")
    assert "Disorders: paranoia" in agents("ana> [Name the disorder]\nana> [Paranoia]")
    assert "overwhelmed" not in agents("! next 90\nana> /sanity roll loss:0/2 secret:blind")
    assert "overwhelmed" in agents("! next 90\nana> /sanity roll loss:0/2").effects("Mara")
    agents("! next 1 10\nana> /sanity repress bond:Anna")
    assert "overwhelmed" not in agents.effects("Mara")


def test_a_private_sheet_shows_no_disorder_and_no_count(agents):
    agents("st> /rules set rule:private-sheets value:on\nana> /character set traits:SAN 50, BP 48")
    assert "incidents" not in agents("! next 90\nana> /sanity roll loss:0/1 violence").public
    broken = agents("! next 90\nana> /sanity roll loss:0/1")
    assert "disorder" not in f"{broken.public} {broken.buttons}"
    assert "Name it" in broken.only("ana")
