"""The guided forms of `/rules add`: one for each shape of rule, with a box for each question."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from msgspec.structs import replace

from rules.engine.buttons import handler
from rules.engine.context import Context
from rules.engine.messages import ITEM_LIMIT, Field, Item
from rules.engine.refusal import Refusal
from rules.engine.table import Table
from rules.engine.text import bold, quoted
from rules.language.commands.edit import report_saved
from rules.language.load import load
from rules.language.sentences.labelled import read_test
from rules.language.sentences.reader import read_sentence, read_terms
from rules.language.syntax.definition import FieldError
from rules.language.syntax.fields import defined
from rules.language.vocabulary import Trigger

Shape: TypeAlias = Literal["modifier", "figure", "event", "power", "pool", "table"]
Fields: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class _Guide:
    """A form, and what makes a rule's fields of the boxes after its name."""

    title: str
    example: str
    boxes: list[Field]
    fields: Callable[..., Fields]


def _modifier(table: Table, effect: str, rolls: str, whom: str, price: str) -> Fields:
    rolls = re.sub(r"(?i)^(?!(?:on|to|with|against|except) )(?=.)", "on ", rolls)
    return read_sentence(table, f"{effect} {rolls}") | read_terms(table, whom, price)


def _figure(table: Table, figure: str, formula: str, whom: str) -> Fields:
    is_added = formula.startswith(("+", "-"))
    change = {"add": {figure: formula.lstrip("+ ")}} if is_added else {"set": {figure: formula}}
    return change | read_terms(table, whom)


def _event(table: Table, event: str, whom: str, price: str, steps: str) -> Fields:
    fields = {"on": event, "do": steps} | read_terms(table, whom, price)
    return fields | ({"offer": f"Spend {fields['cost'][0]}"} if "cost" in fields else {})


def _power(table: Table, terms: str, test: str, success: str, failure: str) -> Fields:
    steps = {"on_success" if test else "do": success, "on_failure": failure}
    return read_terms(table, terms) | (read_test(test) if test else {}) | steps


def _pool(table: Table, size: str, start: str, refill: str, whom: str) -> Fields:
    return {"max": size, "start": start, "refill": refill} | read_terms(table, whom)


def _table(_: Table, dice: str, rows: str) -> Fields:
    lines = [line.strip() for line in rows.splitlines() if line.strip()]
    if not dice:
        return {"rows": [line.split(";") for line in lines]}
    numbered: dict[str, list[str]] = {}
    for line in lines:
        faces, colon, steps = line.partition(":")
        if not colon or faces in numbered:
            raise Refusal(f"Start {quoted(line)} with numbers of its own, as in 1-4: say A scar.")
        numbered[faces] = steps.split(";")
    return {"dice": dice, "rows": numbered}


_WHEN = Field("When")
_WHOM = Field("For whom, if not everyone", "vampires with Auspex 2, when wounded", False)
_PRICE = Field("Cost and limit, if any", "1 Willpower, once a scene", False)
_STEPS = "target takes 1d6\nbecome stunned for 1 turn\ngain 1 Willpower"
_REFILLS = [Item(f"Each {one}", one) for one in ("scene", "night", "session", "month", "story")]
_GUIDES = {
    "modifier": _Guide(
        "A bonus or penalty",
        "+2 on Stealth rolls",
        [
            Field("What it gives", "+2, or +1 damage, or -1 Initiative"),
            Field("On which rolls, if not all", "Stealth or Athletics", False),
            _WHOM,
            replace(_PRICE, label="Cost, duration and limit, if any"),
        ],
        _modifier,
    ),
    "figure": _Guide(
        "A changed figure",
        "a new formula for Initiative, or for anything in /rules figures",
        [
            Field("The figure or trait", "Initiative"),
            Field("Its new formula, or + what is added", "book + Athletics"),
            _WHOM,
        ],
        _figure,
    ),
    "event": _Guide(
        "When something happens",
        "on a critical hit, the target is stunned",
        [_WHEN, _WHOM, _PRICE, Field("What happens, a step to a line", _STEPS, long=True)],
        _event,
    ),
    "power": _Guide(
        "A power",
        "used with /power use, perhaps with a cost and a roll",
        [
            Field(
                "For whom, cost and limit", "with Occult 2, costs 1 Willpower, once a day", False
            ),
            Field("Its test, if any", "Presence + Occult less their Composure", False),
            Field("What happens, or on a success", _STEPS, long=True),
            Field("On a failure", "lose 1 Willpower", False, long=True),
        ],
        _power,
    ),
    "pool": _Guide(
        "A pool of points",
        "Luck, spent and regained like Willpower",
        [
            Field("Its size", "3, or a formula"),
            Field("What it starts with, if not full", "0", False),
            Field("When it refills, if ever", required=False, items=_REFILLS),
            _WHOM,
        ],
        _pool,
    ),
    "table": _Guide(
        "A random table or deck",
        "rolled with /roll",
        [
            Field("Its dice; none for a deck", "1d6", False),
            Field("Its rows", "1-4: say A scar.\n5-6: say A limp.; lose 1 Dexterity", long=True),
        ],
        _table,
    ),
}


@handler("rules.guide")
def _choose(ctx: Context) -> None:
    ctx.require_st("add a rule")
    ctx.reply.title("What sort of rule is it?")
    for shape, guide in _GUIDES.items():
        ctx.reply.say(bold(guide.title), f": {guide.example}.")
        ctx.reply.offer(_open.button(guide.title, shape))


GUIDE_BUTTON = _choose.button("Use a guided form")


def open_guided(ctx: Context, shape: str) -> None:
    ctx.require_st("add a rule")
    guide, triggers = _GUIDES[shape], ctx.table.rules.provided(Trigger).values()
    plain = (one for one in triggers if not one.noun)
    # A form's menu has no second page, so the rarest events are left to sentences and TOML.
    ranked = sorted(plain, key=lambda one: one.name.startswith(("month", "story", "session")))
    events = [Item(one.name, one.name, one.text.replace("`", "")) for one in ranked[:ITEM_LIMIT]]
    boxes = [replace(box, items=events) if box is _WHEN else box for box in guide.boxes]
    ctx.form = _submit.form(guide.title, [Field("Name"), *boxes], shape)


_open = handler("rules.guide.open")(open_guided)


@handler("rules.guided")
def _submit(ctx: Context, shape: str, name: str, *boxes: str) -> None:
    ctx.require_st("add a rule")
    fields = _GUIDES[shape].fields(ctx.table, *(box.strip() for box in boxes))
    try:
        save_fields(ctx, {"name": name} | {key: one for key, one in fields.items() if one != ""})
    except FieldError as error:
        raise Refusal(f"{error.field.capitalize().replace('_', ' ')}: ", error.text) from None


def save_fields(ctx: Context, fields: Fields) -> None:
    """A name already in use is rewritten, and still replaces what it did."""
    given = defined(fields)
    old = ctx.table.config.own_rules.get(given.id)
    given.replaces = old.get("replaces", "") if old else ""
    report_saved(ctx, load(ctx, [given]), is_new=old is None)
