"""Fuzzy matching of typed names, with autocomplete and "did you mean" errors."""

from collections.abc import Iterable, Mapping
from typing import Annotated, TypeVar

from msgspec import Meta
from rapidfuzz import fuzz

from rules.engine.refusal import Refusal
from rules.engine.text import Text, abridged, fold, listing, quoted, tidy

T = TypeVar("T")

NAME_LIMIT = 50
StoredName = Annotated[str, Meta(min_length=1, max_length=NAME_LIMIT)]
"""A name in a document, whose length is checked whenever that is read."""
_LISTED = 8
_LONGEST_GUESSED = 4 * NAME_LIMIT


def matches(typed: str, names: Iterable[str]) -> list[str]:
    """The exact name if there is one, else those it begins, else those with a word it begins."""
    wanted = fold(typed)
    folded = {name: fold(name) for name in names} if wanted else {}
    return (
        [name for name, key in folded.items() if key == wanted]
        or [name for name, key in folded.items() if key.startswith(wanted)]
        or [name for name, key in folded.items() if f" {wanted}" in key.replace("-", " ")]
    )


def nearest(typed: str, names: Iterable[str]) -> str | None:
    """The name that was probably meant."""
    if len(typed) > _LONGEST_GUESSED:
        return None
    # Not `process.extractOne`. It lets go of the interpreter's lock and takes it straight back,
    # and a thread that does so often enough never has to give the event loop its turn.
    wanted = fold(typed)
    scores = {name: fuzz.ratio(wanted, fold(name), score_cutoff=70) for name in names}
    return max(filter(scores.get, scores), key=scores.__getitem__, default=None)


def pick(typed: str, options: Mapping[str, T], what: str, hint: Text = "") -> T:
    """The one option that `typed` names, or a refusal that says what would have worked."""
    found = matches(typed, options)
    if not found:
        raise unknown(typed, options, what, hint)
    if any(options[name] != options[found[0]] for name in found):
        raise ambiguous(typed, found)
    return options[found[0]]


def pick_name(typed: str, names: Iterable[str], what: str, hint: Text = "") -> str:
    """Like `pick`, where the name itself is wanted."""
    return pick(typed, {name: name for name in names}, what, hint)


class Unknown(Refusal):
    """Nothing is called what was typed, or anything like it."""

    def __init__(self, typed: str, *text: Text) -> None:
        super().__init__(*text)
        self.typed = typed


def unknown(typed: str, names: Iterable[str], what: str, hint: Text = "") -> Refusal:
    names = list(names)
    opening = f"There is no {what} called {quoted(typed)}."
    if guess := nearest(typed, names):
        return Refusal(f"{opening} Did you mean {guess}?")
    if hint or not names:
        return Unknown(typed, opening, " ", hint)
    return Unknown(typed, f"{opening} Try {_some(names)}.")


def ambiguous(typed: str, names: list[str]) -> Refusal:
    return Refusal(f"{quoted(typed)} could be {_some(names)}. Type a little more of it.")


def suggest(typed: str, names: Iterable[str]) -> list[str]:
    """Names for autocomplete, best first."""
    wanted = fold(typed)
    found = [name for name in names if wanted in fold(name)]
    return sorted(found, key=lambda name: not fold(name).startswith(wanted))


def suggest_last(typed: str, names: Iterable[str]) -> list[str]:
    """For a list between commas: completes its last item, and keeps the others."""
    head, comma, last = typed.rpartition(",")
    return [f"{head}, {name}" if comma else name for name in suggest(last, names)]


def new_name(typed: str, what: str = "name") -> str:
    name = tidy(typed)
    if not name.strip("\u200c\u200d "):
        raise Refusal(f"The {what} is empty.")
    if len(name) > NAME_LIMIT:
        raise Refusal(f"The {what} has {len(name)} characters; the limit is {NAME_LIMIT}.")
    return name


def _some(names: list[str]) -> str:
    return listing(abridged(names, _LISTED), "or")
