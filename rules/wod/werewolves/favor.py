"""Luna's favor, on which the auspices' extra gifts depend."""

from typing import ClassVar

from rules.characters.edit_sheet import SheetWritten
from rules.characters.privacy import say_about
from rules.characters.traits import dots
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.documents import Part
from rules.engine.refusal import Refusal
from rules.engine.rule import Rule
from rules.engine.table import Table
from rules.language.vocabulary import Reading
from rules.model.events import RuleEvent, event_topic
from rules.wod.werewolves.traits import WEREWOLVES, acting_werewolf, auspice_of, is_werewolf

LUNAS_FAVOR = Rule(
    "lunas-favor",
    "Luna's favor",
    "The extra gift of each auspice needs Harmony 5 or more. Below that it is lost, and it comes "
    "back with the Harmony once. Lost a second time, it is gone for good.",
    ruleset="gritty",
    rulings=(
        "A werewolf who is made with less than Harmony 5 has lost it once.",
        "An ST can wipe the record with /werewolf forgive.",
    ),
)

_LEAST_HARMONY = 5


class Favor(Part):
    KIND: ClassVar[str] = "lunas-favor"

    losses: int = 0
    fallen: bool = False
    """Whether Harmony was too low when it was last looked at."""


def why_withheld(table: Table, wolf: Character) -> str:
    """Why a werewolf cannot use their auspice's extra gift now. Empty if they can."""
    if not LUNAS_FAVOR.holds_at(table):
        return ""
    if table.one(Favor, wolf.id).losses > 1:
        return f"{wolf.name} has lost Luna's favor for good."
    if dots(table, wolf, "Harmony") < _LEAST_HARMONY:
        return f"{wolf.name} is without Luna's favor while below Harmony {_LEAST_HARMONY}."
    return ""


def is_gifted(table: Table, character: Character, auspice: str) -> bool:
    return auspice_of(character) == auspice and not why_withheld(table, character)


WEREWOLVES.provides(
    Reading(
        "favor",
        "1 while a werewolf can use their auspice's extra gift, and otherwise 0.",
        lambda table, wolf: is_gifted(table, wolf, auspice_of(wolf)),
    )
)


@LUNAS_FAVOR.bind(SheetWritten, 0)
@LUNAS_FAVOR.bind(event_topic("degenerates", is_over=True), -10)
def _update_favor(event: SheetWritten | RuleEvent) -> None:
    ctx, wolf = event.ctx, event.character
    if not is_werewolf(wolf):
        return
    favor = ctx.table.one(Favor, wolf.id)
    fallen = dots(ctx.table, wolf, "Harmony") < _LEAST_HARMONY
    if fallen == favor.fallen or favor.losses > 1:
        return
    favor.fallen, favor.losses = fallen, favor.losses + fallen
    if not fallen:
        say_about(ctx, wolf, f"Luna's favor returns to {wolf.name}. It will not do so again.")
    else:
        until = "for good" if favor.losses > 1 else f"until Harmony is {_LEAST_HARMONY} again"
        say_about(ctx, wolf, f"{wolf.name} loses Luna's favor {until}.")


def forgive(ctx: Context, who: str) -> None:
    LUNAS_FAVOR.require(ctx.table)
    ctx.require_st("restore Luna's favor")
    wolf = acting_werewolf(ctx, who)
    if not ctx.table.one(Favor, wolf.id).losses:
        raise Refusal(f"{wolf.name} has never lost Luna's favor.")
    ctx.table.put(Favor(fallen=dots(ctx.table, wolf, "Harmony") < _LEAST_HARMONY), wolf.id)
    ctx.hide_if_npc(wolf)
    ctx.result.title(f"Luna forgets {wolf.name}'s falls from favor")
    ctx.result.note(f"The gift still needs Harmony {_LEAST_HARMONY}.")
