"""Turns the lines of a file that cannot be read into notes, so that the rest can be imported."""

import re
from dataclasses import dataclass, field, replace
from itertools import count
from textwrap import wrap

from rules.characters import roster
from rules.characters.clean_pasted import clean_pasted
from rules.characters.edit_sheet import NOTE_LIMIT, Bookmark, fit_note, write_traits
from rules.characters.parse_traits import TEXT_LIMIT, check_length, in_quotes
from rules.characters.prose import LABELED, has_sentence_words, is_heading, is_sentence
from rules.characters.rejoin_lines import rejoin_lines
from rules.characters.traits import custom_traits, spellings
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.refusal import OutOfRange, Refusal
from rules.engine.text import fold, quoted, shorten
from rules.importing.draft import Draft, Known
from rules.importing.summary import some

UNREAD = "Unread"
UNREAD_LIMIT = 2000
"""Lines in one file. Each takes several trials, while its table waits."""

_TRIAL = "trial"
_PHRASE = re.compile(r"(?:\([^()]*\)|[^,;|])+")
_SHORT, _FEW_LINES = 200, 12
"""Nothing longer is read again as the context of what follows it, which keeps the work linear."""
_CONTEXT = 3
"""A phrase is tried after so many of those before it, since a weapon's figures run over commas."""
_MOST_APART = 40
"""Unread lines past so many share their notes, which leaves room on the sheet."""


@dataclass(frozen=True)
class _Reading:
    """The sheet reader part of the way through a sheet, on a copy of the table."""

    ctx: Context
    bookmark: Bookmark = field(default_factory=Bookmark)
    notes: frozenset[str] = frozenset()
    """The labels of those that the latest text wrote."""
    fault: str = ""
    """Why that text cannot be read, if it cannot."""

    def then(self, text: str) -> "_Reading":
        """A reading that has gone on with this text. A rating out of its range is refused."""
        ctx, bookmark = self.ctx.rehearsal(), replace(self.bookmark)
        character = ctx.table.one(Character, _TRIAL)
        try:
            changed = write_traits(ctx, character, text, bookmark=bookmark).changed
        except Refusal as refusal:
            if isinstance(refusal, OutOfRange) and fold(refusal.name) in spellings(ctx.table.rules):
                raise
            return _Reading(ctx, bookmark, fault=str(refusal))
        names = (trait.name for trait in custom_traits(ctx.table, character))
        prose = (f"{quoted(name)} is no trait." for name in names if _is_prose(name))
        return _Reading(ctx, bookmark, frozenset(changed & character.notes.keys()), next(prose, ""))


def set_aside_unread(ctx: Context, draft: Draft, kind: str) -> int:
    """Leaves in the draft's traits only what can be read, and counts the lines that cannot.

    An export, which may be longer than anything typed, is read whole or not at all.
    """
    if draft.extras or (draft.is_tabular and len(draft.traits) > TEXT_LIMIT):
        return 0
    check_length(draft.traits)
    blank = _blank(ctx, draft.name, kind)
    whole = blank.then(draft.traits)
    if not whole.fault:
        return 0
    read, unread = _sort_lines(blank, draft, bool(whole.bookmark.is_block))
    draft.traits = "\n".join(read)
    if not read or (whole := blank.then(draft.traits)).fault:
        raise Refusal(whole.fault)
    if unread:
        _keep_as_notes(blank, draft, unread, set(whole.notes))
    return len(unread)


def _blank(ctx: Context, name: str, kind: str) -> _Reading:
    trial = ctx.rehearsal()
    # A rule's limit is for the real import to refuse.
    trial.forced = True
    character = trial.table.put(Character(_TRIAL, name), _TRIAL)
    character.kind = roster.kind_named(trial, kind) if kind else character.kind
    return _Reading(trial)


