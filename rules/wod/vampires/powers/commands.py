"""`/power`: finding a power, checking that it can be used, and handing over to it."""

from collections.abc import Iterator
from functools import partial

from rules.characters.lookup import acting, by_id, several
from rules.characters.probing import blind_if_unwatched
from rules.characters.traits import dots, usable_dots
from rules.combat.attack import check_truce, use_action
from rules.combat.blows import APPLY_OR_DISMISS
from rules.combat.how import HowWord, completions, parse_how, split_phrases
from rules.engine.button_permissions import deciders
from rules.engine.character import Character
from rules.engine.choices import decision
from rules.engine.context import Context
from rules.engine.messages import Audience
from rules.engine.names import suggest_last
from rules.engine.refusal import Refusal, within
from rules.engine.replay import replayable
from rules.engine.table import Table
from rules.engine.text import code, fold, joined, listing, plain, shorten, signed, tidy
from rules.language.usables import PowerRequest, Usable, Usables, find_usable
from rules.language.use import UsingRule
from rules.wod.combat.defense import require_able
from rules.wod.vampires.body.torpor import require_awake
from rules.wod.vampires.powers.power import Declaration, Power, Resisting, Use, UsingPower
from rules.wod.vampires.traits import VAMPIRES, has_vitae

ABOUT_LIMIT = 80


@VAMPIRES.adds(Usables)
def _powers(asked: Usables) -> Iterator[Usable]:
    for power in sorted(asked.rules.provided(Power).values(), key=lambda p: (p.trait, p.dots)):
        options = "how: " + ", ".join(map(_describe_option, power.words)) if power.words else ""
        yield Usable(
            power.name,
            power.summary,
            plain(joined([power.cost, " + ".join(power.pool), options])),
            power.trait,
            power.targets != "none",
            partial(_is_owned, power),
            partial(_use, power),
            partial(_end, power),
            takes_several=power.targets == "several",
        )


@VAMPIRES.on(UsingRule)
def _require_able_to_use(using: UsingRule) -> None:
    require_awake(using.ctx, using.character)
    if using.takes_action:
        require_able(using.ctx, using.character)


def _is_owned(power: Power, table: Table, character: Character) -> bool:
    can_have = power.for_anyone or has_vitae(character)
    return can_have and dots(table, character, power.trait) >= power.dots


def _use(power: Power, ctx: Context, character: Character, asked: PowerRequest) -> None:
    modifier, willpower = asked.modifier, asked.willpower
    targets = several(ctx, asked.target) if asked.target else []
    blind_if_unwatched(ctx, targets)
    if asked.amount is not None:
        raise Refusal(f"{power.name} takes no amount.")
    if targets and power.targets == "none":
        raise Refusal(f"{power.name} takes no target.")
    if len(targets) > 1 and power.targets == "one":
        raise Refusal(f"{power.name} takes one target at a time.")
    if (modifier or willpower) and not power.pool:
        raise Refusal(f"{power.name} takes no roll, so neither a modifier nor Willpower applies.")
    declared = Declaration(
        power.name,
        character.id,
        [each.id for each in targets],
        _parse_options(power, asked.how),
        shorten(tidy(asked.about), ABOUT_LIMIT),
        within("The modifier", modifier, -20, 20),
        willpower,
    )
    _declare(ctx, declared)


def _declare(ctx: Context, declared: Declaration) -> None:
    use = use_from_declaration(ctx, declared)
    players = {target.owner for target in use.targets} - {None, ctx.caller.user}
    if ctx.caller.is_st or not (use.power.hostile and players):
        perform(ctx, declared)
        return
    # Whatever would refuse it does so now, to its user, and not later to whoever presses Apply.
    perform(ctx.rehearsal(), declared)
    # No player answers for another, so only an ST can for several.
    choosers = [player for player in players if player and len(players) == 1]
    if ctx.audience is not Audience.TABLE:
        # The target's player is not shown a secret, so the STs must be.
        ctx.hide(Audience.ST)
        choosers = []
    names = listing(target.name for target in use.targets)
    ctx.result.title(f"{use.user.name} would turn {use.power.name} on {names}")
    ctx.result.say("Waiting for ", deciders(choosers), ".")
    ctx.result.offer(_consent.offer(ctx, declared, APPLY_OR_DISMISS, by=choosers))


