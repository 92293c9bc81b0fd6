"""Reading figures and states, so that a test need not match the sentence around them.

A reader looks at stored documents, the journal, or a ledger on its way to being shown. None looks
at a message.
"""

import sys
from collections import Counter, defaultdict
from contextlib import ExitStack, contextmanager
from functools import cache, cached_property
from typing import NamedTuple
from unittest.mock import patch

from msgspec import convert, json
from sqlalchemy import select

from bot.store.journal import Body
from bot.store.schema import journal
from rules.characters.lookup import search_entries
from rules.characters.pools import left
from rules.characters.privacy import working
from rules.characters.sheet import CONDITION
from rules.characters.traits import rating, trait_named
from rules.combat.blows import Blow
from rules.d20.health.hit_points import Vitals
from rules.d100.checks.check import CheckRolled
from rules.d100.checks.in_hand import CheckInHand
from rules.d100.sheets.bonds import Bonds
from rules.dice.evaluate import roll_expression
from rules.engine.character import Character
from rules.model.effects import effects_on
from rules.model.events import rolled
from rules.model.scene import Scene, scene_of
from rules.scenes.initiative import place_of
from rules.wod.chronicle.experience import balance
from rules.wod.health.track import Track, wounds
from rules.wod.pools.display import explanation
from rules.wod.pools.in_hand import PoolInHand
from rules.wod.pools.pool import PoolRolled


class Roll(NamedTuple):
    """A roll of any game, as the rules that hang on it left it."""

    total: int
    dc: int
    """A d20's DC, AC or CMD, and 0 without one. A d100's percent. A pool's dice."""
    verdict: str | None
    """`exceptional`, `success`, `failure` or `botch`. A d20 without a DC has none."""


def _by_label(ledger):
    terms = Counter()
    for term in ledger:
        terms[term.label.removeprefix("{} ")] += term.amount
    return terms


def _boxes(table, character):
    return Counter(box.type for box in wounds(table, character))


class TableReaders:
    """The state of whatever `self.table()` returns."""

    def character(self, name):
        table = self.table()
        found = [entry.id for entry in search_entries(table) if entry.name == name]
        assert found, f"There is no character called {name}."
        return table.get(Character, found[0])

    def rating(self, who, trait):
        return rating(self.table(), self.character(who), trait)

    def left(self, who, pool):
        return left(self.table(), self.character(who), pool)

    def health(self, who):
        """The state that anyone could see: `unhurt`, `badly hurt`, `dying`."""
        table = self.table()
        condition = table.rules.filled(CONDITION)
        return condition and condition(table, self.character(who)).word

    def effects(self, who):
        """How long each has left, by name: `{"Haste": (9, "turn"), "prone": None}`."""
        effects = effects_on(self.table(), self.character(who))
        return {effect.name: effect.period and (effect.left, effect.period) for effect in effects}

    def initiative(self, who):
        table, character = self.table(), self.character(who)
        return place_of(table, scene_of(table, character).combatant(character.id)).total

    def stored(self, kind, who):
        """One of a character's documents, such as their `Vitals`."""
        return self.table().one(kind, self.character(who).id)

    def bonds(self, who):
        return self.stored(Bonds, who).scores

    def nonlethal(self, who):
        return self.stored(Vitals, who).nonlethal

    def gauge(self, who, pool):
        """What is left in a pool, and the most that it holds: `(8, 14)`."""
        return self.left(who, pool), self.rating(who, pool)

    def track(self, who):
        """The marked boxes of a World of Darkness track: `{"bashing": 2, "lethal": 1}`."""
        return _boxes(self.table(), self.character(who))


