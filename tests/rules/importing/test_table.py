import json
from pathlib import Path

import pytest
from sqlalchemy import select

from bot.practice.server import id_for
from bot.store.schema import metadata
from rules.engine.character import Character
from rules.model.scene import Scene

GAME = """
    st> /table setup rules:larp
    st> /rules set rule:card-draw value:off
    st> /rules set rule:applying-damage value:all-damage-waits on
    ana> /character create name:Mara traits:Str 3, Brawl 2
    ana> /macro save name:claw pool:str+brawl
    st> /scene start name:Docks
    ana> /scene join initiative:9
    st> /scene add name:Thug initiative:3
    st> /health damage amount:2 who:Thug force:true
    st> /character create name:Spy npc:true
"""


def exported(play, where="st"):
    [path] = play(f"{where}> /table export").messages[0].files
    return path, json.loads(Path(path).read_bytes())


def test_a_table_moves_to_another_channel_in_mid_fight(play):
    play(GAME)
    assert "Only a Storyteller" in play.refused("ana> /table export")
    path, before = exported(play)
    assert "Only a Storyteller" in play.refused(f"ana> /table import file:{path}")
    play("st@other> /table setup rules:d20\nbo@other> /character create name:Ivo")
    asked = play(f"st@other> /table import file:{path}")
    assert "larp rules, 1 player character, 2 NPCs, 1 scene" in asked.only("st")
    moved = play("st@other> [Replace]")
    assert "Docks · round 1" in moved.public
    assert "NPC" not in moved.public
    _, after = exported(play, "st@other")
    assert json.dumps(after).replace(after["place"], before["place"]) == json.dumps(before)
    assert play("ana@other> /roll pool:claw").dice == 5
    play("st@other> /undo\nst@other> /undo")
    assert [one.name for one in play.table("other").all(Character)] == ["Ivo"]


def test_an_edited_export_cannot_break_a_table(play, saved):
    play(GAME)
    path, export = exported(play)
    mara = play.character("Mara").id
    [scene] = export["documents"]["scene"]

    def edited(kind, key, **fields):
        changed = json.loads(Path(path).read_bytes())
        changed["documents"].setdefault(kind, {}).setdefault(key, {}).update(fields)
        return f"st> /table import file:{saved('edited.json', json.dumps(changed))}"

    for kind, key, fields, reason in [
        ("config", "", {"ruleset": "gurps"}, "no ruleset called “gurps”"),
        ("config", "", {"switches": {"nonsense": True}}, "no rule called “nonsense”"),
        ("config", "", {"switches": {"pools": False}}, "has no switch"),
        ("config", "", {"settings": {"pools": {"x": 1}}}, "no setting of pools"),
        ("seating", "", {"places": [1]}, "“seating”, which this Croupier does not"),
        ("choice", "x", {}, "“choice”, which this Croupier does not"),
        ("character", mara, {"traits": {"Strength": 900}}, "Mara's Strength must be"),
        ("character", mara, {"traits": "strong"}, "expected object, got str, at traits"),
        ("character", mara, {"id": "other"}, "Mara's id was changed"),
        ("character", mara, {"name": "x" * 3000}, "which Croupier never writes"),
        ("character", mara, {"owner": 10**30}, "which Croupier never writes"),
        ("character", mara, {"visibility": "hidden"}, "cannot be hidden"),
        ("character", mara, {"owner": -5}, "no Discord user's id"),
        ("effects", "nobody", {}, "a character who is not in it"),
        ("scene", scene, {"turn": "nobody"}, "does not match"),
    ]:
        assert reason in play.refused(edited(kind, key, **fields))
    play(edited("scene", scene, place=id_for("channel", "announcements")))
    play("st> [Replace]")
    [docks] = play.table().all(Scene)
    assert (docks.place, docks.paused) == (id_for("channel", "table"), True)


def stored(play):
    read = play.practice.bot.database.read
    return repr([play.wait(read(select(table))) for table in metadata.tables.values()])


@pytest.mark.parametrize("ending", ["Cancel", "lapse", "Erase"])
def test_deleting_asks_and_then_leaves_nothing_behind(play, ending):
    play(GAME)
    play("! close-dms st\nana> /roll pool:3 secret:st comment:a whisper")
    play("st@other> /table setup rules:wod\nbo@other> /character create name:Ivo")
    assert "Only a Storyteller" in play.refused("ana> /table delete")
    assert "There is no undo" in play("st> /table delete").only("st")
    if ending == "lapse":
        play("! date 2026-01-11 21:00")
        assert "has lapsed" in play.refused("st> [Erase]")
    else:
        play(f"st> [{ending}]")
    left = stored(play)
    assert "Ivo" in left
    for trace in ("Mara", "Spy", "whisper", str(id_for("user", "ana"))):
        assert (trace in left) == (ending != "Erase")
    if ending == "Erase":
        play("! restart")
        assert "Nothing has happened here yet" in play("ana> /history")
        assert play("ana> /roll pool:3").number == 1
        assert "Only a Storyteller" in play.refused("st> /table export")
