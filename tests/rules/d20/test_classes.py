"""Sheets as players type them, and what class levels bring."""

import pytest

from rules.model.effects import effects_on

SET = "ana> /character set traits:"
ATTACK = "ana> /attack target:Ogre"


@pytest.mark.parametrize(
    ("typed", "base_attack", "fort"),
    [
        ("Human paladin 5, Cha 14", 5, 6),
        ("5th-level elf wizard, Con 12", 2, 2),
        ("fighter 2/rogue 3", 4, 4),
        ("Barbarian 5, BAB 3, Fort +1", 3, 1),
    ],
)
def test_class_levels_give_what_the_sheet_leaves_out(table, typed, base_attack, fort):
    assert "custom" not in table(f"ana> /character create name:Ada traits:{typed}").text
    assert table.rating("Ada", "BAB") == base_attack
    assert table("! next 10\nana> /roll pool:Fort").total == 10 + fort
    table(f"{SET}BAB +=1, Fort +=1")
    assert (table.rating("Ada", "BAB"), table.rating("Ada", "Fort")) == (base_attack + 1, fort + 1)


def test_slots_are_read_as_players_write_them(table):
    def slots(played):
        return [played.gauge("Ada", f"{nth} level slots") for nth in ("Zero", "First", "Second")]

    made = table("ana> /character create name:Ada traits:HP 9, Cleric 3, Spells per day 2+1/1+1")
    assert (made.gauge("Ada", "HP"), made.gauge("Ada", "Channels")) == ((9, 9), (3, 3))
    assert slots(made) == [(0, 0), (3, 3), (2, 2)]
    assert slots(table(f"{SET}slots 4/2/1")) == [(4, 4), (2, 2), (1, 1)]
    table(f"{SET}1st-level slots: 5/5\nana> /cast spell:Light")
    assert (table.left("Ada", "Zero level slots"), table.left("Ada", "First level slots")) == (4, 5)
    assert "at which level" in table.refused(f"{SET}Spells per day 4/3/2/1/1")


def test_what_has_no_rule_is_kept_and_said(table):
    traits = "Dex 18, Spells: bless, mending, rapier, Feats: Weapon Finesse, Toughness"
    made = table(f"ana> /character create name:Ada traits:{traits}").text.replace("**", "")
    assert "Spells bless, mending\n" in made
    assert "Feats Weapon Finesse, Toughness\n" in made
    assert "No rule plays Toughness" in made
    assert "No rule plays mending" in made
    assert "rapier +4 1d6" in made


def test_spell_focus_and_concentration(fight):
    fight(f"{SET}Wizard 5, Int 18, Con 16, Feats: Spell Focus (evocation)")
    assert fight("ana> /cast spell:Fireball targets:Ogre").dc == 18
    assert fight("ana> /cast spell:Slow targets:Ogre").dc == 17
    assert fight("! next 10\nana> /roll pool:Concentration").total == 19


def test_a_rogue_adds_sneak_attack_unasked(fight):
    def damage(how, faces):
        return fight(f"! next 15 1 {faces}\n{ATTACK} {how}").hp_lost

    fight(f"{SET}Rogue 3")
    assert damage("", "") == damage("how:flat-footed weapon:shortbow modifier:5", "") == 1
    assert damage("how:flanking weapon:battleaxe", "2 2") == 5
    assert damage("how:flanking, sneak 1d6", "2") == 3
    fight("st> /scene effect who:Ogre name:stunned")
    assert damage("", "2 2") == 5


def test_lost_dexterity_moves_nobody_in_the_order(fight):
    fight("st> /scene add name:goblin initiative:19\nst> /scene effect who:Exemplar name:grappled")
    assert fight.initiative("Exemplar") == 20


def test_a_rage_leaves_nothing_for_the_next_fight_and_comes_back_with_sleep(fight):
    fight(f"{SET}Barbarian 1\nana> /power use name:Rage\nst> /scene end\nst> [Confirm]")
    assert not effects_on(fight.table(), fight.character("Exemplar"))
    fight("ana> /cast spell:Mage armor\nana> /health rest length:8 unit:hours")
    assert fight.left("Exemplar", "Rage left") == 4
    assert not effects_on(fight.table(), fight.character("Exemplar"))


@pytest.mark.rule("d20-swallowed")
def test_the_swallowed_are_hurt_each_round_until_they_escape(fight, hp):
    fight("""
        st> /character set who:Ogre traits:swallow whole (1d4 acid damage, AC 12, 5 hp)
        st> /scene next
        ! next 2 3
        st> /power use name:swallow whole target:Exemplar
        st> /scene next
    """)
    assert hp("Exemplar") == 18
    fight("st> /scene next\nst> /scene next")
    assert hp("Exemplar") == 15
    fight(f"! next 20\n{ATTACK} how:escape, free")
    assert not effects_on(fight.table(), fight.character("Exemplar"))


def test_the_panel_puts_the_likely_first(fight):
    fight("ana> /play\nana> <See or edit>\nana> <Class levels>\nana> {Cleric | 1}\nana> /play")
    assert "<Exemplar | Ogre>" in repr(fight("ana> <Cure light>"))
    assert "Tactics | The target and the ground" in repr(fight("ana> /play\nana> <Choose weapon>"))
    assert fight("! next 3\nana> {Ogre | = | flanking}").total == 12


def test_a_sheet_shows_no_figure_that_lacks_its_ability(fight):
    fight(f"{SET}Fighter 2, Negative levels 1")
    shown = fight("ana> /character show").text
    assert "BAB +2" in shown
    assert "CMD" not in shown
