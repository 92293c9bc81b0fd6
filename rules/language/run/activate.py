"""Runs a rule that is used or has fired: its payment, its test, its steps, its modifiers."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from msgspec import structs

from rules.characters.privacy import opposing_terms, say_about
from rules.characters.probing import note_reached
from rules.combat.damage_events import hit_without_damage, missed
from rules.dice.resisting import Resistance
from rules.engine.character import Character
from rules.engine.game import GAMES
from rules.engine.ledger import Ledger, Term
from rules.engine.messages import Message
from rules.engine.tags import Tags
from rules.engine.text import fold
from rules.language.describe import describe_effects
from rules.language.evaluate import value
from rules.language.run.chains import in_chain
from rules.language.run.costs import pay
from rules.language.run.extended import add_up
from rules.language.run.perform import amount_of, ask_for_consent, perform
from rules.language.run.rolling import roll_test
from rules.language.run.state import Run
from rules.language.syntax import durations
from rules.language.syntax.definition import AMOUNTS, Amount, Definition
from rules.language.syntax.formulas import formula
from rules.language.syntax.steps import step
from rules.language.syntax.tree import Is, Name, has_dice, reads_target, walk
from rules.model.effects import ROLLS, Effect, Modifier, add_effect, find_effect
from rules.model.events import RollInHand, RuleEvent, Verdict, happening, outcome_words
from rules.model.periods import Period
from rules.model.scene import scene_of
from rules.time.clock import GRACE


def activate(
    run: Run,
    targets: Sequence[Character] = (),
    modifier: int = 0,
    *,
    willpower: bool = False,
    over_turns: bool = False,
) -> list[Verdict]:
    """Returns how the test went, for each target. Without targets it runs once, as it is.

    Given `over_turns`, it may stop short with its cost part paid.
    """
    wanted, is_begun = run.data.definition, run.character.id in run.totals
    note_reached(run.ctx, [run.character])
    with in_chain(run):
        with run.ctx.aside() as price:
            is_paid = is_begun or pay(run, over_turns=over_turns)
        if not is_paid:
            run.ctx.result.absorb(price)
            return []
        uses = [] if is_begun else _begin(run, targets[0] if targets else run.scope.other, price)
        runs = [_toward(run, target, number) for number, target in enumerate(targets, 1)] or [run]
        reached = [each for each in runs if not targets or _reaches(each)]
        for each in () if is_begun else reached:
            perform(each, [text for text in wanted.do if each is reached[0] or _is_each(text)])
        # A DC that is the target's, as an AC is, takes a roll for each.
        is_apart = reads_target(formula(wanted.dc or 0)) and len(reached) > 1
        has_roll = wanted.roll and reached and not is_apart
        own = _own_roll(run, reached, modifier, willpower) if has_roll else None
        if own and wanted.extended and (own := add_up(reached[0], own)) is None:
            for each in reached:
                _their_roll(each)
            reached = []
        verdicts = []
        for each in reached if wanted.has_test else ():
            if is_apart and wanted.roll:
                own = _own_roll(run, [each], modifier, willpower and each is reached[0])
            verdicts.append(_settle(each, own, is_apart or each is reached[0]))
        is_failed = wanted.roll and not any(v in ("success", "exceptional") for v in verdicts)
        if wanted.lasts and reached and not is_failed:
            _take_effect(reached[0])
        for use in uses:
            run.ctx.table.rules.emit(replace(use, is_over=True))
        ask_for_consent(run)
    run.ctx.result.absorb(price)
    return verdicts


def _begin(run: Run, first: Character | None, price: Message) -> list[RuleEvent]:
    """Fire the events of a use, and return them. A game's own charge goes with the `price`."""
    ctx, tags = run.ctx, run.data.definition.counts_as
    own = RuleEvent(ctx, run.character, f"uses {run.data.title}", first, Tags(tags))
    ctx.table.rules.emit(own)
    if not run.is_chosen:
        return [own]
    any_rule = RuleEvent(ctx, run.character, "uses a rule", first, Tags(tags), {**run.scope.facts})
    with ctx.aside() as more:
        ctx.table.rules.emit(any_rule)
    price.absorb(more)
    return [own, any_rule]


def _toward(run: Run, target: Character, number: int) -> Run:
    scope = run.scope.fresh()
    scope.other, scope.facts = target, dict(scope.facts)
    if "targets named" in scope.facts:
        scope.facts["order named"] = number
    return replace(run, scope=scope)


