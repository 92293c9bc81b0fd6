"""Spending Willpower to make a failed roll succeed."""

from rules.characters.lookup import acting, by_id, whose_button
from rules.characters.pools import left, pool_text, spend
from rules.characters.privacy import is_private, say_about
from rules.characters.traits import rating
from rules.d100.checks.check import Checked, Pushed, Roll
from rules.d100.checks.last_roll import PUSHED, LastRoll, still_last
from rules.d100.checks.roll import show
from rules.d100.sheets.traits import WP
from rules.d100.willpower.low_willpower import danger_at, state_of
from rules.dice.roll import headline
from rules.engine.character import Character
from rules.engine.choices import Option, decision, resolve, withdraw
from rules.engine.context import Context
from rules.engine.messages import Audience, Message
from rules.engine.refusal import Refusal
from rules.engine.rule import Rule
from rules.engine.table import Table
from rules.engine.tags import Tags
from rules.language.evaluate import Figure
from rules.language.run.offers import withdraw_offers
from rules.model.effects import has_condition

_NEVER = {"san": "a SAN roll", "pow": "a POW test", "luck": "a Luck roll"}

PUSHING = Rule(
    "willpower-percent",
    "Willpower for percent",
    "After a failed roll, each WP spent takes 5 off it, in whole points: a miss by 5 costs 1 WP, "
    "and a miss by 6 costs 2. It never works on SAN, damage or POW rolls, and never makes a "
    "critical.",
    ruleset="d100",
    rulings=(
        "A roll is bought once, by its roller, and only until that character rolls again.",
        "The lowered number is the one that counts in an opposed test.",
        "A spend that would leave 2 WP or fewer comes with a warning.",
        "Fumbles cannot be bought, unless the table allows it; nor can Luck, or a blind roll.",
        "An NPC's roll in the open shows no button, which would hint at its sheet: an ST uses "
        "/willpower push.",
    ),
)
ON_FUMBLES = PUSHING.setting("fumbles", False, "Willpower can buy off a fumble too.")
PERCENT_A_POINT = Figure("Percent per WP", 5, "What each WP takes off a failed roll.", ("roll",))
CAN_BUY = Figure(
    "Can buy",
    "not (roll is SAN or roll is POW or roll is 'luck')",
    "Whether Willpower can change this test at all.",
    ("roll",),
)
PUSHING.provides(PERCENT_A_POINT, CAN_BUY)


def _rate(table: Table, character: Character, roll: Roll) -> int:
    return max(1, PERCENT_A_POINT.of(table, character, roll.facts, Tags(roll.tags)))


