"""World of Darkness on the panel: an Attribute, a Skill and Roll; sin; the sheet's forms."""

from collections.abc import Iterable, Iterator
from functools import partial

from rules.characters.sheet import without_secrets
from rules.characters.traits import Trait, dots, names_tagged, rating
from rules.dice.calls import call
from rules.dice.roll import Request
from rules.engine.buttons import handler
from rules.engine.cache import cached
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.data_files import read_data
from rules.engine.menus import menu
from rules.engine.messages import ITEM_LIMIT, Button, Field, Item, Menu
from rules.engine.refusal import Refusal
from rules.engine.table import Table
from rules.engine.text import listing, signed
from rules.panel.choosing import items
from rules.panel.commands import character_panel
from rules.panel.entries import (
    Actions,
    CharacterPanel,
    Entry,
    RollControls,
    SceneActions,
    SheetParts,
    key_of,
)
from rules.panel.pages import character_page
from rules.panel.rolling import Rollable, roll
from rules.panel.routes import show_button
from rules.panel.sheets import bracketed, by_rating, by_word, traits_of, write
from rules.panel.storyteller import Conditions
from rules.scenes.custom_effects import EffectRequest
from rules.wod.pools.display import missed_circumstances
from rules.wod.pools.parse import read_pool
from rules.wod.pools.roll import build
from rules.wod.soul.degeneration import SIN, conscience_of, sin
from rules.wod.traits import TRAITS
from rules.wod.werewolves.traits import SPIRIT

LISTS = read_data(__file__, "panel.toml", dict[str, list[str]])
_PAIRS = LISTS["pairs"]
_NO_SKILL = Rollable("", "No Skill")
_ANCHORS = {label: LISTS[label] for label in ("Virtue", "Vice")}
_MOST_MODIFIER = 10
DOTS = (1, 2, 3, 4, 5)


@cached
def _attributes(table: Table, character: Character) -> tuple[Rollable, ...]:
    if character.kind == SPIRIT:
        return tuple(Rollable(pair, pair) for pair in LISTS["spirits"])
    known = without_secrets(table, character)
    single = (
        Rollable(n, f"{n} {rating(known, character, n)}") for n in names_tagged(table, "attribute")
    )
    return (*single, *(Rollable(pair, pair) for pair in _PAIRS))


@cached
def _skills(table: Table, character: Character) -> tuple[Rollable, ...]:
    known, rated, unrated = without_secrets(table, character), [], []
    for name in sorted(names_tagged(table, "skill")):
        if now := rating(known, character, name):
            rated.append(Rollable(name, f"{name} {now}"))
        else:
            unrated.append(Rollable(name, name))
        for specialty in character.specialties.get(name, ()):
            rated.append(Rollable(f"{name}.{specialty}", f"{name} {now} ({specialty})"))
    return (*rated, _NO_SKILL, *unrated)


def _menu(prompt: str, rollables: Iterable[Rollable], chosen: str) -> Menu:
    keyed = ((key_of(text), label) for text, label in rollables)
    listed = [Item(label, key, chosen=key == chosen) for key, label in keyed]
    # What was picked on a later page must still show once the menu is back at its first.
    if any(item.chosen for item in listed[ITEM_LIMIT - 1 :]):
        listed.sort(key=lambda item: not item.chosen)
    return Menu(prompt, listed)


def _attribute_menu(ctx: Context, *route: str) -> Menu:
    panel = character_panel(ctx, *route)
    return _menu("Attribute…", _attributes(ctx.table, panel.character), panel.draft.attribute)


def _skill_menu(ctx: Context, *route: str) -> Menu:
    panel = character_panel(ctx, *route)
    return _menu("Skill…", _skills(ctx.table, panel.character), panel.draft.skill)


@menu("play.attribute", _attribute_menu, allow=character_panel)
def _pick_attribute(ctx: Context, character_id: str, draft: str, key: str) -> None:
    panel = character_panel(ctx, character_id, draft)
    skill = "" if key in map(key_of, _PAIRS) else panel.draft.skill
    changed = panel.draft._replace(attribute=key, skill=skill)
    ctx.show_page(character_page(ctx, panel.character, changed))


@menu("play.skill", _skill_menu, allow=character_panel)
def _pick_skill(ctx: Context, character_id: str, draft: str, key: str) -> None:
    panel = character_panel(ctx, character_id, draft)
    ctx.show_page(character_page(ctx, panel.character, panel.draft._replace(skill=key)))


def picked_roll(panel: CharacterPanel) -> str:
    """The Attribute and the Skill that are picked, as `/roll` takes them."""
    listed = (*_attributes(panel.table, panel.character), *_skills(panel.table, panel.character))
    texts = {"": ""} | {key_of(text): text for text, _ in listed}
    if not {panel.draft.attribute, panel.draft.skill} <= texts.keys():
        raise Refusal("The sheet has changed since that was picked. Pick it again.")
    if not (
        traits := [texts[key] for key in (panel.draft.attribute, panel.draft.skill) if texts[key]]
    ):
        raise Refusal("Pick an Attribute and a Skill first.")
    return " + ".join(traits)


