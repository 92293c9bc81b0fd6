"""`/power use` and `end` in any game, and what they do with a rule written as data."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from rules.characters.instalments import debt_key
from rules.characters.lookup import acting, by_id, maybe_acting, several
from rules.characters.probing import blind_if_unwatched
from rules.characters.sheet import CONDITION
from rules.combat.attack import check_truce, use_action
from rules.engine.character import Character
from rules.engine.choices import Option, decision, withdraw
from rules.engine.context import Context
from rules.engine.game import GAMES
from rules.engine.hooks import CharacterEvent
from rules.engine.messages import Audience
from rules.engine.refusal import Refusal, within
from rules.engine.replay import replayable
from rules.engine.table import Table
from rules.engine.text import Text, code, fold, listing
from rules.language.data_rule import DataRule, data_rule
from rules.language.describe import describe, whose
from rules.language.evaluate import OF_HEALTH, Scope
from rules.language.run.activate import activate
from rules.language.run.blind import effects_unseen_if_blind
from rules.language.run.extended import progress_key, progress_of
from rules.language.run.offers import choice_range
from rules.language.run.perform import groups_reached
from rules.language.run.state import Run
from rules.language.syntax.formulas import formula
from rules.language.syntax.tree import Formula, Is, Operation, reads_target
from rules.language.usables import NoTarget, PowerRequest, Usable, Usables, find_usable
from rules.language.vocabulary import LANGUAGE
from rules.model.effects import Effect, as_state, effects_on, remove_effect
from rules.model.scene import SkipReason, scene_of
from rules.scenes.turns import refresh_turn
from rules.time.clock import end_effect

UNCONFIRMED: Text = ["Its figures are unconfirmed: an ST can edit them from ", code("/rules show")]
_OUTCOMES = {"botch": "a botch", "exceptional": "an exceptional success"}


@dataclass
class UsingRule(CharacterEvent):
    """A character is about to use a rule. The game may bar that with `ctx.limit`."""

    takes_action: bool


def use_power(
    ctx: Context,
    name: str,
    use: PowerRequest,
    who: str | None,
    secret: Audience | None,
    force: bool,
) -> None:
    ctx.force(force)
    ctx.hide(secret)
    character = maybe_acting(ctx, who)
    usable = find_usable(ctx, name, character)
    usable.use(ctx, character or acting(ctx, who), use)


def end_power(ctx: Context, name: str, who: str | None) -> None:
    character = acting(ctx, who)
    usable = find_usable(ctx, name, character)
    usable.end(ctx, character)
    ctx.result.title(f"{character.name} ends {usable.name}")


@LANGUAGE.adds(Usables, order=10)
def _used_rules(asked: Usables) -> Iterator[Usable]:
    for data in asked.rules.provided(DataRule).values():
        wanted = data.definition
        if wanted.is_used and set(wanted.counts_as).isdisjoint(data.language.used_elsewhere):
            is_wide = wanted.rank is not None or "area" in wanted.counts_as
            heals = wanted.harmless and any(each.verb == "heal" for each in data.steps)
            yield Usable(
                data.title,
                wanted.text or describe(wanted),
                "",
                data.rule.comes_with,
                data.takes_target,
                partial(_is_listed, data),
                partial(_declare, data),
                partial(_end, data),
                data.rule.id,
                data.rule.book,
                tags=wanted.counts_as,
                unlisted=wanted.hidden and not wanted.replaces,
                is_helpful=heals or (wanted.harmless and is_wide),
                takes_several=is_wide and data.takes_target and not wanted.roll,
            )


def _is_listed(data: DataRule, table: Table, character: Character) -> bool:
    return data.is_owned_by(table, character) and data.language.is_offered(data, table, character)


def _declare(data: DataRule, ctx: Context, character: Character, use: PowerRequest) -> None:
    wanted = data.definition
    if use.how or (use.amount is not None and not wanted.choose):
        raise Refusal(f"{data.title} takes no {'how' if use.how else 'amount'}.")
    if (use.modifier or use.willpower) and not wanted.roll:
        raise Refusal(f"{data.title} takes no roll, so neither a modifier nor Willpower applies.")
    within("The modifier", use.modifier, -100, 100)
    targets = several(ctx, use.target) if use.target else []
    # A book's power may be about somebody even where its roll is not against them.
    may_name = data.takes_target or (data.is_from_book and wanted.roll)
    if targets and not (may_name or wanted.target or reads_target(formula(wanted.if_ or 0))):
        raise Refusal(f"{data.title} takes no target.")
    if not targets and data.takes_target:
        if not wanted.harmless:
            raise NoTarget(data.title)
        targets = [character]
    blind_if_unwatched(ctx, targets)
    if not wanted.harmless:
        blind_if_unwatched(ctx, groups_reached(Run(ctx, data, Scope(ctx.table, character))))
    if wanted.hidden:
        ctx.hide_from_players()
    use_rule(ctx, data.rule.id, character, [target.id for target in targets], use)


@replayable("use", always=True)
def use_rule(
    ctx: Context, rule_id: str, character: Character, ids: list[str], use: PowerRequest
) -> None:
    data, targets = data_rule(ctx.table, rule_id), [by_id(ctx, key) for key in ids]
    if data is None:
        raise Refusal("That rule has since been removed or switched off. Nothing changed.")
    wanted, scope = data.definition, Scope(ctx.table, character, rule=data.title)
    run = Run(ctx, data, scope, is_chosen=True)
    scope.tags.add(*wanted.counts_as, *[fold(wanted.name)] * wanted.has_test)
    if wanted.rank is not None:
        scope.facts |= {"rank": run.value(formula(wanted.rank)), "targets named": len(targets)}
    progress = progress_of(ctx.table, character, data)
    if progress and progress.data.keys() - {"chosen"} == {character.id, *ids}:
        run.totals = dict(progress.data)
        use = replace(use, amount=run.totals.get("chosen"))
    run.totals |= {key: 0 for key in ids if key not in (*run.totals, character.id)}
    if wanted.choose:
        least, most = choice_range(run)
        amount = least if use.amount is None else use.amount
        amount = within("The amount", amount, least, max(least, most))
        scope.facts["chosen"] = run.totals["chosen"] = amount
    asks_now = wanted.if_ and not data.if_narrows_modifiers
    asks_now = asks_now and not (targets and reads_target(formula(wanted.if_)))
    _require_fit(ctx, data, scope, asks_if=bool(asks_now))
    _require_able(ctx, character, data)
    if not wanted.harmless and any(target is not character for target in targets):
        check_truce(ctx, character)
    with effects_unseen_if_blind(run, targets):
        verdicts = activate(run, targets, use.modifier, willpower=use.willpower, over_turns=True)
    others = listing(target.name for target in targets if target is not character)
    verb = "uses" if wanted.rank is None else "casts"
    title = f"{character.name} {verb} {data.title}{f' on {others}' if others else ''}"
    if wanted.extended == "chosen" and use.amount is None:
        ctx.result.note("If the ST asks for a higher total, give it as ", code("amount"), ".")
    is_failed, key = False, f"using-{character.id}"
    if _unfinished(ctx.table, character, data):
        title += ": under way"
        options = [Option("Carry on", "on", "primary"), Option("Give up")]
        again = (rule_id, character.id, ids, replace(use, willpower=False))
        ctx.result.offer(_carry_on.offer(ctx, again, options, by=[character.owner], key=key))
    elif (waiting := _carry_on.pending(ctx.table, key)) and waiting[0] == rule_id:
        withdraw(ctx.table, key)
    if wanted.action and ctx.audience is Audience.TABLE:
        use_action(ctx, character)
    words = {roll.word for roll in run.attacks} or {
        GAMES[ctx.table.game].word_for(_OUTCOMES.get(verdict, verdict)) for verdict in verdicts
    }
    if wanted.roll and len(words) == 1:
        title += f": {words.pop()}"
        is_failed = verdicts[0] in ("failure", "botch")
    ctx.result.title(title, tone="bad" if is_failed else "good").note(use.about[:200])
    if wanted.unconfirmed:
        ctx.result.note(UNCONFIRMED)
    _follow_order(ctx, data, character)


def _follow_order(ctx: Context, data: DataRule, character: Character) -> None:
    """Until a scene is under way, the first turn is whoever's Initiative is highest."""
    if (scene := scene_of(ctx.table, character)) and "initiative" in data.definition.modified:
        refresh_turn(ctx, scene)


