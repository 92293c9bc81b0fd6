"""`/xp buy`: prices each dot on the way, pays, and raises the sheet."""

from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import islice

from msgspec import Struct

from rules.characters.brackets import holding_for
from rules.characters.edit_sheet import SPECIALTY_LIMIT, TRAIT_LIMIT, Report, SheetWritten
from rules.characters.lookup import acting, by_id, maybe_acting
from rules.characters.match_traits import match_trait
from rules.characters.optional_traits import OptionalTrait
from rules.characters.parse_traits import Entry, entries
from rules.characters.privacy import say_about
from rules.characters.traits import Trait, dots, rating, take_merits_out_of_totals, trait_named
from rules.engine.character import Character
from rules.engine.confirmations import confirmation
from rules.engine.context import Context
from rules.engine.hooks import CharacterEvent
from rules.engine.ledger import Ledger
from rules.engine.names import nearest, new_name, suggest
from rules.engine.refusal import Refusal, within
from rules.engine.table import Table
from rules.engine.text import code, fold, listing
from rules.model.effects import effects_on
from rules.time.clock import end_effect
from rules.wod.chronicle.experience import Purchase, SpendingExperience, pay
from rules.wod.chronicle.prices import (
    PRICES,
    Buyable,
    as_buyable,
    has_affinity,
    least_price,
    list_of,
    most_dots,
    price,
)
from rules.wod.soul.degeneration import SIN

_MOST_AT_ONCE = 10


class Order(Struct):
    character: str
    traits: str
    merit: bool = False


@dataclass
class BuyingDot(CharacterEvent):
    """One dot is about to be bought. A rule may bar that with `ctx.limit`, or change its price."""

    item: Buyable
    dot: int
    price: Ledger


def buy(ctx: Context, traits: str, merit: bool, who: str | None, force: bool) -> None:
    PRICES.require(ctx.table)
    ctx.force(force)
    _buy.request(ctx, Order(acting(ctx, who).id, traits, merit))


def quote(ctx: Context, character: Character, trait: str) -> None:
    """Buy the next dot once its price has been seen: by the buyer, or at a locked table an ST."""
    order = Order(character.id, trait)
    if ctx.table.config.locked and not ctx.caller.is_st:
        _buy.request(ctx, order)
    else:
        _buy.confirm(ctx, order, f"Buy {trait}?", "Buy")


@confirmation("xp.buy", Order)
def _buy(ctx: Context, order: Order) -> None:
    character, typed = by_id(ctx, order.character), list(entries(order.traits))
    if not 0 < len(typed) <= _MOST_AT_ONCE:
        raise Refusal(f"Name from 1 to {_MOST_AT_ONCE} things to buy, as in Brawl 3.")
    ctx.hide_if_npc(character)
    take_merits_out_of_totals(ctx.table, character)
    bought, total = [], 0
    for entry in typed:
        what, cost = _buy_one(ctx, character, entry, is_merit=order.merit)
        bought.append(what)
        total += cost
    pay(ctx, character, total, listing(bought))
    ctx.result.title(f"{character.name} spends {total} XP", tone="good")


