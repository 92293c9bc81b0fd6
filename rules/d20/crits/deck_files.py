"""`/crit import` and `/crit deck`: imports, shows and exports the table's own deck."""

import re

from rules.d20.crits.cards import TYPES, Card, Discards, Entry, OwnDeck, deck_of, discards_of
from rules.d20.crits.draw import CRIT_DECK
from rules.d20.crits.parse_effect import read_effect
from rules.engine.context import Context
from rules.engine.messages import File
from rules.engine.names import new_name, pick
from rules.engine.refusal import Refusal, within
from rules.engine.text import (
    MINUS,
    card_line,
    code,
    count,
    fold,
    listing,
    quoted,
    shorten,
    tidy,
)
from rules.formats.csv_files import Row, read_grid, write_csv
from rules.formats.upload import Upload

CARD_LIMIT = 200
TEXT_LIMIT = 300
COLUMNS = ("card", "type", "name", "effect")

_LISTED = 8
_PLACEHOLDER = re.compile(r"[-–—−?.*_/ ]+|#?n[/.]?a\.?|none|null|nan|tb[ad]|#\w+[!?]")
_ALIASES = {
    **dict.fromkeys(("card number", "card no", "card no.", "number", "no."), "card"),
    **dict.fromkeys(("damage type", "kind"), "type"),
    **dict.fromkeys(("title", "card name"), "name"),
    **dict.fromkeys(("effects", "text"), "effect"),
    "flavour": "flavor",
}
_TYPES = {name: name for name in TYPES} | {
    "blunt": "bludgeoning",
    "magical": "magic",
    "spell": "magic",
    "s": "slashing",
}


def require_dealer(ctx: Context) -> None:
    CRIT_DECK.require(ctx.table)
    ctx.require_st("change the crit deck")


def import_deck(ctx: Context, upload: Upload) -> None:
    require_dealer(ctx)
    grid = read_grid(upload, *COLUMNS, aliases=_ALIASES, most=CARD_LIMIT * len(TYPES))
    if missing := [column for column in COLUMNS if column not in grid.columns]:
        raise Refusal(
            f"The header row of {quoted(upload.name)} has no {listing(missing, 'or')} column. "
            f"A deck has {listing(COLUMNS)}."
        )
    cards, manual = _read_cards(grid.rows)
    ctx.table.put(OwnDeck(shorten(tidy(upload.name), 50), cards))
    ctx.table.drop(Discards)
    entries = count(len(grid.rows), "entry", "entries")
    ctx.result.title(f"A new crit deck: {count(len(cards), 'card')}, {entries}", tone="good")
    ctx.result.say(f"{len(grid.rows) - len(manual)} of {entries} fully automated.")
    if manual:
        ctx.result.say("These parts will be shown as text, for the table to apply:")
    for line in manual[:_LISTED]:
        ctx.result.say(shorten(line, 160))
    if len(manual) > _LISTED:
        ctx.result.say(f"And {len(manual) - _LISTED} more: all are in the attached file.")
        ctx.result.files.append(File("not-automated.txt", "\n".join(manual).encode("utf-8-sig")))
    gaps = {kind: sum(kind not in card for card in cards) for kind in TYPES}
    if lacking := [f"{kind} on {number}" for kind, number in gaps.items() if number]:
        ctx.result.note(f"Cards without an entry are passed over for it: {listing(lacking)}.")
    ctx.result.note(f"Read as {grid.form}. The deck is freshly shuffled.")
    ctx.result.note(upload.caution)


