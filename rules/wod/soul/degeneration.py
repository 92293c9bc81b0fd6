"""`/sin`: the degeneration roll for Morality, Humanity and Harmony, and the derangement roll."""

from dataclasses import dataclass

from rules.characters.each import for_each
from rules.characters.lookup import is_several
from rules.characters.privacy import say_about
from rules.characters.traits import dots
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.refusal import Refusal, within
from rules.engine.replay import replayable
from rules.engine.rule import Rule
from rules.engine.table import Table
from rules.engine.tags import Circumstance, Tags
from rules.language.evaluate import Figure
from rules.language.vocabulary import Reading, Trigger
from rules.model.effects import Effect
from rules.model.events import Facts, happening, inflict, with_amount
from rules.wod.pools.display import roll_and_show
from rules.wod.pools.pool import Pool

SIN = Rule(
    "sin",
    "Sin and degeneration",
    "A sin at or below a character's Morality, Humanity or Harmony calls for a degeneration roll, "
    "made with /sin: five dice for a sin of level 10 or 9, four for 8 or 7, three for 6 to 4, and "
    "two below. Failure costs a dot, and a failed roll of the new rating then brings a "
    "derangement, which goes when that dot is bought back.",
    ruleset="wod",
    book=True,
    rulings=(
        "Wounds, effects and Willpower change neither roll.",
        "The ST and the player choose the derangement.",
    ),
)
DEGENERATION = "degeneration"
DERANGEMENT = "Derangement"
DERANGEMENT_ROLL = "derangement"


@dataclass(frozen=True)
class Conscience:
    """The trait that sin wears down, for the kind of character that `name` gives."""

    name: str
    trait: str


def conscience_of(table: Table, character: Character) -> str | None:
    found = table.rules.provided(Conscience).get(character.kind)
    return found.trait if found else None


def _morals(table: Table, character: Character) -> int:
    trait = conscience_of(table, character)
    return dots(table, character, trait) if trait else 0


SIN_DICE = Figure(
    "Degeneration dice",
    "pick(sin level, 2, 2, 2, 3, 3, 3, 4, 4, 5, 5)",
    "The dice of a degeneration roll.",
    sees_tags=True,
)
RISKS_DERANGEMENT = Figure(
    "Derangement roll", 1, "Whether a dot lost to a sin calls for a roll against a derangement."
)
DERANGEMENT_DICE = Figure(
    "Derangement dice",
    "moral rating",
    "The dice of the roll against a derangement.",
    sees_tags=True,
)
SIN.provides(
    Conscience("mortal", "Morality"),
    Conscience("ghoul", "Morality"),
    Conscience("vampire", "Humanity"),
    Circumstance(DEGENERATION, "this is to keep Morality, Humanity or Harmony"),
    Circumstance(DERANGEMENT_ROLL, "this is to keep a derangement off after a sin"),
    Reading("moral rating", "Morality, Humanity or Harmony, whichever the character has.", _morals),
    Reading("sin level", "Of the sin that is being rolled for, from 10 down to 1 for the worst."),
    Reading("sin depth", "How many steps the sin lay below the character's rating."),
    Trigger(
        "degenerates",
        "`amount` dots of Morality, Humanity or Harmony are lost to a sin.",
        ("amount",),
        ("amount", "cancel"),
    ),
    SIN_DICE,
    RISKS_DERANGEMENT,
    DERANGEMENT_DICE,
)


def sin(ctx: Context, level: int, modifier: int, who: str | None) -> None:
    SIN.require(ctx.table)
    within("The sin's level", level, 1, 10)

    def roll(sinner: Character) -> None:
        if who and is_several(ctx, who) and level > _morals(ctx.table, sinner):
            say_about(ctx, sinner, f"{sinner.name} is past being troubled by it: no roll.")
        else:
            roll_sin(ctx, sinner, level, modifier)

    for_each(ctx, who, f"A sin of level {level}", roll)


@replayable("sin")
def roll_sin(ctx: Context, character: Character, level: int, modifier: int) -> None:
    table, name = ctx.table, character.name
    within("The sin's level", level, 1, 10)
    within("The modifier", modifier, -20, 20)
    if (trait := conscience_of(table, character)) is None:
        raise Refusal(f"{name} is a {character.kind}, and has no morals to lose.")
    if level > (rating := _morals(table, character)):
        raise Refusal(f"A sin of level {level} is above {name}'s {trait} of {rating}: no roll.")
    ctx.hide_if_npc(character)
    facts: Facts = {"sin level": level, "sin depth": rating - level}
    pool = _pool(table, character, DEGENERATION, SIN_DICE, f"{{}} for a level {level} sin", facts)
    pool.dice.add(modifier, "modifier")
    if roll_and_show(ctx, pool, "Degeneration").total or not degenerate(ctx, character, facts):
        ctx.result.title(f"{name} keeps their {trait}", tone="good")
        return
    deranged = False
    if RISKS_DERANGEMENT.of(table, character, facts) > 0:
        pool = _pool(table, character, DERANGEMENT_ROLL, DERANGEMENT_DICE, trait, facts)
        if not roll_and_show(ctx, pool, "Against a derangement").total:
            effect = Effect(ctx.new_id(), DERANGEMENT, SIN.id, data={"dot": rating})
            deranged = inflict(ctx, character, effect)
    ctx.result.title(f"{name} loses {trait}{', and gains a derangement' * deranged}", tone="dire")


def _pool(
    table: Table, character: Character, tag: str, figure: Figure, label: str, facts: Facts
) -> Pool:
    pool = Pool(table, character, tags=Tags([tag, "unmodified"]), known=facts)
    book, *changes = pool.figure(figure)
    pool.dice.add(book.amount, label, SIN.id)
    pool.dice.extend(changes)
    return pool


def degenerate(ctx: Context, character: Character, facts: Facts | None = None) -> bool:
    """Take a dot, with no roll. Returns whether any was lost."""
    trait, before = conscience_of(ctx.table, character), _morals(ctx.table, character)
    event = with_amount(ctx, "degenerates", character, 1)
    event.facts |= facts or {}
    with happening(event):
        if trait is None or event.amount < 1:
            return False
        character.traits[trait] = after = max(0, before - event.amount)
        say_about(ctx, character, f"{trait} {before} → {after}")
    return True
