"""SAN rolls and losses, with temporary insanity and the Breaking Point."""

from contextlib import nullcontext
from dataclasses import dataclass

from msgspec import Struct

from rules.characters.each import for_each
from rules.characters.edit_sheet import EntryRead
from rules.characters.privacy import is_private, say_about
from rules.characters.traits import rating
from rules.d100.amounts import extreme, roll_amount
from rules.d100.checks.check import Check, CheckBuilt, Roll
from rules.d100.checks.roll import roll_check, say_by_viewer
from rules.d100.sanity.hidden_losses import (
    apparent_rating,
    forget,
    hidden_terms,
    move,
    reveal_losses,
)
from rules.d100.sanity.parse_loss import Loss, read_loss
from rules.d100.sheets.mind import MIND, breaking_point_at, most_sanity, written_sanity
from rules.d100.sheets.traits import BREAKING_POINT, SAN
from rules.dice.roll import TRAIT_AMONG_DICE
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.hooks import CharacterEvent, Event
from rules.engine.messages import Audience
from rules.engine.refusal import within
from rules.engine.replay import replayable
from rules.engine.rule import Rule
from rules.engine.table import Table
from rules.engine.tags import Tags
from rules.engine.text import Text, bold, code, fold
from rules.language.evaluate import Figure
from rules.language.vocabulary import Trigger
from rules.model.effects import Effect, add_effect, effects_on, remove_effect
from rules.model.events import Facts, RuleEvent, fire, happening, inflict, with_amount
from rules.model.periods import Period

INSANITY, DISORDER, LOST_MIND = "temporary-insanity", "disordered", "permanently-insane"
IN_SECRET = "in secret"
"""The tag of a loss that is kept from the character's player."""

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
        "A loss rolled blind, or by an ST with the secret option, stays off all that the player "
        "sees until an ST gives /sanity reveal. Later SAN rolls show the sheet's rating, and are "
        "judged by the true one: only a roll that falls between the two shows that they differ.",
        "An open loss that reaches the Breaking Point or 0 brings unseen ones to light, since the "
        "player has to play what follows.",
    ),
)

LOSES_SAN = Trigger(
    "loses SAN",
    "Sanity is lost. Its tags can be `from violence`, `from helplessness`, `from the unnatural` "
    "and `in secret`.",
    ("amount", "roll"),
    ("amount", "cancel"),
    sees_tags=True,
)
GAINS_SAN = Trigger("gains SAN", "A rule gives Sanity.", ("amount",), ("amount", "cancel"))
LEAST_LOSS = Figure(
    "Least SAN loss", "outcome is critical", "Whether a loss's dice count as 1s.", ("roll",)
)
MOST_LOSS = Figure(
    "Most SAN loss",
    "outcome is fumble",
    "Whether a loss's dice count as their highest faces.",
    ("roll",),
)
GOES_INSANE = Figure(
    "Goes insane",
    "amount >= 5",
    "Whether a loss brings temporary insanity.",
    ("amount",),
    sees_tags=True,
)
GAINS_DISORDER = Figure(
    "Gains a disorder",
    "SAN > Breaking Point and SAN - amount <= Breaking Point",
    "Whether a loss brings a disorder, and so a new Breaking Point. SAN is as it was before.",
    ("amount",),
    sees_tags=True,
)
SANITY.provides(LOSES_SAN, GAINS_SAN, LEAST_LOSS, MOST_LOSS, GOES_INSANE, GAINS_DISORDER)


class SanityLoss(Struct, omit_defaults=True):
    """One loss of SAN, and what it has done so far."""

    id: str
    character: str
    unseen: bool = False
    """Kept from the character's player."""
    loss: int = 0
    is_disorder: bool = False
    point_fell: int = 0
    """By how much it moved the Breaking Point."""
    insane: bool | None = None
    source: str = ""
    incidents: int | None = None
    """How many losses from its source the character had had in a row before it."""

    @property
    def is_insanity(self) -> bool:
        # The first release stored only the size of a loss.
        return self.loss >= 5 if self.insane is None else self.insane


@dataclass
class SanityLost(Event):
    """A loss of Sanity has been applied, or applied again at another size."""

    ctx: Context
    san_loss: SanityLoss


@dataclass
class SanityRolled(CharacterEvent):
    """A Sanity test has been rolled and its loss applied. A rule may offer to soften it."""

    san_loss: SanityLoss


@replayable("sanity")
def roll(ctx: Context, loss: str, who: str | None, modifier: int, secret: Audience | None) -> None:
    SANITY.require(ctx.table)
    ctx.hide(secret)
    within("The modifier", modifier, -100, 100)
    wanted = read_loss(ctx.table, loss)

    def test(character: Character) -> None:
        test_sanity(ctx, character, wanted, modifier, secret or Audience.TABLE)

    for_each(ctx, who, f"SAN rolls, for {wanted.lesser}/{wanted.greater}", test)


