"""`/character import`: all of a file's characters, or none."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy

from msgspec import Struct

from rules.characters import roster
from rules.characters.edit_sheet import Bookmark, Report, SheetWritten, write_traits
from rules.characters.lookup import SearchEntry, by_id, search_entries
from rules.characters.player_share import within_share
from rules.characters.pools import left, pool_text, pools_of
from rules.characters.traits import rating, spellings, trait_named
from rules.engine.character import Character
from rules.engine.choices import Option
from rules.engine.confirmations import confirmation
from rules.engine.context import Context
from rules.engine.names import new_name
from rules.engine.refusal import Refusal
from rules.engine.table import Table
from rules.engine.text import fold, quoted, shorten, user
from rules.formats.upload import Upload
from rules.importing.cells import strip_temporary_state
from rules.importing.draft import NPC, Draft
from rules.importing.find_characters import FoundCharacters
from rules.importing.infer_kind import infer_kind
from rules.importing.summary import report_changes, report_imported, report_remarks, some, summary
from rules.importing.unread_lines import UNREAD_LIMIT, set_aside_unread
from rules.importing.validate_document import DISCORD_IDS, validate_document
from rules.importing.validate_table import check_renders

_NOBODY = (fold(NPC), "-", "none", "n/a")
_REFILL = Option("Take the file's pools too", "refill")


class Arrival(Struct):
    draft: Draft
    owner: int | None
    replaces: str = ""
    """The id of the character whose sheet it overwrites."""


class Batch(Struct):
    source: str
    arrivals: list[Arrival]
    by_player: int | None
    """Whose file it is, unless a Storyteller's."""
    keeps_spent: bool = False
    """Whether a pool stays spent though the file has it fuller."""


def member_id(player: str) -> int | None:
    found = re.fullmatch(r"(?:<@!?)?([0-9]{1,19})>?", player)
    return int(found[1]) if found and int(found[1]) in DISCORD_IDS else None


def names_to_look_up(found: FoundCharacters) -> list[str]:
    players = dict.fromkeys(draft.player for draft in found.drafts)
    return [p for p in players if p and fold(p) not in _NOBODY and member_id(p) is None]


def import_roster(
    ctx: Context, upload: Upload, found: FoundCharacters, members: Mapping[str, int], force: bool
) -> None:
    """`members` has the id of each player whom the file names and the server knows."""
    ctx.force(force)
    here = sorted(search_entries(ctx.table), key=lambda entry: entry.owner is None)
    arrivals: dict[tuple[str, bool], Arrival] = {}
    unread = 0
    for draft in found.drafts:
        with _errors_located(draft):
            arrival = _arrival(ctx, draft, here, members, alone=len(found.drafts) == 1)
            infer_kind(draft, spellings(ctx.table.rules))
            replaced_kind = by_id(ctx, arrival.replaces).kind if arrival.replaces else ""
            unread += set_aside_unread(ctx, draft, draft.kind or replaced_kind)
            if unread > UNREAD_LIMIT:
                raise Refusal(
                    f"Too much of that file cannot be read: over {UNREAD_LIMIT:,} lines so far. "
                    "Cut it down to the traits."
                )
            twin = arrivals.setdefault((fold(draft.name), arrival.owner is None), arrival)
            if twin is not arrival:
                raise Refusal(f"{twin.draft.where} has that name too.")
    source = f"Read {shorten(upload.name, 60)} as {found.form}. {upload.caution}".strip()
    by_player = None if ctx.caller.is_st else ctx.caller.user
    batch = Batch(source, list(arrivals.values()), by_player, keeps_spent=True)
    if replaced := [arrival for arrival in batch.arrivals if arrival.replaces]:
        question = f"Overwrite {some([arrival.draft.name for arrival in replaced])}?"
        characters = (by_id(ctx, arrival.replaces) for arrival in replaced)
        has_spent = any(any(_spent(ctx.table, one).values()) for one in characters)
        _overwrite.confirm(ctx, batch, question, "Overwrite", [_REFILL] * has_spent)
    else:
        _import_batch.request(ctx, batch)


@contextmanager
def _errors_located(draft: Draft) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        whose = f" ({shorten(draft.name, 40)})" if draft.name else ""
        raise Refusal(f"{draft.where}{whose}: ", refusal.text, " Nothing was imported.") from None


def _arrival(
    ctx: Context, draft: Draft, here: list[SearchEntry], members: Mapping[str, int], *, alone: bool
) -> Arrival:
    draft.name = new_name(draft.name)
    caller = ctx.caller
    namesakes = [entry for entry in here if fold(entry.name) == fold(draft.name)]
    if not caller.is_st:
        # One sheet, handed on by a friend, becomes the player's own.
        named = member_id(draft.player) or members.get(draft.player)
        if draft.player and not alone and named != caller.user:
            ctx.require_st("import an NPC, or a character for someone else")
        own = [entry.id for entry in namesakes if entry.owner == caller.user]
        return Arrival(draft, caller.user, own[0] if own else "")
    if not draft.player:
        return (
            Arrival(draft, namesakes[0].owner, namesakes[0].id)
            if namesakes
            else Arrival(draft, None)
        )
    owner = _owner(draft, members)
    namesakes.sort(key=lambda entry: entry.owner != owner)
    return Arrival(draft, owner, namesakes[0].id if namesakes else "")


