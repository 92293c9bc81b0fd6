"""SAN rolls, and what a loss does to a mind."""

from dataclasses import dataclass

from msgspec import Struct

from rules.characters.privacy import tell_of
from rules.characters.traits import dots, rating
from rules.d100.amounts import amount, extreme, roll_amount
from rules.d100.checks.check import Check, Checked
from rules.d100.checks.rolling import attempt
from rules.d100.parties import for_each
from rules.d100.sheets.traits import BREAKING_POINT, SAN, pin_mind
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.hooks import Event
from rules.engine.messages import Audience
from rules.engine.refusal import Refusal, within
from rules.engine.rule import Rule
from rules.engine.table import Table
from rules.engine.text import Text, bold, code, quoted
from rules.time.effects import Effect, Modifier, add_effect, remove_effect
from rules.time.periods import Period

INSANE_AT = 5
INSANITY = "temporary-insanity"
_UNSEEN = "unseen-san-loss"

SANITY = Rule(
    "d100-sanity",
    "Sanity",
    "A loss of 1/1d6 costs the first amount on a successful SAN roll and the second on a failure: "
    "the least possible on a critical, and the most on a fumble. Losing 5 or more at once is "
    "temporary insanity. Falling to the Breaking Point brings a disorder, and resets that point to "
    "SAN − POW.",
    ruleset="d100",
    book=True,
    rulings=(
        "Temporary insanity lasts for the scene.",
        "A loss rolled blind, or in secret by an ST, stays off the sheet that the player sees "
        "until that character next tests SAN in the open.",
    ),
)


class Shock(Struct, omit_defaults=True):
    """One loss of SAN, and what it has done so far."""

    id: str
    character: str
    unseen: bool = False
    """Kept from the character's player."""
    loss: int = 0
    is_disorder: bool = False
    point_fell: int = 0
    """By how much it moved the Breaking Point."""

    @property
    def is_insanity(self) -> bool:
        return self.loss >= INSANE_AT


@dataclass
class Shaken(Event):
    """A loss has been applied, or applied again at another size."""

    ctx: Context
    shock: Shock


@dataclass
class SanityRolled(Event):
    """After the loss: the moment to offer a way of softening it."""

    ctx: Context
    character: Character
    shock: Shock


def roll(ctx: Context, loss: str, who: str | None, modifier: int, secret: Audience | None) -> None:
    SANITY.require(ctx.table)
    ctx.hide(secret)
    within("The modifier", modifier, -100, 100)
    if loss.count("/") != 1:
        raise Refusal(
            f"A loss has two parts, for a success and for a failure, and {quoted(loss)} does not. ",
            ["Write it like ", code("1/1d6"), " or ", code("0/1d4"), "."],
        )
    lesser, greater = map(amount, loss.split("/"))

    def test(character: Character) -> None:
        kept_from_player = secret is Audience.BLIND or character.owner != ctx.caller.user
        unseen = secret is not None and kept_from_player and not character.is_npc
        check = Check(ctx.table, character).of_trait(SAN)
        check.percent.add(modifier, "modifier")
        _test(ctx, check, Shock(ctx.new_id(), character.id, unseen), lesser, greater)

    for_each(ctx, who, f"SAN rolls, for {lesser}/{greater}", test)


def _test(ctx: Context, check: Check, shock: Shock, lesser: str, greater: str) -> None:
    character = check.character
    assert character is not None
    rolled = attempt(ctx, check)
    dice = lesser if rolled.succeeds else greater
    if rolled.is_critical or rolled.is_fumble:
        loss = extreme(dice, highest=rolled.is_fumble)
        source = f"the {'most' if rolled.is_fumble else 'least'} of {dice}"
    else:
        loss, source = roll_amount(ctx, dice), f"rolled on {dice}"
    ctx.result.title(f"{character.name}: {rolled}", tone=rolled.tone)
    suffer(ctx, character, shock, loss, "" if dice.isdigit() else f" ({source})")
    ctx.table.rules.emit(SanityRolled(ctx, character, shock))


