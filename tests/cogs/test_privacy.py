"""`/privacy`, and what happens to a server's data once it removes the bot."""

import asyncio
import gzip
import json
import zlib
from pathlib import Path

import pytest
from msgspec import convert
from sqlalchemy import select

from bot.practice.server import id_for
from bot.store import journal, schema
from rules.engine.choices import Choice
from rules.importing.table_file import Packed
from tests.databases import new_database, restore_unmigrated
from tests.harness import playing
from tests.releases import RELEASES, backup_of
from tests.releases.upgrade import halves

FIGHT = """
st> /table setup rules:gritty
ana> /character create name:Mara traits:Str 3, Brawl 2
bo> /character create name:Bo traits:Str 3, Brawl 2
ana> /macro save name:punch pool:str+brawl
st> /scene start
st> /scene add name:Thug traits:Resolve 4
ana> /scene join
bo> /scene join
ana> /roll pool:5 comment:my own words
ana> /roll pool:5 secret:blind comment:unseen
bo> /health damage amount:1 who:Mara
"""


def stored(play):
    """Every row that there is, by SQL table."""
    database = play.practice.bot.database
    return {
        name: [tuple(row) for row in play.wait(database.read(select(table)))]
        for name, table in schema.metadata.tables.items()
    }


def erase(play, seat):
    assert "Erased" in play(f"{seat}> /privacy\n{seat}> [Erase]\n{seat}> [Erase for good]")
    assert str(id_for("user", seat.partition("@")[0])) not in str(stored(play))


def exported(play, seat):
    [file] = play(f"{seat}> /privacy\n{seat}> [Export]").messages[0].files
    return Path(file)


def test_it_shows_every_table_in_private_and_keeps_nothing_of_the_asking(play):
    play(FIGHT + "ana@alley> /roll pool:1d6\nana@dm> /character create name:Solo")
    before = stored(play)
    shown = play("ana> /privacy")
    assert not shown.public
    assert "3 tables" in shown
    assert "Mara · 1 macro · 5 commands" in shown
    assert "Solo" in shown
    assert "Storyteller · " in play("st@dm> /privacy")
    assert "No character" in play("cy> /privacy")
    assert stored(play)["journal"] == before["journal"]


def test_an_export_has_the_callers_own_and_no_secret(play, monkeypatch):
    play(FIGHT + "st> /scene effect name:Cursed who:Mara secret:true\nbo> /roll pool:2 comment:his")
    text = exported(play, "ana").read_text("utf-8")
    [table] = json.loads(text)["tables"]
    assert table["characters"][0][0] == "Mara"
    assert table["settings"]["seat"]["macros"] == {"punch": "str+brawl"}
    assert len(table["commands"]) == 5
    assert "my own words" in text
    assert [word for word in ("unseen", "Cursed", '"his"', "Thug") if word in text] == []
    monkeypatch.setattr("bot.commands.privacy._FILE_LIMIT", 100)
    assert gzip.decompress(exported(play, "ana").read_bytes()).decode() == text


def test_an_export_has_the_callers_attendance_experience_and_downtime(play):
    play("""
        st> /table setup rules:larp
        ana> /character create name:Ash
        bo> /character create name:Birch
        st> /xp open name:the moot
        st> /xp mark who:everyone as:late
        st> /xp award who:Ash amount:2 reason:bravery
        st@dm> /xp award who:everyone amount:1 reason:treachery
        ana> /downtime submit action:mend the roof
        bo> /downtime submit action:spy on Ash
    """)
    [table] = json.loads(exported(play, "ana").read_bytes())["tables"]
    game, *ledger, downtime = table["records"]
    assert (game["game"], game["late"]) == ("the moot", True)
    assert [(each["xp"], each["reason"]) for each in ledger] == [
        (2, "bravery"),
        (1, "From a Storyteller"),
    ]
    assert downtime == {"character": "Ash", "date": "2026-01-10", "action": "mend the roof"}


