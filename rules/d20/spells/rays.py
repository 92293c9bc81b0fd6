"""The attack roll of a rule, such as a spell's ray or touch: its miss chance and its threat."""

from dataclasses import replace

from rules.d20.checks import SIDES, Outcome
from rules.d20.crits.dice import MOST_TIMES, MULTIPLIER
from rules.d20.swings import THREATENS, confirm, has_vitals, misses_by_chance
from rules.engine.context import Context
from rules.model.events import Facts

_AS_A_WEAPON: Facts = {"weapon.threat": SIDES, "weapon.multiplier": 2}


def settle_attack(ctx: Context, outcome: Outcome, *, is_damaging: bool) -> Outcome:
    """For a roll that has reached the AC. Only a critical hit is left exceptional."""
    check = replace(outcome.check, weapon=_AS_A_WEAPON | outcome.check.facts)
    if misses_by_chance(ctx, check):
        return replace(outcome, ruled="failure")
    if not is_damaging:
        return outcome
    threat = replace(outcome, check=check)
    threatens = outcome.ruled == "exceptional" or check.figure(THREATENS, threat.facts)
    if not (threatens and has_vitals(ctx, threat) and confirm(ctx, threat)[0]):
        return replace(outcome, ruled="success")
    times = max(1, min(check.figure(MULTIPLIER, threat.facts), MOST_TIMES))
    return replace(outcome, ruled="exceptional", damage_rolls=times)