def _read_cards(rows: list[Row]) -> tuple[list[Card], list[str]]:
    """The cards in order, and a line for each entry that is not fully automated."""
    cards: dict[str, Card] = {}
    manual, label = [], ""
    for row in rows:
        with row.locate_errors("card"):
            # A blank cell is a merged one: the card above goes on.
            label = _label(row.cells["card"], next(iter(cards), "")) or label
            card = cards.setdefault(new_name(label, "card's number"), {})
            within("The number of cards", len(cards), 1, CARD_LIMIT)
        with row.locate_errors("type"):
            kind = pick(
                new_name(row.cells["type"].rstrip("."), "type"),
                _TYPES,
                "type",
                f"Use {listing(TYPES, 'or')}.",
            )
            if kind in card:
                raise Refusal(f"Card {label} already has a {kind} entry, {card[kind].name}.")
        with row.locate_errors("name"):
            name = new_name(row.cells["name"])
        with row.locate_errors("effect"):
            if not (effect := _text(row.cells["effect"])):
                raise Refusal("The effect is empty.")
            if unread := read_effect(effect).manual:
                manual.append(f"Row {row.number}, {name}: {'; '.join(unread)}")
        with row.locate_errors("flavor"):
            card[kind] = Entry(name, effect, _text(row.cells.get("flavor", "")))
    labels = sorted(cards, key=int) if all(map(str.isdecimal, cards)) else list(cards)
    return [cards[label] for label in labels], manual


def _label(cell: str, first: str) -> str:
    """A deck's cards are all numbered or all named, so that a stray word is no card."""
    label = re.sub(r"^#?0*((?!0)\d+|0)(?:[.,]0+)?$", r"\1", fold(cell))
    if _PLACEHOLDER.fullmatch(label):
        raise Refusal(f"{quoted(cell)} names no card. Give its number, such as 12.")
    if label and first and label.isdecimal() != first.isdecimal():
        raise Refusal(
            f"This card is {quoted(cell)} and the first is {quoted(first)}. "
            "Number every card, or name every card."
        )
    return label


def _text(cell: str) -> str:
    if len(text := tidy(cell)) > TEXT_LIMIT:
        raise Refusal(f"That has {len(text):,} characters; the limit is {TEXT_LIMIT}.")
    return re.sub(r"(?<!\S)-(?=\d)", MINUS, text)


def deck(ctx: Context, number: int | None, action: str | None) -> None:
    CRIT_DECK.require(ctx.table)
    if action == "export":
        _export(ctx)
    elif action:
        _renew(ctx, built_in=action == "built-in")
    elif number is not None:
        _show_card(ctx, number)
    else:
        _show_piles(ctx)


def _renew(ctx: Context, *, built_in: bool) -> None:
    require_dealer(ctx)
    if built_in:
        ctx.table.drop(OwnDeck)
    ctx.table.drop(Discards)
    which = "Croupier's own crit deck is back" if built_in else "The crit deck is shuffled"
    ctx.result.title(f"{which}: {count(len(deck_of(ctx.table)), 'card')}")


def _show_piles(ctx: Context) -> None:
    size = len(deck_of(ctx.table))
    discarded = len(discards_of(ctx.table.fork()).numbers)
    ctx.reply.title(f"Crit deck: {size - discarded} to draw, {discarded} discarded")
    ctx.reply.say(f"{ctx.table.one(OwnDeck).name or 'The built-in deck'}, {count(size, 'card')}.")
    ctx.reply.note("Read a card with ", code("/crit deck card:1"), ".")


def _show_card(ctx: Context, number: int) -> None:
    cards = deck_of(ctx.table)
    entries = cards[within("The card", number, 1, len(cards)) - 1]
    ctx.reply.title(f"Card {number} of {len(cards)}")
    for kind, entry in entries.items():
        ctx.reply.say(card_line(entry.name, entry.effect, entry.flavor, after_name=f" ({kind}): "))


def _export(ctx: Context) -> None:
    rows = [
        (number, kind, entry.name, entry.effect, entry.flavor)
        for number, card in enumerate(deck_of(ctx.table), 1)
        for kind, entry in card.items()
    ]
    ctx.reply.say("Edit it, and bring it back with ", code("/crit import"), ".")
    ctx.reply.files.append(write_csv("crit-deck.csv", [(*COLUMNS, "flavor"), *rows]))
