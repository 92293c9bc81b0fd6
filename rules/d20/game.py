"""Pathfinder and 3.5 as a `Game`."""

from rules.d20.language import LANGUAGE
from rules.engine.data_files import read_data
from rules.engine.game import Game, Help

GAME = Game(
    "d20",
    rulesets={"d20": "Pathfinder and 3.5, with a crit deck"},
    help=read_data(__file__, "help.toml", Help),
    language=LANGUAGE,
    words={
        "turn": "round",
        "night": "day",
        "Defense": "AC",
        "a botch": "a fumble",
        "an exceptional success": "a critical success",
    },
    states={"bleed": "bleeding"},
)
