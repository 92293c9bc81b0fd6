"""Finds a character by name among those that the caller may know of."""

from functools import lru_cache

from msgspec import Struct, json

from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.names import matches, pick, suggest, suggest_last
from rules.engine.refusal import Refusal
from rules.engine.table import Table
from rules.engine.text import Text, code, fold, listing
from rules.model.scene import scene_here, whose_turn

EVERYONE = "everyone"
_CREATE: Text = ["Make one with ", code("/play"), " or ", code("/character create"), "."]


class SearchEntry(Struct, frozen=True):
    """The fields of a character that a search needs."""

    id: str
    name: str
    owner: int | None = None
    visibility: str = "seen"
    thread: int = 0
    away: bool = False

    def is_seen(self, ctx: Context) -> bool:
        return self.visibility == "seen" and self.thread in (0, ctx.private_thread)


_decode_entry = json.Decoder(SearchEntry).decode
_cached_entry = lru_cache(maxsize=4096)(_decode_entry)
_MOST_CACHED = 4096
"""Bytes of a sheet. The cache keeps its key, long after the sheet has changed."""


def _search_entry(body: bytes) -> SearchEntry:
    return (_cached_entry if len(body) <= _MOST_CACHED else _decode_entry)(body)


def search_entries(table: Table) -> list[SearchEntry]:
    bodies = (table.encoded(Character.KIND, key) for key in table.keys(Character))
    return [_search_entry(body) for body in bodies if body]


def known_characters(ctx: Context) -> dict[str, SearchEntry]:
    """The characters that the caller may name."""
    everyone = search_entries(ctx.table)
    named = {entry.name: entry for entry in everyone if entry.owner is not None}
    # A player may take a secret NPC's name, since refusing it would give the NPC away.
    taken = set(map(fold, named))
    for entry in everyone:
        if entry.owner is None and (ctx.caller.is_st or entry.is_seen(ctx)):
            named[f"{entry.name} (NPC)" if fold(entry.name) in taken else entry.name] = entry
    return named


def find(ctx: Context, typed: str) -> Character:
    """Any character that the caller knows of. Naming a hidden NPC hides the result."""
    return _among(ctx, typed, known_characters(ctx))


def _among(ctx: Context, typed: str, names: dict[str, SearchEntry]) -> Character:
    return by_id(ctx, pick(typed, names, "character", "" if names else _CREATE).id)


def by_id(ctx: Context, character_id: str) -> Character:
    """For a stored id, as in a choice's payload. It counts as naming the character."""
    character = ctx.table.get(Character, character_id)
    if character is None:
        raise Refusal("That character is no longer at this table.")
    if character.visibility == "hidden":
        ctx.hide()
    ctx.named.append(character)
    return character


def require_control(ctx: Context, character: Character) -> Character:
    if not ctx.caller.acts_for(character.owner):
        raise Refusal(
            f"{character.name} is not your character. Only their player or an ST can do that."
        )
    return character


def whose_button(ctx: Context, character: Character) -> str:
    """What follows a button's label, if it is for someone else's character: ` (Mara)`."""
    return "" if character.owner == ctx.caller.user else f" ({character.name})"


def active_character(ctx: Context) -> Character | None:
    """The one that the caller made last, or picked with `/character use`."""
    return ctx.table.get(Character, ctx.table.member_state(ctx.caller.user).active)


def maybe_acting(ctx: Context, who: str | None) -> Character | None:
    """The `who` option: one of the caller's own characters, or for an ST anyone."""
    if who:
        own = {name: e for name, e in known_characters(ctx).items() if e.owner == ctx.caller.user}
        exact = any(fold(who) == fold(name) for name in known_characters(ctx))
        if not ctx.caller.is_st and not exact and matches(who, own):
            return by_id(ctx, pick(who, own, "character").id)
        return require_control(ctx, find(ctx, who))
    if ctx.caller.is_st and (scene := scene_here(ctx)):
        current = whose_turn(ctx.table, scene)
        if current is not None and current.is_npc:
            return by_id(ctx, current.id)
    active = active_character(ctx)
    if active is not None and ctx.caller.acts_for(active.owner):
        return by_id(ctx, active.id)
    return None


def acting(ctx: Context, who: str | None) -> Character:
    character = maybe_acting(ctx, who)
    if character is not None:
        return character
    if ctx.caller.is_st and known_characters(ctx):
        raise Refusal("Say which character with the ", code("who"), " option.")
    if own := [entry.name for entry in search_entries(ctx.table) if entry.owner == ctx.caller.user]:
        raise Refusal(f"Pick {listing(own, 'or')} with ", code("/character use"), ".")
    raise Refusal("You have no character at this table yet. ", _CREATE)


def players_characters(ctx: Context) -> list[Character]:
    """`everyone`: the players' characters that are not away."""
    present = [e for e in search_entries(ctx.table) if e.owner is not None and not e.away]
    if not present:
        raise Refusal("No player has a character here yet. ", _CREATE)
    return [by_id(ctx, entry.id) for entry in sorted(present, key=lambda e: fold(e.name))]


def is_several(ctx: Context, who: str) -> bool:
    return fold(who) == EVERYONE or (
        "," in who and fold(who) not in map(fold, known_characters(ctx))
    )


def several(ctx: Context, who: str) -> list[Character]:
    """Names between commas, or `everyone`."""
    found: dict[str, Character] = {}
    listed = filter(str.strip, who.split(",") if is_several(ctx, who) else [who])
    names = known_characters(ctx)
    for typed in {fold(typed): typed for typed in listed}.values():
        named = players_characters(ctx) if fold(typed) == EVERYONE else [_among(ctx, typed, names)]
        found |= {character.id: character for character in named}
    if not found:
        raise Refusal("Name at least one character.")
    return list(found.values())


def suggest_anyone(ctx: Context, typed: str) -> list[str]:
    return suggest(typed, known_characters(ctx))


def suggest_own(ctx: Context, typed: str) -> list[str]:
    mine = (n for n, e in known_characters(ctx).items() if ctx.caller.acts_for(e.owner))
    return suggest(typed, mine)


def suggest_several(ctx: Context, typed: str) -> list[str]:
    head, comma, _ = typed.rpartition(",")
    chosen = {fold(name) for name in head.split(",")}
    names = [name for name in known_characters(ctx) if fold(name) not in chosen]
    return suggest_last(typed, [EVERYONE, *names] if ctx.caller.is_st and not comma else names)


def suggest_whoever(ctx: Context, typed: str) -> list[str]:
    """For a command that a player gives for their own character, and an ST for any number."""
    return (suggest_several if ctx.caller.is_st else suggest_own)(ctx, typed)
