"""The World of Darkness as a `Game`."""

from rules.engine.data_files import read_data
from rules.engine.game import Game, Help
from rules.wod.language import LANGUAGE
from rules.wod.odds.luck import samples
from rules.wod.pools.pool import PoolRolled

GAME = Game(
    "wod",
    rulesets={
        "wod": "World of Darkness, by the book",
        "larp": "World of Darkness as a werewolf LARP that draws cards",
        "gritty": "World of Darkness with deadly combat, changed vampires and werewolves",
    },
    help=read_data(__file__, "help.toml", Help),
    language=LANGUAGE,
    turns_a_minute=20,
    states={"death-rage": "in Death Rage", "frenzy": "in frenzy", "torpor": "in torpor"},
    luck={PoolRolled: samples},
    opening_settings={"gritty": {"armor-soak": {"soaks": "successes"}}},
)
