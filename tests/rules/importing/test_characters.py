import json
import re
from pathlib import Path

import pytest
from msgspec import to_builtins
from openpyxl import Workbook

from bot.practice.server import id_for
from rules.characters.parse_traits import entries
from rules.characters.traits import spellings
from rules.engine.character import Character
from rules.engine.rulebook import compile_rules
from rules.exporting.characters import portable_parts
from rules.formats.upload import Upload
from rules.importing.find_characters import find_characters

ROSTER = "Name;Player;Str;Brawl;Concept\nZoë;ana;•••;2 (Claws, Bite);ex-cop, 40\nThug;;2;;\n"


def sheet_of(play, name, channel="table"):
    table = play.table(channel)
    character = next(one for one in table.all(Character) if one.name == name)
    return to_builtins(character) | {"id": "", "parts": portable_parts(table, character)}


def test_a_roster_as_excel_saves_it(play, saved):
    play("st> /table setup rules:wod\nana> /roll pool:1")
    path = saved("cast.csv", f"Our cast;;\n;;\n{ROSTER}".replace("\n", "\r\n").encode("cp1252"))
    imported = play(f"st> /character import file:{path}")
    assert "2 characters imported" in imported.only("st")
    assert "Read cast.csv as CSV with semicolons" in imported
    assert not imported.public
    zoe = play.character("Zoë")
    assert zoe.owner == id_for("user", "ana")
    assert zoe.traits == {"Strength": 3, "Brawl": 2}
    assert (zoe.specialties, zoe.notes) == ({"Brawl": ["Claws", "Bite"]}, {"Concept": "ex-cop, 40"})
    assert play.character("Thug").is_npc
    assert play("ana> /roll pool:str+brawl").dice == 5
    play("st> /undo\nst> /undo")
    assert not play.table().all(Character)


def test_two_hundred_from_a_workbook_and_no_more(wod, tmp_path):
    book, path = Workbook(), tmp_path / "horde.xlsx"
    for row in [["NAME", "wits"], *([f"Ghoul {n}", 3] for n in range(200))]:
        book.active.append(row)
    book.save(path)
    assert "200 characters imported" in wod(f"st> /character import file:{path}")
    assert wod.character("Ghoul 199").traits == {"Wits": 3}
    book.active.append(["One more", 1])
    book.save(path)
    assert "more than 200 rows" in wod.refused(f"st> /character import file:{path}")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", '{"Name": "Mara", "str": 3, "Brawl": "•• (Claws)"}'),
        ("a.json", '[{"name": "Mara", "traits": "Str 3, Brawl 2 (Claws)"}]'),
        ("a.txt", '{"name":"Mara","stats":{"str":3.0,"brawl":{"dots":2,"specialty":"Claws"}}}'),
        (
            "a.json",
            '{"npcs":[{"name":"Mara","str":3,"x":[{"name":"Brawl","value":"2 (Claws)"}]}]}',
        ),
        ("a.tsv", "character\tstr\tMerit 1\nMara\t3\tBrawl 2 (Claws)"),
        ("a.csv", "Name,Mara\nStr,3\nBrawl,2 (Claws)"),
        ("a.txt", "Name:\tMara\nStr:\t3\nBrawl:\t2 (Claws)"),
        ("a.txt", "Mara\n\nStr 3\nBrawl 2 (Claws)"),
        ("a.md", "# Our cast\n**Name:** Mara\n**Str** 3, **Brawl** 2 (Claws)"),
        ("a.txt", "Name: Mara, Str 3, Brawl 2 (Claws)"),
        ("Mara.txt", "Str 3, Brawl 2 (Claws)"),
    ],
)
def test_every_layout_gives_the_same_character(name, content):
    known = spellings(compile_rules(None))
    [draft] = find_characters(Upload(name, content.encode("utf-16")), known).drafts
    assert draft.name == "Mara"
    read = [(e.name.split()[-1].lower(), e.number, e.brackets) for e in entries(draft.traits)]
    assert read == [("str", 3, ()), ("brawl", 2, ("Claws",))]


