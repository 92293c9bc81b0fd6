"""`/roll` in any game: who rolls, who sees it, and which grammar reads it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from rules.characters.lookup import is_several, maybe_acting, several
from rules.characters.privacy import say_about
from rules.characters.traits import Trait, custom_traits, dots, rating, spellings
from rules.dice import advice, expression, macros, series
from rules.dice.evaluate import roll_expression
from rules.dice.expression import DICE_LIMIT
from rules.dice.throw import Rolled
from rules.engine.character import Character
from rules.engine.context import Context, Fact
from rules.engine.hooks import Event, Question, Slot
from rules.engine.messages import Audience, Message
from rules.engine.names import pick
from rules.engine.refusal import Refusal
from rules.engine.replay import replayable
from rules.engine.rulebook import Rulebook
from rules.engine.table import Table
from rules.engine.tags import Circumstance
from rules.engine.text import Text, code, count, fold, italic, numeral, quoted, shorten, tidy

COMMENT_LIMIT = 200


class Request(Struct, omit_defaults=True):
    """A `/roll` as it was typed. A game refuses the options that it has no use for."""

    text: str
    again: str | None = None
    rote: bool = False
    willpower: bool = False
    cap: str | None = None
    cards: bool = False


ROLL: Slot[[Context, Character | None, Request], None] = Slot("rolls other than dice such as 2d6")
"""Rolls by the game's own grammar and writes the result, with the outcome as its title."""


IS_GAME_ROLL: Slot[[Table, Character | None, str], bool] = Slot("dice that are the game's own roll")
"""Whether typed dice, such as `1d20+5`, go to `ROLL`, so that the game's rules reach them."""


PUBLIC_ROLL: Slot[[str], str] = Slot("what players see of an ST's roll")
"""A typed roll without what an ST keeps from the players, such as its DC."""


TRAIT_AMONG_DICE: Slot[[Table, Character, str], int] = Slot("traits among dice")
"""What a trait's name stands for among general dice, if not its rating."""


@dataclass(frozen=True)
class NamedRoll:
    """Something that `/roll` takes by name, such as a random table."""

    name: str
    roll: Callable[[Context, Character | None], None]


class DiceRolled(Fact):
    KIND: ClassVar[str] = "dice"

    faces: list[tuple[int, int]]
    """Each die's sides, and the face that it showed."""
    player: int | None = None


@dataclass
class PlainDiceRolled(Event):
    """General dice such as 2d6 have been rolled, outside the game's own roll."""

    ctx: Context
    character: Character | None


@dataclass
class PoolWords(Question[str]):
    """Words besides traits and circumstances that autocomplete offers inside a roll."""

    table: Table
    character: Character | None


def roll(
    ctx: Context, request: Request, who: str | None, secret: Audience | None, comment: str
) -> None:
    ctx.hide(secret)
    request.text, remark = macros.expand(ctx, request.text)
    if who and is_several(ctx, who):
        ctx.require_st("roll for several characters")
        for result in roll_each(ctx, several(ctx, who), request):
            ctx.result.absorb(result)
        shown = public_roll(ctx.table, request.text)
        ctx.result.title(f"Rolled for each: {shown}", full=f"Rolled for each: {request.text}")
    else:
        roll_for(ctx, maybe_acting(ctx, who), request)
    if said := shorten(tidy(comment) or remark, COMMENT_LIMIT):
        ctx.result.lines.insert(1, Message().say(italic(said)).lines[0])


def public_roll(table: Table, text: str) -> str:
    """An ST's roll without its difficulty, or any name that only a hidden rule gives."""
    if cut := table.rules.filled(PUBLIC_ROLL):
        text = cut(text)
    shown = typed = fold(text)
    for kind in (Circumstance, NamedRoll, Trait):
        hidden = table.rules.provided(kind).keys() - table.public_rules.provided(kind).keys()
        for name in sorted((name for name in hidden if name in typed), key=len, reverse=True):
            shown = re.sub(rf"[ +]?\b{re.escape(name)}\b", "", shown)
    return text if shown == typed else shown.strip(" +") or "in secret"


def is_general_dice(table: Table, character: Character | None, text: str) -> bool:
    is_own = table.rules.filled(IS_GAME_ROLL)
    unlabeled, _ = series.take_labels(text)
    return expression.has_dice(text) and not (is_own and is_own(table, character, unlabeled))


@replayable("roll")
def roll_for(ctx: Context, character: Character | None, request: Request) -> None:
    rolls = [replace(request, text=text) for text in series.split_rolls(request.text)]
    if not rolls:
        raise Refusal("Say what to roll, such as ", code("7"), " or ", code("2d6+3"), ".")
    with advice.naming_our_spelling(request.text):
        if len(rolls) == 1:
            _roll_one(ctx, character, rolls[0])
        else:
            _roll_several(ctx, character, rolls)


def _roll_one(ctx: Context, character: Character | None, request: Request) -> None:
    if named := ctx.table.rules.provided(NamedRoll).get(fold(request.text)):
        named.roll(ctx, character)
        return
    if is_general_dice(ctx.table, character, request.text):
        _roll_dice(ctx, character, [request])
        return
    text, labels = series.take_labels(request.text)
    ctx.table.rules[ROLL](ctx, character, replace(request, text=text))
    if labels:
        ctx.result.say(italic(labels))


def _roll_several(ctx: Context, character: Character | None, rolls: list[Request]) -> None:
    if all(is_general_dice(ctx.table, character, request.text) for request in rolls):
        _roll_dice(ctx, character, rolls)
        return
    for request in rolls:
        with ctx.aside() as result:
            _roll_one(ctx, character, request)
        ctx.result.absorb(result.emphasized())
    ctx.result.title(headline(character, count(len(rolls), "roll")))


