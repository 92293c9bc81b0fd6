"""One use or firing of a rule while it runs, and the record that says what a verb does."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from rules.characters.lookup import by_id
from rules.combat.blows import Blow
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.messages import Line
from rules.engine.refusal import Refusal
from rules.engine.table import Table
from rules.engine.tags import Tags
from rules.engine.text import Text, joined, numeral
from rules.language.data_rule import DataRule, data_rule
from rules.language.evaluate import Scope, value
from rules.language.syntax.formulas import formula, split_braces
from rules.language.syntax.steps import Step
from rules.language.syntax.tree import Formula, Operation, has_dice
from rules.model.effects import Effect
from rules.model.events import Facts, RollInHand, RuleEvent


@dataclass
class Run:
    """A rule that is running for one character, perhaps toward one other."""

    ctx: Context
    data: DataRule
    scope: Scope
    event: RuleEvent | None = None
    """What set it off, while that can still be changed."""
    is_chosen: bool = False
    """Its character's player chose to use it, which is an action of theirs."""
    has_consent: bool = False
    amounts: dict[Step, int] = field(default_factory=dict)
    """What has been rolled once for all targets."""
    totals: dict[str, int] = field(default_factory=dict)
    """Of an extended test: what each side's rolls have come to, by character."""
    held: dict[str, list[str]] = field(default_factory=dict)
    """The steps that wait for Apply, by the id of the character that they are about."""
    waiting_hit: Blow | None = None
    """The blow of the hit that set it off, if that waits for Apply. Its steps wait with it."""
    waiting_blows: dict[str, Blow] = field(default_factory=dict)
    """Its own blows that wait, by target. Its other steps on that target wait with them."""
    attacks: list[RollInHand] = field(default_factory=list)
    """Its attack rolls, one for each target."""
    hits: dict[str, RollInHand] = field(default_factory=dict)
    """By target: those that have hit, until their damage is dealt."""
    announced: dict[object, tuple[Line, list[str]]] = field(default_factory=dict)
    """By a condition and its length: the last line to say it, and whom that names."""
    damage_rolls: int = 1
    """How often it rolls the damage that it deals to its target."""
    hides_dice: bool = False
    """Its dice come from a sheet that not everyone may read."""
    adopt: Callable[[Effect], None] = lambda _: None
    """Is given each effect that a step makes, so that it can go with the blow that caused it."""

    @property
    def character(self) -> Character:
        assert self.scope.character is not None
        return self.scope.character

    def value(self, tree: Formula) -> int:
        """Work a formula out, and show any dice that it rolls."""
        scope = self.scope.fresh()
        total = value(tree, scope)
        if scope.rolled:
            is_sum = isinstance(tree, Operation) and tree.operator == "+"
            flat = (total - scope.rolled_total) * is_sum
            working: Text = [
                self.data.title,
                ": ",
                joined(scope.rolled, ", "),
                f" + {flat}" * (flat > 0),
                f" → {numeral(total)}",
            ]
            is_secret = scope.is_secret or self.hides_dice
            self.ctx.result.secret(working, "" if is_secret else working, style="note")
        return total

    def filled_in(self, text: str) -> tuple[str, str]:
        """A text with its `{formulas}` worked out: in full, and as everyone may see it."""
        full, public = split_braces(text), split_braces(text)
        for at in range(1, len(full), 2):
            scope = self.scope.fresh()
            full[at] = str(value(formula(full[at]), scope))
            public[at] = "?" if scope.is_secret else full[at]
        return "".join(full), "".join(public)

    def veils(self, text: str) -> bool:
        """Whether a text's `{formulas}` read what its character's own player may not know."""
        scope = self.scope.fresh()
        for tree in map(formula, split_braces(text)[1::2]):
            if has_dice(tree):
                # To find out would roll them again.
                return True
            value(tree, scope)
        return bool(scope.veil)

    def stored(self) -> "StoredRun":
        scope = self.scope
        other = scope.other.id if scope.other else ""
        return StoredRun(self.data.rule.id, self.character.id, other, list(scope.tags), scope.facts)


class StoredRun(Struct, omit_defaults=True):
    """A run that waits on a button."""

    rule: str
    character: str
    other: str = ""
    tags: list[str] = []
    facts: Facts = {}

    def resumed(self, ctx: Context) -> Run:
        data = data_rule(ctx.table, self.rule)
        if data is None:
            raise Refusal("That rule has since been removed or switched off. Nothing changed.")
        character, other = by_id(ctx, self.character), ctx.table.get(Character, self.other)
        scope = Scope(ctx.table, character, Tags(self.tags), other, self.facts, data.title)
        return Run(ctx, data, scope)


Words = Literal["", "damage", "healing", "points", "condition", "table", "rule", "text", "any"]


@dataclass(frozen=True)
class Verb:
    """A step's verb. A rule provides it; the step's amount and duration come worked out."""

    name: str
    example: str
    text: str
    do: Callable[[Run, Character, Step, int], None]
    """Given the run, whom the step is about, the step and its amount."""
    amount: bool = False
    words: Words | tuple[str, ...] = ""
    """What follows the amount: a sort of name, or one of these."""
    in_hand: Literal["", "roll", "amount", "damage", "cancel"] = ""
    """What it changes of the event that set the rule off. Such a step has no subject."""
    waits: bool = False
    """Done by a player to another's character, it waits for Apply."""
    keeps_dice: bool = False
    """Plain dice in its amount are left in the step, unrolled."""
    check: Callable[[Table, str], object] | None = None
    """Refuses words that it could not read."""
