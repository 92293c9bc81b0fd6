"""Refuses a definition whose fields are each sound, and that would never do what it says."""

import re
from collections.abc import Container
from itertools import pairwise

from rules.language.syntax.definition import (
    AMOUNTS,
    BRANCHES,
    OF_CHARACTERS,
    OF_ROLLS,
    ROLL_EFFECTS,
    Definition,
    FieldError,
    about,
)
from rules.language.syntax.durations import NEXT_ROLL
from rules.language.syntax.steps import row_range, step
from rules.language.vocabulary import Language


def check_sense(rule: Definition, language: Language, of_rolls: Container[str] = ()) -> None:
    """`of_rolls` are the figures that a single roll can use up."""
    if rule.section == "table":
        _check_rows(rule)
    elif rule.section == "rule":
        _check_use(rule)
        _check_test(rule, language)
        _check_modifiers(rule, language, of_rolls)


def _check_modifiers(rule: Definition, language: Language, of_rolls: Container[str]) -> None:
    lasting = [name for name in rule.effects if name not in ROLL_EFFECTS]
    lasting += [name for name in (*rule.set_, *rule.add) if name not in of_rolls]
    narrowing = [field for field in OF_ROLLS if getattr(rule, field)]
    acts = rule.has_modifiers or rule.steps or rule.has_test or rule.implies
    is_note = (rule.text or rule.is_used) and not (narrowing or rule.per or rule.is_triggered)
    if not (acts or is_note or (rule.is_triggered and (rule.cost or rule.lasts))):
        example = language.roll_field
        raise FieldError(
            "name", f"This rule does nothing. Give it an effect, such as {example} +2."
        )
    if rule.implies and (len(rule.condition) != 1 or rule.if_):
        raise FieldError("implies", 'It needs one condition and no if, as in condition = "bound".')
    for field in OF_CHARACTERS if rule.implies else ():
        if field != "condition" and getattr(rule, field) not in (None, ()):
            raise FieldError(field, "What a condition implies holds for everyone who is under it.")
    if rule.per and not ({*rule.effects} & {*AMOUNTS} or rule.add):
        raise FieldError("per", "It multiplies an amount, and this rule has none.")
    if rule.initiative and narrowing:
        raise FieldError(narrowing[0], "Initiative is no roll that this could pick out.")
    if rule.defense and rule.weapon:
        raise FieldError("weapon", "Defense cannot depend on a weapon. Try its Skill, or a tag.")
    if lasting and rule.lasts == NEXT_ROLL:
        raise FieldError(
            "lasts", f"Say how long the {lasting[0]} lasts, such as a turn or the scene."
        )
    if rule.offer and not rule.is_triggered:
        raise FieldError("offer", 'An offer needs its event, as in on = "rolls".')
    if rule.choose and rule.is_triggered and not rule.offer:
        raise FieldError("choose", "A rule that fires by itself can ask only through an offer.")


def _check_use(rule: Definition) -> None:
    for field in ("extended", "action"):
        if getattr(rule, field) and rule.is_triggered:
            raise FieldError(field, "It is for a rule that is used, and this one fires by itself.")
    if rule.extended and rule.dc is not None:
        raise FieldError("dc", "An extended test has its total in extended, and no DC.")


def _check_test(rule: Definition, language: Language) -> None:
    if rule.roll and rule.save:
        raise FieldError("save", "A rule has a roll or a save, and not both.")
    for field in ("resist", "contest", "extended"):
        if getattr(rule, field) and not rule.roll:
            raise FieldError(field, "It needs a roll of the rule's own.")
    for field in ("dc", *BRANCHES):
        if getattr(rule, field) not in (None, ()) and not rule.has_test:
            raise FieldError(field, "It needs a roll or a save. Steps that always happen go in do.")
    if rule.contest and rule.dc is not None:
        raise FieldError("dc", "A contest is against their roll, and has no DC.")
    is_judged = any(getattr(rule, field) for field in BRANCHES)
    is_judged = is_judged and not (rule.contest or rule.extended)
    if is_judged and rule.dc is None and language.needs_dc:
        raise FieldError("roll" if rule.roll else "save", "Give it a dc, or it cannot fail.")
    halves = any(step(text).verb == "half" for text in rule.steps)
    if halves and not (rule.save and any(step(text).verb == "take" for text in rule.on_failure)):
        raise FieldError("on_success", "Half needs a save, and damage in on_failure.")
    if any(step(text).verb == "half" for text in (*rule.on_failure, *rule.do)):
        raise FieldError("on_failure", "Half belongs to a save that is made.")


def _check_rows(rule: Definition) -> None:
    if any(step(text).verb == "half" for text in rule.steps):
        raise FieldError("rows", "Half belongs to a save that is made.")
    if not isinstance(rule.rows, dict):
        _check_reach(rule, [(row, row) for row in range(1, len(rule.rows) + 1)])
        return
    if not rule.dice:
        raise FieldError("dice", 'Numbered rows need dice, as in dice = "1d6". A deck is a list.')
    with about("rows"):
        ranges = sorted(map(row_range, rule.rows))
    for least, most in ranges:
        if least > most:
            raise FieldError("rows", f"The row {least}-{most} runs backward.")
    for (_, most), (least, _) in pairwise(ranges):
        if least != most + 1:
            problem = f"Two rows have {least}" if least <= most else f"No row has {most + 1}"
            raise FieldError("rows", f"{problem}.")
    _check_reach(rule, ranges)


def _check_reach(rule: Definition, ranges: list[tuple[int, int]]) -> None:
    if plain := re.fullmatch(r"(\d+)d(\d+)", str(rule.dice)):
        number, sides = map(int, plain.groups())
        for least, most in ranges:
            if most < number or least > number * sides:
                raise FieldError("rows", f"{rule.dice} never comes to {least}, which has a row.")
