"""Rolls initiative and sorts the turn order."""

from typing import NamedTuple

from rules.characters.privacy import is_private, working
from rules.characters.sheet import without_secrets
from rules.characters.traits import rating, stat
from rules.engine.cache import cached
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.ledger import Ledger, Term
from rules.engine.refusal import within
from rules.engine.table import Table
from rules.engine.text import listing, numeral
from rules.model.events import ROLLS_INITIATIVE, fire
from rules.model.scene import INITIATIVE, Combatant, Scene

STAT = "Initiative"
_ROLLOFF_DIE = 10
_MOST_ROLLOFFS = 20
_rating = cached(rating)


class InitiativePlace(NamedTuple):
    character: Character
    combatant: Combatant
    total: int
    modifier: int

    @property
    def seen(self) -> bool:
        return self.character.visibility == "seen"

    @property
    def rank(self) -> tuple[int, int, list[int]]:
        return self.total, self.modifier, self.combatant.rolloff


def place_of(table: Table, combatant: Combatant) -> InitiativePlace:
    character = table.get(Character, combatant.character)
    assert character is not None, "a character leaves its scene before it leaves the table"
    modifier = _rating(table, character, STAT)
    return InitiativePlace(character, combatant, combatant.rolled + modifier, modifier)


def order(table: Table, scene: Scene) -> list[InitiativePlace]:
    """First to act first. It is read afresh, so a change of form moves a character at once."""
    places = [place_of(table, combatant) for combatant in scene.combatants]
    places.sort(key=lambda place: place.rank, reverse=True)
    for place in [place for place in places if place.combatant.ahead_of]:
        level = (other for other in places if other.total == place.total)
        if other := next((o for o in level if o.character.id == place.combatant.ahead_of), None):
            places.remove(place)
            places.insert(places.index(other), place)
    return places


def from_present_turn(scene: Scene, places: list[InitiativePlace]) -> list[InitiativePlace]:
    """The order turned so that whoever has the turn is first, for a crowd that is cut short."""
    at = next((at for at, place in enumerate(places) if place.character.id == scene.turn), 0)
    return [*places[at:], *places[:at]]


def known_total(table: Table, place: InitiativePlace) -> int:
    """Initiative as a player knows it. A secret effect moves them, but not their number."""
    known = _as_known(table, place.character)
    if known is table:
        return place.total
    return place.combatant.rolled + rating(known, place.character, STAT)


def _as_known(table: Table, character: Character) -> Table:
    return table if character.is_npc else without_secrets(table, character)


def roll_initiative(ctx: Context, character: Character, combatant: Combatant, label: str) -> None:
    throw = ctx.table.rules.filled(INITIATIVE)
    ledger = throw(ctx, character) if throw else Ledger()
    combatant.rolled = ledger.total
    own = stat(_as_known(ctx.table, character), character, STAT)
    if any(term.trait == STAT for term in own):
        # A total that the sheet states is one number, whatever it was worked out from.
        stated = Term(sum(term.amount for term in own if term.trait), "modifier")
        own = Ledger([stated, *(term for term in own if not term.trait)])
    ledger.extend(own.nonzero())
    line = working(ctx.table, character, f"{label} {numeral(ledger.total)}", ledger)
    if is_private(ctx.table, character):
        # Where there is no die, the total is a rating off the sheet.
        line.text = []
    ctx.result.add(line)
    fire(ctx, ROLLS_INITIATIVE, character, facts={"amount": combatant.rolled})


def set_initiative(ctx: Context, character: Character, combatant: Combatant, total: int) -> None:
    modifier = rating(_as_known(ctx.table, character), character, STAT)
    combatant.rolled = within(STAT, total, -99, 999) - modifier


def break_ties(ctx: Context, scene: Scene, newcomers: list[Combatant]) -> None:
    """Roll off where total and modifier are level. Those who came in together stay together."""
    arrived = {combatant.character for combatant in newcomers}
    level: dict[tuple[int, int], list[InitiativePlace]] = {}
    # A hidden NPC takes no part, since the others would see themselves rolling against it.
    for place in order(ctx.table, scene):
        if place.seen:
            level.setdefault((place.total, place.modifier), []).append(place)
    for tied in level.values():
        new = [place for place in tied if place.character.id in arrived]
        rivals = [place for place in tied if place.character.id not in arrived]
        for depth in range(_MOST_ROLLOFFS):
            if not (new and rivals):
                break
            if unrolled := [place for place in rivals if len(place.combatant.rolloff) <= depth]:
                _roll_tiebreak(ctx, unrolled, tied)
            face = _roll_tiebreak(ctx, new, tied)
            rivals = [place for place in rivals if place.combatant.rolloff[depth] == face]


def _roll_tiebreak(
    ctx: Context, together: list[InitiativePlace], tied: list[InitiativePlace]
) -> int:
    face = ctx.chance.die(_ROLLOFF_DIE)
    for place in together:
        place.combatant.rolloff.append(face)
    text = f"Roll-off for {listing(place.character.name for place in together)}: {face}"
    tells_of_a_sheet = any(is_private(ctx.table, place.character) for place in tied)
    ctx.result.secret(text, "" if tells_of_a_sheet else text, style="note")
    return face
