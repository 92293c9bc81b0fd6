"""The names that a rule may use at a table, and how the table spells each."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from rapidfuzz.distance import OSA

from rules.characters.optional_traits import OptionalTrait
from rules.characters.traits import Trait, custom_traits, spellings
from rules.engine.character import Character
from rules.engine.names import unknown
from rules.engine.refusal import Refusal
from rules.engine.table import Table
from rules.engine.tags import Circumstance
from rules.engine.text import fold, quoted
from rules.language.data_rule import DataRule
from rules.language.evaluate import Figure, listed_traits
from rules.language.nouns import singular
from rules.language.syntax.definition import Definition
from rules.language.syntax.durations import measure
from rules.language.syntax.steps import parse_step
from rules.language.vocabulary import Reading, language_of
from rules.scenes.custom_effects import CONDITIONS

NEW_POOL = "A new pool needs a [[pool]] of its own, with a name and a max."


class Names:
    """`pending` are definitions that come in together, and so may name each other.

    When `trusting`, a new name is never taken for a slip: the file is an export, already checked,
    and Croupier may since have learned a word that is close to one of its own. Any file may be
    older than a tag that its `circumstance` has since become.
    """

    def __init__(
        self,
        table: Table,
        pending: Sequence[Definition] = (),
        *,
        trusting: bool = False,
        from_file: bool = False,
    ) -> None:
        self.table, self.language, self.trusting = table, language_of(table.game), trusting
        self.pending, self.from_file = pending, from_file
        self.in_force = list(table.rules.provided(DataRule).values())
        self.definitions = [*(data.definition for data in self.in_force), *pending]
        self.readings = table.rules.provided(Reading)
        self.figures = table.rules.provided(Figure)

    @cached_property
    def traits(self) -> dict[str, Trait]:
        """Those with a rating: the game's, and any that somebody at the table has."""
        table = self.table
        custom = [trait for one in table.scan(Character) for trait in custom_traits(table, one)]
        pools = [Trait(one.name, "", "pool") for one in self.pending if one.section == "pool"]
        known = {name: t for name, t in spellings(table.rules).items() if t.role != "word"}
        custom += (Trait(t.name, t.group) for t in table.rules.provided(OptionalTrait).values())
        return {fold(t.name): t for t in custom} | known | {fold(t.name): t for t in pools}

    @cached_property
    def numbers(self) -> dict[str, str]:
        """All that a formula reads as a number, by folded name."""
        named = (name for one in self.pending for name in (*one.set_, *one.add))
        readings = (one.name for one in self.readings.values() if not one.words)
        others = {fold(name): name for name in (*named, *readings)}
        figures = {key: figure.name for key, figure in self.figures.items()}
        return others | figures | {key: trait.name for key, trait in self.traits.items()}

    @cached_property
    def sheet_words(self) -> dict[str, Trait]:
        """The traits that are words, such as Clan, and the notes on anyone's sheet."""
        notes = (name for one in self.table.scan(Character) for name in one.notes)
        known = {key: t for key, t in spellings(self.table.rules).items() if t.role == "word"}
        return {fold(name): Trait(name, "", "word") for name in notes} | known

    @cached_property
    def listed(self) -> set[str]:
        """What anyone's sheet only lists in a note, as it does a feat, by folded name."""
        sheets = self.table.scan(Character)
        return {name for one in sheets for name in listed_traits(self.table, one)}

    @cached_property
    def conditions(self) -> list[str]:
        """The game's, and those that rules define."""
        defined = (w for one in self.definitions for w in one.condition if _defines(one, w))
        of_game = (*self.language.own_conditions, *self.language.states)
        return sorted({*CONDITIONS, "surprised", *of_game, *map(fold, defined)})

    @cached_property
    def inflicted(self) -> set[str]:
        """The conditions that some step gives, and the names of rules that leave an effect."""
        found = {fold(one.name) for one in self.definitions if one.lasts}
        found.update(self.language.inflicts)
        for text in (text for one in self.definitions for text in one.steps if "become" in text):
            try:
                found.add(fold(parse_step(text, self.numbers).words))
            except Refusal:
                # Its own rule's check reports it, with its line.
                continue
        return found

    @cached_property
    def tags(self) -> list[str]:
        """Every tag that the game or a built-in rule can put on a roll."""
        table = self.table
        of_traits = (tag for trait in table.rules.provided(Trait).values() for tag in trait.tags)
        circumstances = (
            thing.name
            for rule in table.rules.known.values()
            if rule.id not in table.config.own_rules
            for thing in rule.vocabulary
            if isinstance(thing, Circumstance)
        )
        own = [rule.get("circumstance") for rule in table.config.own_rules.values()]
        of_game = (tag for tag in self.language.tags(table) if tag not in own)
        return sorted({*of_traits, *circumstances, *of_game})

    @cached_property
    def circumstances_of_data(self) -> set[str]:
        things = (thing for rule in self.table.rules.known.values() for thing in rule.vocabulary)
        return {thing.definition.circumstance for thing in things if isinstance(thing, DataRule)}

    @cached_property
    def tags_of_rules(self) -> list[str]:
        """A rule's test has the rule's name among its tags, and what it `counts_as`."""
        tested = (one.name for one in self.definitions if one.has_test)
        given = (word for one in self.definitions for word in (*one.counts_as, one.circumstance))
        return [
            fold(word) for word in (*tested, *given, "resistance", "contested", "halved") if word
        ]

    def of_section(self, section: str) -> list[str]:
        return [one.name for one in self.definitions if one.section == section]

    def trait(self, typed: str) -> str:
        """A name that is close to one of the game's is a slip. Any other is a custom trait."""
        if fold(typed) in self.traits:
            return self.traits[fold(typed)].name
        if fold(typed) in spellings(self.table.rules):
            raise Refusal(f"{quoted(typed)} is a word on a sheet, and has no rating.")
        known = self.table.rules.provided(Trait).values()
        self.refuse_typo(typed, (trait.name for trait in known if trait.role != "word"), "trait")
        return typed.title() if typed.islower() else typed

    def figure(self, typed: str) -> str:
        """What `set` and `add` change: a figure, a trait, or a new derived trait."""
        if figure := self.figures.get(fold(typed)):
            return figure.name
        if fold(typed) not in self.traits:
            if fold(typed) in self.readings:
                raise Refusal(f"{quoted(typed)} can be read, and not changed.")
            self.refuse_typo(typed, (one.name for one in self.figures.values()), "figure")
        return self.trait(typed)

    def pool(self, typed: str) -> str:
        pools = {key: trait.name for key, trait in self.traits.items() if trait.role == "pool"}
        if fold(typed) not in pools and fold(typed) in self.traits:
            raise Refusal(f"{self.traits[fold(typed)].name} is a rating, and no pool of points.")
        if fold(typed) not in pools:
            raise unknown(typed, dict.fromkeys(pools.values()), "pool", NEW_POOL)
        return pools[fold(typed)]

    def tag(self, typed: str) -> str:
        """A roll has its traits among its tags."""
        trait = self.traits.get(fold(typed))
        if trait and fold(typed) not in self.tags:
            return trait.name
        return one_of(typed.strip(), [*self.tags, *self.tags_of_rules], "tag")

    def condition(self, typed: str) -> str:
        """A word that is close to a known one is a slip. Any other is an effect's name."""
        word = fold(typed)
        for spelling in (word, word.replace(" ", "-")):
            if spelling in self.conditions:
                return spelling
        self.refuse_typo(word, self.conditions, "condition")
        return word

    def refuse_typo(self, typed: str, known: Iterable[str], what: str) -> None:
        most = 0 if self.trusting else 1 + (len(typed) > 6)
        close = [name for name in known if OSA.distance(fold(typed), fold(name)) <= most]
        if most and close and len(typed) > 3:
            raise unknown(typed, close, what)

    def custom_in(self, rule: Definition) -> list[str]:
        """The traits that a rule's own fields name, and that the game does not have."""
        names = [*rule.traits, rule.per, *(measure(words)[0] for words in rule.has)]
        known = spellings(self.table.rules) | self.table.rules.provided(OptionalTrait)
        return [name for name in names if name and fold(name.partition(":")[0]) not in known]


def _defines(rule: Definition, condition: str) -> bool:
    return singular(rule.name) == singular(condition.replace("-", " ")) or rule.id == condition


def one_of(typed: str, choices: Iterable[str], what: str) -> str:
    choices = list(choices)
    exact = [choice for choice in choices if fold(choice) == fold(typed)]
    if not (found := exact or [one for one in choices if singular(one) == singular(typed)]):
        raise unknown(typed, choices, what)
    return found[0]