def _buy_one(
    ctx: Context, character: Character, entry: Entry, *, is_merit: bool
) -> tuple[str, int]:
    table, before = ctx.table, deepcopy(character)
    trait, item = _find(ctx, character, entry, is_merit=is_merit)
    if item.sort == "Skill" and entry.brackets and entry.number is None:
        return _buy_specialties(ctx, character, trait, entry.brackets)
    if item.sort == "Willpower":
        return _buy_willpower(ctx, character, item, entry)
    if entry.brackets and item.sort not in ("Skill", "Merit"):
        raise Refusal(f"{trait.name} takes no specialty.")
    trait = holding_for(table, character, trait, entry, is_repeat=False)
    old = dots(table, character, trait.name)
    new = _wanted(ctx, character, trait, item, entry, old)
    with ctx.aside() as remarks:
        cost = _price_dots(ctx, character, item, old, new)
    what = f"{trait.name} {new}"
    purchase = Purchase(character.id, cost.total, what, item.sort == "Merit", is_priced=True)
    table.rules.emit(SpendingExperience(ctx, character, purchase))
    # A rule may have put the dot on the sheet itself, and need not hear of it again.
    if (now := dots(table, character, trait.name)) > old:
        before.traits[trait.name] = now
    character.traits[trait.name] = new
    within("The number of traits", len(character.traits), 1, TRAIT_LIMIT)
    rate = ", at the affinity rate" * has_affinity(table, character, item.family)
    say_about(ctx, character, f"{trait.name} {old} → {new}: {cost.total} XP{rate}")
    if len(cost.terms) > 1:
        say_about(ctx, character, f"{cost.total} = {cost}", style="note")
    ctx.result.absorb(remarks)
    more, extra = "", 0
    if entry.brackets and item.sort == "Skill":
        more, extra = _buy_specialties(ctx, character, trait, entry.brackets)
    elif entry.brackets:
        character.specialties[trait.name] = [new_name(name, "bracket") for name in entry.brackets]
    if item.sort == "Morality":
        _lift_derangements(ctx, character, new)
    report = Report(changed={trait.name})
    table.rules.emit(SheetWritten(ctx, character, report, False, before))
    for remark in report.remarks:
        say_about(ctx, character, remark, style="note")
    return ", ".join(filter(None, [what, more])), cost.total + extra


def _find(
    ctx: Context, character: Character, entry: Entry, *, is_merit: bool
) -> tuple[Trait, Buyable]:
    table = ctx.table
    if entry.second is not None:
        raise Refusal(f"{entry.name} takes one number, not {entry.number}/{entry.second}.")
    rated = replace(entry, number=entry.number or 1)
    trait = match_trait(ctx, character, rated, [])
    entry.brackets = rated.brackets
    if item := as_buyable(table, character, trait):
        return trait, item
    if trait.role != "rated" or not trait.suits(character):
        raise Refusal(f"{trait.name} is not something that a {character.kind} buys with XP.")
    if is_merit:
        return trait, Buyable(trait.name, "Merit", trait.name)
    guess = nearest(trait.name, for_sale(table, character)) if trait.is_custom else None
    raise Refusal(
        f"{trait.name} has no price for a {character.kind}. ",
        f"Did you mean {guess}? " if guess else "",
        ["If it is a Merit, add ", code("merit:True"), ". Pay for anything else with "],
        [code("/xp spend"), "."],
    )


def _wanted(
    ctx: Context, character: Character, trait: Trait, item: Buyable, entry: Entry, old: int
) -> int:
    """The rating asked for, or else the next."""
    name = trait.name
    if entry.number is None:
        new = next((dot for dot in item.ratings or [old + 1] if dot > old), old)
    else:
        new = old + entry.number if entry.is_signed else entry.number
    if new <= old or (old and len(item.ratings) == 1):
        raise Refusal(f"{character.name} already has {name} {old}.")
    if item.ratings and new not in item.ratings:
        raise Refusal(f"{name} comes at {listing(map(str, item.ratings), 'or')} dots, not {new}.")
    within(name, new, 1, min(trait.most, 99))
    if (most := most_dots(ctx.table, character, item)) is not None and new > most:
        ctx.limit(f"For {character.name}, {name} stops at {most}.")
    return new


def _price_dots(ctx: Context, character: Character, item: Buyable, old: int, new: int) -> Ledger:
    table, cost, steps = ctx.table, Ledger(), item.steps(old, new)
    taught = {"Rite": ("Rituals",), "Ritual": ("Crúac", "Theban Sorcery")}.get(item.sort)
    if taught and max(dots(table, character, name) for name in taught) < new:
        ctx.limit(f"{item.name} takes {listing(taught, 'or')} {new}.")
    if series := list_of(table, item.name):
        gifts = enumerate(series.grants, 1)
        known = {level for level, gift in gifts if dots(table, character, gift)}
        steps = [level for level in steps if level not in known]
        # Those below the highest that is known were paid for when it was bought.
        for level in range(max(known, default=0) + 1, new) if item.ratings else ():
            skipped = replace(item, sort="Skipped Gift")
            cost.extend(price(table, character, skipped, level, f"skipping level {level}"))
    for dot in steps:
        buying = BuyingDot(ctx, character, item, dot, price(table, character, item, dot))
        cost.extend(table.rules.emit(buying).price)
    return cost


