"""The traits of monsters, and immunity to conditions and to the loss of ability scores."""

from rules.characters.optional_traits import OptionalTrait
from rules.d20.health.resistances import immunities, wards_off
from rules.d20.traits import SHEETS
from rules.engine.rule import Rule
from rules.language.vocabulary import Reading
from rules.model.events import ANY_CONDITION, RuleEvent, event_topic
from rules.scenes.custom_effects import BY_HAND

SHEETS.provides(
    *(OptionalTrait(name, "Nature", 1) for name in ("Ferocity", "Grab", "Swarm")),
    *(OptionalTrait(name, "Defense") for name in ("Concealed", "Fast healing", "Regeneration")),
)

IMMUNITIES = Rule(
    "d20-immunities",
    "Immunities",
    "A sheet's Immune stops the conditions that it names, such as paralysis or stunning, and "
    "whatever counts as poison, disease, sleep, fear, a charm or mind-affecting if it names that. "
    "Undead, construct, elemental, ooze, plant and swarm traits stand for the book's lists.",
    ruleset="d20",
    book=True,
    rulings=("An ST's /scene effect takes hold whatever the sheet says.",),
)
IMMUNITIES.provides(
    Reading(
        "immunity",
        "What the sheet and the creature's type make it immune to: `immunity is poison`.",
        lambda _, character: immunities(character),
        words=lambda _: (),
    ),
)


@IMMUNITIES.bind(event_topic(ANY_CONDITION), 0)
def _cancel_if_immune(event: RuleEvent) -> None:
    if not event.tags.has(BY_HAND):
        event.is_canceled |= wards_off(event.character, event.tags)


@IMMUNITIES.bind(event_topic("takes trait damage"), 0)
def _keep_scores(event: RuleEvent) -> None:
    event.is_canceled |= "ability damage" in immunities(event.character)
