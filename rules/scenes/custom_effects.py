"""`/scene effect`: an effect that an ST makes up, such as `−2 Defense, stunned` for 3 turns."""

import re
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from rules.characters.lookup import acting, by_id, several
from rules.characters.traits import Trait, custom_traits, spellings
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.names import matches, new_name, pick, suggest, unknown
from rules.engine.refusal import Refusal, within
from rules.engine.table import Table
from rules.engine.tags import Circumstance
from rules.engine.text import code, fold, listing, quoted, split_list, tidy
from rules.model.effects import ROLLS, BonusType, Effect, Modifier, effects_on, stacking_type
from rules.model.events import inflict
from rules.model.periods import Period
from rules.model.scene import (
    EXTRA_ACTIONS,
    TRUCE,
    scene_here,
    scene_of,
)
from rules.scenes.turns import member
from rules.time.clock import end_effect

CONDITIONS = ("stunned", "no-defense", "no-wound-penalties", "no-willpower", TRUCE)
BY_HAND = "by hand"
"""The tag of a `becomes` event that is an ST's doing."""
_KINDS_OF_ROLL = ("attack", "damaging", "perception", "surprise", "resistance", "reflexive")
_ANY_ROLL = {"to", "on", "all", "roll", "rolls", "dice", "die"}
_NUMBER = re.compile(r"(?<!\w)([+-]?) ?(\d{1,3})%?(?!\w)")
_MOST_EFFECTS, _MOST_PARTS = 30, 10


@dataclass
class EffectRequest:
    """`/scene effect`, as it was typed."""

    name: str
    modifiers: str = ""
    turns: int | None = None
    ends: Literal["start", "end"] = "end"
    of: str | None = None
    secret: bool = False


def add_custom_effect(ctx: Context, request: EffectRequest, who: str | None) -> None:
    ctx.require_st("put an effect on someone")
    name, bearers = new_name(request.name, "effect's name"), _targets(ctx, who)
    if request.secret:
        ctx.hide()
    for bearer in bearers:
        effect = Effect(f"by hand {fold(name)}", name, seen_by="sts" if request.secret else "table")
        _read(ctx.table, bearer, request.modifiers, effect)
        until = _set_duration(ctx, bearer, request, effect)
        if not inflict(ctx, bearer, effect, tags=[BY_HAND]):
            until = "does not take hold"
        if len(effects_on(ctx.table, bearer)) > _MOST_EFFECTS:
            raise Refusal(f"{bearer.name} already has {_MOST_EFFECTS} effects. Remove one first.")
        details = ", ".join([*map(str, effect.modifiers), *effect.conditions, until])
        ctx.result.say(f"{bearer.name}: {details}" if len(bearers) > 1 else details)
    ctx.result.title(f"{name} on {listing(bearer.name for bearer in bearers)}")


def _set_duration(ctx: Context, bearer: Character, request: EffectRequest, effect: Effect) -> str:
    """Set an effect's duration, and say what it is."""
    if request.turns is None and request.of is None:
        effect.period = Period.SCENE
        return "for the scene"
    effect.period, effect.edge = Period.TURN, request.ends
    effect.left = within("The turns", 1 if request.turns is None else request.turns, 1, 999)
    anchor, scene = bearer, scene_of(ctx.table, bearer)
    if request.of:
        if scene is None:
            raise Refusal(f"{bearer.name} is not in a scene, so nobody else's turns can count.")
        anchor = member(ctx, scene, request.of)
        effect.anchor = anchor.id
    counted = f"{effect.duration(ctx.table)}, counted at the {effect.edge} of {anchor.name}'s"
    if scene and scene.turn == anchor.id and effect.edge == "end":
        return f"{counted}, this one first"
    return counted


def _targets(ctx: Context, who: str | None) -> list[Character]:
    if who:
        return several(ctx, who)
    scene = scene_here(ctx)
    return [by_id(ctx, scene.turn) if scene and scene.turn else acting(ctx, None)]


def _read(table: Table, bearer: Character, text: str, effect: Effect) -> None:
    parts = split_list(tidy(text))
    within("The number of modifiers", len(parts), 0, _MOST_PARTS)
    for part in parts:
        if number := _NUMBER.search(part):
            subject = tidy(_NUMBER.sub(" ", part, count=1))
            amount = int(number[1] + number[2])
            effect.modifiers.append(read_modifier(table, bearer, amount, subject, effect.name))
        elif len(found := matches(part.replace(" ", "-"), CONDITIONS)) == 1:
            effect.conditions += found
        else:
            raise Refusal(
                [f"I cannot read {quoted(part)}. Write a number and what it changes, such as "],
                [code("-2 Defense"), " or ", code("+1 attack"), ", or one of "],
                f"{listing(CONDITIONS, 'or')}.",
            )
    if not parts and fold(effect.name) in CONDITIONS:
        effect.conditions.append(fold(effect.name))


