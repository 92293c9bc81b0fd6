import pytest

from rules.d20.crits.cards import Discards

ATTACK = "ana> /attack target:Ogre"
CRIT = "ana> /crit hit damage:1d8 multiplier:2 type:slashing target:Ogre"
EXAMPLE = (
    "1,slashing,Heavy,Double damage and 1d4 bleed.",
    "2,slashing,Wide,Normal damage and 1d8 bleed.",
)


@pytest.mark.rule("crit-dice")
def test_the_battleaxe_by_dice(fight):
    fight("ana> /crit style style:dice")
    dealt = [fight(f"! next 20 15 {face}\n{ATTACK}").damage for face in range(1, 9)]
    assert dealt == [{"slashing": amount} for amount in (10, 12, 14, 16, 18, 20, 22, 24)]
    by_hand = fight("! next 5 2 3\nana> /crit hit damage:1d8+3 multiplier:3 extra:2d6")
    assert by_hand.sums == [26]


def test_with_both_styles_off_the_book_multiplies(fight):
    fight("st> /rules set rule:crit-dice value:off\nst> /rules set rule:crit-deck value:off")
    assert fight("! next 1 2 3\nana> /crit hit damage:1d8+3 multiplier:3").sums == [15]
    assert "is off" in fight.refused("ana> /crit style style:deck")


@pytest.mark.rule("crit-deck")
def test_the_battleaxe_by_the_deck(fight, import_deck, hp):
    import_deck(*EXAMPLE)
    drawn = fight(f"ana> /crit style style:deck\n! next 20 15 1 2\n{ATTACK}")
    assert drawn.buttons[:2] == ["Heavy: 16 damage, bleed 1d4", "Wide: 8 damage, bleed 1d8"]
    assert "not yours" in fight.refused("ben> [Heavy]")
    assert list(fight("! restart\nana> [Heavy]").effects("Ogre")) == ["bleed 1d4"]
    assert hp("Ogre") == 184
    fight(f"! next 20 15 1 2\n{ATTACK}")
    assert list(fight("ana> [Wide]").effects("Ogre")) == ["bleed 1d8"]
    fight("! next 7\nst> /scene next\nst> /scene next\n! next 2\nst> /scene next")
    assert hp("Ogre") == 184 - 8 - 7 - 2


@pytest.mark.setting("crit-deck.bleed-each-round")
def test_bleed_can_be_rolled_once(fight, import_deck, hp):
    import_deck(*EXAMPLE)
    fight(f"""
        st> /rules set rule:crit-deck value:bleed-each-round off
        ana> /crit style style:deck
        ! next 1 3
        {CRIT}
        st> /scene next
        st> /scene next
        st> /scene next
    """)
    assert hp("Ogre") == 200 - 16 - 3 - 3


@pytest.mark.rule("crit-choice")
def test_the_first_crit_asks_and_binds(fight):
    assert fight(CRIT).buttons == ["Dice", "Deck"]
    assert fight("! next 4\nst> [Dice]").damage == {"slashing": 12}
    assert fight(CRIT).buttons == ["Dice", "Deck"]
    fight("ana> [Dice]")
    assert fight(f"! next 4\n{CRIT}").damage == {"slashing": 12}
    assert "bound" in fight.refused("ana> /crit style style:deck")
    assert "Only a Storyteller" in fight.refused("ana> /crit release player:ana")
    fight("st> /crit release player:ana")
    assert "Crits by the deck" in fight("ana> /crit style style:deck")


def test_npcs_use_dice(fight):
    fight("st> /crit style style:deck\nana> /character set traits:HP 40")
    played = fight("! next 20 15 1 2\nst> /attack who:Ogre target:Exemplar")
    assert played.damage == {"bludgeoning": 26}
    assert "2d8" not in played.public