def _reaches(run: Run) -> bool:
    """Asked after the cost is paid, or a refusal would be a free look at the target's sheet."""
    scope, data = run.scope.fresh(), run.data
    if (
        data.fits_target(scope)
        and (data.if_narrows_modifiers or _holds_for_target(run))
        and _lets_in(run)
    ):
        return True
    assert scope.other is not None
    run.ctx.result.say(f"Nothing happens to {scope.other.name}.")
    return False


def _lets_in(run: Run) -> bool:
    target, tags = run.scope.other, Tags(run.data.definition.counts_as)
    if target is None or target is run.character:
        return True
    with happening(RuleEvent(run.ctx, target, "is targeted", run.character, tags)) as event:
        return not event.is_canceled


def _holds_for_target(run: Run) -> bool:
    test = run.data.definition.if_
    return not (test and reads_target(formula(test))) or run.data.holds(run.scope.fresh())


def _is_each(text: str) -> bool:
    """Whether a step is done for each target, and not once for them all."""
    wanted = step(text)
    reads = wanted.subject == "target" or wanted.verb in ("half", "attack")
    return reads or any(map(reads_target, wanted.formulas()))


def _own_roll(run: Run, reached: list[Run], modifier: int, willpower: bool) -> RollInHand | None:
    wanted, first = run.data.definition, reached[0]
    modifiers = Ledger([Term(modifier, "modifier")] if modifier else [])
    resisting = [(each, each.scope.other) for each in reached if each.scope.other and wanted.resist]
    if not resisting:
        return roll_test(first, run.character, wanted.roll, modifiers, willpower=willpower)
    terms = [(_resistance(each), other) for each, other in resisting]
    hardest, defender = min(terms, key=lambda pair: pair[0].amount)
    with run.ctx.aside() as costs:
        resistance = Resistance(run.ctx, defender, run.character, rolls=False)
    against = [hardest, *resistance.bonus.negated()]
    modifiers.extend(opposing_terms(run.ctx.table, [other for _, other in terms], against))
    roll = roll_test(first, run.character, wanted.roll, modifiers, willpower=willpower)
    run.ctx.result.absorb(costs)
    if roll and roll.verdict in ("failure", "botch"):
        resistance.held()
    return roll


def _their_roll(run: Run) -> tuple[RollInHand | None, Resistance | None]:
    """A target's side of a contest. In an extended one, with their earlier rolls."""
    wanted, target = run.data.definition, run.scope.other
    if not (wanted.contest and target):
        return None, None
    with run.ctx.aside() as costs:
        resistance = Resistance(run.ctx, target, run.character, rolls=True)
    roll = roll_test(run, target, wanted.contest, resistance.bonus)
    run.ctx.result.absorb(costs)
    if roll and wanted.extended:
        run.totals[target.id] = run.totals.get(target.id, 0) + roll.numbers["total"]
        roll = roll.with_total(run.totals[target.id], "earlier rolls")
    return roll, resistance


def _resistance(run: Run) -> Term:
    """`resist` is read off the target's sheet."""
    scope, resist = run.scope.fresh(), run.data.definition.resist
    scope.character, scope.other = scope.other, scope.character
    assert scope.character is not None
    amount = replace(run, scope=scope).value(formula(resist))
    return Term(-amount, f"{scope.character.name}'s {resist}" if isinstance(resist, str) else "")


def _settle(run: Run, own: RollInHand | None, is_first: bool) -> Verdict:
    """Finish the test against one target, and do the steps of its outcome."""
    wanted, target = run.data.definition, run.scope.other
    roll = own
    if wanted.save and target:
        for each in map(step, wanted.on_failure):
            if each.verb == "take" and each.guard is None and "half" in wanted.steps:
                amount_of(run, each)
        roll = roll_test(run, target, wanted.save)
    verdict: Verdict = (roll and roll.verdict) or ("success" if roll else "failure")
    facts = roll.facts if roll else {}
    theirs, resistance = _their_roll(run) if roll else (None, None)
    if roll and theirs:
        facts["margin"] = roll.numbers["total"] - theirs.numbers["total"]
        if roll.rank <= theirs.rank and verdict != "botch":
            verdict = "failure"
    facts["first total"] = run.scope.facts.get("total", 0)
    if resistance and verdict in ("failure", "botch"):
        resistance.held()
    run.scope.facts = {**run.scope.facts, **facts, "outcome": outcome_words(verdict)}
    steps = branch(wanted, verdict)
    # A rule with steps of its own for a critical hit has said what that deals.
    run.damage_rolls = roll.damage_rolls if roll and steps is wanted.on_success else 1
    with _as_attack(run, own, verdict):
        perform(run, [t for t in steps if is_first or not own or wanted.contest or _is_each(t)])
    return verdict


