import pytest

NEXT_MONTH = "st> /st clock next:month\nst> [Confirm]"


@pytest.mark.rule("packs")
def test_members_keep_their_own_pack_and_sts_its_loci(larp):
    assert "leaving Ferry" in larp("ben> /pack create name:Rooks")
    assert "already a pack" in larp.refused("ana> /pack create name:rooks")
    assert "not your character" in larp.refused("ben> /pack join pack:Rooks who:Ash")
    assert "Only a Storyteller" in larp.refused("ben> /pack set pack:Ferry ban:None at all")
    assert "Only a Storyteller" in larp.refused("ana> /pack locus name:Weir rating:5")
    larp("ana> /pack set totem:Heron ban:Never lie\nst> /pack locus name:Weir rating:2 pack:Ferry")
    shown = larp("ben> /pack show pack:Ferry")
    for line in ("Members Ash\n", "Totem Heron", "Ban Never lie", "Weir (rating 2)"):
        assert line in shown
    assert "Locus actions" not in shown
    assert "loses Weir" in larp("st> /pack locus name:weir rating:0 pack:Ferry")
    larp("ana> /pack leave\nst> /pack disband pack:Rooks")
    assert "in no pack" in larp.refused("ben> /pack leave")


def test_a_pack_of_unseen_npcs_is_a_secret(larp):
    larp("st> /character create name:Fang kind:werewolf npc:True")
    assert not larp("st> /pack create name:The Pure who:Fang").public
    assert not larp("st> /pack locus name:Pit rating:3 pack:The Pure").public
    assert larp("ana> ?/pack show pack:").choices == ["Ferry"]
    assert "no pack called" in larp.refused("ana> /pack join pack:The Pure")
    larp("ben> /pack create name:The Pure")
    assert "Fang" in larp("st> /pack show pack:The Pure (secret)")
    before = larp("ana> /pack totem\nana> /pack show").text
    larp("st> /pack join pack:Ferry who:Fang")
    assert larp("ana> /pack show").text == before


@pytest.mark.rule("totem")
@pytest.mark.setting("totem.one-merit")
def test_one_totem_dot_a_month_leaves_the_merit_purchase(larp):
    larp("st> /xp award who:Ash reason:Start amount:20")
    assert larp("ana> /pack totem xp:3").change("Ash", "XP") == (20, 17)
    larp("! date 2026-01-25 12:00")
    assert "on 10 January 2026" in larp.refused("ana> /pack totem")
    assert "on 10 January 2026" in larp.refused("ana> /xp spend amount:3 on:totem")
    merit = "ana> /xp spend amount:2 on:Contacts merit:True"
    assert larp(merit).change("Ash", "XP") == (17, 15)
    assert "already bought a Merit this month, on 25 January" in larp.refused(merit)
    played = larp(f"st> /rules set rule:totem value:one-merit off\n{merit}")
    assert played.change("Ash", "XP") == (15, 13)
    larp(f"ben> /pack totem\n{NEXT_MONTH}")
    assert larp("ana> /xp spend amount:3 on:Totem").change("Ash", "Totem") == (1, 2)
    assert "Totem dots 3" in larp("ana> /pack show")
    assert "/pack totem" in larp.refused("ana> /character set traits:Totem 3")
    assert "override" in larp("st> /character set who:Ash traits:Totem 3 force:True")
    assert larp("ana> /character set traits:Totem 2").change("Ash", "Totem") == (3, 2)
    larp("cat> /character create name:Elm kind:werewolf traits:Totem 4")
    assert larp.rating("Elm", "Totem") == 4


@pytest.mark.setting("totem.home-bounds")
def test_the_totems_reach(larp):
    larp("ana> /character set traits:Primal Urge 3")
    assert "Gifts reach Ash" in larp("ana> /pack reach miles:3")
    assert "do not reach" in larp("ana> /pack reach miles:3.5 inside:True")
    assert "inside the M25" in larp("ana> /pack set home:True")
    larp("st> /rules set rule:totem value:home-bounds the ring road")
    assert "inside the ring road, so" in larp("ana> /pack reach miles:20 inside:True")
    assert "do not reach" in larp("ana> /pack reach miles:20")
    assert "from 0 up" in larp.refused("ana> /pack reach miles:-1")
