"""The figures that decide how any pool is thrown and read."""

from rules.characters.traits import Trait
from rules.engine.character import Character
from rules.engine.ledger import Ledger
from rules.engine.table import Table
from rules.engine.tags import Tags
from rules.engine.text import fold
from rules.language.evaluate import Figure

TARGET = 8
EXCEPTIONAL = 5

TARGET_NUMBER = Figure(
    "Target number",
    TARGET,
    "The lowest face that is a success, from 2 to 10.",
    sees_tags=True,
    sees_target=True,
)
CHANCE_TARGET = Figure(
    "Chance target",
    10,
    "The lowest face that is a success on a chance die.",
    sees_tags=True,
    sees_target=True,
)
AGAIN = Figure(
    "Again",
    10,
    "The lowest face that adds another die, from 6 to 10, or 0 for none.",
    sees_tags=True,
    sees_target=True,
)
ONES_CANCEL = Figure(
    "Ones cancel", 0, "Whether each 1 takes a success away.", sees_tags=True, sees_target=True
)
EXCEPTIONAL_AT = Figure(
    "Exceptional at",
    EXCEPTIONAL,
    "The successes that are exceptional.",
    sees_tags=True,
    sees_target=True,
)
DRAMATIC = Figure(
    "Dramatic failure",
    "chance die = 1",
    "Whether a roll without a success is a dramatic failure.",
    ("roll",),
    sees_target=True,
)
POOL_SIZE = Figure(
    "Pool size",
    "base dice",
    "A roll's dice. In `set`, `book` has every modifier in it.",
    sees_tags=True,
    sees_target=True,
)
SUCCESS_LIMIT = Figure(
    "Success limit",
    0,
    "The most successes that a roll scores, or 0 for any.",
    sees_tags=True,
    sees_target=True,
)
UNSKILLED = Figure(
    "Unskilled penalty",
    "if(roll is mental, 3, 1)",
    "The dice lost for a Skill without dots.",
    label="unskilled",
    sees_tags=True,
)
OF_EVERY_POOL = (
    POOL_SIZE,
    TARGET_NUMBER,
    CHANCE_TARGET,
    AGAIN,
    ONES_CANCEL,
    EXCEPTIONAL_AT,
    DRAMATIC,
    SUCCESS_LIMIT,
    UNSKILLED,
)


def unskilled_penalty(table: Table, character: Character | None, skill: Trait) -> Ledger:
    return UNSKILLED.ledger(table, character, tags=Tags([fold(skill.name), *skill.tags])).negated()


def changed_by(figure: Ledger) -> str:
    """The labels of the rules that changed a figure, or none if the last is a secret."""
    labels = dict.fromkeys(term.label for term in figure.terms[1:] if not term.veil)
    return "" if figure.terms[-1].veil else ", ".join(labels)
