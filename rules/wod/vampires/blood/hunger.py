"""Hunger levels, which follow from the Vitae left."""

from collections.abc import Iterator

from rules.characters.pools import PoolChanged, left
from rules.characters.privacy import is_private, say_about
from rules.characters.sheet import StatusWords
from rules.engine.character import Character
from rules.engine.ledger import Term
from rules.engine.table import Table
from rules.engine.text import numeral
from rules.language.evaluate import Figure
from rules.language.vocabulary import Reading
from rules.model.events import fire
from rules.wod.vampires.blood.vitae import BLOOD, VITAE
from rules.wod.vampires.traits import is_vampire

HUNGRY = Figure("Hungry at", 4, "The Vitae at or below which a vampire is hungry.")
STARVING = Figure("Starving at", 1, "The Vitae at or below which a vampire is starving.")
_HUNGER, _STARVATION = Term(-1, "hungry"), Term(-2, "starving")


def hunger(table: Table, character: Character) -> Term | None:
    """What it does to resisting frenzy, if the character is a hungry vampire."""
    return _at(table, character, left(table, character, VITAE)) if is_vampire(character) else None


def _at(table: Table, vampire: Character, vitae: int) -> Term | None:
    if vitae > HUNGRY.of(table, vampire):
        return None
    return _STARVATION if vitae <= STARVING.of(table, vampire) else _HUNGER


def hunger_level(table: Table, character: Character) -> int:
    return -pangs.amount if (pangs := hunger(table, character)) else 0


BLOOD.provides(
    HUNGRY,
    STARVING,
    Reading("hunger", "1 for a hungry vampire, and 2 for a starving one.", hunger_level),
)


@BLOOD.adds(StatusWords)
def _on_the_tracker(marks: StatusWords) -> Iterator[str]:
    # Anyone sees a mark, and this one would tell of a private pool.
    pangs = hunger(marks.table, marks.character)
    if pangs and not is_private(marks.table, marks.character):
        yield pangs.label


@BLOOD.on(PoolChanged)
def _announce_hunger(changed: PoolChanged) -> None:
    ctx, vampire = changed.ctx, changed.character
    if changed.pool != VITAE or changed.after >= changed.before or not is_vampire(vampire):
        return
    pangs = _at(ctx.table, vampire, changed.after)
    if pangs and pangs != _at(ctx.table, vampire, changed.before):
        text = f"{vampire.name} is {pangs.label}: {numeral(pangs.amount)} to resist frenzy."
        say_about(ctx, vampire, text, style="note")
        fire(ctx, "becomes starving" if pangs is _STARVATION else "becomes hungry", vampire)
