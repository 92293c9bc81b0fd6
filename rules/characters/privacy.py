"""Decides who may read a character's sheet, and marks the lines that quote it."""

from collections.abc import Iterable
from typing import Literal

from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.ledger import Ledger, Term
from rules.engine.messages import Line, LineStyle, Tone, Viewer
from rules.engine.rule import Rule
from rules.engine.table import Table
from rules.engine.text import MINUS, FaceStyle, Span, Text, spans

OPPOSED = "opposition"
"""The veil over what a private sheet takes off somebody else's roll."""


PRIVATE_SHEETS = Rule(
    "private-sheets",
    "Private sheets",
    "Players learn as little of each other's characters as they do of NPCs: no ratings, no pools, "
    "and health as a word. A player is sent their own working privately.",
    ruleset=None,
    default=False,
)


def is_private(table: Table, character: Character) -> bool:
    return character.is_npc or PRIVATE_SHEETS.holds_at(table)


def may_read(table: Table, viewer: Viewer, character: Character) -> bool:
    return viewer.is_st or viewer.user == character.owner or not is_private(table, character)


def is_unseen(ctx: Context, character: Character) -> bool:
    """Whether this result could reach a player who must not hear of the character."""
    if ctx.is_hidden and ctx.caller.is_st:
        return False
    is_disclosed = character.visibility == "offstage" and character in ctx.named
    return character.visibility != "seen" and not is_disclosed


def line_about(
    table: Table,
    character: Character,
    text: Text,
    public: Text = "",
    *,
    style: LineStyle = "body",
    seen_by: Literal["table", "sheet", "sts"] = "sheet",
) -> Line:
    """A line that quotes a sheet. Whoever may not read the sheet gets `public` instead."""
    own = {character.owner: spans(text)} if character.owner and seen_by != "sts" else {}
    if character.visibility != "seen":
        return Line([], style, spans(text))
    if seen_by == "table" or (seen_by == "sheet" and not is_private(table, character)):
        return Line(spans(text), style)
    return Line(spans(public), style, spans(text), own)


def say_about(
    ctx: Context,
    character: Character,
    text: Text,
    public: Text = "",
    *,
    style: LineStyle = "body",
    seen_by: Literal["table", "sheet", "sts"] = "sheet",
) -> None:
    """Add a `line_about` to the result. It never gives away an NPC that players have not seen."""
    # An offstage NPC that the caller named is disclosed by this very result.
    if character in ctx.named and character.visibility == "offstage":
        line = Line(spans(text if seen_by == "table" else public), style, spans(text))
    elif character.thread not in (0, ctx.private_thread) and character not in ctx.named:
        line = Line([], style, spans(text))
    else:
        line = line_about(ctx.table, character, text, public, style=style, seen_by=seen_by)
    ctx.result.add(line)


def title_about(
    ctx: Context, character: Character, text: str, public: str, tone: Tone = "plain"
) -> None:
    """A title that quotes a sheet. Whoever may not read the sheet gets `public`."""
    with ctx.aside() as title:
        say_about(ctx, character, text, public, style="title")
    ctx.result.lines[:0] = title.lines
    ctx.result.tone = tone


def opposing_terms(table: Table, targets: Iterable[Character], terms: Iterable[Term]) -> Ledger:
    """Terms from the targets' sheets, veiled where those sheets are private."""
    theirs = Ledger(list(terms))
    return theirs.veiled(OPPOSED) if any(is_private(table, one) for one in targets) else theirs


def working(
    table: Table,
    whose: Character | None,
    total: str,
    ledger: Ledger,
    *,
    is_floored: bool = False,
    face: FaceStyle | None = None,
) -> Line:
    """`7 dice = Strength 3 + …` as small print, with only as much as each viewer may see.

    A total that `is_floored` does not give the opposition away, and so its working must not.
    `face` is the die that the first term is read from.
    """

    def equation(terms: Ledger) -> Text:
        bare = len(terms.terms) == 1 and not terms.terms[0].label and terms.total > 0
        if bare or not terms.terms:
            return total
        if face is None:
            return f"{total} = {terms}"
        die = str(face.number)
        return [f"{total} = ", Span(die, face), str(terms).removeprefix(die)]

    full, public = equation(ledger), equation(ledger.public())
    if is_floored and sum(term.amount for term in ledger if term.veil == OPPOSED) < 0:
        rest = Ledger([term for term in ledger if term.veil != OPPOSED]).public()
        public = f"{total} = {rest} {MINUS} {OPPOSED}"
    if whose is not None and is_private(table, whose):
        own = {whose.owner: spans(public)} if whose.owner else {}
        return Line(spans(total), "note", spans(full), own)
    return Line(spans(public), "note", None if full == public else spans(full))
