import pytest

NUMINA = {
    # Its id, the Essence that it costs, the dice, and what success says.
    "Spirit Influence amount:2": ("spirit-influence", 2, 7, "answers the spirit's will"),
    "Blast target:Rook": ("wod-blast", 0, 7, "hits Rook"),
    "Blast target:Rook amount:1": ("wod-blast", 1, 9, "hits Rook"),
    "Claim target:Rook": ("wod-claim", 3, 7, "under way"),
    "Fetter": ("wod-fetter", 1, 0, "fettered"),
    "Gauntlet Breach": ("wod-gauntlet-breach", 3, 7, "tears through"),
    "Harrow target:Rook": ("wod-harrow", 1, 7, "harrowed"),
    "Living Fetter target:Rook": ("wod-living-fetter", 1, 7, "spirit-urged"),
    "Materialize": ("wod-materialize", 3, 7, "materialized"),
    "Material Vision": ("wod-material-vision", 0, 7, "comes into view"),
    "Spirit Possession target:Rook": ("wod-spirit-possession", 1, 7, "spirit-ridden"),
    "Reaching": ("wod-reaching", 0, 7, "reaching across"),
    "Wilds Sense": ("wod-wilds-sense", 0, 5, "where they lie"),
}
COVERS = {row[0] for row in NUMINA.values()}


def summon(play, traits):
    play("st> /table setup rules:wod\nana> /character create name:Rook kind:werewolf")
    sheet = f"Rank 3, Power 4, Finesse 3, Resistance 2, Size 4, {traits}"
    return play(f"st> /character create name:Ember kind:spirit npc:true traits:{sheet}")


@pytest.mark.rule("spirits")
@pytest.mark.rule("spirit-traits")
@pytest.mark.rule("wod-discorporation")
def test_a_spirit_fights_with_its_own_traits(play):
    sheet = summon(play, "Numina: Discorporation")
    assert sheet.gauge("Ember", "Essence") == (20, 20)
    assert "Strength" not in sheet
    derived = ("Health", "Willpower", "Defense", "Initiative", "Speed")
    assert [play.rating("Ember", name) for name in derived] == [6, 6, 4, 5, 17]
    assert play("st> /attack who:Ember target:Rook").dice == 4 + 3 - 1
    assert "discorporated" in play("st> /health damage who:Ember amount:6 type:lethal")
    play("st> /essence spend who:Ember amount:20")
    assert "destroyed" in play("st> /character show who:Ember")
    assert "scatters" in play("! next 8\nst> /power use who:Ember name:Discorporation")


def test_each_numen_charges_its_cost_and_rolls_its_pool(play):
    names = {use.partition(" target:")[0] for use in NUMINA if "amount" not in use}
    summon(play, f"Influence (Fire) 2, Numina: {', '.join(sorted(names))}")
    for use, (_, cost, dice, words) in NUMINA.items():
        before = play.left("Ember", "Essence")
        used = play(f"! next 8 {'2 ' * 12}\nst> /power use who:Ember name:{use}")
        play.practice.chance.queue.clear()
        assert before - play.left("Ember", "Essence") == cost, used
        assert used.sizes[:1] == [dice] * bool(dice), used
        assert words in used
        assert not use.startswith("Blast") or used.wounds == {"lethal": 1}
    assert play.effects("Rook").get("harrowed") == (1, "turn")
    assert play.effects("Ember").get("materialized") == (60, "minute")


@pytest.mark.rule("loci")
def test_a_locus_yields_three_essence_a_dot_each_day_among_the_pack(play):
    play("st> /table setup rules:wod")
    for seat, name in (("ana", "Rook"), ("ben", "Wren")):
        play(f"{seat}> /character create name:{name} kind:werewolf traits:Essence 1")
    play("st> /pack create name:Ash who:everyone")
    assert "5" in play.refused("st> /pack locus name:Well rating:9")
    play("st> /pack locus name:Cairn rating:1")
    assert "yields 3 Essence a day" in play.refused("ana> /essence gain amount:9 source:locus")
    assert play("ana> /essence gain amount:2 source:locus").gauge("Rook", "Essence") == (3, 10)
    draw = "ben> /essence gain amount:2 source:locus name:Cairn"
    assert "has 1 left" in play.refused(draw)
    play("st> /st clock next:night\nst> [Confirm]")
    assert play(draw).gauge("Wren", "Essence") == (3, 10)