def _buy_specialties(
    ctx: Context, character: Character, skill: Trait, typed: tuple[str, ...]
) -> tuple[str, int]:
    own, item = (
        character.specialties.setdefault(skill.name, []),
        Buyable(skill.name, "Specialty", ""),
    )
    names, total = [new_name(name, "specialty") for name in typed], 0
    for name in names:
        if fold(name) in map(fold, own):
            raise Refusal(f"{character.name} already has {skill.name} ({name}).")
        own.append(name)
        cost = price(ctx.table, character, replace(item, family=skill.name), 1).total
        say_about(ctx, character, f"{skill.name} ({name}), a specialty: {cost} XP")
        total += cost
    within("The number of specialties", len(own), 1, SPECIALTY_LIMIT)
    return f"{skill.name} ({', '.join(names)})", total


def _buy_willpower(
    ctx: Context, character: Character, item: Buyable, entry: Entry
) -> tuple[str, int]:
    old, lost = rating(ctx.table, character, item.name), -character.offsets.pop(item.name, 0)
    number = entry.number or 1
    new = number if entry.number and not entry.is_signed else old + number
    if not 0 < new - old <= lost:
        raise Refusal(
            f"XP buys back only lost dots of Willpower, and {character.name} has {old}, with "
            f"{max(lost, 0)} lost. It rises with Resolve and Composure."
        )
    if still_lost := lost - (new - old):
        character.offsets[item.name] = -still_lost
    cost = _price_dots(ctx, character, item, old, new).total
    say_about(ctx, character, f"Willpower {old} → {new}: {cost} XP")
    return f"Willpower {new}", cost


def _lift_derangements(ctx: Context, character: Character, regained: int) -> None:
    for effect in effects_on(ctx.table, character):
        if effect.rule == SIN.id and 0 < effect.data.get("dot", 0) <= regained:
            end_effect(ctx, character, effect)


@PRICES.on(SpendingExperience, order=-10)
def _check_a_stated_price(spending: SpendingExperience) -> None:
    """Only of a text that names dots and nothing else."""
    ctx, character, purchase = spending.ctx, spending.character, spending.purchase
    if purchase.is_priced:
        return
    try:
        typed = list(islice(entries(purchase.bought), _MOST_AT_ONCE))
        prices = [_least_for(ctx, character, entry) for entry in typed]
    except Refusal:
        return
    if all(prices) and purchase.amount < (least := sum(prices)):
        ctx.limit(
            f"{purchase.bought} costs {least} XP, not {purchase.amount}. ",
            [code(f"/xp buy trait:{purchase.bought}"), " pays, and raises the sheet. "],
            ["An ST finds the prices to change in ", code("/rules figures search:cost"), "."],
        )


def _least_for(ctx: Context, character: Character, entry: Entry) -> int:
    """For the last dot alone, since a sheet may lag behind its ledger. 0 if it has no price."""
    _, item = _find(ctx, character, entry, is_merit=False)
    is_specialty = item.sort == "Skill" and entry.brackets
    if entry.is_signed or not entry.number or item.sort == "Totem" or is_specialty:
        return 0
    return least_price(ctx.table, character, item, entry.number)


def for_sale(table: Table, character: Character) -> list[str]:
    usual = (one.name for one in table.rules.provided(Trait).values())
    optional = (one.name for one in table.rules.provided(OptionalTrait).values())
    names = dict.fromkeys([*character.traits, *usual, *optional])
    return [name for name in names if as_buyable(table, character, trait_named(table, name))]


def suggest_purchases(ctx: Context, typed: str, who: str | None) -> list[str]:
    character = maybe_acting(ctx, who)
    return suggest(typed, for_sale(ctx.table, character)) if character else []
