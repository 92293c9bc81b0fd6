import json

import pytest

from rules.wod.chronicle.retainers import Retainer, Retainers

HIRE = "ana> /retainer add name:Jo dots:3 areas:Investigation, computer, Acad"


@pytest.mark.rule("retainers")
def test_three_dots_draw_six_in_a_specialty_and_three_elsewhere(larp):
    assert "3 specialty areas, not 4" in larp.refused(f"{HIRE}, Drive")
    jo = Retainer("Jo", 3, ["Investigation", "Computer", "Academics"])
    assert larp(HIRE).stored(Retainers, "Ash").retainers == [jo]
    assert larp("ana> /retainer draw name:Jo skill:computer").cards == 6
    assert larp("ana> /retainer draw name:Jo skill:brawl").cards == 3
    assert "Jo" in larp("ana> /character show")
    assert "no retainer" in larp.refused("ben> /retainer draw name:Jo skill:brawl")
    larp("st> /rules set rule:private-sheets value:on")
    private = larp("ana> /retainer draw name:Jo skill:computer")
    assert "Retainer 3" in private.only("ana")
    assert "Retainer 3" not in private.public
    assert "approve" in larp("st> /table lock\nana> /retainer remove name:Jo")
    larp("st> [Approve]")
    assert not larp.table().all(Retainers)


def test_each_retainer_stands_in_once_a_month_and_never_on_influence(larp):
    larp(f"{HIRE}\nana> /retainer add name:Kit dots:2")
    assert "Influence" in larp.refused("ana> /retainer act name:Jo skill:Influence")
    larp("ana> /retainer act name:Jo skill:Computer")
    assert "not yours" in larp.refused("ana> [No penalty]")
    assert larp("st> [−2]").cards == 4
    assert "on 10 January 2026" in larp.refused("ana> /retainer act name:Jo skill:Drive")
    assert larp("ana> /retainer act name:Kit skill:Drive penalty:1").cards == 1
    assert "Stood in on 10 January" in larp("ana> /retainer list")
    larp("st> /st clock next:month\nst> [Confirm]")
    assert larp("st> /retainer act name:Jo skill:Drive who:Ash").cards == 3


def test_revealing_oneself_brings_lunacy_and_is_flagged_to_the_st(larp):
    revealed = larp(f"{HIRE}\nana> /retainer reveal name:Jo form:gauru")
    assert "Lunacy: Jo flees and forgets" in revealed.public
    assert "Oath of the Moon is broken" in revealed.dm("st")


def test_a_file_brings_no_retainer_that_typing_could_not(larp, tmp_path):
    def importing(*retainers):
        extras = {"version": 1, "parts": {"retainers": {"retainers": retainers}}}
        (tmp_path / "al.json").write_text(json.dumps({"name": "Al", "croupier": extras}))
        return f"ana> /character import file:{tmp_path / 'al.json'}"

    jo = {"name": "Jo", "dots": 1}
    assert "1 specialty area, not 2" in larp.refused(importing(jo | {"areas": ["Drive", "Brawl"]}))
    assert "50" in larp.refused(importing(jo | {"name": "J" * 51}))
    assert "50" in larp.refused(importing(jo | {"areas": ["D" * 51]}))
    assert "same name" in larp.refused(importing(jo, jo | {"name": "JO"}))
    assert larp(importing(jo)).stored(Retainers, "Al").retainers == [Retainer("Jo", 1)]
