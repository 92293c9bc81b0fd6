"""Draws the panel: a character's, their sheet's, the ST's and a newcomer's."""

from collections.abc import Iterator

from rules.characters.sheet import sheet
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.messages import Button, Item, Menu, Message
from rules.engine.text import joined, signed
from rules.model.scene import scene_here, scene_of
from rules.panel.entries import (
    Actions,
    Arrivals,
    CharacterPanel,
    Draft,
    Entries,
    ModifierSteps,
    Panel,
    Powers,
    RollControls,
    Rolls,
    SceneActions,
    SheetParts,
    key_of,
)
from rules.panel.routes import ACT, MODIFIER, NEW, NEXT, PICK, RUN, UNDO, WAITING, show_button
from rules.scenes.initiative import from_present_turn, order
from rules.scenes.tracker import row_of, scene_heading
from rules.scenes.turns import brief_state

_MOST_ROWS = 8


def menu_of(entries: Entries) -> Menu:
    items = [
        Item(
            entry.label + "…" * bool(entry.menu or entry.form), key_of(entry.id), entry.description
        )
        for entry in entries.table.rules.ask(entries)
    ]
    return Menu(entries.PROMPT, items, route=PICK.route(*entries.arguments, entries.NAME))


def modifier_menu(panel: CharacterPanel) -> Menu:
    now = panel.draft.modifier
    items = [
        Item(f"{signed(n)}{steps.unit}" if n else "No modifier", str(n), chosen=n == now != 0)
        for steps in panel.table.rules.provided(ModifierSteps).values()
        for n in steps.values
    ]
    return Menu("Set a modifier first…", items, route=MODIFIER.route(*panel.arguments))


def character_page(ctx: Context, character: Character, draft: Draft | None = None) -> Message:
    table, draft = ctx.table, draft or Draft()
    panel, scene = CharacterPanel(ctx, character, draft), scene_of(table, character)
    has_turn = scene is not None and not scene.paused and scene.turn == character.id
    standing = "hidden" * (character.visibility == "hidden")
    if scene and has_turn:
        standing = "has acted this turn" if scene.attacked else "your turn"
    page = Message().title(joined([character.name, standing]))
    page.say(brief_state(table, character, ctx.caller.viewer))
    if set_now := [signed(draft.modifier)] * bool(draft.modifier) + ["Willpower"] * draft.willpower:
        page.say("On the next roll, attack or power: ", " and ".join(set_now))
    page.offer(table.rules.ask(RollControls(ctx, character, draft)))
    menus = [menu_of(kind(ctx, character, draft)) for kind in (Rolls, Powers, Actions)]
    page.offer(menu for menu in [*menus, modifier_menu(panel)] if menu.items)
    # Under four menus there is one row, so the button that matters most comes first.
    if scene and has_turn:
        page.offer(NEXT.button("Next", *panel.arguments, scene.id, scene.moves, style="primary"))
    elif scene is None and not character.is_npc and scene_here(ctx):
        page.offer(_run_button("Join", Actions(ctx, character, draft), "join"))
    if ctx.caller.is_st:
        page.offer(show_button("Back to the scene", Panel(ctx)))
    return page.offer(show_button("Refresh", panel))


def sheet_page(ctx: Context, character: Character) -> Message:
    parts = SheetParts(ctx, character)
    page = sheet(ctx.table, character, ctx.caller.viewer).offer(menu_of(parts))
    return page.offer(show_button("Done", parts, style="primary"))


def scene_page(ctx: Context) -> Message:
    scene, actions = scene_here(ctx), SceneActions(ctx)
    if scene is None:
        page = Message().title("No scene is running").offer(menu_of(actions))
        return page.offer([_run_button("Start a scene", actions, "start"), *_always(actions)])
    page = scene_heading(scene)
    places = order(ctx.table, scene)
    shown = places if len(places) <= _MOST_ROWS else from_present_turn(scene, places)[:_MOST_ROWS]
    for place in shown:
        page.say(row_of(ctx.table, scene, place, ctx.caller.viewer))
    if len(shown) < len(places):
        page.note(f"And {len(places) - len(shown)} more: My status has everyone.")
    page.offer([menu_of(Arrivals(ctx)), menu_of(actions)])
    # It names nobody, since players move the turn on while the panel stays as it is.
    page.offer(ACT.button("Act for this turn", scene.id))
    if scene.turn:
        page.offer(NEXT.button("Next", "", "", scene.id, scene.moves, style="primary"))
    return page.offer(_always(actions))


def newcomer_page() -> Message:
    page = Message().title("You have no character at this table yet")
    page.say("Give one a name, and then fill in the sheet from menus.")
    return page.offer(NEW.button("Make a character", style="primary"))


def page_after(entries: Entries) -> Message:
    """The page that a menu is on, once one of its entries has been carried out."""
    if isinstance(entries, SheetParts):
        return sheet_page(entries.ctx, entries.character)
    if isinstance(entries, CharacterPanel):
        return character_page(entries.ctx, entries.character, entries.draft.spent())
    return scene_page(entries.ctx)


def _run_button(label: str, entries: Entries, entry_id: str) -> Button:
    return RUN.button(label, *entries.arguments, entries.NAME, key_of(entry_id), style="primary")


def _always(panel: Panel) -> Iterator[Button]:
    yield UNDO.button("Undo", panel.ctx.token, style="danger")
    yield WAITING.button("Waiting")
    yield show_button("Refresh", panel)
