"""`/rules try`, and the worked example of a new rule: what it would do, on a copy of the table."""

from contextlib import suppress
from dataclasses import dataclass

from msgspec.structs import replace

from rules.characters.lookup import find, maybe_acting, search_entries
from rules.characters.pools import pool_text
from rules.characters.traits import rating, spellings
from rules.dice.roll import Request, roll_for
from rules.engine.buttons import handler
from rules.engine.chance import RecordedChance
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.menus import menu
from rules.engine.messages import Button, Item, Menu, Message
from rules.engine.refusal import Refusal, within
from rules.engine.rule import Rule
from rules.engine.table import Table
from rules.engine.tags import Tags
from rules.engine.text import Text, code, fold, listing, numeral
from rules.language.commands.routes import data_of, route_key, routed_rule
from rules.language.data_rule import DataRule
from rules.language.describe import describe_effects, describe_rolls, whose
from rules.language.evaluate import Figure, Scope
from rules.language.run.activate import activate
from rules.language.run.chains import in_chain
from rules.language.run.offers import choice_range
from rules.language.run.random_tables import roll_on
from rules.language.run.state import Run
from rules.language.syntax.definition import AMOUNTS
from rules.language.vocabulary import Trigger, split_side
from rules.model.effects import Effect, add_effect
from rules.model.events import RuleEvent
from rules.tables.switches import find_rule

_USUAL_AMOUNT = 4
_OTHER_AMOUNTS = range(1, 101)
_CANDIDATES = 30


@dataclass
class _Trial:
    """One rule and one character, on a copy of the table where the rule is on."""

    ctx: Context
    data: DataRule
    character: Character
    other: Character | None = None
    amount: int | None = None

    def scope(self) -> Scope:
        return Scope(self.ctx.table, self.character, other=self.other, rule=self.data.title)


def try_rule(
    ctx: Context,
    typed: str,
    who: str | None = None,
    target: str | None = None,
    roll: str | None = None,
    amount: int | None = None,
) -> None:
    ctx.require_st("try a rule")
    rule = find_rule(ctx, typed)
    rule.require_game(ctx.table)
    copy, data = _with_rule(ctx, rule), data_of(rule)
    # Real dice, of which the journal hears nothing.
    copy.chance = copy.table.chance = RecordedChance(ctx.chance.source)
    copy.is_rehearsal = False
    if not (data or roll):
        raise Refusal(f"{rule.name} is not written as data. Give a ", code("roll"), " to try.")
    character = maybe_acting(copy, who) or _someone(copy.table, data)
    if character is None:
        raise Refusal("There is nobody to try it on yet. Make one with ", code("/character create"))
    if data and (data.definition.is_used or not roll):
        other = find(copy, target) if target else None
        amount = amount and within("The amount", amount, 0, 999)
        _work_out(_Trial(copy, data, character, other, amount))
    if roll:
        with copy.aside() as rolled:
            roll_for(copy, character, Request(roll))
        copy.result.absorb(rolled.emphasized())
    ctx.reply.title(f"{rule.name}, tried on {character.name}").absorb(_shown(copy))
    ctx.reply.note("Nothing has changed.", " The rule is off." * (not rule.holds_at(ctx.table)))


def worked_example(ctx: Context, rule: Rule) -> Message:
    """Empty if the table has no character, or the rule does nothing that can be worked out."""
    copy, data = _with_rule(ctx, rule), data_of(rule)
    character = _someone(copy.table, data)
    if not (data and character) or rule.note:
        return Message()
    _work_out(_Trial(copy, data, character))
    example = Message().title(f"For example, {character.name}").absorb(_shown(copy))
    return example.note("Any dice are average ones, and no character has changed.")


def _with_rule(ctx: Context, rule: Rule, *, on: bool = True) -> Context:
    copy = ctx.rehearsal()
    copy.table.config.switches[rule.id] = on
    copy.table.recompile()
    return copy