def _owner(draft: Draft, members: Mapping[str, int]) -> int | None:
    if fold(draft.player) in _NOBODY:
        return None
    if owner := member_id(draft.player) or members.get(draft.player):
        return owner
    if re.fullmatch(r"\d[.,]\d+e\+\d+", fold(draft.player)):
        raise Refusal(
            f"The spreadsheet has rounded that user id to {draft.player}. "
            "Format the column as text and paste it again, or give their username."
        )
    raise Refusal(
        f"No one member of this server is called {quoted(draft.player)}. "
        "Give their username or their user id, or leave the player blank."
    )


@confirmation("character.overwrite", Batch)
def _overwrite(ctx: Context, batch: Batch) -> None:
    batch.keeps_spent &= not ctx.proviso
    _import_batch.request(ctx, batch)


@confirmation("character.import", Batch)
def _import_batch(ctx: Context, batch: Batch) -> None:
    ctx.is_sheet_edit = True
    if any(arrival.owner is None for arrival in batch.arrivals):
        ctx.hide()
    written, new = [], []
    on_files: dict[str, Character] = {}
    remarks: dict[str, Character] = {}
    # A player's character may take an unseen NPC's name, but not the other way round.
    npcs = {fold(arrival.draft.name) for arrival in batch.arrivals if arrival.owner is None}
    arrivals = sorted(batch.arrivals, key=lambda a: bool(a.owner) and fold(a.draft.name) in npcs)
    with within_share(ctx):
        for arrival in arrivals:
            with _errors_located(arrival.draft):
                character, report = _write(ctx, arrival, batch)
            written.append(character)
            new += [] if arrival.replaces else [character]
            on_files |= dict.fromkeys(arrival.draft.remarks, character)
            remarks |= dict.fromkeys(report.remarks, character)
    check_renders(ctx, [character.id for character in written])
    report_imported(ctx, written, new, in_full=batch.by_player is not None)
    report_remarks(ctx, on_files)
    report_remarks(ctx, remarks)
    ctx.result.note(batch.source)


def _write(ctx: Context, arrival: Arrival, batch: Batch) -> tuple[Character, Report]:
    draft, table = arrival.draft, ctx.table
    if draft.extras and draft.extras.game not in ("", table.game):
        raise Refusal(
            f"That sheet is for {quoted(draft.extras.game)}, and this table plays {table.game}."
        )
    if arrival.replaces:
        character = by_id(ctx, arrival.replaces)
        if batch.by_player not in (None, character.owner):
            raise Refusal("That character has changed hands since.")
        _assign_owner(ctx, character, arrival.owner)
    else:
        character = roster.add_character(ctx, draft.name, None, arrival.owner)
    in_play = strip_temporary_state(table, character)
    before, old = deepcopy(character), summary(table, character)
    spent = _spent(table, character) if batch.keeps_spent else {}
    if draft.kind:
        character.kind = roster.kind_named(ctx, draft.kind)
    character.traits, character.offsets, character.specialties, character.notes = {}, {}, {}, {}
    _take_extras(ctx, character, draft)
    with ctx.aside() as consequences:
        # The notes of an export may look like the sections of a stat block.
        bookmark = Bookmark(is_block=False if draft.extras else None)
        report = write_traits(ctx, character, draft.traits, bookmark=bookmark)
        if draft.afterwards:
            more = write_traits(ctx, character, draft.afterwards, bookmark=Bookmark(is_block=False))
            report.remarks += more.remarks
            report.changed |= more.changed
    if not _keep_spent(table, character, spent, report):
        ctx.result.absorb(consequences)
    if arrival.replaces:
        report_changes(ctx, character, old, len(batch.arrivals))
    for part, body in in_play.items():
        table.restore(part, character.id, body)
    table.rules.emit(SheetWritten(ctx, character, report, not arrival.replaces, before))
    return character, report


def _assign_owner(ctx: Context, character: Character, owner: int | None) -> None:
    if owner == character.owner:
        return
    roster.change_owner(ctx, character, owner)
    ctx.result.say(f"{character.name} is now ", ["played by ", user(owner)] if owner else "an NPC")


def _spent(table: Table, character: Character) -> dict[str, int]:
    return {
        pool.name: rating(table, character, pool.name) - left(table, character, pool.name)
        for pool in pools_of(table, character)
    }


def _keep_spent(table: Table, character: Character, spent: dict[str, int], report: Report) -> bool:
    """A file that is fuller than the table refills nothing. Returns whether one would have."""
    refilled = False
    for pool, now in _spent(table, character).items():
        if pool in report.changed and now < spent.get(pool, 0):
            given, least = left(table, character, pool), trait_named(table, pool).least
            character.pools[pool] = max(given + now - spent[pool], least)
            state = pool_text(table, character, pool)
            report.remarks.insert(0, f"What was spent stays spent: {state}. The file has {given}.")
            refilled = True
    return refilled


def _take_extras(ctx: Context, character: Character, draft: Draft) -> None:
    if draft.extras is None:
        return
    if draft.extras.hidden and character.is_npc:
        character.visibility = "hidden"
    portable = {kind.KIND: kind for kind in roster.part_kinds() if kind.PORTABLE}
    for name in draft.extras.parts.keys() - portable.keys():
        raise Refusal(f"{quoted(name)} is not a part of a sheet that a file can bring.")
    for name, kind in portable.items():
        body = draft.extras.parts.get(name, {})
        ctx.table.put(validate_document(kind, body, f"Its {name}"), character.id)