class LineReaders(TableReaders):
    """The figures of the line just played, and the state in which it left the table.

    They fail if the line is not in the journal, lest a refusal pass for "nothing has changed".
    """

    def __init__(self, play):
        self._play = play
        self._interaction = next(reversed(play.practice.env.backend.interactions))
        calls, play.calls = play.calls, defaultdict(list)
        self._outcomes = [outcome for (outcome,), _ in calls["explanation"]]
        self._rolls = [roll for (ctx, *_), roll in calls["rolled"] if not ctx.is_rehearsal]
        self._thrown = [thrown for _, thrown in calls["roll_expression"]]
        self.sums = [ledger.total for (*_, ledger), _ in calls["working"]]
        """What each working came to. It is for a figure that nothing stores."""

    def table(self):
        if self._play.log[-1] is not self:
            raise RuntimeError("Read the table's state before playing another line.")
        self._must_have_run()
        return self._play.table()

    def _must_have_run(self):
        assert self._rows, f"The line was refused, or only showed something: {self!r}"

    @cached_property
    def _rows(self):
        query = select(journal).where(journal.c.interaction_id == self._interaction)
        return self._play.wait(self._play.practice.bot.database.read(query))

    def _entries(self):
        self._must_have_run()
        return [json.decode(row.body, type=Body) for row in self._rows]

    @property
    def number(self):
        """The number of the line's public result, as `/fix` and `/history` take it."""
        (number,) = [row.number for row in self._rows if row.number]
        return number

    def facts(self, kind):
        """What the line recorded in the journal, such as each `PoolRolled`."""
        facts = [fact for entry in self._entries() for fact in entry.facts]
        return [convert(fact, kind) for name, fact in facts if name == kind.KIND]

    def fact(self, kind):
        found = self.facts(kind)
        assert len(found) == 1, self
        return found[0]

    @property
    def dice(self):
        """The size of the World of Darkness pool that was rolled."""
        return self.fact(PoolRolled).size

    @property
    def cards(self):
        """The same of a pool that was drawn, and 0 if it was rolled."""
        return self.dice * self.fact(PoolRolled).cards

    @property
    def outcome(self):
        """The pool's `Outcome`, after every cap and rule."""
        assert len(self._outcomes) == 1, self
        return self._outcomes[0]

    @property
    def successes(self):
        return self.outcome.total

    @property
    def percent(self):
        """What the d100 was rolled against."""
        return self.fact(CheckRolled).goal

    @property
    def percentile(self):
        """The d100's face, and its `percent`: `(68, 55)`."""
        return self.fact(CheckRolled).face, self.percent

    @property
    def rolls(self):
        """Each `Roll`, in order."""
        self._must_have_run()
        return [
            Roll(roll.numbers["total"], roll.numbers["rating"], roll.verdict)
            for roll in self._rolls
        ]

    @property
    def roll(self):
        """The line's one `Roll`: `(17, 15, "success")`."""
        assert len(self._rolls) == 1, self
        return self.rolls[0]

    @property
    def total(self):
        return self.roll.total

    @property
    def totals(self):
        return [roll.total for roll in self.rolls]

    @property
    def dc(self):
        return self.roll.dc

    @property
    def verdict(self):
        return self.roll.verdict

    @property
    def verdicts(self):
        return [roll.verdict for roll in self.rolls]

    @property
    def dice_total(self):
        """What the line's last general dice, such as `2d6+3`, came to."""
        assert self._thrown, self
        return self._thrown[-1].total

    @property
    def sizes(self):
        """The size of each pool that was rolled."""
        return [pool.size for pool in self.facts(PoolRolled)]

    @property
    def terms(self):
        """The one roll's dice, percent or bonus by label, and 0 for a label that it lacks."""
        assert len(self._rolls) == 1, self
        (roll,) = self._rolls
        if isinstance(roll, PoolInHand):
            return _by_label(roll.outcome.pool.dice)
        return _by_label(roll.check.percent if isinstance(roll, CheckInHand) else roll.check.bonus)

    @property
    def damage_terms(self):
        """The same of the line's blow, before armor: `{"on 1d8": 3, "STR": 2}`."""
        return _by_label(self.fact(Blow).damage)

    @property
    def dealt(self):
        """The line's blows before armor, even while they wait for Apply: `{"lethal": 2}`."""
        by_type = Counter()
        for blow in self.facts(Blow):
            by_type[blow.type] += blow.damage.total
        return by_type

    @property
    def wounds(self):
        """What the line's blow marked on a World of Darkness track: `{"lethal": 2}`."""
        blow, marked = self.fact(Blow), Counter()
        for top in self.table().one(Track, blow.target).boxes:
            for box in top.layers():
                if box.point.blow == blow.id:
                    marked[box.point.type] += box.times
        return dict(marked)

    def change(self, who, trait):
        """A rating, a pool's points or XP, before the line and after it: `(50, 53)`."""
        is_pool = trait_named(self.table(), trait).role == "pool"
        read = left if is_pool else rating
        return self._both(who, balance if trait == "XP" else lambda *of: read(*of, trait))

    @property
    def hp_lost(self):
        """The hit points that the line's blow took from its target."""
        before, after = self.change(self._name(self.fact(Blow).target), "HP")
        return before - after

    @property
    def damage(self):
        """The same with the blow's type: `{"slashing": 5}`."""
        return {self.fact(Blow).type: self.hp_lost}

    def healed(self, who):
        """The boxes that the line cleared, by type."""
        before, after = self._both(who, _boxes)
        return before - after

    @property
    def turn(self):
        """Whose turn the line left it, and the round, at a table with one running scene."""
        (scene,) = [scene for scene in self.table().all(Scene) if not scene.paused]
        return self._name(scene.turn), scene.round

    def _name(self, character_id):
        return self.table().get(Character, character_id).name

    def _both(self, who, read):
        """`read(table, character)` before the line, and after it."""
        before, after, key = self.table(), self.table(), self.character(who).id
        for change in (stored.change() for entry in self._entries() for stored in entry.changes):
            before.restore(change.kind, change.key, change.before)
        return tuple(read(table, table.get(Character, key)) for table in (before, after))


@cache
def _holders(function):
    """Every module of the rules that defines or imports a function."""
    modules = [module for name, module in sys.modules.items() if name.startswith("rules.")]
    return [module for module in modules if vars(module).get(function.__name__) is function]


@contextmanager
def noting_calls(play):
    """Keeps the arguments and results of the functions that see what the journal does not keep."""

    def noting(function):
        def noted(*args, **options):
            result = function(*args, **options)
            play.calls[function.__name__].append((args, result))
            return result

        return noted

    with ExitStack() as stack:
        for function in (rolled, explanation, working, roll_expression):
            for module in _holders(function):
                stack.enter_context(patch.object(module, function.__name__, noting(function)))
        yield
