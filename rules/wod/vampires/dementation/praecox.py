"""Dementia Praecox, the fifth dot of Dementation: the contest of wills."""

from typing import ClassVar

from msgspec.structs import replace

from rules.characters.lookup import by_id
from rules.characters.pools import spend
from rules.characters.privacy import may_read, say_about
from rules.characters.traits import rating
from rules.engine.character import Character
from rules.engine.choices import Option, decision, withdraw
from rules.engine.context import Context
from rules.engine.documents import Part
from rules.engine.ledger import Term
from rules.engine.refusal import Refusal
from rules.engine.table import Table
from rules.engine.tags import Tags
from rules.engine.text import count
from rules.model.effects import add_effect
from rules.model.limits import check_limit, count_use
from rules.model.periods import Period, PeriodEnded
from rules.wod.pools.display import roll_and_show
from rules.wod.pools.pool import Pool
from rules.wod.vampires.body.torpor import helplessness
from rules.wod.vampires.dementation import delusions
from rules.wod.vampires.dementation.delusions import NAME
from rules.wod.vampires.dementation.discipline import DEMENTATION
from rules.wod.vampires.powers.commands import require_usable, use_from_declaration
from rules.wod.vampires.powers.power import Declaration, Resisting, Use, listed_power
from rules.wod.vampires.traits import morality, potency

RAISE = 2


class Contest(Part):
    """Kept with the user. The two roll in turn, the user first."""

    KIND: ClassVar[str] = "praecox"

    declared: Declaration
    to_win: int
    to_resist: int
    won: int = 0
    resisted: int = 0
    raised: bool = False
    subject_is_next: bool = False


def _invoke(use: Use) -> None:
    table, user, subject = use.table, use.user, use.victim()
    contest = table.get(Contest, user.id)
    if contest and contest.declared.targets == [subject.id]:
        contest.declared = use.carrying_on(contest.declared)
        _press_on(use.ctx, contest, use.declared.willpower)
        return
    _require_undeluded(use)
    use.pay()
    if _finds_a_delusion(use):
        return
    to_resist = rating(table, user, "Composure") + use.dots
    contest = Contest(use.declared, rating(table, subject, "Willpower"), to_resist)
    _assault(use, table.put(contest, user.id))


def _require_undeluded(use: Use) -> None:
    """A refusal costs nothing, so it tells only of a delusion that the caller knows of."""
    subject, viewer = use.victim(), use.ctx.caller.viewer
    if delusion := delusions.delusion_of(use.table, subject):
        on_sheet = may_read(use.table, viewer, subject) and delusion.seen_by != "sts"
        if viewer.is_st or on_sheet or delusion.source == use.user.id:
            use.ctx.limit(_already(use))


def _finds_a_delusion(use: Use) -> bool:
    """Any other is found by trying, which ends the attempt."""
    if use.ctx.forced or not delusions.delusion_of(use.table, use.victim()):
        return False
    use.table.drop(Contest, use.user.id)
    use.ctx.result.title(_already(use), tone="bad")
    return True


def _already(use: Use) -> str:
    name = use.victim().name
    return f"{use.user.name} senses that {name} is already under {NAME}: another would fail."


def _press_on(ctx: Context, contest: Contest, willpower: bool) -> None:
    use = require_usable(ctx, replace(contest.declared, willpower=willpower))
    subject = use.victim()
    _require_undeluded(use)
    refusal = f"Each roll of {NAME} takes a turn, and {use.user.name} has made this turn's."
    check_limit(ctx, use.user, NAME, Period.TURN, refusal)
    if _finds_a_delusion(use):
        return
    if contest.subject_is_next:
        if subject.owner not in (None, ctx.caller.user) and not ctx.caller.is_st:
            raise Refusal(f"{subject.name} resists first. Their player or an ST rolls that.")
        if _resist(use, contest, "roll"):
            return
    _assault(use, contest)


def _assault(use: Use, contest: Contest) -> None:
    ctx, user, subject = use.ctx, use.user, use.victim()
    count_use(use.table, user, NAME, Period.TURN)
    pool = use.pool(_modifiers_against(use, subject), is_contested=True)
    outcome = roll_and_show(ctx, pool, user.name)
    contest.won, contest.subject_is_next = contest.won + outcome.total, True
    if outcome.dramatic:
        _close(use.table, user)
        add_effect(
            use.table, user, helplessness("catatonic", "catatonic", DEMENTATION, Period.SCENE)
        )
        ctx.result.title(f"{NAME} leaves {user.name} catatonic for the scene", tone="dire")
    elif contest.won >= contest.to_win:
        _close(use.table, user)
        ctx.result.title(f"{user.name} breaks into {subject.name}'s mind", tone="great")
        nights = 1 if use.said("one night") else 2 + use.said("extra days")
        delusions.add_delusion(use, subject, nights)
    else:
        _go_on(use, contest, f"{user.name} presses on {subject.name}'s mind")


