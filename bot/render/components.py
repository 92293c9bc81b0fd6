"""Renders buttons, menus and forms. An id holds a table and a route, so none is kept in memory."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any

import discord

from rules.engine.menus import page_of
from rules.engine.messages import Button, Field, Form, Item, Menu
from rules.engine.text import shorten

_ROWS = _ROW_WIDTH = 5
BUTTON_LIMIT = _ROWS * _ROW_WIDTH
_ID_LIMIT = 100
_LABEL_LIMIT = 80
_ITEM_TEXT_LIMIT = 100
_FORM_LABEL_LIMIT = 45
_STYLES = {
    "plain": discord.ButtonStyle.secondary,
    "primary": discord.ButtonStyle.primary,
    "danger": discord.ButtonStyle.danger,
}


def custom_id(table_id: int, route: str) -> str:
    text = f"{table_id:x}:{route}"
    if len(text) > _ID_LIMIT:
        raise ValueError(f"the route of a {route.partition(':')[0]} button is too long")
    return text


def parse_id(text: str) -> tuple[int, str]:
    table, _, route = text.partition(":")
    return int(table, 16), route


def controls(menus: Sequence[Menu], buttons: Sequence[Button], table_id: int) -> discord.ui.View:
    if len(menus) + bool(buttons) > _ROWS:
        raise ValueError(f"{len(menus)} menus do not fit on this message")
    distinct = list({button.route: button for button in buttons}.values())
    # Every choice has a command or a default too, so one past the limit stalls nothing.
    fitting = distinct[: (_ROWS - len(menus)) * _ROW_WIDTH]
    return _inert(
        [_select(menu, table_id) for menu in menus] + [_button(one, table_id) for one in fitting]
    )


def needs_reset(interaction: discord.Interaction) -> bool:
    """Whether this is a pick in a private menu, which cannot be made again until it is redrawn."""
    message = interaction.message
    private = message is not None and (interaction.guild_id is None or message.flags.ephemeral)
    return private and "values" in (interaction.data or {})


def routes(message: discord.Message) -> list[str]:
    rows = (getattr(row, "children", ()) for row in message.components)
    return [parse_id(control.custom_id)[1] for row in rows for control in row]


def redrawn(
    message: discord.Message, spent_route: str, turned: Menu | None = None
) -> discord.ui.View:
    """A message's controls, less those at or under `spent_route`, and with one menu turned."""
    return without(message, lambda route: is_under(route, spent_route), turned)


def is_under(route: str, spent_route: str) -> bool:
    stems = tuple(line.removesuffix(":") + ":" for line in spent_route.splitlines())
    return (route + ":").startswith(stems)


def without(
    message: discord.Message, is_spent: Callable[[str], bool], turned: Menu | None = None
) -> discord.ui.View:
    kept: list[discord.ui.Item[Any]] = []
    for control in discord.ui.View.from_message(message).children:
        table_id, route = parse_id(getattr(control, "custom_id", ""))
        if turned is not None and route == turned.route:
            kept.append(_select(turned, table_id))
        elif not is_spent(route):
            control.row = control.id = None
            kept.append(control)
    return _inert(kept)


def modal(form: Form, table_id: int) -> discord.ui.Modal:
    made = discord.ui.Modal(
        title=shorten(form.title, _FORM_LABEL_LIMIT), custom_id=custom_id(table_id, form.route)
    )
    for position, field in enumerate(form.fields):
        label = shorten(field.label, _FORM_LABEL_LIMIT)
        made.add_item(discord.ui.Label(text=label, component=_entry(field, str(position))))
    made.stop()
    return made


def _entry(field: Field, name: str) -> discord.ui.Item[Any]:
    hint = shorten(field.hint, _ITEM_TEXT_LIMIT) or None
    if field.is_menu:
        return discord.ui.Select(
            custom_id=name,
            placeholder=hint,
            options=[_option(item, item.value in field.value.splitlines()) for item in field.items],
            min_values=int(field.required),
            max_values=min(field.most, len(field.items)),
            required=field.required,
        )
    if field.items:
        hint = f"Too many to list: type {'one a line' if field.most > 1 else 'one'}"
    return discord.ui.TextInput(
        custom_id=name,
        placeholder=hint,
        default=field.value or None,
        required=field.required,
        style=discord.TextStyle.long if field.long or field.most > 1 else discord.TextStyle.short,
    )


def _button(button: Button, table_id: int) -> discord.ui.Item[Any]:
    return discord.ui.Button(
        label=shorten(button.label, _LABEL_LIMIT),
        custom_id=custom_id(table_id, button.route),
        style=_STYLES[button.style],
    )


def _select(menu: Menu, table_id: int) -> discord.ui.Item[Any]:
    page = page_of(menu)
    return discord.ui.Select(
        custom_id=custom_id(table_id, page.route),
        placeholder=shorten(page.prompt, _ITEM_TEXT_LIMIT),
        options=[_option(item) for item in page.items],
        min_values=min(page.least, len(page.items)),
        max_values=min(page.most, len(page.items)),
    )


# A panel is drawn again after each pick, mostly as it was.
@lru_cache(maxsize=2048)
def _option(item: Item, chosen: bool = False) -> discord.SelectOption:
    return discord.SelectOption(
        label=shorten(item.label, _ITEM_TEXT_LIMIT),
        value=item.value,
        description=shorten(item.description, _ITEM_TEXT_LIMIT) or None,
        default=item.chosen or chosen,
    )


def _inert(items: Iterable[discord.ui.Item[Any]]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for item in items:
        view.add_item(item)
    # discord.py does not hold on to a stopped view; presses arrive through `on_interaction`.
    view.stop()
    return view
