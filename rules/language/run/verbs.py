"""The verbs that change a character: damage, healing, points and conditions."""

from copy import deepcopy
from dataclasses import replace

from rules.characters.edit_sheet import Report, SheetWritten
from rules.characters.pools import change, left
from rules.characters.privacy import is_private, say_about
from rules.characters.sheet import CONDITION
from rules.characters.traits import (
    dots,
    has_trait,
    rating,
    spellings,
    take_merits_out_of_totals,
    trait_named,
)
from rules.combat.blows import BY_HAND, EXACT, Blow, deal_secondary_blow, is_waiting, needs_consent
from rules.combat.damage_events import land_hit
from rules.combat.health import HEAL, MOST_DAMAGE, DamageSource, DamageType
from rules.combat.trait_damage import damage_trait, heal_traits
from rules.engine.character import Character
from rules.engine.ledger import Ledger, Term
from rules.engine.messages import Line
from rules.engine.refusal import Refusal
from rules.engine.table import Table
from rules.engine.text import Text, bold, fold, listing, numeral, spans
from rules.language.data_rule import DataRule, condition_rules, data_rule
from rules.language.evaluate import RuleFault, value
from rules.language.run.perform import amount_of, hold_for_apply, perform_step
from rules.language.run.state import Run, Verb
from rules.language.syntax.durations import NEXT_ROLL
from rules.language.syntax.steps import NEXT_TURN, SET, Step, step
from rules.language.syntax.tree import Is, Name, Number, walk
from rules.language.vocabulary import LANGUAGE, language_of
from rules.model.effects import Effect, add_effect, as_state, effects_giving
from rules.model.events import inflict
from rules.model.periods import Period, PeriodEnded
from rules.model.scene import scene_of
from rules.scenes.custom_effects import read_modifier
from rules.time.clock import GRACE, end_effect

HALVED = "halved"
"""The tag of damage that a save has halved."""


def _take(run: Run, subject: Character, wanted: Step, amount: int) -> None:
    ctx, rules, data = run.ctx, run.ctx.table.rules, run.data
    words = fold(wanted.words).split()
    if amount < 1:
        return
    types, sources = rules.provided(DamageType), rules.provided(DamageSource)
    name = " ".join(word for word in words if word != HALVED)
    if name not in types and (trait := spellings(rules).get(name)):
        # Any other damage is a blow, which waits by itself.
        if hold_for_apply(run, subject, wanted):
            return
        if loss := damage_trait(ctx, subject, trait.name, amount, data.rule.id):
            run.adopt(loss)
        return
    source = next((sources[word] for word in words if word in sources), None)
    usual = (source and source.type) or next(iter(types), "")
    named = (word for word in words if word in types or not (types or word in (EXACT, HALVED)))
    damage = Ledger([Term(min(amount, MOST_DAMAGE))])
    blow = Blow(ctx.new_id(), subject.id, damage, next(named, usual), source.name if source else "")
    # The divine half of a fire spell is no fire.
    others = types.keys() - words if types.keys() & words else set()
    counts_as = (tag for tag in data.definition.counts_as if tag not in others)
    blow.weapon, blow.tags = (
        data.title,
        [*words, *counts_as, *["critical"] * (run.damage_rolls > 1)],
    )
    blow.tags += [fold(data.definition.save)] * bool(data.definition.save)
    blow.tags += [BY_HAND] * (EXACT in words)
    if subject is not run.character:
        blow.attacker = run.character.id
        is_players = not run.character.is_npc and not run.has_consent
        if is_players and (run.is_chosen or not subject.is_npc):
            blow.needs_consent = needs_consent(ctx, run.character, subject)
    if (hit := run.hits.pop(subject.id, None)) and hit.attack:
        with ctx.aside() as landed:
            land_hit(ctx, blow, *hit.attack, critical=hit.damage_rolls > 1)
        ctx.result.absorb(landed)
    else:
        deal_secondary_blow(ctx, blow)
    # A rule that is made up for the moment could not be found again.
    if is_waiting(ctx, blow) and data_rule(ctx.table, data.rule.id) is data:
        run.waiting_blows[subject.id] = blow


