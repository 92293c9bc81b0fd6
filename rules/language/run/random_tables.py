"""Random tables and decks: rolling on one, and dealing without replacement."""

from typing import ClassVar

from rules.dice.roll import NamedRoll, headline
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.documents import Document
from rules.language.data_rule import DataRule
from rules.language.evaluate import Scope
from rules.language.run.chains import in_chain
from rules.language.run.perform import ask_for_consent, perform
from rules.language.run.state import Run
from rules.language.syntax.definition import Steps
from rules.language.syntax.formulas import formula
from rules.language.syntax.steps import SPEECH, row_range, step


class Dealt(Document):
    """The rows that have been dealt from a deck since it was shuffled, keyed by its id."""

    KIND: ClassVar[str] = "dealt-rows"

    rows: list[int] = []


def provide_table(data: DataRule) -> None:
    """Let `/roll` take the table's name."""

    def roll(ctx: Context, character: Character | None) -> None:
        run = Run(ctx, data, Scope(ctx.table, character, rule=data.title), is_chosen=True)
        if data.definition.hidden:
            ctx.hide_from_players()
        if character is None:
            for each in map(step, _pick_row(run)):
                is_said = each.verb == SPEECH[0]
                ctx.result.say(run.filled_in(each.words)[1] if is_said else "")
                ctx.result.note("" if each.verb in SPEECH else f"For a character: {each}")
        else:
            with in_chain(run):
                roll_on(run)
        ctx.result.title(headline(character, data.title))

    data.rule.provides(NamedRoll(data.title, roll))


def roll_on(run: Run) -> None:
    perform(run, _pick_row(run))
    ask_for_consent(run)


def _pick_row(run: Run) -> Steps:
    ctx, wanted = run.ctx, run.data.definition
    rows = wanted.rows
    if isinstance(rows, dict):
        total = run.value(formula(wanted.dice))
        # A total beyond the rows counts as the nearest.
        return rows[min(rows, key=lambda faces: _distance(total, *row_range(faces)))]
    if wanted.dice:
        return rows[max(1, min(run.value(formula(wanted.dice)), len(rows))) - 1]
    dealt = ctx.table.one(Dealt, run.data.rule.id)
    if not (left := [row for row in range(len(rows)) if row not in dealt.rows]):
        dealt.rows, left = [], list(range(len(rows)))
        ctx.result.note(f"{run.data.title} is reshuffled.")
    dealt.rows.append(left[ctx.chance.card([row + 1 for row in left])])
    ctx.result.note(f"{run.data.title}: card {dealt.rows[-1] + 1}, and {len(left) - 1} left")
    return rows[dealt.rows[-1]]


def _distance(total: int, least: int, most: int) -> int:
    return max(least - total, total - most, 0)
