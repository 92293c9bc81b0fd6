"""The panel's menu of powers and spells: whatever `/power use` would take."""

import re
from collections.abc import Iterator
from functools import partial

from rules.characters.lookup import by_id
from rules.characters.sheet import without_secrets
from rules.engine.cache import cached
from rules.engine.character import Character
from rules.engine.messages import Field, Menu
from rules.engine.refusal import Refusal
from rules.engine.table import Table
from rules.engine.text import fold, quoted
from rules.language.data_rule import DataRule, data_rule
from rules.language.prices import Price, amount_label
from rules.language.run.extended import progress_of
from rules.language.usables import PowerRequest, Usable, known_to, owned
from rules.language.use import end_power, use_power
from rules.model.effects import effects_giving, effects_on
from rules.panel.choosing import items, name_list, people, whom
from rules.panel.entries import PANEL, Entry, Powers

_MOST_AMOUNT = 25
_MOST_LISTED = 100


@cached
def _owned(table: Table, character: Character) -> tuple[Usable, ...]:
    """Those that come with a trait first, and then what anyone can do."""
    now = (usable for usable in owned(table, character) if _applies(table, character, usable))
    return tuple(sorted(now, key=lambda usable: not usable.family))


def _applies(table: Table, character: Character, usable: Usable) -> bool:
    """One for someone in a condition, such as Escape, waits until they know themselves in it."""
    data = data_rule(table, usable.id) if usable.id else None
    return all(
        any(effect.seen_by != "sts" for effect in effects_giving(table, character, condition))
        for condition in (data.definition.condition if data else ())
    )


def _entry(panel: Powers, usable: Usable) -> Entry:
    """One question is a menu, and several are a form."""
    ctx, character, data = panel.ctx, panel.character, data_rule(panel.table, usable.id)
    # A menu has room for the cost and what it does, but not for its roll.
    cost = Price(panel.table, data).cost if data else usable.details
    about = " · ".join(filter(None, [cost, usable.summary]))
    entry = Entry(usable.id or usable.name, usable.name, partial(_use, panel, usable), about)
    ask_whom = partial(
        whom, ctx, character, several=usable.takes_several, friendly=usable.is_helpful
    )
    if data is None or len(amounts := _amounts(panel, data)) < 2:
        entry.menu = ask_whom if usable.takes_target else None
        return entry
    asked = Field(amount_label(data.definition), usable.summary, items=items(amounts))
    entry.run = partial(_use_with_amount, panel, usable)
    if usable.takes_target:
        entry.form = lambda: [_as_field(ask_whom()), asked]
    else:
        entry.menu = partial(Menu, asked.label, asked.items)
    return entry


def _amounts(panel: Powers, data: DataRule) -> range:
    table, character = panel.table, panel.character
    # One that is under way goes on with the amount that it was begun with.
    goes_on = progress_of(table, character, data) and not data.takes_target
    if goes_on or not data.definition.choose:
        return range(0)
    known = table if panel.ctx.caller.is_st else without_secrets(table, character)
    return Price(known, data, character).amounts[:_MOST_LISTED]


def _as_field(menu: Menu) -> Field:
    return Field("On whom", items=menu.items, most=menu.most)


@PANEL.adds(Powers)
def _powers(panel: Powers) -> Iterator[Entry]:
    ctx, character = panel.ctx, panel.character
    usables = known_to(ctx.caller, _owned(panel.table, character))
    yield from (_entry(panel, usable) for usable in usables)
    effects = (each for each in effects_on(panel.table, character) if each.seen_by != "sts")
    running = {word for effect in effects for word in (effect.rule, fold(effect.name)) if word}
    for usable in usables:
        if not running.isdisjoint([usable.id, fold(usable.name)]) and _can_end(panel, usable):
            end = partial(end_power, ctx, usable.id or usable.name, panel.who)
            yield Entry(f"end {usable.id or usable.name}", f"End {usable.name}", end)


@PANEL.adds(Powers, order=20)
def _with_options(panel: Powers) -> Iterator[Entry]:
    if usables := known_to(panel.ctx.caller, _owned(panel.table, panel.character)):
        run, form = partial(_use_with_options, panel), partial(_options, panel, usables)
        yield Entry("options", "With options", run, "Several targets, or an amount", form=form)


def _options(panel: Powers, usables: list[Usable]) -> list[Field]:
    targets = people(panel.ctx, panel.character)
    return [
        Field("Which", items=items(dict.fromkeys(usable.name for usable in usables))),
        Field("On whom", "Nobody", required=False, items=targets, most=len(targets)),
        Field("Amount", "The least", required=False, items=items(range(1, _MOST_AMOUNT + 1))),
        Field("Its own options", "As /power list shows them", required=False),
        Field("About", "The subject of a vision, say", required=False),
    ]


def _use_with_options(
    panel: Powers, name: str, targets: str, amount: str, how: str, about: str
) -> None:
    draft, chosen = panel.draft, int(amount) if amount else None
    whom_on = name_list(targets.splitlines()) or None
    asked = PowerRequest(whom_on, how, about, draft.modifier, draft.willpower, chosen)
    use_power(panel.ctx, name, asked, panel.who, None, False)


def _use(panel: Powers, usable: Usable, *targets: str, amount: int | None = None) -> None:
    draft, whom_on = panel.draft, name_list(targets) or None
    asked = PowerRequest(whom_on, "", "", draft.modifier, draft.willpower, amount)
    usable.use(panel.ctx, by_id(panel.ctx, panel.character.id), asked)


def _use_with_amount(panel: Powers, usable: Usable, *answers: str) -> None:
    """The last answer is the amount. Any before it names the targets."""
    targets, amount = "".join(answers[:-1]).splitlines(), "".join(answers[-1:]).strip()
    if not re.fullmatch(r"-?[0-9]{1,9}", amount):
        raise Refusal(f"{usable.name} takes a whole number, and {quoted(amount)} is none.")
    _use(panel, usable, *targets, amount=int(amount))


def _can_end(panel: Powers, usable: Usable) -> bool:
    rehearsal = panel.ctx.rehearsal()
    try:
        usable.end(rehearsal, by_id(rehearsal, panel.character.id))
    except Refusal:
        return False
    return True
