"""Performs steps: finds whom each is about, works out its amount, and calls its verb."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from rules.characters.lookup import by_id
from rules.characters.privacy import is_unseen, say_about
from rules.characters.probing import note_reached
from rules.combat.blows import APPLY_OR_DISMISS, Blow, HeldStep, hold_with
from rules.engine.button_permissions import deciders
from rules.engine.character import Character
from rules.engine.choices import Option, decision
from rules.engine.context import Context
from rules.engine.text import bold, fold, listing
from rules.language.evaluate import value
from rules.language.readings import others_around
from rules.language.run.state import Run, StoredRun, Verb
from rules.language.syntax.steps import GROUPS, PICKED, SOURCE, SPEECH, TARGET, Step, step
from rules.language.syntax.tree import Name, Number, Operation, reads_target, walk
from rules.model.effects import effects_giving
from rules.model.scene import scene_of
from rules.scenes.rounds import for_sts_alone

_ALLIED = dict(zip([*GROUPS, *PICKED], [True, False, None] * 2, strict=True))
_MOST_BUTTONS = 20
_PLAIN_DICE = re.compile(r"\d+d\d+(?: \+ \d+)?")


def perform(run: Run, steps: Iterable[str]) -> None:
    for each in map(step, steps):
        if each.guard is None or run.value(each.guard):
            perform_step(run, each)


def perform_step(run: Run, wanted: Step) -> None:
    subjects = subjects_of(run, wanted.subject)
    is_alone = wanted.subject in _ALLIED and not scene_of(run.ctx.table, run.character)
    if is_alone and run.is_chosen and not run.data.rule.is_data:
        run.ctx.result.note(f"Outside a scene, {run.data.title} reaches nobody else.")
    if wanted.subject in PICKED:
        pick_one(run, replace(wanted, subject=TARGET, guard=None), subjects)
        return
    note_reached(run.ctx, subjects)
    for subject in subjects:
        verb = run.ctx.table.rules.provided(Verb)[fold(wanted.verb)]
        is_kept = verb.keeps_dice and bool(_PLAIN_DICE.fullmatch(str(wanted.amount)))
        resolved = wanted if is_kept else _resolved(run, wanted)
        blow = run.waiting_hit or run.waiting_blows.get(subject.id)
        if blow and _goes_with_blow(run, verb, subject):
            _hold_with_blow(run, blow, subject, resolved)
        elif not (verb.waits and hold_for_apply(run, subject, resolved)):
            amount = value(resolved.amount, run.scope) if resolved.amount and not is_kept else 0
            with _out_of_sight(run, subject) as own_run:
                verb.do(own_run, subject, resolved, amount)


@contextmanager
def _out_of_sight(run: Run, subject: Character) -> Iterator[Run]:
    """What a step does to somebody whom players have not seen, such as a `source`, goes to STs."""
    ctx = run.ctx
    if subject is run.character or not is_unseen(ctx, subject):
        yield run
        return
    with for_sts_alone(ctx) as inner:
        yield replace(run, ctx=inner)
        if inner.result:
            inner.result.title(f"{run.data.title}, for {run.character.name}")


def subjects_of(run: Run, subject: str) -> list[Character]:
    table, own = run.ctx.table, run.character
    if subject == SOURCE:
        wanted = run.data.definition.condition
        effects = [effect for word in wanted for effect in effects_giving(table, own, word)]
        return [found for effect in effects[-1:] if (found := table.get(Character, effect.source))]
    if subject not in _ALLIED:
        return [one for one in [run.scope.other if subject else own] if one]
    others = others_around(table, own, allied=_ALLIED[subject])
    if subject == PICKED[-1]:
        return [other for other in others if other is not run.scope.other]
    return [own, *others] if subject == GROUPS[-1] else others


def groups_reached(run: Run) -> list[Character]:
    """Everyone whom the rule's steps take in as `foes` or the like."""
    groups = {each.subject for each in run.data.steps}.intersection(GROUPS)
    return [one for group in groups for one in subjects_of(run, group)]


def amount_of(run: Run, wanted: Step) -> int:
    """Rolled once for all whom the step reaches, unless it depends on which that is."""
    assert wanted.amount is not None
    by_order = any(isinstance(n, Name) and n.key == "order named" for n in walk(wanted.amount))
    if by_order or reads_target(wanted.amount) or not wanted.subject or wanted not in run.amounts:
        run.amounts[wanted] = run.value(wanted.amount)
    return run.amounts[wanted]


