"""`/play`, and what answers the panel's buttons, menus and forms."""

from collections.abc import Awaitable, Iterator

from rules.characters.lookup import acting, known_characters, maybe_acting
from rules.engine.buttons import handler
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.menus import menu
from rules.engine.messages import Button, Menu, Message
from rules.engine.refusal import Refusal
from rules.model.scene import members, whose_turn
from rules.panel import routes
from rules.panel.entries import PANEL, CharacterPanel, Entries, Entry, SheetParts, key_of
from rules.panel.pages import (
    character_page,
    menu_of,
    modifier_menu,
    newcomer_page,
    page_after,
    scene_page,
    sheet_page,
)
from rules.panel.routes import entries_of, panel_of, show_button
from rules.scenes.routes import scene_of_button
from rules.scenes.turns import TurnControls, current_character, pass_turn


def play(ctx: Context, who: str | None) -> None:
    if who:
        ctx.reply = character_page(ctx, acting(ctx, who))
    elif ctx.caller.is_st:
        ctx.reply = scene_page(ctx)
    else:
        character = maybe_acting(ctx, None) or _any_own(ctx)
        ctx.reply = character_page(ctx, character) if character else newcomer_page()


def _any_own(ctx: Context) -> Character | None:
    own = (entry.id for entry in known_characters(ctx).values() if entry.owner == ctx.caller.user)
    return ctx.table.get(Character, next(own, ""))


@PANEL.adds(TurnControls, order=10)
def _panel_button(turn: TurnControls) -> Iterator[Button]:
    yield _open_from_turn.button("Panel", turn.scene.id)


@handler("scene.play")
def _open_from_turn(ctx: Context, scene_id: str) -> None:
    scene = scene_of_button(ctx, scene_id)
    current = whose_turn(ctx.table, scene)
    own = [c for c in members(ctx.table, scene) if c.owner == ctx.caller.user]
    if current and (current in own or (current.is_npc and ctx.caller.is_st)):
        ctx.reply = character_page(ctx, current)
    elif own and not ctx.caller.is_st:
        ctx.reply = character_page(ctx, own[0])
    else:
        play(ctx, None)


@handler(routes.ACT.name)
def _act_for_turn(ctx: Context, scene_id: str) -> None:
    ctx.require_st("run the scene")
    ctx.show_page(character_page(ctx, current_character(ctx, scene_of_button(ctx, scene_id))))


def _show(ctx: Context, character_id: str, draft: str) -> None:
    if character_id:
        panel = panel_of(CharacterPanel, ctx, character_id, draft)
        ctx.show_page(character_page(ctx, panel.character, panel.draft))
    else:
        ctx.require_st("run the scene")
        ctx.show_page(scene_page(ctx))


handler(routes.SHOW.name)(_show)


@handler(routes.SHEET.name)
def _show_sheet(ctx: Context, character_id: str, draft: str) -> None:
    ctx.show_page(sheet_page(ctx, panel_of(CharacterPanel, ctx, character_id, draft).character))


def character_panel(ctx: Context, character_id: str, draft: str) -> CharacterPanel:
    return panel_of(CharacterPanel, ctx, character_id, draft)


@menu(
    routes.MODIFIER.name,
    lambda ctx, *route: modifier_menu(character_panel(ctx, *route)),
    allow=character_panel,
)
def _set_modifier(ctx: Context, character_id: str, draft: str, modifier: str) -> None:
    panel = character_panel(ctx, character_id, draft)
    changed = panel.draft._replace(modifier=int(modifier))
    ctx.show_page(character_page(ctx, panel.character, changed))


@handler(routes.NEXT.name)
def _next(ctx: Context, character_id: str, draft: str, scene_id: str, moves: str) -> None:
    panel_id = "" if ctx.caller.is_st else character_id
    try:
        pass_turn(ctx, scene_of_button(ctx, scene_id, moves))
    except Refusal as stale:
        # A full panel has no room for a Refresh of its own.
        stale.buttons.append(routes.SHOW.button("Refresh", panel_id, draft, style="primary"))
        raise
    _show(ctx, panel_id, draft)


@menu(routes.PICK.name, lambda ctx, *route: menu_of(entries_of(ctx, *route)), allow=entries_of)
def _pick(ctx: Context, *route: str) -> Awaitable[None] | None:
    entries, entry = _find(ctx, *route)
    if entry.form:
        ctx.form = routes.RUN.form(entry.label, entry.form(), *route)
    elif entry.menu:
        asked = _answer.menu(ctx, *route)
        if not asked.cut(ctx.caller.viewer).items:
            raise Refusal(f"{entry.label}: there is nothing to pick from here.")
        page = Message().title(entry.label).say(entry.description).offer(asked)
        ctx.show_page(page.offer(_back_button(entries)))
    else:
        return _carry_out(entries, entry)
    return None


def _question(ctx: Context, *route: str) -> Menu:
    _, entry = _find(ctx, *route)
    return entry.menu() if entry.menu else Menu("", [])


def _run(
    ctx: Context, character_id: str, draft: str, name: str, key: str, *answers: str
) -> Awaitable[None] | None:
    return _carry_out(*_find(ctx, character_id, draft, name, key), *answers)


handler(routes.RUN.name)(_run)
_answer = menu("play.answer", _question, allow=entries_of)(_run)


def _find(
    ctx: Context, character_id: str, draft: str, name: str, key: str
) -> tuple[Entries, Entry]:
    entries = entries_of(ctx, character_id, draft, name)
    for entry in ctx.table.rules.ask(entries):
        if key_of(entry.id) == key:
            return entries, entry
    raise Refusal("That is no longer on offer. Nothing changed.")


def _carry_out(entries: Entries, entry: Entry, *answers: str) -> Awaitable[None] | None:
    ctx = entries.ctx
    pending = entry.run(*answers)
    # An entry that opens a page of its own is left showing that.
    if pending is None and ctx.update is None and ctx.caller.on_private_message:
        ctx.update, ctx.update_follows = page_after(entries), entries.FOLLOWS
    return pending


def _back_button(entries: Entries) -> Button:
    if isinstance(entries, SheetParts):
        return routes.SHEET.button("Back", *entries.arguments)
    return show_button("Back", entries)
