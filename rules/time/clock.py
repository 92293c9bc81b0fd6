"""Advances the game clock, and expires the effects and limits that end with it."""

from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import ClassVar

from rules.characters.privacy import say_about
from rules.engine.chance import Unrolled
from rules.engine.character import Character
from rules.engine.choices import Option
from rules.engine.confirmations import confirmation
from rules.engine.context import Context
from rules.engine.documents import Document
from rules.engine.game import GAMES
from rules.engine.hooks import CharacterEvent, Event, Question
from rules.engine.messages import Line
from rules.engine.refusal import Refusal, within
from rules.engine.table import Table
from rules.engine.text import capitalized, code, count, fold, listing, spans
from rules.model.effects import Effect, as_state, effects_on, remove_effect
from rules.model.events import fire, is_awaited
from rules.model.limits import count_use, is_counting, reset, used
from rules.model.periods import ClockMoved, Period, PeriodEnded
from rules.model.scene import scene_here
from rules.time import threads

MOST_LINES = 2000
"""Of one move's report. A large table's month after month would run to tens of thousands."""
MOST_STEPS = 31
MOST_HOURS = 48
"""How often `hour end` fires in one stretch of time."""
_INTO_HOUR = "minutes"
GRACE = "grace"
"""In an effect's `data`: the turn in which it began does not count."""


_UNNUMBERED = (Period.SCENE, Period.MINUTE, Period.HOUR)


class Clock(Document):
    KIND: ClassVar[str] = "clock"

    passed: dict[Period, int] = {}

    def current(self, period: Period) -> int:
        """Which night, session, month or story this is, counting from 1."""
        return self.passed.get(period, 0) + 1


@dataclass
class EffectEnded(CharacterEvent):
    """An effect has run out. It is already off the character."""

    effect: Effect


@dataclass
class Provisos(Question[Option]):
    """What an ST may say went on while the clock skips ahead. Each is a button."""

    table: Table
    period: Period
    steps: int


@dataclass
class Skipping(Event):
    """The clock is about to move by these steps, or has if `is_over`. See `ctx.proviso`."""

    ctx: Context
    period: Period
    steps: int
    is_over: bool = False


def end_period(ctx: Context, characters: Iterable[Character], period: Period) -> None:
    """End a period, and all shorter ones, for these characters."""
    for character in characters:
        with _previewed_up_to_dice(ctx, character):
            pass_minutes(ctx, character, period.minutes)
        for ended in period.with_shorter():
            if ended not in (Period.TURN, Period.HOUR):
                with _previewed_up_to_dice(ctx, character):
                    fire(ctx, f"{ended} end", character)
            for effect in effects_on(ctx.table, character):
                if effect.period is ended and ended is not Period.MINUTE:
                    _count_down_effects(ctx, character, effect, period.holds(ended) or effect.left)
            if ended is Period.TURN:
                _end_follow_on_effects(ctx, character)
            reset(ctx.table, character, ended)
            with _previewed_up_to_dice(ctx, character):
                ctx.table.rules.emit(PeriodEnded(ctx, character, ended))


@contextmanager
def _previewed_up_to_dice(ctx: Context, character: Character) -> Iterator[None]:
    """A preview gives up the block at its first die, and goes on with what else lapses."""
    try:
        yield
    except Unrolled:
        said = Line(spans(f"Dice will be rolled for {character.name}."))
        if ctx.result.lines[-1:] != [said]:
            ctx.result.add(said)


def _end_follow_on_effects(ctx: Context, character: Character) -> None:
    """Turns that one effect leaves as it ends, as a rage does, must not wait for the next fight."""
    for effect in effects_on(ctx.table, character):
        if effect.period is Period.TURN:
            end_effect(ctx, character, effect)


def keeps_time(ctx: Context, character: Character) -> bool:
    """Whether minutes that pass for a character bring anything nearer."""
    is_timed = any(effect.period is Period.MINUTE for effect in effects_on(ctx.table, character))
    return is_timed or is_counting(ctx.table, character, Period.HOUR)


