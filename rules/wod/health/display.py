"""Displays health on sheets and trackers."""

from collections.abc import Iterator

from rules.characters.sheet import CONDITION, Condition
from rules.engine.character import Character
from rules.engine.table import Table
from rules.engine.text import numeral
from rules.model.scene import Skip, SkipReason
from rules.wod.health.penalties import wound_penalty
from rules.wod.health.track import (
    DEAD,
    DYING,
    HEALTH_TRACK,
    UNCONSCIOUS,
    health_word,
    incapacity,
    track_text,
)


@HEALTH_TRACK.fills(CONDITION)
def _condition(table: Table, character: Character) -> Condition:
    state, dice = incapacity(table, character), wound_penalty(table, character)
    penalty = f"{numeral(dice)} to rolls" if dice and not state.helpless else ""
    # Being unconscious is an effect, and is listed with the others.
    details = ", ".join(filter(None, ["" if state == UNCONSCIOUS else state.word, penalty]))
    exact = track_text(table, character) + (f" ({details})" if details else "")
    seen = state.seen(table, character)
    return Condition(
        exact,
        health_word(table, character),
        is_dead=DEAD in (state, state.looks_like),
        is_down=state.helpless,
        is_dying=seen == DYING,
        is_unconscious=seen == UNCONSCIOUS,
    )


@HEALTH_TRACK.adds(SkipReason)
def _out_of_action(asked: SkipReason) -> Iterator[Skip]:
    if (state := incapacity(asked.table, asked.character)).helpless:
        word = state.seen(asked.table, asked.character).word
        yield Skip(word, is_helpless=True, is_in_status=state != UNCONSCIOUS)
