"""A character's panel, and making a character from it."""

import pytest

MARA = "Str 3, Dex 2, Wits 2, Res 2, Com 2, Weaponry 2 (Knives), Stealth 1, knife"


def shown(played):
    """The panel, as a line drew it."""
    return next(message for message in played.messages if message.seen_by != "everyone")


def test_an_attribute_a_skill_and_toggles_make_one_roll(wod):
    wod(f"ana> /character create name:Mara traits:{MARA}")
    panel = wod("ana> /play")
    assert not panel.public
    assert panel.menus[1][:4] == ["Stealth 1", "Weaponry 2", "Weaponry 2 (Knives)", "No Skill"]
    assert "first" in wod.refused("ana> [Roll]")
    wod("ana> <Strength 3>\nana> <Weaponry 2 (K>\nana> [Willpower]\nana> [−1]\n! restart")
    rolled = wod("ana> [Roll]")
    assert (rolled.dice, rolled.gauge("Mara", "Willpower")) == (3 + 2 + 1 + 3 - 1, (3, 4))
    assert "Willpower 3/4" in rolled.only("ana")
    assert wod("ana> [Roll]").dice == 6
    assert wod("ana> <Wits + Composure>\nana> [Roll]").dice == 4
    wod("ana> <More>\nana> <Survival>")
    assert wod("ana> [Refresh]").menus[1][0] == "Survival"


@pytest.mark.parametrize(
    ("rules", "traits", "first", "modifier", "read", "figures", "pages", "last"),
    [
        (
            "d100",
            "Search 50, Science (Biology) 60",
            "Science (Biology) 60%",
            "+20",
            "percent",
            [80, 60],
            1,
            "Survival",
        ),
        (
            "d20",
            "Perception +7, Fort +3",
            "Perception +7",
            "+2",
            "total",
            [19, 17],
            2,
            "Use Magic Device",
        ),
    ],
)
def test_one_pick_rolls_with_rated_traits_first(
    play, rules, traits, first, modifier, read, figures, pages, last
):
    play(f"st> /table setup rules:{rules}\nana> /character create name:Mara traits:{traits}")
    rolls = play("ana> /play").menus[0]
    assert (rolls[0], rolls[-1]) == (first, "More…")
    play(f"ana> <{modifier}>")
    assert [getattr(play(f"! next 10\nana> <{first}>"), read) for _ in range(2)] == figures
    for _ in range(pages):
        play("ana> <More>")
    assert "Mara" in play(f"ana> <{last}>").public


@pytest.mark.rule("panel")
def test_a_power_is_one_pick_and_asks_for_a_target_only_if_it_needs_one(play):
    play(f"""
        st> /table setup rules:gritty
        ana> /character create name:Mara kind:vampire traits:{MARA}, Vigor 1, Dementation 1
        st> /scene start
        st> /scene add name:Thug
        st> /scene add name:Lurker hidden:True
        ana> [Join]
    """)
    panel = play("ana> /play")
    assert [menu[:2] for menu in panel.menus if "Vigor" in menu] == [["The Fear…", "Vigor"]]
    assert "Vigor" not in panel
    assert "Mara uses Vigor" in play("ana> <Vigor>").public
    assert "Mara ends Vigor" in play("ana> <End Vigor>").public
    assert play("ana> <The Fear>").menus == [["Thug", "Mara"]]
    assert "Thug" in play("ana> <Thug>").public


def test_feeding_shifting_healing_and_macros_are_there_when_they_apply(play):
    play("""
        st> /table setup rules:gritty
        ana> /character create name:Vey kind:vampire traits:Wits 3, Streetwise 2, Vitae 9
        ben> /character create name:Ash kind:werewolf traits:Sta 3
        cy> /character create name:Dan
        cy> /macro save name:sneak pool:4
    """)
    mortal = " ".join(play("cy> /play").options)
    assert not any(word in mortal for word in ("Feed", "Shift", "Vitae", "Essence"))
    assert play("cy> <sneak>").dice == 4
    assert "Heal with Vitae" not in play("ana> /play").options
    assert "finds a vessel" in play("ana> <Feed>\n! next 8 2 2 2 2 9\nana> <Wits + Str>").public
    assert play("ana> <Drink>\nana> <2>").change("Vey", "Vitae") == (9, 11)
    play("st> /health damage amount:1 type:lethal source:exact who:Vey\nana> [Refresh]")
    assert play("ana> <Heal with Vitae>").gauge("Vey", "Vitae")[0] == 10
    shifted = play("ben> /play\nben> <Shift with Essence>\nben> <Dalu>")
    assert "Ash shifts to Dalu" in shifted.public
    assert "Shift to Dalu" not in shifted.options
    assert "Ash" in play("ben> <Shift to Hishu>").public


