"""The `Context` that every action gets: the table, the caller, dice, and its output."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from msgspec import Struct, to_builtins

from rules.engine.chance import AverageChance, Chance, RecordedChance
from rules.engine.character import Character
from rules.engine.documents import Change
from rules.engine.hooks import Event
from rules.engine.messages import Audience, Form, Menu, Message, Viewer
from rules.engine.refusal import Refusal
from rules.engine.table import Table
from rules.engine.text import Text, code

_OPENNESS = [Audience.TABLE, Audience.ME, Audience.ST, Audience.BLIND]

FOR_STS_ALONE = "h"
"""Follows the interaction's id in the token of a context whose result only STs are sent."""

_MOST_GATHERED = 25
"""Lines, and buttons, in one DM."""


@dataclass(frozen=True)
class Caller:
    """The user who sent the command or pressed the button."""

    user: int
    name: str
    is_st: bool = False
    is_manager: bool = False
    """Has Manage Channels here."""
    has_st_role: bool = False
    in_dm: bool = False
    on_private_message: bool = False
    """Pressed a button on a message that only they can see."""

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.user, self.is_st)

    def acts_for(self, owner: int | None) -> bool:
        """Whether they may act for a character with this owner: an ST may for anyone."""
        return self.is_st or owner == self.user


class Fact(Struct, omit_defaults=True):
    """Something that the journal keeps for later commands to read, such as a roll or a hit."""

    KIND: ClassVar[str]


@dataclass
class Undone(Event):
    """These changes, newest first, have just been taken back."""

    ctx: "Context"
    changes: list[Change]


class DirectMessage(NamedTuple):
    """A direct message. It is stored with the result, and waits in the inbox if DMs are closed."""

    user: int
    message: Message
    as_st: bool


class Answered(NamedTuple):
    """A choice that an action answers, and where it was asked."""

    place: int
    audience: Audience
    interaction: int
    label: str


