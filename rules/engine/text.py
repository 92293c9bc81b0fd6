"""Styled text spans and wording helpers. A plain string is never read as Markdown."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, TypeAlias, TypeVar, cast

from msgspec import Struct

T = TypeVar("T")

MINUS = "−"
_DASHES = str.maketrans(dict.fromkeys("−–—‐‑‒﹣", "-") | {"’": "'", "‘": "'"})
_SHORT = 200
_LONGEST_LIGATURE = 4
_PIECE = re.compile(rf".{{1,{_SHORT}}}(?![^\0-\x7f])|.{{1,{_SHORT}}}", re.DOTALL)


Mark: TypeAlias = Literal["plain", "hit", "again", "dropped"]
"""What became of a die or a card. An `again` is a hit that added another."""
Style: TypeAlias = Literal["plain", "bold", "italic", "strike", "code", "user", "channel"]
CardPart: TypeAlias = Literal["card-name", "card-effect", "card-flavor"]


class FaceStyle(Struct, frozen=True, array_like=True):
    """The style of a die's or a playing card's face, which is shown as a picture if it can be."""

    kind: str
    """A die such as `d10`, or a suit such as `spades`."""
    number: int
    mark: Mark = "plain"


class Span(Struct, frozen=True, array_like=True):
    """A run of text in one style."""

    text: str
    style: Style | CardPart | FaceStyle = "plain"


Text: TypeAlias = "str | Span | Sequence[Text]"

_WRITTEN: dict[str, Style] = {
    "hit": "bold",
    "again": "bold",
    "dropped": "strike",
    "card-name": "bold",
    "card-effect": "plain",
    "card-flavor": "italic",
}


def written(style: Style | CardPart | FaceStyle) -> Style:
    """How a style looks without its picture."""
    name = style.mark if isinstance(style, FaceStyle) else style
    return _WRITTEN.get(name) or cast(Style, name)


def bold(text: object) -> Span:
    return Span(str(text), "bold")


def italic(text: object) -> Span:
    return Span(str(text), "italic")


def strike(text: object) -> Span:
    return Span(str(text), "strike")


def code(text: object) -> Span:
    """Something to type, such as a command."""
    return Span(str(text), "code")


def user(user_id: int) -> Span:
    """A member's name. It notifies them only if the message lists them in `pings`."""
    return Span(str(user_id), "user")


def channel(channel_id: int) -> Span:
    return Span(str(channel_id), "channel")


def card_line(name: str, effect: str, flavor: str, *, after_name: str = ": ") -> list[Span]:
    """A line that describes a card. The card is drawn under the message too."""
    text = joined([Span(effect, "card-effect"), Span(flavor, "card-flavor")], " ")
    return [Span(name, "card-name"), Span(after_name), *text]


def spans(text: Text) -> list[Span]:
    if isinstance(text, str):
        return [Span(text)] if text else []
    if isinstance(text, Span):
        return [text] if text.text else []
    return [span for part in text for span in spans(part)]


def plain(text: Text) -> str:
    return "".join(span.text for span in spans(text))


def joined(parts: Iterable[Text], separator: str = " · ") -> list[Span]:
    """The parts that are not empty, with a separator between them."""
    result: list[Span] = []
    for part in filter(None, map(spans, parts)):
        result += [Span(separator), *part] if result else part
    return result


def listing(words: Iterable[str], last: str = "and") -> str:
    """`a, b and c`."""
    *head, tail = list(words) or [""]
    return f"{', '.join(head)} {last} {tail}" if head else tail


def abridged(items: Sequence[T], most: int) -> list[T | str]:
    """The first `most`, and then how many are left out: `3 more`."""
    return [*items[:most], f"{len(items) - most} more"] if len(items) > most else [*items]


def capitalized(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def count(number: int, one: str, many: str | None = None) -> str:
    """`1 success`, `3 successes`."""
    return f"{numeral(number)} {one if number == 1 else many or one + 's'}"


def numeral(number: int) -> str:
    return str(number).replace("-", MINUS)


def signed(number: int) -> str:
    return f"{number:+}".replace("-", MINUS)


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def quoted(typed: str) -> str:
    """What somebody typed, cut short enough to repeat in a refusal."""
    return f"“{shorten(typed.strip(), 40)}”"


def split_list(typed: str) -> list[str]:
    """What stands between commas or semicolons."""
    return [part for part in map(str.strip, typed.replace(";", ",").split(",")) if part]


def tidy(typed: str) -> str:
    """One line with ordinary dashes and spaces, and without invisible characters."""
    line = " ".join((typed if typed.isascii() else _composed(typed).translate(_DASHES)).split())
    return line if line.isprintable() else " ".join("".join(filter(_visible, line)).split())


def _visible(letter: str) -> bool:
    # The joiners spell words in some scripts, and emoji.
    return letter.isprintable() or letter in "\u200c\u200d"


def _composed(text: str) -> str:
    """In pieces, because sorting a run of accents takes time that grows with its square."""
    if len(text) <= _SHORT:
        return unicodedata.normalize("NFC", text)
    return "".join(unicodedata.normalize("NFC", piece) for piece in _PIECE.findall(text))


def fold(typed: str) -> str:
    """The form in which names are compared: no case and no accents."""
    return _fold_name(typed) if len(typed) <= _SHORT else _fold(typed)


def _fold(typed: str) -> str:
    line = tidy(typed)
    if line.isascii():
        return line.lower()
    folds = {ord(letter): _fold_letter(letter) for letter in set(line)}
    return line.translate(folds)


def _fold_letter(letter: str) -> str:
    parts = unicodedata.normalize("NFKD", letter)
    # One ligature is a whole sentence, of 18 letters. No text may swell like that.
    if len(parts) > _LONGEST_LIGATURE:
        return letter
    return "".join(part for part in parts.casefold() if not unicodedata.combining(part))


_fold_name = lru_cache(maxsize=4096)(_fold)