def test_a_panel_is_checked_again_at_each_tap(wod):
    wod(f"ana> /character create name:Mara traits:{MARA}\nana> /macro save name:stab pool:4")
    assert "not your character" in wod.refused("ben> /play who:Mara")
    wod("ana> /play\nana> /macro delete name:stab")
    assert "no longer on offer" in wod.refused("ana> <stab>")
    wod("st> /character give who:Mara\nst> /character rename who:Mara name:Traitor")
    for tap in ("<Strength>", "[Roll]", "[Willpower]", "<Spend 1>"):
        refusal = wod.refused(f"ana> {tap}")
        assert "no longer yours" in refusal
        assert "Traitor" not in refusal


def test_a_secret_effect_shows_in_no_rating(wod):
    wod(f"ana> /character create name:Mara traits:{MARA}")
    before = shown(wod("ana> /play"))
    wod("st> /scene effect name:Curse who:Mara modifier:-1 Strength, -1 Stealth secret:True")
    after = shown(wod("ana> /play"))
    assert (after.plain, after.menus) == (before.plain, before.menus)


def test_a_newcomer_makes_a_vampire_from_forms(wod):
    wod("ana> /play\nana> [Make a character]\nana> {Mara | vampire}")
    wod("ana> <Attributes>\nana> {Wits, Resolve | Strength}\nana> <Skills>\nana> {Drive | Brawl}")
    wod("ana> <Skills>\nana> {Stealth | = | Brawl}\nana> <Take up>\nana> <knife>")
    traits = wod.character("Mara").traits
    assert [traits.get(name, 0) for name in ("Strength", "Brawl", "Drive", "Stealth")] == [
        3,
        3,
        0,
        1,
    ]
    wod("ana> <Skills>")
    assert "both 1 and 2" in wod.refused("ana> {Occult | Occult}")
    assert "Daeva" in wod("ana> <Clan>\nana> {Daeva}").public
    assert "Hope" in wod("ana> <Virtue>\nana> {Hope | Envy}").public
    for specialty in ("Claws", "Kicks"):
        wod(f"ana> <A specialty>\nana> {{Brawl | {specialty}}}")
    assert wod.character("Mara").specialties["Brawl"] == ["Claws", "Kicks"]
    assert "Roll" in shown(wod("ana> [Done]")).buttons


def test_the_sheet_moves_down_below_each_change(wod):
    wod("ana> /play\nana> [Make a character]\nana> {Mara}\nana> <Take up>")
    taken = wod("ana> <knife>")
    assert [(m.seen_by, m.edit) for m in taken.messages] == [("everyone", False), ("ana", False)]
    posted = wod.practice.env.backend.messages[wod.practice.server.channel("table").id].values()
    assert sum(message.is_ephemeral for message in posted) == 1


def test_every_tactic_can_be_ticked(play):
    play("""
        st> /table setup rules:d20
        ana> /character create name:Brann traits:BAB 4, Str 16, HP 20, longsword
        st> /character create name:Brute npc:True traits:HP 50, AC 10
        st> /roll pool:Fort who:Brute
        ana> /play
        ana> <Choose weapon>
        ! next 15 3
    """)
    struck = play(
        "ana> {Brute | = | charge, power attack | higher ground | nonlethal}"
    ).public.lower()
    assert all(word in struck for word in ("charge", "power attack", "higher ground", "nonlethal"))


def test_a_caster_ticks_their_spells_and_slots(play):
    play("st> /table setup rules:d20\nana> /character create name:Ezra traits:Caster level 3")
    play("ana> /play\nana> <See or edit>\nana> <Spells known>\nana> <Blur | More>")
    second = play.log[-1].options[1]
    play(f"ana> <Blur | {second}>\nana> <Spell slots>\nana> {{3 | 2}}\nana> <Spell slots>")
    assert play("ana> {2}").gauge("Ezra", "First level slots") == (2, 2)
    powers = [label.removesuffix("…") for label in play("ana> [Done]").menus[1]]
    assert {"Blur", second} <= set(powers)
    assert "Acid arrow" not in powers
    play("ana> <See or edit>\nana> <Spells known>\nana> <>")
    assert "Spells" not in play.character("Ezra").notes


