"""Offers: a trigger that is its owner's choice, made with a button after the result is out."""

from typing import ClassVar

from msgspec import Struct

from rules.characters.lookup import whose_button
from rules.characters.privacy import say_about
from rules.engine.button_permissions import require_may_press
from rules.engine.buttons import handler, press
from rules.engine.character import Character
from rules.engine.choices import Choice, Option, decision, withdraw
from rules.engine.context import Context
from rules.engine.documents import Part
from rules.engine.messages import Audience, Button, Field, Message
from rules.engine.refusal import Refusal, within
from rules.engine.replay import Recording, recorded_run, replay
from rules.engine.table import Table
from rules.engine.text import bold, fold
from rules.language.data_rule import DataRule
from rules.language.evaluate import value
from rules.language.run.activate import activate
from rules.language.run.costs import can_pay
from rules.language.run.state import Run, StoredRun, Verb
from rules.language.syntax.formulas import formula
from rules.language.vocabulary import LANGUAGE
from rules.model.events import RuleEvent, event_topic
from rules.model.periods import Period, PeriodEnded

_MOST_BUTTONS = 5
_MOST_OPEN = 10


class OpenOffers(Part):
    """The keys of the choices that a character has been offered and can still take."""

    KIND: ClassVar[str] = "open-offers"

    keys: list[str] = []


class Offer(Struct, omit_defaults=True):
    """What an offer's button needs."""

    run: StoredRun
    least: int = 0
    most: int = 0
    moment: str = ""
    recording: Recording | None = None
    """Of the procedure to play again, if the rule changes what had been in hand."""
    siblings: list[str] = []
    """The offers that rest on the same recording, and go with it."""


def changes_event(table: Table, data: DataRule) -> bool:
    verbs = table.rules.provided(Verb)
    return any(verbs[fold(each.verb)].in_hand for each in data.steps)


def choice_range(run: Run) -> tuple[int, int]:
    """The least and the most that `choose` allows."""
    least, _, most = (run.data.definition.choose or "0 to 0").partition(" to ")
    return value(formula(least), run.scope.fresh()), value(formula(most), run.scope.fresh())


def offer(run: Run) -> None:
    """Put out the rule's button; or in a replay, do what it was pressed for."""
    ctx, data = run.ctx, run.data
    recorded = recorded_run(ctx) if changes_event(ctx.table, data) else None
    if ctx.is_rehearsal or not data.holds(run.scope.fresh()):
        return
    moment = recorded.moment(f"{data.rule.id}/{run.character.id}") if recorded else ""
    if recorded and moment in recorded.answers:
        run.scope.facts["chosen"], run.is_chosen = recorded.answers[moment], True
        with recorded.answering(moment), ctx.aside() as lines:
            activate(run)
        used = Message().say(bold(f"{run.character.name} uses {data.title}")).absorb(lines)
        ctx.result.absorb(used.kept_to_sts() if data.definition.hidden else used)
        return
    least, most = choice_range(run)
    run.scope.facts["chosen"] = least
    if least > most or not _may_see(ctx, run.character) or not can_pay(run):
        return
    wanted, key = Offer(run.stored(), least, most, moment), ctx.new_id()
    if recorded:
        recorded.keys.append(key)
        roll = run.event and run.event.roll

        def finish(recording: Recording) -> None:
            if run.event and (now := run.event.roll) and now is not roll:
                # Another offer has since changed the roll, which may no longer call for this one.
                run.scope.facts |= now.facts
                if not data.holds(run.scope.fresh()):
                    return
            wanted.recording, wanted.siblings = _without_offers(recording), recorded.keys
            _post(run, wanted, key)

        recorded.waiting.append(finish)
    elif not changes_event(ctx.table, data):
        _post(run, wanted, key)
    elif not (data.rule.is_data or data.definition.hidden):
        said = (
            f"{data.title} is not offered: this is no roll, blow or use that can be played again."
        )
        say_about(ctx, run.character, said, style="note")


def _may_see(ctx: Context, character: Character) -> bool:
    if character.is_npc or ctx.audience is Audience.TABLE:
        return True
    return ctx.audience is not Audience.BLIND and character.owner == ctx.caller.user


def _without_offers(recording: Recording) -> Recording:
    """Offers come and go by themselves, and a replay has no need to take that back."""
    recording.changes = [
        change
        for change in recording.changes
        if change.kind != OpenOffers.KIND and not (change.kind == Choice.KIND and not change.after)
    ]
    return recording


