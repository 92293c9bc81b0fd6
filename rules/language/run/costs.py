"""Pays a rule's cost, and counts its use against its limit."""

from rules.characters.instalments import debt_key, pay_over_turns
from rules.characters.pools import left, require_pool, spend
from rules.engine.character import Character
from rules.engine.refusal import Refusal
from rules.language.evaluate import RuleFault
from rules.language.run.chains import in_chain
from rules.language.run.state import Run
from rules.language.syntax import durations
from rules.model.effects import Effect, add_effect, find_effect
from rules.model.limits import use_limited
from rules.model.periods import Period


def can_pay(run: Run) -> bool:
    if not (run.data.definition.cost or run.data.definition.limit):
        return True
    trial = run.ctx.rehearsal()
    trial.forced = False
    scope = run.scope.fresh()
    scope.table, scope.character = trial.table, trial.table.get(Character, run.character.id)
    try:
        with in_chain(attempt := Run(trial, run.data, scope, is_chosen=True)):
            pay(attempt)
    except RuleFault:
        raise
    except Refusal:
        return False
    return True


def pay(run: Run, *, over_turns: bool = False) -> bool:
    """Returns whether all is paid."""
    ctx, character, wanted = run.ctx, run.character, run.data.definition
    costs: dict[str, int] = {}
    if over_turns and find_effect(ctx.table, character, debt_key(wanted.name)):
        return pay_over_turns(ctx, character, wanted.name, costs)
    if wanted.limit:
        _count_against_limit(run, durations.limit(wanted.limit))
    for amount, pool in map(durations.cost, wanted.cost):
        require_pool(ctx.table, character, pool)
        points = run.value(amount)
        if not run.is_chosen:
            # It was found payable with average dice, and must not stop the action now.
            points = min(points, left(ctx.table, character, pool))
        if points > 0 and over_turns:
            costs[pool] = costs.get(pool, 0) + points
        elif points > 0:
            spend(ctx, character, pool, points, "power")
    return not costs or pay_over_turns(ctx, character, wanted.name, costs)


def _count_against_limit(run: Run, limit: durations.Limit) -> None:
    ctx, character, data = run.ctx, run.character, run.data
    times, period, span = run.value(limit.times), limit.period, limit.span
    if span == 1 and period not in (Period.MINUTE, Period.HOUR):
        refusal = f"{character.name} has used {data.title} this {period}: it is {limit}."
        use_limited(ctx, character, data.effect_key, period, refusal, times)
        return
    key = data.limit_key
    wait = find_effect(ctx.table, character, key)
    if wait is None:
        wait = Effect(key, f"{data.title} used", data.rule.id).lasting(span, period)
        wait.seen_by = "sts" if data.definition.hidden else "sheet"
        add_effect(ctx.table, character, wait)
    if wait.data.get("uses", 0) >= times:
        rest = wait.duration(ctx.table)
        ctx.limit(f"{character.name} has used {data.title}, which is {limit}: {rest} left.")
    wait.data["uses"] = wait.data.get("uses", 0) + 1
