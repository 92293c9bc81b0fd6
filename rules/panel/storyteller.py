"""The entries of the ST's panel in any game: NPCs, damage, conditions, the clock and the scene."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from rules.characters.lookup import EVERYONE, acting, known_characters
from rules.characters.stock import stock_characters
from rules.combat import health
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.hooks import Question
from rules.engine.messages import ITEM_LIMIT, Field, Item, Menu
from rules.engine.names import pick
from rules.engine.refusal import Refusal
from rules.engine.table import Table
from rules.engine.text import count, fold
from rules.language.data_rule import DataRule
from rules.model.effects import effects_on
from rules.model.periods import Period
from rules.model.scene import Presence, Scene, members, scene_here
from rules.panel.choosing import items, name_list, people, spread, whom
from rules.panel.entries import PANEL, Arrivals, Entry, SceneActions
from rules.panel.pages import character_page
from rules.scenes import ambush, join, lifecycle
from rules.scenes.custom_effects import EffectRequest, add_custom_effect, remove_named_effect
from rules.scenes.npcs import NpcRequest
from rules.time.clock import clock

_AMOUNTS = [*range(1, 21), "1d4", "1d6", "1d8", "1d10", "2d6"]
_TURNS = [Item(count(turns, "turn"), str(turns)) for turns in (1, 2, 3, 4, 5, 10)]
_PERIODS = [period for period in Period if period not in (Period.TURN, Period.MINUTE)]


@dataclass
class Conditions(Question[EffectRequest]):
    """The conditions that the ST's panel can put on someone, each as `/scene effect` takes it."""

    table: Table


def named_conditions(table: Table) -> list[str]:
    """Those that the book lists under that heading, each defined by a rule of its name."""
    defined = (d for d in table.rules.provided(DataRule).values() if d.rule.group == "Conditions")
    return [data.title for data in defined if data.definition.condition == (fold(data.title),)]


@PANEL.adds(Conditions, order=-10)
def _in_any_game(asked: Conditions) -> Iterator[EffectRequest]:
    """Stunned, and whichever the table's own rules give a meaning."""
    own = (data for data in asked.table.rules.provided(DataRule).values() if not data.rule.is_data)
    for word in ("stunned", *(word for data in own for word in data.definition.condition)):
        yield EffectRequest(word.capitalize())


@PANEL.adds(Arrivals)
def _arrivals(panel: Arrivals) -> Iterator[Entry]:
    for item in _npcs(panel.ctx):
        add = partial(join.add, panel.ctx, NpcRequest(item.value))
        yield Entry(item.value, item.label, add, item.description)


def _npcs(ctx: Context) -> list[Item]:
    """The table's own NPCs that are in no scene, and then the stock ones."""
    saved = {
        fold(name): Item(name, name, "Saved", secret=True)
        for name, entry in known_characters(ctx).items()
        if entry.owner is None and not ctx.table.get(Presence, entry.id)
    }
    stock = (one for key, one in sorted(stock_characters(ctx.table).items()) if key not in saved)
    return [*saved.values(), *(Item(one.name, one.name, one.kind or "") for one in stock)]


@PANEL.adds(SceneActions, order=-10)
def _harming(panel: SceneActions) -> Iterator[Entry]:
    ctx = panel.ctx
    if not known_characters(ctx):
        return
    yield Entry("damage", "Deal damage", partial(_damage, ctx), form=partial(_amount_form, ctx))
    yield Entry("heal", "Heal damage", partial(_heal, ctx), form=partial(_amount_form, ctx))
    put_on = partial(_put_condition, ctx)
    yield Entry("condition", "Give a condition", put_on, form=partial(_condition_form, ctx))
    if borne := _effects(ctx):
        yield Entry(
            "end-effect",
            "End a condition",
            lambda label: remove_named_effect(ctx, *borne[label]),
            menu=lambda: Menu("Which?", [Item(label, label, secret=True) for label in borne]),
        )


def _amount_form(ctx: Context) -> list[Field]:
    types = items(kind.name for kind in ctx.table.rules.provided(health.DamageType).values())
    return [
        Field("Who", items=people(ctx)),
        Field("Amount", "Points or dice", required=False, items=items(_AMOUNTS)),
        Field("Or another amount", "Such as 35 or 6d6", required=False),
        *[Field("Type", "The usual", required=False, items=types[:ITEM_LIMIT])] * (len(types) > 1),
    ]


