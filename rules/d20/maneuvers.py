"""Combat maneuvers, which are CMB against CMD. What each does is in `combat.rules.toml`."""

from dataclasses import replace

from rules.d20.armor_class import MANEUVER
from rules.d20.gear.inventory import UNARMED
from rules.d20.gear.weapons import stock
from rules.d20.swings import Swing
from rules.d20.traits import bonus
from rules.engine.refusal import Refusal
from rules.engine.table import Table

_WITH_A_WEAPON = ("disarm", "sunder", "trip")
_LATER = {"second": -5, "third": -10, "fourth": -15}


def as_maneuver(table: Table, declared: Swing) -> Swing | None:
    """The swing with CMB for its bonus, if it is a maneuver."""
    if not (name := declared.how.maneuver):
        return None
    if declared.has("full") or declared.has("two weapons"):
        raise Refusal(f"Roll the {name} by itself, and the rest of the full attack after it.")
    swing = declared.tagged(MANEUVER, "cmb")
    if name not in _WITH_A_WEAPON or (swing.weapon.is_ranged and not swing.attack.weapon):
        swing = replace(swing, weapon=stock()[UNARMED])
    ledger = bonus(table, swing.attack.attacker, "CMB", swing.tags, swing.attack.target)
    ledger.add(swing.weapon.enhancement, "enhancement")
    ledger.add(min(_LATER.get(word, 0) for word in swing.how.tactics), "iterative")
    return replace(swing, bonus=ledger)
