"""The entries that a character has in any game: attacks, first aid, rest, macros and the sheet."""

from collections.abc import Iterator
from functools import partial

from rules.characters import commands, pool_commands
from rules.characters.lookup import acting, known_characters
from rules.characters.pools import pools_of
from rules.combat import health
from rules.combat.attack import ATTACK, attack
from rules.combat.how import HowWord, tactics_for
from rules.combat.inventory import Inventory
from rules.dice import macros
from rules.dice.roll import Request, roll
from rules.engine.buttons import press
from rules.engine.messages import Field, Menu
from rules.engine.text import fold, listing
from rules.model.scene import in_running_scene, scene_here, scene_of
from rules.panel.choosing import items, people, spread, whom
from rules.panel.entries import PANEL, Actions, CharacterPanel, Entry
from rules.panel.pages import character_page, scene_page, sheet_page
from rules.panel.routes import WAITING
from rules.scenes import turns
from rules.scenes.join import join

_RESTS = {"An hour": (1, "hours"), "A night": (8, "hours"), "A day": (1, "days")}
_RESTS |= {"A week": (1, "weeks")}
_MOST_TACTICS = 5


def can_act(panel: CharacterPanel) -> bool:
    """False once this turn's action is used, so that a second tap does not act again."""
    scene = scene_of(panel.table, panel.character)
    return not (scene and scene.turn == panel.character.id and scene.attacked)


def others(panel: CharacterPanel) -> Menu:
    return whom(panel.ctx, panel.character, themselves=False)


@PANEL.adds(Actions, order=-10)
def _fighting(panel: Actions) -> Iterator[Entry]:
    ctx, character = panel.ctx, panel.character
    scene, here = scene_of(panel.table, character), scene_here(ctx)
    if here and scene is None:
        yield Entry("join", "Join the scene", partial(join, ctx, panel.who, None, None))
    if panel.table.rules.filled(ATTACK) and can_act(panel):
        strike = partial(_attack, panel)
        yield Entry(
            "attack", "Attack", strike, "With the weapon in hand", menu=lambda: others(panel)
        )
        yield Entry("tactics", "Choose weapon and tactics", strike, form=lambda: _tactics(panel))
    if here and here.turn == character.id and can_act(panel):
        yield Entry("delay", "Delay this turn", partial(turns.delay, ctx, None))


def _attack(panel: Actions, target: str, weapon: str = "", *tactics: str) -> None:
    words = [word for ticked in tactics for word in ticked.splitlines()]
    how = ", ".join(dict.fromkeys([*words, *["wp"] * panel.draft.willpower]))
    attack(panel.ctx, target, weapon or None, panel.who, panel.draft.modifier, how, False)


def _tactics(panel: Actions) -> list[Field]:
    table, character = panel.table, panel.character
    weapons: list[str] = []
    for inventory in table.rules.provided(Inventory).values():
        carried = (weapon.name for weapon in inventory.weapons(table, character))
        weapons = list(
            {fold(n): n for n in [*carried, *inventory.at_hand(table, character)]}.values()
        )
    known = table if panel.ctx.caller.is_st else table.without_hidden_rules()
    return [
        Field("Target", items=people(panel.ctx, character, themselves=False)),
        Field("Weapon", "The one in hand", required=False, items=items(weapons)),
        *_word_menus(tactics_for(known, character)),
    ]


def _word_menus(words: list[HowWord]) -> list[Field]:
    """The game's own menus, with a table's words on top of the first; or else one sorted list."""
    menus: dict[str, list[str]] = {}
    for word in (word for word in words if not word.example):
        menus.setdefault(word.menu, []).append(word.name)
    loose = sorted(menus.pop("", []))
    first = next(iter(menus), "Tactics")
    menus[first] = [*loose, *menus.get(first, [])]
    fields = [
        Field(label, "None", required=False, items=items(names), most=_MOST_TACTICS)
        for label, names in menus.items()
    ]
    return spread(fields[0], 3) if len(fields) == 1 else fields


@PANEL.adds(Actions, order=10)
def _recovering(panel: Actions) -> Iterator[Entry]:
    ctx, rules, who = panel.ctx, panel.table.rules, panel.who
    if rules.filled(health.STABILIZE) and can_act(panel):
        yield Entry(
            "first-aid",
            "Give first aid",
            lambda patient: health.stabilize(ctx, patient, who, panel.draft.modifier),
            menu=lambda: whom(ctx, panel.character),
        )
    if rules.filled(health.REST) and not in_running_scene(panel.table, panel.character):
        yield Entry(
            "rest",
            "Heal by resting",
            lambda length: health.rest(ctx, *_RESTS[length], who),
            menu=lambda: Menu("For how long?", items(_RESTS)),
        )
    if rules.filled(pool_commands.WILLPOWER):
        change = partial(pool_commands.willpower, ctx, 1, "", who)
        yield Entry("spend-willpower", "Spend 1 Willpower", partial(change, regain=False))
        yield Entry("regain-willpower", "Regain 1 Willpower", partial(change, regain=True))


@PANEL.adds(Actions, order=10)
def _own_pools(panel: Actions) -> Iterator[Entry]:
    """Those that only some characters have, such as Luck or spell slots."""
    pools = [p.name for p in pools_of(panel.table, panel.character) if p.held_by and not p.hidden]

    def change(pool: str, *, regain: bool) -> None:
        pool_commands.any_pool(panel.ctx, pool, 1, "", panel.who, regain=regain, force=False)

    for verb in ("Spend", "Regain") if pools else ():
        run, ask = partial(change, regain=verb == "Regain"), partial(Menu, "Which?", items(pools))
        yield Entry(f"{verb} a point", f"{verb} a point", run, listing(pools, "or"), menu=ask)


@PANEL.adds(Actions, order=20)
def _macros(panel: Actions) -> Iterator[Entry]:
    for name, body in sorted(macros.own(panel.ctx).items()):
        request = Request(panel.draft.modified(name), willpower=panel.draft.willpower)
        run = partial(roll, panel.ctx, request, panel.who, None, "")
        yield Entry(f"macro {name}", name, run, f"Macro: {body}")


@PANEL.adds(Actions, order=30)
def _navigation(panel: Actions) -> Iterator[Entry]:
    ctx, character = panel.ctx, panel.character
    yield Entry("waiting", "Open choices", partial(press, ctx, WAITING.route()))
    yield Entry("sheet", "See or edit the sheet", lambda: ctx.show_page(sheet_page(ctx, character)))
    own = [name for name, entry in known_characters(ctx).items() if entry.owner == ctx.caller.user]
    if more := [name for name in own if name != character.name]:
        switch = partial(_switch, panel)
        yield Entry("switch", "Play as", switch, menu=lambda: Menu("Whom?", items(more)))
    if ctx.caller.is_st:
        yield Entry("scene", "Back to the scene", lambda: ctx.show_page(scene_page(ctx)))


def _switch(panel: Actions, name: str) -> None:
    ctx = panel.ctx
    commands.use(ctx, name)
    ctx.show_page(character_page(ctx, acting(ctx, name)))
