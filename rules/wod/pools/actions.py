"""Actions that take more than one roll: extended, contested, and teamwork."""

from msgspec import Struct

from rules.characters.lookup import acting, by_id, maybe_acting, require_control, several
from rules.characters.traits import Stat, adds_to
from rules.dice import macros
from rules.dice.contests import CONTEST, WILLPOWER_HELPS, Side
from rules.dice.resisting import Resistance
from rules.dice.roll import Request, headline, public_roll
from rules.engine.character import Character
from rules.engine.choices import Option, decision, withdraw
from rules.engine.context import Context
from rules.engine.ledger import Term
from rules.engine.messages import Audience
from rules.engine.refusal import Refusal, within
from rules.engine.replay import replayable
from rules.engine.rule import Rule
from rules.engine.text import count, listing
from rules.language.evaluate import Figure
from rules.language.vocabulary import Reading
from rules.wod.pools.display import roll_and_show, roll_as_result
from rules.wod.pools.parse import read_pool
from rules.wod.pools.pool import Pool
from rules.wod.pools.roll import build, in_hand

ACTIONS = Rule(
    "actions",
    "Extended, contested and team actions",
    "An extended action adds successes up, roll after roll, to a target. In a contest the most "
    "successes win. In teamwork each helper's successes are extra dice for the leader, and a "
    "helper's dramatic failure costs the leader 4.",
    ruleset="wod",
    book=True,
    rulings=(
        "A dramatic failure ends an extended action, and five successes past its target are "
        "exceptional.",
        "A tied contest has no winner; the Storyteller may call for another.",
    ),
)
HELPER_DICE = Figure(
    "Helper dice",
    "if(outcome is botch, -4, successes)",
    "What a helper's roll adds to the leader's in teamwork.",
    ("roll",),
)
MOST_ROLLS = Figure(
    "Extended rolls",
    0,
    "The rolls that an extended action allows, or 0 for any.",
    sees_tags=True,
    sees_target=True,
)
ACTIONS.provides(
    HELPER_DICE, MOST_ROLLS, Reading("help", "In a teamwork roll, the helpers' successes.")
)
TAGS = CONTESTED, EXTENDED, TEAMWORK, HELPING = (
    "contested action",
    "extended action",
    "teamwork roll",
    "helping roll",
)


def _pool(ctx: Context, roller: Character | None, request: Request, tag: str) -> Pool:
    pool = read_pool(ctx.table, roller, request)
    pool.tags.add(tag)
    return pool


@adds_to(ACTIONS, WILLPOWER_HELPS)
def _willpower_helps(_: Stat) -> list[Term]:
    return [Term(1)]


@ACTIONS.fills(CONTEST)
def _contest(ctx: Context, first: Side, second: Side) -> None:
    pool, theirs = (_pool(ctx, side.character, side.request, CONTESTED) for side in (first, second))
    one, resistance = roll_and_show(ctx, pool, first.name).total, None
    with ctx.aside() as costs:
        if second.character and not (second.was_asked or theirs.willpower):
            resistance = Resistance(ctx, second.character, first.character, rolls=True)
            theirs.dice.extend(resistance.bonus)
    other = roll_and_show(ctx, theirs, second.name).total
    ctx.result.absorb(costs)
    if resistance and other > one:
        resistance.held()
    if one == other:
        ctx.result.title(f"A tie at {count(one, 'success', 'successes')}")
    else:
        winner = first if one > other else second
        ctx.result.title(f"{winner.name} wins, {max(one, other)} to {min(one, other)}", tone="good")


class Progress(Struct):
    character: str
    pool: str
    target: int
    most_rolls: int | None
    successes: int = 0
    rolls: int = 0


def extended(
    ctx: Context,
    pool: str,
    target: int,
    rolls: int | None,
    who: str | None,
    secret: Audience | None,
) -> None:
    """The same command again carries the action on, just as its button does."""
    ACTIONS.require(ctx.table)
    ctx.hide(secret)
    character = maybe_acting(ctx, who)
    progress = Progress(
        character.id if character else "",
        macros.expand(ctx, pool)[0],
        within("The target", target, 1, 999),
        None if rolls is None else within("The number of rolls", rolls, 1, 999),
    )
    begun = _continue_extended.pending(ctx.table, _key(ctx, progress))
    if begun is not None and (begun.pool, begun.target) == (progress.pool, progress.target):
        progress = begun
    _work(ctx, progress)


@decision("action.extended", Progress)
def _continue_extended(ctx: Context, progress: Progress, answer: str) -> None:
    if answer == "roll":
        _work(ctx, progress)
    else:
        ctx.result.title(headline(_worker(ctx, progress), f"Given up at {_score(progress)}"))


