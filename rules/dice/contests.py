"""Contested rolls in any game. The game decides who wins."""

from typing import NamedTuple

from msgspec import Struct

from rules.characters.lookup import by_id, find, maybe_acting
from rules.characters.traits import figure
from rules.dice import macros
from rules.dice.roll import Request
from rules.engine.button_permissions import deciders
from rules.engine.character import Character
from rules.engine.choices import Option, decision
from rules.engine.context import Context
from rules.engine.hooks import Slot
from rules.engine.messages import Audience
from rules.engine.refusal import Refusal
from rules.engine.replay import replayable


class Side(NamedTuple):
    character: Character | None
    request: Request
    name: str
    """What to call this side, with or without a character."""
    was_asked: bool = False
    """Its player agreed to the roll, and could have spent Willpower then."""


WILLPOWER_HELPS = "Willpower helps in a contest"
"""A figure: whether a character could spend Willpower on their side of one."""


CONTEST: Slot[[Context, Side, Side], None] = Slot("contested rolls")
"""Rolls both sides, the challenger first, and writes the result with the winner as its title."""


class Challenge(Struct):
    challenger: str
    pool: str
    opponent: str
    their_pool: str


def contest(
    ctx: Context,
    pool: str,
    against: str | None,
    their_pool: str | None,
    who: str | None,
    secret: Audience | None,
) -> None:
    ctx.hide(secret)
    if not against and not their_pool:
        raise Refusal("Say who resists with the against option, or give their_pool a number.")
    challenger, opponent = maybe_acting(ctx, who), find(ctx, against) if against else None
    if opponent is not None and opponent is challenger:
        raise Refusal(f"{opponent.name} cannot contest themselves.")
    challenge = Challenge(
        challenger.id if challenger else "",
        macros.expand(ctx, pool)[0],
        opponent.id if opponent else "",
        macros.expand(ctx, their_pool or pool)[0],
    )
    if opponent is None or ctx.caller.acts_for(opponent.owner):
        _roll(ctx, challenge)
        return
    # Rolling somebody else's sheet unasked would spend their Willpower, or measure an NPC.
    if ctx.audience is not Audience.TABLE:
        raise Refusal(f"{opponent.name} has to agree to roll, so ask in the open.")
    _roll(ctx.rehearsal(), Challenge(challenge.challenger, challenge.pool, "", "1"))
    ctx.result.title(
        f"{_side(ctx, challenge.challenger, '', 'Someone').name} challenges {opponent.name}"
    )
    ctx.result.say(f"{challenge.pool} against {challenge.their_pool}")
    ctx.result.note("Waiting for ", deciders([opponent.owner]), ".")
    options = [Option("Roll the contest", "roll", "primary"), Option("Decline", "decline")]
    if figure(ctx.table, opponent, WILLPOWER_HELPS).total:
        options.insert(1, Option("Roll with Willpower", "willpower"))
    ctx.result.offer(_answer.offer(ctx, challenge, options, by=[opponent.owner]))


@decision("contest", Challenge)
def _answer(ctx: Context, challenge: Challenge, answer: str) -> None:
    if answer != "decline":
        _roll(ctx, challenge, answer)
    else:
        ctx.result.title(f"{by_id(ctx, challenge.opponent).name} declines the contest")


@replayable("contest", always=True)
def _roll(ctx: Context, challenge: Challenge, answer: str = "") -> None:
    first = _side(ctx, challenge.challenger, challenge.pool, "The challenger")
    second = _side(ctx, challenge.opponent, challenge.their_pool, "The opposition")
    request = Request(challenge.their_pool, willpower=answer == "willpower")
    second = second._replace(request=request, was_asked=bool(answer))
    ctx.table.rules[CONTEST](ctx, first, second)


def _side(ctx: Context, character_id: str, pool: str, nameless: str) -> Side:
    character = by_id(ctx, character_id) if character_id else None
    return Side(character, Request(pool), character.name if character else nameless)