def sanity_check(table: Table, character: Character, loss: Loss, modifier: int = 0) -> Check:
    tags = Tags(filter(None, [loss.source, *loss.circumstances]))
    check = Check(table, character, tags=tags).of_trait(SAN)
    check.percent.add(modifier + loss.modifier, "modifier")
    return check


def test_sanity(
    ctx: Context, character: Character, wanted: Loss, modifier: int, audience: Audience
) -> None:
    kept_from_player = audience is Audience.BLIND or character.owner != ctx.caller.user
    unseen = audience is not Audience.TABLE and kept_from_player and not character.is_npc
    san_loss = SanityLoss(ctx.new_id(), character.id, unseen, source=wanted.source)
    check = sanity_check(ctx.table, character, wanted, modifier)
    rolled = roll_check(ctx, check)
    dice = wanted.lesser if rolled.succeeds else wanted.greater
    is_most = bool(MOST_LOSS.of(ctx.table, character, rolled.facts, check.tags))
    if is_most or LEAST_LOSS.of(ctx.table, character, rolled.facts, check.tags):
        loss, how = extreme(dice, highest=is_most), f"the {'most' if is_most else 'least'} of"
    else:
        loss, how = roll_amount(ctx, dice), "rolled on"
    ctx.result.title(f"{character.name}: {rolled}", tone=rolled.tone)
    how = "" if dice.isdigit() else f" ({how} {dice})"
    _suffer(ctx, character, san_loss, loss, how, rolled, wanted.circumstances)
    if san_loss.unseen and san_loss.loss:
        hint: Text = ["Kept off the player's sheet until ", code("/sanity reveal"), "."]
        ctx.result.secret(hint, style="note")
    ctx.table.rules.emit(SanityRolled(ctx, character, san_loss))


def lose_sanity(ctx: Context, character: Character, loss: int) -> None:
    """A loss that takes no roll."""
    san_loss = SanityLoss(ctx.new_id(), character.id)
    _suffer(ctx, character, san_loss, loss)
    ctx.table.rules.emit(SanityRolled(ctx, character, san_loss))


def gain_sanity(ctx: Context, character: Character, points: int) -> None:
    table, before = ctx.table, apparent_rating(ctx.table, character, SAN)
    with happening(with_amount(ctx, GAINS_SAN.name, character, points)) as event:
        room = most_sanity(table, character) - written_sanity(table, character, SAN)
        gain = min(event.amount, room)
        move(table, character, gain, 0, unseen=False)
        gained: Text = [bold(f"Gains {gain} SAN"), f": SAN {before} → {before + gain}"]
        say_about(ctx, character, gained if gain else f"Gains no SAN: SAN {before}")


def _suffer(
    ctx: Context,
    character: Character,
    san_loss: SanityLoss,
    loss: int,
    how: str = "",
    rolled: Roll | None = None,
    circumstances: tuple[str, ...] = (),
) -> None:
    tags = filter(None, [san_loss.source, IN_SECRET * san_loss.unseen, *circumstances])
    event = with_amount(ctx, LOSES_SAN.name, character, loss, *tags)
    event.facts |= rolled.facts if rolled else {}
    with happening(event) if loss else nullcontext():
        apply_loss(ctx, character, san_loss, event.amount, how)


def apply_loss(
    ctx: Context, character: Character, san_loss: SanityLoss, loss: int, how: str = ""
) -> None:
    """Apply a loss, in place of whatever it had done before it was made smaller."""
    table, is_new = ctx.table, not san_loss.loss
    was_insanity, was_disorder = san_loss.is_insanity, san_loss.is_disorder
    if san_loss.loss and apparent_rating(table, character, SAN) == rating(table, character, SAN):
        # It has been revealed since it was first applied.
        san_loss.unseen = False
    move(table, character, san_loss.loss, san_loss.point_fell, unseen=san_loss.unseen)
    if not san_loss.unseen and _is_breaking(table, character, loss):
        reveal_losses(table, character)
    told = apparent_rating(table, character, SAN)
    before, point = rating(table, character, SAN), rating(table, character, BREAKING_POINT)
    san_loss.loss = min(loss, before)
    after = before - san_loss.loss

    def brings(figure: Figure, did: bool) -> bool:
        facts: Facts = {"amount": san_loss.loss}
        may = san_loss.loss and (is_new or did)
        return bool(may and figure.of(table, character, facts, Tags([san_loss.source])))

    is_insanity, breaks = brings(GOES_INSANE, was_insanity), brings(GAINS_DISORDER, was_disorder)
    move(table, character, -san_loss.loss, 0, unseen=san_loss.unseen)
    if told == before or san_loss.unseen:
        say_about(ctx, character, _lost(san_loss, before, how))
    else:
        say_by_viewer(ctx, character, _lost(san_loss, before, how), _lost(san_loss, told, how))
    san_loss.is_disorder, san_loss.point_fell = breaks and not is_new, 0
    if breaks:
        _break(ctx, character, san_loss, point, breaking_point_at(table, character, after))
    elif was_disorder:
        say_about(ctx, character, f"No disorder after all: the Breaking Point is still {point}.")
    if before and not after:
        gone = bold(f"{character.name}'s mind is gone for good.")
        say_about(ctx, character, gone, seen_by="table")
        fire(ctx, f"becomes {LOST_MIND}", character)
    _follow_insanity(ctx, character, san_loss, was_insanity, is_insanity)
    table.rules.emit(SanityLost(ctx, san_loss))


