import pytest
from msgspec.structs import replace

from rules.d100.checks.check import Roll
from rules.d100.checks.last_roll import LastRoll
from rules.d100.willpower.pushing import lowered, price, why_cannot_push


def wp(play):
    return play.character("Mara").pools.get("WP", 12)


def last_roll(play):
    """Mara's face, the number that Willpower has made of it, and its verdict."""
    roll = play.stored(LastRoll, "Mara").roll
    return roll.face, roll.number, roll.verdict


def test_the_price_of_every_face_at_every_goal(agents):
    table, mara = agents.table(), agents.character("Mara")
    for goal in (1, 2, 3, 4, 5, 38, 50, 99):
        for face in range(1, 101):
            roll = Roll(face, goal)
            points = next(points for points in range(21) if face - 5 * points <= goal)
            may_be_bought = str(roll) == "Failure" and points <= 12
            assert (not why_cannot_push(table, mara, roll)) == may_be_bought
            if points:
                assert price(table, mara, roll) == points
                assert str(replace(roll, lowered=lowered(table, mara, roll))) == "Success"


@pytest.mark.rule("willpower-percent")
def test_a_miss_by_five_costs_one_and_by_six_two(agents):
    assert agents("! next 54\nana> /roll pool:49").buttons == ["Spend 1 WP"]
    bought = agents("! next 56\nana> /roll pool:Search")
    assert bought.buttons == ["Spend 2 WP"]
    assert "leave WP 10/12" in bought
    bought = agents("! restart\nana> [Spend 2 WP]")
    assert last_roll(bought) == (56, 46, "success")
    assert wp(agents) == 10
    assert "only once" in agents.refused("ana> /willpower push")
    doubles = agents("! next 49\nana> /roll pool:45\nana> /willpower push")
    assert last_roll(doubles) == (49, 44, "success")


def test_a_roll_that_cannot_be_bought_shows_no_button_and_push_says_why(agents):
    assert "not rolled" in agents.refused("ana> /willpower push")
    for face, pool, reason in [
        (61, "SAN", "a SAN roll"),
        (61, "POW", "a POW test"),
        (51, "Luck", "a Luck roll"),
        (2, "1d6", "such as damage"),
        (12, "Search", "never makes a critical"),
        (55, "Search", "fumble"),
        (98, "Occult", "would take 18 WP"),
        (51, "Search secret:blind", "blind"),
        (49, "Search secret:blind", "blind"),
    ]:
        assert not set(agents(f"! next {face}\nana> /roll pool:{pool}").buttons) - {"Reveal"}
        assert reason in agents.refused("ana> /willpower push")


@pytest.mark.setting("willpower-percent.fumbles")
def test_a_table_may_allow_fumbles(agents):
    agents("st> /rules set rule:willpower-percent value:fumbles on")
    assert "Spend 1 WP" in str(agents("! next 55\nana> /roll pool:Search").buttons)
    assert last_roll(agents("ana> [Spend 1 WP]")) == (55, 50, "success")


def test_wrong_and_stale_clicks_spend_nothing(agents):
    agents("! next 56\nana> /roll pool:Search")
    assert "not yours" in agents.refused("ben> [Spend 2 WP]")
    agents("! next 10\nana> /roll pool:Search")
    assert "rolled again" in agents.refused("ana> [Spend 2 WP]")
    agents("! next 51\nana> /roll pool:Search\nana> /willpower push")
    assert "already been used" in agents.refused("ana> [Spend 1 WP]")
    assert wp(agents) == 11


def test_an_sts_secret_roll_does_not_retire_the_players_button(agents):
    agents("! next 56 10\nana> /roll pool:Search\nst> /roll pool:Alertness who:Mara secret:me")
    assert "Success" in agents("ana> [Spend 2 WP]").public


def test_a_hidden_roll_is_bought_as_hidden(agents):
    bought = agents("! next 56\nana> /roll pool:Search secret:st\nana> /willpower push")
    assert not bought.public
    assert "56 → 46" in bought.dm("st")


def test_a_dangerous_spend_is_warned_of_first(agents):
    assert "Warning: that is a breakdown" in agents("! next 98\nana> /roll pool:Search")
    assert "Warning" not in agents("! next 56\nana> /roll pool:Search")
    asked = agents("ana> /willpower spend amount:10\nana> [Spend 2 WP]")
    assert "Warning: that is collapse" in asked.only("ana")
    assert wp(agents) == 2
    assert "suffers collapse" in agents("ana> [Spend 2 WP]").public
    assert wp(agents) == 0


def test_asking_for_willpower_beforehand_spends_only_what_is_safe(agents):
    assert last_roll(agents("! next 56\nana> /roll pool:Search wp")) == (56, 46, "success")
    assert last_roll(agents("! next 6\nana> /roll pool:Search willpower:True")) == (6, 6, "success")
    assert agents("! next 90\nana> /roll pool:Search wp").buttons == ["Spend 8 WP"]
    assert wp(agents) == 10


