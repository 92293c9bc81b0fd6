"""A `Context` for actions that also need the journal or the database."""

from collections import defaultdict
from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple, ParamSpec, TypeVar

from sqlalchemy import Executable

from bot.pipeline.origin import Origin, home_channel, seating_of
from bot.pipeline.workers import is_quick, off_loop
from bot.render import components
from bot.store.journal import Entry, Journal, row, visible_to
from bot.store.tables import Snapshot, Tables
from rules.characters.probing import report_if_unwatched
from rules.engine.chance import Chance
from rules.engine.choices import closed_choices
from rules.engine.context import Answered, Context
from rules.engine.documents import Change
from rules.engine.messages import Audience
from rules.engine.refusal import Refusal
from rules.engine.table import Seating, Table
from rules.engine.text import Text, joined, quoted, user

P = ParamSpec("P")
T = TypeVar("T")


class Mark(NamedTuple):
    """Words to put on top of the message that shows an earlier result."""

    place: int
    """A channel, or the user in whose DMs it is."""
    in_dm: bool
    after: int
    """The id of the result's interaction."""
    reference: str
    """The result's number. If empty, it is the message that still has the spent controls."""
    text: Text
    spent_route: str
    """The controls to take off. Empty for all of them."""
    is_answer: bool = False
    """It was never copied, so only the interaction's own answer can be it."""


class Session(Context):
    """A `Context` with the interaction, the journal and the store."""

    def __init__(
        self, tables: Tables, origin: Origin, snapshot: Snapshot, chance: Chance, now: datetime
    ) -> None:
        super().__init__(
            Table(snapshot.documents, now),
            origin.caller(seating_of(snapshot)),
            origin.place,
            chance,
            f"{origin.interaction.id:016x}",
        )
        self.tables = tables
        self.origin = origin
        self.snapshot = snapshot
        self.statements: list[Executable] = []
        """Committed together with the action's changes."""
        self.marks: list[Mark] = []
        self.changes: list[Change] = []
        """What the action changed, once it is over."""
        self.undoable = True
        self.next_number = snapshot.last_number + 1
        self.private_thread = origin.place if origin.in_private_thread else 0
        self.restricted_channel = origin.rooms[-1] if origin.rooms else 0

    @property
    def room(self) -> int:
        """The private thread or restricted channel whose history this belongs to, or 0."""
        return self.private_thread or self.restricted_channel

    @property
    def journal(self) -> Journal:
        return Journal(self.tables.database, self.origin.table_id)

    async def work(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Call the rules, in a thread unless the command is known to be quick.

        The runner does this for a plain action. An async one does it for each long step.
        """
        if is_quick(self.origin.interaction, self.snapshot.documents):
            return function(*args, **kwargs)
        return await off_loop(self.caller.user, function, *args, **kwargs)

    async def entry(self, reference: str) -> Entry:
        """The result called `41`, `#41` or, for an ST, `H57`, if the caller may see it."""
        typed = reference.strip().lstrip("#").upper()
        digits = typed.removeprefix("H") if self.caller.is_st else typed
        entry = None
        if digits.isascii() and digits.isdigit() and len(digits) < 10:
            column = row.number if digits == typed else row.sequence
            visible = visible_to(self.caller.viewer, self.origin.rooms)
            entry = await self.journal.last(column == int(digits), visible)
        if entry is None:
            raise Refusal(f"There is no result {quoted(reference)} in this table's /history.")
        return entry

    def finish(self) -> None:
        super().finish()
        report_if_unwatched(self)
        if self.answered and self.caller.on_private_message:
            self._mark_answered(self.answered)

    def _mark_answered(self, choice: Answered) -> None:
        """It was answered on a private copy, and the message that asked would go on waiting."""
        text = joined([["Answered by ", user(self.caller.user)], choice.label], ": ")
        for where in self._shown_in(choice.place, choice.audience):
            self.marks.append(Mark(*where, choice.interaction, "", text, self.spent_route))

    def clear_closed_choices(self) -> None:
        """Take their buttons off the message that was pressed, and off a result that is replaced.

        Elsewhere they stay, and are refused: to find a message takes requests to Discord.
        """
        pressed = self.origin.interaction.message
        routes = components.routes(pressed) if pressed else []
        earlier: dict[tuple[int, bool, int], list[str]] = defaultdict(list)
        for key, choice in closed_choices(self.changes) if routes or self.replaces_result else ():
            spent = choice.spent_route(key)
            if any(components.is_under(route, spent) for route in routes):
                self.spent_route = f"{self.spent_route}\n{spent}".strip()
            elif self.replaces_result:
                for place, in_dm in self._shown_in(choice.place, choice.audience, choice.raised_by):
                    earlier[place, in_dm, choice.asked_in].append(spent)
        self.marks += [Mark(*where, "", "", "\n".join(spent)) for where, spent in earlier.items()]

    def mark(self, entry: Entry, text: Text, spent_route: str = "") -> None:
        """Say on a result's own messages what has become of it."""
        if not entry.has_result:
            return
        for where in self._shown_in(entry.place_id, entry.audience):
            mark = Mark(*where, entry.interaction_id, entry.reference, text, spent_route)
            self.marks.append(mark._replace(is_answer=entry.audience is Audience.ME))

    def _shown_in(self, place: int, audience: Audience, author: int = 0) -> list[tuple[int, bool]]:
        """Where a result's messages are, each as a `Mark`'s `place` and `in_dm`."""
        if audience is Audience.TABLE:
            return [(place, False)]
        readers = [author] if author and audience is Audience.ME else self.table.storytellers
        return [(reader, True) for reader in readers]

    def create_table(self) -> None:
        """A table that stores anything claims its channel. One that has only rolled does not."""
        interaction, seating = self.origin.interaction, self.table.one(Seating)
        if interaction.guild is None:
            return
        home = home_channel(interaction)
        seating.guild = interaction.guild.id
        # A server that added the commands without the bot does not give its name.
        server = interaction.guild.name or "a server"
        seating.name = f"#{home.name if home else 'channel'} in {server}"
        seating.places = list(dict.fromkeys([self.origin.table_id, *seating.places]))
