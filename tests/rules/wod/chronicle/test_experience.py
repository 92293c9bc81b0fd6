import csv
from pathlib import Path

import pytest
from msgspec.structs import astuple

from rules.wod.chronicle.experience import Experience, balance
from tests.rules.wod.readers import xp_gained

NEXT_MONTH = "st> /st clock next:month\nst> [Confirm]"


@pytest.mark.rule("experience")
def test_the_ledger_keeps_awards_spending_and_corrections(larp):
    award = "/xp award who:Ash reason:A fine speech amount:5"
    assert "Only a Storyteller" in larp.refused(f"ana> {award}")
    assert larp(f"st> {award}").change("Ash", "XP") == (0, 5)
    assert "on 10 January 2026" in larp.refused(f"st> {award}")
    assert "how much" in larp.refused("st> /xp award who:Ash reason:A fine speech")
    assert "takes 6 XP, and Ash has 5" in larp.refused("ana> /xp spend amount:6 on:Brawl 2")
    larp("ana> /xp spend amount:3 on:Brawl 1\nst> /xp correct who:Ash amount:-1 reason:Miscounted")
    entries = [entry[1:] for entry in map(astuple, larp.stored(Experience, "Ash").entries)]
    assert entries[1:] == [("spend", -3, "Brawl 1"), ("correction", -1, "Miscounted")]
    ledger = larp("ana> /xp show").only("ana")
    assert all(words in ledger for words in ("1 XP", "4 earned, 3 spent", "Miscounted"))
    assert "not your character" in larp.refused("ben> /xp show who:Ash")


@pytest.mark.rule("attendance-xp")
def test_everything_in_a_month_is_twelve_and_nothing_comes_twice(larp):
    assert "Check in" in larp("st> /xp open").buttons
    larp("ana> [Check in]\nst> [Briefing]\nst> /xp close\nst> [Award XP]")
    larp("ana> /downtime submit action:Patrol\nst> /downtime award")
    assert larp("st> /xp award who:Ash reason:dangerous scene").change("Ash", "XP") == (10, 12)
    larp("! date 2026-01-20 21:00\nana> /character create name:Alder kind:werewolf")
    for again in (
        "/xp close",
        "/downtime award",
        "/xp award who:Ash reason:game",
        "/xp award who:Ash reason:dangerous scene amount:2",
        "/xp award who:Alder reason:danger",
        "/xp award who:Ash, Alder reason:danger",
    ):
        assert "on 10 January 2026" in larp.refused(f"st> {again}")
    assert xp_gained(larp("st> /xp award who:everyone reason:danger")) == {"Birch": 2}
    assert "override" in larp("st> /xp award who:Ash reason:danger force:True")
    larp(f"{NEXT_MONTH}\nst> /rules set rule:attendance-xp value:game 5")
    played = larp("st> /xp award who:Ash reason:game, on time, danger")
    assert played.change("Ash", "XP") == (14, 22)


@pytest.mark.setting("attendance-xp.game", "attendance-xp.punctual", "attendance-xp.stayed")
@pytest.mark.setting("attendance-xp.actions", "attendance-xp.danger")
def test_a_table_prices_each_award(larp):
    awards = {"game": "game", "punctual": "on time", "stayed": "stayed to the end"}
    awards |= {"actions": "monthly actions", "danger": "dangerous scene"}
    for count, (setting, reason) in enumerate(awards.items(), start=1):
        larp(f"st> /rules set rule:attendance-xp value:{setting} 9")
        larp(f"st> /xp award who:Ash reason:{reason}")
        assert balance(larp.table(), larp.character("Ash")) == 9 * count


def test_the_door_and_the_roster(larp):
    assert "Only a Storyteller" in larp.refused("ana> /xp open")
    larp("cat> /character create name:Cinder\ndan> /character create name:Dusk\nst@dm> /xp open")
    checked = larp("ana> [Check in]")
    assert (checked.public, "1 player checked in" in checked.edits) == ("", True)
    assert "already checked in" in larp.refused("ana> [Check in]")
    assert "no character" in larp.refused("eve> [Check in]")
    for button in ("Briefing", "Close game"):
        assert "Only a Storyteller" in larp.refused(f"ana> [{button}]")
    larp("cat> [Check in]\nst> [Briefing]\n! restart")
    assert "after the briefing" in larp("ben> [Check in]")
    assert "on time" in larp("ana> /character create name:Alder\nana> [Check in]")
    assert "8 XP Alder, Cinder" in larp("st> [Close game]").only("st")
    assert "has closed" in larp.refused("dan> [Check in]")
    larp("st> [Never there]\nst> [Cinder]\nst> !!\nst> /xp mark who:Birch, Dusk as:left early")
    assert xp_gained(larp("st> [Award XP]")) == {"Alder": 8, "Dusk": 7, "Birch": 6}
    assert "already awarded" in larp.refused("st> !!")
    assert "Start a new session" in larp("st> /xp open")
    larp("st> [Open the game]\nben> [Check in]\nst> /xp close")
    assert xp_gained(larp("st> [Award XP]")) == {"Birch": 8}


def test_sixty_players_fit_on_a_phone(play):
    play("st> /table setup rules:larp")
    for number in range(60):
        play(f"p{number}> /character create name:Wolf {number:02} kind:werewolf")
    assert len(play("st> /xp open").public) < 1000
    play("st> /xp mark who:everyone as:on time\nst> [Left early]\nst> [More]\nst> [More]")
    assert "Left early: Wolf 59" in play("st> [Wolf 59]")
    awarded = play("st> [Back to the roster]\nst> [Award XP]").public
    assert "60 players" in awarded
    assert "7 XP Wolf 59" in awarded
    assert len(awarded) < 1000


def test_the_books_as_csv(larp):
    larp("st> /xp open\nana> [Check in]\nst> /xp close\nst> [Award XP]")
    larp("ana> /xp spend amount:3 on:=1+1\nana> /downtime submit action:Patrol")
    assert "Only a Storyteller" in larp.refused("ana> /xp export")
    (message,) = larp("st> /xp export").messages
    roster, ledger, downtime = (
        list(csv.reader(Path(file).read_text("utf-8-sig").splitlines())) for file in message.files
    )
    assert message.seen_by == "st"
    assert [roster[1][3], *roster[1][5:]] == ["Ash", "yes", "yes", "yes", "8"]
    assert ledger[2] == ["Ash", "2026-01-10", "spend", "-3", "'=1+1", "5"]
    assert downtime[1][:5] == ["2026-01", "Ash", "2026-01-10", "yes", "Patrol"]
