"""`/power use` for a monster's breath weapon, trample, aura and the like."""

from collections.abc import Iterator
from functools import partial

from rules.characters.lookup import several
from rules.characters.privacy import say_about
from rules.characters.probing import blind_if_unwatched
from rules.combat.attack import check_truce
from rules.combat.blows import needs_consent
from rules.d20.damage import read_damage
from rules.d20.gear.inventory import INVENTORY
from rules.d20.health.hit_points import state
from rules.d20.monsters.afflictions import expose
from rules.d20.monsters.on_hit import remind_of_the_rest
from rules.d20.monsters.saves import SPECIALS
from rules.d20.monsters.specials import Special, book, read_special, special_for, special_on
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.messages import Message
from rules.engine.names import pick
from rules.engine.refusal import Refusal
from rules.engine.table import Table
from rules.engine.text import code, fold, listing
from rules.language.usables import PowerRequest, Usable, Usables
from rules.model.effects import Effect, add_effect, find_effect
from rules.model.limits import use_limited
from rules.model.periods import Period
from rules.model.scene import in_running_scene
from rules.time.clock import EffectEnded, end_effect

ANY = "Special attack"
_RECHARGE = "recharge"
"""The key of the effect. All of a creature's breaths share it."""


@SPECIALS.adds(Usables, order=20)
def _usables(_: Usables) -> Iterator[Usable]:
    for name in (name.capitalize() for name, usual in book().usual.items() if usual.used):
        summary = "Rolls each target's save and applies the outcome, by the sheet's figures."
        yield _usable(name, summary, "Name everyone it reaches in target.")
    summary = "Any other ability whose figures are a note on the sheet."
    yield _usable(ANY, summary, "Of several, give its name in how.")


def _usable(name: str, summary: str, details: str) -> Usable:
    has, use = partial(_has, name), partial(_use, name)
    return Usable(name, summary, details, "", True, has, use, _end, takes_several=True)


def _playable(character: Character) -> dict[str, Special]:
    every = (read_special(name, text) for name, text in character.notes.items())
    return {one.name: one for one in every if one.runs}


def other_specials(table: Table, character: Character) -> list[Special]:
    """Those that neither come with a hit nor are used by a name of their own."""
    weapons = INVENTORY.weapons(table, character)
    with_hits = {fold(special_for(character, e).name) for one in weapons for e in one.effects}
    by_name = {name for name, usual in book().usual.items() if usual.used}
    taken = {"rend", *with_hits, *by_name}
    return [one for name, one in _playable(character).items() if fold(name) not in taken]


def _has(name: str, table: Table, character: Character) -> bool:
    return bool(other_specials(table, character) if name == ANY else special_on(character, name))


def _chosen(table: Table, character: Character, name: str, how: str) -> Special:
    if name == ANY and (own := _playable(character)):
        if how:
            return pick(how, own, "special attack")
        if len(others := other_specials(table, character)) == 1:
            return others[0]
        raise Refusal("Say which in ", code("how"), f": {listing(own, 'or')}.")
    special = special_on(character, name)
    if special is None or not special.runs:
        has = f"says only “{special.text}”" if special else "has no figures for it"
        raise Refusal(
            f"{character.name}'s sheet {has}. Add them with ",
            code(f"/character set traits:{fold(name)} (6d6 fire, Ref DC 17 half)"),
            ".",
        )
    return special


def _use(name: str, ctx: Context, user: Character, use: PowerRequest) -> None:
    special = _chosen(ctx.table, user, name, use.how)
    if use.modifier or use.willpower or use.amount is not None or (use.how and name != ANY):
        raise Refusal(f"{special.name} takes only its targets. Its figures are on the sheet.")
    if not use.target:
        raise Refusal(f"Say whom {special.name} reaches, with the ", code("target"), " option.")
    targets = several(ctx, use.target)
    if any(needs_consent(ctx, user, target) for target in targets):
        raise Refusal("Out of turn, or on another player's character, a Storyteller uses it.")
    if (now := state(ctx.table, user)).is_down:
        ctx.limit(f"{user.name} is {now}, and cannot use {special.name}.")
    check_truce(ctx, user)
    blind_if_unwatched(ctx, targets)
    if special.recharge and (wait := find_effect(ctx.table, user, _RECHARGE)):
        ctx.limit(
            f"{user.name}'s {fold(special.name)} is not ready: {wait.duration(ctx.table)} left."
        )
    if special.daily_uses:
        refusal = f"{user.name} has used up {special.name} for the day."
        use_limited(ctx, user, fold(special.name), Period.NIGHT, refusal, special.daily_uses)
    expose(ctx, user, targets, special)
    remind_of_the_rest(ctx, user, special)
    if special.recharge and in_running_scene(ctx.table, user):
        rounds = max(read_damage(special.recharge).throw(ctx.chance), 1)
        wait = Effect(_RECHARGE, "recharging", SPECIALS.id).lasting(rounds, Period.TURN)
        add_effect(ctx.table, user, wait)
        say_about(ctx, user, f"It is ready again in {wait.duration(ctx.table)}.", style="note")
    names = listing(target.name for target in targets)
    ctx.result.title(f"{user.name} uses {special.name.capitalize()} on {names}", tone="good")
    ctx.result.note(use.about[:200])


def _end(ctx: Context, user: Character) -> None:
    if (wait := find_effect(ctx.table, user, _RECHARGE)) is None:
        raise Refusal(f"{user.name} has nothing of the sort to end.")
    end_effect(ctx, user, wait)


@SPECIALS.on(EffectEnded)
def _ready_again(ended: EffectEnded) -> None:
    ctx, monster = ended.ctx, ended.character
    if ended.effect.key == _RECHARGE and monster.is_npc and not state(ctx.table, monster).is_down:
        ctx.whisper_to_sts(Message().say(f"{monster.name} has recharged."))
