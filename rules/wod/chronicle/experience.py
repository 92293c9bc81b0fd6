"""The experience ledger: every point earned, spent or corrected, with its reason."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import ClassVar

from msgspec import Struct

from rules.characters.lookup import acting, by_id, require_control, several
from rules.characters.privacy import say_about
from rules.characters.sheet import Section, SheetSections
from rules.engine.buttons import handler, paged
from rules.engine.character import Character
from rules.engine.confirmations import confirmation
from rules.engine.context import Context
from rules.engine.documents import Part
from rules.engine.hooks import CharacterEvent
from rules.engine.messages import Message
from rules.engine.refusal import Refusal, within
from rules.engine.rule import Rule
from rules.engine.table import Table
from rules.engine.text import bold, code, italic, numeral, shorten, signed, tidy
from rules.time.calendar import format_date, today

EXPERIENCE = Rule(
    "experience",
    "Experience",
    "Each character has a ledger of experience. STs award and correct it, and players spend it, "
    "always with a reason. No entry is ever rewritten: a correction is an entry of its own.",
    ruleset="wod",
    book=True,
    rulings=("/xp buy raises the sheet. /xp spend, for what has no price, only records a cost.",),
)

MOST_XP = 999
_PAGE = 15


class Entry(Struct, frozen=True, array_like=True):
    day: date
    kind: str
    """`award`, `spend` or `correction`."""
    amount: int
    reason: str


class Experience(Part):
    KIND: ClassVar[str] = "experience"

    entries: list[Entry] = []
    hidden: list[int] = []
    """The places in `entries` of those whose reason only Storytellers read."""

    @property
    def balance(self) -> int:
        return sum(entry.amount for entry in self.entries)


class Purchase(Struct):
    character: str
    amount: int
    bought: str
    merit: bool = False
    is_priced: bool = False
    """The amount was worked out, and not typed."""


@dataclass
class SpendingExperience(CharacterEvent):
    """Experience is about to be spent. A rule may bar that with `ctx.limit`, or follow it up."""

    purchase: Purchase


def add_entry(table: Table, character: Character, kind: str, amount: int, reason: str) -> None:
    table.one(Experience, character.id).entries.append(Entry(today(table), kind, amount, reason))


def balance(table: Table, character: Character) -> int:
    return table.one(Experience, character.id).balance


def tell_balance(ctx: Context, character: Character, change: int) -> None:
    now = balance(ctx.table, character)
    say_about(ctx, character, f"{character.name}: XP {numeral(now - change)} → {numeral(now)}")


def earn(ctx: Context, character: Character, amount: int) -> None:
    """What a rule's `gain 1 XP` does."""
    amount = min(amount, MOST_XP)
    add_entry(ctx.table, character, "award", amount, "By a house rule")
    tell_balance(ctx, character, amount)


@EXPERIENCE.adds(SheetSections)
def _on_the_sheet(sheet: SheetSections) -> Iterator[Section]:
    if ledger := sheet.table.get(Experience, sheet.character.id):
        yield Section("XP", f"{numeral(ledger.balance)} to spend")


def _reason(typed: str) -> str:
    if reason := shorten(tidy(typed), 200):
        return reason
    raise Refusal("The ledger needs a reason. Say what this is for.")


def grant(ctx: Context, who: str, amount: int, reason: str) -> None:
    """An award of the ST's own devising."""
    _write(ctx, who, "award", within("The amount", amount, 1, MOST_XP), reason)
    ctx.result.title(f"{amount} XP awarded", tone="good")


def correct(ctx: Context, who: str, amount: int, reason: str) -> None:
    EXPERIENCE.require(ctx.table)
    ctx.require_st("correct experience")
    if not within("The amount", amount, -MOST_XP, MOST_XP):
        raise Refusal("A correction of 0 changes nothing. Give an amount such as 2 or -2.")
    _write(ctx, who, "correction", amount, reason)
    ctx.result.title(f"XP corrected by {signed(amount)}")


def _write(ctx: Context, who: str, kind: str, amount: int, reason: str) -> None:
    reason = _reason(reason)
    ctx.result.say(italic(reason))
    for character in several(ctx, who):
        entry = Entry(today(ctx.table), kind, amount, reason)
        ledger = ctx.table.one(Experience, character.id)
        if kind == "award" and entry in ledger.entries:
            ctx.limit(f"{character.name} already had that very award, on {format_date(entry.day)}.")
        if ctx.is_hidden:
            ledger.hidden.append(len(ledger.entries))
        ledger.entries.append(entry)
        tell_balance(ctx, character, amount)


def spend(ctx: Context, amount: int, on: str, merit: bool, who: str | None, force: bool) -> None:
    EXPERIENCE.require(ctx.table)
    ctx.force(force)
    within("The amount", amount, 1, MOST_XP)
    _buy.request(ctx, Purchase(acting(ctx, who).id, amount, _reason(on), merit))


@confirmation("xp.spend", Purchase)
def _buy(ctx: Context, purchase: Purchase) -> None:
    character = by_id(ctx, purchase.character)
    say_about(ctx, character, italic(purchase.bought))
    ctx.table.rules.emit(SpendingExperience(ctx, character, purchase))
    pay(ctx, character, purchase.amount, purchase.bought)
    ctx.result.title(f"{character.name} spends {purchase.amount} XP")


def pay(ctx: Context, character: Character, amount: int, bought: str) -> None:
    if (has := balance(ctx.table, character)) < amount:
        ctx.limit(f"That takes {amount} XP, and {character.name} has {numeral(has)}.")
    add_entry(ctx.table, character, "spend", -amount, bought)
    tell_balance(ctx, character, -amount)
    ctx.is_sheet_edit = True


def show(ctx: Context, who: str | None) -> None:
    EXPERIENCE.require(ctx.table)
    _show_page(ctx, acting(ctx, who), 0)


def _show_page(ctx: Context, character: Character, page: int) -> None:
    ledger = ctx.table.one(Experience, character.id)
    message = Message().title(f"{character.name}: {numeral(ledger.balance)} XP to spend")
    spent = -sum(entry.amount for entry in ledger.entries if entry.kind == "spend")
    message.note(f"{numeral(ledger.balance + spent)} earned, {spent} spent")
    if not ledger.entries:
        message.note("An ST awards experience with ", code("/xp award"), ".")
    rows = [
        Message().say(
            bold(signed(entry.amount)),
            f" {'Correction: ' * (entry.kind == 'correction')}",
            reason_for(ledger, at, is_st=ctx.caller.is_st),
            f" · {format_date(entry.day)}",
        )
        for at, entry in reversed(list(enumerate(ledger.entries)))
    ]
    ctx.show_page(paged(message, rows, page, _PAGE, _turn_page, character.id))


def reason_for(ledger: Experience, at: int, *, is_st: bool) -> str:
    entry = ledger.entries[at]
    if at not in ledger.hidden:
        return entry.reason
    return f"{entry.reason} (hidden)" if is_st else "From a Storyteller"


@handler("xp.ledger")
def _turn_page(ctx: Context, character_id: str, page: str) -> None:
    _show_page(ctx, require_control(ctx, by_id(ctx, character_id)), int(page))