@pytest.mark.parametrize("most_in_body", [100_000, 0])
def test_no_name_or_macro_stays_in_an_offer_or_anothers_entry(wod, monkeypatch, most_in_body):
    monkeypatch.setattr("bot.store.journal._MOST_IN_BODY", most_in_body)
    wod.rules('[[rule]]\nname = "Luck"\non = "rolls"\noffer = "Cheat"\ndo = "reroll"')
    wod("""
        zephyrine> /macro save name:haymaker pool:5
        st> /character create name:Mara player:zephyrine
        zephyrine> /roll pool:3
        st> /roll pool:3 who:Mara
        zephyrine> /roll pool:3
    """)
    erase(wod, "zephyrine")
    assert [word for word in ("zephyrine", "haymaker") if word in str(stored(wod))] == []
    assert "Mara uses Luck" in wod("st> [Cheat]").only("st") + wod.log[-1].public


def test_a_fight_goes_on_after_a_player_is_erased(play):
    play(FIGHT + "ana@dm> /character create name:Solo")
    erase(play, "ana")
    assert "left you Mara" in play.log[-1].dm("st")
    assert "Mara" in play.log[-1].edits
    assert [word for word in ("my own words", "punch", "Solo") if word in str(stored(play))] == []
    assert play.character("Mara").is_npc
    assert "Waiting for someone" in play(f"st> /history number:{play.snapshot().last_number}")
    assert "Mara" in play("st> [Apply]").public
    assert "Undone" in play("st> /undo")
    play("! restart")
    for _ in range(4):
        assert play("st> /scene next").public
    assert "Mara" in play("st> /character give who:Mara player:bo").public
    assert "No character" in play("ana> /privacy")
    assert play("ana> /character create name:Anew").public


def test_a_copy_of_a_secret_roll_goes_from_the_storytellers_inbox(wod):
    wod("! close-dms st\nana> /roll pool:5 secret:st\nbo> /roll pool:5 secret:st")
    erase(wod, "ana")
    inbox = wod("st> /st inbox")
    assert "From bo" in inbox
    assert "From ana" not in inbox


def test_no_open_choice_keeps_the_id_of_whoever_raised_it(play):
    play(FIGHT + "ana> /health damage amount:1 who:Bo\nana> /character delete\nst> /table lock")
    play("ana> /character set traits:Brawl 3\nst> /roll pool:str who:Mara secret:st")
    ana = id_for("user", "ana")
    assert sum(choice.raised_by == ana for choice in play.table().all(Choice)) >= 3
    erase(play, "ana")
    assert "Bo" in play("bo> [Apply]").public


def test_a_table_file_that_waits_to_be_imported_loses_the_id_too(play):
    [file] = play(FIGHT + "st> /table export").messages[0].files
    play(f"st@alley> /table setup rules:wod\nst@alley> /table import file:{file}")
    [waiting] = play.table("alley").all(Choice)
    packed, ana = convert(waiting.payload, Packed), str(id_for("user", "ana"))
    assert ana in packed.ids
    assert ana.encode() not in zlib.decompress(packed.data)
    erase(play, "ana")
    assert play.table("alley").all(Choice) == []


def test_changes_that_are_kept_apart_lose_the_id_too(play, monkeypatch):
    monkeypatch.setattr(journal, "_MOST_IN_BODY", 0)
    play(FIGHT + "st> /character set who:Mara traits:Brawl 3")
    assert str(id_for("user", "ana")) in str(stored(play)["changes"])
    erase(play, "ana")
    rows = stored(play)
    assert {row[:2] for row in rows["changes"]} < {row[:2] for row in rows["journal"]}
    play("st> /undo")
    assert play.character("Mara").is_npc
    assert play.rating("Mara", "Brawl") == 3


def test_a_table_outlives_its_only_storyteller(play):
    play(FIGHT)
    erase(play, "st@dm")
    assert play("ana> /roll pool:punch").terms["Strength"] == 3
    play("st> /table setup rules:gritty")
    assert "Thug" in play("st> /scene show")