def _shown(copy: Context) -> Message:
    """Its buttons would lead nowhere, so they are only named."""
    told = [line for sent in copy.direct_messages for line in sent.message.lines]
    shown = Message([*copy.result.lines, *copy.reply.lines, *told])
    labels = [button.label for button in copy.result.buttons]
    return shown.note(f"It would offer: {listing(labels)}." if labels else "")


def _someone(table: Table, data: DataRule | None) -> Character | None:
    """A character whom the rule is for, if there is one; a player's before an NPC."""
    entries = sorted(search_entries(table), key=lambda entry: entry.owner is None)
    everyone = [table.one(Character, entry.id) for entry in entries[:_CANDIDATES]]
    suited = (one for one in everyone if data and data.is_owned_by(table, one))
    return next(suited, next(iter(everyone), None))


def _work_out(trial: _Trial) -> None:
    ctx, data, wanted = trial.ctx, trial.data, trial.data.definition
    try:
        _suppose_conditions(trial)
        if not data.suits(trial.scope()):
            _not_for(trial)
        elif wanted.section == "pool":
            _try_pool(trial)
        elif wanted.section == "table":
            with in_chain(run := Run(ctx, data, trial.scope(), is_chosen=True)):
                roll_on(run)
        elif data.is_activated:
            _try_steps(trial)
        else:
            _try_modifiers(trial)
    except Refusal as refusal:
        ctx.result.say("It would stop here: ", refusal.text)


def _suppose_conditions(trial: _Trial) -> None:
    """Hardly anybody is under a condition while its rule is being written."""
    table, character, data = trial.ctx.table, trial.character, trial.data
    words = list(data.definition.condition)
    if words and data.is_owned_by(table, character) and not data.suits(trial.scope()):
        add_effect(table, character, Effect("supposed", words[0], conditions=words))
        trial.ctx.result.say(f"Suppose that {character.name} has the condition {listing(words)}.")


def _not_for(trial: _Trial) -> None:
    needs = whose(trial.data.definition)
    trial.ctx.result.say(f"It does nothing for {trial.character.name} now: it holds {needs}.")


def _try_pool(trial: _Trial) -> None:
    if trial.data.holds(trial.scope()):
        trial.ctx.result.say(pool_text(trial.ctx.table, trial.character, trial.data.title))
    else:
        _not_for(trial)


def _try_steps(trial: _Trial) -> None:
    ctx, data, wanted, scope = trial.ctx, trial.data, trial.data.definition, trial.scope()
    if scope.other is None and (data.takes_target or wanted.target):
        others = (one for one in search_entries(ctx.table) if one.id != trial.character.id)
        scope.other = next((ctx.table.one(Character, one.id) for one in others), trial.character)
        ctx.result.say(f"The other party is {scope.other.name}.")
    run = Run(ctx, data, scope, is_chosen=True, has_consent=True)
    if wanted.is_triggered:
        run.event = _supposed(trial, scope)
    elif not data.if_narrows_modifiers and not data.holds(scope.fresh()):
        _not_for(trial)
        return
    if wanted.choose:
        least, most = choice_range(run)
        scope.facts["chosen"] = max(least, min(trial.amount or least, most))
    said = len(_shown(ctx).lines)
    activate(run, [scope.other] if scope.other and wanted.is_used else [])
    if {step.verb for step in data.steps} & {"reroll", "total =", "outcome ="}:
        how: Text = [": give ", code("/rules try"), " a roll to see how."]
        ctx.result.say("It changes the roll", how if "rolls" in wanted.on else ".")
    elif data.steps and len(_shown(ctx).lines) == said:
        ctx.result.say(
            "Its steps come to nothing here. ", code("/rules try"), " takes a roll or an amount."
        )
    if wanted.set_ or wanted.add:
        _try_figures(trial)