def suffer(ctx: Context, character: Character, shock: Shock, loss: int, source: str = "") -> None:
    """Apply a loss, in place of whatever this shock has done before."""
    table, was_insanity, was_disorder = ctx.table, shock.is_insanity, shock.is_disorder
    _shift(table, character, shock, shock.loss, shock.point_fell)
    before, point = rating(table, character, SAN), rating(table, character, BREAKING_POINT)
    shock.loss = min(loss, before)
    after = before - shock.loss
    shock.is_disorder = after <= point < before
    reset = max(0, after - dots(table, character, "POW")) if shock.is_disorder else point
    shock.point_fell = point - reset
    _shift(table, character, shock, -shock.loss, -shock.point_fell)
    lost: Text = [bold(f"Loses {shock.loss} SAN"), f"{source}: SAN {before} → {after}"]
    tell_of(ctx, character, lost if shock.loss else f"Loses no SAN{source}: SAN {after}")
    if shock.is_disorder:
        disorder = f"{character.name} gains a disorder. The new Breaking Point is {reset}."
        tell_of(ctx, character, [bold("Breaking Point: "), disorder])
        hint: Text = ["Name it with ", code("/character set traits:Disorders: …"), "."]
        tell_of(ctx, character, hint, style="note")
    elif was_disorder:
        tell_of(ctx, character, f"No disorder after all: the Breaking Point is still {point}.")
    if before and not after:
        tell_of(ctx, character, bold(f"{character.name}'s mind is gone for good."), seen_by="table")
    _follow_insanity(ctx, character, shock, was_insanity)
    table.rules.emit(Shaken(ctx, shock))


def _follow_insanity(ctx: Context, character: Character, shock: Shock, was_insanity: bool) -> None:
    if shock.is_insanity:
        fit = Effect(INSANITY, "Temporary insanity", SANITY.id, period=Period.SCENE)
        fit.key, fit.seen_by = f"{INSANITY}-{shock.id}", "sts" if shock.unseen else "table"
        fit.conditions = [INSANITY]
        add_effect(ctx.table, character, fit)
        text: Text = [
            bold("Temporary insanity: "),
            f"{character.name} flees, lashes out or shuts down.",
        ]
        tell_of(ctx, character, text, seen_by="table")
    elif was_insanity and remove_effect(ctx.table, character, f"{INSANITY}-{shock.id}"):
        tell_of(ctx, character, "That is no longer temporary insanity.", seen_by="table")


def _shift(table: Table, character: Character, shock: Shock, sanity: int, point: int) -> None:
    """Move SAN and the Breaking Point: on the sheet, or in an effect that only STs can see."""
    moves = {SAN: sanity, BREAKING_POINT: point}
    if not shock.unseen:
        _write(table, character, moves)
        return
    for name, earlier in _take_unseen(table, character).items():
        moves[name] += earlier
    if modifiers := [Modifier(name, move) for name, move in moves.items() if move]:
        unseen = Effect(_UNSEEN, "Unseen loss", SANITY.id, modifiers, seen_by="sts")
        add_effect(table, character, unseen)


def _write(table: Table, character: Character, moves: dict[str, int]) -> None:
    if any(moves.values()):
        pin_mind(table, character)
        for name, move in moves.items():
            character.traits[name] = max(0, character.traits[name] + move)


def _take_unseen(table: Table, character: Character) -> dict[str, int]:
    effect = remove_effect(table, character, _UNSEEN)
    return {modifier.stat: modifier.amount for modifier in effect.modifiers} if effect else {}


@SANITY.on(Checked)
def _come_to_light(checked: Checked) -> None:
    ctx, character = checked.ctx, checked.check.character
    if character is None or checked.check.name != SAN or ctx.audience is Audience.BLIND:
        return
    if ctx.audience is Audience.TABLE or character.owner == ctx.caller.user:
        _write(ctx.table, character, _take_unseen(ctx.table, character))
