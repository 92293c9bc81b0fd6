"""Critical hits by the deck: draw cards, keep one, and apply its effect."""

from dataclasses import replace

from msgspec import Struct
from msgspec.structs import replace as replace_fields

from rules.characters.lookup import by_id
from rules.combat.blows import Rider
from rules.d20.checks import roll_trait
from rules.d20.crits.cards import Entry, draw
from rules.d20.crits.dice import MOST_TIMES, by_dice, maximum
from rules.d20.crits.parse_effect import Clause, ParsedEffect, read_effect
from rules.d20.damage import ENERGY, MAGIC, Damage
from rules.d20.health.riders import takes_hold
from rules.d20.hits import Hit, deal, hit_headline, require_fresh
from rules.engine.choices import Option, decision
from rules.engine.context import Context
from rules.engine.rule import Rule
from rules.engine.table import Table
from rules.engine.text import card_line, listing, numeral, shorten
from rules.language.evaluate import Figure

CRIT_DECK = Rule(
    "crit-deck",
    "The crit deck",
    "A critical hit does maximum damage, and the player draws cards and keeps one. A card has an "
    "entry for each of slashing, piercing, bludgeoning and magic, and its multiplier applies to "
    "the maximum. A save that it calls for is against the confirming roll. No card comes again "
    "until the draw pile has run out. An ST can bring the table's own deck with /crit import.",
    ruleset="d20",
    rulings=(
        "Draw one card less than the multiplier, as the table's own example does: two for ×3.",
        "A bleed's dice are rolled afresh each round.",
        "A hit that damage reduction stops altogether has none of its card's effects.",
        "Where the target is immune to something on a card, as undead are to bleeding, the card "
        "adds a roll of the weapon's dice instead.",
    ),
)
BLEED_EACH_ROUND = CRIT_DECK.setting(
    "bleed-each-round", True, "Roll a card's bleed each round. Off, it is rolled once and stays."
)


_LABEL_LIMIT = 80

CARDS = Figure(
    "Cards drawn", "Critical multiplier - 1", "How many a critical hit draws.", ("weapon",)
)
CONSOLATION = Figure(
    "Dice for a wasted card",
    1,
    "How often the weapon's dice are added when the target is immune to something on a card.",
    ("weapon",),
)
CRIT_DECK.provides(CARDS, CONSOLATION)


class Hand(Struct):
    """The entries themselves, so that a deck imported meanwhile changes nothing."""

    hit: Hit
    entries: list[Entry]


def by_deck(ctx: Context, hit: Hit) -> None:
    """Resolve a critical hit by drawing cards."""
    kind = MAGIC if hit.type in ENERGY else hit.type or "slashing"
    entries = list(draw(ctx, kind, cards_drawn(ctx.table, hit)).values())
    if not hit.type:
        ctx.result.note("No type of damage was given, so this is read as slashing.")
    if not entries:
        ctx.result.note(f"This table's deck has no {kind} entries, so dice decide.")
        by_dice(ctx, hit)
    elif len(entries) == 1:
        _play(ctx, hit, entries[0])
    else:
        for entry in entries:
            _show(ctx, entry)
        options = [
            Option(_label(ctx, hit, entry), str(at), "primary") for at, entry in enumerate(entries)
        ]
        ctx.result.title(f"{hit_headline(ctx, hit)}: keep one card", tone="great")
        ctx.result.offer(_keep.offer(ctx, Hand(hit, entries), options, by=[hit.player]))


def _show(ctx: Context, entry: Entry) -> None:
    ctx.result.say(card_line(entry.name, entry.effect, entry.flavor))


def cards_drawn(table: Table, hit: Hit) -> int:
    return max(1, min(hit.figure(table, CARDS), MOST_TIMES))


