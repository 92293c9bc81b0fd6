"""Health as sheets and trackers show it."""

from collections.abc import Iterator

from rules.characters.sheet import CONDITION, Condition
from rules.engine.character import Character
from rules.engine.table import Table
from rules.engine.text import numeral
from rules.scenes.state import Skipped
from rules.wod.health.penalties import pain
from rules.wod.health.track import HEALTH_TRACK, health_word, plight, shown


@HEALTH_TRACK.fills(CONDITION)
def _condition(table: Table, character: Character) -> Condition:
    state, dice = plight(table, character), pain(table, character).dice
    penalty = f"{numeral(dice)} to rolls" if dice and not state.helpless else ""
    details = ", ".join(filter(None, [state.word, penalty]))
    exact = shown(table, character) + (f" ({details})" if details else "")
    return Condition(exact, health_word(table, character))


@HEALTH_TRACK.adds(Skipped)
def _out_of_action(asked: Skipped) -> Iterator[str]:
    if (state := plight(asked.table, asked.character)).helpless:
        yield state.word
