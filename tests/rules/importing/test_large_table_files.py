"""A table file of over 1 MB is read a record at a time, and fetched again at the yes."""

import json
from pathlib import Path

import pytest

from bot.practice.server import id_for
from rules.engine.character import Character
from rules.engine.choices import Choice

NOTES = {f"Page {n}": "Zoë 🎲 " + "a" * 1900 for n in range(200)}
CHARACTERS = {
    name: {"id": name, "name": name.title(), "owner": id_for("user", "ana"), "notes": NOTES}
    for name in ("ada", "bea", "cal")
}
TEXT = json.dumps(
    {"format": "croupier-table", "version": 1, "documents": {"character": CHARACTERS}},
    ensure_ascii=False,
    indent=2,
)


@pytest.fixture
def asking(play, saved):
    play("st> /table setup rules:wod\nbo> /character create name:Ivo")
    return lambda content: f"st> /table import file:{saved('large.json', content)}"


def names(play):
    return [one.name for one in play.table().all(Character)]


def test_it_is_imported_after_a_restart_exported_whole_and_undone(play, asking):
    assert "3 player characters" in play(asking(TEXT)).only("st")
    [waiting] = play.snapshot().documents[Choice.KIND].values()
    assert len(waiting) < 1000
    play("! restart\nst> [Replace]\n! restart")
    [file] = play("st> /table export").messages[0].files
    assert json.loads(Path(file).read_bytes())["documents"]["character"] == CHARACTERS
    play("st> /undo")
    assert names(play) == ["Ivo"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_it_reads_as_windows_saves_it(play, asking, encoding):
    play(asking(TEXT.replace("\n", "\r\n").encode(encoding)) + "\nst> [Replace]")
    assert play.character("Cal").notes == NOTES


def test_a_fault_is_named_and_changes_nothing(play, asking):
    for content, cause in [
        (TEXT.encode("cp1252", "replace"), "Save it as UTF-8"),
        (TEXT[:-100], "truncated"),
        (TEXT.replace('"bea": {', '"bea" {'), "expected ':'"),
        (TEXT.replace('"bea": {', '"ada": {'), "“ada” twice"),
        (TEXT.replace('"Page 7"', '"Page 8"'), "“Page 8” twice"),
        (TEXT.replace('"version": 1', '"version": 2'), "newer Croupier"),
        (TEXT.replace('"name": "Bea"', '"name": 7'), "The character “bea”: expected str"),
        (TEXT.replace("a" * 1900, "a" * 2600), "larger than Croupier ever makes it"),
        (TEXT.replace("Ada", "a" * 100_001), "limit of 100,000 bytes"),
        (TEXT.replace('"Ada"', "[" * 100_000 + "]" * 100_000), "nested"),
        (f"[{TEXT}]", "not a file that /table import reads"),
        (json.dumps({f"{n:030}": 1 for n in range(40_001)}), "more records than the limit"),
    ]:
        assert cause in play.refused(asking(content))


def test_one_that_discord_has_dropped_is_asked_for_again(play, asking):
    play(asking(TEXT))
    play.practice.env.backend.cdn._blobs.clear()
    assert "Attach it again" in play.refused("st> [Replace]")
    assert names(play) == ["Ivo"]