@decision("power.consent", Declaration)
def _consent(ctx: Context, declared: Declaration, answer: str) -> None:
    if answer == "apply":
        perform(ctx, declared)
    else:
        ctx.result.title(f"{by_id(ctx, declared.user).name}'s {declared.power} is dismissed")


def use_from_declaration(ctx: Context, declared: Declaration) -> Use:
    """A stored declaration, on the table as it is now."""
    power = ctx.table.rules.provided(Power).get(fold(declared.power))
    if power is None:
        raise Refusal(f"{declared.power} has since been switched off at this table.")
    targets = [by_id(ctx, target) for target in declared.targets]
    return Use(ctx, power, declared, by_id(ctx, declared.user), targets)


@replayable("listed power", always=True)
def perform(ctx: Context, declared: Declaration) -> None:
    use = require_usable(ctx, declared)
    use.power.invoke(use)
    if ctx.result and ctx.audience is Audience.TABLE and not use.power.reflexive:
        use_action(ctx, use.user)


def require_usable(ctx: Context, declared: Declaration) -> Use:
    """Refuse unless the user can use the power now, or carry on with it."""
    use = use_from_declaration(ctx, declared)
    power, character = use.power, use.user
    if not (power.for_anyone or has_vitae(character)):
        raise Refusal(
            f"Only a vampire can use {power.name}, and {character.name} is a {character.kind}."
        )
    if (owned := dots(ctx.table, character, power.trait)) < power.dots:
        ctx.limit(
            f"{power.name} takes {power.trait} {power.dots}, and {character.name} has {owned}."
        )
    elif not usable_dots(ctx.table, character, power.trait):
        ctx.limit(f"{character.name} cannot remember how to use {power.name}.")
    if not power.despite_anything:
        require_awake(ctx, character)
        if not power.reflexive:
            require_able(ctx, character)
    if power.hostile and use.targets not in ([], [character]):
        check_truce(ctx, character)
    return ctx.table.rules.emit(UsingPower(use)).use


def _end(power: Power, ctx: Context, character: Character) -> None:
    if power.end is None:
        raise Refusal(f"{power.name} runs its course, and cannot be ended early.")
    if not power.end(ctx, character):
        raise Refusal(f"{character.name} is not using {power.name}.")


def resist(ctx: Context, willpower: bool, who: str | None) -> None:
    VAMPIRES.require(ctx.table)
    character = acting(ctx, who)
    if not ctx.table.rules.emit(Resisting(ctx, character, willpower)).answered:
        raise Refusal(
            f"{character.name} has no roll to make against a power right now. ",
            [code("/defend how:willpower"), " promises a point against the next one."],
        )


def suggest_words(ctx: Context, typed: str, name: str | None) -> list[str]:
    said = fold(typed.rpartition(",")[0])
    power = ctx.table.rules.provided(Power).get(fold(find_usable(ctx, name).name)) if name else None
    words = power.words if power else ()
    return suggest_last(typed, completions((word for word in words if word.name not in said), 1))


def _parse_options(power: Power, how: str) -> dict[str, int]:
    if not split_phrases(how):
        return {}
    if not power.words:
        raise Refusal(f"{power.name} has no options. Leave out how.")
    hint = f"{power.name} takes {listing(completions(power.words, 1), 'or')}."
    return {word.name: n for word, n in parse_how(how, power.words, "option", hint).items()}


def _describe_option(word: HowWord) -> str:
    """`blood tie +2`, `noise 1–5 (−1 each)`."""
    if word.most == 1:
        return f"{word.name} {signed(word.bonus)}" if word.bonus else word.name
    return f"{word.name} 1–{word.most}" + (f" ({signed(word.bonus)} each)" if word.bonus else "")
