"""The house rules that depend on Blood Potency: deeper pools, trait caps and extra Health."""

from collections.abc import Iterator

from rules.characters.edit_sheet import SheetWritten
from rules.characters.sheet import Section, SheetSections, without_secrets
from rules.characters.traits import Stat, Trait, adds_to, dots, stat, trait_named
from rules.engine.ledger import Term
from rules.engine.rule import Rule
from rules.engine.table import Table
from rules.wod.vampires.blood.vitae import VITAE_CAPACITY, Capacity, capacity
from rules.wod.vampires.traits import POTENCY, VAMPIRE, is_vampire, potency

_CHART = ((12, 1), (14, 2), (16, 3), (18, 4), (20, 5), (25, 6), (30, 7))
"""From Blood Potency 1 up: the Vitae held, and the Vitae spent in a turn."""
_USUAL_CAP = 5
HIGHEST = "Highest Potency"

BLOOD_POTENCY = Rule(
    "blood-potency",
    "Blood Potency",
    "Vitae held / spent a turn at Blood Potency 1 to 7: "
    + ", ".join(f"{held}/{spent}" for held, spent in _CHART)
    + ". From 8 an ST enters the figures on the sheet, as Vitae 40/40, Vitae per turn 8. "
    "Attributes and Skills stop at 5 dots, or at Blood Potency once that is higher; Disciplines "
    "can raise them further.",
    ruleset="gritty",
    rulings=(
        "The table's worked examples assume a lower limit a turn than its chart gives. The chart "
        "wins.",
        "Until an ST enters their figures, a vampire above Blood Potency 7 has those of 7.",
    ),
)
_RATE = BLOOD_POTENCY.setting(
    "per-turn",
    "chart",
    "Vitae a turn: by the chart, or as the examples have it (Blood Potency ÷ 2 + 1).",
    "chart",
    "examples",
)


def _as_the_examples(level: int) -> int:
    return level // 2 + 1


def _row(level: int) -> tuple[int, int]:
    return _CHART[min(level, len(_CHART)) - 1]


@BLOOD_POTENCY.fills(VITAE_CAPACITY)
def _capacity(table: Table, level: int) -> Capacity:
    maximum, per_turn = _row(level)
    if _RATE.of(table) == "examples":
        per_turn = _as_the_examples(level)
    return Capacity(maximum, per_turn, is_open=level > len(_CHART))


@BLOOD_POTENCY.on(SheetWritten)
def _cap_traits(written: SheetWritten) -> None:
    table, character = written.ctx.table, written.character
    if not is_vampire(character):
        return
    level = potency(table, character)
    cap = max(_USUAL_CAP, level)
    for name, now in character.traits.items():
        capped = {"attribute", "skill"} & set(trait_named(table, name).tags)
        if capped and now > max(cap, dots(table, written.before, name)):
            written.ctx.limit(
                f"At {POTENCY} {level}, Attributes and Skills stop at {cap}: {name} cannot be "
                f"{now}."
            )
    if capacity(table, character).is_open and level != potency(table, written.before):
        written.report.remarks.append(
            f"From {POTENCY} 8 an ST enters the pool, as in Vitae 40/40, Vitae per turn 8."
        )


BLOOD_HEALTH = Rule(
    "blood-health",
    "Health from the blood",
    "A vampire has extra Health by the highest Blood Potency that they ever reached, and keeps it "
    f"when the blood thins. The sheet then records it as {HIGHEST}.",
    ruleset="gritty",
    rulings=("The bonus is Blood Potency ÷ 2, rounded down, + 1: both worked examples fit that.",),
)
_BONUS = BLOOD_HEALTH.setting(
    "bonus",
    "examples",
    "As the examples have it (Blood Potency ÷ 2 + 1), or the chart's Vitae a turn.",
    "examples",
    "chart",
)
BLOOD_HEALTH.provides(Trait(HIGHEST, "Advantages", most=10, kinds=(VAMPIRE,)))


@adds_to(BLOOD_HEALTH, "Health")
def _health(of: Stat) -> Iterator[Term]:
    if is_vampire(of.character):
        level = max(potency(of.table, of.character), dots(of.table, of.character, HIGHEST))
        by_chart = _BONUS.of(of.table) == "chart"
        yield Term(_row(level)[1] if by_chart else _as_the_examples(level), BLOOD_HEALTH.name)


@BLOOD_HEALTH.adds(SheetSections)
def _health_section(sections: SheetSections) -> Iterator[Section]:
    if is_vampire(vampire := sections.character):
        health = stat(without_secrets(sections.table, vampire), vampire, "Health")
        yield Section("Health", f"{health.total} = {health}")


@BLOOD_HEALTH.on(SheetWritten)
def _record_highest_potency(written: SheetWritten) -> None:
    table, character = written.ctx.table, written.character
    was, peak = potency(table, written.before), dots(table, character, HIGHEST)
    corrected = peak != dots(table, written.before, HIGHEST)
    if is_vampire(character) and was > max(potency(table, character), peak) and not corrected:
        character.traits[HIGHEST] = was
        written.report.remarks.append(f"The Health of {POTENCY} {was} stays, as {HIGHEST} {was}.")