def _resolved(run: Run, wanted: Step) -> Step:
    """The step with numbers in place of its formulas."""
    if wanted.amount is not None:
        number = amount_of(run, wanted)
        if (wanted.subject, wanted.verb) == (TARGET, "take"):
            number += sum(run.value(wanted.amount) for _ in range(run.damage_rolls - 1))
        # In brackets, a negative number reads back as an amount too.
        wanted = replace(wanted, amount=Operation("()", (Number(number),)))
    if wanted.lasts is not None:
        length = Number(min(run.value(wanted.lasts.amount), 999))
        wanted = replace(wanted, lasts=wanted.lasts._replace(amount=Operation("()", (length,))))
    return wanted


def _goes_with_blow(run: Run, verb: Verb, subject: Character) -> bool:
    # What a hit uses up must not serve again while its blow waits.
    is_used_up = verb.name == "end" and subject is run.character
    return not (is_used_up or verb.in_hand or verb.name in (*SPEECH, "half"))


def _hold_with_blow(run: Run, blow: Blow, subject: Character, resolved: Step) -> None:
    stored, is_own = run.stored(), subject is run.character
    text = str(replace(resolved, subject="" if is_own else TARGET, guard=None))
    keys = (stored.character, stored.other if is_own else subject.id)
    own, other = ("" if key == blow.target else key for key in keys)
    if not any(held.rule == stored.rule for held in blow.held):
        said = f"More from {run.data.title} waits with the blow."
        say_about(run.ctx, run.character, said, style="note")
    hold_with(run.ctx, blow, HeldStep(stored.rule, text, own, other, stored.tags, stored.facts))


def hold_for_apply(run: Run, subject: Character, resolved: Step) -> bool:
    """Keep a step back if it is done to another player's character. True if it is."""
    if waits := _needs_consent(run, subject):
        waiting = replace(resolved, subject=TARGET, guard=None)
        run.held.setdefault(subject.id, []).append(str(waiting))
    return waits


def _needs_consent(run: Run, subject: Character) -> bool:
    caller, owner = run.ctx.caller, run.character.owner
    if run.has_consent or run.data.definition.harmless or caller.is_st or owner is None:
        return False
    return subject.owner not in (None, owner, caller.user)


def ask_for_consent(run: Run) -> None:
    """Offer Apply for what the run has held back."""
    ctx = run.ctx
    for key, steps in run.held.items():
        subject, stored = by_id(ctx, key), run.stored()
        stored.other = key
        if blow := run.waiting_blows.get(key):
            for text in steps:
                _hold_with_blow(run, blow, subject, step(text))
            continue
        ctx.result.say(f"{run.data.title} on {subject.name} waits for ", deciders([subject.owner]))
        ctx.result.offer(_consent.offer(ctx, (stored, steps), APPLY_OR_DISMISS, by=[subject.owner]))
    run.held.clear()


@decision("rule.consent", tuple[StoredRun, list[str]])
def _consent(ctx: Context, held: tuple[StoredRun, list[str]], answer: str) -> None:
    run, subject = held[0].resumed(ctx), by_id(ctx, held[0].other)
    run.has_consent = True
    if answer == "apply":
        perform(run, held[1])
    state = "takes effect" if answer == "apply" else "is dismissed"
    ctx.result.title(f"{run.character.name}'s {run.data.title} on {subject.name} {state}")


def pick_one(run: Run, wanted: Step, candidates: list[Character]) -> None:
    """Have an ST say who the step's `target` is. The bot keeps no map."""
    if not candidates:
        return
    ctx, shown = run.ctx, candidates[:_MOST_BUTTONS]
    options = [*(Option(one.name, one.id) for one in shown), Option("Nobody")]
    names = listing((one.name for one in shown), "or")
    ctx.result.say(bold(run.data.title), f" may reach {names}: a Storyteller says which.")
    ctx.result.offer(_picked.offer(ctx, (run.stored(), str(wanted)), options))


@decision("rule.pick", tuple[StoredRun, str])
def _picked(ctx: Context, waiting: tuple[StoredRun, str], picked: str) -> None:
    run = waiting[0].resumed(ctx)
    run.scope.other = by_id(ctx, picked) if picked else None
    perform(run, [waiting[1]] * bool(picked))
    ctx.result.title(
        f"{run.data.title} reaches {run.scope.other.name if run.scope.other else 'nobody'}"
    )