def pass_minutes(ctx: Context, character: Character, minutes: int) -> None:
    """Time goes by the hour where a rule asks about hours, and otherwise all at once."""
    table, hour = ctx.table, Period.HOUR
    is_hourly = is_awaited(ctx, "hour end")
    if not (is_hourly or is_counting(table, character, hour)):
        _count_down_minutes(ctx, character, minutes)
        return
    for _ in range(MOST_HOURS):
        if minutes < (to_go := hour.minutes - used(table, character, _INTO_HOUR, hour)):
            break
        fire(ctx, "hour end", character)
        reset(table, character, hour)
        _count_down_minutes(ctx, character, to_go)
        minutes -= to_go
    if is_hourly and minutes >= hour.minutes:
        said = f"Hourly rules ran for {MOST_HOURS} of {character.name}'s hours, and no more."
        say_about(ctx, character, said, "", style="note")
    count_use(table, character, _INTO_HOUR, hour, minutes % hour.minutes)
    _count_down_minutes(ctx, character, minutes)


def _count_down_minutes(ctx: Context, character: Character, minutes: int) -> None:
    for effect in effects_on(ctx.table, character) if minutes else ():
        if effect.period is Period.MINUTE:
            _count_down_effects(ctx, character, effect, minutes)


def pass_round(ctx: Context, character: Character) -> None:
    """Count a round off what lasts minutes."""
    for effect in effects_on(ctx.table, character):
        if effect.period is Period.MINUTE:
            rounds = effect.data.get("rounds", 0) + 1
            minutes, effect.data["rounds"] = divmod(rounds, GAMES[ctx.table.game].turns_a_minute)
            _count_down_effects(ctx, character, effect, minutes)


def tick(ctx: Context, character: Character, which: Callable[[Effect], bool]) -> None:
    """Count one turn off some of a character's effects."""
    for effect in effects_on(ctx.table, character):
        if effect.period is Period.TURN and which(effect) and not effect.data.pop(GRACE, 0):
            _count_down_effects(ctx, character, effect, 1)


def end_effect(ctx: Context, character: Character, effect: Effect) -> None:
    if remove_effect(ctx.table, character, effect.key) is None:
        return
    text = f"{capitalized(effect.name)} ends for {character.name}."
    if effect.key.startswith("condition:") and effect.name.islower():
        text = f"{character.name} is no longer {as_state(ctx.table, effect.name)}."
    if not effect.quiet:
        say_about(ctx, character, text, seen_by=effect.seen_by)
    ctx.table.rules.emit(EffectEnded(ctx, character, effect))
    for word in dict.fromkeys([fold(effect.name), *effect.conditions]):
        with _previewed_up_to_dice(ctx, character):
            fire(ctx, f"recovers from {word}", character)


def _count_down_effects(ctx: Context, character: Character, effect: Effect, amount: int) -> None:
    effect.left -= amount
    if effect.left <= 0:
        end_effect(ctx, character, effect)


def current_for(table: Table, character: Character, period: Period) -> int:
    """Which night or longer it is for a character, whose thread may be behind the table."""
    missed = sum(period in each.with_shorter() for each in threads.periods_behind(table, character))
    return table.one(Clock).current(period) - missed


def move_on(ctx: Context, period: Period, spared: Container[str] = ()) -> None:
    """End the period for the whole table, but for the characters with these ids."""
    ids = (key for key in ctx.table.keys(Character) if key not in spared)
    characters = ctx.table.some(Character, ids)
    if period not in _UNNUMBERED:
        for character in characters:
            for missed in threads.periods_behind(ctx.table, character):
                _catch_up(ctx, character, missed)
    end_period(ctx, characters, period)
    clock = ctx.table.one(Clock)
    for ended in period.with_shorter()[1:]:
        if ended not in _UNNUMBERED:
            clock.passed[ended] = clock.current(ended)
        ctx.table.rules.emit(ClockMoved(ctx, ended))
        _start(ctx, characters, ended)


def _start(ctx: Context, characters: list[Character], period: Period) -> None:
    if period is not Period.SCENE and is_awaited(ctx, f"{period} start"):
        for character in characters:
            with _previewed_up_to_dice(ctx, character):
                fire(ctx, f"{period} start", character)