def _post(run: Run, wanted: Offer, key: str) -> None:
    ctx, character, label = run.ctx, run.character, run.data.definition.offer
    label += whose_button(ctx, character)
    amounts = range(wanted.least, wanted.most + 1)
    is_typed = len(amounts) > _MOST_BUTTONS
    options = [
        Option(f"{label}: {amount}" if len(amounts) > 1 else label, str(amount), "primary")
        for amount in (amounts[:1] if is_typed else amounts)
    ]
    takers = [] if run.data.definition.hidden else [character.owner]
    buttons = _taken.offer(ctx, wanted, options, by=takers, key=key)
    opened = ctx.table.one(OpenOffers, character.id).keys
    opened.append(key)
    _make_room(ctx.table, opened)
    _deliver(run, [_ask_amount.button(label, key, style="primary")] if is_typed else buttons)


def _make_room(table: Table, keys: list[str]) -> None:
    """The newest offer pushes out only those that the same member's commands led to."""
    raisers = {key: choice.raised_by for key in keys if (choice := table.get(Choice, key))}
    alike = [key for key, raiser in raisers.items() if raiser == raisers[keys[-1]]]
    for key in alike[:-_MOST_OPEN]:
        withdraw(table, key)
    keys[:] = [key for key in raisers if table.get(Choice, key)]


def _deliver(run: Run, buttons: list[Button]) -> None:
    """What an NPC or a hidden rule could do is not for players, even in a result once revealed."""
    ctx, character = run.ctx, run.character
    if not (character.is_npc or run.data.definition.hidden):
        ctx.result.offer(buttons)
        if not ctx.result:
            ctx.result.note(f"{character.name} may use {run.data.title}.")
        return
    message = Message().say(f"{character.name} may use {run.data.title}.").offer(buttons)
    if ctx.caller.is_st:
        ctx.reply.absorb(message)
    else:
        ctx.gather_for_sts(message)


@decision("rule.offer", Offer, opener="rule.amount")
def _taken(ctx: Context, wanted: Offer, answer: str) -> None:
    amount = int(answer)
    if wanted.recording is not None:
        for key in wanted.siblings:
            withdraw(ctx.table, key)
        replay(ctx, wanted.recording, wanted.moment, amount)
        ctx.result.note("This takes the place of the first result.")
        return
    run = wanted.run.resumed(ctx)
    if run.data.definition.hidden:
        ctx.hide_from_players()
    run.scope.facts["chosen"], run.is_chosen = amount, True
    activate(run)
    ctx.result.title(f"{run.character.name} uses {run.data.title}", tone="good")


def _open_offer(ctx: Context, key: str) -> tuple[Choice, Offer]:
    choice, wanted = ctx.table.get(Choice, key), _taken.pending(ctx.table, key)
    if choice is None or wanted is None:
        raise Refusal("That offer has been taken, or its moment has passed. Nothing changed.")
    require_may_press(ctx.caller, choice.by)
    return choice, wanted


@handler("rule.amount")
def _ask_amount(ctx: Context, key: str) -> None:
    wanted = _open_offer(ctx, key)[1]
    ctx.form = _typed.form("How many?", [Field(f"From {wanted.least} to {wanted.most}")], key)


@handler("rule.typed-amount")
def _typed(ctx: Context, key: str, typed: str) -> None:
    choice, wanted = _open_offer(ctx, key)
    if not (typed.strip().isascii() and typed.strip().isdigit() and len(typed) < 8):
        raise Refusal(f"Type a number from {wanted.least} to {wanted.most}.")
    amount = within("The number", int(typed), wanted.least, wanted.most)
    choice.options = [Option("", str(amount))]
    press(ctx, choice.buttons(key)[0].route)


def withdraw_offers(table: Table, character: Character, token: str) -> None:
    """Those that the action with this token made to a character, or to others about them."""
    for key in table.keys(Choice):
        wanted = _taken.pending(table, key) if key.startswith(token) else None
        if wanted and character.id in (wanted.run.character, wanted.run.other):
            withdraw(table, key)


def _lapse(table: Table, character: Character) -> None:
    if opened := table.get(OpenOffers, character.id):
        for key in opened.keys:
            withdraw(table, key)
        opened.keys = []


@LANGUAGE.bind(event_topic("rolls"), -100)
def _lapse_at_next_roll(event: RuleEvent) -> None:
    ctx, character = event.ctx, event.character
    # A roll behind a player's back leaves their offers alone: they would notice.
    if _may_see(ctx, character):
        _lapse(ctx.table, character)


@LANGUAGE.on(PeriodEnded, order=-100)
def _lapse_with_scene(ended: PeriodEnded) -> None:
    if ended.period is Period.SCENE:
        _lapse(ended.ctx.table, ended.character)
