"""The log of what characters do between games, against each month's due date."""

from datetime import date
from typing import ClassVar

from msgspec import Struct

from rules.characters.lookup import acting, listings
from rules.engine.buttons import handler, paged
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.documents import Document
from rules.engine.messages import Message
from rules.engine.names import new_name, pick, suggest
from rules.engine.refusal import Refusal, within
from rules.engine.rule import Rule
from rules.engine.table import Table
from rules.engine.text import Text, bold, code, count, italic, joined, shorten, tidy
from rules.time.periods import ClockMoved, Period
from rules.wod.chronicle.awards import ACTIONS, ATTENDANCE_XP, award_all
from rules.wod.chronicle.claims import current
from rules.wod.chronicle.packs import require_pack
from rules.wod.werewolves.calendar import read_date, spoken, today, zone_of

DOWNTIME = Rule(
    "downtime",
    "Downtime",
    "Between games, players log their characters' actions with /downtime submit, where only they "
    "and the STs read them. An action can be spent at one of the pack's loci, or on preparing for "
    "a scene. An ST sets the month's due date.",
    ruleset="wod",
    book=True,
    rulings=(
        "The due date runs to midnight in the table's time zone. Without one, nothing is late.",
        "A late action is logged and still counts at a locus or for a scene. An ST can remove it.",
    ),
)

ACTION_LIMIT = 1000
MOST_ACTIONS = 20
"""Of one character in a month."""
_PAGE = 12
_EXCERPT = 200


class Action(Struct, omit_defaults=True):
    character: str
    day: date
    text: str
    pack: str = ""
    locus: str = ""
    scene: str = ""
    """The scene that it prepares for."""
    served: int = 0
    """The month of the first game or scene that it counted towards."""

    def __str__(self) -> str:
        at = f"at {self.locus}" if self.locus else ""
        preparing = f"preparing for {self.scene}" if self.scene else ""
        return " · ".join(filter(None, [self.text, at, preparing]))


class Month(Document):
    """Keyed by its number on the clock."""

    KIND: ClassVar[str] = "downtime"

    due: date | None = None
    awarded: date | None = None
    actions: list[Action] = []

    def is_late(self, action: Action) -> bool:
        return self.due is not None and action.day > self.due


def month(table: Table, ago: int = 0) -> Month:
    return table.one(Month, str(current(table, Period.MONTH) - ago))


def standing_actions(table: Table) -> list[Action]:
    """This month's, and last month's that have been waiting for this month's play."""
    now = current(table, Period.MONTH)
    actions = [*month(table, 1).actions, *month(table).actions]
    return [action for action in actions if action.served in (0, now)]


def set_due(ctx: Context, typed: str) -> None:
    DOWNTIME.require(ctx.table)
    ctx.require_st("set the due date")
    month(ctx.table).due = due = read_date(typed)
    ctx.result.title(f"Downtime actions are due by {spoken(due)}")
    ctx.result.say("Send yours with ", code("/downtime submit"), ".")
    passed = "That day has already passed." if due < today(ctx.table) else ""
    ctx.result.note(joined([f"Until midnight, {zone_of(ctx.table)}.", passed], " "))


def submit(ctx: Context, text: str, locus: str | None, scene: str | None, who: str | None) -> None:
    DOWNTIME.require(ctx.table)
    character, log = acting(ctx, who), month(ctx.table)
    action = Action(character.id, today(ctx.table), tidy(text))
    within("The action's length", len(action.text), 0, ACTION_LIMIT)
    if locus and scene:
        raise Refusal("One action is spent at a locus or on a scene. Submit one for each.")
    if locus:
        pack = require_pack(ctx, character)
        hint: Text = (
            "" if pack.loci else ["An ST gives the pack one with ", code("/pack locus"), "."]
        )
        action.pack, action.locus = pack.id, pick(locus, {n: n for n in pack.loci}, "locus", hint)
    elif scene:
        action.scene = new_name(scene, "scene's name")
    elif not action.text:
        raise Refusal("Say what the action is, or name a locus or a scene to spend it on.")
    if sum(other.character == character.id for other in log.actions) >= MOST_ACTIONS:
        raise Refusal(f"{character.name} has {MOST_ACTIONS} actions this month, which is the most.")
    log.actions.append(action)
    ctx.hide()
    late = log.is_late(action)
    timing = "late" if late else "on time"
    ctx.result.title(f"{character.name}'s action is in, {timing}", tone="bad" if late else "good")
    ctx.result.say(italic(action)).note(f"Due by {spoken(log.due)}" if log.due else "")


