"""What each dot costs in experience, by its sort and the buyer's affinities."""

from dataclasses import dataclass

from msgspec import Struct

from rules.characters.optional_traits import OptionalTrait, optional_named
from rules.characters.traits import Trait, trait_named
from rules.engine.character import Character
from rules.engine.data_files import read_data
from rules.engine.ledger import Ledger
from rules.engine.rule import Rule
from rules.engine.table import Table
from rules.engine.tags import Tags
from rules.engine.text import fold
from rules.language.evaluate import Figure
from rules.language.vocabulary import Reading
from rules.model.events import Facts
from rules.wod.soul.degeneration import conscience_of

PRICES = Rule(
    "xp-prices",
    "The price of a dot",
    "/xp buy pays for each dot on the way, at its new rating times: 5 for an Attribute, 3 for a "
    "Skill or for Morality, Humanity or Harmony, 2 for a Merit, 8 for Blood Potency or Primal "
    "Urge, 5 for a clan Discipline or an affinity Gift and 7 for any other, and 6 for primary "
    "Renown and 8 for any other. A ritual or a rite is twice its level, a specialty or a dot of "
    "Totem 3, and a lost dot of Willpower 8. Each Gift skipped in a list adds 3. A ghoul pays "
    "double for Disciplines. Rituals is new dots times 5, and an Ithaeur pays less for it and for "
    "rites. That, and most of the lists of affinities, are unconfirmed: /rules figures has the "
    "costs and Affinity, for an ST to change.",
    ruleset="wod",
    book=True,
    rulings=(
        "A Merit that comes at only some ratings is paid for at those ratings alone.",
        "Crúac, Theban Sorcery and the Coils belong to no clan.",
        "The ST judges a Merit's prerequisites, and whether a teacher is at hand.",
    ),
)


class PriceList(Struct):
    """`prices.toml`."""

    own_sorts: list[str]
    """Traits that are each a sort of their own."""
    open_lists: list[str]
    """The Gift lists that every werewolf has an affinity for."""
    costs: dict[str, int | str]
    """The formula for one dot of each sort."""
    sorts: dict[str, str]
    """The sort of the traits under each heading of a sheet."""
    most: dict[str, int]
    """The highest rating that XP buys, by name or else by sort."""
    ratings: dict[str, tuple[int, ...]]
    """The only ones that a trait comes at. If empty, it comes at any."""
    affinities: dict[str, dict[str, list[str]]]


_LIST = read_data(__file__, "prices.toml", PriceList)
_CAPPED_BY_POTENCY = ("Attribute", "Skill", "Discipline")
COSTS = {
    sort: Figure(f"{sort} cost", book, "In XP, for one dot.", sees_tags=True)
    for sort, book in _LIST.costs.items()
}
AFFINITY = Figure(
    "Affinity",
    "listed affinity",
    "Whether the `trait` being bought, or a Gift's list, is one of the buyer's own.",
)
MOST_DOTS = Figure(
    "Most dots",
    "max(5, Blood Potency, Primal Urge)",
    "The highest Attribute, Skill or Discipline that XP can buy.",
)
PRICES.provides(
    *COSTS.values(),
    AFFINITY,
    MOST_DOTS,
    Reading("new dots", "The rating that is being bought with XP."),
    Reading("listed affinity", "Whether the books list it for the buyer's clan, auspice or tribe."),
)


@dataclass(frozen=True)
class Buyable:
    """A trait as it is sold."""

    name: str
    sort: str
    family: str
    """What an affinity is for: the trait, or a Gift's list."""
    ratings: tuple[int, ...] = ()
    """The only ones that it comes at, if it skips any."""

    def steps(self, old: int, new: int) -> list[int]:
        return [dot for dot in self.ratings or range(old + 1, new + 1) if old < dot <= new]


def as_buyable(table: Table, character: Character, trait: Trait) -> Buyable | None:
    """`None` for a trait that has no price."""
    optional = optional_named(table.rules, trait.name, character.kind) if trait.is_custom else None
    name, group = (optional or trait).name, (optional or trait).group
    sort = name if name in _LIST.own_sorts else _LIST.sorts.get(group, "")
    if trait.name == conscience_of(table, character):
        sort = "Morality"
    elif not sort:
        sort = next((tag.title() for tag in ("attribute", "skill") if tag in trait.tags), "")
    if not sort or not trait.suits(character):
        return None
    fixed = (optional.dots,) if optional and optional.dots else ()
    series = list_of(table, name) if sort == "Gift" else None
    family = series.name.removesuffix(" Gifts") if series else name
    return Buyable(name, sort, family, _LIST.ratings.get(name, fixed))


def most_dots(table: Table, character: Character, item: Buyable) -> int | None:
    """The highest rating that XP buys, if there is one."""
    if most := _LIST.most.get(item.name) or _LIST.most.get(item.sort):
        return most
    return MOST_DOTS.of(table, character) if item.sort in _CAPPED_BY_POTENCY else None


def list_of(table: Table, gift: str) -> OptionalTrait | None:
    """The list that a Gift is in, or that has this name."""
    lists = (one for one in table.rules.provided(OptionalTrait).values() if one.grants)
    return next((one for one in lists if gift in (one.name, *one.grants)), None)


def _facts(character: Character, family: str, dot: int = 0) -> Facts:
    listed = family in _LIST.open_lists or any(
        family in names and fold(word).removesuffix("s") in fold(character.notes.get(label, ""))
        for label, words in _LIST.affinities.items()
        for word, names in words.items()
    )
    return {"trait": (fold(family),), "new dots": dot, "listed affinity": int(listed)}


def _tags(table: Table, item: Buyable) -> Tags:
    return Tags([fold(item.family), *trait_named(table, item.family).tags])


def has_affinity(table: Table, character: Character, family: str) -> bool:
    return AFFINITY.of(table, character, _facts(character, family)) > 0


def price(table: Table, character: Character, item: Buyable, dot: int, label: str = "") -> Ledger:
    """Of one dot, with what the table's rules make of it."""
    facts = _facts(character, item.family, dot)
    book, *changes = COSTS[item.sort].ledger(table, character, facts, _tags(table, item))
    ledger = Ledger()
    ledger.add(book.amount, f"{{}} for {label or f'dot {dot}'}", book.rule)
    ledger.extend(changes)
    ledger.at_least(0)
    return ledger


def least_price(table: Table, character: Character, item: Buyable, dot: int) -> int:
    """Where the sheet lacks a Clan, Auspice or Tribe, the dot may be at the affinity rate."""
    labels = (name for name in _LIST.affinities if trait_named(table, name).suits(character))
    unsaid = any(not character.notes.get(label) for label in labels)
    facts = _facts(character, item.family, dot) | ({"listed affinity": 1} if unsaid else {})
    return COSTS[item.sort].of(table, character, facts, _tags(table, item))
