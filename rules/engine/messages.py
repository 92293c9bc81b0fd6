"""Messages, and `Message.cut`, which removes the secrets that a viewer may not see."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Literal, Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.text import FaceStyle, Span, Text, bold, spans, written

Tone: TypeAlias = Literal["plain", "good", "great", "bad", "dire", "hidden"]
LineStyle: TypeAlias = Literal["title", "body", "note"]
ButtonStyle: TypeAlias = Literal["plain", "primary", "danger"]

ITEM_LIMIT = 25
"""The most options that Discord shows in a menu."""


class Audience(StrEnum):
    """Who is sent an action's result. Storytellers find all of them in the history."""

    TABLE = "table"
    ME = "me"
    ST = "st"
    BLIND = "blind"


class Viewer(Struct, frozen=True):
    """Whom a message is shown to."""

    user: int = 0
    is_st: bool = False


EVERYONE = Viewer()


class Line(Struct, omit_defaults=True):
    """One line of a message: its public text, and any secret versions of it."""

    text: list[Span]
    style: LineStyle = "body"
    full: list[Span] | None = None
    """What Storytellers see in place of `text`."""
    own: dict[int, list[Span]] = {}
    """What particular players see in place of `text`."""


class Button(Struct, frozen=True, omit_defaults=True):
    """Made by a `Handler` or a `Decision`, which is what answers it."""

    label: str
    route: str
    style: ButtonStyle = "plain"


class Item(Struct, frozen=True, omit_defaults=True):
    """One option of a menu."""

    label: str
    value: str
    description: str = ""
    chosen: bool = False
    secret: bool = False
    """Only Storytellers see it or may pick it, as with a hidden NPC."""


def _seen(items: list[Item], viewer: Viewer) -> list[Item]:
    return [item for item in items if viewer.is_st or not item.secret]


class Menu(Struct, frozen=True, omit_defaults=True):
    """A list to pick from. A `MenuHandler` gives it its route, and answers it."""

    prompt: str
    items: list[Item]
    most: int = 1
    least: int = 1
    route: str = ""
    start: int = 0
    """The item at which the page on screen starts."""

    def cut(self, viewer: Viewer) -> Self:
        return replace(self, items=_seen(self.items, viewer))


class File(Struct, frozen=True):
    name: str
    data: bytes
    alt: str = ""


class View(Struct, frozen=True, omit_defaults=True):
    """A message with nothing left in it that its viewer may not see. Only views can be sent."""

    lines: list[tuple[LineStyle, list[Span]]]
    tone: Tone = "plain"
    buttons: list[Button] = []
    files: list[File] = []
    pings: list[int] = []
    footer: str = ""
    menus: list[Menu] = []


def _without_emoji(span: Span) -> Span:
    return Span(span.text, written(span.style)) if isinstance(span.style, FaceStyle) else span


class Message(Struct, omit_defaults=True):
    """An action's output, secrets included. It is false while it has no lines."""

    lines: list[Line] = []
    tone: Tone = "plain"
    buttons: list[Button] = []
    files: list[File] = []
    pings: list[int] = []
    menus: list[Menu] = []

    def __bool__(self) -> bool:
        return bool(self.lines)

    def title(self, *text: Text, tone: Tone | None = None, full: Text = "") -> Self:
        """Put the outcome on top, whatever has been said so far. STs see `full`, if given."""
        public, for_sts = spans(text), spans(full)
        self.lines.insert(0, Line(public, "title", None if for_sts in ([], public) else for_sts))
        self.tone = tone or self.tone
        return self

    def say(self, *text: Text) -> Self:
        return self.add(Line(spans(text)))

    def note(self, *text: Text) -> Self:
        """Small print: the working, or a hint."""
        return self.add(Line(spans(text), "note"))

    def secret(
        self, full: Text, public: Text = "", *, reader: int | None = None, style: LineStyle = "body"
    ) -> Self:
        """A line for Storytellers and `reader`. Everyone else gets `public`, or no line."""
        own = {reader: spans(full)} if reader else {}
        return self.add(Line(spans(public), style, spans(full), own))

    def add(self, *lines: Line) -> Self:
        self.lines += [line for line in lines if line.text or line.full]
        return self

    def offer(self, controls: Button | Menu | Iterable[Button | Menu]) -> Self:
        """Of five rows, a menu takes one, above the buttons. An empty menu is not shown."""
        for control in [controls] if isinstance(controls, Button | Menu) else controls:
            if isinstance(control, Menu):
                self.menus.append(control)
            else:
                self.buttons.append(control)
        return self

    def absorb(self, other: "Message") -> Self:
        """Take in another message. Its title becomes an ordinary line."""
        for line in other.lines:
            style = "body" if line.style == "title" else line.style
            self.lines.append(Line(line.text, style, line.full, line.own))
        self.files += other.files
        self.pings += other.pings
        return self.offer([*other.menus, *other.buttons])

    def kept_to_sts(self, reader: int | None = None) -> Self:
        """Make every line a secret. `reader` still gets what they would have."""
        for line in self.lines:
            line.own = {reader: line.own.get(reader, line.text)} if reader else {}
            line.text, line.full = [], line.full or line.text
        return self

    def emphasized(self) -> Self:
        """For one result among several: its title stays bold when it is absorbed.

        Its faces stay text, since emoji would push the next result out of a push notification.
        """
        for line in self.lines:
            line.text = [_without_emoji(span) for span in line.text]
            line.full = line.full and [_without_emoji(span) for span in line.full]
            if line.style == "title":
                line.text = [bold(s.text) if s.style == "plain" else s for s in line.text]
        return self

    def cut(self, viewer: Viewer, footer: str = "") -> View:
        lines = []
        for line in self.lines:
            text = line.own.get(viewer.user, line.text)
            if viewer.is_st and line.full is not None:
                text = line.full
            if text:
                lines.append((line.style, text))
        menus = [shown for menu in self.menus if (shown := menu.cut(viewer)).items]
        return View(lines, self.tone, self.buttons, self.files, self.pings, footer, menus)


class Field(Struct, frozen=True):
    """A box to type in or, with `items`, a menu. Several picks come as one value, a line each."""

    label: str
    hint: str = ""
    required: bool = True
    long: bool = False
    value: str = ""
    """What it holds when the form opens."""
    items: list[Item] = []
    """A form cannot turn pages, so past 25 items this is a box again: check what comes back."""
    most: int = 1

    @property
    def is_menu(self) -> bool:
        return 0 < len(self.items) <= ITEM_LIMIT


class Form(Struct, frozen=True):
    """A pop-up of up to five fields. Its handler gets their values after its own arguments."""

    title: str
    route: str
    fields: list[Field]

    def cut(self, viewer: Viewer) -> Self:
        fields = [replace(field, items=_seen(field.items, viewer)) for field in self.fields]
        return replace(self, fields=fields)
