"""`python -m tests.formats` plays `every_game.txt`, and keeps the outcome as a new format's."""

import shutil
import sys
import tempfile
from pathlib import Path

from bot.store import schema
from bot.store.backups import back_up
from tests.harness import playing

here = Path(__file__).parent
kept = here / (sys.argv[1] if len(sys.argv) > 1 else schema.FORMAT)
if kept.exists():
    sys.exit(f"{kept} exists. Name a new folder, such as the release's number.")
with tempfile.TemporaryDirectory() as scratch, playing(Path(scratch)) as play:
    play.practice.folder = here
    play((here / "every_game.txt").read_text("utf-8"))
    play.wait(back_up(play.practice.bot.database.engine, kept / "croupier.sqlite"))
    for played in play.log:
        place, _, line = played.step.step.partition("> /")
        words = line.split()
        for file in (Path(file) for message in played.messages for file in message.files):
            if "export" in words:
                shutil.copy(file, kept / f"{place.partition('@')[2]}-{words[0]}{file.suffix}")
