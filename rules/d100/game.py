"""The Delta Green family as a `Game`."""

from rules.d100.checks.check import CheckRolled
from rules.d100.language import LANGUAGE
from rules.d100.odds import samples
from rules.engine.data_files import read_data
from rules.engine.game import Game, Help

GAME = Game(
    "d100",
    rulesets={"d100": "Delta Green family, with Willpower spent for percent"},
    help=read_data(__file__, "help.toml", Help),
    language=LANGUAGE,
    words={"a botch": "a fumble", "an exceptional success": "a critical success"},
    states={
        "broken-down": "broken down",
        "permanently-insane": "permanently insane",
        "temporary-insanity": "temporarily insane",
    },
    luck={CheckRolled: samples},
)