def _sort_lines(blank: _Reading, draft: Draft, is_block: bool) -> tuple[list[str], list[str]]:
    """What can be read, and what cannot."""
    known = spellings(blank.ctx.table.rules)
    reading = before_last = replace(blank, bookmark=Bookmark(is_block=is_block))
    read: list[str] = []
    unread: list[str] = []
    kept = rest = ""
    for line in clean_pasted(draft.traits, known).splitlines():
        if rest and not kept and _is_more_prose(line) and blank.then(line).fault:
            unread[-1] += f" {line}"
            continue
        above = f"{read[-1]}\n" if read and _runs_on(read[-1], line, known) else ""
        start = before_last if above else reading
        kept, rest, after = line, "", start.then(above + line)
        if after.fault:
            # A wrong value in a game's own column is a slip to mend, and not a line of prose.
            if draft.is_tabular and fold(line.partition(":")[0]) in known:
                raise Refusal(after.fault)
            kept, rest = _salvage(reading, line, known)
            if kept and (after := start.then(above + kept)).fault:
                kept, rest = "", line
            unread.append(rest)
        if kept:
            read.append(f"{read.pop()}\n{kept}" if above else kept)
            before_last, reading = start, after
    return read, unread


def _salvage(reading: _Reading, line: str, known: Known) -> tuple[str, str]:
    """What can be read of a list, and what cannot. Nothing of a sentence is read."""
    found = LABELED.fullmatch(line)
    label = f"{found[1]}: " if found and is_heading(found[1]) else ""
    phrases = [p.strip() for p in _PHRASE.findall(found[2] if found and label else line)]
    is_list = label or not (found or is_sentence(line))
    if len(phrases) < 2 or not (is_list or fold(re.split(r"[\d:(•●+]", line)[0]) in known):
        return "", line
    kept: list[str] = []
    rest: list[str] = []
    for phrase in phrases:
        before = (one for one in kept[-_CONTEXT:] if len(one) <= _SHORT)
        trial = reading.then(label + ", ".join([*before, phrase]))
        # `Gifts: Clarity` passes as a note, which the rest of its list would overwrite.
        (rest if trial.fault or any(map(is_heading, trial.notes)) else kept).append(phrase)
    if not kept or not rest:
        return "", line
    return label + ", ".join(kept), label + ", ".join(rest)


def _keep_as_notes(blank: _Reading, draft: Draft, unread: list[str], taken: set[str]) -> None:
    notes, known = [draft.afterwards], spellings(blank.ctx.table.rules)
    spare = (f"{UNREAD} {number}" if number > 1 else UNREAD for number in count(1))
    for line in [*unread[:_MOST_APART], *wrap(" / ".join(unread[_MOST_APART:]), NOTE_LIMIT)]:
        found = LABELED.fullmatch(line)
        label, words = (found[1].title(), found[2].strip()) if found else ("", "")
        trial = f"{label}: {in_quotes(shorten(words, _SHORT))}"
        is_free = words and label not in taken and fold(label) not in known
        if not (is_free and label in blank.then(trial).notes):
            label, words = next(name for name in spare if name not in taken), line
        taken.add(label)
        notes.append(f"{label}: {in_quotes(fit_note(label, words, draft.remarks))}")
    draft.afterwards = "\n".join(filter(None, notes))
    named = some([quoted(line) for line in unread])
    draft.remarks.insert(0, f"Not read, and kept in {draft.name}'s notes: {named}.")


def _runs_on(above: str, line: str, known: Known) -> bool:
    """An entry may go on after a comma, or past what was set aside, such as a page's footer."""
    if len(above) > _SHORT or above.count("\n") >= _FEW_LINES:
        return False
    return above.endswith(",") or len(rejoin_lines([above, line], known)) == 1


def _is_more_prose(line: str) -> bool:
    """Whether it goes on with a paragraph, and so belongs in the same note."""
    is_words = is_sentence(line) or (line[0].islower() and not re.search(r"\d", line))
    return is_words and not LABELED.match(line)


def _is_prose(name: str) -> bool:
    """`Born in`, `She has lost`: the start of a sentence, which a number happened to follow."""
    return has_sentence_words(name) or bool(
        re.search(r"(?i) (?:at|by|for|in|of|on|since|to)$", name)
    )
