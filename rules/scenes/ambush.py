"""Surprise, and revealing hidden NPCs."""

from collections.abc import Iterator

from rules.characters.lookup import EVERYONE, several
from rules.engine.character import Character
from rules.engine.choices import Option, decision
from rules.engine.context import Context
from rules.engine.messages import Button, Message
from rules.engine.names import suggest
from rules.engine.refusal import Refusal, within
from rules.engine.rule import Rule
from rules.engine.text import fold, listing
from rules.model.effects import Effect, add_effect, find_effect, has_condition, remove_effect
from rules.model.events import fire
from rules.model.periods import PeriodEnded
from rules.model.scene import (
    MOMENTARY,
    SURPRISE,
    SURPRISED,
    EnteredScene,
    RoundStarted,
    Scene,
    Skip,
    SkipReason,
    disclose_npc,
    members,
    require_member,
    require_scene,
    scene_here,
    side_of,
    whose_turn,
)
from rules.scenes import rounds
from rules.scenes.numbering import numbered
from rules.scenes.turns import changing_turn, refresh_turn, turn_after_arrival

CAUGHT_OUT = Rule(
    "lost-turns",
    "Surprised or stunned",
    "A surprised character loses their next turn, and their defenses until that round ends. "
    "Where the game has a roll to notice an ambush, Croupier makes it; otherwise the ST says who "
    "is surprised. A stunned character loses every turn for as long as that lasts.",
    ruleset=None,
    book=True,
)


@CAUGHT_OUT.adds(SkipReason, order=10)
def _skip_surprised(of: SkipReason) -> Iterator[Skip]:
    for condition in MOMENTARY:
        if has_condition(of.table, of.character, condition):
            yield Skip(condition)


@CAUGHT_OUT.on(RoundStarted)
def _end_surprise(event: RoundStarted) -> None:
    for character in members(event.ctx.table, event.scene):
        effect = find_effect(event.ctx.table, character, SURPRISED)
        if effect and effect.data.get("round", 0) < event.scene.round:
            remove_effect(event.ctx.table, character, SURPRISED)


@CAUGHT_OUT.on(PeriodEnded)
def _clear_at_scene_end(event: PeriodEnded) -> None:
    remove_effect(event.ctx.table, event.character, SURPRISED)


def surprise(ctx: Context, who: str, roll: bool, modifier: int) -> None:
    ctx.require_st("spring an ambush")
    scene, table = require_scene(ctx), ctx.table
    within("The modifier", modifier, -100, 100)
    caught_out = table.rules.filled(SURPRISE) if roll else None
    caught = [
        character
        for character in _named(ctx, scene, who)
        if caught_out is None or caught_out(ctx, character, modifier)
    ]
    for character in caught:
        effect = Effect(SURPRISED, SURPRISED, CAUGHT_OUT.id, seen_by="table")
        effect.conditions = [SURPRISED, "no-defense"]
        effect.data["round"] = scene.round + scene.combatant(character.id).done
        add_effect(table, character, effect)
        fire(ctx, f"becomes {SURPRISED}", character)
    verb = "are" if len(caught) > 1 else "is"
    ctx.result.title(f"{listing(c.name for c in caught) or 'Nobody'} {verb} surprised")
    if caught:
        ctx.result.note("They lose their next turn, and have no defense until that round ends.")
    if scene.begun and whose_turn(table, scene) in caught:
        with changing_turn(ctx, scene):
            rounds.end_turn(ctx, scene)
            rounds.move_on(ctx, scene)
    else:
        refresh_turn(ctx, scene)


def _named(ctx: Context, scene: Scene, who: str) -> list[Character]:
    """Names, a side, or `everyone` for the players' characters: all of them in this scene."""
    seen = [c for c in members(ctx.table, scene) if c.visibility == "seen"]
    if fold(who) == EVERYONE:
        group = [character for character in seen if not character.is_npc]
    else:
        group = [c for c in seen if side_of(ctx.table, c) == fold(who)]
    return [require_member(ctx.table, scene, one) for one in group or several(ctx, who)]


def reveal(ctx: Context, who: str | None) -> None:
    ctx.require_st("reveal an NPC")
    scene = require_scene(ctx)
    # The names as typed may be numbered among others that stay hidden.
    ctx.hide()
    revealed = _named(ctx, scene, who) if who else _hidden(ctx, scene)
    if not revealed:
        raise Refusal("Nobody in this scene is hidden.")
    _reveal_npcs(ctx, scene, revealed)


def reveal_button(ctx: Context, characters: list[Character]) -> list[Button]:
    return _press_reveal.offer(ctx, [c.id for c in characters], [Option("Reveal")], reopens=False)


def offer_to_reveal_named(ctx: Context) -> None:
    """Ask the ST whether the hidden NPCs that the action named now step out."""
    scene = scene_here(ctx)
    if scene and (hidden := [c for c in _hidden(ctx, scene) if c in ctx.named]):
        ctx.hide()
        ctx.reply.say(f"Still hidden in the scene: {listing(c.name for c in hidden)}.")
        ctx.reply.note("Players can neither see them on the tracker nor attack them.")
        ctx.reply.offer(reveal_button(ctx, hidden))


@decision("scene.reveal", list[str])
def _press_reveal(ctx: Context, ids: list[str], _: str) -> None:
    scene = require_scene(ctx)
    revealed = [character for character in _hidden(ctx, scene) if character.id in ids]
    if not revealed:
        raise Refusal("They are no longer hidden in this scene. Nothing changed.")
    _reveal_npcs(ctx, scene, revealed)


def _reveal_npcs(ctx: Context, scene: Scene, revealed: list[Character]) -> None:
    ctx.is_sheet_edit = True
    for character in revealed:
        if character.visibility != "hidden":
            raise Refusal(f"{character.name} is not hidden.")
        if stem := scene.combatant(character.id).stem:
            character.name = numbered(ctx, stem, seen=True, besides=character)
        disclose_npc(scene, character)
    verb = "appears" if len(revealed) == 1 else "appear"
    title = f"{listing(character.name for character in revealed)} {verb}"
    ctx.result.title(title)
    shown = Message().title(title, tone="hidden")
    ctx.table.rules.emit(EnteredScene(ctx, scene, shown))
    ctx.announce(shown, scene.place)
    turn_after_arrival(ctx, scene, revealed, shown)


def _hidden(ctx: Context, scene: Scene) -> list[Character]:
    return [c for c in members(ctx.table, scene) if c.visibility == "hidden"]


def suggest_hidden(ctx: Context, typed: str) -> list[str]:
    scene = scene_here(ctx) if ctx.caller.is_st else None
    return suggest(typed, [character.name for character in _hidden(ctx, scene)] if scene else [])
