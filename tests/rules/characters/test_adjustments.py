import pytest


@pytest.mark.parametrize(
    ("rules", "sheet", "edits"),
    [
        (
            "wod",
            "Str 3, Dex 3",
            {
                "Health +1": ("Health", 6, 7),
                "Speed +1": ("Speed", 11, 12),
                "Speed −2, Brawl 2": ("Speed", 12, 10),
                "Brawl + 1, Brawl +1": ("Brawl", 2, 4),
                "Initiative +1": ("Initiative", 4, 5),
                "Wits 2, Initiative +7": ("Initiative", 5, 7),
            },
        ),
        (
            "d100",
            "POW 12, Science (Biology) 40%",
            {
                "SAN +1": ("SAN", 60, 61),
                "san-3": ("SAN", 61, 58),
                "Breaking Point -1, Search 50": ("Breaking Point", 48, 47),
                "Science (Biology) +2%": ("Science (Biology)", 40, 42),
            },
        ),
        (
            "d20",
            "Dex 14, Con 16, HP 20",
            {
                "AC +1": ("AC", 12, 13),
                "Armor Class -2, Will +4": ("AC", 13, 11),
                # These two are not on the sheet yet, and start from AC and from Constitution.
                "touch +1": ("Touch AC", 0, 12),
                "Fort +=1": ("Fort", 0, 4),
                "HP -3, Level 2": ("HP", 20, 17),
            },
        ),
    ],
)
def test_a_signed_number_adjusts(play, rules, sheet, edits):
    play(f"st> /table setup rules:{rules}\nana> /character create name:Mara traits:{sheet}")
    for typed, (trait, before, after) in edits.items():
        assert play(f"ana> /character set traits:{typed}").change("Mara", trait) == (before, after)


def test_a_signed_bonus_is_set_and_hit_points_keep_their_maximum(play):
    play("st> /table setup rules:d20\nana> /character create name:Mara traits:Fort +4, HP 20")
    assert "To adjust it: Fort +=6" in play("ana> /character set traits:Fort +6")
    assert play("ana> /character set traits:HP -3").gauge("Mara", "HP") == (17, 20)


@pytest.fixture
def agent(play):
    play("st> /table setup rules:d100")
    play("ana> /character create name:Voss traits:POW 12, Search 50%, Bond: Ellen 9, Art (Ink) 5")
    return play


def test_a_signed_number_adjusts_a_bond(agent):
    assert agent("ana> /character set traits:Bond Ellen +1").bonds("Voss") == {"Ellen": 10}
    assert agent("ana> /character set traits:Bond: ell -2").bonds("Voss") == {"Ellen": 8}


def test_dice_are_rolled_and_shown(agent):
    rolled = agent("! next 3\nana> /character set traits:Search +1d4")
    assert rolled.change("Voss", "Search") == (50, 53)
    assert "1d4 (3) = 3" in rolled
    agent("! next 4 1 2\nana> /character set traits:SAN + d6 Firearms +2D4+1")
    assert [agent.rating("Voss", name) for name in ("SAN", "Firearms")] == [64, 24]
    assert agent.rating("Voss", "Breaking Point") == 48
    agent("! next 2\nana> /character set traits:Bond Ellen -1d4")
    agent("! next 4\nana> /character set traits:Art (Ink) +1d4")
    assert (agent.bonds("Voss"), agent.rating("Voss", "Art (Ink)")) == ({"Ellen": 7}, 9)
    assert "Melee Weapons" not in agent("ana> /character show")


def test_a_roll_stops_at_the_bounds_where_a_typed_number_is_refused(agent):
    assert "not 110" in agent.refused("ana> /character set traits:SAN +50")
    played = agent("! next 90\nana> /character set traits:SAN -1d100")
    assert played.change("Voss", "SAN") == (60, 0)


def test_a_mistyped_name_makes_no_weapon_and_no_bond(agent):
    assert "Did you mean Search?" in agent.refused("ana> /character set traits:Serch +1d4")
    assert "Ellen" in agent.refused("ana> /character set traits:Bond Tom +1")


def test_dice_that_belong_to_a_weapon_or_a_note_are_not_rolled(play):
    play("st> /table setup rules:d20\nana> /character create name:Mara traits:HP 9")
    edit = play("ana> /character set traits:Sneak attack +2d6, axe +1 1d6+2")
    assert edit.character("Mara").notes["Sneak attack"] == "2d6"
    assert "axe +1 1d6+2" in edit