def test_a_save_is_against_the_confirming_roll(fight, import_deck):
    import_deck("1,slashing,Thump,Stunned for 1 round (Fort negates). The floor cracks.")
    fight("ana> /crit style style:deck")
    saved = fight(f"! next 1 15\n{CRIT} confirm:21")
    assert saved.roll == (21, 21, "success")
    assert "For the table to apply: The floor cracks." in saved
    assert not saved.effects("Ogre")
    assert "Fort against the confirming roll" in fight(CRIT)
    assert "stunned" in fight(f"! next 20 15 1 15\n{ATTACK}").effects("Ogre")
    passed = fight("st> /scene next")
    assert (passed.turn, passed.effects("Ogre")) == (("Exemplar", 2), {})


def test_effects_wait_with_their_blow_and_go_with_a_correction(fight, import_deck, hp):
    import_deck(*EXAMPLE, '3,slashing,Sinew,"1d6 bleed, 2 Str damage and -2 on attacks"')
    fight("ana> /crit style style:deck\nben> /character create name:Wren traits:HP 50")
    at_wren = CRIT.replace("Ogre", "Wren")
    assert "not yet applied" in fight(f"! next 1\n{at_wren}")
    assert not fight.effects("Wren")
    fight(f"ben> [Apply]\n! next 3\n{at_wren}")
    number = fight("ben> [Apply]").number
    assert "bleed 1d6" in fight.effects("Wren")
    assert "−2 attack" in fight("ben> /character show")
    assert fight.rating("Wren", "Strength") == 8
    fight(f"st> /fix number:{number} void:true")
    assert (list(fight.effects("Wren")), fight.rating("Wren", "Strength")) == (["bleed 1d4"], 10)
    assert hp("Wren") == 34


def test_rest_restores_an_ability(table, import_deck):
    import_deck("1,slashing,Sinew,3 Str damage")
    table(f"""
        ana> /character create name:Ogre traits:HP 50
        st> /crit style style:deck
        {CRIT.replace("ana>", "st>")}
        ana> /health rest length:1
    """)
    assert table.rating("Ogre", "Strength") == 9
    table("ana> /health rest length:8 unit:hours")
    assert (table.rating("Ogre", "Strength"), table.effects("Ogre")) == (10, {})


def test_a_stale_card_does_nothing(fight):
    fight("ana> /crit style style:deck\n! next 1 2")
    fight(f"{CRIT.replace(':2', ':3')}\nst> /scene end keep:true\nst> [Confirm]")
    assert "scene that is over" in fight.refused("ana> [Red Sash]")


def test_no_card_repeats_before_a_reshuffle(table):
    def draw(cards):
        played = table(f"ana> /crit hit damage:1d8 multiplier:{cards + 1} type:piercing")
        return [label.partition(":")[0] for label in played.buttons]

    table("ana> /crit style style:deck")
    seen = [name for _ in range(5) for name in draw(5)]
    table("! restart")
    seen += [name for _ in range(5) for name in draw(5)]
    assert len(set(seen)) == 50
    assert len(table.table().one(Discards).numbers) == 50
    across = draw(5)
    assert "shuffled back in" in table.log[-1]
    assert len({*seen, *across[:2]}) == 52
    assert len(set(across)) == 5


def test_bad_crits_are_refused(table):
    assert "plain dice" in table.refused("ana> /crit hit damage:1d8! multiplier:2")
    assert "from 2 to 6" in table.refused("ana> /crit hit damage:1d8 multiplier:1")
    assert "slashing" in table.refused("ana> /crit hit damage:1d8 multiplier:2 type:slshing")
    table("st> /table setup rules:wod")
    assert "d20 ruleset" in table.refused("ana> /crit hit damage:1d8 multiplier:2")


def test_a_hand_of_cards_does_not_outlive_the_game(fight):
    fight("ana> /crit style style:deck\n! next 20 15 1 5\nana> /attack target:Ogre")
    fight("st> /table setup rules:d100")
    assert "belongs to the d20 ruleset" in fight.refused("ana> [Cut Strings]")
