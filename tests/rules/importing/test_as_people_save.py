"""Files made by other programs, in layouts that are no plain roster."""

import io

import openpyxl
import pytest

from rules.characters.traits import spellings
from rules.engine.refusal import Refusal
from rules.engine.table import Table
from rules.formats.upload import Upload
from rules.importing.find_characters import find_characters

PAPER = [
    ["Name:", "Mara", None, "Clan", "Daeva"],
    ["Attributes"],
    ["Intelligence", 2, "Strength", "•••", "Presence", None],
    ["Wits", 3, "Dexterity", 2, "Yachts", 1],
]


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def read(name, data):
    return find_characters(Upload(name, data), spellings(Table({}, None).rules))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("form.csv", "Character Name;Str [1-5];Wits (dots)\nMara;3,0;NaN\nIvo;2,00;\n"),
        ("keyed.json", '{"Mara": {"Str": 3}, "Ivo": {"Str": 2}}'),
        ("blocks.txt", "Mara\nStr: 3\n\n**Ivo**\n\nStr: 2\n"),
    ],
)
def test_two_characters(name, text):
    drafts = read(name, text.encode()).drafts
    assert [(one.name, one.traits) for one in drafts] == [("Mara", "Str: 3"), ("Ivo", "Str: 2")]


def test_a_gap_inside_one_block_starts_no_other():
    assert len(read("a.txt", b"Mara\nStr 3\n\nIn Gauru\nDex 4\n").drafts) == 1


def test_a_sheet_laid_out_as_on_paper(wod, saved):
    shown = wod(f"ana> /character import file:{saved('a.xlsx', workbook(Mine=PAPER))}")
    mara = shown.character("Mara")
    assert mara.traits.items() >= {"Strength": 3, "Wits": 3, "Yachts": 1}.items()
    assert mara.notes["Clan"] == "Daeva"
    with pytest.raises(Refusal, match="Row 5 has “4” with no trait"):
        read("a.xlsx", workbook(Mine=[*PAPER, ["Brawl", 1, 4]]))


def test_a_workbook_says_what_it_left_or_lost(play, saved):
    players, others = [["name", "player"], ["Mara", 1.2345678901234567e17]], [["name", "Str"]]
    both = workbook(PCs=players, NPCs=others)
    assert read("a.xlsx", both).form == "the sheet “PCs”, and not the sheet “NPCs”"
    play("st> /table setup rules:wod")
    assert "rounded" in play.refused(f"st> /character import file:{saved('a.xlsx', both)}")


def test_the_reply_shows_the_letters_that_windows_1252_gave(wod):
    rows = "name,Concept\nRené,night nurse at the county hospital and a member of its board\n"
    path = wod.folder / "cast.csv"
    for data, said in [
        (rows.encode("cp1252"), "Windows-1252, which gave é."),
        (rows.replace("é", "é Ann").encode() + b"Bo,O\x92Neill\n", "which gave Ã © ’."),
    ]:
        path.write_bytes(data)
        assert said in wod(f"st> /character import file:{path}")
    path.write_bytes(rows.replace("René", "Zoë").encode())
    assert "Windows-1252" not in wod(f"st> /character import file:{path}")
