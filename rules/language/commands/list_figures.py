"""`/rules figures`: all that `set` and `add` can change, and what this table has changed."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.characters.traits import Trait, formula_slot, stat_topic
from rules.engine.buttons import handler, paged
from rules.engine.context import Context
from rules.engine.messages import Message
from rules.engine.names import suggest, unknown
from rules.engine.rule import Rule
from rules.engine.text import Text, bold, code, listing
from rules.language.commands.search import found_by, search_words
from rules.language.data_rule import data_rule
from rules.language.derived import Derivation
from rules.language.describe import whose
from rules.language.evaluate import Figure
from rules.tables.switches import visible_rules

_PAGE = 8
_TRAIT_TEXTS = {"derived": "A derived trait.", "pool": "The size of the pool."}


class _Entry(NamedTuple):
    name: str
    book: int | str | None
    """`None` where no one formula gives it."""
    text: str
    rule: str
    gives: tuple[str, ...] = ()


def list_figures(ctx: Context, search: str) -> None:
    _show_page(ctx, search_words(search), 0)


@handler("rules.figures")
def _turn(ctx: Context, search: str, page: str) -> None:
    _show_page(ctx, search, int(page))


def _show_page(ctx: Context, search: str, page: int) -> None:
    entries = _entries(ctx)
    house = [r for r in visible_rules(ctx).values() if not r.book and r.holds_at(ctx.table)]
    changes = {entry.name: list(_changes(ctx, house, entry.name)) for entry in entries}
    entries.sort(key=lambda entry: not changes[entry.name])
    found = found_by(search, ((one, one.name, f"{one.rule} {one.text}") for one in entries))
    if not found:
        hint: Text = [code("/rules figures"), " lists them all."]
        raise unknown(search, changes, "figure", hint)
    message = Message().title(f"Figures with “{search}”" if search else "This table's figures")
    paged(message, [_item(one, changes[one.name]) for one in found], page, _PAGE, _turn, search)
    example = code(f"{found[0].name} is book + 1")
    ctx.show_page(message.note("An ST changes one with ", code("/rules add"), ": ", example, "."))


def _entries(ctx: Context) -> list[_Entry]:
    """The derived traits, and then each rule's figures together."""
    rules = [rule for rule in visible_rules(ctx).values() if rule.holds_at(ctx.table)]
    # The book's last, so that its formula is kept where a house rule has another.
    things = [(r, thing) for r in sorted(rules, key=lambda r: r.book) for thing in r.vocabulary]
    books = {thing.name: thing.book for _, thing in things if isinstance(thing, Derivation)}
    entries = {
        one.name: _Entry(one.name, books.get(one.name), _TRAIT_TEXTS.get(one.role, ""), rule.name)
        for rule, one in things
        if isinstance(one, Trait) and (one.role in _TRAIT_TEXTS or one.name in books)
    }
    for rule, one in things:
        if isinstance(one, Figure):
            entries[one.name] = _Entry(one.name, one.book, one.text, rule.name, one.gives)
    return list(entries.values())


def _changes(ctx: Context, house: list[Rule], name: str) -> Iterator[Text]:
    topics = (stat_topic(name), stat_topic(name, last=True))
    for rule in house:
        data = data_rule(ctx.table, rule.id)
        if data and name in (wanted := data.definition).set_ | wanted.add:
            verb, to = ("sets it to", wanted.set_) if name in wanted.set_ else ("adds", wanted.add)
            yield [f"{rule.name} {verb} ", code(to[name]), f" {whose(wanted)}".rstrip()]
        elif any(binding.hook in topics for binding in rule.bindings) or (
            rule.section == "rule" and formula_slot(name) in rule.slots()
        ):
            yield f"{rule.name} changes it"


def _item(entry: _Entry, changes: list[Text]) -> Message:
    item = Message().say(bold(entry.name), "" if entry.book is None else [" ", code(entry.book)])
    for change in changes:
        item.say("Here: ", change, ".")
    reads = f" It can read the {listing(entry.gives)}." if entry.gives else ""
    return item.note(f"{entry.rule}: ", entry.text, reads)


def suggest_figures(ctx: Context, typed: str) -> list[str]:
    return suggest(typed, (entry.name for entry in _entries(ctx)))