def test_the_lowered_number_counts_in_an_opposed_test(agents):
    contest = "ana> /action contest pool:Search their_pool:60\nana> [Spend"
    assert "The opposition wins" in agents(f"! next 56 47\n{contest}]").public
    assert "Mara wins" in agents(f"! next 56 45\n{contest}]").public


def test_both_sides_of_a_contest_may_buy(agents):
    agents("""
        ben> /character create name:Olsen traits:Search 50
        ! next 54 52
        st> /action contest pool:Search who:Mara against:Olsen
    """)
    assert "Mara wins" in agents("ana> [Spend 1 WP (Mara)]").public
    assert "Mara wins" in agents("ben> [Spend 1 WP (Olsen)]").public


def test_a_called_roll_can_be_bought(agents):
    agents("st> /call pool:Search\n! next 56\nana> [Roll]")
    assert "Success" in agents("ana> [Spend 2 WP]").public


def test_a_private_sheet_keeps_the_price_private(agents):
    agents("st> /rules set rule:private-sheets value:on")
    rolled = agents("! next 56\nana> /roll pool:Search")
    assert rolled.buttons == ["Spend WP"]
    assert "WP" not in rolled.public
    assert "2 WP would make it 46" in rolled.only("ana")


@pytest.mark.rule("willpower-limits", "d100-breakdown")
def test_breakdown_and_collapse_reach_every_roll(fight):
    assert "breakdown" not in fight("ana> /willpower spend amount:9 reason:the cold")
    spent = fight("ana> /willpower spend reason:interrogation")
    assert "interrogation" in spent.public
    assert "breakdown" in spent.edits
    for command in ("roll pool:Search", "attack target:Thug", "sanity roll loss:0/0"):
        assert fight(f"! next 98\nana> /{command}").terms["breakdown"] == -20
    assert "collapse" in fight("st> /willpower spend amount:2 who:Mara").public
    assert fight("! next 1\nana> /roll pool:Search").verdict == "failure"
    assert "collapsed" in fight.refused("ana> /attack target:Thug")
    assert "composed again" in fight("ana> /willpower regain amount:3")


@pytest.mark.rule("willpower-limits", "d100-exhausted")
@pytest.mark.setting("willpower-limits.exhaustion")
def test_exhaustion_lasts_until_a_full_nights_sleep(agents):
    assert agents("! next 4\nana> /willpower sleep night:exhausting").gauge("Mara", "WP") == (8, 12)
    assert agents("! next 3\nana> /willpower sleep night:exhausting").gauge("Mara", "WP") == (5, 12)
    assert agents("ana> /willpower sleep night:sleepless").change("Mara", "WP") == (5, 5)
    assert agents("ana> /roll pool:Search").terms == {"Search": 50, "exhausted": -20}
    agents("st> /rules set rule:willpower-limits value:exhaustion 10")
    assert agents("ana> /roll pool:Search").terms == {"Search": 50, "exhausted": -10}
    assert agents("! next 6\nana> /willpower sleep").gauge("Mara", "WP") == (11, 12)
    assert agents("ana> /roll pool:Search").percent == 50
    assert agents("! next 6\nst> /willpower sleep who:everyone").gauge("Mara", "WP") == (12, 12)
    agents("st> /table lock")
    assert "Only a Storyteller" in agents.refused("ana> /willpower sleep")


def test_only_the_first_night_after_insanity_is_troubled(agents):
    agents("ana> /willpower spend amount:6\n! next 90\nana> /sanity roll loss:0/5")
    assert "sleepless night" in agents("! next 56\nana> /willpower sleep")
    assert wp(agents) == 6
    assert agents("! next 2\nana> /willpower sleep").gauge("Mara", "WP") == (8, 12)
    agents("! next 90\nana> /sanity roll loss:0/5")
    assert agents("! next 50 3\nana> /willpower sleep").gauge("Mara", "WP") == (11, 12)


def test_other_games_are_told_where_these_commands_live(play):
    play("ana> /character create name:Mara")
    for command in ("willpower push", "willpower sleep", "sanity roll loss:0/1", "parry"):
        assert "rules:d100" in play.refused(f"ana> /{command}")
    assert play("ana> /willpower spend").gauge("Mara", "Willpower") == (1, 2)
    assert play("ana> /willpower regain").gauge("Mara", "Willpower") == (2, 2)


def test_buttons_go_with_their_rule(agents):
    agents("! next 90\nana> /sanity roll loss:0/2\n! next 56\nana> /roll pool:Search")
    for rule, button in [("willpower-percent", "Spend 2"), ("bond-projection", "Project onto")]:
        agents(f"st> /rules set rule:{rule} value:off")
        assert rule in agents.refused(f"ana> [{button}]")
