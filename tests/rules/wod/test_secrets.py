from pathlib import Path

import pytest

from tests.fights import scoring


def exported(play, line):
    return Path(play(line).messages[0].files[0]).read_text("utf-8")


def test_a_note_written_by_dm_is_kept_from_the_table(wod):
    wod("""
        ana> /character create name:Mara traits:Motto: "onward"
        st@dm> /character set who:Mara traits:Secret: "spies for the Prince"
    """)
    for seat in ("ana", "ben"):
        sheet = wod(f"{seat}> /character show who:Mara").text
        file = exported(wod, f"{seat}> /character export who:Mara")
        assert "onward" in sheet
        assert "onward" in file
        assert "spies" not in sheet + file
    assert "spies" not in wod('ana> /character set traits:Secret: "shy"')
    assert "spies" in wod("st> /character show who:Mara")
    wod("st@dm> /character set who:Mara traits:Secret: none")
    assert "spies" not in wod("st> /character show who:Mara")


def test_a_hidden_award_keeps_its_reason(wod):
    wod("""
        ana> /character create name:Mara
        st@dm> /xp award who:Mara amount:2 reason:served the Prince unwittingly
        st> /xp award who:Mara amount:1 reason:good play
    """)
    ledger = wod("ana> /xp show")
    assert "3 XP" in ledger.only("ana")
    assert "good play" in ledger
    assert "Prince" not in ledger
    assert "Prince" in wod("st> /xp show who:Mara")


@pytest.mark.parametrize(("kind", "truth"), [("lethal", "torpor"), ("aggravated", "Final Death")])
def test_a_fallen_vampire_looks_like_a_fallen_mortal(wod, kind, truth):
    wod("""
        st> /scene start
        st> /scene add name:Stranger kind:vampire initiative:1
        st> /scene add name:Clerk initiative:2
    """)
    mortal, vampire = (
        wod(f"st> /health damage who:{name} amount:6 type:{kind}") for name in ("Clerk", "Stranger")
    )
    assert vampire.public.splitlines()[0].replace("Stranger", "Clerk") in mortal.public
    assert truth in vampire.only("st")
    assert truth not in vampire.public + vampire.edits + wod("ana> /scene show").text
    assert truth not in wod("ana> /history")
    assert truth in wod("st> /scene show")


def test_a_shot_into_a_vest_is_announced_as_it_is_marked(wod):
    wod("""
        ana> /character create name:Mara traits:Dex 3, Firearms 3, heavy pistol
        st> /scene start
        ana> /scene join initiative:9
        st> /scene add name:Guard initiative:1 traits:Kevlar vest
    """)
    assert "hits Guard for 3 bashing" in scoring(wod, 3, "ana> /attack target:Guard").public


def test_a_secret_power_answers_its_user_once_it_is_applied(play):
    applied = play("""
        st> /table setup rules:gritty
        ana> /character create name:Mara kind:vampire traits:Presence 3, Empathy 2, Dementation 1
        ben> /character create name:Ivo kind:vampire
        ana> /power use name:The Fear target:Ivo secret:st
        ! next 8 8 2 2 2 8 8
        st@dm> [Apply]
    """)
    assert "Ivo resists" in applied.dm("ana")
    assert not applied.public
    assert not applied.only("ben")
    assert "Fear reaches Ivo" in play("ana> /history")
    assert "Fear" not in play("ben> /history")


def test_a_chance_die_does_not_measure_the_opposition(wod):
    wod("""
        ana> /character create name:Mara kind:vampire traits:Auspex 2
        st> /character create name:Vesna npc:true traits:Resolve 4, Composure 3, Wits 5, Dex 5
        st> /roll who:Vesna pool:1
    """)
    for line in (
        "/power roll pool:1 target:Vesna less:resolve",
        "/power use name:Aura Perception target:Vesna modifier:-9",
        "/attack target:Vesna",
    ):
        rolled = scoring(wod, 0, f"ana> {line}")
        (working,) = [text for text in rolled.public.splitlines() if "Chance die" in text]
        assert working.endswith("− opposition")
    assert "Defense 5" in wod(f"st> /history number:{rolled.number}")


@pytest.mark.rule("length-of-torpor")
def test_only_the_sts_hear_how_long_a_torpor_lasts(wod):
    for humanity, length in ((6, "Days of torpor: 42"), (5, "Months of torpor: 3"), (3, ": 30")):
        sheet = f"kind:vampire npc:true traits:Blood Potency 3, Humanity {humanity}"
        wod(f"st> /character create name:V{humanity} {sheet}")
        felled = wod(f"st> /health damage who:V{humanity} amount:6 type:lethal")
        assert length in felled.only("st")
        assert "torpor" not in felled.public


def test_first_aid_does_not_tell_torpor_from_dying(wod):
    wod("ana> /character create name:Mara traits:Int 3, Medicine 2")
    seen = []
    for name, kind in (("Ann", "mortal"), ("Bea", "vampire")):
        wod(f"st> /character create name:{name} kind:{kind} npc:true")
        wod(f"st> /health damage who:{name} amount:6 type:lethal")
        aid = f"ana> /health stabilize target:{name}"
        title = scoring(wod, 1, aid).public.splitlines()[0]
        seen.append((title + wod.refused(aid)).replace(name, "them"))
    assert seen[0] == seen[1]
    assert "Mara stabilizes them" in seen[0]


def test_a_home_named_in_a_private_thread_is_known_only_there(play):
    play("""
        st> /table setup rules:gritty
        st> /character create name:Prince npc:true
        ! private table/cellar ben
        st@table/cellar> /haven home place:Crypt dwellers:Prince
    """)
    assert play("ben@table/cellar> ?/haven enter place:").choices == ["Crypt"]
    assert play("ana> ?/haven enter place:").choices == []