def read_modifier(
    table: Table, bearer: Character | None, amount: int, subject: str, source: str
) -> Modifier:
    """What follows a number: `attack`, `Defense`, or with a type first, `morale bonus on saves`."""
    for name in table.rules.provided(BonusType):
        typed = re.fullmatch(rf"{name}(?: bonus| penalty)?(?: to| on)?(?: (.+)|$)", fold(subject))
        if typed and fold(subject) not in (*_traits(table, bearer), *_tags(table)):
            plain = _modifier(table, bearer, amount, typed[1] or "")
            return replace(plain, type=stacking_type(table, name, source))
    return _modifier(table, bearer, amount, subject)


def _modifier(table: Table, bearer: Character | None, amount: int, subject: str) -> Modifier:
    """A trait alone changes that trait. Anything else says which rolls change."""
    traits = _traits(table, bearer)
    if fold(subject) in traits:
        return Modifier(traits[fold(subject)], amount)
    words = [word for word in fold(subject).split() if word not in _ANY_ROLL]
    tags = {tag: tag for tag in _tags(table)} | {key: fold(name) for key, name in traits.items()}
    if " ".join(words) in tags:
        words = [" ".join(words)]
    singular = (word if word in tags else word.removesuffix("s") for word in words)
    when = []
    for word in singular:
        if word not in tags:
            raise unknown(word, tags, "trait or kind of roll", "Try Defense, attack or physical.")
        when.append(tags[word])
    return Modifier(ROLLS, amount, tuple(when))


def _traits(table: Table, bearer: Character | None) -> dict[str, str]:
    custom = {fold(t.name): t for t in custom_traits(table, bearer)} if bearer else {}
    every = custom | spellings(table.rules)
    extra = {fold(EXTRA_ACTIONS): EXTRA_ACTIONS, fold(EXTRA_ACTIONS)[:-1]: EXTRA_ACTIONS}
    return {key: trait.name for key, trait in every.items() if trait.role != "word"} | extra


def _tags(table: Table) -> list[str]:
    categories = [tag for trait in table.rules.provided(Trait).values() for tag in trait.tags]
    return list(dict.fromkeys([*_KINDS_OF_ROLL, *categories, *table.rules.provided(Circumstance)]))


def remove_named_effect(ctx: Context, name: str, who: str | None) -> None:
    """Any effect, a rule's as well."""
    ctx.require_st("end an effect")
    bearers = _targets(ctx, who)
    borne = [(bearer, effect) for bearer in bearers for effect in effects_on(ctx.table, bearer)]
    if not borne:
        raise Refusal(f"There are no effects on {listing((b.name for b in bearers), 'or')}.")
    names = {effect.name: effect.name for _, effect in borne}
    # Haste is also found as hasted.
    giving = (effect.name for _, effect in borne if effect.key == f"condition:{fold(name)}")
    chosen = next(giving, "") or pick(name, names, "effect")
    for bearer, effect in borne:
        if effect.name == chosen:
            if effect.seen_by == "sts" or (effect.seen_by == "sheet" and bearer.is_npc):
                ctx.hide()
            end_effect(ctx, bearer, effect)


def suggest_names(ctx: Context, typed: str, who: str | None) -> list[str]:
    bearers = _targets(ctx, who) if ctx.caller.is_st else []
    borne = [effect.name for bearer in bearers for effect in effects_on(ctx.table, bearer)]
    return suggest(typed, dict.fromkeys([*borne, "Stunned"]))


def suggest_modifiers(ctx: Context, typed: str) -> list[str]:
    """Completes what follows the last number or comma."""
    head = re.match(r"(?s).*[\d%,;]\s*|", typed)
    assert head is not None
    after_number = head[0].rstrip()[-1:] not in ",;"
    words = [*_tags(ctx.table), *_traits(ctx.table, None).values()] if after_number else CONDITIONS
    found = suggest(typed[head.end() :], dict.fromkeys(words))
    return [f"{head[0].rstrip()} {word}".lstrip() for word in found]