@handler("play.roll")
def _roll(ctx: Context, character_id: str, draft: str) -> None:
    panel = character_panel(ctx, character_id, draft)
    roll(panel, picked_roll(panel))
    ctx.show_page(character_page(ctx, panel.character, panel.draft.spent()))


@TRAITS.adds(RollControls)
def _controls(panel: RollControls) -> Iterator[Button | Menu]:
    draft = panel.draft
    yield _pick_attribute.menu(panel.ctx, *panel.arguments)
    if panel.character.kind != SPIRIT:
        yield _pick_skill.menu(panel.ctx, *panel.arguments)
    yield _roll.button("Roll", *panel.arguments, style="primary")
    toggled = draft._replace(willpower=not draft.willpower)
    yield show_button("Willpower" + " ✓" * draft.willpower, panel, toggled)
    for step in (-1, 1):
        if abs(modifier := draft.modifier + step) <= _MOST_MODIFIER:
            yield show_button(signed(step), panel, draft._replace(modifier=modifier))


@TRAITS.adds(Actions, order=-20)
def _circumstances(panel: Actions) -> Iterator[Entry]:
    """The words that would change the picked roll, which a button has no room for."""
    try:
        text, known = picked_roll(panel), without_secrets(panel.table, panel.character)
        hints = missed_circumstances(build(read_pool(known, panel.character, Request(text))))
    except Refusal:
        return
    if words := [Item(hint.name, hint.name, f"If {hint.meaning}") for hint in hints]:
        yield Entry(
            "circumstance",
            "Roll with a circumstance",
            lambda *picked: roll(panel, " ".join([text, *picked])),
            listing((hint.name for hint in hints), "or"),
            menu=lambda: Menu("Which are true?", words, len(words)),
        )


@SIN.adds(Actions, order=15)
def _sinning(panel: Actions) -> Iterator[Entry]:
    if trait := conscience_of(panel.table, panel.character):
        levels = range(dots(panel.table, panel.character, trait), 0, -1)
        yield Entry(
            "sin",
            f"Roll to keep {trait}",
            lambda level: sin(panel.ctx, int(level), panel.draft.modifier, panel.who),
            menu=lambda: Menu("The sin's level: 1 is the worst", items(levels)),
        )


@TRAITS.adds(SceneActions)
def _calling(panel: SceneActions) -> Iterator[Entry]:
    def form() -> list[Field]:
        attributes = items([*_PAIRS, *names_tagged(panel.table, "attribute")])
        skills = items(sorted(names_tagged(panel.table, "skill")))
        modifiers = [Item(signed(n), f"{n:+}") for n in range(-5, 6) if n]
        return [
            Field("Attribute", items=attributes),
            Field("Skill", "None", required=False, items=skills),
            Field("Modifier", "None", required=False, items=modifiers),
        ]

    def ask(attribute: str, skill: str, modifier: str) -> None:
        call(
            panel.ctx, f"{' + '.join(filter(None, [attribute, skill]))} {modifier}", None, None, ""
        )

    yield Entry("call", "Call for a roll", ask, form=form)


@TRAITS.adds(Conditions)
def _conditions(_: Conditions) -> Iterator[EffectRequest]:
    yield EffectRequest("No Defense", "no-defense")
    yield EffectRequest("No Willpower", "no-willpower")
    for dice in (-1, -2, -3, 1, 2, 3):
        yield EffectRequest(f"{'Helped' if dice > 0 else 'Hindered'} {abs(dice)}", f"{dice:+}")


@TRAITS.adds(SheetParts)
def _sheet(panel: SheetParts) -> Iterator[Entry]:
    yield from by_rating(panel, "Attributes", traits_of(panel, "attribute"), DOTS[1:])
    yield from by_rating(panel, "Skills", traits_of(panel, "skill"), DOTS)
    if rated := [
        name for name in names_tagged(panel.table, "skill") if panel.character.traits.get(name)
    ]:
        fields = [Field("Skill", items=items(rated)), Field("Specialty", "Such as Knives")]
        yield Entry("specialty", "A specialty", partial(_specialize, panel), form=lambda: fields)
    yield by_word(panel, _ANCHORS)
    known = panel.table.rules.provided(Trait).values()
    usual = {trait.group for trait in known if {"attribute", "skill"} & {*trait.tags}}
    for group in dict.fromkeys(trait.group for trait in known if trait.group not in usual):
        if traits := [t for t in traits_of(panel, group) if t.default in (0, 1) and not t.hidden]:
            yield from by_rating(panel, group, traits, DOTS[: max(t.most for t in traits)])


def _specialize(panel: SheetParts, skill: str, specialty: str) -> None:
    held = panel.character.specialties.get(skill, ())
    write(panel, [f"{skill} {bracketed(*held, specialty)}"])