def _own_actions(ctx: Context, character: Character) -> dict[str, Action]:
    actions = [action for action in month(ctx.table).actions if action.character == character.id]
    return {f"{at}. {shorten(str(action), 90)}": action for at, action in enumerate(actions, 1)}


def remove(ctx: Context, typed: str, who: str | None) -> None:
    DOWNTIME.require(ctx.table)
    character, log = acting(ctx, who), month(ctx.table)
    action = pick(typed, _own_actions(ctx, character), "action this month")
    if log.due is not None and today(ctx.table) > log.due and not log.is_late(action):
        ctx.require_st("remove an action after the due date")
    log.actions.remove(action)
    ctx.hide()
    ctx.result.title(f"{character.name}'s action is removed").say(italic(action))


def list_actions(ctx: Context, who: str | None, page: int = 0) -> None:
    """A player's own; for an ST, everybody's, and who has sent none."""
    DOWNTIME.require(ctx.table)
    log, only = month(ctx.table), acting(ctx, who) if who else None
    readable = {
        entry.id: entry
        for entry in listings(ctx.table)
        if (entry.id == only.id if only else ctx.caller.is_st or entry.owner == ctx.caller.user)
    }
    actions = [action for action in log.actions if action.character in readable]
    actions.sort(key=lambda action: readable[action.character].name)
    message = Message().title(
        f"Month {current(ctx.table, Period.MONTH)}: {count(len(actions), 'action')}"
    )
    message.note(f"Due by {spoken(log.due)}" if log.due else "No due date is set.")
    sent = {readable[action.character].owner for action in actions}
    silent = [e.name for e in readable.values() if e.owner and e.owner not in sent and not e.away]
    if ctx.caller.is_st and silent and not page:
        message.say(bold("Nothing yet from"), " ", ", ".join(sorted(silent)))
    rows = [
        Message().say(
            bold(readable[action.character].name),
            f" {str(action) if only else shorten(str(action), _EXCERPT)}",
            f" · {spoken(action.day)}{', late' * log.is_late(action)}",
        )
        for action in actions
    ]
    ctx.show_page(paged(message, rows, page, MOST_ACTIONS if only else _PAGE, _turn_page))


@handler("downtime")
def _turn_page(ctx: Context, page: str) -> None:
    list_actions(ctx, None, int(page))


def _in_on_time(table: Table, log: Month) -> list[Character]:
    ids = dict.fromkeys(action.character for action in log.actions if not log.is_late(action))
    found = (table.get(Character, key) for key in ids)
    return [character for character in found if character and not character.is_npc]


def _award_month(ctx: Context, ago: int) -> int:
    table, number = ctx.table, current(ctx.table, Period.MONTH) - ago
    punctual = _in_on_time(table, month(table, ago))
    owed = [each for each in punctual if not ACTIONS.earned_on(table, each, number)]
    return award_all(ctx, ((character, [ACTIONS]) for character in owed), number)


def award(ctx: Context) -> None:
    ATTENDANCE_XP.require(ctx.table)
    ctx.require_st("award experience")
    log = month(ctx.table)
    if given := _award_month(ctx, 0):
        log.awarded = log.awarded or today(ctx.table)
        ctx.result.title(f"XP for monthly actions goes to {count(given, 'player')}", tone="good")
    elif log.awarded:
        raise Refusal(
            f"XP for this month's actions was already awarded, on {spoken(log.awarded)}. ",
            code("/st clock next:month"),
            " starts the next month.",
        )
    else:
        raise Refusal("Nobody is owed XP for actions sent in on time this month.")


@ATTENDANCE_XP.on(ClockMoved)
def _settle_the_month(moved: ClockMoved) -> None:
    if moved.period is Period.MONTH:
        with moved.ctx.aside() as awarded:
            given = _award_month(moved.ctx, 1)
        if given:
            moved.ctx.result.say("Still owed for last month's actions:").absorb(awarded)


def suggest_actions(ctx: Context, typed: str, who: str | None) -> list[str]:
    return suggest(typed, _own_actions(ctx, acting(ctx, who)))


def suggest_scenes(ctx: Context, typed: str) -> list[str]:
    """What the caller has prepared for; for an ST, what anybody has."""
    own = {entry.id for entry in listings(ctx.table) if entry.owner == ctx.caller.user}
    actions = [a for a in standing_actions(ctx.table) if ctx.caller.is_st or a.character in own]
    return suggest(typed, dict.fromkeys(action.scene for action in actions if action.scene))