def _catch_up(ctx: Context, character: Character, period: Period) -> None:
    end_period(ctx, [character], period)
    threads.make_up(ctx.table, character, period)
    for ended in period.with_shorter()[1:]:
        _start(ctx, [character], ended)


def _step_here(ctx: Context, period: Period) -> int:
    """A thread that is behind catches up; any other leads. Returns the number that begins."""
    if behind := threads.behind_here(ctx, period):
        for character in behind:
            _catch_up(ctx, character, period)
        return current_for(ctx.table, behind[0], period)
    elsewhere = threads.characters_elsewhere(ctx)
    move_on(ctx, period, elsewhere)
    for key, place in elsewhere.items() if period not in _UNNUMBERED else ():
        threads.fall_behind(ctx.table, ctx.table.one(Character, key), place, period)
    return ctx.table.one(Clock).current(period)


def _step_everywhere(ctx: Context, period: Period) -> int:
    move_on(ctx, period)
    return ctx.table.one(Clock).current(period)


@confirmation("clock", tuple[Period, int])
def _advance(ctx: Context, move: tuple[Period, int]) -> None:
    _skip(ctx, *move, _step_everywhere)


@confirmation("clock.here", tuple[Period, int])
def _advance_here(ctx: Context, move: tuple[Period, int]) -> None:
    scene_here(ctx)
    _skip(ctx, *move, _step_here)


def _skip(ctx: Context, period: Period, steps: int, step: Callable[[Context, Period], int]) -> None:
    ctx.table.rules.emit(Skipping(ctx, period, steps))
    for _ in range(steps):
        number = step(ctx, period)
        if len(ctx.result.lines) > MOST_LINES:
            del ctx.result.lines[MOST_LINES:]
            ctx.result.note("More happens than can be listed. The sheets have all of it.")
    ctx.table.rules.emit(Skipping(ctx, period, steps, is_over=True))
    if not ctx.result:
        ctx.result.note("Nothing lapses.")
    if period is Period.HOUR:
        ctx.result.title(f"{count(steps, 'hour')} pass{'es' * (steps == 1)}")
    elif period is Period.SCENE:
        ctx.result.title("A new scene begins")
    else:
        ctx.result.title(f"{period.title()} {number} begins")


def clock(ctx: Context, period: Period | None, steps: int, everywhere: bool = False) -> None:
    """Show the clock, or preview moving it on."""
    if period is None:
        now = ctx.table.one(Clock)
        counted = (Period.NIGHT, Period.SESSION, Period.MONTH, Period.STORY)
        ctx.reply.title(" · ".join(f"{unit.title()} {now.current(unit)}" for unit in counted))
        for unit in counted:
            if behind := threads.behind_here(ctx, unit):
                ctx.reply.say(f"Here it is still {unit} {current_for(ctx.table, behind[0], unit)}.")
        ctx.reply.note("A Storyteller moves it on with ", code("/st clock next:night"), ".")
        return
    ctx.require_st("move the clock")
    if period is Period.TURN:
        raise Refusal("Turns pass in a scene, with ", code("/scene next"), ".")
    within("The count", steps, 1, MOST_STEPS)
    length = count(steps, period, period.plural)
    provisos = ctx.table.rules.ask(Provisos(ctx.table.fork(), period, steps))
    advance = _advance if everywhere else _advance_here
    advance.confirm(ctx, (period, steps), f"Move the clock on by {length}?", "Confirm", provisos)
    if not everywhere:
        _say_who_stays(ctx, period)


def _say_who_stays(ctx: Context, period: Period) -> None:
    scene_here(ctx)
    if threads.behind_here(ctx, period):
        ctx.reply.note("This only catches up those here: for the rest, it has passed already.")
    elif names := [scene.name for scene in threads.scenes_elsewhere(ctx)]:
        ctx.reply.note(
            f"Running elsewhere, and left alone until you move the clock there: {listing(names)}. ",
            [code("everywhere:True"), " moves every scene."],
        )