def _modifiers_against(use: Use, subject: Character) -> list[Term]:
    theirs, own = potency(use.table, subject), potency(use.table, use.user)
    return [
        Term(-2 if morality(use.table, subject) >= 7 else 0, "high Morality"),
        Term(2 if 2 * theirs <= own else int(theirs < own), "weaker blood"),
    ]


def _resist(use: Use, contest: Contest, how: str) -> bool:
    """The subject's roll. True if it wins them the contest."""
    ctx, subject = use.ctx, use.victim()
    if how == "raise":
        spend(ctx, subject, "Willpower", 1, "resistance")
        contest.to_win, contest.raised = contest.to_win + RAISE, True
    pool = Pool(use.table, subject, tags=Tags(["resistance"]), willpower=how == "willpower")
    pool.add_trait("Resolve").add_trait("Presence")
    contest.resisted += roll_and_show(ctx, pool, subject.name).total
    contest.subject_is_next = False
    withdraw(use.table, _keys(use.user)[1])
    if contest.resisted < contest.to_resist:
        return False
    _close(use.table, use.user)
    ctx.result.title(f"{subject.name} throws off {use.user.name}'s {NAME}", tone="bad")
    return True


def _go_on(use: Use, contest: Contest, title: str) -> None:
    ctx, user, subject = use.ctx, use.user, use.victim()
    ctx.result.title(title)
    # What each side needs is read off the other's sheet.
    for side, other, has, needs in (
        (user, subject, contest.won, contest.to_win),
        (subject, user, contest.resisted, contest.to_resist),
    ):
        so_far = f"{side.name}: {count(has, 'success', 'successes')} so far"
        say_about(ctx, other, f"{side.name}: {has} of {needs} successes", so_far)
    pressing, resisting = _keys(user)
    if contest.subject_is_next:
        ways = [Option("Resist", "roll", "primary"), Option("Resist with Willpower", "willpower")]
        ways += [Option(f"Raise their target by {RAISE}", "raise")] * (not contest.raised)
        ctx.result.offer(
            _answer_resist.offer(ctx, user.id, ways, by=[subject.owner], key=resisting)
        )
        # An NPC's roll is made by default when the user goes on; a player's is waited for.
        if not subject.is_npc:
            return
    ways = [Option("Roll again", "roll"), Option("Roll with Willpower", "willpower")]
    ways.append(Option("Give up", "stop"))
    ctx.result.offer(_answer_press.offer(ctx, user.id, ways, by=[user.owner], key=pressing))


def _contest_of(ctx: Context, user_id: str) -> Contest:
    contest = ctx.table.get(Contest, user_id)
    if contest is None:
        raise Refusal("That contest is over.")
    return contest


@decision("praecox.press", str)
def _answer_press(ctx: Context, user_id: str, answer: str) -> None:
    contest = _contest_of(ctx, user_id)
    if answer == "stop":
        user = by_id(ctx, user_id)
        _close(ctx.table, user)
        ctx.result.title(f"{user.name} gives up {NAME}")
    else:
        _press_on(ctx, contest, answer == "willpower")


@decision("praecox.resist", str)
def _answer_resist(ctx: Context, user_id: str, answer: str) -> None:
    _hold_out(ctx, _contest_of(ctx, user_id), answer)


def _hold_out(ctx: Context, contest: Contest, how: str) -> None:
    use = use_from_declaration(ctx, contest.declared)
    if not _resist(use, contest, how):
        _go_on(use, contest, f"{use.victim().name} holds out against {use.user.name}")


@DEMENTATION.on(Resisting)
def _on_resist_command(resisting: Resisting) -> None:
    for contest in resisting.ctx.table.all(Contest):
        if contest.declared.targets == [resisting.character.id] and contest.subject_is_next:
            resisting.answered = True
            _hold_out(resisting.ctx, contest, "willpower" if resisting.willpower else "roll")
            return


def _keys(user: Character) -> tuple[str, str]:
    return f"praecox.{user.id}", f"subject.{user.id}"


def _close(table: Table, user: Character) -> None:
    table.drop(Contest, user.id)
    for key in _keys(user):
        withdraw(table, key)


@DEMENTATION.on(PeriodEnded)
def _end_with_scene(ended: PeriodEnded) -> None:
    if ended.period is Period.SCENE and ended.ctx.table.get(Contest, ended.character.id):
        _close(ended.ctx.table, ended.character)


DEMENTATION.provides(listed_power(NAME, _invoke))
