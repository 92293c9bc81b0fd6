"""The menu of foes, and the Attack and Attack again buttons, on the message that opens a turn."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.characters.lookup import by_id
from rules.combat.attack import ATTACK, ATTACKING, LastAttack, count_action, strike, use_action
from rules.combat.blows import has_landed
from rules.engine.buttons import handler
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.menus import menu
from rules.engine.messages import Button, Item, Menu, Message
from rules.engine.refusal import Refusal
from rules.engine.table import Table
from rules.engine.text import code
from rules.model.effects import effects_giving
from rules.model.scene import Scene, SkipReason, scene_of, side_of
from rules.scenes.initiative import order
from rules.scenes.rounds import why_skipped
from rules.scenes.routes import scene_of_button
from rules.scenes.turns import TurnControls, brief_state, current_character, pass_turn

_MOST_TARGETS = 20


@ATTACKING.adds(TurnControls)
def _attack_controls(turn: TurnControls) -> Iterator[Button | Menu]:
    table, scene, attacker = turn.table, turn.scene, turn.character
    if table.rules.filled(ATTACK):
        route = _pick_foe.route(scene.id, scene.moves)
        yield replace(_foe_menu(table, scene, attacker), route=route)
        label = "Attack again" if _last_target(table, scene, attacker) else "Attack"
        yield _press.button(label, scene.id, scene.moves, "", style="danger")


def tactic_button(scene: Scene, label: str, how: str) -> Button:
    """Another attack button for the turn's message, which attacks with this `how`."""
    return _press_tactic.button(label, scene.id, scene.moves, how, "")


def _last_target(table: Table, scene: Scene, attacker: Character) -> Character | None:
    """Only one who is still in plain sight and on their feet: nobody is finished off by habit."""
    last = table.get(LastAttack, attacker.id)
    target = table.get(Character, last.target) if last else None
    if target is None or target.visibility != "seen" or scene_of(table, target) is not scene:
        return None
    return None if _is_down(table, target) else target


def _is_down(table: Table, character: Character) -> bool:
    """Out of the fight. One who only loses turns, as the dazed do, is still worth attacking."""
    if not why_skipped(table, character):
        return False
    is_out = character.away or effects_giving(table, character, "unconscious")
    reasons = table.rules.ask(SkipReason(table, character))
    return bool(is_out) or any(reason.is_helpless for reason in reasons)


def _foe_menu(table: Table, scene: Scene, attacker: Character) -> Menu:
    """Everyone sees it, and sides may be the ST's secret: it is NPCs against players."""
    foes = [c for c in _standing(table, scene, attacker) if c.is_npc != attacker.is_npc]
    # A player's state is long, and on the tracker.
    listed = [Item(c.name, c.id, brief_state(table, c) if c.is_npc else "") for c in foes]
    return Menu(f"{attacker.name} attacks…", listed)


def _standing(table: Table, scene: Scene, attacker: Character) -> list[Character]:
    others = (p.character for p in order(table, scene) if p.seen and p.character is not attacker)
    return [character for character in others if not _is_down(table, character)]


def _attacker(ctx: Context, scene_id: str, moves: str) -> tuple[Scene, Character]:
    scene = scene_of_button(ctx, scene_id, moves)
    attacker = current_character(ctx, scene)
    if scene.attacked:
        raise Refusal(
            f"{attacker.name} has already acted. Press Next, or use ", code("/attack"), " again."
        )
    return scene, attacker


@menu(
    "scene.foe", lambda ctx, *route: _foe_menu(ctx.table, *_attacker(ctx, *route)), allow=_attacker
)
def _pick_foe(ctx: Context, scene_id: str, moves: str, target_id: str) -> None:
    _attack(ctx, *_attacker(ctx, scene_id, moves), by_id(ctx, target_id))


@handler("scene.attack")
def _press(ctx: Context, scene_id: str, moves: str, target_id: str) -> None:
    scene, attacker = _attacker(ctx, scene_id, moves)
    target = by_id(ctx, target_id) if target_id else _last_target(ctx.table, scene, attacker)
    if target is None:
        ctx.reply = _targets(ctx, scene, attacker)
        return
    _attack(ctx, scene, attacker, target)


@handler("scene.tactic")
def _press_tactic(ctx: Context, scene_id: str, moves: str, how: str, target_id: str) -> None:
    scene, attacker = _attacker(ctx, scene_id, moves)
    if target_id:
        _attack(ctx, scene, attacker, by_id(ctx, target_id), how)
    else:
        ctx.reply = _targets(ctx, scene, attacker, how)


def _attack(
    ctx: Context, scene: Scene, attacker: Character, target: Character, how: str = ""
) -> None:
    turn = scene.id, scene.moves
    ctx.spent_route = "\n".join(one.route(*turn) for one in (_press, _press_tactic, _pick_foe))
    strike(ctx, attacker, target, how=how)
    # A choice that stands between the attack and its damage is made before play moves on.
    unsettled = ctx.result.buttons and not has_landed(ctx, target)
    if attacker.is_npc and not unsettled:
        count_action(ctx, attacker)
        pass_turn(ctx, scene)
    else:
        use_action(ctx, attacker)


def _targets(ctx: Context, scene: Scene, attacker: Character, how: str = "") -> Message:
    table, side = ctx.table, side_of(ctx.table, attacker)
    standing = _standing(table, scene, attacker)
    # Which side an NPC is on may be the ST's secret, so a player is offered every NPC.
    if ctx.caller.is_st:
        foes = [character for character in standing if side_of(table, character) != side]
    else:
        foes = [character for character in standing if character.is_npc]
    if not (foes := foes or standing):
        raise Refusal("Nobody is left standing. Name a target with ", code("/attack"), ".")
    message = Message().title(f"Whom does {attacker.name} attack?")
    message.note("For another weapon, a tactic or anyone else, use ", code("/attack"), ".")
    press, route = (_press_tactic, [how]) if how else (_press, [])
    return message.offer(
        press.button(foe.name, scene.id, scene.moves, *route, foe.id)
        for foe in foes[:_MOST_TARGETS]
    )
