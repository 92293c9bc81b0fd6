"""The verbs that say something or start something: words, an attack, a table, another rule."""

import re
from collections.abc import Callable
from dataclasses import replace

from rules.characters.lookup import by_id
from rules.characters.privacy import is_private, say_about
from rules.combat.attack import strike
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.messages import Message
from rules.engine.refusal import Refusal
from rules.engine.text import fold
from rules.language.data_rule import DataRule
from rules.language.evaluate import RuleFault, Scope
from rules.language.run.activate import activate
from rules.language.run.chains import in_chain, may_run
from rules.language.run.costs import can_pay
from rules.language.run.perform import pick_one, subjects_of
from rules.language.run.random_tables import roll_on
from rules.language.run.state import Run, Verb
from rules.language.run.triggers import reported
from rules.language.syntax.steps import PICKED, SPEECH, SUBJECTS, TARGET, Step
from rules.language.vocabulary import LANGUAGE

ATTACK_WORDS = re.compile(
    rf"(?:the )?(?P<whom>{'|'.join(SUBJECTS)})? ?"
    r"(?:with (?P<weapon>.+?))? ?(?:\bas (?P<how>.+?))? ?(?:at (?P<at>[-+]\d\d?))?"
)


def _say(run: Run, subject: Character, wanted: Step, _: int) -> None:
    full, public = run.filled_in(wanted.words)
    if not run.is_chosen and not run.data.is_for_everyone and is_private(run.ctx.table, subject):
        # That the rule fired at all would tell of the sheet.
        public = ""
    if full == public:
        run.ctx.result.say(full)
    else:
        run.ctx.result.secret(full, public)


def _tell_st(run: Run, subject: Character, wanted: Step, _: int) -> None:
    ctx, text = run.ctx, run.filled_in(wanted.words)[0]
    ctx.whisper_to_sts(Message().say(f"{run.data.title}, for {subject.name}: {text}"))


def named_rule(run: Run, name: str, section: str) -> DataRule | None:
    """`None` if it has been removed or switched off since the step was checked."""
    rules = run.ctx.table.rules.provided(DataRule).values()
    named = (one for one in rules if one.definition.section == section)
    return next((one for one in named if fold(one.title) == fold(name)), None)


def _inner(run: Run, subject: Character, wanted: Step, section: str) -> Run | None:
    data = named_rule(run, wanted.words, section)
    if data is None:
        run.ctx.result.note(f"{wanted.words} is not in play at this table.")
        return None
    scope = run.scope
    other = scope.other if subject is run.character else run.character
    inner = Scope(scope.table, subject, scope.tags, other, dict(scope.facts), data.title)
    return Run(run.ctx, data, inner, has_consent=run.has_consent)


def _roll_on(run: Run, subject: Character, wanted: Step, _: int) -> None:
    if (inner := _inner(run, subject, wanted, "table")) and may_run(inner):
        with in_chain(replace(inner, is_chosen=True)), reported(inner):
            roll_on(inner)


def _use(run: Run, subject: Character, wanted: Step, _: int) -> None:
    inner = _inner(run, subject, wanted, "rule")
    if not (inner and may_run(inner) and inner.data.suits(inner.scope)):
        return
    if inner.data.holds(inner.scope.fresh()) and can_pay(inner):
        with reported(inner):
            activate(inner)


def _attack(run: Run, subject: Character, wanted: Step, _: int) -> None:
    found = ATTACK_WORDS.fullmatch(wanted.words)
    assert found is not None
    whom = found["whom"] or (TARGET if subject is run.character else "")
    victims = [one for one in subjects_of(run, whom) if one is not subject]
    if whom in PICKED:
        pick_one(run, replace(wanted, words=wanted.words.replace(whom, TARGET)), victims)
        return
    for victim in victims:

        def attack(ctx: Context, victim: Character = victim) -> None:
            pair = by_id(ctx, subject.id), by_id(ctx, victim.id)
            strike(ctx, *pair, found["weapon"], int(found["at"] or 0), found["how"] or "")

        if_possible(run, subject, attack)


def if_possible(run: Run, subject: Character, action: Callable[[Context], None]) -> None:
    """Do something that might be refused, without that stopping the action around it."""
    ctx = run.ctx
    try:
        action(ctx.rehearsal())
    except RuleFault:
        raise
    except Refusal as refusal:
        say_about(ctx, subject, refusal.text, style="note")
        return
    with ctx.aside() as result:
        action(ctx)
    ctx.result.absorb(result.emphasized())


LANGUAGE.provides(
    Verb(
        SPEECH[0], "say The wound closes.", "Words; `{a formula}` is filled in.", _say, words="text"
    ),
    Verb(
        SPEECH[1],
        "tell ST She has {Humanity} left.",
        "Words for the STs alone; `{a formula}` is filled in.",
        _tell_st,
        words="text",
    ),
    Verb(
        "roll on", "roll on Scars", "A random table or a deck.", _roll_on, words="table", waits=True
    ),
    Verb(
        "use", "use Second wind", "Another rule, if it can be used.", _use, words="rule", waits=True
    ),
    Verb(
        "attack",
        "target attacks with claws at -2",
        "An attack on the other party, or on whom it names: `attack an ally`. After `as` come "
        "words of `how`: `attack as trip`.",
        _attack,
        words="any",
    ),
)
