"""What an attack has to reach: AC, touch AC or CMD, ready or flat-footed, and any miss chance."""

from rules.characters.traits import dots, stat
from rules.d20.checks import Check
from rules.d20.traits import BASE_CMD, ability_terms, modifier, modifier_of
from rules.engine.character import Character
from rules.engine.ledger import Ledger, Term
from rules.engine.table import Table
from rules.language.evaluate import Figure
from rules.model.effects import bonus_type_of

MANEUVER = "maneuver"
"""The tag of an attack that goes against CMD."""

NUMBER_TO_HIT = Figure(
    "Number to hit",
    "rating",
    "What an attack on the character must reach. `rating` is the AC or CMD that it meets.",
    ("roll", "weapon"),
)
LOSES_DEXTERITY = Figure(
    "Loses Dexterity",
    "is flat-footed or roll is flat-footed or roll is invisible or target is invisible",
    "Whether an attack finds the character without their Dexterity and dodge bonuses.",
    ("weapon",),
)
MISS_CHANCE = Figure(
    "Miss chance", 0, "The percent of the character's own hits that miss after all.", ("weapon",)
)
CONCEALMENT = Figure(
    "Concealment",
    0,
    "The percent of hits on the character that miss after all. Of this and the attacker's "
    "Miss chance, the higher counts.",
    ("weapon",),
)
FIGURES = (NUMBER_TO_HIT, LOSES_DEXTERITY, MISS_CHANCE, CONCEALMENT)

_WORN = ("armor", "shield", "natural armor")
"""The types of bonus that a touch passes."""
_AGAINST_MANEUVERS = (
    *("circumstance", "deflection", "dodge", "insight"),
    *("luck", "morale", "profane", "sacred"),
)


def number_to_hit(table: Table, attack: Check) -> Ledger:
    target, tags, attacker = attack.target, attack.tags, attack.character
    assert target is not None
    ledger = stat(table, target, "AC", tags, attacker, attack.facts)
    if tags.has(MANEUVER):
        ledger = _maneuver_defense(table, target, attack, ledger)
    elif tags.has("touch"):
        usual = _written_ac(table, target)
        ledger = _without(ledger, *_WORN)
        ledger.add(touch_ac(table, target) - usual, "touch")
        ledger.extend(_changes_to(table, attack, "Touch AC", touch_ac(table, target)))
    if LOSES_DEXTERITY.of(table, target, attack.facts, tags, attacker):
        ledger = _without(ledger, "dodge")
        ledger.add(lost := _lost_when_flat_footed(table, target), "flat-footed")
        ledger.extend(
            _changes_to(table, attack, "Flat-footed AC", _written_ac(table, target) + lost)
        )
    facts = attack.facts | {"rating": ledger.total}
    ledger.extend(NUMBER_TO_HIT.changes(table, target, facts, tags, attacker))
    return ledger


def _changes_to(table: Table, attack: Check, name: str, written: int) -> list[Term]:
    """What rules and effects do to one of the target's other ACs."""
    assert attack.target is not None
    against = attack.tags, attack.character, attack.facts
    return stat(table, attack.target, name, *against, Ledger([Term(written)])).terms[1:]


def miss_chance(table: Table, attack: Check) -> int:
    attacker, target, facts, tags = attack.character, attack.target, attack.facts, attack.tags
    own = MISS_CHANCE.of(table, attacker, facts, tags, target)
    return max(own, CONCEALMENT.of(table, target, facts, tags, attacker))


def armor(table: Table, character: Character) -> int:
    """What the sheet's AC has that its touch AC lacks."""
    return _written_ac(table, character) - touch_ac(table, character)


def touch_ac(table: Table, character: Character) -> int:
    bare = min(_written_ac(table, character), 10 + _own_dexterity(table, character))
    return character.traits.get("Touch AC", bare)


def _own_dexterity(table: Table, character: Character) -> int:
    return modifier_of(dots(table, character, "Dexterity") or 10)


def _written_ac(table: Table, character: Character) -> int:
    return character.traits.get("AC", 10 + _own_dexterity(table, character))


def _lost_when_flat_footed(table: Table, character: Character) -> int:
    """A Dexterity bonus goes, with what effects have made of it. A penalty stays."""
    own, usual = max(_own_dexterity(table, character), 0), _written_ac(table, character)
    written = character.traits.get("Flat-footed AC", usual - own)
    return written - usual + own - max(modifier(table, character, "Dexterity"), 0)


def _without(ledger: Ledger, *types: str) -> Ledger:
    return Ledger([term for term in ledger if term.amount < 0 or bonus_type_of(term) not in types])


def _maneuver_defense(table: Table, target: Character, attack: Check, ac: Ledger) -> Ledger:
    ledger = stat(table, target, "CMD", attack.tags, attack.character, attack.facts)
    if "CMD" in target.traits:
        abilities = ("Strength", "Dexterity")
        for name in abilities:
            ledger.extend(ability_terms(table, target, name, in_total=True))
    else:
        ledger.terms[0] = Term(BASE_CMD.of(table, target), "CMD")
    # Dexterity is counted above, and the first term is the AC itself.
    for term in (term for term in ac.terms[1:] if term.trait != "Dexterity"):
        if term.amount < 0 or bonus_type_of(term) in _AGAINST_MANEUVERS:
            ledger.terms.append(term)
    return ledger.stack().nonzero()