def _against_target(ctx: Context, hit: Hit, entry: Entry) -> tuple[Hit, ParsedEffect, list[Clause]]:
    """The hit with the card's extra dice, what else the card does, and what of it is wasted."""
    reading = read_effect(entry.effect)
    wasted = [c for c in reading.riders if _is_wasted(ctx, hit, c)]
    reading.riders = [clause for clause in reading.riders if clause not in wasted]
    hit = replace_fields(hit, extras=[*hit.extras, *reading.extras])
    hit.add_weapon_dice(hit.figure(ctx.table, CONSOLATION) if wasted else 0)
    return hit, reading, wasted


def _is_wasted(ctx: Context, hit: Hit, clause: Clause) -> bool:
    least = replace(clause, amount=Damage(flat=1), rounds=Damage(flat=1))
    return bool(hit.target) and not takes_hold(ctx, hit.target, least.step)


def _label(ctx: Context, hit: Hit, entry: Entry) -> str:
    hit, reading, _ = _against_target(ctx, hit, entry)
    extras = "".join(f" + {extra.damage}" for extra in hit.extras)
    damage = f"{maximum(hit).total * reading.multiplier}{extras} damage"
    riders = (rider.label for rider in reading.riders)
    return shorten(f"{entry.name}: {', '.join([damage, *riders])}", _LABEL_LIMIT)


@decision("crit.card", Hand)
def _keep(ctx: Context, hand: Hand, position: str) -> None:
    require_fresh(ctx, hand.hit)
    _play(ctx, hand.hit, hand.entries[int(position)])


def _play(ctx: Context, hit: Hit, entry: Entry) -> None:
    hit, reading, wasted = _against_target(ctx, hit, entry)
    _show(ctx, entry)
    if wasted:
        lost = listing((clause.label for clause in wasted), "or")
        ctx.result.say(f"In place of {lost}, which cannot touch this foe, it hits harder.")
    damage = maximum(hit)
    damage.add(damage.total * (reading.multiplier - 1), f"{{}} for ×{reading.multiplier}")
    saves: dict[str, bool | None] = {}
    steps, manual = [], list(reading.manual)
    for rider in reading.riders:
        if rider.save and rider.save not in saves:
            saves[rider.save] = _save(ctx, hit, rider.save)
        saved = saves.get(rider.save, False)
        if saved is None:
            against = "the confirming roll" if hit.confirmed is None else f"DC {hit.confirmed}"
            outcome = "halves" if rider.halves else "negates"
            manual.append(f"{rider} ({rider.save} against {against} {outcome})")
        elif (not saved or rider.halves) and (step := _step(ctx, rider, saved)):
            steps.append(step)
    if manual:
        ctx.result.say("For the table to apply: ", listing(manual), ".")
    # A round runs from the attacker's turn to their next; without one, count the victim's turns.
    anchor = hit.attacker if hit.on_own_turn else ""
    deal(ctx, hit, damage, [Rider(entry.name, steps, anchor)] if steps else [])


def _save(ctx: Context, hit: Hit, save: str) -> bool | None:
    """Whether the target saves. `None` without a target or a confirming roll."""
    if not hit.target or hit.confirmed is None:
        return None
    target = by_id(ctx, hit.target)
    outcome = roll_trait(ctx, target, save, dc=hit.confirmed)
    made = outcome.meets(hit.confirmed)
    verb = "makes" if made else "fails"
    ctx.result.say(f"{target.name} {verb} the {save} save against DC {numeral(hit.confirmed)}.")
    ctx.result.add(outcome.working(save))
    return made


def _step(ctx: Context, clause: Clause, halved: bool) -> str:
    """With its dice rolled, so that neither Apply nor a correction rolls them again."""

    def rolled(dice: Damage) -> Damage:
        return Damage(flat=dice.throw(ctx.chance) // (2 if halved else 1))

    if clause.kind == "bleed" and BLEED_EACH_ROUND.of(ctx.table) and not halved:
        return clause.step
    if clause.kind in ("bleed", "ability"):
        clause = replace(clause, amount=rolled(clause.amount))
        return clause.step if clause.amount.flat else ""
    if clause.length:
        clause = replace(clause, rounds=rolled(clause.length))
    return "" if clause.rounds == Damage() else clause.step