def test_someone_who_was_only_mentioned_is_erased_too(wod):
    wod("st> /st add user:cy\nst> /st remove user:cy")
    erase(wod, "cy")


def test_a_character_does_not_take_a_secret_npcs_place(wod):
    wod("st> /character create name:Mara npc:true\nana> /character create name:Mara")
    erase(wod, "ana")
    assert wod.character("Mara").visibility == "offstage"
    assert wod.character("Mara 2").visibility == "seen"


def test_cancelling_or_an_old_button_erases_nothing(wod):
    wod("ana> /character create name:Mara\nana> /privacy\nana> [Erase]\nana> [Cancel]")
    wod("ana> /privacy\nana> [Erase]\n! date 2026-01-11 21:00")
    assert "lapsed" in wod.refused("ana> [Erase for good]")
    assert not wod.character("Mara").is_npc


@pytest.fixture
def upgraded(tmp_path, monkeypatch):
    """Every kind of record that the first release stored."""
    monkeypatch.setattr("bot.store.backups.data_folder", lambda: tmp_path)
    url = new_database(tmp_path)
    asyncio.run(restore_unmigrated(backup_of(RELEASES[0], tmp_path), url))
    with playing(tmp_path, url=url) as play:
        yield play


def test_every_game_plays_on_after_its_players_are_erased(upgraded):
    for seat in ("ana", "bo"):
        erase(upgraded, seat)
    for game in ("wod", "gritty", "larp", "d100", "d20"):
        assert upgraded(f"st@{game}> /scene next").public
        assert "@ana" not in upgraded(f"st@{game}> /history")
        assert upgraded(f"st@{game}> /table export").messages[0].files


def tell_bot(play, event, **data):
    """As the gateway would."""

    async def feed():
        play.practice.env.backend.emit(event, {"id": str(play.practice.server.guild.id), **data})
        await play.practice.env.settle()

    play.wait(feed())


def is_kept_on(play, date):
    play(f"! date {date} 22:00")
    play.wait(play.practice.bot.delete_removed_servers())
    return any(name == "character" for _, name, *_ in stored(play)["documents"])


def test_a_server_is_deleted_30_days_after_it_removed_the_bot(play):
    play(FIGHT + "ana@alley> /roll pool:1d6\nana@dm> /roll pool:1d6")
    tell_bot(play, "GUILD_DELETE")
    assert is_kept_on(play, "2026-02-08")
    assert not is_kept_on(play, "2026-02-09")
    left = {name: [row[0] for row in rows] for name, rows in stored(play).items() if rows}
    assert left == {"journal": [id_for("dm", "ana")]}


def test_the_first_releases_tables_are_deleted_with_their_server(upgraded):
    for name, *_ in halves(RELEASES[0]):
        upgraded.practice.server.channel(name)
    upgraded.wait(upgraded.practice.env.settle())
    tell_bot(upgraded, "GUILD_DELETE")
    assert not is_kept_on(upgraded, "2026-02-10")
    assert stored(upgraded)["journal"] == []


def test_an_outage_or_an_absence_is_no_removal(play):
    play(FIGHT)
    tell_bot(play, "GUILD_DELETE", unavailable=True)
    assert is_kept_on(play, "2026-06-01")
    play.practice.bot._connection._guilds.clear()
    assert is_kept_on(play, "2026-12-01")
    assert stored(play)["removals"] == []


def test_any_interaction_cancels_the_deletion(play):
    play(FIGHT)
    tell_bot(play, "GUILD_DELETE")
    assert stored(play)["removals"]
    play("cy> /help")
    assert is_kept_on(play, "2026-06-01")


def test_a_server_that_came_back_unnoticed_is_kept(play):
    play(FIGHT)
    bot = play.practice.bot
    play.wait(bot.removals.record(play.practice.server.guild.id, [], play.practice.now()))
    assert is_kept_on(play, "2026-06-01")
    assert stored(play)["removals"] == []
