"""`/table import`: replacing a table with an exported one."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from msgspec import json

from rules.characters.lookup import search_entries
from rules.engine.character import Character
from rules.engine.choices import Choice
from rules.engine.confirmations import Confirmation, confirmation
from rules.engine.context import Context
from rules.engine.documents import KINDS, Document
from rules.engine.game import RULESETS
from rules.engine.names import new_name, unknown
from rules.engine.refusal import Refusal
from rules.engine.table import Seating, Table
from rules.engine.text import code, count, joined, quoted, user
from rules.formats.upload import Upload
from rules.importing.switches import take_settings, take_switch
from rules.importing.table_file import Contents, Packed, read_contents
from rules.importing.validate_document import validate_document
from rules.importing.validate_table import validate_table
from rules.language.load import load
from rules.language.syntax.definition import FieldError
from rules.language.syntax.fields import defined
from rules.model.scene import Scene

T = TypeVar("T")

_STAYING = (Seating, Choice)
"""Seats and channels belong to a server, and open choices to the messages that offer them."""


def exported_kinds() -> dict[str, type[Document]]:
    return {name: kind for name, kind in sorted(KINDS.items()) if kind not in _STAYING}


def describe_contents(table: Table) -> str:
    everyone = search_entries(table)
    players = sum(entry.owner is not None for entry in everyone)
    counts = [
        (players, "player character"),
        (len(everyone) - players, "NPC"),
        (len(table.keys(Scene)), "scene"),
    ]
    return ", ".join(
        [f"{table.config.ruleset} rules", *(count(n, what) for n, what in counts if n)]
    )


def replace_table(ctx: Context, upload: Upload) -> None:
    contents = read_contents(upload)
    ask_to_replace(ctx, contents, _replace_packed, Packed.of(contents))
    ctx.reply.note(upload.caution)


def ask_to_replace(ctx: Context, contents: Contents, later: Confirmation[T], payload: T) -> None:
    """Preview the contents. At the yes, `later` gets them again from its payload."""
    preview = replace_with.preview(ctx, contents)
    later.ask(ctx, payload, "Replace everything at this table?", "Replace", preview)
    ctx.reply.note(
        "Here now: ", describe_contents(ctx.table), ". ", code("/undo"), " would bring it back."
    )


@confirmation("table.import.packed", Packed)
def _replace_packed(ctx: Context, packed: Packed) -> None:
    replace_with.run(ctx, packed.contents())


@confirmation("table.import", Contents)
def replace_with(ctx: Context, contents: Contents) -> None:
    ctx.require_st("import a table")
    table, kinds = ctx.table, exported_kinds()
    for kind in (kind for kind in KINDS.values() if kind is not Seating):
        for key in table.keys(kind):
            table.drop(kind, key)
    for name, documents in contents.documents.items():
        if name not in kinds:
            raise Refusal(f"That file holds {quoted(name)}, which this Croupier does not import.")
        for key, body in documents.items():
            document = validate_document(
                kinds[name], body, f"The {name} {quoted(key) if key else 'record'}"
            )
            if isinstance(document, Character):
                document.name = new_name(document.name, f"name of character {quoted(key)}")
            _move_here(ctx, document, contents.place)
            new_key = key.replace(contents.place or str(ctx.place), str(ctx.place))
            # Encoded again at once, which takes far less memory.
            table.restore(name, new_key, json.encode(document))
    _take_rules(ctx)
    validate_table(ctx)
    # The count of NPCs is not for players.
    ctx.result.title("A table is imported", tone="good")
    ctx.result.secret(describe_contents(table), f"{table.config.ruleset} rules")
    owners = dict.fromkeys(entry.owner for entry in search_entries(table) if entry.owner)
    ctx.result.note(["Players: ", joined(map(user, owners), ", ")] if owners else "")
    ctx.announce_if_by_dm()


def _move_here(ctx: Context, document: Document, home: str) -> None:
    """Nothing in a file may point Croupier at another channel."""
    if isinstance(document, Scene):
        document.paused |= str(document.place) != home
        document.private_thread = ctx.private_thread
    elif isinstance(document, Character) and str(document.thread) == home:
        document.thread = ctx.private_thread
    if hasattr(document, "place"):
        document.place = ctx.place


def _take_rules(ctx: Context) -> None:
    config = ctx.table.config
    if config.ruleset not in RULESETS:
        raise unknown(config.ruleset, RULESETS, "ruleset")
    switches, settings, own = config.switches, config.settings, config.own_rules
    config.switches, config.settings, config.own_rules = {}, {}, {}
    ctx.table.recompile()
    # A rule of a game that the table no longer plays cannot be checked, and stays behind.
    ids = [rule for rule, fields in own.items() if fields.get("game") == ctx.table.game]

    @contextmanager
    def in_rule(number: int) -> Iterator[None]:
        try:
            yield
        except FieldError as error:
            raise Refusal(f"The rule {quoted(ids[number])}, {error.field}: ", error.text) from None

    definitions = []
    for number, rule in enumerate(ids):
        with in_rule(number):
            definitions.append(defined(own[rule]))
    load(ctx, definitions, in_rule, from_file=True, trusting=True)
    for rule, on in sorted(switches.items(), key=lambda switch: switch[1]):
        take_switch(ctx, rule, on)
    for rule, values in settings.items():
        take_settings(ctx, rule, values)
