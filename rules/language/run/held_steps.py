"""Performs the steps that waited with a blow, once that is applied."""

from itertools import groupby

from rules.combat.blows import BlowApplied
from rules.engine.character import Character
from rules.engine.tags import Tags
from rules.language.data_rule import data_rule
from rules.language.evaluate import Scope
from rules.language.run.blind import effects_unseen_if_blind
from rules.language.run.chains import in_chain
from rules.language.run.perform import ask_for_consent, perform
from rules.language.run.state import Run
from rules.language.run.triggers import reported
from rules.language.vocabulary import LANGUAGE


@LANGUAGE.on(BlowApplied)
def _perform_held(applied: BlowApplied) -> None:
    ctx, victim = applied.ctx, applied.character
    for (rule_id, *keys), alike in groupby(applied.held, lambda s: (s.rule, s.character, s.other)):
        own, other = (ctx.table.get(Character, key or victim.id) for key in keys)
        # That a rule or a character has gone since is no bar to the blow.
        if not (own and other and (data := data_rule(ctx.table, rule_id))):
            continue
        steps = list(alike)
        scope = Scope(ctx.table, own, Tags(steps[0].tags), other, steps[0].facts, data.title)
        run = Run(ctx, data, scope, has_consent=other is victim)
        with in_chain(run), effects_unseen_if_blind(run, [other]), reported(run):
            perform(run, (held.step for held in steps))
            ask_for_consent(run)
