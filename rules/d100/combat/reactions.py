"""Offers and rolls the target's reaction to a melee hit: a dodge or a parry."""

from copy import copy
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from rules.characters.lookup import by_id
from rules.characters.privacy import is_private, say_about
from rules.combat.damage_events import missed
from rules.d100.checks.check import Check, Roll
from rules.d100.checks.last_roll import if_pushed, settle
from rules.d100.checks.roll import build, roll_check
from rules.d100.combat.damage import Strike, wound
from rules.engine.character import Character
from rules.engine.choices import Option, decision, withdraw
from rules.engine.context import Context
from rules.engine.hooks import Event, Question
from rules.engine.ledger import Ledger
from rules.engine.refusal import Refusal
from rules.engine.table import Table
from rules.engine.tags import Tags
from rules.engine.text import Text, user
from rules.language.evaluate import Figure
from rules.language.vocabulary import Trigger
from rules.model.events import fire
from rules.model.limits import count_use
from rules.model.periods import Period
from rules.model.scene import SkipReason

CAN_DEFEND = Figure(
    "Can defend", 1, "Whether a character may dodge or parry an attack.", ("weapon",)
)
DEFENDS = Trigger(
    "defends", "A dodge or a parry has stopped an attack.", ("roll",), sees_target=True
)
_RESOLVE = Option("Resolve now", "resolve")


@dataclass
class Defense:
    name: str
    verb: str
    """`dodges`."""
    check: Check
    standing: bool = False
    """Ordered beforehand, and so rolled without asking."""
    counts_as: str = ""
    """Of one that is limited in a turn: the key under which each use is counted."""

    @property
    def goal(self) -> int:
        trial = copy(self.check)
        trial.percent = Ledger(list(trial.percent))
        return build(trial).goal


@dataclass
class Defenses(Question[Defense]):
    """The ways in which a defender who is able to react can meet this strike."""

    table: Table
    attacker: Character
    defender: Character
    strike: Strike


@dataclass
class Defended(Event):
    """A defense roll is final. A rule may change whether it `stops` the blow."""

    ctx: Context
    defender: Character
    roll: Roll
    stops: bool


def _defenses(ctx: Context, strike: Strike) -> list[Defense]:
    table, defender = ctx.table, by_id(ctx, strike.target)
    attacker, tags = by_id(ctx, strike.attacker), Tags(strike.roll.tags)
    is_able = CAN_DEFEND.of(table, defender, strike.weapon.facts, tags, attacker)
    if strike.surprise or not is_able or why_helpless(table, defender):
        return []
    return table.rules.ask(Defenses(table, attacker, defender, strike))


def why_helpless(table: Table, character: Character) -> str:
    """Why a character can neither attack nor defend. Being away from the table is no reason."""
    reasons = table.rules.ask(SkipReason(table, character))
    return next((skip.word for skip in reasons if skip.is_helpless), "")


def offer_defense(ctx: Context, strike: Strike) -> None:
    """An attack has hit: defend by standing order, ask the defender, or go on to damage."""
    defenses = _defenses(ctx, strike)
    if standing := next((defense for defense in defenses if defense.standing), None):
        _defend(ctx, strike, standing, "ask")
        return
    if not defenses:
        wound(ctx, strike)
        return
    attacker, defender = by_id(ctx, strike.attacker), by_id(ctx, strike.target)
    options = [
        Option(_label(ctx.table, defender, defense), defense.name, "primary")
        for defense in defenses
    ]
    ctx.result.title(f"{attacker.name} is about to hit {defender.name}", tone=strike.roll.tone)
    _wait(ctx, defender)
    options += [Option("No defense", "none"), _RESOLVE]
    ctx.result.offer(_choose.offer(ctx, strike, options, by=[defender.owner]))


def _label(table: Table, defender: Character, defense: Defense) -> str:
    if is_private(table, defender):
        return defense.name
    return f"{defense.name} {defense.goal}%"


def _wait(ctx: Context, defender: Character) -> None:
    chooser: Text = user(defender.owner) if defender.owner else "a Storyteller"
    ctx.result.note("Waiting for ", chooser, ".")
    if defender.owner and defender.owner != ctx.caller.user:
        ctx.result.pings.append(defender.owner)


@decision("d100.defense", Strike)
def _choose(ctx: Context, strike: Strike, answer: str) -> None:
    defenses = _defenses(ctx, strike)
    if answer == "resolve":
        ctx.require_st("resolve an attack at once")
        if defenses:
            _defend(ctx, strike, max(defenses, key=lambda defense: defense.goal), "keep")
            return
    if answer == "none" or not defenses:
        wound(ctx, strike)
    elif chosen := next((defense for defense in defenses if defense.name == answer), None):
        _defend(ctx, strike, chosen, "ask")
    else:
        name = by_id(ctx, strike.target).name
        raise Refusal(f"{name} can no longer {answer.lower()} this attack. Pick another button.")


def _defend(
    ctx: Context, strike: Strike, defense: Defense, willpower: Literal["ask", "keep"]
) -> None:
    defender = by_id(ctx, strike.target)
    if defense.counts_as:
        count_use(ctx.table, defender, defense.counts_as, Period.TURN)
    defense.check.willpower = willpower
    roll = roll_check(ctx, defense.check, f"{defender.name} {defense.verb}")
    if not roll.offer:
        _conclude(ctx, strike, defense.verb, roll)
        return
    if strike.roll.beats(ctx.table, replace(roll, lowered=roll.offer, ruled="success")):
        say_about(ctx, defender, "The attack would still beat it.")
    ctx.result.title(f"{defender.name} fails to {defense.name.lower()}", tone=roll.tone)
    _wait(ctx, defender)
    failed, options = (strike, defense.verb, roll), [Option("Take the hit", "hit"), _RESOLVE]
    ctx.result.offer(_take_the_hit.offer(ctx, failed, options, by=[defender.owner], key=roll.id))
    if_pushed(ctx.table, roll, _pushed, (strike, defense.verb))


@decision("d100.failed-defense", tuple[Strike, str, Roll])
def _take_the_hit(ctx: Context, failed: tuple[Strike, str, Roll], answer: str) -> None:
    if answer == "resolve":
        ctx.require_st("resolve an attack at once")
    # Spending and taking the hit are two choices on one message, and this ends both.
    ctx.spent_route = ctx.spent_route.partition(":")[0]
    _conclude(ctx, *failed)


@decision("pushed.defense", tuple[Strike, str])
def _pushed(ctx: Context, defended: tuple[Strike, str], roll: Roll) -> None:
    withdraw(ctx.table, roll.id)
    _conclude(ctx, *defended, roll)


def _conclude(ctx: Context, strike: Strike, verb: str, roll: Roll) -> None:
    settle(ctx.table, roll)
    attacker, defender = by_id(ctx, strike.attacker), by_id(ctx, strike.target)
    stops = roll.succeeds and not strike.roll.beats(ctx.table, roll)
    if roll.succeeds and not stops:
        number = f"{'critical ' * strike.roll.is_critical}{strike.roll.number:02}"
        say_about(ctx, attacker, f"The attack's {number} beats it.", "The attack beats it.")
    if ctx.table.rules.emit(Defended(ctx, defender, roll, stops)).stops:
        ctx.result.title(f"{defender.name} {verb} {attacker.name}'s attack", tone="good")
        fire(ctx, DEFENDS.name, defender, attacker, roll.tags, roll.facts)
        missed(ctx, attacker, defender, strike.roll.tags, strike.facts)
    else:
        wound(ctx, strike)
