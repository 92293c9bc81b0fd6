"""Menus that are built again from their route at each pick, and so page and outlive restarts.

A menu's name and arguments, and its items' values, are in messages already posted.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeAlias

from msgspec.structs import replace

from rules.engine.buttons import Answer, Handler, handler
from rules.engine.context import Context
from rules.engine.messages import ITEM_LIMIT, Item, Menu
from rules.engine.refusal import Refusal

_KEY_LIMIT = 100
_MOST_CARRIED = 20
"""Chosen items stay on every page, and must leave room for others."""
_PICK, _TURN = "=", ">"

Build: TypeAlias = Callable[..., Menu]


@dataclass(frozen=True)
class MenuHandler:
    """Makes the menus that one registered function answers."""

    _handler: Handler
    _build: Build

    def route(self, *arguments: object) -> str:
        return self._handler.route(*arguments)

    def menu(self, ctx: Context, *arguments: object) -> Menu:
        return replace(self._build(ctx, *map(str, arguments)), route=self.route(*arguments))


def menu(
    name: str, build: Build, *, allow: Callable[..., object]
) -> Callable[[Answer], MenuHandler]:
    """Answer a pick with `function(ctx, *arguments, *values)`, the values in the menu's order.

    `build(ctx, *arguments)` gives the whole menu, however long, and changes nothing. It runs again
    at each pick, and a value that it no longer lists is refused. Before that,
    `allow(ctx, *arguments)` refuses whoever may not use the menu.
    """

    def register(function: Answer) -> MenuHandler:
        @handler(name)
        def answer(ctx: Context, *arguments: str) -> Awaitable[None] | None:
            allow(ctx, *arguments)
            current = made.menu(ctx, *arguments).cut(ctx.caller.viewer)
            picked = [item.value for item in current.items if _key(item) in ctx.picks]
            turns = [int(key[1:]) for key in ctx.picks if key.startswith(_TURN)]
            if turns:
                _turn_page(ctx, current, picked, turns[0])
                return None
            if len(set(picked)) < len(ctx.picks):
                raise Refusal("That is no longer on offer. Nothing changed.")
            if not current.least <= len(ctx.picks) <= current.most:
                raise Refusal(f"Pick from {current.least} to {current.most}. Nothing changed.")
            return function(ctx, *arguments, *dict.fromkeys(picked))

        made = MenuHandler(answer, build)
        return made

    return register


def _key(item: Item) -> str:
    return (_PICK + item.value)[:_KEY_LIMIT]


def _turn_page(ctx: Context, current: Menu, picked: list[str], start: int) -> None:
    if not current.items:
        raise Refusal("There is nothing left to pick from.")
    items = current.items
    if current.most > 1:
        items = [replace(item, chosen=item.value in picked) for item in items]
    turned = replace(current, items=items, start=start)
    if ctx.caller.on_private_message:
        ctx.turned_menu = turned
    else:
        # In place, it would turn for everyone, and show them what only the caller may see.
        ctx.reply.say(current.prompt).offer(turned)


def page_of(whole: Menu) -> Menu:
    """What fits on screen, ending in an item that turns the page. Its values are keys."""
    items = list({_key(item): replace(item, value=_key(item)) for item in whole.items}.values())
    if len(items) <= ITEM_LIMIT:
        return replace(whole, items=items)
    carried = [item for item in items if item.chosen][:_MOST_CARRIED]
    start = whole.start if whole.start < len(items) else 0
    rest = [item for item in items[start:] if item not in carried]
    room = ITEM_LIMIT - 1 - len(carried)
    if later := rest[room:]:
        span = f"{len(later)} more, from {later[0].label}"
        turn = Item("More…", f"{_TURN}{items.index(later[0])}", span)
    else:
        turn = Item("Back to the start…", f"{_TURN}0")
    most = whole.most + (whole.most > 1)
    return replace(
        whole, items=[*carried, *rest[:room], turn], most=most, least=min(whole.least, 1)
    )
