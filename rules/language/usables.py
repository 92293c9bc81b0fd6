"""What `/power use` takes: finding one by name, `/power list`, and autocomplete."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from msgspec import Struct

from rules.characters.lookup import acting, maybe_acting
from rules.characters.sheet import without_secrets
from rules.engine.character import Character
from rules.engine.context import Caller, Context
from rules.engine.hooks import Question
from rules.engine.names import matches, pick, suggest
from rules.engine.refusal import Refusal
from rules.engine.rulebook import REGISTRY, Rulebook
from rules.engine.table import Table
from rules.engine.text import Text, bold, code, fold, joined, listing
from rules.language.data_rule import data_rule
from rules.language.prices import Price
from rules.language.vocabulary import language_of
from rules.tables.switches import visible_rules


class PowerRequest(Struct, omit_defaults=True):
    """`/power use`, as it was typed."""

    target: str | None = None
    how: str = ""
    about: str = ""
    modifier: int = 0
    willpower: bool = False
    amount: int | None = None


class NoTarget(Refusal):
    """What is called `name` needs a target. A command with another `option` raises it anew."""

    def __init__(self, name: str, option: str = "target") -> None:
        super().__init__(f"Say whom {name} is used on, with the ", code(option), " option.")
        self.name = name


@dataclass(frozen=True)
class Usable:
    """Something that `/power use` takes, whether it is data or has code of its own."""

    name: str
    summary: str
    details: str
    """Its cost, pool and options, for `/power list`. One that is data has a `Price` instead."""
    family: str
    """The trait that it comes with, such as a Discipline."""
    takes_target: bool
    is_owned: Callable[[Table, Character], bool]
    use: Callable[[Context, Character, PowerRequest], None]
    end: Callable[[Context, Character], None]
    id: str = ""
    takes_several: bool = field(default=False, kw_only=True)
    """It is usually turned on more than one target at once."""
    is_helpful: bool = field(default=False, kw_only=True)
    """It is usually turned on a friend."""
    tags: tuple[str, ...] = field(default=(), kw_only=True)
    unlisted: bool = field(default=False, kw_only=True)
    """Players are not told of it. One who has its whole name can use it."""
    yields: bool = False
    """It is the book's, and a name that fits a house rule too means that."""


@dataclass
class Usables(Question[Usable]):
    """What can be used under these rules."""

    rules: Rulebook


@lru_cache(maxsize=256)
def usables(rules: Rulebook) -> list[Usable]:
    return rules.ask(Usables(rules))


def owned(table: Table, character: Character) -> list[Usable]:
    return [usable for usable in usables(table.rules) if usable.is_owned(table, character)]


def known_to(caller: Caller, among: Iterable[Usable], typed: str = "") -> list[Usable]:
    """Without those that a player has neither been told of, nor named in full."""
    return [
        one
        for one in among
        if caller.is_st or not one.unlisted or fold(typed) in (one.id, fold(one.name))
    ]


def find_usable(ctx: Context, typed: str, character: Character | None = None) -> Usable:
    table = ctx.table
    every = known_to(ctx.caller, usables(table.rules), typed)
    names = {one.id: one for one in every if one.id} | {one.name: one for one in every}
    wanted = fold(typed)
    exact = [one for name, one in names.items() if fold(name) == wanted]
    namesakes = (one for each in exact for one in every if one.name == each.name)
    is_own = character is not None and any(one.is_owned(table, character) for one in namesakes)
    if is_own or any(not one.yields for one in exact):
        return pick(typed, names, "power")
    own = {one.name: one for one in every if character and one.is_owned(table, character)}
    house = {name: one for name, one in own.items() if not one.yields}
    if family := [one for one in every if fold(one.family) == wanted and not exact]:
        family = [one for one in family if one.name in own] or family
        family = [one for one in family if not one.yields] or family
        if len(family) > 1:
            raise Refusal(
                f"Say which of its powers: {listing((one.name for one in family), 'or')}."
            )
        return family[0]
    for among in (house, {} if exact else own):
        if matches(typed, among):
            return pick(typed, among, "power")
    for rule in () if exact else (*visible_rules(ctx).values(), *REGISTRY.rules.values()):
        if wanted in (rule.id, fold(rule.name)):
            rule.require(table)
            raise Refusal(f"{rule.name} is not used with this command. {rule.text}")
    otherwise = language_of(table.game).unknown_power_hint
    return pick(typed, names, "power", ["See yours with ", code("/power list"), ". ", otherwise])


def list_powers(ctx: Context, who: str | None) -> None:
    character = acting(ctx, who)
    if not (own := known_to(ctx.caller, owned(ctx.table, character))):
        add: Text = ["A power comes with a trait on the sheet, or from ", code("/rules add"), "."]
        raise Refusal(f"{character.name} has no listed power. ", add)
    ctx.reply.title(f"{character.name}'s powers")
    known = ctx.table if ctx.caller.is_st else without_secrets(ctx.table, character)
    for usable in own:
        data = data_rule(known, usable.id)
        details = str(Price(known, data, character)) if data else usable.details
        ctx.reply.say(joined([bold(usable.name), usable.summary])).note(details)


def suggest_powers(ctx: Context, typed: str, who: str | None) -> list[str]:
    return suggest(typed, (usable.name for usable in _offered(ctx, who)))


def suggest_rule_ids(ctx: Context, typed: str, who: str | None) -> list[str]:
    return suggest(typed, (usable.id for usable in _offered(ctx, who) if usable.id))


def _offered(ctx: Context, who: str | None) -> list[Usable]:
    character = maybe_acting(ctx, who)
    return owned(ctx.table, character) if character else usables(ctx.table.rules)
