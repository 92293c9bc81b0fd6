"""Specialties, by the book."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.dice.roll import PoolWords
from rules.engine.hooks import CharacterQuestion
from rules.engine.ledger import Term
from rules.engine.names import matches, pick_name
from rules.engine.refusal import Refusal
from rules.engine.rule import Rule
from rules.language.evaluate import Figure
from rules.language.vocabulary import Reading
from rules.wod.pools.pool import Pool

SPECIALTIES = Rule(
    "specialties",
    "Specialties",
    "A specialty adds a die to its own Skill where it fits. Put it on the sheet as Brawl 3 "
    "(Claws), and in a roll as brawl.claws.",
    ruleset="wod",
    book=True,
)

SPECIALTY_DICE = Figure(
    "Specialty dice",
    "specialties",
    "What a roll's specialties add, together.",
    sees_tags=True,
    sees_target=True,
)
SPECIALTIES.provides(SPECIALTY_DICE, Reading("specialties", "How many specialties the roll names."))


@dataclass
class BorrowedSpecialty(CharacterQuestion[Term]):
    """What a specialty is worth under a Skill other than its own. A rule may refuse instead."""

    specialty: str
    home: str
    skill: str


@SPECIALTIES.adds(Pool, order=-20)
def _specialties(pool: Pool) -> Iterator[Term]:
    character = pool.character
    if character is None or not pool.specialties:
        return
    homes = {name: skill for skill, names in character.specialties.items() for name in names}
    counted = set()
    for skill, typed in pool.specialties:
        own = character.specialties.get(skill, [])
        hint = f"Give {character.name} one with /character set traits:{skill} ({typed})."
        name = pick_name(typed, (own if matches(typed, own) else homes), "specialty", hint)
        if name in counted:
            continue
        counted.add(name)
        if name in own:
            yield Term(1, name)
        elif lent := pool.table.rules.ledger(
            BorrowedSpecialty(pool.table, character, name, homes[name], skill)
        ).terms:
            yield from lent
        else:
            raise Refusal(
                f"{name} is a specialty of {homes[name]}, and does not count under {skill}."
            )
    yield from pool.figure(SPECIALTY_DICE, {"specialties": len(counted)}).terms[1:]


@SPECIALTIES.adds(PoolWords)
def _dotted(words: PoolWords) -> Iterator[str]:
    for skill, names in words.character.specialties.items() if words.character else ():
        yield from (f"{skill}.{name}" for name in names)
