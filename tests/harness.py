"""Playing at the practice table from an ordinary, synchronous test."""

import asyncio
import logging
from collections import defaultdict
from contextlib import AsyncExitStack, contextmanager
from unittest.mock import patch

from bot.practice.directives import play_line
from bot.practice.server import id_for
from bot.practice.table import PracticeTable
from bot.store import engines
from rules.engine.table import Table
from tests.readers import LineReaders, TableReaders, noting_calls


class Played(LineReaders):
    """What one line led to, as it reads on screen.

    `in` looks through all of it, but fails on words that are only in the edit of an earlier public
    message, such as the last turn's. Ask `edits` or `tracker` for those.
    """

    def __init__(self, play, step):
        super().__init__(play)
        self.step = step
        self.messages = step.messages
        self.choices = step.choices

    def _text(self, wanted):
        return "\n".join(message.plain for message in self.messages if wanted(message))

    @property
    def text(self):
        return self._text(lambda message: True)

    @property
    def public(self):
        """The new messages that everyone sees. Edits, such as the tracker's, are in `edits`."""
        return self._text(lambda message: message.seen_by == "everyone" and not message.edit)

    @property
    def edits(self):
        return self._text(lambda message: message.seen_by == "everyone" and message.edit)

    @property
    def tracker(self):
        """The edit to the tracker, without those to earlier results and turns."""
        (edit,) = [m for m in self.messages if m.edit and "Join" in m.buttons]
        return edit

    def only(self, seat):
        """What this seat alone was sent, in the channel or by DM."""
        return self._text(lambda message: message.seen_by == seat)

    def dm(self, seat):
        return self._text(lambda message: message.where == f"@{seat}")

    @property
    def buttons(self):
        return [label for message in self.messages if not message.edit for label in message.buttons]

    @property
    def menus(self):
        """The option labels of each menu that was sent or edited."""
        return [labels for message in self.messages for labels in message.menus]

    @property
    def options(self):
        return [label for labels in self.menus for label in labels]

    @property
    def pings(self):
        return [seat for message in self.messages for seat in message.pings]

    def __contains__(self, text):
        found = text in self._text(lambda one: one.seen_by != "everyone" or not one.edit)
        assert found or text not in self.edits, f"“{text}” is only in an edit: {self!r}"
        return found

    def __repr__(self):
        return f"\n{self.step.step}\n{self.step}\n"


class Play(TableReaders):
    """`play("ana> /roll pool:5")` plays one or more lines, and returns what the last led to."""

    def __init__(self, practice, loop, folder):
        self.folder = folder
        self.practice = practice
        self.wait = loop.run
        self.log = []
        """Everything played so far."""
        self.errors = []
        self.calls = defaultdict(list)
        """What `noting_calls` has seen of the line in play."""

    def __call__(self, script):
        for line in script.strip().splitlines():
            if (step := self.wait(play_line(self.practice, line))) is not None:
                self.log.append(Played(self, step))
                print(self.log[-1])
            if self.errors:
                raise RuntimeError(f"The bot logged an error: {self.errors[0]}")
            self.practice.env.raise_errors()
        return self.log[-1] if self.log else None

    def rules(self, text):
        """Have the ST import a rule file."""
        path = self.folder / "rules.toml"
        path.write_text(text, "utf-8")
        played = self(f"st> /rules import file:{path}")
        assert "Rules imported" in played, played
        return played

    def refused(self, line):
        """Play a line that must get one private reply and change nothing. Returns the reply."""
        before = self.snapshot()
        played = self(line)
        seat = line.strip().partition(">")[0].partition("@")[0]
        assert [message.seen_by for message in played.messages] == [seat], played
        after = self.snapshot()
        assert (after.sequence, after.documents) == (before.sequence, before.documents), played
        return played.text

    def snapshot(self, channel="table"):
        return self.wait(self.practice.bot.runner.tables.load(id_for("channel", channel)))

    def table(self, channel="table"):
        """The stored state, to look at what no message shows."""
        return Table(self.snapshot(channel).documents, self.practice.now())


class _Errors(logging.Handler):
    def __init__(self, found):
        super().__init__(logging.ERROR)
        self.found = found

    def emit(self, record):
        self.found.append(self.format(record))


@contextmanager
def playing(folder, seed=1, url=None):
    """Any error that the bot logs or raises, or an unanswered interaction, fails the test."""
    # Waiting for the disk only matters in a power cut. The store's own tests keep it.
    pragmas = (*engines._PRAGMAS, "synchronous=OFF")
    with asyncio.Runner() as loop, patch.object(engines, "_PRAGMAS", pragmas):
        stack = AsyncExitStack()
        table = PracticeTable(url or f"sqlite:///{folder / 'table.db'}", folder / "files", seed)
        play = Play(loop.run(stack.enter_async_context(table.opened())), loop, folder)
        # A half moon, so that no test depends on the day on which it runs.
        play("! date 2026-01-10 21:00")
        handler = _Errors(play.errors)
        logging.getLogger().addHandler(handler)
        try:
            with noting_calls(play):
                yield play
        finally:
            logging.getLogger().removeHandler(handler)
            loop.run(stack.aclose())
