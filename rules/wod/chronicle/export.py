"""Exports attendance, experience and downtime as CSV files for an ST, and a player's own."""

from collections.abc import Iterator, Sequence

from rules.characters.member_records import MemberRecords
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.table import Table
from rules.engine.text import fold
from rules.formats.csv_files import write_csv
from rules.wod.chronicle.attendance import attendance
from rules.wod.chronicle.awards import worth
from rules.wod.chronicle.check_in import Game
from rules.wod.chronicle.downtime_log import log_of, logged_months
from rules.wod.chronicle.experience import EXPERIENCE, Experience, reason_for
from rules.wod.chronicle.months import first_day

Rows = Iterator[Sequence[object]]


def export(ctx: Context) -> None:
    EXPERIENCE.require(ctx.table)
    ctx.require_st("export the chronicle's books")
    ctx.reply.title("The roster, the XP ledger and the downtime log")
    for name, rows in (("roster", _roster), ("xp-ledger", _ledger), ("downtime", _downtime)):
        ctx.reply.files.append(write_csv(f"{name}.csv", rows(ctx.table)))


def _yes(true: bool) -> str:
    return "yes" if true else "no"


def _roster(table: Table) -> Rows:
    yield "session", "game", "date", "character", "player id", "came", "on time", "stayed", "xp"
    for game in sorted(table.all(Game), key=lambda game: game.session):
        for player, character, attendee in attendance(table, game):
            came = not attendee.absent
            marks = map(_yes, (came, came and not attendee.late, came and not attendee.left_early))
            xp = worth(table, attendee.awards) if game.awarded else ""
            yield game.session, game.name, str(game.day), character.name, str(player), *marks, xp


def _ledger(table: Table) -> Rows:
    yield "character", "date", "kind", "xp", "reason", "balance"
    for character in sorted(table.all(Character), key=lambda character: fold(character.name)):
        balance = 0
        for entry in table.one(Experience, character.id).entries:
            balance += entry.amount
            yield character.name, str(entry.day), entry.kind, entry.amount, entry.reason, balance


def _downtime(table: Table) -> Rows:
    yield "month", "character", "date", "on time", "action", "locus", "scene"
    for number in logged_months(table):
        log, month = log_of(table, number), f"{first_day(number):%Y-%m}"
        for action in log.actions:
            if character := table.get(Character, action.character):
                when = (str(action.day), _yes(not log.is_late(action)))
                yield month, character.name, *when, action.text, action.locus, action.scene


@EXPERIENCE.adds(MemberRecords)
def _own_records(asked: MemberRecords) -> Iterator[dict[str, object]]:
    table, names = asked.table, {character.id: character.name for character in asked.characters}
    for game in table.all(Game):
        if attendee := game.attendees.get(asked.member):
            marks = {mark: getattr(attendee, mark) for mark in ("late", "left_early", "absent")}
            yield {"game": game.name, "date": game.day, **marks}
    for key, name in names.items():
        ledger = table.one(Experience, key)
        for at, entry in enumerate(ledger.entries):
            reason = reason_for(ledger, at, is_st=False)
            yield {"character": name, "date": entry.day, "xp": entry.amount, "reason": reason}
    for month in logged_months(table):
        for action in (one for one in log_of(table, month).actions if one.character in names):
            yield {"character": names[action.character], "date": action.day, "action": str(action)}
