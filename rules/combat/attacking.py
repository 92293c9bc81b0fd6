"""`/attack` in any game: who attacks whom, with what. The game resolves it."""

from dataclasses import dataclass
from typing import ClassVar

from rules.characters.lookup import acting, by_id, find
from rules.combat.blows import needs_consent
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.documents import Part
from rules.engine.hooks import Question, Slot
from rules.engine.names import suggest
from rules.engine.refusal import Refusal, within
from rules.engine.table import Table
from rules.engine.text import code, tidy


@dataclass
class Attack:
    attacker: Character
    target: Character
    weapon: str | None
    """As typed. A game that gets `None` takes `usual_weapon` if the attacker still has it."""
    usual_weapon: str
    modifier: int
    how: str
    needs_consent: bool


ATTACK: Slot[[Context, Attack], str] = Slot("attacks")
"""Resolves an attack, ending in a miss, in `land`, or in a choice. Returns the weapon's name."""


@dataclass
class WeaponNames(Question[str]):
    table: Table
    character: Character


@dataclass
class Tactics(Question[str]):
    """The words that `how` takes: `aim 2`, `all-out`."""

    table: Table
    character: Character


class LastAttack(Part):
    KIND: ClassVar[str] = "last-attack"

    target: str = ""
    weapon: str = ""


def attack(
    ctx: Context,
    target: str | None,
    weapon: str | None,
    who: str | None,
    modifier: int,
    how: str,
    force: bool,
) -> None:
    ctx.force(force)
    attacker = acting(ctx, who)
    last = ctx.table.one(LastAttack, attacker.id)
    if not target and not last.target:
        raise Refusal("Say whom to attack with the ", code("target"), " option.")
    victim = find(ctx, target) if target else by_id(ctx, last.target)
    if victim is attacker:
        raise Refusal(f"{attacker.name} cannot attack themselves. Name another target.")
    within("The modifier", modifier, -100, 100)
    consent = needs_consent(ctx, attacker, victim)
    declared = Attack(attacker, victim, weapon, last.weapon, modifier, tidy(how), consent)
    last.weapon, last.target = ctx.table.rules[ATTACK](ctx, declared), victim.id


def suggest_weapons(ctx: Context, typed: str, who: str | None) -> list[str]:
    return suggest(typed, ctx.table.rules.ask(WeaponNames(ctx.table, acting(ctx, who))))


def suggest_tactics(ctx: Context, typed: str, who: str | None) -> list[str]:
    """Completes the tactic after the last comma."""
    head, comma, last = typed.rpartition(",")
    found = suggest(last, ctx.table.rules.ask(Tactics(ctx.table, acting(ctx, who))))
    return [f"{head}, {tactic}" if comma else tactic for tactic in found]