def _supposed(trial: _Trial, scope: Scope) -> RuleEvent:
    """The rule's first event, as if it had just happened."""
    ctx, wanted = trial.ctx, trial.data.definition
    name, triggers = (*wanted.on, *wanted.after)[0], ctx.table.rules.provided(Trigger)
    gives = next(
        (one.gives for key, one in triggers.items() if fold(split_side(name)[1]).startswith(key)),
        (),
    )
    terms = [f"“{name}” happens"]
    if "amount" in gives:
        scope.facts["amount"] = _fitting_amount(trial) if trial.amount is None else trial.amount
        terms.append(f"the amount is {scope.facts['amount']}")
    terms += [f"“{wanted.if_}” holds"] * bool(wanted.if_)
    terms += [f"“{wanted.offer}” is pressed"] * bool(wanted.offer)
    ctx.result.say(f"Suppose that {listing(terms)}.")
    return RuleEvent(ctx, trial.character, name, scope.other, Tags(), dict(scope.facts))


def _fitting_amount(trial: _Trial) -> int:
    """One for which the rule's `if` holds, where that can be told."""
    for amount in (_USUAL_AMOUNT, *_OTHER_AMOUNTS):
        scope = trial.scope()
        scope.facts["amount"] = amount
        with suppress(Refusal):
            if trial.data.holds(scope):
                return amount
    return _USUAL_AMOUNT


def _try_modifiers(trial: _Trial) -> None:
    data, wanted, result = trial.data, trial.data.definition, trial.ctx.result
    if wanted.effects:
        given = (field for field in wanted.effects if field in AMOUNTS)
        worked = replace(wanted, set_={}, add={})
        # Where `if` waits for a roll, the amounts may need that roll too.
        if data.holds(trial.scope()):
            sums = {one: data.term(getattr(wanted, one), trial.scope()).amount for one in given}
            worked = replace(worked, per="", **sums)
        effects = describe_effects(worked) if worked.effects else "nothing from it now"
        condition = f", if {wanted.if_}" if wanted.if_ and worked.effects else ""
        result.say(f"{trial.character.name} has {effects}{condition}.")
    _try_figures(trial)
    if not result:
        result.say("This one is for the table to know: there is nothing to compute.")


def _try_figures(trial: _Trial) -> None:
    wanted, table = trial.data.definition, trial.ctx.table
    without, traits = _with_rule(trial.ctx, trial.data.rule, on=False).table, spellings(table.rules)
    own = [traits.get(field) or traits.get("ac") for field in ("defense",) if wanted.defense]
    own += [traits.get("initiative")] * bool(wanted.initiative)
    is_always = not (wanted.traits or wanted.tags or wanted.target)
    for name in (*wanted.set_, *wanted.add, *(one.name for one in own if one and is_always)):
        figure = table.rules.provided(Figure).get(fold(name))
        if figure and figure.gives:
            trial.ctx.result.say(f"{name} depends on the {listing(figure.gives)} in hand.")
            continue
        before, after = (
            figure.of(at, who) if figure else rating(at, who, name)
            for at in (without, table)
            for who in [at.one(Character, trial.character.id)]
        )
        change = f"stays {numeral(after)}" if before == after else f"{before} → {after}"
        if before == after and not is_always:
            change = f"is {numeral(after)}, and changes only {describe_rolls(wanted)}."
        trial.ctx.result.say(f"{name} {change}")


def try_button(rule: Rule) -> Button:
    return _ask_whom.button("Try it", route_key(rule.id))


def _only_sts(ctx: Context, *_: str) -> None:
    ctx.require_st("try a rule")


def _characters(ctx: Context, _: str) -> Menu:
    entries = sorted(search_entries(ctx.table), key=lambda entry: (entry.owner is None, entry.name))
    return Menu("Try it on", [Item(entry.name, entry.id) for entry in entries])


@menu("rules.try.on", _characters, allow=_only_sts)
def _try_on(ctx: Context, key: str, character: str) -> None:
    try_rule(ctx, routed_rule(ctx, key).rule.id, ctx.table.one(Character, character).name)


@handler("rules.try")
def _ask_whom(ctx: Context, key: str) -> None:
    _only_sts(ctx)
    data, characters = routed_rule(ctx, key), _try_on.menu(ctx, key)
    if len(characters.items) > 1:
        ctx.reply.say(f"Try {data.title} on whom? Nothing will change.").offer(characters)
    else:
        try_rule(ctx, data.rule.id)