def _require_fit(ctx: Context, data: DataRule, scope: Scope, *, asks_if: bool) -> None:
    wanted, name = data.definition, scope.character.name if scope.character else ""
    if not data.suits(scope):
        ctx.limit(f"{data.title} is {whose(replace(wanted, if_=''))}, and so not for {name} now.")
    elif asks_if and not data.holds(scope.fresh()):
        ctx.limit(f"{data.title} is not for {name} now: it needs ", code(wanted.if_), ".")


def _require_able(ctx: Context, character: Character, data: DataRule) -> None:
    """A rule that asks for a state of health or a condition is meant for those who are in it."""
    table, wanted = ctx.table, data.definition
    if (
        _asks_for_ill_health(formula(wanted.if_ or 0))
        or wanted.condition
        or wanted.health is not None
    ):
        return
    health = table.rules.filled(CONDITION)
    if health and (now := health(table, character)).is_down:
        ctx.limit(f"{character.name} is {now.word}, and cannot use {data.title}.")
    elif wanted.action and (reasons := table.rules.ask(SkipReason(table, character))):
        state = as_state(table, reasons[0].word)
        ctx.limit(f"{character.name} is {state}, and has no action for {data.title}.")
    else:
        table.rules.emit(UsingRule(ctx, character, wanted.action))


