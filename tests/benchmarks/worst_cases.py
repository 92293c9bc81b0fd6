"""The cases of the `worst_inputs` benchmark: each limit, and ten times a usual table."""

# ruff: noqa: E501 - a case is one line of the table

import io
import json
import random
import zipfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from openpyxl import Workbook

from tests.benchmarks.large_table import lengthen
from tests.benchmarks.rig import SHEET
from tests.rules.importing.files import filled_pdf, portfolio

MB = 1024 * 1024
_RANDOM = random.Random(1)


class Case(NamedTuple):
    lines: str
    """What is measured, as a transcript. st has set the table up, and ana has made Mara."""
    expected: str
    """Part of an answer."""
    setup: Sequence = ()
    """Lines to play first, or functions of `play`."""
    file: Callable[[], bytes] | None = None
    """Makes the file that `lines` attaches."""
    rules: str = "gritty"


def fill(unit, size=6000):
    return unit * (size // len(unit))


def text(unit, size=MB - 100, head="", tail=""):
    return lambda: (head + unit * (size // len(unit.encode())) + tail).encode()


def roster(size, prefix="V", kind="vampire"):
    sheet = dict(pair.split() for pair in SHEET.split(", "))
    rows = [["name", "kind", "player", *sheet]]
    # Far more is said of a player's character than of an NPC.
    return rows + [[f"{prefix}{n}", kind, f"<@{10**17 + n}>", *sheet.values()] for n in range(size)]


def csv(rows):
    return "\n".join(map(",".join, rows)).encode()


def vampires(size):
    def setup(play):
        for start in range(0, size, 200):
            rows = roster(min(200, size - start), f"V{start // 200}x")
            (play.practice.folder / "some.csv").write_bytes(csv(rows))
            play("st> /character import file:some.csv")
        assert len(play.snapshot().documents["character"]) == size + 1

    return setup


def exported(command):
    def setup(play):
        (file,) = play(command).messages[0].files
        (play.practice.folder / "a.json").write_bytes(Path(file).read_bytes())

    return setup


def journal(*rolls, entries):
    def setup(play):
        play("\n".join(f"ana> /roll pool:{pool}" for pool in rolls))
        play.wait(lengthen(f"sqlite:///{play.practice.folder / 'table.db'}", entries))

    return setup


def workbook(sheets, rows=(), last_row=0):
    book = Workbook()
    for sheet in [book.active, *(book.create_sheet() for _ in range(sheets - 1))]:
        for row in rows:
            sheet.append(row)
        if last_row:
            sheet.cell(last_row, 1, "x")
    book.save(data := io.BytesIO())
    return data.getvalue()


def stuffed(part, before, unit):
    """A workbook with as many of an XML element in one part as its size allows."""
    source = zipfile.ZipFile(io.BytesIO(workbook(1, roster(1))))
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name in source.namelist():
            stuffing = fill(unit, 5 * MB - 50_000) if part in name else b""
            archive.writestr(name, source.read(name).replace(before, stuffing + before, 1))
    return data.getvalue()


def actor(items, description=0):
    """A Pathfinder character whose every item is a weapon with bonuses."""
    action = {"actionType": "mwak", "damage": {"parts": [["1d6", "S"]]}}
    targets = ("skills", "attack", "damage")
    changes = [{"formula": "max(1, @attributes.hd.total)", "target": to} for to in targets]
    system = {"equipped": True, "actions": [action], "changes": changes, "text": "a" * description}
    weapons = [{"name": f"Axe {n}", "type": "weapon", "system": system} for n in range(items)]
    whole = {"name": "Zed", "type": "npc", "system": {"abilities": {}}, "items": weapons}
    return json.dumps(whole | {"_stats": {"systemId": "pf1"}}).encode()


def nested_arrays():
    inner = b"[" + b"1 " * 4000 + b"]"
    return filled_pdf({"STR": "9"}).replace(b"/Fields", b"/Junk [" + inner * 250 + b"] /Fields")


def long_sheets(word="a"):
    """An export of sheets that are all notes."""
    notes = {f"Tale {n}": fill(f"{word}, b 1; ", 1990) + "🎲" for n in range(99)}
    sheets = [{"name": name, "traits": notes, "croupier": {"version": 1}} for name in "AB"]
    return json.dumps(sheets, ensure_ascii=False).encode()


def long_sheets_at_table(play):
    (play.practice.folder / "a.json").write_bytes(long_sheets())
    play(IMPORT + "a.json")


def rules_file(count):
    return "".join(f'[[rule]]\nname = "R{n}"\ntraits = "Brawl"\ndice = 1\n' for n in range(count))


def table_file(documents):
    whole = {"format": "croupier-table", "version": 1, "documents": documents}
    return json.dumps(whole, ensure_ascii=False).encode()


def filler(size, last):
    """Text that does not compress. With an emoji, Python keeps it at four bytes a character."""
    return _RANDOM.randbytes(size).hex()[: size - len(last.encode())] + last


def long_macros(last, members=2000):
    def macros():
        return {"macros": {f"m{n}": "7 # " + filler(390, last) for n in range(10)}}

    return table_file({"seat": {str(10**17 + n): macros() for n in range(members)}})


def short_macros(members):
    macros = {"macros": {chr(97 + n): "7" for n in range(17)}}
    return table_file({"seat": {str(10**17 + n): macros for n in range(members)}})


def long_notes(last):
    def character(n):
        notes = {f"Note {k}": filler(990, last) for k in range(8)}
        return {
            "id": str(n),
            "name": f"N{n}",
            "kind": "vampire",
            "owner": 10**17 + n,
            "notes": notes,
        }

    return table_file({"character": {str(n): character(n) for n in range(1000)}})


def prose(lines):
    return "".join(f"Name: V{n}\nStr 2\n" + "Born in 1 town\n" * lines for n in range(200)).encode()


def diaries():
    """As much as one player may keep."""
    labels = [f"Diary {letter}" for letter in "ABCDEFGHI"]
    rows = [[f"D{n}", "vampire", *(filler(500, "🎲") for _ in labels)] for n in range(199)]
    return csv([["name", "kind", *labels], *rows])


def keep_diaries(play):
    (play.practice.folder / "first.csv").write_bytes(diaries())
    assert "199 characters" in play("ana> /character import file:first.csv")


def imported(file):
    def setup(play):
        (play.practice.folder / "first.json").write_bytes(file())
        assert "imported" in play("st> /table import file:first.json\nst> [Replace]")

    return setup


def deck():
    types = ("slashing", "piercing", "bludgeoning", "magic")
    effect = fill("1d4 bleed and ", 280) + "prone"
    rows = [[str(n), kind, "Cut", effect] for n in range(1, 201) for kind in types]
    return csv([["card", "type", "name", "effect"], *rows])


SET = "ana> /character set traits:"
HERO = (Path(__file__).parents[1] / "rules/importing/files/hero.txt").read_text("utf-8")
IMPORT = "st> /character import file:"
RULES = "st> /rules import file:a.toml"
TABLE = "st> /table import file:a.json"
REPLACE = TABLE + "\nst> [Replace]"
MONTH = "st> /st clock next:month\nst> [Confirm]"
HEAVY = [imported(lambda: long_notes("🎲"))]
CROWD = "st> /scene add name:Red count:100 kind:vampire traits:Nightmare 3"
SCENE = ["st> /scene start", CROWD]
FULL = [vampires(899), exported("st> /table export")]
TENFOLD = [vampires(79)]
NAMES = ",".join(f"V{n // 200}x{n % 200}" for n in range(800))
HUNDRED = ",".join(f"Red {n}" for n in range(1, 101))

# fmt: off
CASES = {
    "typed: 6,000 of ligatures": Case(SET + fill("ﷺ "), "needs a rating"),
    "typed: 6,000 of Hangul": Case(SET + fill("한 "), "needs a rating"),
    "typed: 6,000 accents": Case(SET + "a" + fill("\u0301\u0323", 5998), "could be"),
    "typed: 200 custom traits": Case(SET + ",".join(f"Q{chr(97 + n // 26)}{chr(97 + n % 26)}z 1" for n in range(200)), "sheet changes"),
    "typed: 400 rolled adjustments": Case(SET + "Search +100d6," * 400, "sheet changes", rules="d100"),
    "typed: 1,000 exploding dice": Case("ana> /roll pool:1000d2!", "1000d2"),
    "typed: odds of a pool of 100": Case("ana> /odds pool:100 again:8 rote:true", "%"),
    "typed: odds of 50d100": Case("ana> /odds pool:50d100", "50d100"),
    "typed: autocomplete of 6,000": Case("st> ?/character export who:" + fill("V0x1,"), "", FULL),
    "rule file: [ and 2,400 spaces": Case(RULES, "Line", file=text("[" + " " * 2400 + "\n", 250_000, 'name = "A"\ndice = "x"\nnote = [\n', "]")),
    "rule file: spaces in a good list": Case(RULES, "Line", file=text("[" + " " * 2400 + "\n],\n", 250_000, 'name = "A"\ntraits = [\n', "]")),
    "rule file: dotted keys": Case(RULES, "nested too deep", file=text("a." * 1200 + "b = 1\n", 250_000)),
    "rule file: 20,000 tables": Case(RULES, "no section", file=lambda: "".join(f"[a{n}.b.c.d]\n" for n in range(5000)).encode()),
    "rule file: 100 rules": Case(RULES + "\nana> /roll pool:str+brawl", "100 house rules", file=lambda: rules_file(100).encode()),
    "CSV: a roster of 200": Case(IMPORT + "a.csv", "200 characters", file=lambda: csv(roster(200))),
    "CSV: 1 MB in one row": Case(IMPORT + "a.csv", "columns", file=text("ab,", head="name,")),
    "CSV: 1 MB of rows": Case(IMPORT + "a.csv", "limit", file=text("a\n", head="name\n")),
    "CSV: a deck of 200 cards": Case("st> /crit import file:a.csv", "200 cards", file=deck, rules="d20"),
    "text: 1 MB of accents": Case(IMPORT + "a.txt", "", file=text("\u0301\u0323", head="Name: a")),
    "text: 1 MB of ligatures": Case(IMPORT + "a.txt", "", file=text("ﷺ ", head="Name: a")),
    "text: 1 MB of lines": Case(IMPORT + "a.txt", "limit", file=text("Str 3\n")),
    "JSON: 1 MB of lists": Case(IMPORT + "a.json", "limit", file=text("[],", head="[", tail="[]]")),
    "text: 200 blocks of prose": Case(IMPORT + "a.txt", "Too much", file=lambda: prose(90)),
    "text: 2,000 unread lines": Case(IMPORT + "a.txt", "200 characters", file=lambda: prose(10)),
    "JSON: two sheets of 200,000 letters": Case(IMPORT + "a.json", "2 characters", file=long_sheets, rules="d20"),
    "JSON: those two, asked to overwrite": Case(IMPORT + "a.json", "Overwrite", [long_sheets_at_table], lambda: long_sheets("c"), "d20"),
    "JSON: those two overwritten": Case(IMPORT + "a.json\nst> [Overwrite]", "Confirmed", [long_sheets_at_table], lambda: long_sheets("c"), "d20"),
    "JSON: those two, from a player": Case("ana> /character import file:a.json", "2 characters", file=long_sheets, rules="d20"),
    "JSON: those two exported": Case("st> /character export who:all", "exported", [long_sheets_at_table], rules="d20"),
    "Foundry: 5 MB, 2,000 weapons": Case(IMPORT + "a.json", "", file=lambda: actor(2000, 2100), rules="d20"),
    "Hero Lab: 200 heroes": Case(IMPORT + "a.por", "200 characters", file=lambda: portfolio(HERO, heroes=200), rules="d20"),
    "Hero Lab: 200 MB unpacked": Case(IMPORT + "a.por", "limit", file=lambda: portfolio(" " * (MB - 1) + "a", heroes=200), rules="d20"),
    "PDF: 1,001 fields": Case(IMPORT + "a.pdf", "limit", file=lambda: filled_pdf({str(n): "a" * 100 for n in range(1001)}), rules="d100"),
    "PDF: 2 MB of arrays": Case(IMPORT + "a.pdf", "PDF", file=nested_arrays, rules="d100"),
    "workbook: a roster of 200": Case(IMPORT + "a.xlsx", "200 characters", file=lambda: workbook(1, roster(200))),
    "workbook: 200 sheets of 5,000 rows": Case(IMPORT + "a.xlsx", "", file=lambda: workbook(200, last_row=5000)),
    "workbook: 5 MB of styles": Case(IMPORT + "a.xlsx", "limit", file=lambda: stuffed("styles", b"</cellXfs>", b"<xf/>")),
    "workbook: 5 MB in one row": Case(IMPORT + "a.xlsx", "limit", file=lambda: stuffed("sheet1", b"</row>", b"<c/>")),
    "table file: 8 MB of lists": Case(TABLE, "limit", file=text("[],", 8 * MB - 100, '{"a":[', "[]]}")),
    "table file: 8 MB of words": Case(TABLE, "limit", file=text('"ab",', 8 * MB - 100, '{"a":[', '""]}')),
    "table file: 8 MB of text": Case(TABLE, "limit", file=text("a", 8 * MB - 100, '{"a":"🎲', '"}')),
    "table file: 8 MB of empty texts": Case(TABLE, "cannot be read", file=text('""', 8 * MB - 100)),
    "table file: 8 MB in one record": Case(TABLE, "larger than", file=lambda: table_file({"seat": {"1": ["🎲" + "a" * 15] * 360_000}})),
    "table file: 190,000 records": Case(TABLE, "limit", file=lambda: table_file({"seat": {str(10**17 + n): {} for n in range(190_000)}})),
    "table file: 20,000 records": Case(REPLACE, "imported", file=lambda: short_macros(20_000)),
    "table file: 1 MB of small records": Case(REPLACE, "imported", file=lambda: short_macros(5000)),
    "table file: 1 MB of lists": Case(TABLE, "expected", file=lambda: table_file({"seat": {"1": [[]] * 199_000}})),
    "table file: 1 MB of records with emoji": Case(REPLACE, "imported", file=lambda: long_macros("🎲", 250)),
    "table file: 8 MB of records": Case(REPLACE, "imported", file=lambda: long_macros("a")),
    "table file: 8 MB of records with emoji": Case(REPLACE, "imported", file=lambda: long_macros("🎲")),
    "table file: 8 MB of sheets": Case(REPLACE, "imported", file=lambda: long_notes("a")),
    "table file: 8 MB of sheets with emoji": Case(REPLACE, "imported", file=lambda: long_notes("🎲")),
    "table of 8 MB: export": Case("st> /table export", "exported", HEAVY),
    "table of 8 MB: replaced by another": Case(REPLACE, "imported", HEAVY, lambda: long_notes("🎲")),
    "table of 8 MB: history, undo": Case("st> /history\nst> /undo", "Undone", HEAVY * 2),
    "table of 8 MB: clock": Case(MONTH, "Month 2", [imported(lambda: long_notes("a"))]),
    "table of 8 MB with emoji: clock": Case(MONTH, "Month 2", HEAVY),
    "a player's whole share, then the clock": Case(f"ana> /character import file:a.csv\n{MONTH}", "199 characters", file=diaries),
    "a player's whole share, overwritten": Case("ana> /character import file:a.csv\nana> [Overwrite]", "Confirmed", [keep_diaries], diaries),
    "table of 900: export": Case("st> /table export", "exported", FULL),
    "table of 900: import, undo": Case(TABLE + "\nst> [Replace]\nst> /history\nst> /undo", "imported", FULL),
    "table of 900: clock, 31 months, undo": Case("st> /st clock next:month count:31\nst> [Confirm]\nst> /history\nst> /undo", "Month 32", FULL),
    "table of 900: one name 1,200 times": Case("st> /character export who:" + fill("V0x1,"), "exported", FULL),
    "table of 900: a roll for 800": Case("st> /roll pool:str+brawl who:" + NAMES, "Rolled for each", FULL),
    "table of 900: a call, rolled for all": Case("st> /call pool:str+brawl\nst> [ST: roll the rest]", "success", FULL),
    "table of 900: damage to all": Case("st> /health damage amount:1 who:everyone force:true", "900 characters", FULL),
    "table of 900: list": Case("st> /character list", "V0x1", FULL),
    "table of 80: clock, a month": Case(MONTH, "Month 2", TENFOLD),
    "table of 80: export all": Case("st> /character export who:all", "80 characters", TENFOLD),
    "scene: 100 join": Case(CROWD, "join the scene", SCENE[:1]),
    "scene: 100 join a table of 900": Case(SCENE[0] + "\n" + CROWD, "join the scene", FULL),
    "scene: 100 more": Case(CROWD.replace("Red", "Green"), "at most 100", SCENE),
    "scene of 100: next, attack, end": Case("st> /scene next\nst> /attack target:Red 7 force:true\nst> /scene end", "Red 7", SCENE),
    "scene of 100: an effect on all": Case("st> /scene effect name:Hex modifier:-1 Initiative who:" + HUNDRED, "Hex on", SCENE),
    "journal: /stats of 2,000 × 1,000 dice": Case("ana> /stats\nana> /history", "average", [journal("1000d10000", entries=2100)]),
    "journal: /stats of 100,000 pools": Case("ana> /stats", "successes", [journal("100", entries=100_000)]),
    "200 previews": Case("st> /health damage amount:30 type:aggravated who:Mara\n" + "ana> /character delete\n" * 200 + "st> [Apply]", "dead", rules="wod"),
}
# fmt: on