@contextmanager
def _as_attack(run: Run, roll: RollInHand | None, verdict: Verdict) -> Iterator[None]:
    """Fire the events of a rule's attack roll. A hit's come with the block's first damage."""
    target = run.scope.other
    if not (roll and roll.attack and target):
        yield
        return
    run.attacks.append(roll)
    if verdict in ("failure", "botch"):
        missed(run.ctx, run.character, target, *roll.attack)
    else:
        run.hits[target.id] = roll
    yield
    if run.hits.pop(target.id, None):
        hit_without_damage(run.ctx, run.character, target, *roll.attack)


def branch(wanted: Definition, verdict: Verdict) -> tuple[str, ...]:
    if verdict in ("success", "exceptional"):
        return (verdict == "exceptional" and wanted.on_exceptional) or wanted.on_success
    return (verdict == "botch" and wanted.on_botch) or wanted.on_failure


def _take_effect(run: Run) -> None:
    """The effect only marks the time: the rule's own hooks look for it."""
    ctx, character, data, wanted = run.ctx, run.character, run.data, run.data.definition
    effect, lasts = Effect(data.effect_key, data.title, data.rule.id), wanted.lasts
    effect.data = {name: fact for name, fact in run.scope.facts.items() if isinstance(fact, int)}
    effect.seen_by = "sts" if wanted.hidden else "sheet"
    if length := durations.duration(lasts):
        amount = max(1, min(run.value(length.amount), 999))
        lasts = effect.lasting(amount, length.period).duration(ctx.table)
        if effect.period is Period.TURN and wanted.modified == {"initiative"}:
            _count_turns_placed(run, effect)
    else:
        effect.once, effect.modifiers, effect.period = True, [_next_roll(wanted)], Period.SCENE
    if run.is_chosen and not data.steps and find_effect(ctx.table, character, effect.key) == effect:
        ctx.limit(f"{character.name} is under {data.title} already, and it does not stack.")
    add_effect(ctx.table, character, effect)
    does = describe_effects(_in_numbers(run), GAMES[ctx.table.game].word_for("Defense"))
    text = f"{does or data.title}, for {lasts}."
    say_about(ctx, character, text, seen_by=effect.seen_by)


def _count_turns_placed(run: Run, effect: Effect) -> None:
    """Initiative has done its work when a turn starts, so it lasts by the turns still to start."""
    effect.edge = "end"
    if scene := scene_of(run.ctx.table, run.character):
        is_opening = run.data.definition.action and scene.turn == run.character.id
        if is_opening or scene.combatant(run.character.id).ticked == "start":
            effect.data[GRACE] = 1


def _in_numbers(run: Run) -> Definition:
    """The rule as players are told of it, with its formulas worked out where they can be.

    The others stay in a table's own rule, and are left out of a book's.
    """
    wanted, is_own = run.data.definition, not run.data.is_from_book

    def number(amount: Amount) -> Amount:
        tree = formula(amount)
        names = (node.name for node in walk(tree) if isinstance(node, Name))
        is_of_a_hit = any(name in ("weapon", "amount") for name in names)
        varies = reads_target(tree) or has_dice(tree) or any(isinstance(n, Is) for n in walk(tree))
        if varies or is_of_a_hit:
            return amount if is_own else 0
        total = value(tree, scope := run.scope.fresh())
        return amount if is_own and scope.veil else total

    amounts = {name: number(getattr(wanted, name)) for name in AMOUNTS}
    added = {name: total for name, amount in wanted.add.items() if (total := number(amount))}
    shown = structs.replace(wanted, **amounts, add=added)
    shown = shown if is_own else structs.replace(shown, set_={}, unless=())
    return shown if shown.has_modifiers else Definition(wanted.name)


def _next_roll(wanted: Definition) -> Modifier:
    """Worth nothing itself, it says which roll uses the effect up."""
    attack = "attack" if wanted.weapon or wanted.target else ""
    tags = [
        "|".join(map(fold, wanted.traits)),
        *map(fold, wanted.tags),
        wanted.circumstance,
        attack,
    ]
    return Modifier(ROLLS, 0, tuple(filter(None, tags)), tuple(map(fold, wanted.unless)))
