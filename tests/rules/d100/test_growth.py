import pytest

NEW_SESSION = "st> /st clock next:session\n! next {}\nst> [Confirm]"


def marks(play, seat="ana"):
    shown = play(f"{seat}> /character show who:Mara").text
    return [line for line in shown.splitlines() if line.startswith("Marked")]


def home(play, dice, options):
    return play(f"! next {dice}\nst> /home who:Mara force:True pursuit:{options}")


@pytest.mark.rule("skill-improvement")
def test_a_failed_skill_improves_with_the_session(agents):
    agents("ana> /character set traits:Unnatural 10, Art (Oils) 98")
    for face, pool in [(71, "Search"), (72, "Search"), (71, "Unnatural"), (90, "STR"), (99, "Art")]:
        agents(f"! next {face}\nana> /roll pool:{pool}")
    agents("! next 21\nana> /roll pool:Swim wp\n! next 90\nana> /roll pool:Dodge secret:blind")
    assert marks(agents) == ["Marked to improve Art (Oils), Search"]
    assert marks(agents, "st")[1] == "Marked in secret Dodge"
    assert agents(NEW_SESSION.format("4 2 3")).change("Mara", "Search") == (50, 53)
    assert [agents.rating("Mara", name) for name in ("Art (Oils)", "Dodge", "Swim")] == [99, 32, 20]
    assert not marks(agents, "st")


def test_a_table_improves_on_success_instead(agents):
    agents.rules("""
        [[rule]]
        name = "Experience checks"
        set."Marks a skill" = "outcome is success"
        set.Improvement = "if(1d100 > score, 1d10, 0)"
    """)
    agents("! next 52\nana> /roll pool:Search wp\n! next 90\nana> /roll pool:Swim")
    assert agents(NEW_SESSION.format("51 7")).change("Mara", "Search") == (50, 57)
    assert agents.rating("Mara", "Swim") == 20


@pytest.mark.rule("home-scenes", "d100-responsibilities")
def test_one_pursuit_a_session_and_a_bond_is_asked_for(agents):
    agents("ana> /character set traits:SAN 50")
    assert agents("! next 11 6\nana> /home pursuit:responsibilities").buttons == ["Anna", "Joe"]
    assert agents.rating("Mara", "SAN") == 51
    assert "not yours" in agents.refused("ben> [Joe]")
    assert agents("ana> [Joe]").bonds("Mara") == {"Anna": 12, "Joe": 9}
    assert "this session" in agents.refused("ana> /home pursuit:Therapy")
    assert home(agents, "20 6", "Responsibilities bond:joe").bonds("Mara")["Joe"] == 10
    assert home(agents, "99 4", "Responsibilities bond:anna").bonds("Mara")["Anna"] == 8
    assert "not used with this command" in agents.refused("ana> /power use name:Therapy")
    assert "Training" in agents("ana> ?/home pursuit:t").choices


@pytest.mark.rule("d100-back-to-nature", "d100-therapy")
@pytest.mark.rule("d100-guarded-therapy", "d100-personal-motivation")
def test_sanity_comes_back_to_five_times_pow_at_most(agents):
    agents("ana> /character set traits:SAN 50")
    for pursuit, dice, sanity in [
        ("Back to nature", "20 3", 53),
        ("Guarded therapy", "11", 57),
        ("Personal motivation", "99", 56),
        ("Therapy", "20 6", 60),
    ]:
        home(agents, dice, f"{pursuit} bond:Anna")
        assert agents.rating("Mara", "SAN") == sanity
    assert agents.bonds("Mara") == {"Anna": 8, "Joe": 3, "Therapist": 5}


@pytest.mark.rule("d100-training", "d100-new-bond")
def test_training_and_a_new_bond(agents):
    assert "about" in agents.refused("ana> /home pursuit:Training")
    assert home(agents, "50 1", "New Bond about:Ines bond:Anna").bonds("Mara").get("Ines") == 5
    played = home(agents, "51 1 2 3", "Training about:search bond:Anna")
    assert played.change("Mara", "Search") == (50, 56)
    assert home(agents, "61", "Training about:str bond:Anna").change("Mara", "STR") == (12, 13)
    assert "nothing new" in home(agents, "61", "Training about:str bond:Anna")
    assert "No training" in agents.refused("ana> /home pursuit:Training about:Unnatural")
    assert not marks(agents)


@pytest.mark.rule("d100-stay-on-the-case", "d100-long-nights-table", "d100-study-the-unnatural")
def test_pursuits_that_feed_an_obsession(agents):
    assert home(agents, "4", "Study the unnatural bond:Joe").bonds("Mara") == {"Anna": 12}
    assert "a clue" in home(agents, "1 5", "Stay on the case")
    assert agents.rating("Mara", "SAN") == 58
