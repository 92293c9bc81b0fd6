"""What bounds the work on a file of many sheets, and the report of it."""

from rules.importing import characters, summary


def test_only_so_many_lines_of_a_file_are_set_aside(wod, saved, monkeypatch):
    monkeypatch.setattr(characters, "UNREAD_LIMIT", 4)
    blocks = [f"Name: V{n}\nStr 2\nBorn in 1 town\nDied in 2 wars\n" for n in range(3)]
    refusal = wod.refused(f"st> /character import file:{saved('three.txt', ''.join(blocks))}")
    assert "(V2): Too much of that file cannot be read" in refusal
    wod(f"st> /character import file:{saved('two.txt', ''.join(blocks[:2]))}")
    assert wod.rating("V1", "Strength") == 2


def test_long_sheets_are_imported_whole_and_reported_in_part(wod, saved, monkeypatch):
    monkeypatch.setattr(summary, "_ROOM", 1000)

    def importing(diary):
        file = saved("two.csv", f"name,Strength,Diary\nAda,4,{diary}\nBea,2,short\n")
        return wod(f"cy> /character import file:{file}")

    shown = importing("a" * 600).public
    assert "Strength 4" in shown
    assert "Diary: short" in shown
    assert "aaa" not in shown
    assert shown.count("The rest is in /character show") == 1
    assert wod.character("Ada").notes["Diary"] == "a" * 600
    assert "bbb" not in importing("b" * 600).only("cy")
    wod("cy> [Overwrite]")
    assert wod.character("Ada").notes["Diary"] == "b" * 600