def test_an_agent_takes_a_bond(play):
    play("st> /table setup rules:d100\nana> /play\nana> [Make a character]\nana> {Olsen}")
    play("ana> <A Bond>")
    assert "brackets" in play.refused("ana> {Jo) 3, STR 18, Bond (Tom}")
    assert play("ana> [Edit and try]\nana> {Sister Jo}").bonds("Olsen") == {"Sister Jo": 10}


def test_a_newcomer_waits_for_approval_at_a_locked_table(wod):
    wod("st> /table lock\nana> /play\nana> [Make a character]")
    assert "approve" in wod("ana> {=}").public
    assert "ana joins the table" in wod("st> [Approve]").public


def test_a_d20_sheet_takes_totals_and_penalties(play):
    play("st> /table setup rules:d20\nana> /play\nana> [Make a character]\nana> {Brann}")
    play("ana> <Body>\nana> {16}\nana> <Defense>\nana> {28 | 17 | 6 | -1}")
    play("ana> <Defense>\nana> {30 | = | +7 | -2}")
    assert [play.rating("Brann", n) for n in ("Strength", "HP", "AC", "Fort", "Ref")] == [
        16,
        30,
        17,
        7,
        -2,
    ]
    assert play("ana> <Defense>\nana> {24}").gauge("Brann", "HP") == (24, 24)
    play("ana> <Defense>")
    assert "many" in play.refused("ana> {many}")


def test_a_spell_takes_several_targets_and_a_slot(play):
    play("""
        st> /table setup rules:d20
        ana> /character create name:Oda traits:Cleric 1, First level slots 2
        ben> /character create name:Brann
        cy> /character create name:Kit, the Bold
    """)
    play("ana> /play\nana> <Bless>")
    assert "alone" in play.refused("ana> <Brann | Kit>")
    assert "Oda casts Bless on Brann" in play("ana> <Brann | Oda>").public
    assert play("ana> <Spend a point>\nana> <First>").gauge("Oda", "First level slots") == (0, 2)


def test_a_gift_is_learned_from_a_menu_and_then_used_with_options(wod):
    wod("ana> /character create name:Ash kind:werewolf\nana> /play\nana> <See or edit>")
    assert "Anybeast" in wod("ana> <Add from Gifts>\nana> <Anybeast>").public
    wod("ana> <Add from Merits>")
    while "Resources 1" not in wod.log[-1].options:
        wod("ana> <More>")
    assert wod("ana> <Resources 1>\nana> <Add from Merits>").options[0] == "Resources 2"
    assert any(label.startswith("Anybeast") for label in wod("ana> /play").options)
    assert "among the crows" in wod(
        "ana> <With options>\nana> {Anybeast | = | = | = | among the crows}"
    )


def test_a_power_asks_for_its_amount_once(wod):
    wod("ana> /character create name:Mara kind:werewolf traits:Rituals 1")
    assert "Harmony, until the rolls add up to the amount" in wod("ana> /power list")
    assert not wod("ana> /play\nana> <Rite of Dedication>").public
    assert "That makes 1 of 10" in wod("! next 8 2 2 2 2 2 2\nana> <10>").public
    assert "That makes 2 of 10" in wod("! next 8 2 2 2 2 2 2\nana> <Rite of Dedication>").public


def test_prices_are_worked_out_and_a_form_asks_for_a_target_with_an_amount(play):
    play("st> /table setup rules:d20")
    spells = "Spells: fireball, acid arrow"
    play(f"ana> /character create name:Ivy traits:HP 30, Wizard 5, Int 16, Dex 14, {spells}")
    listed = play("ana> /power list")
    assert "Level 3 · each target rolls Ref against DC 16" in listed
    assert "Ranged touch (4) against their Touch defense" in listed
    play.rules('[[rule]]\nname="Sap"\nchoose="1 to 40"\ndo = "target takes (chosen) Dexterity"')
    assert "whole number" in play("ana> /play\nana> <Sap>\nana> {Ivy | two}")
    play("ana> <Sap>\nana> {Ivy | 2}")
    assert play.rating("Ivy", "Dexterity") == 12
