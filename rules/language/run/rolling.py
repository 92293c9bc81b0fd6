"""Makes the rolls that a rule's `roll`, `contest` and `save` call for."""

from dataclasses import dataclass, replace
from typing import Self

from rules.characters.privacy import say_about
from rules.dice import expression
from rules.dice.evaluate import roll_expression
from rules.dice.roll import Request, is_general_dice, read_dice
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.ledger import Ledger
from rules.engine.messages import Line
from rules.engine.refusal import Refusal
from rules.engine.text import bold, fold, numeral, spans
from rules.language.evaluate import RuleFault, value
from rules.language.run.state import Run
from rules.language.syntax.formulas import formula
from rules.language.vocabulary import Test, Tester
from rules.model.events import RollInHand, Verdict


def roll_test(
    run: Run,
    roller: Character,
    text: str,
    modifiers: Ledger | None = None,
    *,
    willpower: bool = False,
) -> RollInHand | None:
    """`None` if the roller cannot make it. Only whoever chose to roll is refused for that."""
    ctx, wanted, is_own = run.ctx, run.data.definition, text is run.data.definition.roll
    full, public = run.filled_in(text)
    scope = run.scope.fresh()
    dc = None if wanted.dc is None else value(formula(wanted.dc), scope)
    tags = (fold(wanted.name), *wanted.counts_as, *([] if is_own else ["resistance"]))
    other = run.scope.other if is_own else run.character
    test = Test(roller, full, roller.name, tags, other, modifiers or Ledger(), dc, willpower)
    test = replace(test, hides_dc=scope.is_secret, is_damaging=is_own and run.data.deals_damage)
    try:
        with ctx.aside() as lines:
            roll = make_test(ctx, run.data.language.test, test)
    except Refusal as refusal:
        if isinstance(refusal, RuleFault) or (run.is_chosen and is_own):
            raise
        say_about(ctx, roller, refusal.text, f"{roller.name} cannot make that roll.")
        return None
    if full != public:
        # A private sheet is no secret from its own player.
        reader = roller.owner if roller is run.character and not run.veils(text) else None
        outcome = spans([f"{roller.name}: ", bold(roll.word)])
        lines.kept_to_sts(reader).add(Line(outcome, own={reader: []} if reader else {}))
    ctx.result.absorb(lines)
    if dc is not None and (isinstance(roll, _PlainDice) or not run.data.language.needs_dc):
        against = f"Against DC {dc}"
        ctx.result.secret(against, "" if scope.is_secret else against, style="note")
    return roll


def make_test(ctx: Context, games_own: Tester | None, test: Test) -> RollInHand:
    if games_own is not None and not is_general_dice(ctx.table, test.character, test.text):
        return games_own(ctx, test)
    dice = read_dice(ctx.table, test.character, Request(test.text))
    rolled = roll_expression(dice, ctx.chance)
    roll = _PlainDice(dice, rolled.total + test.modifiers.total, test.dc)
    made = f"{roll.verdict.capitalize()}, " if roll.verdict else ""
    say_about(ctx, test.character, [f"{test.label}: ", bold(f"{made}{roll}"), " ", rolled.shown])
    return roll


@dataclass(frozen=True)
class _PlainDice(RollInHand):
    """General dice as a test: they succeed if they reach the DC."""

    dice: expression.Expression
    total: int
    dc: int | None
    ruled: Verdict | None = None

    @property
    def verdict(self) -> Verdict | None:
        if self.ruled or self.dc is None:
            return self.ruled
        return "success" if self.total >= self.dc else "failure"

    @property
    def numbers(self) -> dict[str, int]:
        return {"total": self.total, "margin": self.total - (self.dc or 0), "rating": self.dc or 0}

    @property
    def rank(self) -> tuple[int, ...]:
        return (self.total,)

    def rerolled(self, ctx: Context) -> Self:
        return replace(self, total=roll_expression(self.dice, ctx.chance).total)

    def with_total(self, total: int, why: str) -> Self:
        return replace(self, total=total)

    def with_verdict(self, verdict: Verdict, why: str) -> Self:
        return replace(self, ruled=verdict)

    def __str__(self) -> str:
        return numeral(self.total)
