"""What any release has stored or exported must open in this one."""

import asyncio
from pathlib import Path

import pytest
from msgspec import json
from sqlalchemy import select

from bot.commands import history, panel  # noqa: F401 - for their kinds of fact
from bot.store import schema
from bot.store.journal import Body
from bot.store.restore import opened_backup
from rules.engine.context import Fact
from rules.engine.documents import KINDS
from rules.engine.messages import View
from tests import formats
from tests.databases import restore
from tests.harness import playing
from tests.releases import RELEASES, backup_of

KEPT = sorted(path.parent for path in Path(formats.__file__).parent.glob("*/croupier.sqlite"))
each_format = pytest.mark.parametrize("kept", KEPT, ids=lambda path: path.name)


def test_the_present_format_is_among_them():
    assert schema.FORMAT in [path.name for path in KEPT]


def survives(stored, kind):
    """Decoding drops a field that has been renamed, and encoding one whose default has changed."""
    return json.decode(json.encode(json.decode(stored, type=kind))) == json.decode(stored)


def facts(kind=Fact):
    for child in kind.__subclasses__():
        yield child
        yield from facts(child)


@pytest.mark.parametrize("kept", KEPT + RELEASES, ids=lambda path: "/".join(path.parts[-2:]))
async def test_every_record_reads_as_it_was_written(kept, tmp_path):
    file = backup_of(kept, tmp_path) if kept in RELEASES else kept / "croupier.sqlite"
    async with opened_backup(file) as engine, engine.connect() as connection:
        documents = list(await connection.execute(select(schema.documents.c["kind", "body"])))
        bodies = list(await connection.scalars(select(schema.journal.c.body)))
        views = [
            view
            for table in (schema.letters, schema.trackers)
            for view in await connection.scalars(select(table.c.view))
        ]
    fact_kinds = {kind.KIND: kind for kind in facts() if hasattr(kind, "KIND")}
    records = [(text, Body) for text in bodies] + [(text, View) for text in views]
    for body in (json.decode(text, type=Body) for text in bodies):
        documents += [(change.kind, change.after) for change in body.changes if change.after]
        records += [(json.encode(fact), fact_kinds[kind]) for kind, fact in body.facts]
    records += [(text, KINDS[kind]) for kind, text in documents]
    assert len({kind for _, kind in records}) > 40
    if kept in RELEASES:
        paths = json.decode((kept / "interface.json").read_bytes())
        stored = {path.split()[1] for path in paths if path.startswith(("document ", "fact "))}
        assert stored <= {getattr(kind, "KIND", "") for _, kind in records}
    assert [record for record in records if not survives(*record)] == []


@each_format
def test_play_goes_on(kept, url, tmp_path):
    asyncio.run(restore(kept / "croupier.sqlite", url))
    with playing(tmp_path, url=url) as play:
        for game in ("wod", "gritty", "larp", "d100", "d20"):
            assert "Mara" in play(f"ana@{game}> /character show")
            assert "Mara" in play(f"ana@{game}> /history")
        assert "past the night watch" in play("st@wod> /st inbox")
        assert play("ana@wod> /roll pool:sneak").terms["Stealth"] == 2
        assert "Lurker" in play("st@gritty> /scene show").only("st")
        assert "Vic" in play("cy@gritty> /feed drink vitae:1").public
        assert "Undone" in play("st@dm> /undo")


@each_format
def test_exports_can_be_imported(kept, play):
    play.practice.folder = kept
    exports = sorted(path.name for path in kept.glob("*-*"))
    assert len(exports) >= 10
    for number, name in enumerate(exports):
        game, what = Path(name).stem.split("-")
        st = f"st@room{number}>"
        play(f"{st} /table setup rules:{game}")
        if buttons := play(f"{st} /{what} import file:{name}").buttons:
            play(f"{st} [{buttons[0]}]")
        if what == "rules":
            assert "Luna hides her own" in play(f"{st} /rules show rule:shadow-cloak")
        else:
            assert "Mara" in play(f"{st} /character list")