def _break(
    ctx: Context, character: Character, san_loss: SanityLoss, point: int, reset: int
) -> None:
    """A rule that cancels the disorder leaves the new Breaking Point standing."""
    san_loss.point_fell = point - reset
    move(ctx.table, character, 0, -san_loss.point_fell, unseen=san_loss.unseen)
    event = RuleEvent(ctx, character, f"becomes {DISORDER}", tags=Tags([san_loss.source]))
    with nullcontext() if san_loss.is_disorder else happening(event):
        san_loss.is_disorder = not event.is_canceled
        gains = f"{character.name} gains {'a' if san_loss.is_disorder else 'no'} disorder."
        said = f"{gains} The new Breaking Point is {reset}."
        say_about(ctx, character, [bold("Breaking Point: "), said])
        if san_loss.is_disorder and (san_loss.unseen or is_private(ctx.table, character)):
            hint: Text = ["Name it, as in ", code("/character set traits:Disorder: paranoia")]
            say_about(ctx, character, hint, style="note")


def _is_breaking(table: Table, character: Character, loss: int) -> bool:
    """Whether a loss reaches the Breaking Point or 0, in truth or by the sheet."""
    for read in (rating, apparent_rating):
        sanity, point = (read(table, character, name) for name in (SAN, BREAKING_POINT))
        if sanity - loss <= (point if point < sanity else 0):
            return True
    return False


def _lost(san_loss: SanityLoss, before: int, how: str) -> Text:
    if not san_loss.loss:
        return f"Loses no SAN{how}: SAN {before}"
    return [bold(f"Loses {san_loss.loss} SAN"), f"{how}: SAN {before} → {before - san_loss.loss}"]


def _follow_insanity(
    ctx: Context, character: Character, san_loss: SanityLoss, was_insanity: bool, is_insanity: bool
) -> None:
    san_loss.insane = is_insanity
    if is_insanity:
        fit = Effect(INSANITY, "Temporary insanity", SANITY.id, period=Period.SCENE)
        fit.key, fit.seen_by = f"{INSANITY}-{san_loss.id}", "sts" if san_loss.unseen else "table"
        fit.conditions = [INSANITY]
        with ctx.aside() as consequences:
            if was_insanity:
                add_effect(ctx.table, character, fit)
            else:
                san_loss.insane = inflict(ctx, character, fit)
        if san_loss.insane:
            said = f"{character.name} flees, lashes out or shuts down."
            say_about(ctx, character, [bold("Temporary insanity: "), said], seen_by="table")
        ctx.result.absorb(consequences)
    elif was_insanity and remove_effect(ctx.table, character, f"{INSANITY}-{san_loss.id}"):
        say_about(ctx, character, "That is no longer temporary insanity.", seen_by="table")


@SANITY.on(CheckBuilt)
def _conceal(built: CheckBuilt) -> None:
    check = built.check
    hidden = hidden_terms(check.table, check.character) if check.character else []
    check.concealed = sum(term.amount for term in check.percent if term in hidden)
    check.percent.terms = [term for term in check.percent if term not in hidden]


@SANITY.fills(TRAIT_AMONG_DICE)
def _san_in_dice(table: Table, character: Character, name: str) -> int:
    return apparent_rating(table, character, name)


@SANITY.on(EntryRead, order=-10)
def _overwritten(read: EntryRead) -> None:
    """An ST sees the true figure, so the one that they write is the true one."""
    name = MIND.get(fold(read.entry.name))
    if name and read.entry.number is not None and not read.entry.adjusts and read.ctx.caller.is_st:
        forget(read.ctx.table, read.character, name)


def reveal(ctx: Context, who: str | None) -> None:
    SANITY.require(ctx.table)
    ctx.require_st("reveal unseen losses")

    def show(character: Character) -> None:
        before = apparent_rating(ctx.table, character, SAN)
        reveal_losses(ctx.table, character)
        for effect in effects_on(ctx.table, character):
            if INSANITY in effect.conditions:
                effect.seen_by = "table"
        now, point = (rating(ctx.table, character, name) for name in (SAN, BREAKING_POINT))
        ctx.result.title(f"{character.name}'s true SAN is on the sheet")
        change = f"{before} → {now}" if before != now else now
        say_about(ctx, character, f"SAN {change}, Breaking Point {point}")

    for_each(ctx, who, "Unseen losses come to light", show)