@replayable("extended")
def _work(ctx: Context, progress: Progress) -> None:
    character, key = _worker(ctx, progress), _key(ctx, progress)
    progress.rolls += 1
    pool = _pool(ctx, character, Request(progress.pool), EXTENDED)
    most_rolls = progress.most_rolls or pool.figure(MOST_ROLLS).total
    outcome = roll_and_show(ctx, pool, f"Roll {progress.rolls}")
    progress.successes += outcome.total
    withdraw(ctx.table, key)
    if progress.successes >= progress.target:
        great = progress.successes >= progress.target + pool.exceptional_at
        state = "Done, exceptionally" if great else "Done"
        ctx.result.title(
            headline(character, f"{state}: {_score(progress)}"), tone="great" if great else "good"
        )
    elif outcome.dramatic or 0 < most_rolls <= progress.rolls:
        state = "Ruined" if outcome.dramatic else "Out of time"
        ctx.result.title(headline(character, f"{state} at {_score(progress)}"), tone="bad")
    else:
        ctx.result.title(headline(character, _score(progress)))
        options = [Option("Roll again", "roll", "primary"), Option("Give up", "stop")]
        by = [ctx.player_of(character)]
        ctx.result.offer(_continue_extended.offer(ctx, progress, options, by=by, key=key))


def _worker(ctx: Context, progress: Progress) -> Character | None:
    return by_id(ctx, progress.character) if progress.character else None


def _key(ctx: Context, progress: Progress) -> str:
    # A secret action is kept apart, so that an open one never shows or carries on its score.
    return f"work-{progress.character or ctx.caller.user}-{ctx.audience}"


def _score(progress: Progress) -> str:
    return f"{progress.successes} of {count(progress.target, 'success', 'successes')}"


class Team(Struct):
    id: str
    leader: str
    pool: str
    helping_pool: str
    help: dict[str, int] = {}
    """The dice that each helper has earned."""
    successes: int = 0


def teamwork(
    ctx: Context, pool: str, helpers: str | None, their_pool: str | None, who: str | None
) -> None:
    """The caller's own helpers roll at once. Anybody else's help is theirs to give, by button."""
    ACTIONS.require(ctx.table)
    leader = acting(ctx, who)
    leading, helping = (macros.expand(ctx, typed)[0] for typed in (pool, their_pool or pool))
    team = Team(ctx.new_id(), leader.id, leading, helping)
    build(read_pool(ctx.table, leader, Request(team.pool)))
    named = [helper for helper in several(ctx, helpers) if helper is not leader] if helpers else []
    own = [helper for helper in named if ctx.caller.acts_for(helper.owner)]
    for helper in own:
        _help(ctx, team, helper)
    if named and own == named:
        _lead(ctx, team)
    else:
        wants = f"{leader.name} wants help with "
        ctx.result.title(wants + public_roll(ctx.table, helping), full=wants + helping)
        _gather(ctx, team)


def _gather(ctx: Context, team: Team) -> None:
    leader = by_id(ctx, team.leader)
    options = [Option("Help", "help", "primary"), Option(f"Roll for {leader.name}", "lead")]
    players = {character.owner for character in ctx.table.all(Character)} - {None}
    ctx.result.offer(
        _answer_teamwork.offer(ctx, team, options, by=sorted(filter(None, players)), key=team.id)
    )


@decision("action.teamwork", Team)
def _answer_teamwork(ctx: Context, team: Team, answer: str) -> None:
    leader = by_id(ctx, team.leader)
    team.help = {one: dice for one, dice in team.help.items() if ctx.table.get(Character, one)}
    if answer == "lead":
        require_control(ctx, leader)
        _lead(ctx, team)
        return
    helper = acting(ctx, None)
    if helper is leader or helper.id in team.help:
        raise Refusal(f"{helper.name} already has a part in this.")
    _help(ctx, team, helper)
    names = listing(by_id(ctx, helping).name for helping in team.help)
    ctx.result.title(f"{leader.name} has help from {names}")
    _gather(ctx, team)


def _help(ctx: Context, team: Team, helper: Character) -> None:
    pool = _pool(ctx, helper, Request(team.helping_pool), HELPING)
    outcome = roll_and_show(ctx, pool, helper.name)
    team.help[helper.id] = pool.figure(HELPER_DICE, in_hand(outcome).facts).total
    team.successes += outcome.total


@replayable("teamwork")
def _lead(ctx: Context, team: Team) -> None:
    pool = _pool(ctx, by_id(ctx, team.leader), Request(team.pool), TEAMWORK)
    pool.known["help"] = team.successes
    for helper, dice in team.help.items():
        pool.dice.add(dice, f"{by_id(ctx, helper).name}'s help", ACTIONS.id)
    helped, ctx.result.lines = ctx.result.lines, []
    roll_as_result(ctx, pool)
    ctx.result.add(*helped)