def _half(run: Run, _: Character, __: Step, ___: int) -> None:
    for full in map(step, run.data.definition.on_failure):
        if full.verb == "take" and (full.guard is None or run.value(full.guard)):
            amount = Number(amount_of(run, full) // 2)
            perform_step(run, replace(full, amount=amount, words=f"{full.words} {HALVED}"))


def _heal(run: Run, subject: Character, wanted: Step, amount: int) -> None:
    ctx, rules, kind = run.ctx, run.ctx.table.rules, fold(wanted.words)
    health = rules.filled(CONDITION)
    if amount < 1 or (health and health(ctx.table, subject).is_dead):
        return
    if kind not in rules.provided(DamageType) and (trait := spellings(rules).get(kind)):
        heal_traits(ctx, subject, amount, trait.name)
        return
    try:
        with ctx.aside() as healing:
            rules[HEAL](ctx, subject, min(amount, MOST_DAMAGE), kind, run.data.definition.counts_as)
    except RuleFault:
        raise
    except Refusal:
        if run.is_chosen:
            say_about(ctx, subject, f"{subject.name} has nothing of the sort to heal.")
    else:
        ctx.result.absorb(healing)


def _gain(run: Run, subject: Character, wanted: Step, amount: int) -> None:
    _adjust(run, subject, wanted.words, max(amount, 0))


def _lose(run: Run, subject: Character, wanted: Step, amount: int) -> None:
    _adjust(run, subject, wanted.words, -max(amount, 0))


def _set(run: Run, subject: Character, wanted: Step, amount: int) -> None:
    table, name = run.ctx.table, wanted.words
    read = {"pool": left, "rated": dots}.get(trait_named(table, name).role, rating)
    _adjust(run, subject, name, amount - read(table, subject, name))


def _adjust(run: Run, subject: Character, name: str, amount: int) -> None:
    ctx, trait = run.ctx, trait_named(run.ctx.table, name)
    if own := (run.data.language.losses if amount < 0 else run.data.language.gains).get(name):
        if amount:
            own(ctx, subject, abs(amount))
        return
    if trait.role == "pool":
        is_full = amount > 0 and left(ctx.table, subject, name) >= rating(ctx.table, subject, name)
        if amount and has_trait(ctx.table, subject, trait) and (run.is_chosen or not is_full):
            change(ctx, subject, name, amount)
        return
    take_merits_out_of_totals(ctx.table, subject)
    read, before = dots if trait.role == "rated" else rating, deepcopy(subject)
    old = read(ctx.table, subject, name)
    new = max(min(trait.least, old), min(old + amount, max(trait.most, old)))
    if new == old:
        return
    if trait.role == "rated":
        subject.traits[name] = new
    else:
        subject.offsets[name] = subject.offsets.get(name, 0) + new - old
    said = f"{name} {numeral(old)} → {numeral(new)}"
    say_about(ctx, subject, f"{subject.name}: {said}")
    report = Report([said], [], {name})
    # The limits on what may be typed onto a sheet are no bar to a rule.
    with ctx.unlimited():
        ctx.table.rules.emit(SheetWritten(ctx, subject, report, False, before))
    for followed in report.changes[1:]:
        say_about(ctx, subject, followed)


def _become(run: Run, subject: Character, wanted: Step, _: int) -> None:
    ctx, word = run.ctx, wanted.words
    effect = Effect(f"condition:{word}", word, run.data.rule.id, conditions=[word], edge="end")
    effect.source, effect.data = run.character.id, _kept_for(run, word)
    if own := condition_rules(ctx.table.rules).get(word):
        effect.name, effect.quiet = own.definition.label or word, own.definition.quiet
    if not _is_timed(run, subject, wanted, effect):
        return
    with ctx.aside() as consequences:
        holds = inflict(ctx, subject, effect, run.character, run.data.definition.counts_as)
    state = bold(as_state(ctx.table, effect.name))
    lasts = f"{_how_long(ctx.table, wanted, effect)}."
    if not holds:
        # What is held back for an ST's Apply says so itself.
        if not consequences.buttons:
            say_about(ctx, subject, [f"{subject.name} is not ", state, "."], seen_by=effect.seen_by)
    elif word.startswith("no-"):
        said: Text = [f"{subject.name} has ", bold(word.replace("-", " ")), lasts]
        say_about(ctx, subject, said, seen_by=effect.seen_by)
    elif not effect.quiet:
        _say_together(run, subject, effect, [state, lasts])
    ctx.result.absorb(consequences)


def _say_together(run: Run, subject: Character, effect: Effect, state: Text) -> None:
    """`Mara and Oda are shaken.` takes the place of the last line, if that said it of Mara."""
    lines, key = run.ctx.result.lines, (effect.name, effect.period, effect.left)
    say_about(run.ctx, subject, [f"{subject.name} is ", state], seen_by=effect.seen_by)
    if lines[-1].full is not None:
        return
    earlier, names = run.announced.get(key, (None, []))
    names = [*names, subject.name] if lines[-2:-1] == [earlier] else [subject.name]
    if len(names) > 1:
        lines[-2:] = [Line(spans([f"{listing(names)} are ", state]))]
    run.announced[key] = lines[-1], names


def _get(run: Run, subject: Character, wanted: Step, amount: int) -> None:
    data, table = run.data, run.ctx.table
    modifier = read_modifier(table, subject, amount, wanted.words, data.title)
    key = f"{data.effect_key}:{wanted.words}"
    effect = Effect(key, data.title, data.rule.id, [modifier], period=Period.SCENE, edge="end")
    if amount and _is_timed(run, subject, wanted, effect):
        add_effect(table, subject, effect)
        said = f"{subject.name} gets {modifier}{_how_long(table, wanted, effect)}."
        say_about(run.ctx, subject, said, seen_by=effect.seen_by)


def _check_modifier(table: Table, words: str) -> None:
    if trait_named(table, name := read_modifier(table, None, 0, words, "").stat).role == "pool":
        raise Refusal(f"{name} is a pool. Write gain or lose, as in gain 1 {name}.")


def _is_timed(run: Run, subject: Character, wanted: Step, effect: Effect) -> bool:
    """Give an effect the step's duration. False if that comes to no time at all."""
    effect.seen_by = "sts" if run.data.definition.hidden else "table"
    if wanted.until == NEXT_TURN:
        effect.lasting(1, Period.TURN).edge = "start"
    effect.once = wanted.until == NEXT_ROLL
    if wanted.lasts:
        if (amount := value(wanted.lasts.amount, run.scope)) < 1:
            return False
        effect.lasting(amount, wanted.lasts.period)
    scene = scene_of(run.ctx.table, subject)
    at_start = run.event is not None and run.event.name == "turn start"
    is_in_turn = scene and scene.turn == subject.id and not at_start
    if wanted.lasts and effect.period is Period.TURN and is_in_turn:
        effect.data[GRACE] = 1
    run.adopt(effect)
    return True


def _how_long(table: Table, wanted: Step, effect: Effect) -> str:
    if wanted.until == NEXT_TURN:
        return " until their next turn"
    return f" for {wanted.until or effect.duration(table)}" if effect.period else ""


def _kept_for(run: Run, condition: str) -> dict[str, int]:
    """All that the condition's rules read of `source`, as it is now."""
    table, kept = run.ctx.table, {}
    for data in table.rules.provided(DataRule).values():
        trees = data.formulas if condition in data.definition.condition else []
        for node in (node for tree in trees for node in walk(tree)):
            if isinstance(node, Name | Is) and node.whose == "source":
                key = fold(str(node)) if isinstance(node, Is) else f"source.{node.key}"
                kept[key] = value(replace(node, whose=""), run.scope.fresh())
    if kept and is_private(table, run.character):
        kept["private source"] = 1
    return kept


def _end(run: Run, subject: Character, wanted: Step, _: int) -> None:
    for effect in effects_giving(run.ctx.table, subject, wanted.words):
        end_effect(run.ctx, subject, effect)


@LANGUAGE.on(PeriodEnded)
def _heal_traits_overnight(ended: PeriodEnded) -> None:
    if ended.period is Period.NIGHT and not language_of(ended.ctx.table.game).rest_heals_traits:
        heal_traits(ended.ctx, ended.character, 1)


LANGUAGE.provides(
    Verb(
        "take",
        "target takes 2d6 fire",
        "Damage, through every defense and rule unless it says `exact`. Of a trait, damage to that "
        "trait, which heals.",
        _take,
        amount=True,
        words="damage",
    ),
    Verb("half", "half", "After a `save`: half of the failure's damage.", _half),
    Verb("heal", "heal 2 bashing", "Healing, of a type or a trait.", _heal, True, "healing"),
    Verb(
        "gain",
        "gain 1 Willpower",
        "Raises a pool, or a trait for good; in wod also `XP`.",
        _gain,
        True,
        "points",
        waits=True,
    ),
    Verb(
        "lose",
        "lose 1d6 SAN",
        "Lowers a pool, or a trait for good.",
        _lose,
        True,
        "points",
        waits=True,
    ),
    Verb(SET, "target.HP = 0", "Sets a pool or a trait.", _set, True, "points", waits=True),
    Verb(
        "become",
        "target becomes stunned for 1d4 turns",
        "A condition. With no duration it lasts until something ends it.",
        _become,
        words="condition",
        waits=True,
    ),
    Verb(
        "get",
        "target gets -2 attack for 2 turns",
        "A modifier, to what `/scene effect` takes. With no duration it lasts the scene; one "
        "to rolls can last `for 1 roll`.",
        _get,
        amount=True,
        words="any",
        waits=True,
        check=_check_modifier,
    ),
    Verb("end", "end shaken", "Ends a condition.", _end, words="condition", waits=True),
)
