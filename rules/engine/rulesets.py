"""The presets that a table chooses from."""

from typing import NamedTuple


class Ruleset(NamedTuple):
    game: str
    summary: str


RULESETS = {
    "wod": Ruleset("wod", "World of Darkness, by the book"),
    "larp": Ruleset("wod", "World of Darkness as a werewolf LARP that draws cards"),
    "gritty": Ruleset(
        "wod", "World of Darkness with deadly combat, changed vampires and werewolves"
    ),
    "d100": Ruleset("d100", "Delta Green family, with Willpower spent for percent"),
    "d20": Ruleset("d20", "Pathfinder and 3.5, with a crit deck"),
}