def roll_each(ctx: Context, characters: list[Character], request: Request) -> list[Message]:
    """A result for each. One who cannot make the roll gets a line, unless none of them can."""
    refusals = [_obstacle(ctx, character, request) for character in characters]
    if refusals[0] is not None and all(refusals):
        raise refusals[0]
    results = []
    for character, refusal in zip(characters, refusals, strict=True):
        with ctx.aside() as result:
            if refusal is None:
                roll_for(ctx, character, request)
            else:
                say_about(ctx, character, refusal.text, f"{character.name} cannot make that roll.")
        results.append(Message().absorb(result.emphasized()))
    return results


def _obstacle(ctx: Context, character: Character, request: Request) -> Refusal | None:
    trial = ctx.rehearsal()
    try:
        roll_for(trial, trial.table.get(Character, character.id), request)
    except Refusal as refusal:
        return refusal
    return None


def read_dice(table: Table, character: Character | None, request: Request) -> expression.Expression:
    """General dice, in which a trait's name stands for its rating."""
    if request != Request(request.text):
        raise Refusal("Cards, again, rote, Willpower and caps are for pools, not dice such as 2d6.")

    def trait_value(word: str) -> expression.Number:
        if character is None:
            raise Refusal(
                f"I cannot read {quoted(word)}. Dice look like 2d6+3; traits need a character."
            )
        name = pick(word, rollable(table, character), "trait").name
        value = table.rules.filled(TRAIT_AMONG_DICE) or rating
        return expression.Number(value(table, character, name), name)

    return expression.parse(request.text, trait_value)


def _roll_dice(ctx: Context, character: Character | None, requests: list[Request]) -> None:
    trees = [read_dice(ctx.table, character, request) for request in requests]
    if sum(dice.count for tree in trees for dice in expression.throws(tree)) > DICE_LIMIT:
        raise Refusal(f"That is too many dice; the limit is {DICE_LIMIT:,} at once.")
    outcomes, readings = [], []
    for request, tree in zip(requests, trees, strict=True):
        rolled = roll_expression(tree, ctx.chance)
        ctx.record(DiceRolled(rolled.faces, ctx.player_of(character)))
        outcomes.append(_outcome(tree, rolled))
        readings.append(advice.readings(request.text, tree))
        shown: Text = [rolled.shown, f" = {numeral(rolled.total)}" if len(trees) > 1 else ""]
        if character is not None and expression.has_names(tree):
            say_about(ctx, character, shown)
        else:
            ctx.result.say(shown)
    for reading in filter(None, dict.fromkeys(readings)):
        ctx.result.note(reading)
    nameless = "Totals " if len(trees) > 1 else "Total "
    if all(map(expression.unit, trees)):
        nameless = ""
    ctx.result.title(headline(character, ", ".join(outcomes), nameless))
    ctx.table.rules.emit(PlainDiceRolled(ctx, character))


def _outcome(tree: expression.Expression, rolled: Rolled) -> str:
    """`9 (7 fire, 2 cold)`, `8 (slashing)` or `3 successes`."""
    total = f"{numeral(rolled.total)} {expression.unit(tree, rolled.total)}".strip()
    parts = [f"{numeral(amount)} {label}" for label, amount in rolled.parts.items()]
    labels = ", ".join(parts if len(parts) > 1 else rolled.parts)
    return f"{total} ({labels})" if labels else total


def headline(character: Character | None, outcome: str, nameless: str = "") -> str:
    return f"{character.name}: {outcome}" if character else nameless + outcome


def rollable(table: Table, character: Character | None) -> dict[str, Trait]:
    """The traits that can stand in a roll, under each folded name and alias."""
    custom = custom_traits(table, character) if character else []
    return {fold(trait.name).replace("_", " "): trait for trait in custom} | _known(table.rules)


@lru_cache(maxsize=256)
def _known(rules: Rulebook) -> dict[str, Trait]:
    traits = spellings(rules).items()
    return {name: trait for name, trait in traits if trait.role != "word" and not trait.hidden}


def suggest_pool(ctx: Context, typed: str, who: str | None = None) -> list[str]:
    """Completes the word being typed, and keeps what stands before it."""
    try:
        character = maybe_acting(ctx, who)
    except Refusal:
        character = None
    typed = typed[: expression.LENGTH_LIMIT]
    words = list(dict.fromkeys(_pool_words(ctx, character)))
    found = []
    # A name may have spaces in it, so try each word as its start, the earliest first.
    for start in re.finditer(r"(?:^|(?<=[-+−(;\s]))(?!\s)", typed) if "#" not in typed else ():
        head, partial = typed[: start.start()], fold(typed[start.start() :])
        exact = rollable(ctx.table, character).get(partial)
        begun = [word for word in words if fold(word).startswith(partial)]
        begun.sort(key=lambda word: exact is None or word != exact.name)
        if found := [head + word for word in begun]:
            break
    return found or ([typed] if typed.strip() else [])


def _pool_words(ctx: Context, character: Character | None) -> Iterable[str]:
    table = ctx.table
    yield from macros.own(ctx)
    traits = dict.fromkeys(rollable(table, character).values())
    if character is not None:
        owned = [trait for trait in traits if dots(table, character, trait.name)]
        yield from (trait.name for trait in owned)
        yield from (trait.name for trait in traits if trait.suits(character))
    else:
        yield from (trait.name for trait in traits if not trait.kinds)
    yield from table.rules.ask(PoolWords(table, character))
    yield from table.rules.provided(Circumstance)
    yield from (named.name for named in table.rules.provided(NamedRoll).values())
