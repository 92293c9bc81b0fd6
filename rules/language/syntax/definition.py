"""A rule, a pool or a random table as data.

The field names are stored, and are in people's files: never change one.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from msgspec import Struct, to_builtins

from rules.engine.refusal import Refusal
from rules.engine.text import Text, fold

Amount: TypeAlias = int | str
"""A number, or the text of a formula."""
Steps: TypeAlias = tuple[str, ...]

QUALITIES = ("again", "no_again", "rote")
ROLL_EFFECTS = ("dice", "percent", "bonus", "successes", *QUALITIES)
EFFECTS = (*ROLL_EFFECTS, "damage", "taken", "defense", "initiative", "no_turn")
AMOUNTS = tuple(name for name in EFFECTS if name not in (*QUALITIES, "no_turn"))
OF_ROLLS = ("traits", "tags", "unless", "circumstance", "weapon", "target")
OF_CHARACTERS = ("kind", "has", "condition", "form", "moon", "wounds", "health")
BRANCHES = ("on_success", "on_failure", "on_exceptional", "on_botch")
STEP_FIELDS = ("do", *BRANCHES)


class Definition(Struct, omit_defaults=True, rename={"if_": "if", "set_": "set", "max_": "max"}):
    """The fields of one `[[rule]]`, `[[pool]]` or `[[table]]`, as the reference gives them."""

    name: str
    """What results call it. Its id is the name in lower case, with hyphens."""
    text: str = ""
    """What `/rules show` says. Without one, Croupier describes the rule."""
    game: str = ""
    """`wod`, `d100` or `d20`; the table's unless given. It rests while another is played."""
    replaces: str = ""
    """The id of a built-in rule whose place it takes, until it is removed."""
    unconfirmed: bool = False
    """`true` marks its figures as not checked against a book."""
    hidden: bool = False
    """`true`: only STs see it work, or see the pool, or the table's result."""

    # When.
    on: tuple[str, ...] = ()
    """The events that fire it, before they land: a step can still change them."""
    after: tuple[str, ...] = ()
    """The events that fire it once they have landed, when no step can change them."""

    # Which rolls.
    traits: tuple[str, ...] = ()
    """The roll has any of these. A name unlike any of the game's is a custom trait."""
    tags: tuple[str, ...] = ()
    """The roll is all of these, or has these traits together. `"mental or social"` is either."""
    unless: tuple[str, ...] = ()
    """The roll has none of these tags or traits."""
    circumstance: str = ""
    """The roller adds this word of your own, to `/roll` or in `how`: `rain`."""
    weapon: tuple[str, ...] = ()
    """The attack is with any of these. `ax` covers a small ax and a battleaxe. `"its brackets"`
    is whichever the sheet names after the trait of `has`, or any if it names none."""
    target: tuple[str, ...] = ()
    """The other party is of any of these kinds. The effect can hint at an NPC's kind."""

    # Whose.
    kind: tuple[str, ...] = ()
    """The character is of any of these kinds."""
    has: tuple[str, ...] = ()
    """The sheet has at least these ratings, or these words: `"Dominate 2"`, `"Clan: Daeva"`."""
    condition: tuple[str, ...] = ()
    """The character is under all of these. This is how a condition is defined or added to."""
    form: tuple[str, ...] = ()
    """The character is in any of these werewolf forms. Anyone else is in Hishu."""
    moon: tuple[str, ...] = ()
    """The moon is in any of these phases: `new`, `crescent`, `half`, `gibbous`, `full`."""
    wounds: int | None = None
    """The character has taken at least this much damage."""
    health: int | None = None
    """The character has at most this many open boxes or hit points."""
    if_: str = ""
    """A formula that must hold."""

    rank: Amount | None = None
    """Its level, such as a spell's, which its formulas and figures read as `rank`."""

    # Modifiers.
    dice: Amount = 0
    """In wod, dice or cards, −20 to 20. Of a table, the dice that pick its row."""
    percent: Amount = 0
    """In d100, percent, −99 to 99."""
    bonus: Amount = 0
    """In d20, added to the roll, −20 to 20."""
    successes: Amount = 0
    """In wod, up to 20 automatic successes."""
    again: int = 0
    """In wod, `8` or `9`. The widest holds, and a roll with no agains gains none."""
    no_again: bool = False
    """In wod, `true` for no agains at all."""
    rote: bool = False
    """In wod, `true` for the rote quality."""
    damage: Amount = 0
    """Added to the damage of the character's hits."""
    taken: Amount = 0
    """Added to damage that the character takes, once it is past armor."""
    defense: Amount = 0
    """Added to Defense or AC. The fields about the roll then describe the incoming attack."""
    initiative: Amount = 0
    """Added to Initiative."""
    no_turn: bool = False
    """`true`: the character's turns are skipped."""
    implies: tuple[str, ...] = ()
    """Of a condition: others that its bearer is under too, as the paralyzed are `helpless`."""
    per: str = ""
    """Multiplies each amount by the character's rating in this trait."""
    set_: dict[str, Amount] = {}
    """Figures or traits, each with a formula in place of its own: `set.Defense = "book + 1"`."""
    add: dict[str, Amount] = {}
    """Amounts added to figures, traits or a pool's size. A new name is a new trait."""
    bonus_type: str = ""
    """Of the modifiers that share one, only the best bonus and the worst penalty count. In d20,
    dodge, circumstance and racial bonuses add up."""
    label: str = ""
    """What its terms are called in a result's working, if not by the rule's name. Of a rule
    that is named for its `condition`, also what that is called on the tracker. Give a noun a
    capital, and a character is "under" it."""

    # The price.
    offer: str = ""
    """A button's label. The rule fires only if its character's player presses it."""
    choose: str = ""
    """A range, `"1 to Luck"`, from which the player picks the number `chosen`."""
    cost: tuple[str, ...] = ()
    """Points of pools: `"1 Essence"`, `["1 Vitae", "(chosen) Luck"]`."""
    lasts: str = ""
    """How long its modifiers hold once it is used or fires: `roll`, `"3 turns"`, `"1 hour"`.
    Turns run out as the character's turn starts; of Initiative alone, once it has placed so many.
    """
    limit: str = ""
    """How often, for each character: `"once a night"`, `"once per 3 hours"`."""
    action: bool = False
    """`true`: using it takes the character's action. The helpless can use no rule at all."""

    # The test.
    roll: str = ""
    """The character's test, as `/roll` reads it, with any `{formula}` filled in."""
    resist: Amount = 0
    """A formula, read off the target's sheet, that comes off the roll. Of several, the highest."""
    contest: str = ""
    """What each target rolls against it. A tie fails."""
    save: str = ""
    """A test that each target rolls. Success and failure are then theirs."""
    dc: Amount | None = None
    """The total that the test must reach; in wod, the successes."""
    extended: Amount = 0
    """The total that `roll` must add up to, a roll for each use. The cost is paid once."""
    counts_as: tuple[str, ...] = ()
    """Tags of your own for its test and its damage, which other rules can ask about."""
    harmless: bool = False
    """`true`: it never waits for Apply, and with no target it is used on oneself."""
    quiet: bool = False
    """`true` for bookkeeping: it fires with no heading and no small print. A condition that it is
    named for comes and goes unannounced."""

    # Steps.
    do: Steps = ()
    """Steps that always happen, before any test. One, or a list."""
    on_success: Steps = ()
    """Steps for a success."""
    on_failure: Steps = ()
    """Steps for a failure."""
    on_exceptional: Steps = ()
    """Steps for an exceptional success or a critical, in place of `on_success`."""
    on_botch: Steps = ()
    """Steps for a dramatic failure or a fumble, in place of `on_failure`."""

    # Of a pool.
    max_: Amount | None = None
    """The size of the pool."""
    start: Amount | None = None
    """What it starts with, if not full."""
    refill: str = ""
    """The period at whose end it is full again: `scene`, `night`, `session`, `month`, `story`."""

    # Of a random table, whose `dice` pick a row; a list of rows is a deck.
    rows: dict[str, Steps] | tuple[Steps, ...] = ()
    """Steps by total, `{ "1-4" = …, "5+" = … }`. With no `dice`, a list is a deck."""

    @property
    def section(self) -> str:
        """What it is written under in a file: `rule`, `pool` or `table`."""
        return "table" if self.rows else "rule" if self.max_ is None else "pool"

    @property
    def id(self) -> str:
        suffix = "" if self.section == "rule" else f"-{self.section}"
        return id_for(self.name) + suffix

    @property
    def fields(self) -> dict[str, Any]:
        """Those that are given, under the names that people write."""
        given: dict[str, Any] = to_builtins(self)
        return given

    @property
    def effects(self) -> list[str]:
        """The modifier fields that are given, besides `set` and `add`."""
        return [] if self.rows else [field for field in EFFECTS if getattr(self, field)]

    @property
    def has_modifiers(self) -> bool:
        return bool(self.effects or self.set_ or self.add)

    @property
    def modified(self) -> set[str]:
        """All that its modifiers change, in lower case."""
        return {name.lower() for name in (*self.effects, *self.set_, *self.add)}

    @property
    def has_test(self) -> bool:
        return bool(self.roll or self.save)

    @property
    def steps(self) -> list[str]:
        """All of them, in any branch or row."""
        rows = self.rows.values() if isinstance(self.rows, dict) else self.rows
        branches = (getattr(self, field) for field in STEP_FIELDS)
        return [step for steps in (*branches, *rows) for step in steps]

    @property
    def is_triggered(self) -> bool:
        return bool(self.on or self.after)

    @property
    def is_used(self) -> bool:
        asks = self.cost or self.lasts or self.limit or self.has_test or self.do or self.choose
        return bool(asks or self.action) and not self.is_triggered


def id_for(name: str) -> str:
    return "-".join(re.findall(r"\w+", fold(name).replace("'", ""))) or name


class FieldError(Refusal):
    """A refusal that is about one field, so that a file's reader can name its line."""

    def __init__(self, field: str, *text: Text) -> None:
        super().__init__(*text)
        self.field = field


@contextmanager
def about(field: str) -> Iterator[None]:
    """Make any refusal a `FieldError`."""
    try:
        yield
    except Refusal as refusal:
        raise FieldError(field, refusal.text) from None
