"""A power as a rule provides it, and one use of it."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

from msgspec import Struct, convert
from msgspec.structs import replace

from rules.characters.pools import spend
from rules.characters.privacy import opposing_terms, say_about
from rules.characters.traits import dots
from rules.combat.how import HowWord
from rules.dice.resisting import Resistance
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.data_files import read_data
from rules.engine.hooks import CharacterEvent, Event
from rules.engine.ledger import Term
from rules.engine.messages import Audience
from rules.engine.refusal import Refusal
from rules.engine.table import Table
from rules.engine.tags import Tags
from rules.engine.text import code, listing
from rules.model.effects import Effect
from rules.model.events import inflict
from rules.wod.pools.pool import Pool
from rules.wod.vampires.blood.vitae import VITAE


@dataclass(frozen=True)
class Power:
    name: str
    trait: str
    dots: int
    summary: str
    invoke: Callable[["Use"], None]
    """Pays, rolls and leaves its effects, and gives the result its title."""
    _: KW_ONLY
    vitae: int = 0
    willpower: bool = False
    """It costs a point, which is all that a turn allows."""
    pool: tuple[str, ...] = ()
    """The traits rolled, if it takes a roll."""
    words: tuple[HowWord, ...] = ()
    targets: Literal["none", "one", "several"] = "none"
    hostile: bool = False
    """Turned on another player's character, it waits for their Apply."""
    reflexive: bool = False
    for_anyone: bool = False
    """Its user need not be a vampire."""
    despite_anything: bool = False
    """It has rules of its own for a user who cannot otherwise act."""
    end: Callable[[Context, Character], bool] | None = None
    """Stops it early. False if there was nothing to stop."""

    @property
    def cost(self) -> str:
        costs = [f"{self.vitae} Vitae"] * bool(self.vitae) + ["1 Willpower"] * self.willpower
        return listing(costs) or "free"


_LISTED = read_data(__file__, "powers.toml", dict[str, dict[str, object]])


def listed_power(
    name: str,
    invoke: Callable[["Use"], None],
    end: Callable[[Context, Character], bool] | None = None,
) -> Power:
    """The power of this name in `powers.toml`, with the functions that carry it out."""
    return convert({"name": name, "invoke": invoke, "end": end, **_LISTED[name]}, Power)


class Declaration(Struct, omit_defaults=True):
    """A use as it is stored while it waits for a button."""

    power: str
    user: str
    targets: list[str] = []
    words: dict[str, int] = {}
    about: str = ""
    modifier: int = 0
    willpower: bool = False


@dataclass
class Use:
    ctx: Context
    power: Power
    declared: Declaration
    user: Character
    targets: list[Character] = field(default_factory=list)

    @property
    def table(self) -> Table:
        return self.ctx.table

    @property
    def target(self) -> Character | None:
        return self.targets[0] if self.targets else None

    @property
    def dots(self) -> int:
        """The user's in the power's trait; the least that it takes, if an ST forced it."""
        return max(self.power.dots, dots(self.table, self.user, self.power.trait))

    def said(self, word: str) -> int:
        """The number given with a word of `how`: 1 if it has none, 0 if the word was left out."""
        return self.declared.words.get(word, 0)

    def picked(self, group: str, default: str) -> str:
        words = (word.name for word in self.power.words if word.group == group)
        return next(filter(self.said, words), default)

    def pay(self) -> None:
        if self.power.vitae:
            spend(self.ctx, self.user, VITAE, self.power.vitae, "power")
        if self.power.willpower:
            self.pay_willpower()

    def pay_willpower(self) -> None:
        if self.declared.willpower:
            self.ctx.limit(
                f"{self.power.name} takes this turn's one point of Willpower, so none is left "
                "for dice on this roll."
            )
        spend(self.ctx, self.user, "Willpower", 1, "power")

    def carrying_on(self, begun: Declaration) -> Declaration:
        """This use as one more roll of an extended one, whose options are fixed."""
        if self.declared.words not in ({}, begun.words):
            raise Refusal(
                f"This {self.power.name} is under way, and keeps the options that it began with. "
                "Leave out how, or press Give up first."
            )
        return replace(begun, modifier=self.declared.modifier or begun.modifier)

    def victim(self) -> Character:
        """The target of a power that needs one besides its user."""
        if self.target is None or self.user in self.targets:
            raise Refusal("Name somebody else as the ", code("target"), f" of {self.power.name}.")
        return self.target

    def pool(self, against: Iterable[Term] = (), *, is_contested: bool = False) -> Pool:
        """The power's pool with its options. `against` are terms read off the targets' sheets."""
        pool = Pool(self.table, self.user, self.target, Tags(["power"]))
        pool.willpower = self.declared.willpower
        for name in self.power.pool:
            pool.add_trait(name)
        for word in self.power.words:
            pool.dice.add(word.bonus * self.said(word.name), word.name)
        pool.dice.add(self.declared.modifier, "modifier")
        terms = [term for term in against if term.amount]
        # In a contest the target spends Willpower on their own roll instead.
        if terms and len(self.targets) == 1 and not is_contested:
            terms += Resistance(self.ctx, self.targets[0], self.user, rolls=False).bonus.negated()
        pool.dice.extend(opposing_terms(self.table, self.targets, terms))
        return pool

    def impose(self, bearer: Character, effect: Effect) -> Effect:
        """Leave an effect. One that an ST works on somebody in secret stays off the tracker."""
        effect.source = self.user.id
        in_secret = self.ctx.caller.is_st and self.ctx.audience is not Audience.TABLE
        if in_secret and bearer is not self.user and effect.seen_by == "sheet":
            effect.seen_by = "sts"
        inflict(self.ctx, bearer, effect, self.user)
        return effect

    def show(self, bearer: Character, effect: Effect) -> None:
        """Leave an effect, and say what it does to those who may know."""
        self.impose(bearer, effect)
        said = f"{bearer.name}: {effect.in_full(self.table)}"
        say_about(self.ctx, bearer, said, seen_by=effect.seen_by)


@dataclass
class UsingPower(Event):
    """A power is about to be used. A rule may bar that with `ctx.limit`."""

    use: Use


@dataclass
class Resisting(CharacterEvent):
    """`/power resist`: the first rule that has a roll for the character makes it."""

    willpower: bool
    answered: bool = False