def _asks_for_ill_health(test: Formula) -> bool:
    if isinstance(test, Operation):
        return test.operator != "not" and any(map(_asks_for_ill_health, test.operands))
    return isinstance(test, Is) and not (test.whose or test.name) and fold(test.word) in OF_HEALTH


def _unfinished(table: Table, character: Character, data: DataRule) -> list[Effect]:
    """What is kept of a use whose cost or extended test takes more turns."""
    keys = (debt_key(data.title), progress_key(data))
    return [effect for effect in effects_on(table, character) if effect.key in keys]


@decision("rule.carry-on", tuple[str, str, list[str], PowerRequest])
def _carry_on(ctx: Context, begun: tuple[str, str, list[str], PowerRequest], answer: str) -> None:
    rule_id, who, ids, use = begun
    character, data = by_id(ctx, who), data_rule(ctx.table, rule_id)
    if data is None or not (unfinished := _unfinished(ctx.table, character, data)):
        raise Refusal("That is no longer under way. Nothing changed.")
    if answer:
        use_rule(ctx, rule_id, character, ids, use)
        return
    for effect in unfinished:
        remove_effect(ctx.table, character, effect.key)
    ctx.result.title(f"{character.name} gives up {data.title}")


def _end(data: DataRule, ctx: Context, character: Character) -> None:
    """With it go the conditions that it gave its own user."""
    effects = [
        effect
        for effect in effects_on(ctx.table, character)
        if effect.key == data.effect_key
        or (effect.rule == data.rule.id and effect.source == character.id and data.is_from_book)
    ] + _unfinished(ctx.table, character, data)
    if not effects:
        raise Refusal(f"{character.name} is not using {data.title}.")
    for effect in effects:
        end_effect(ctx, character, effect)
    _follow_order(ctx, data, character)
