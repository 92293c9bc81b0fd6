"""A table changes the book's procedures by their figures."""


def test_the_figures_of_willpower_and_bonds(agents):
    agents.rules("""
        [[rule]]
        name = "Iron wills"
        set."Percent per WP" = 10
        set."Can buy" = "not roll is SAN"
        set."Breaks down" = "WP <= 8"
        set."WP from sleep" = "1d10"
        set."Leaning cost" = 3
        set."Bond damage" = 1
    """)
    assert "59.0% for 1 WP" in agents("ana> /odds pool:Search")
    assert agents("! next 71\nana> /roll pool:POW wp").gauge("Mara", "WP") == (10, 12)
    projected = agents("! next 90\nana> /sanity roll loss:0/4\nana> [Project onto Anna]")
    assert (projected.gauge("Mara", "WP"), projected.bonds("Mara")["Anna"]) == ((7, 12), 11)
    assert projected.rating("Mara", "SAN") == 59
    assert "breakdown" in projected
    agents("ana> /willpower spend amount:6")
    assert agents("! next 9\nana> /willpower sleep").gauge("Mara", "WP") == (10, 12)


def test_the_figures_of_a_fight(fight):
    fight.rules("""
        [[rule]]
        name = "Pulp"
        set."Critical damage" = "amount + weapon.maximum"
        set."Damage bonus" = "1d4"
        set."Can dodge" = 1
        set."Initiative roll" = "1d10"
        set.Dies = "HP <= 0 and is npc"
        set.Soak = "min(amount - 1, armor)"
    """)
    assert fight("! next 3\nst> /scene add name:Goon traits:Armor 20").initiative("Goon") == 13
    assert fight("! next 10 2\nana> /attack target:Goon weapon:pistol\nst> [No]").hp_lost == 1
    assert fight("! next 11 2 3\nana> /attack target:Thug weapon:sword\nst> [No]").hp_lost == 13
    assert fight("st> /health damage amount:12 who:Mara").health("Mara") == "unconscious"
    assert fight.left("Mara", "HP") == 0


def test_a_rule_can_cancel_a_faint_or_a_death(agents):
    agents.rules("""
        [[rule]]
        name = "Not yet"
        on = ["becomes unconscious", "becomes dead"]
        limit = "twice a scene"
        do = "cancel"
    """)
    assert agents("ana> /health damage amount:10").health("Mara") == "badly hurt"
    assert agents.left("Mara", "HP") == 2
    assert agents("ana> /health damage amount:5").health("Mara") == "unconscious"
    assert agents.left("Mara", "HP") == 1


def test_a_hit_knows_the_armor_that_it_meets(fight):
    fight("st> /character set who:Thug traits:Armor 5")
    fight.rules("""
        [[rule]]
        name = "Dents"
        on = "hits"
        do = "tell ST {armor} of {target.Armor}, past {weapon.piercing}."
    """)
    hit = fight("! next 10 4\nana> /attack target:Thug weapon:carbine")
    assert "2 of 5, past 3." in hit.dm("st")


def test_an_effect_with_a_penalty_of_its_own_is_not_the_condition_too(fight):
    fight("st> /scene effect who:Mara name:Exhausted modifier:-10")
    assert fight("ana> /roll pool:Search").percent == 40


def test_the_events_of_mind_and_body(agents):
    events = ["spends WP", "becomes disordered", "recovers from temporary insanity", "sleeps"]
    events += ["becomes broken-down", "becomes unconscious", "recovers from unconscious"]
    rule = '[[rule]]\nname = "Rule {0}"\nafter = "{1}"\ndo = "say Seen {1}."\n'
    agents.rules("".join(rule.format(*pair) for pair in zip("abcdefg", events, strict=True)))
    for script, fired in [
        ("! next 90\nana> /sanity roll loss:0/12", events[1:2]),
        ("! next 1 5\nana> [Repress through Anna]", [events[0], events[2]]),
        ("! next 5 1\nana> /willpower sleep", events[3:4]),
        ("ana> /willpower spend amount:10", [events[0], events[4]]),
        ("! next 5\nana> /health damage amount:10", events[5:6]),
        ("ana> /health heal amount:1", events[6:]),
    ]:
        played = agents(script)
        assert [event for event in events if f"Seen {event}." in played.public] == fired
