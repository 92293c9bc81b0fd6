"""Fires the rules that react to an event, and keeps the counts that formulas ask for."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from rules.characters.privacy import is_private, is_unseen, line_about
from rules.combat.damage_events import HitEvent
from rules.combat.fix import SideEffect
from rules.dice.resisting import RESISTS
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.messages import Line
from rules.engine.replay import Replays
from rules.engine.text import bold, fold, spans
from rules.language.data_rule import DataRule, keys_at
from rules.language.evaluate import PRIVATE_THIRD_PARTY, Scope, count_key
from rules.language.readings import witnesses
from rules.language.run.activate import activate
from rules.language.run.chains import may_run
from rules.language.run.costs import can_pay
from rules.language.run.offers import changes_event, offer
from rules.language.run.state import Run
from rules.language.syntax.tree import Count, walk
from rules.language.vocabulary import SIDES, split_side
from rules.model.events import RuleEvent, event_topic
from rules.model.limits import count_use
from rules.odds.forecast import Uncounted
from rules.scenes.rounds import for_sts_alone

_COUNTING = 100
"""After the rules, so that one which reacts to the event counts only earlier ones."""


def bind_triggers(data: DataRule) -> None:
    wanted, keys = data.definition, data.keys(of_modifiers=False)

    for names, is_over in ((wanted.on, False), (wanted.after, True)):
        for name in names:
            # An offer is made of what the other rules have left.
            order = int(bool(wanted.offer))
            side, happened = split_side(name)
            # The index goes by whom the event happens to, so a witness's rule is not in it.
            topic, indexed = event_topic(happened, is_over), () if side else keys
            data.rule.bind(topic, order, indexed, _keys_of)(partial(_react, data, side))
    # The procedures in which somebody resists are recorded anyway.
    if wanted.offer and wanted.on != (RESISTS,):
        data.rule.provides(Replays(data.rule.id))
    if "rolls" in wanted.on and not wanted.hidden:

        @data.rule.adds(Uncounted)
        def _not_in_odds(asked: Uncounted) -> list[str]:
            applies = data.is_owned_by(asked.table, asked.character)
            return [data.title] if applies and changes_event(asked.table, data) else []


def bind_counts(data: DataRule) -> None:
    for count in {node for tree in data.formulas for node in walk(tree) if isinstance(node, Count)}:
        side, happened = split_side(count.counted)

        @data.rule.bind(event_topic(happened), _COUNTING)
        def _count(event: RuleEvent, count: Count = count, side: str = side) -> None:
            key = count_key(count.event)
            if (key, count.period) not in event.counted and not event.is_repeat:
                event.counted.add((key, count.period))
                amount = event.amount if count.is_sum else 1
                for character in _concerned(event, side):
                    count_use(event.ctx.table, character, key, count.period, amount)


def _concerned(event: RuleEvent, side: str) -> list[Character]:
    """Whose rules an event is for. What is done in secret has no witnesses."""
    if not side:
        return [event.character]
    ctx = event.ctx
    return [] if ctx.is_hidden else witnesses(ctx.table, event.character, allied=SIDES[side])


def _react(data: DataRule, side: str, event: RuleEvent) -> None:
    for character in _concerned(event, side):
        scope = _scope(event, data.title)
        if side:
            scope.character, scope.other = character, event.character
            if event.other and is_private(scope.table, event.other):
                scope.facts[PRIVATE_THIRD_PARTY] = 1
        _fire(data, event, scope)


def _scope(event: RuleEvent, rule: str) -> Scope:
    facts = {**event.facts, **event.roll.facts} if event.roll else dict(event.facts)
    return Scope(event.ctx.table, event.character, event.tags, event.other, facts, rule)


def _keys_of(event: RuleEvent) -> set[str]:
    return keys_at(event.ctx.table, event.character, event.tags, event.facts)


def _fire(data: DataRule, event: RuleEvent, scope: Scope) -> None:
    wanted = data.definition
    run = Run(event.ctx, data, scope, None if event.is_over or event.is_settled else event)
    if event.is_canceled or (event.is_repeat and not _only_changes_event(run)) or not may_run(run):
        return
    if not (data.suits(scope) and (wanted.has_modifiers or data.fits(scope))):
        return
    if wanted.offer:
        offer(run)
    elif data.holds(scope.fresh()) and can_pay(run):
        # A rule that a miss sets off too is about the attack, whatever becomes of its blow.
        is_of_the_hit = {"misses", "is missed"}.isdisjoint((*wanted.on, *wanted.after))
        if isinstance(event, HitEvent) and is_of_the_hit and event.waits:
            run.waiting_hit = event.blow
        with reported(run):
            activate(run)
            is_done = run.ctx.result and not (run.waiting_hit or _only_changes_event(run))
            if "damage" in event.facts and is_done:
                event.ctx.record(SideEffect(data.title))


def _only_changes_event(run: Run) -> bool:
    wanted = run.data.definition
    verbs = {each.verb for each in run.data.steps}
    has_price = wanted.cost or wanted.limit or wanted.offer or wanted.has_test
    return not has_price and verbs <= {"amount =", "damage =", "cancel"}


@contextmanager
def reported(run: Run) -> Iterator[None]:
    """Head what a rule does with its name, and keep it from players if they may not know of it."""
    ctx, character, data = run.ctx, run.character, run.data
    if data.definition.hidden or is_unseen(ctx, character):
        with for_sts_alone(ctx) as run.ctx:
            yield
            if run.ctx.result:
                run.ctx.result.title(f"{data.title}, for {character.name}")
        run.ctx = ctx
        return
    with ctx.aside() as lines:
        yield
    if data.definition.quiet:
        lines.lines = [line for line in lines.lines if line.style != "note"]
    elif lines:
        ctx.result.add(_heading(ctx, run, is_public=any(line.text for line in lines.lines)))
    ctx.result.absorb(lines)


def _heading(ctx: Context, run: Run, *, is_public: bool) -> Line:
    data, heading = run.data, bold(run.data.title)
    # A condition that all can see is no secret, and neither is a rule for everyone.
    is_open = data.is_for_everyone or fold(data.title) in data.definition.condition
    if is_public and is_open and not run.scope.veil:
        return Line(spans(heading))
    return line_about(ctx.table, run.character, heading)
