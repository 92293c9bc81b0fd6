"""Attributes, Skills, and the traits derived from them."""

from collections.abc import Iterator

from rules.characters.traits import MORTAL, Stat, Trait, derives, term
from rules.engine.ledger import Term
from rules.engine.rule import Rule

TRAITS = Rule(
    "traits",
    "Traits",
    "Attributes start at 1 and Skills at 0. Health is Stamina + Size, Willpower is Resolve + "
    "Composure, Defense is the lower of Wits and Dexterity, Initiative is Dexterity + Composure, "
    "and Speed is Strength + Dexterity + 5.",
    ruleset="wod",
    book=True,
)

ATTRIBUTES = {
    "mental": ("Intelligence", "Wits", "Resolve"),
    "physical": ("Strength", "Dexterity", "Stamina"),
    "social": ("Presence", "Manipulation", "Composure"),
}
SKILLS = {
    "mental": (
        *("Academics", "Computer", "Crafts", "Investigation"),
        *("Medicine", "Occult", "Politics", "Science"),
    ),
    "physical": (
        *("Athletics", "Brawl", "Drive", "Firearms"),
        *("Larceny", "Stealth", "Survival", "Weaponry"),
    ),
    "social": (
        *("Animal Ken", "Empathy", "Expression", "Intimidation"),
        *("Persuasion", "Socialize", "Streetwise", "Subterfuge"),
    ),
}
_ALSO = {
    "Animal Ken": ("AnimalKen",),
    "Computer": ("Computers",),
    "Intimidation": ("Intimidate",),
    "Persuasion": ("Persuade",),
    "Socialize": ("Socialise",),
    "Weaponry": ("Melee",),
}

TRAITS.provides(
    MORTAL,
    *(
        Trait(
            name,
            category.title(),
            aliases=(name[:3],),
            default=1,
            least=1,
            most=20,
            floor=1,
            tags=(category, "attribute"),
        )
        for category, names in ATTRIBUTES.items()
        for name in names
    ),
    *(
        Trait(name, "Skills", aliases=_ALSO.get(name, ()), most=20, floor=0, tags=(kind, "skill"))
        for kind, names in SKILLS.items()
        for name in names
    ),
    Trait("Health", "Advantages", "derived", least=1, most=60, floor=1),
    Trait("Defense", "Advantages", "derived", aliases=("Defence",), most=30, floor=0),
    Trait("Initiative", "Advantages", "derived", aliases=("Init",), least=-20, most=50),
    Trait("Speed", "Advantages", "derived", floor=0),
    Trait("Size", "Advantages", default=5, least=1, most=50, floor=1),
    Trait("Morality", "Advantages", default=7, most=10, kinds=("mortal",)),
    Trait("Willpower", "Advantages", "pool", aliases=("WP",), most=40),
    Trait("Virtue", "Notes", "word"),
    Trait("Vice", "Notes", "word"),
)


def unskilled_penalty(skill: Trait) -> int:
    return -3 if "mental" in skill.tags else -1


@derives(TRAITS, "Health")
def _health(of: Stat) -> Iterator[Term]:
    yield from (term(of.table, of.character, name) for name in ("Stamina", "Size"))


@derives(TRAITS, "Willpower")
def _willpower(of: Stat) -> Iterator[Term]:
    yield from (term(of.table, of.character, name) for name in ("Resolve", "Composure"))


@derives(TRAITS, "Defense")
def _defense(of: Stat) -> Iterator[Term]:
    reflexes = (term(of.table, of.character, name) for name in ("Wits", "Dexterity"))
    yield min(reflexes, key=lambda reflex: reflex.amount)


@derives(TRAITS, "Initiative")
def _initiative(of: Stat) -> Iterator[Term]:
    yield from (term(of.table, of.character, name) for name in ("Dexterity", "Composure"))


@derives(TRAITS, "Speed")
def _speed(of: Stat) -> Iterator[Term]:
    yield from (term(of.table, of.character, name) for name in ("Strength", "Dexterity"))
    yield Term(5, "species")