def _amount(picked: str, typed: str) -> str:
    if bool(picked) == bool(typed.strip()):
        raise Refusal("Give one amount: either pick it or type it.")
    return picked or typed


def _damage(ctx: Context, who: str, picked: str, typed: str, kind: str = "") -> None:
    health.damage(ctx, _amount(picked, typed), kind or None, None, who, False)


def _heal(ctx: Context, who: str, picked: str, typed: str, kind: str = "") -> None:
    health.heal(ctx, _amount(picked, typed), kind or None, who)


def _conditions(ctx: Context) -> dict[str, EffectRequest]:
    return {request.name: request for request in ctx.table.rules.ask(Conditions(ctx.table))}


def _condition_form(ctx: Context) -> list[Field]:
    return [
        Field("Who", items=people(ctx), most=ITEM_LIMIT),
        *spread(Field("Condition", items=items(sorted(_conditions(ctx)))), 3),
        Field("For how long", "The scene", required=False, items=_TURNS),
    ]


def _put_condition(ctx: Context, who: str, *answers: str) -> None:
    *picked, turns = answers
    if len(names := list(filter(None, picked))) != 1:
        raise Refusal("Pick one condition.")
    request = pick(names[0], _conditions(ctx), "condition")
    request.turns = int(turns) if turns else None
    add_custom_effect(ctx, request, name_list(who.splitlines()))


def _effects(ctx: Context) -> dict[str, tuple[str, str]]:
    """The name of each effect in the scene and of its bearer, by their label."""
    scene = scene_here(ctx)
    present = {combatant.character for combatant in scene.combatants} if scene else None
    return {
        f"{name}: {effect.name}": (effect.name, name)
        for name, entry in known_characters(ctx).items()
        if (entry.owner is not None if present is None else entry.id in present)
        for effect in effects_on(ctx.table, ctx.table.one(Character, entry.id))
    }


@PANEL.adds(SceneActions, order=10)
def _running(panel: SceneActions) -> Iterator[Entry]:
    ctx = panel.ctx
    if known_characters(ctx):
        yield Entry(
            "act",
            "Act for someone",
            lambda who: ctx.show_page(character_page(ctx, acting(ctx, who))),
            menu=partial(whom, ctx),
        )
    yield Entry(
        "clock",
        "Move the clock",
        lambda period: clock(ctx, Period(period), 1),
        menu=lambda: Menu("On to…", [Item(f"Next {unit}", unit.value) for unit in _PERIODS]),
    )
    if scene := scene_here(ctx):
        yield from _in_scene(ctx, scene)
    else:
        yield Entry("start", "Start a scene", partial(lifecycle.start, ctx, None))
        for name in lifecycle.paused_scenes(ctx):
            yield Entry(f"resume {name}", f"Resume {name}", partial(lifecycle.resume, ctx, name))


def _in_scene(ctx: Context, scene: Scene) -> Iterator[Entry]:
    present = members(ctx.table, scene)
    players = (e for e in known_characters(ctx).values() if e.owner is not None and not e.away)
    if any(not ctx.table.get(Presence, entry.id) for entry in players):
        yield Entry(
            "everyone", "Bring the players in", partial(join.join, ctx, EVERYONE, None, None)
        )
    yield Entry(
        "new-npc",
        "Add new NPCs",
        lambda name, many, traits: join.add(ctx, NpcRequest(name, traits, int(many or 0) or None)),
        "Several at once, or with traits of your own",
        form=lambda: [
            Field("Name", "A new one, or a saved or stock character's"),
            Field("How many", "One", required=False, items=items(range(2, 21))),
            Field("Traits", "For a new one", required=False, long=True),
        ],
    )
    if npcs := _npcs(ctx):
        yield Entry(
            "ambush",
            "Add a hidden NPC",
            lambda name: join.add(ctx, NpcRequest(name, hidden=True)),
            menu=lambda: Menu("Who lies in wait?", npcs),
        )
    if hidden := [Item(c.name, c.name, secret=True) for c in present if c.visibility == "hidden"]:
        reveal = partial(ambush.reveal, ctx)
        yield Entry("reveal", "Reveal an NPC", reveal, menu=lambda: Menu("Whom?", hidden))
    if present:
        remove = partial(lifecycle.remove, ctx)
        yield Entry("remove", "Take someone out", remove, menu=partial(whom, ctx))
    yield Entry("pause", "Pause the scene", partial(lifecycle.pause, ctx, None))
    yield Entry("end", "End the scene", partial(lifecycle.end, ctx, None, False))
