"""Corrects an earlier hit without touching anything rolled since."""

from dataclasses import dataclass
from typing import ClassVar

from msgspec.structs import replace

from rules.characters.lookup import by_id, find
from rules.combat.blows import (
    BLOWS_KEPT,
    BY_HAND,
    TYPE_GIVEN,
    UNHARM,
    WAITING,
    Blow,
    Blows,
    deal_blow,
)
from rules.combat.health import MOST_DAMAGE, type_named
from rules.dice.amounts import roll_amount
from rules.engine.character import Character
from rules.engine.choices import withdraw
from rules.engine.context import Context, Fact
from rules.engine.ledger import Ledger, Term
from rules.engine.refusal import Refusal
from rules.engine.table import Table
from rules.engine.text import code, listing
from rules.scenes.tracker import status_line


@dataclass
class Correction:
    """`/fix`, as it was typed."""

    amount: int | str | None = None
    kind: str | None = None
    target: str | None = None
    void: bool = False
    who: str | None = None
    """Whose hit, of several in one result."""


class SideEffect(Fact):
    """A rule that a hit set off did more than to change its damage."""

    KIND: ClassVar[str] = "side-effect"

    rule: str


def tell_what_stays(ctx: Context, side_effects: list[SideEffect]) -> None:
    """To the ST alone, as a rule may be hidden."""
    if names := list(dict.fromkeys(effect.rule for effect in side_effects)):
        ctx.reply.say(
            f"Only the damage is corrected. Whatever {listing(names)} did stays, and is not done "
            "again. To take that back too, ",
            code("/undo"),
            " this and the hit, or end a condition with ",
            code("/scene effect"),
            ".",
        )


def correct_hit(ctx: Context, reference: str, recorded: list[Blow], wanted: Correction) -> None:
    """`recorded` are the blows of one result, which may have been corrected since."""
    changed = wanted.amount is not None or wanted.kind or wanted.target
    if bool(changed) == wanted.void:
        raise Refusal(
            ["Give the right ", code("amount"), ", ", code("type"), " or ", code("target")],
            [", or else ", code("void:True"), " to take the hit back."],
        )
    blows = _matching_blow(ctx, reference, recorded, wanted)
    if wanted.amount is not None:
        wanted.amount, dice = roll_amount(ctx, wanted.amount, 0, MOST_DAMAGE)
        ctx.result.add(*dice)
    for blow in blows:
        _correct(ctx, reference, blow, wanted)


def _matching_blow(
    ctx: Context, reference: str, recorded: list[Blow], wanted: Correction
) -> list[Blow]:
    if not recorded:
        raise Refusal(f"There is no hit in {reference}. Find its number in ", code("/history"), ".")
    current = (_current_version(ctx.table, key) for key in dict.fromkeys(b.id for b in recorded))
    blows = [blow for blow in current if blow is not None]
    if not blows:
        raise Refusal(
            f"The hit in {reference} was dismissed, or is too old, or its target has gone. ",
            ["Use ", code("/health damage"), " or ", code("/health heal"), "."],
        )
    if wanted.who:
        victim = find(ctx, wanted.who)
        if not (blows := [blow for blow in blows if blow.target == victim.id]):
            raise Refusal(f"{victim.name} takes no hit in {reference}.")
    # What bled or burned as the turn passed can be in the same result as an attack.
    blows = [blow for blow in blows if blow.attacker] or blows
    victims = list(dict.fromkeys(blow.target for blow in blows))
    if len(victims) > 1 and not wanted.void:
        names = listing(by_id(ctx, victim).name for victim in victims)
        raise Refusal(f"{reference} hits {names}. Say whose hit with ", code("who"), ".")
    return blows if wanted.void else blows[:1]


def _current_version(table: Table, blow_id: str) -> Blow | None:
    kept = (blow for record in table.all(Blows) for blow in [*record.landed, *record.voided])
    return WAITING.pending(table, blow_id) or next((b for b in kept if b.id == blow_id), None)


def _correct(ctx: Context, reference: str, blow: Blow, wanted: Correction) -> None:
    table, victim = ctx.table, by_id(ctx, blow.target)
    if attacker := table.get(Character, blow.attacker):
        by_id(ctx, attacker.id)
    record = table.one(Blows, victim.id)
    was_void = blow in record.voided
    if was_void:
        record.voided.remove(blow)
    elif blow in record.landed:
        record.landed.remove(blow)
        table.rules[UNHARM](ctx, victim, blow)
        blow.needs_consent = False
    withdraw(table, blow.id)
    ctx.replaces_result = True
    if wanted.void or wanted.amount == 0:
        if was_void:
            raise Refusal(f"That hit on {victim.name} is void already.")
        record.voided = [*record.voided, blow][-BLOWS_KEPT:]
        ctx.record(blow)
        ctx.result.title(f"The hit on {victim.name} in {reference} is void")
        ctx.result.add(status_line(table, victim))
        return
    corrected = _corrected(ctx, blow, wanted)
    if corrected == blow and not was_void:
        raise Refusal(f"That is the hit as it stands in {reference}. Nothing changed.")
    deal_blow(ctx, corrected)
    if corrected.target != victim.id:
        ctx.result.add(status_line(table, victim))
    ctx.result.note(f"Corrects {reference}.")


def _corrected(ctx: Context, blow: Blow, wanted: Correction) -> Blow:
    blow = replace(blow)
    if wanted.amount is not None:
        # The ST names what gets through, so neither armor nor resistance comes off it again.
        blow.damage = Ledger([Term(int(wanted.amount))])
        blow.tags = [tag for tag in dict.fromkeys([*blow.tags, BY_HAND]) if tag != TYPE_GIVEN]
    if wanted.kind:
        blow.type = type_named(ctx, wanted.kind)
    if wanted.target:
        blow.target = find(ctx, wanted.target).id
    return blow
