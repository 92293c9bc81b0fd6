"""SAN and the Breaking Point on a sheet: where they start, and the ceiling on SAN."""

from collections.abc import Iterator

from rules.characters.edit_sheet import EntryRead, SheetWritten
from rules.characters.traits import BEFORE_MODIFIERS, Stat, derives, stat, stat_topic
from rules.d100.sheets.traits import BREAKING_POINT, HIGHEST, SAN, TRAITS
from rules.engine.character import Character
from rules.engine.ledger import Term
from rules.engine.refusal import within
from rules.engine.table import Table
from rules.engine.text import fold
from rules.language.derived import Derivation
from rules.language.evaluate import Figure, value
from rules.language.modifiers import scope_of_stat
from rules.language.syntax.formulas import formula

MIND = {"san": SAN, "sanity": SAN, "bp": BREAKING_POINT, "breaking point": BREAKING_POINT}
MOST_SAN = Figure("Most SAN", "99 - Unnatural.sheet", "SAN never stands above this.")
_AT_FIRST = {SAN: "POW.sheet * 5", BREAKING_POINT: "max(0, SAN - POW.sheet)"}
_AFRESH = "afresh"
"""Among the facts of a trait that is asked for: whatever the sheet has is left out."""

TRAITS.provides(MOST_SAN, *(Derivation(name, book) for name, book in _AT_FIRST.items()))


def most_sanity(table: Table, character: Character) -> int:
    return max(0, min(MOST_SAN.of(table, character), HIGHEST))


@derives(TRAITS, SAN)
@derives(TRAITS, BREAKING_POINT)
def _at_first(of: Stat) -> Iterator[Term]:
    if of.name == BREAKING_POINT and "san" not in of.facts:
        # Here SAN is the sheet's, since a passing effect on it moves no Breaking Point.
        of.facts = {"san": written_sanity(of.table, of.character, SAN)}
    yield Term(value(formula(_AT_FIRST[of.name]), scope_of_stat(of)), of.name)


@TRAITS.bind(stat_topic(SAN), BEFORE_MODIFIERS + 1)
@TRAITS.bind(stat_topic(BREAKING_POINT), BEFORE_MODIFIERS + 1)
def _as_written(of: Stat) -> list[Term]:
    """A figure on the sheet takes the place of the formula, whoever's that is."""
    offsets = [term for term in of.so_far if term.trait]
    amount = of.so_far.total - sum(term.amount for term in offsets)
    if _AFRESH not in of.facts:
        amount = of.character.traits.get(of.name, amount)
    if of.name == SAN:
        amount = min(amount, most_sanity(of.table, of.character))
    of.so_far.terms = [Term(max(amount, 0), of.name), *offsets]
    return []


def written_sanity(table: Table, character: Character, name: str) -> int:
    """SAN or the Breaking Point as the sheet has it, or else as it would start."""
    return stat(table, character, name).terms[0].amount


def breaking_point_at(table: Table, character: Character, sanity: int) -> int:
    """Where the Breaking Point is set anew."""
    return stat(table, character, BREAKING_POINT, facts={"san": sanity, _AFRESH: 1}).terms[0].amount


def pin_sanity(table: Table, character: Character) -> None:
    """Store SAN and the Breaking Point, so that they no longer follow POW."""
    character.traits |= {name: written_sanity(table, character, name) for name in _AT_FIRST}


@TRAITS.on(EntryRead)
def _read_sanity(read: EntryRead) -> None:
    name, number = MIND.get(fold(read.entry.name)), read.entry.number
    if name is None or number is None:
        return
    before = written_sanity(read.ctx.table, read.character, name)
    number = read.entry.applied_to(before, 0, HIGHEST)
    if read.entry.adjusts:
        # Or the Breaking Point would move with a first change of SAN.
        pin_sanity(read.ctx.table, read.character)
    read.character.traits[name], read.taken = within(name, number, 0, HIGHEST), True
    if before != number:
        read.report.changes.append(f"{name} {before} → {number}")


@TRAITS.on(SheetWritten)
def _cap_sanity(sheet: SheetWritten) -> None:
    table, character = sheet.ctx.table, sheet.character
    most = most_sanity(table, character)
    if not sheet.is_new and written_sanity(table, sheet.before, SAN) > most:
        for name in _AT_FIRST:
            character.traits.setdefault(name, written_sanity(table, sheet.before, name))
    if (written := character.traits.get(SAN)) is None:
        return
    pin_sanity(table, character)
    if written > most:
        said = f"SAN {written} → {most}, the most that Unnatural allows"
        (sheet.report.remarks if sheet.is_new else sheet.report.changes).append(said)