def test_one_mistake_names_its_place_and_nothing_is_imported(wod, saved):
    for name, content, reason in [
        ("a.csv", "name,Str\nAl,2\n\nBo,99", "Row 4 (Bo): Strength must be from 1 to 20"),
        ("a.csv", "name,Str\nAl,2\nBo,strong", "Row 3 (Bo): Strength takes a rating, not “strong”"),
        ("a.csv", "name,Str\nAl,2\nAL,3", "Row 3 (AL): Row 2 has that name too"),
        ("a.csv", "name,Str\nAl,2\n,3", "Row 3: The name is empty"),
        ("a.csv", "name,Str\nAl,2\nTotal,2", "Row 3 looks like totals"),
        ("a.csv", "name,Luck\nAl,#REF!", "Row 2 has #REF!"),
        ("a.csv", "name,kind\nAl,elf", "no kind of character called “elf”"),
        ("a.csv", "name,player\nAl,Dave", "No one member of this server is called “Dave”"),
        ("a.csv", "who,Str\nAl,2", "no header row with a column called “name”"),
        ("a.txt", "Name: Al\nStr 2\n\nName: Bo\nStr 0", "From line 4 (Bo): Strength must be"),
        ("a.json", '{"name": "Al",\n"Str": }', "Line 2, column 8 is not valid JSON"),
        ("a.json", '{"name": "Al", "Str": 1, "Str": 2}', "“Str” twice"),
        ("a.json", "[" * 5000 + "]" * 5000, "more than 20 deep"),
        ("a.json", "[]", "no characters in it"),
        ("a.json", '{"format": "croupier-table"}', "It is one for /table import"),
        ("a.json", '{"format": "croupier-characters", "version": 2}', "from a newer Croupier"),
        ("a.csv", "x" * 1_100_000, "the limit is 1 MB"),
    ]:
        assert reason in wod.refused(f"st> /character import file:{saved(name, content)}")


def test_overwriting_asks_first_and_a_lock_still_holds(wod, saved):
    wod("""
        ana> /character create name:Mara traits:Str 2, Wits 3
        ana> /willpower spend
    """)
    path = saved("mara.txt", "Name: mara\nStr 4")
    asked = wod(f"ana> /character import file:{path}")
    assert "Overwrite mara?" in asked.only("ana")
    assert "Strength 2 → 4 · loses Wits 3" in asked
    wod("st> /table lock")
    assert "Waiting for a Storyteller" in wod("ana> [Overwrite]").public
    assert wod.character("Mara").traits["Strength"] == 2
    assert "not yours to make" in wod.refused("ana> [Approve]")
    wod("! restart")
    assert "Strength 2 → 4" in wod("st> [Approve]").public
    assert wod.character("Mara").traits == {"Strength": 4}
    assert wod.character("Mara").pools == {"Willpower": 1}
    assert "already a character called Mara" in wod.refused(f"bo> /character import file:{path}")
    pair = saved("pair.csv", "name,Str\nAl,5\nCy,4")
    assert "Strength 5" in wod(f"bo> /character import file:{pair}").public
    roster = saved("cast.csv", ROSTER)
    assert "Only a Storyteller" in wod.refused(f"bo> /character import file:{roster}")


@pytest.mark.parametrize("form", ["json", "csv", "text"])
def test_an_export_comes_back_the_same(play, form):
    traits = (
        "Str 3, Brawl 2 (Claws, Bite), Occult (Ghosts), Willpower 2/6, Health 9, Luck -2, "
        'Virtue: Hope, Born: "1920", Motto: "=SUM(1;2), ""or"" so", Sire: Old Tom'
    )
    play(f"""
        st> /table setup rules:wod
        st@other> /table setup rules:wod
        ana> /character create name:=Zoë, the "Bold" traits:{traits}
        st> /character create name:Thug npc:true traits:Str 4
    """)
    [path] = play(f"st> /character export who:all format:{form}").messages[0].files
    assert "version" in Path(path).read_text("utf-8")
    assert form != "csv" or '"=' not in Path(path).read_text("utf-8")
    play(f"st@other> /character import file:{path}")
    for name in ('=Zoë, the "Bold"', "Thug"):
        assert sheet_of(play, name, "other") == sheet_of(play, name)


def test_an_export_holds_only_what_the_asker_may_see(wod):
    wod("""
        ana> /character create name:Mara
        bo> /character create name:Ivo
        st> /character create name:Spy npc:true
        st> /character create name:Thug npc:true
        st> /roll pool:1 who:Thug
    """)

    def exported():
        [path] = wod("ana> /character export who:all").messages[0].files
        return [one["name"] for one in json.loads(Path(path).read_bytes())["characters"]]

    assert exported() == ["Mara", "Ivo"]
    assert "no character called “Spy”" in wod.refused("ana> /character export who:Spy")
    assert "not open to you" in wod.refused("ana> /character export who:Mara, Thug")
    wod("st> /rules set rule:private-sheets value:on")
    assert exported() == ["Mara"]
    assert wod("ana> ?/character export who:").choices == ["all", "everyone", "Mara"]


