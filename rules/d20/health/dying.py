"""A dying character's turn: they stabilize, or lose a hit point."""

from rules.characters.privacy import say_about
from rules.combat.blows import Blow, deal_secondary_blow
from rules.combat.health import DamageSource
from rules.d20.checks import roll_trait
from rules.d20.health.changes import watching_health
from rules.d20.health.hit_points import HIT_POINTS, State, Vitals, state
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.ledger import Ledger, Term
from rules.language.evaluate import Figure
from rules.model.scene import TurnStarted

STABILIZING = "stabilizing"
"""The tag of the Constitution check."""

CHANCE = Figure(
    "Stabilize chance",
    "if(edition is '3.5', 10, 0)",
    "The percent chance that the dying stabilize each turn. At 0 they make a check instead.",
)
DC = Figure("Stabilize DC", 10, "The DC of the Constitution check of the dying.")
PENALTY = Figure("Stabilize penalty", "-HP", "What comes off the check of the dying.")
LOSS = Figure("Dying loss", 1, "The hit points lost on a turn without stabilizing.")
MASSIVE = Figure(
    "Massive damage threshold",
    "if(edition is '3.5', 50, 0)",
    "The damage in one blow that calls for a save against death. At 0, none does.",
    sees_tags=True,
    sees_target=True,
)
MASSIVE_DC = Figure(
    "Massive damage DC",
    15,
    "The DC of the save against massive damage.",
    ("amount",),
    sees_tags=True,
    sees_target=True,
)
HIT_POINTS.provides(CHANCE, DC, PENALTY, LOSS, MASSIVE, MASSIVE_DC, DamageSource(State.DYING.value))


def stabilize(ctx: Context, character: Character) -> None:
    with watching_health(ctx, character):
        ctx.table.one(Vitals, character.id).stable = True


@HIT_POINTS.on(TurnStarted, order=40)
def _take_a_dying_turn(turn: TurnStarted) -> None:
    ctx, character = turn.ctx, turn.character
    if state(ctx.table, character) is not State.DYING:
        return
    if _stabilizes(ctx, character):
        say_about(ctx, character, f"{character.name} stabilizes.", seen_by="table")
        stabilize(ctx, character)
    elif (loss := LOSS.of(ctx.table, character)) > 0:
        blow = Blow(ctx.new_id(), character.id, Ledger([Term(loss)]), source=State.DYING.value)
        deal_secondary_blow(ctx, blow)


def _stabilizes(ctx: Context, character: Character) -> bool:
    if chance := CHANCE.of(ctx.table, character):
        percent = ctx.chance.die(100)
        say_about(ctx, character, f"{percent} on d100, needing {chance} or less", style="note")
        return percent <= chance
    dc, wounds = DC.of(ctx.table, character), Term(-PENALTY.of(ctx.table, character), "wounds")
    outcome = roll_trait(ctx, character, "Constitution", STABILIZING, extra=wounds, dc=dc)
    ctx.result.add(outcome.working(f"{character.name}: DC {dc} to stabilize, Con"))
    return outcome.meets(dc)