class Context:
    """An action changes `table` and writes its messages here. None is sent until it is saved."""

    def __init__(self, table: Table, caller: Caller, place: int, chance: Chance, token: str):
        self.table = table
        self.caller = caller
        self.place = place
        """The channel or thread acted on. In a DM, the one that the caller has picked."""
        self.private_thread = 0
        """The private thread that this happens in, if any. Nothing of it reaches the parent."""
        self.next_number = 0
        """The number that this result gets if it is public; 0 where results have none."""
        self.chance = table.chance = RecordedChance(chance)
        self.result = Message()
        """What happened: numbered, kept in the history, and sent to `audience`."""
        self.audience = Audience.ME if caller.in_dm else Audience.TABLE
        self.secret_roller = 0
        """The player whose secret action an ST's answer carries out, and who is owed its result."""
        self.reply = Message()
        """For the caller alone, and not kept."""
        self.update: Message | None = None
        """Takes the place of the message whose button was pressed."""
        self.update_follows = False
        """A private `update` goes below whatever else is posted, so that it stays in reach."""
        self.result_is_in_update = False
        """The result is kept, but not posted again."""
        self.spent_route = ""
        """Controls whose route starts with one of these lines are taken off that message."""
        self.stamp: Text = ""
        """Is put on top of that message, to say what has become of it."""
        self.answered: Answered | None = None
        self.replaces_result = False
        """Of an earlier result, whose message then loses the buttons of the choices that close."""
        self.picks: Sequence[str] = ()
        """The keys of what was picked in a menu. Its handler is given their values."""
        self.proviso = ""
        """What a confirmation was given with, where it had more than one way to say yes."""
        self.turned_menu: Menu | None = None
        """Takes the place of the menu that was picked from."""
        self.form: Form | None = None
        self.announcements: list[tuple[int, Message]] = []
        self.direct_messages: list[DirectMessage] = []
        self.facts: list[tuple[str, Any]] = []
        self.named: list[Character] = []
        self.passed_over: list[Character] = []
        """Those whom the command named, and its result leaves out."""
        self.is_sheet_edit = False
        """Set by the one kind of action that a player may undo."""
        self.recheck_trackers = False
        """Send the trackers again though nothing changed, in case one was deleted."""
        self.is_rehearsal = False
        """Nothing counts, and the dice are stand-ins that nobody should be shown."""
        self.forced = False
        self.is_sts_roll = caller.is_st
        """An ST wrote what is rolled, so that a difficulty in it is not for players to see."""
        self.token = token
        self._ids = 0
        self._gathered = Message()
        self._is_unlimited = False

    def new_id(self) -> str:
        """Unique for good, and not a count from which hidden things could be told."""
        self._ids += 1
        return f"{self.token}.{self._ids:03}"

    def hide(self, audience: Audience | None = Audience.ME) -> None:
        """Keep the result out of the channel. It never becomes more open again."""
        if audience in (Audience.ST, Audience.BLIND) and not self.table.storytellers:
            raise Refusal(
                "This table has no Storyteller to roll in secret for. One takes the seat with ",
                code("/table setup"),
                ".",
            )
        self.audience = max(self.audience, audience or Audience.TABLE, key=_OPENNESS.index)

    def hide_if_npc(self, character: Character) -> None:
        """For a result that is all about a sheet."""
        if character.is_npc:
            self.hide()

    def hide_from_players(self) -> None:
        self.hide(Audience.ME if self.caller.is_st and not self.secret_roller else Audience.BLIND)

    @property
    def player_owed_result(self) -> int:
        """The `secret_roller`, unless the result has since become one that they may not see."""
        is_theirs = self.audience is Audience.ST and not self.is_sheet_edit
        is_known = all(character.visibility == "seen" for character in self.named)
        return self.secret_roller if is_theirs and is_known else 0

    @property
    def is_hidden(self) -> bool:
        return self.audience is not Audience.TABLE

    def announce(self, message: Message, place: int | None = None) -> None:
        """Post in the channel, after the result, even when that is hidden or asked for by DM."""
        self.announcements.append((place or self.place, message))

    def announce_if_by_dm(self) -> None:
        """For a result that the table must hear of, wherever it was asked for."""
        if self.caller.in_dm:
            self.announce(Message().absorb(self.result))

    def show_page(self, message: Message) -> None:
        """Reply in private; from a button on a private message, take that message's place."""
        if self.caller.on_private_message:
            self.update = message
        else:
            self.reply = message

    def tell(self, user: int, message: Message) -> None:
        self.direct_messages.append(DirectMessage(user, message, as_st=False))

    def tell_sts(self, message: Message) -> None:
        self.direct_messages += [
            DirectMessage(user, message, as_st=True) for user in self.table.storytellers
        ]

    def whisper_to_sts(self, message: Message) -> None:
        """By DM, or in the private reply if the caller is the only ST."""
        if self.caller.is_st and self.table.storytellers == [self.caller.user]:
            self.reply.absorb(message)
        else:
            self.gather_for_sts(message)

    def gather_for_sts(self, message: Message) -> None:
        """All that one action gathers is one DM, for as long as it fits in one."""
        sent = self._gathered
        is_full = len(sent.lines) >= _MOST_GATHERED
        if not sent or is_full or len(sent.buttons) + len(message.buttons) > _MOST_GATHERED:
            sent = self._gathered = Message()
            self.tell_sts(sent)
        sent.absorb(message)

    def player_of(self, character: Character | None) -> int | None:
        """Whose roll it is: the character's player, or with no character the caller."""
        return character.owner if character else self.caller.user

    def record(self, fact: Fact) -> None:
        self.facts.append((fact.KIND, to_builtins(fact)))

    def require_st(self, doing: str) -> None:
        if self.caller.is_st:
            return
        if self.table.storytellers:
            raise Refusal(f"Only a Storyteller can {doing}.")
        raise Refusal(
            f"Only a Storyteller can {doing}, and this table has none yet. Take the seat with ",
            code("/table setup"),
            ".",
        )

    def force(self, forced: bool) -> None:
        """Take a command's `force` option."""
        if forced:
            self.require_st("force a way past a limit")
            self.forced = True

    def limit(self, *text: Text) -> None:
        """A rule forbids this: refuse, unless an ST forced it, and then say so in the result."""
        if self._is_unlimited:
            return
        if not self.forced:
            raise Refusal(text)
        # The reason may quote a sheet that players cannot see.
        self.result.secret(["ST override: ", text], "ST override", style="note")

    @contextmanager
    def unlimited(self) -> Iterator[None]:
        """No `limit` holds inside the block, and none is mentioned."""
        was, self._is_unlimited = self._is_unlimited, True
        try:
            yield
        finally:
            self._is_unlimited = was

    @contextmanager
    def aside(self) -> Iterator[Message]:
        """Collect what is said inside the block apart from the result, to place it later."""
        result, self.result = self.result, Message()
        try:
            yield self.result
        finally:
            self.result = result

    def rehearsal(self) -> "Context":
        """A context on a copy of the table, whose changes are thrown away."""
        copy = Context(self.table.fork(), self.caller, self.place, AverageChance(), self.new_id())
        copy.audience, copy.forced = self.audience, self.forced
        copy.private_thread, copy.is_rehearsal = self.private_thread, True
        return copy

    def finish(self) -> None:
        """Called by the runner once the action is done."""
        if self.audience is Audience.TABLE and self.result:
            for character in self.named:
                if character.visibility == "offstage":
                    character.visibility, character.thread = "seen", self.private_thread
                elif not self.private_thread:
                    character.thread = 0