def test_an_edited_export_brings_nothing_that_typing_could_not(play, saved):
    for extras, reason in [
        ({"parts": {"effects": {"active": []}}}, "not a part of a sheet"),
        ({"parts": {"config": {"locked": False}}}, "not a part of a sheet"),
        ({"game": "d20"}, "this table plays wod"),
        ({"owner": 5}, "unknown field owner"),
    ]:
        path = saved("a.json", json.dumps({"name": "Al", "croupier": {"version": 1} | extras}))
        assert reason in play.refused(f"ana> /character import file:{path}")
    claimed = {"name": "Al", "player": "NPC", "croupier": {"version": 1, "hidden": True}}
    assert play(f"ana> /character import file:{saved('a.json', json.dumps(claimed))}").public
    assert play.character("Al").owner == id_for("user", "ana")
    assert play.character("Al").visibility == "seen"


@pytest.mark.parametrize(
    ("ruleset", "kind", "traits"),
    [
        ("gritty", "vampire", "Clan: Daeva, Blood Potency 2, Vitae 5, Vigor 2, sword, flak jacket"),
        ("larp", "werewolf", "Auspice: Rahu, Primal Urge 3, Essence 4, Glory 2, Armor 1/2"),
        (
            "d100",
            "mortal",
            "STR 12, POW 14, HP 7, SAN 55, Search 60%, Craft (Locksmith) 40%, knife, Bond: Anna 12",
        ),
        (
            "d20",
            "undead",
            "Str 16, HP 9/20, AC 15, Fort +4, Init +3, DR 5/magic, mindless, battleaxe +7 1d8+3 x3",
        ),
    ],
    ids=["vampire", "werewolf", "d100", "d20"],
)
def test_each_games_sheets_come_back_the_same_in_every_format(play, ruleset, kind, traits):
    play(f"st> /table setup rules:{ruleset}")
    play(f"ana> /character create name:Mara kind:{kind} traits:{traits}")
    before = sheet_of(play, "Mara")
    for form in ("json", "csv", "text"):
        [path] = play(f"ana> /character export format:{form}").messages[0].files
        assert "Mara is unchanged" in play(f"ana> /character import file:{path}")
        play("ana> /character delete who:Mara\nana> [Delete]")
        assert "Mara imported" in play(f"ana> /character import file:{path}")
        assert sheet_of(play, "Mara") == before


def test_blocks_from_books_are_named_by_their_first_line(play, saved):
    play("st> /table setup rules:d20")
    ogre = "Ogre Brute CR 3\nXP 800\nAC 17, touch 8, flat-footed 17\nhp 30 (4d8+12)\nFort +6"
    assert "Ogre Brute imported" in play(f"st> /character import file:{saved('a.txt', ogre)}")
    play("st> /table setup rules:d100")
    agent = "Marlow\nFederal agent, age 41\nSTR 11 POW 14\nSKILLS: Search 50%, Unarmed\nCombat 60%."
    play(f"st> /character import file:{saved('a.txt', agent)}")
    assert play.character("Marlow").notes == {"Concept": "Federal agent, age 41"}
    assert play.character("Marlow").traits["Unarmed Combat"] == 60


def test_edited_gear_is_held_to_its_limits_and_shown(play, saved):
    play("ana> /character create name:Mara traits:knife")
    [path] = play("ana> /character export").messages[0].files

    def rated(dice):
        edited = Path(path).read_text("utf-8").replace('"rating": 1', f'"rating": {dice}')
        return f"ana> /character import file:{saved('a.json', edited)}"

    assert "at weapons[0].rating" in play.refused(rated(500))
    assert "knife (1 lethal) → knife (4 lethal)" in play(rated(4))


def test_the_examples_of_the_docs(play, saved):
    docs = (Path(__file__).parents[3] / "docs/files.md").read_text("utf-8")
    play("st> /table setup rules:wod\nana> /roll pool:1")
    for form, content in re.findall(r"```(\w+)\n(.*?)```", docs, re.DOTALL):
        assert "imported" in play(f"st> /character import file:{saved(f'a.{form}', content)}")
    mara = play.character("Mara")
    assert (mara.kind, mara.traits["Allies"], mara.pools["Willpower"]) == ("vampire", 1, 1)
    assert play.character("Officer Reyes").notes["Motto"] == "Slow is smooth, smooth is fast"
    assert play.character("Ivo").specialties == {"Brawl": ["Claws"]}
    play(f"st> /character import file:{saved('Vlad.txt', 'Str 3, Vitae 4')}")
    assert play.character("Vlad").kind == "vampire"


def test_a_player_may_share_a_name_with_an_npc_in_the_same_file(play, saved):
    play("st> /table setup rules:wod\nana> /roll pool:1")
    roster = saved("roster.csv", "name,player,Strength\nRex,ana,2\nRex,NPC,3\n")
    play(f"st> /character import file:{roster}")
    assert "Rex (NPC)" in play("st> /character list")