def price(table: Table, character: Character, roll: Roll) -> int:
    return max(1, -((roll.goal - roll.face) // _rate(table, character, roll)))


def lowered(table: Table, character: Character, roll: Roll) -> int:
    return max(1, roll.face - price(table, character, roll) * _rate(table, character, roll))


def why_cannot_push(table: Table, character: Character, roll: Roll) -> str:
    """Why Willpower cannot save this roll. Empty if it can."""
    if not CAN_BUY.of(table, character, roll.facts, Tags(roll.tags)):
        barred = next((_NEVER[tag] for tag in roll.tags if tag in _NEVER), "such a roll")
        return f"Willpower never changes {barred}."
    if roll.lowered:
        return "That roll has already been bought, and a roll is bought only once."
    if roll.succeeds:
        return "That roll already succeeded, and Willpower never makes a critical."
    if roll.fails:
        return f"{character.name} was {roll.fails}, and fails whatever the number."
    if roll.is_fumble and not ON_FUMBLES.of(table):
        return "That roll was a fumble, which Willpower cannot buy off."
    if has_condition(table, character, "no-willpower"):
        return f"{character.name} cannot spend Willpower right now."
    if (points := price(table, character, roll)) > left(table, character, WP):
        state = pool_text(table, character, WP)
        return f"That roll would take {points} WP, and {character.name} has {state}."
    return ""


def _is_risky(table: Table, character: Character, roll: Roll) -> bool:
    after = left(table, character, WP) - price(table, character, roll)
    return bool(state_of(table, character, after))


@PUSHING.on(Checked)
def _offer_push(checked: Checked) -> None:
    ctx, roll, character = checked.ctx, checked.roll, checked.check.character
    if character is None or roll.succeeds or ctx.audience is Audience.BLIND:
        return
    if not still_last(ctx.table, roll):
        return
    if checked.check.willpower == "keep" or why_cannot_push(ctx.table, character, roll):
        return
    if checked.check.willpower == "spend" and not _is_risky(ctx.table, character, roll):
        _pay(ctx, character, roll)
    elif not character.is_npc or ctx.audience is not Audience.TABLE:
        roll.offer = lowered(ctx.table, character, roll)
        say_about(ctx, character, _terms(ctx.table, character, roll))
        _offer(ctx, ctx.result, character, roll)


def _terms(table: Table, character: Character, roll: Roll) -> str:
    points = price(table, character, roll)
    after = left(table, character, WP) - points
    terms = (
        f"{points} WP would make it {lowered(table, character, roll):02}, "
        f"and leave WP {after}/{rating(table, character, WP)}."
    )
    if not _is_risky(table, character, roll):
        return terms
    danger = danger_at(table, character, after) or "next to nothing"
    return f"{terms} Warning: that is {danger}."


def _key(character: Character) -> str:
    return f"wp{character.id}"


def _offer(ctx: Context, message: Message, character: Character, roll: Roll) -> None:
    risky, private = _is_risky(ctx.table, character, roll), is_private(ctx.table, character)
    label = "Spend WP" if private else f"Spend {price(ctx.table, character, roll)} WP"
    label += whose_button(ctx, character)
    option = Option(label, "warned" * risky, "danger" if risky and not private else "primary")
    payload = (character.id, roll.id)
    message.offer(_spend.offer(ctx, payload, [option], by=[character.owner], key=_key(character)))


@decision("d100.push", tuple[str, str])
def _spend(ctx: Context, pressed: tuple[str, str], warned: str) -> None:
    PUSHING.require(ctx.table)
    character = by_id(ctx, pressed[0])
    last = ctx.table.one(LastRoll, character.id)
    if last.roll is None or last.roll.id != pressed[1]:
        raise Refusal(f"Too late: {character.name} has rolled again since. No WP was spent.")
    _buy(ctx, character, last, warned=bool(warned))


def push(ctx: Context, who: str | None) -> None:
    PUSHING.require(ctx.table)
    character = acting(ctx, who)
    last = ctx.table.get(LastRoll, character.id)
    if last is None:
        raise Refusal(f"{character.name} has not rolled a test yet.")
    if last.audience is Audience.BLIND:
        raise Refusal("That roll was blind, and Willpower cannot buy what its roller has not seen.")
    ctx.hide(last.audience)
    ctx.place = last.place
    _buy(ctx, character, last, warned=False)


def _buy(ctx: Context, character: Character, last: LastRoll, *, warned: bool) -> None:
    roll = last.roll
    if roll is None:
        raise Refusal(
            f"{character.name}'s last roll was plain dice, such as damage. Willpower only buys a "
            "failed test, until its character rolls again."
        )
    if reason := why_cannot_push(ctx.table, character, roll):
        raise Refusal(reason, " No WP was spent.")
    if last.settled:
        raise Refusal("Too late: what came of that roll has been played out. No WP was spent.")
    ctx.replaces_result = True
    if _is_risky(ctx.table, character, roll) and not warned:
        ctx.reply.say(_terms(ctx.table, character, roll)).note("Nothing has been spent yet.")
        _offer(ctx, ctx.reply, character, roll)
        return
    withdraw(ctx.table, _key(character))
    withdraw_offers(ctx.table, character, roll.id.partition(".")[0])
    with ctx.aside() as cost:
        _pay(ctx, character, roll)
    show(ctx, character, roll, f"{character.name} pushes" if last.sequel else "")
    ctx.result.absorb(cost)
    if last.sequel:
        resolve(ctx, PUSHED + last.sequel, last.payload, roll)
    else:
        ctx.result.title(headline(character, f"{roll}, by Willpower"), tone=roll.tone)


def _pay(ctx: Context, character: Character, roll: Roll) -> None:
    points, number = price(ctx.table, character, roll), lowered(ctx.table, character, roll)
    spend(ctx, character, WP, points, "push")
    roll.lowered, roll.offer, roll.ruled = number, 0, "success"
    ctx.table.rules.emit(Pushed(ctx, character, roll))
