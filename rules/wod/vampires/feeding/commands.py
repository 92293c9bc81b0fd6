"""`/feed drink` and `/feed stop`, which serve a vessel and a victim alike."""

from collections.abc import Iterator

from rules.characters.lookup import by_id, find, require_control
from rules.engine.buttons import handler
from rules.engine.context import Context
from rules.engine.messages import Button
from rules.engine.refusal import Refusal, within
from rules.engine.text import code
from rules.model.limits import used
from rules.model.periods import Period
from rules.scenes.turns import TurnControls
from rules.wod.combat.holds import victim_of
from rules.wod.vampires.blood.vitae import MOST_VITAE, room
from rules.wod.vampires.feeding.bite import DRINKING, bitten_by, end_bite
from rules.wod.vampires.feeding.hunt import drink_from_vessel, release_vessel, require_sated
from rules.wod.vampires.feeding.vessel import Vessel
from rules.wod.vampires.feeding.victims import drink_from_victim, most_a_turn
from rules.wod.vampires.traits import acting_vampire


def drink(ctx: Context, vitae: int, target: str | None, who: str | None, force: bool) -> None:
    ctx.force(force)
    vampire = acting_vampire(ctx, who, "drink blood")
    within("Vitae", vitae, 1, MOST_VITAE)
    at_hand = bitten_by(ctx.table, vampire) or victim_of(ctx.table, vampire)
    if victim := find(ctx, target) if target else at_hand:
        drink_from_victim(ctx, vampire, victim, vitae)
    elif vessel := ctx.table.get(Vessel, vampire.id):
        drink_from_vessel(ctx, vampire, vessel, vitae)
    else:
        raise Refusal(
            f"{vampire.name} has nobody to drink from. Find a vessel with ",
            [code("/feed hunt"), ", or name a ", code("target"), "."],
        )


def stop(ctx: Context, who: str | None) -> None:
    vampire = acting_vampire(ctx, who, "drink blood")
    if victim := bitten_by(ctx.table, vampire):
        require_sated(ctx, vampire)
        end_bite(ctx.table, vampire)
        ctx.result.title(f"{vampire.name} stops biting {by_id(ctx, victim.id).name}")
    elif vessel := ctx.table.get(Vessel, vampire.id):
        release_vessel(ctx, vampire, vessel)
    else:
        raise Refusal(f"{vampire.name} is not feeding on anyone.")


@DRINKING.adds(TurnControls)
def _drink_button(turn: TurnControls) -> Iterator[Button]:
    # Only for a bite, which all can see: offered for a hold, it would tell who is a vampire.
    if bitten_by(turn.table, turn.character):
        yield _press_drink.button("Drink", turn.character.id, style="danger")


@handler("drink")
def _press_drink(ctx: Context, vampire_id: str) -> None:
    """As much as this turn still allows, and the pool has room for."""
    vampire = require_control(ctx, by_id(ctx, vampire_id))
    victim = bitten_by(ctx.table, vampire)
    if victim is None:
        raise Refusal(f"{vampire.name} is no longer biting anyone.")
    drunk = used(ctx.table, vampire, DRINKING.id, Period.TURN)
    most = most_a_turn(ctx.table, vampire, victim)
    vitae = min(most - drunk, room(ctx.table, vampire))
    drink_from_victim(ctx, vampire, victim, max(1, vitae))
